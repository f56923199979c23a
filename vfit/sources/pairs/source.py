"""Pairs of a buggy and a fixed program, as a source of faults. The fixed one is the base."""

from functools import partial
from pathlib import Path

from vfit.runners.single_file.own_tests import GivenTests
from vfit.sources.imported import entries_of_folders, kept_and_skipped, report_skipped, tasks_of
from vfit.sources.pairs.folders import Pair, pairs_in
from vfit.sources.pairs.judge import PairJudge
from vfit.sources.source import Conclusion, FaultSource, ReadBase
from vfit.store.journal import History
from vfit.tasks.inputs import Entry
from vfit.tasks.source import DataModel, Source
from vfit.tasks.stdio_files import stdio_files_in
from vfit.tasks.task import StdioTask
from vfit.wording import count


class PairSource(FaultSource):
    name, kind = "pairs", StdioTask.kind
    allows_twins = True

    def __init__(
        self,
        category: str,
        folder: Path,
        tree: Path,
        data_model: DataModel = DataModel.LP64,
        exact_output: bool = False,
    ) -> None:
        self._folder, self._data_model, self._is_exact = folder, data_model, exact_output
        folders = ((pair.name, pair.folder) for pair in pairs_in(folder))
        self.entries = entries_of_folders(folders, category, History(tree), self)

    def read(self, entry: Entry) -> ReadBase:
        (text, known), files = Pair(entry.path).programs(), stdio_files_in(entry.path)
        facts = {
            "buggy": text,
            "fix": known,
            "tests": files,
            "data_model": str(self._data_model),
            "is_exact": self._is_exact,
        }
        fix = Source(known, self._data_model) if isinstance(known, bytes) else known
        tests = GivenTests(files, self._is_exact)
        return ReadBase.of(facts, partial(PairJudge, Source(text, self._data_model), fix, tests))

    def conclusion(self, history: History, tree: Path) -> Conclusion:
        kept, skipped = kept_and_skipped(self.entries, history)
        tasks = count(tasks_of(self.entries, history), "task")
        details = report_skipped(skipped, "pair", tree, self._folder.resolve().name)
        if left_out := sum(base.tests_left_out for base in kept):
            why = "that lack an expected output, that the fixed program fails, or that do not end"
            details.append(f"Left out {count(left_out, 'test')} {why}.")
        with_tasks = (
            history.bases[entry.label] for entry in self.entries if history.tasks(entry.label)
        )
        tests, pairs = (
            count(sum(base.tests for base in with_tasks), "test"),
            count(len(self.entries), "pair"),
        )
        totals = f"{tasks} with {tests} in {tree}, from {pairs}."
        return Conclusion(details, totals, int(not kept))
