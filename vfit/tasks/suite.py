"""A task's tests, and their file."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from vfit.errors import InputError
from vfit.tasks.documents import checked, load_json
from vfit.tasks.values import Inputs, literal, parse_literal

MAX_TESTS = 10_000
MAX_INPUTS = 1 << 16
"""Of one test."""


@dataclass(frozen=True)
class Test:
    __test__ = False  # not one of pytest's

    inputs: Inputs
    fails: bool
    name: str = ""
    """Of a project's test, or of the file that standard input came from."""
    stdin: bytes | None = None
    stdout: bytes = b""
    """What a program that reads `stdin` should print."""
    max_steps: int = 0
    """For those two kinds, which can fail by hanging: the statements that a run may take."""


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
    streams = {
        key: row[key].encode(errors="surrogateescape") for key in ("stdin", "stdout") if key in row
    }
    inputs, fails = tuple(map(parse_literal, row.get("inputs", ()))), row["outcome"] == "fail"
    if "inputs" in row:
        return Test(inputs, fails)
    return Test(inputs, fails, row["name"], max_steps=row["max_steps"], **streams)
