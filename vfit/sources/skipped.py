"""Accounts for each base of an import, of which every one gives one task at the most."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from vfit.store.journal import History
from vfit.store.records import BaseRecord, Outcome
from vfit.tasks.documents import write_whole
from vfit.tasks.inputs import Entry
from vfit.tasks.tree import WORK_FOLDER, plain_name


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


def report_skipped(skipped: Mapping[str, str], noun: str, tree: Path, name: str) -> list[str]:
    """Writes a file that names each. Gives the lines that count them by reason."""
    split = {key: re.split(r":\s", reason, maxsplit=1) for key, reason in skipped.items()}
    rows = {key: {"reason": e[0], "detail": "".join(e[1:]).strip()} for key, e in split.items()}
    log = tree / WORK_FOLDER / f"import-{plain_name(name)}.json"
    document = {"format_version": 1, "skipped": rows}
    write_whole(log, json.dumps(document, indent=1, sort_keys=True).encode())
    reasons = Counter(each["reason"] for each in rows.values())
    lines = [f"{number:6} skipped: {reason}" for reason, number in reasons.most_common()]
    return [*lines, f"{log} names each skipped {noun}."] if skipped else []
