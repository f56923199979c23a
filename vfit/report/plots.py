"""The report's plots as files. assets/plots.js draws them for any other setting of the controls."""

import io
import textwrap
import warnings
from collections.abc import Callable, Sequence
from functools import partial

import matplotlib
from matplotlib.figure import Figure

from vfit.report.overview import SHOWN_METRICS, Overview
from vfit.report.tables import NO_VALUE, Cell

# A name with dollar signs is no formula. Text stays text, and publishers refuse Type 3 fonts.
_STYLE = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "vfit",
    "pdf.fonttype": 42,
    "font.size": 10,
}
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


def plot_files(overview: Overview, metric: str) -> dict[str, bytes]:
    """By their name. A plot that would be empty is left out."""
    comparison, heading = overview.comparisons[metric], SHOWN_METRICS[metric].heading
    at = [each.heading for each in comparison.leaderboard.columns].index(heading)
    means = [(str(e[0]), e[at]) for e in comparison.leaderboard.rows if e[at][0] != NO_VALUE]
    leads = [
        (f"{ahead} over {behind}", lead)
        for ahead, behind, lead, *_ in comparison.differences.rows
        if comparison.best in (ahead, behind)
    ]
    drawings: dict[str, Callable[[Figure], None]] = {}
    if means:
        drawings["top-n"] = partial(_top_n, {name: overview.curves[name] for name, _ in means})
        drawings["intervals"] = partial(_intervals, means, heading)
    if leads:
        drawings["differences"] = partial(_intervals, leads, f"Lead in {heading}")
    return {
        f"{name}.{suffix}": content
        for name, draw in drawings.items()
        for suffix, content in _saved(partial(_captioned, draw, overview.about), *_UNDATED).items()
    }


def svg_of(draw: Callable[[Figure], None]) -> bytes:
    return _saved(draw, "svg")["svg"]


def _saved(draw: Callable[[Figure], None], *formats: str) -> dict[str, bytes]:
    files = {}
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings(action="ignore"):  # type: ignore[arg-type]
        draw(figure := Figure((6, 4), layout="constrained"))
        for each in formats:
            figure.savefig(buffer := io.BytesIO(), format=each, metadata=_UNDATED[each])
            figure.set_layout_engine("none")  # it is laid out, which is the slow part
            files[each] = buffer.getvalue()
    return files


def _captioned(draw: Callable[[Figure], None], caption: str, figure: Figure) -> None:
    draw(figure)
    figure.supxlabel(textwrap.fill(caption, 100), size=7, color="0.35")


def _top_n(curves: dict[str, list[float]], figure: Figure) -> None:
    axes, lines = figure.subplots(), []
    for at, shares in enumerate(curves.values()):
        lengths = range(1, len(shares) + 1)
        lines += axes.plot(lengths, shares, ("-", "--", ":")[at % 3], color=f"C{at % 10}")
    axes.set(xlabel="N", ylabel="Top-N %", ylim=(0, 100), xticks=[1, 3, 5, 10, 15, 20], xmargin=0)
    axes.grid(alpha=0.3)
    figure.legend(lines, list(curves), loc="outside right upper", frameon=False, fontsize=8)


def _intervals(rows: Sequence[tuple[str, Cell]], heading: str, figure: Figure) -> None:
    figure.set_figheight(1.3 + 0.2 * len(rows))
    axes = figure.subplots()
    for at, (_, cell) in enumerate(rows):
        if cell[1]:
            axes.hlines(at, float(cell[1]), float(cell[2]), color="C0")
    axes.plot([float(cell[0]) for _, cell in rows], range(len(rows)), "o", color="C0")
    axes.axvline(0, color="black", linewidth=0.8)
    axes.set_yticks(range(len(rows)), [name for name, _ in rows])
    axes.set(xlabel=heading, ylim=(len(rows) - 0.5, -0.5))
    axes.grid(axis="x", alpha=0.3)
