"""The cross-validated ranker beside each single formula, as `vfit train` shows it."""

from collections.abc import Mapping
from dataclasses import replace

from vfit.evaluate.evaluation import NO_UNDO, favours_probes
from vfit.evaluate.observed import Accuracy, ObservedTasks
from vfit.evaluate.ranks import Level
from vfit.localize.catalogue import LOCALIZERS, RANDOM, TEXT
from vfit.study.experiment import FORMULAS, Experiment
from vfit.study.findings import ACCURACY, TASKS, Column, Findings, Table


def validation(cases: ObservedTasks, experiment: Experiment) -> Findings:
    accuracies = {"learned": experiment.learned(cases)}
    formulas = [
        n for n in FORMULAS if cases.budget.probes_per_line or not LOCALIZERS[n].runs_probes
    ]
    accuracies |= {name: experiment.formula(cases, name) for name in (*formulas, RANDOM)}
    if favours_probes(cases.tasks):
        fair, probing = cases.handicapped(), (n for n in formulas if LOCALIZERS[n].runs_probes)
        accuracies[f"learned{NO_UNDO}"] = experiment.learned(fair)
        accuracies |= {name + NO_UNDO: experiment.formula(fair, name) for name in probing}
    return _findings(cases, experiment, accuracies)


def text_validation(cases: ObservedTasks, experiment: Experiment) -> Findings:
    accuracies = {TEXT: experiment.text(cases), RANDOM: experiment.formula(cases, RANDOM)}
    top1, chance = (float(each.of("top1", Level.LINE).mean()) for each in accuracies.values())
    return replace(
        _findings(cases, experiment, accuracies),
        conclusions={"times_chance": top1 / chance},
        remarks=[f"By Top-1, the text alone is {top1 / chance:.2f} times as good as chance."],
    )


def _findings(
    cases: ObservedTasks, experiment: Experiment, accuracies: Mapping[str, Accuracy]
) -> Findings:
    folds = experiment.folds.fitted(cases.tasks)
    tables = [
        Table(
            level,
            f"{level.capitalize()} level, {experiment.ties} ties: "
            f"{folds.repeats} times {folds.count} folds by {folds.by}",
            (Column("localizer", "Localizer"), TASKS, *ACCURACY),
            [{"localizer": name, **each.means(level)} for name, each in accuracies.items()],
        )
        for level in Level
    ]
    return Findings(
        "cross-validation",
        [cases],
        tables,
        experiment.settings(cases),
        warnings=experiment.warnings(cases),
    )
