"""Finds the hunks in which two versions of a program differ, and the kind of fix that they make.

Layout and comments make no difference. Lines that a comment or a token joins count as one.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import StrEnum
from itertools import accumulate, chain, pairwise

from vfit.syntax.tokens import (
    ASSIGNMENTS,
    LOGICAL,
    RELATIONS,
    STEPS,
    TYPE_WORDS,
    ProgramText,
    Tokens,
    is_name,
    logical_lines,
)
from vfit.tasks.edit import shared_ends
from vfit.tasks.source import Source

Words = tuple[bytes, ...]
Bounds = tuple[int, int, int, int]
"""A change's start and end in the old sequence, and then in the new one."""

_WITH_PARAMETERS = re.compile(rb"#\s*define\s+[\w$]+\(")
_HEADS = (b"if", b"while", b"for", b"switch")

_OPERATORS = {*b"+ - * / % & | ^ << >> ! ~".split(), *LOGICAL, *ASSIGNMENTS, *STEPS}
_CONSTANT = re.compile(rb"(- )?(\.?\d\S*|'.*'|[A-Z][A-Z_0-9]+|true|false)")
_OFFSET = re.compile(rb"[+-] \d\w*")
_CONVERSION = re.compile(rb"%[\d.]*(I64|[hlL]*)[diuf]")
_BRACKETS = frozenset(b"( ) { }".split())
_JUMPS = {b"return", b"break", b"continue", b"goto"}


@dataclass(frozen=True)
class LineHunk:
    old: range
    """The old lines, counted from 0."""
    new: tuple[bytes, ...]


def hunks(
    old: ProgramText, new: ProgramText, by_statement: bool = False
) -> Iterator[tuple[range, list[bytes]]]:
    """The old tokens that differ in each run of changed lines, and what takes their place.

    With `by_statement`, a statement that is only laid out anew divides a run.
    """
    lines, new_lines = (list(map(_words, logical_lines(version.text))) for version in (old, new))
    before, after = [*chain(*lines)], [*chain(*new_lines)]
    runs = _in_tokens(lines, new_lines, 0, 0)
    for i, j, k, m in _by_statement(runs, before, after) if by_statement else runs:
        head, tail = shared_ends(before[i:j], after[k:m])
        yield range(i + head, j - tail), new.tokens.words[k + head : m - tail]


def line_hunks(old: bytes, new: bytes) -> list[LineHunk]:
    """The smallest changes of whole lines."""
    lines = logical_lines(new)
    before, after = (list(map(_words, side)) for side in (logical_lines(old), lines))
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
    for hunk in sorted(chosen, key=lambda hunk: (hunk.old.start, hunk.old.stop), reverse=True):
        lines[hunk.old.start : hunk.old.stop] = hunk.new
    return b"".join(lines)


def without_each_hunk(old: bytes, new: bytes) -> list[bytes]:
    """The new text with each hunk undone in turn. A change of one hunk gives none."""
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
    """The changed runs, apart from those that only divide the same words in another way."""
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


class EditKind(StrEnum):
    """What is wrong with the faulty program."""

    MISSING_STATEMENT = "missing statement"
    MISSING_GUARD = "missing guard"
    MISSING_CLAUSE = "missing clause"
    MISSING_INITIALIZER = "missing initializer"
    EXTRA_STATEMENT = "extra statement"
    EXTRA_CONDITION = "extra condition"
    MISPLACED = "misplaced statement"
    RELATION = "wrong relation"
    OPERATOR = "wrong operator"
    OFFSET = "wrong offset"
    CONSTANT = "wrong constant"
    VARIABLE = "wrong variable"
    TYPE = "wrong type"
    STRING = "wrong string"
    EXPRESSION = "other expression"
    REWRITTEN = "rewritten statements"
    SEVERAL = "several kinds"


@dataclass(frozen=True)
class FixSummary:
    kind: EditKind
    tokens: int
    """How many tokens the fix removes or adds, whichever is more in each place."""
    places: int


def fix_between(texts: Iterable[tuple[bytes, bytes]]) -> FixSummary:
    """`texts` has the faulty and the fixed text of each file."""
    changes: list[tuple[Sequence[bytes], Sequence[bytes]]] = []
    for pair in texts:
        faulty, fixed = (ProgramText(Source(text), None) for text in pair)
        if faulty.text != fixed.text:
            found = hunks(faulty, fixed, by_statement=True)
            changes += [(faulty.tokens.words[old.start : old.stop], new) for old, new in found]
    lost, added = (sorted(word for change in changes for word in change[side]) for side in (0, 1))
    kinds = {kind for old, new in changes if (kind := _kind(old, new))}
    if not kinds or (lost == added and {b";", b"}"} & set(lost)):
        kinds = {EditKind.MISPLACED if {b";", b"}"} & {*lost, *added} else EditKind.EXPRESSION}
    kind = kinds.pop() if len(kinds) == 1 else EditKind.SEVERAL
    return FixSummary(kind, sum(max(map(len, change)) for change in changes), len(changes))


def _kind(old: Sequence[bytes], new: Sequence[bytes]) -> EditKind | None:
    """The kind of one hunk, or None where only brackets change."""
    old, new = ([word for word in side if word not in _BRACKETS] for side in (old, new))
    if len(old) == len(new):  # the same slip can stand twice in one statement
        differing = {_replaced([a], [b]) for a, b in zip(old, new, strict=True) if a != b}
        if len(differing) < 2:
            return next(iter(differing), None)
    if old and new and not (_is_within(old, new) or _is_within(new, old)):
        return _replaced(old, new)
    is_missing = len(new) > len(old)
    words = _beyond(old, new) if is_missing else _beyond(new, old)
    if b";" in words or _JUMPS & set(words):
        return EditKind.MISSING_STATEMENT if is_missing else EditKind.EXTRA_STATEMENT
    if {b"if", b"else"} & set(words):
        return EditKind.MISSING_GUARD if is_missing else EditKind.EXTRA_CONDITION
    if set(LOGICAL) & set(words):
        return EditKind.MISSING_CLAUSE if is_missing else EditKind.EXTRA_CONDITION
    if is_missing and words[0] == b"=":
        return EditKind.MISSING_INITIALIZER
    return _replaced(words, [])


def _replaced(old: Sequence[bytes], new: Sequence[bytes]) -> EditKind:
    words, texts = {*old, *new}, [b" ".join(side) for side in (old, new) if side]
    if words <= RELATIONS:
        return EditKind.RELATION
    if words <= _OPERATORS:
        return EditKind.OPERATOR
    if all(word in TYPE_WORDS or word.endswith(b"_t") for word in words):
        return EditKind.TYPE
    if all(word.startswith(b'"') for word in words):
        is_retyped = len(texts) == 2 and len({_CONVERSION.sub(b"%", text) for text in texts}) == 1
        return EditKind.TYPE if is_retyped else EditKind.STRING
    if len(texts) == 1 and _OFFSET.fullmatch(texts[0]):
        return EditKind.OFFSET
    if all(map(_CONSTANT.fullmatch, texts)):
        return EditKind.CONSTANT
    if words & {b";", b"if", b"else", b"for", b"while", *_JUMPS}:
        return EditKind.REWRITTEN
    return EditKind.VARIABLE if all(map(is_name, texts)) else EditKind.EXPRESSION


def _is_within(part: Sequence[bytes], whole: Sequence[bytes]) -> bool:
    rest = iter(whole)
    return all(word in rest for word in part)


def _beyond(part: Sequence[bytes], whole: Sequence[bytes]) -> list[bytes]:
    """The words of `whole` that are left when those of `part` are taken out."""
    left = list(whole)
    for word in part:
        left.remove(word)
    return left
