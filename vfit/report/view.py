"""One ranking without a known fault: as rows, as an HTML view and as JSON."""

import json
import math
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from vfit import __version__
from vfit.analyses.definitions import LABEL
from vfit.localize.reasons import Reason, Reasons
from vfit.report.templates import render, shown
from vfit.spectra.observations import Observations, Ranking
from vfit.spectra.places import file_and_line, place
from vfit.tasks.changes import Since, code_lines
from vfit.tasks.truth import NO_FUNCTION

_LISTED = 20
_ENDS = (b";", b"{", b"}")
_REACH = 1000
"""No statement lies further from one of its lines."""


class Ranked(NamedTuple):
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


class FailingTest(NamedTuple):
    name: str
    message: str
    file: str = ""
    line: int = 0
    """The place of the check that fails, or else of the crash, if either is known."""


class RankingView:
    def __init__(
        self,
        ranking: Ranking,
        observed: Observations,
        texts: Mapping[str, bytes],
        failures: Sequence[FailingTest] = (),
        since: Since | None = None,
    ) -> None:
        self._observed, self._texts, self.failures, self.since = observed, texts, failures, since
        self._reasons = Reasons(ranking, observed, list(texts))
        self._names = list(texts)
        self.sources = {
            name: shown(text).removesuffix("\n").split("\n") for name, text in texts.items()
        }
        self._function_at = dict(
            zip(observed.lines.tolist(), observed.functions.tolist(), strict=True)
        )
        for at, used in self._reasons.definitions.items():  # a label lies in its use's function
            is_label = LABEL.match(self._text_at(at).encode(errors="replace"))
            function = self._function_at[used.use] if is_label else NO_FUNCTION
            self._function_at.setdefault(at, function)
        self.lines = self._ranked(ranking)
        best = {ranked.function: ranked.place for ranked in reversed(self.lines)}
        best.pop(NO_FUNCTION, None)
        self.functions = self._ranked({at: ranking[at] for at in best.values()})
        """The functions, each ranked by its best line."""

    def reasons(self, ranked: Ranked) -> list[Reason]:
        return self._reasons.at(ranked.place)

    @cached_property
    def suspects(self) -> frozenset[int]:
        """The places that a failing test runs, and the definitions that those use."""
        run = self._observed.lines[self._observed.spectrum.ef > 0]
        return frozenset((*run.tolist(), *self._reasons.definitions))

    @cached_property
    def changed(self) -> list[Ranked]:
        """The suspects that have changed, or lie beside removed code, in the ranking's order."""
        if self.since is None:
            return []
        starts, found = sorted(self._function_at), set[int]()
        for index in {file_and_line(at)[0] for at in self.suspects}:
            name = self._names[index]
            changes = list(self.since.changes(name, self._texts[name]))
            code = code_lines(self._texts[name]) if changes else {}
            for lines in changes:
                found.update(
                    self._statements_at(place(index, lines.start), bool(lines), starts, code)
                )
        found &= self.suspects
        ranked = [row for row in self.lines if row.place in found]
        last, others = len(self.lines), sorted(found.difference(row.place for row in ranked))
        return ranked + [self._row(at, last + 1, last + len(others), -math.inf, 0) for at in others]

    def _statements_at(
        self, at: int, is_present: bool, starts: Sequence[int], code: Mapping[int, bytes]
    ) -> Sequence[int]:
        """The statement that holds a line, or for a gap before the line its two neighbours."""
        before = bisect_right(starts, at - (not is_present))
        near = [
            start for start in starts[max(before - 1, 0) : before + 1] if abs(start - at) < _REACH
        ]
        first, line = (file_and_line(own)[1] for own in (near[0] if near else at, at))
        if not any(code.get(number, b"").endswith(_ENDS) for number in range(first, line)):
            return [start for start in near[:1] if start <= at or not is_present]
        is_between = len(near) == 2 and len({self._function_at[start] for start in near}) == 1
        return () if is_present else near if is_between else near[:1]

    def page(self, title: str, shortfalls: Sequence[str] = ()) -> str:
        lines = [row for row in self.lines[:_LISTED] if row.place in self.suspects or row.heat]
        entries = [self._entry(row) for row in lines] if self.suspects else []
        hunks = (
            (row.place, reason)
            for row in (*lines, *self.changed[:_LISTED])
            for reason in self.reasons(row)
            if reason.hunk
        )
        mending = max(hunks, key=lambda pair: pair[1].mends * (1 - pair[1].breaks), default=None)
        data = {
            "files": [
                {"name": name, "offset": place(index, 0), "length": len(own)}
                for index, (name, own) in enumerate(self.sources.items())
            ],
            "lines": entries,
            "functions": [
                {"place": row.place, "rank": row.rank, "label": row.function}
                for row in self.functions[: _LISTED // 2 if entries else 0]
            ],
            "changed": [self._entry(row) for row in self.changed[:_LISTED]],
            "changedTitle": self.changed_title(_LISTED),
            "mending": mending and {"place": mending[0], "reason": asdict(mending[1])},
            "hasProbes": bool(self.probes_tried),
        }
        ties = {row.first: row for row in self.lines}
        ranking = {
            "ties": {
                first: {"rank": row.rank, "score": row.score, "heat": row.heat}
                for first, row in ties.items()
            },
            "places": [(row.place, row.first) for row in self.lines],
        }
        files = ((f"file {index}", own) for index, own in enumerate(self.sources.values()))
        return render(
            "view.html",
            ["view"],
            [("ranking", ranking), *files],
            title=title,
            data=data,
            failures=self.failures,
            shortfalls=shortfalls,
            notes=[note for note in self._observed.notes if not note.startswith("Fails: ")],
            has_negative=any(row.value < 0 for row in ties.values()),
        )

    @property
    def probes_tried(self) -> int:
        return len(self._observed.guided_probes) or len(self._observed.probes)

    def changed_title(self, most: int) -> str:
        """The heading of a list of that many changed lines."""
        part = f", the first {most} of {len(self.changed)}" if len(self.changed) > most else ""
        return f"{self.since.words}, and run by a failing test{part}" if self.since else ""

    def _entry(self, row: Ranked) -> dict[str, object]:
        reasons = list(map(asdict, self.reasons(row)))
        return {"place": row.place, "rank": row.rank, "text": row.text, "reasons": reasons}

    def _ranked(self, ranking: Ranking) -> list[Ranked]:
        rows = list[Ranked]()
        ordered = sorted(sorted(ranking), key=ranking.__getitem__, reverse=True)
        for value, group in groupby(ordered, ranking.__getitem__):
            first, tied = len(rows) + 1, list(group)
            last = len(rows) + len(tied)
            heat = 1 - math.log(last) / math.log(max(len(ordered), 2))
            rows += (self._row(at, first, last, value, heat) for at in tied)
        return rows

    def _row(self, at: int, first: int, last: int, value: float, heat: float) -> Ranked:
        where = self._function_at[at], *self._file_and_line(at), self._text_at(at)
        return Ranked(at, first, last, value, heat, *where)

    def _file_and_line(self, at: int) -> tuple[str, int]:
        index, line = file_and_line(at) if len(self._names) > 1 else (0, at)
        return self._names[index], line

    def _text_at(self, at: int) -> str:
        file, line = self._file_and_line(at)
        return "".join(self.sources[file][line - 1 : line]).strip()[:200]


def ranking_json(
    view: RankingView, localizer: str, shortfalls: Sequence[str], top: int | None
) -> str:
    def line(ranked: Ranked) -> dict[str, object]:
        return {
            "file": ranked.file,
            "line": ranked.line,
            "function": ranked.function,
            **standing_of(ranked),
            "source": ranked.text,
            "reasons": [_reason(reason, ranked.file) for reason in view.reasons(ranked)],
        }

    document = {
        "format_version": 1,
        "vfit": __version__,
        "localizer": localizer,
        "shortfalls": shortfalls,
        "failing_tests": [test._asdict() for test in view.failures],
        "changed": list(map(line, view.changed)),
        "functions": [
            {"function": ranked.function, **standing_of(ranked)} for ranked in view.functions[:top]
        ],
        "lines": list(map(line, view.lines[:top])),
    }
    return json.dumps(document, indent=1, allow_nan=False) + "\n"


def standing_of(ranked: Ranked) -> dict[str, float | str]:
    """JSON has no infinity, which DStar can give."""
    score = ranked.value if math.isfinite(ranked.value) else str(ranked.value)
    return {"rank": ranked.first, "last_rank": ranked.last, "score": score}


def _reason(reason: Reason, file: str) -> dict[str, str]:
    diff = {"diff": f"--- {file}\n+++ {file}\n{reason.hunk}"} if reason.hunk else {}
    return {"kind": reason.kind, "text": reason.text, **diff}
