"""Reads the `faultlocalization.json` of CPAchecker's localizers as a ranking."""

import math
import re
from collections.abc import Mapping
from typing import Any

from vfit.evaluate.reading import Rankable, Reading

FILE_NAME = "faultlocalization.json"

_DECLARES_FUNCTION = re.compile(r"(?!return\b)(\w+[\s*]+)+\w+\s*\([^=]*\);?")


def read_faults(document: Mapping[str, Any], rankable: Rankable) -> Reading:
    """A line scores as the best of the faults that hold it.

    Of faults with one score, that with the lower `intendedIndex` comes first.
    """
    reading, faults = Reading(), [each["fault"] for each in document["faults"]]
    # Java writes NaN and the infinities as strings. An index that is not set is -1.
    keys = [(float(each["score"]), -each.get("intendedIndex", -1)) for each in faults]
    has_order = len(set(keys)) > len({score for score, _ in keys})
    places = {key: place for place, key in enumerate(sorted(set(keys)), 1)}
    for number, (fault, key) in enumerate(zip(faults, keys, strict=True), 1):
        try:
            if math.isnan(key[0]):
                raise ValueError("the score is NaN")
            locations = (each["fault-contribution"]["location"] for each in fault["contributions"])
            lines = [line for each in locations for line in _lines_at(each, rankable)]
            reading.add(lines, places[key] if has_order else key[0], f"fault {number}")
        except ValueError as error:
            reading.errors.append(f"fault {number}: {error}")
    return reading


def _lines_at(location: Mapping[str, Any], rankable: Rankable) -> list[int]:
    """An edge is one statement or condition, which its first line names.

    Its location can span far more: that of a function's declaration spans the whole function.
    """
    file, first = location.get("filename"), int(location["startLine"])
    if first < 1 or (file and not rankable.has_file(file)):  # line 0 stands for no place
        return []
    rankable.line(file, int(location["endLine"]))
    return (
        []
        if _DECLARES_FUNCTION.fullmatch(location.get("code", ""))
        else [rankable.line(file, first)]
    )
