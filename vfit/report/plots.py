"""The report's plots, as SVG. All show the headline tasks at line level."""

import io
import warnings
from collections.abc import Callable
from functools import partial

import matplotlib
import numpy as np
from matplotlib.figure import Figure

from vfit.evaluate.metrics import Summary
from vfit.evaluate.ranks import Level

_LONGEST_LIST = 20
# A name with dollar signs is no formula. Text stays text, for the browser's fonts to draw.
_STYLE = {"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "vfit", "font.size": 10}


def plots(summary: Summary) -> dict[str, bytes]:
    """By their caption."""
    if not _applicable(summary):
        return {}
    drawings = {
        "Share of tasks with a hit in the first N elements": _top_n,
        "EXAM with its 95% interval; lower is better": _exam,
        "EXAM by fault type; darker is better": _by_type,
    }
    return {caption: svg_of(partial(draw, summary=summary)) for caption, draw in drawings.items()}


def svg_of(draw: Callable[[Figure], None]) -> bytes:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings(action="ignore"):  # type: ignore[arg-type]
        draw(figure := Figure((6, 4), layout="constrained"))
        figure.savefig(buffer := io.BytesIO(), format="svg", metadata={"Date": None})
    return buffer.getvalue()


def _applicable(summary: Summary) -> list[str]:
    return [name for name in summary.leaders() if summary.figures(name, Level.LINE).tasks]


def _top_n(figure: Figure, summary: Summary) -> None:
    axes, results, lengths = figure.subplots(), summary.results, range(1, _LONGEST_LIST + 1)
    headline = [each for each in results.tasks if each.task.fault.is_headline]
    curves = []
    for index, name in enumerate(_applicable(summary)):
        standings = [
            (e.scores[name].line, e.attempts[name].rule(results.ties))
            for e in headline
            if not e.attempts[name].lacking
        ]
        shares = [np.mean([each.top(n, rule) for each, rule in standings]) for n in lengths]
        curves += axes.plot(lengths, shares, ("-", "--", ":")[index % 3], color=f"C{index % 10}")
    axes.set(xlabel="N", ylim=(0, 1), xlim=(1, _LONGEST_LIST), xticks=[1, 3, 5, 10, 15, 20])
    axes.grid(alpha=0.3)
    figure.legend(
        curves,
        list(map(summary.label, _applicable(summary))),
        loc="outside right center",
        frameon=False,
    )


def _exam(figure: Figure, summary: Summary) -> None:
    axes, names = figure.subplots(), _applicable(summary)
    for row, name in enumerate(names):
        figures = summary.figures(name, Level.LINE)
        if figures.intervals:
            axes.hlines(row, *figures.intervals["exam"], color="C0")
        axes.plot(figures.means["exam"], row, "o", color="C0")
    axes.set_yticks(range(len(names)), map(summary.label, names))
    axes.set(xlabel="EXAM", xlim=(0, None), ylim=(len(names) - 0.5, -0.5))
    axes.grid(axis="x", alpha=0.3)


def _by_type(figure: Figure, summary: Summary) -> None:
    axes, names = figure.subplots(), _applicable(summary)
    groups = [group for group in summary.groups if group.startswith("type:")]
    exams = np.array(
        [
            [summary.figures(n, Level.LINE, group=g).means.get("exam", np.nan) for g in groups]
            for n in names
        ]
    )
    axes.pcolormesh(exams, cmap="Blues_r", vmin=0, vmax=1)
    for (row, column), exam in np.ndenumerate(exams):
        colour = "white" if exam < 0.4 else "black"
        axes.text(
            column + 0.5, row + 0.5, f"{exam:.2f}", ha="center", va="center", color=colour, size=8
        )
    axes.set_xticks(np.arange(len(groups)) + 0.5, [g.removeprefix("type:") for g in groups], size=8)
    axes.set_yticks(np.arange(len(names)) + 0.5, map(summary.label, names))
    axes.invert_yaxis()
