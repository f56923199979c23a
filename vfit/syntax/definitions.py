"""The elements that are no statements: macros, globals, types, signatures and `case` labels."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from clang.cindex import CursorKind

from vfit.syntax.kinds import CLASSES, LINKAGES, Kind
from vfit.syntax.libclang import children_of
from vfit.syntax.node import Node
from vfit.syntax.program import Program
from vfit.syntax.tokens import Span
from vfit.syntax.truth import Elements, declares_unset_local, is_executable
from vfit.tasks.truth import NO_FUNCTION, Element


@dataclass(frozen=True)
class Definition:
    span: Span
    function: Node | None
    """The function that holds the definition, or whose signature it is. A macro has none."""

    def element(self, program: Program) -> Element:
        first, last = program.line(self.span.start), program.line(self.span.end - 1)
        return Element(first, last, self.function.name if self.function else NO_FUNCTION)


def definitions_of(elements: Elements) -> list[Definition]:
    """The definitions in a program's active code outside its specification, in source order."""
    program = elements.program
    cursors, reader = list(program.outermost_cursors()), _Reader(program)
    found = list(reader.declarations(cursors, None))
    for function in program.functions:
        found += reader.in_function(function)
    found = [*_merged(found), *reader.macros(cursors)]
    found = [one for one in found if not elements.specification.covers(one.span)]
    return sorted(found, key=lambda definition: definition.span)


class _Reader:
    def __init__(self, program: Program) -> None:
        self._program, self._tokens = program, program.tokens
        functions = [function for function in program.all_functions if function.bodies]
        self._functions = {function.span for function in functions}
        self._body_starts = sorted(function.bodies[0].span.start for function in functions)

    def macros(self, cursors: Iterable[Any]) -> set[Definition]:
        defined = (cursor for cursor in cursors if cursor.kind is CursorKind.MACRO_DEFINITION)
        directives = (self._tokens.range(self._program.span_of(cursor)[0])[0] for cursor in defined)
        return {Definition(self._tokens.span(at, at), None) for at in directives}

    def in_function(self, function: Node) -> Iterator[Definition]:
        """A function's signature, its `case` labels, and its local types and prototypes."""
        for node in function.statements():
            if node.kind in (Kind.FUNCTION, Kind.CASE) and node.bodies:
                yield from self._head(node.span.start, node.bodies[0].span.start, function)
            elif node.kind is Kind.DECLARATION and not _declares_a_local(node):
                yield from self.declarations(children_of(node.cursor), function)

    def declarations(self, cursors: Iterable[Any], function: Node | None) -> Iterator[Definition]:
        """A class that defines functions counts member by member, so that it holds no statement."""
        for cursor in filter(_is_declaration, cursors):
            span, is_included = self._program.span_of(cursor)
            if is_included or span.start == span.end or span in self._functions:
                continue
            if _is_scope(cursor):
                yield from self.declarations(children_of(cursor), function)
            elif self._holds_a_body(span):
                yield from self._head(span.start, self._first_brace(span), function)
                if cursor.kind in CLASSES:
                    yield from self.declarations(children_of(cursor), function)
            else:
                yield Definition(self._with_semicolon(span), function)

    def _head(self, start: int, end: int, function: Node | None) -> Iterator[Definition]:
        if start < end and (tokens := self._tokens.range(Span(start, end))):
            yield Definition(self._tokens.span(tokens[0], tokens[-1]), function)

    def _holds_a_body(self, span: Span) -> bool:
        return bisect_left(self._body_starts, span.start) < bisect_left(self._body_starts, span.end)

    def _first_brace(self, span: Span) -> int:
        braces = (at for at in self._tokens.range(span) if self._tokens.words[at] == b"{")
        return next((self._tokens.starts[at] for at in braces), span.start)

    def _with_semicolon(self, span: Span) -> Span:
        after = self._tokens.index(span.end)
        is_ended = self._tokens.word(after) == b";"
        return Span(span.start, self._tokens.ends[after]) if is_ended else span


def _declares_a_local(node: Node) -> bool:
    return is_executable(node) or declares_unset_local(node) or node.continues_macro


def _is_declaration(cursor: Any) -> bool:
    return bool(cursor.kind.is_declaration()) and cursor.kind is not CursorKind.CXX_ACCESS_SPEC_DECL


def _is_scope(cursor: Any) -> bool:
    """Whether a declaration only groups others. A stray `;` groups none."""
    return cursor.kind is CursorKind.NAMESPACE or (cursor.kind in LINKAGES and not cursor.spelling)


def _merged(definitions: list[Definition]) -> list[Definition]:
    """Clang has a declaration for each name, as in `int a, b;` and `typedef struct {} s;`."""
    merged: list[Definition] = []
    for definition in sorted(definitions, key=lambda definition: definition.span):
        if merged and merged[-1].span.overlaps(definition.span):
            earlier = merged.pop()
            span = Span(earlier.span.start, max(earlier.span.end, definition.span.end))
            definition = Definition(span, earlier.function or definition.function)
        merged.append(definition)
    return merged
