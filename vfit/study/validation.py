"""The cross-validated ranker beside each single formula, as `vfit train` shows it."""

from vfit.evaluate.cases import Cases
from vfit.evaluate.ranks import Level
from vfit.localize.catalogue import RANDOM
from vfit.study.contest import FORMULAS, Contest
from vfit.study.findings import ACCURACY, TASKS, Column, Findings, Table


def validation(cases: Cases, contest: Contest) -> Findings:
    accuracies = {"learned": contest.learned(cases)}
    accuracies |= {name: contest.formula(cases, name) for name in (*FORMULAS, RANDOM)}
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
        "cross-validation", [cases], tables, contest.settings(), warnings=contest.warnings()
    )
