"""What can be said of each line from the text alone, as a set of terms such as `pair < 0`.

The localizer `text` has a weight for each term, so a change here needs a new model.
"""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, groupby, pairwise

import numpy as np

from vfit.spectra.formulas import Flags
from vfit.spectra.observations import Observations, Terms
from vfit.spectra.places import file_and_line
from vfit.syntax.front_end import ClangWarning
from vfit.syntax.tokens import (
    ProgramText,
    is_literal,
    is_name,
    is_written,
    reads_and_writes,
    repeated_operands,
)
from vfit.tasks.source import Source

Words = tuple[bytes, ...]
_Line = tuple[int, str, bool]
"""A line, its function, and whether its terms are wanted."""

_MAX_WORDS = 60
"""The most words of one line that count."""


def terms_of(
    observed: Observations,
    texts: Iterable[bytes],
    warnings: Sequence[ClangWarning] = (),
    wanted: Flags | None = None,
) -> Terms:
    """`texts` are in the order of their places, and `warnings` are of the first.

    A line that is not `wanted` gets no terms.
    """
    lines: dict[int, list[_Line]] = defaultdict(list)
    flags = [True] * len(observed.lines) if wanted is None else wanted.tolist()
    for place, function, is_wanted in zip(
        observed.lines.tolist(), observed.functions.tolist(), flags, strict=True
    ):
        index, line = file_and_line(place)
        lines[index].append((line, function, is_wanted))
    rows = [
        row
        for index, text in enumerate(texts)
        for row in _hashed(text, tuple(lines[index]), () if index else tuple(warnings))
    ]
    return Terms(np.array(list(map(len, rows)), np.int64), np.concatenate(rows))


@lru_cache(maxsize=64)  # most files of a project are the same in all its tasks
def _hashed(
    text: bytes, lines: tuple[_Line, ...], warnings: tuple[ClangWarning, ...]
) -> list[np.ndarray]:
    """The hashed terms of each of the lines."""
    hashed = dict.fromkeys((line for line, _, _ in lines), np.zeros(0, np.uint32))
    file = None
    for _, group in groupby(lines, key=lambda row: row[1]):
        own = {line: is_wanted for line, _, is_wanted in group}
        if any(own.values()):
            file = file or _File(ProgramText(Source(text), None), warnings)
            function = _Function(file, list(own))
            for line in filter(own.get, own):
                terms = {*file.terms_at(line), *function.terms_at(line)}
                hashed[line] = np.array(sorted(set(map(zlib.crc32, terms))), np.uint32)
    return list(hashed.values())


class _File:
    def __init__(self, program: ProgramText, warnings: Sequence[ClangWarning]) -> None:
        by_line: dict[int, list[bytes]] = defaultdict(list)
        for word, start in zip(program.tokens.words, program.tokens.starts, strict=True):
            by_line[program.line(start)].append(word)
        self.words: Mapping[int, Words] = defaultdict(
            tuple, {line: tuple(row[:_MAX_WORDS]) for line, row in by_line.items()}
        )
        self.warnings: dict[int, list[ClangWarning]] = defaultdict(list)
        for warning in warnings:
            self.warnings[warning.line].append(warning)
        rows = list(self.words.values())
        self._copies = Counter(rows)
        self._runs = Counter(
            run for row in rows for size in (1, 2, 3, 4) for run in _runs(row, size)
        )
        self._alike = Counter(key for row in rows for key in _with_one_blank(row))
        self._reads, self._writes = reads_and_writes(program.tokens.words)
        depths = accumulate(row.count(b"{") - row.count(b"}") for row in rows)
        self._depths = dict(zip(self.words, depths, strict=True))

    def terms_at(self, line: int) -> Iterator[bytes]:
        words = self.words[line]
        shape, sort = _shape(words), _sort(words)
        yield b"shape " + b" ".join(shape)
        yield b"length %d" % len(words).bit_length()
        yield b"depth %d %s" % (min(self._depths.get(line, 0), 5), sort)
        for size in 1, 2, 3:
            yield from (b"run " + b" ".join(run) for run in _runs((b"^", *shape, b"$"), size))
        yield from (b"has %s %s" % (sort, form) for form in shape)
        for step in -2, -1, 1, 2:
            other = self.words[line + step]
            yield b"beside %d %s %s" % (step, sort, _sort(other))
            yield b"copy %d %d" % (step, other == words)
        for step in range(-2, 3):
            yield from (
                b"warning %d %s" % (step, warning.name.encode())
                for warning in self.warnings[line + step]
            )
        yield b"repeated %d" % bool(repeated_operands(words))
        yield from self._rarities(words, shape, sort)

    def _rarities(self, words: Words, shape: Words, sort: bytes) -> Iterator[bytes]:
        """The terms that say how a line differs from the rest of the file."""
        yield b"copies %d %s" % (min(self._copies[words], 3), sort)
        for at, key in enumerate(_with_one_blank(words)):
            if others := self._alike[key] - self._copies[words]:
                yield b"differs %s %d %d" % (shape[at], min(others, 3), self._copies[words] > 1)
        for size in 1, 2, 3, 4:
            runs = zip(_runs(words, size), _runs(shape, size), strict=True)
            unique = [b" ".join(form) for run, form in runs if self._runs[run] == 1]
            yield b"unique %d %d" % (size, min(len(unique), 6))
            yield from (b"only " + run for run in unique if size < 4)
        for word in filter(is_name, words):
            yield b"file %d %d" % (min(self._reads[word], 3), min(self._writes[word], 3))


class _Function:
    def __init__(self, file: _File, lines: Sequence[int]) -> None:
        """`lines` are those on which its elements start."""
        self._file, self._lines = file, {line: at for at, line in enumerate(lines)}
        self._span = range(max(lines[0] - 2, 1), lines[-1] + 1)
        self._reads, self._writes = reads_and_writes(
            [word for line in self._span for word in file.words[line]]
        )
        self._warnings = {
            (warning.name.encode(), warning.subject)
            for line in self._span
            for warning in file.warnings[line]
        }
        self._uses: dict[tuple[int, bytes], list[bytes]] = defaultdict(list)
        latest: dict[bytes, tuple[int, bytes]] = {}
        for line in self._span:
            words = file.words[line]
            for at in (at for at in reversed(range(len(words))) if is_name(words[at])):
                use, word = b"write" if is_written(words, at) else b"read", words[at]
                earlier, then = latest.get(word, (0, b"first"))
                if earlier != line:
                    self._uses[line, word].append(b"%s after %s" % (use, then))
                    self._uses[earlier, word].append(b"%s before %s" % (then, use))
                latest[word] = line, use
        for word, (line, use) in latest.items():
            self._uses[line, word].append(use + b" last")

    def terms_at(self, line: int) -> Iterator[bytes]:
        words, at, size = self._file.words[line], self._lines[line], len(self._lines)
        sort = _sort(words)
        yield b"size %d" % size.bit_length()
        yield b"place %d %d %s" % (min(at, 2), min(size - 1 - at, 2), sort)
        for name, subject in self._warnings:
            yield b"warned %d %s" % (subject in words, name)
        for word, form in zip(words, _shape(words), strict=True):
            if is_name(word):
                counts = min(self._reads[word], 3), min(self._writes[word], 3)
                yield b"function %s %d %d" % (form, *counts)
                yield from (b"use %s %s %s" % (form, use, sort) for use in self._uses[line, word])


@lru_cache(maxsize=256)
def _shape(words: Words) -> Words:
    """The words with a letter for each sort of name, and for each constant but the commonest."""
    return tuple(
        _form(word, before, after)
        for (before, word), after in zip(pairwise((b"", *words)), (*words[1:], b""), strict=False)
    )


def _form(word: bytes, before: bytes, after: bytes) -> bytes:
    if is_name(word):
        if before in (b".", b"->") or after == b"(":
            return b"F" if after == b"(" else b"M"
        return b"K" if word.isupper() else b"V"
    if is_literal(word):
        return word if word in (b"0", b"1", b"2") else b"N"
    return word[:1] if word[:1] in b'"#' else word


@lru_cache(maxsize=256)
def _sort(words: Words) -> bytes:
    """The sort of statement that a line starts."""
    shape = _shape(words)
    if shape[:1] in ((b"V",), (b"*",)):
        return next((form for form in shape if form.endswith((b"=", b"++", b"--"))), b"V")
    return b" ".join(shape[: 1 + (shape[:1] == (b"}",))])


def _runs(words: Words, size: int) -> list[Words]:
    return list(zip(*[words[at:] for at in range(size)], strict=False))


def _with_one_blank(words: Words) -> list[Words]:
    if len(words) <= 4:
        return []
    return [(*words[:at], b"", *words[at + 1 :]) for at in range(len(words))]
