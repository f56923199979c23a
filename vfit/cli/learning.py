"""`vfit features` and `vfit train`."""

from pathlib import Path
from typing import Annotated

import typer

from vfit.cli import console, options
from vfit.cli.console import count
from vfit.cli.findings import show_findings
from vfit.cli.observing import load_cases
from vfit.cli.outputs import prepare_file
from vfit.cli.progress import Bar
from vfit.evaluate.ranks import Ties
from vfit.learn import training
from vfit.learn.feature_rows import feature_rows
from vfit.learn.folds import Folds
from vfit.learn.model_file import model_bytes
from vfit.learn.recipe import Recipe
from vfit.report.documents import csv_text
from vfit.spectra.budget import Budget
from vfit.study.contest import Contest
from vfit.study.findings import Findings
from vfit.study.validation import validation
from vfit.tasks.documents import write_whole
from vfit.tasks.manifest import read_manifest


def features(
    tree: options.Tree,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The CSV file to write.")],
    feature_set: options.FeatureSet = "paper",
    line_ratio: options.LineRatio = Budget.line_ratio,
    probes_per_line: options.ProbesPerLine = Budget.probes_per_line,
    probe_seed: options.OnlyProbeSeed = 0,
    fault_type: options.FaultTypes = None,
    category: options.Categories = None,
    name: options.Names = None,
    sets: options.Sets = None,
    cache: options.Cache = None,
    jobs: options.Jobs = options.CORES,
) -> None:
    """Write the features and the label of each line, to train a model of your own."""
    names = options.feature_set(feature_set)
    budget = options.budget(line_ratio, probes_per_line, probe_seed)
    manifest = read_manifest(tree)
    prepare_file(out)
    cases = load_cases(tree, options.subset(fault_type, category, name, sets), budget, cache, jobs)
    rows = list(feature_rows(cases, names, manifest.split if manifest else {}))
    write_whole(out, csv_text(rows).encode(errors="backslashreplace"))
    console.say(f"{count(len(rows) - 1, 'line')} of {count(len(cases.observed), 'task')} in {out}")


def train(
    tree: options.Tree,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The model to write, as JSON.")],
    feature_set: options.FeatureSet = "paper",
    seed: options.TrainingSeed = 0,
    folds: options.FoldCount = Folds.count,
    repeats: Annotated[
        int, typer.Option(min=0, max=1000, help="Of cross-validation; 0 for none.")
    ] = Folds.repeats,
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
    """Cross-validate the learned ranker on a tree, and then fit it to all of its tasks."""
    training.require_pytorch()
    recipe = Recipe(options.feature_set(feature_set), seed)
    budget = options.budget(line_ratio, probes_per_line, probe_seed)
    options.require_probes(budget, "the learned ranker")
    prepare_file(out)
    cases = load_cases(tree, options.subset(fault_type, category, name, sets), budget, cache, jobs)
    with Bar("training", None, console.err) as bar:
        contest = Contest(ties, recipe, Folds(folds, repeats, folds_by), bar.tick)
        findings = (
            validation(cases, contest) if repeats else Findings("cross-validation", [cases], [])
        )
        write_whole(out, model_bytes(training.train(cases, recipe, bar.tick), recipe, cases))
    show_findings(findings, as_json)
    (console.warn if as_json else console.say)(
        f"The model is {out}; 'vfit evaluate' and 'vfit localize' take it as --model.", "bold"
    )
