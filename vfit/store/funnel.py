"""How many bases and candidates got how far."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from vfit.store.journal import History
from vfit.store.records import USABLE, Outcome
from vfit.store.set_aside import SetAside
from vfit.store.tallies import Tally, TypeTally, tallies_of
from vfit.tasks.definition import read_task
from vfit.tasks.tree import definitions_in

_NOT_TRIED = (Outcome.OVER_CAP, Outcome.DUPLICATE, Outcome.SPECIFICATION)
_DROPPED = {
    "No failure": (Outcome.UNREACHABLE, Outcome.SAFE, Outcome.SURVIVED),
    "Undefined": (Outcome.UNDEFINED,),
    "Limit": (Outcome.TIMEOUT, Outcome.OUT_OF_MEMORY),
}
_LIMITS = {Outcome.TIMEOUT: "timeout", Outcome.OUT_OF_MEMORY: "out_of_memory"}
RUN_FIGURES = {
    "timeout": "Timeout",
    "out_of_memory": "Out of memory",
    "done": "Done",
    "base_proved": "Base proved",
    "completed": "Completed",
    "mutants": "Mutants",
    "tasks": "Tasks",
}
"""The headings of V-FIT's Table 2, by their keys. The last two count candidates, and not runs."""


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

    def add(self, outcome: Outcome, types: Collection[TypeTally]) -> None:
        """Counts a base with its candidates of some fault types."""
        self.bases[outcome] += 1
        self.yielding += any(own.levels for own in types)
        for own in types:
            self.candidates.update(own.candidates)
            self.levels.update(own.levels)
            self.cpu_seconds += own.cpu_seconds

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


def funnel(tallies: Iterable[Tally]) -> Funnel:
    total = Row()
    by_type: dict[str, Row] = defaultdict(Row)
    by_category: dict[str, Row] = defaultdict(Row)
    for base in tallies:
        for row in total, by_category[base.category]:
            row.add(base.outcome, base.types.values())
            row.cpu_seconds += base.cpu_seconds
        for name, own in base.types.items():
            by_type[name].add(base.outcome, [own])
    return Funnel(total, dict(sorted(by_type.items())), dict(sorted(by_category.items())))


def runs_by_type(tallies: Collection[Tally]) -> dict[str, dict[str, int]]:
    """V-FIT's Table 2, in which a run is one base with one fault type: the counts of each type."""
    counts = {}
    for name in sorted({name for base in tallies for name in base.types}):
        runs = counts[name] = dict.fromkeys(RUN_FIGURES, 0)
        for base in tallies:
            outcomes = Counter(base.types.get(name, TypeTally()).candidates)
            limits = (limit for limit in _LIMITS if limit is base.outcome or outcomes[limit])
            runs[ending := _LIMITS.get(next(limits, base.outcome), "done")] += 1
            runs["base_proved"] += base.outcome is Outcome.PROVED
            runs["completed"] += ending == "done" and outcomes[Outcome.TASK] > 0
            runs["mutants"] += outcomes.total()
            runs["tasks"] += outcomes[Outcome.TASK]
    return counts


def seconds_by_type(tallies: Iterable[Tally]) -> dict[str, list[float]]:
    """V-FIT's Figure 6: the CPU time of each run that gave a task, with its base's shared work."""
    seconds = defaultdict(list)
    for base in tallies:
        for name in base.tasks() if base.is_whole else ():
            seconds[name].append(round(base.cpu_seconds + base.types[name].cpu_seconds, 2))
    return {name: sorted(own) for name, own in sorted(seconds.items())}


def history_and_tallies(tree: Path) -> tuple[History, list[Tally]]:
    """A tree's journal, which is empty in a clone or an archive, and what is known of each base."""
    definitions, history = definitions_in(tree), History(tree)
    known = {(base.category, base.name) for base in history.bases.values()}
    tasks = [read_task(path) for path in definitions if path.parts[-3:-1] not in known]
    return history, list(tallies_of(tree, history, tasks).values())


def stats_document(history: History, tallies: Collection[Tally], tree: Path) -> dict[str, Any]:
    """What `vfit stats --json` prints."""
    counts = funnel(tallies)
    return {
        "format_version": 1,
        "total": _plain(counts.total),
        "fault_types": {name: _plain(row) for name, row in counts.by_type.items()},
        "categories": {name: _plain(row) for name, row in counts.by_category.items()},
        "runs": runs_by_type(tallies),
        "run_seconds": seconds_by_type(tallies),
        "bases_without_record": sum(not base.is_whole for base in tallies),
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
