"""`vfit generate`."""

from pathlib import Path
from typing import Annotated

import typer

from vfit.cli import console
from vfit.cli.console import count
from vfit.cli.faults import known_fault_types
from vfit.cli.fixes import rematch_orphans
from vfit.cli.notes import note_left_out, version_for_new_tasks
from vfit.cli.options import (
    CORES,
    MEMORY_LIMIT,
    TIME_LIMIT,
    Config,
    Jobs,
    MemoryLimit,
    Scheduler,
    Specs,
    TimeLimit,
    Verifiers,
    parse_size,
)
from vfit.cli.outputs import without_loop
from vfit.cli.progress import GenerationProgress
from vfit.cli.project import generate_bugs
from vfit.cli.stats import report_failures
from vfit.cli.workers import open_workers, resumable
from vfit.dataset.index import refresh_index
from vfit.dataset.workshop import Provers
from vfit.errors import InputError
from vfit.generate import pipeline
from vfit.generate.journal import History
from vfit.generate.records import Result
from vfit.generate.settings import Settings
from vfit.generate.spreading import SPREAD_AFTER_SECONDS
from vfit.inject.candidates import Injector
from vfit.inject.plain_patch import read_plain_patch
from vfit.inject.spec import choose_fault_types
from vfit.project.bug_work import Order
from vfit.project.parcel import Parcel
from vfit.sandbox.limits import Limits
from vfit.tasks.inputs import read_inputs
from vfit.tasks.project import project_file, read_project
from vfit.tasks.source import DataModel
from vfit.tasks.suite import MAX_TESTS
from vfit.tasks.tree import locked
from vfit.verify.configuration import configurations
from vfit.verify.verifier import Verifier, choose_verifiers
from vfit.workers.tools import Tools

MaxPerType = Annotated[
    int | None, typer.Option(min=1, help="Tasks to keep per base and fault type.")
]
Template = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Inject with a plain, single-rule semantic patch."),
]
Strict = Annotated[
    bool,
    typer.Option(
        "--strict", help="Every verifier must prove the base and refute the mutant, unguided."
    ),
]


def generate(
    inputs: Annotated[
        list[Path],
        typer.Argument(
            metavar="INPUT...",
            help="Task .yml, .c or .i files, folders, .set files, or a vfit.yml.",
        ),
    ],
    out: Annotated[
        Path, typer.Option(callback=without_loop, metavar="TREE", help="The folder for the tasks.")
    ],
    root: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="What a .set file's entries are relative to.",
            show_default="its folder",
        ),
    ] = None,
    fault_type: Annotated[
        list[str] | None, typer.Option(metavar="TYPE", show_default="all")
    ] = None,
    max_per_type: MaxPerType = None,
    verifier: Verifiers = None,
    time_limit: TimeLimit = TIME_LIMIT,
    memory_limit: MemoryLimit = MEMORY_LIMIT,
    strict: Strict = False,
    data_model: Annotated[DataModel, typer.Option(help="For bare C files.")] = DataModel.ILP32,
    jobs: Jobs = CORES,
    scheduler: Scheduler = None,
    spread_after: Annotated[
        int,
        typer.Option(min=0, metavar="SECONDS", help="A base that takes longer is shared out."),
    ] = SPREAD_AFTER_SECONDS,
    seed: int = 0,
    survivor_budget: Annotated[
        int,
        typer.Option(min=0, help="Mutants per base to verify although no input made them fail."),
    ] = Settings.survivor_budget,
    max_failing: Annotated[
        int, typer.Option(min=1, max=MAX_TESTS // 2, help="Failing tests per task.")
    ] = Settings.max_failing,
    max_passing: Annotated[
        int, typer.Option(min=1, max=MAX_TESTS // 2, help="Passing tests per task.")
    ] = Settings.max_passing,
    spec: Specs = None,
    template: Template = None,
    config: Config = None,
    prune: Annotated[
        bool, typer.Option("--prune", help="Remove the tasks of bases whose file is gone.")
    ] = False,
    max_tasks: Annotated[
        int | None,
        typer.Option(
            min=1, help="For a project: how many bugs to keep.", show_default="one per line"
        ),
    ] = None,
    skip_crashes: Annotated[
        bool,
        typer.Option(
            "--skip-crashes-on-line", help="For a project: drop bugs that crash on the faulty line."
        ),
    ] = False,
) -> None:
    """Prove programs safe, inject faults, and publish the confirmed ones as tasks."""
    if described := list(filter(None, map(project_file, inputs))):
        if len(inputs) > 1 or max_per_type or strict or verifier or prune:
            raise InputError(
                f"{described[0]} is a project: give it alone, without verifier options, "
                "and limit it with --max-tasks"
            )
        injectors = _injectors(fault_type or [], spec or [], template)
        order = Order(
            Parcel(read_project(described[0])),
            injectors,
            max_tasks,
            seed,
            skip_crashes,
            version_for_new_tasks(out),
        )
        generate_bugs(order, out, scheduler)
        return
    if max_tasks or skip_crashes:
        raise InputError("--max-tasks and --skip-crashes-on-line are for a project's vfit.yml")
    earlier = {label: record.path for label, record in History(out).bases.items()}
    found = read_inputs(inputs, root, earlier)
    entries = found.entries
    settings = Settings(
        _injectors(fault_type or [], spec or [], template),
        _verifiers(verifier or [], config, strict),
        Limits(time_limit, parse_size(memory_limit)),
        data_model,
        max_per_type,
        survivor_budget,
        max_failing,
        max_passing,
        strict,
        seed,
        version_for_new_tasks(out),
    )
    note_left_out(found.left_out_by_name)
    pipeline.require_work(entries, settings, bool(earlier))  # before a cluster is waited for
    tools = Tools(True, tuple(each.configuration for each in settings.verifiers))
    with (
        resumable(),
        open_workers(jobs, scheduler, tools) as workers,
        GenerationProgress(len(entries)) as progress,
    ):
        history = pipeline.generate(found, out, settings, workers, progress, prune, spread_after)
        with locked(out):
            refresh_index(out, rematch_orphans(out, Provers(settings.verifiers, settings.limits)))
    raise typer.Exit(_summarize(history, [entry.label for entry in entries], out))


def _injectors(names: list[str], specs: list[Path], template: Path | None) -> tuple[Injector, ...]:
    """A template stands alone, unless fault types are named as well."""
    patches = [read_plain_patch(template)] if template else []
    chosen = (
        choose_fault_types(known_fault_types(specs), names) if names or specs or not patches else []
    )
    if patches and any(each.name == patches[0].name for each in chosen):
        raise InputError(
            f"{template}: its name is that of the fault type {patches[0].name}; rename it"
        )
    return (*chosen, *patches)


def _verifiers(names: list[str], config: Path | None, strict: bool) -> tuple[Verifier, ...]:
    chosen = choose_verifiers(configurations(config), names)
    proving_only = [each for each in chosen if not each.configuration.refutes]
    if strict and names and proving_only:
        raise InputError(
            f"--strict needs every verifier to refute mutants, and {proving_only[0].name} cannot"
        )
    return tuple(each for each in chosen if not (strict and each in proving_only))


def _summarize(history: History, labels: list[str], tree: Path) -> int:
    """Prints the totals, and gives the exit status."""
    outcomes = [history.bases[label].outcome for label in labels]
    tasks = [history.outcomes(label)[Result.TASK] for label in labels]
    failed = report_failures(history, labels, tree)
    if not failed and set(outcomes) <= {Result.UNUSABLE, Result.UNSAFE}:
        return 2
    console.say(
        f"{count(sum(tasks), 'task')} in {tree}, "
        f"from {sum(map(bool, tasks))} of {count(len(labels), 'base')} "
        f"({outcomes.count(Result.PROVED)} proved safe). 'vfit stats' has the details.",
        "bold",
    )
    return int(failed)
