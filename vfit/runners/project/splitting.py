"""One run of a project's test, and the tests into which the run of a command is split."""

import re
import zlib
from bisect import bisect_left
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from itertools import dropwhile, islice, pairwise, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vfit.runners.project.command import SEPARATOR, Cuts, ResultLines, TestCommand
from vfit.runners.project.reports import Result
from vfit.runners.project.slot import JUMP, Process
from vfit.runners.runs import Ending
from vfit.spectra.formulas import Integers
from vfit.tasks.suite import NamedTest

REST = "(after its last result)"
"""Names the part that follows the last result line."""

_COMPARED_FAILURES = 5
_ENDINGS = {
    Result.PASSED: Ending.ENDED,
    Result.FAILED: Ending.FAILED,
    Result.SKIPPED: Ending.REJECTED,
}
# Times, addresses and process numbers differ from run to run.
_UNSTABLE = re.compile(rb"\d[\d.]* ?(?:[mun]?s|sec|seconds)\b|0x[0-9a-f]{6,}|==\d+==")
_REPORTED = re.compile(r"([\w./+-]+\.(?:c|cc|cpp|cxx|h|hh|hpp))[:(](\d+)(?!.*:PASS$)", re.MULTILINE)


@dataclass(frozen=True)
class TestRun:
    __test__ = False  # not one of pytest's

    outcome: Ending
    """ENDED if it passes, and REJECTED if it is skipped or cannot start."""
    steps: int
    seconds: float
    """Wall time."""
    output: bytes
    stack: tuple[int, ...]
    """The statements of the open frames where it crashed, hung or broke off, innermost first."""
    statements: Integers
    """The statements that it reached, as `Coverage` numbers them."""
    reported_failures: tuple[str, ...]
    """The tests that failed in it, by its report."""
    evaluations: int = 0
    flipped_at: int = 0
    """`Runs` explains these two."""
    met_unknown_binary: bool = False
    """Whether it ran a binary that vfit did not see being linked, and that so has no coverage."""
    parts: Mapping[str, "TestRun"] = field(default_factory=dict)
    """The runs of a split command: one for each result line, and then REST."""
    starts: tuple[int, ...] = ()
    """The length of a split command's output at the start of each of its processes."""
    moments: range = range(0)
    """The moments of a split command that belong to this part."""
    jumps: NDArray[np.void] = field(default_factory=lambda: np.zeros(0, JUMP))
    """The jumps between basic blocks, if the run was traced."""
    process_count: int = 0
    """The processes of the project's programs that its command started, if that was traced."""
    process: Process | None = None
    """The one process of a traced script or of a part of it, if its input could be noted."""
    peak_bytes: int = 0
    """The most memory that a process of its command had in use."""

    @property
    def passed(self) -> bool:
        return self.outcome is Ending.ENDED

    @property
    def skipped(self) -> bool:
        return self.outcome is Ending.REJECTED

    @property
    def hangs(self) -> bool:
        return self.outcome in (Ending.HUNG, Ending.TIMED_OUT)

    @property
    def failed(self) -> bool:
        return not (self.passed or self.skipped)

    def ends_as(self, test: NamedTest) -> bool:
        return not self.skipped and self.failed == test.fails

    @property
    def own_steps(self) -> int:
        """The steps of a traced part, without those of the rest of its command."""
        return int(np.ptp(self.jumps["step"])) if len(self.jumps) else 0

    @property
    def has_memory_error(self) -> bool:
        return b"ERROR: AddressSanitizer" in self.output

    @property
    def output_hash(self) -> int:
        return zlib.crc32(_UNSTABLE.sub(b"", self.output))

    @property
    def reported_place(self) -> tuple[str, int] | None:
        """The first file and line that its output names."""
        found = _REPORTED.search(self.output.decode(errors="replace"))
        return (found[1], int(found[2])) if found else None


class _Moment(NamedTuple):
    printed: int
    clock: int
    """The bytes that are printed, plus the processes that have started."""


def split(
    whole: TestRun,
    lines: ResultLines,
    statements: Callable[[range], Integers],
    processes: Mapping[int, Process] | None = None,
) -> TestRun:
    """The run with its parts. `statements` gives the coverage between two values of the clock.

    What runs before the first part is a set-up, which counts for every part.
    """
    moments, results = _cut(whole, lines, statements)
    setup, parts = statements(range(moments[0].clock)), {}
    jump_moments = whole.jumps["moment"]

    def between(start: _Moment, end: _Moment) -> TestRun:
        covered = statements(range(start.clock, end.clock))
        first, last = (bisect_left(jump_moments, at.clock) for at in (start, end))
        return replace(
            whole,
            output=whole.output[start.printed : end.printed],
            statements=np.union1d(setup, covered) if len(setup) else covered,
            parts={},
            starts=(),
            moments=range(start.clock, end.clock),
            jumps=whole.jumps[first:last],
            process=processes.get(start.clock) if processes else None,
        )

    for (name, result), (start, end) in zip(results.items(), pairwise(moments), strict=True):
        parts[name] = replace(between(start, end), outcome=_ENDINGS[result], stack=())
    rest = between(moments[-1], _moment_at(len(whole.output) + 1, whole))
    has_crashed = bool(whole.stack) and len(whole.starts) < 2  # a script outlives its programs
    if whole.outcome is Ending.FAILED and not (has_crashed or lines.is_cut_short(whole.output)):
        if failed := [part.output for part in parts.values() if part.failed]:
            if not (isinstance(lines, Cuts) and _last_process_fails(lines, rest.output, failed)):
                rest = replace(rest, outcome=Ending.ENDED)
        elif isinstance(lines, Cuts) and lines.fail and lines.result(rest.output) is Result.PASSED:
            # Any part may be what failed.
            rest = replace(whole, output=rest.output, starts=())
    if isinstance(lines, Cuts) and lines.fail and whole.failed:
        for name, part in parts.items():
            if part.passed and lines.is_unusual(part.output):  # it may tell of a failure
                parts[name] = replace(part, outcome=Ending.REJECTED)
    return replace(whole, parts={**parts, REST: rest})


def _last_process_fails(cuts: Cuts, rest: bytes, failed: Sequence[bytes]) -> bool:
    """Whether the rest has a failure like those of earlier processes, and not just their sum."""
    if cuts.before or cuts.after:
        return False

    def is_failure(line: bytes) -> bool:
        return cuts.result(line) is Result.FAILED

    *lines, last = rest.strip().splitlines() or [b""]
    if str(len(failed)).encode() not in re.findall(rb"\d+", last):
        lines.append(last)
    earlier = islice(filter(is_failure, b"".join(failed).splitlines()), _COMPARED_FAILURES)
    pairs = product(islice(filter(is_failure, lines), _COMPARED_FAILURES), earlier)
    return any(SequenceMatcher(None, one[:100], other[:100]).ratio() > 0.5 for one, other in pairs)


def _cut(
    whole: TestRun, lines: ResultLines, statements: Callable[[range], Integers]
) -> tuple[list[_Moment], dict[str, Result]]:
    """The moments between which the tests lie, and their results."""
    output = whole.output
    if not isinstance(lines, Cuts):
        read = lines.read(output)
        moments = [_moment_at(offset, whole) for offset in (0, *(line.end for line in read))]
        if read:  # a line that is begun before its test runs shows where the set-up ends
            begun = output.rfind(b"\n", 0, read[0].end - 1) + 1
            if len(statements(range(_moment_at(begun + 1, whole).clock, moments[1].clock - 1))):
                moments[0] = _Moment(0, _moment_at(begun + 1, whole).clock)
        return moments, {line.name: line.result for line in read}
    if lines.after or lines.before:
        lag = 1 if lines.before else 0  # until a heading is begun, the earlier test is running
        word, offsets = "check", lines.offsets(output)
        moments = [_Moment(at, _moment_at(at + lag, whole).clock) for at in offsets]
    else:
        word, moments = "process", [_Moment(at, at + n) for n, at in enumerate(whole.starts, 1)]
    return moments or [_Moment(0, 0)], {
        f"{word} {number}": lines.result(output[start.printed : end.printed])
        for number, (start, end) in enumerate(pairwise(moments), 1)
    }


def _moment_at(printed: int, whole: TestRun) -> _Moment:
    return _Moment(printed, printed + bisect_left(whole.starts, printed))


def process_number(test: str) -> int:
    """The number of the process that a test's name stands for, or else 0."""
    found = re.fullmatch(rf".*{SEPARATOR}process (\d+)", test, re.DOTALL)
    return int(found[1]) if found else 0


def up_to_the_last(names: Iterable[str], wanted: Container[str]) -> list[str]:
    """The first tests of a command, as far as they hold a wanted one."""
    return list(dropwhile(lambda name: name not in wanted, list(names)[::-1]))[::-1]


def tests_in(case: TestCommand, whole: TestRun) -> list[str]:
    """The names of the tests that a run shows. REST is one only if it fails."""
    parts = [name for name, part in whole.parts.items() if name != REST or part.failed]
    is_one = parts in ([], [REST])
    return [case.name] if is_one else [f"{case.name}{SEPARATOR}{name}" for name in parts]


def runs_of(names: Sequence[str], case: TestCommand, whole: TestRun) -> list[TestRun]:
    """The runs of the tests of one command, in the order in which it runs them.

    If the command breaks off, the test that was under way has failed. Any other without a result
    is skipped.
    """
    if not case.lines or not whole.parts or list(names) == [case.name]:
        return [whole] * len(names)
    rest, parts = whole.parts[REST], [name.removeprefix(case.name + SEPARATOR) for name in names]
    reported = {name: part for name, part in whole.parts.items() if name != REST}
    if case.lines.names_may_vary:
        reported |= {old: reported[new] for old, new in _renamed(parts, list(reported))}
    found = [reported.get(part) for part in parts]
    next_one = max((at + 1 for at, run in enumerate(found) if run), default=0)
    if next_one < len(found) and (rest.failed or parts[next_one] == REST):
        found[next_one] = rest
    nothing = whole.statements[:0]
    skipped = replace(rest, outcome=Ending.REJECTED, output=b"", stack=(), statements=nothing)
    return [run or skipped for run in found]


def _renamed(known: list[str], reported: list[str]) -> Iterator[tuple[str, str]]:
    """Pairs the known names with just as many new ones that stand in their place."""
    known = [name for name in known if name != REST]
    for tag, i, j, k, m in SequenceMatcher(None, known, reported, False).get_opcodes():
        if tag == "replace" and j - i == m - k:
            pairs = zip(known[i:j], reported[k:m], strict=True)
            yield from (
                (old, new) for old, new in pairs if old not in reported and new not in known
            )
