from math import exp, sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.made_up import observations
from vfit.localize.catalogue import LOCALIZERS

# Two failing tests, then three passing ones. Line 3 has no probe.
PROBED = observations(
    ["111"] * 5,
    "11000",
    [
        (1, "11111", "11000", [0.2, 0.4, 0, 0, 0]),
        (1, "10110", "10001", [0.1, 0, 0, 0, 0.3]),
        (2, "00000", "01111", [0, 0.5, 0.5, 0.5, 0.5]),
    ],
)


def test_muse():
    # F2P = 3 and P2F = 4, so alpha = (3/2)(3/4). The probes score 1, 1/2 - 3/8 and -9/8.
    assert LOCALIZERS["muse"](PROBED) == pytest.approx({1: (1 + 1 / 8) / 2, 2: -9 / 8})


def test_muse_where_no_probe_breaks_a_test():
    observed = observations(["11"] * 2, "10", [(1, "11", "10", [0, 0]), (2, "01", "00", [0, 0])])
    assert LOCALIZERS["muse"](observed) == {1: 1, 2: 0}


def test_metallaxis():
    assert LOCALIZERS["metallaxis"](PROBED) == pytest.approx({1: 1, 2: 1 / sqrt(2 * 4)})


def test_path():
    assert LOCALIZERS["path"](PROBED) == pytest.approx({1: (0.3 + 0.05 - 0.1) / 2, 2: 0.25 - 0.5})


STACKED = observations(
    ["11111"] * 2,
    "11",
    frames=[(0, 0, 4, "f"), (0, 1, 11, "main"), (1, 0, 12, "main")],
    lines=[3, 4, 6, 9, 11],
    functions=["f", "f", "g", "main", "main"],
)


def test_stack_trace():
    expected = {3: exp(-1), 4: 1, 6: 0, 9: exp(-4) / 2, 11: 1 / 2}
    assert LOCALIZERS["stacktrace"](STACKED) == pytest.approx(expected)


def test_far_lines_keep_their_order():
    far = observations(
        ["11111"],
        "1",
        frames=[(0, 0, 100, "f")],
        lines=[1, 10, 50, 74, 99],
        functions=list("gffff"),
    )
    scores = list(LOCALIZERS["stacktrace"](far).values())
    assert scores == sorted(set(scores)) and scores[0] == 0


def test_the_floors():
    assert LOCALIZERS["nearness"](STACKED) == {3: -1, 4: 0, 6: -2, 9: -3, 11: -1}
    assert len(set(LOCALIZERS["random"](STACKED).values())) == 1


def test_cost_counts_what_a_localizer_uses():
    costs = [LOCALIZERS[name].cpu_seconds(PROBED) for name in ("random", "ochiai", "muse")]
    assert costs == [0, 0.5, 3.5]


def bits(count):
    return st.text("01", min_size=count, max_size=count)


PROBE = st.tuples(
    st.integers(1, 3),
    bits(4),
    bits(4),
    st.lists(st.sampled_from([0, 0.1, 0.7]), min_size=4, max_size=4),
)


@given(
    st.lists(bits(3), min_size=4, max_size=4),
    bits(3),
    st.lists(PROBE, max_size=6),
    st.permutations(range(4)),
)
def test_the_order_of_tests_and_probes_changes_no_score(coverage, failing, probes, order):
    def shuffled(row):
        return [row[index] for index in order]

    failing = "1" + failing
    one = observations(coverage, failing, probes)
    moved = [(line, *map(shuffled, rows)) for line, *rows in reversed(probes)]
    other = observations(shuffled(coverage), shuffled(failing), moved)
    for localizer in LOCALIZERS.values():
        assert localizer(one) == localizer(other)
    assert all(0 <= score <= 1 for score in LOCALIZERS["metallaxis"](one).values())
    assert set(LOCALIZERS["muse"](one)) == {probe[0] for probe in probes}
