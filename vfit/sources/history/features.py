"""Tells a change that adds a feature from one that fixes a bug."""

import re
from collections.abc import Iterable

from vfit.syntax.tokens import Tokens, is_name

_MENDS = re.compile(
    r"\b((bug|hot)?fix(es|ed|ing|up)?\b(?![- ](point|size|width|length|typo))|bug|crash|wrong"
    r"|(in)?correct|avoid|prevent|regress|leak|overflow|cve|off.by.one)",
    re.IGNORECASE,
)
_ADDS = re.compile(
    r"(^|[:\],;] )(add(s|ed|ing)?\b(?! (an? )?(missing|(\w+ )?(check|guard|test)))"
    r"|implement|support|introduc|new\b|allow|accept|feat)|\b(support for|now can|can now)\b",
    re.IGNORECASE,
)
_TIDIES = re.compile(
    r"warning|tidy|typo|spelling|\bstyle|refactor|clean.?up|renam|\blint|coverity|cppcheck|leak"
    r"|(?-i:-W[a-z])|quadratic|O\(n|explosion|time.?out|speed|msvc|windows|mingw"
    r"|\bbuild|compil(ation|er? error)|\bc(89|99)\b",
    re.IGNORECASE,
)
_NAME_IN_QUOTES = re.compile(rb'"(-*[A-Za-z][\w-]{2,})=?"')
_UNKNOWN_NAME = re.compile(rb"undefined (reference to|symbol)|use of undeclared identifier")


def announces_a_fix(subject: str) -> bool:
    return bool(_MENDS.search(subject))


def announces_a_feature(subject: str) -> bool:
    return bool(_ADDS.search(subject)) and not announces_a_fix(subject)


def announces_a_chore(subject: str) -> bool:
    """Whether a subject tells of a change that tests seldom notice, as a port or a leak's fix."""
    return bool(_TIDIES.search(subject))


def lacks_a_function(failing_output: bytes) -> bool:
    """Whether a test fails since it cannot be compiled, linked or loaded without the change."""
    return bool(_UNKNOWN_NAME.search(failing_output))


def adds_a_name(faulty: Iterable[bytes], fixed: Iterable[bytes], tests: Iterable[bytes]) -> bool:
    """Whether the change teaches the sources a word that the tests use, such as an option."""
    old = b"\n".join(faulty)
    quoted = (_NAME_IN_QUOTES.fullmatch(word) for text in fixed for word in Tokens(text).vocabulary)
    new = [re.escape(found[1]) for found in quoted if found and found[0] not in old]
    used = re.compile(rb"(?<!\w)(%s)(?!\w)" % b"|".join(new))
    return bool(new) and any(map(used.search, tests))


def changes_a_signature(
    faulty: Iterable[bytes], fixed: Iterable[bytes], tests: Iterable[bytes]
) -> bool:
    """Whether the change gives other parameters to a function that the tests call."""
    old, new = _signatures(faulty), _signatures(fixed)
    changed = {name for name, _ in new - old} & {name for name, _ in old - new}
    return any(not changed.isdisjoint(Tokens(text).vocabulary) for text in tests if changed)


def _signatures(texts: Iterable[bytes]) -> set[tuple[bytes, tuple[bytes, ...]]]:
    """The name and the parameters of each function that is defined."""
    found = set()
    for tokens in map(Tokens, texts):
        openers = list[int]()
        for at, word in enumerate(tokens.words):
            if word == b"(":
                openers.append(at)
            elif word == b")" and openers:
                name = tokens.word((opener := openers.pop()) - 1)
                if is_name(name) and tokens.word(at + 1) == b"{":
                    found.add((name, tuple(tokens.words[opener:at])))
    return found
