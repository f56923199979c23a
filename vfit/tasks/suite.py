"""A task's tests, and their file."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from vfit.errors import InputError
from vfit.tasks.documents import read_json
from vfit.tasks.values import Inputs, literal, parse_literal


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
    tests = []
    for number, row in enumerate(read_json(path, "tests")["tests"], 1):
        try:
            tests.append(_test(row))
        except ValueError as error:
            raise InputError(f"{path}: test {number}: {error}") from error
    return tests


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
