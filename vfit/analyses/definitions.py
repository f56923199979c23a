"""Finds the definitions that the suspicious lines use, such as macros, tables and `case` labels.

A definition does not run. Its spectrum is that of all its uses together.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from vfit.analyses.jumps import Jumps
from vfit.runners.engine import Engine
from vfit.runners.project.statements import statements_of
from vfit.spectra.analyses import Definitions
from vfit.spectra.budget import Budget
from vfit.spectra.formulas import Spectrum, ochiai
from vfit.spectra.observations import Observations
from vfit.spectra.places import MAX_LINES, file_and_line, place
from vfit.syntax.tokens import Tokens, is_name

_USES = 300
"""The most suspicious lines, whose names are looked up."""
_MACRO = re.compile(rb"#\s*define\s+(\w+)(.*)", re.DOTALL)
_LABEL = re.compile(rb"\s*(case\b|default\s*:)")
_AFTER_A_DEFINED_NAME = frozenset(b"= ; , [ : { }".split())


class _Defined(NamedTuple):
    place: int
    has_value: bool
    """Whether it states a value, unlike a type or a field."""
    mentions: frozenset[bytes] = frozenset()
    """The names in a macro's text."""


class _Use(NamedTuple):
    definition: int
    use: int
    score: float
    has_value: bool


def definitions(engine: Engine, budget: Budget) -> Definitions:
    jumps, observed = Jumps.of(engine), engine.observed
    texts = list(engine.baseline.texts.values())
    order = np.argsort(-jumps.suspicion, kind="stable")[:_USES]
    suspicious = set(jumps.lines.places[order].tolist())
    found = sorted({*_named(observed, texts, suspicious), *_labels(jumps, texts, suspicious)})
    return Definitions(
        np.array([use.definition for use in found], np.int64),
        use=np.array([use.use for use in found], np.int64),
        score=np.array([use.score for use in found]),
        has_value=np.array([use.has_value for use in found], bool),
    )


def _named(observed: Observations, texts: Sequence[bytes], suspicious: set[int]) -> Iterator[_Use]:
    defined, users = defaultdict[bytes, list[_Defined]](list), defaultdict[bytes, set[int]](set)
    covered = observed.lines[observed.spectrum.ef + observed.spectrum.ep > 0]
    for index, text in enumerate(texts):
        for name, definition in _defined_in(text, index):
            defined[name].append(definition)
        own = covered[covered // MAX_LINES == index] % MAX_LINES
        for line, words in statements_of(text).words_of(own).items() if len(own) else ():
            for word in words:
                users[word].add(place(index, line))
    for name, places in list(users.items()):  # who uses a macro uses what it mentions
        for other in (other for macro in defined.get(name, ()) for other in macro.mentions):
            users[other] = users[other] | places
    for name, own_definitions in defined.items():
        if uses := users[name] & suspicious:
            rows = np.searchsorted(observed.lines, sorted(users[name]))
            runs_it = np.asarray(observed.coverage[:, rows].any(axis=1, keepdims=True))
            score = float(ochiai(Spectrum.of(runs_it, observed.failing))[0])
            for definition in own_definitions:
                yield from (
                    _Use(definition.place, use, score, definition.has_value) for use in uses
                )


def _defined_in(text: bytes, index: int) -> Iterator[tuple[bytes, _Defined]]:
    """The names that a file defines outside its functions, as far as its tokens tell."""
    words, lines = statements_of(text).words_and_lines()
    skipped = parentheses = 0  # the open braces of a body or an initializer, and parentheses
    is_value = has_parameters = False
    for at, word in enumerate(words):
        if word.startswith(b"#"):
            if macro := _MACRO.match(word):
                mentions = frozenset(filter(is_name, Tokens(macro[2]).words))
                yield macro[1], _Defined(place(index, lines[at]), True, mentions)
        elif skipped or (word == b"{" and (is_value or has_parameters)):
            skipped += (word == b"{") - (word == b"}")
            has_parameters = False
        elif word in (b"(", b")"):
            parentheses = max(0, parentheses + (1 if word == b"(" else -1))
            has_parameters = not is_value
        elif parentheses:
            continue
        elif word in (b";", b"{", b"}") or (word == b"," and is_value):
            is_value = has_parameters = False
        elif word == b"=":
            is_value = words[at - 1] != b"operator"
        elif is_name(word) and not (is_value or has_parameters):
            after = b"".join(words[at + 1 : at + 2])
            if after in _AFTER_A_DEFINED_NAME:
                yield word, _Defined(place(index, lines[at]), _has_value(words, at + 1, after))


def _has_value(words: Sequence[bytes], at: int, word: bytes) -> bool:
    while word == b"[" and b"]" in words[at : at + 20]:
        at = words.index(b"]", at) + 1
        word = b"".join(words[at : at + 1])
    return word == b"="


def _labels(jumps: Jumps, texts: Sequence[bytes], suspicious: set[int]) -> Iterator[_Use]:
    """The labels to which a suspicious `switch` jumps. A label has the spectrum of that jump."""
    with_code, rows = set(jumps.lines.observed.lines.tolist()), dict[int, list[bytes]]()
    is_choice = ~jumps.is_call & np.isin(jumps.source, list(suspicious))
    columns = (column[is_choice].tolist() for column in (jumps.source, jumps.target, jumps.score))
    for source, target, score in zip(*columns, strict=True):
        (index, head), (other_index, line) = file_and_line(source), file_and_line(target)
        text = rows.setdefault(index, texts[index].split(b"\n"))
        if index != other_index or b"switch" not in text[head - 1]:
            continue
        while line > head and not _LABEL.match(text[line - 1]):
            line = 0 if place(index, line - 1) in with_code else line - 1
        if line > head:
            yield _Use(place(index, line), source, score, True)
