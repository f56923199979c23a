"""A program as libclang parses it."""

import copy
import os
import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import Any

from clang.cindex import CursorKind, Diagnostic, Index, TranslationUnit, TranslationUnitLoadError

from vfit.errors import InputError
from vfit.syntax.compiler import MAX_NESTING, Compilation, ask_clang, dialect
from vfit.syntax.kinds import CLASSES, KINDS, Kind, clang_kind
from vfit.syntax.libclang import children_of, offsets_of, skipped_spans
from vfit.syntax.node import Node, path_to
from vfit.syntax.tokens import ProgramText, Span
from vfit.syntax.typed import Number
from vfit.tasks.properties import Property, property_of
from vfit.tasks.source import BOM, Source

# A folder that exists nowhere, deep enough for headers that are included through `..`.
_FOLDER = "/vfit-source" + "/d" * 16
_MAIN = f"{_FOLDER}/vfit-program.c"
_SCOPES = {CursorKind.NAMESPACE, CursorKind.LINKAGE_SPEC, CursorKind.FRIEND_DECL, *CLASSES}
_LOOP_HINT = re.compile(
    rb"^[ \t]*#[ \t]*pragma[ \t]+(?:(?:GCC[ \t]+)?(?:no)?unroll|clang[ \t]+loop)\b[\w \t()]*",
    re.MULTILINE,
)
_EXPANSION = "vfit-expansion "
_real = cache(os.path.realpath)


class DoesNotCompile(InputError):
    pass


class Program(ProgramText):
    def __init__(
        self, source: Source, compilation: Compilation | None = None, stdio: bool = False
    ) -> None:
        """A `stdio` program is judged by what it prints. Raises DoesNotCompile."""
        super().__init__(source, compilation)
        self.stdio = stdio
        if self.tokens.nesting() > MAX_NESTING:
            raise DoesNotCompile(f"it nests deeper than the limit of {MAX_NESTING:,} levels")
        self.parsed_text = _LOOP_HINT.sub(lambda hint: b" " * len(hint[0]), source.text)
        """Without hints such as `#pragma unroll`, behind which libclang would hide the loop."""
        self._unit = self._parse(self.parsed_text)
        _require_no_error(self._unit)
        self.has_header_functions = False
        self._latest_path: list[Node] = []
        self.globals: list[Node] = []
        cursors = list(self._definitions(self._unit.cursor))
        nodes = [node for cursor in cursors for node in self._nodes_of(cursor)]
        self.functions = [node for node in nodes if node.kind is Kind.FUNCTION]
        self.all_functions = self.functions
        """`only` does not narrow these."""
        self.globals += [node for node in nodes if node.kind is Kind.VARIABLE]

    def only(self, function: Node) -> "Program":
        """The same, but with just one of its functions to analyse."""
        self.line(0)  # so that the copies share the index of lines
        narrowed = copy.copy(self)
        narrowed.functions, narrowed._latest_path = [function], []
        return narrowed

    def _nodes_of(self, definition: Any) -> Iterator[Node]:
        """It, and the lambdas in a variable's or a field's initializer."""
        yield (node := Node(definition, None, self, self.globals))
        if self.is_cpp and node.kind is not Kind.FUNCTION:
            words = self.tokens.within(node.span)
            if b"[" in words and b"constexpr" not in words and b"constinit" not in words:
                found = {offsets_of(each): each for each in _lambdas_in(definition)}
                yield from (Node(e, None, self, self.globals, definition) for e in found.values())

    def _definitions(self, scope: Any) -> Iterator[Any]:
        """Notes the uses of macros on the way."""
        for cursor in children_of(scope):
            kind = clang_kind(cursor)
            is_use, is_scope = (
                kind is CursorKind.MACRO_INSTANTIATION,
                self.is_cpp and kind in _SCOPES,
            )
            is_function = KINDS.get(kind) is Kind.FUNCTION and cursor.is_definition()
            is_variable = KINDS.get(kind) is Kind.VARIABLE or kind is CursorKind.FIELD_DECL
            if not (is_use or is_scope or is_function or is_variable):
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

    def own_cursors(self) -> list[Any]:
        """For this package alone: what it and its local headers hold at file scope."""
        found = ((each, each.location.file) for each in children_of(self._unit.cursor))
        return [each for each, file in found if file and file.name.startswith("/vfit-source")]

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

    def numbers_in_globals(self) -> dict[str, list[Number]]:
        """The numbers in each global that is no constant, in the order of their names."""
        defined = {
            variable.name: variable.numbers(variable.name)
            for variable in self.globals
            if not variable.is_read_only and (variable.initializer or not variable.is_extern)
        }
        return {name: numbers for name, numbers in sorted(defined.items()) if numbers}

    @property
    def missing_returns(self) -> int:
        """How many functions can end without the value that they should return."""
        return sum("does not return a value" in each.spelling for each in self._unit.diagnostics)

    def path_to(self, span: Span) -> list[Node]:
        """It goes on from the latest path, as a chain of `else if` can be thousands deep."""
        path = self._latest_path
        while path and not (path[-1].is_statement and path[-1].span.surrounds(span)):
            path.pop()
        path += path_to(span, path[-1].children if path else self.functions)
        return list(path)

    @property
    def _path(self) -> str:
        return self.compilation.path if self.compilation else _MAIN

    def _parse(self, text: bytes) -> Any:
        return _parse(self.source.with_text(text), self.compilation)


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


def _lambdas_in(cursor: Any) -> Iterator[Any]:
    """The outermost ones."""
    for child in children_of(cursor):
        if clang_kind(child) is CursorKind.LAMBDA_EXPR:
            yield child
        elif clang_kind(child) not in CLASSES:
            yield from _lambdas_in(child)


def _require_no_error(unit: Any) -> None:
    for diagnostic in unit.diagnostics:
        if diagnostic.severity >= Diagnostic.Error:
            place = diagnostic.location
            header = place.file and place.file.name != _MAIN
            where = f" of {posixpath.basename(place.file.name)}" if header else ""
            raise DoesNotCompile(f"line {place.line}{where}: {diagnostic.spelling}")
