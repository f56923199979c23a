"""What a C file defines apart from statements. A real fix may change any of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from vfit.syntax.kinds import Kind
from vfit.syntax.program import Program
from vfit.syntax.tokens import Span
from vfit.tasks.truth import NO_FUNCTION, Element

DEFINE = re.compile(rb"#\s*define\s+([\w$]+)")


class Sort(Enum):
    MACRO = auto()
    GLOBAL = auto()
    TYPE = auto()
    SIGNATURE = auto()
    """The head of a function, or a prototype."""


@dataclass(frozen=True)
class Definition:
    sort: Sort
    span: Span
    element: Element


def definitions_in(program: Program) -> list[Definition]:
    """In order, and without those in inactive code."""
    inactive, line = program.inactive, program.line
    found = [
        Definition(sort, span, Element(line(span.start), line(span.end - 1), function))
        for sort, span, function in (*_macros(program), *_in_functions(program), *_others(program))
        if not any(each.holds(span) for each in inactive)
    ]
    return sorted(found, key=lambda each: each.span)


def _macros(program: Program) -> Iterator[tuple[Sort, Span, str]]:
    for at, word in enumerate(program.tokens.words):
        if DEFINE.match(word):
            yield Sort.MACRO, program.tokens.span(at, at), NO_FUNCTION


def _in_functions(program: Program) -> Iterator[tuple[Sort, Span, str]]:
    for function in (each for each in program.functions if each.bodies):
        head = program.tokens.range(Span(function.span.start, function.bodies[0].span.start))
        if head:
            yield Sort.SIGNATURE, program.tokens.span(head[0], head[-1]), function.name
        for node in function.statements():
            if node.kind is Kind.DECLARATION and not node.variables:
                yield _sort_of(program.tokens.within(node.span)), node.span, function.name


def _others(program: Program) -> Iterator[tuple[Sort, Span, str]]:
    """The declarations between the functions, each up to its semicolon."""
    tokens, taken = program.tokens, set[int]()
    for span in (*(each.span for each in program.functions), *program.inactive):
        taken.update(tokens.range(span))
    pending, depth = list[int](), 0
    for at, word in enumerate(tokens.words):
        if at in taken or word.startswith(b"#"):
            continue
        pending.append(at)
        depth += (word == b"{") - (word == b"}")
        if word == b";" and depth == 0:
            span = tokens.span(pending[0], at)
            is_global = any(span.overlaps(each.span) for each in program.globals)
            if len(pending) > 1:
                yield Sort.GLOBAL if is_global else _sort_of(tokens.within(span)), span, NO_FUNCTION
            pending = []


def _sort_of(words: list[bytes]) -> Sort:
    """Of a declaration without a variable."""
    is_prototype = b"(" in words and b"typedef" not in words and b"{" not in words
    return Sort.SIGNATURE if is_prototype else Sort.TYPE
