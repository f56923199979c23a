"""Patterns for the kinds of line that tests print. A *mark* is the pattern for one kind."""

import re
from collections import Counter

from vfit.runners.project.command import lines_of

_WORD = re.compile(r"\b[^\W\d]\w*")
_MOST_KINDS = 12
_NO_WORDS = r"^[\W\d]*$"


def says_failure(mark: str) -> bool:
    return "fail" in mark.lower() or mark.endswith(r"*not\b")


def marks_in(output: bytes) -> Counter[str]:
    return Counter(mark for line, _ in lines_of(output) for mark in marks_of(line))


def marks_of(line: str) -> list[str]:
    """Patterns for lines of its kind: by its first or last word, its first signs, or capitals."""
    words, signs = _WORD.findall(line), re.match(r"[^\w\s]{2,3}", line)
    marks = [f"^{re.escape(signs[0])}"] if signs else []
    marks += [rf"^[\W\d]*{words[0]}\b", rf"\b{words[-1]}[\W\d]*$"] if words else []
    marks += [rf"\b{word}\b" for word in words[1:-1] if word.isupper()]
    return sorted(dict.fromkeys(marks), key=lambda mark: not says_failure(mark))


def pattern_for_all(output: bytes) -> str:
    """A narrow pattern for the lines of an output, or for their commonest kinds.

    Lines that share their first or their last word are of a kind. Its pattern has all they share.
    """
    words = (_WORD.findall(line) for line, _ in lines_of(output) if line.strip())
    ends = Counter((own[0], own[-1], len(own) > 1) if own else ("", "", False) for own in words)
    kinds = [_NO_WORDS] if ends.pop(("", "", False), 0) else []
    while ends and len(kinds) < _MOST_KINDS:
        shared = Counter[tuple[int, str]]()
        for (first, last, _), number in ends.items():
            shared.update({(0, first): number, (1, last): number})
        side, word = shared.most_common(1)[0][0]
        kind = [line for line in ends if line[side] == word]
        firsts, lasts, lengths = map(set, zip(*kind, strict=True))
        parts = [rf"^[\W\d]*{first}\b" for first in firsts if len(firsts) == 1]
        parts += [rf"\b{last}[\W\d]*$" for last in lasts if len(lasts) == 1]
        if len(parts) == 2 and False in lengths:
            parts = [rf"^[\W\d]*{word}(?:\b.*\b{word})?[\W\d]*$"]
        kinds.append(".*".join(parts))
        ends = Counter({line: number for line, number in ends.items() if line not in kind})
    return "|".join(kinds) or "^$"
