"""Splits C source bytes into tokens. Comments are left out; a directive is one token."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import pairwise

from vfit.tasks.source import COMMENT

LOGICAL = (b"&&", b"||")
ASSIGNMENTS = frozenset(b"= += -= *= /= %= &= |= ^= <<= >>=".split())
STEPS = frozenset({b"++", b"--"})
ARITHMETIC = (b"+", b"-", b"*", b"/", b"%")
RELATIONS = frozenset(b"< <= > >= == !=".split())
TYPE_WORDS = frozenset(b"_Bool bool char short int long float double signed unsigned void".split())

_LEXEME = re.compile(
    rb"""(?:%s|\xef\xbb\xbf|\\\r?\n|\#[ \t]*(?:line[ \t]+)?\d[^\n]*)
    |( \#(?:\\\r?\n|/\*.*?\*/|"[^"\n]*"|[^\r\n])*
     | (?:u8|[LuU])?R"(?P<fence>[^\s()]{0,16})\(.*?\)(?P=fence)"
     | (?:u8|[LuU])?(?:"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')
     | \.?\d(?:[eEpP][+-]|[\w.]|'(?=\w))*
     | [\w$\x80-\xff]+
     | \.\.\.|::|->\*|\.\*|<=>|<<=|>>=|->|\+\+|--|<<|>>|&&|\|\||[-+*/%%&|^<>=!]=
     | \S )"""
    % COMMENT,
    re.VERBOSE | re.DOTALL,
)
_LEXEME_OR_BREAK = re.compile(_LEXEME.pattern + rb"|\n", _LEXEME.flags)
_OPENERS = {b"(": b")", b"[": b"]", b"{": b"}"}
_CLOSERS = frozenset(_OPENERS.values())


@dataclass(frozen=True, order=True, slots=True)
class Span:
    """The bytes from `start` up to, not including, `end`."""

    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def holds(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def surrounds(self, other: "Span") -> bool:
        return self.start < other.start and other.end < self.end


def logical_lines(text: bytes) -> list[bytes]:
    """A line break within a comment or a token, or after a backslash, ends none."""
    ends = [0, *(each.end() for each in _LEXEME_OR_BREAK.finditer(text) if each[0] == b"\n")]
    return [text[start:end] for start, end in pairwise([*ends, len(text)]) if start < end]


class Tokens:
    """Line markers count as comments, since they change nothing that a program does."""

    def __init__(self, text: bytes) -> None:
        found = [lexeme for lexeme in _LEXEME.finditer(text) if lexeme[1]]
        self.words = [lexeme[1] for lexeme in found]
        self.starts = [lexeme.start() for lexeme in found]
        self.ends = [lexeme.end() for lexeme in found]

    def nesting(self) -> int:
        """The most brackets that are open at once. Each `else if` of a chain counts as one."""
        depth = deepest = chain = 0
        outer, before = [], b""
        for word in self.words:
            if word in _OPENERS:
                outer.append(chain)
                depth, chain = depth + chain + 1, 0
                deepest = max(deepest, depth)
            elif word in _CLOSERS and outer:
                chain = outer.pop()
                depth -= chain + 1
            elif word == b"if":
                chain = chain + 1 if before == b"else" else 0
            before = word
        return deepest

    def index(self, offset: int) -> int:
        """Of the first token that starts at the offset or after it."""
        return bisect_left(self.starts, offset)

    def range(self, span: Span) -> range:
        """Of the tokens that the span overlaps."""
        return range(bisect_right(self.ends, span.start), self.index(span.end))

    def within(self, span: Span) -> list[bytes]:
        indices = self.range(span)
        return self.words[indices.start : indices.stop]

    def word(self, index: int) -> bytes:
        return self.words[index] if 0 <= index < len(self.words) else b""

    def span(self, first: int, last: int) -> Span:
        return Span(self.starts[first], self.ends[last])

    def closer(self, index: int) -> int:
        """The index of the bracket that closes the one at `index`, or of the last token."""
        opener, depth = self.words[index], 0
        for at in range(index, len(self.words)):
            depth += (self.words[at] == opener) - (self.words[at] == _OPENERS[opener])
            if depth == 0:
                return at
        return len(self.words) - 1
