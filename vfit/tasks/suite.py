"""A task's tests, and their file."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from vfit.errors import InputError
from vfit.tasks.documents import checked, load_json
from vfit.tasks.result import Result
from vfit.tasks.values import Inputs, literal, parse_literal

MAX_TESTS = 10_000
MAX_INPUTS = 1 << 16
"""Of one test."""
FAILING_TESTS, PASSING_TESTS = 10, 50
"""How many a search for inputs keeps by default."""


class Test:
    """One of the kinds below. A field that its kind lacks reads as empty."""

    __test__ = False  # not one of pytest's

    fails: bool
    inputs: Inputs = ()
    name: str = ""
    stdin: bytes | None = None
    stdout: bytes = b""
    is_exact: bool = False
    max_steps: int = 0
    """The statements after which a run counts as hanging."""
    expected: Result | None = None
    ignored_globals: tuple[str, ...] = ()


@dataclass(frozen=True)
class NondetTest(Test):
    """The values that the program's input functions return."""

    inputs: Inputs = field()
    fails: bool


@dataclass(frozen=True)
class BehaviourTest(NondetTest):
    """It also fails if the run does not end with the result that the base has."""

    expected: Result = field()
    ignored_globals: tuple[str, ...] = ()
    """Those that are no part of the result, since they hold other numbers in another build."""


@dataclass(frozen=True)
class NamedTest(Test):
    """One of a project's own tests."""

    name: str = field()
    fails: bool
    max_steps: int = field()


@dataclass(frozen=True)
class StdioTest(NamedTest):
    """What the program reads, and what it should print. It is named for its input's file."""

    stdin: bytes = field()
    stdout: bytes = field()
    is_exact: bool = False
    """Whether empty lines and the blanks at the ends of a line count."""


def suite_bytes(tests: Sequence[Test]) -> bytes:
    """One test to a line."""
    body = ",".join(f"\n  {json.dumps(_row(test))}" for test in tests)
    is_new = any(test.expected or test.is_exact for test in tests)  # an older vfit would misread it
    version = 2 if is_new else 1
    return f'{{"format_version": {version}, "tests": [{body}\n]}}\n'.encode()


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
    if len({(test.expected is None, test.ignored_globals) for test in tests}) > 1:
        raise InputError(
            f"{path}: all tests or none must expect a result, and ignore the same globals"
        )
    return tests


def _require_limits(document: Any, path: Path) -> None:
    """Before the schema, which would take minutes to get through such a file."""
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
    outcome = {"outcome": "fail" if test.fails else "pass"}
    if not test.name:
        expected = {"expected": _expected_to(test.expected, test)} if test.expected else {}
        return {"inputs": list(map(literal, test.inputs)), **outcome, **expected}
    streams = {} if test.stdin is None else {"stdin": test.stdin, "stdout": test.stdout}
    texts = {key: value.decode(errors="surrogateescape") for key, value in streams.items()}
    exact = {"exact": True} if test.is_exact else {}
    return {"name": test.name, **outcome, "max_steps": test.max_steps, **texts, **exact}


def _expected_to(result: Result, test: Test) -> dict[str, object]:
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
