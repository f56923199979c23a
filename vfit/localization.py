"""Finds the fault in one program: a task, a C file or a project."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from vfit.analyses.observe import analyse, before_probes, prepare
from vfit.errors import InputError, VfitError
from vfit.evaluate.cache import CacheEntry, default_cache
from vfit.evaluate.observer import usable_tests
from vfit.localize.catalogue import FIRST_RANKING, Localizer
from vfit.report.view import Ranked, RankingView
from vfit.runners.catalogue import subject_of
from vfit.runners.engine import OUT_OF_TIME, Engine
from vfit.runners.project.driver import ProjectSubject
from vfit.runners.project.packing import PackedProject
from vfit.runners.runner import Subject
from vfit.runners.runs import NothingFails, Unobservable
from vfit.runners.single_file.driver import SingleFileSubject
from vfit.runners.single_file.own_tests import GivenTests
from vfit.sandbox.limits import Deadline
from vfit.sandbox.machine import Machine
from vfit.spectra.analyses import A_PROJECT
from vfit.spectra.budget import GUIDED, Budget
from vfit.spectra.observations import SOURCE, Observations, Ranking
from vfit.syntax.terms import terms_of
from vfit.tasks.base import TASK_SUFFIXES, programs_named_by, read_program, read_source
from vfit.tasks.cache import prune
from vfit.tasks.definition import read_task
from vfit.tasks.documents import load_yaml
from vfit.tasks.inputs import files_below
from vfit.tasks.project import is_of_tree, project_file, read_project
from vfit.tasks.source import DataModel
from vfit.tasks.stdio_files import BUGGY_FILE, stdio_files_in
from vfit.tasks.suite import Test, read_suite
from vfit.tasks.task import Task, data_model_of
from vfit.workers.local import RECURSION_LIMIT, local_machine

DEFAULT_LOCALIZER = "combined"
REFINING_SECONDS = 60
"""The time after a project's first ranking in which `vfit localize` refines it, by default."""


@dataclass(frozen=True)
class Localization:
    """A ranking of one program's lines. It is empty if no test fails."""

    ranking: Ranking
    observed: Observations
    texts: dict[str, bytes]
    """The files whose lines are ranked."""
    shortfalls: list[str]
    """The reasons why an analysis did not apply, or was cut short."""

    @cached_property
    def view(self) -> RankingView:
        return RankingView(self.ranking, self.observed, self.texts)

    @property
    def lines(self) -> list[Ranked]:
        return self.view.lines

    @property
    def functions(self) -> list[Ranked]:
        return self.view.functions


OnFirst = Callable[[Localization], None]
"""Hears of a project's first ranking, before any probe is built."""


def localize(
    subject: Subject,
    localizer: Localizer,
    budget: Budget,
    machine: Machine,
    cache: Path,
    on_first: OnFirst | None = None,
) -> Localization:
    """Build, run, probe, rank. Raises Unobservable."""
    observed = subject.recorded(budget) or _observed(subject, budget, machine, cache, on_first)
    if isinstance(observed, Unobservable):
        raise observed
    if lacking := localizer.lacking(observed):
        if lacking == A_PROJECT:
            raise InputError("the localizer applies only to a project that can be run")
        raise InputError(f"the localizer is not applicable, as the program lacks {lacking}")
    observed = _with_terms(observed, texts := subject.texts(), localizer)
    ranking = localizer(observed)
    return Localization(ranking, observed, texts, localizer.shortfalls(observed))


def _observed(
    subject: Subject, budget: Budget, machine: Machine, cache: Path, on_first: OnFirst | None
) -> Observations | Unobservable:
    """Tests that have yet to be found are always run, since only that shows how they end now."""
    entry = None if subject.tests is None else CacheEntry(cache, subject, subject.tests, budget)
    if entry and (found := entry.load()):
        return found
    is_worth_keeping = entry or budget.probes_per_line or budget.analyses
    if is_worth_keeping:
        subject.identity()  # a project notes its files now, lest the user edit them meanwhile
    with subject.built([subject], machine) as [driver]:  # build
        engine = Engine(driver, machine.deadline)  # run
        if is_worth_keeping and not entry:  # with the same files, they may run other lines
            seen = np.packbits(np.asarray(engine.observed.coverage)).tobytes()
            entry = CacheEntry(cache, subject, engine.baseline.tests, budget, seen)
        lacking = entry.lacking() if entry else budget
        if on_first and engine.baseline.traces and GUIDED in lacking.analyses:
            first = before_probes(engine)
            on_first(Localization(FIRST_RANKING(first), first, subject.texts(), []))
        [prepared] = prepare([engine], lacking)  # build probes
        fresh = analyse(prepared)  # run them
    if not entry:
        return fresh
    observed = entry.completed(fresh, is_whole=not machine.deadline.has_passed)
    if cache == default_cache():
        prune(cache)
    return observed


def _with_terms(
    observed: Observations, texts: Mapping[str, bytes], localizer: Localizer
) -> Observations:
    """A project's terms cost more than its coverage, so it gets only those that are used."""
    reads_all = SOURCE in localizer.needs
    has_all = len(observed.terms.counts) or SOURCE in observed.lacks
    # The features of projects read no terms.
    if has_all or not (reads_all or (localizer.has_features and not observed.has_signals)):
        return observed
    wanted = None if reads_all else observed.spectrum.ef > 0
    return replace(observed, terms=terms_of(observed, texts.values(), wanted=wanted))


@dataclass(frozen=True)
class Target:
    """What a user's path stands for."""

    path: Path
    subject: Subject
    files: list[Path]
    """The files that the subject is read from."""
    task: Task | None = None
    folder: Path | None = None
    """The root of a project that is no task."""

    @property
    def source_folder(self) -> Path:
        """The folder from which the subject's files are named. A project's task has none."""
        if self.task:
            return Path() if self.subject.names_files else self.task.path.parent
        names = self.subject.texts()
        return self.folder or next(file for file in self.files if file.name in names).parent

    def explaining(self, failing: Sequence[str]) -> "Target":
        """The target without its other failing tests, if any are named."""
        if not failing:
            return self
        if not isinstance(self.subject, ProjectSubject):
            raise InputError("--failing applies only to a project, whose tests have names")
        return replace(self, subject=replace(self.subject, failing=tuple(failing)))

    def localize(
        self,
        localizer: Localizer,
        budget: Budget,
        cache: Path,
        deadline: Deadline,
        cores: int,
        on_first: OnFirst | None = None,
    ) -> Localization:
        """Localizes it in this process. Errors name the path."""
        sys.setrecursionlimit(max(sys.getrecursionlimit(), RECURSION_LIMIT))
        # A single file's server answers fastest on one core.
        with local_machine(cores if self.subject.names_files else 1) as machine:
            try:
                found = localize(
                    self.subject,
                    localizer,
                    budget,
                    replace(machine, deadline=deadline),
                    cache,
                    on_first,
                )
            except NothingFails as error:
                observed = replace(Observations.without_tests({}), notes=error.notes)
                return Localization({}, observed, self.subject.texts(), [])
            except VfitError as error:
                kinds = (kind for kind in (InputError, Unobservable) if isinstance(error, kind))
                raise next(kinds, VfitError)(f"{self.path}: {error}") from error
        if deadline.has_passed:
            found.shortfalls.append(f"{OUT_OF_TIME}, and this is the ranking so far")
        return found


def chosen_target(
    path: Path, tests: Path | None, data_model: DataModel | None, is_exact: bool, seed: int
) -> Target:
    """`tests` is a suite's file, or a folder of stdin/stdout tests. `seed` is for finding some."""
    is_pair = (path / BUGGY_FILE).is_file() and not project_file(path)
    if (folder := tests or (path if is_pair else None)) and folder.is_dir():
        return _with_stdio_files(path, folder, data_model, is_exact)
    if is_exact:
        raise InputError("--exact-output applies only to a folder of stdin/stdout tests")
    return _target_at(path, read_suite(tests) if tests else None, data_model, seed)


def _with_stdio_files(
    path: Path, folder: Path, data_model: DataModel | None, is_exact: bool
) -> Target:
    """A C file, or a folder that holds a buggy one, with a folder of stdin/stdout tests."""
    program = path / BUGGY_FILE if path.is_dir() else path
    if program.suffix in TASK_SUFFIXES or project_file(path):
        raise InputError(f"{folder}: a folder of tests applies only to a C file")
    if not (files := stdio_files_in(folder)):
        raise InputError(f"{folder}: holds no test, such as NAME.in with NAME.out")
    source = read_source(program, data_model or DataModel.LP64)
    subject = SingleFileSubject(program.name, source, None, given=GivenTests(files, is_exact))
    return Target(path, subject, [program, *folder.glob("*"), *folder.glob("tests/*")])


def _target_at(
    path: Path, tests: Sequence[Test] | None, data_model: DataModel | None, seed: int
) -> Target:
    if described := project_file(path):
        if data_model is DataModel.ILP32:
            raise InputError(f"--data-model does not apply to {described}, which has its own build")
        is_own = not is_of_tree(described)
        project = replace(read_project(described), inherits_variables=is_own, keeps_builds=is_own)
        files = [described, *project.files().values()]
        subject = ProjectSubject(PackedProject(project), tests)
        return Target(path, subject, files, folder=project.root)
    if path.is_dir():
        raise InputError(f"{path}: has no vfit.yml; 'vfit init' drafts one")
    is_definition = path.suffix in TASK_SUFFIXES
    if is_definition and isinstance(document := load_yaml(path), dict) and "fault" in document:
        task = read_task(path)
        if data_model not in (None, own := data_model_of(task)):
            raise InputError(f"--data-model does not apply to {path}, which is {own}")
        if tests:
            task.require_source("--tests")
        files = [file for top in task.base_folders() for file in files_below(top, ("",))]
        try:
            return Target(path, subject_of(task, tests or usable_tests(task), {}), files, task)
        except Unobservable as error:
            raise Unobservable(f"{task.name}: {error}") from error
    source = (read_program if is_definition else read_source)(path, data_model or DataModel.ILP32)
    [program] = programs_named_by(path) if is_definition else [path]
    files = [path, program, *(program.parent / name for name in source.headers)]
    return Target(path, SingleFileSubject(program.name, source, tests, seed=seed), files)
