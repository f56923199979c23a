"""`vfit features` and `vfit train`."""

from pathlib import Path
from typing import Annotated

import typer

from vfit.cli import console, options
from vfit.cli.findings import show_findings
from vfit.cli.groups import Choice, Observing, Training, with_groups
from vfit.cli.observing import load_datasets, load_observed
from vfit.cli.progress import Bar
from vfit.evaluate.observed import ObservedTasks
from vfit.learn import training
from vfit.learn.feature_rows import feature_rows
from vfit.learn.folds import Folds
from vfit.learn.localizers import require_probes
from vfit.learn.model_file import model_bytes, text_model_bytes
from vfit.learn.recipe import Recipe
from vfit.localize.catalogue import TEXT
from vfit.localize.features import input_for, needs_probes
from vfit.spectra.observations import SOURCE
from vfit.store.split import split_of
from vfit.study.experiment import Experiment
from vfit.study.findings import Findings
from vfit.study.validation import text_validation, validation
from vfit.tasks.manifest import read_manifest
from vfit.tasks.outputs import claim_file, write_file
from vfit.tasks.tables import csv_text
from vfit.wording import count


@with_groups
def features(
    tree: options.Tree,
    out: Annotated[Path, options.output("FILE", "Write the features to this CSV file.")],
    choice: Choice,
    observing: Observing,
    feature_set: options.FeatureSet = "paper",
) -> None:
    """Write the features and the label of each line, to train a model of your own."""
    names = options.feature_set(feature_set)
    claim_file("table of features", out, choice.sets or (), [tree])
    cases = load_observed(tree, choice, observing, observing.budget(names), input_for(names))
    rows = list(feature_rows(cases, names, split_of(tree) if read_manifest(tree) else {}))
    write_file("table of features", out, csv_text(rows).encode(errors="backslashreplace"))
    console.say(f"{count(len(rows) - 1, 'line')} of {count(len(cases.observed), 'task')} in {out}")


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
    is_of_text = settings.feature_set == TEXT
    recipe = Recipe(seed=settings.seed) if is_of_text else settings.recipe()
    used = () if is_of_text else recipe.features
    if needs_probes(used):
        require_probes(observing.budget(), "the learned ranker")
    claim_file("model", out, [*trees, *(choice.sets or ())], trees)
    needs = SOURCE if is_of_text else input_for(used)
    cases = ObservedTasks.joined(
        load_datasets(trees, choice, observing, observing.budget(used), needs)
    )
    with Bar("training", None, console.err) as bar:
        experiment = Experiment(settings.ties, recipe, settings.repeated(repeats), bar.tick)
        validate = text_validation if is_of_text else validation
        findings = (
            validate(cases, experiment) if repeats else Findings("cross-validation", [cases], [])
        )
        if is_of_text:
            from vfit.learn.text import TextExamples  # SciPy is slow to load

            write_file("model", out, text_model_bytes(TextExamples(cases).fit(), cases))
        else:
            write_file(
                "model", out, model_bytes(training.train(cases, recipe, bar.tick), recipe, cases)
            )
    show_findings(findings, as_json)
    (console.warn if as_json else console.say)(
        f"The model is {out}; 'vfit evaluate' and 'vfit localize' take it as --model.", "bold"
    )
