"""Writes a report or a study into its folder, with the figures as JSON and CSV."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import asdict
from itertools import chain, product
from pathlib import Path

from vfit import __version__
from vfit.errors import InputError
from vfit.evaluate.metrics import HEADLINE, METRICS, Summary
from vfit.evaluate.observed import ObservedTasks
from vfit.evaluate.ranking_folder import RANKED_FILE, TRAINED_ON_FILE, folder_files
from vfit.evaluate.ranks import Level, Ties
from vfit.evaluate.results import Results, resampled_units
from vfit.evaluate.statistics import CONFIDENCE, RESAMPLES
from vfit.localize.catalogue import RANDOM
from vfit.localize.rankers import TrainedOn
from vfit.report.overview import Overviews, View, tasks_table
from vfit.report.page import page
from vfit.report.tables import table_csv, table_latex
from vfit.study.experiment import Findings
from vfit.tasks import outputs
from vfit.tasks.documents import Files
from vfit.tasks.report_files import FILES, PAGE, TABLES
from vfit.tasks.tables import Value, csv_text
from vfit.wording import without_folders

_KIND, _RANKINGS = "report", "rankings"


def claim_report(
    folder: Path,
    inputs: Iterable[Path | None],
    ranked_by: Collection[str] = (),
    scored: Collection[Path] = (),
) -> None:
    """Refuses a folder in which the report, or these localizers' rankings, would replace a file.

    An earlier report's rankings must be written again or `scored`, lest they pass for this one's.
    """
    for note in sorted(folder.glob(f"{_RANKINGS}/*/{RANKED_FILE}")):
        is_scored = any(note.resolve().is_relative_to(given.resolve()) for given in scored)
        if not (is_scored or note.parent.name in ranked_by) and outputs.is_written(_KIND, note):
            raise InputError(
                f"{note.parent}: belongs to the report that this one would replace; "
                "move it away, or write to another place"
            )
    names = list(FILES)
    for localizer in set(ranked_by) - {RANDOM}:
        earlier = (path.name for path in (folder / _RANKINGS / localizer).glob("*.csv"))
        names += [
            f"{_RANKINGS}/{localizer}/{name}" for name in (RANKED_FILE, TRAINED_ON_FILE, *earlier)
        ]
    outputs.claim_folder(_KIND, folder, names, inputs)


def report_files(summary: Summary, title: str, view: View) -> Files:
    """The tables and plots have the settings of the view, with which the page opens too."""
    from vfit.report.plots import plot_files  # Matplotlib is slow to load

    ties = summary.results.ties
    overview = Overviews(summary, view.group, view.level, view.mean).under(ties)
    comparison = overview.comparisons[view.metric]
    texts = {
        "scores.json": scores_json(summary, view),
        "summary.csv": summary_csv(summary),
        "tasks.csv": tasks_csv(summary.results),
        PAGE: page(summary, title, view),
    }
    tables = comparison.leaderboard, comparison.differences, comparison.fault_types
    of_tasks = tasks_table(summary, view.group, view.level, ties)
    for name, table in zip(TABLES, (*tables, of_tasks), strict=True):
        texts |= {f"tables/{name}.csv": table_csv(table), f"tables/{name}.tex": table_latex(table)}
    files = {name: text.encode(errors="backslashreplace") for name, text in texts.items()}
    return files | {f"plots/{n}": plot for n, plot in plot_files(overview, view.metric).items()}


def write_report(files: Files, folder: Path) -> Path:
    """Returns the page's path."""
    outputs.write_into(_KIND, folder, files, FILES)  # lest an earlier plot pass for this report's
    return folder / PAGE


def write_rankings(results: Results, trained_on: Mapping[str, TrainedOn], folder: Path) -> None:
    """The rankings of an earlier run go, lest two settings be scored as one."""
    for name in trained_on.keys() - {RANDOM}:
        own = folder / _RANKINGS / name
        files = folder_files(results, name, trained_on[name])
        outputs.write_into(_KIND, own, files, [path.name for path in own.glob("*")])


def claim_study(study: str, folder: Path, inputs: Iterable[Path]) -> None:
    tables = (path.name for path in folder.glob(f"{study}-*.csv"))
    outputs.claim_folder("study", folder, [f"{study}.json", f"{study}.svg", *tables], inputs)


def write_study(findings: Findings, folder: Path) -> None:
    from vfit.report.plots import study_plot  # Matplotlib is slow to load

    texts = {f"{findings.study}.json": study_json(findings), **study_csvs(findings)}
    files = {name: text.encode(errors="backslashreplace") for name, text in texts.items()}
    outputs.write_into("study", folder, files | {f"{findings.study}.svg": study_plot(findings)})


def scores_json(summary: Summary, view: View | None = None) -> str:
    results = summary.results
    document = {
        "format_version": 1,
        "vfit": __version__,
        "ties": results.ties,
        "alternatives": results.alternatives,
        "against": results.against or None,
        "view": asdict((view or View()).on(summary)),
        "record": asdict(results.record),
        "settings": {**results.settings, "confidence": CONFIDENCE, "resamples": RESAMPLES},
        **({"incomplete": without_folders(results.incomplete)} if results.incomplete else {}),
        "groups": summary.sizes,
        "unobserved": [
            {"task": result.task.name, "reason": without_folders(result.unobserved)}
            for result in results.tasks
            if result.unobserved
        ],
        "localizers": {name: _localizer(summary, name) for name in results.localizers},
        "differences": list(map(asdict, summary.differences())),
    }
    return json.dumps(document, allow_nan=False) + "\n"


def _localizer(summary: Summary, name: str) -> dict[str, object]:
    breakdown = {
        ties: {
            group: {level: _plain(summary, name, level, ties, group) for level in Level}
            for group in summary.groups
        }
        for ties in Ties
    }
    return {
        **{level: _plain(summary, name, level, summary.results.ties, HEADLINE) for level in Level},
        "mean_last_rank": summary.mean_last_rank(name),
        "cpu_seconds_per_task": summary.costs[name].cpu_seconds,
        "peak_memory_bytes": summary.costs[name].memory_bytes,
        "tokens_per_task": summary.costs[name].tokens,
        "by_chance": any(result.attempts[name].by_chance for result in summary.results.tasks),
        "unranked": summary.unranked(name),
        "not_applicable": summary.not_applicable(name),
        "access": summary.results.access.get(name),
        "shortfalls": summary.shortfalls(name),
        "trained_on": summary.trained.get(name, []),
        "breakdown": breakdown,
    }


def _plain(summary: Summary, name: str, level: Level, ties: Ties, group: str) -> dict[str, object]:
    figures = summary.figures(name, level, ties, group)
    return {
        "tasks": figures.tasks,
        **{metric: figures.means.get(metric) for metric in METRICS},
        "bases": figures.bases,
        "resampled": _resampled(summary, level, group),
        "intervals": figures.intervals,
        "per_base": figures.per_base,
        "per_base_intervals": figures.per_base_intervals,
    }


def _resampled(summary: Summary, level: Level, group: str) -> str:
    return "functions" if summary.note_on_units(level, group) else "families"


def summary_csv(summary: Summary) -> str:
    parts = ("", "_low", "_high", "_per_base")
    header: list[Value] = ["localizer", "level", "ties", "group", "tasks", "bases"]
    header += [
        *(metric + part for metric in METRICS for part in parts),
        "cpu_seconds_per_task",
        "trained_on_tasks",
        "resampled",
    ]
    return csv_text([header, *_summary_rows(summary)])


def _summary_rows(summary: Summary) -> Iterator[list[Value]]:
    for name in summary.results.localizers:
        cost = summary.costs[name].cpu_seconds
        for level, ties, group in product(Level, Ties, summary.groups):
            figures = summary.figures(name, level, ties, group)
            row: list[Value] = [name, level, ties, group, figures.tasks, figures.bases]
            for metric in METRICS:
                interval = figures.intervals.get(metric, (None, None))
                row += [figures.means.get(metric), *interval, figures.per_base.get(metric)]
            row += [cost, summary.trained_on_tasks(name, level, group)]
            yield [*row, _resampled(summary, level, group)]


def tasks_csv(results: Results) -> str:
    header: list[Value] = [
        "task",
        "localizer",
        "base",
        "type",
        "category",
        "difficulty",
        "headline",
        "omission",
    ]
    header += [f"{level}_{part}" for level in Level for part in ("elements", *Ties)]
    header += ["cpu_seconds", "unobserved", "trained_on", *(f"last_{ties}" for ties in Ties)]
    header += ["evidence", "family", "lacks", "unranked", "memory_bytes", "tokens", "shortfalls"]
    return csv_text([header, *_task_rows(results)])


def _task_rows(results: Results) -> Iterator[list[Value]]:
    for result, name in product(results.tasks, results.localizers):
        fault, attempt = result.task.fault, result.attempts[name]
        row: list[Value] = [
            result.task.name,
            name,
            fault.base_task,
            fault.type,
            fault.category,
            fault.band,
        ]
        row += [int(fault.is_headline), int(fault.truth.omission)]
        for standing in (None if attempt.lacking else result.scores[name].at(at) for at in Level):
            row.append(standing.total if standing else None)
            row += [standing.rank(attempt.rule(ties)) if standing else None for ties in Ties]
        row += [
            attempt.cost.cpu_seconds,
            without_folders(result.unobserved),
            int(attempt.trained_on_base),
        ]
        last = result.scores[name].last_hit or result.scores[name].line
        row += [None if attempt.lacking else last.rank(attempt.rule(ties)) for ties in Ties]
        row += [str(fault.evidence.level), fault.family, attempt.lacking]
        row += [int(result.is_unranked(name)), attempt.cost.memory_bytes, attempt.cost.tokens]
        yield [*row, without_folders("; ".join(attempt.shortfalls))]


def study_json(findings: Findings) -> str:
    document = {
        "format_version": 1,
        "vfit": __version__,
        "study": findings.study,
        "settings": findings.settings,
        "datasets": list(map(_dataset, findings.datasets)),
        "warnings": findings.warnings,
        **findings.conclusions,
        "tables": {table.name: table.rows for table in findings.tables},
    }
    return json.dumps(document, allow_nan=False, indent=1) + "\n"


def study_csvs(findings: Findings) -> dict[str, str]:
    """The CSV files by name. A warning stands in every row, so no copy of a figure lacks it."""
    files, warning = {}, {"warning": " ".join(findings.warnings)} if findings.warnings else {}
    for table in findings.tables:
        rows = [{**row, **warning} for row in table.rows]
        header = [list(row) for row in rows[:1]]
        files[f"{findings.study}-{table.name}.csv"] = csv_text(
            chain(header, map(dict.values, rows))
        )
    return files


def _dataset(cases: ObservedTasks) -> dict[str, object]:
    return {
        "name": cases.name,
        "origins": list(map(asdict, cases.origins)),
        "subset": cases.subset.described(),
        "tasks": len(cases.all),
        "bases": len(set(resampled_units([task.fault for task in cases.tasks]))),
        "lacking_tests": cases.lacking_tests,
        "probes": cases.budget.described(),
        "unobserved": [
            {"task": case.task.name, "reason": without_folders(case.unobserved)}
            for case in cases.all
            if case.unobserved
        ],
    }
