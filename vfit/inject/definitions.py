"""Edits of macros and of the tables that globals start with, which Coccinelle does not reach."""

import re
from collections.abc import Iterator

from vfit.syntax.definitions import definitions_of
from vfit.syntax.program import Program
from vfit.syntax.tokens import Span, Tokens
from vfit.syntax.truth import Elements
from vfit.tasks.edit import Edit

WRONG_MACRO, WRONG_TABLE, MISSING_ROW = "WMAC", "WTAB", "MROW"

_MACRO_HEAD = re.compile(rb"#\s*define\s+\w+(?:\([^)]*\))?")
_NUMBER = re.compile(rb"(0[xX][0-9a-fA-F]+|[1-9]\d*|0)[uUlL]*")
_ROW = re.compile(rb"(?m)^[ \t]*\{[^\n]*\},[ \t]*(?:/\*[^\n]*\*/|//[^\n]*)?\r?\n")
_CONFUSED = {b"<=": b"<", b">=": b">", b"&&": b"||", b"||": b"&&", b"<<": b">>", b">>": b"<<"}


def definition_edits(program: Program) -> Iterator[tuple[str, Edit]]:
    """Each edit with its fault type, in source order."""
    text, tokens = program.text, program.tokens
    for span in (one.span for one in definitions_of(Elements(program)) if not one.function):
        if head := _MACRO_HEAD.match(text, span.start):
            yield from ((WRONG_MACRO, edit) for edit in _slips(text, Span(head.end(), span.end)))
        elif signs := [at for at in tokens.range(span) if tokens.words[at] == b"="]:
            value = Span(tokens.ends[signs[0]], span.end)
            yield from ((WRONG_TABLE, edit) for edit in _slips(text, value))
            if len(rows := list(_ROW.finditer(text, value.start, value.end))) > 2:
                yield from ((MISSING_ROW, Edit(*row.span())) for row in rows)


def _slips(text: bytes, span: Span) -> Iterator[Edit]:
    """Moves each number by one, and swaps each operator for a like one."""
    tokens = Tokens(text[span.start : span.end])
    for word, start in zip(tokens.words, tokens.starts, strict=True):
        start += span.start
        if word in _CONFUSED:
            yield Edit(start, start + len(word), _CONFUSED[word])
        elif number := _NUMBER.fullmatch(word):
            value, digits = int(number[1], 0), number[1]
            for other in (own for own in (value - 1, value + 1) if own >= 0):
                yield Edit(start, start + len(digits), _spelled_like(digits, other))


def _spelled_like(digits: bytes, value: int) -> bytes:
    if digits[:2].lower() != b"0x":
        return b"%d" % value
    is_lower = digits[2:] != digits[2:].upper()
    return digits[:2] + (b"%0*x" if is_lower else b"%0*X") % (len(digits) - 2, value)
