"""Fits the weights of `text`, so that a softmax over a task's lines finds the fault."""

from collections.abc import Callable

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from vfit.errors import InputError
from vfit.evaluate.observed import ObservedTasks
from vfit.learn.recipe import Folds
from vfit.localize.rankers import TextRanker
from vfit.spectra.formulas import Flags, Floats, Integers
from vfit.spectra.observations import Ranking

PENALTY = 5.0
"""The penalty on the squares of the weights."""
_LEAST_FAMILIES = 3
"""A term that fewer families have says more of those programs than of faults."""


class TextExamples:
    """The lines of all observed tasks, one task after the other."""

    def __init__(self, cases: ObservedTasks) -> None:
        self._cases, observed = cases, [seen for _, seen in cases.observed]
        hashes = np.concatenate([seen.terms.hashes for seen in observed])
        self._terms, columns = np.unique(hashes, return_inverse=True)
        ends = np.cumsum([0, *np.concatenate([seen.terms.counts for seen in observed])])
        self._table = csr_array((np.ones(len(columns)), columns, ends))
        self._faulty = np.concatenate([case.is_faulty(seen.lines) for case, seen in cases.observed])
        self._task = np.repeat(np.arange(len(observed)), [len(seen.lines) for seen in observed])
        groups = Folds().groups([case.task for case, _ in cases.observed])
        self._group = np.unique(groups, return_inverse=True)[1]

    def fit(self, chosen: Flags | None = None) -> TextRanker:
        """Fits the weights to the `chosen` observed tasks, which are by default all."""
        teaches = np.bincount(self._task, self._faulty) > 0
        rows = np.flatnonzero((teaches if chosen is None else teaches & chosen)[self._task])
        if not len(rows):
            raise InputError("nothing to train on: no observed task has a faulty statement")
        table, task, faulty = self._table[rows], self._task[rows], self._faulty[rows]
        of_group = csr_array((np.ones(len(rows)), (self._group[task], np.arange(len(rows)))))
        least = min(_LEAST_FAMILIES, len(set(self._group[task])))
        kept = np.flatnonzero(((of_group @ table) > 0).sum(axis=0) >= least)
        table = table[:, kept]

        def loss(weights: Floats) -> tuple[float, Floats]:
            scores = np.exp((table @ weights).clip(-300, 300))
            of_all, of_faulty = (np.bincount(task, part) for part in (scores, scores * faulty))
            slope = scores * (1 / of_all[task] - faulty / of_faulty[task])
            value = np.log(of_all[of_all > 0] / of_faulty[of_all > 0]).sum()
            return value + PENALTY * weights @ weights, table.T @ slope + 2 * PENALTY * weights

        found = minimize(loss, np.zeros(len(kept)), method="L-BFGS-B", jac=True, tol=1e-6)
        return TextRanker(self._terms[kept], found.x.round(4))

    def rank_by_other_folds(self, split: Integers, tick: Callable[[], None]) -> list[Ranking]:
        """The ranking of each task, by weights that were fitted to the folds it is not in."""
        cases, rankers = self._cases.all, []
        is_observed = np.array([case.observed is not None for case in cases])
        for fold in range(split.max() + 1):
            rankers.append(self.fit(split[is_observed] != fold))
            tick()
        pairs = zip(cases, split.tolist(), strict=True)
        return [rankers[fold](case.observed) if case.observed else {} for case, fold in pairs]
