"""The fixes in a project's history, as a source of faults. Each fixed commit is a base."""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

from vfit.errors import InputError
from vfit.runners.project.drafting.layout import is_build_file
from vfit.runners.project.packing import PackedProject
from vfit.sources.history.collected import bugscpp_defects, defects4c_commits, swebench_records
from vfit.sources.history.fixes import (
    Code,
    Fix,
    Overwritten,
    PassedOver,
    changed_lines,
    is_source,
    reverting,
)
from vfit.sources.history.judge import HistoryJudge, RealBug, description_file
from vfit.sources.history.search import Search, commits_of
from vfit.sources.imported import kept_and_skipped, report_skipped, tasks_of
from vfit.sources.source import Conclusion, FaultSource, ReadBase, Traits
from vfit.store.journal import History
from vfit.store.publisher import Publisher
from vfit.store.records import BaseRecord, Outcome
from vfit.tasks.checkout import lacking_in
from vfit.tasks.diff import signature
from vfit.tasks.documents import key_of, read_bytes
from vfit.tasks.fault import REAL, EvidenceLevel
from vfit.tasks.git import (
    commit_named,
    commits_in,
    existing,
    files_at,
    files_differing,
    files_patched,
    folder_in_repository,
    path_from_git,
    text_at,
)
from vfit.tasks.inputs import Entry
from vfit.tasks.project import PROJECT_FILE, Project, descriptions_in, read_description, with_root
from vfit.tasks.task import ProjectTask
from vfit.tasks.tree import PROJECTS_FOLDER
from vfit.wording import count, some


class HistorySource(FaultSource):
    name, kind = "history", ProjectTask.kind

    def __init__(self, repository: Path, description: Path | None, tree: Path) -> None:
        """A source without entries, until one of its `add_` methods is called."""
        repository = repository.resolve()
        self._git_folder = path_from_git(repository, "--absolute-git-dir")
        if not (description := description or repository / PROJECT_FILE).is_file():
            raise InputError(f"{description}: no such file; 'vfit init' drafts one for --project")
        if tree.resolve() == repository:
            raise InputError(f"--out {tree}: is the repository itself; choose another folder")
        project, self._tree = read_description(description, repository), tree
        self._stored = dict(descriptions_in(tree))
        self._own = _bugs_of(project, self._stored)
        names = [self._stored[path].get("name", project.name) for path in self._own]
        is_renamed = names and project.name not in names
        self._project = replace(project, name=min(names)) if is_renamed else project
        self._root = os.path.relpath(repository, (tree / PROJECTS_FOLDER).resolve())
        self._ranges = [
            (set(commits_in(repository, era["commits"])), era) for era in self._project.history
        ]
        self.entries = []
        self._fixes, self._passed_over = dict[str, Fix](), dict[str, str]()
        self._noun = "commit"
        self._lines = dict[str, set[bytes]]()
        """The lines that each base's bug changes, by its label."""
        self._families = dict[str, str]()
        """Fixes that may be of one bug are a family, so that the later ones know its task."""

    def add_commits(self, named: Sequence[str], revisions: str | None, most: int | None) -> None:
        """Named commits are tried whatever they change. Without any, the range is all commits."""
        root, self.max_bases_with_tasks = self._project.root, most
        chosen = commits_of(root, list(dict.fromkeys(commit_named(root, name) for name in named)))
        searches = bool(revisions or not named)
        history = commits_in(root, revisions or "HEAD") if searches or self._newest else []
        searched = commits_of(root, history)
        self._add(Search(searched, self._code_at).fixes(list(chosen.values()), searches))

    def add_bugscpp(self, checkout: Path, name: str) -> None:
        self._noun = "defect"
        self._add(bugscpp_defects(checkout, name, self._project.root))

    def add_defects4c(self, checkout: Path, name: str) -> None:
        present = []
        for commit in defects4c_commits(checkout, name):
            try:
                present.append(commit_named(self._project.root, commit))
            except InputError:
                self._passed_over[commit[:10]] = f"the repository lacks its commit: {commit}"
        if present:
            self.add_commits(present, None, None)

    def add_swebench(self, records: Path) -> None:
        self._noun = "record"
        self._add(swebench_records(records, self._project.root))

    def _add(self, found: Iterable[Fix | PassedOver]) -> None:
        category, entries, imported = self._project.name, dict[str, Entry](), self._imported()
        for fix in found:
            if not isinstance(fix, Fix):
                self._passed_over[fix[0]] = fix[1]
                continue
            path, name = self._git_folder / "HEAD", f"{category}-{fix.name}"
            others = imported[fix.made_in or fix.commit]
            if name not in others and (twin := self._twin_of(fix, others)):
                self._passed_over[fix.name] = f"the tree has its bug from another import: {twin}"
                continue
            stored = self._stored.get(self._tree / description_file(name), {})
            if fix.made_in and name in others:  # a task keeps its tests as the history grows
                if fix.newest and "fix" in stored:
                    fix = replace(fix, newest=stored["commit"])
                else:
                    fix = replace(fix, commit=stored["commit"])
            label = f"{category}/{fix.name}"
            entries[label], self._fixes[label] = Entry(path, path, label, category, name), fix
        self.entries = list(entries.values())

    def _imported(self) -> dict[str, list[str]]:
        """The names of the tree's bases, by the commits that fix them."""
        found = defaultdict(list)
        for path, stated in self._stored.items():
            found[stated.get("fix") or stated.get("commit", "")].append(path.stem)
        return found

    def _twin_of(self, fix: Fix, names: Iterable[str]) -> str | None:
        """The base for this fix that the other of `import git` and `import bugscpp` has made."""
        for name in () if fix.mend else names:
            if name.endswith(f"-{(fix.made_in or fix.commit)[:10]}") != bool(fix.made_in):
                with suppress(InputError):
                    own = changed_lines(reverting(fix, self._code_at(fix.commit)))
                    if own & self._lines_of_task(name):
                        return name
        return None

    def _lines_of_task(self, base: str) -> set[bytes]:
        diffs = (self._tree / REAL / "c" / self._project.name / base).glob("*.diff")
        return changed_lines(b"".join(map(read_bytes, diffs)))

    @cached_property
    def _newest(self) -> tuple[str, frozenset[str]] | None:
        """The commit that the description is taken to be for, and its files."""
        with suppress(InputError):
            commit = commit_named(self._project.root, "HEAD")
            return commit, frozenset(files_at(self._project.root, commit))
        return None

    def _code_at(self, commit: str) -> Code:
        """The code of a commit, with the settings of the first range that holds it."""
        for commits, settings in self._ranges:
            if commit in commits:
                return Code(self._project.with_settings(settings), None)
        return Code(self._project, self._newest and self._newest[1])

    def _is_of_another_era(self, commit: str, code: Code) -> bool:
        """Whether a commit's files differ from those that the description relies on."""
        if code.newest is None or not self._newest:
            return False
        project = code.project
        differing = files_differing(project.root, commit, self._newest[0])
        absent = set(differing).difference(files_at(project.root, commit))
        stated = f"{project.sources} {project.build} {project.tests}"
        return any(map(is_build_file, differing)) or any(
            name in stated or f"{name.partition('/')[0]}/" in stated for name in absent
        )

    def _bug(self, fix: Fix) -> RealBug:
        patch, older = reverting(fix, code := self._code_at(fix.commit)), dict[str, bytes]()
        project = replace(code.project, commit=fix.commit, patch=fix.setup, history=())
        if fix.made_in not in ("", fix.commit):
            project, names = replace(project, fix=fix.made_in), files_patched(patch)
            older = {n: text_at(project.root, f"{fix.made_in}^", fix.files[n]) for n in names}
        may_redraft = self._is_of_another_era(fix.commit, code)
        return RealBug(PackedProject(project), patch, fix, code, may_redraft, older)

    def read(self, entry: Entry) -> ReadBase:
        try:
            bug = self._bug(fix := self._fixes[entry.label])
        except Overwritten:
            bug = self._bug(fix := replace(fix, commit=fix.made_in))
        with suppress(InputError):
            if fix.newest not in ("", fix.commit):
                bug = replace(bug, at_newest=self._bug(replace(fix, commit=fix.newest)))
        project, patch = bug.packed.project, bug.patch
        self._lines[entry.label] = changed_lines(patch)
        setup, changes = (
            signature(diff[max(diff.find(b"diff --git"), 0) :]) for diff in (fix.setup, patch)
        )
        facts = {
            "description": project.description(""),
            "is_given": fix.bug is not None,
            "setup": setup,
            "bug": changes,
        }
        return ReadBase.of(facts, partial(HistoryJudge, bug, self._root))

    def recognize(self, history: History) -> None:
        for label, record in history.bases.items():
            if record.family and record.category == self._project.name and history.tasks(label):
                self._families[label] = record.family
                self._lines[label] = self._lines_of_task(record.name)

    def traits(self, entry: Entry) -> Traits:
        own, family = self._lines[entry.label], key_of({"bug": entry.label})
        for label, known in self._families.items():
            if 2 * len(own & self._lines[label]) > min(len(own), len(self._lines[label])):
                family = known
                break
        return Traits(self._families.setdefault(entry.label, family), "", EvidenceLevel.TESTED)

    def has_base(self, record: BaseRecord) -> bool:
        path = self._tree / description_file(record.name)
        stated = self._stored.get(path)
        return path in self._own or bool(
            stated and (path.parent / stated.get("root", ".")).is_dir()
        )

    def begin(self, publisher: Publisher) -> None:
        for path in self._own:
            self._point_here(description_file(path.stem), publisher)

    def describe(self, entry: Entry, publisher: Publisher) -> None:
        """A task that comes back may have been set aside before the repository moved."""
        if (self._tree / (name := description_file(entry.name))).is_file():
            self._point_here(name, publisher)

    def _point_here(self, name: str, publisher: Publisher) -> None:
        publisher.rewrite(name, with_root(read_bytes(self._tree / name), self._root))

    def conclusion(self, history: History, tree: Path) -> Conclusion:
        kept, skipped = kept_and_skipped(self.entries, history)
        tasks = count(tasks_of(self.entries, history), "task")
        name = self._project.name
        for entry in self.entries:
            if entry.name in skipped and (lacking := self._lacking(entry, history)):
                reason, _, detail = skipped[entry.name].partition(":")
                skipped[entry.name] = f"{reason}, and the clone lacks data: {lacking}.{detail}"
        skipped |= {f"{name}-{fix}": reason for fix, reason in self._passed_over.items()}
        details = report_skipped(skipped, self._noun, tree, f"{name}-{self._noun}s")
        tried = count(len(kept) + len(skipped), self._noun)
        return Conclusion(details, f"{tasks} in {tree}, from {tried}.")

    def _lacking(self, entry: Entry, history: History) -> str:
        """The files and submodules whose absence may be why a tried commit gave no task."""
        if entry.label in self._lines and Outcome.DUPLICATE not in history.outcomes(entry.label):
            with suppress(InputError):
                return some(lacking_in(self._project.root, self._fixes[entry.label].commit))
        return ""

    def status(self, history: History) -> int:
        return int(not kept_and_skipped(self.entries, history)[0])


def _bugs_of(project: Project, stored: Mapping[Path, dict[str, Any]]) -> list[Path]:
    """The descriptions of a tree that are of this project, whatever it or its folder was called.

    Their commit is in its repository, and has one of their sources below its root.
    """
    top = folder_in_repository(project.root)
    wanted = [
        (path, f"{stated['commit']}:{top}{source}")
        for path, stated in stored.items()
        if "commit" in stated
        and not _is_other_part(path.parent / stated.get("root", "."), project.root)
        for source in stated["sources"]
        if is_source(source, project) or stated.get("name") == project.name
    ]
    present = existing(project.root, [name for _, name in wanted])
    return list(dict.fromkeys(path for path, name in wanted if name in present))


@cache
def _is_other_part(one: Path, other: Path) -> bool:
    """Whether two roots lie at different places in their repositories."""
    try:
        return folder_in_repository(one) != folder_in_repository(other)
    except InputError:  # it has moved
        return False
