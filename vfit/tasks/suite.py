"""A task's tests, and their file."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from types import UnionType
from typing import Any, cast

from vfit.errors import InputError
from vfit.tasks.documents import checked, load_json
from vfit.tasks.result import Result
from vfit.tasks.values import Inputs, literal, parse_literal

MAX_TESTS = 10_000
MAX_INPUTS = 1 << 16
"""The most inputs that one test may have."""
FAILING_TESTS, PASSING_TESTS = 10, 50
"""How many a search for inputs keeps by default."""


@dataclass(frozen=True)
class NondetTest:
    """The values that the program's input functions return."""

    inputs: Inputs
    fails: bool


@dataclass(frozen=True)
class BehaviourTest:
    """Inputs on which a run also fails if it does not end with the result that the base has."""

    inputs: Inputs
    fails: bool
    expected: Result
    ignored_globals: tuple[str, ...] = ()
    """The globals that are no part of the result, as they hold other numbers in another build."""


@dataclass(frozen=True)
class NamedTest:
    """One of a project's own tests."""

    name: str
    fails: bool
    max_steps: int
    """The statements after which a run counts as hanging."""


@dataclass(frozen=True)
class StdioTest:
    """What the program reads, and what it should print. It is named for its input's file."""

    name: str
    fails: bool
    max_steps: int
    stdin: bytes
    stdout: bytes
    is_exact: bool = False
    """Whether empty lines and the blanks at the ends of a line count."""


InputTest = NondetTest | BehaviourTest
"""A test of a program with input functions."""
Test = InputTest | NamedTest | StdioTest


def input_tests(tests: Sequence[Test]) -> list[InputTest]:
    """The tests of a program with input functions. Raises InputError for any other kind."""
    return cast(list[InputTest], _all_of(InputTest, tests, "inputs"))


def named_tests(tests: Sequence[Test]) -> list[NamedTest]:
    """The tests of a project. Raises InputError for any other kind."""
    return cast(list[NamedTest], _all_of(NamedTest, tests, "a name, and no inputs or stdin"))


def stdio_tests(tests: Sequence[Test]) -> list[StdioTest]:
    """The tests of a program that reads standard input. Raises InputError for any other kind."""
    return cast(list[StdioTest], _all_of(StdioTest, tests, "stdin and stdout"))


def _all_of(kind: type | UnionType, tests: Sequence[Test], parts: str) -> list[Test]:
    for number, test in enumerate(tests, 1):
        if not isinstance(test, kind):
            raise InputError(f"test {number} does not fit this program, whose tests have {parts}")
    return list(tests)


def suite_bytes(tests: Sequence[Test]) -> bytes:
    """A file of tests, with one test to a line."""
    body = ",".join(f"\n  {json.dumps(_row(test))}" for test in tests)
    return f'{{"format_version": 2, "tests": [{body}\n]}}\n'.encode()


def read_suite(path: Path) -> list[Test]:
    return suite_from(load_json(path), path)


def suite_from(document: Any, path: Path) -> list[Test]:
    tests = []
    _require_limits(document, path)
    for number, row in enumerate(checked(document, "tests", path)["tests"], 1):
        try:
            tests.append(_test(row))
        except ValueError as error:
            raise InputError(f"{path}: test {number}: {error}") from error
    ignored = {test.ignored_globals if isinstance(test, BehaviourTest) else None for test in tests}
    if len(ignored) > 1:
        raise InputError(
            f"{path}: all tests or none must expect a result, and ignore the same globals"
        )
    return tests


def _require_limits(document: Any, path: Path) -> None:
    """Refuses a file that is too large, on which the schema would take minutes."""
    rows = document.get("tests") if isinstance(document, dict) else None
    if isinstance(rows, list) and len(rows) > MAX_TESTS:
        raise InputError(f"{path}: has more than the limit of {MAX_TESTS:,} tests")
    for number, row in enumerate(rows if isinstance(rows, list) else (), 1):
        inputs = row.get("inputs") if isinstance(row, dict) else None
        if isinstance(inputs, list) and len(inputs) > MAX_INPUTS:
            raise InputError(
                f"{path}: test {number} has more than the limit of {MAX_INPUTS:,} inputs"
            )


def _row(test: Test) -> dict[str, object]:
    outcome = "fail" if test.fails else "pass"
    match test:
        case NondetTest():
            return {"inputs": list(map(literal, test.inputs)), "outcome": outcome}
        case BehaviourTest():
            return _row(NondetTest(test.inputs, test.fails)) | {"expected": _expected_to(test)}
        case NamedTest():
            return {"name": test.name, "outcome": outcome, "max_steps": test.max_steps}
        case StdioTest():
            return _row(NamedTest(test.name, test.fails, test.max_steps)) | {
                "stdin": test.stdin.decode(errors="surrogateescape"),
                "stdout": test.stdout.decode(errors="surrogateescape"),
                **({"exact": True} if test.is_exact else {}),
            }


def _expected_to(test: BehaviourTest) -> dict[str, object]:
    result = test.expected
    return {
        "exit_status": result.exit_status,
        "output": None if result.output is None else f"{result.output:x}",
        "globals": f"{result.globals:x}",
        **({"ignored_globals": test.ignored_globals} if test.ignored_globals else {}),
    }


def _test(row: dict[str, Any]) -> Test:
    fails = row["outcome"] == "fail"
    if "inputs" in row:
        inputs = tuple(map(parse_literal, row["inputs"]))
        if not (stated := row.get("expected")):
            return NondetTest(inputs, fails)
        output = None if stated["output"] is None else int(stated["output"], 16)
        expected = Result(stated["exit_status"], output, int(stated["globals"], 16))
        return BehaviourTest(inputs, fails, expected, tuple(stated.get("ignored_globals", ())))
    if "stdin" not in row:
        return NamedTest(row["name"], fails, row["max_steps"])
    stdin, stdout = (row[key].encode(errors="surrogateescape") for key in ("stdin", "stdout"))
    return StdioTest(row["name"], fails, row["max_steps"], stdin, stdout, row.get("exact", False))
