"""A program's text with its tokens, lines and uses of macros. Its nodes refer to this."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from vfit.syntax.tokens import Span, Tokens
from vfit.tasks.source import Source


@dataclass(frozen=True)
class Compilation:
    """How a project's build compiles a source file."""

    path: str
    main: str
    """The file that is compiled: it, or one that includes it. Both paths are real ones."""
    flags: tuple[str, ...]
    is_cpp: bool
    texts: Mapping[str, bytes]
    """By path: the sources as the project has them, whatever is on the disk by now."""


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

    def line_span(self, line: int) -> Span:
        start, end = [*self._line_starts[line - 1 : line + 1], len(self.text)][:2]
        return Span(start, end)
