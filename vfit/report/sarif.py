"""One ranking as a log of SARIF 2.1.0, for editors and for the code scanning of CI services."""

import hashlib
import json
import os
import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from vfit import __version__
from vfit.evaluate.ranking_json import SARIF_PROGRAM
from vfit.localize.reasons import Reason
from vfit.report.view import Ranked, RankingView, standing_of
from vfit.wording import some

_SUSPICIOUS, _CHANGED = "suspicious-line", "changed-line"
_RULES = {
    _SUSPICIOUS: "This line may cause the failing tests.",
    _CHANGED: "This line has changed, and a failing test runs it.",
}
_NAMED_TESTS, _MOST_CHANGED = 5, 100
# In a message, SARIF reads brackets as a link, and braces as a place for an argument.
_ESCAPES = str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})

Json = dict[str, object]


def ranking_sarif(
    view: RankingView,
    localizer: str,
    notes: Sequence[str],
    top: int,
    folder: Path,
    program: str = "",
) -> str:
    """`folder` holds the sources, and `program` is a task's hash."""
    changed = view.changed[:_MOST_CHANGED]
    first = [row for row in view.lines[:top] if row.place in view.suspects and row not in changed]
    results = [
        _result(view, row, rule, localizer, folder)
        for rule, rows in ((_CHANGED, changed), (_SUSPICIOUS, first))
        for row in rows
    ]
    properties = {"properties": {SARIF_PROGRAM: program}} if program else {}
    return _log({**properties, "results": results}, notes, is_successful=True)


def failure_sarif(error: str) -> str:
    """The log of a command that could give no ranking."""
    return _log({"results": []}, [error], is_successful=False)


def _log(content: Json, notes: Sequence[str], is_successful: bool) -> str:
    rules = [{"id": name, "shortDescription": {"text": text}} for name, text in _RULES.items()]
    level = "note" if is_successful else "error"
    notifications = [{"level": level, "message": _message(note)} for note in notes]
    run = {
        "tool": {"driver": {"name": "vfit", "version": __version__, "rules": rules}},
        "invocations": [
            {"executionSuccessful": is_successful, "toolExecutionNotifications": notifications}
        ],
        **content,
    }
    return json.dumps({"version": "2.1.0", "runs": [run]}, indent=1, allow_nan=False) + "\n"


def _result(view: RankingView, ranked: Ranked, rule: str, localizer: str, folder: Path) -> Json:
    reasons, file = view.reasons(ranked), folder / ranked.file
    sentences = [
        *([_RULES[rule]] if rule == _CHANGED else []),
        f"Rank {ranked.rank} by {localizer}.",
    ]
    sentences += [f"{reason.text}\n{reason.hunk}".strip() for reason in reasons]
    if names := [test.name for test in view.failures]:
        sentences.append(f"Fails: {some(names, _NAMED_TESTS)}")
    function = {"name": ranked.function, "kind": "function"}
    tests = [test for test in view.failures if test.file][:_NAMED_TESTS]
    is_crlf = view.sources[ranked.file][0].endswith("\r")
    fixes = [_fix(reason, file, is_crlf) for reason in reasons if reason.hunk and not reason.breaks]
    return {
        "ruleId": rule,
        "level": "warning" if ranked.first == 1 or rule == _CHANGED else "note",
        "rank": round(100 * (1 - (ranked.first - 1) / max(len(view.lines), ranked.first)), 6),
        "message": _message("\n".join(sentences)),
        "locations": [{**_location(file, ranked.line), "logicalLocations": [function]}],
        "relatedLocations": [
            {
                "id": n,
                **_location(folder / test.file, test.line),
                "message": _message(f"{test.name} fails here."),
            }
            for n, test in enumerate(tests, 1)
        ],
        "partialFingerprints": {"vfitLine/v1": _fingerprint(view, ranked)},
        **({"fixes": fixes} if fixes else {}),
        "properties": standing_of(ranked),
    }


def _fingerprint(view: RankingView, ranked: Ranked) -> str:
    """Stays the same when other lines come and go. Equal lines are told apart by their order."""
    own, *earlier = (line.split() for line in reversed(view.sources[ranked.file][: ranked.line]))
    facts = [ranked.file, ranked.function, own, earlier.count(own)]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:32]


def _fix(reason: Reason, file: Path, is_crlf: bool) -> Json:
    head, *rows = reason.hunk.removesuffix("\n").split("\n")
    start, length = map(int, re.findall(r"\d+", head)[:2])
    added = "".join(row[1:] + ("\r\n" if is_crlf else "\n") for row in rows if row.startswith("+"))
    region = {"startLine": start, "startColumn": 1, "endLine": start + length, "endColumn": 1}
    replacement = {"deletedRegion": region, "insertedContent": {"text": added}}
    change = {"artifactLocation": {"uri": _uri(file)}, "replacements": [replacement]}
    return {"description": _message(reason.text), "artifactChanges": [change]}


def _location(file: Path, line: int) -> Json:
    place = {"artifactLocation": {"uri": _uri(file)}, "region": {"startLine": max(line, 1)}}
    return {"physicalLocation": place}


def _message(text: str) -> Json:
    return {"text": text.translate(_ESCAPES)}


def _uri(path: Path) -> str:
    """Relative to the current folder, if it lies below that."""
    path, here = path.resolve(), Path.cwd().resolve()
    return (
        quote(os.fsencode(path.relative_to(here))) if path.is_relative_to(here) else path.as_uri()
    )
