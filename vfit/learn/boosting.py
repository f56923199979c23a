"""Fits gradient-boosted trees to rank the faulty lines first. The only user of LightGBM."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

import lightgbm
import numpy as np

from vfit.learn.recipe import LabelledLines, Recipe
from vfit.localize.features import RISING
from vfit.localize.rankers import LEAF, Trees

_MOST_ROWS = 10_000
"""The most rows that LightGBM takes of one task: the faulty lines, and the most suspicious."""


def fit_trees(examples: Sequence[LabelledLines], recipe: Recipe, tick: Callable[[], None]) -> Trees:
    tick()
    teaching = [example for example in examples if example.teaches]
    rising = [name in RISING for name in recipe.features]
    orders = (np.lexsort((-one.table[:, rising].sum(axis=1), ~one.faulty)) for one in teaching)
    kept = [np.sort(order[:_MOST_ROWS]) for order in orders]
    table = np.concatenate(
        [example.table[rows] for example, rows in zip(teaching, kept, strict=True)]
    )
    labels = np.concatenate(
        [example.faulty[rows] for example, rows in zip(teaching, kept, strict=True)]
    )
    settings = {
        **asdict(recipe.boosting),
        "objective": "lambdarank",
        "monotone_constraints": list(map(int, rising)),
        "seed": int(recipe.random("trees").integers(2**31)),
        "deterministic": True,
        "force_col_wise": True,
        "num_threads": 1,
        "verbosity": -1,
    }
    data = lightgbm.Dataset(table, labels.astype(int), group=list(map(len, kept)), params=settings)
    roots, nodes = [], list[list[float]]()
    for tree in lightgbm.train(settings, data).dump_model()["tree_info"]:
        roots.append(len(nodes))
        _add(tree["tree_structure"], nodes)
    feature, value, higher = np.array(nodes).T
    return Trees(recipe.features, np.array(roots), feature.astype(int), value, higher.astype(int))


def _add(node: dict[str, Any], nodes: list[list[float]]) -> None:
    """Appends a tree's nodes, each as its feature, its value, and where higher values lead."""
    if "leaf_value" in node:
        nodes.append([LEAF, round(node["leaf_value"], 6), 0])
        return
    nodes.append(own := [node["split_feature"], round(node["threshold"], 9), 0])
    _add(node["left_child"], nodes)
    own[2] = len(nodes)
    _add(node["right_child"], nodes)
