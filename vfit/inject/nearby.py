"""Wrong code that is natural in its place: a similar constant, or code from the same function."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from vfit.syntax.kinds import PLACES, Kind
from vfit.syntax.node import Node
from vfit.syntax.surroundings import (
    comparisons_for,
    first_few,
    is_pure,
    means_the_same_at,
    nearest_first,
)
from vfit.syntax.tokens import ARITHMETIC, ASSIGNMENTS, LOGICAL, RELATIONS, ProgramText, is_idle
from vfit.tasks.edit import Edit

_MOST_EDITS = 3
"""The most edits that one action makes at one node."""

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
    if node.kind not in PLACES or node.is_constant or parent is None:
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
    """Replaces a whole value by a place, a named number or a calculation of another form."""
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
            (other.kind in (*PLACES, Kind.MACRO) or other.operator in ARITHMETIC)
            and not other.enumerators
            and (other.kind is not value.kind or value.kind is Kind.BINARY)
            and len(other.text) <= _LONGEST
            and other.statement is not value.statement
        ),
    )


def _in_place_of(node: Node, fits: Callable[[Node], bool]) -> list[Edit]:
    beside = {sibling.bare.text for sibling in (node.parent.children if node.parent else ())}
    others = (
        other.text
        for other in (nearest_first(node) if is_pure(node) else ())
        if fits(other)
        and other.type == node.type
        and other.text not in beside
        and not (other.span.holds(node.span) or node.span.holds(other.span))
        and means_the_same_at(other, node)
    )
    return [node.replaced_by(text) for text in first_few(others, _MOST_EDITS)]


def nearby_constant(value: Node) -> Iterable[Edit]:
    """Replaces a name by one defined next to it, and a literal by a like one of the function."""
    value = value.bare
    operator = value.parent.operator if value.parent else b""
    if value.is_used_as_pointer or not (value.is_integer or value.is_floating):
        return []
    if value.kind is not Kind.LITERAL:
        known = value.program.tokens.vocabulary if value.is_constant else ()
        others = [name for name in other_constants(value, None) if name in known and name != b"0"]
    elif value.text in (b"0", b"1"):
        others = [b"1"] if value.text == b"0" else [b"0", b"2"] if operator else [b"0"]
    else:
        alike = (other for other in nearest_first(value) if _form(other.text) == _form(value.text))
        others = [other.text for other in alike if other.kind is Kind.LITERAL]
    usable = (other for other in others if other != value.text and not is_idle(operator, other))
    return [value.replaced_by(text) for text in first_few(usable, _MOST_EDITS)]


def nearby_clause(condition: Node) -> Iterable[Edit]:
    """Adds `&&` and a comparison, unless it has more than two clauses already."""
    heads = [outer.head for outer in condition.ancestors() if outer.condition]
    comparisons = comparisons_for(condition, nearest_first(condition), heads)
    clauses = (clause for clause in comparisons if clause not in condition.text)
    if condition.kind is Kind.CONDITIONAL or condition.operator in {b",", *ASSIGNMENTS}:
        return []
    if sum(part.operator in LOGICAL for part in condition.walk()) > 1:
        return []
    text = b"(%s)" % condition.text if condition.operator == LOGICAL[1] else condition.text
    added = first_few(clauses, _MOST_EDITS)
    return [condition.replaced_by(b"%s && %s" % (text, clause)) for clause in added]


def _form(literal: bytes) -> bytes:
    """A key that literals of one kind, base and suffix share."""
    return re.sub(rb"(?<=0[xX])[0-9a-fA-F]+|\d+|(?<=').+(?=')", b"0", literal)


def other_constants(value: Node, target: Node | None) -> list[bytes]:
    """The constants defined next to a name, the likely slips for a number, or else zero."""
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
        others = [number for number in _slips(int(sign + digits, base)) if lowest <= number < 2**64]
        return [_like(digits, base, number) + suffix for number in others]
    if found := _FLOAT.fullmatch(text):
        sign, whole, rest = found.groups()
        return [f"{number}{rest}" for number in _slips(int(sign + (whole or "0")))]
    if found := _CHARACTER.fullmatch(text):
        letters = [chr(ord(found[1]) + step) for step in (-1, 1)]
        return [f"'{letter}'" for letter in letters if letter.isalnum()]
    return []


def _slips(number: int) -> list[int]:
    """Off by one, zero, the other sign, or double; 2 is to 0 what it is to 1."""
    return sorted({number - 1, number + 1, 0, -number, 2 * (number or 1)} - {number})


def _like(digits: str, base: int, number: int) -> str:
    """The number, written in the style of these digits."""
    if number < 0:
        return "-" + _like(digits, base, -number)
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
    groups = map(_macro_groups, (program.text, *program.source.headers.values()))
    return next((by_name[name] for by_name in groups if name in by_name), [])


@lru_cache(maxsize=64)
def _macro_groups(text: bytes) -> dict[str, list[str]]:
    groups, group = dict[str, list[str]](), list[str]()
    for line in text.splitlines():
        if found := _NUMERIC_MACRO.fullmatch(line.strip()):
            group.append(found[1].decode())
            groups.setdefault(group[-1], group)
        elif group:
            group = []
    return groups
