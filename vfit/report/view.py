"""One ranking without a known fault: as rows for a table, and as an HTML view of the sources."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import dataclass

from vfit.localize.reasons import Reason, reasons_at
from vfit.report.templates import render, shown
from vfit.spectra.observations import Observations, Ranking
from vfit.spectra.places import file_and_line, place

_LISTED = 20


@dataclass(frozen=True)
class Ranked:
    place: int
    first: int
    last: int
    """The ranks at which its tie starts and ends."""
    value: float
    heat: float
    """The shading, from 0 for the last rank to 1 for the first."""
    function: str
    file: str
    line: int
    text: str

    @property
    def rank(self) -> str:
        return str(self.last) if self.first == self.last else f"{self.first}-{self.last}"

    @property
    def score(self) -> str:
        return f"{self.value:.4g}"


class View:
    def __init__(
        self, ranking: Ranking, observed: Observations, texts: Mapping[str, bytes]
    ) -> None:
        self._observed = observed
        self.sources = {
            name: shown(text).removesuffix("\n").split("\n") for name, text in texts.items()
        }
        self._function_at = dict(
            zip(observed.lines.tolist(), observed.functions.tolist(), strict=True)
        )
        self.lines = self._ranked(ranking)
        best = {ranked.function: ranked.place for ranked in reversed(self.lines)}
        self.functions = self._ranked({at: ranking[at] for at in best.values()})
        """The functions, each ranked by its best line."""

    def reasons(self, ranked: Ranked) -> list[Reason]:
        return reasons_at(self._observed, ranked.place)

    def page(self, title: str) -> str:
        return render(
            "view.html",
            title=title,
            tables={"Functions": self.functions[:_LISTED], "Lines": self.lines[:_LISTED]},
            sources=self.sources,
            at={ranked.place: ranked for ranked in self.lines},
            place=place,
            reasons=self.reasons,
        )

    def _ranked(self, ranking: Ranking) -> list[Ranked]:
        scores, names, rows = sorted(ranking.values()), list(self.sources), []
        for at in sorted(ranking, key=lambda at: (-ranking[at], at)):
            first, last = (
                len(scores) - find(scores, ranking[at]) for find in (bisect_right, bisect_left)
            )
            index, line = file_and_line(at) if len(names) > 1 else (0, at)
            heat = 1 - math.log(last) / math.log(max(len(scores), 2))
            text = "".join(self.sources[names[index]][line - 1 : line]).strip()[:200]
            rows.append(
                Ranked(
                    at,
                    first + 1,
                    last,
                    ranking[at],
                    heat,
                    self._function_at[at],
                    names[index],
                    line,
                    text,
                )
            )
        return rows
