"""A project with a test suite, as a source of faults. All of it is one base."""

import os
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from vfit.errors import InputError
from vfit.inject.choice import choose_injectors
from vfit.inject.spec import ALL
from vfit.runners.project.packing import PackedProject
from vfit.sources.projects.bugs import BugSettings
from vfit.sources.projects.definitions import DefinitionJudge
from vfit.sources.projects.earlier_tasks import name_in_tree
from vfit.sources.projects.judge import ProjectJudge
from vfit.sources.source import Conclusion, FaultSource, Policy, ReadBase
from vfit.store.journal import History
from vfit.store.publisher import Publisher
from vfit.store.records import Outcome
from vfit.tasks.documents import read_bytes
from vfit.tasks.inputs import Entry
from vfit.tasks.project import project_file, read_description, read_project, with_root
from vfit.tasks.task import ProjectTask
from vfit.tasks.tree import PROJECTS_FOLDER, BaseFolder, definitions_in
from vfit.wording import count
from vfit.workers.pool import Tools


class ProjectSource(FaultSource):
    name, kind = "projects", ProjectTask.kind
    tools = Tools(coccinelle=True)
    replays_tasks = True

    def __init__(
        self,
        inputs: Sequence[Path],
        tree: Path,
        fault_type: Sequence[str] = (),
        spec: Sequence[Path] = (),
        template: Path | None = None,
        max_per_type: int | None = None,
        max_tasks: int | None = None,
        skip_crashes_on_line: bool = False,
        seed: int = 0,
        music: bool = False,
        max_failing: int | None = None,
        real_mix: bool = False,
        definitions: bool = False,
    ) -> None:
        is_named = bool(fault_type or spec or template)
        if music and is_named:
            raise InputError("--music: takes the place of --fault-type, --spec and --template")
        if definitions and (is_named or music or real_mix):
            raise InputError("--definitions: has fault types of its own; give it a run by itself")
        [path, *_] = filter(None, map(project_file, inputs))
        if len(inputs) > 1:
            raise InputError(f"{path} is a project: give it alone")
        project = read_project(path)
        project.texts()  # a slip in its sources is an error before any work
        project = self._project = replace(project, name=name_in_tree(project, tree))
        self._tree, self._packed = tree, PackedProject(project)
        self._root = os.path.relpath(project.root.resolve(), (tree / PROJECTS_FOLDER).resolve())
        self._require_room()
        self.entries = [Entry(path, path.resolve(), project.name, project.name, project.name)]
        self._settings = BugSettings(
            choose_injectors([ALL] if real_mix and not is_named else fault_type, spec, template),
            is_named,
            skip_crashes_on_line,
            seed,
            music,
            max_failing,
            real_mix,
        )
        choosing = {
            "injectors": [injector.facts() for injector in self._settings.injectors],
            "names_injectors": self._settings.names_injectors,
            "seed": seed,
            "max_per_type": max_per_type,
            "max_tasks": max_tasks,
        }
        flags = {"music": music, "real_mix": real_mix, "definitions": definitions}
        choosing |= {name: True for name, is_given in flags.items() if is_given}
        judging: dict[str, object] = {"skips_crashes_on_line": skip_crashes_on_line}
        judging |= {"max_failing": max_failing} if max_failing else {}
        self.policy = Policy(judging, choosing, max_per_type, max_tasks)
        judge = DefinitionJudge if definitions else ProjectJudge
        self._base = ReadBase.of(project.facts(), partial(judge, self._packed, self._settings))

    def read(self, entry: Entry) -> ReadBase:
        return self._base

    def begin(self, publisher: Publisher) -> None:
        """Points the tasks to where the project is now, if it has only moved."""
        name, known = self._project.file_in_tree, publisher.base(self._project.name)
        if not known or not self.is_unchanged(self._base, known):
            return
        if (self._tree / name).is_file():
            publisher.rewrite(name, with_root(read_bytes(self._tree / name), self._root))
        elif known.finished:
            self.describe(self.entries[0], publisher)

    def describe(self, entry: Entry, publisher: Publisher) -> None:
        """A description that says the same already keeps its comments and layout."""
        name, new = self._project.file_in_tree, self._project.description(self._root)
        with suppress(InputError):  # there is none, or it is damaged
            if read_description(self._tree / name, Path()).description(self._root) == new:
                publisher.rewrite(name, with_root(read_bytes(self._tree / name), self._root))
                return
        publisher.supersede(entry.label, name, new)

    def status(self, history: History) -> int:
        return 2 if history.bases[self._project.name].outcome is Outcome.UNUSABLE else 0

    def conclusion(self, history: History, tree: Path) -> Conclusion:
        if self.status(history):
            return Conclusion([], "")
        label = self._project.name
        reasons = Counter(record.reason for record in history.candidates[label].values())
        in_all = len(definitions_in(tree))
        return Conclusion(
            [f"{number:6} {reason}" for reason, number in reasons.most_common()],
            f"Kept {count(history.outcomes(label)[Outcome.TASK], 'task')} "
            f"from {count(reasons.total(), 'candidate')}; {tree} has {in_all} in all.",
        )

    def _require_room(self) -> None:
        root, other = self._project.root.resolve(), None
        if self._tree.resolve() == root:
            raise InputError(f"--out {self._tree}: is the project itself; choose another folder")
        if self._project.path.resolve() == (self._tree / self._project.file_in_tree).resolve():
            raise InputError(
                f"{self._project.path}: is where the tree keeps its own description; "
                "give the project's, or use another --out"
            )
        described, name = self._tree / self._project.file_in_tree, self._project.name
        is_known = name in History(self._tree).bases or BaseFolder(name, name).definitions(
            self._tree
        )
        with suppress(InputError):  # there is none, or it has been moved
            other = read_project(described).root.resolve()
        if os.path.lexists(described) and not (is_known or other):
            raise InputError(f"{described}: is not vfit's, and in the way; move it away")
        if other not in (None, root):
            raise InputError(
                f"--out {self._tree}: has another project named {self._project.name}, in {other}; "
                "give this one another name, or use another --out"
            )
