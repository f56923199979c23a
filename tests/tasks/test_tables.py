"""CSV keeps text as text, and numbers as numbers."""

import csv
import io
from decimal import Decimal

import pytest

from vfit.tasks.tables import csv_text, read_table

FORMULAS = ["=1+1", "+x", "-x.c", "@SUM(A1)", "\t=1", "\r=1", '=A("b", c)', "'=1", "''-2"]


@pytest.mark.parametrize("text", FORMULAS)
def test_text_that_starts_like_a_formula_gets_an_apostrophe(text):
    written = csv_text([[text, 1]])
    assert list(csv.reader(io.StringIO(written, newline=""))) == [["'" + text, "1"]]


@pytest.mark.parametrize("text", [*FORMULAS, "'quoted'", "a=b", "a\r=1", "a,\n=1"])
def test_text_is_read_back_as_it_was(text):
    table = read_table(csv_text([["name", "n"], [text, 1]]), [("name", "n")])
    assert table.rows == {2: {"name": text, "n": "1"}}


def test_numbers_stay_numbers():
    assert csv_text([[-1, -0.5, Decimal("-0.10"), -float("inf"), None]]) == "-1,-0.5,-0.10,-inf,\n"
