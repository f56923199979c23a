"""Keeps the bugs of a passing project that its tests tell apart, in two builds."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from vfit import __version__
from vfit.errors import InputError
from vfit.runners.project.bodies import BUGS_PER_BUILD, OutsideFunctions
from vfit.runners.project.body import Mutant
from vfit.runners.project.build import OWN_CODE, ProjectBuild, open_build
from vfit.runners.project.checks import doubts_about
from vfit.runners.project.faulty import FaultyProject
from vfit.runners.project.health import NAMED_FAILURES, compare_with_plain_build, examine, unsteady
from vfit.runners.project.packing import PackedProject
from vfit.runners.project.slot import Switches
from vfit.runners.project.splitting import TestRun
from vfit.sandbox.machine import Machine
from vfit.sources.judgement import CandidateEntry, Dropped, Judgement, VerifierBudget
from vfit.sources.projects.bugs import BodyBug, Bug, BugSettings, one_per_line
from vfit.sources.projects.earlier_tasks import why_outdated
from vfit.sources.source import Judge
from vfit.store.records import BaseRecord, Outcome
from vfit.syntax.change import classify
from vfit.syntax.compiler import clang_version
from vfit.syntax.program import DoesNotCompile
from vfit.syntax.tokens import Span
from vfit.tasks.definition import project_task_files
from vfit.tasks.documents import Files, key_of
from vfit.tasks.fault import Difficulty, Fault, Tested
from vfit.tasks.project import hashes_of
from vfit.tasks.suite import NamedTest
from vfit.tasks.truth import Truth
from vfit.wording import count, some

NO_BUILD = Outcome.DOES_NOT_COMPILE, "does not compile"


class ProjectJudge(Judge):
    """Judges a project's bugs. All jobs share the tests, as another might find some flaky."""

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
            self._runs = {test.name: run for test, run in self._run(self.memo).items()}
            return ""
        notes, path = self._without_bugs(), self._packed.project.path
        health = examine(build)
        if set(health.failing) - set(health.hanging):
            notes += compare_with_plain_build(build, health)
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
        bugs, unparsed = one_per_line(
            self._build.bodies, self._build.workspace.texts, self._settings
        )
        self.record = replace(self.record, unparsed=tuple(unparsed))
        self._bugs = {bug.entry(): bug for bug in bugs}
        return list(self._bugs), ""

    def judge(
        self, entries: Iterator[CandidateEntry], tasks: float, budget: VerifierBudget
    ) -> Iterator[tuple[CandidateEntry, Judgement]]:
        """A bug is first a switch in its function. If tests fail, it is built as it stands."""
        wanted, bodies = int(min(tasks, BUGS_PER_BUILD)), self._build.bodies
        bugs = {entry: self._bugs[entry] for entry in islice(entries, 3 * wanted + 10)}
        mutants = bodies.set_mutants(0, [(bug.body, bug.edit) for bug in bugs.values()])
        self._rebuild()
        failing, found = dict[CandidateEntry, set[NamedTest]](), dict[CandidateEntry, Judgement]()
        for entry, mutant in zip(bugs, mutants, strict=True):
            try:
                if len(failing) < wanted:
                    failing[entry] = self._failing_on(bugs[entry], mutant)
            except Dropped as dropped:
                found[entry] = Judgement(dropped.outcome, str(dropped))
        bodies.set_mutants(0, [])
        faulty = {}
        for entry in failing:
            found[entry] = Judgement(*NO_BUILD)
            with suppress(DoesNotCompile, OutsideFunctions):
                faulty[entry] = FaultyProject(
                    self._build, {bugs[entry].body.file: bugs[entry].text}
                )
        self._rebuild()
        for entry in (own for own in bugs if own in found):
            try:
                if entry in faulty:
                    files = self._task(
                        bugs[entry], *self._confirm(bugs[entry], faulty[entry], failing[entry])
                    )
                    found[entry] = Judgement(Outcome.TASK, "confirmed by tests", files)
            except Dropped as dropped:
                found[entry] = Judgement(dropped.outcome, str(dropped))
            yield entry, found[entry]
        for project in faulty.values():
            bodies.forget(project.switch)

    def _without_bugs(self) -> list[str]:
        bodies = self._build.bodies
        files = list(self._build.workspace.texts)
        programs = {file: program for file in files for program in bodies.configurations(file)[:1]}
        names = [
            n
            for n, program in programs.items()
            if program.is_cpp and self._settings.names_injectors
        ]
        if names and len(names) == len(programs):
            raise InputError(
                "--fault-type, --spec and --template do not apply to C++, "
                "whose bugs are made by the probe operators"
            )
        again = [
            n
            for n, program in programs.items()
            if not program.is_cpp and bodies.is_included_again(n)
        ]
        return [
            *(
                f"Not built as it stands, and gets no bugs: {name}"
                for name in files
                if name not in programs
            ),
            *(f"C++, so the chosen fault types make no bugs in: {name}" for name in names),
            *(f"Only a unit's first inclusion gets bugs in: {name}" for name in again),
            *(
                f"Has a configuration that cannot be read, and gets no bugs in it: {why}"
                for why in bodies.unread
            ),
        ]

    def _rebuild(self) -> None:
        self._build.rebuild()
        self._is_disturbed: dict[NamedTest, bool] = {}
        """Whether each of some tests fails in the present build with all switches off."""

    def _run(
        self,
        tests: list[NamedTest],
        switches: Switches = OWN_CODE,
        earlier: Mapping[str, TestRun] | None = None,
    ) -> dict[NamedTest, TestRun]:
        return dict(zip(tests, self._build.run_tests(tests, switches, earlier), strict=True))

    def _run_bug(self, tests: list[NamedTest], switches: Switches) -> dict[NamedTest, TestRun]:
        """The runs of these tests, less those that fail for the rewriting, as a linter's would."""
        runs = self._run(tests, switches, self._runs)
        unknown = (
            test for test, run in runs.items() if run.failed and test not in self._is_disturbed
        )
        for test, run in self._run(self._build.sharing_a_command(tests, unknown)).items():
            self._is_disturbed[test] = not run.passed
        return {
            test: run for test, run in runs.items() if not (run.failed and self._is_disturbed[test])
        }

    def _failing_on(self, bug: BodyBug, mutant: Mutant) -> set[NamedTest]:
        own = FaultyProject(self._build, {})
        if not own.has_built(bug.body, mutant):
            raise Dropped(*NO_BUILD)
        places = own.statements_in(bug.body.file, Span(bug.edit.start, bug.edit.end))
        if not places or not self._build.coverage.functions.keys() >= set(places):
            places = own.statements_in(bug.body.file, bug.body.node.span)
        covering = (test for test in self.memo if own.covers(self._runs[test.name], places))
        if not (reaching := self._build.sharing_a_command(self.memo, covering)):
            raise Dropped(Outcome.UNREACHABLE, "no test reaches it")
        switches = Switches(mutant=mutant.number)
        return self._failing_among(reaching, lambda tests: self._run_bug(tests, switches))

    def _failing_among(
        self, tests: list[NamedTest], runs_of: Callable[[list[NamedTest]], dict[NamedTest, TestRun]]
    ) -> set[NamedTest]:
        """The tests that a bug makes fail. Raises Dropped if none does, or over --max-failing.

        With that limit the tests run a few at a time, as each may wait for its timeout.
        """
        failing, most = set[NamedTest](), self._settings.max_failing
        while tests:
            some = self._build.sharing_a_command(tests, tests[: most and 2 * most + 2])
            failing.update(test for test, run in runs_of(some).items() if run.failed)
            if most and len(failing) > most:
                raise Dropped(Outcome.EXCLUDED, f"more than {count(most, 'test')} would catch it")
            tests = [test for test in tests if test not in some]
        if not failing:
            raise Dropped(Outcome.SURVIVED, "no test fails")
        return failing

    def _confirm(
        self, bug: BodyBug, faulty: FaultyProject, failed_before: set[NamedTest]
    ) -> tuple[Truth, list[NamedTest]]:
        [(own, body)] = faulty.changed.items()
        change = classify(own.program, bug.edit)
        if change is None or not faulty.builds:
            raise Dropped(*NO_BUILD)
        if any(
            new.program.missing_returns > old.program.missing_returns
            for old, new in zip(own.alike, body.alike, strict=True)
        ):
            raise Dropped(Outcome.UNDEFINED, "a function can end without its value")
        runs = self._run_bug(self.memo, switches := Switches(faulty.switch))
        tests = confirmed_tests(self._build, runs, switches, failed_before)
        failures = [run for run in runs.values() if run.failed]
        nodes, truth = body.elements.faulty(change)[0], body.elements.truth(change)
        places = [place for node in nodes for place in faulty.statements_in(body.file, node.head)]
        if truth is None or not any(faulty.covers(run, places) for run in failures):
            raise Dropped(Outcome.NO_TRUTH, "no failing test covers a faulty element")
        crashes = any(place in places for run in failures for _, place in faulty.frames(run)[:1])
        if crashes and self._settings.skips_crashes_on_line:
            raise Dropped(Outcome.EXCLUDED, "crashes on the faulty line")
        return faulty.truth({body.file: truth}), tests

    def _task(self, bug: Bug, truth: Truth, tests: list[NamedTest]) -> Files:
        entry, project, texts = bug.entry(), self._packed.project, self._build.workspace.texts
        file, hashes = bug.file, hashes_of(texts)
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
        path = self.record.folder.definition(entry.type, entry.number)
        return project_task_files(path, project.file_in_tree, texts, {file: bug.text}, fault, tests)


def confirmed_tests(
    build: ProjectBuild,
    runs: Mapping[NamedTest, TestRun],
    switches: Switches,
    failed_before: set[NamedTest],
) -> list[NamedTest]:
    """The tests with their outcomes in a bug's second build. Raises Dropped unless they hold."""
    if not (failures := {test: run for test, run in runs.items() if run.failed}):
        raise Dropped(Outcome.SURVIVED, "no test fails")
    if all(run.has_memory_error for run in failures.values()):
        raise Dropped(Outcome.UNDEFINED, "it fails only by memory errors")
    if not any(run.passed for run in runs.values()):
        raise Dropped(Outcome.EXCLUDED, "no test passes")
    again = build.sharing_a_command(list(runs), failures)
    flaky = unsteady(build, again, {test.name: runs[test] for test in again}, switches)
    if any(test.name in flaky for test in failures):
        raise Dropped(Outcome.UNSTABLE, "a failure does not repeat")
    if failures.keys() != failed_before:  # as where it reads what was left on the stack
        raise Dropped(Outcome.UNSTABLE, "its tests end otherwise from build to build")
    return [replace(test, fails=run.failed) for test, run in runs.items() if not run.skipped]
