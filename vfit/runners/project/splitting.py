"""One run of a project's test, and the tests into which the run of a command is split."""

import re
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher

from vfit.runners.project.command import ResultLines, TestCommand
from vfit.runners.project.reports import Result
from vfit.runners.runs import Ending
from vfit.spectra.formulas import Integers
from vfit.tasks.suite import NamedTest

SEPARATOR = " > "
"""Between the name of a command and that of one of its parts."""
REST = "(after its last result)"
"""Names the part that follows the last result line."""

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

    @property
    def passed(self) -> bool:
        return self.outcome is Ending.ENDED

    @property
    def skipped(self) -> bool:
        return self.outcome is Ending.REJECTED

    @property
    def failed(self) -> bool:
        return not (self.passed or self.skipped)

    def ends_as(self, test: NamedTest) -> bool:
        return not self.skipped and self.failed == test.fails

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


def split(whole: TestRun, lines: ResultLines, statements: Callable[[range], Integers]) -> TestRun:
    """The run with its parts. `statements` gives the coverage between offsets of the output."""
    parts, start = {}, 0
    for line in lines.read(whole.output):
        output, covered = whole.output[start : line.end], statements(range(start, line.end))
        parts[line.name] = replace(
            whole, outcome=_ENDINGS[line.result], output=output, stack=(), statements=covered
        )
        start = line.end
    is_explained = whole.outcome is Ending.FAILED and any(part.failed for part in parts.values())
    is_explained &= not (whole.stack or lines.is_cut_short(whole.output))
    outcome = Ending.ENDED if is_explained else whole.outcome
    output, covered = whole.output[start:], statements(range(start, len(whole.output) + 1))
    parts[REST] = replace(whole, outcome=outcome, output=output, statements=covered)
    return replace(whole, parts=parts)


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
