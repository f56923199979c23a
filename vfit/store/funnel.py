"""How many bases and candidates got how far."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from vfit.errors import InputError
from vfit.store.journal import History
from vfit.store.records import USABLE, Outcome
from vfit.store.set_aside import SetAside
from vfit.tasks.tree import JOURNAL_FILE

_NOT_TRIED = (Outcome.OVER_CAP, Outcome.DUPLICATE, Outcome.SPECIFICATION)
_DROPPED = {
    "No failure": (Outcome.UNREACHABLE, Outcome.SAFE, Outcome.SURVIVED),
    "Undefined": (Outcome.UNDEFINED,),
    "Limit": (Outcome.TIMEOUT, Outcome.OUT_OF_MEMORY),
}


@dataclass
class Row:
    bases: Counter[Outcome] = field(default_factory=Counter)
    """The outcomes of the bases. A fault type counts only bases with a candidate of that type."""
    yielding: int = 0
    """Bases that gave a task."""
    candidates: Counter[Outcome] = field(default_factory=Counter)
    levels: Counter[str] = field(default_factory=Counter)
    """The number of tasks at each level of evidence."""
    cpu_seconds: float = 0.0
    """The time spent. A fault type's is without proofs, injection and the base's runs."""

    def figures(self) -> dict[str, int]:
        """The row's figures, by the headings of the table that `stats` shows."""
        outcomes = self.candidates
        tried = outcomes.total() - sum(outcomes[outcome] for outcome in _NOT_TRIED)
        dropped = {
            why: sum(outcomes[outcome] for outcome in group) for why, group in _DROPPED.items()
        }
        return {
            "Bases": self.bases.total(),
            "Usable": sum(self.bases[outcome] for outcome in USABLE),
            "Yield": self.yielding,
            "Mutants": outcomes.total(),
            "Tried": tried,
            **dropped,
            "Other": tried - sum(dropped.values()) - outcomes[Outcome.TASK],
            "Tasks": outcomes[Outcome.TASK],
            "CPU s": round(self.cpu_seconds),
        }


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
        of_type: dict[str, Counter[Outcome]] = defaultdict(Counter)
        for record in history.candidates[label].values():
            of_type[record.type][record.outcome] += 1
        rows = [
            (total, history.outcomes(label)),
            (by_category[base.category], history.outcomes(label)),
        ]
        for row, outcomes in rows + [(by_type[name], counts) for name, counts in of_type.items()]:
            row.bases[base.outcome] += 1
            row.yielding += Outcome.TASK in outcomes
            row.candidates += outcomes
        for task in history.tasks(label):
            for row in total, by_category[base.category], by_type[task.type]:
                row.levels[str(task.level)] += 1
    for (label, fault_type), seconds in history.cpu_seconds.items():
        rows_charged = [total, by_category[history.bases[label].category]]
        for row in rows_charged + ([by_type[fault_type]] if fault_type else []):
            row.cpu_seconds += seconds
    return Funnel(total, dict(sorted(by_type.items())), dict(sorted(by_category.items())))


def history_of(tree: Path) -> History:
    if not (tree / JOURNAL_FILE).is_file():
        raise InputError(
            f"{tree}: has no {JOURNAL_FILE}, which 'vfit generate' and 'vfit import' keep"
        )
    return History(tree)


def stats_document(history: History, tree: Path) -> dict[str, Any]:
    """What `vfit stats --json` prints."""
    counts = funnel(history)
    return {
        "format_version": 1,
        "total": _plain(counts.total),
        "fault_types": {name: _plain(row) for name, row in counts.by_type.items()},
        "categories": {name: _plain(row) for name, row in counts.by_category.items()},
        "set_aside": {str(task.folder): task.reason for task in SetAside(tree)},
        "left_out": history.left_out,
    }


def _plain(row: Row) -> dict[str, object]:
    return {
        "bases": dict(row.bases),
        "bases_with_tasks": row.yielding,
        "candidates": dict(row.candidates),
        "evidence": dict(row.levels),
        "cpu_seconds": round(row.cpu_seconds, 1),
    }
