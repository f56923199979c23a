"""What the importers share: each of their bases gives one task at the most."""

import json
import re
from abc import abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from vfit.errors import InputError
from vfit.sources.judgement import CandidateEntry, Dropped, Judgement, VerifierBudget
from vfit.sources.source import FaultSource, Judge
from vfit.store.journal import History
from vfit.store.records import BaseRecord, Outcome
from vfit.syntax.repair import Rejected
from vfit.tasks.documents import Files, write_whole
from vfit.tasks.fault import REAL
from vfit.tasks.inputs import Entry, unique_label
from vfit.tasks.tree import WORK_FOLDER, plain_name


def entries_of_folders(
    folders: Iterable[tuple[str, Path]],
    category: str,
    history: History,
    source: FaultSource,
) -> list[Entry]:
    """An entry for each named folder. One that has moved keeps its label, and so its task."""
    entries = [
        Entry(folder, folder.resolve(), f"{category}/{plain_name(name)}", category, name)
        for name, folder in folders
    ]
    gone = [
        record
        for record in history.bases.values()
        if record.category == category and not Path(record.path).exists()
    ]
    labels = {Path(record.path): label for label, record in history.bases.items()}
    unsettled = [entry for entry in entries if not history.tasks(labels.get(entry.absolute, ""))]
    labels |= source.former_labels(unsettled, gone)
    vacant = {record.base for record in gone if not history.tasks(record.base)}
    owners = {label: path for path, label in labels.items() if label not in vacant or path.exists()}
    return [
        replace(
            entry,
            label=labels.get(entry.absolute)
            or unique_label(entry.absolute, owners, first=entry.label),
        )
        for entry in entries
    ]


def kept_and_skipped(
    entries: Iterable[Entry], history: History
) -> tuple[list[BaseRecord], dict[str, str]]:
    """The bases that have their task, and the reason for each other one, by its name."""
    kept, skipped = [], {}
    for entry in entries:
        if (base := history.bases.get(entry.label)) is None:
            skipped[entry.name] = "it was not tried, as there are enough tasks"
            continue
        candidates = history.candidates[entry.label] if base.outcome is Outcome.TESTED else {}
        last = next(iter(candidates.values()), base)
        if last.outcome is Outcome.TASK:
            kept.append(base)
        else:
            skipped[entry.name] = last.reason
    return kept, skipped


def tasks_of(entries: Iterable[Entry], history: History) -> int:
    """The number of their tasks, with the earlier ones of bases that cannot be used now."""
    return sum(len(history.tasks(entry.label)) for entry in entries)


def report_skipped(skipped: Mapping[str, str], noun: str, tree: Path, name: str) -> list[str]:
    """Writes a file that names each. Gives the lines that count them by reason."""
    split = {key: re.split(r":\s", reason, maxsplit=1) for key, reason in skipped.items()}
    rows = {
        key: {"reason": parts[0], "detail": "".join(parts[1:]).strip()}
        for key, parts in split.items()
    }
    log = tree / WORK_FOLDER / f"import-{plain_name(name)}.json"
    document = {"format_version": 1, "skipped": rows}
    write_whole(log, json.dumps(document, indent=1, sort_keys=True).encode())
    reasons = Counter(row["reason"] for row in rows.values())
    lines = [f"{number:6} skipped: {reason}" for reason, number in reasons.most_common()]
    return [*lines, f"{log} names each skipped {noun}."] if skipped else []


class RealFaultJudge(Judge):
    refuting: tuple[Outcome, ...] = (Outcome.SURVIVED, Outcome.NO_TRUTH)
    """The outcomes that outdate an earlier task. Any other may come from a slip, so it stays."""
    family_edit = ""
    """A hash of the fault, if `task` sets one. Only one base of a family gets a task for it."""

    @abstractmethod
    def task(self) -> Files:
        """Raises Dropped, or Rejected if the fault has no truth."""

    def prepare(self, wanted: Collection[str]) -> tuple[list[CandidateEntry], str]:
        if self.replaces_tasks and self._judgement.outcome not in (Outcome.TASK, *self.refuting):
            raise InputError(self._judgement.reason)
        return [CandidateEntry(REAL, 1, self.record.fingerprint)], ""

    def judge(
        self, entries: Iterator[CandidateEntry], tasks: float, budget: VerifierBudget
    ) -> Iterator[tuple[CandidateEntry, Judgement]]:
        yield next(entries), self._judgement

    @cached_property
    def _judgement(self) -> Judgement:
        try:
            files = self.task()
            return Judgement(
                Outcome.TASK, "confirmed by tests", files, family_edit=self.family_edit
            )
        except Dropped as dropped:
            is_unstable = dropped.outcome is Outcome.UNSTABLE
            return Judgement(dropped.outcome, str(dropped), is_provisional=is_unstable)
        except Rejected as error:
            return Judgement(Outcome.NO_TRUTH, str(error))
