"""`vfit features`, `vfit train` and `vfit study`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import typer

from vfit import studying
from vfit.cli import console, options
from vfit.cli.groups import (
    Choice,
    Exhaustive,
    Observing,
    Training,
)
from vfit.cli.options import argument, flag, option, output
from vfit.cli.progress import resumable
from vfit.evaluate.ranks import Level, Ties
from vfit.learn.recipe import Folds
from vfit.report.folder import study_json
from vfit.study.experiment import MARGIN, Experiment, Findings
from vfit.study.operators import MIN_KILL_RATE, MIN_PROBES, MOST_OPERATORS
from vfit.study.rankers import LEARNED, SWEPT
from vfit.wording import count

_OUT = output("DIR", "Write the plot, the JSON file and the CSV tables to this folder.")
_TREES = argument(
    "TREE", "Compare these datasets. Each is a folder of tasks, or a .set file in the sets/ of one."
)
_REPEATS = option(
    "N", "Repeat the cross-validation this many times.", default=Folds.repeats, min=1, max=1000
)
_MAX_LINES = option(
    "N",
    "Probe only the faulty statements and a seeded sample of this many others.",
    min=1,
    show_default="every statement",
)


def budget(
    tree: Path = options.TREE,
    out: Path = _OUT,
    *,
    choice: Choice,
    observing: Exhaustive,
    training: Training,
    repeats: int = _REPEATS,
    localizer: str = option(
        "NAME", f"Measure this localizer. The names are {', '.join(SWEPT)}.", default=LEARNED
    ),
    level: Level = option(
        "LEVEL",
        "Choose the cheapest setting by the rank of the faulty line (line), or by that of its "
        "function (function).",
        default=Level.LINE,
    ),
    grid: bool = flag(
        "Try every number of probes per line at every line ratio, and not only at the cheapest "
        "ratio that is no worse."
    ),
    margin: float = option(
        "SHARE",
        "Take a setting for no worse if it is shown to lose at most this share of the tasks from "
        "Top-1 and from Top-5.",
        default=MARGIN,
        min=0,
        max=1,
    ),
    as_json: bool = options.JSON,
) -> None:
    """Measure accuracy with fewer probes, and find the cheapest setting that is no worse."""
    settings = {"localizer": localizer.lower(), "level": level, "grid": grid, "margin": margin}
    experiment = training.experiment(repeats)
    _study("budget", [tree], out, observing, as_json, choice, experiment=experiment, **settings)


def ablation(
    tree: Path = options.TREE,
    out: Path = _OUT,
    *,
    choice: Choice,
    observing: Observing,
    training: Training,
    repeats: int = _REPEATS,
    as_json: bool = options.JSON,
) -> None:
    """Compare the learned ranker with and without each family of its features."""
    experiment = training.experiment(repeats)
    _study("ablation", [tree], out, observing, as_json, choice, experiment=experiment)


def case(
    injected: Path = argument("INJECTED", "Train on these injected bugs of a project."),
    real: Path = argument("REAL", "Localize these real bugs of the same project."),
    out: Path = _OUT,
    *,
    observing: Observing,
    training: Training,
    repeats: int = _REPEATS,
    as_json: bool = options.JSON,
) -> None:
    """Train a ranker on a project's injected bugs, and see how it does on the real ones."""
    experiment = training.experiment(repeats)
    _study("case", [injected, real], out, observing, as_json, Choice(), experiment=experiment)


def intuition(
    trees: list[Path] = _TREES,
    out: Path = _OUT,
    *,
    observing: Exhaustive,
    max_probes: int | None = option(
        "N", "Use a random sample of at most this many probes for each task.", min=1
    ),
    seed: int = option("N", "Seed the sample of --max-probes with this number.", default=0),
    max_lines: int | None = _MAX_LINES,
    beta: float = option(
        "WEIGHT", "Weigh the passing tests by this much when ranking by paths.", default=1.0, min=0
    ),
    as_json: bool = options.JSON,
) -> None:
    """Test whether probes on faulty lines change failing tests, and other probes passing ones."""
    settings = {"max_probes": max_probes, "seed": seed, "max_lines": max_lines, "beta": beta}
    _study("intuition", trees, out, observing, as_json, Choice(), **settings)


def operators(
    tree: Path = options.TREE,
    out: Path = _OUT,
    *,
    choice: Choice,
    observing: Exhaustive,
    min_probes: int = option(
        "N",
        "Choose an operator only if it made at least this many probes on faulty lines.",
        default=MIN_PROBES,
        min=1,
    ),
    min_kill_rate: float = option(
        "SHARE",
        "Choose an operator only if tests notice at least this share, from 0 to 1, of its probes "
        "on faulty lines.",
        default=MIN_KILL_RATE,
    ),
    most: int = option(
        "N",
        "Choose at most this many operators, which are those with the most noticed probes.",
        default=MOST_OPERATORS,
        min=1,
    ),
    max_lines: int | None = _MAX_LINES,
    as_json: bool = options.JSON,
) -> None:
    """Count how often tests notice each operator's probes, and choose operators for 'evaluate'."""
    settings = {"min_probes": min_probes, "min_kill_rate": min_kill_rate, "most": most}
    _study("operators", [tree], out, observing, as_json, choice, max_lines=max_lines, **settings)


def realism(
    trees: list[Path] = _TREES,
    out: Path = _OUT,
    *,
    choice: Choice,
    observing: Exhaustive,
    ties: Ties = options.TIE_RULE,
    as_json: bool = options.JSON,
) -> None:
    """Compare injected faults with real ones, by their edits and by how localizers do on them."""
    _study("realism", trees, out, observing, as_json, choice, experiment=Experiment(ties))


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
        findings = studying.study(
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


def features(
    tree: Path = options.TREE,
    out: Path = output("FILE", "Write the features to this CSV file."),
    *,
    choice: Choice,
    observing: Observing,
    feature_set: str = options.FEATURE_SET,
) -> None:
    """Write the features and the label of each line, to train a model of your own."""
    budget, subset, lab = observing.budget(), choice.subset(), observing.lab()
    with resumable():
        rows = studying.write_features(
            tree, out, features=feature_set, budget=budget, subset=subset, lab=lab
        )
    tasks = {row[0] for row in rows}
    console.say(f"{count(len(rows), 'line')} of {count(len(tasks), 'task')} in {out}")


def train(
    trees: list[Path] = argument(
        "TREE",
        "Train on these tasks. Each argument is a folder of tasks, or a .set file in the sets/ of "
        "one.",
    ),
    out: Path = output("FILE", "Write the model to this JSON file."),
    *,
    choice: Choice,
    observing: Observing,
    settings: Training,
    repeats: int = option(
        "N",
        "Repeat the cross-validation this many times. With 0, the model is only fitted.",
        default=Folds.repeats,
        min=0,
        max=1000,
    ),
    as_json: bool = options.JSON,
) -> None:
    """Cross-validate a ranker on some trees, and then fit it to all of their tasks.

    It is the learned ranker, or with --features text the one that only reads the program.
    """
    budget, subset, lab = observing.budget(), choice.subset(), observing.lab()
    with resumable():
        findings = studying.train(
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


STUDIES = (budget, ablation, case, intuition, operators, realism)
