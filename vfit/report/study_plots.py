"""A plot for each study, as SVG."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from vfit.report.plots import svg_of
from vfit.study.contest import ALPHA
from vfit.study.findings import Findings, Row
from vfit.study.intuition import METHODS


def study_plot(findings: Findings) -> bytes:
    return svg_of(partial(_draw, findings))


def _draw(findings: Findings, figure: Figure) -> None:
    _DRAWINGS[findings.study](figure, findings)
    if findings.warnings:
        figure.suptitle("\n".join(findings.warnings), color="C3")


def _budget(figure: Figure, findings: Findings) -> None:
    figure.set_size_inches(11, 4.5)
    rows = findings.rows(str(findings.settings["level"]))
    for axes, (metric, label) in zip(
        figure.subplots(1, 2), {"top1": "Top-1", "mfr": "MFR"}.items(), strict=True
    ):
        cost, value, is_worse = _of(rows, "cpu_seconds"), _of(rows, metric), _of(rows, "p") < ALPHA
        axes.plot(cost[~is_worse], value[~is_worse], "o", label="not significantly worse")
        axes.plot(cost[is_worse], value[is_worse], "x", color="C3", label="worse")
        for row, x, y in zip(rows, cost, value, strict=True):
            if row == findings.conclusions["cheapest"]:
                axes.plot(x, y, "o", markersize=14, fillstyle="none", color="C2", label="cheapest")
            name = f"{row['line_ratio']:.0%}, {row['probes_per_line']}"
            axes.annotate(name, (x, y), (3, 3), textcoords="offset points", size=6)
        axes.set(xlabel="CPU seconds of the probes, per task", ylabel=label)
        axes.grid(alpha=0.3)
    figure.axes[0].yaxis.set_major_formatter(PercentFormatter(1))
    figure.axes[0].legend(title="r, m", frameon=False)


def _ablation(figure: Figure, findings: Findings) -> None:
    figure.set_size_inches(10, 4)
    for axes, table in zip(figure.subplots(1, 2, sharey=True), findings.tables, strict=True):
        _bars(axes, table.rows, "ranker", {f"top{n}": f"Top-{n}" for n in (1, 3, 5)})
        axes.set_title(f"{table.name.capitalize()} level")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside right center", frameon=False)


def _intuition(figure: Figure, findings: Findings) -> None:
    """As Figure 2 of the paper: an assertion holds in the grey half."""
    columns = list(product((cases.name for cases in findings.datasets), METHODS))
    figure.set_size_inches(3.1 * len(columns), 6.4)
    for panels, (name, method) in zip(figure.subplots(2, len(columns)).T, columns, strict=True):
        rows = [r for r in findings.rows("tasks") if (r["dataset"], r["method"]) == (name, method)]
        panels[0].set_title(f"{name}, by {method}")
        for axes, tests in zip(panels, ("failing", "passing"), strict=True):
            x, y = _of(rows, f"correct_on_{tests}"), _of(rows, f"faulty_on_{tests}")
            top = 1.0 if method == "results" else max(x.max(), y.max(), 1e-3)
            corner = (0, top) if tests == "failing" else (top, 0)
            axes.fill(*zip((0, 0), corner, (top, top), strict=True), color="0.88")
            axes.plot(x, y, ".", markersize=4, alpha=0.5)
            axes.set(xlabel=f"Correct lines, on {tests} tests", ylabel="Faulty lines", aspect=1)


def _operators(figure: Figure, findings: Findings) -> None:
    figure.set_size_inches(8, 7)
    rows = [
        {**row, "operator": f"{row['operator']} ({row['probes']})"}
        for row in findings.rows("operators")
    ]
    series = {"kill_rate": "Killed", "mend_rate": "Mends", "mend_rate_elsewhere": "Mends elsewhere"}
    _bars(figure.subplots(), rows, "operator", series)
    figure.legend(loc="outside lower center", ncols=3, frameon=False)


def _realism(figure: Figure, findings: Findings) -> None:
    figure.set_size_inches(12, 5)
    left, right = figure.subplots(1, 2)
    series = {c.key: c.heading for c in findings.tables[0].columns if c.form.endswith("%")}
    _bars(left, findings.rows("faults"), "dataset", series)
    left.legend(frameon=False)
    rows, names = findings.rows("localizers"), [cases.name for cases in findings.datasets]
    for index, localizer in enumerate(dict.fromkeys(row["localizer"] for row in rows)):
        exams = _of((row for row in rows if row["localizer"] == localizer), "exam")
        right.plot(exams, ("o-", "s--", "^:")[index % 3], label=localizer)
    right.set_xticks(range(len(names)), names)
    right.set_ylabel("EXAM; lower is better")
    right.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)


def _bars(axes: Axes, rows: Sequence[Row], name: str, series: dict[str, str]) -> None:
    height, places = 0.8 / len(series), np.arange(len(rows))
    for index, (key, label) in enumerate(series.items()):
        axes.barh(places - 0.4 + (index + 0.5) * height, _of(rows, key), height, label=label)
    axes.set_yticks(places, [str(row[name]) for row in rows])
    axes.set(xlim=(0, 1), ylim=(len(rows) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="x", alpha=0.3)


def _of(rows: Iterable[Row], key: str) -> np.ndarray:
    return np.array([row[key] for row in rows], float)


_DRAWINGS = {
    "budget": _budget,
    "ablation": _ablation,
    "intuition": _intuition,
    "operators": _operators,
    "realism": _realism,
}
