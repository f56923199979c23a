"""The fixes in a project's history, as a source of faults. Each fixed commit is a base."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from vfit.errors import InputError
from vfit.runners.project.packing import PackedProject
from vfit.sources.history.fixes import FixCommit, bugscpp_defects, commits_of, is_source, reverting
from vfit.sources.history.judge import HistoryJudge, RealBug, description_file
from vfit.sources.imported import kept_and_skipped, report_skipped, tasks_of
from vfit.sources.source import Conclusion, FaultSource, ReadBase
from vfit.store.journal import History
from vfit.store.publisher import Publisher
from vfit.store.records import BaseRecord
from vfit.tasks.diff import signature
from vfit.tasks.documents import read_bytes
from vfit.tasks.fault import REAL
from vfit.tasks.git import commit_named, commits_in, existing, folder_in_repository, git
from vfit.tasks.inputs import Entry
from vfit.tasks.project import PROJECT_FILE, Project, descriptions_in, read_description, with_root
from vfit.tasks.task import ProjectTask
from vfit.tasks.tree import PROJECTS_FOLDER
from vfit.wording import count


class HistorySource(FaultSource):
    name, kind = "history", ProjectTask.kind

    def __init__(self, repository: Path, description: Path | None, tree: Path) -> None:
        """A source without entries, until `add_commits` or `add_bugscpp` is called."""
        repository = repository.resolve()
        self._git_folder = os.fsdecode(git(repository, "rev-parse", "--absolute-git-dir").strip())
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
        self._fixes, self._passed_over = dict[str, FixCommit](), dict[str, str]()
        self._noun = "commit"

    def add_commits(self, named: Sequence[str], revisions: str | None, most: int | None) -> None:
        """Named commits are tried whatever they change. Without any, the range is all commits."""
        root, self.max_bases_with_tasks = self._project.root, most
        chosen = [commit_named(root, name) for name in named]
        others = commits_in(root, revisions or "HEAD") if revisions or not named else []
        found = list(commits_of(root, list(dict.fromkeys(chosen + others))))
        for at, fix in enumerate(found):
            if isinstance(fix, FixCommit) and fix.commit not in chosen:
                reason = fix.why_no_candidate(self._at(fix))
                found[at] = (fix.name, reason) if reason else fix
        self._add(found)

    def add_bugscpp(self, checkout: Path, name: str) -> None:
        self._noun = "defect"
        self._add(bugscpp_defects(checkout, name, self._project.root))

    def _add(self, found: Iterable[FixCommit | tuple[str, str]]) -> None:
        category, entries, imported = self._project.name, [], self._imported()
        for fix in found:
            if not isinstance(fix, FixCommit):
                self._passed_over[fix[0]] = fix[1]
                continue
            path, name = Path(self._git_folder, "HEAD"), f"{category}-{fix.name}"
            others = imported[fix.commit]
            if name not in others and (twin := self._twin_of(fix, others)):
                self._passed_over[fix.name] = f"the tree has its bug from another import: {twin}"
                continue
            entries.append(Entry(path, path, f"{category}/{fix.name}", category, name))
            self._fixes[entries[-1].label] = fix
        self.entries = entries

    def _imported(self) -> dict[str, list[str]]:
        """The names of the tree's bases, by their commits."""
        found = defaultdict(list)
        for path, stated in self._stored.items():
            found[stated.get("commit", "")].append(path.stem)
        return found

    def _twin_of(self, fix: FixCommit, names: Iterable[str]) -> str | None:
        """The base of the same commit that the other importer made of the same code, if any."""
        for name in names:
            if name.endswith(f"-{fix.commit[:10]}") == (fix.bug is None):
                continue  # the same importer made it
            for path in self._tree.glob(f"{REAL}/c/*/{name}/*.diff"):
                own = _changed_lines(reverting(fix, self._at(fix)))
                if own & _changed_lines(read_bytes(path)):
                    return name
        return None

    def _at(self, fix: FixCommit) -> Project:
        """The project at a commit, with the settings of the first range that holds it."""
        settings = next((era for commits, era in self._ranges if fix.commit in commits), {})
        project = self._project.with_settings(settings)
        return replace(project, commit=fix.commit, patch=fix.setup, history=())

    def read(self, entry: Entry) -> ReadBase:
        project = self._at(fix := self._fixes[entry.label])
        patch, is_given = reverting(fix, project), fix.bug is not None
        bug = RealBug(PackedProject(project), patch, is_given, fix.looks_like_a_feature)
        setup, changes = (
            signature(diff[max(diff.find(b"diff --git"), 0) :]) for diff in (fix.setup, patch)
        )
        facts = {
            "description": project.description(""),
            "is_given": is_given,
            "setup": setup,
            "bug": changes,
        }
        return ReadBase.of(facts, partial(HistoryJudge, bug, self._root))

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
        skipped |= {f"{name}-{fix}": reason for fix, reason in self._passed_over.items()}
        details = report_skipped(skipped, self._noun, tree, f"{name}-{self._noun}s")
        tried = count(len(kept) + len(skipped), self._noun)
        return Conclusion(details, f"{tasks} in {tree}, from {tried}.")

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


def _changed_lines(diff: bytes) -> set[bytes]:
    """The changed lines that have a word in them, without their signs."""
    found = re.findall(rb"^(?!\+\+\+ |--- )[+-](.*\w.*)", diff, re.MULTILINE)
    return {line.strip() for line in found}
