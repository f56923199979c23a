"""Wrong code that is natural in its place: a similar constant, or code from the same function."""

import re
from collections.abc import Callable, Iterable

from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node
from vfit.syntax.surroundings import first_few, is_pure, means_the_same_at, nearest_first
from vfit.syntax.tokens import ARITHMETIC, ASSIGNMENTS, LOGICAL, RELATIONS, ProgramText, is_idle
from vfit.tasks.edit import Edit

MOST = 3
"""For one place."""

_PLACES = (Kind.NAME, Kind.MEMBER, Kind.SUBSCRIPT)
_LONGEST = 30
_TAKES_PLACES = re.compile(rb"&|\+\+|--")

_INTEGER = re.compile(r"(-?)\s*(0[xX][0-9a-fA-F]+|0[0-7]+|\d+)([uUlL]*)")
_FLOAT = re.compile(r"(-?)\s*(\d*)(\.\d*(?:[eE][+-]?\d+)?[fFlL]?|[eE][+-]?\d+[fFlL]?)")
_CHARACTER = re.compile(r"'([0-9A-Za-z])'")
_NUMERIC_MACRO = re.compile(
    rb"#\s*define\s+(\w+)\s+\(?\s*-?\s*\.?\d[\w.]*\s*\)?\s*(?:/[/*].*)?", re.S
)


def nearby_operand(node: Node) -> Iterable[Edit]:
    """A variable, field or element of the same type."""
    parent = node.parent
    if node.kind not in _PLACES or node.is_constant or parent is None:
        return []
    is_stored = (parent.operator in ASSIGNMENTS and node is parent.children[0]) or (
        parent.kind is Kind.UNARY and bool(parent.step or _TAKES_PLACES.match(parent.text))
    )
    return _in_place_of(
        node,
        lambda other: (
            other.kind is node.kind
            and not other.is_constant
            and not (is_stored and other.is_read_only)
        ),
    )


def nearby_expression(value: Node) -> Iterable[Edit]:
    """For a whole value: a place, a named number or a calculation, of another form than it has."""
    if (
        value.kind is Kind.LITERAL
        or value.enumerators
        or not (value.is_integer or value.is_floating)
    ):
        return []
    if value.operator in (*RELATIONS, *LOGICAL):
        return []
    return _in_place_of(
        value,
        lambda other: (
            (other.kind in (*_PLACES, Kind.MACRO) or other.operator in ARITHMETIC)
            and not other.enumerators
            and (other.kind is not value.kind or value.kind is Kind.BINARY)
            and len(other.text) <= _LONGEST
            and other.statement is not value.statement
        ),
    )


def _in_place_of(node: Node, fits: Callable[[Node], bool]) -> list[Edit]:
    beside = {each.bare.text for each in (node.parent.children if node.parent else ())}
    others = (
        each.text
        for each in (nearest_first(node) if is_pure(node) else ())
        if fits(each)
        and each.type == node.type
        and each.text not in beside
        and not (each.span.holds(node.span) or node.span.holds(each.span))
        and means_the_same_at(each, node)
    )
    return [Edit(node.span.start, node.span.end, text) for text in _first(others)]


def nearby_constant(value: Node) -> Iterable[Edit]:
    """For a name, those defined next to it. For a literal, those like it that the function has."""
    value = value.bare
    operator = value.parent.operator if value.parent else b""
    if value.is_used_as_pointer or not (value.is_integer or value.is_floating):
        return []
    if value.kind is not Kind.LITERAL:
        known = value.program.tokens.words if value.is_constant else []
        others = [each for each in other_constants(value, None) if each in known and each != b"0"]
    elif value.text in (b"0", b"1"):
        others = [b"1"] if value.text == b"0" else [b"0", b"2"] if operator else [b"0"]
    else:
        alike = (each for each in nearest_first(value) if _form(each.text) == _form(value.text))
        others = [each.text for each in alike if each.kind is Kind.LITERAL]
    usable = (e for e in others if e != value.text and not is_idle(operator, e))
    return [Edit(value.span.start, value.span.end, text) for text in _first(usable)]


def nearby_clause(condition: Node) -> Iterable[Edit]:
    """Adds `&&` and a comparison, unless it has more than two clauses already."""
    heads = [each.head for each in condition.ancestors() if each.condition]
    clauses = (
        each.text
        for each in nearest_first(condition)
        if each.operator in RELATIONS
        and each.text not in condition.text
        and not any(head.holds(each.span) for head in heads)
        and means_the_same_at(each, condition)
    )
    if condition.kind is Kind.CONDITIONAL or condition.operator in {b",", *ASSIGNMENTS}:
        return []
    if sum(each.operator in LOGICAL for each in condition.walk()) > 1:
        return []
    text = b"(%s)" % condition.text if condition.operator == LOGICAL[1] else condition.text
    span = condition.span
    return [Edit(span.start, span.end, b"%s && %s" % (text, each)) for each in _first(clauses)]


def _first(texts: Iterable[bytes]) -> list[bytes]:
    return first_few(texts, MOST)


def _form(literal: bytes) -> bytes:
    """Equal for literals of one kind, base and suffix."""
    return re.sub(rb"(?<=0[xX])[0-9a-fA-F]+|\d+|(?<=').+(?=')", b"0", literal)


def other_constants(value: Node, target: Node | None) -> list[bytes]:
    """For a name, those defined next to it. For a number, see `_slips`. Else zero."""
    if target is not None and (target.is_pointer or target.is_aggregate):
        return []
    text = value.text.decode("latin-1")
    flipped = {"true": "false", "false": "true"}
    if target is not None and target.type in ("_Bool", "bool"):
        flipped |= {"0": "1", "1": "0"}
    if text in flipped:
        others = [flipped[text]]
    else:
        names = value.enumerators or _macro_group(text, value.program)
        others = _neighbours(text, names) or _numbers(text) or ([] if value.enumerators else ["0"])
    return [other.encode() for other in others]


def _numbers(text: str) -> list[str]:
    if found := _INTEGER.fullmatch(text):
        sign, digits, suffix = found.groups()
        base = 16 if digits[:2].lower() == "0x" else 8 if re.fullmatch(r"0[0-7]+", digits) else 10
        lowest = -(2**63) + 1 if sign or (base == 10 and "u" not in suffix.lower()) else 0
        others = [each for each in _slips(int(sign + digits, base)) if lowest <= each < 2**64]
        return ["-" * (each < 0) + _like(digits, base, abs(each)) + suffix for each in others]
    if found := _FLOAT.fullmatch(text):
        sign, whole, rest = found.groups()
        return [f"{each}{rest}" for each in _slips(int(sign + (whole or "0")))]
    if found := _CHARACTER.fullmatch(text):
        letters = [chr(ord(found[1]) + step) for step in (-1, 1)]
        return [f"'{letter}'" for letter in letters if letter.isalnum()]
    return []


def _slips(number: int) -> list[int]:
    """Off by one, zero, the other sign, or double; 2 is to 0 what it is to 1."""
    return sorted({number - 1, number + 1, 0, -number, 2 * (number or 1)} - {number})


def _like(digits: str, base: int, number: int) -> str:
    if base == 16:
        return digits[:2] + format(
            number, f"0{len(digits) - 2}{'X' if digits[2:].isupper() else 'x'}"
        )
    return f"0{number:o}" if base == 8 else str(number)


def _neighbours(name: str, names: list[str]) -> list[str]:
    if name not in names:
        return []
    index = names.index(name)
    return names[max(index - 1, 0) : index] + names[index + 1 : index + 2]


def _macro_group(name: str, program: ProgramText) -> list[str]:
    """The run of numeric macros, defined one after the other, that holds the name."""
    for text in (program.text, *program.source.headers.values()):
        group: list[str] = []
        for line in (*text.splitlines(), b""):
            if found := _NUMERIC_MACRO.fullmatch(line.strip()):
                group.append(found[1].decode())
            elif name in group:
                return group
            else:
                group = []
    return []
