"""A trained ranker as JSON: numbers and names, and nothing that runs."""

import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from vfit import __version__
from vfit.errors import InputError
from vfit.evaluate.observed import ObservedTasks
from vfit.evaluate.results import bases_of
from vfit.learn.recipe import Recipe
from vfit.localize.catalogue import Localizer
from vfit.localize.features import FEATURES
from vfit.localize.ranker import Ranker
from vfit.localize.text import TextRanker
from vfit.localize.trees import LEAF
from vfit.tasks.documents import read_json


def model_bytes(ranker: Ranker, recipe: Recipe, cases: ObservedTasks) -> bytes:
    training = {name: value for name, value in recipe.described().items() if name != "features"}
    training |= {"tasks": len(cases.observed), "probes": cases.budget.described()}
    return _document_bytes(
        {"features": ranker.features, "training": training, **ranker.document()}, cases
    )


def text_model_bytes(ranker: TextRanker, cases: ObservedTasks) -> bytes:
    own = {
        "training": {"tasks": len(cases.observed)},
        "terms": ranker.terms.tolist(),
        "term_weights": ranker.weights.tolist(),
    }
    return _document_bytes(own, cases)


def _document_bytes(own: Mapping[str, object], cases: ObservedTasks) -> bytes:
    trained_on = bases_of(cases.tasks).listed()
    document = {"format_version": 1, "vfit": __version__, **own, "trained_on": trained_on}
    entries = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in document.items())
    return ("{\n" + ",\n".join(entries) + "\n}\n").encode()


def read_model(path: Path) -> Localizer:
    document = read_json(path, "model")
    if "term_weights" in document:
        weights = np.array(document["term_weights"], float)
        if len(weights) != len(document["terms"]) or np.isnan(weights).any():
            raise InputError(f"{path}: term_weights needs a number for each of the terms")
        return Localizer.of_model(document)
    if unknown := [name for name in document["features"] if name not in FEATURES]:
        raise InputError(f"{path}: this vfit has no feature '{unknown[0]}'")
    if "trees" in document:
        if not _are_trees(len(document["features"]), **document["trees"]):
            raise InputError(f"{path}: trees needs an entry per node, each leading to a later one")
        return Localizer.of_model(document)
    rows = [*document["hidden_weights"], document["hidden_bias"], document["output_weights"]]
    if len(rows) != len(document["features"]) + 2 or len(set(map(len, rows))) != 1:
        raise InputError(
            f"{path}: hidden_weights needs a row per feature, "
            "each as long as hidden_bias and output_weights"
        )
    if np.isnan(np.array(rows, float)).any():
        raise InputError(f"{path}: a weight is NaN")
    return Localizer.of_model(document)


def _are_trees(
    features: int, roots: list[int], feature: list[int], value: list[float], higher: list[int]
) -> bool:
    nodes = len(feature)
    if {len(value), len(higher)} != {nodes} or max(roots) >= nodes or np.isnan(value).any():
        return False
    return all(
        own == LEAF or (own < features and at < higher[at] < nodes)
        for at, own in enumerate(feature)
    )
