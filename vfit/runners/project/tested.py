"""Faulty projects with their tests run. All that differ from one project share its builds."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from vfit.runners.batch import CODES, Rows, row_type
from vfit.runners.effects import Comparison, Effect
from vfit.runners.project.build import ProjectBuild
from vfit.runners.project.faulty import FaultyProject
from vfit.runners.project.runs import TestRun
from vfit.runners.project.versions import Mutant, OutsideFunctions
from vfit.runners.runner import Unobservable
from vfit.runners.tested import Effort, Flip, PlacedEdit, TestedSubject, spectra_of
from vfit.syntax.probes import Probes
from vfit.syntax.program import DoesNotCompile
from vfit.syntax.terms import terms_of
from vfit.tasks.suite import Test


class TestedProject(TestedSubject):
    effort = Effort(
        lines=100,
        first_probes=3,
        promising_lines=10,
        further_probes=15,
        failing_tests=3,
        passing_tests=20,
        steps=math.inf,
        evaluations=3,
    )

    def __init__(
        self,
        build: ProjectBuild,
        faulty: FaultyProject,
        texts: Mapping[str, bytes],
        tests: Sequence[Test],
        build_seconds: float,
    ) -> None:
        """The build holds the faulty project. Raises Unobservable."""
        self._build, self._faulty, self._tests = build, faulty, tests
        start = self.clock()
        runs = self._first_runs = faulty.run_tests(build, tests)
        marks = {
            place: (elements[0][0].name, [version.mark_of(node) for version, node in elements])
            for place, elements in faulty.starting.items()
        }
        stacks = [faulty.frames(run.stack) for run in runs]
        spectra = spectra_of(tests, marks, [run.hits for run in runs], stacks)
        seconds = build_seconds + self.clock() - start
        self.observed = replace(
            spectra, cpu_seconds=seconds, terms=terms_of(spectra, texts.values())
        )
        self.steps = [run.steps for run in runs]
        self._positions = {test.name: at for at, test in enumerate(tests)}
        self._mutants: dict[PlacedEdit, Mutant] = {}
        self._compared: _Compared | None = None
        self._latest: tuple[Mutant | None, dict[str, TestRun]] = None, {}
        """A mutant with its runs, lest a command that several tests share be run twice."""

    def probes_at(self, place: int, seed: int) -> tuple[Probes, int]:
        return self._faulty.probes_at(place, seed)

    @classmethod
    def build(cls, wanted: Mapping[Self, Sequence[PlacedEdit]]) -> None:
        build = next(iter(wanted))._build
        build.versions.drop_mutants()
        for tested, mutants in wanted.items():
            starting, tested._compared = tested._faulty.starting, None
            tested._mutants = {
                each: build.versions.add_mutant(starting[each.place][0][0], each.edit)
                for each in mutants
            }
        build.rebuild()

    def is_switched(self, mutant: PlacedEdit) -> bool:
        return self._mutants[mutant].is_viable

    def effect(self, mutant: PlacedEdit, tests: Sequence[int] | None = None) -> Effect | None:
        """Only the tests that reach the mutant are run, and those that share their command."""
        if not (built := self._mutants[mutant]).is_viable:
            return None
        compared = self._comparison()
        reaching = compared.comparison.reaching(built.sites, tests)
        run = self._build.sharing_a_command(self._tests, [self._tests[each] for each in reaching])
        known = self._latest[1] if self._latest[0] is built else {}
        new = [test for test in run if test.name not in known]
        fresh = self._build.run_tests(new, self._faulty.switch, built.number, compared.runs)
        known |= {test.name: each for test, each in zip(new, fresh, strict=True)}
        self._latest = built, known
        return compared.effect([self._positions[e.name] for e in run], [known[e.name] for e in run])

    def flips(self, mutant: PlacedEdit, test: int, evaluations: Sequence[int]) -> list[Flip]:
        switches = self._faulty.switch, self._mutants[mutant].number
        earlier = {self._tests[test].name: self._first_runs[test]}
        runs = (
            run
            for each in evaluations
            for run in self._build.run_tests([self._tests[test]], *switches, earlier, each)
        )
        return [Flip(run.passed, run.evaluations, run.flipped_at) for run in runs]

    def can_flip_in(self, test: int) -> bool:
        """The evaluations of a command's run cannot be told apart by test."""
        return not self._build.case_of(self._tests[test].name).is_split

    def clock(self) -> float:
        return self._build.cpu_clock()

    def _comparison(self) -> "_Compared":
        if self._compared is None:
            runs = self._faulty.run_tests(self._build, self._tests)
            self._compared = _Compared(self._build, self._tests, runs, self._first_runs)
        return self._compared


class _Compared:
    """The runs of a faulty project in the present build, against which its mutants are held."""

    def __init__(
        self,
        build: ProjectBuild,
        tests: Sequence[Test],
        runs: Sequence[TestRun],
        first_runs: Sequence[TestRun],
    ) -> None:
        self.runs = {test.name: run for test, run in zip(tests, runs, strict=True)}
        self._marks = build.versions.mark_count
        # An output that does not repeat would kill every probe.
        self._steady = np.array(
            [a.output_hash == b.output_hash for a, b in zip(runs, first_runs, strict=True)]
        )
        blocks = [
            [v.first_mark + mark for mark in block]
            for v in build.versions.all
            for block in v.marks.block_marks
        ]
        self.comparison = Comparison(_rows(runs, self._steady, self._marks), blocks)

    def effect(self, tests: list[int], runs: Sequence[TestRun]) -> Effect:
        return self.comparison.effect(_rows(runs, self._steady[tests], self._marks), tests)


def run_projects(
    build: ProjectBuild, changed: Sequence[tuple[Mapping[str, bytes], Sequence[Test]]]
) -> list[TestedProject | str]:
    """For the changed files and the tests of each faulty project. A string says why it is none."""
    projects = list[FaultyProject | str]()
    for changes, _ in changed:
        try:
            projects.append(FaultyProject(build.versions, changes))
        except (OutsideFunctions, DoesNotCompile) as error:
            projects.append(str(error))
    start = build.cpu_clock()
    build.rebuild()
    share, found = (build.cpu_clock() - start) / len(changed), list[TestedProject | str]()
    for faulty, (changes, tests) in zip(projects, changed, strict=True):
        try:
            texts = {**build.workspace.texts, **changes}
            found.append(
                faulty
                if isinstance(faulty, str)
                else TestedProject(build, faulty, texts, tests, share)
            )
        except Unobservable as error:
            found.append(str(error))
    return found


def _rows(runs: Sequence[TestRun], steady: np.ndarray, marks: int) -> Rows:
    rows = np.zeros(len(runs), row_type(marks))
    for row, run, counts in zip(rows, runs, steady, strict=True):
        row["outcome"], row["hits"] = CODES[run.outcome], run.hits
        row["output"], row["place"] = run.output_hash * bool(counts), hash(run.stack) % 2**64
    return rows
