"""Writes all forms of the results into one folder."""

from pathlib import Path

from vfit.evaluate.metrics import Summary
from vfit.report.documents import scores_json, summary_csv, tasks_csv
from vfit.report.page import page
from vfit.tasks.documents import write_whole

REPORT_FILE = "report.html"


def write_report(summary: Summary, title: str, folder: Path) -> Path:
    """Gives the page's path."""
    texts = {
        "scores.json": scores_json(summary),
        "summary.csv": summary_csv(summary),
        "tasks.csv": tasks_csv(summary.results),
        REPORT_FILE: page(summary, title),
    }
    for name, text in texts.items():
        write_whole(folder / name, text.encode(errors="backslashreplace"))
    return folder / REPORT_FILE
