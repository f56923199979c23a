"""A ranking as it is read from a file, and the lines and functions that it may name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from vfit.evaluate.run_log import NO_ACCESS
from vfit.spectra.observations import Ranking
from vfit.spectra.places import place
from vfit.tasks.file_names import FileNames, named_line
from vfit.tasks.tables import whole_number
from vfit.tasks.truth import NO_FUNCTION, Truth


@dataclass
class Reading:
    """It must not be scored if there are errors."""

    ranking: Ranking = field(default_factory=dict)
    places: dict[int, str] = field(default_factory=dict)
    """Per line, where the file names it."""
    errors: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What was passed over."""
    access: str = NO_ACCESS
    """By its log, what the localizer had beside its files."""

    def add(self, lines: list[int], score: float, where: str) -> None:
        """A line keeps its best score."""
        for line in lines:
            self.ranking[line] = max(score, self.ranking.get(line, score))
            self.places.setdefault(line, where)


@dataclass(frozen=True)
class Rankable:
    """Each method raises ValueError for a name that it cannot place."""

    line_counts: int | Mapping[str, int]
    """Of the program, or of each of its several files."""
    truth: Truth | None = None
    """Only its elements are used."""

    def line(self, file: str | None, number: int | str) -> int:
        counts = self.line_counts
        if isinstance(counts, int):
            if file and not self.has_file(file):
                raise ValueError(f"{file[:80]!r} is not the program, whose lines alone are ranked")
            return _within(number, counts)
        if file is None and len(counts) > 1:
            raise ValueError("names no file; a project's ranking needs the header file,line,score")
        if (name := self._names.find(file or next(iter(counts)))) is None:
            raise ValueError(
                f"unknown file {(file or '')[:80]!r}: it is not among the project's sources"
            )
        return place(self._index[name], _within(number, counts[name]))

    def has_file(self, file: str) -> bool:
        """A single program may have any name but that of a file which it includes."""
        if isinstance(self.line_counts, int):
            return not file.endswith((".h", ".inc"))
        return self._names.find(file) is not None

    def check_files(self, files: Iterable[str | None]) -> None:
        """Of all that a ranking names. If they are several, any could be a single program."""
        names = {re.split(r"[/\\]", each)[-1] for each in files if each}
        if isinstance(self.line_counts, int) and len(names) > 1:
            raise ValueError(f"it names {len(names)} files, and the task has one")

    def function(self, name: str, file: str | None = None) -> list[int]:
        """Its elements' lines. A name needs its file or its parameters only if it is ambiguous."""
        head = _key(name.partition("(")[0])
        found = self._functions.get(_key(name)) or {
            k: v for k, v in self._functions.get(head, {}).items() if "(" not in k
        }
        if file and not isinstance(self.line_counts, int):
            first = self.line(file, 1)
            found = {k: v for k, v in found.items() if first <= v[0] < first + place(1, 0) - 1}
        if len(found) > 1:
            raise ValueError(
                f"the function {name[:80]!r} is ambiguous; write {' or '.join(list(found)[:2])}"
            )
        return next(iter(found.values()), [])

    def named(self, name: str) -> list[int]:
        """Of a line such as `12`, `file.c:12` or GZoltar's names for one, or else of a function."""
        if whole_number(name) is not None:
            return [self.line(None, name)]
        if named := named_line(name):
            return [self.line(named.file, named.line)]
        if not re.fullmatch(r"[\w$./#:~<>-]+(\(.*\)( const)?)?", name) or name[0].isdigit():
            raise ValueError(f"{name[:80]!r} is neither a line nor a function")
        return self.function(name)

    @cached_property
    def _names(self) -> FileNames:
        return FileNames(self._index)

    @cached_property
    def _index(self) -> dict[str, int]:
        files = () if isinstance(self.line_counts, int) else self.line_counts
        return {name: at for at, name in enumerate(files)}

    @cached_property
    def _functions(self) -> dict[str, dict[str, list[int]]]:
        """By each way to name them, the functions with their lines."""
        lines, found = (
            defaultdict[str, list[int]](list),
            defaultdict[str, dict[str, list[int]]](dict),
        )
        for element in self.truth.elements if self.truth else ():
            lines[element.function].append(element.first_line)
        lines.pop(NO_FUNCTION, None)
        for function, own in lines.items():
            head, opening, rest = function.partition("(")
            for start in (0, *(each.end() for each in re.finditer(r"[:#./$]+", head))):
                for name in head[start:], head[start:] + opening + rest:
                    found[_key(name)][function] = own
        return found


def _key(function: str) -> str:
    """Java's tools set a package, a class and a method apart in differing ways."""
    return re.sub(r"[$#]", ".", re.sub(r"\s", "", function))


def _within(number: int | str, line_count: int) -> int:
    if (line := number if isinstance(number, int) else whole_number(number)) is None:
        raise ValueError(f"the line {str(number)[:40]!r} is not a whole number")
    if not 1 <= line <= line_count:
        raise ValueError(f"unknown line {line}: the program has the lines 1 to {line_count}")
    return line
