"""Reads the `faultlocalization.json` of CPAchecker's localizers as a ranking."""

import json
import math
from collections.abc import Mapping
from pathlib import Path

from vfit.errors import InputError
from vfit.evaluate.ranking_csv import Reading
from vfit.tasks.documents import checked

FILE_NAME = "faultlocalization.json"


def read_faults(text: str, line_count: int | Mapping[str, int]) -> Reading:
    """A line scores as the best of the faults that hold it. Line 0 is CPAchecker's for no place."""
    if not isinstance(line_count, int):
        return Reading(errors=["a project's ranking must be CSV with the header file,line,score"])
    try:
        faults = checked(json.loads(text or '{"faults": []}'), "cpachecker", Path())["faults"]
    except (ValueError, RecursionError) as error:
        return Reading(errors=[f"broken JSON: {error}"])
    except InputError as error:
        return Reading(errors=[str(error).partition(": ")[2]])
    reading = Reading()
    for number, entry in enumerate(faults, 1):
        # Java writes NaN and the infinities as strings.
        score, place = float(entry["fault"]["score"]), f"fault {number}"
        if math.isnan(score):
            reading.errors.append(f"{place}: the score is NaN")
        for contribution in entry["fault"]["contributions"]:
            location = contribution["fault-contribution"]["location"]
            first, last = int(location["startLine"]), int(location["endLine"])
            if last > line_count:
                reading.errors.append(
                    f"{place}: unknown line {last}: the program has the lines 1 to {line_count}"
                )
            elif first > 0:
                for line in range(first, last + 1):
                    reading.ranking[line] = max(score, reading.ranking.get(line, -math.inf))
                    reading.places.setdefault(line, place)
    return reading
