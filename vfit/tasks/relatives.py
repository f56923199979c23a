"""Joins the families that only a whole tree shows to be one.

A definition names the family of an injected fault, and the project of a bug. It cannot tell that
two small or imported programs are copies of each other, or that one project has two names.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from pathlib import Path, PurePosixPath

from vfit.errors import InputError, VfitError
from vfit.tasks.definition import read_task
from vfit.tasks.diff import reverse
from vfit.tasks.documents import read_bytes
from vfit.tasks.family import SIMILARITY, Families, recorded_project, shapes_of, sketch_of
from vfit.tasks.fault import REAL
from vfit.tasks.project import read_description
from vfit.tasks.source import code_only
from vfit.tasks.task import ProjectTask, Task
from vfit.tasks.tree import PROJECTS_FOLDER

_LEAST_FUNCTIONS = 8
"""Two projects can have fewer functions of the same names by chance."""
_MOST_BYTES = 50_000
"""Larger bases have their families from `generate`, and reading them all would be slow."""

_Link = tuple[Path, Path]
"""The definitions of two tasks of one family."""


def with_relatives(tasks: Sequence[Task], definitions: Sequence[Path]) -> list[Task]:
    """The tasks with their whole families. `definitions` are those of all tasks in the tree.

    So a task's family does not depend on which other tasks were chosen.
    """
    known: dict[Path, Task | None] = {task.path: task for task in tasks}

    def read(path: Path) -> Task | None:
        if path not in known:
            known[path] = None
            with suppress(InputError):  # it was not chosen, and `validate` reports it
                known[path] = read_task(path)
        return known[path]

    links: list[_Link] = []
    if not all(task.fault.project for task in tasks):
        links += _copied_programs(_one_per_base(definitions))
    if any(task.fault.project for task in tasks):
        links += _copied_projects(filter(None, map(read, _one_per_project(definitions))))
    relatives = _joined(links, read)
    return [
        replace(task, fault=replace(task.fault, relatives=found))
        if (found := relatives.get(task.fault.stated_family))
        else task
        for task in tasks
    ]


def _joined(
    links: Iterable[_Link], read: Callable[[Path], Task | None]
) -> dict[str, frozenset[str]]:
    """The stated families that are connected to each one that a link names."""
    joined: dict[str, frozenset[str]] = {}
    for link in links:
        stated = {task.fault.stated_family for task in filter(None, map(read, link))}
        group = frozenset(stated).union(*(joined.get(family, ()) for family in stated))
        joined |= dict.fromkeys(group, group)
    return joined


def _copied_programs(definitions: Iterable[Path]) -> Iterator[_Link]:
    """Bases of one shape, and pairs that are near-copies or have a version of one shape."""
    near_copies, first_with = Families(), dict[bytes, Path]()
    for path in definitions:
        is_pair, versions = path.parts[-5] == REAL, _versions_of(path)
        shapes = set[bytes]().union(*map(shapes_of, versions if is_pair else versions[1:]))
        if is_pair and not shapes:  # as with K&R's definitions, in which no statement is found
            shapes = {b"".join(code_only(text).split()) for text in versions}
        for shape in shapes:
            if (first := first_with.setdefault(shape, path)) != path:
                yield first, path
        if is_pair and versions:
            if nearest := near_copies.nearest(sketch := sketch_of(versions[-1])):
                yield Path(nearest), path
            near_copies.add(str(path), str(path), sketch)


def _versions_of(definition: Path) -> list[bytes]:
    """A task's single program, and then its base if known. Empty for other tasks.

    The files are found by their names, since reading thousands of definitions would be slow.
    """
    versions = []
    for program in filter(Path.is_file, map(definition.with_suffix, (".c", ".i"))):
        if definition.parts[-5] == REAL or program.stat().st_size <= _MOST_BYTES:
            with suppress(VfitError):
                versions.append(read_bytes(program))
                versions.append(reverse(read_bytes(definition.with_suffix(".diff")), versions[0]))
    return versions


def _one_per_base(definitions: Sequence[Path]) -> Iterable[Path]:
    return {(path.parts[-5] == REAL, *path.parts[-3:-1]): path for path in definitions}.values()


def _one_per_project(definitions: Sequence[Path]) -> list[Path]:
    """A definition for each name under which the tree has a project, told from the paths."""
    described = {path.stem for path in definitions[0].parents[4].glob(f"{PROJECTS_FOLDER}/*.yml")}
    found: dict[tuple[str, str], Path] = {}
    for path in definitions:
        category, base = path.parts[-3:-1]
        if base in described:
            found.setdefault((category, REAL if path.parts[-5] == REAL else ""), path)
        elif path.with_suffix(".recording.npz").exists():
            found.setdefault((category, recorded_project(base)), path)
    return list(found.values())


def _copied_projects(tasks: Iterable[Task]) -> Iterator[_Link]:
    """Projects with one folder, or that share half of their code or of their functions."""
    by_root: dict[Path, list[Path]] = defaultdict(list)
    functions: dict[Path, set[tuple[str, str]]] = {}
    sources: dict[Path, dict[str, int]] = {}
    for task in tasks:
        functions[task.path] = {
            (PurePosixPath(task.file_and_line(element.first_line)[0]).name, element.function)
            for element in task.fault.truth.elements
        }
        sources[task.path] = {}
        if isinstance(task, ProjectTask):
            link = task.link
            sources[task.path] = {link.sha256[name]: n for name, n in link.line_counts.items()}
            with suppress(InputError):  # the project need not be at hand
                by_root[read_description(task.project_file).root.resolve()].append(task.path)
    yield from ((first, other) for first, *others in by_root.values() for other in others)
    for one, other in combinations(functions, 2):
        fewer_functions = min(len(functions[one]), len(functions[other]))
        same_functions = len(functions[one] & functions[other])
        fewer_lines = min(sum(sources[one].values()), sum(sources[other].values()))
        same_lines = sum(n for checksum, n in sources[one].items() if checksum in sources[other])
        if same_functions >= max(SIMILARITY * fewer_functions, _LEAST_FUNCTIONS) or (
            same_lines >= max(SIMILARITY * fewer_lines, 1)
        ):
            yield one, other
