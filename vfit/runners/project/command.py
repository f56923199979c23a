"""The command that runs one test of a project alone, and how its result is told."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from vfit.runners.project.reports import Report, Result
from vfit.runners.project.shell import Finished


class Framework(Enum):
    CTEST = auto()
    GTEST = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Criteria:
    """CTest's ways to judge a test."""

    passing_outputs: tuple[re.Pattern[str], ...] = ()
    failing_outputs: tuple[re.Pattern[str], ...] = ()
    will_fail: bool = False
    skipping_status: int | None = None
    skipping_outputs: tuple[re.Pattern[str], ...] = ()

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

    @property
    def has_its_files(self) -> bool:
        return all(path.exists() for path in self.required_files)

    def result(self, finished: Finished, report: Report | None) -> Result:
        """GoogleTest's report overrules an exit status of 0, which it also has if no test ran."""
        result = self.criteria.result(finished)
        if result is not Result.PASSED or self.criteria.may_expect_failure:
            return result
        if report is None:
            return Result.FAILED if self.framework is Framework.GTEST else result
        if Result.FAILED in report.values():
            return Result.FAILED
        return Result.PASSED if Result.PASSED in report.values() else Result.SKIPPED
