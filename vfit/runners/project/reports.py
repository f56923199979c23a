"""Reads what a test framework reports of each test."""

import re
from collections.abc import Collection
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from xml.etree import ElementTree


class Result(Enum):
    PASSED = auto()
    FAILED = auto()
    SKIPPED = auto()


Report = dict[str, Result]
"""By the name of each test that it mentions."""

_GTEST_START = re.compile(r"\[==========\] Running \d+ tests? from ")
_GTEST_LINE = re.compile(
    r"\[ +(RUN|OK|FAILED|SKIPPED) +\] (\S.*?\.\S+?)(?:, where .*| \(\d+ ms\))?$", re.MULTILINE
)
_GTEST_WORDS = {"OK": Result.PASSED, "SKIPPED": Result.SKIPPED}
_CTEST_LINE = re.compile(r"Test +#\d+: (.+?) \.* *(?:(Passed)|\*\*\*(Skipped|Not Run)?)")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_NONE_OF_A_KIND = re.compile(r"\b(?:0|no) (?:fail|error|skip)\w*|\b(?:fail|error|skip)\w*[:=] ?0\b")
_WORDS = {
    Result.FAILED: re.compile(r"\b(?:not ok|fail(?:s|ed|ures?)?|errors?|crashed)\b|[✗✘]"),
    Result.SKIPPED: re.compile(r"\b(?:skip(?:ped)?|ignored?)\b"),
    Result.PASSED: re.compile(r"\b(?:ok|pass(?:es|ed)?|success|succeeded)\b|[✓✔]"),
}
"""On a line with several, the first of these counts."""


def take_gtest_report(folder: Path, output: str) -> Report | None:
    """From the XML files in the folder, which are removed, or else from the output.

    It is None if nothing shows that GoogleTest ran.
    """
    documents = []
    for file in sorted(folder.iterdir()):
        with suppress(ElementTree.ParseError):  # the program was ended while it wrote
            documents.append(ElementTree.fromstring(file.read_text("utf-8", "replace")))
        file.unlink()
    # A mere listing of the tests has no count of failures.
    if of_runs := [each for each in documents if "failures" in each.attrib]:
        report = Report()
        for case in (case for each in of_runs for case in each.iter("testcase")):
            name = f"{case.get('classname')}.{case.get('name')}"
            if report.get(name) is not Result.FAILED:  # several programs may have run it
                report[name] = _result_of(case)
        return report
    if not _GTEST_START.search(output := _COLOUR.sub("", output)):
        return None
    # A test that starts and never ends has failed.
    return {
        name: _GTEST_WORDS.get(word, Result.FAILED) for word, name in _GTEST_LINE.findall(output)
    }


def _result_of(case: ElementTree.Element) -> Result:
    if case.find("failure") is not None:
        return Result.FAILED
    # Where a global set-up skips all tests, only their lack of a starting time shows it.
    has_started = case.get("status") == "run" and not case.get("timestamp", "").startswith("19")
    return Result.PASSED if has_started and case.get("result") != "skipped" else Result.SKIPPED


def ctest_report(output: str) -> Report:
    return {
        name: Result.PASSED if passed else Result.SKIPPED if skipped else Result.FAILED
        for name, passed, skipped in _CTEST_LINE.findall(output)
    }


def printed_report(output: str, names: Collection[str]) -> Report:
    """From lines such as `ok 3 - NAME` and `NAME: FAILED`, which name just one of the tests."""
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    naming = re.compile(rf"(?<![\w-])(?:{choices})(?![\w-]|\.\w)")
    found: dict[str, set[Result]] = {}
    for line in _COLOUR.sub("", output).splitlines():
        if len(named := set(naming.findall(line))) == 1:
            rest = _NONE_OF_A_KIND.sub("", naming.sub(" ", line).lower())
            said = {result for result, words in _WORDS.items() if words.search(rest)}
            found.setdefault(named.pop(), set()).update(said)
    return {name: next(e for e in _WORDS if e in said) for name, said in found.items() if said}
