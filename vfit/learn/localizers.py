"""Chooses among the shipped localizers and trained models, and the probes for them."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from vfit.errors import InputError
from vfit.learn.model_file import read_model
from vfit.learn.operator_set import read_operator_set
from vfit.localize.catalogue import ALL_LOCALIZERS, Localizer
from vfit.spectra.budget import ANALYSES, Budget
from vfit.tasks.tree import plain_name


def choose_localizers(
    names: Sequence[str],
    models: Sequence[Path],
    operators: Path | None,
    budget: Budget,
    warn: Callable[[str], None],
) -> tuple[dict[str, Localizer], Budget]:
    chosen = {name: ALL_LOCALIZERS[name] for name in map(known_localizer, names)}
    for path in models:
        if not path.exists():
            raise InputError(f"--model {path}: no such file; a shipped model is a --localizer")
        if (name := plain_name(f"model-{path.stem}")) in chosen:
            raise InputError(f"--model {path}: another model has the same file name")
        chosen[name] = read_model(path)
    probing = [name for name, each in chosen.items() if each.runs_probes]
    if probing:
        require_probes(budget, probing[0])
    else:
        budget = replace(budget, probes_per_line=0)
    budget = replace(budget, analyses=analyses_of(chosen.values()))
    if operators:
        if not operators.exists():
            raise InputError(
                f"--operators {operators}: no such file, as 'vfit study operators' writes"
            )
        allowed, tuned_on = read_operator_set(operators)
        budget = replace(budget, operators=allowed)
        for name in probing:
            chosen[name] = replace(chosen[name], trained_on=chosen[name].trained_on | tuned_on)
    for name, each in chosen.items():
        if _is_for_other_probes(each, budget):
            warn(f"{name} was trained with other probe settings, and may do worse with these.")
    return chosen, budget


def analyses_of(localizers: Iterable[Localizer]) -> tuple[str, ...]:
    needed = {name for each in localizers for name in each.analyses}
    return tuple(name for name in ANALYSES if name in needed)


def require_probes(budget: Budget, who: str) -> None:
    if not budget.line_ratio * budget.probes_per_line:
        raise InputError(f"{who} needs probes: --line-ratio and --probes-per-line above 0")


def known_localizer(name: str) -> str:
    for known in ALL_LOCALIZERS:
        if re.sub(r"[-_ ]", "", name.lower()) == known.replace("-", ""):
            return known
    raise InputError(f"--localizer {name}: choose from {', '.join(ALL_LOCALIZERS)}")


def _is_for_other_probes(localizer: Localizer, budget: Budget) -> bool:
    then = localizer.trained_with
    sizes = then.get("line_ratio"), then.get("probes_per_line")
    is_narrowed = bool(budget.operators or budget.stops_at_repair)
    return bool(then) and (is_narrowed or sizes != (budget.line_ratio, budget.probes_per_line))
