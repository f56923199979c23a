"""The command that runs one test of a project alone, and how its result is told."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from vfit.runners.project.reports import Report, Result, combined
from vfit.runners.project.result_lines import ResultLines
from vfit.runners.project.shell import Finished


class Framework(Enum):
    CTEST = auto()
    GTEST = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Criteria:
    """Ways to judge a test. All but the last are CTest's."""

    passing_outputs: tuple[re.Pattern[str], ...] = ()
    failing_outputs: tuple[re.Pattern[str], ...] = ()
    will_fail: bool = False
    skipping_status: int | None = None
    skipping_outputs: tuple[re.Pattern[str], ...] = ()
    summary: re.Pattern[str] | None = None
    """What the program prints at its end, so that an early exit with 0 is no pass."""

    @property
    def may_expect_failure(self) -> bool:
        """Whether the test can pass although its program reports a failure."""
        return self.will_fail or bool(self.passing_outputs)

    def result(self, finished: Finished) -> Result:
        if finished.timed_out or finished.status < 0:
            return Result.FAILED
        wanted, unwanted, skips = (
            any(each.search(finished.text) for each in patterns)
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
    """Its own time limit."""
    required_files: tuple[Path, ...] = ()
    setup: tuple["TestCommand", ...] = ()
    cleanup: tuple["TestCommand", ...] = ()
    lines: ResultLines | None = None
    """Those of its output that tell results."""
    junit: str = ""
    """A pattern for the JUnit files that it writes, from the project's root."""
    report_together: str = ""
    """Likewise for the XML that `together` writes."""
    name_in_suite: str = ""
    """What the report of `together` calls it, if that is not its name."""

    @property
    def is_split(self) -> bool:
        """Whether each result that it prints is a test of its own."""
        return bool(self.lines and self.lines.names_tests and not self.criteria.may_expect_failure)

    @property
    def has_its_files(self) -> bool:
        return all(path.exists() for path in self.required_files)

    def result(self, finished: Finished, report: Report | None) -> Result:
        """Its lines and its report overrule an exit status of 0, which it may have in any case."""
        result = self.criteria.result(finished)
        if result is not Result.PASSED or self.criteria.may_expect_failure:
            return result
        if self.lines and (result := self.lines.result(finished.output)) is not Result.PASSED:
            return result
        if report is None:
            return Result.FAILED if self.framework is Framework.GTEST or self.junit else result
        return combined(report.values())
