"""Mutation operators that add code, or take it from nearby, and so can make up for an omission.

Guided probes use them. The usual probes do not, and MUSIC has only those that replace code.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import combinations, islice
from random import Random

from vfit.syntax.kinds import JUMPS, LOOPS, Kind
from vfit.syntax.node import Node
from vfit.syntax.operators import Rewrite, Rewrites, by_name, with_operators
from vfit.syntax.surroundings import (
    comparisons_for,
    first_few,
    names_the_same_at,
    nearest_first,
    other_variables,
)
from vfit.syntax.tokens import RELATIONS, Tokens

_NEAREST = 4
"""How many pieces of one sort are taken from nearby."""


def add_guard(node: Node, random: Random) -> Rewrites:
    """s; -> if (c) s;"""
    is_last = node.kind is Kind.RETURN and node.parent in node.function.bodies
    if _is_one_statement(node) and not is_last:
        for guard in _near(node).guards:
            yield _statements(node, b"if (%s) %s" % (guard, node.text))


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
        others = islice(other_variables(node), 2 * _NEAREST)
        yield from _words(other.name.encode() for other in others)


def other_relation(node: Node, random: Random) -> Rewrites:
    """a == b -> a <= b, a >= b, a < b, a > b; a < b -> a == b, a != b"""
    if node.operator in (b"==", b"!=") and not any(operand.is_pointer for operand in node.children):
        yield from with_operators(node, (b"<=", b">=", b"<", b">"))
    elif node.operator in RELATIONS:
        yield from with_operators(node, (b"==", b"!="))


def other_literal(node: Node, random: Random) -> Rewrites:
    """3 -> a number from nearby; likewise for a character and a string"""
    if node.kind is Kind.LITERAL and node.statement:
        near, sort = _near(node.statement).nodes, _sort(node.text)
        literals = (other.text for other in near if other.kind is Kind.LITERAL)
        alike = (text for text in literals if text != node.text and _sort(text) == sort)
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
        comparisons = comparisons_for(self._statement, self.nodes, [self._statement.head])
        found = first_few(comparisons, _NEAREST)
        numbers = self._names(lambda variable: variable.is_integer)[: _NEAREST - 1]
        pointers = self._names(lambda variable: "*" in variable.type.rpartition(">")[2])[:1]
        return [
            *(form % test for test in found for form in (b"%s", b"!(%s)")),
            *(b"%s %s 0" % (number, relation) for number in numbers for relation in (b">", b"==")),
            *(
                b"%s %s %s" % (one, relation, other)
                for one, other in combinations(numbers, 2)
                for relation in (b"!=", b"<", b">")
            ),
            *(form % pointer for pointer in pointers for form in (b"%s", b"!%s")),
        ]

    @cached_property
    def exits(self) -> list[bytes]:
        own = self._statement
        returns = (node for node in self.nodes if node.kind is Kind.RETURN and node is not own)
        found = first_few((node.text for node in returns if self._can_copy(node)), 2)
        if not found and own.function.type.startswith("void ("):
            found = [b"return"]
        around = {outer.kind for outer in own.ancestors()}
        if around & LOOPS - {Kind.MACRO_HEAD}:
            return [b"break", b"continue", *found]
        return [b"break", *found] if Kind.SWITCH in around else found

    @cached_property
    def effects(self) -> list[bytes]:
        others = (node for node in self.nodes if node.is_statement and node is not self._statement)
        acting = (node for node in others if node.is_update or node.kind is Kind.CALL)
        numbers = self._names(lambda variable: variable.is_integer and not variable.is_read_only)
        copies = first_few((node.text for node in acting if self._can_copy(node)), 2 * _NEAREST)
        return [*copies, *(b"%s = 0" % number for number in numbers[:_NEAREST])]

    def _names(self, fits: Callable[[Node], bool]) -> list[bytes]:
        """The fitting variables in scope, in the order of their nearest use."""
        used = dict.fromkeys(node.variable for node in self.nodes if node.kind is Kind.NAME)
        visible = set(self._statement.visible_variables())
        return [one.name.encode() for one in used if one and one in visible and fits(one)]

    def _can_copy(self, statement: Node) -> bool:
        return b"\n" not in statement.text and names_the_same_at(statement, self._statement)


_near = lru_cache(maxsize=2)(_Near)


def _is_one_statement(node: Node) -> bool:
    """A macro may stand for several statements."""
    return node.is_simple_statement and not node.program.macro_at(node.span.start)


def _statements(node: Node, *statements: bytes) -> Rewrite:
    """Puts statements, given without their semicolons, in the place of one."""
    block = b"{ %s; }" % b"; ".join(statements)
    if node.parent is None or node.parent.kind is not Kind.BLOCK:
        return Rewrite(block, replaced=node.whole)
    line = node.program.line_at(node.span.start)
    before = node.program.text[line.start : node.span.start]
    gap = b"; " if Tokens(before).words else b";\n" + before
    return Rewrite(block, form=(gap.join(statements),), replaced=node.whole)


def _words(words: Iterable[bytes]) -> Iterator[Rewrite]:
    return (Rewrite(word, form=(word,)) for word in words)


def _sort(literal: bytes) -> bytes:
    """A key that tells strings, characters, fractions and integers apart."""
    if literal.endswith((b'"', b"'")):
        return literal[-1:]
    return b"." if b"." in literal else b""
