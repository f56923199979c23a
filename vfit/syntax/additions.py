"""Mutation operators that add code, or take it from nearby, and so can make up for an omission.

Only guided probes use them. The papers have none of them, so they stay out of the studies.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import combinations
from random import Random

from vfit.syntax.kinds import JUMPS, LOOPS, Kind
from vfit.syntax.node import Node
from vfit.syntax.operators import Rewrite, Rewrites, by_name, with_operators
from vfit.syntax.surroundings import (
    first_few,
    means_the_same_at,
    names_the_same_at,
    nearest_first,
    other_variables,
)
from vfit.syntax.tokens import ASSIGNMENTS, RELATIONS, Tokens

_NEAREST = 4
"""How many pieces of one sort are taken from nearby."""


def add_guard(node: Node, random: Random) -> Rewrites:
    """s; -> if (c) s;"""
    is_last = node.kind is Kind.RETURN and node.parent in node.function.bodies
    if _is_one_statement(node) and not is_last:
        yield from (_statements(node, b"if (%s) %s" % (c, node.text)) for c in _near(node).guards)


def add_clause(node: Node, random: Random) -> Rewrites:
    """c -> c && d, c || d, for the condition of a branch or loop"""
    parent = node.parent
    if parent and parent.condition is node and parent.kind is not Kind.SWITCH:
        for clause in _near(parent).guards:
            for operator in b"&&", b"||":
                text = b"((%s) %s (%s))" % (node.text, operator, clause)
                yield Rewrite(text, form=(node, operator, clause))


def early_exit(node: Node, random: Random) -> Rewrites:
    """s; -> s; break; and if (c) break; s; likewise with continue and return"""
    if _is_one_statement(node):
        near = _near(node)
        for jump in near.exits:
            if node.kind not in JUMPS:
                yield _statements(node, node.text, jump)
            for guard in random.sample(near.guards, min(len(near.guards), _NEAREST)):
                yield _statements(node, b"if (%s) %s" % (guard, jump), node.text)


def copy_statement(node: Node, random: Random) -> Rewrites:
    """s; -> t; s; and s; t; where t is an assignment or a call from nearby, or v = 0"""
    if _is_one_statement(node):
        for effect in _near(node).effects:
            yield _statements(node, effect, node.text)
            if node.kind not in JUMPS:
                yield _statements(node, node.text, effect)


def other_variable(node: Node, random: Random) -> Rewrites:
    """v -> w, of the same type"""
    if node.kind is Kind.NAME:
        yield from _words(each.name.encode() for each in other_variables(node)[: 2 * _NEAREST])


def other_relation(node: Node, random: Random) -> Rewrites:
    """a == b -> a <= b, a >= b, a < b, a > b; a < b -> a == b, a != b"""
    if node.operator in (b"==", b"!=") and not any(each.is_pointer for each in node.children):
        yield from with_operators(node, (b"<=", b">=", b"<", b">"))
    elif node.operator in RELATIONS:
        yield from with_operators(node, (b"==", b"!="))


def other_literal(node: Node, random: Random) -> Rewrites:
    """3 -> a number from nearby; likewise for a character and a string"""
    if node.kind is Kind.LITERAL and node.statement:
        literals = (each.text for each in _near(node.statement).nodes if each.kind is Kind.LITERAL)
        alike = (each for each in literals if each != node.text and _sort(each) == _sort(node.text))
        yield from _words(first_few(alike, _NEAREST))


ADDITIONS = by_name(
    add_guard, add_clause, early_exit, copy_statement, other_variable, other_relation, other_literal
)


class _Near:
    """What the function around a statement offers to it."""

    def __init__(self, statement: Node) -> None:
        self._statement, self.nodes = statement, nearest_first(statement)

    @cached_property
    def guards(self) -> list[bytes]:
        """Comparisons from nearby with their negations, and ones of the nearest variables."""
        own = self._statement
        comparisons = (each for each in self.nodes if each.operator in RELATIONS)
        outside = (each for each in comparisons if not own.head.holds(each.span))
        found = first_few((e.text for e in outside if means_the_same_at(e, own)), _NEAREST)
        numbers = first_few(
            (e.name.encode() for e in self._variables if e.is_integer), _NEAREST - 1
        )
        pointers = first_few((e.name.encode() for e in self._variables if "*" in e.type), 1)
        return [
            *(form % each for each in found for form in (b"%s", b"!(%s)")),
            *(b"%s %s 0" % (each, relation) for each in numbers for relation in (b">", b"==")),
            *(
                b"%s %s %s" % (one, relation, other)
                for one, other in combinations(numbers, 2)
                for relation in (b"!=", b"<", b">")
            ),
            *(form % each for each in pointers for form in (b"%s", b"!%s")),
        ]

    @cached_property
    def exits(self) -> list[bytes]:
        own = self._statement
        returns = (each for each in self.nodes if each.kind is Kind.RETURN and each is not own)
        found = first_few((each.text for each in returns if self._can_copy(each)), 2)
        found = found or [b"return"] * own.function.type.startswith("void (")
        around = {each.kind for each in own.ancestors()}
        in_loop = bool(around & LOOPS - {Kind.MACRO_HEAD})
        return [*[b"break"] * (in_loop or Kind.SWITCH in around), *[b"continue"] * in_loop, *found]

    @cached_property
    def effects(self) -> list[bytes]:
        statements = (e for e in self.nodes if e.is_statement and e is not self._statement)
        acting = (
            e for e in statements if e.operator in ASSIGNMENTS or e.step or e.kind is Kind.CALL
        )
        numbers = (e.name.encode() for e in self._variables if e.is_integer and not e.is_read_only)
        copies = first_few((each.text for each in acting if self._can_copy(each)), 2 * _NEAREST)
        return [*copies, *(b"%s = 0" % each for each in first_few(numbers, _NEAREST))]

    @cached_property
    def _variables(self) -> list[Node]:
        """Those in scope, by their nearest use."""
        used = dict.fromkeys(each.variable for each in self.nodes if each.kind is Kind.NAME)
        visible = self._statement.visible_variables
        return [each for each in used if each and visible.get(each.name) is each]

    def _can_copy(self, statement: Node) -> bool:
        return b"\n" not in statement.text and names_the_same_at(statement, self._statement)


_near = lru_cache(maxsize=2)(_Near)


def _is_one_statement(node: Node) -> bool:
    """A macro may stand for several statements."""
    return node.is_simple_statement and not node.program.macro_at(node.span.start)


def _statements(node: Node, *statements: bytes) -> Rewrite:
    """In place of one, each without its semicolon."""
    block = b"{ %s; }" % b"; ".join(statements)
    if node.parent is None or node.parent.kind is not Kind.BLOCK:
        return Rewrite(block, replaced=node.whole)
    line = node.program.line_span(node.program.line(node.span.start))
    before = node.program.text[line.start : node.span.start]
    gap = b"; " if Tokens(before).words else b";\n" + before
    return Rewrite(block, form=(gap.join(statements),), replaced=node.whole)


def _words(words: Iterable[bytes]) -> Iterator[Rewrite]:
    return (Rewrite(each, form=(each,)) for each in words)


def _sort(literal: bytes) -> bytes:
    return literal[-1:] if literal.endswith((b'"', b"'")) else b"." * (b"." in literal)
