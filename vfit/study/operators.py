"""What the probes of each operator do on faulty lines (Table 7 of Xing et al.)."""

from collections import Counter, defaultdict

from vfit.errors import InputError
from vfit.evaluate.observed import ObservedTasks
from vfit.evaluate.results import bases_of
from vfit.study.findings import Column, Findings, Row, Table, fraction
from vfit.tasks.task import RecordedTask

_COLUMNS = (
    Column("operator", "Operator"),
    Column("probes", "Probes", "d"),
    Column("killed", "Killed", "d"),
    Column("survived", "Survived", "d"),
    Column("kill_rate", "Kill rate", ".1%"),
    Column("mend_rate", "Mends", ".1%"),
    Column("mend_rate_elsewhere", "Mends elsewhere", ".1%"),
    Column("chosen", "Chosen"),
)


def operator_study(cases: ObservedTasks, min_probes: int, min_kill_rate: float) -> Findings:
    at_fault, elsewhere = _tally(cases)
    chosen = sorted(
        operator
        for operator, counts in at_fault.items()
        if counts["probes"] >= min_probes and counts["killed"] / counts["probes"] >= min_kill_rate
    )
    rows: list[Row] = [
        {
            "operator": operator,
            "probes": counts["probes"],
            "killed": counts["killed"],
            "survived": counts["probes"] - counts["killed"],
            "kill_rate": fraction(counts["killed"], counts["probes"]),
            "mend_rate": fraction(counts["mend"], counts["probes"]),
            "mend_rate_elsewhere": fraction(
                elsewhere[operator]["mend"], elsewhere[operator]["probes"]
            ),
            "chosen": "yes" if operator in chosen else "no",
        }
        for operator, counts in sorted(at_fault.items(), key=lambda e: (-e[1]["probes"], e[0]))
    ]
    if not rows:
        raise InputError(f"{cases.name}: no probe lies on a faulty line")
    is_recorded = any(isinstance(task, RecordedTask) for task in cases.tasks)
    title = "Probes on faulty lines; one mends if a failing test passes on it"
    return Findings(
        "operators",
        [cases],
        [Table("operators", title, _COLUMNS, rows)],
        {"min_probes": min_probes, "min_kill_rate": min_kill_rate},
        {
            "operators": chosen,
            **({"recorded": True} if is_recorded else {}),
            "trained_on": bases_of(cases.tasks).listed(),
        },
        ["With the JSON file as --operators, 'vfit evaluate' uses only the chosen."] * bool(chosen),
        [] if chosen else ["No operator was chosen; lower --min-probes or --min-kill-rate."],
    )


def _tally(cases: ObservedTasks) -> tuple[dict[str, Counter[str]], dict[str, Counter[str]]]:
    """By operator: on faulty lines, and on the others."""
    at_fault, elsewhere = (defaultdict[str, Counter[str]](Counter) for _ in range(2))
    for case, observed in cases.observed:
        probes = observed.probes
        for operator, is_faulty, kills, mended in zip(
            probes.operator.tolist(),
            case.is_faulty(probes.line).tolist(),
            probes.kills.sum(axis=1),
            probes.passes[:, observed.failing].sum(axis=1),
            strict=True,
        ):
            counts = (at_fault if is_faulty else elsewhere)[operator]
            counts.update(probes=1, killed=int(kills > 0), mend=int(mended > 0))
    return at_fault, elsewhere
