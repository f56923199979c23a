"""The commands that score localizers, as functions: evaluate and score.

Each checks its arguments and claims its outputs before any test runs, so a refusal wastes no work.
"""

import tempfile
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from vfit import __version__
from vfit.benchexec.command import ExternalCommand, Isolation
from vfit.benchexec.external import ExternalRuns
from vfit.blind.files import Blinder
from vfit.blind.key import read_key
from vfit.blind.staging import origins_of
from vfit.errors import InputError
from vfit.evaluate.evaluation import localize, require_fair_budget, with_handicaps
from vfit.evaluate.metrics import Summary
from vfit.evaluate.observer import cached_tasks, observe_one
from vfit.evaluate.ranks import Ties
from vfit.evaluate.results import Attempt, Record, Results, TaskResult, note_on_missing_tasks
from vfit.evaluate.run_log import NO_ACCESS, access_in
from vfit.evaluate.submission import find_submissions, names_for_rankings, score_submissions
from vfit.exports.archive import opened_tree
from vfit.exports.pack import claim_pack, packed_results, packed_scores, write_pack
from vfit.lab import Lab
from vfit.learn.localizers import choose_localizers
from vfit.localize.catalogue import FLOORS, LOCALIZERS, Localizer
from vfit.localize.rankers import TrainedOn
from vfit.report import folder
from vfit.report.overview import View
from vfit.resources import user_cache
from vfit.spectra.budget import Budget
from vfit.spectra.observations import Observations, Ranking
from vfit.store.editions import provenance_of
from vfit.tasks.documents import PathLike, paths_of
from vfit.tasks.fixes import truth_of
from vfit.tasks.subset import Subset
from vfit.tasks.task import ProjectTask, Task
from vfit.tasks.tree import definitions_in
from vfit.wording import count, some
from vfit.workers.pool import Tools

_LAB, _ALL_TASKS, _USUAL_PROBES, _USUAL_ISOLATION = Lab(), Subset(), Budget(), Isolation()
RUNS_FOLDER = "runs"


@dataclass(frozen=True)
class Reporting:
    """How the figures are given. What is None is as in a pack's report, or else as usual."""

    ties: str | None = None
    against: str | None = None
    group: str | None = None
    level: str | None = None
    metric: str | None = None
    mean: str | None = None
    pack: PathLike | None = None

    def view(self, usual: Mapping[str, str] | None = None) -> View:
        given = {"group": self.group, "level": self.level, "metric": self.metric, "mean": self.mean}
        return View.of(**{**(usual or {}), **{key: word for key, word in given.items() if word}})

    def claim(self, tree: Path, tasks: Sequence[Task], localizers: Collection[str]) -> None:
        """Raises InputError for a choice that cannot be met."""
        self.view()
        Ties(self.ties or Ties.WORST)
        if self.against and self.against not in localizers:
            raise InputError(f"--against {self.against}: choose from {', '.join(localizers)}")
        if self.pack:
            claim_pack(Path(self.pack), tree, tasks)

    def report(
        self, results: Results, tree: Path, title: str, out: PathLike | None, view: View
    ) -> "Report":
        ties, against = Ties(self.ties or results.ties), self.against or results.against
        summary = Report(replace(results, ties=ties, against=against), view)
        if out is not None or self.pack:
            files = folder.report_files(summary, title, summary.view)
            if out is not None:
                folder.write_report(files, Path(out))
            if self.pack:
                write_pack(Path(self.pack), tree, summary.results, files)
        return summary


class Report(Summary):
    """A summary with the view in which it was written."""

    def __init__(self, results: Results, view: View) -> None:
        super().__init__(results)
        self.view = view.on(self)


def evaluate(
    tree: PathLike,
    out: PathLike | None = None,
    *,
    localizers: Sequence[str] = (),
    models: Sequence[PathLike] = (),
    own: Mapping[str, Callable[[Observations], Ranking]] | None = None,
    external: Mapping[str, str] | None = None,
    isolation: Isolation = _USUAL_ISOLATION,
    operators: PathLike | None = None,
    budget: Budget = _USUAL_PROBES,
    subset: Subset = _ALL_TASKS,
    alternatives: bool = False,
    write_rankings: bool = False,
    cached_only: bool = False,
    lab: Lab = _LAB,
    **reporting: Any,
) -> Report:
    """Runs localizers on the tasks of a tree, and writes their report to `out`.

    `own` has Python functions and `external` commands, each by its name.
    """
    tree, how, model_files = Path(tree), Reporting(**reporting), list(map(Path, models))
    operator_file, tasks = Path(operators) if operators else None, lab.load(tree, subset)
    names = localizers or (_baselines(tasks, lab) if external else list(LOCALIZERS))
    chosen, budget = choose_localizers(names, model_files, operator_file, budget, lab.warn, own)
    settings = {**budget.described(), **subset.described()}
    if cached_only:
        if external:
            raise InputError("--cached-only runs nothing, and so takes no --external")
        if not (cached := cached_tasks(tasks, budget, lab.cache_folder)):
            raise InputError("--cached-only: no task is cached for these localizers and probes")
        if left_out := len(tasks) - len(cached):
            lab.warn(f"Left out {count(left_out, 'task')} that the cache lacks.")
        tasks, settings["left_out_as_not_cached"] = cached, left_out
    require_fair_budget(budget, tasks)
    chosen = with_handicaps(chosen, tasks)
    commands = _commands(external or {}, isolation, chosen, tree, tasks, out, lab)
    trained_on = {name: localizer.trained_on for name, localizer in chosen.items()}
    trained_on |= {command.name: TrainedOn() for command in commands}
    how.claim(tree, tasks, trained_on)
    ranked_by = trained_on if write_rankings else {}
    if out is not None:
        folder.claim_report(Path(out), [operator_file, *model_files, *subset.sets], ranked_by)
    scored = _localized(tasks, chosen, budget, alternatives, lab)
    if commands:
        scored = _with_external(scored, commands, isolation.rename, budget, out, lab)
        settings |= {} if isolation.rename is None else {"rename": isolation.rename}
    record = replace(
        _record(tree, tasks, chosen, Tools().versions()),
        external={command.name: command.described() for command in commands},
    )
    granted = {one.name: access_in(one.launch.access.log_line()) for one in commands}
    access = {name: what for name, what in granted.items() if what != NO_ACCESS}
    missing = note_on_missing_tasks(tree)
    results = Results(
        list(trained_on), scored, Ties.WORST, settings, alternatives, access, missing, record=record
    )
    report = how.report(results, tree, tree.resolve().name, out, how.view())
    if out is not None:
        folder.write_rankings(results, ranked_by, Path(out))
    return report


def score_rankings(
    tree: PathLike,
    rankings: PathLike | Sequence[PathLike] = (),
    out: PathLike | None = None,
    *,
    key: PathLike | None = None,
    subset: Subset = _ALL_TASKS,
    alternatives: bool = False,
    keep_going: bool = False,
    floors: bool = False,
    lab: Lab = _LAB,
    **reporting: Any,
) -> Report:
    """Scores folders or archives of rankings, or else those of a pack, and writes a report."""
    how, folders, key_file = Reporting(**reporting), paths_of(rankings), Path(key) if key else None
    with opened_tree(Path(tree)) as top:
        scores = {} if folders else packed_scores(top)
        if scores and (key or (alternatives and not scores["alternatives"])):
            raise InputError("--key and --alternatives apply only with --rankings")
        tasks, view = lab.load(top, subset), how.view(scores.get("view"))
        if out is not None:
            folder.claim_report(Path(out), [key_file, *subset.sets], scored=folders)
        if folders:
            results = _submitted(top, tasks, folders, key_file, alternatives, keep_going, lab)
        else:
            results = packed_results(top, tasks, scores, lab.warn)
        results = replace(results, settings={**results.settings, **subset.described()})
        added = [name for name in FLOORS if floors and name not in results.localizers]
        how.claim(top, [result.task for result in results.tasks], [*results.localizers, *added])
        if added:
            results = _with_floors(results, added, lab)
        return how.report(results, top, Path(tree).resolve().name, out, view)


def _submitted(
    tree: Path,
    tasks: Sequence[Task],
    folders: Sequence[Path],
    key: Path | None,
    alternatives: bool,
    keep_going: bool,
    lab: Lab,
) -> Results:
    names = names_for_rankings(definitions_in(tree))
    if key:
        tasks, blind_names, gone = read_key(key, tasks, names)
        names |= blind_names
        if gone:
            lab.warn(f"Not scored, as the migrated tree has no such task: {some(gone)}")
    tools = find_submissions(folders, names, lab.warn)
    scored = score_submissions(tasks, names, tools, alternatives, keep_going, lab.warn)
    access = {name: ", ".join(sorted(tool.access)) for name, tool in tools.items() if tool.access}
    record, missing = _record(tree, tasks, {}, {"vfit": __version__}), note_on_missing_tasks(tree)
    return Results(
        list(tools), scored, Ties.WORST, {}, alternatives, access, missing, record=record
    )


def _localized(
    tasks: Sequence[Task],
    chosen: Mapping[str, Localizer],
    budget: Budget,
    alternatives: bool,
    lab: Lab,
) -> list[TaskResult]:
    done = {
        task.name: localize(task, truth_of(task, alternatives), observed, chosen)
        for task, observed in lab.observe(tasks, budget)
    }
    return [done[task.name] for task in tasks]


def _with_floors(results: Results, names: Sequence[str], lab: Lab) -> Results:
    tasks, chosen = (
        [result.task for result in results.tasks],
        {name: LOCALIZERS[name] for name in names},
    )
    floors = _localized(tasks, chosen, Budget(probes_per_line=0), results.alternatives, lab)
    scored = [
        replace(result, attempts={**result.attempts, **floor.attempts})
        for result, floor in zip(results.tasks, floors, strict=True)
    ]
    record = replace(results.record, shipped=(*results.record.shipped, *names))
    return replace(results, localizers=[*results.localizers, *names], tasks=scored, record=record)


def _baselines(tasks: Sequence[Task], lab: Lab) -> list[str]:
    """The localizers that stand beside an external one by default."""
    if not any(isinstance(task, ProjectTask) for task in tasks):
        return list(LOCALIZERS)
    probing = [name for name, localizer in LOCALIZERS.items() if localizer.runs_probes]
    lab.warn(f"Probes take minutes on a project, so only --localizer runs {', '.join(probing)}.")
    return [name for name in LOCALIZERS if name not in probing]


def _commands(
    texts: Mapping[str, str],
    isolation: Isolation,
    taken: Collection[str],
    tree: Path,
    tasks: Sequence[Task],
    out: PathLike | None,
    lab: Lab,
) -> list[ExternalCommand]:
    if not texts:
        return []
    if twice := [name for name in texts if name in taken]:
        raise InputError(f"--external {twice[0]}: another localizer has this name")
    written = [user_cache(), lab.cache_folder.absolute(), *([Path(out).absolute()] if out else [])]
    answers = [*origins_of(tree, tasks), *written]
    return [ExternalCommand.of(name, text, isolation, answers) for name, text in texts.items()]


def _with_external(
    scored: Sequence[TaskResult],
    commands: Sequence[ExternalCommand],
    rename: int | None,
    budget: Budget,
    out: PathLike | None,
    lab: Lab,
) -> list[TaskResult]:
    """A task that cannot be observed has an empty ranking for these commands too."""
    tasks = [result.task for result in scored if not result.unobserved]
    observe = partial(observe_one, budget=budget, cache=lab.cache_folder)
    with tempfile.TemporaryDirectory(prefix="vfit-") as scratch:
        with lab.progress("projects") as tick:
            blinder = Blinder(rename, lab.jobs, lambda *_: tick(), observe)
            runs = ExternalRuns(commands, tasks, blinder, Path(out or scratch, RUNS_FOLDER))
            runs.leave_out_revealing(lab.warn)
        made = runs.waiting
        with lab.workers() as workers, lab.progress("runs", made) as tick:
            runs.run(workers, tick)
    if out:
        lab.note(f"Made {count(made, 'run')} of --external; {runs.reused} came from {runs.folder}.")
    return [
        replace(
            result,
            attempts={
                **result.attempts,
                **{
                    c.name: runs.attempts.get((c.name, result.task.name), Attempt({}))
                    for c in commands
                },
            },
        )
        for result in scored
    ]


def _record(
    tree: Path, tasks: Sequence[Task], chosen: Mapping[str, Localizer], tools: Mapping[str, str]
) -> Record:
    origin = provenance_of(tree, tasks)
    libraries = {name: version(name) for name in ("numpy", "scipy")}
    shipped = tuple(name for name, localizer in chosen.items() if not localizer.is_users)
    return Record(origin.edition, origin.checksum, {**tools, **libraries}, shipped)
