"""Divides a source file into statements by its tokens alone, so that coverage needs no parser.

The compiler says at which lines and columns there is code. This module only says which of those
belong together. In doubt it starts a new statement, which ranks one line more and loses none.
"""

import re
from bisect import bisect_left
from collections.abc import Container, Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

import numpy as np

from vfit.spectra.formulas import Integers
from vfit.syntax.tokens import KEYWORDS, Span, Tokens

_CONTROL = frozenset(b"if while for switch catch".split())
_JUMPS = frozenset(b"return break continue goto co_return".split())
_OPENING_A_STATEMENT = _CONTROL | _JUMPS | {b"case"}
_OPENING_A_TYPE = frozenset(b"class struct union enum namespace".split())
_ENDLESS = b"for(;;)", b"while(1)", b"while(true)"
_CONDITIONAL = re.compile(rb"#\s*(?:if|el|endif|include)")
_NAME = re.compile(rb"[A-Za-z_$\x80-\xff][\w$\x80-\xff]*")
_LAMBDA_HEADS = {(b"]", b"("), (b"]", b"{"), (b"]", b"<"), (b"]", b"mutable")}
_HASH = ord("#")
_MOST_KNOWN_BYTES = 32 << 20
_MAY_START = frozenset(b"* ( ++ -- :: [".split())


class _Step(NamedTuple):
    """A statement within a straight sequence."""

    line: int
    goes_on: bool
    """Whether the next one always follows it, unlike the body of a branch."""
    is_endless: bool
    """Whether it heads a loop without a condition, whose only code is the jump back."""
    blocks: tuple[int, ...]
    """Numbers for the blocks of its function that hold it. A label starts a new one."""
    groups: tuple[int, ...]
    """Likewise for the branches of `#if`."""

    def leads_to(self, later: "_Step") -> bool:
        """Whether control passes this statement on its way to a later one."""
        return (
            later.blocks[: len(self.blocks)] == self.blocks
            and later.groups[: len(self.groups)] == self.groups
        )


class Found(NamedTuple):
    """What the tokens of a text show, in a form that can be stored."""

    tokens: bytes
    """Three arrays: where each token starts and ends, and the first line of its statement."""
    sequences: list[list[_Step]]
    in_macro_arguments: list[tuple[int, bool]]
    """The offset of each statement in a macro's arguments that is the first of its line.

    It comes with whether it may be the body of a branch or loop.
    """
    stacked_labels: list[int]
    """The offset after each `case` label that ends its line, and that another label follows."""


class Statements:
    """A statement is known by the line on which it starts. That of a branch or loop is its head."""

    def __init__(self, text: bytes, found: Found | None = None) -> None:
        """`found` is that of an earlier reading of the same text."""
        self.found = found = found or _read(text)
        self._text, self._line_starts = text, _line_starts(text)
        columns = np.frombuffer(found.tokens, np.int32).reshape(3, -1)
        self._starts, self._ends = columns[:2]
        self._first_lines = np.append(columns[2], 0).astype(np.int64)
        self._token_lines = np.searchsorted(self._line_starts, self._starts, "right")
        self._sequences = found.sequences

    def at(self, lines: Integers, columns: Integers) -> Integers:
        """The statement at each position, or 0 if there is none, as on line 0 or at a brace."""
        nearest = lines.clip(1, len(self._line_starts) - 1)
        last = self._line_starts[nearest] - 1
        offsets = np.minimum(self._line_starts[nearest - 1] + columns - 1, last)
        token = np.searchsorted(self._starts, offsets, "right") - 1
        is_on_line = np.append(self._token_lines, 0)[token] == lines
        return np.where(is_on_line & (columns > 0), self._first_lines[token], 0)

    def overlapping(self, span: Span) -> set[int]:
        first = np.searchsorted(self._ends, np.int32(span.start), "right")
        end = np.searchsorted(self._starts, np.int32(span.end))
        return set(self._first_lines[first:end].tolist()) - {0}

    def lines_of(self, statements: Integers) -> set[int]:
        """All lines over which these statements extend."""
        return set(self._token_lines[np.isin(self._first_lines[:-1], statements)].tolist())

    def words_and_lines(self) -> tuple[list[bytes], list[int]]:
        """All tokens, and the line of each."""
        spans = zip(self._starts.tolist(), self._ends.tolist(), strict=True)
        return [self._text[start:end] for start, end in spans], self._token_lines.tolist()

    def words_of(self, statements: Integers) -> dict[int, list[bytes]]:
        """The tokens of each of these statements."""
        found: dict[int, list[bytes]] = {line: [] for line in statements.tolist()}
        chosen = np.flatnonzero(np.isin(self._first_lines[:-1], statements))
        columns = (
            column[chosen].tolist() for column in (self._first_lines, self._starts, self._ends)
        )
        for line, start, end in zip(*columns, strict=True):
            found[line].append(self._text[start:end])
        return found

    def without_code(self, with_code: Container[int]) -> Iterator[tuple[int, int]]:
        """Pairs each statement that has no machine code with one that has, and runs when it does.

        That is the next one with code, even past branches that Clang decides, or else the last one.
        A dead or inactive statement has no such neighbour.
        """
        waiting = list[tuple[_Step, int]]()
        for sequence in filter(None, self._sequences):
            unpaired = (step for step, before in waiting if not before)
            waiting, previous = [(step, 0) for step in unpaired if step.leads_to(sequence[0])], 0
            for step in sequence:
                if step.line in with_code and not step.is_endless:
                    yield from ((earlier.line, step.line) for earlier, _ in waiting)
                    waiting, previous = [], step.line
                else:
                    waiting.append((step, previous))
                previous = previous if step.goes_on else 0
            yield from ((step.line, before) for step, before in waiting if before)


_known: dict[bytes, Statements] = {}


def statements_of(text: bytes, found: Found | None = None) -> Statements:
    """The statements of a text, of which the latest are remembered."""
    if (statements := _known.get(text)) is None:
        if sum(map(len, list(_known))) > _MOST_KNOWN_BYTES:
            _known.clear()
        statements = _known[text] = Statements(text, found)
    return statements


def _line_starts(text: bytes) -> Integers:
    breaks = np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n"))
    return np.concatenate([[0], breaks + 1, [len(text) + 1]])


def _read(text: bytes) -> Found:
    tokens = Tokens(text)
    lines = np.searchsorted(_line_starts(text), tokens.starts, "right").tolist()
    reader, in_macros = _Reader(tokens.words, lines), []
    for at in reader.in_macros:
        word, before = tokens.words[at], tokens.words[at - 1]
        ends_do = word == b"while" and tokens.word(tokens.closer(at + 1) + 1) == b";"
        is_first = not any(reader.first_lines[bisect_left(lines, lines[at]) : at])
        if is_first and word != b"catch" and not ends_do:
            in_macros.append((tokens.starts[at], before in (b")", b"else", b"do")))
    columns = np.array([tokens.starts, tokens.ends, reader.first_lines], np.int32)
    stacked = [tokens.ends[at] for at in reader.stacked_labels if lines[at] < lines[at + 1]]
    return Found(columns.tobytes(), reader.sequences, in_macros, stacked)


class _Reader:
    def __init__(self, words: list[bytes], lines: list[int]) -> None:
        self.first_lines = [0] * len(words)
        """The line on which each token's statement starts."""
        self.sequences: list[list[_Step]] = [[]]
        """The statements of functions, cut wherever control can join or leave."""
        self.in_macros: list[int] = []
        """The first token of each of those statements that lies in a macro's arguments."""
        self.stacked_labels = list[int]()
        """The colon of each label in a block that a `case` or `default` follows."""
        self._words, self._lines = words, lines
        self._idle_directives = _groups_without_code(words)
        self._inside_macros, self._arguments = _macro_blocks(words)
        self._start: int | None = None
        """The first token of the statement that is being read."""
        self._depth = self._after_separator = 0
        self._is_a_body = False
        """Whether the next statement is the body of a branch or loop."""
        self._in_function = [False]
        """Whether each open block lies in a function."""
        self._blocks, self._groups = list[tuple[int, ...]]([()]), tuple[int, ...]()
        """The `blocks` of a step in each open block, and the present `groups`."""
        closers, with_semicolon = _braces(words)
        block_ends, type_end = set[int](), -1
        for at, word in enumerate(words):
            if at in self._arguments:
                self._end_statement(is_head=True)
                self._cut()
                self._renumber_block(at)
                self._is_a_body, self._after_separator = False, at
            if word == b"{" and at > type_end and self._is_local_data(at, closers.get(at, at)):
                type_end = closers.get(at, at)
            if at <= type_end:  # it is a part of its declaration
                self.first_lines[at] = self._lines[self._start or 0]
            elif word == b"{" and (
                at in with_semicolon or self._start is None or not self._in_function[-1]
            ):
                block_ends.add(closers.get(at, -1))
                self._open_block(at)
            elif at in block_ends:
                self._end_statement()
                self._cut()
                self._in_function.pop()
                self._blocks.pop()
                self._after_separator = at + 1
            else:
                self._read(at, word)

    def _read(self, at: int, word: bytes) -> None:
        if word[0] == _HASH:
            if _CONDITIONAL.match(word) and not self._depth and at not in self._idle_directives:
                self._end_statement()
                self._cut()
                directive = word[1:].lstrip()
                if directive.startswith((b"el", b"endif")):
                    self._groups = self._groups[:-1]
                if directive.startswith((b"if", b"el")):
                    self._groups += (at,)
        elif word in (b"else", b"do", b"try"):
            self._end_statement()
            if word == b"else":
                self._cut()
            self._is_a_body = True
        elif word == b";" and not (self._depth and self._first_word in _CONTROL):
            self._end_statement()
            self._is_a_body, self._after_separator = False, at + 1
        elif word == b":" and self._is_label(at):
            is_in_block = not (self._is_a_body or at in self._inside_macros)
            if is_in_block and self._words[at + 1 : at + 2] in ([b"case"], [b"default"]):
                self.stacked_labels += [at] if self._in_function[-1] else []
            self._forget(self._start or 0, at)
            self._cut()
            self._renumber_block(at)
        elif word != b")" or self._start is not None:
            self._extend(at, word)

    def _extend(self, at: int, word: bytes) -> None:
        if self._start is None or word in _OPENING_A_STATEMENT or self._may_be_another(at):
            self._end_statement()
            self._start = at
        self.first_lines[at] = self._lines[self._start]
        if word in (b"(", b"[", b"{"):
            self._depth += 1
        elif word in (b")", b"]", b"}") and self._depth:
            self._depth -= 1
            if not self._depth and self._first_word in _CONTROL:
                is_end_of_do = self._words[at + 1 : at + 2] == [b";"]
                self._end_statement(is_head=not is_end_of_do)

    @property
    def _first_word(self) -> bytes:
        return b"" if self._start is None else self._words[self._start]

    def _may_be_another(self, at: int) -> bool:
        """Whether a line can start a statement, as it does after a macro without a semicolon."""
        if self._depth or self._lines[at] == self._lines[at - 1]:
            return False
        before, word = self._words[at - 1 : at + 1]
        may_end = before in (b")", b"}") or (_NAME.fullmatch(before) and before not in KEYWORDS)
        may_start = word in _MAY_START or _NAME.fullmatch(word)
        return not self._in_function[-1] or bool(may_end and may_start)

    def _is_label(self, at: int) -> bool:
        return not self._depth and (self._first_word == b"case" or self._start == at - 1)

    def _opens_type(self, at: int) -> bool:
        head = self._words[self._after_separator : at]
        while head.count(b"(") > head.count(b")"):  # it is a macro's argument
            head = head[head.index(b"(") + 1 :]
        return not _OPENING_A_TYPE.isdisjoint(head) and b"(" not in head and b"=" not in head

    def _is_local_data(self, opener: int, closer: int) -> bool:
        """Whether these braces define a type without methods within a function."""
        if self._start is None or not (self._in_function[-1] and self._opens_type(opener)):
            return False
        members = pairwise(self._words[opener:closer])
        return all(word != b")" or after in b";()[]," for word, after in members)

    def _open_block(self, at: int) -> None:
        head, is_type = self._words[self._after_separator : at], self._opens_type(at)
        was_in_function = self._in_function[-1]
        if is_type:  # its implicit constructors have their code there
            self._forget(self._after_separator, at)
        self._end_statement(is_head=True)
        if is_type or not was_in_function:
            self._cut()
        self._in_function.append(not is_type and (was_in_function or b"(" in head or not head))
        self._blocks.append((*self._blocks[-1], at) if was_in_function and not is_type else (at,))
        self._is_a_body, self._after_separator = False, at + 1

    def _end_statement(self, is_head: bool = False) -> None:
        if self._start is None:
            return
        first = self._first_word
        if self._in_function[-1] and first != b",":
            is_endless = b"".join(self._words[self._start : self._start + 5]).startswith(_ENDLESS)
            blocks = (*self._blocks[-1], self._start) if self._is_a_body else self._blocks[-1]
            line = self._lines[self._start]
            self.sequences[-1].append(_Step(line, not is_head, is_endless, blocks, self._groups))
            if self._start in self._inside_macros:
                self.in_macros.append(self._start)
        if first in _JUMPS or (self._is_a_body and not is_head):
            self._cut()
        self._start, self._depth, self._is_a_body = None, 0, is_head

    def _forget(self, start: int, end: int) -> None:
        self.first_lines[start:end] = [0] * (end - start)
        self._start, self._depth = None, 0

    def _renumber_block(self, at: int) -> None:
        self._blocks[-1] = (*self._blocks[-1][:-1], at)

    def _cut(self) -> None:
        if self.sequences[-1]:
            self.sequences.append([])


def _braces(words: list[bytes]) -> tuple[dict[int, int], set[int]]:
    """The closer of each opening brace, and those that hold a semicolon, unlike an initializer."""
    closers, with_semicolon, unclosed = dict[int, int](), set[int](), list[tuple[int, int]]()
    semicolons = 0
    for at, word in enumerate(words):
        if word == b";":
            semicolons += 1
        elif word == b"{":
            unclosed.append((at, semicolons))
        elif word == b"}" and unclosed:
            opener, before = unclosed.pop()
            closers[opener] = at
            if semicolons > before:
                with_semicolon.add(opener)
    return closers, with_semicolon | {opener for opener, _ in unclosed}


def _groups_without_code(words: list[bytes]) -> set[int]:
    """The tokens from an `#if` to its `#endif`, where only other directives lie between."""
    found, unclosed = set[int](), list[int]()
    for at, word in enumerate(words):
        if word[0] != _HASH:
            if unclosed:
                unclosed.clear()
        elif (name := word[1:].lstrip()).startswith(b"include"):
            unclosed.clear()
        elif name.startswith(b"if"):
            unclosed.append(at)
        elif name.startswith(b"endif") and unclosed:
            found.update(range(unclosed.pop(), at + 1))
    return found


def _macro_blocks(words: list[bytes]) -> tuple[set[int], set[int]]:
    """The tokens in the uses of macros that hold statements, and the starts of such arguments."""
    uses, arguments, last_semicolon = set[int](), set[int](), -1
    unclosed = list[tuple[int, list[int], set[int]]]()  # with the starts of its arguments
    for at, word in enumerate(words):
        if word in (b"(", b"{", b"["):
            unclosed.append((at, [at + 1], set()))
        elif unclosed:
            opener, starts, with_statements = unclosed[-1]
            if word == b"," and not with_statements:
                starts.append(at + 1)
            elif word == b";":
                last_semicolon = at
                with_statements.add(starts[-1])
            elif word in (b")", b"}", b"]"):
                unclosed.pop()
                if word == b")" and last_semicolon > opener and _opens_macro(words, opener):
                    uses.update(range(opener, at))
                    arguments |= with_statements
    return uses, arguments


def _opens_macro(words: list[bytes], opener: int) -> bool:
    """Whether a bracket with a semicolon in it is a macro's. A function can only take a lambda."""
    name = words[opener - 1]
    if words[opener] != b"(" or name in _CONTROL or name in KEYWORDS or not _NAME.fullmatch(name):
        return False
    head = takewhile(lambda word: word != b";", words[opener : opener + 500])
    is_lambda = any(pair in _LAMBDA_HEADS for pair in pairwise(head))
    return name.isupper() or not (is_lambda or name == b"constexpr")
