"""Trains the ranker on the cases of a tree."""

from collections.abc import Callable, Sequence
from importlib.util import find_spec

import numpy as np

from vfit.errors import InputError
from vfit.evaluate.observed import ObservedTasks
from vfit.install.extras import pip_command
from vfit.learn.examples import LabelledLines
from vfit.learn.folds import Folds
from vfit.learn.recipe import Learner, Recipe
from vfit.localize.ranker import Ranker
from vfit.spectra.formulas import Integers
from vfit.spectra.observations import Ranking

Tick = Callable[[], None]


def require_library(learner: Learner) -> None:
    name, module = ("LightGBM", "lightgbm") if learner is Learner.TREES else ("PyTorch", "torch")
    if find_spec(module) is None:
        raise InputError(f"training needs {name}; run: {pip_command('learn')}")


def train(cases: ObservedTasks, recipe: Recipe, tick: Tick = lambda: None) -> Ranker:
    examples = [LabelledLines.of(case, recipe.features) for case in cases.all]
    [network] = _fit(examples, [np.arange(len(examples))], recipe, tick)
    return network


def cross_validate(
    cases: ObservedTasks, recipe: Recipe, folds: Folds, tick: Tick = lambda: None
) -> list[list[Ranking]]:
    """Per repeat and case, the ranking by a ranker that was trained on the other folds."""
    examples = [LabelledLines.of(case, recipe.features) for case in cases.all]
    folds = folds.fitted(cases.tasks)
    splits = [folds.draw(cases.tasks, recipe.random("folds", n)) for n in range(folds.repeats)]
    others = [np.flatnonzero(split != fold) for split in splits for fold in range(folds.count)]
    networks = _fit(examples, others, recipe, tick)
    return [
        [
            networks[repeat * folds.count + fold].rank(example.lines, example.table)
            for example, fold in zip(examples, split.tolist(), strict=True)
        ]
        for repeat, split in enumerate(splits)
    ]


def _fit(
    examples: Sequence[LabelledLines], training_sets: Sequence[Integers], recipe: Recipe, tick: Tick
) -> list[Ranker]:
    teaching = np.array([each.teaches for each in examples])
    if not all(teaching[chosen].any() for chosen in training_sets):
        raise InputError(
            "nothing to train on: no observed task has a faulty and a correct line "
            "that a failing test covers"
        )
    # Both libraries are optional, and slow to load.
    if recipe.learner is Learner.TREES:
        from vfit.learn.boosting import fit_trees

        return [fit_trees([examples[at] for at in each], recipe, tick) for each in training_sets]
    from vfit.learn.fitting import fit

    return list(fit(examples, training_sets, recipe, tick))
