"""`vfit localize`."""

import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Annotated

import typer
from rich import box
from rich.table import Table

from vfit.cli import console, options
from vfit.cli.console import count
from vfit.cli.localizers import choose_localizers
from vfit.cli.notes import note_older_tasks
from vfit.cli.outputs import prepare_file, without_loop
from vfit.cli.project import observe_project
from vfit.cli.workers import local_machine
from vfit.errors import InputError, VfitError
from vfit.evaluate.cache import default_cache
from vfit.evaluate.evaluation import observe_one
from vfit.evaluate.ranking_csv import ranking_text
from vfit.evaluate.results import has_seen
from vfit.execute.observe import observe
from vfit.generate.own_tests import find_tests
from vfit.localize.catalogue import LOCALIZERS
from vfit.report.view import View
from vfit.sandbox.machine import Machine
from vfit.spectra.budget import Budget
from vfit.spectra.observations import Observations
from vfit.tasks.base import TASK_SUFFIXES, programs_named_by, read_program, read_source
from vfit.tasks.definition import read_task
from vfit.tasks.documents import load_yaml, write_whole
from vfit.tasks.folders import files_below
from vfit.tasks.project import project_file, read_project
from vfit.tasks.source import DataModel, Source
from vfit.tasks.suite import Test, read_suite
from vfit.tasks.task import Task
from vfit.tasks.truth import FORMAT_VERSION
from vfit.verify.panel import Answers, Panel

VIEW_FILE = "vfit-localize.html"


def localize(
    program: Annotated[
        Path,
        typer.Argument(
            metavar="TASK",
            help="A task's .yml, a C file that can call reach_error, or a project's vfit.yml.",
        ),
    ],
    localizer: Annotated[
        str | None, typer.Option(metavar="NAME", help=", ".join(LOCALIZERS), show_default="ochiai")
    ] = None,
    model: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Rank by a model that 'vfit train' wrote.")
    ] = None,
    tests: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="A tests.json.", show_default="the task's, or found by search"
        ),
    ] = None,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="How many lines to show.")] = 10,
    as_csv: Annotated[
        bool, typer.Option("--csv", help="Print the whole ranking as line,score.")
    ] = False,
    data_model: Annotated[DataModel, typer.Option(help="For a C file.")] = DataModel.ILP32,
    line_ratio: options.LineRatio = Budget.line_ratio,
    probes_per_line: options.ProbesPerLine = Budget.probes_per_line,
    seed: options.ProbeSeed = 0,
    operators: options.Operators = None,
    stop_at_repair: options.StopAtRepair = False,
    html: Annotated[
        Path | None,
        typer.Option(
            callback=without_loop,
            metavar="FILE",
            help="Write the sources, shaded.",
            show_default=f"{VIEW_FILE} for a project",
        ),
    ] = None,
) -> None:
    """Rank the lines of one faulty program."""
    if localizer and model:
        raise InputError("give --localizer or --model, not both")
    names, models = ([], [model]) if model else ([localizer or "ochiai"], [])
    budget = options.budget(line_ratio, probes_per_line, seed, stop_at_repair)
    localizers, budget = choose_localizers(names, models, operators, budget)
    [(localizer, chosen)] = localizers.items()
    budget = budget if chosen.runs_probes else replace(budget, probes_per_line=0)
    described = project_file(program)
    if program.is_dir() and not described:
        raise InputError(f"{program}: has no vfit.yml; 'vfit init' drafts one")
    if described and tests:
        raise InputError("--tests: a project has its own tests")
    task = None if described else _task_at(program)
    if task:
        note_older_tasks([task], task.tree)
    if html:
        inputs = [tests, model, operators, *_files_of(described or program, task, data_model)]
        prepare_file(html, inputs, [task.tree] if task else [])
    if described:
        project = read_project(described)
        observed, texts, files = observe_project(project, budget), project.texts(), True
        html = html or (None if as_csv else _beside(project.root))
    elif task and task.project:
        observed, texts, files = observe_one(task, budget, default_cache()), task.texts(), True
    else:
        source, suite = _read(program, task, tests, data_model)
        observed, texts, files = (
            _observe(
                program, source, suite, budget, task.fault.truth.version if task else FORMAT_VERSION
            ),
            {program.name: source.text},
            False,
        )
    ranking = chosen(observed)
    view = View(ranking, observed, texts)
    if as_csv:
        typer.echo(ranking_text(ranking, list(texts) if files else ()), nl=False)
    else:
        _show(localizer, view, observed, files, top)
    title = f"{localizer} on {program.resolve().name}"
    if task and has_seen(chosen.trained_on, task):
        title += ", whose base it was trained or tuned on"
        (console.warn if as_csv else console.say)(f"This is {title}.", "yellow")
    if html:
        write_whole(html, view.page(title).encode(errors="replace"))
        (console.warn if as_csv else console.say)(f"The view is {html}", "bold")


def _beside(root: Path) -> Path:
    """In the current folder, unless that would write into the project."""
    is_inside = Path.cwd().resolve().is_relative_to(root.resolve())
    lasting = Path(tempfile.gettempdir()).parent  # of the command's scratch folder
    return Path(tempfile.mkdtemp(prefix="vfit-view-", dir=lasting) if is_inside else "", VIEW_FILE)


def _files_of(program: Path, task: Task | None, data_model: DataModel) -> list[Path]:
    """All that is read for it. A project's earlier view is no input."""
    if described := (task.project_file if task and task.project else project_file(program)):
        files = files_below(read_project(described).root, ("",))
        return [program, described, *(each for each in files if each.suffix != ".html")]
    sources = programs_named_by(program) if program.suffix in TASK_SUFFIXES else [program]
    headers = (
        each.parent / name for each in sources for name in read_source(each, data_model).headers
    )
    return [program, *sources, *headers]


def _task_at(path: Path) -> Task | None:
    """None for a C file, or for an SV-COMP task that vfit did not make."""
    document = load_yaml(path) if path.suffix in TASK_SUFFIXES else None
    return read_task(path) if isinstance(document, dict) and "fault" in document else None


def _observe(
    program: Path, source: Source, suite: list[Test] | None, budget: Budget, version: int
) -> Observations:
    with local_machine() as machine:
        try:
            if suite is None:
                suite = find_tests(
                    source, machine, Random(budget.seed), lambda each: _refute(each, machine)
                )
            return observe(source, suite, budget, machine, version)
        except VfitError as error:
            kind = InputError if isinstance(error, InputError) else VfitError
            raise kind(f"{program}: {error}") from error


def _read(
    path: Path, task: Task | None, tests: Path | None, data_model: DataModel
) -> tuple[Source, list[Test] | None]:
    given = read_suite(tests) if tests else None
    if path.suffix not in TASK_SUFFIXES:
        return read_source(path, data_model), given
    if task is None:
        return read_program(path, data_model), given
    return task.source(), given if tests else task.tests() or []


def _refute(source: Source, machine: Machine) -> Answers:
    provers = options.provers()
    panel = Panel(provers.verifiers, provers.limits, machine.sandbox)
    return panel.refute(source, [], replayable=True)


def _show(name: str, view: View, observed: Observations, is_project: bool, top: int) -> None:
    failing, probes = int(observed.failing.sum()), len(observed.probes)
    used = f"{failing} failing and {count(len(observed.failing) - failing, 'passing test')}"
    console.say(
        f"{name}, from {used}" + (f" and {count(probes, 'probe')}" if probes else ""), "bold"
    )
    if is_project:
        rows = ((e.rank, e.score, e.function) for e in view.functions[:top])
        console.out.print(_table(("Rank", "Score"), ("Function",), rows))
        lines = [(e.rank, e.score, f"{e.file}:{e.line}", e.text) for e in view.lines[:top]]
        console.out.print(_table(("Rank", "Score"), ("Line", "Source"), lines))
    else:
        cells = ((e.rank, e.score, str(e.line), e.function, e.text) for e in view.lines[:top])
        console.out.print(_table(("Rank", "Score", "Line"), ("Function", "Source"), cells))
    if len(view.lines) > top:
        console.say(f"{len(view.lines) - top} more ranked; --top N shows them.")


def _table(numbers: Sequence[str], texts: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for heading in numbers:
        table.add_column(heading, justify="right", no_wrap=True)
    for heading in texts:
        table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table
