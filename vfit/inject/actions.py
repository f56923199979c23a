"""The edits that a spec can make at a matched node."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice, pairwise
from string import Template

from vfit.inject import layout, nearby
from vfit.inject.nearby import other_constants
from vfit.inject.spec import Action
from vfit.syntax.kinds import JUMPS, LOOPS, Kind
from vfit.syntax.node import Node
from vfit.syntax.surroundings import other_variables
from vfit.syntax.tokens import ARITHMETIC, LOGICAL, RELATIONS, Span
from vfit.tasks.edit import Edit

_MAX_OTHER_VARIABLES = 4

# An operator changes within its level of precedence, so that the operands stay its own.
_SAME_LEVEL = {b"+": [b"-"], b"-": [b"+"], b"*": [b"/"], b"/": [b"*", b"%"], b"%": [b"/"]}
_OTHER_LEVEL = {b"+": [b"*"], b"*": [b"+"]}
_PRIMARY = (Kind.NAME, Kind.LITERAL, Kind.CALL, Kind.PARENTHESES)


def _table(text: str) -> dict[bytes, list[bytes]]:
    rows = (row.encode().split(b":") for row in text.split(";"))
    return {key.strip(): [other.strip() for other in others.split(b",")] for key, others in rows}


_CONFUSED = _table(
    "<: <=; <=: <, ==; >: >=; >=: >, ==; ==: <=, >=; !=: <, >;"
    "&&: ||; ||: &&; +: -; -: +; *: /; /: %; %: /; <<: >>; >>: <<; &: |; |: &; ^: |;"
    "+=: =, -=; -=: +=; *=: +=; |=: =; &=: |=; ^=: |="
)
_REVERSED = _table("<: >; >: <; <=: >=; >=: <=")
_NARROWER = _table(
    "long long: int; long long int: int; long: int; int: short, char; short: char;"
    "unsigned long long: unsigned int; unsigned long: unsigned int; size_t: unsigned char;"
    "unsigned: unsigned short, unsigned char; unsigned int: unsigned short, unsigned char;"
    "unsigned short: unsigned char; double: float, int; float: int;"
    "int64_t: int32_t; int32_t: int16_t, int8_t; int16_t: int8_t;"
    "uint64_t: uint32_t; uint32_t: uint16_t, uint8_t; uint16_t: uint8_t"
)


def edits_of(action: Action, match: Mapping[str, Node]) -> list[Edit]:
    node = match[action.at]
    if action.name == "replace":
        texts = {name: part.text.decode(errors="surrogateescape") for name, part in match.items()}
        text = Template(action.text).substitute(texts)
        return [node.replaced_by(text.encode(errors="surrogateescape"))]
    return [edit for edit in _ACTIONS[action.name](node) if edit is not None]


def _remove_statement(node: Node) -> Iterable[Edit | None]:
    if node.statement is not None:
        yield layout.remove_statements([node.statement])


def _remove_statements(node: Node) -> Iterable[Edit | None]:
    """Removes each run of two to five expression statements that starts at the node."""
    first = node.statement
    if first is None or (block := first.labelled.parent) is None or block.kind is not Kind.BLOCK:
        return
    run, index = [first], block.index_of(first.labelled)
    for following in block.bodies[index + 1 : index + 5]:
        if not following.is_expression_statement:
            return
        run.append(following)
        yield layout.remove_statements(run)


def _remove_case(node: Node) -> Iterable[Edit | None]:
    """Removes the case around the node, unless it is the default or another falls into it."""
    for inner, block in pairwise([node, *node.ancestors()]):
        if block.kind is Kind.BLOCK and block.parent and block.parent.kind is Kind.SWITCH:
            body, at = block.bodies, block.index_of(inner)
            start = next((n for n in range(at, -1, -1) if body[n].is_case), 0)
            stop = next((n for n in range(at + 1, len(body)) if body[n].is_case), len(body))
            labels = [own.text for own in body[start].statements() if own.is_case]
            is_own = labels and not any(text.startswith(b"default") for text in labels)
            if is_own and (start == 0 or _ends_in_jump(body[start - 1])):
                yield layout.remove_statements(body[start:stop])
            return


def _ends_in_jump(statement: Node) -> bool:
    last = statement.unlabelled
    is_block = last.kind is Kind.BLOCK and bool(last.bodies)
    return _ends_in_jump(last.bodies[-1]) if is_block else last.kind in JUMPS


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
        yield outer.replaced_by(operand.text)
    elif (
        enclosed
        and operand.kind is Kind.PARENTHESES
        and operand.children[0].operator not in (b"=", b",")
    ):
        yield operation.replaced_by(operand.children[0].text)
    else:
        yield operation.replaced_by(operand.text)


def _needs_no_parentheses(operand: Node, parentheses: Node) -> bool:
    if operand.kind in _PRIMARY:
        return True
    context = parentheses.parent
    if context is None or context.operator not in LOGICAL:
        return False
    loose = operand.operator in LOGICAL or operand.kind is Kind.MACRO
    return not loose and any(child.kind is not Kind.PARENTHESES for child in context.children)


def _other_constant(value: Node) -> Iterable[Edit | None]:
    parent = value.parent
    target = parent.children[0] if parent and parent.kind is Kind.BINARY else parent
    return [value.bare.replaced_by(other) for other in other_constants(value.bare, target)]


def _other_operator(operation: Node) -> Iterable[Edit | None]:
    others = list(_SAME_LEVEL.get(operation.operator, []))
    if all(operand.kind is not Kind.BINARY for operand in operation.children):
        others += _OTHER_LEVEL.get(operation.operator, [])
    return _operator_edits(operation, others)


def _other_variable(name: Node) -> Iterable[Edit | None]:
    """Only the nearest variables stand in, lest a hundred globals make a hundred mutants."""
    others = islice(other_variables(name), _MAX_OTHER_VARIABLES)
    return [name.replaced_by(other.name.encode()) for other in others]


def _confused_operator(operation: Node) -> Iterable[Edit]:
    """The operands stay its own. No loop's comparison is turned round, as that would stand out."""
    operator, statement = operation.operator, operation.statement
    if statement is None:
        return []
    outer = next(
        (node for node in operation.ancestors() if node.kind is not Kind.PARENTHESES), statement
    )
    neighbours = (node.bare.operator for node in (outer, *operation.children))
    is_chained = any(neighbour in (*LOGICAL, b"&", b"|", b"^") for neighbour in neighbours)
    if is_chained and operator in (*LOGICAL, b"&", b"|", b"^"):
        return []
    if operator in (b"==", b"!=") and (
        operation.children[0].is_pointer
        or any(operand.operator in RELATIONS for operand in operation.children)
    ):
        return []
    others = _CONFUSED.get(operator, [])
    if statement.kind not in LOOPS:
        others = others + _REVERSED.get(operator, [])
    return _operator_edits(operation, others)


def _operator_edits(operation: Node, others: Iterable[bytes]) -> list[Edit]:
    if (span := operation.operator_span) is None:
        return []
    glued = operation.program.text[span.end] in b"*+-&/"  # as `x**p` would become `x/*p`
    return [Edit(span.start, span.end, other + b" " if glued else other) for other in others]


def _off_by_one(value: Node) -> Iterable[Edit]:
    """Drops a final `+ 1` or `- 1`, or else adds one. A literal gets none."""
    span, text = value.span, value.program.text
    if not value.is_integer or value.type == "_Bool" or value.bare.kind is Kind.LITERAL:
        return []
    if value.operator in (b"+", b"-") and value.children[1].bare.kind is Kind.LITERAL:
        is_one = value.children[1].text.rstrip(b"uUlL") == b"1"
        return [Edit(value.children[0].span.end, span.end)] if is_one else []
    is_loose = value.kind is Kind.BINARY and value.operator not in ARITHMETIC
    if is_loose or value.kind in (Kind.CONDITIONAL, Kind.UNARY) or value.enumerators:
        return []
    line = value.program.line_at(span.start)
    is_terse = not any(b" %s " % sign in text[line.start : line.end] for sign in (*RELATIONS, b"="))
    is_terse &= any(sign in text[line.start : line.end] for sign in (b"<", b"="))
    forms = (b"+1", b"-1") if is_terse else (b" + 1", b" - 1")
    return [Edit(span.end, span.end, form) for form in forms]


def _narrower_type(variable: Node) -> Iterable[Edit]:
    """Narrows a whole declaration, unless it declares a pointer or an array."""
    declaration, tokens = variable.parent, variable.program.tokens
    if declaration is None or not (declared := declaration.variables):
        return []
    if not all(one.is_integer or one.is_floating for one in declared):
        return []
    before = tokens.range(Span(declaration.span.start, declared[0].name_span.start))
    if not before:
        return []
    span = tokens.span(before[0], before[-1])
    narrower = _NARROWER.get(b" ".join(tokens.within(span)), [])
    return [Edit(span.start, span.end, other) for other in narrower]


_ACTIONS: dict[str, Callable[[Node], Iterable[Edit | None]]] = {
    "confused-operator": _confused_operator,
    "keep-branch": lambda branch: [layout.keep_branch(branch)],
    "keep-operand": _keep_operand,
    "move-statement": layout.move_statement,
    "narrower-type": _narrower_type,
    "nearby-clause": nearby.nearby_clause,
    "nearby-constant": nearby.nearby_constant,
    "nearby-access": lambda whole: nearby.nearby_operand(whole.parent or whole),
    "nearby-expression": nearby.nearby_expression,
    "nearby-operand": nearby.nearby_operand,
    "off-by-one": _off_by_one,
    "other-constant": _other_constant,
    "other-operator": _other_operator,
    "other-variable": _other_variable,
    "remove-case": _remove_case,
    "remove-initializer": _remove_initializer,
    "remove-statement": _remove_statement,
    "remove-statements": _remove_statements,
}
