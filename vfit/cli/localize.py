"""`vfit localize`."""

from pathlib import Path
from random import Random
from typing import Annotated

import typer
from rich import box
from rich.table import Table

from vfit.cli import console, options
from vfit.cli.console import count
from vfit.cli.machine import local_machine
from vfit.errors import InputError, VfitError
from vfit.evaluate.ranking_csv import ranking_text
from vfit.execute.observe import observe
from vfit.execute.server import Machine
from vfit.generate.own_tests import find_tests
from vfit.localize.catalogue import LOCALIZERS
from vfit.sandbox.limits import Limits
from vfit.spectra.observations import Budget, Observations, Ranking
from vfit.tasks.base import TASK_SUFFIXES, read_program, read_source
from vfit.tasks.documents import read_yaml
from vfit.tasks.source import DataModel, Source
from vfit.tasks.suite import Test, read_suite
from vfit.tasks.task import read_task
from vfit.verify.configuration import configurations
from vfit.verify.panel import Answers, Panel
from vfit.verify.verifier import choose_verifiers


def localize(
    program: Annotated[
        Path,
        typer.Argument(
            metavar="TASK", help="A task's .yml, or a C file that can call reach_error."
        ),
    ],
    localizer: Annotated[str, typer.Option(metavar="NAME", help=", ".join(LOCALIZERS))] = "ochiai",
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
) -> None:
    """Rank the lines of one faulty program."""
    localizer = options.known_localizer(localizer)
    chosen = LOCALIZERS[localizer]
    budget = options.budget(line_ratio, probes_per_line * chosen.runs_probes, seed, [localizer])
    source, suite = _read(program, tests, data_model)
    with local_machine() as machine:
        try:
            if suite is None:
                suite = find_tests(
                    source, machine, Random(seed), lambda each: _refute(each, machine)
                )
            observed = observe(source, suite, budget, machine)
        except VfitError as error:
            kind = InputError if isinstance(error, InputError) else VfitError
            raise kind(f"{program}: {error}") from error
    if as_csv:
        typer.echo(ranking_text(chosen(observed)), nl=False)
    else:
        _show(localizer, chosen(observed), observed, source, top)


def _read(
    path: Path, tests: Path | None, data_model: DataModel
) -> tuple[Source, list[Test] | None]:
    given = read_suite(tests) if tests else None
    if path.suffix not in TASK_SUFFIXES:
        return read_source(path, data_model), given
    if "fault" not in read_yaml(path, "base"):
        return read_program(path, data_model), given
    task = read_task(path)
    return task.source(), given if tests else task.tests() or []


def _refute(source: Source, machine: Machine) -> Answers:
    limits = Limits(options.TIME_LIMIT, options.parse_size(options.MEMORY_LIMIT))
    panel = Panel(choose_verifiers(configurations(None), []), limits, machine.sandbox)
    return panel.refute(source, [], replayable=True)


def _show(name: str, ranking: Ranking, observed: Observations, source: Source, top: int) -> None:
    failing, probes = int(observed.failing.sum()), len(observed.probes)
    used = f"{failing} failing and {count(len(observed.failing) - failing, 'passing test')}"
    console.say(
        f"{name}, from {used}" + (f" and {count(probes, 'probe')}" if probes else ""), "bold"
    )
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for heading in ("Rank", "Score", "Line"):
        table.add_column(heading, justify="right", no_wrap=True)
    table.add_column("Function", overflow="fold")
    table.add_column("Source", overflow="fold")
    functions = dict(zip(observed.lines.tolist(), observed.functions.tolist(), strict=True))
    lines, scores = source.text.split(b"\n"), sorted(ranking.values(), reverse=True)
    for line in sorted(ranking, key=lambda line: (-ranking[line], line))[:top]:
        first, tied = scores.index(ranking[line]) + 1, scores.count(ranking[line])
        rank = f"{first}-{first + tied - 1}" if tied > 1 else str(first)
        text = lines[line - 1].strip().decode(errors="replace")[:200]
        table.add_row(rank, f"{ranking[line]:.4g}", str(line), functions[line], text)
    console.out.print(table)
    if len(ranking) > top:
        console.say(f"{len(ranking) - top} more ranked; --top N shows them.")
