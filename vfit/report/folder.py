"""Writes all forms of the results into one folder."""

from pathlib import Path

from vfit.evaluate.metrics import Summary
from vfit.report.documents import scores_json, summary_csv, tasks_csv
from vfit.tasks.documents import write_whole

REPORT_FILE = "report.html"
FILES = ("scores.json", "summary.csv", "tasks.csv", REPORT_FILE)


def write_report(summary: Summary, title: str, folder: Path) -> Path:
    """Gives the page's path."""
    from vfit.report.page import page  # Matplotlib is slow to load

    texts = (
        scores_json(summary),
        summary_csv(summary),
        tasks_csv(summary.results),
        page(summary, title),
    )
    for name, text in zip(FILES, texts, strict=True):
        write_whole(folder / name, text.encode(errors="backslashreplace"))
    return folder / REPORT_FILE
