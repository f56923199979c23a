"""Compares what the failing tests are called and print with the names and literals of the code.

Texts are compared by their *stems*: the parts of their words, without case and common endings. A
stem counts for less the more functions have it, and the more passing tests do.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import PurePath

import numpy as np

from vfit.analyses.words import words_at
from vfit.localize.lines import Lines
from vfit.runners.engine import Engine
from vfit.runners.runs import SHOWN_BYTES, Baseline
from vfit.spectra.analyses import Signals
from vfit.spectra.budget import Budget
from vfit.spectra.formulas import Floats, divide
from vfit.spectra.places import file_and_line
from vfit.syntax.tokens import KEYWORDS
from vfit.tasks.suite import NamedTest

_PART = re.compile(rb"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_ENDING = re.compile(rb"(?<=...)(?:ing|ed|es|s|e)$")
_NOT_PRINTED_AS_IT_IS = re.compile(rb"%[-\w.*#]*?[a-zA-Z]|\\.")
_COMPLAINT = re.compile(rb"(?i)err|fail|assert|raise|throw|panic|fatal|invalid|expected|cannot")
_READ_FAILURES, _READ_PASSES, _LINES_OF_A_COMMENT, _TELLING_BYTES = 20, 300, 4, 10
_TELLING_MESSAGE = 200
"""The bytes of a message that say what failed. A longer one goes on to list stacks or inputs."""
_WEAK_MATCH = 0.1
"""Keeps the best of several weak matches from counting as a strong one."""

Stems = frozenset[bytes]


def failure_text(engine: Engine, budget: Budget) -> Signals:
    baseline, lines = engine.baseline, Lines(engine.observed)
    failing = np.flatnonzero(engine.observed.failing)[:_READ_FAILURES].tolist()
    statements = words_at(lines.places, baseline.texts)
    bodies = _bodies(lines, baseline.texts)
    spread, most = Counter(stem for body in bodies for stem in body), len(bodies) + 1
    weights = {
        stem: weight * (math.log(most / (spread[stem] + 0.5)) / math.log(2 * most)) ** 2
        for stem, weight in _query(baseline, failing).items()
    }
    names = np.unique(engine.observed.functions[lines.at]).tolist()
    own = [_stems(b" ".join(set(words) - KEYWORDS)) for words in statements]
    printed = b"\n".join(engine.observed.messages[test].encode() for test in failing)
    checks = (failure.check for failure in baseline.failures.values())  # a test may echo these
    usual = b"\n".join(dict.fromkeys((*baseline.usual_output, *checks)))
    literals = np.array([_printed_share(words, printed, usual) for words in statements])
    noted = [place for failure in baseline.failures.values() for place in failure.memory]
    return Signals.of(
        lines.places,
        line=_similarity(own, weights),
        name=_similarity(map(_stems_of_name, names), weights)[lines.function],
        body=_similarity(bodies, weights)[lines.function],
        named=_is_named(names, baseline, failing)[lines.function],
        literal=literals,
        complains=np.array(
            [bool(_COMPLAINT.search(b" ".join(words))) for words in statements], float
        ),
        memory=np.isin(lines.places, noted).astype(float),
    )


def _query(baseline: Baseline, failing: Sequence[int]) -> Mapping[bytes, float]:
    """The weight of each stem in the names, the messages and the checks of the failing tests."""
    observed, found = baseline.observed, dict[bytes, float]()
    names = [
        _stems(test.name.encode(errors="replace") if isinstance(test, NamedTest) else b"")
        for test in baseline.tests
    ]
    passing = [names[test] for test in np.flatnonzero(~observed.failing).tolist()]
    failures = (baseline.failures.get(test) for test in failing)
    for times, said, usual in (
        (2, [names[test] for test in failing], passing),
        (
            1,
            [_stems(observed.messages[test].encode()) for test in failing],
            [_stems(output[-SHOWN_BYTES:]) for output in baseline.usual_output[:_READ_PASSES]],
        ),
        (1, [_stems(failure.check) for failure in failures if failure], []),
    ):
        common = Counter(stem for stems in usual for stem in stems)
        for stem in (stem for stems in said for stem in sorted(stems)):
            rarity = (1 - common[stem] / max(len(usual), 1)) ** 2
            found[stem] = found.get(stem, 0) + times * rarity / len(failing)
    return found


def _is_named(functions: Sequence[str], baseline: Baseline, failing: Sequence[int]) -> Floats:
    """Whether each failing test, and few others, spell out a function's name of several words."""
    tests = [test.name if isinstance(test, NamedTest) else "" for test in baseline.tests]
    names = [_stems(name.encode(errors="replace")) for name in tests]
    first_words = (baseline.observed.messages[test].encode()[:_TELLING_MESSAGE] for test in failing)
    said = [names[test] | _stems(words) for test, words in zip(failing, first_words, strict=True)]
    found = []
    for function in functions:
        own = _stems(function.partition("(")[0].rpartition(":")[2].encode(errors="replace"))
        is_said = len(own) > 1 and all(own <= stems for stems in said)
        found.append(is_said and sum(own <= name for name in names) <= 2 * len(failing))
    return np.array(found, float)


def _bodies(lines: Lines, texts: Mapping[str, bytes]) -> list[Stems]:
    """The stems of each function, with those of its comments."""
    sources, rows, found = list(texts.values()), dict[int, list[bytes]](), list[Stems]()
    for function in range(lines.function.max(initial=-1) + 1):
        places = lines.places[lines.function == function]
        (index, first), last = file_and_line(places[0]), file_and_line(places[-1])[1]
        if index not in rows:
            rows[index] = sources[index].split(b"\n")
        found.append(_stems(b" ".join(rows[index][max(0, first - _LINES_OF_A_COMMENT) : last])))
    return found


def _similarity(documents: Iterable[Stems], weights: Mapping[bytes, float]) -> Floats:
    sums = (
        math.fsum(map(weights.__getitem__, stems & weights.keys())) / math.sqrt(1 + len(stems))
        for stems in documents
    )
    scores = np.fromiter(sums, float)
    return divide(scores, scores.max(initial=0) + _WEAK_MATCH)


def _printed_share(words: Sequence[bytes], printed: bytes, usual: bytes) -> float:
    """How much of a statement's strings only failing tests print, up to 1 for a telling length."""
    strings = (word[1:-1] for word in words if word.startswith(b'"'))
    pieces = (piece.strip() for text in strings for piece in _NOT_PRINTED_AS_IT_IS.split(text))
    shown = (
        piece for piece in pieces if len(piece) > 2 and piece in printed and piece not in usual
    )
    return min(1, max(map(len, shown), default=0) / _TELLING_BYTES)


def _stems_of_name(function: str) -> Stems:
    """The stems of a function's name with its file's, and without its parameters."""
    name = function.partition("(")[0]
    file, _, own = name.partition(":") if "." in name else ("", "", name)
    return _stems(f"{PurePath(file).stem} {own}".encode(errors="replace"))


def _stems(text: bytes) -> Stems:
    return frozenset(_stem(part) for part in set(_PART.findall(text)) if len(part) > 1)


@lru_cache(maxsize=1 << 16)
def _stem(part: bytes) -> bytes:
    return _ENDING.sub(b"", part.lower())
