"""A value that was valid once makes no other pass."""

import datetime

import pytest

from vfit.tasks.schemas import violation_of


def suite(**test):
    return {"tests": [{"outcome": "pass", "name": "a", "max_steps": 1} | test]}


@pytest.mark.parametrize("steps", [1.0, True, "1", 0, datetime.date(2000, 1, 1)])
@pytest.mark.parametrize("name", ["short", "long" * 2000], ids=len)
def test_a_value_that_is_nearly_a_valid_one_is_refused_each_time(steps, name):
    assert violation_of("tests", suite(name=name)) is None
    for _ in range(2):
        error = violation_of("tests", suite(name=name, max_steps=steps))
        assert list(error.absolute_path) == ["tests", 0, "max_steps"]


def test_a_value_that_is_valid_in_one_place_is_refused_in_another():
    result = {"exit_status": 0, "output": None, "globals": "0", "ignored_globals": ["x"]}
    assert violation_of("tests", suite(expected=result)) is None
    assert violation_of("tests", suite(inputs=["x"])) is not None
