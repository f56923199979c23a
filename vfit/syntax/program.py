"""A program as libclang parses it."""

import copy
import os
import posixpath
import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from clang.cindex import CursorKind, Diagnostic, Index, TranslationUnit, TranslationUnitLoadError

from vfit.errors import InputError
from vfit.syntax.compiler import MAX_NESTING, ask_clang, dialect
from vfit.syntax.kinds import Kind, kind_of
from vfit.syntax.node import Node
from vfit.syntax.skipped import skipped_spans
from vfit.syntax.tokens import Span, Tokens
from vfit.tasks.properties import Property, property_of
from vfit.tasks.source import BOM, Source

# A folder that exists nowhere, deep enough for headers that are included through `..`.
_FOLDER = "/vfit-source" + "/d" * 16
_MAIN = f"{_FOLDER}/vfit-program.c"
_SCOPES = {
    kind.value
    for kind in (
        *(CursorKind.NAMESPACE, CursorKind.LINKAGE_SPEC),
        *(CursorKind.CLASS_DECL, CursorKind.STRUCT_DECL, CursorKind.UNION_DECL),
        *(CursorKind.CLASS_TEMPLATE, CursorKind.CLASS_TEMPLATE_PARTIAL_SPECIALIZATION),
    )
}
_LOOP_HINT = re.compile(
    rb"^[ \t]*#[ \t]*pragma[ \t]+(?:(?:GCC[ \t]+)?(?:no)?unroll|clang[ \t]+loop)\b[\w \t()]*",
    re.MULTILINE,
)
_EXPANSION = "vfit-expansion "
_real = cache(os.path.realpath)


class DoesNotCompile(InputError):
    pass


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


class Program:
    def __init__(
        self, source: Source, compilation: Compilation | None = None, stdio: bool = False
    ) -> None:
        """A `stdio` program is judged by what it prints. Raises DoesNotCompile."""
        self.source, self.compilation, self.stdio = source, compilation, stdio
        self.is_cpp = bool(compilation and compilation.is_cpp)
        self.text = source.text
        self.tokens = Tokens(source.text)
        if self.tokens.nesting() > MAX_NESTING:
            raise DoesNotCompile(f"it nests deeper than the limit of {MAX_NESTING:,} levels")
        self.parsed_text = _LOOP_HINT.sub(lambda hint: b" " * len(hint[0]), source.text)
        """Without hints such as `#pragma unroll`, behind which libclang would hide the loop."""
        self._unit = self._parse(self.parsed_text)
        _require_no_error(self._unit)
        self.macros: list[Span] = []
        """The outermost uses of macros, in order."""
        self.has_header_functions = False
        nodes = [Node(cursor, None, self) for cursor in list(self._definitions(self._unit.cursor))]
        self.functions = [node for node in nodes if node.kind is Kind.FUNCTION]
        self.globals = [node for node in nodes if node.kind is Kind.VARIABLE]

    def only(self, function: Node) -> "Program":
        """The same, but with just one of its functions to analyse."""
        narrowed = copy.copy(self)
        narrowed.functions = [function]
        return narrowed

    def _definitions(self, scope: Any) -> Iterator[Any]:
        """Notes the uses of macros on the way."""
        for cursor in scope.get_children():
            is_use = cursor._kind_id == CursorKind.MACRO_INSTANTIATION.value
            is_scope = self.is_cpp and cursor._kind_id in _SCOPES
            is_function = kind_of(cursor) is Kind.FUNCTION and cursor.is_definition()
            if not (is_use or is_scope or is_function or kind_of(cursor) is Kind.VARIABLE):
                continue
            file = cursor.location.file
            if file is None or (_real(file.name) if self.compilation else file.name) != self._path:
                self.has_header_functions |= bool(
                    is_function and file and file.name.startswith("/vfit-source")
                )
            elif is_use:
                self._add_macro(Span(cursor.extent.start.offset, cursor.extent.end.offset))
            else:
                yield from self._definitions(cursor) if is_scope else [cursor]

    def _add_macro(self, use: Span) -> None:
        if not self.macros or self.macros[-1].end <= use.start:
            self.macros.append(use)

    def macro_at(self, offset: int) -> Span | None:
        """The outermost use of a macro that holds the byte."""
        index = bisect_right(self.macros, offset, key=lambda use: use.start) - 1
        return self.macros[index] if index >= 0 and offset < self.macros[index].end else None

    @property
    def inactive(self) -> list[Span]:
        """The branches of `#if` and its like that are left out."""
        return skipped_spans(self._unit, self._path)

    def expansions(self, uses: Sequence[Span]) -> dict[Span, bytes]:
        """What these uses of macros stand for, where Clang tells. It does so in a message each."""
        parts = [b"#define VFIT_QUOTED(...) #__VA_ARGS__\n"]
        parts += [b"#define VFIT_EXPANDED(...) VFIT_QUOTED(__VA_ARGS__)\n"]
        done = len(BOM) * self.text.startswith(BOM)
        for number, use in enumerate(uses):
            words = b" ".join(self.tokens.within(use))
            message = b'"%s%d " VFIT_EXPANDED(%s)' % (_EXPANSION.encode(), number, words)
            parts += [self.parsed_text[done : use.start], b"\n#pragma message(%s)\n" % message]
            done = use.start
        unit = self._parse(b"".join([*parts, self.parsed_text[done:]]))
        said = (each.spelling.split(" ", 2) for each in unit.diagnostics)
        return {
            uses[int(each[1])]: each[2].encode() for each in said if f"{each[0]} " == _EXPANSION
        }

    @cached_property
    def failure(self) -> Property | None:
        """How it marks a failure. Where tests judge it, it marks none."""
        return None if self.compilation or self.stdio else property_of(self.source.flattened())

    @property
    def missing_returns(self) -> int:
        """How many functions can end without the value that they should return."""
        return sum("does not return a value" in each.spelling for each in self._unit.diagnostics)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(newline.end() for newline in re.finditer(b"\n", self.text))]

    def line(self, offset: int) -> int:
        """The physical line of a byte, from 1."""
        return bisect_right(self._line_starts, offset)

    def line_span(self, line: int) -> Span:
        start, end = [*self._line_starts[line - 1 : line + 1], len(self.text)][:2]
        return Span(start, end)

    def path_to(self, span: Span) -> list[Node]:
        """The nodes that hold the span, from the function inward. A statement holds its `;`."""
        path: list[Node] = []
        nodes = self.functions
        while True:
            # Declarators share their type's bytes, so several can start at one offset.
            last = bisect_right(nodes, span.start, key=lambda node: node.span.start)
            tied = [node for node in nodes[max(0, last - 64) : last] if node.span.end >= span.start]
            tied = tied or nodes[last - 1 : last]
            holder = next((node for node in tied if _extent(node).holds(span)), None)
            if holder is None:
                return path
            path.append(holder)
            nodes = holder.children

    @property
    def _path(self) -> str:
        return self.compilation.path if self.compilation else _MAIN

    def _parse(self, text: bytes) -> Any:
        return _parse(self.source.with_text(text), self.compilation)


def _extent(node: Node) -> Span:
    return node.whole if node.is_statement else node.span


def _parse(source: Source, compilation: Compilation | None) -> Any:
    files = [(_MAIN, source.text)]
    files += [
        (posixpath.normpath(f"{_FOLDER}/{name}"), text) for name, text in source.headers.items()
    ]
    main, flags = _MAIN, dialect(source.data_model)
    if compilation:
        main, flags = compilation.main, list(compilation.flags)
        files = list({**compilation.texts, compilation.path: source.text}.items())
    # Last, since a C++ library's headers must find the C library's after themselves.
    flags += [
        "-idirafter" if compilation else "-isystem",
        ask_clang("-print-resource-dir") + "/include",
    ]
    try:
        return Index.create().parse(
            main, flags, files, TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD
        )
    except TranslationUnitLoadError as error:
        raise DoesNotCompile("Clang cannot parse it") from error


def _require_no_error(unit: Any) -> None:
    for diagnostic in unit.diagnostics:
        if diagnostic.severity >= Diagnostic.Error:
            place = diagnostic.location
            header = place.file and place.file.name != _MAIN
            where = f" of {posixpath.basename(place.file.name)}" if header else ""
            raise DoesNotCompile(f"line {place.line}{where}: {diagnostic.spelling}")
