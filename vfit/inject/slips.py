"""Small mistakes in an operator, a bound or a type."""

from collections.abc import Iterable

from vfit.syntax.kinds import LOOPS, Kind
from vfit.syntax.node import Node
from vfit.syntax.tokens import ARITHMETIC, LOGICAL, RELATIONS, Span
from vfit.tasks.edit import Edit


def _table(text: str) -> dict[bytes, list[bytes]]:
    rows = (row.encode().split(b":") for row in text.split(";"))
    return {key.strip(): [each.strip() for each in others.split(b",")] for key, others in rows}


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


def confused_operator(operation: Node) -> Iterable[Edit]:
    """The operands stay its own. No loop's comparison is turned round, as that would stand out."""
    operator, statement = operation.operator, operation.statement
    if statement is None:
        return []
    outer = next((e for e in operation.ancestors() if e.kind is not Kind.PARENTHESES), statement)
    neighbours = (each.bare.operator for each in (outer, *operation.children))
    is_chained = any(each in (*LOGICAL, b"&", b"|", b"^") for each in neighbours)
    if is_chained and operator in (*LOGICAL, b"&", b"|", b"^"):
        return []
    if operator in (b"==", b"!=") and (
        operation.children[0].is_pointer or any(e.operator in RELATIONS for e in operation.children)
    ):
        return []
    others = _CONFUSED.get(operator, [])
    if statement.kind not in LOOPS:
        others = others + _REVERSED.get(operator, [])
    return with_operators(operation, others)


def with_operators(operation: Node, others: Iterable[bytes]) -> list[Edit]:
    if (span := operation.operator_span) is None:
        return []
    glued = operation.program.text[span.end] in b"*+-&/"  # as `x**p` would become `x/*p`
    return [Edit(span.start, span.end, other + b" " * glued) for other in others]


def off_by_one(value: Node) -> Iterable[Edit]:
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
    line = value.program.line_span(value.program.line(span.start))
    is_terse = not any(b" %s " % each in text[line.start : line.end] for each in (*RELATIONS, b"="))
    is_terse &= any(each in text[line.start : line.end] for each in (b"<", b"="))
    forms = (b"+1", b"-1") if is_terse else (b" + 1", b" - 1")
    return [Edit(span.end, span.end, form) for form in forms]


def narrower_type(variable: Node) -> Iterable[Edit]:
    """For all that its declaration declares, unless one of them is a pointer or an array."""
    declaration, tokens = variable.parent, variable.program.tokens
    if declaration is None or not (declared := declaration.variables):
        return []
    if not all(each.is_integer or each.is_floating for each in declared):
        return []
    before = tokens.range(Span(declaration.span.start, declared[0].name_span.start))
    if not before:
        return []
    span = tokens.span(before[0], before[-1])
    narrower = _NARROWER.get(b" ".join(tokens.within(span)), [])
    return [Edit(span.start, span.end, each) for each in narrower]
