"""The experiment of Xing et al. on which operators make probes that tests notice at a fault."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from vfit.errors import InputError
from vfit.evaluate.observed import ObservedTasks
from vfit.evaluate.results import bases_of
from vfit.study.experiment import (
    Experiment,
    Findings,
    Row,
    StudyColumn,
    StudyTable,
    fraction,
    interval_of,
    share_with_interval,
)
from vfit.tasks.fault import Fault
from vfit.tasks.task import RecordedTask

MIN_PROBES, MIN_KILL_RATE, MOST_OPERATORS = 6, 0.5, 5
_OPERATOR_COLUMNS = (
    StudyColumn("operator", "Operator"),
    StudyColumn("probes", "Probes", "d"),
    StudyColumn("killed", "Killed", "d"),
    StudyColumn("survived", "Survived", "d"),
    StudyColumn("kill_rate", "Kill rate", ".1%"),
    *interval_of("kill_rate"),
    StudyColumn("mend_rate", "Mends", ".1%"),
    StudyColumn("mend_rate_elsewhere", "Mends elsewhere", ".1%"),
    StudyColumn("chosen", "Chosen"),
)


def operator_study(
    datasets: Sequence[ObservedTasks],
    _: Experiment,
    min_probes: int = MIN_PROBES,
    min_kill_rate: float = MIN_KILL_RATE,
    most: int = MOST_OPERATORS,
) -> Findings:
    """Table 7: what the probes of each operator do on faulty lines."""
    cases = ObservedTasks.joined(datasets)
    at_fault, elsewhere = _tally(cases)
    chosen = chosen_operators(at_fault, min_probes, min_kill_rate, most)
    rows: list[Row] = [
        {
            "operator": operator,
            "probes": counts["probes"],
            "killed": counts["killed"],
            "survived": counts["probes"] - counts["killed"],
            **_kill_rate(cases, operator),
            "mend_rate": fraction(counts["mend"], counts["probes"]),
            "mend_rate_elsewhere": fraction(
                elsewhere[operator]["mend"], elsewhere[operator]["probes"]
            ),
            "chosen": "yes" if operator in chosen else "no",
        }
        for operator, counts in sorted(at_fault.items(), key=lambda p: (-p[1]["probes"], p[0]))
    ]
    if not rows:
        raise InputError(f"{cases.name}: no probe lies on a faulty line")
    title = "Probes on faulty lines; one mends if a failing test passes on it"
    table = StudyTable("operators", title, _OPERATOR_COLUMNS, rows)
    settings = {"min_probes": min_probes, "min_kill_rate": min_kill_rate, "most": most}
    conclusions = {"operators": chosen, "trained_on": bases_of(cases.tasks).listed()}
    recorded = (
        {"recorded": True} if any(isinstance(task, RecordedTask) for task in cases.tasks) else {}
    )
    findings = Findings("operators", [cases], [table], settings, {**conclusions, **recorded})
    if not chosen:
        return replace(
            findings, warnings=["No operator was chosen; lower --min-probes or --min-kill-rate."]
        )
    return replace(
        findings,
        remarks=["With the JSON file as --operators, 'vfit evaluate' uses only the chosen."],
    )


def chosen_operators(
    at_fault: Mapping[str, Mapping[str, int]], min_probes: int, min_kill_rate: float, most: int
) -> list[str]:
    """The operators with the most killed probes, which is their frequency times their kill rate."""
    eligible = (
        operator
        for operator, counts in sorted(at_fault.items())
        if counts["probes"] >= min_probes and counts["killed"] / counts["probes"] >= min_kill_rate
    )
    return sorted(sorted(eligible, key=lambda operator: -at_fault[operator]["killed"])[:most])


def _kill_rate(cases: ObservedTasks, operator: str) -> Row:
    killed, faults = list[bool](), list[Fault]()
    for case, observed in cases.observed:
        probes = observed.probes
        own = probes.kills[(probes.operator == operator) & case.is_faulty(probes.line)]
        killed += own.any(axis=1).tolist()
        faults += [case.task.fault] * len(own)
    return share_with_interval("kill_rate", killed, faults)


def _tally(cases: ObservedTasks) -> tuple[dict[str, Counter[str]], dict[str, Counter[str]]]:
    """The counts of each operator on faulty lines, and on the other lines."""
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
