"""C source as tokens and lines, and what the tokens alone tell of its names."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from vfit.syntax.compilation import Compilation
from vfit.tasks.source import COMMENT, DIRECTIVE, LITERAL, Source

LOGICAL = (b"&&", b"||")
ASSIGNMENTS = frozenset(b"= += -= *= /= %= &= |= ^= <<= >>=".split())
STEPS = frozenset({b"++", b"--"})
ARITHMETIC = (b"+", b"-", b"*", b"/", b"%")
RELATIONS = frozenset(b"< <= > >= == !=".split())
TYPE_WORDS = frozenset(b"_Bool bool char short int long float double signed unsigned void".split())

CONDITIONAL = re.compile(rb"#\s*(if|el|endif)")
"""Matches the token of a directive that opens, continues or closes an `#if`."""

_LEXEME = re.compile(
    rb"""(?:%s|\xef\xbb\xbf|\\\r?\n|\#[ \t]*(?:line[ \t]+)?\d[^\n]*)
    |( %s
     | (?:u8|[LuU])?R?(?:%s)
     | \.?\d(?:[eEpP][+-]|[\w.]|'(?=\w))*
     | [\w$\x80-\xff]+
     | \.\.\.|::|->\*|\.\*|<=>|<<=|>>=|->|\+\+|--|<<|>>|&&|\|\||[-+*/%%&|^<>=!]=
     | \S )"""
    % (COMMENT, DIRECTIVE, LITERAL),
    re.VERBOSE | re.DOTALL,
)
_LEXEME_OR_BREAK = re.compile(_LEXEME.pattern + rb"|\n", _LEXEME.flags)
_OPENERS = {b"(": b")", b"[": b"]", b"{": b"}"}
_CLOSERS = frozenset(_OPENERS.values())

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
    ends = [0, *(lexeme.end() for lexeme in _LEXEME_OR_BREAK.finditer(text) if lexeme[0] == b"\n")]
    return [text[start:end] for start, end in pairwise([*ends, len(text)]) if start < end]


class Tokens:
    """Line markers count as comments, since they change nothing that a program does."""

    def __init__(self, text: bytes) -> None:
        self.words, self.starts, self.ends = list[bytes](), list[int](), list[int]()
        for lexeme in _LEXEME.finditer(text):  # a list of matches would keep the collector busy
            if word := lexeme[1]:
                self.words.append(word)
                self.starts.append(start := lexeme.start())
                self.ends.append(start + len(word))

    @cached_property
    def vocabulary(self) -> frozenset[bytes]:
        return frozenset(self.words)

    @cached_property
    def _directives(self) -> list[int]:
        return [at for at, word in enumerate(self.words) if word.startswith(b"#")]

    def has_directive(self, run: range) -> bool:
        return bisect_left(self._directives, run.start) < bisect_left(self._directives, run.stop)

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
        """The index of the first token that starts at the offset or after it."""
        return bisect_left(self.starts, offset)

    def range(self, span: Span) -> range:
        """The indices of the tokens that the span overlaps."""
        return range(bisect_right(self.ends, span.start), self.index(span.end))

    def within(self, span: Span) -> list[bytes]:
        indices = self.range(span)
        return self.words[indices.start : indices.stop]

    def word(self, index: int) -> bytes:
        return self.words[index] if 0 <= index < len(self.words) else b""

    def span(self, first: int, last: int) -> Span:
        return Span(self.starts[first], self.ends[last])

    def closer(self, index: int, skipped: Sequence[Span] = ()) -> int:
        """The index of the bracket that closes the one at `index`, or of the last token."""
        opener, depth = self.words[index], 0
        for at in range(index, len(self.words)):
            step = (self.words[at] == opener) - (self.words[at] == _OPENERS[opener])
            if step and not any(span.start < self.starts[at] < span.end for span in skipped):
                depth += step
            if depth == 0:
                return at
        return len(self.words) - 1


class ProgramText:
    def __init__(self, source: Source, compilation: Compilation | None) -> None:
        self.source, self.compilation = source, compilation
        self.is_cpp = bool(compilation and compilation.is_cpp)
        self.text = source.text
        self.tokens = Tokens(source.text)
        self.macros: list[Span] = []
        """The outermost uses of macros, in order."""

    def macro_at(self, offset: int) -> Span | None:
        """The outermost use of a macro that holds the byte."""
        if not self.macros:
            return None
        index = bisect_right(self.macros, offset, key=lambda use: use.start) - 1
        return self.macros[index] if index >= 0 and offset < self.macros[index].end else None

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(newline.end() for newline in re.finditer(b"\n", self.text))]

    def line(self, offset: int) -> int:
        """The physical line of a byte, from 1."""
        return bisect_right(self._line_starts, offset)

    def offset_of(self, token: int) -> int:
        """The start of a token, or the end of the text if the index is past the last one."""
        return self.tokens.starts[token] if token < len(self.tokens.starts) else len(self.text)

    def line_at(self, offset: int) -> Span:
        return self.line_span(self.line(offset))

    def line_span(self, line: int) -> Span:
        start, end = [*self._line_starts[line - 1 : line + 1], len(self.text)][:2]
        return Span(start, end)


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
