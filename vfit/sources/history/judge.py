"""Makes a task of a fix, if a test that passes with it fails without it."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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


@dataclass(frozen=True)
class _Opened:
    """A bug with its files at hand."""

    bug: RealBug
    project: Project
    change: Change


class HistoryJudge(RealFaultJudge):
    refuting = ()  # a task has a description of its own, under which it holds for good

    def __init__(self, bug: RealBug, root: str, record: BaseRecord, machine: Machine) -> None:
        """`root` leads from the tree's projects to the repository."""
        super().__init__(record, machine)
        self._bug, self._root = bug, root

    def check_base(self) -> str:
        """Only reads the fix. The builds belong to its one candidate."""
        self._own = self._opened(self._bug)
        self.conclude(Outcome.TESTED, "its fix changes code")
        return ""

    def task(self) -> Files:
        opened, found = self._confirmed()
        base, truth, tests = found.base, found.truth, found.health.tests()
        self.record = replace(self.record, notes=tuple(found.health.warnings()), tests=len(tests))
        texts = {name: base.get(name, text) for name, text in found.sources.items()}
        faulty = {name: text for name, text in opened.change.faulty.items() if text != base[name]}
        project, folder = opened.bug.packed.project, self.record.folder
        edit, labels = changes_in_place(diff_of_files(base, faulty)), labels_for(tests, None)
        self.family_edit = key_of({"function": truth.function, "edit": edit})
        fault = Fault(
            REAL,
            folder.category,
            truth,
            f"{project.name}@{project.commit}",
            hashes_of(texts)[min(faulty)],
            project.license,
            Tested(tools={"vfit": __version__, "clang": clang_version()}),
            labels=(*labels, Label.NEW_FEATURE) if _is_feature(opened, found) else labels,
            difficulty=Difficulty.of(sum(test.fails for test in tests), len(tests)),
            made_by=Maker.PEOPLE,
        )
        patch = project.patch + diff_of_files(opened.change.fixed, base)
        described = replace(found.project, sources=tuple(texts), commit=project.commit, patch=patch)
        path, file = folder.definition(REAL, 1), description_file(folder.name)
        files = project_task_files(path, file, texts, faulty, fault, tests)
        return _description_files(described, folder.name, self._root) | files

    def _opened(self, bug: RealBug) -> _Opened:
        project = self.resources.enter_context(bug.packed.opened())
        fixed = {name: read_bytes(project.root / name) for name in files_patched(bug.patch)}
        faulty = dict(_patched(fixed, bug.patch))
        for name, older in bug.older.items():
            faulty[name] = without_later_comments(faulty[name], older)
        change = Change(faulty, fixed, is_minimal=bug.fix.bug is not None)
        if not change.hunks:
            raise InputError("it changes only comments or layout")
        if len(change.hunks) > MAX_HUNKS and not change.is_minimal:
            raise InputError(f"it has more than the limit of {MAX_HUNKS} hunks")
        return _Opened(bug, replace(project, keeps_builds=True, may_use_ninja=True), change)

    def _confirmed(self) -> tuple[_Opened, Confirmed]:
        """The bug as its commit's tests show it, or else as today's do."""
        own = self._own
        may_redraft = own.bug.may_redraft and not self.replaces_tasks
        try:
            return own, self._tested(own, own.project)
        except Dropped as dropped:
            if dropped.outcome is not Outcome.SURVIVED:
                raise
            if may_redraft and own.bug.code.has_moved(own.bug.fix.beside):
                if found := self._otherwise():
                    return found
            elif today := self._today():
                with suppress(InputError), _ignoring(Outcome.SURVIVED, Outcome.DOES_NOT_COMPILE):
                    return today, self._trial(today, today.project)
            raise
        except InputError:
            if may_redraft and (found := self._otherwise()):
                return found
            raise

    def _otherwise(self) -> tuple[_Opened, Confirmed] | None:
        """The bug of a commit that the description does not fit. A new draft costs the most."""
        if today := self._today():
            try:
                with suppress(InputError), _ignoring(Outcome.DOES_NOT_COMPILE):
                    return today, self._tested(today, today.project)
            except Dropped as dropped:
                raise Dropped(dropped.outcome, f"with the newest tests, {dropped}") from None
        with suppress(InputError):
            for draft in drafts_for(self._own.project, self.machine.sandbox):
                with suppress(InputError):
                    return self._own, self._tested(self._own, draft)
        return None

    def _today(self) -> _Opened | None:
        with suppress(InputError):
            return self._opened(self._bug.at_newest) if self._bug.at_newest else None
        return None

    def _tested(self, opened: _Opened, project: Project) -> Confirmed:
        """The bug under a description, and if no test fails there, under AddressSanitizer."""
        try:
            return self._trial(opened, project)
        except Dropped as dropped:
            if dropped.outcome is Outcome.SURVIVED and not project.is_sanitized:
                sanitized = replace(project, tests=project.tests | {"sanitizer": "address"})
                with suppress(InputError), _ignoring(Outcome.DOES_NOT_COMPILE):
                    return self._trial(opened, sanitized)
            raise

    def _trial(self, opened: _Opened, project: Project) -> Confirmed:
        return confirm(opened.change, opened.bug.code, self.machine.sandbox, project)


@contextmanager
def _ignoring(*outcomes: Outcome) -> Iterator[None]:
    """A further try that ends in one of these ways leaves the reason that the first one gave."""
    try:
        yield
    except Dropped as dropped:
        if dropped.outcome not in outcomes:
            raise


def _is_feature(opened: _Opened, found: Confirmed) -> bool:
    fix, health = opened.bug.fix, found.health
    outputs = (health.runs[name].output for name in health.failing)
    if all(map(features.lacks_a_function, outputs)) or features.announces_a_feature(fix.subject):
        return True
    paths = (opened.project.root / name for name in fix.beside)
    tests = [read_bytes(path) for path in paths if path.is_file() and not path.is_symlink()]
    faulty = {**found.sources, **opened.change.faulty}
    changed = [faulty[name] for name in found.base]
    return not features.announces_a_fix(fix.subject) and (
        features.adds_a_name(faulty.values(), found.base.values(), tests)
        or features.changes_a_signature(changed, found.base.values(), tests)
    )


def _description_files(project: Project, name: str, root: str) -> Files:
    patch_file = f"{name}.patch" if project.patch else None
    patch = {f"{PROJECTS_FOLDER}/{patch_file}": project.patch} if patch_file else {}
    return patch | {description_file(name): project.description(root, patch_file)}


def _patched(texts: Texts, patch: bytes) -> Texts:
    with tempfile.TemporaryDirectory(prefix="vfit-patch-") as scratch:
        write_files(Path(scratch), texts.items())
        apply_patch(patch, Path(scratch))
        return {name: read_bytes(Path(scratch, name)) for name in texts}
