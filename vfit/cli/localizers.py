"""Turns the options of `evaluate` and `localize` into localizers, and the probes for them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from vfit.cli import options
from vfit.errors import InputError
from vfit.learn.model_file import read_model
from vfit.localize.catalogue import LOCALIZERS, Localizer
from vfit.spectra.budget import Budget
from vfit.study.operator_set import read_operator_set
from vfit.tasks.tree import plain_name


def choose_localizers(
    names: Sequence[str],
    models: Sequence[Path],
    operators: Path | None,
    budget: Budget,
) -> tuple[dict[str, Localizer], Budget]:
    chosen = {name: LOCALIZERS[name] for name in map(options.known_localizer, names)}
    for path in models:
        if (name := plain_name(f"model-{path.stem}")) in chosen:
            raise InputError(f"--model {path}: another model has the same file name")
        chosen[name] = read_model(path)
    probing = [name for name, each in chosen.items() if each.runs_probes]
    if probing:
        options.require_probes(budget, probing[0])
    if operators:
        allowed, tuned_on = read_operator_set(operators)
        budget = replace(budget, operators=allowed)
        for name in probing:
            chosen[name] = replace(chosen[name], trained_on=chosen[name].trained_on | tuned_on)
    return chosen, budget
