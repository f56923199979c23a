from math import exp

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.made_up import observations
from vfit.localize.features import FEATURE_SETS, PAPER, by_rank, feature_table
from vfit.localize.rankers import Network

# Test 1 fails. Line 4 is covered by passing tests alone, and line 3 has no probe.
OBSERVED = observations(
    ["1110", "1011", "1001"],
    "100",
    [(1, "001", "010", [0] * 3), (2, "111", "100", [0] * 3), (2, "011", "000", [0] * 3)],
    [(0, 0, 3, "g"), (0, 1, 1, "f")],
    functions=["f", "f", "g", "g"],
)


def column(name):
    return feature_table(OBSERVED, [name])[1][:, 0].tolist()


def test_the_nine_by_hand():
    lines, table = feature_table(OBSERVED, PAPER)
    assert lines.tolist() == [1, 2, 3]
    # By every spectrum formula the order is 2, 3, 1; the ranks 3, 1, 2 give 1 - rank / 3.
    assert table[:, :6].T.tolist() == [[0, 2 / 3, 1 / 3]] * 6
    assert column("muse") == column("metallaxis") == [1 / 3, 2 / 3, 0]
    assert column("stacktrace") == pytest.approx([1 / 2, exp(-1) / 2, 1])


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("repair", [0, 1, 0]),
        ("repair_after", [1, 0, 0]),
        ("repair_before", [0, 0, 0]),  # line 2 lies in another function than line 3
        ("repair_in_function", [1, 1, 0]),
        ("broken", [1 / 2, 0, 0]),
        ("killed", [0, 1 / 2, 0]),
        ("probed", [1, 1, 0]),
        ("passing_share", [1, 0, 1 / 2]),
        ("nearness", [0, 1 / 3, 2 / 3]),
    ],
)
def test_the_extended_ones_by_hand(name, expected):
    assert column(name) == expected


@given(st.lists(st.sampled_from([-np.inf, 0, 1, 2.5, np.inf]), min_size=1))
def test_ties_take_their_last_rank(scores):
    ranks = [sum(other >= score for other in scores) for score in scores]
    assert by_rank(np.array(scores)) == pytest.approx([1 - rank / len(scores) for rank in ranks])


def test_a_program_without_probes_or_stacks_has_them_all():
    _, table = feature_table(observations(["11", "10"], "10"), FEATURE_SETS["extended"])
    assert table.shape == (2, 26) and table.min() == 0 and table.max() == 1


def test_a_network_by_hand():
    weights = np.array([[3.0, 0], [0, -2]])
    network = Network(("muse", "passing_share"), weights, np.array([-1.0, 1]), np.array([1.0, 5]))
    assert network(OBSERVED) == {1: 0, 2: 1 + 5, 3: 0}
