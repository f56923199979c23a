"""The files of an archive: a tree of its own, or a blind copy without the answers."""

import re
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import yaml

from vfit.blind.key import PROGRAMS, blind_definition
from vfit.errors import InputError
from vfit.exports.archive import Members
from vfit.exports.card import card_files
from vfit.exports.sv_comp import GOAL, suite_zip
from vfit.resources import PROPERTY
from vfit.store.editions import provenance_of
from vfit.store.index import licenses_in, published_files, write_index
from vfit.store.journal import History
from vfit.store.tallies import OUTCOMES_FILE, makings_of, outcomes_bytes
from vfit.tasks.blinding import blind_name
from vfit.tasks.documents import Files, checksum, read_bytes, write_files
from vfit.tasks.manifest import Manifest, read_manifest
from vfit.tasks.task import ProjectTask, SingleFileTask, Task, data_model_of
from vfit.tasks.tree import (
    GOAL_FILE,
    PROJECTS_FOLDER,
    PROPERTY_FILE,
    TEST_SUITE_SUFFIX,
    WITNESS_SUFFIX,
    require_inside,
)

_NOTICE = re.compile(rb"(?:SPDX-\w[\w-]*:|Copyright\b)[^\r\n]*", re.IGNORECASE)


def require_intact(tree: Path, tasks: Sequence[Task]) -> None:
    """Refuses damaged files, since an archive's new checksums would vouch for them."""
    listed = (read_manifest(tree) or Manifest()).sha256
    for name in published_files(tree, tasks):
        require_inside(tree / name, tree)
        if name in listed and checksum(tree / name) != listed[name]:
            raise InputError(f"{tree / name}: does not have the manifest's checksum")


def whole_tree(
    tree: Path,
    tasks: Sequence[Task],
    split: Mapping[str, str],
    witnesses: Mapping[str, bytes],
    test_suites: bool,
) -> Members:
    """The tasks with their projects, an index and a card. `witnesses` are by their task's name."""
    with tempfile.TemporaryDirectory(prefix="vfit-") as scratch:
        copy, projects = Path(scratch), _projects_of(tasks)
        write_files(copy, ((n, read_bytes(tree / n)) for n in published_files(tree, tasks)))
        write_files(copy, projects.items())
        write_files(copy, _for_other_tools(tree, tasks, witnesses, test_suites))
        if outcomes := outcomes_bytes(tree, history := History(tree), tasks):
            (copy / OUTCOMES_FILE).write_bytes(outcomes)
        sides = {task.fault.base_task: split[task.fault.base_task] for task in tasks}
        listed, edition = read_manifest(tree) or Manifest(), provenance_of(tree, tasks).edition
        write_index(
            copy, Manifest(sides, core=listed.core, edition=edition, published=listed.published)
        )
        card = card_files(tasks, read_manifest(copy) or Manifest(), makings_of(tree, history))
        write_files(copy, card.items())
        for path in sorted(filter(Path.is_file, copy.rglob("*"))):
            name = str(path.relative_to(copy))
            yield name, projects.get(name) or path.read_bytes()  # a project's may be executable


def blind_tree(
    tree: Path, tasks: Sequence[Task], copies: Iterable[tuple[Task, Files]], test_suites: bool
) -> Members:
    yield str(PROPERTY_FILE), PROPERTY.read_bytes()
    if test_suites:
        yield GOAL_FILE, f"{GOAL}\n".encode()
    for path in licenses_in(tree, tasks):
        yield str(path.relative_to(tree)), read_bytes(path)
    yield "NOTICE", _notices(tasks)
    for task, files in copies:
        name, program = blind_name(task), next(iter(files))
        property_file = f"../../{PROPERTY_FILE}" if task.has_property else ""
        definition = blind_definition(task, program, property_file)
        files[f"{name}.yml"] = yaml.safe_dump(definition, sort_keys=False).encode()
        if test_suites and (tests := task.tests()):
            files["test-suite.zip"] = suite_zip(tests, program, files[program], data_model_of(task))
        yield from ((f"{PROGRAMS}/{name}/{file}", content) for file, content in files.items())


def _projects_of(tasks: Sequence[Task]) -> Files:
    """The projects without their faults, and their descriptions, by their paths in the archive."""
    files: Files = {}
    for task in {task.base_key: task for task in tasks}.values():
        if isinstance(task, ProjectTask):
            task.check_files()
            project = task.read_project()
            folder = f"{task.project_file.stem}-files"
            files |= project.copy(f"{PROJECTS_FOLDER}/{folder}", {})
            files[str(task.project_file.relative_to(task.tree))] = project.description(folder)
    return files


def _for_other_tools(
    tree: Path, tasks: Sequence[Task], witnesses: Mapping[str, bytes], test_suites: bool
) -> Members:
    if test_suites:
        yield GOAL_FILE, f"{GOAL}\n".encode()
    for task in tasks:
        definition = task.path.relative_to(tree)
        if task.name in witnesses:
            yield str(definition.with_suffix(WITNESS_SUFFIX)), witnesses[task.name]
        if test_suites and (tests := task.tests()):
            program = task.require_property("--test-suites")
            if Path(program.property_file).name != PROPERTY_FILE.name:
                raise InputError(
                    f"--test-suites: Test-Comp's goal is reach_error, which {task.name} does not "
                    "call; add --blind, or leave that task out"
                )
            suite = suite_zip(tests, program.program_file, task.source().text, program.data_model)
            yield str(definition.with_suffix(TEST_SUITE_SUFFIX)), suite


def _notices(tasks: Sequence[Task]) -> bytes:
    """The copyright lines, which a blind program loses with its comments."""
    programs = (task for task in tasks if isinstance(task, SingleFileTask))
    named = ((task, name) for task in programs for name in (task.program_file, *task.headers))
    texts = (read_bytes(task.path.parent / name) for task, name in named if name)
    lines = {line.removesuffix(b"*/").strip() for text in texts for line in _NOTICE.findall(text)}
    return b"\n".join([b"The programs bore these notices.\n", *sorted(lines), b""])
