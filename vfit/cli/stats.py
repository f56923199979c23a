"""`vfit stats`."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import typer

from vfit.cli import console, options
from vfit.cli.options import argument, output
from vfit.cli.progress import note_failures, note_left_out
from vfit.errors import InputError
from vfit.exports.archive import opened_tree
from vfit.store.funnel import (
    RUN_FIGURES,
    Funnel,
    funnel,
    history_and_tallies,
    runs_by_type,
    seconds_by_type,
    stats_document,
)
from vfit.store.journal import History
from vfit.store.records import USABLE
from vfit.store.set_aside import SetAside, described
from vfit.tasks.outputs import write_file
from vfit.tasks.tree import JOURNAL_FILE
from vfit.wording import count

_QUANTILES = {"Least": 0, "25%": 0.25, "Median": 0.5, "75%": 0.75, "Most": 1}


def stats(
    tree: Path = argument("TREE", "Count the tasks of this folder or archive."),
    plot: Path | None = output(
        "FILE", "Draw the CPU times of the bases that gave tasks into this SVG file.", default=None
    ),
    as_json: bool = options.JSON,
) -> None:
    """Show which programs and candidate faults gave tasks, and why the others did not."""
    with opened_tree(tree) as top:
        history, tallies = history_and_tallies(top)
        document = stats_document(history, tallies, top)
    if history.damaged:
        console.warn(
            f"{tree / JOURNAL_FILE}: line {min(history.damaged)} is damaged, so outcomes may be "
            "missing here; run the same 'vfit generate' again"
        )
    seconds = seconds_by_type(tallies)
    if plot:
        _draw(seconds, plot)
    if as_json:
        typer.echo(json.dumps(document, indent=2))
        return
    _show_funnel(funnel(tallies))
    _show_runs(runs_by_type(tallies), seconds)
    if unknown := sum(not base.is_whole for base in tallies):
        console.say(
            f"For {count(unknown, 'base')} the tree has only the tasks, and no record of the other "
            "candidates or of the times.",
            "yellow",
        )
    if history.bases:
        _show_journal(history, tree)


def _draw(seconds: Mapping[str, Sequence[float]], plot: Path) -> None:
    from vfit.report.plots import cost_plot  # Matplotlib is slow to load

    if plot.suffix.lower() != ".svg":
        raise InputError(f"--plot {plot}: expected a name that ends in .svg")
    if not seconds:
        raise InputError("--plot: the tree has no record of what any of its tasks cost")
    write_file("plot", plot, cost_plot(seconds))


def _show_funnel(counts: Funnel) -> None:
    total = counts.total
    for title, group in ("Type", counts.by_type), ("Category", counts.by_category):
        columns = [(title, False), *((heading, True) for heading in total.figures())]
        named = (*group.items(), ("All", total))
        console.table(columns, ([name, *row.figures().values()] for name, row in named))
    for title, outcomes in (
        ("Bases", total.bases),
        ("Candidates", total.candidates),
        ("Evidence of the tasks", total.levels),
    ):
        listed = ", ".join(f"{number} {outcome}" for outcome, number in outcomes.most_common())
        console.say(f"{title}: {listed or 'none'}")


def _show_runs(
    runs: Mapping[str, Mapping[str, int]], seconds: Mapping[str, Sequence[float]]
) -> None:
    if not runs:
        return
    totals = {key: sum(own[key] for own in runs.values()) for key in RUN_FIGURES}
    everything = totals["timeout"] + totals["out_of_memory"] + totals["done"]
    *of_runs, mutants, tasks = totals.values()
    last = ["All", *(f"{number / everything:.0%}" for number in of_runs), mutants, tasks]
    console.say("\nA run is one base with one fault type, and is completed by a task.", "bold")
    console.table(
        [("Runs", False), *((heading, True) for heading in RUN_FIGURES.values())],
        [*([name, *own.values()] for name, own in runs.items()), last],
    )
    if seconds:
        console.say("CPU seconds of the runs that gave a task, with shared work.", "bold")
        console.table(
            [("Runs", False), *((heading, True) for heading in _QUANTILES)],
            (
                [name, *(f"{value:.1f}" for value in np.quantile(own, list(_QUANTILES.values())))]
                for name, own in seconds.items()
            ),
        )


def _show_journal(history: History, tree: Path) -> None:
    set_aside = SetAside(tree)
    sizes = Counter(base.family for base in history.bases.values() if base.family).values()
    if shared := [size for size in sizes if size > 1]:
        families = "1 family" if len(shared) == 1 else f"{len(shared)} families"
        console.say(f"Near-copies: {sum(shared)} bases in {families}")
    note_left_out(history.left_out)
    for base in history.bases.values():
        for line in *base.remarks(), *described(set_aside.of_base(base.base)):
            console.say(line, "yellow")
        if not base.finished and base.outcome in USABLE:
            console.say(f"{base.base}: not finished; run the same command again")
    console.say(f"Each outcome, with its reason and its log, is in {tree / JOURNAL_FILE}")
    note_failures(history.failures(history.bases), tree)
