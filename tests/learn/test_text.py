from dataclasses import replace

import numpy as np

from tests.made_up import case, dataset, observations
from vfit.evaluate.ranks import Level
from vfit.localize.rankers import TextRanker
from vfit.spectra.observations import Terms
from vfit.study.experiment import Experiment


def with_terms(rows):
    terms = Terms(np.array(list(map(len, rows))), np.concatenate(rows).astype(np.uint32))
    return replace(observations(["1" * len(rows)] * 2, "10"), terms=terms)


def test_a_line_scores_the_sum_of_its_known_terms():
    ranker = TextRanker.from_document({"terms": [9, 4], "term_weights": [0.5, -2]})
    assert ranker(with_terms([[4, 9], [], [1, 9, 77]])) == {1: -1.5, 2: 0, 3: 0.5}


def top1(tell_of):
    """Each of twelve bases has five tasks of ten lines, which all have some random terms."""
    random, cases = np.random.default_rng(3), []
    for number in range(60):
        rows = [list(random.choice(20, 3, replace=False)) for _ in range(10)]
        rows[faulty := random.integers(10)].append(tell_of(base := number % 12))
        cases.append(case(f"task{number}", with_terms(rows), (int(faulty) + 1,), f"base{base}"))
    return (
        Experiment.of(features="text", folds=4, repeats=1)
        .learned(dataset(*cases))
        .of("top1", Level.LINE)
        .mean()
    )


def test_it_learns_a_tell_of_all_bases_and_none_that_one_base_has_alone():
    assert top1(lambda base: 100) == 1
    assert top1(lambda base: 100 + base) < 0.25
