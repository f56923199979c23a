"""Makes a task of a fix, if a test that passes with it fails without it."""

import tempfile
from collections.abc import Collection, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from vfit import __version__
from vfit.errors import InputError
from vfit.runners.project.build import MAX_STEPS, open_build
from vfit.runners.project.drafting.draft import redrafted
from vfit.runners.project.drafting.layout import code_files, sources_of
from vfit.runners.project.faulty import FaultyProject
from vfit.runners.project.health import examine, unsteady
from vfit.runners.project.packing import PackedProject
from vfit.runners.project.splitting import TestRun, runs_of, tests_in
from vfit.runners.runs import Ending
from vfit.sandbox.machine import Machine
from vfit.sources.history import features
from vfit.sources.history.fixes import Code, Fix, changes_in_place, without_later_comments
from vfit.sources.history.minimize import minimized
from vfit.sources.imported import RealFaultJudge
from vfit.sources.judgement import Dropped
from vfit.store.records import BaseRecord, Outcome
from vfit.syntax.compiler import clang_version
from vfit.syntax.hunks import LineHunk, line_hunks, with_hunks
from vfit.syntax.repair import Rejected
from vfit.tasks.base import expand
from vfit.tasks.definition import project_task_files
from vfit.tasks.diff import diff_of_files
from vfit.tasks.documents import Files, key_of, read_bytes, write_files
from vfit.tasks.fault import REAL, Difficulty, Fault, Label, Maker, Tested, labels_for
from vfit.tasks.git import apply_patch, files_patched
from vfit.tasks.project import Project, hashes_of
from vfit.tasks.suite import NamedTest
from vfit.tasks.tree import PROJECTS_FOLDER
from vfit.tasks.truth import Truth
from vfit.wording import some

MAX_HUNKS, MAX_BUILDS = 40, 150

Texts = Mapping[str, bytes]
Hunks = tuple[tuple[str, LineHunk], ...]
Names = dict[str, list[str]]
"""The names of tests, by their command."""


@dataclass(frozen=True)
class RealBug:
    packed: PackedProject
    """The fixed project."""
    patch: bytes
    """The patch from the fixed project to the faulty one."""
    fix: Fix
    code: Code
    may_redraft: bool
    """Whether a description that fails may just be too new for the commit."""
    older: Texts
    """The patched files as they were before the fix, if the tests are of a later commit."""
    at_newest: "RealBug | None" = None
    """The same bug with today's tests, which are tried if none of these fails."""

    @property
    def is_minimal(self) -> bool:
        """Whether the patch is taken whole. If not, the hunks that no test needs are taken out."""
        return self.fix.bug is not None


def description_file(name: str) -> str:
    """The description in the tree for the base of that name."""
    return f"{PROJECTS_FOLDER}/{name}.yml"


class HistoryJudge(RealFaultJudge):
    refuting = ()  # a task has a description of its own, under which it holds for good

    def __init__(self, bug: RealBug, root: str, record: BaseRecord, machine: Machine) -> None:
        """`root` leads from the tree's projects to the repository."""
        super().__init__(record, machine)
        self._bug, self._root = bug, root
        self._building = ExitStack()
        """What the one open build holds."""
        self._notes = list[str]()

    def check_base(self) -> str:
        project = replace(
            self.resources.enter_context(self._bug.packed.opened()), keeps_builds=True
        )
        self.resources.callback(self._building.close)  # before the project's files go
        self._fixed = {
            name: read_bytes(project.root / name) for name in files_patched(self._bug.patch)
        }
        self._faulty = dict(_patched(self._fixed, self._bug.patch))
        for name, older in self._bug.older.items():
            self._faulty[name] = without_later_comments(self._faulty[name], older)
        self._hunks = tuple(
            (name, hunk)
            for name, text in self._faulty.items()
            for hunk in line_hunks(text, self._fixed[name])
        )
        if not self._hunks:
            raise InputError("it changes only comments or layout")
        if len(self._hunks) > MAX_HUNKS and not self._bug.is_minimal:
            raise InputError(f"it has more than the limit of {MAX_HUNKS} hunks")
        try:
            self._run_with_the_fix(project)
        except InputError:
            may_redraft = self._bug.may_redraft and not self.replaces_tasks
            self._building.close()
            if not (draft := may_redraft and redrafted(project, self.machine.sandbox)):
                raise
            self._run_with_the_fix(draft)
            self._notes.append("The description does not fit this commit, so it got a new draft.")
        return ""

    def _open_build(self, project: Project) -> None:
        """Builds the fixed project, and finds which of its sources the build reads."""
        self._building.close()
        present = [
            pattern
            for pattern in project.sources
            if any(map(Path.is_file, expand(pattern, project.root)))
        ]
        named = replace(project, sources=tuple(present)).texts()
        others = [name for name in code_files(project.root) if self._bug.code.is_source(name)]
        try:
            wider = replace(project, sources=(*named, *others, *self._fixed))
            self._build = self._building.enter_context(open_build(wider, self.machine.sandbox))
        except InputError as error:
            reason = str(error).removeprefix(f"{project.path}: ")
            lead = "its tests cannot be listed: " if reason.startswith("tests.") else ""
            raise InputError(lead + reason) from error
        workspace = self._build.workspace
        ranked = workspace.sources_read() & named.keys()
        if unnamed := set(others) - named.keys():
            ranked |= unnamed.intersection(sources_of(workspace, self._build.cases.values()))
        self._project = project
        self._sources = {name: text for name, text in workspace.texts.items() if name in ranked}

    def _run_with_the_fix(self, project: Project) -> None:
        """Finds the tests that pass with the fix. Raises InputError if there is none."""
        self._open_build(project)
        build = self._build
        self._passing, left_out = Names(), len(build.disabled)
        self._too_slow, self._fixed_runs = list[str](), dict[str, TestRun]()
        build.counts = False  # only the faulty project needs its coverage
        for command, case in build.cases.items():
            names = tests_in(case, whole := build.run(case))
            runs = runs_of(names, case, whole)
            self._fixed_runs.update(zip(names, runs, strict=True))
            if passing := [name for name, run in zip(names, runs, strict=True) if run.passed]:
                self._passing[command] = passing
            self._too_slow += [command] if whole.outcome is Ending.TIMED_OUT else []
            left_out += len(names) - len(passing)
        if not (used := sum(map(len, self._passing.values()))):
            raise InputError(self._why_too_slow() or "no test passes with the fix")
        self.conclude(
            Outcome.TESTED, "tests pass with the fix", tests=used, tests_left_out=left_out
        )

    def _why_too_slow(self) -> str:
        if not self._too_slow:
            return ""
        return f"a test passes its timeout with the fix, and is tried again: {some(self._too_slow)}"

    def _tests_of(self, commands: Collection[str]) -> list[NamedTest]:
        """The tests of these commands that pass with the whole fix."""
        names = (name for command in commands for name in self._passing[command])
        return [NamedTest(name, False, MAX_STEPS) for name in names]

    def _run(self, commands: Collection[str]) -> dict[str, TestRun]:
        tests = self._tests_of(commands)
        return {
            test.name: run for test, run in zip(tests, self._build.run_tests(tests), strict=True)
        }

    def _not_passing(self, commands: Collection[str]) -> set[str]:
        return {name for name, run in self._run(commands).items() if not run.passed}

    def _commands_of(self, names: Collection[str]) -> list[str]:
        return [command for command, own in self._passing.items() if not set(own).isdisjoint(names)]

    def _rebuild(self, texts: Texts) -> None:
        """Builds texts that have built before."""
        if self._build.build_plainly(texts).status != 0:
            raise Dropped(Outcome.UNSTABLE, "its build does not repeat")

    def _broken_by_the_fault(self) -> set[str]:
        """The tests that never pass with the fault, and always with the fix. Flaky ones go."""
        if self._build.build_plainly(self._faulty).status != 0:
            raise Dropped(Outcome.DOES_NOT_COMPILE, "it does not build without the fix")
        runs = self._run(self._passing)
        if not (seen := {name for name, run in runs.items() if not run.passed}):
            if reason := self._why_too_slow():
                raise Dropped(Outcome.TIMEOUT, reason)
            raise Dropped(Outcome.SURVIVED, "no test fails without the fix")
        tests = self._tests_of(self._commands_of(seen))
        broken = seen - unsteady(self._build, tests, runs)
        self._rebuild(self._fixed)
        broken -= unsteady(self._build, tests, self._fixed_runs)
        if not broken:
            raise Dropped(Outcome.UNSTABLE, "the failures do not repeat, or also come with the fix")
        self._leave_out(seen - broken)
        self._lacks_a_function = all(
            features.lacks_a_function(runs[name].output) for name in broken
        )
        return broken

    def _broken_at_all(self) -> set[str]:
        """The tests that the fault breaks, if need be under AddressSanitizer or of today."""
        try:
            return self._broken_by_the_fault()
        except Dropped as dropped:
            if dropped.outcome is not Outcome.SURVIVED:
                raise
            with suppress(InputError):
                if not self._project.is_sanitized:
                    tests = self._project.tests | {"sanitizer": "address"}
                    self._run_with_the_fix(replace(self._project, tests=tests))
                    return self._broken_at_all()
            with suppress(InputError):
                if self._bug.at_newest:
                    self._bug, self._notes = self._bug.at_newest, []
                    self.check_base()
                    return self._broken_at_all()
            raise

    def _leave_out(self, names: set[str]) -> None:
        kept = {
            command: [name for name in own if name not in names]
            for command, own in self._passing.items()
        }
        self._passing = {command: own for command, own in kept.items() if own}

    def _needed_fix(self, broken: set[str]) -> Texts:
        """The faulty texts with just the hunks that it takes to pass all tests."""
        if self._bug.is_minimal:
            return self._fixed
        commands, builds = self._commands_of(broken), count(1)

        def suffices(hunks: Hunks) -> bool | None:
            if next(builds) > MAX_BUILDS:
                reason = f"finding the hunks that tests need takes more than {MAX_BUILDS} builds"
                raise Dropped(Outcome.TIMEOUT, reason)
            built = self._build.build_plainly(self._with(hunks))
            return None if built.status else not self._not_passing(commands)

        while True:
            if not suffices(self._hunks):
                raise Dropped(
                    Outcome.UNSTABLE, "its tests do not pass on its changes to code alone"
                )
            self._rebuild(base := self._with(minimized(self._hunks, suffices)))
            others = self._not_passing(
                [command for command in self._passing if command not in commands]
            )
            if not others:
                return base
            commands += self._commands_of(others)

    def _with(self, hunks: Hunks) -> Texts:
        return {
            name: with_hunks(text, (hunk for file, hunk in hunks if file == name))
            for name, text in self._faulty.items()
        }

    def _observed(self, base: Texts) -> tuple[Truth, list[NamedTest]]:
        """The truth and the tests, from a fresh copy, as a test may read what earlier runs left."""
        changed = {name: text for name, text in base.items() if text != self._faulty[name]}
        if unranked := sorted(changed.keys() - self._sources.keys()):
            raise Rejected(f"the fix changes a file that is not among the sources: {unranked[0]}")
        project = replace(self._project, sources=tuple(self._sources))
        self._building.close()
        with open_build(project, self.machine.sandbox, changes=self._faulty) as build:
            faulty = FaultyProject(build, {})
            fault = faulty.real_fault(changed)
            health = examine(build, self._passing)
        self.record = replace(self.record, notes=(*self._notes, *health.warnings()))
        if not health.failing:
            raise Dropped(Outcome.UNSTABLE, "in a fresh copy, no test fails reliably")
        places = [place for element in fault.truth.faulty for place in element.lines]
        is_run = any(faulty.covers(health.runs[name], places) for name in health.failing)
        if not (is_run or fault.is_in_definition):
            raise Rejected("no failing test runs a changed statement")
        return fault.truth, health.tests()

    def _is_feature(self, base: Texts) -> bool:
        fix = self._bug.fix
        if self._lacks_a_function or features.announces_a_feature(fix.subject):
            return True
        paths = (self._project.root / name for name in fix.beside)
        tests = (read_bytes(path) for path in paths if path.is_file() and not path.is_symlink())
        faulty = {**self._sources, **self._faulty}.values()
        return not features.announces_a_fix(fix.subject) and features.adds_a_name(
            faulty, base.values(), tests
        )

    def task(self) -> Files:
        base = self._needed_fix(self._broken_at_all())
        folder, (truth, tests) = self.record.folder, self._observed(base)
        texts = {name: base.get(name, text) for name, text in self._sources.items()}
        faulty = {name: self._faulty[name] for name in base if base[name] != self._faulty[name]}
        project, labels = self._bug.packed.project, labels_for(tests, None)
        edit = changes_in_place(diff_of_files(base, faulty))
        self.family_edit = key_of({"function": truth.function, "edit": edit})
        fault = Fault(
            REAL,
            folder.category,
            truth,
            f"{project.name}@{project.commit}",
            hashes_of(texts)[min(faulty)],
            project.license,
            Tested(tools={"vfit": __version__, "clang": clang_version()}),
            labels=(*labels, Label.NEW_FEATURE) if self._is_feature(base) else labels,
            difficulty=Difficulty.of(sum(test.fails for test in tests), len(tests)),
            made_by=Maker.PEOPLE,
        )
        patch = project.patch + diff_of_files(self._fixed, base)
        described = replace(self._project, sources=tuple(texts), commit=project.commit, patch=patch)
        path, file = folder.definition(REAL, 1), description_file(folder.name)
        files = project_task_files(path, file, texts, faulty, fault, tests)
        return _description_files(described, folder.name, self._root) | files


def _description_files(project: Project, name: str, root: str) -> Files:
    patch_file = f"{name}.patch" if project.patch else None
    patch = {f"{PROJECTS_FOLDER}/{patch_file}": project.patch} if patch_file else {}
    return patch | {description_file(name): project.description(root, patch_file)}


def _patched(texts: Texts, patch: bytes) -> Texts:
    with tempfile.TemporaryDirectory(prefix="vfit-patch-") as scratch:
        write_files(Path(scratch), texts.items())
        apply_patch(patch, Path(scratch))
        return {name: read_bytes(Path(scratch, name)) for name in texts}
