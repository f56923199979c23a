"""`vfit evaluate` and `vfit score`, and the tables that they print."""

from pathlib import Path

import typer

from vfit import measuring
from vfit.cli import console, options
from vfit.cli.groups import (
    Choice,
    ConsoleLab,
    Probing,
)
from vfit.cli.options import REQUIRED, flag, option, output
from vfit.cli.progress import resumable
from vfit.evaluate.metrics import ALL, APART, FEATURES, HEADLINE, METRICS, SEEN, UNSEEN, Summary
from vfit.evaluate.ranks import Level, Ties
from vfit.localize.catalogue import ALL_LOCALIZERS, COSTLY_LOCALIZERS
from vfit.report.folder import scores_json
from vfit.report.overview import SHOWN_METRICS, verdicts_by_exam
from vfit.tasks.report_files import PAGE
from vfit.wording import count, some


def evaluate(
    tree: Path = options.TREE,
    out: Path = output("DIR", "Write the report and its data files to this folder."),
    localizer: list[str] | None = option(
        "NAME",
        f"Run this localizer. Repeat it for several. The names are {', '.join(ALL_LOCALIZERS)}.",
        show_default=f"all but {', '.join(COSTLY_LOCALIZERS)}",
    ),
    model: list[Path] | None = option(
        "FILE",
        "Also score the model in this file, which 'vfit train' wrote. Repeat it for several.",
    ),
    ties: Ties = options.TIE_RULE,
    alternatives: bool = options.ALTERNATIVES,
    *,
    probing: Probing,
    choice: Choice,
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
    """Run vfit's localizers on the tasks of a tree, score them, and write a report."""
    with resumable("With --cached-only, it reports on the tasks that are done."):
        summary = measuring.evaluate(
            tree,
            out,
            localizers=localizer or (),
            models=model or (),
            operators=probing.operators,
            budget=probing.budget(),
            subset=choice.subset(),
            ties=ties,
            alternatives=alternatives,
            write_rankings=write_rankings,
            cached_only=cached_only,
            lab=ConsoleLab(cache, jobs, scheduler),
        )
    _present(summary, out, as_json)


def score(
    tree: Path = options.TREE,
    rankings: list[Path] = option(
        "DIR",
        "Read one localizer's rankings from this folder or zip archive, which has a file such as "
        "TASK.csv for each task. Repeat it to compare the first localizer with others.",
        default=REQUIRED,
    ),
    ties: Ties = options.TIE_RULE,
    alternatives: bool = options.ALTERNATIVES,
    *,
    choice: Choice,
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
        rankings,
        out,
        key=key,
        subset=choice.subset(),
        ties=ties,
        alternatives=alternatives,
        keep_going=keep_going,
        lab=ConsoleLab(),
    )
    _present(summary, out, as_json, compare=True)


def _present(summary: Summary, out: Path | None, as_json: bool, compare: bool = False) -> None:
    say = console.warn if as_json else console.say
    for name in summary.results.localizers:
        for shortfall, tasks in summary.shortfalls(name).items():
            console.warn(f"{name}, on {some(tasks, 1)}: {shortfall}")
    if as_json:
        typer.echo(scores_json(summary), nl=False)
    else:
        _show_tables(summary)
        for sentence in verdicts_by_exam(summary) if compare else ():
            say(sentence)
    for note in summary.notes_on_inputs():
        say(note)
    for warning in summary.warnings():
        say(warning, "yellow")
    if out is not None:
        say(f"The report is {out / PAGE}", "bold")


def _show_tables(summary: Summary) -> None:
    results, group = summary.results, HEADLINE if summary.sizes[HEADLINE] else ALL
    kind = "with passing and failing" if group == HEADLINE else "that all lack passing or failing"
    if group == ALL and FEATURES in summary.sizes:
        kind = "that show a new feature, or lack passing or failing"
    if results.alternatives:
        wider = sum(result.truth != result.task.fault.truth for result in results.tasks)
        console.say(f"Alternative locations count as hits; they exist for {count(wider, 'task')}.")
    for level in Level:
        of_all = (summary.figures(name, level, group=group) for name in results.localizers)
        if (widest := max(of_all, key=lambda figures: figures.tasks)).tasks:
            counted = (
                f"{count(widest.tasks, 'task')} {kind} tests, from {count(widest.bases, 'base')}"
            )
            console.say(f"{level.capitalize()} level, {results.ties} ties: {counted}", "bold")
            _show_table(summary, level, group)
            if widest.bases == 1:
                console.say("There is no interval, since that takes at least two bases.")
            elif note := summary.note_on_units(level, group):
                console.say(note)
    for name in summary.leaders():
        if rank := summary.mean_last_rank(name):
            console.say(f"{name}: where a task has several faults, all are hit by rank {rank:.1f}.")
    if SEEN in summary.sizes and UNSEEN in summary.sizes:
        unseen = count(summary.sizes[UNSEEN], "task")
        console.say(f"Line level, on the {unseen} whose base none was trained on", "bold")
        _show_table(summary, Level.LINE, UNSEEN)
    for other, what in {APART: "without both kinds of test", FEATURES: "of a new feature"}.items():
        if group == HEADLINE and other in summary.sizes:
            apart = count(summary.sizes[other], "task")
            console.say(f"{apart} {what}: in the group {other} of the JSON and the report.")


def _show_table(summary: Summary, level: Level, group: str) -> None:
    rows = []
    for name in summary.leaders():
        figures, cost = summary.figures(name, level, group=group), summary.costs[name]
        row = [name if group == UNSEEN else summary.label(name)]
        if not figures.tasks:
            rows.append([*row, *["n/a"] * len(METRICS)])
            continue
        for key, metric in SHOWN_METRICS.items():
            row.append(metric.written(figures.means[key]) + ("%" if metric.is_percentage else ""))
        row.append("-".join(f"{end:.3f}" for end in figures.intervals.get("exam", ())))
        rows.append(row if cost is None else [*row, f"{cost:.2f}"])
    names = (metric.name for metric in SHOWN_METRICS.values())
    headings = (*names, "95% of EXAM", "CPU s")[: max(map(len, rows)) - 1]
    console.table([("Localizer", False), *((heading, True) for heading in headings)], rows)
