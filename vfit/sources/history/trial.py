"""Finds the tests that a real bug makes fail, and the part of its fix that they need.

The faulty version gets the one full build. The other versions are built on top of it, and undone.
"""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, groupby
from pathlib import Path

from vfit.errors import InputError
from vfit.runners.project.build import MAX_STEPS, OWN_CODE, ProjectBuild, open_build
from vfit.runners.project.command import TestCommand
from vfit.runners.project.drafting.cutting import counts_failures, heed_counted_failures
from vfit.runners.project.drafting.layout import code_files, sources_of
from vfit.runners.project.execution import Order
from vfit.runners.project.faulty import FaultyProject
from vfit.runners.project.health import REPEATS, Health, Repeats, examine, first_runs, unsteady
from vfit.runners.project.sparing import outputs_beside, sparing
from vfit.runners.project.splitting import TestRun, runs_of, tests_in, up_to_the_last
from vfit.runners.runs import Ending
from vfit.sandbox.sandbox import Sandbox
from vfit.sources.history.fixes import Code
from vfit.sources.history.minimize import minimized
from vfit.sources.judgement import Dropped
from vfit.spectra.places import file_and_line, place
from vfit.store.records import Outcome
from vfit.syntax.hunks import LineHunk, line_hunks, with_hunks
from vfit.syntax.repair import Rejected
from vfit.syntax.tokens import Tokens, is_name, logical_lines
from vfit.tasks.base import expand
from vfit.tasks.project import Project
from vfit.tasks.suite import NamedTest
from vfit.tasks.truth import Truth
from vfit.wording import some

MAX_BUILDS = 100
_QUICK_SUITE_SECONDS = 1
"""The time of a suite up to which its passing tests are repeated too."""
_PATIENCE = 2
"""How many times its time limit a busy test of the faulty version gets before it hangs."""

Texts = Mapping[str, bytes]
Hunks = tuple[tuple[str, LineHunk], ...]


@dataclass(frozen=True)
class Change:
    """The files that a fix changes, before and after it."""

    faulty: Texts
    fixed: Texts
    is_minimal: bool
    """Whether it is taken whole. If not, the hunks that no test needs are taken out."""

    @cached_property
    def hunks(self) -> Hunks:
        return tuple(
            (name, hunk)
            for name, text in self.faulty.items()
            for hunk in line_hunks(text, self.fixed[name])
        )

    @cached_property
    def groups(self) -> list[Hunks]:
        """The hunks that add or remove the same name, as those of a renaming do."""
        lines = {name: logical_lines(text) for name, text in self.faulty.items()}
        by_name = defaultdict[bytes, Hunks](tuple)
        for file, hunk in self.hunks:
            sides = lines[file][hunk.old.start : hunk.old.stop], hunk.new
            old, new = (set(Tokens(b"".join(side)).words) for side in sides)
            for name in sorted(filter(is_name, old ^ new)):
                by_name[name] += ((file, hunk),)
        return list(by_name.values())

    def applying(self, hunks: Hunks) -> Texts:
        if self.is_minimal:
            return self.fixed
        return {
            name: with_hunks(text, (hunk for file, hunk in hunks if file == name))
            for name, text in self.faulty.items()
        }


@dataclass(frozen=True)
class Confirmed:
    """A bug that tests show."""

    project: Project
    """The fixed project, with the settings under which the tests show the bug."""
    sources: Texts
    """The ranked files of the faulty version."""
    base: Texts
    """The changed files with just the needed hunks."""
    truth: Truth
    health: Health


def confirm(change: Change, code: Code, sandbox: Sandbox, project: Project) -> Confirmed:
    """Raises Dropped or Rejected, and InputError if the description does not fit the project."""
    with _faulty_build(project, change, code, sandbox) as (build, sources):
        return _Trial(build, change).confirm(sources)


@contextmanager
def _faulty_build(
    project: Project, change: Change, code: Code, sandbox: Sandbox
) -> Iterator[tuple[ProjectBuild, Texts]]:
    """The build of the faulty version, and the sources that this build reads."""
    present = [
        name for name in project.sources if any(map(Path.is_file, expand(name, project.root)))
    ]
    named = replace(project, sources=tuple(present)).texts()
    others = [name for name in code_files(project.root) if code.is_source(name)]
    wider = replace(project, sources=(*named, *others, *change.fixed))
    with ExitStack() as resources:
        try:
            build = resources.enter_context(open_build(wider, sandbox, change.faulty))
        except InputError:
            _require_working(wider, sandbox)
            raise Dropped(Outcome.DOES_NOT_COMPILE, "it does not build without the fix") from None
        workspace = build.workspace
        ranked = workspace.sources_read() & named.keys()
        if unnamed := set(others) - named.keys():
            ranked |= unnamed.intersection(sources_of(workspace, build.cases.values()))
        yield build, {name: text for name, text in workspace.texts.items() if name in ranked}


def _require_working(project: Project, sandbox: Sandbox) -> None:
    """Raises InputError unless the project builds, and its tests can be listed."""
    try:
        with open_build(project, sandbox):
            pass
    except InputError as error:
        reason = str(error).removeprefix(f"{project.path}: ")
        lead = "its tests cannot be listed: " if reason.startswith("tests.") else ""
        raise InputError(lead + reason) from error


class _Trial:
    def __init__(self, build: ProjectBuild, change: Change) -> None:
        self._build, self._change = build, change
        self._wholes = self._first_runs()
        """The first run of each command on the faulty version."""
        self._passing = dict[str, dict[str, TestRun]]()
        """The tests that pass with the whole fix, by their command."""
        self._too_slow, self._broken = list[str](), list[str]()
        """The commands that take too long with the whole fix, and those that fail with it."""

    def confirm(self, sources: Texts) -> Confirmed:
        build, change = self._build, self._change
        self._heed_counted_failures()
        with build.undoing_builds():
            self._try_the_fix()
        is_quick = sum(run.seconds for run in self._wholes.values()) < _QUICK_SUITE_SECONDS
        names = {command: list(own) for command, own in self._passing.items() if own}
        health = examine(build, names, Repeats.ALL if is_quick else Repeats.FAILING, self._wholes)
        health.without_code = [name for name in health.without_code if name in sources]
        self._repeat_hangs(health)
        if not health.failing:
            raise Dropped(Outcome.UNSTABLE, "no test fails reliably")
        base = change.applying(self._needed_hunks(health))
        mended = {name: text for name, text in base.items() if text != change.faulty[name]}
        if unranked := sorted(mended.keys() - sources.keys()):
            raise Rejected(f"the fix changes a file that is not among the sources: {unranked[0]}")
        fault = build.bodies.real_fault(sources, mended)
        if not (fault.is_in_definition or self._is_run(fault.truth, health)):
            raise Rejected("no failing test runs a changed statement")
        return Confirmed(build.workspace.project, sources, base, fault.truth, health)

    def _first_runs(self) -> dict[TestCommand, TestRun]:
        cases = list(self._build.cases.values())
        runs = first_runs(self._build, cases, patience=_PATIENCE)
        return dict(zip(cases, runs, strict=True))

    def _build_the_fix(self) -> None:
        if self._build.build_plainly(self._change.applying(self._change.hunks)).status != 0:
            raise Dropped(Outcome.DOES_NOT_COMPILE, "it does not build with the fix")

    def _heed_counted_failures(self) -> None:
        """Has a command fail that exits with 0, but counts failures without the fix alone."""
        build, wholes = self._build, self._wholes.items()
        if doubtful := [case for case, run in wholes if not case.lines and counts_failures(run)]:
            with build.undoing_builds():
                self._build_the_fix()
                runs = build.run_all([Order(case, OWN_CODE, MAX_STEPS) for case in doubtful])
            pairs = zip(doubtful, runs, strict=True)
            if unheeded := [case for case, run in pairs if not counts_failures(run)]:
                heed_counted_failures(build, unheeded)
                self._wholes = self._first_runs()

    def _repeat_hangs(self, health: Health) -> None:
        """Repeats the failing tests of commands that hang, for a time that the fix's runs give."""
        case_of = self._build.case_of
        hanging = {name for name in health.failing if self._wholes[case_of(name)].hangs}
        for _ in range(REPEATS - 1):
            for name in sorted(hanging.difference(self._not_passing(hanging))):
                hanging.remove(name)
                health.flaky.append(name)
                del health.runs[name]
        health.hanging = [name for name in health.hanging if name not in health.flaky]

    def _try_the_fix(self) -> None:
        """Finds the tests that pass with the fix, as soon as it is known to mend one."""
        build = self._build
        first = {
            case.name: runs_of(tests_in(case, whole), case, whole)
            for case, whole in self._wholes.items()
        }
        failing = [command for command, runs in first.items() if any(run.failed for run in runs)]
        if failing:
            self._build_the_fix()
            self._note_passing(failing)
        if not (mended := self._mended(failing)):
            if self._too_slow:
                reason = "a test nears or passes its timeout with the fix, and is tried again"
                raise Dropped(Outcome.TIMEOUT, f"{reason}: {some(self._too_slow)}")
            if not any(run.passed for runs in first.values() for run in runs):
                raise InputError("no test passes with the fix")
            reason = "no test fails without the fix"
            if self._broken:
                reason += f": {some(self._broken)} fails with it too, which may hide a test"
            raise Dropped(Outcome.SURVIVED, reason)
        tests = self._tests_up_to(mended)
        flaky = unsteady(build, tests, self._runs_with_the_fix, stops_early=True)
        for own in self._passing.values():
            for name in flaky & own.keys():
                del own[name]
        if mended <= flaky:
            raise Dropped(Outcome.UNSTABLE, "the failures also come with the fix")
        self._note_passing([command for command in first if command not in failing])
        self._passing = {command: self._passing[command] for command in first}

    def _note_passing(self, commands: Collection[str]) -> None:
        cases = [self._build.cases[command] for command in commands]
        wholes = self._build.run_all([Order(case, OWN_CODE, MAX_STEPS) for case in cases])
        for case, whole in zip(cases, wholes, strict=True):
            names = tests_in(case, whole)
            runs = zip(names, runs_of(names, case, whole), strict=True)
            self._passing[case.name] = {name: run for name, run in runs if run.passed}
            if whole.failed or any(part.failed for part in whole.parts.values()):
                self._broken.append(case.name)
            is_slow = 2 * whole.seconds > (case.seconds or self._build.workspace.project.timeout)
            if whole.outcome is Ending.TIMED_OUT or (is_slow and self._wholes[case].hangs):
                self._too_slow.append(case.name)
            if is_slow and self._wholes[case].hangs:
                self._passing[case.name] = {}

    def _mended(self, commands: Iterable[str]) -> set[str]:
        """The tests of these commands that fail without the fix, and pass with it."""
        found = set[str]()
        for case in (self._build.cases[command] for command in commands):
            names = list(self._passing[case.name])
            runs = zip(names, runs_of(names, case, self._wholes[case]), strict=True)
            found.update(name for name, run in runs if run.failed)
        return found

    @property
    def _runs_with_the_fix(self) -> dict[str, TestRun]:
        return {name: run for own in self._passing.values() for name, run in own.items()}

    def _tests_up_to(self, wanted: Container[str]) -> list[NamedTest]:
        """The wanted tests, and those before them in their commands."""
        names = (name for own in self._passing.values() for name in up_to_the_last(own, wanted))
        return [NamedTest(name, False, MAX_STEPS) for name in names]

    def _not_passing(self, names: Collection[str]) -> Iterator[str]:
        """The named tests that fail or are skipped in the present build, quickest command first."""
        build, earlier = self._build, self._runs_with_the_fix
        commands = groupby(self._tests_up_to(names), lambda test: build.case_of(test.name).name)
        by_command = [list(tests) for _, tests in commands]
        for tests in sorted(by_command, key=lambda tests: earlier[tests[0].name].seconds):
            runs = zip(
                tests, build.run_tests(tests, earlier=earlier, stops_early=True), strict=True
            )
            yield from (test.name for test, run in runs if test.name in names and not run.passed)

    def _needed_hunks(self, health: Health) -> Hunks:
        """The hunks that it takes to pass all tests. Only tests that have failed judge a try."""
        build, change, builds = self._build, self._change, count(1)
        if change.is_minimal or len(change.hunks) == 1:
            return change.hunks
        judging, built = set(health.failing), Hunks()
        unreliable = *health.flaky, *health.disturbed, *health.failing_only_alone
        all_tests = self._runs_with_the_fix.keys() - unreliable

        def compiles(hunks: Hunks) -> bool:
            nonlocal built
            if next(builds) > MAX_BUILDS:
                reason = f"finding the hunks that tests need takes more than {MAX_BUILDS} builds"
                raise Dropped(Outcome.TIMEOUT, reason)
            return build.build_plainly(change.applying(built := hunks)).status == 0

        def suffices(hunks: Hunks) -> bool | None:
            return not any(self._not_passing(judging)) if compiles(hunks) else None

        spared = outputs_beside(build, {build.case_of(name).name for name in judging})
        with build.undoing_builds():
            while True:
                with sparing(build, spared):
                    needed = minimized(change.hunks, suffices, change.groups)
                if needed == change.hunks:
                    return needed
                if (spared or needed != built) and not compiles(needed):
                    if not spared:
                        raise Dropped(Outcome.UNSTABLE, "its build does not repeat")
                elif broken := set(self._not_passing(all_tests - judging)):
                    judging |= broken
                else:
                    return needed
                spared = set()

    def _is_run(self, truth: Truth, health: Health) -> bool:
        """Whether a failing test runs a faulty element. The build may have further sources."""
        files = list(self._build.workspace.texts)
        faulty = (file_and_line(at) for element in truth.faulty for at in element.lines)
        places = [place(files.index(truth.files[index]), line) for index, line in faulty]
        project = FaultyProject(self._build, {})
        return any(project.covers(health.runs[name], places) for name in health.failing)
