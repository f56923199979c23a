"""Other constants that someone could have written in place of one, in the same style."""

import re

from vfit.syntax.node import Node
from vfit.syntax.text import ProgramText

_INTEGER = re.compile(r"(-?)\s*(0[xX][0-9a-fA-F]+|0[0-7]+|\d+)([uUlL]*)")
_FLOAT = re.compile(r"(-?)\s*(\d*)(\.\d*(?:[eE][+-]?\d+)?[fFlL]?|[eE][+-]?\d+[fFlL]?)")
_CHARACTER = re.compile(r"'([0-9A-Za-z])'")
_NUMERIC_MACRO = re.compile(
    rb"#\s*define\s+(\w+)\s+\(?\s*-?\s*\.?\d[\w.]*\s*\)?\s*(?:/[/*].*)?", re.S
)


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
