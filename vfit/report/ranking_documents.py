"""One program's ranking as JSON, and as SARIF for editors and code review."""

import json
import math
import os
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from vfit import __version__
from vfit.evaluate.ranking_json import SARIF_PROGRAM
from vfit.localize.reasons import Reason
from vfit.report.view import Ranked, View

_RULE = "suspicious-line"


def ranking_json(view: View, localizer: str, shortfalls: Sequence[str], top: int | None) -> str:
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
    view: View, localizer: str, shortfalls: Sequence[str], top: int, folder: Path, program: str = ""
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


def _result(view: View, ranked: Ranked, localizer: str, folder: Path) -> dict[str, object]:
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
