"""Other constants that someone could have written in place of one, in the same style."""

import re

from vfit.syntax.node import Kind, Node
from vfit.syntax.program import Program

_INTEGER = re.compile(r"(-?)\s*(0[xX][0-9a-fA-F]+|0[0-7]+|\d+)([uUlL]*)")
_FLOAT = re.compile(r"(-?)\s*(\d*)(\.\d*(?:[eE][+-]?\d+)?[fFlL]?|[eE][+-]?\d+[fFlL]?)")
_CHARACTER = re.compile(r"'([0-9A-Za-z])'")
_NUMERIC_MACRO = re.compile(
    rb"#\s*define\s+(\w+)\s+\(?\s*-?\s*\.?\d[\w.]*\s*\)?\s*(?:/[/*].*)?", re.S
)


def other_constants(value: Node, target: Node | None) -> list[bytes]:
    """A number's two neighbours and zero, or the names defined next to a name."""
    if target is not None and (target.is_pointer or target.is_aggregate):
        return []
    text = value.text.decode("latin-1")
    flipped = {"true": "false", "false": "true"}
    if target is not None and target.type in ("_Bool", "bool"):
        flipped |= {"0": "1", "1": "0"}
    if text in flipped:
        others = [flipped[text]]
    elif value.kind in (Kind.NAME, Kind.MACRO):
        others = _neighbours(text, value.enumerators or _macro_group(text, value.program))
    else:
        others = _numbers(text)
    return [other.encode() for other in others]


def _numbers(text: str) -> list[str]:
    if found := _INTEGER.fullmatch(text):
        sign, digits, suffix = found.groups()
        base = (
            16
            if digits[:2].lower() == "0x"
            else 8
            if digits.startswith("0") and digits != "0"
            else 10
        )
        number = int(digits, base)
        magnitudes = [each for each in _around(number) if each < 2**64]
        return [(sign if each else "") + _like(digits, base, each) + suffix for each in magnitudes]
    if found := _FLOAT.fullmatch(text):
        sign, whole, rest = found.groups()
        number = int(whole or "0")
        return [f"{sign}{each}{rest}" for each in _around(number)]
    if found := _CHARACTER.fullmatch(text):
        letters = [chr(ord(found[1]) + step) for step in (-1, 1)]
        return [f"'{letter}'" for letter in letters if letter.isalnum()]
    return []


def _around(magnitude: int) -> list[int]:
    return sorted({0, abs(magnitude - 1), magnitude + 1} - {magnitude})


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


def _macro_group(name: str, program: Program) -> list[str]:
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
