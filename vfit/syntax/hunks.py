"""The places in which two versions of a program differ, apart from layout and comments."""

import difflib
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate

from vfit.syntax.text import ProgramText
from vfit.syntax.tokens import Span, Tokens
from vfit.tasks.edit import shared_prefix


def hunks(old: ProgramText, new: ProgramText) -> Iterator[tuple[range, list[bytes]]]:
    """For each run of changed lines: the old tokens that differ, and what takes their place."""
    lines = _lines(old.text), _lines(new.text)
    starts, new_starts = ([0, *accumulate(map(len, each))] for each in lines)
    for i, j, k, m in _line_changes(*lines):
        gone = old.tokens.range(Span(starts[i], starts[j]))
        lost, added = (
            old.tokens.words[gone.start : gone.stop],
            new.tokens.within(Span(new_starts[k], new_starts[m])),
        )
        if lost != added:
            head = shared_prefix(lost, added)
            tail = shared_prefix(lost[head:][::-1], added[head:][::-1])
            yield range(gone.start + head, gone.stop - tail), added[head : len(added) - tail]


def without_each_hunk(old: bytes, new: bytes) -> list[bytes]:
    """For a change in several places: the new text with one of them undone, for each."""
    before, after = _lines(old), _lines(new)
    places = [
        e
        for e in _line_changes(before, after)
        if Tokens(b"".join(before[e[0] : e[1]])).words != Tokens(b"".join(after[e[2] : e[3]])).words
    ]
    partial = [b"".join([*after[:k], *before[i:j], *after[m:]]) for i, j, k, m in places]
    return partial if len(partial) > 1 else []


@dataclass(frozen=True)
class LineHunk:
    old: range
    """Of lines, counted from 0."""
    new: tuple[bytes, ...]


def line_hunks(old: bytes, new: bytes) -> list[LineHunk]:
    """The smallest changes of whole lines, without those to comments and layout alone."""
    lines, tokens = (_lines(old), _lines(new)), (Tokens(old), Tokens(new))
    starts, new_starts = ([0, *accumulate(map(len, each))] for each in lines)

    def differ(i: int, j: int, k: int, m: int) -> bool:
        before = tokens[0].within(Span(starts[i], starts[j])) if i < j else []
        return before != (tokens[1].within(Span(new_starts[k], new_starts[m])) if k < m else [])

    parts = list[tuple[int, int, int, int]]()
    for i, j, k, m in (each for each in _line_changes(*lines) if differ(*each)):
        one_by_one = [(i + at, i + at + 1, k + at, k + at + 1) for at in range(j - i)]
        parts += one_by_one if j - i == m - k else [(i, j, k, m)]
    return [
        LineHunk(range(i, j), tuple(lines[1][k:m])) for i, j, k, m in parts if differ(i, j, k, m)
    ]


def with_hunks(old: bytes, chosen: Iterable[LineHunk]) -> bytes:
    lines = _lines(old)
    for hunk in sorted(chosen, key=lambda each: (each.old.start, each.old.stop), reverse=True):
        lines[hunk.old.start : hunk.old.stop] = hunk.new
    return b"".join(lines)


def _line_changes(old: list[bytes], new: list[bytes]) -> list[tuple[int, int, int, int]]:
    plain, new_plain = ([tuple(Tokens(line).words) for line in each] for each in (old, new))
    opcodes = difflib.SequenceMatcher(None, plain, new_plain, False).get_opcodes()
    return [(i, j, k, m) for tag, i, j, k, m in opcodes if tag != "equal"]


def _lines(text: bytes) -> list[bytes]:
    return io.BytesIO(text).readlines()
