"""Reads the results of a SARIF log as a ranking."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import unquote, urlparse

from vfit.evaluate.reading import Rankable, Reading

_Json = Mapping[str, Any]


def read_sarif(document: _Json, rankable: Rankable) -> Reading:
    """A result names the first line of each of its locations, or else their functions."""
    found = [(run, result) for run in document["runs"] for result in run.get("results") or ()]
    try:
        reading, scores = Reading(), _scores([result for _, result in found])
        files = (_file(each, run) for run, result in found for each in result.get("locations", ()))
        rankable.check_files(each for each in files if each and rankable.has_file(each))
    except ValueError as error:
        return Reading(errors=[str(error)])
    for number, ((run, result), score) in enumerate(zip(found, scores, strict=True), 1):
        if result.get("kind") in ("pass", "notApplicable"):
            continue
        try:
            if math.isnan(score):
                raise ValueError("the score is NaN")
            lines = [
                line for each in result.get("locations", ()) for line in _lines(each, run, rankable)
            ]
            reading.add(lines, score, f"result {number}")
            reading.notes += [f"result {number}: it names no line of the program"] * (not lines)
        except ValueError as error:
            reading.errors.append(f"result {number}: {error}")
    return reading


def _scores(results: Sequence[_Json]) -> list[float]:
    """By `properties.score` if they have one, or else by `rank`, or else by their order."""
    own = [each.get("properties", {}).get("score") for each in results]
    if any(each is not None for each in own):
        if None in own:
            raise ValueError(f"result {own.index(None) + 1}: it lacks the score that others have")
        if any(type(each) not in (int, float, str) for each in own):
            raise ValueError("a score is not a number")
        return list(map(float, own))
    if any(each.get("rank", -1) >= 0 for each in results):
        return [float(each.get("rank", -1)) for each in results]
    return [-float(at) for at in range(len(results))]


def _file(location: _Json, run: _Json) -> str | None:
    artifact = location.get("physicalLocation", {}).get("artifactLocation", {})
    artifacts = run.get("artifacts", ())
    if "uri" not in artifact and 0 <= artifact.get("index", -1) < len(artifacts):
        artifact = artifacts[artifact["index"]].get("location", {})
    return unquote(urlparse(artifact.get("uri", "")).path) or None


def _lines(location: _Json, run: _Json, rankable: Rankable) -> Iterator[int]:
    physical, file = location.get("physicalLocation", {}), _file(location, run)
    if file and not rankable.has_file(file):
        return
    if "startLine" in physical.get("region", {}):
        yield rankable.line(file, physical["region"]["startLine"])
    else:
        for each in location.get("logicalLocations", ())[:1]:
            yield from rankable.function(each.get("name", ""), file)
