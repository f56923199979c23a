"""The command that runs one test of a project, and how its status and output tell its result."""

import io
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import Any, ClassVar

from vfit.errors import InputError
from vfit.runners.project.reports import COLOUR, Report, Result, combined
from vfit.runners.project.shell import Finished

SEPARATOR = " > "
"""Between the name of a command and that of one of its parts."""

_KEYS = {"fail": Result.FAILED, "skip": Result.SKIPPED, "pass": Result.PASSED}
"""The keys of `tests` that hold patterns. If a line fits several, the first counts."""
_TAP_RESULT = re.compile(r"(not )?ok(?: +\d+)?(?: +-)?(?: +|$)(.*)")
_TAP_DIRECTIVE = re.compile(r"(?<!\\)#(?:\s+skip|\s*(?:skip|todo)(?![\w-]))", re.IGNORECASE)
_TAP_PLAN = re.compile(r"1\.\.(\d+)\s*(?:#.*)?")


@dataclass(frozen=True)
class ResultLine:
    name: str
    """The test's name, which is empty if the line speaks of the whole command."""
    result: Result
    end: int
    """The offset of the line's end in the output."""


class ResultLines(ABC):
    names_may_vary: ClassVar[bool] = False
    """Whether a test may have another name when it fails."""

    @property
    @abstractmethod
    def names_tests(self) -> bool:
        """Whether each line is the result of a test of its own."""

    def read(self, output: bytes) -> list[ResultLine]:
        """The lines that name a test and tell its result."""
        return []

    @abstractmethod
    def result(self, output: bytes) -> Result:
        """The result of the whole command, if it ends well."""

    def is_cut_short(self, output: bytes) -> bool:
        """Whether the output shows that results are missing."""
        return False


@dataclass(frozen=True)
class Tap(ResultLines):
    """The Test Anything Protocol. A subtest, which is indented, is part of its parent."""

    names_may_vary = True

    @property
    def names_tests(self) -> bool:
        return True

    def read(self, output: bytes) -> list[ResultLine]:
        """A test is known by its description, since a fault can change how many come before it."""
        names, results, ends = list[str](), list[Result](), list[int]()
        for line, end in lines_of(output):
            if said := _TAP_RESULT.fullmatch(line):
                description, *directive = _TAP_DIRECTIVE.split(said[2])
                result = Result.FAILED if said[1] else Result.PASSED
                names.append(description.strip())
                results.append(Result.SKIPPED if directive else result)
                ends.append(end)
        return list(map(ResultLine, numbered(names), results, ends))

    def is_cut_short(self, output: bytes) -> bool:
        lines = [line for line, _ in lines_of(output)]
        plans = [int(plan[1]) for line in lines if (plan := _TAP_PLAN.fullmatch(line))]
        gave_up = any(line.startswith("Bail out!") for line in lines)
        return not plans or sum(plans) != len(self.read(output)) or gave_up

    def result(self, output: bytes) -> Result:
        if self.is_cut_short(output):
            return Result.FAILED
        return combined(line.result for line in self.read(output))


@dataclass(frozen=True)
class Patterns(ResultLines):
    """The groups of a pattern, if it has any, give the name of a test."""

    patterns: tuple[tuple[Result, re.Pattern[str]], ...]

    @property
    def names_tests(self) -> bool:
        return any(pattern.groups for result, pattern in self.patterns if result is Result.PASSED)

    def read(self, output: bytes) -> list[ResultLine]:
        names, results, ends = list[str](), list[Result](), list[int]()
        for line, end in lines_of(output):
            for result, pattern in self.patterns:
                if said := pattern.search(line):
                    names.append(" ".join(" ".join(said.groups("")).split()))
                    results.append(result)
                    ends.append(end)
                    break
        names = numbered(names) if self.names_tests else [""] * len(names)
        return list(map(ResultLine, names, results, ends))

    def result(self, output: bytes) -> Result:
        results = [line.result for line in self.read(output)]
        needs_line = Result.PASSED in dict(self.patterns) and not self.names_tests
        return combined(results or [Result.FAILED if needs_line else Result.PASSED])


@dataclass(frozen=True)
class Cuts(ResultLines):
    """Tests that are numbered, and fail if they print a certain line.

    One ends `after` a line or begins `before` one. Without either, each process begins one.
    """

    fail: re.Pattern[str] | None = None
    """The pattern of that line. Without one, the command stops at its first failure."""
    usual: re.Pattern[str] | None = None
    """The pattern of all lines that passing tests print."""
    after: re.Pattern[str] | None = None
    before: re.Pattern[str] | None = None

    @property
    def names_tests(self) -> bool:
        return True

    def offsets(self, output: bytes) -> list[int]:
        """The offsets at which the tests begin, if lines tell that."""
        found, start = [0] if self.after else [], 0
        for line, end in lines_of(output):
            if (pattern := self.after or self.before) and pattern.search(line):
                found.append(end if self.after else start)
            start = end
        return found

    def result(self, output: bytes) -> Result:
        fails = self.fail and any(self.fail.search(line) for line, _ in lines_of(output))
        return Result.FAILED if fails else Result.PASSED

    def is_unusual(self, output: bytes) -> bool:
        lines = (line for line, _ in lines_of(output) if line.strip())
        return self.usual is not None and not all(map(self.usual.search, lines))


def pattern_at(stated: Mapping[str, Any], key: str, place: str) -> re.Pattern[str]:
    try:
        return re.compile(stated[key])
    except re.error as error:
        raise InputError(f"{place}.{key}: is no regular expression: {error}") from error


def cuts_of(how: Mapping[str, Any], place: str) -> Cuts:
    """The cuts that an entry under `split` describes. `place` names it in an error."""
    keys = how.keys() & {"fail", "usual", "after", "before"}
    return Cuts(**{key: pattern_at(how, key, place) for key in keys})


def result_lines(tests: Mapping[str, Any], place: str) -> ResultLines | None:
    """The reader that a project's `tests` describe. `place` names those in an error."""
    patterns = {_KEYS[key]: pattern_at(tests, key, place) for key in _KEYS if key in tests}
    if tests.get("tap"):
        if patterns:
            raise InputError(f"{place}: give tap, or pass, fail and skip, but not both")
        return Tap()
    found = Patterns(tuple(patterns.items()))
    if found.names_tests and not (
        Result.FAILED in patterns and all(regex.groups for regex in patterns.values())
    ):
        raise InputError(
            f"{place}: pass has a group for a test's name, so give fail too, and a group in each"
        )
    return found if patterns else None


def numbered(names: Iterable[str]) -> list[str]:
    """The second `a` becomes `a (2)`."""
    seen, found = Counter[str](), dict[str, None]()
    for name in names:
        unique = name
        while not unique or unique in found:
            seen[name] += 1
            unique = f"{name} ({seen[name] + bool(name)})".lstrip()
        found[unique] = None
    return list(found)


def lines_of(output: bytes) -> Iterator[tuple[str, int]]:
    end = 0
    for line in io.BytesIO(output):
        end += len(line)
        yield COLOUR.sub("", line.decode(errors="replace")).rstrip("\r\n"), end


class Framework(Enum):
    CTEST = auto()
    GTEST = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Criteria:
    """Ways to judge a test. All but the last two are CTest's."""

    passing_outputs: tuple[re.Pattern[str], ...] = ()
    failing_outputs: tuple[re.Pattern[str], ...] = ()
    will_fail: bool = False
    skipping_status: int | None = None
    skipping_outputs: tuple[re.Pattern[str], ...] = ()
    may_crash: bool = False
    """Whether a crash is a failure like any other, and so can be expected."""
    summary: re.Pattern[str] | None = None
    """What the program prints at its end, so that an early exit with 0 is no pass."""

    @property
    def may_expect_failure(self) -> bool:
        """Whether the test can pass although its program reports a failure."""
        return self.will_fail or bool(self.passing_outputs)

    def result(self, finished: Finished) -> Result:
        if finished.timed_out or (finished.status < 0 and not self.may_crash):
            return Result.FAILED
        wanted, unwanted, skips = (
            any(regex.search(finished.text) for regex in patterns)
            for patterns in (self.passing_outputs, self.failing_outputs, self.skipping_outputs)
        )
        if skips or finished.status == self.skipping_status:
            return Result.SKIPPED
        succeeds = (wanted if self.passing_outputs else finished.status == 0) and not unwanted
        succeeds = succeeds and (not self.summary or bool(self.summary.search(finished.text)))
        return Result.PASSED if succeeds != self.will_fail else Result.FAILED


@dataclass(frozen=True)
class TestCommand:
    __test__ = False  # not one of pytest's

    name: str
    framework: Framework
    arguments: tuple[str, ...]
    folder: Path
    together: tuple[str, ...] = ()
    """The command that runs it with the rest of its suite, from the project's root."""
    variables: tuple[str, ...] = ()
    """`NAME=value` sets one, and `NAME` removes it."""
    is_disabled: bool = False
    criteria: Criteria = Criteria()
    seconds: float | None = None
    """The command's own time limit."""
    required_files: tuple[Path, ...] = ()
    setup: tuple["TestCommand", ...] = ()
    cleanup: tuple["TestCommand", ...] = ()
    lines: ResultLines | None = None
    """The reader of the lines in its output that tell results."""
    junit: str = ""
    """A pattern for the JUnit files that it writes, from the project's root."""
    report_together: str = ""
    """Likewise for the XML that `together` writes."""
    name_in_suite: str = ""
    """What the report of `together` calls it, if that is not its name."""
    input: Path | None = None
    """The file that it reads as its standard input."""
    is_logged: bool = True
    """Whether a run of a split command is logged, and so gives the coverage of each part."""

    @property
    def launched(self) -> tuple[str, ...]:
        """The arguments, after those that give it its input or keep it from holding back lines."""
        redirection = ("sh", "-c", 'exec "$@" <"$0"', str(self.input)) if self.input else ()
        unbuffering = ("stdbuf", "-oL") if self.is_split and not self.is_logged else ()
        return *redirection, *unbuffering, *self.arguments

    @property
    def is_split(self) -> bool:
        """Whether each result that it prints is a test of its own."""
        return bool(self.lines and self.lines.names_tests and not self.criteria.may_expect_failure)

    @property
    def is_judged_by_framework(self) -> bool:
        """Whether a framework's report or summary tells the result."""
        is_gtest = any(word.startswith("--gtest_filter=") for word in self.arguments)
        return is_gtest or bool(self.criteria.summary)

    @property
    def is_cut_at_processes(self) -> bool:
        return isinstance(self.lines, Cuts) and not (self.lines.after or self.lines.before)

    @property
    def from_anywhere(self) -> tuple[str, ...]:
        """The command's arguments, after those that set its folder and its variables."""
        unset = (f"--unset={variable}" for variable in self.variables if "=" not in variable)
        settings = (variable for variable in self.variables if "=" in variable)
        return "env", f"--chdir={self.folder}", *unset, *settings, *self.arguments

    @property
    def has_its_files(self) -> bool:
        return all(path.exists() for path in self.required_files)

    def result(self, finished: Finished, report: Report | None) -> Result:
        """The result of a run, in which its lines and its report overrule an exit status of 0."""
        result = self.criteria.result(finished)
        if result is not Result.PASSED or self.criteria.may_expect_failure:
            return result
        if self.lines and (result := self.lines.result(finished.output)) is not Result.PASSED:
            return result
        if report is None:
            return Result.FAILED if self.framework is Framework.GTEST or self.junit else result
        return combined(report.values())
