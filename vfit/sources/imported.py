"""What the importers share: each of their bases gives one task at the most."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from vfit.errors import InputError
from vfit.sources.source import FaultSource
from vfit.store.journal import History
from vfit.store.records import BaseRecord, Outcome
from vfit.tasks.documents import write_whole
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
    labels |= _moved(unsettled, gone, source) if gone else {}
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


def _moved(entries: list[Entry], gone: list[BaseRecord], source: FaultSource) -> dict[Path, str]:
    """The former labels of folders that are unchanged, or that moved along with such a one."""
    fingerprints, by_name = {}, defaultdict(list)
    for entry in entries:
        with suppress(InputError):
            fingerprints[entry.absolute] = source.read(entry).fingerprint
    for record in gone:
        by_name[Path(record.path).name].append(record)
    namesakes = [(entry, old) for entry in entries for old in by_name[entry.absolute.name]]
    moves = set()
    for entry, old in namesakes:
        move = Path(old.path).parent, entry.absolute.parent
        is_open = move not in moves and entry.absolute in fingerprints
        if is_open and source.is_unchanged(source.read(entry), old):
            moves.add(move)
    labels = {
        entry.absolute: old.base
        for entry, old in namesakes
        if (Path(old.path).parent, entry.absolute.parent) in moves
    }
    taken = set(labels.values())
    unclaimed = {old.fingerprint: old.base for old in gone if old.base not in taken}
    for folder, fingerprint in fingerprints.items():  # a renamed folder
        if folder not in labels and fingerprint in unclaimed:
            labels[folder] = unclaimed.pop(fingerprint)
    return labels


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
