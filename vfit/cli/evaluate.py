"""`vfit evaluate`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from vfit import api
from vfit.cli import console, options
from vfit.cli.console import count
from vfit.cli.leaderboard import prepare_folder, present
from vfit.cli.progress import Bar
from vfit.evaluate.cache import default_cache
from vfit.evaluate.evaluation import Observer, localize, with_handicaps
from vfit.evaluate.metrics import Summary
from vfit.evaluate.ranks import Ties
from vfit.evaluate.results import Results
from vfit.localize.catalogue import LOCALIZERS, RANDOM
from vfit.sandbox.sandbox import detect_enforcement
from vfit.spectra.observations import Budget
from vfit.tasks.fixes import truth_of
from vfit.tasks.subset import load_tasks
from vfit.tasks.tree import definitions_in


def evaluate(
    tree: options.Tree,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the report.")],
    localizer: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help=", ".join(LOCALIZERS), show_default="all"),
    ] = None,
    ties: options.TieRule = Ties.WORST,
    line_ratio: options.LineRatio = Budget.line_ratio,
    probes_per_line: options.ProbesPerLine = Budget.probes_per_line,
    seed: options.ProbeSeed = 0,
    alternatives: options.Alternatives = False,
    fault_type: options.FaultTypes = None,
    category: options.Categories = None,
    name: options.Names = None,
    sets: options.Sets = None,
    cache: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="For observations.", show_default="~/.cache/vfit/observations"
        ),
    ] = None,
    write_rankings: Annotated[
        bool,
        typer.Option("--write-rankings", help="Also write DIR/rankings/<localizer>/<task>.csv."),
    ] = False,
    jobs: options.Jobs = options.CORES,
    as_json: options.Json = False,
) -> None:
    """Run vfit's localizers on the tasks of a tree, score them, and write a report."""
    localizers = {
        each: LOCALIZERS[each] for each in map(options.known_localizer, localizer or LOCALIZERS)
    }
    budget = options.budget(line_ratio, probes_per_line, seed, localizers)
    subset = options.subset(fault_type, category, name, sets)
    tasks = load_tasks(tree, subset)
    localizers = with_handicaps(localizers, tasks)
    prepare_folder(out)
    for shortfall in detect_enforcement().shortfalls:
        console.warn(shortfall)
    observer, done = Observer(budget, cache or default_cache(), jobs), {}
    try:
        with Bar("tasks", len(tasks), console.err) as bar:
            for task, observed in observer.observe_all(tasks, bar.tick):
                done[task.name] = localize(task, truth_of(task, alternatives), observed, localizers)
                bar.update(advance=1)
    except KeyboardInterrupt:
        console.warn("Interrupted. The same command goes on from here.")
        raise typer.Exit(130) from None
    console.warn(
        f"Observed {count(observer.fresh, 'task')}; {observer.cached} came from the cache.", "dim"
    )
    settings = {**asdict(budget), **subset.described()}
    results = Results(
        list(localizers), [done[task.name] for task in tasks], ties, settings, alternatives
    )
    for tool in localizers.keys() - {RANDOM} if write_rankings else ():
        _write_rankings(out / "rankings" / tool, tool, results, tree)
    present(Summary(results), tree, out, as_json)


def _write_rankings(folder: Path, tool: str, results: Results, tree: Path) -> None:
    """Those of an earlier run go, lest two settings be scored as one."""
    for path in definitions_in(tree):
        (folder / f"{path.stem}.csv").unlink(missing_ok=True)
    for each in results.tasks:
        api.write_ranking(folder, each.task, each.attempts[tool].ranking)
