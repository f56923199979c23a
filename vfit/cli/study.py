"""`vfit study`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from vfit.cli import console, options
from vfit.cli.findings import present_findings
from vfit.cli.observing import load_cases
from vfit.cli.outputs import prepare_folder
from vfit.cli.progress import Bar
from vfit.errors import InputError
from vfit.evaluate.cases import Cases
from vfit.evaluate.ranks import Level, Ties
from vfit.learn.folds import Folds
from vfit.learn.recipe import Recipe
from vfit.learn.training import require_pytorch
from vfit.localize.catalogue import LOCALIZERS
from vfit.spectra.budget import POOL, Budget
from vfit.study.ablation import ablation as ablation_study
from vfit.study.budget import LEARNED, budget_study
from vfit.study.contest import FORMULAS, Contest
from vfit.study.intuition import intuition as intuition_study
from vfit.study.operators import operator_study
from vfit.tasks.inputs import folder_names
from vfit.tasks.subset import Subset

studies = typer.Typer(no_args_is_help=True, help="Repeat an experiment of the papers on any tree.")

_Out = Annotated[Path, typer.Option(metavar="DIR", help="For the plot, the JSON and the tables.")]
_Trees = Annotated[list[Path], typer.Argument(metavar="TREE...", help="Each is a dataset.")]
_Repeats = Annotated[int, typer.Option(min=1, max=1000, help="Of cross-validation.")]
_SWEPT = [LEARNED, *(name for name in FORMULAS if LOCALIZERS[name].runs_probes)]


@studies.command()
def budget(
    tree: options.Tree,
    out: _Out,
    localizer: Annotated[str, typer.Option(metavar="NAME", help=", ".join(_SWEPT))] = LEARNED,
    level: Annotated[Level, typer.Option(help="At which the setting is chosen.")] = Level.LINE,
    grid: Annotated[bool, typer.Option("--grid", help="Try every m at every r.")] = False,
    feature_set: options.FeatureSet = "paper",
    seed: options.TrainingSeed = 0,
    folds: options.FoldCount = Folds.count,
    repeats: _Repeats = Folds.repeats,
    folds_by: options.FoldsBy = Folds.by,
    ties: options.TieRule = Ties.WORST,
    line_ratio: options.LineRatio = 1.0,
    probes_per_line: options.ProbesPerLine = POOL,
    probe_seed: options.OnlyProbeSeed = 0,
    fault_type: options.FaultTypes = None,
    category: options.Categories = None,
    name: options.Names = None,
    sets: options.Sets = None,
    cache: options.Cache = None,
    jobs: options.Jobs = options.CORES,
    as_json: options.Json = False,
) -> None:
    """Accuracy against cost with fewer probes, and the cheapest setting that is no worse."""
    if (localizer := localizer.lower()) not in _SWEPT:
        raise InputError(f"--localizer {localizer}: choose from {', '.join(_SWEPT)}")
    if localizer == LEARNED:
        require_pytorch()
    recipe = Recipe(options.feature_set(feature_set), seed)
    subset = options.subset(fault_type, category, name, sets)
    [cases] = _load([tree], subset, out, line_ratio, probes_per_line, probe_seed, cache, jobs)
    with Bar("measuring", None, console.err) as bar:
        contest = Contest(ties, recipe, Folds(folds, repeats, folds_by), bar.tick)
        findings = budget_study(cases, contest, localizer, level, grid)
    present_findings(findings, out, as_json)


@studies.command()
def ablation(
    tree: options.Tree,
    out: _Out,
    feature_set: options.FeatureSet = "paper",
    seed: options.TrainingSeed = 0,
    folds: options.FoldCount = Folds.count,
    repeats: _Repeats = Folds.repeats,
    folds_by: options.FoldsBy = Folds.by,
    ties: options.TieRule = Ties.WORST,
    line_ratio: options.LineRatio = Budget.line_ratio,
    probes_per_line: options.ProbesPerLine = Budget.probes_per_line,
    probe_seed: options.OnlyProbeSeed = 0,
    fault_type: options.FaultTypes = None,
    category: options.Categories = None,
    name: options.Names = None,
    sets: options.Sets = None,
    cache: options.Cache = None,
    jobs: options.Jobs = options.CORES,
    as_json: options.Json = False,
) -> None:
    """The learned ranker with and without the mutation features, and the stack trace."""
    require_pytorch()
    recipe = Recipe(options.feature_set(feature_set), seed)
    subset = options.subset(fault_type, category, name, sets)
    [cases] = _load([tree], subset, out, line_ratio, probes_per_line, probe_seed, cache, jobs)
    with Bar("training", None, console.err) as bar:
        contest = Contest(ties, recipe, Folds(folds, repeats, folds_by), bar.tick)
        findings = ablation_study(cases, contest)
    present_findings(findings, out, as_json)


@studies.command()
def intuition(
    trees: _Trees,
    out: _Out,
    max_probes: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Sample at most so many per task.")
    ] = None,
    seed: Annotated[int, typer.Option(help="For that sample.")] = 0,
    line_ratio: options.LineRatio = 1.0,
    probes_per_line: options.ProbesPerLine = POOL,
    probe_seed: options.OnlyProbeSeed = 0,
    cache: options.Cache = None,
    jobs: options.Jobs = options.CORES,
    as_json: options.Json = False,
) -> None:
    """Whether probes of faulty lines act on failing tests, and others on passing ones."""
    datasets = _load(trees, Subset(), out, line_ratio, probes_per_line, probe_seed, cache, jobs)
    present_findings(intuition_study(datasets, max_probes, seed), out, as_json)


@studies.command()
def operators(
    tree: options.Tree,
    out: _Out,
    min_probes: Annotated[
        int, typer.Option(min=1, metavar="N", help="To be chosen, on faulty lines.")
    ] = 6,
    min_kill_rate: Annotated[float, typer.Option(metavar="SHARE", help="To be chosen.")] = 0.7,
    line_ratio: options.LineRatio = 1.0,
    probes_per_line: options.ProbesPerLine = POOL,
    probe_seed: options.OnlyProbeSeed = 0,
    fault_type: options.FaultTypes = None,
    category: options.Categories = None,
    name: options.Names = None,
    sets: options.Sets = None,
    cache: options.Cache = None,
    jobs: options.Jobs = options.CORES,
    as_json: options.Json = False,
) -> None:
    """Probes and kills per operator on faulty lines, and a set of operators for 'evaluate'."""
    if not 0 <= min_kill_rate <= 1:
        raise InputError(f"--min-kill-rate {min_kill_rate:g}: expected a share from 0 to 1")
    subset = options.subset(fault_type, category, name, sets)
    [cases] = _load([tree], subset, out, line_ratio, probes_per_line, probe_seed, cache, jobs)
    present_findings(operator_study(cases, min_probes, min_kill_rate), out, as_json)


@studies.command()
def realism(
    trees: _Trees,
    out: _Out,
    ties: options.TieRule = Ties.WORST,
    line_ratio: options.LineRatio = 1.0,
    probes_per_line: options.ProbesPerLine = POOL,
    probe_seed: options.OnlyProbeSeed = 0,
    cache: options.Cache = None,
    jobs: options.Jobs = options.CORES,
    as_json: options.Json = False,
) -> None:
    """Trees of injected and of real faults side by side."""
    from vfit.study.realism import realism  # SciPy is slow to load

    datasets = _load(trees, Subset(), out, line_ratio, probes_per_line, probe_seed, cache, jobs)
    present_findings(realism(datasets, Contest(ties)), out, as_json)


def _load(
    trees: Sequence[Path],
    subset: Subset,
    out: Path,
    line_ratio: float,
    probes_per_line: int,
    probe_seed: int,
    cache: Path | None,
    jobs: int,
) -> list[Cases]:
    most = options.budget(line_ratio, probes_per_line, probe_seed)
    options.require_probes(most, "a study")
    names = folder_names(trees, "TREE")
    prepare_folder(out)
    loaded = (load_cases(tree, subset, most, cache, jobs) for tree in trees)
    return [replace(cases, name=name) for cases, name in zip(loaded, names, strict=True)]
