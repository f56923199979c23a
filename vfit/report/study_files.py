"""The findings of a study as JSON, and its tables as CSV."""

import json

from vfit import __version__
from vfit.evaluate.observed import ObservedTasks
from vfit.evaluate.results import resampled_units
from vfit.report.documents import Row
from vfit.study.findings import Findings
from vfit.tasks.tables import csv_text
from vfit.wording import without_folders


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
    """By file name. A warning stands in every row, so that no copy of a figure lacks it."""
    files, warning = {}, {"warning": " ".join(findings.warnings)} if findings.warnings else {}
    for table in findings.tables:
        rows = [{**row, **warning} for row in table.rows]
        lines: list[Row] = [list(rows[0]), *(list(row.values()) for row in rows)] if rows else []
        files[f"{findings.study}-{table.name}.csv"] = csv_text(lines)
    return files


def _dataset(cases: ObservedTasks) -> dict[str, object]:
    return {
        "name": cases.name,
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
