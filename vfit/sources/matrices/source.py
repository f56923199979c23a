"""A folder of recorded bugs, as a source of faults. Each bug is a base."""

from functools import partial
from pathlib import Path

from vfit.errors import InputError
from vfit.sources.imported import entries_of_folders, kept_and_skipped, report_skipped, tasks_of
from vfit.sources.matrices.faulty_lines import FaultyLines, bug_key, read_faulty_lines
from vfit.sources.matrices.files import BugFiles, bugs_in
from vfit.sources.matrices.judge import MatrixJudge
from vfit.sources.source import Conclusion, FaultSource, ReadBase
from vfit.store.journal import History
from vfit.tasks.inputs import Entry
from vfit.tasks.task import RecordedTask
from vfit.wording import count, some


class MatrixSource(FaultSource):
    name, kind = "matrices", RecordedTask.kind
    allows_twins = True

    def __init__(self, folder: Path, faulty_lines: Path | None, tree: Path) -> None:
        """Without `faulty_lines`, the folder must hold Defects4J's files."""
        bugs, self._folder = bugs_in(folder), folder
        self._faulty = read_faulty_lines(faulty_lines or folder)
        if self._faulty.keys().isdisjoint(map(bug_key, bugs)):
            raise InputError(
                f"{faulty_lines}: has no faulty line of any of the bugs, such as {min(bugs)}"
                if faulty_lines
                else f"{folder}: has no file such as {min(bugs)}.buggy.lines; give --faulty-lines"
            )
        self.entries = entries_of_folders(bugs.items(), self.name, History(tree), self)

    def read(self, entry: Entry) -> ReadBase:
        files = BugFiles.of(entry.path)
        faulty = self._faulty.get(bug_key(entry.name), FaultyLines())
        facts = {"files": files.digest(), "lines": faulty.lines, "omission": faulty.omission}
        return ReadBase.of(facts, partial(MatrixJudge, files, faulty))

    def conclusion(self, history: History, tree: Path) -> Conclusion:
        kept, skipped = kept_and_skipped(self.entries, history)
        tasks = count(tasks_of(self.entries, history), "task")
        details = report_skipped(skipped, "bug", tree, self._folder.resolve().name)
        if others := sorted(self._faulty.keys() - {bug_key(each.name) for each in self.entries}):
            details.append(f"Faulty lines are given for bugs that have no folder: {some(others)}")
        tests, bugs = count(sum(e.tests for e in kept), "test"), count(len(self.entries), "bug")
        return Conclusion(
            details,
            f"{tasks} with {tests} in {tree}, from {bugs}.",
            int(not kept),
        )
