"""What a fix changes. Real and injected faults are sorted by the same rules, from their tokens."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from vfit.syntax.hunks import hunks
from vfit.syntax.text import ProgramText
from vfit.syntax.tokens import ASSIGNMENTS, LOGICAL, RELATIONS, STEPS, TYPE_WORDS
from vfit.syntax.uses import is_name
from vfit.tasks.source import Source

_OPERATORS = {*b"+ - * / % & | ^ << >> ! ~".split(), *LOGICAL, *ASSIGNMENTS, *STEPS}
_CONSTANT = re.compile(rb"(- )?(\.?\d\S*|'.*'|[A-Z][A-Z_0-9]+|true|false)")
_OFFSET = re.compile(rb"[+-] \d\w*")
_CONVERSION = re.compile(rb"%[\d.]*(I64|[hlL]*)[diuf]")
_BRACKETS = frozenset(b"( ) { }".split())
_JUMPS = {b"return", b"break", b"continue", b"goto"}


class EditKind(StrEnum):
    """What is wrong with the faulty program."""

    MISSING_STATEMENT = "missing statement"
    MISSING_GUARD = "missing guard"
    MISSING_CLAUSE = "missing clause"
    MISSING_INITIALIZER = "missing initializer"
    EXTRA_STATEMENT = "extra statement"
    EXTRA_CONDITION = "extra condition"
    MISPLACED = "misplaced statement"
    RELATION = "wrong relation"
    OPERATOR = "wrong operator"
    OFFSET = "wrong offset"
    CONSTANT = "wrong constant"
    VARIABLE = "wrong variable"
    TYPE = "wrong type"
    STRING = "wrong string"
    EXPRESSION = "other expression"
    REWRITTEN = "rewritten statements"
    SEVERAL = "several kinds"


@dataclass(frozen=True)
class Fix:
    kind: EditKind
    tokens: int
    """How many it removes or adds, whichever is more in each place."""
    places: int


def fix_between(texts: Iterable[tuple[bytes, bytes]]) -> Fix:
    """`texts` has the faulty and the fixed text of each file."""
    changes: list[tuple[Sequence[bytes], Sequence[bytes]]] = []
    for pair in texts:
        faulty, fixed = (ProgramText(Source(text), None) for text in pair)
        if faulty.text != fixed.text:
            found = hunks(faulty, fixed, by_statement=True)
            changes += [(faulty.tokens.words[old.start : old.stop], new) for old, new in found]
    lost, added = (sorted(word for each in changes for word in each[side]) for side in (0, 1))
    kinds = {kind for old, new in changes if (kind := _kind(old, new))}
    if not kinds or (lost == added and {b";", b"}"} & set(lost)):
        kinds = {EditKind.MISPLACED if {b";", b"}"} & {*lost, *added} else EditKind.EXPRESSION}
    kind = kinds.pop() if len(kinds) == 1 else EditKind.SEVERAL
    return Fix(kind, sum(max(map(len, each)) for each in changes), len(changes))


def _kind(old: Sequence[bytes], new: Sequence[bytes]) -> EditKind | None:
    """None where only brackets change."""
    old, new = ([word for word in each if word not in _BRACKETS] for each in (old, new))
    if len(old) == len(new):  # the same slip can stand twice in one statement
        differing = {_replaced([a], [b]) for a, b in zip(old, new, strict=True) if a != b}
        if len(differing) < 2:
            return next(iter(differing), None)
    if old and new and not (_is_within(old, new) or _is_within(new, old)):
        return _replaced(old, new)
    is_missing = len(new) > len(old)
    words = _beyond(old, new) if is_missing else _beyond(new, old)
    if b";" in words or _JUMPS & set(words):
        return EditKind.MISSING_STATEMENT if is_missing else EditKind.EXTRA_STATEMENT
    if {b"if", b"else"} & set(words):
        return EditKind.MISSING_GUARD if is_missing else EditKind.EXTRA_CONDITION
    if set(LOGICAL) & set(words):
        return EditKind.MISSING_CLAUSE if is_missing else EditKind.EXTRA_CONDITION
    if is_missing and words[0] == b"=":
        return EditKind.MISSING_INITIALIZER
    return _replaced(words, [])


def _replaced(old: Sequence[bytes], new: Sequence[bytes]) -> EditKind:
    words, texts = {*old, *new}, [b" ".join(each) for each in (old, new) if each]
    if words <= RELATIONS:
        return EditKind.RELATION
    if words <= _OPERATORS:
        return EditKind.OPERATOR
    if all(word in TYPE_WORDS or word.endswith(b"_t") for word in words):
        return EditKind.TYPE
    if all(word.startswith(b'"') for word in words):
        is_retyped = len(texts) == 2 and len({_CONVERSION.sub(b"%", each) for each in texts}) == 1
        return EditKind.TYPE if is_retyped else EditKind.STRING
    if len(texts) == 1 and _OFFSET.fullmatch(texts[0]):
        return EditKind.OFFSET
    if all(map(_CONSTANT.fullmatch, texts)):
        return EditKind.CONSTANT
    if words & {b";", b"if", b"else", b"for", b"while", *_JUMPS}:
        return EditKind.REWRITTEN
    return EditKind.VARIABLE if all(map(is_name, texts)) else EditKind.EXPRESSION


def _is_within(part: Sequence[bytes], whole: Sequence[bytes]) -> bool:
    rest = iter(whole)
    return all(word in rest for word in part)


def _beyond(part: Sequence[bytes], whole: Sequence[bytes]) -> list[bytes]:
    """The words of `whole` that are left when those of `part` are taken out."""
    left = list(whole)
    for word in part:
        left.remove(word)
    return left
