"""Reads the Java stack traces of a bug's failing tests."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from vfit.sources.matrices.files import text_lines_of
from vfit.sources.matrices.gzoltar import Coverage
from vfit.spectra.formulas import Integers

_FRAME = re.compile(r"\bat (?:[\w.@-]*/+)*([\w.$]+)\.[\w$<>]+\([\w$]+\.\w+:(\d{1,9})\)")


def traces_in(path: Path) -> dict[str, str]:
    """Of Defects4J's `failing_tests`, by the name of each test."""
    text = "\n".join(line for _, line in text_lines_of(path))
    parts = (each.partition("\n") for each in re.split(r"^--- ", text, flags=re.MULTILINE)[1:])
    return {name: trace for name, _, trace in parts}


def frames_of(traces: Mapping[int, str], coverage: Coverage) -> Integers:
    """`traces` is by test. Frames outside the recorded files, as those of JUnit, have no depth."""
    rows = [
        (test, depth, place)
        for test, trace in traces.items()
        for depth, place in enumerate(_places(trace, coverage))
    ]
    return np.array(rows, np.int64).reshape(-1, 3)


def _places(trace: str, coverage: Coverage) -> Iterator[int]:
    """The exception that caused the others was thrown innermost."""
    for cause in reversed(trace.split("Caused by:")):
        places = (coverage.place_of(owner, int(line)) for owner, line in _FRAME.findall(cause))
        yield from filter(None, places)
