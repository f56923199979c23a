"""How the names in a run of tokens are used, as far as the tokens tell."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from vfit.syntax.tokens import ASSIGNMENTS, RELATIONS, STEPS, TYPE_WORDS

KEYWORDS = TYPE_WORDS | frozenset(
    b"break case const continue default do else enum extern for goto if inline register return "
    b"sizeof static struct switch typedef union volatile while".split()
)

_NAME = re.compile(rb"[A-Za-z_]\w*")
_BETWEEN_OPERANDS = {*RELATIONS, *b", - / % & | ^ && || =".split()}
_WITHIN_AN_OPERAND = frozenset(b". -> [ ( ++ --".split())
_IDLE = {
    **dict.fromkeys(b"+ - << >> | & ^".split(), (b"0",)),
    **dict.fromkeys(b"* / %".split(), (b"0", b"1")),
}


@lru_cache(maxsize=4096)
def is_name(word: bytes) -> bool:
    return word not in KEYWORDS and bool(_NAME.fullmatch(word))


def is_literal(word: bytes) -> bool:
    return word[:1].isdigit() or word[:1] == b"'"


def is_idle(operator: bytes, constant: bytes) -> bool:
    """Whether nobody would write the two together, as in `x + 0` or `x * 1`."""
    return constant in _IDLE.get(operator.removesuffix(b"="), ())


def is_written(words: Sequence[bytes], at: int) -> bool:
    """Whether the name there, or an element of it, is assigned or stepped."""
    after, depth = at + 1, 0
    while after < len(words) and (depth or words[after] == b"["):
        depth += (words[after] == b"[") - (words[after] == b"]")
        after += 1
    following = words[after] if after < len(words) else b""
    return following in ASSIGNMENTS or following in STEPS or (at > 0 and words[at - 1] in STEPS)


def reads_and_writes(words: Sequence[bytes]) -> tuple[Counter[bytes], Counter[bytes]]:
    """A declaration without a value is neither."""
    reads, writes = Counter[bytes](), Counter[bytes]()
    for at, word in enumerate(words):
        if is_name(word) and is_written(words, at):
            writes[word] += 1
        elif is_name(word) and not (at and words[at - 1] in TYPE_WORDS):
            reads[word] += 1
    return reads, writes


def repeated_operands(words: Sequence[bytes]) -> int:
    """How often one operand stands on both sides, as in `f(a, a)` or `p->x == p->x`."""
    padded, found = [b";", *words, b";"], 0
    for at, word in enumerate(padded):
        for size in range(1, min(at, 8)) if word in _BETWEEN_OPERANDS else ():
            left, end = padded[at - size : at], at + 1 + size
            if is_name(left[0]) and left == padded[at + 1 : end] and end < len(padded):
                is_whole = padded[at - size - 1] not in (b".", b"->")
                is_whole &= padded[end] not in _WITHIN_AN_OPERAND
                found += is_whole and (word != b"=" or padded[end] == b";")
    return found
