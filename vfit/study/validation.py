"""The cross-validated ranker beside each single formula, as `vfit train` shows it."""

from vfit.evaluate.cases import Cases
from vfit.evaluate.evaluation import NO_UNDO, favours_probes
from vfit.evaluate.ranks import Level
from vfit.localize.catalogue import LOCALIZERS, RANDOM
from vfit.study.contest import FORMULAS, Contest
from vfit.study.findings import ACCURACY, TASKS, Column, Findings, Table


def validation(cases: Cases, contest: Contest) -> Findings:
    accuracies = {"learned": contest.learned(cases)}
    accuracies |= {name: contest.formula(cases, name) for name in (*FORMULAS, RANDOM)}
    if favours_probes(cases.tasks):
        fair, probing = cases.handicapped(), (n for n in FORMULAS if LOCALIZERS[n].runs_probes)
        accuracies[f"learned{NO_UNDO}"] = contest.learned(fair)
        accuracies |= {name + NO_UNDO: contest.formula(fair, name) for name in probing}
    folds = contest.folds
    tables = [
        Table(
            level,
            f"{level.capitalize()} level, {contest.ties} ties: "
            f"{folds.repeats} times {folds.count} folds by {folds.by}",
            (Column("localizer", "Localizer"), TASKS, *ACCURACY),
            [{"localizer": name, **each.means(level)} for name, each in accuracies.items()],
        )
        for level in Level
    ]
    return Findings(
        "cross-validation", [cases], tables, contest.settings(), warnings=contest.warnings(cases)
    )
