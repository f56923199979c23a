"""The plots of a report and of the studies, as files. assets/plots.js draws the report's too."""

import io
import textwrap
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import product
from typing import cast

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from vfit.report.overview import Overview
from vfit.report.tables import NO_VALUE, Cell
from vfit.study.experiment import Findings, Row
from vfit.study.intuition import METHODS

# A name with dollar signs is no formula. Text stays text, and publishers refuse Type 3 fonts.
_STYLE = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "vfit",
    "pdf.fonttype": 42,
    "font.size": 10,
}
_TOP_N = {f"top{n}": f"Top-{n}" for n in (1, 3, 5)}
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


def plot_files(overview: Overview, metric: str) -> dict[str, bytes]:
    """The report's plots by file name. A plot that would be empty is left out."""
    comparison, heading = overview.comparisons[metric], overview.comparisons[metric].heading
    at = [column.heading for column in comparison.leaderboard.columns].index(heading)
    means = [
        (str(row[0]), row[at]) for row in comparison.leaderboard.rows if row[at][0] != NO_VALUE
    ]
    leads = [
        (f"{ahead} over {behind}", lead)
        for ahead, behind, lead, *_ in comparison.differences.rows
        if comparison.best in (ahead, behind)
    ]
    drawings: dict[str, Callable[[Figure], None]] = {}
    if means:
        drawings["top-n"] = partial(_top_n, {name: overview.curves[name] for name, _ in means})
        drawings["intervals"] = partial(
            _intervals, means, "Localizer", f"{heading}: the mean,\nand its 95% interval"
        )
    if leads:
        drawings["differences"] = partial(
            _intervals,
            leads,
            "Pair of localizers",
            f"Lead in {heading},\nand its corrected 95% interval",
        )
    return {
        f"{name}.{suffix}": content
        for name, draw in drawings.items()
        for suffix, content in _saved(partial(_captioned, draw, overview.about), *_UNDATED).items()
    }


def _saved(draw: Callable[[Figure], None], *formats: str) -> dict[str, bytes]:
    files = {}
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings(action="ignore"):  # type: ignore[arg-type]
        draw(figure := Figure((6, 4), layout="constrained"))
        for suffix in formats:
            figure.savefig(buffer := io.BytesIO(), format=suffix, metadata=_UNDATED[suffix])
            figure.set_layout_engine("none")  # it is laid out, which is the slow part
            files[suffix] = buffer.getvalue()
    return files


def _captioned(draw: Callable[[Figure], None], caption: str, figure: Figure) -> None:
    draw(figure)
    figure.supxlabel(textwrap.fill(caption, 100), size=7, color="0.35")


def _top_n(curves: dict[str, list[float]], figure: Figure) -> None:
    axes, lines = figure.subplots(), []
    for at, shares in enumerate(curves.values()):
        lengths = range(1, len(shares) + 1)
        lines += axes.plot(lengths, shares, ("-", "--", ":")[at % 3], color=f"C{at % 10}")
    axes.set(
        xlabel="N, the length of the list",
        ylabel="Top-N: % of tasks with a hit",
        ylim=(0, 100),
        xticks=[1, 3, 5, 10, 15, 20],
        xmargin=0,
    )
    axes.grid(alpha=0.3)
    figure.legend(lines, list(curves), loc="outside right upper", frameon=False, fontsize=8)


def _intervals(rows: Sequence[tuple[str, Cell]], names: str, heading: str, figure: Figure) -> None:
    figure.set_figheight(1.3 + 0.2 * max(len(rows), 6))
    axes = figure.subplots()
    for at, (_, cell) in enumerate(rows):
        if cell[1]:
            axes.hlines(at, float(cell[1]), float(cell[2]), color="C0")
    axes.plot([float(cell[0]) for _, cell in rows], range(len(rows)), "o", color="C0")
    axes.axvline(0, color="black", linewidth=0.8)
    axes.set_yticks(range(len(rows)), [name for name, _ in rows])
    axes.set(xlabel=heading, ylabel=names, ylim=(len(rows) - 0.5, -0.5))
    axes.grid(axis="x", alpha=0.3)


def cost_plot(seconds: Mapping[str, Sequence[float]]) -> bytes:
    """V-FIT's Figure 6, from the CPU time of each base that gave a task, by fault type."""

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        axes.hist(list(seconds.values()), bins=12, stacked=True, label=list(seconds))
        axes.set(xlabel="CPU seconds for a base and a fault type", ylabel="Bases that gave a task")
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))
        figure.legend(loc="outside right upper", frameon=False, fontsize=8)

    return _saved(draw, "svg")["svg"]


def study_plot(findings: Findings) -> bytes:
    return _saved(partial(_draw, findings), "svg")["svg"]


def _draw(findings: Findings, figure: Figure) -> None:
    _DRAWINGS[findings.study](figure, findings)
    if findings.warnings:
        figure.suptitle("\n".join(findings.warnings), color="C3")


def _budget(figure: Figure, findings: Findings) -> None:
    """A column for lowering r, and one for lowering m at the r that was chosen."""
    figure.set_size_inches(11, 7)
    settings, rows = findings.settings, findings.rows(str(findings.settings["level"]))
    cheapest = next(row for row in rows if row == findings.conclusions["cheapest"])
    sweeps = {
        ("r", "line_ratio"): ("m", "probes_per_line", rows[0]),
        ("m", "probes_per_line"): ("r", "line_ratio", cheapest),
    }
    grid = figure.subplots(2, 2, sharey="row", sharex="col")
    for panels, ((name, key), (other, fixed, at)) in zip(grid.T, sweeps.items(), strict=True):
        shown = [row for row in rows if row[fixed] == at[fixed]]
        for axes, metric in zip(panels, ("top1", "mfr"), strict=True):
            _sweep(axes, shown, key, metric, cheapest, cast(float, settings["margin"]))
        about = f"{settings['localizer']}, {settings['level']} level"
        panels[0].set_title(f"{about}: {name} varies, at {other} = {at[fixed]:g}")
        panels[1].set_xlabel("CPU seconds of the probes, per task")
    grid[0, 0].yaxis.set_major_formatter(PercentFormatter(1))
    grid[0, 0].set_ylabel("Top-1")
    grid[1, 0].set_ylabel("MFR")
    figure.legend(*grid[0, 1].get_legend_handles_labels(), loc="outside lower center", ncols=3)


def _sweep(
    axes: Axes, rows: Sequence[Row], key: str, metric: str, cheapest: Row, margin: float
) -> None:
    cost, value, is_worse = _of(rows, "cpu_seconds"), _of(rows, metric), _of(rows, "loss") > margin
    axes.plot(cost, value, color="0.8")
    axes.plot(cost[~is_worse], value[~is_worse], "o", label="no worse")
    axes.plot(cost[is_worse], value[is_worse], "x", color="C3", label="may be worse")
    for index, (row, x, y) in enumerate(zip(rows, cost, value, strict=True)):
        if row == cheapest:
            axes.plot(x, y, "o", markersize=14, fillstyle="none", color="C2", label="cheapest")
        offset = 0, 9 if index % 2 else -15
        axes.annotate(
            f"{row[key]:g}", (x, y), offset, textcoords="offset points", ha="center", size=8
        )
    axes.margins(y=0.15)
    axes.grid(alpha=0.3)


def _ablation(figure: Figure, findings: Findings) -> None:
    figure.set_size_inches(10, 4)
    for axes, table in zip(figure.subplots(1, 2, sharey=True), findings.tables, strict=True):
        _bars(axes, table.rows, "ranker", _TOP_N)
        axes.set_title(f"{table.name.capitalize()} level")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside right center", frameon=False)


def _case(figure: Figure, findings: Findings) -> None:
    figure.set_size_inches(10, 7)
    names = product(("injected", "real"), ("line", "function"))
    for axes, (bugs, level) in zip(figure.subplots(2, 2, sharey="row").flat, names, strict=True):
        _bars(axes, findings.rows(f"{bugs}-{level}"), "ranker", _TOP_N)
        axes.set_title(f"{bugs.capitalize()} bugs, {level} level")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside right center", frameon=False)


def _intuition(figure: Figure, findings: Findings) -> None:
    """Figure 2 of the paper, in which an assertion holds in the grey half."""
    columns = list(product((cases.name for cases in findings.datasets), METHODS))
    figure.set_size_inches(3.3 * len(columns), 7)
    for panels, (name, method) in zip(figure.subplots(2, len(columns)).T, columns, strict=True):
        rows = [r for r in findings.rows("tasks") if (r["dataset"], r["method"]) == (name, method)]
        panels[0].set_title(f"{name}, by {method}")
        for axes, tests in zip(panels, ("failing", "passing"), strict=True):
            x, y = _of(rows, f"correct_on_{tests}"), _of(rows, f"faulty_on_{tests}")
            top = 1.0 if method == "results" else max(*x, *y, 0, 1e-3)
            corner = (0, top) if tests == "failing" else (top, 0)
            axes.fill(*zip((0, 0), corner, (top, top), strict=True), color="0.88")
            axes.plot(x, y, ".", markersize=4, alpha=0.5)
            axes.set(xlabel=f"Correct lines, on {tests} tests", ylabel="Faulty lines", aspect=1)
    figure.supxlabel("A task in the grey half meets assertion 1 (above) or assertion 2 (below).")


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
        own = [row for row in rows if row["localizer"] == localizer]
        right.plot(
            [names.index(str(row["dataset"])) for row in own],
            _of(own, "exam"),
            ("o-", "s--", "^:")[index % 3],
            label=localizer,
        )
    right.set_xticks(range(len(names)), names)
    right.set_ylabel("EXAM; lower is better")
    right.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)


def _bars(axes: Axes, rows: Sequence[Row], name: str, series: dict[str, str]) -> None:
    height, places = 0.8 / len(series), np.arange(len(rows))
    for index, (key, label) in enumerate(series.items()):
        axes.barh(places - 0.4 + (index + 0.5) * height, _of(rows, key), height, label=label)
    axes.set_yticks(places, [str(row[name]) for row in rows])
    axes.set(xlabel="Share of the probes" if name == "operator" else "Share of the tasks")
    axes.set(xlim=(0, 1), ylim=(len(rows) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="x", alpha=0.3)


def _of(rows: Iterable[Row], key: str) -> np.ndarray:
    return np.array([row[key] for row in rows], float)


_DRAWINGS = {
    "budget": _budget,
    "ablation": _ablation,
    "case": _case,
    "intuition": _intuition,
    "operators": _operators,
    "realism": _realism,
}
