"""`vfit features`, `vfit train` and `vfit study`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from vfit import measuring
from vfit.cli import console, options
from vfit.cli.command_list import CommandList
from vfit.cli.groups import (
    Choice,
    Exhaustive,
    Observing,
    Training,
    with_groups,
)
from vfit.cli.workers import resumable
from vfit.evaluate.ranks import Level, Ties
from vfit.learn.recipe import Folds
from vfit.report.folder import study_json
from vfit.study.experiment import Experiment, Findings
from vfit.study.probes import MIN_KILL_RATE, MIN_PROBES
from vfit.study.rankers import LEARNED, SWEPT
from vfit.wording import count

studies = typer.Typer(
    cls=CommandList,
    no_args_is_help=True,
    help="Repeat an experiment of Yang et al. or Xing et al. on your tasks.",
)

_Out = Annotated[
    Path, options.output("DIR", "Write the plot, the JSON file and the CSV tables to this folder.")
]
_Trees = Annotated[
    list[Path],
    typer.Argument(
        metavar="TREE",
        help="Compare these datasets. Each is a folder of tasks, or a .set file in the sets/ of "
        "one.",
    ),
]
_Repeats = Annotated[
    int,
    typer.Option(min=1, max=1000, metavar="N", help="Repeat the cross-validation this many times."),
]


@studies.command()
@with_groups
def budget(
    tree: options.Tree,
    out: _Out,
    choice: Choice,
    observing: Exhaustive,
    training: Training,
    repeats: _Repeats = Folds.repeats,
    localizer: Annotated[
        str,
        typer.Option(
            metavar="NAME", help=f"Measure this localizer. The names are {', '.join(SWEPT)}."
        ),
    ] = LEARNED,
    level: Annotated[
        Level,
        typer.Option(
            metavar="LEVEL",
            help="Choose the cheapest setting by the rank of the faulty line (line), or by that of "
            "its function (function).",
        ),
    ] = Level.LINE,
    grid: Annotated[
        bool,
        typer.Option(
            "--grid",
            help="Try every number of probes per line at every line ratio, and not only at the "
            "cheapest ratio that is no worse.",
        ),
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Measure accuracy with fewer probes, and find the cheapest setting that is no worse."""
    settings = {"localizer": localizer.lower(), "level": level, "grid": grid}
    experiment = training.experiment(repeats)
    _study("budget", [tree], out, observing, as_json, choice, experiment=experiment, **settings)


@studies.command()
@with_groups
def ablation(
    tree: options.Tree,
    out: _Out,
    choice: Choice,
    observing: Observing,
    training: Training,
    repeats: _Repeats = Folds.repeats,
    as_json: options.Json = False,
) -> None:
    """Compare the learned ranker with and without each family of its features."""
    experiment = training.experiment(repeats)
    _study("ablation", [tree], out, observing, as_json, choice, experiment=experiment)


@studies.command()
@with_groups
def intuition(
    trees: _Trees,
    out: _Out,
    observing: Exhaustive,
    max_probes: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help="Use a random sample of at most this many probes for each task.",
        ),
    ] = None,
    seed: Annotated[
        int, typer.Option(metavar="N", help="Seed the sample of --max-probes with this number.")
    ] = 0,
    as_json: options.Json = False,
) -> None:
    """Test whether probes on faulty lines change failing tests, and other probes passing ones."""
    _study("intuition", trees, out, observing, as_json, Choice(), max_probes=max_probes, seed=seed)


@studies.command()
@with_groups
def operators(
    tree: options.Tree,
    out: _Out,
    choice: Choice,
    observing: Exhaustive,
    min_probes: Annotated[
        int,
        typer.Option(
            min=1,
            metavar="N",
            help="Choose an operator only if it made at least this many probes on faulty lines.",
        ),
    ] = MIN_PROBES,
    min_kill_rate: Annotated[
        float,
        typer.Option(
            metavar="SHARE",
            help="Choose an operator only if tests notice at least this share, from 0 to 1, of its "
            "probes on faulty lines.",
        ),
    ] = MIN_KILL_RATE,
    as_json: options.Json = False,
) -> None:
    """Count how often tests notice each operator's probes, and choose operators for 'evaluate'."""
    settings = {"min_probes": min_probes, "min_kill_rate": min_kill_rate}
    _study("operators", [tree], out, observing, as_json, choice, **settings)


@studies.command()
@with_groups
def realism(
    trees: _Trees,
    out: _Out,
    observing: Exhaustive,
    ties: options.TieRule = Ties.WORST,
    as_json: options.Json = False,
) -> None:
    """Compare injected faults with real ones, by their edits and by how localizers do on them."""
    _study("realism", trees, out, observing, as_json, Choice(), experiment=Experiment(ties))


def _study(
    name: str,
    trees: Sequence[Path],
    out: Path,
    observing: Observing,
    as_json: bool,
    choice: Choice,
    **settings: Any,
) -> None:
    budget, subset, lab = observing.budget(), choice.subset(), observing.lab()
    with resumable():
        findings = measuring.study(
            name, trees, out, budget=budget, subset=subset, lab=lab, **settings
        )
    _show(findings, as_json, f"The plot is {out / name}.svg, beside JSON and CSV.")


def _show(findings: Findings, as_json: bool, last_line: str) -> None:
    if as_json:
        typer.echo(study_json(findings), nl=False)
    for table in () if as_json else findings.tables:
        if (columns := table.columns) and any(row.get("tasks", 1) for row in table.rows):
            cells = (
                ["" if row[c.key] is None else format(row[c.key], c.form) for c in columns]
                for row in table.rows
            )
            console.say(table.title, "bold")
            console.table([(column.heading, bool(column.form)) for column in columns], cells)
    say = console.warn if as_json else console.say
    for remark in findings.remarks:
        say(remark, "none")
    for warning in findings.warnings:
        say(warning, "yellow")
    say(last_line, "bold")


@with_groups
def features(
    tree: options.Tree,
    out: Annotated[Path, options.output("FILE", "Write the features to this CSV file.")],
    choice: Choice,
    observing: Observing,
    feature_set: options.FeatureSet = "paper",
) -> None:
    """Write the features and the label of each line, to train a model of your own."""
    budget, subset, lab = observing.budget(), choice.subset(), observing.lab()
    with resumable():
        rows = measuring.write_features(
            tree, out, features=feature_set, budget=budget, subset=subset, lab=lab
        )
    tasks = {row[0] for row in rows}
    console.say(f"{count(len(rows), 'line')} of {count(len(tasks), 'task')} in {out}")


@with_groups
def train(
    trees: Annotated[
        list[Path],
        typer.Argument(
            metavar="TREE",
            help="Train on these tasks. Each argument is a folder of tasks, or a .set file in the "
            "sets/ of one.",
        ),
    ],
    out: Annotated[Path, options.output("FILE", "Write the model to this JSON file.")],
    choice: Choice,
    observing: Observing,
    settings: Training,
    repeats: Annotated[
        int,
        typer.Option(
            min=0,
            max=1000,
            metavar="N",
            help="Repeat the cross-validation this many times. With 0, the model is only fitted.",
        ),
    ] = Folds.repeats,
    as_json: options.Json = False,
) -> None:
    """Cross-validate a ranker on some trees, and then fit it to all of their tasks.

    It is the learned ranker, or with --features text the one that only reads the program.
    """
    budget, subset, lab = observing.budget(), choice.subset(), observing.lab()
    with resumable():
        findings = measuring.train(
            trees,
            out,
            experiment=settings.experiment(repeats),
            budget=budget,
            subset=subset,
            lab=lab,
        )
    _show(
        findings,
        as_json,
        f"The model is {out}; 'vfit evaluate' and 'vfit localize' take it as --model.",
    )
