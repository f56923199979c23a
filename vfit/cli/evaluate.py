"""`vfit evaluate` and `vfit score`, and the tables that they print."""

import math
from dataclasses import asdict
from pathlib import Path

import typer

from vfit import measuring
from vfit.cli import console, options
from vfit.cli.groups import (
    Choice,
    ConsoleLab,
    External,
    Figures,
    Probing,
)
from vfit.cli.options import argument, flag, option, output
from vfit.cli.progress import resumable
from vfit.evaluate.metrics import ALL, APART, FEATURES, HEADLINE, METRICS, SEEN, UNSEEN
from vfit.evaluate.ranks import Level
from vfit.evaluate.statistics import Mean
from vfit.localize.catalogue import ALL_LOCALIZERS, COSTLY_LOCALIZERS
from vfit.measuring import Report
from vfit.report.folder import scores_json
from vfit.report.overview import shown_costs, shown_metrics, verdicts
from vfit.tasks.edition import SHOWN_DIGITS
from vfit.tasks.report_files import PAGE
from vfit.wording import count, some

_SHOWN_SHORTFALLS = 5


def evaluate(
    tree: Path = options.TREE,
    out: Path = output("DIR", "Write the report and its data files to this folder."),
    localizer: list[str] | None = option(
        "NAME",
        f"Run this localizer. Repeat it for several. The names are {', '.join(ALL_LOCALIZERS)}.",
        show_default=f"all but {', '.join(COSTLY_LOCALIZERS)}. With --external on projects, none "
        "that runs probes",
    ),
    model: list[Path] | None = option(
        "FILE",
        "Also score the model in this file, which 'vfit train' wrote. Repeat it for several.",
    ),
    alternatives: bool = options.ALTERNATIVES,
    *,
    external: External,
    probing: Probing,
    choice: Choice,
    figures: Figures,
    cache: Path | None = options.CACHE,
    write_rankings: bool = flag(
        "Also write each ranking to DIR/rankings/LOCALIZER/TASK.csv, from where 'vfit score' can "
        "read it."
    ),
    cached_only: bool = flag(
        "Run no tests, and report only on the tasks whose runs are in the cache."
    ),
    jobs: int = options.JOBS,
    scheduler: str | None = options.SCHEDULER,
    as_json: bool = options.JSON,
) -> None:
    """Run vfit's localizers and your own on the tasks of a tree, and write a report."""
    with resumable("With --cached-only, it reports on the tasks that are done."):
        summary = measuring.evaluate(
            tree,
            out,
            localizers=localizer or (),
            models=model or (),
            operators=probing.operators,
            budget=probing.budget(),
            subset=choice.subset(),
            external=external.commands(),
            isolation=external.isolation(),
            alternatives=alternatives,
            write_rankings=write_rankings,
            cached_only=cached_only,
            lab=ConsoleLab(cache, jobs, scheduler),
            **asdict(figures),
        )
    _present(summary, out, figures, as_json)


def score(
    tree: Path = argument("TREE", "Use the tasks in this folder or archive, or in this pack."),
    rankings: list[Path] | None = option(
        "DIR",
        "Read one localizer's rankings from this folder or zip archive, which has a file such as "
        "TASK.csv for each task. Repeat it to compare the first localizer with others.",
        show_default="those of the pack",
    ),
    alternatives: bool = options.ALTERNATIVES,
    *,
    choice: Choice,
    figures: Figures,
    floors: bool = flag("Also show the floors random, text and nearness. This runs the tests."),
    key: Path | None = option(
        "FILE",
        "Match the rankings of a blind copy to their tasks by this key file, which 'vfit stage' "
        "or 'vfit export' wrote.",
    ),
    keep_going: bool = flag(
        "Score a file that has an error as an empty ranking, and do not stop at it."
    ),
    out: Path | None = output(
        "DIR", "Also write a report and its data files to this folder.", default=None
    ),
    as_json: bool = options.JSON,
) -> None:
    """Score the rankings of any localizer, by the rules of 'vfit evaluate'."""
    summary = measuring.score_rankings(
        tree,
        rankings or (),
        out,
        key=key,
        subset=choice.subset(),
        floors=floors,
        alternatives=alternatives,
        keep_going=keep_going,
        lab=ConsoleLab(),
        **asdict(figures),
    )
    _present(summary, out, figures, as_json, compare=True)


def _present(
    summary: Report, out: Path | None, figures: Figures, as_json: bool, compare: bool = False
) -> None:
    say, results = console.warn if as_json else console.say, summary.results
    for name in results.localizers:
        shortfalls = list(summary.shortfalls(name).items())
        for shortfall, tasks in shortfalls[:_SHOWN_SHORTFALLS]:
            console.warn(f"{name}, on {some(tasks, 1)}: {shortfall}")
        if len(shortfalls) > _SHOWN_SHORTFALLS:
            console.warn(f"{name} has more such reasons, which the report lists.")
        logs = (
            out / measuring.RUNS_FOLDER / name if out and name in results.record.external else None
        )
        if logs and logs.is_dir() and len(summary.unranked(name)) == len(results.tasks):
            console.warn(
                f"{name} ranked no task. Its logs are in {logs}. If they show that "
                "it lacks a file, a variable or the network, see --with, --env and --network."
            )
    if as_json:
        typer.echo(scores_json(summary, summary.view), nl=False)
    else:
        _show_tables(summary)
        for sentence in verdicts(summary, summary.view) if compare or results.against else ():
            say(sentence)
    for note in summary.notes_on_inputs():
        say(note)
    for warning in summary.warnings():
        say(warning, "yellow")
    if (record := results.record).edition.number:
        checksum = record.checksum[:SHOWN_DIGITS]
        say(f"The tasks are of {record.edition}, and have the checksum {checksum}.")
    if figures.pack:
        say(f"The pack is {figures.pack}", "bold")
    if out is not None:
        say(f"The report is {out / PAGE}", "bold")


def _show_tables(summary: Report) -> None:
    results, group = summary.results, summary.view.group
    kind = "with passing and failing tests" if group == HEADLINE else f"in the group {group}"
    if group == ALL and not summary.sizes[HEADLINE]:
        kind = "that all lack passing or failing tests"
        if FEATURES in summary.sizes:
            kind = "that show a new feature, or lack passing or failing tests"
    if results.alternatives:
        wider = sum(result.truth != result.task.fault.truth for result in results.tasks)
        console.say(f"Alternative locations count as hits; they exist for {count(wider, 'task')}.")
    mean = ", mean per base" if summary.view.mean is Mean.PER_BASE else ""
    for level in Level if summary.view.level is Level.LINE else [Level.FUNCTION]:
        of_all = (summary.figures(name, level, group=group) for name in results.localizers)
        if (widest := max(of_all, key=lambda figures: figures.tasks)).tasks:
            counted = f"{count(widest.tasks, 'task')} {kind}, from {summary.counted(level, group)}"
            console.say(f"{level.capitalize()} level, {results.ties} ties{mean}: {counted}", "bold")
            _show_table(summary, level, group)
            if widest.bases == 1:
                console.say("There is no interval, since that takes at least two bases.")
            elif note := summary.note_on_units(level, group):
                console.say(note)
    for name in summary.leaders():
        if rank := summary.mean_last_rank(name):
            console.say(f"{name}: where a task has several faults, all are hit by rank {rank:.1f}.")
    if group == HEADLINE and SEEN in summary.sizes and UNSEEN in summary.sizes:
        unseen = count(summary.sizes[UNSEEN], "task")
        console.say(f"Line level, on the {unseen} whose base none was trained on", "bold")
        _show_table(summary, Level.LINE, UNSEEN)
    for other, what in {APART: "without both kinds of test", FEATURES: "of a new feature"}.items():
        if group == HEADLINE and other in summary.sizes:
            apart = count(summary.sizes[other], "task")
            console.say(f"{apart} {what}: in the group {other} of the JSON and the report.")


def _show_table(summary: Report, level: Level, group: str) -> None:
    view, metrics, costs, rows = summary.view, shown_metrics(summary), shown_costs(summary), []
    ordering = metrics[view.metric]
    for at, name in enumerate(summary.results.localizers):
        means, intervals = summary.figures(name, level, group=group).by(view.mean)
        row = [name if group == UNSEEN else summary.label(name)]
        if not means:
            rows.append((math.inf, [*row, *["n/a"] * len(METRICS)]))
            continue
        for key, metric in metrics.items():
            row.append(metric.written(means[key]) + ("%" if metric.is_percentage else ""))
        row.append("-".join(map(ordering.written, intervals.get(view.metric, ()))))
        row += [column[at].replace("n/a", "") for column in costs.values()]
        rows.append((means[view.metric] * (-1 if ordering.is_percentage else 1), row))
    headings = (*(metric.name for metric in metrics.values()), f"95% of {ordering.name}", *costs)
    columns = [("Localizer", False), *((heading, True) for heading in headings)]
    console.table(columns, (row for _, row in sorted(rows, key=lambda pair: pair[0])))
