"""What each family of features adds to a learned ranker."""

from collections.abc import Container, Mapping, Sequence

from vfit.evaluate.evaluation import NO_UNDO, favours_probes
from vfit.evaluate.observed import ObservedTasks
from vfit.evaluate.ranks import Level
from vfit.localize.families import FAMILIES
from vfit.localize.features import FROM_PROBES, FROM_STACKS
from vfit.study.experiment import P_VALUE, Experiment, compare
from vfit.study.findings import ACCURACY, TASKS, TESTS, Column, Findings, Table

_LEFT_OUT: dict[str, Container[str]] = {
    "all features": {},
    "without mutation": FROM_PROBES,
    "without stack trace": FROM_STACKS,
    "without either": FROM_PROBES | FROM_STACKS,
}
_COLUMNS = (Column("ranker", "Ranker"), TASKS, *ACCURACY, *TESTS)


def _parts_of(features: Sequence[str]) -> Mapping[str, Container[str]]:
    families = {f"without {n}": e for n, e in FAMILIES.items() if not e.keys().isdisjoint(features)}
    return {"all features": {}, **families} if families else _LEFT_OUT


def ablation(cases: ObservedTasks, experiment: Experiment) -> Findings:
    accuracies = {
        name: experiment.learned(
            cases, tuple(f for f in experiment.recipe.features if f not in left_out)
        )
        for name, left_out in _parts_of(experiment.recipe.features).items()
    }
    if favours_probes(cases.tasks):
        accuracies[f"all features{NO_UNDO}"] = experiment.learned(cases.handicapped())
    accuracies["ochiai"] = experiment.formula(cases, "ochiai")
    whole = accuracies["all features"]
    tables = [
        Table(
            level,
            f"{level.capitalize()} level, {experiment.ties} ties; {P_VALUE}",
            _COLUMNS,
            [
                {"ranker": name, **each.means(level), **compare(each, whole, level)}
                for name, each in accuracies.items()
            ],
        )
        for level in Level
    ]
    return Findings(
        "ablation", [cases], tables, experiment.settings(cases), warnings=experiment.warnings(cases)
    )
