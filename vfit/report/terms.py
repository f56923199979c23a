"""The page's controls, and the explanation of each term that it shows."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import yaml

from vfit.evaluate.evaluation import NO_UNDO
from vfit.evaluate.metrics import Summary
from vfit.evaluate.ranks import Level, Ties
from vfit.evaluate.statistics import Mean
from vfit.inject.spec import fault_types
from vfit.report.overview import SHOWN_METRICS, labels_of
from vfit.report.templates import own_text


class Option(NamedTuple):
    value: str
    text: str
    explanation: str


@dataclass(frozen=True)
class Control:
    name: str
    """In the page's address."""
    label: str
    options: list[Option]


def controls_of(summary: Summary) -> list[Control]:
    texts, types = _explanations(), _fault_types()

    def group(name: str) -> Option:
        kind, _, value = name.partition(":")
        explanation = texts["groups"].get(name) or texts["groups"][kind].format(value)
        if kind == "type" and value in types:
            explanation += f" {types[value]}"
        return Option(name, f"{name} ({summary.sizes[name]})", explanation)

    metrics = [Option(key, e.name, texts["metrics"][e.name]) for key, e in SHOWN_METRICS.items()]
    return [
        Control("group", "Group", list(map(group, summary.groups))),
        Control("level", "Level", [Option(e, e, texts["levels"][e]) for e in Level]),
        Control("ties", "Ties", [Option(e, e, texts["ties"][e]) for e in Ties]),
        Control("mean", "Mean", [Option(e, e, texts["means"][e]) for e in Mean]),
        Control("metric", "Metric", metrics),
    ]


def terms_of(summary: Summary) -> dict[str, dict[str, str]]:
    """By their kind, the terms that can stand in a table or beside a task."""
    texts, localizers = _explanations(), {}
    for name, label in zip(summary.results.localizers, labels_of(summary), strict=True):
        # A folder of rankings may have any name, so only what vfit ran itself is explained.
        if summary.costs[name] is not None:
            key = NO_UNDO if name.endswith(NO_UNDO) else name
            localizers[label] = texts["localizers"].get(key, texts["localizers"]["model"])
    return {"localizers": localizers, "types": _fault_types(), "evidence": texts["evidence"]}


@cache
def _explanations() -> dict[str, dict[str, str]]:
    texts: dict[str, dict[str, str]] = yaml.safe_load(own_text("terms.yml"))
    return texts


@cache
def _fault_types() -> dict[str, str]:
    return {name: f"{e.title}." for name, e in fault_types().items()} | _explanations()["types"]
