"""Keeps the bugs of a passing project that its tests tell apart, in two builds."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from vfit import __version__
from vfit.errors import InputError
from vfit.runners.project.build import open_build
from vfit.runners.project.faulty import FaultyProject
from vfit.runners.project.health import NAMED_FAILURES, examine
from vfit.runners.project.packing import PackedProject
from vfit.runners.project.runs import TestRun
from vfit.runners.project.sensitivity import doubts_about
from vfit.runners.project.versions import BUGS_PER_BUILD, Mutant, OutsideFunctions
from vfit.sandbox.machine import Machine
from vfit.sources.judgement import CandidateEntry, Dropped, Judgement, VerifierBudget
from vfit.sources.projects.bugs import Bug, BugSettings, one_per_line
from vfit.sources.projects.earlier_tasks import why_outdated
from vfit.sources.projects.task_writer import project_task_files
from vfit.sources.source import Judge
from vfit.store.records import BaseRecord, Outcome
from vfit.syntax.change import classify
from vfit.syntax.compiler import clang_version
from vfit.syntax.program import DoesNotCompile
from vfit.tasks.documents import Files, key_of
from vfit.tasks.fault import Difficulty, Fault, Tested
from vfit.tasks.project import hashes_of
from vfit.tasks.suite import NamedTest
from vfit.tasks.truth import Truth
from vfit.wording import some

_NO_BUILD = Outcome.DOES_NOT_COMPILE, "does not compile"


class ProjectJudge(Judge):
    """Its memo is the tests, which another job might find flaky, or of another length."""

    memo: list[NamedTest]

    def __init__(
        self, packed: PackedProject, settings: BugSettings, record: BaseRecord, machine: Machine
    ) -> None:
        super().__init__(record, machine)
        self._packed, self._settings = packed, settings

    def check_base(self) -> str:
        project = self._packed.opened()
        opening = open_build(
            self.resources.enter_context(project),
            self.machine.sandbox,
            watches_reads=not self.memo,
        )
        build = self._build = self.resources.enter_context(opening)
        if self.memo:
            build.rebuild()
            self._runs = {test.name: run for test, run in self._run(self.memo).items()}
            return ""
        notes, path = self._without_bugs(), self._packed.project.path
        health = examine(build)
        self.record = replace(self.record, notes=(*notes, *health.warnings()))
        if failing := [name for name in health.failing if name not in health.hanging]:
            raise InputError(
                f"{path}: bugs are injected into a project that passes, "
                f"and these tests fail: {some(failing, NAMED_FAILURES)}; see 'vfit localize'"
            )
        self.record = replace(self.record, notes=(*self.record.notes, *doubts_about(build, health)))
        self.memo, self._runs = [test for test in health.tests() if not test.fails], health.runs
        if (used := len(self.memo)) < 2:
            raise InputError(
                f"{path}: a bug must fail one test and pass another, which takes two tests"
            )
        left_out = health.left_out + len(health.failing)
        read = build.workspace.project.facts(build.workspace.files_read())
        reads = key_of({**read, "tests": list(build.cases)})
        self.conclude(
            Outcome.TESTED, "its tests pass", tests=used, tests_left_out=left_out, reads=reads
        )
        return ""

    def replay(self, tasks: Mapping[str, Files]) -> dict[str, str]:
        names = {test.name for test in self.memo}
        return why_outdated(tasks, self._build.workspace.project, names, self.machine)

    def prepare(self, wanted: Collection[str]) -> tuple[list[CandidateEntry], str]:
        bugs, unparsed = one_per_line(self._build.versions, self._settings)
        self.record = replace(self.record, unparsed=tuple(unparsed))
        self._bugs = {bug.entry(): bug for bug in bugs}
        return list(self._bugs), ""

    def judge(
        self, entries: Iterator[CandidateEntry], tasks: float, budget: VerifierBudget
    ) -> Iterator[tuple[CandidateEntry, Judgement]]:
        """A bug is first a switch in its function. If tests fail, it is built as it stands."""
        wanted, versions = int(min(tasks, BUGS_PER_BUILD)), self._build.versions
        bugs = {entry: self._bugs[entry] for entry in islice(entries, 3 * wanted + 10)}
        mutants = {entry: versions.add_mutant(bug.version, bug.edit) for entry, bug in bugs.items()}
        self._build.rebuild()
        failing, found = dict[CandidateEntry, set[NamedTest]](), dict[CandidateEntry, Judgement]()
        for entry, mutant in mutants.items():
            try:
                if len(failing) < wanted:
                    failing[entry] = self._failing_on(mutant)
            except Dropped as dropped:
                found[entry] = Judgement(dropped.outcome, str(dropped))
        versions.drop_mutants()
        faulty = {}
        for entry in failing:
            found[entry] = Judgement(*_NO_BUILD)
            with suppress(DoesNotCompile, OutsideFunctions):
                faulty[entry] = FaultyProject(
                    versions, {bugs[entry].version.file: bugs[entry].text}
                )
        if faulty:
            self._build.rebuild()
        for entry in (each for each in bugs if each in found):
            try:
                if entry in faulty:
                    files = self._task(
                        entry, *self._confirm(bugs[entry], faulty[entry], failing[entry])
                    )
                    found[entry] = Judgement(Outcome.TASK, "confirmed by tests", files)
            except Dropped as dropped:
                found[entry] = Judgement(dropped.outcome, str(dropped))
            yield entry, found[entry]
        versions.drop_others()

    def _without_bugs(self) -> list[str]:
        versions = self._build.versions
        programs = versions.programs
        names = [
            n for n, each in programs.items() if each.is_cpp and self._settings.names_injectors
        ]
        if len(names) == len(programs):
            raise InputError(
                "--fault-type, --spec and --template do not apply to C++, "
                "whose bugs are made by the probe operators"
            )
        again = [n for n, e in programs.items() if not e.is_cpp and versions.is_included_again(n)]
        return [
            *(f"C++, so the chosen fault types make no bugs in: {name}" for name in names),
            *(f"Only a unit's first inclusion gets bugs in: {name}" for name in again),
        ]

    def _run(
        self,
        tests: list[NamedTest],
        version: int = 0,
        mutant: int = 0,
        earlier: Mapping[str, TestRun] | None = None,
    ) -> dict[NamedTest, TestRun]:
        return dict(zip(tests, self._build.run_tests(tests, version, mutant, earlier), strict=True))

    def _failing_on(self, mutant: Mutant) -> set[NamedTest]:
        if not mutant.is_viable:
            raise Dropped(*_NO_BUILD)
        if not (reaching := self._build.affected(self.memo, self._runs, mutant.sites)):
            raise Dropped(Outcome.UNREACHABLE, "no test reaches it")
        runs = self._run(reaching, 0, mutant.number, self._runs)
        if not (failing := {test for test, run in runs.items() if run.failed}):
            raise Dropped(Outcome.SURVIVED, "no test fails")
        return failing

    def _confirm(
        self, bug: Bug, faulty: FaultyProject, failed_before: set[NamedTest]
    ) -> tuple[Truth, list[NamedTest]]:
        [(own, version)] = faulty.changed.items()
        change = classify(own.program, bug.edit)
        if change is None or not faulty.builds:
            raise Dropped(*_NO_BUILD)
        if any(
            new.program.missing_returns > old.program.missing_returns
            for old, new in zip(own.alike, version.alike, strict=True)
        ):
            raise Dropped(Outcome.UNDEFINED, "a function can end without its value")
        runs = self._run(self.memo, faulty.switch, 0, self._runs)
        if not (failures := {test: each for test, each in runs.items() if each.failed}):
            raise Dropped(Outcome.SURVIVED, "no test fails")
        if all(each.has_memory_error for each in failures.values()):
            raise Dropped(Outcome.UNDEFINED, "it fails only by memory errors")
        if not any(each.passed for each in runs.values()):
            raise Dropped(Outcome.EXCLUDED, "no test passes")
        # With all the time that a test may take, lest a slow one count as failing.
        again = self._run(self._build.sharing_a_command(self.memo, failures), faulty.switch)
        if not all(again[test].failed for test in failures):
            raise Dropped(Outcome.UNSTABLE, "a failure does not repeat")
        if failures.keys() != failed_before:  # as where it reads what was left on the stack
            raise Dropped(Outcome.UNSTABLE, "its tests end otherwise from build to build")
        marks = [e for node in version.elements.faulty(change)[0] for e in version.marks_of(node)]
        truth = version.elements.truth(change)
        if truth is None or not any(each.hits[marks].any() for each in failures.values()):
            raise Dropped(Outcome.NO_TRUTH, "no failing test covers a faulty element")
        crashes = any(each.stack[:1] == (mark,) for each in failures.values() for mark in marks)
        if crashes and self._settings.skips_crashes_on_line:
            raise Dropped(Outcome.EXCLUDED, "crashes on the faulty line")
        tests = [
            replace(test, fails=each.failed) for test, each in runs.items() if not each.skipped
        ]
        return faulty.truth({version.file: truth}), tests

    def _task(self, entry: CandidateEntry, truth: Truth, tests: list[NamedTest]) -> Files:
        bug, project, texts = self._bugs[entry], self._packed.project, self._build.workspace.texts
        file, hashes = bug.version.file, hashes_of(texts)
        fault = Fault(
            bug.type,
            project.name,
            truth,
            f"{project.name}/{file}",
            hashes[file],
            project.license,
            Tested(tools={"vfit": __version__, "clang": clang_version()}),
            difficulty=Difficulty.of(sum(test.fails for test in tests), len(tests)),
            made_by=bug.made_by,
        )
        path = self.record.place.definition(entry.type, entry.number)
        return project_task_files(path, project.file_in_tree, texts, {file: bug.text}, fault, tests)
