"""Pairs of a buggy and a fixed program, as a source of faults. The fixed one is the base."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from vfit.errors import InputError
from vfit.runners.single_file.stdio_tests import GivenTests
from vfit.sources.pairs.folders import Pair, pairs_in
from vfit.sources.pairs.judge import PairJudge
from vfit.sources.source import Conclusion, FaultSource, OpenJudge, Policy, key_of
from vfit.store.journal import History
from vfit.store.records import Outcome
from vfit.tasks.definition import format_version_of
from vfit.tasks.documents import write_whole
from vfit.tasks.inputs import Entry, unique_label
from vfit.tasks.source import DataModel, Source
from vfit.tasks.stdio_files import stdio_files_in
from vfit.tasks.tree import WORK_FOLDER, plain_name
from vfit.wording import count

_RULE = "definitions"
"""Changes when a pair may end otherwise than before, so that each is judged again."""


class PairSource(FaultSource):
    name = "pairs"

    def __init__(
        self, category: str, folder: Path, tree: Path, data_model: DataModel, is_exact: bool = False
    ) -> None:
        self._folder, self._data_model, self._version = folder, data_model, format_version_of(tree)
        self._is_exact = is_exact
        self.policy = Policy(key_of(self._version), key_of(self._version))
        known = History(tree).bases
        owners = {label: Path(record.path) for label, record in known.items()}
        labels = {path: label for label, path in owners.items()}
        gone = [e for e in known.values() if e.source == self.name and not Path(e.path).exists()]
        self.entries = []
        for pair in pairs_in(folder):
            path = pair.folder.resolve()
            entry = Entry(
                pair.folder, path, f"{category}/{plain_name(pair.name)}", category, pair.name
            )
            for record in (each for each in gone if Path(each.path).name == path.name):
                with suppress(InputError):  # a pair that was only moved keeps its task
                    if (
                        self.read(moved := replace(entry, label=record.base))[0]
                        == record.fingerprint
                    ):
                        entry, owners[record.base] = moved, path
            label = labels.get(path) or unique_label(path, owners, first=entry.label)
            self.entries.append(replace(entry, label=label))

    def read(self, entry: Entry) -> tuple[str, OpenJudge]:
        pair = Pair(entry.path)
        text, known = pair.programs()
        buggy, files = Source(text, self._data_model), stdio_files_in(entry.path)
        fix = Source(known, self._data_model) if isinstance(known, bytes) else known
        # With the label, since two people may well have made the same mistake.
        rules = ["exact"] * self._is_exact + [_RULE] * (self._version > 1)
        fingerprint = key_of(entry.label, buggy, fix, files, *rules)
        tests = GivenTests(files, self._is_exact)
        return fingerprint, partial(PairJudge, buggy, fix, tests, self._version)

    def conclusion(self, history: History, tree: Path) -> Conclusion:
        """Also writes a file that names each skipped pair."""
        skipped, kept = {}, []
        for entry in self.entries:
            base = history.bases[entry.label]
            candidates = history.candidates[entry.label] if base.outcome is Outcome.TESTED else {}
            last = next(iter(candidates.values()), base)
            if last.outcome is Outcome.TASK:
                kept.append(base)
            else:
                reason, _, detail = last.reason.partition(": ")
                skipped[entry.name] = {"reason": reason, "detail": detail}
        log = tree / WORK_FOLDER / f"import-{plain_name(self._folder.resolve().name)}.json"
        document = {"format_version": 1, "skipped": skipped}
        write_whole(log, json.dumps(document, indent=1, sort_keys=True).encode())
        reasons = Counter(each["reason"] for each in skipped.values())
        details = [f"{number:6} skipped: {reason}" for reason, number in reasons.most_common()]
        if skipped:
            details.append(f"{log} names each skipped pair.")
        if left_out := sum(base.tests_left_out for base in kept):
            why = "that the fixed program does not pass, or that do not end"
            details.append(f"Left out {count(left_out, 'test')} {why}.")
        tests, pairs = count(sum(e.tests for e in kept), "test"), count(len(self.entries), "pair")
        totals = f"{count(len(kept), 'task')} with {tests} in {tree}, from {pairs}."
        return Conclusion(details, totals, int(not kept))
