"""How many bases and candidates got how far."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from vfit.generate.journal import History
from vfit.generate.records import Result


@dataclass
class Row:
    bases: Counter[Result] = field(default_factory=Counter)
    """For a fault type, only those with a candidate of that type."""
    yielding: int = 0
    """Bases that gave a task."""
    candidates: Counter[Result] = field(default_factory=Counter)
    cpu_seconds: float = 0.0
    """For a fault type, without what the types share: proofs, injection and the base's runs."""


@dataclass(frozen=True)
class Funnel:
    total: Row
    by_type: dict[str, Row]
    by_category: dict[str, Row]


def funnel(history: History) -> Funnel:
    total = Row()
    by_type: dict[str, Row] = defaultdict(Row)
    by_category: dict[str, Row] = defaultdict(Row)
    for label, base in history.bases.items():
        of_type: dict[str, Counter[Result]] = defaultdict(Counter)
        for record in history.candidates[label].values():
            of_type[record.type][record.outcome] += 1
        rows = [
            (total, history.outcomes(label)),
            (by_category[base.category], history.outcomes(label)),
        ]
        for row, outcomes in rows + [(by_type[name], counts) for name, counts in of_type.items()]:
            row.bases[base.outcome] += 1
            row.yielding += Result.TASK in outcomes
            row.candidates += outcomes
    for (label, fault_type), seconds in history.cpu_seconds.items():
        rows_charged = [total, by_category[history.bases[label].category]]
        for row in rows_charged + ([by_type[fault_type]] if fault_type else []):
            row.cpu_seconds += seconds
    return Funnel(total, dict(sorted(by_type.items())), dict(sorted(by_category.items())))
