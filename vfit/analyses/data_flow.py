"""Scores an assignment by the tests that also run a line which reads what it writes.

Names stand for variables: a field's name in the whole program, and any other in its function. That
costs no run, unlike a dynamic slice, and misses what flows through a pointer.
"""

from collections import defaultdict

import numpy as np

from vfit.analyses.words import words_at
from vfit.localize.lines import Lines
from vfit.runners.engine import Engine
from vfit.spectra.analyses import Signals
from vfit.spectra.budget import Budget
from vfit.spectra.formulas import Spectrum, ochiai
from vfit.syntax.tokens import is_name, is_written

_ANY_FUNCTION = -1


def data_flow(engine: Engine, budget: Budget) -> Signals:
    """`read` is for all assignments, and `value` for a variable's only one, if that computes it."""
    lines = Lines(observed := engine.observed)
    readers, writers = (defaultdict[tuple[int, bytes], list[int]](list) for _ in range(2))
    statements = words_at(lines.places, engine.baseline.texts)
    for row, (function, words) in enumerate(zip(lines.function.tolist(), statements, strict=True)):
        for at, word in enumerate(words):
            if is_name(word) and words[at + 1 : at + 2] != [b"("]:
                is_field = at > 0 and words[at - 1] in (b".", b"->")
                variable = _ANY_FUNCTION if is_field else function, word
                if is_written(words, at):
                    writers[variable].append(row)
                if words[at + 1 : at + 2] != [b"="]:
                    readers[variable].append(row)
    coverage, scores = np.asarray(observed.coverage)[:, lines.at], np.zeros(len(lines.at))
    of_values = np.zeros(len(lines.at))
    for variable, rows in writers.items():
        if others := [row for row in readers[variable] if rows != [row]]:
            flows = coverage[:, rows] & coverage[:, others].any(axis=1, keepdims=True)
            np.maximum.at(scores, rows, ochiai(Spectrum.of(flows, observed.failing)))
            if len(rows) == 1 and variable[0] != _ANY_FUNCTION and _computes(statements[rows[0]]):
                of_values[rows] = scores[rows]
    return Signals.of(lines.places, read=scores, value=of_values)


def _computes(words: list[bytes]) -> bool:
    """Whether a statement does more than to set a constant or to copy a variable."""
    return b"=" in words and len(words) - words.index(b"=") > 3
