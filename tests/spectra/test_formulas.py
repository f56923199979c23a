from math import inf, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vfit.spectra.formulas import FORMULAS, Spectrum


def spectrum(failing, passing, *counts):
    ef, ep = np.array(counts, float).T
    return Spectrum(ef, ep, failing - ef, passing - ep)


# F = 4 and P = 6; the lines have (ef, ep) = (3, 2), (4, 0), (0, 0), (0, 6) and (4, 6).
BY_HAND = {
    "tarantula": [9 / 13, 1, 0, 0, 1 / 2],
    "ochiai": [3 / sqrt(20), 1, 0, 0, 4 / sqrt(40)],
    "dstar": [3, inf, 0, 0, 16 / 6],
    "naish1": [-1, 6, -1, -1, 0],
    "naish2": [19 / 7, 4, 0, -6 / 7, 22 / 7],
    "gp13": [24 / 7, 5, 0, 0, 17 / 4],
}
# F = 2 and P = 0; the lines have ef = 2, 1 and 0.
WITHOUT_PASSING = {
    "tarantula": [1, 1, 0],
    "ochiai": [1, 1 / sqrt(2), 0],
    "dstar": [inf, 1, 0],
    "naish1": [0, -1, -1],
    "naish2": [2, 1, 0],
    "gp13": [3, 2, 0],
}


@pytest.mark.parametrize("name", FORMULAS)
def test_values_worked_out_by_hand(name):
    lines = spectrum(4, 6, (3, 2), (4, 0), (0, 0), (0, 6), (4, 6))
    assert FORMULAS[name](lines).tolist() == pytest.approx(BY_HAND[name])
    lines = spectrum(2, 0, (2, 0), (1, 0), (0, 0))
    assert FORMULAS[name](lines).tolist() == pytest.approx(WITHOUT_PASSING[name])


def test_counting():
    coverage = np.array([[1, 0], [1, 1], [0, 1], [0, 1]], bool)
    counts = Spectrum.of(coverage, np.array([1, 0, 0, 0], bool))
    assert [list(column) for column in (counts.ef, counts.ep, counts.nf, counts.np)] == [
        [1, 0],
        [1, 3],
        [0, 1],
        [2, 0],
    ]


def test_scores_that_are_equal_on_paper_tie():
    lines = spectrum(9, 50, (1, 0), (2, 2), (3, 6), (5, 20), (7, 42))
    assert len(set(FORMULAS["ochiai"](lines))) == 1
    assert len(set(FORMULAS["tarantula"](spectrum(9, 50, (1, 3), (3, 9), (7, 21))))) == 1


@pytest.mark.parametrize("name", FORMULAS)
@given(*[st.integers(0, 20)] * 4)
def test_failing_tests_raise_a_score_and_passing_ones_lower_it(name, ef, ep, nf, others):
    lines = spectrum(ef + nf + 1, ep + others + 1, (ef, ep + 1), (ef, ep), (ef + 1, ep))
    with np.errstate(all="raise"):
        more_passing, plain, more_failing = FORMULAS[name](lines)
    assert more_passing <= plain <= more_failing
