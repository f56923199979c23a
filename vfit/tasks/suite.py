"""A task's tests, and their file."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from vfit.errors import InputError
from vfit.tasks.documents import read_json
from vfit.tasks.values import Inputs, literal, parse_literal


@dataclass(frozen=True)
class Test:
    __test__ = False  # not one of pytest's

    inputs: Inputs
    fails: bool


def suite_bytes(tests: Iterable[Test]) -> bytes:
    """One test to a line."""
    rows = (
        json.dumps(
            {"inputs": list(map(literal, test.inputs)), "outcome": "fail" if test.fails else "pass"}
        )
        for test in tests
    )
    body = ",".join(f"\n  {row}" for row in rows)
    return f'{{"format_version": 1, "tests": [{body}\n]}}\n'.encode()


def read_suite(path: Path) -> list[Test]:
    tests = []
    for number, test in enumerate(read_json(path, "tests")["tests"], 1):
        try:
            tests.append(Test(tuple(map(parse_literal, test["inputs"])), test["outcome"] == "fail"))
        except ValueError as error:
            raise InputError(f"{path}: test {number}: {error}") from error
    return tests
