from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.made_up import observations
from vfit.spectra import storage
from vfit.spectra.budget import Budget
from vfit.spectra.probes import ProbeList

# By Ochiai: line 1, then 2 and 3 tied, then 4. No failing test covers 5.
PROBES = [(line, "011", "000", [0, 0, 0]) for line in (1, 1, 1, 2, 3, 4)]
OBSERVED = observations(["11110", "01111", "00011"], "100", PROBES, [(0, 0, 4, "f")])


@pytest.mark.parametrize(
    ("ratio", "per_line", "lines"),
    [
        (1, 10, [1, 1, 1, 2, 3, 4]),
        (0.25, 2, [1, 1]),
        (0.5, 1, [1, 2, 3]),
        (0.75, 1, [1, 2, 3]),
        (0, 3, []),
    ],
)
def test_a_smaller_budget_is_a_selection_with_ties_all_in(ratio, per_line, lines):
    assert OBSERVED.within(Budget(ratio, per_line)).probes.line.tolist() == lines


@pytest.mark.parametrize("budget", [Budget(1, 11), Budget(1, 1, seed=1)])
def test_no_budget_is_made_up(budget):
    with pytest.raises(ValueError, match="not within"):
        OBSERVED.within(budget)


def test_storing_keeps_everything():
    again = storage.from_bytes(storage.to_bytes(OBSERVED))
    assert repr(again) == repr(OBSERVED)


@given(st.data())
def test_a_damaged_file_is_refused_or_whole(data):
    content = bytearray(storage.to_bytes(OBSERVED))
    content[data.draw(st.integers(0, len(content) - 1))] ^= data.draw(st.integers(1, 255))
    cut = data.draw(st.none() | st.integers(0, len(content)))
    try:
        again = storage.from_bytes(bytes(content[:cut]))
    except ValueError:
        return
    assert repr(again) == repr(OBSERVED)


def test_a_probe_that_does_not_compile_keeps_its_turn_in_a_set_of_operators():
    probes = [(1, "11", "00", [0, 0], name) for name in ("logic", "boundary", "logic")]
    whole = observations(["1", "1"], "10", probes)
    whole = replace(
        whole, probes=whole.probes.rows([1, 2]), unbuilt=ProbeList.of([(1, 0, "logic")])
    )
    kept = [list(whole.within(Budget(1, m, operators=("logic",))).probes) for m in (1, 2)]
    assert kept == [[], [(1, 2, "logic")]]


def test_a_selection_pays_for_its_share_of_the_build():
    probes = [(1, "11", "00", [0, 0])] * 4
    whole = replace(observations(["1", "1"], "10", probes), cpu_seconds=1, probe_build_seconds=9)
    assert [whole.within(Budget(1, m)).probe_seconds for m in (0, 1, 4)] == [0, 1 + 2 + 1, 9 + 4]
