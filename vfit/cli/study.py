"""`vfit study`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from vfit.cli import console, options
from vfit.cli.findings import present_findings
from vfit.cli.groups import Choice, Exhaustive, Observing, Training, with_groups
from vfit.cli.observing import load_datasets
from vfit.cli.outputs import prepare_folder, spare_inputs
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

studies = typer.Typer(no_args_is_help=True, help="Repeat an experiment of the papers on any tree.")

_Out = Annotated[Path, options.output("DIR", "For the plot, the JSON and the tables.")]
_Trees = Annotated[
    list[Path],
    typer.Argument(metavar="TREE...", help="Each is a dataset: a tree, or a file in its sets/."),
]
_Repeats = Annotated[int, typer.Option(min=1, max=1000, help="Of cross-validation.")]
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
    localizer: Annotated[str, typer.Option(metavar="NAME", help=", ".join(_SWEPT))] = LEARNED,
    level: Annotated[Level, typer.Option(help="At which the setting is chosen.")] = Level.LINE,
    grid: Annotated[bool, typer.Option("--grid", help="Try every m at every r.")] = False,
    as_json: options.Json = False,
) -> None:
    """Accuracy against cost with fewer probes, and the cheapest setting that is no worse."""
    if (localizer := localizer.lower()) not in _SWEPT:
        raise InputError(f"--localizer {localizer}: choose from {', '.join(_SWEPT)}")
    recipe = training.recipe() if localizer == LEARNED else Recipe()
    if not needs_probes(recipe.features):
        raise InputError(f"--features {training.feature_set}: has none that the budget changes")
    [cases] = _load([tree], choice, observing, out)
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
    """The learned ranker with and without each family of its features."""
    recipe = training.recipe()
    [cases] = _load([tree], choice, observing, out, recipe.features)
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
        int | None, typer.Option(min=1, metavar="N", help="Sample at most so many per task.")
    ] = None,
    seed: Annotated[int, typer.Option(help="For that sample.")] = 0,
    as_json: options.Json = False,
) -> None:
    """Whether probes of faulty lines act on failing tests, and others on passing ones."""
    datasets = _load(trees, Choice(), observing, out)
    present_findings(intuition_study(datasets, max_probes, seed), out, as_json)


@studies.command()
@with_groups
def operators(
    tree: options.Tree,
    out: _Out,
    choice: Choice,
    observing: Exhaustive,
    min_probes: Annotated[
        int, typer.Option(min=1, metavar="N", help="To be chosen, on faulty lines.")
    ] = 6,
    min_kill_rate: Annotated[float, typer.Option(metavar="SHARE", help="To be chosen.")] = 0.7,
    as_json: options.Json = False,
) -> None:
    """Probes and kills per operator on faulty lines, and a set of operators for 'evaluate'."""
    if not 0 <= min_kill_rate <= 1:
        raise InputError(f"--min-kill-rate {min_kill_rate:g}: expected a share from 0 to 1")
    [cases] = _load([tree], choice, observing, out)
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
    """Trees of injected and of real faults side by side."""
    from vfit.study.realism import realism  # SciPy is slow to load

    datasets = _load(trees, Choice(), observing, out)
    present_findings(realism(datasets, Experiment(ties)), out, as_json)


def _load(
    trees: Sequence[Path],
    choice: Choice,
    observing: Observing,
    out: Path,
    features: Sequence[str] = PAPER,
) -> list[ObservedTasks]:
    if needs_probes(features):
        require_probes(observing.budget(), "a study")
    prepare_folder(out)
    written = (path for path in out.iterdir() if path.suffix in (".json", ".csv", ".svg"))
    spare_inputs(written, choice.sets or ())
    return load_datasets(trees, choice, observing, observing.budget(features), input_for(features))
