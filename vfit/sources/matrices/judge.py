"""Makes a task of a recorded bug, if a test fails and a faulty line was recorded."""

import hashlib
from collections import Counter

import numpy as np

from vfit import __version__
from vfit.errors import InputError
from vfit.sandbox.machine import Machine
from vfit.sources.judgement import Dropped
from vfit.sources.matrices.faulty_lines import FaultyLines
from vfit.sources.matrices.files import BugFiles
from vfit.sources.matrices.gzoltar import Coverage
from vfit.sources.matrices.mutants import read_mutants, test_key
from vfit.sources.matrices.stacks import frames_of, traces_in
from vfit.sources.real_fault import RealFaultJudge
from vfit.spectra.places import file_and_line
from vfit.spectra.recording import Recording
from vfit.store.records import BaseRecord, Outcome
from vfit.tasks.definition import task_files
from vfit.tasks.documents import Files
from vfit.tasks.fault import REAL, Difficulty, Fault, Maker, Tested, labels_for
from vfit.tasks.suite import NamedTest
from vfit.tasks.task import RecordedTask
from vfit.tasks.truth import NO_FUNCTION, Element, Truth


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
        unknown = sum(coverage.place_of(*each) not in recorded for each in set(self._faulty.lines))
        left_out = mutants.left_out + Counter({"faulty lines that the coverage lacks": unknown})
        notes = tuple(f"left out {what}: {number}" for what, number in left_out.items())
        notes += (mutants.unused,) if mutants.unused else ()
        self.conclude(
            Outcome.TESTED, "its tests were recorded", tests=len(coverage.tests), notes=notes
        )
        return ""

    def task(self) -> Files:
        coverage, place, truth = self._coverage, self.record.place, self._truth()
        # The recording tells no steps, and a test's file needs some.
        tests = [
            NamedTest(e.name, bool(f), 1)
            for e, f in zip(coverage.tests, coverage.failing, strict=True)
        ]
        content = self._recording().to_bytes()
        fault = Fault(
            REAL,
            place.category,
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
            path=(path := place.definition(REAL, 1)),
            diff_file="",
            tests_file=f"{path.stem}.tests.json",
            recording_file=f"{path.stem}.recording.npz",
            fault=fault,
        )
        return task_files(task, tests, {task.recording_file: content})

    def _truth(self) -> Truth:
        coverage = self._coverage
        lines = {place for each in self._faulty.lines if (place := coverage.place_of(*each))}
        elements = tuple(
            Element(line, line, function or NO_FUNCTION)
            for line, function in zip(coverage.lines.tolist(), coverage.functions, strict=True)
        )
        if not (faulty := [each for each in elements if each.first_line in lines]):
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
        """Where no method is known, a line's file stands for its function."""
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
        """By failing test: from Defects4J's file, or else GZoltar's, or else the kill map."""
        coverage = self._coverage
        failing = np.flatnonzero(coverage.failing).tolist()
        traces = self._mutants.traces | {at: e for at in failing if (e := coverage.tests[at].trace)}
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
