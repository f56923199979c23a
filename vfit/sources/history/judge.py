"""Makes a task of a fix, if a test that passes with it fails without it."""

import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from vfit import __version__
from vfit.errors import InputError
from vfit.runners.project.drafting.eras import drafts_for
from vfit.runners.project.packing import PackedProject
from vfit.sandbox.machine import Machine
from vfit.sources.history import features
from vfit.sources.history.fixes import Code, Fix, changes_in_place, without_later_comments
from vfit.sources.history.trial import Change, Confirmed, Texts, confirm
from vfit.sources.imported import RealFaultJudge
from vfit.sources.judgement import Dropped
from vfit.store.records import BaseRecord, Outcome
from vfit.syntax.compiler import clang_version
from vfit.tasks.definition import project_task_files
from vfit.tasks.diff import diff_of_files
from vfit.tasks.documents import Files, key_of, read_bytes, write_files
from vfit.tasks.fault import REAL, Difficulty, Fault, Label, Maker, Tested, labels_for
from vfit.tasks.git import apply_patch, files_patched
from vfit.tasks.project import Project, hashes_of
from vfit.tasks.tree import PROJECTS_FOLDER

MAX_HUNKS = 40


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


def description_file(name: str) -> str:
    """The description in the tree for the base of that name."""
    return f"{PROJECTS_FOLDER}/{name}.yml"


class HistoryJudge(RealFaultJudge):
    refuting = ()  # a task has a description of its own, under which it holds for good

    def __init__(self, bug: RealBug, root: str, record: BaseRecord, machine: Machine) -> None:
        """`root` leads from the tree's projects to the repository."""
        super().__init__(record, machine)
        self._bug, self._root = bug, root

    def check_base(self) -> str:
        """Only reads the fix. The builds belong to its one candidate."""
        bug, self._notes = self._bug, list[str]()
        opened = self.resources.enter_context(bug.packed.opened())
        self._project = replace(opened, keeps_builds=True)
        fixed = {name: read_bytes(opened.root / name) for name in files_patched(bug.patch)}
        faulty = dict(_patched(fixed, bug.patch))
        for name, older in bug.older.items():
            faulty[name] = without_later_comments(faulty[name], older)
        self._change = Change(faulty, fixed, is_minimal=bug.fix.bug is not None)
        if not self._change.hunks:
            raise InputError("it changes only comments or layout")
        if len(self._change.hunks) > MAX_HUNKS and not self._change.is_minimal:
            raise InputError(f"it has more than the limit of {MAX_HUNKS} hunks")
        self.conclude(Outcome.TESTED, "its fix changes code")
        return ""

    def task(self) -> Files:
        found = self._confirmed()
        base, truth, tests, change = found.base, found.truth, found.health.tests(), self._change
        notes = *self._notes, *found.health.warnings()
        self.record = replace(self.record, notes=notes, tests=len(tests))
        texts = {name: base.get(name, text) for name, text in found.sources.items()}
        faulty = {name: text for name, text in change.faulty.items() if text != base[name]}
        project, labels, folder = (
            self._bug.packed.project,
            labels_for(tests, None),
            self.record.folder,
        )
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
            labels=(*labels, Label.NEW_FEATURE) if self._is_feature(found) else labels,
            difficulty=Difficulty.of(sum(test.fails for test in tests), len(tests)),
            made_by=Maker.PEOPLE,
        )
        patch = project.patch + diff_of_files(change.fixed, base)
        described = replace(self._project, sources=tuple(texts), commit=project.commit, patch=patch)
        path, file = folder.definition(REAL, 1), description_file(folder.name)
        files = project_task_files(path, file, texts, faulty, fault, tests)
        return _description_files(described, folder.name, self._root) | files

    def _confirmed(self) -> Confirmed:
        """The bug as tests show it, if need be under AddressSanitizer or with today's tests."""
        try:
            return self._with_fitting_description()
        except Dropped as dropped:
            if dropped.outcome is not Outcome.SURVIVED:
                raise
            for attempt in self._under_sanitizer, self._with_todays_tests:
                if found := _unless_it_survives(attempt):
                    return found
            raise

    def _with_fitting_description(self) -> Confirmed:
        try:
            return self._with(self._project)
        except InputError:
            if self._bug.may_redraft and not self.replaces_tasks:
                self._notes = ["The description does not fit this commit, so it got a new draft."]
                for draft in drafts_for(self._project, self.machine.sandbox):
                    with suppress(InputError):
                        return self._with(draft)
            raise

    def _under_sanitizer(self) -> Confirmed | None:
        if (project := self._project).is_sanitized:
            return None
        return self._with(replace(project, tests=project.tests | {"sanitizer": "address"}))

    def _with_todays_tests(self) -> Confirmed | None:
        if not self._bug.at_newest:
            return None
        self._bug = self._bug.at_newest
        self.check_base()
        return self._confirmed()

    def _with(self, project: Project) -> Confirmed:
        self._project = project
        return confirm(project, self._change, self._bug.code, self.machine.sandbox)

    def _is_feature(self, found: Confirmed) -> bool:
        fix, health = self._bug.fix, found.health
        outputs = (health.runs[name].output for name in health.failing)
        if all(map(features.lacks_a_function, outputs)) or features.announces_a_feature(
            fix.subject
        ):
            return True
        paths = (self._project.root / name for name in fix.beside)
        tests = (read_bytes(path) for path in paths if path.is_file() and not path.is_symlink())
        faulty = {**found.sources, **self._change.faulty}.values()
        return not features.announces_a_fix(fix.subject) and features.adds_a_name(
            faulty, found.base.values(), tests
        )


def _unless_it_survives(attempt: Callable[[], Confirmed | None]) -> Confirmed | None:
    """A further attempt that cannot be built leaves the reason that the first one gave."""
    try:
        return attempt()
    except InputError:
        return None
    except Dropped as dropped:
        if dropped.outcome in (Outcome.SURVIVED, Outcome.DOES_NOT_COMPILE):
            return None
        raise


def _description_files(project: Project, name: str, root: str) -> Files:
    patch_file = f"{name}.patch" if project.patch else None
    patch = {f"{PROJECTS_FOLDER}/{patch_file}": project.patch} if patch_file else {}
    return patch | {description_file(name): project.description(root, patch_file)}


def _patched(texts: Texts, patch: bytes) -> Texts:
    with tempfile.TemporaryDirectory(prefix="vfit-patch-") as scratch:
        write_files(Path(scratch), texts.items())
        apply_patch(patch, Path(scratch))
        return {name: read_bytes(Path(scratch, name)) for name in texts}
