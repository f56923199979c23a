"""Finds the definitions that the suspicious lines use, such as macros, tables and `case` labels.

A definition does not run. Its spectrum is that of all its uses together.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from vfit.analyses.jumps import Jumps
from vfit.analyses.words import words_at
from vfit.runners.engine import Engine
from vfit.runners.project.flags import UNIT_SUFFIXES
from vfit.runners.project.statements import statements_of
from vfit.spectra.analyses import Definitions
from vfit.spectra.budget import Budget
from vfit.spectra.formulas import Spectrum, ochiai
from vfit.spectra.observations import Observations
from vfit.spectra.places import file_and_line, place
from vfit.syntax.tokens import CONDITIONAL, Tokens, is_name

_USES = 300
"""The most suspicious lines, whose names are looked up."""
_MACRO = re.compile(rb"#\s*define\s+(\w+)(.*)", re.DOTALL)
LABEL = re.compile(rb"\s*(case\b|default\s*:)")
_LOCAL = re.compile(rb"\b(?!return|else|case|sizeof)\w+(?: +[*&]*|[*&]+ +)(\w+) *[,)=;\[]")
_LINES_OF_A_SIGNATURE = 6
_NEVER = re.compile(rb"#\s*if\s+0\b")
_AFTER_A_DEFINED_NAME = frozenset(b"= ; , [ : { }".split())


class _Defined(NamedTuple):
    place: int
    has_value: bool
    """Whether it states a value, unlike a type or a field."""
    is_private: bool
    """Whether only its own file, and those that include that, can use it."""
    mentions: frozenset[bytes] | None = None
    """The names in a macro's text. None for any other definition."""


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
    found = sorted(
        {*_named(observed, engine.baseline.texts, suspicious), *_labels(jumps, texts, suspicious)}
    )
    return Definitions(
        np.array([use.definition for use in found], np.int64),
        use=np.array([use.use for use in found], np.int64),
        score=np.array([use.score for use in found]),
        has_value=np.array([use.has_value for use in found], bool),
    )


def _named(
    observed: Observations, texts: Mapping[str, bytes], suspicious: set[int]
) -> Iterator[_Use]:
    defined, users = defaultdict[bytes, list[_Defined]](list), defaultdict[bytes, set[int]](set)
    for index, text in enumerate(texts.values()):
        for name, definition in _defined_in(text, index):
            defined[name].append(definition)
    covered = observed.lines[observed.spectrum.ef + observed.spectrum.ep > 0]
    for at, words in zip(covered.tolist(), words_at(covered, texts), strict=True):
        for word in words:
            users[word].add(at)
    waiting = [name for name in users if name in defined]
    while waiting:  # who uses a macro uses what it mentions
        name = waiting.pop()
        for other in (other for macro in defined[name] for other in macro.mentions or ()):
            if other in defined and not users[name] <= users[other]:
                users[other] |= users[name]
                waiting.append(other)
    scopes = _Scopes(observed, texts)
    for name, own_definitions in defined.items():
        for definition in own_definitions if users[name] & suspicious else ():
            all_uses = [use for use in users[name] if scopes.sees_file(use, definition)]
            uses = [
                use
                for use in all_uses
                if use in suspicious and not scopes.hides(use, name, definition)
            ]
            rows = np.searchsorted(observed.lines, all_uses).astype(np.int64)
            runs_it = np.asarray(observed.coverage[:, rows].any(axis=1, keepdims=True))
            score = float(ochiai(Spectrum.of(runs_it, observed.failing))[0])
            yield from (_Use(definition.place, use, score, definition.has_value) for use in uses)


class _Scopes:
    """Tells, as far as the text shows, whether a name at some place means a definition."""

    def __init__(self, observed: Observations, texts: Mapping[str, bytes]) -> None:
        self._observed, self._texts = observed, list(texts.values())
        self._is_unit = [name.endswith(UNIT_SUFFIXES) for name in texts]
        self._locals = cache(self._locals_of)
        self._rows = cache(lambda index: self._texts[index].split(b"\n"))

    def sees_file(self, use: int, definition: _Defined) -> bool:
        index = file_and_line(definition.place)[0]
        return index == file_and_line(use)[0] or not (
            definition.is_private and self._is_unit[index]
        )

    def hides(self, use: int, name: bytes, definition: _Defined) -> bool:
        """Whether the function of a use has a parameter or a local of that name."""
        function = self._observed.functions[np.searchsorted(self._observed.lines, use)]
        return definition.mentions is None and name in self._locals(function)

    def _locals_of(self, function: str) -> set[bytes]:
        places = self._observed.lines[self._observed.functions == function]
        (index, first), last = file_and_line(places[0]), file_and_line(places[-1])[1]
        rows, start = self._rows(index), max(0, first - _LINES_OF_A_SIGNATURE)
        before = b"\n".join(rows[start:first])
        head = max(before.rfind(b"(", 0, before.rfind(b"{") + 1), 0)
        return set(_LOCAL.findall(b"\n".join([before[head:], *rows[first:last]])))


def _defined_in(text: bytes, index: int) -> Iterator[tuple[bytes, _Defined]]:
    """The names that a file defines outside its functions, as far as its tokens tell."""
    words, lines = statements_of(text).words_and_lines()
    skipped = parentheses = 0  # the open braces of a body or an initializer, and parentheses
    is_value = has_parameters = is_static = False
    for at, word in _outside_if_0(words):
        is_static = word == b"static" or (is_static and word not in (b";", b"}"))
        if word.startswith(b"#"):
            if macro := _MACRO.match(word):
                mentions = frozenset(filter(is_name, Tokens(macro[2]).words))
                yield macro[1], _Defined(place(index, lines[at]), True, True, mentions)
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
                yield (
                    word,
                    _Defined(place(index, lines[at]), _has_value(words, at + 1, after), is_static),
                )


def _outside_if_0(words: Sequence[bytes]) -> Iterator[tuple[int, bytes]]:
    depth = 0  # of the conditional directives, from an `#if 0` on
    for at, word in enumerate(words):
        if depth and (found := CONDITIONAL.match(word)):
            depth += 1 if found[1] == b"if" else -(found[1] == b"endif" or depth == 1)
        elif not depth and word[0] == ord("#") and _NEVER.match(word):
            depth = 1
        elif not depth:
            yield at, word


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
        while line > head and not LABEL.match(text[line - 1]):
            line = 0 if place(index, line - 1) in with_code else line - 1
        if line > head:
            yield _Use(place(index, line), source, score, True)
