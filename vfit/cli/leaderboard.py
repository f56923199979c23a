"""Shows the scores of `evaluate` and `score`, and has them written."""

from pathlib import Path

import typer

from vfit.cli import console
from vfit.cli.observing import warn_of_unobserved
from vfit.evaluate.metrics import APART, HEADLINE, METRICS, SEEN, UNSEEN, Summary
from vfit.evaluate.ranks import Level
from vfit.report.documents import scores_json
from vfit.report.folder import write_report
from vfit.report.overview import SHOWN_METRICS
from vfit.wording import count, some


def present(
    summary: Summary, tree: Path, out: Path | None, as_json: bool, compare: bool = False
) -> None:
    # It is written first, since printing ends the command if a pipe is closed, as by `head`.
    report = out and write_report(summary, tree.resolve().name, out)
    warn_of_unobserved(
        {e.task.name: e.unobserved for e in summary.results.tasks}, "so unranked for all"
    )
    for name in summary.results.localizers:
        for shortfall, tasks in summary.shortfalls(name).items():
            console.warn(f"{name}, on {some(tasks, 1)}: {shortfall}")
    if as_json:
        typer.echo(scores_json(summary), nl=False)
    else:
        _show_tables(summary)
        if compare:
            _show_differences(summary)
    for note in summary.notes_on_inputs():
        (console.warn if as_json else console.say)(note)
    for warning in summary.warnings():
        (console.warn if as_json else console.say)(warning, "yellow")
    if report:
        (console.warn if as_json else console.say)(f"The report is {report}", "bold")


def _show_tables(summary: Summary) -> None:
    group = HEADLINE if summary.sizes[HEADLINE] else APART
    if summary.results.alternatives:
        wider = sum(each.truth != each.task.fault.truth for each in summary.results.tasks)
        console.say(f"Alternative locations count as hits; they exist for {count(wider, 'task')}.")
    for level in Level:
        each = (summary.figures(name, level, group=group) for name in summary.results.localizers)
        first = max(each, key=lambda figures: figures.tasks)
        if first.tasks:
            kind = (
                "with passing and failing tests"
                if group == HEADLINE
                else "that all lack passing or failing tests"
            )
            console.say(
                f"{level.capitalize()} level, {summary.results.ties} ties: "
                f"{count(first.tasks, 'task')} {kind}, from {count(first.bases, 'base')}",
                "bold",
            )
            _show_table(summary, level, group)
            if first.bases == 1:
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
    if group == HEADLINE and APART in summary.sizes:
        apart = count(summary.sizes[APART], "task")
        console.say(
            f"{apart} without both kinds of test: in the group {APART} of the JSON and the report."
        )


def _show_table(summary: Summary, level: Level, group: str) -> None:
    rows = []
    for name in summary.leaders():
        figures, cost = summary.figures(name, level, group=group), summary.costs[name]
        row = [name if group == UNSEEN else summary.label(name)]
        if not figures.tasks:
            rows.append([*row, *["n/a"] * len(METRICS)])
            continue
        row += [
            each.written(figures.means[key]) + "%" * each.is_percentage
            for key, each in SHOWN_METRICS.items()
        ]
        row.append("-".join(f"{end:.3f}" for end in figures.intervals.get("exam", ())))
        rows.append(row if cost is None else [*row, f"{cost:.2f}"])
    names = (each.name for each in SHOWN_METRICS.values())
    headings = (*names, "95% of EXAM", "CPU s")[: max(map(len, rows)) - 1]
    console.table([("Localizer", False), *((heading, True) for heading in headings)], rows)


def _show_differences(summary: Summary) -> None:
    differences = summary.differences()
    for each in (each for each in differences if each.first == summary.results.localizers[0]):
        said = f"EXAM of {each.first} less that of {each.second}: {each.means['exam']:+.3f}"
        if "exam" not in each.corrected_intervals:
            console.say(f"{said}; too few bases differ, so neither is significantly better.")
            continue
        low, high = each.corrected_intervals["exam"]
        better = each.first if high < 0 else each.second if low > 0 else "neither"
        corrected = ", corrected for all pairs" * (len(differences) > 1)
        console.say(
            f"{said} (95%{corrected}: {low:+.3f} to {high:+.3f}); {better} is significantly better."
        )
