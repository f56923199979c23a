"""The conditions that a spec can put on a matched node, which need scopes and types."""

from collections.abc import Callable
from functools import lru_cache

from vfit.syntax.injected_truth import Guards
from vfit.syntax.kinds import LOOPS, Kind
from vfit.syntax.node import Node, path_to
from vfit.syntax.program import Program
from vfit.syntax.specification import Specification
from vfit.syntax.tokens import LOGICAL
from vfit.syntax.truth import is_executable


def _is_local(node: Node) -> bool:
    variable = node.bare.variable
    return variable is not None and variable.kind is Kind.VARIABLE and variable.is_automatic


def _is_first_assignment(target: Node) -> bool:
    """Whether the node is a local without an initializer, assigned here first in source order."""
    variable = target.bare.variable
    if variable is None or variable.initializer or not _is_local(target):
        return False
    tokens, name = target.program.tokens, variable.name.encode()
    for index in range(tokens.index(variable.name_span.end), tokens.index(target.span.start)):
        if tokens.words[index] == name and tokens.word(index + 1) == b"=":
            earlier = path_to(tokens.span(index, index), [target.function])[-1]
            assigned = earlier.parent is not None and earlier.parent.operator == b"="
            if assigned and earlier.kind is Kind.NAME and earlier.variable is variable:
                return False
    return True


def _is_in_loop(node: Node) -> bool:
    return any(ancestor.kind in LOOPS for ancestor in node.ancestors())


def _is_in_for_header(node: Node) -> bool:
    return node.statement is not None and node.statement.kind is Kind.FOR


def _is_in_condition(node: Node) -> bool:
    statement = node.statement
    if statement is None or statement.kind is Kind.SWITCH or statement.condition is None:
        return False
    return statement.condition.span.holds(node.span)


def _is_chain(node: Node) -> bool:
    """Whether the node is several operands of its parent, as `a && b` is in `a && b && c`."""
    return (
        node.operator in LOGICAL
        and node.parent is not None
        and node.parent.operator == node.operator
    )


def _is_callee_of_statement(node: Node) -> bool:
    """Whether the node is what a statement calls, with the result unused."""
    return node.statement is not None and node.statement.bare is node.parent


def _is_argument(node: Node) -> bool:
    return node.parent is not None and node.parent.kind is Kind.CALL


def _is_in_guard(node: Node) -> bool:
    """Whether the node lies in the head of a branch or loop that decides if a check is reached."""
    return node.statement is not None and _guards_of(node.program).is_guard(node.statement)


@lru_cache(maxsize=1)
def _guards_of(program: Program) -> Guards:
    return Guards(program, Specification(program))


def _has_else(node: Node) -> bool:
    return node.kind is Kind.IF and len(node.bodies) == 2


def _is_small(node: Node) -> bool:
    return 1 <= sum(map(is_executable, node.statements())) <= 5


def _has_loop(node: Node) -> bool:
    return any(statement.kind in LOOPS for statement in node.statements())


CONDITIONS: dict[str, Callable[[Node], bool]] = {
    "argument": _is_argument,
    "callee-of-statement": _is_callee_of_statement,
    "chain": _is_chain,
    "constant": lambda node: node.is_constant,
    "first-assignment": _is_first_assignment,
    "has-else": _has_else,
    "has-loop": _has_loop,
    "in-argument": lambda node: any(map(_is_argument, (node, *node.ancestors()))),
    "in-condition": _is_in_condition,
    "in-for-header": _is_in_for_header,
    "in-guard": _is_in_guard,
    "in-loop": _is_in_loop,
    "local": _is_local,
    "one-to-five-statements": _is_small,
    "plain": lambda node: node.is_expression_statement,
}
