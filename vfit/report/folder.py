"""Writes all forms of the results into one folder."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from vfit.evaluate.metrics import Summary
from vfit.evaluate.ranking_folder import RANKED_FILE, TRAINED_ON_FILE, folder_files
from vfit.evaluate.ranks import Level
from vfit.evaluate.results import Results
from vfit.evaluate.statistics import Mean
from vfit.localize.catalogue import RANDOM, Localizer
from vfit.report.documents import scores_json, summary_csv, tasks_csv
from vfit.report.overview import FIRST_METRIC, Overviews, tasks_table
from vfit.report.page import page
from vfit.report.tables import table_csv, table_latex
from vfit.tasks import outputs
from vfit.tasks.report_files import FILES, PAGE, TABLES

_KIND, _RANKINGS = "report", "rankings"


def claim_report(
    folder: Path, inputs: Iterable[Path | None], ranked_by: Iterable[str] = ()
) -> None:
    """Refuses a folder in which the report, or these localizers' rankings, would replace a file."""
    names = list(FILES)
    for localizer in set(ranked_by) - {RANDOM}:
        earlier = (path.name for path in (folder / _RANKINGS / localizer).glob("*.csv"))
        names += [
            f"{_RANKINGS}/{localizer}/{name}" for name in (RANKED_FILE, TRAINED_ON_FILE, *earlier)
        ]
    outputs.claim_folder(_KIND, folder, names, inputs)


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
    outputs.write_into(_KIND, folder, files, FILES)  # lest an earlier plot pass for this report's
    return folder / PAGE


def write_rankings(results: Results, localizers: Mapping[str, Localizer], folder: Path) -> None:
    """The rankings of an earlier run go, lest two settings be scored as one."""
    for name in localizers.keys() - {RANDOM}:
        own = folder / _RANKINGS / name
        files = folder_files(results, name, localizers[name].trained_on)
        outputs.write_into(_KIND, own, files, [path.name for path in own.glob("*")])
