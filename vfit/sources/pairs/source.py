"""Pairs of a buggy and a fixed program, as a source of faults. The fixed one is the base."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from vfit.errors import InputError
from vfit.runners.single_file.stdio_tests import GivenTests
from vfit.sources.pairs.folders import Pair, pairs_in
from vfit.sources.pairs.judge import PairJudge
from vfit.sources.skipped import kept_and_skipped, report_skipped
from vfit.sources.source import Conclusion, FaultSource, OpenJudge, Policy, key_of
from vfit.store.journal import History
from vfit.tasks.definition import format_version_of
from vfit.tasks.inputs import Entry, unique_label
from vfit.tasks.source import DataModel, Source
from vfit.tasks.stdio_files import stdio_files_in
from vfit.tasks.tree import plain_name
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
        kept, skipped = kept_and_skipped(self.entries, history)
        details = report_skipped(skipped, "pair", tree, self._folder.resolve().name)
        if left_out := sum(base.tests_left_out for base in kept):
            why = "that the fixed program does not pass, or that do not end"
            details.append(f"Left out {count(left_out, 'test')} {why}.")
        tests, pairs = count(sum(e.tests for e in kept), "test"), count(len(self.entries), "pair")
        totals = f"{count(len(kept), 'task')} with {tests} in {tree}, from {pairs}."
        return Conclusion(details, totals, int(not kept))
