"""Writes all forms of the results into one folder."""

from pathlib import Path

from vfit.evaluate.metrics import Summary
from vfit.evaluate.ranks import Level
from vfit.evaluate.statistics import Mean
from vfit.report.documents import scores_json, summary_csv, tasks_csv
from vfit.report.overview import FIRST_METRIC, Overviews, tasks_table
from vfit.report.page import page
from vfit.report.tables import table_csv, table_latex
from vfit.tasks.documents import write_whole
from vfit.tasks.report_files import FILES, PAGE, TABLES


def write_report(summary: Summary, title: str, folder: Path) -> Path:
    """Gives the page's path. The tables and plots have the settings with which the page opens."""
    from vfit.report.plots import plot_files  # Matplotlib is slow to load

    group, ties = summary.first_group, summary.results.ties
    overview = Overviews(summary, group, Level.LINE, Mean.PER_TASK).under(ties)
    comparison = overview.comparisons[FIRST_METRIC]
    texts = {
        "scores.json": scores_json(summary),
        "summary.csv": summary_csv(summary),
        "tasks.csv": tasks_csv(summary.results),
        PAGE: page(summary, title),
    }
    tables = comparison.leaderboard, comparison.differences, comparison.fault_types
    for name, table in zip(
        TABLES, (*tables, tasks_table(summary, group, Level.LINE, ties)), strict=True
    ):
        texts |= {f"tables/{name}.csv": table_csv(table), f"tables/{name}.tex": table_latex(table)}
    files = {name: text.encode(errors="backslashreplace") for name, text in texts.items()}
    files |= {f"plots/{name}": each for name, each in plot_files(overview, FIRST_METRIC).items()}
    for name in FILES:
        (folder / name).parent.mkdir(exist_ok=True)
        if name in files:
            write_whole(folder / name, files[name])
        else:  # lest the plot of an earlier report pass for this one's
            (folder / name).unlink(missing_ok=True)
    return folder / PAGE
