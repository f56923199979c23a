"""What a C file defines apart from statements. A real fix may change any of it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node
from vfit.syntax.program import Program
from vfit.syntax.tokens import Span, Tokens
from vfit.tasks.truth import NO_FUNCTION, Element

DEFINE = re.compile(rb"#\s*define\s+([\w$]+)")
_ACCESS = (b"public", b"protected", b"private")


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
    function: Node | None


_Found = Iterator[tuple[Sort, Span, Node | None]]


def definitions_in(program: Program) -> list[Definition]:
    """In order, and without those in inactive code."""
    inactive, line = program.inactive, program.line
    found = [
        Definition(
            sort,
            span,
            Element(line(span.start), line(span.end - 1), inside.name if inside else NO_FUNCTION),
            inside,
        )
        for sort, span, inside in (*_macros(program), *_in_functions(program), *_others(program))
        if not any(branch.holds(span) for branch in inactive)
    ]
    return sorted(found, key=lambda definition: definition.span)


def _macros(program: Program) -> _Found:
    for at, word in enumerate(program.tokens.words):
        if DEFINE.match(word):
            yield Sort.MACRO, program.tokens.span(at, at), None


def _in_functions(program: Program) -> _Found:
    for function in (function for function in program.functions if function.bodies):
        head = program.tokens.range(Span(function.span.start, function.bodies[0].span.start))
        if head:
            yield Sort.SIGNATURE, program.tokens.span(head[0], head[-1]), function
        for node in function.statements():
            if node.kind is Kind.DECLARATION and not node.variables:
                yield _sort_of(program.tokens.within(node.span)), node.span, function


def _others(program: Program) -> _Found:
    """The declarations between the functions, each up to its semicolon.

    In a namespace, and in a class that defines functions, each member counts by itself.
    """
    tokens, taken = program.tokens, set[int]()
    for span in program.inactive:
        taken.update(tokens.range(span))
    starts = {tokens.index(function.span.start): function.span for function in program.functions}
    pending, depth = list[int](), 0
    for at, word in enumerate(tokens.words):
        if at in starts:
            taken.update(tokens.range(starts[at]))
            pending = []
        if at in taken or word.startswith(b"#"):
            continue
        if depth == 0 and program.is_cpp and _bounds_members(tokens, at, pending, starts):
            pending = []
            continue
        pending.append(at)
        depth += (word == b"{") - (word == b"}")
        if word == b";" and depth == 0:
            span = tokens.span(pending[0], at)
            is_global = any(span.overlaps(variable.span) for variable in program.globals)
            if len(pending) > 1:
                yield Sort.GLOBAL if is_global else _sort_of(tokens.within(span)), span, None
            pending = []


def _bounds_members(tokens: Tokens, at: int, pending: list[int], functions: Iterable[int]) -> bool:
    """For the brace of a namespace or of a class with functions, and the colon of `public:`."""
    word, before = tokens.words[at], [tokens.words[index] for index in pending]
    if word == b"{":
        inside = range(at, tokens.closer(at))
        is_scope = b"namespace" in before or before[-2:] == [b"extern", b'"C"']
        return is_scope or any(start in inside for start in functions)
    return word == b"}" or (word == b":" and tokens.word(at - 1) in _ACCESS)


def _sort_of(words: list[bytes]) -> Sort:
    """Of a declaration without a variable."""
    is_prototype = b"(" in words and b"typedef" not in words and b"{" not in words
    return Sort.SIGNATURE if is_prototype else Sort.TYPE
