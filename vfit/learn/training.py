"""Trains and cross-validates a ranker, and writes its model and its table of features."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib.util import find_spec
from typing import Any

import numpy as np

from vfit import __version__
from vfit.errors import InputError
from vfit.evaluate.observed import ObservedTasks
from vfit.evaluate.results import bases_of
from vfit.install.plan import pip_command
from vfit.learn.recipe import Folds, LabelledLines, Learner, Recipe
from vfit.localize.rankers import Ranker
from vfit.spectra.formulas import Integers
from vfit.spectra.observations import Ranking

Tick = Callable[[], None]

# SciPy, LightGBM and PyTorch are slow to load, so each learner is imported where it is used.


def require_library(recipe: Recipe) -> None:
    is_trees = recipe.learner is Learner.TREES
    name, module = ("LightGBM", "lightgbm") if is_trees else ("PyTorch", "torch")
    needs_it = not recipe.reads_text and recipe.learner is not Learner.LINEAR
    if needs_it and find_spec(module) is None:
        raise InputError(f"training needs {name}; run: {pip_command('learn')}")


def train(cases: ObservedTasks, recipe: Recipe, tick: Tick = lambda: None) -> Ranker:
    examples = [LabelledLines.of(case, recipe.features) for case in cases.all]
    [ranker] = _fit(examples, [np.arange(len(examples))], recipe, tick)
    return ranker


def cross_validate(
    cases: ObservedTasks, recipe: Recipe, folds: Folds, tick: Tick = lambda: None
) -> list[list[Ranking]]:
    """The rankings of each repeat, each by a ranker that was trained on the other folds."""
    folds = folds.fitted(cases.tasks)
    splits = [folds.draw(cases.tasks, recipe.random("folds", n)) for n in range(folds.repeats)]
    if recipe.reads_text:
        from vfit.learn.text import TextExamples

        texts = TextExamples(cases)
        return [texts.rank_by_other_folds(split, tick) for split in splits]
    examples = [LabelledLines.of(case, recipe.features) for case in cases.all]
    others = [np.flatnonzero(split != fold) for split in splits for fold in range(folds.count)]
    rankers = _fit(examples, others, recipe, tick)
    return [
        [
            rankers[repeat * folds.count + fold].rank(example.lines, example.table)
            for example, fold in zip(examples, split.tolist(), strict=True)
        ]
        for repeat, split in enumerate(splits)
    ]


def _fit(
    examples: Sequence[LabelledLines], training_sets: Sequence[Integers], recipe: Recipe, tick: Tick
) -> list[Ranker]:
    teaching = np.array([example.teaches for example in examples])
    if not all(teaching[chosen].any() for chosen in training_sets):
        raise InputError(
            "nothing to train on: no observed task has a faulty and a correct line "
            "that a failing test covers"
        )
    if recipe.learner is Learner.LINEAR:
        from vfit.learn.linear import fit_linear

        return [fit_linear([examples[at] for at in chosen], recipe) for chosen in training_sets]
    if recipe.learner is Learner.TREES:
        from vfit.learn.boosting import fit_trees

        return [
            fit_trees([examples[at] for at in chosen], recipe, tick) for chosen in training_sets
        ]
    from vfit.learn.fitting import fit

    return list(fit(examples, training_sets, recipe, tick))


def model_bytes(cases: ObservedTasks, recipe: Recipe, tick: Tick) -> bytes:
    """Fits a ranker to all tasks. Its file is JSON, so it holds nothing that runs."""
    training: dict[str, Any] = {"tasks": len(cases.observed)}
    if recipe.reads_text:
        from vfit.learn.text import TextExamples

        text = TextExamples(cases).fit()
        model = {
            "training": training,
            "terms": text.terms.tolist(),
            "term_weights": text.weights.tolist(),
        }
    else:
        settings = {name: value for name, value in recipe.described().items() if name != "features"}
        training = {**settings, **training, "probes": cases.budget.described()}
        model = {
            "features": recipe.features,
            "training": training,
            **train(cases, recipe, tick).document(),
        }
    trained_on = bases_of(cases.tasks).listed()
    document = {"format_version": 1, "vfit": __version__, **model, "trained_on": trained_on}
    entries = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in document.items())
    return ("{\n" + ",\n".join(entries) + "\n}\n").encode()


def feature_rows(
    cases: ObservedTasks, features: Sequence[str], split: Mapping[str, str]
) -> Iterator[list[str | float | None]]:
    """The header, and a row for each covered line. `split` has the side of each base."""
    yield ["task", "base", "group", "split", "file", "line", "function", *features, "faulty"]
    groups = Folds().groups([case.task for case, _ in cases.observed])
    for (case, observed), group in zip(cases.observed, groups, strict=True):
        task, example = case.task, LabelledLines.of(case, features)
        about = task.name, task.fault.base_task, group, split.get(task.fault.base_task)
        functions = dict(zip(observed.lines.tolist(), observed.functions.tolist(), strict=True))
        rows = zip(example.lines.tolist(), example.table.tolist(), example.faulty, strict=True)
        for place, values, is_faulty in rows:
            yield [*about, *task.file_and_line(place), functions[place], *values, int(is_faulty)]
