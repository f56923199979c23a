"""The outcomes of each base and its candidates, from whatever record a tree has of them.

The journal knows all. An index copies that into a file, which a clone and an archive keep. Without
either, the tasks show only themselves.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec import ValidationError, convert, to_builtins

from vfit.errors import InputError
from vfit.store.journal import History
from vfit.store.manifest_progress import FROM_MANIFEST
from vfit.store.records import Making, Outcome
from vfit.tasks.documents import MAX_FILE_BYTES, read_json
from vfit.tasks.task import Task

OUTCOMES_FILE = "outcomes.json"


@dataclass
class TypeTally:
    candidates: dict[Outcome, int] = field(default_factory=dict)
    levels: dict[str, int] = field(default_factory=dict)
    """The number of tasks at each level of evidence."""
    cpu_seconds: float = 0.0

    def add(self, outcome: Outcome, level: str = "") -> None:
        self.candidates[outcome] = self.candidates.get(outcome, 0) + 1
        if outcome is Outcome.TASK:
            self.levels[level] = self.levels.get(level, 0) + 1


@dataclass
class Tally:
    """What became of one base."""

    category: str
    name: str
    outcome: Outcome
    types: dict[str, TypeTally] = field(default_factory=dict)
    cpu_seconds: float = 0.0
    """The time of the work that all fault types share."""
    is_whole: bool = True
    """Whether it has the candidates that gave no task, and the times."""

    def tasks(self) -> Counter[str]:
        """The number of tasks of each type."""
        return +Counter(
            {name: own.candidates.get(Outcome.TASK, 0) for name, own in self.types.items()}
        )


def tallies_of(tree: Path, history: History, tasks: Sequence[Task]) -> dict[str, Tally]:
    """The tally of each base, by its label. Tasks count only if the journal lacks their base."""
    found = _of_journal(history)
    labels = {(tally.category, tally.name): label for label, tally in found.items()}
    found |= {
        label: own
        for label, own in _of_tasks(tasks).items()
        if (own.category, own.name) not in labels
    }
    labels = {(tally.category, tally.name): label for label, tally in found.items()}
    for label, stored in _stored(tree).bases.items():
        known = labels.get((stored.category, stored.name), "")
        if not known and not stored.tasks():
            found.setdefault(label, stored)
        elif known and not found[known].is_whole and found[known].tasks() == stored.tasks():
            del found[known]
            found[label] = stored
    return found


def makings_of(tree: Path, history: History) -> list[Making]:
    """The commands that made a tree's tasks, each once and with the latest last."""
    makings = {making.command: making for making in (*_stored(tree).makings, *history.makings)}
    return list(makings.values())


def outcomes_bytes(tree: Path, history: History, tasks: Sequence[Task]) -> bytes:
    """The file of outcomes, with a line for each base that is wholly known. Empty if none is."""
    rows = [
        f" {json.dumps(label)}: {json.dumps(to_builtins(tally), sort_keys=True)}"
        for label, tally in sorted(tallies_of(tree, history, tasks).items())
        if tally.is_whole
    ]
    makings, bases = json.dumps(to_builtins(makings_of(tree, history))), ",\n".join(rows)
    text = f'{{"format_version": 1, "makings": {makings}, "bases": {{\n{bases}\n}}}}\n'
    return text.encode() if rows else b""


@dataclass
class _Stored:
    bases: dict[str, Tally] = field(default_factory=dict)
    makings: list[Making] = field(default_factory=list)


def _stored(tree: Path) -> _Stored:
    if not (tree / OUTCOMES_FILE).exists():
        return _Stored()
    try:
        return convert(read_json(tree / OUTCOMES_FILE, "outcomes", MAX_FILE_BYTES), _Stored)
    except ValidationError as error:
        raise InputError(f"{tree / OUTCOMES_FILE}: {error}") from error


def _of_journal(history: History) -> dict[str, Tally]:
    found = {}
    for label, base in history.bases.items():
        types = defaultdict[str, TypeTally](TypeTally)
        for record in history.candidates[label].values():
            types[record.type].add(record.outcome, str(record.level))
        is_whole = base.reason != FROM_MANIFEST
        found[label] = Tally(base.category, base.name, base.outcome, dict(types), 0, is_whole)
    for (label, fault_type), seconds in history.cpu_seconds.items():
        if fault_type is None:
            found[label].cpu_seconds = round(seconds, 2)
        else:
            found[label].types.setdefault(fault_type, TypeTally()).cpu_seconds = round(seconds, 2)
    return found


def _of_tasks(tasks: Sequence[Task]) -> dict[str, Tally]:
    found = dict[str, Tally]()
    for task in tasks:
        category, name = task.path.parts[-3:-1]
        level = str(task.fault.evidence.level)
        new = Tally(category, name, Outcome(level), is_whole=False)
        tally = found.setdefault(f"{category}/{name}", new)
        tally.types.setdefault(task.fault.type, TypeTally()).add(Outcome.TASK, level)
    return found
