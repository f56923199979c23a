"""Fits one weight for each feature, so that a softmax over a task's lines favours the faulty ones.

A few hundred bugs are too few for trees, which learn the habits of their projects.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from vfit.learn.recipe import LabelledLines, Recipe
from vfit.localize.rankers import Linear
from vfit.spectra.formulas import Flags, Floats

_IMAGINED_TASKS, _IMAGINED_SHARE, _ROUNDS = 30, 0.25, 30


def fit_linear(examples: Sequence[LabelledLines], recipe: Recipe) -> Linear:
    """No weight is negative. A family counts by the square root of its tasks."""
    teaching = [example for example in examples if example.teaches]
    members = Counter(example.family for example in teaching)
    shares = np.array([members[example.family] ** -0.5 for example in teaching])
    shares /= shares.mean()
    ranker = Linear(recipe.features, np.zeros(len(recipe.features)))
    ranker.weights[~ranker.is_clue] = _weights(teaching, ~ranker.is_clue, shares, recipe.penalty)
    ranker.weights[ranker.is_clue] = _odds_of_clues(teaching, ranker, shares)
    return Linear(recipe.features, ranker.weights.round(4))


def _odds_of_clues(teaching: Sequence[LabelledLines], ranker: Linear, counts: Floats) -> Floats:
    """The odds that a clue explains a fault if it points at a line, by expectation-maximization.

    Clues are rare, so each starts with the record of some imagined tasks.
    """
    chances = [(*ranker.chances(example.table), example.faulty) for example in teaching]
    usual = np.array([own[faulty].sum() for own, _, faulty in chances])
    by_clues = np.array([own[faulty].sum(axis=0) for _, own, faulty in chances])
    is_given = np.array([own.any(axis=0) for _, own, _ in chances])
    odds = np.full(is_given.shape[1], _IMAGINED_SHARE / (1 - _IMAGINED_SHARE))
    for _ in range(_ROUNDS):
        explained = counts @ (by_clues * odds / (usual + by_clues @ odds)[:, None])
        imagined = _IMAGINED_SHARE * _IMAGINED_TASKS
        shares = (explained + imagined) / (counts @ is_given + _IMAGINED_TASKS)
        odds = shares / (1 - shares)
    return odds


def _weights(
    teaching: Sequence[LabelledLines], used: Flags, shares: Floats, penalty: float
) -> Floats:
    table = np.concatenate([example.table[:, used] for example in teaching])
    faulty = np.concatenate([example.faulty for example in teaching])
    sizes = [len(example.faulty) for example in teaching]
    starts = np.cumsum([0, *sizes[:-1]])

    def loss_and_gradient(weights: Floats) -> tuple[float, Floats]:
        scores = table @ weights
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)) + 1e-300
        of_all, of_hits = (np.add.reduceat(part, starts) for part in (odds, odds * faulty))
        slopes = np.repeat(shares / of_all, sizes) - faulty * np.repeat(shares / of_hits, sizes)
        loss = shares @ np.log(of_all / of_hits) + penalty * (weights @ weights) / 2
        return float(loss), (odds * slopes) @ table + penalty * weights

    start, bounds = np.zeros(used.sum()), [(0, None)] * used.sum()
    found = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", bounds=bounds)
    return np.asarray(found.x)
