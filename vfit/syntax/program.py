"""A program as libclang parses it."""

import copy
import os
import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import filterfalse
from typing import Any

from clang.cindex import CursorKind, Diagnostic, TranslationUnitLoadError

from vfit.errors import InputError
from vfit.syntax.compilation import Compilation
from vfit.syntax.compiler import MAX_NESTING, dialect
from vfit.syntax.kinds import CLASSES, LINKAGES, Kind, kind_of
from vfit.syntax.libclang import Place, Unit, children_of, library
from vfit.syntax.node import Node, path_to
from vfit.syntax.tokens import ProgramText, Span
from vfit.syntax.typed import Number
from vfit.tasks.properties import Property, property_of
from vfit.tasks.source import BOM, Source

# A folder that exists nowhere, deep enough for headers that are included through `..`.
_ROOT = "/vfit-source"
_FOLDER = _ROOT + "/d" * 16
_MAIN = f"{_FOLDER}/vfit-program.c"
_SCOPES = {CursorKind.NAMESPACE, CursorKind.FRIEND_DECL, *LINKAGES, *CLASSES}
_HEADED = (Kind.IF, Kind.WHILE, Kind.SWITCH, Kind.CASE)
"""The first child of these is an expression, and no statement."""
_LOOP_HINT = re.compile(
    rb"^[ \t]*#[ \t]*pragma[ \t]+(?:(?:GCC[ \t]+)?(?:no)?unroll|clang[ \t]+loop)\b[\w \t()]*",
    re.MULTILINE,
)
_EXPANSION = "vfit-expansion "
_FEW_TEXTS = 40
"""So many texts that a unit does not read cost less than the risk of a second parse."""


class DoesNotCompile(InputError):
    pass


class Program(ProgramText):
    def __init__(
        self, source: Source, compilation: Compilation | None = None, stdio: bool = False
    ) -> None:
        """A `stdio` program is judged by what it prints. Raises DoesNotCompile."""
        super().__init__(source, compilation)
        self.stdio = stdio
        self._path = compilation.path if compilation else _MAIN
        if self.tokens.nesting() > MAX_NESTING:
            raise DoesNotCompile(f"it nests deeper than the limit of {MAX_NESTING:,} levels")
        self.parsed_text = _LOOP_HINT.sub(lambda hint: b" " * len(hint[0]), source.text)
        """The text without hints such as `#pragma unroll`, behind which libclang hides the loop."""
        self._unit = self._parse(self.parsed_text)
        if compilation:  # first, since an error may quote such a file
            for file in filterfalse(compilation.shows, self._unit.included_files()):
                raise DoesNotCompile(f"it includes {file}, which needs --allow-read")
        _require_no_error(self._unit)
        self.has_header_functions = False
        self._latest_path: list[Node] = []
        cursors = list(self._definitions(self._unit.cursor))
        nodes = [node for cursor in cursors for node in self._nodes_of(cursor)]
        self.globals = [node for node in nodes if node.kind is Kind.VARIABLE]
        self.functions = [node for node in nodes if node.kind is Kind.FUNCTION]
        """A file of statements has one function: the first that includes it."""
        if any(function.is_in_other_file for function in self.functions):
            own = [function for function in self.functions if not function.is_in_other_file]
            self.functions = own or self.functions[:1]
        self.all_functions = self.functions
        """The functions of the whole file, also after `only`."""
        self.globals_by_name: dict[str, list[Node]] = {}
        """The declarations of each global, with the last one first."""
        for variable in reversed(self.globals):
            self.globals_by_name.setdefault(variable.name, []).append(variable)

    def only(self, function: Node) -> "Program":
        """The same program, with just one of its functions to analyse."""
        self.line(0)  # so that the copies share the index of lines
        narrowed = copy.copy(self)
        narrowed.functions, narrowed._latest_path = [function], []
        return narrowed

    def with_local_functions(self) -> "Program":
        """The same program, with the methods of the classes in its functions as functions too."""
        widened, pending = copy.copy(self), list(self.functions) if self.is_cpp else []
        local: list[Node] = []
        while pending:
            declarations = (
                node for node in pending.pop().statements() if node.kind is Kind.DECLARATION
            )
            methods = [method for node in declarations for method in _methods_in(node)]
            local, pending = local + methods, pending + methods
        widened.functions = sorted([*self.functions, *local], key=lambda node: node.span.start)
        widened.all_functions, widened._latest_path = [*self.all_functions, *local], []
        return widened

    def statements(self) -> list[Node]:
        """The functions and all statements inside them, in source order."""
        return [node for function in self.functions for node in function.statements()]

    def span_of(self, cursor: Any, after: int = 0) -> tuple[Span, bool]:
        """A cursor's bytes in this file, and whether it starts in a file that this one includes.

        Included code has the bytes of its directive: the first such at the offset `after` or later.
        """
        start, end, ends_in_macro = self._unit.extent_of(cursor)
        if start.file == end.file == self._path:
            # If the last token is a macro's argument, Clang ends the node where that macro starts.
            macro = self.macro_at(end.offset) if ends_in_macro else None
            return Span(start.offset, macro.end if macro else end.offset), False
        first = self._seen_here(start, after)
        last = first and self._seen_here(end, first.start)
        return Span(first.start, last.end) if first and last else Span(
            0, 0
        ), start.file != self._path

    def _seen_here(self, place: Place, after: int) -> Span | None:
        if place.file == self._path:
            return Span(place.offset, place.offset)
        directives = self._unit.includes_of(place.file)
        offsets = [at for file, at in directives if file == self._path and at >= after]
        if not offsets:
            return None
        directive = self.tokens.index(min(offsets) + 1) - 1
        return self.tokens.span(directive, directive)

    def _nodes_of(self, definition: Any) -> Iterator[Node]:
        """The node of a definition, and those of the lambdas in its initializer."""
        if self._unit.place_of(definition.location).file != self._path:
            if statements := list(self._statements_included_in(definition)):
                yield Node.including(definition, statements, self)
            return
        yield (node := Node(definition, None, self))
        if self.is_cpp and node.kind is not Kind.FUNCTION:
            words = self.tokens.within(node.span)
            if b"[" in words and b"constexpr" not in words and b"constinit" not in words:
                found = {self.span_of(cursor): cursor for cursor in _lambdas_in(definition)}
                yield from (Node(one, None, self, holder=definition) for one in found.values())

    def _statements_included_in(self, outer: Any) -> Iterator[Any]:
        """The outermost statements of this file within a function or statement of another."""
        children, kind = children_of(outer), kind_of(outer)
        for child in children:
            start, end, _ = self._unit.extent_of(child)
            if not start.file == end.file == self._path:
                if child.kind.is_statement() and kind_of(child) is not Kind.DECLARATION:
                    yield from self._statements_included_in(child)
            elif kind is not Kind.RETURN and (child is not children[0] or kind not in _HEADED):
                yield child

    def _definitions(self, scope: Any) -> Iterator[Any]:
        """The functions, variables and fields with code in this file. Notes the uses of macros."""
        for cursor in children_of(scope):
            is_use = cursor.kind is CursorKind.MACRO_INSTANTIATION
            is_scope = self.is_cpp and cursor.kind in _SCOPES
            is_function = kind_of(cursor) is Kind.FUNCTION and cursor.is_definition()
            is_variable = cursor.kind in (CursorKind.VAR_DECL, CursorKind.FIELD_DECL)
            if not (is_use or is_scope or is_function or is_variable):
                continue
            file = self._unit.place_of(cursor.location).file
            if file != self._path:
                self.has_header_functions |= is_function and file.startswith(_ROOT)
                if not ((is_scope or is_function) and self._is_included_in(cursor)):
                    continue
            if is_use:
                self._add_macro(Span(cursor.extent.start.offset, cursor.extent.end.offset))
            else:
                yield from self._definitions(cursor) if is_scope else [cursor]

    def _is_included_in(self, cursor: Any) -> bool:
        if not self._includes:
            return False
        start, end, _ = self._unit.extent_of(cursor)
        return any(start <= place < end and place.file == start.file for place in self._includes)

    @cached_property
    def _includes(self) -> set[Place]:
        """The directives by which other files include this one."""
        is_main = self.compilation is None or self.compilation.main == self._path
        return set() if is_main else self._unit.includes_of(self._path)

    def _add_macro(self, use: Span) -> None:
        if not self.macros or self.macros[-1].end <= use.start:
            self.macros.append(use)

    def own_cursors(self) -> list[Any]:
        """The cursors at file scope of a single program and its local headers."""
        cursors, place_of = children_of(self._unit.cursor), self._unit.place_of
        return [cursor for cursor in cursors if place_of(cursor.location).file.startswith(_ROOT)]

    def outermost_cursors(self) -> Iterator[Any]:
        """The cursors of this file that lie in no other of its cursors."""
        pending = [self._unit.cursor]
        while pending:
            for cursor in children_of(pending.pop()):
                if self._unit.place_of(cursor.location).file == self._path:
                    yield cursor
                elif kind_of(cursor) is not Kind.FUNCTION and self._is_included_in(cursor):
                    pending.append(cursor)

    @cached_property
    def inactive(self) -> list[Span]:
        """The branches of `#if` and its like that are left out."""
        return self._unit.skipped(self._path)

    def is_inactive(self, offset: int) -> bool:
        return any(branch.start < offset < branch.end for branch in self.inactive)

    def expansions(self, uses: Sequence[Span]) -> dict[Span, bytes]:
        """What these uses of macros stand for, where Clang tells. It does so in a message each."""
        parts = [b"#define VFIT_QUOTED(...) #__VA_ARGS__\n"]
        parts += [b"#define VFIT_EXPANDED(...) VFIT_QUOTED(__VA_ARGS__)\n"]
        done = len(BOM) if self.text.startswith(BOM) else 0
        for number, use in enumerate(uses):
            words = b" ".join(self.tokens.within(use))
            message = b'"%s%d " VFIT_EXPANDED(%s)' % (_EXPANSION.encode(), number, words)
            parts += [self.parsed_text[done : use.start], b"\n#pragma message(%s)\n" % message]
            done = use.start
        unit = self._parse(b"".join([*parts, self.parsed_text[done:]]))
        said = (diagnostic.spelling.split(" ", 2) for diagnostic in unit.diagnostics)
        return {
            uses[int(parts[1])]: parts[2].encode() for parts in said if f"{parts[0]} " == _EXPANSION
        }

    @cached_property
    def failure(self) -> Property | None:
        """How the program marks a failure. One that tests judge marks none."""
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
        messages = (diagnostic.spelling for diagnostic in self._unit.diagnostics)
        return sum("does not return a value" in message for message in messages)

    def path_to(self, span: Span) -> list[Node]:
        """The nodes that hold a span, from its function inward."""
        path = self._latest_path  # a chain of `else if` can be thousands deep
        while path and not (path[-1].is_statement and path[-1].span.surrounds(span)):
            path.pop()
        path += path_to(span, path[-1].children if path else self.functions)
        return list(path)

    def _parse(self, text: bytes) -> Unit:
        if not (compilation := self.compilation):
            headers = self.source.headers
            texts = {posixpath.normpath(f"{_FOLDER}/{name}"): headers[name] for name in headers}
            return self._parse_with(text, _MAIN, dialect(self.source.data_model), texts)
        # libclang keeps a copy of each text that it is given, and a project may have thousands.
        main, flags, likely = compilation.main, compilation.flags, compilation.likely_texts()
        if len(compilation.texts) - len(likely) > _FEW_TEXTS:
            with suppress(DoesNotCompile):
                _require_no_error(unit := self._parse_with(text, main, flags, likely))
                read = map(os.path.realpath, unit.included_files())
                if all(path in likely or path not in compilation.texts for path in read):
                    return unit
        return self._parse_with(text, main, flags, compilation.texts)

    def _parse_with(
        self, text: bytes, main: str, flags: Sequence[str], texts: Mapping[str, bytes]
    ) -> Unit:
        try:
            return Unit(main, flags, {**texts, self._path: text}, self.is_cpp)
        except TranslationUnitLoadError as error:
            raise DoesNotCompile("Clang cannot parse it") from error


def _methods_in(node: Node) -> Iterator[Node]:
    for child in node.children:
        if child.kind is Kind.FUNCTION and child.bodies:
            yield child
        elif child.cursor.kind in CLASSES:
            yield from _methods_in(child)


def _lambdas_in(cursor: Any) -> Iterator[Any]:
    """The outermost ones."""
    for child in children_of(cursor):
        if child.kind is CursorKind.LAMBDA_EXPR:
            yield child
        elif child.kind not in CLASSES:
            yield from _lambdas_in(child)


def _require_no_error(unit: Unit) -> None:
    for diagnostic in unit.diagnostics:
        if diagnostic.severity >= Diagnostic.Error:
            place = diagnostic.location
            header = place.file and place.file.name != _MAIN
            where = f" of {posixpath.basename(place.file.name)}" if header else ""
            why = f" ({library().shortfall})" if library().shortfall else ""
            raise DoesNotCompile(f"line {place.line}{where}: {diagnostic.spelling}{why}")
