"""Fits the weights of `text`, so that a softmax over a task's lines finds the fault."""

from collections.abc import Callable

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from vfit.errors import InputError
from vfit.evaluate.observed import ObservedTasks
from vfit.learn.folds import Folds
from vfit.learn.recipe import Recipe
from vfit.localize.text import TextRanker
from vfit.spectra.formulas import Flags, Floats
from vfit.spectra.observations import Ranking

PENALTY = 5.0
"""On the squares of the weights."""
_LEAST_FAMILIES = 3
"""A term that fewer have says more of those programs than of faults."""


class TextExamples:
    """The lines of all observed tasks, one task after the other."""

    def __init__(self, cases: ObservedTasks) -> None:
        self._cases, observed = cases, [each for _, each in cases.observed]
        hashes = np.concatenate([each.terms.hashes for each in observed])
        self._terms, columns = np.unique(hashes, return_inverse=True)
        ends = np.cumsum([0, *np.concatenate([each.terms.counts for each in observed])])
        self._table = csr_array((np.ones(len(columns)), columns, ends))
        self._faulty = np.concatenate([case.is_faulty(each.lines) for case, each in cases.observed])
        self._task = np.repeat(np.arange(len(observed)), [len(each.lines) for each in observed])
        clusters = Folds().groups([case.task for case, _ in cases.observed])
        self._cluster = np.unique(clusters, return_inverse=True)[1]

    def fit(self, chosen: Flags | None = None) -> TextRanker:
        """`chosen` is per observed task, and by default has all."""
        teaches = np.bincount(self._task, self._faulty) > 0
        rows = np.flatnonzero((teaches if chosen is None else teaches & chosen)[self._task])
        if not len(rows):
            raise InputError("nothing to train on: no observed task has a faulty statement")
        table, task, faulty = self._table[rows], self._task[rows], self._faulty[rows]
        of_cluster = csr_array((np.ones(len(rows)), (self._cluster[task], np.arange(len(rows)))))
        least = min(_LEAST_FAMILIES, len(set(self._cluster[task])))
        kept = np.flatnonzero(((of_cluster @ table) > 0).sum(axis=0) >= least)
        table = table[:, kept]

        def loss(weights: Floats) -> tuple[float, Floats]:
            scores = np.exp((table @ weights).clip(-300, 300))
            of_all, of_faulty = (np.bincount(task, each) for each in (scores, scores * faulty))
            slope = scores * (1 / of_all[task] - faulty / of_faulty[task])
            value = np.log(of_all[of_all > 0] / of_faulty[of_all > 0]).sum()
            return value + PENALTY * weights @ weights, table.T @ slope + 2 * PENALTY * weights

        found = minimize(loss, np.zeros(len(kept)), method="L-BFGS-B", jac=True, tol=1e-6)
        return TextRanker(self._terms[kept], found.x.round(4))

    def cross_validate(
        self, folds: Folds, recipe: Recipe, tick: Callable[[], None]
    ) -> list[list[Ranking]]:
        """Per repeat and case, the ranking by weights that were fitted to the other folds."""
        cases, runs = self._cases, list[list[Ranking]]()
        folds = folds.fitted(cases.tasks)
        is_observed = np.array([case.observed is not None for case in cases.all])
        for repeat in range(folds.repeats):
            split, rankers = folds.draw(cases.tasks, recipe.random("folds", repeat)), []
            for fold in range(folds.count):
                rankers.append(self.fit(split[is_observed] != fold))
                tick()
            pairs = zip(cases.all, split.tolist(), strict=True)
            runs.append([rankers[fold](e.observed) if e.observed else {} for e, fold in pairs])
        return runs
