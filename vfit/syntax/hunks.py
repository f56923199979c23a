"""The places in which two versions of a program differ, apart from layout and comments.

Lines that a comment or a token joins count as one here, so that each can be read by itself.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate, chain, pairwise

from vfit.syntax.text import ProgramText
from vfit.syntax.tokens import Tokens, logical_lines
from vfit.tasks.edit import shared_prefix

Words = tuple[bytes, ...]
Bounds = tuple[int, int, int, int]
"""Where a change starts and ends in the old sequence, and then in the new one."""

_WITH_PARAMETERS = re.compile(rb"#\s*define\s+[\w$]+\(")
_HEADS = (b"if", b"while", b"for", b"switch")


@dataclass(frozen=True)
class LineHunk:
    old: range
    """Of lines, counted from 0."""
    new: tuple[bytes, ...]


def hunks(
    old: ProgramText, new: ProgramText, by_statement: bool = False
) -> Iterator[tuple[range, list[bytes]]]:
    """For each run of changed lines: the old tokens that differ, and what takes their place.

    With `by_statement`, a statement that is only laid out anew divides a run.
    """
    lines, new_lines = (list(map(_words, logical_lines(each.text))) for each in (old, new))
    before, after = [*chain(*lines)], [*chain(*new_lines)]
    runs = _in_tokens(lines, new_lines, 0, 0)
    for i, j, k, m in _by_statement(runs, before, after) if by_statement else runs:
        head = shared_prefix(lost := before[i:j], added := after[k:m])
        tail = shared_prefix(lost[head:][::-1], added[head:][::-1])
        yield range(i + head, j - tail), new.tokens.words[k + head : m - tail]


def line_hunks(old: bytes, new: bytes) -> list[LineHunk]:
    """The smallest changes of whole lines."""
    lines = logical_lines(new)
    before, after = (list(map(_words, each)) for each in (logical_lines(old), lines))
    found = list[Bounds]()
    for i, j, k, m in _changes(before, after):
        pairs = [(i + at, k + at) for at in range(j - i)]
        one_by_one = [
            (a, a + 1, b, b + 1) for a, b in pairs if before[a : a + 1] != after[b : b + 1]
        ]
        found += one_by_one if j - i == m - k else [(i, j, k, m)]
    return [LineHunk(range(i, j), tuple(lines[k:m])) for i, j, k, m in found]


def with_hunks(old: bytes, chosen: Iterable[LineHunk]) -> bytes:
    lines = logical_lines(old)
    for hunk in sorted(chosen, key=lambda each: (each.old.start, each.old.stop), reverse=True):
        lines[hunk.old.start : hunk.old.stop] = hunk.new
    return b"".join(lines)


def without_each_hunk(old: bytes, new: bytes) -> list[bytes]:
    """For a change in several places: the new text with one of them undone, for each."""
    before, after = logical_lines(old), logical_lines(new)
    places = _changes(list(map(_words, before)), list(map(_words, after)))
    partial = [b"".join([*after[:k], *before[i:j], *after[m:]]) for i, j, k, m in places]
    return partial if len(partial) > 1 else []


def _words(text: bytes) -> Words:
    """A directive stays one word, but loses its comments and its layout too."""
    return tuple(
        b" ".join([b"#(" if _WITH_PARAMETERS.match(word) else b"#", *_words(word[1:])])
        if word.startswith(b"#")
        else word
        for word in Tokens(text).words
    )


def _changes(old: Sequence[Words], new: Sequence[Words]) -> list[Bounds]:
    """Without those that only divide the same words in another way."""
    opcodes = SequenceMatcher(None, old, new, False).get_opcodes()
    return [
        (i, j, k, m)
        for tag, i, j, k, m in opcodes
        if tag != "equal" and [*chain(*old[i:j])] != [*chain(*new[k:m])]
    ]


def _in_tokens(
    old: Sequence[Words], new: Sequence[Words], first: int, new_first: int
) -> list[Bounds]:
    """The changes, counted in words from the given first ones."""
    at = list(accumulate(map(len, old), initial=first))
    new_at = list(accumulate(map(len, new), initial=new_first))
    return [(at[i], at[j], new_at[k], new_at[m]) for i, j, k, m in _changes(old, new)]


def _by_statement(runs: list[Bounds], before: list[bytes], after: list[bytes]) -> Iterator[Bounds]:
    for i, j, k, m in runs:
        old, new = _statements(before[i:j]), _statements(after[k:m])
        yield from _in_tokens(old, new, i, k)


def _statements(words: list[bytes]) -> list[Words]:
    """Simple statements, directives, and the heads of branches and loops, each with any brace."""
    ends, depth, is_head = {0, len(words)}, 0, False
    for at, word in enumerate(words):
        depth += (word == b"(") - (word == b")")
        is_head |= word in _HEADS
        if depth <= 0 and (word == b";" or word.startswith(b"#") or (is_head and word == b")")):
            ends.add(at + 1)
            depth, is_head = 0, False
    return [tuple(words[start:end]) for start, end in pairwise(sorted(ends))]
