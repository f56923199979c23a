from dataclasses import replace
from itertools import permutations
from math import inf, nan
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vfit.evaluate.ranks import Standing, score
from vfit.tasks.truth import Element, OneFault, Truth


def truth(faulty, *elements):
    return Truth("f", tuple(faulty), False, tuple(Element(*each) for each in elements))


SEVEN = truth([3, 5], *((n, n, "f" if n < 6 else "g") for n in range(1, 8)))


@pytest.mark.parametrize(
    ("ties", "rank", "top2", "top3"),
    [("worst", 5, 0, 0), ("best", 2, 1, 1), ("average", 3.5, 0, 0), ("expected", 3, 0.4, 0.7)],
)
def test_a_tie_of_five_from_rank_two_with_two_faulty(ties, rank, top2, top3):
    standing = score(SEVEN, {1: 9, 2: 4, 3: 4, 4: 4, 5: 4, 6: 4, 7: 1}).line
    assert standing.rank(ties) == rank and standing.exam(ties) == rank / 7
    assert [standing.top(n, ties) for n in (1, 2, 3, 5)] == pytest.approx([0, top2, top3, 1])


def test_what_is_left_out_ties_for_last():
    assert score(SEVEN, {1: -inf, 99: 5}).line == Standing(2, 6, 2, 7)


@pytest.mark.parametrize("ties", ["worst", "average", "best", "expected"])
def test_an_empty_ranking_scores_worst_under_every_rule(ties):
    scored = score(SEVEN, {99: 1})
    assert (scored.line.rank(ties), scored.line.top(5, ties), scored.function.rank(ties)) == (
        6,
        0,
        2,
    )


def test_an_element_and_a_function_score_as_their_best_line():
    scored = score(truth([2, 3], (1, 1, "g"), (2, 3, "f"), (4, 4, "f")), {1: 5, 2: 0, 3: 1, 4: 7})
    assert (scored.line, scored.function) == (Standing(3, 1, 1, 3), Standing(1, 1, 1, 2))


def test_a_neighbour_that_ends_on_the_faulty_line_is_no_hit():
    assert score(truth([2], (1, 2, "f"), (2, 2, "f")), {1: 1}).line.rank() == 2


def test_any_line_of_a_statement_makes_it_faulty():
    assert score(truth([2], (1, 2, "f"), (3, 3, "f")), {1: 1}).line.rank() == 1


def test_one_function_has_no_function_level():
    assert score(truth([1], (1, 1, "f"), (2, 2, "f")), {}).function is None


def test_nan_is_refused():
    with pytest.raises(ValueError, match="line 2 is NaN"):
        score(SEVEN, {2: nan})


@given(
    st.dictionaries(st.integers(1, 6), st.integers(0, 2), min_size=1),
    st.sets(st.integers(1, 6), min_size=1),
)
def test_each_rule_against_all_orders_that_fit_the_scores(ranking, faulty):
    standing = score(truth(faulty, *((n, n, "f") for n in range(1, 7))), ranking).line
    orders = (
        sorted(order, key=lambda n: -ranking.get(n, -1)) for order in permutations(range(1, 7))
    )
    hits = [1 + min(map(order.index, faulty)) for order in orders]
    assert (standing.rank("best"), standing.rank("worst")) == (min(hits), max(hits))
    assert standing.rank("average") == (min(hits) + max(hits)) / 2
    assert standing.rank("expected") == pytest.approx(mean(hits))
    for n in (1, 3, 5, 10):
        assert standing.top(n, "expected") == pytest.approx(mean(hit <= n for hit in hits))
        assert standing.top(n, "worst") == (max(hits) <= n)


@given(
    st.dictionaries(st.integers(1, 6), st.integers(0, 2), min_size=1),
    st.dictionaries(st.integers(1, 6), st.sampled_from("abc"), min_size=1),
)
def test_the_last_hit_against_all_orders_that_fit_the_scores(ranking, owners):
    faults = [tuple(n for n in owners if owners[n] == name) for name in set(owners.values())]
    several = replace(
        truth(owners, *((n, n, "f") for n in range(1, 7))),
        faults=tuple(OneFault("MIA", "people", lines) for lines in faults),
    )
    last = score(several, ranking).last_hit
    orders = (
        sorted(order, key=lambda n: -ranking.get(n, -1)) for order in permutations(range(1, 7))
    )
    hits = [1 + max(min(map(order.index, lines)) for lines in faults) for order in orders]
    assert (last.rank("best"), last.rank("worst")) == (min(hits), max(hits))
    assert last.rank("expected") == pytest.approx(mean(hits))
    assert score(several, {}).last_hit.rank("best") == 7 - min(map(len, faults))


@pytest.mark.parametrize("ties", ["worst", "average", "best", "expected"])
def test_an_empty_ranking_has_no_hit_however_small_the_program(ties):
    scored = score(SEVEN, {})
    assert scored.line.top(10, ties) == scored.function.top(10, ties) == 0
