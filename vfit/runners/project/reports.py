"""Reads what a test framework reports of each test."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from xml.etree import ElementTree


class Result(Enum):
    PASSED = auto()
    FAILED = auto()
    SKIPPED = auto()


Report = dict[str, Result]
"""The result of each test that a report mentions, by name."""

_GTEST_START = re.compile(r"\[==========\] Running \d+ tests? from ")
_GTEST_LINE = re.compile(
    r"\[ +(RUN|OK|FAILED|SKIPPED) +\] (\S.*?\.\S+?)(?:, where .*| \(\d+ ms\))?$", re.MULTILINE
)
_GTEST_WORDS = {"OK": Result.PASSED, "SKIPPED": Result.SKIPPED}
_CTEST_LINE = re.compile(r"Test +#\d+: (.+?) \.* *(?:(Passed)|\*\*\*(Skipped|Not Run)?)")
COLOUR = re.compile(r"\x1b\[[\d;]*m")
_NONE_OF_A_KIND = re.compile(
    r"\b(?:0|no) (?:fail|error|skip)\w*|\b(?:fail|error|skip)\w* *[:=] *0\b"
)
_FAILURE = re.compile(r"^not ok\b|\bfail(?:ed)?\b")
_WORDS = {
    Result.FAILED: re.compile(r"\b(?:not ok|fail(?:s|ed|ures?)?|errors?|crashed)\b|[✗✘]"),
    Result.SKIPPED: re.compile(r"\b(?:skip(?:ped)?|ignored?)\b"),
    Result.PASSED: re.compile(r"\b(?:ok|pass(?:es|ed)?|success|succeeded)\b|[✓✔]"),
}
"""The words for each result. On a line with several, the first of these counts."""


def combined(results: Iterable[Result]) -> Result:
    """The result of a test with several parts. It is skipped if it has none."""
    found = set(results)
    return next(
        (result for result in (Result.FAILED, Result.PASSED) if result in found), Result.SKIPPED
    )


@dataclass(frozen=True)
class ReportedCase:
    class_name: str
    name: str
    result: Result

    @property
    def full_name(self) -> str:
        return f"{self.class_name}.{self.name}".removeprefix(".")


def take_xml_cases(files: Iterable[Path]) -> list[ReportedCase] | None:
    """The cases in JUnit's XML, or in that of Catch2 or doctest. The files are removed.

    It is None if there is no file, or one is cut short.
    """
    found, are_whole = list[ReportedCase](), list[bool]()
    for file in files:
        try:
            found += _cases_in(ElementTree.fromstring(file.read_text("utf-8", "replace")))
            are_whole.append(True)
        except ElementTree.ParseError:
            are_whole.append(False)
        file.unlink()
    return found if are_whole and all(are_whole) else None


def _cases_in(document: ElementTree.Element) -> Iterator[ReportedCase]:
    for case in document.iter("testcase"):
        yield ReportedCase(case.get("classname", ""), case.get("name", ""), _junit(case))
    for case in document.iter("TestCase"):
        said = {
            part.get("success", part.get("test_case_success"))
            for part in case
            if "Overall" in part.tag
        }
        if said & {"true", "false"}:
            result = Result.FAILED if "false" in said else Result.PASSED
            yield ReportedCase("", case.get("name", ""), result)


def _junit(case: ElementTree.Element) -> Result:
    if case.find("failure") is not None or case.find("error") is not None:
        return Result.FAILED
    is_skipped = case.find("skipped") is not None or case.get("status") in ("notrun", "disabled")
    return Result.SKIPPED if is_skipped else Result.PASSED


def take_gtest_report(files: Iterable[Path], output: str) -> Report | None:
    """The report in these XML files, which are removed, or else in the output.

    It is None if nothing shows that GoogleTest ran.
    """
    documents = []
    for file in files:
        with suppress(ElementTree.ParseError):  # the program was ended while it wrote
            documents.append(ElementTree.fromstring(file.read_text("utf-8", "replace")))
        file.unlink()
    # A mere listing of the tests has no count of failures.
    if of_runs := [document for document in documents if "failures" in document.attrib]:
        report = Report()
        for case in (case for document in of_runs for case in document.iter("testcase")):
            name = f"{case.get('classname')}.{case.get('name')}"
            if report.get(name) is not Result.FAILED:  # several programs may have run it
                report[name] = _result_of(case)
        return report
    if not _GTEST_START.search(output := COLOUR.sub("", output)):
        return None
    # A test that starts and never ends has failed.
    return {
        name: _GTEST_WORDS.get(word, Result.FAILED) for word, name in _GTEST_LINE.findall(output)
    }


def _result_of(case: ElementTree.Element) -> Result:
    if _junit(case) is Result.FAILED:
        return Result.FAILED
    # Where a global set-up skips all tests, only their lack of a starting time shows it.
    has_started = case.get("status") == "run" and not case.get("timestamp", "").startswith("19")
    return Result.PASSED if has_started and case.get("result") != "skipped" else Result.SKIPPED


def ctest_results(output: str) -> list[tuple[str, Result]]:
    """Names may repeat."""
    return [
        (name, Result.PASSED if passed else Result.SKIPPED if skipped else Result.FAILED)
        for name, passed, skipped in _CTEST_LINE.findall(output)
    ]


def printed_failures(output: str) -> list[str]:
    """The lines that read as if a check had failed."""
    lines = COLOUR.sub("", output).splitlines()
    return [
        line.strip() for line in lines if _FAILURE.search(_NONE_OF_A_KIND.sub("", line.lower()))
    ]


def printed_report(output: str, names: Collection[str]) -> Report:
    """The results on lines such as `ok 3 - NAME` and `NAME: FAILED` that name just one test."""
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    naming = re.compile(rf"(?<![\w-])(?:{choices})(?![\w-]|\.\w)")
    found: dict[str, set[Result]] = {}
    for line in COLOUR.sub("", output).splitlines():
        if len(named := set(naming.findall(line))) == 1:
            rest = _NONE_OF_A_KIND.sub("", naming.sub(" ", line).lower())
            said = {result for result, words in _WORDS.items() if words.search(rest)}
            found.setdefault(named.pop(), set()).update(said)
    return {
        name: next(result for result in _WORDS if result in said)
        for name, said in found.items()
        if said
    }
