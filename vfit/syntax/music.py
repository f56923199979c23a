"""The mutation operators of MUSIC, with which Yang et al. inject bugs and make probes.

docs/evaluating.md maps MUSIC's classes to them. This module has those that vfit's own probes lack.
"""

from itertools import chain, islice
from random import Random

from clang.cindex import CursorKind

from vfit.spectra.budget import Budget
from vfit.syntax import additions, operators
from vfit.syntax.kinds import PLACES, Kind
from vfit.syntax.node import Node
from vfit.syntax.operators import (
    BITWISE,
    OPERATORS,
    SHIFTS,
    Operators,
    Rewrite,
    Rewrites,
    by_name,
    with_operators,
)
from vfit.syntax.tokens import ARITHMETIC, LOGICAL, RELATIONS, Tokens

_NEAREST = 4
_CLASSES = (tuple(ARITHMETIC), BITWISE, SHIFTS, tuple(LOGICAL), tuple(sorted(RELATIONS)))
_ASSIGNING = (*_CLASSES[:3], (b"",))
_FOR_INTEGERS = {b"%", *BITWISE, *SHIFTS}
_NUMBER_TYPES = ("char", "short", "int", "long", "unsigned", "float", "double")


def other_operator(node: Node, random: Random) -> Rewrites:
    """a + b -> a & b, a << b, a && b, a < b: one operator of each other class"""
    yield from _of_other_classes(node, _CLASSES, b"", random)


def other_assignment(node: Node, random: Random) -> Rewrites:
    """a += b -> a |= b, a <<= b, a = b: likewise"""
    yield from _of_other_classes(node, _ASSIGNING, b"=", random)


def complement(node: Node, random: Random) -> Rewrites:
    """a & b -> ~a & b, a & ~b, ~(a & b)"""
    is_operand = node.parent is not None and node.parent.operator in BITWISE
    if node.is_integer and (is_operand or node.operator in BITWISE):
        yield Rewrite(b"(~(%s))" % node.text, form=(b"~", node))


def step_order(node: Node, random: Random) -> Rewrites:
    """i++ -> ++i, and the reverse, where the value is used"""
    is_used = not node.is_statement and node.parent and node.parent.kind is not Kind.FOR
    if (step := node.step) and is_used:
        [operand] = node.children
        if node.text.endswith(step):
            yield Rewrite(b"(%s%s)" % (step, operand.text), form=(step, operand))
        else:
            text = (b"(%s)%s" if operand.kind is Kind.UNARY else b"%s%s") % (operand.text, step)
            yield Rewrite(text, form=(text,))


def step_target(node: Node, random: Random) -> Rewrites:
    """*p++ -> (*p)++"""
    if node.kind is Kind.UNARY and node.text.startswith(b"*") and node.is_converted:
        [inner] = node.children
        if inner.step and inner.text.endswith(inner.step) and not node.is_read_only:
            text = b"(*%s)%s" % (inner.children[0].text, inner.step)
            yield Rewrite(text, form=(text,))


def other_cast(node: Node, random: Random) -> Rewrites:
    """(int)a -> (char)a, for two other types of number"""
    if node.kind is Kind.CAST and node.text.startswith(b"(") and node.children:
        operand = node.children[-1]
        if node.is_number and operand.is_number:
            types = _NUMBER_TYPES[:-2] if node.is_integer else _NUMBER_TYPES
            for other in random.sample([name for name in types if name != node.type], 2):
                cast = b"(%s)" % other.encode()
                yield Rewrite(b"(%s(%s))" % (cast, operand.text), form=(cast, operand))


def add_to_call(node: Node, random: Random) -> Rewrites:
    """f(x) -> f(x) + 1, f(x) - 1"""
    if _is_value_of_call(node) and node.is_number:
        for sign in b"+", b"-":
            yield Rewrite(b"(%s %s 1)" % (node.text, sign), form=(node, sign, b"1"))


def call_to_variable(node: Node, random: Random) -> Rewrites:
    """f(x) -> v, of the same type"""
    if _is_value_of_call(node):
        being_declared = set(node.ancestors())
        alike = (
            variable.name.encode()
            for variable in node.visible_variables()
            if variable.type == node.type and variable not in being_declared
        )
        yield from (Rewrite(name, form=(name,)) for name in islice(alike, _NEAREST))


def variable_to_constant(node: Node, random: Random) -> Rewrites:
    """v -> 0, 1, -1, where a number is read"""
    if node.kind in PLACES and node.is_converted and node.is_number and not node.is_constant:
        yield from (Rewrite(number, form=(number,)) for number in (b"0", b"1"))
        yield Rewrite(b"(-1)", form=(b"-", b"1"))


def other_field(node: Node, random: Random) -> Rewrites:
    """s.a -> s.b, of the same type"""
    field = node.cursor.referenced if node.kind is Kind.MEMBER else None
    if field is None or field.kind is not CursorKind.FIELD_DECL:
        return
    own = field.type.get_canonical()
    others = [
        other.spelling.encode()
        for other in field.semantic_parent.type.get_fields()
        if other != field and other.spelling.isidentifier() and other.type.get_canonical() == own
    ]
    if node.text.endswith(name := node.name.encode()):
        for other in random.sample(others, min(len(others), _NEAREST)):
            yield Rewrite(text := node.text.removesuffix(name) + other, form=(text,))


def string_layout(node: Node, random: Random) -> Rewrites:
    """A string gains a newline at its end, or loses the blanks at its start or end"""
    text = node.text
    if node.kind is Kind.LITERAL and text.startswith(b'"') and len(Tokens(text).words) == 1:
        for content in text[1:-1] + b"\\n", text[1:-1].lstrip(b" "), text[1:-1].rstrip(b" "):
            yield Rewrite(changed := b'"%s"' % content, form=(changed,))


MUSIC = by_name(
    operators.boundary,
    operators.relation,
    additions.other_relation,
    operators.negate_condition,
    operators.arithmetic,
    operators.logic,
    other_operator,
    other_assignment,
    complement,
    operators.increment,
    step_order,
    step_target,
    other_cast,
    operators.inline_constant,
    additions.other_literal,
    string_layout,
    variable_to_constant,
    operators.add_constant,
    add_to_call,
    additions.other_variable,
    other_field,
    call_to_variable,
    operators.delete_statement,
)


def operators_of(budget: Budget) -> Operators:
    """The operators from which a budget's probes are chosen."""
    return MUSIC if budget.music else OPERATORS


def _of_other_classes(
    node: Node, classes: tuple[tuple[bytes, ...], ...], suffix: bytes, random: Random
) -> Rewrites:
    if node.operator not in {operator + suffix for operator in chain(*classes)}:
        return
    if not all(operand.is_number for operand in node.children):
        return
    is_whole = all(operand.is_integer for operand in node.children)
    for group in classes:
        fitting = [operator for operator in group if is_whole or operator not in _FOR_INTEGERS]
        if fitting and node.operator.removesuffix(suffix) not in group:
            yield from with_operators(node, (random.choice(fitting),), suffix)


def _is_value_of_call(node: Node) -> bool:
    return node.kind is Kind.CALL and not node.is_statement
