"""Whether an edit takes a guard away from an assertion, and so changes what is asserted."""

from vfit.syntax.change import Change, Unguarding
from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node
from vfit.syntax.program import Program
from vfit.syntax.specification import Specification
from vfit.syntax.tokens import LOGICAL


def unguards_a_check(change: Change, program: Program, specification: Specification) -> bool:
    """The check loses its whole `if`, or an operand that kept runs away from it."""
    if isinstance(change, Unguarding):
        return specification.has_check(change.branch)
    return any(map(specification.has_check, _widened_branches(change, program)))


def _widened_branches(change: Change, program: Program) -> list[Node]:
    """Without an operand of `&&` more runs take the first branch, and of `||` the second."""
    tokens = program.tokens
    lost = [at for at in change.removed if tokens.words[at] in LOGICAL]
    if len(lost) <= sum(word in LOGICAL for word in change.added):
        return []
    operations = (program.path_to(tokens.span(at, at))[-1] for at in lost)
    operation = min(operations, key=lambda node: len(list(node.ancestors())))
    guard = operation.statement
    if guard is None or guard.kind is not Kind.IF or not guard.head.holds(change.lost(tokens)[0]):
        return []
    negations = sum(e.kind is Kind.UNARY and e.text[:1] == b"!" for e in operation.ancestors())
    branch = (negations + (operation.operator == b"||")) % 2
    return guard.bodies[branch : branch + 1]
