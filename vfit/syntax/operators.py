"""The papers' mutation operators, of which probes are made. Each looks at one node of the AST."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from vfit.syntax.kinds import PLACES, Kind
from vfit.syntax.node import Node
from vfit.syntax.tokens import ARITHMETIC, LOGICAL, RELATIONS, Span

_ORDERINGS = (b"<", b"<=", b">", b">=")
_BOUNDARIES = {b"<": b"<=", b"<=": b"<", b">": b">=", b">=": b">"}
_OPPOSITES = {b"==": b"!=", b"!=": b"==", b"<": b">=", b">=": b"<", b">": b"<=", b"<=": b">"}
SHIFTS = (b"<<", b">>")
BITWISE = (b"&", b"|", b"^")
_STEPS = {b"++": b"--", b"--": b"++"}

Form = tuple[Node | bytes, ...]
"""Nothing, one operand, a prefix and an operand, or two operands around an operator."""


@dataclass(frozen=True)
class Rewrite:
    text: bytes
    """What stands in place of the node."""
    lost: Span | None = None
    """The code that is gone or changed, if that is less than the node."""
    form: Form | None = None
    """The same change without parentheses and casts. None if no person would write it."""
    replaced: Span | None = None
    """The code that `text` stands for, if that is more than the node."""


class Operation(NamedTuple):
    """A binary operation, whose operator may be overloaded."""

    left: Node
    operator: bytes
    span: Span
    """The operator's."""
    right: Node


Rewrites = Iterator[Rewrite]
Operators = Mapping[str, Callable[[Node, Random], Rewrites]]

_REMOVAL = Rewrite(b"(void)0", form=())


def boundary(node: Node, random: Random) -> Rewrites:
    """a < b -> a <= b"""
    if (operator := operator_of(node)) in _BOUNDARIES:
        yield from with_operators(node, (_BOUNDARIES[operator],))


def relation(node: Node, random: Random) -> Rewrites:
    """a < b -> a > b, a >= b"""
    if (operator := operator_of(node)) in _ORDERINGS:
        opposed = tuple(other for other in _ORDERINGS if other[0] != operator[0])
        yield from with_operators(node, opposed)


def negate_condition(node: Node, random: Random) -> Rewrites:
    """c -> !c, for a condition, a comparison and an operand of && or ||"""
    if _is_condition(node) or _is_logical(node):
        yield Rewrite(
            b"(!(%s))" % node.text, Span(node.span.start, node.span.start), _negated(node)
        )


def remove_condition(node: Node, random: Random) -> Rewrites:
    """c -> 1, 0, in the same places"""
    if _is_condition(node) or _is_logical(node):
        yield from (Rewrite(b"1"), Rewrite(b"0"))


def arithmetic(node: Node, random: Random) -> Rewrites:
    """a + b -> a - b, a * b, a / b, a % b; a << b -> a >> b; likewise for += and its kind"""
    operator, suffix = _split_assignment(node.operator)
    if overloaded := _overloaded(node):
        operator, suffix = _split_assignment(overloaded.operator)
        if operator in ARITHMETIC[:2] and "basic_string" not in node.type:
            yield from with_operators(node, ARITHMETIC[:2], suffix)
        elif operator == b"+" and not suffix:  # a string can lose a part, but has no minus
            yield from map(_replaced_by, (overloaded.left, overloaded.right))
    elif operator in SHIFTS:
        yield from with_operators(node, SHIFTS, suffix)
    elif operator in ARITHMETIC:
        left, right = node.children
        if not right.is_pointer:
            count = 2 if left.is_pointer else 5 if left.is_integer and right.is_integer else 4
            yield from with_operators(node, ARITHMETIC[:count], suffix)


def logic(node: Node, random: Random) -> Rewrites:
    """a && b -> a || b, a & b, a | b; a & b -> a | b, a ^ b, a && b, a || b"""
    operator, suffix = _split_assignment(node.operator)
    if operator in BITWISE:
        yield from with_operators(node, BITWISE if suffix else BITWISE + LOGICAL, suffix)
    elif operator in LOGICAL:
        whole = all(operand.is_integer for operand in node.children)
        yield from with_operators(node, LOGICAL + BITWISE[:2] if whole else LOGICAL)


def increment(node: Node, random: Random) -> Rewrites:
    """i++ -> i--"""
    if step := node.step or _overloaded_step(node):
        operand = node.text.removeprefix(step).removesuffix(step).strip()
        operand, other = node.children[0].text if node.step else operand, _STEPS[step]
        text = other + operand if node.text.startswith(step) else operand + other
        yield Rewrite(text, form=(text,))


def remove_increment(node: Node, random: Random) -> Rewrites:
    """i++ -> i"""
    if node.step:
        yield _REMOVAL if node.is_statement else _replaced_by(node.children[0])


def inline_constant(node: Node, random: Random) -> Rewrites:
    """3 -> 4, 2, 0, also for an enumerator or a macro"""
    if node.kind in (Kind.LITERAL, Kind.MACRO, Kind.NAME) and node.is_number and node.is_constant:
        if _is_null(node):
            return
        if node.program.is_cpp and node.text in (b"true", b"false"):
            other = b"false" if node.text == b"true" else b"true"
            yield Rewrite(other, form=(other,))
            return
        for sign in b"+", b"-":
            yield Rewrite(b"(%s %s 1)" % (node.text, sign), form=_next_to(node, sign))
        if node.text not in (b"0", b"1"):
            yield Rewrite(b"(0 * (%s))" % node.text, form=(b"0",))


def add_constant(node: Node, random: Random) -> Rewrites:
    """v -> v + c, where an integer variable, field or array element is read; c is from -3 to 3"""
    if node.kind in PLACES and node.is_converted and node.is_integer and not node.is_constant:
        amount = random.choice((b"+ 1", b"- 1", b"+ 2", b"- 2", b"+ 3", b"- 3"))
        yield Rewrite(b"(%s %s)" % (node.text, amount), form=(node, *amount.split()))


def invert_negation(node: Node, random: Random) -> Rewrites:
    """-a -> a, ~a -> a"""
    is_sign = node.kind is Kind.UNARY and node.children and not node.step
    if is_sign and node.text.startswith((b"-", b"~")):
        sign = Span(node.span.start, node.span.start + 1)
        yield Rewrite(b"(+(%s))" % node.children[0].text, sign, (node.children[0],))


def remove_call(node: Node, random: Random) -> Rewrites:
    """f(x); -> nothing"""
    if node.kind is Kind.CALL and node.is_statement:
        yield _REMOVAL


def call_to_value(node: Node, random: Random) -> Rewrites:
    """f(x) -> 0"""
    if node.kind is Kind.CALL and not node.is_statement and (node.is_number or node.is_pointer):
        yield Rewrite(b"((__typeof__(%s))0)" % node.text, form=_constant(node, False))


def call_to_argument(node: Node, random: Random) -> Rewrites:
    """f(x) -> x, if the types are the same"""
    if node.kind is Kind.CALL and not node.is_statement:
        alike = (argument for argument in node.children[1:] if argument.type == node.type)
        yield from map(_replaced_by, alike)


def call_to_receiver(node: Node, random: Random) -> Rewrites:
    """a.f(x) -> a, in C++, if the types are the same"""
    if node.program.is_cpp and node.kind is Kind.CALL and not node.is_statement:
        members = (callee for callee in node.children[:1] if callee.kind is Kind.MEMBER)
        receivers = (receiver for member in members for receiver in member.children[:1])
        yield from (_replaced_by(receiver) for receiver in receivers if receiver.type == node.type)


def new_to_null(node: Node, random: Random) -> Rewrites:
    """new T(x) -> null"""
    if node.kind is Kind.NEW:
        yield Rewrite(b"((__typeof__(%s))0)" % node.text, form=(b"nullptr",))


def return_value(node: Node, random: Random) -> Rewrites:
    """return a; -> return 0; return 1; a pointer becomes null"""
    if node.parent is not None and node.parent.kind is Kind.RETURN:
        if node.is_number or node.is_pointer:
            yield Rewrite(b"0", form=_constant(node, False))
        if node.is_number and not _is_null(node):
            yield Rewrite(b"1", form=_constant(node, True))


def remove_member_assignment(node: Node, random: Random) -> Rewrites:
    """p->field = a; -> nothing"""
    if node.is_statement and node.operator == b"=" and node.children[0].kind is Kind.MEMBER:
        yield _REMOVAL


def delete_statement(node: Node, random: Random) -> Rewrites:
    """Any other statement without a body -> nothing"""
    if node.is_simple_statement and (node.kind is not Kind.RETURN or _can_go_on(node)):
        yield _REMOVAL


def by_name(*operators: Callable[[Node, Random], Rewrites]) -> Operators:
    return {operator.__name__.replace("_", "-"): operator for operator in operators}


OPERATORS = by_name(
    boundary,
    relation,
    negate_condition,
    remove_condition,
    arithmetic,
    logic,
    increment,
    remove_increment,
    return_value,
    inline_constant,
    add_constant,
    invert_negation,
    remove_call,
    call_to_value,
    call_to_argument,
    call_to_receiver,
    new_to_null,
    remove_member_assignment,
    delete_statement,
)
"""The papers' operators. Where two give the same program, the earlier one names it."""


def with_operators(node: Node, operators: tuple[bytes, ...], suffix: bytes = b"") -> Rewrites:
    """Parentheses keep the tree as it is, whatever the new operator's precedence."""
    operation = _operation(node)
    assert operation
    left, own, span, right = operation
    for operator in operators:
        if operator + suffix != own:
            text = b"((%s) %s (%s))" % (left.text, operator + suffix, right.text)
            yield Rewrite(text, span, (left, operator + suffix, right))


def operator_of(node: Node) -> bytes:
    """The operator of a binary operation, be it overloaded."""
    return operation.operator if (operation := _operation(node)) else b""


def _operation(node: Node) -> Operation | None:
    if span := node.operator_span:
        return Operation(node.children[0], node.operator, span, node.children[1])
    return _overloaded(node)


def _overloaded(node: Node) -> Operation | None:
    """Clang has `a == b` as a call, whose function's name stands between the arguments."""
    if node.kind is not Kind.CALL or not node.program.is_cpp or len(node.children) != 3:
        return None
    left, name, right = sorted(node.children, key=lambda child: child.span)
    is_between = left.span.end <= name.span.start and name.span.end <= right.span.start
    if is_between and node.name.encode() == b"operator" + name.text:
        return Operation(left, name.text, name.span, right)
    return None


def _overloaded_step(node: Node) -> bytes:
    step = node.name.removeprefix("operator").encode() if node.kind is Kind.CALL else b""
    return step if step in _STEPS and step in (node.text[:2], node.text[-2:]) else b""


def _replaced_by(part: Node) -> Rewrite:
    return Rewrite(b"(%s)" % part.text, form=(part,))


def _negated(node: Node) -> Form:
    if (operation := _operation(node)) and operation.operator in _OPPOSITES:
        return operation.left, _OPPOSITES[operation.operator], operation.right
    is_negation = node.kind is Kind.UNARY and node.text.startswith(b"!") and node.children
    return (node.children[0].bare,) if is_negation else (b"!", node)


def _next_to(constant: Node, sign: bytes) -> Form | None:
    if constant.kind is not Kind.LITERAL:
        return constant, sign, b"1"
    is_decimal = re.fullmatch(rb"0|[1-9]\d*", constant.text)
    return (b"%d" % (int(constant.text) + int(sign + b"1")),) if is_decimal else None


def _constant(node: Node, is_true: bool) -> Form | None:
    """A constant of the node's type. None for a condition, where it would stand out."""
    if _is_condition(node):
        return None
    if node.is_pointer:
        return (b"nullptr",)
    false, true = (b"false", b"true") if node.type == "bool" else (b"0", b"1")
    return (true if is_true else false,)


def _split_assignment(operator: bytes) -> tuple[bytes, bytes]:
    return (operator[:-1], b"=") if operator.endswith(b"=") else (operator, b"")


def _is_null(node: Node) -> bool:
    """Whether the node is a number that stands for a pointer, as `NULL` is in C++."""
    return node.text == b"NULL" or (node.text == b"0" and node.is_used_as_pointer)


def _is_logical(node: Node) -> bool:
    return node.operator in LOGICAL or operator_of(node) in RELATIONS


def _is_condition(node: Node) -> bool:
    """Whether only an expression's truth matters. Parentheses pass that on to what they hold."""
    if node.kind is Kind.PARENTHESES:
        return False
    while node.parent is not None and node.parent.kind is Kind.PARENTHESES:
        node = node.parent
    parent = node.parent
    if parent is None or parent.kind is Kind.SWITCH:
        return False
    decides = parent.kind is Kind.CONDITIONAL and node is parent.children[0]
    return decides or node is parent.condition or parent.operator in LOGICAL


def _can_go_on(statement: Node) -> bool:
    """Whether the function still returns its value without this `return`."""
    last = statement.function.bodies[0].bodies[-1].unlabelled
    return last is not statement and (not statement.children or last.kind is Kind.RETURN)
