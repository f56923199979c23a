"""Pairs of a buggy and a fixed program, as a source of faults. The fixed one is the base."""

from functools import partial
from pathlib import Path

from vfit.runners.single_file.stdio_tests import GivenTests
from vfit.sources.imported import entries_of_folders, kept_and_skipped, report_skipped, tasks_of
from vfit.sources.pairs.folders import Pair, pairs_in
from vfit.sources.pairs.judge import PairJudge
from vfit.sources.source import Conclusion, FaultSource, OpenJudge, Policy, key_of
from vfit.store.journal import History
from vfit.tasks.definition import format_version_of
from vfit.tasks.inputs import Entry
from vfit.tasks.source import DataModel, Source
from vfit.tasks.stdio_files import stdio_files_in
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
        self.entries = entries_of_folders(
            ((pair.name, pair.folder) for pair in pairs_in(folder)),
            category,
            History(tree),
            lambda entry: self.read(entry)[0],
        )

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
        tasks = count(tasks_of(self.entries, history), "task")
        details = report_skipped(skipped, "pair", tree, self._folder.resolve().name)
        if left_out := sum(base.tests_left_out for base in kept):
            why = "that the fixed program does not pass, or that do not end"
            details.append(f"Left out {count(left_out, 'test')} {why}.")
        tests, pairs = count(sum(e.tests for e in kept), "test"), count(len(self.entries), "pair")
        totals = f"{tasks} with {tests} in {tree}, from {pairs}."
        return Conclusion(details, totals, int(not kept))
