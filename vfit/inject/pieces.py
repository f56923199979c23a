"""Divides a long text among several runs of `spatch`, which then give the matches of one run.

Coccinelle's time and memory grow with the square of a run's matches, and with that of a function's
length. So each run gets a few functions, and a long function is cut into several.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from vfit.inject import spatch
from vfit.inject.spec import Rule
from vfit.syntax.tokens import Span, Tokens

PARSED = "parsed"
"""The rule of mutate.cocci.j2 that matches the name of each function."""

TOKENS_PER_RUN = 6000
TOKENS_PER_PART = 600

_REST = b"__vfit_rest"
_UNTYPED = re.compile(
    r"(expression|idexpression|identifier|constant|statement|type|initializer"
    r"|binary operator|assignment operator)\s+\w+\s*(=.*)?"
)
_CONTROL = re.compile(r"\b(?:if|while|for|do|switch)\b")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^][]*]")
_DEPTH = {b"(": 1, b"[": 1, b"{": 1, b")": -1, b"]": -1, b"}": -1}

Matches = dict[str, set[tuple[Span, ...]]]
"""The positions that each match of each rule binds."""


class _Chunk(NamedTuple):
    text: bytes
    origin: int | None = None
    """The offset of what it stands for in the whole text, if anything."""


class _Part(NamedTuple):
    """A function, or the statements between two cuts of one."""

    tokens: range
    function: range


def is_local(rule: Rule) -> bool:
    """Whether a rule needs no more than one statement, and nothing that is declared elsewhere."""
    outside, found = rule.pattern, 1
    while found:
        outside, found = _BRACKETED.subn(" ", outside)
    return (
        all(map(_UNTYPED.fullmatch, rule.declarations))
        and "\n" not in rule.pattern.strip()
        and len(_CONTROL.findall(outside)) <= 1
        and not re.search(r"[{}\\:]|\.\.\.|;\s*\S", outside)
        and not _has_several_statements(rule, outside)
    )


def _has_several_statements(rule: Rule, outside: str) -> bool:
    """Whether a statement's metavariable stands beside other code, and not as a body."""
    names = [one.split()[1] for one in rule.declarations if one.startswith("statement")]
    words = re.findall(r"@?\w+|;", outside)
    words = [word for word in words if not word.startswith("@")]
    if not any(word in names for word in words) or len(words) == 1:
        return False
    shape = " ".join("S" if word in names else "_" if word == "S" else word for word in words)
    return not re.fullmatch(r"(if|while|for|switch) S|if S else S|do S while ;", shape)


def matches(patch: str, text: bytes, cuts_functions: bool) -> Matches:
    """A function counts as parsed only if all its parts are."""
    tokens, found = Tokens(text), defaultdict[str, set[tuple[Span, ...]]](set)
    functions = list(_functions(tokens))
    parts = [
        _Part(range(first, stop), function)
        for function in functions
        for first, stop in pairwise(
            [function.start, *(_cuts(tokens, function) if cuts_functions else ()), function.stop]
        )
    ]
    declarations = _between(functions, len(tokens.words))
    for group in _groups(parts, sum(map(len, declarations))):
        is_whole = len(group) == len(parts) == len(functions)
        chunks = [_Chunk(text, 0)] if is_whole else list(_piece(text, tokens, group, declarations))
        for rule, spans in _matches_in(patch, chunks):
            found[rule].add(spans)
    named = {name.start for (name,) in found[PARSED]}
    later = {tokens.starts[one.start]: whole for one, whole in parts if one.start > whole.start}
    lacking = {tokens.span(whole[0], whole[-1]) for at, whole in later.items() if at not in named}
    found[PARSED] = {
        (name,)
        for (name,) in found[PARSED]
        if name.start not in later and not any(function.holds(name) for function in lacking)
    }
    return found


def _matches_in(patch: str, chunks: Sequence[_Chunk]) -> Iterator[tuple[str, tuple[Span, ...]]]:
    """The matches in one piece, as spans of the whole text."""
    piece = b"".join(chunk.text for chunk in chunks)
    lines = spatch.Lines(piece)
    starts = [0, *accumulate(len(chunk.text) for chunk in chunks)]

    def origin(offset: int) -> int | None:
        at = bisect_right(starts, offset, hi=len(chunks)) - 1
        return None if (start := chunks[at].origin) is None else start + offset - starts[at]

    for rule, found in spatch.run(patch, piece).places.items():
        for places in found:
            ends = ((origin(one.start), origin(one.end - 1)) for one in map(lines.span_at, places))
            spans = [Span(a, b + 1) for a, b in ends if a is not None and b is not None]
            if len(spans) == len(places):
                yield rule, tuple(spans)


def _piece(
    text: bytes, tokens: Tokens, group: Sequence[_Part], declarations: Sequence[range]
) -> Iterator[_Chunk]:
    """Some parts, each as a function, with all that is declared before them."""
    earlier = (_Part(one, one) for one in declarations if one.start < group[-1].tokens.start)
    for own, whole in sorted([*group, *earlier], key=lambda part: part.tokens.start):
        span = tokens.span(own[0], own[-1])
        if own.start > whole.start:
            yield from (_Chunk(b"void "), _Chunk(_REST, span.start), _Chunk(b"(void) {\n"))
        yield _Chunk(text[span.start : span.end], span.start)
        if own.stop < whole.stop:
            if tokens.words[own[-1]] == b"else":  # the braces stand for the `if` that follows
                yield from (_Chunk(b" "), _Chunk(b"{}", tokens.starts[own.stop]))
            yield _Chunk(b"\n}")
        yield _Chunk(b"\n")


def _groups(parts: Sequence[_Part], declared_tokens: int) -> Iterator[list[_Part]]:
    """The parts of each run. Every run repeats the declarations, so it must be worth that."""
    most, size = max(TOKENS_PER_RUN, declared_tokens // 4), 0
    group: list[_Part] = []
    for part in parts:
        if size >= most:
            yield group
            group, size = [], 0
        group.append(part)
        size += len(part.tokens)
    yield group


def _between(functions: Sequence[range], count: int) -> list[range]:
    ends = [0, *(at for function in functions for at in (function.start, function.stop)), count]
    return list(filter(None, map(range, ends[::2], ends[1::2])))


def _outermost(tokens: Tokens, within: range) -> Iterator[tuple[int, int]]:
    """The first and last token of each bracket, and twice each token that lies in none."""
    depth = first = 0
    for at in within:
        first = first if depth else at
        depth = max(depth + _DEPTH.get(tokens.words[at], 0), 0)
        if not depth:
            yield first, at


def _functions(tokens: Tokens) -> Iterator[range]:
    """The definitions of functions. What the tokens leave in doubt counts as a declaration."""
    start, has_value = 0, False
    for first, last in _outermost(tokens, range(len(tokens.words))):
        word, before = tokens.words[first], tokens.word(first - 1)
        has_value |= word == b"="
        is_body = word == b"{" and before in (b")", b";") and not has_value
        if is_body and before == b")" and start < first:
            yield range(start, last + 1)
        if is_body or word == b";" or word.startswith(b"#"):
            start, has_value = last + 1, has_value and word != b";"


def _cuts(tokens: Tokens, function: range) -> Iterator[int]:
    """Tokens that start one of a function's outermost statements, or an `if` in a chain of them.

    Coccinelle passes over a function that lacks the label of a `goto`, so one with any stays whole.
    """
    if len(function) < 2 * TOKENS_PER_PART or b"goto" in tokens.words[function[0] : function[-1]]:
        return
    *_, (opener, closer) = _outermost(tokens, function)
    latest, statement = opener, list[bytes]()
    for first, _ in _outermost(tokens, range(opener + 1, closer)):
        word = tokens.words[first]
        follows_block = statement[-1:] == [b"{"] and word in (b"if", b"for", b"switch")
        follows_simple = statement[-1:] == [b";"] and word not in (b"else", b"while")
        is_link = word == b"if" and statement == [b"if", b"(", b"{", b"else"]
        if follows_block or follows_simple or is_link:
            statement = []
            if first - latest >= TOKENS_PER_PART:
                yield (latest := first)
        statement.append(word)
