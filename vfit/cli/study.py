"""`vfit study`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from vfit.cli import console, options
from vfit.cli.command_list import CommandList
from vfit.cli.findings import present_findings
from vfit.cli.groups import Choice, Exhaustive, Observing, Training, with_groups
from vfit.cli.observing import load_datasets
from vfit.cli.progress import Bar
from vfit.errors import InputError
from vfit.evaluate.observed import ObservedTasks
from vfit.evaluate.ranks import Level, Ties
from vfit.learn.folds import Folds
from vfit.learn.localizers import require_probes
from vfit.learn.recipe import Recipe
from vfit.localize.catalogue import LOCALIZERS
from vfit.localize.features import PAPER, input_for, needs_probes
from vfit.study.ablation import ablation as ablation_study
from vfit.study.budget import LEARNED, budget_study
from vfit.study.experiment import FORMULAS, Experiment
from vfit.study.intuition import intuition as intuition_study
from vfit.study.operators import operator_study
from vfit.tasks.outputs import claim_folder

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
_SWEPT = [LEARNED, *(name for name in FORMULAS if LOCALIZERS[name].runs_probes)]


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
            metavar="NAME", help=f"Measure this localizer. The names are {', '.join(_SWEPT)}."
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
    if (localizer := localizer.lower()) not in _SWEPT:
        raise InputError(f"--localizer {localizer}: choose from {', '.join(_SWEPT)}")
    recipe = training.recipe() if localizer == LEARNED else Recipe()
    if not needs_probes(recipe.features):
        raise InputError(f"--features {training.feature_set}: has none that the budget changes")
    [cases] = _load("budget", [tree], choice, observing, out)
    with Bar("measuring", None, console.err) as bar:
        experiment = Experiment(training.ties, recipe, training.repeated(repeats), bar.tick)
        findings = budget_study(cases, experiment, localizer, level, grid)
    present_findings(findings, out, as_json)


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
    recipe = training.recipe()
    [cases] = _load("ablation", [tree], choice, observing, out, recipe.features)
    with Bar("training", None, console.err) as bar:
        experiment = Experiment(training.ties, recipe, training.repeated(repeats), bar.tick)
        findings = ablation_study(cases, experiment)
    present_findings(findings, out, as_json)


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
    datasets = _load("intuition", trees, Choice(), observing, out)
    present_findings(intuition_study(datasets, max_probes, seed), out, as_json)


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
    ] = 6,
    min_kill_rate: Annotated[
        float,
        typer.Option(
            metavar="SHARE",
            help="Choose an operator only if tests notice at least this share, from 0 to 1, of its "
            "probes on faulty lines.",
        ),
    ] = 0.7,
    as_json: options.Json = False,
) -> None:
    """Count how often tests notice each operator's probes, and choose operators for 'evaluate'."""
    if not 0 <= min_kill_rate <= 1:
        raise InputError(f"--min-kill-rate {min_kill_rate:g}: expected a share from 0 to 1")
    [cases] = _load("operators", [tree], choice, observing, out)
    present_findings(operator_study(cases, min_probes, min_kill_rate), out, as_json)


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
    from vfit.study.realism import realism  # SciPy is slow to load

    datasets = _load("realism", trees, Choice(), observing, out)
    present_findings(realism(datasets, Experiment(ties)), out, as_json)


def _load(
    study: str,
    trees: Sequence[Path],
    choice: Choice,
    observing: Observing,
    out: Path,
    features: Sequence[str] = PAPER,
) -> list[ObservedTasks]:
    if needs_probes(features):
        require_probes(observing.budget(), "a study")
    tables = (path.name for path in out.glob(f"{study}-*.csv"))
    claim_folder("study", out, [f"{study}.json", f"{study}.svg", *tables], choice.sets or ())
    return load_datasets(trees, choice, observing, observing.budget(features), input_for(features))
