"""One ranking without a known fault: as rows, as an HTML view, as JSON and as SARIF."""

import json
import math
import os
from collections.abc import Mapping, Sequence
from html import escape
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from vfit import __version__
from vfit.analyses.definitions import LABEL
from vfit.evaluate.ranking_json import SARIF_PROGRAM
from vfit.localize.reasons import Reason, Reasons
from vfit.report.templates import render, shown
from vfit.spectra.observations import Observations, Ranking
from vfit.spectra.places import file_and_line, place
from vfit.tasks.truth import NO_FUNCTION

_LISTED = 20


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


class RankingView:
    def __init__(
        self, ranking: Ranking, observed: Observations, texts: Mapping[str, bytes]
    ) -> None:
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

    def page(self, title: str) -> str:
        ties = {ranked.first: ranked for ranked in self.lines}
        # The template visits each line of the sources, so all that it prints there is made here.
        shown_ties = {
            first: (f"{0.7 * tie.heat:.3f}", tie.rank, tie.score) for first, tie in ties.items()
        }
        at = {ranked.place: shown_ties[ranked.first] for ranked in self.lines}
        files = {
            name: [
                (number, where := place(index, number), at.get(where), text)
                for number, text in enumerate(escape("\n".join(lines)).split("\n"), 1)
            ]
            for index, (name, lines) in enumerate(self.sources.items())
        }
        return render(
            "view.html",
            title=title,
            tables={"Functions": self.functions[:_LISTED], "Lines": self.lines[:_LISTED]},
            files=files,
            reasons=self.reasons,
        )

    def _ranked(self, ranking: Ranking) -> list[Ranked]:
        rows = list[Ranked]()
        ordered = sorted(sorted(ranking), key=ranking.__getitem__, reverse=True)
        for value, group in groupby(ordered, ranking.__getitem__):
            first, tied = len(rows) + 1, list(group)
            last = len(rows) + len(tied)
            heat = 1 - math.log(last) / math.log(max(len(ordered), 2))
            for at in tied:
                where = self._function_at[at], *self._file_and_line(at), self._text_at(at)
                rows.append(Ranked(at, first, last, value, heat, *where))
        return rows

    def _file_and_line(self, at: int) -> tuple[str, int]:
        index, line = file_and_line(at) if len(self._names) > 1 else (0, at)
        return self._names[index], line

    def _text_at(self, at: int) -> str:
        file, line = self._file_and_line(at)
        return "".join(self.sources[file][line - 1 : line]).strip()[:200]


_RULE = "suspicious-line"


def ranking_json(
    view: RankingView, localizer: str, shortfalls: Sequence[str], top: int | None
) -> str:
    document = {
        "format_version": 1,
        "vfit": __version__,
        "localizer": localizer,
        "shortfalls": shortfalls,
        "functions": [
            {"function": ranked.function, **_standing(ranked)} for ranked in view.functions[:top]
        ],
        "lines": [
            {
                "file": ranked.file,
                "line": ranked.line,
                "function": ranked.function,
                **_standing(ranked),
                "source": ranked.text,
                "reasons": [_reason(reason, ranked.file) for reason in view.reasons(ranked)],
            }
            for ranked in view.lines[:top]
        ],
    }
    return json.dumps(document, indent=1, allow_nan=False) + "\n"


def ranking_sarif(
    view: RankingView,
    localizer: str,
    shortfalls: Sequence[str],
    top: int,
    folder: Path,
    program: str = "",
) -> str:
    """A log of version 2.1.0. `folder` holds the sources, and `program` is a task's hash."""
    rule = {"id": _RULE, "shortDescription": {"text": "This line may cause the failing tests."}}
    notes = [{"level": "note", "message": {"text": shortfall}} for shortfall in shortfalls]
    run = {
        "tool": {"driver": {"name": "vfit", "version": __version__, "rules": [rule]}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notes}],
        **({"properties": {SARIF_PROGRAM: program}} if program else {}),
        "results": [_result(view, ranked, localizer, folder) for ranked in view.lines[:top]],
    }
    return json.dumps({"version": "2.1.0", "runs": [run]}, indent=1, allow_nan=False) + "\n"


def _standing(ranked: Ranked) -> dict[str, float | str]:
    """JSON has no infinity, which DStar can give."""
    score = ranked.value if math.isfinite(ranked.value) else str(ranked.value)
    return {"rank": ranked.first, "last_rank": ranked.last, "score": score}


def _reason(reason: Reason, file: str) -> dict[str, str]:
    diff = {"diff": f"--- {file}\n+++ {file}\n{reason.hunk}"} if reason.hunk else {}
    return {"kind": reason.kind, "text": reason.text, **diff}


def _result(view: RankingView, ranked: Ranked, localizer: str, folder: Path) -> dict[str, object]:
    sentences = [f"Rank {ranked.rank} by {localizer}."]
    sentences += [f"{reason.text}\n{reason.hunk}".strip() for reason in view.reasons(ranked)]
    # In a message, SARIF reads brackets as a link, and braces as a place for an argument.
    escaped = "\n".join(sentences).translate(
        str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})
    )
    place = {
        "artifactLocation": {"uri": _uri(folder / ranked.file)},
        "region": {"startLine": ranked.line},
    }
    function = {"name": ranked.function, "kind": "function"}
    return {
        "ruleId": _RULE,
        "level": "warning" if ranked.first == 1 else "note",
        "rank": round(100 * (1 - (ranked.first - 1) / len(view.lines)), 6),
        "message": {"text": escaped},
        "locations": [{"physicalLocation": place, "logicalLocations": [function]}],
        "properties": _standing(ranked),
    }


def _uri(path: Path) -> str:
    """Relative to the current folder, if it lies below that."""
    path, here = path.resolve(), Path.cwd().resolve()
    return (
        quote(os.fsencode(path.relative_to(here))) if path.is_relative_to(here) else path.as_uri()
    )
