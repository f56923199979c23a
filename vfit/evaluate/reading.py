"""A ranking as it is read from a file, and the lines and functions that it may name."""

import math
import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path, PurePath

from vfit.errors import InputError
from vfit.evaluate.run_log import NO_ACCESS, NO_COST, Cost
from vfit.spectra.observations import Ranking
from vfit.spectra.places import place
from vfit.tasks.blinding import PROJECT_FOLDER
from vfit.tasks.file_names import FileNames, is_of_jvm, named_line
from vfit.tasks.tables import whole_number
from vfit.tasks.task import Task
from vfit.tasks.truth import NO_FUNCTION, Truth

BLIND_NAME = re.compile(r"\bt[0-9a-f]{16}\b")


@dataclass
class Reading:
    """What one file ranks. The ranking must not be scored if there are errors."""

    ranking: Ranking = field(default_factory=dict)
    places: dict[int, str] = field(default_factory=dict)
    """The entry of the file that names each line."""
    errors: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    access: str = NO_ACCESS
    """What the localizer had beside its files, according to its log."""
    cost: Cost = NO_COST
    shortfalls: list[str] = field(default_factory=list)
    """Why the localizer gave no ranking, according to its log."""
    programs: set[str] = field(default_factory=set)
    """The hashes of the programs that the file says it ranks."""

    def add(self, lines: list[int], score: float, where: str) -> None:
        """A line keeps its best score."""
        if math.isnan(score):
            raise ValueError("the score is NaN; leave the entry out to rank its line last")
        for line in lines:
            self.ranking[line] = max(score, self.ranking.get(line, score))
            self.places.setdefault(line, where)

    def pass_over(self, where: str, why: str) -> None:
        self.notes.append(f"{where}: {why}; such entries are passed over")

    @contextmanager
    def entry(self, where: str) -> Iterator[None]:
        """A ValueError in the block becomes an error of this entry, and reading goes on."""
        try:
            yield
        except ValueError as error:
            self.errors.append(f"{where}: {error}")


class Rankable:
    """The lines and functions of a task. Each method raises ValueError for a name it lacks."""

    def __init__(
        self,
        line_counts: int | Mapping[str, int],
        truth: Truth | None = None,
        name: str = "",
        root: Path | None = None,
        is_own: Callable[[str], bool | None] = lambda _: None,
    ) -> None:
        """`name` is that of the project or the program's file, and `root` the project's folder.

        `is_own` says whether a word names this task or another, and gives None if it names none.
        """
        self._is_own = is_own
        self._counts, self._name, self._root = line_counts, name, root
        self._elements = truth.elements if truth else ()
        files = () if isinstance(line_counts, int) else line_counts
        self._index = {file: at for at, file in enumerate(files)}
        self._file_names, self._source = FileNames(files), cache(self._source_of)

    @staticmethod
    def of(task: Task, task_names: Mapping[str, str]) -> "Rankable":
        def is_own(word: str) -> bool | None:
            return task_names[word] == task.name if word in task_names else None

        counts, truth, root = task.line_counts(), task.fault.truth, None
        if not truth.files:
            [(program, line_count)] = counts.items()
            return Rankable(line_count, truth, program, None, is_own)
        with suppress(InputError):  # scoring needs no project, so it may not be at hand
            root = next(iter(task.base_folders()), None)
        return Rankable(counts, truth, task.fault.category, root, is_own)

    def line(self, file: str | None, number: int | str) -> int:
        counts = self._counts
        if isinstance(counts, int):
            if file and not self.has_file(file):
                raise ValueError(f"{file[:80]!r} is not the program, whose lines alone are ranked")
            return _within(number, counts)
        if file is None and len(counts) > 1:
            raise ValueError(
                "names no file; a project's ranking needs FILE:LINE, or the header file,line,score"
            )
        if (name := self._source(file or next(iter(counts)))) is None:
            raise ValueError(
                f"unknown file {(file or '')[:80]!r}: it is not among the project's sources"
            )
        return place(self._index[name], _within(number, counts[name]))

    def has_file(self, file: str) -> bool:
        """A single program's name is left to `check_files`, unless it is that of a header."""
        if isinstance(self._counts, int):
            return not file.endswith((".h", ".inc"))
        return self._source(file) is not None

    def check_files(self, files: Iterable[str | None]) -> list[str]:
        """Refuses files that cannot all be the task's, though each could. Returns any doubts."""
        paths = sorted({_normal(file) for file in set(files) if file}, key=lambda p: (len(p), p))
        for name in BLIND_NAME.findall(" ".join(paths)):
            if self._is_own(name) is False:
                raise ValueError(f"it names a file of another task, {name}")
        if isinstance(self._counts, int):
            self._check_program(paths)
            return []
        tops = dict[bool, tuple[str, str]]()
        for path in paths:
            if (source := self._source(path)) and path.endswith(source) and not is_of_jvm(source):
                top = path.removesuffix(source)
                first_top, first = tops.setdefault(_is_absolute(path), (top, path))
                if top != first_top:
                    raise ValueError(
                        f"{first[:80]!r} and {path[:80]!r} cannot both be among the project's "
                        "sources; name each file from the top of the project"
                    )
        if True not in tops or self._is_top(top := tops[True][0].removesuffix("/")):
            return []
        for path in paths:
            if f"{top}/{path}" in paths:
                raise ValueError(f"it names {path[:80]!r} also in {top[-80:]!r}; is that a copy?")
        return [f"{top[-80:] or '/'!r} is taken for the top of the project"]

    def check_column(self, name: str, cells: Collection[str]) -> str:
        """Refuses a further column that names another task. Returns any doubt about it."""
        owners = {cell: self._is_own(re.sub(r".*/|\.(yml|c|i)$", "", cell)) for cell in cells}
        for cell, is_own in sorted(owners.items()):
            if (name == "task" and not is_own) or (name != "function" and is_own is False):
                raise ValueError(f"the column {name[:40]!r} names another task, {cell[:80]!r}")
        return "" if all(owners.values()) else f"the column {name[:40]!r} is passed over"

    def function(self, name: str, file: str | None = None) -> list[int]:
        """The lines of a function. Its name needs a file or parameters only if it is ambiguous."""
        by_head = self._functions.get(_key(name.partition("(")[0]), {})
        found = self._functions.get(_key(name)) or {
            function: lines for function, lines in by_head.items() if "(" not in function
        }
        if file and not isinstance(self._counts, int):
            first = self.line(file, 1)
            in_file = range(first, first + place(1, 0) - 1)
            found = {function: lines for function, lines in found.items() if lines[0] in in_file}
        if len(found) > 1:
            raise ValueError(
                f"the function {name[:80]!r} is ambiguous; write {' or '.join(list(found)[:2])}"
            )
        return next(iter(found.values()), [])

    def named(self, name: str) -> list[int]:
        """The lines that `12`, `file.c:12`, GZoltar's name for a line, or a function stands for."""
        if whole_number(name) is not None:
            return [self.line(None, name)]
        if named := named_line(name):
            is_class = named.file.endswith(".java") and "/" not in name.replace("\\", "/")
            file = named.file.removesuffix(".java").replace("/", ".") if is_class else named.file
            return [self.line(file, named.line)]
        if not re.fullmatch(r"[\w$./#:~<>-]+(\(.*\)( const)?)?", name) or name[0].isdigit():
            raise ValueError(f"{name[:80]!r} is neither a line nor a function")
        return self.function(name)

    def _check_program(self, paths: list[str]) -> None:
        relative = [path for path in paths if not _is_absolute(path)]
        is_one = all(f"/{paths[-1]}".endswith(f"/{path.lstrip('/')}") for path in paths)
        if len(relative) > 1 or not is_one:
            raise ValueError(f"it names {len(paths)} files, and the task has one")
        for path in paths if self._name else ():
            stem = PurePath(path).stem
            is_blind = stem == "program" or BLIND_NAME.fullmatch(stem)
            if not (is_blind or stem == PurePath(self._name).stem or self._is_own(stem)):
                raise ValueError(f"{path[:80]!r} is not the program, which is {self._name}")

    def _source_of(self, name: str) -> str | None:
        """The source that a name stands for. None for another file with the same last parts."""
        source = self._file_names.find(path := _normal(name))
        return None if source and self._is_other(path, source) else source

    def _is_other(self, path: str, source: str) -> bool:
        """Whether a path such as tests/lib.c is not the source lib.c, seen from further up."""
        if path == source or is_of_jvm(source):  # a class's package is its whole name
            return False
        if not path.endswith(f"/{source}"):
            return self._is_in_project(path)
        above = path.removesuffix(f"/{source}").split("/")
        if any(self._is_in_project("/".join([*above[at:], source])) for at in range(len(above))):
            return True
        if self._is_top(above[-1]):
            return False
        # A copy of the project may lie anywhere, but not in itself.
        is_copy = _is_absolute(path) and not any(map(self._is_top, above[-2:]))
        return not is_copy or path.startswith("/usr/include/")

    def _is_top(self, folder: str) -> bool:
        """Whether a folder is named like the project."""
        names = {self._name, PROJECT_FOLDER, self._root.name if self._root else ""}
        return posixpath.basename(folder) in names - {""}

    def _is_in_project(self, path: str) -> bool:
        # Unlike Path.exists, this does not raise for a name that is too long.
        return bool(self._root) and os.path.exists(f"{self._root}/{path}")  # noqa: PTH110

    @cached_property
    def _functions(self) -> dict[str, dict[str, list[int]]]:
        """The functions with their lines, under each way to name them."""
        lines = defaultdict[str, list[int]](list)
        for element in self._elements:
            lines[element.function].append(element.first_line)
        lines.pop(NO_FUNCTION, None)
        found = defaultdict[str, dict[str, list[int]]](dict)
        for function, own in lines.items():
            head, opening, rest = function.partition("(")
            for start in (0, *(separator.end() for separator in re.finditer(r"[:#./$]+", head))):
                for name in head[start:], head[start:] + opening + rest:
                    found[_key(name)][function] = own
        return found


def _normal(name: str) -> str:
    """A path without the steps up with which one from a build's folder starts."""
    return re.sub(r"^(\.\./)+", "", posixpath.normpath(name.replace("\\", "/")))


def _is_absolute(path: str) -> bool:
    return bool(re.match(r"/|[A-Za-z]:/", path))


def _key(function: str) -> str:
    """Java's tools set a package, a class and a method apart in differing ways."""
    return re.sub(r"[$#]", ".", re.sub(r"\s", "", function))


def _within(number: int | str, line_count: int) -> int:
    if (line := number if isinstance(number, int) else whole_number(number)) is None:
        raise ValueError(f"the line {str(number)[:40]!r} is not a whole number")
    if not 1 <= line <= line_count:
        raise ValueError(f"unknown line {line}: the program has the lines 1 to {line_count}")
    return line
