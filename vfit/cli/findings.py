"""Shows the findings of a study, and has them written."""

from pathlib import Path

import typer

from vfit.cli import console
from vfit.report.study_files import study_csvs, study_json
from vfit.study.findings import Findings
from vfit.tasks.outputs import write_into


def show_findings(findings: Findings, as_json: bool) -> None:
    if as_json:
        typer.echo(study_json(findings), nl=False)
    for table in () if as_json else findings.tables:
        if table.columns and any(row.get("tasks", 1) for row in table.rows):
            cells = (
                ["" if row[e.key] is None else format(row[e.key], e.form) for e in table.columns]
                for row in table.rows
            )
            console.say(table.title, "bold")
            console.table([(each.heading, bool(each.form)) for each in table.columns], cells)
    say = console.warn if as_json else console.say
    for remark in findings.remarks:
        say(remark, "none")
    for warning in findings.warnings:
        say(warning, "yellow")


def present_findings(findings: Findings, out: Path, as_json: bool) -> None:
    from vfit.report.study_plots import study_plot  # Matplotlib is slow to load

    texts = {f"{findings.study}.json": study_json(findings), **study_csvs(findings)}
    files = {name: text.encode(errors="backslashreplace") for name, text in texts.items()}
    plot = out / f"{findings.study}.svg"
    write_into("study", out, {**files, plot.name: study_plot(findings)})
    show_findings(findings, as_json)
    (console.warn if as_json else console.say)(f"The plot is {plot}, beside JSON and CSV.", "bold")
