"""A task's tests, and their file."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from vfit.errors import InputError
from vfit.tasks.documents import checked, load_json
from vfit.tasks.released import ReleasedConstructor
from vfit.tasks.values import Inputs, literal, parse_literal

MAX_TESTS = 10_000
MAX_INPUTS = 1 << 16
"""Of one test."""
FAILING_TESTS, PASSING_TESTS = 10, 50
"""How many a search for inputs keeps by default."""


class Test(metaclass=ReleasedConstructor):
    """One of the three kinds below. A field that its kind lacks reads as empty."""

    __test__ = False  # not one of pytest's

    fails: bool
    inputs: Inputs = ()
    name: str = ""
    stdin: bytes | None = None
    stdout: bytes = b""
    max_steps: int = 0
    """The statements after which a run counts as hanging."""

    @staticmethod
    def _of_fitting_kind(
        inputs: Inputs,
        fails: bool,
        name: str = "",
        stdin: bytes | None = None,
        stdout: bytes = b"",
        max_steps: int = 0,
    ) -> "Test":
        if stdin is not None:
            return StdioTest(name, fails, max_steps, stdin, stdout)
        return NamedTest(name, fails, max_steps) if name else NondetTest(inputs, fails)


@dataclass(frozen=True)
class NondetTest(Test):
    """The values that the program's input functions return."""

    inputs: Inputs = field()
    fails: bool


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


def suite_bytes(tests: Iterable[Test]) -> bytes:
    """One test to a line."""
    body = ",".join(f"\n  {json.dumps(_row(test))}" for test in tests)
    return f'{{"format_version": 1, "tests": [{body}\n]}}\n'.encode()


def read_suite(path: Path) -> list[Test]:
    tests, document = [], load_json(path)
    _require_limits(document, path)
    for number, row in enumerate(checked(document, "tests", path)["tests"], 1):
        try:
            tests.append(_test(row))
        except ValueError as error:
            raise InputError(f"{path}: test {number}: {error}") from error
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
        return {"inputs": list(map(literal, test.inputs)), **outcome}
    streams = {} if test.stdin is None else {"stdin": test.stdin, "stdout": test.stdout}
    texts = {key: value.decode(errors="surrogateescape") for key, value in streams.items()}
    return {"name": test.name, **outcome, "max_steps": test.max_steps, **texts}


def _test(row: dict[str, Any]) -> Test:
    fails = row["outcome"] == "fail"
    if "inputs" in row:
        return NondetTest(tuple(map(parse_literal, row["inputs"])), fails)
    if "stdin" not in row:
        return NamedTest(row["name"], fails, row["max_steps"])
    streams = (row[key].encode(errors="surrogateescape") for key in ("stdin", "stdout"))
    return StdioTest(row["name"], fails, row["max_steps"], *streams)
