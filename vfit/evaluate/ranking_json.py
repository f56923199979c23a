"""Reads a ranking from JSON: a SARIF log, or the `faultlocalization.json` of CPAchecker."""

import json
import math
import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlparse

from vfit.errors import InputError
from vfit.evaluate.reading import Rankable, Reading
from vfit.tasks.documents import checked

CPACHECKER_FILE = "faultlocalization.json"
SARIF_PROGRAM = "vfit_program"
"""The property of a SARIF run that holds the hash of the ranked program."""

_DECLARES_FUNCTION = re.compile(r"(?!return\b)(\w+[\s*]+)+\w+\s*\([^=]*\);?")

_Json = Mapping[str, Any]


def read_json_ranking(text: str, rankable: Rankable) -> Reading:
    try:
        document = json.loads(text or '{"faults": []}')
    except (ValueError, RecursionError) as error:
        return Reading(errors=[f"broken JSON: {error}"])
    try:
        if isinstance(document, dict) and "runs" in document:
            return _read_sarif(checked(document, "sarif", Path()), rankable)
        return _read_cpachecker(checked(document, "cpachecker", Path()), rankable)
    except (ValueError, OverflowError) as error:
        return Reading(errors=[str(error)])
    except InputError as error:
        return Reading(errors=[str(error).partition(": ")[2]])


def _read_sarif(document: _Json, rankable: Rankable) -> Reading:
    """A result names the first line of each of its locations, or else their functions."""
    runs = document["runs"]
    every = ((run, result) for run in runs for result in run.get("results") or ())
    live = {number: pair for number, pair in enumerate(every, 1) if _is_reported(pair[1])}
    reading = Reading(
        programs={run.get("properties", {}).get(SARIF_PROGRAM, "") for run in runs} - {""}
    )
    scores = _sarif_scores({number: result for number, (_, result) in live.items()})
    ranked_files = list[str | None]()
    for (number, (run, result)), score in zip(live.items(), scores, strict=True):
        with reading.entry(where := f"result {number}"):
            located = [(_file_of(place, run), place) for place in result.get("locations", ())]
            own = [(file, place) for file, place in located if not file or rankable.has_file(file)]
            lines = [line for file, place in own for line in _sarif_lines(file, place, rankable)]
            reading.add(lines, score, where)
            ranked_files += (file for file, _ in own)
            if not lines:
                subject = next((file[:80] for file, _ in located if file), "it")
                reading.pass_over(where, f"{subject} has no line of the program")
    reading.notes += rankable.check_files(ranked_files)
    return reading


def _is_reported(result: _Json) -> bool:
    """Whether the tool stands by a result. A suppression that is not accepted hides nothing."""
    statuses = [suppression.get("status") for suppression in result.get("suppressions") or ()]
    is_suppressed = bool(statuses) and {"underReview", "rejected"}.isdisjoint(statuses)
    is_gone = result.get("baselineState") == "absent"
    return not (is_suppressed or is_gone or result.get("kind") in ("pass", "notApplicable"))


def _sarif_scores(results: Mapping[int, _Json]) -> list[float]:
    """Results score by `properties.score`, or else by `rank`, or else by their order."""
    stated = {n: result.get("properties", {}).get("score") for n, result in results.items()}
    if any(score is not None for score in stated.values()):
        for number, score in stated.items():
            if score is None:
                raise ValueError(f"result {number}: it lacks the score that others have")
            if type(score) not in (int, float, str):
                raise ValueError(f"result {number}: its score is not a number")
        return list(map(float, stated.values()))
    ranks = [float(result.get("rank", -1)) for result in results.values()]
    return ranks if max(ranks, default=-1) >= 0 else [-float(at) for at in range(len(ranks))]


def _file_of(location: _Json, run: _Json) -> str | None:
    def path_of(artifact: _Json) -> str:
        return unquote(urlparse(artifact.get("uri", "")).path)

    artifact = location.get("physicalLocation", {}).get("artifactLocation", {})
    artifacts = run.get("artifacts", ())
    if "uri" not in artifact and 0 <= artifact.get("index", -1) < len(artifacts):
        artifact = artifacts[artifact["index"]].get("location", {})
    if not (path := path_of(artifact)):
        return None
    bases = dict(run.get("originalUriBaseIds", {}))
    while not path.startswith("/") and (artifact := bases.pop(artifact.get("uriBaseId"), None)):
        path = posixpath.join(path_of(artifact), path)
    return path


def _sarif_lines(file: str | None, location: _Json, rankable: Rankable) -> Iterator[int]:
    region = location.get("physicalLocation", {}).get("region", {})
    if "startLine" in region:
        yield rankable.line(file, region["startLine"])
    elif functions := location.get("logicalLocations"):
        yield from rankable.function(functions[0].get("name", ""), file)


def _read_cpachecker(document: _Json, rankable: Rankable) -> Reading:
    """A line scores as the best of the faults that hold it."""
    reading, faults = Reading(), [entry["fault"] for entry in document["faults"]]
    ranked_files = list[str | None]()
    for number, (fault, score) in enumerate(zip(faults, _fault_scores(faults), strict=True), 1):
        with reading.entry(where := f"fault {number}"):
            edges = (part["fault-contribution"]["location"] for part in fault["contributions"])
            own = [edge for edge in edges if _is_statement(edge, rankable)]
            lines = [rankable.line(edge.get("filename"), int(edge["startLine"])) for edge in own]
            reading.add(lines, score, where)
            ranked_files += (edge.get("filename") for edge in own)
    reading.notes += rankable.check_files(ranked_files)
    return reading


def _fault_scores(faults: Sequence[_Json]) -> list[float]:
    """CPAchecker orders faults by `intendedIndex` if it sets that. The others follow by score."""
    scores = [float(fault["score"]) for fault in faults]  # Java writes NaN and infinity as strings
    indexes = [fault.get("intendedIndex", -1) for fault in faults]
    if max(indexes, default=-1) < 0:
        return scores
    keys = [
        (True, -index) if index >= 0 else (False, score)
        for index, score in zip(indexes, scores, strict=True)
    ]
    places = {key: float(place) for place, key in enumerate(sorted(set(keys)), 1)}
    return [math.nan if math.isnan(key[1]) else places[key] for key in keys]


def _is_statement(edge: _Json, rankable: Rankable) -> bool:
    """Whether an edge is a statement or a condition of the program, named by its first line.

    A function's declaration spans the whole function. A made-up edge has line 0, or file <none>.
    """
    file = edge.get("filename")
    if int(edge["startLine"]) < 1 or file == "<none>" or (file and not rankable.has_file(file)):
        return False
    rankable.line(file, int(edge["endLine"]))  # one beyond the program is an error
    return not _DECLARES_FUNCTION.fullmatch(edge.get("code", ""))
