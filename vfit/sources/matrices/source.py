"""A folder of recorded bugs as a source of faults, and the judge that makes a task of each."""

import hashlib
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np

from vfit import __version__
from vfit.errors import InputError
from vfit.sandbox.machine import Machine
from vfit.sources.imported import (
    RealFaultJudge,
    entries_of_folders,
    kept_and_skipped,
    report_skipped,
    tasks_of,
)
from vfit.sources.judgement import Dropped
from vfit.sources.matrices.files import BugFiles, FaultyLines, bug_key, bugs_in, read_faulty_lines
from vfit.sources.matrices.gzoltar import Coverage, frames_of, traces_in
from vfit.sources.matrices.mutants import read_mutants, test_key
from vfit.sources.source import Conclusion, FaultSource, ReadBase
from vfit.spectra.places import file_and_line
from vfit.spectra.recording import Recording
from vfit.store.journal import History
from vfit.store.records import BaseRecord, Outcome
from vfit.tasks.definition import task_files
from vfit.tasks.documents import Files
from vfit.tasks.fault import REAL, Difficulty, Fault, Maker, Tested, labels_for
from vfit.tasks.inputs import Entry
from vfit.tasks.suite import NamedTest
from vfit.tasks.task import RecordedTask
from vfit.tasks.truth import NO_FUNCTION, Element, Truth
from vfit.wording import count, some


class MatrixSource(FaultSource):
    name, kind = "matrices", RecordedTask.kind
    allows_twins = True

    def __init__(self, folder: Path, tree: Path, faulty_lines: Path | None = None) -> None:
        """The folder must hold the files of Defects4J, unless `faulty_lines` is given."""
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
        if others := sorted(self._faulty.keys() - {bug_key(entry.name) for entry in self.entries}):
            details.append(f"Faulty lines are given for bugs that have no folder: {some(others)}")
        tests, bugs = (
            count(sum(base.tests for base in kept), "test"),
            count(len(self.entries), "bug"),
        )
        return Conclusion(details, f"{tasks} with {tests} in {tree}, from {bugs}.")

    def status(self, history: History) -> int:
        return int(not kept_and_skipped(self.entries, history)[0])


class MatrixJudge(RealFaultJudge):
    def __init__(
        self,
        files: BugFiles,
        faulty: FaultyLines,
        record: BaseRecord,
        machine: Machine,
    ) -> None:
        super().__init__(record, machine)
        self._files, self._faulty = files, faulty

    def check_base(self) -> str:
        if not self._faulty.lines and self._faulty.omission:
            raise InputError("its fault is an omission, and no .candidates file has lines for it")
        if not self._faulty.lines:
            raise InputError("no faulty line is given for it")
        files = self._files
        coverage = self._coverage = Coverage(files)
        if not coverage.failing.any():
            raise InputError("no test fails")
        mutants = self._mutants = read_mutants(files, coverage)
        self._frames = frames_of(self._traces(), coverage)
        recorded = set(coverage.lines.tolist())
        unknown = sum(coverage.place_of(*line) not in recorded for line in set(self._faulty.lines))
        left_out = mutants.left_out + Counter({"faulty lines that the coverage lacks": unknown})
        notes = tuple(f"left out {what}: {number}" for what, number in left_out.items())
        notes += (mutants.unused,) if mutants.unused else ()
        self.conclude(
            Outcome.TESTED, "its tests were recorded", tests=len(coverage.tests), notes=notes
        )
        return ""

    def task(self) -> Files:
        coverage, folder, truth = self._coverage, self.record.folder, self._truth()
        # The recording tells no steps, and a test's file needs some.
        tests = [
            NamedTest(test.name, bool(fails), 1)
            for test, fails in zip(coverage.tests, coverage.failing, strict=True)
        ]
        content = self._recording().to_bytes()
        fault = Fault(
            REAL,
            folder.category,
            truth,
            self.record.base,
            hashlib.sha256(content).hexdigest(),
            "NOASSERTION",
            Tested(confirmed_by=["recording"], tools={"vfit": __version__}),
            labels=labels_for(tests, None),
            difficulty=Difficulty.of(int(coverage.failing.sum()), len(tests)),
            made_by=Maker.PEOPLE,
        )
        task = RecordedTask(
            path=(path := folder.definition(REAL, 1)),
            diff_file="",
            tests_file=f"{path.stem}.tests.json",
            recording_file=f"{path.stem}.recording.npz",
            fault=fault,
        )
        return task_files(task, tests, {task.recording_file: content})

    def _truth(self) -> Truth:
        coverage = self._coverage
        lines = {place for line in self._faulty.lines if (place := coverage.place_of(*line))}
        elements = tuple(
            Element(line, line, function or NO_FUNCTION)
            for line, function in zip(coverage.lines.tolist(), coverage.functions, strict=True)
        )
        if not (faulty := [element for element in elements if element.first_line in lines]):
            file, line = self._faulty.lines[0]
            raise Dropped(
                Outcome.NO_TRUTH, f"no faulty line is among the recorded ones: {file}, line {line}"
            )
        return Truth(
            faulty[0].function,
            tuple(sorted(lines)),
            self._faulty.omission,
            elements,
            coverage.files,
        )

    def _recording(self) -> Recording:
        """The bug's recording. A line's file stands for its function if no method is known."""
        coverage, mutants = self._coverage, self._mutants
        files = (coverage.files[file_and_line(line)[0]] for line in coverage.lines.tolist())
        return Recording(
            coverage.lines,
            np.array(
                [method or file for method, file in zip(coverage.functions, files, strict=True)]
            ),
            coverage.failing,
            coverage.matrix.bits,
            self._frames,
            np.array(mutants.lines, np.int64),
            np.array(mutants.operators, np.str_),
            *mutants.packed(),
        )

    def _traces(self) -> dict[int, str]:
        """The failing tests' traces, from Defects4J, or else GZoltar, or else the kill map."""
        coverage = self._coverage
        failing = np.flatnonzero(coverage.failing).tolist()
        traces = self._mutants.traces | {
            at: own for at in failing if (own := coverage.tests[at].trace)
        }
        listed = traces_in(self._files.failing_tests) if self._files.failing_tests else {}
        if coverage.has_names:
            by_key = {test_key(name): trace for name, trace in listed.items()}
            keys = {at: test_key(coverage.tests[at].name) for at in failing}
            matched = {at: by_key[key] for at, key in keys.items() if key in by_key}
        else:
            matched = dict(zip(failing, listed.values(), strict=False))
        unmatched = {
            "traces in failing_tests of tests that do not fail": len(listed) - len(matched)
        }
        self._mutants.left_out.update(unmatched)
        return traces | matched if coverage.has_names else matched or traces
