"""The edits that a spec can make at a matched node."""

from collections.abc import Callable, Iterable, Mapping
from string import Template

from vfit.inject import layout, moves, nearby, slips
from vfit.inject.conditions import is_plain
from vfit.inject.constants import other_constants
from vfit.inject.spec import Action
from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node
from vfit.syntax.surroundings import other_variables
from vfit.syntax.tokens import LOGICAL
from vfit.tasks.edit import Edit

MAX_OTHER_VARIABLES = 4

# An operator changes within its level of precedence, so that the operands stay its own.
_SAME_LEVEL = {b"+": [b"-"], b"-": [b"+"], b"*": [b"/"], b"/": [b"*", b"%"], b"%": [b"/"]}
_OTHER_LEVEL = {b"+": [b"*"], b"*": [b"+"]}
_PRIMARY = (Kind.NAME, Kind.LITERAL, Kind.CALL, Kind.PARENTHESES)


def edits_of(action: Action, match: Mapping[str, Node]) -> list[Edit]:
    node = match[action.at]
    if action.name == "replace":
        texts = {name: each.text.decode(errors="surrogateescape") for name, each in match.items()}
        text = Template(action.text).substitute(texts)
        return [_replace(node, text.encode(errors="surrogateescape"))]
    return [edit for edit in _ACTIONS[action.name](node) if edit is not None]


def _replace(node: Node, text: bytes) -> Edit:
    return Edit(node.span.start, node.span.end, text)


def _remove_statement(node: Node) -> Iterable[Edit | None]:
    if node.statement is not None:
        yield layout.remove_statements([node.statement])


def _remove_statements(node: Node) -> Iterable[Edit | None]:
    """Each run of two to five plain statements that starts here."""
    first = node.statement
    if first is None or (block := first.labelled.parent) is None or block.kind is not Kind.BLOCK:
        return
    run, index = [first], block.bodies.index(first.labelled)
    for following in block.bodies[index + 1 : index + 5]:
        if not is_plain(following):
            return
        run.append(following)
        yield layout.remove_statements(run)


def _remove_initializer(variable: Node) -> Iterable[Edit | None]:
    # A `const` without a value would give the place away.
    if variable.initializer is not None and not variable.is_read_only:
        tokens, value = variable.program.tokens, variable.initializer.span
        yield Edit(tokens.ends[tokens.index(value.start) - 2], value.end)


def _keep_operand(operand: Node) -> Iterable[Edit | None]:
    operation = operand.parent
    if operation is None or operation.kind is not Kind.BINARY:
        return
    if operation.is_pointer != operand.is_pointer and operation.operator not in LOGICAL:
        return
    outer, tokens = operation.parent, operand.program.tokens
    before, after = tokens.index(operation.span.start) - 1, tokens.index(operation.span.end)
    enclosed = tokens.word(before) in (b"(", b",") and tokens.word(after) in (b")", b",")
    if (
        outer is not None
        and outer.kind is Kind.PARENTHESES
        and _needs_no_parentheses(operand, outer)
    ):
        yield _replace(outer, operand.text)
    elif (
        enclosed
        and operand.kind is Kind.PARENTHESES
        and operand.children[0].operator not in (b"=", b",")
    ):
        yield _replace(operation, operand.children[0].text)
    else:
        yield _replace(operation, operand.text)


def _needs_no_parentheses(operand: Node, parentheses: Node) -> bool:
    if operand.kind in _PRIMARY:
        return True
    context = parentheses.parent
    if context is None or context.operator not in LOGICAL:
        return False
    loose = operand.operator in LOGICAL or operand.kind is Kind.MACRO
    return not loose and any(each.kind is not Kind.PARENTHESES for each in context.children)


def _other_constant(value: Node) -> Iterable[Edit | None]:
    parent = value.parent
    target = parent.children[0] if parent and parent.kind is Kind.BINARY else parent
    return [_replace(value.bare, other) for other in other_constants(value.bare, target)]


def _other_operator(operation: Node) -> Iterable[Edit | None]:
    others = list(_SAME_LEVEL.get(operation.operator, []))
    if all(operand.kind is not Kind.BINARY for operand in operation.children):
        others += _OTHER_LEVEL.get(operation.operator, [])
    return slips.with_operators(operation, others)


def _other_variable(name: Node) -> Iterable[Edit | None]:
    """Of the same type; those declared nearest, lest a hundred globals make a hundred mutants."""
    others = other_variables(name)
    return [_replace(name, other.name.encode()) for other in others[:MAX_OTHER_VARIABLES]]


_ACTIONS: dict[str, Callable[[Node], Iterable[Edit | None]]] = {
    "confused-operator": slips.confused_operator,
    "keep-branch": lambda branch: [layout.keep_branch(branch)],
    "keep-operand": _keep_operand,
    "move-statement": moves.move_statement,
    "narrower-type": slips.narrower_type,
    "nearby-clause": nearby.nearby_clause,
    "nearby-constant": nearby.nearby_constant,
    "nearby-access": lambda whole: nearby.nearby_operand(whole.parent or whole),
    "nearby-expression": nearby.nearby_expression,
    "nearby-operand": nearby.nearby_operand,
    "off-by-one": slips.off_by_one,
    "other-constant": _other_constant,
    "other-operator": _other_operator,
    "other-variable": _other_variable,
    "remove-initializer": _remove_initializer,
    "remove-statement": _remove_statement,
    "remove-statements": _remove_statements,
}
