"""The places in which two versions of a program differ, apart from layout and comments."""

import difflib
import io
from collections.abc import Iterator
from itertools import accumulate

from vfit.syntax.program import Program
from vfit.syntax.tokens import Span, Tokens
from vfit.tasks.edit import shared_prefix


def hunks(old: Program, new: Program) -> Iterator[tuple[range, list[bytes]]]:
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


def _line_changes(old: list[bytes], new: list[bytes]) -> list[tuple[int, int, int, int]]:
    plain, new_plain = ([tuple(Tokens(line).words) for line in each] for each in (old, new))
    opcodes = difflib.SequenceMatcher(None, plain, new_plain, False).get_opcodes()
    return [(i, j, k, m) for tag, i, j, k, m in opcodes if tag != "equal"]


def _lines(text: bytes) -> list[bytes]:
    return io.BytesIO(text).readlines()
