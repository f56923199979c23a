"""Fits one weight for each feature, so that a softmax over a task's lines favours the faulty ones.

A few hundred bugs are too few for trees, which learn the habits of their projects.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from vfit.learn.recipe import LabelledLines, Recipe
from vfit.localize.rankers import Linear
from vfit.spectra.formulas import Floats


def fit_linear(examples: Sequence[LabelledLines], recipe: Recipe) -> Linear:
    """No weight is negative. A family counts by the square root of its tasks."""
    teaching = [example for example in examples if example.teaches]
    members = Counter(example.family for example in teaching)
    shares = np.array([members[example.family] ** -0.5 for example in teaching])
    shares /= shares.mean()
    table = np.concatenate([example.table for example in teaching])
    faulty = np.concatenate([example.faulty for example in teaching])
    sizes = [len(example.faulty) for example in teaching]
    starts = np.cumsum([0, *sizes[:-1]])

    def loss_and_gradient(weights: Floats) -> tuple[float, Floats]:
        scores = table @ weights
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)) + 1e-300
        of_all, of_hits = (np.add.reduceat(part, starts) for part in (odds, odds * faulty))
        slopes = np.repeat(shares / of_all, sizes) - faulty * np.repeat(shares / of_hits, sizes)
        loss = shares @ np.log(of_all / of_hits) + recipe.penalty * (weights @ weights) / 2
        return float(loss), (odds * slopes) @ table + recipe.penalty * weights

    start, bounds = np.zeros(len(recipe.features)), [(0, None)] * len(recipe.features)
    found = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", bounds=bounds)
    return Linear(recipe.features, found.x.round(4))
