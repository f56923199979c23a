"""Chooses among the shipped localizers and trained models, and reads the files that tune them."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

from vfit.errors import InputError
from vfit.localize.catalogue import ALL_LOCALIZERS, Localizer
from vfit.localize.features import FEATURES
from vfit.localize.rankers import LEAF, TrainedOn
from vfit.spectra.budget import ANALYSES, SIGNALS, Budget
from vfit.spectra.observations import Observations, Ranking
from vfit.syntax.music import MUSIC
from vfit.syntax.operators import OPERATORS
from vfit.tasks.documents import read_json
from vfit.tasks.tree import is_plain, plain_name


def choose_localizers(
    names: Sequence[str],
    models: Sequence[Path],
    operators: Path | None,
    budget: Budget,
    warn: Callable[[str], None],
    own: Mapping[str, Callable[[Observations], Ranking]] | None = None,
) -> tuple[dict[str, Localizer], Budget]:
    chosen = {name: ALL_LOCALIZERS[name] for name in map(known_localizer, names)}
    for path in models:
        if not path.exists():
            raise InputError(f"--model {path}: no such file; a shipped model is a --localizer")
        if (name := plain_name(f"model-{path.stem}")) in chosen:
            raise InputError(f"--model {path}: another model has the same file name")
        chosen[name] = read_model(path)
    for name, rank in (own or {}).items():
        if name in chosen or not is_plain(name):
            raise InputError(f"{name}: a localizer needs a name of its own, of letters and digits")
        is_described = isinstance(rank, Localizer)
        described = rank if is_described else Localizer(rank, runs_probes=True, analyses=SIGNALS)
        chosen[name] = replace(cast(Localizer, described), is_users=True)
    probing = [name for name, localizer in chosen.items() if localizer.runs_probes]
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
    for name, localizer in chosen.items():
        if _is_for_other_probes(localizer, budget):
            warn(f"{name} was trained with other probe settings, and may do worse with these.")
    return chosen, budget


def analyses_of(localizers: Iterable[Localizer]) -> tuple[str, ...]:
    needed = {name for localizer in localizers for name in localizer.analyses}
    return (*(name for name in ANALYSES if name in needed), *sorted(needed - set(ANALYSES)))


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
    has_others = then.get("music", False) != budget.music
    return bool(then) and (
        is_narrowed or has_others or sizes != (budget.line_ratio, budget.probes_per_line)
    )


def read_model(path: Path) -> Localizer:
    document = read_json(path, "model")
    if "term_weights" in document:
        if len(document["term_weights"]) != len(document["terms"]):
            raise InputError(f"{path}: term_weights needs a number for each of the terms")
        return Localizer.of_model(document)
    if unknown := [name for name in document["features"] if name not in FEATURES]:
        raise InputError(f"{path}: this vfit has no feature '{unknown[0]}'")
    if "trees" in document:
        if not _are_trees(len(document["features"]), **document["trees"]):
            raise InputError(f"{path}: trees needs an entry per node, each leading to a later one")
        return Localizer.of_model(document)
    if "weights" in document:
        if len(document["weights"]) != len(document["features"]):
            raise InputError(f"{path}: weights needs a number for each of the features")
        return Localizer.of_model(document)
    rows = [*document["hidden_weights"], document["hidden_bias"], document["output_weights"]]
    if len(rows) != len(document["features"]) + 2 or len(set(map(len, rows))) != 1:
        raise InputError(
            f"{path}: hidden_weights needs a row per feature, "
            "each as long as hidden_bias and output_weights"
        )
    return Localizer.of_model(document)


def _are_trees(
    features: int, roots: list[int], feature: list[int], value: list[float], higher: list[int]
) -> bool:
    nodes = len(feature)
    if {len(value), len(higher)} != {nodes} or max(roots) >= nodes:
        return False
    return all(
        own == LEAF or (own < features and at < higher[at] < nodes)
        for at, own in enumerate(feature)
    )


def read_operator_set(path: Path) -> tuple[tuple[str, ...], TrainedOn]:
    document = read_json(path, "operators")
    known = {**OPERATORS, **MUSIC}
    unknown = [name for name in document["operators"] if name not in known]
    if unknown and not document.get("recorded"):  # another tool has operators of its own
        raise InputError(f"{path}: no operator '{unknown[0]}'; choose from {', '.join(known)}")
    return tuple(sorted(set(document["operators"]))), TrainedOn.of(document.get("trained_on", ()))
