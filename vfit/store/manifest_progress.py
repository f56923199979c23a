"""Carries the journal's knowledge through a manifest, for trees that are published without it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from vfit.store.journal import History, Journal, other_strictness
from vfit.store.records import PROGRAMS, USABLE, BaseRecord, CandidateRecord, Outcome
from vfit.tasks.documents import checksum
from vfit.tasks.fault import EvidenceLevel
from vfit.tasks.manifest import MANIFEST_FILE, Progress, read_manifest

FROM_MANIFEST = "as the manifest says"


def progress_in(history: History, tree: Path) -> dict[str, Progress]:
    """The progress of each program that has tasks. Other bases are quick to judge again."""
    found = {}
    for label, base in history.bases.items():
        tasks = history.tasks(label)
        levels = {
            task.name: str(task.level) for task in tasks if task.level is not EvidenceLevel.PROVED
        }
        if tasks and base.source == PROGRAMS and base.outcome in USABLE:
            outcome = "proved" if (proof := dict(base.proved_by)) else str(base.outcome)
            in_family = {task.name: task.family_edit for task in tasks if task.family_edit}
            found[label] = Progress(
                base.category,
                base.name,
                os.path.relpath(base.path, tree),
                base.fingerprint,
                bool(history.strict),
                proof,
                base.settings,
                base.finished,
                {task.name: task.edit for task in tasks},
                outcome,
                base.family if in_family else "",
                base.sketch if in_family else "",
                in_family,
                levels,
            )
    return found


@contextmanager
def rewriting_manifest(tree: Path) -> Iterator[History]:
    """Gives the tree's history, with all that a pulled manifest adds to a journal.

    Afterwards the journal knows that the new manifest holds nothing new to it.
    """
    if not (history := History(tree)).bases:
        yield history
        return
    with Journal(tree) as journal:
        import_manifest(tree, journal)
        yield journal
        journal.append("files", sha256={MANIFEST_FILE: checksum(tree / MANIFEST_FILE)})


def import_manifest(tree: Path, journal: Journal) -> None:
    """Takes over a manifest that came from elsewhere, by a clone or a pull."""
    if not (tree / MANIFEST_FILE).exists():
        return
    own = checksum(tree / MANIFEST_FILE)
    if own in journal.written[MANIFEST_FILE] or (manifest := read_manifest(tree)) is None:
        return
    known = progress_in(journal, tree)
    for label, progress in manifest.progress.items():
        if progress.strict != journal.strict:
            raise other_strictness(tree, progress.strict)
        if progress != known.get(label):
            _record_progress(label, progress, tree, journal)
    journal.append("files", sha256={**manifest.sha256, MANIFEST_FILE: own})


def _record_progress(label: str, progress: Progress, tree: Path, journal: Journal) -> None:
    journal.append("forgotten", base=label)
    others = ("strict", "edits", "family_edits", "levels")
    stated = {key: value for key, value in asdict(progress).items() if key not in others}
    stated["outcome"] = Outcome(progress.outcome)
    stated["path"] = os.path.normpath(tree.absolute() / progress.path)
    journal.record(BaseRecord(base=label, reason=FROM_MANIFEST, **stated), "")
    for name, edit in progress.edits.items():
        kind, _, number = name.partition("_")
        task = CandidateRecord(
            base=label,
            outcome=Outcome.TASK,
            reason=FROM_MANIFEST,
            type=kind,
            number=int(number),
            edit=edit,
            level=EvidenceLevel(progress.levels.get(name, "proved")),
            family_edit=progress.family_edits.get(name, ""),
        )
        journal.record(task, "")
