"""Finds the specification: the code that states the property, reads the inputs, or is named so.

The specification is never mutated, never ranked, and never the ground truth. A program can assign
its test driver and its model to it, which then holds for each mutant and each blind copy too:

    #pragma vfit specification(main, model_find)
"""

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from vfit.errors import InputError
from vfit.syntax.kinds import CONSTRUCTS, JUMPS, LABELS, Kind
from vfit.syntax.node import Node
from vfit.syntax.program import DoesNotCompile, Program
from vfit.syntax.tokens import ASSIGNMENTS, STEPS, Span, Tokens
from vfit.tasks.convention import NONDET, defines
from vfit.tasks.properties import (
    Property,
    error_labels,
    fails_in_two_ways,
    property_of,
)
from vfit.tasks.source import Source, code_only

_NONDET = NONDET.encode()
_FATAL = {b"reach_error", b"__VERIFIER_error", b"abort", b"__assert_fail"}
_CHECKS = {b"assert", b"assume", b"assume_abort_if_not", b"__VERIFIER_assert", b"__VERIFIER_assume"}
_WORK = ASSIGNMENTS | STEPS
_DEFINE = re.compile(rb"#\s*define\s+(\w+)(.*)", re.DOTALL)

PRAGMA = re.compile(rb"#\s*pragma\s+(?:vfit|\w*\s*specification\s*\()", re.IGNORECASE)
"""Matches vfit's pragma, and also its likely misspellings, so that they are refused."""

_FORM = re.compile(rb"pragma vfit specification \( (\w+(?: , \w+)*) \)")


class Specification:
    def __init__(self, program: Program, with_checks: bool = True) -> None:
        """A specification without checks is just the functions that the program names."""
        self._program, self._tokens = program, program.tokens
        self._fatal: set[bytes] = set()
        """Functions and macros that never come back."""
        self._checks: set[bytes] = set()
        """Functions and macros that never come back, assert or assume."""
        self._inputs: set[bytes] = set()
        self._mixed: set[bytes] = set()
        """Macros that check and also do work. A use is an element, but cannot be edited."""
        self._has_error_label = program.failure is Property.ERROR_LABEL
        self._leads_to_error = cache(self._find_error)
        named = named_functions(program)
        spans = [node.span for node in program.functions if node.name.encode() in named]
        if with_checks:
            self._find_names()
            spans += [span for function in program.functions for span in self._spans_in(function)]
        self.spans = _merged(spans)

    def touches(self, span: Span) -> bool:
        """Whether a span overlaps the specification; an empty one must lie strictly inside."""
        index = bisect_left(self.spans, span.end, key=lambda part: part.start) - 1
        return index >= 0 and span.start < self.spans[index].end

    def covers(self, span: Span) -> bool:
        index = bisect_left(self.spans, span.start + 1, key=lambda part: part.start) - 1
        return index >= 0 and self.spans[index].holds(span)

    def is_named_by(self, word: bytes) -> bool:
        return word in self._checks or word in self._inputs or word in self._mixed

    def has_check(self, statement: Node) -> bool:
        """Whether a statement, or one inside it, asserts, assumes or fails."""
        return any(
            self.is_doomed(inner)
            or self._mentions_check(inner.head)
            or self._calls(self._mixed, inner.head)
            for inner in statement.statements()
            if inner.kind in CONSTRUCTS or not inner.bodies or self._is_error_label(inner)
        )

    def _find_names(self) -> None:
        program, source = self._program, self._program.source
        names = _names_in(self._tokens, tuple(source.headers.values()))
        self._macros, self._conventional_macros = names.macros, names.conventional_macros
        self._inputs = set(names.inputs)
        self._fatal, self._checks = set(_FATAL), _FATAL | _CHECKS | names.conventions
        if self._has_error_label:
            self._checks.add(b"ERROR")
        if program.has_header_functions:
            flattened = Program(Source(source.flattened(), source.data_model), None, program.stdio)
            whole = Specification(flattened)
            self._fatal, self._checks = whole._fatal, whole._checks
        self._learn_names()

    def _learn_names(self) -> None:
        """Add the macros and functions that only wrap the known ones, until none is new."""
        names, known = (self._checks, self._fatal, self._inputs, self._mixed), None
        while known != (known := list(map(len, names))):
            self._leads_to_error = cache(self._find_error)
            for name, used in self._macros.items():
                if not used.isdisjoint(self._mixed):
                    self._mixed.add(name)
                elif name in self._conventional_macros or not used.isdisjoint(self._checks):
                    (self._checks if used.isdisjoint(_WORK) else self._mixed).add(name)
                elif not used.isdisjoint(self._inputs):
                    self._inputs.add(name)
            for function in self._program.functions:
                if function.name != "main" and function.bodies:
                    if self.is_doomed(function.bodies[0]):
                        self._fatal.add(function.name.encode())
                    if function.name.encode() in self._fatal or self._only_checks(
                        function.bodies[0]
                    ):
                        self._checks.add(function.name.encode())

    def _spans_in(self, function: Node) -> list[Span]:
        if self.is_named_by(function.name.encode()):
            return [function.span]
        spans = self._calls(self._inputs | self._mixed, function.span)
        pending = list(function.bodies)
        while pending:
            node = pending.pop()
            if node.parent is not function and (self._only_checks(node) or self._is_dead_end(node)):
                spans.append(node.whole)
                continue
            if node.kind in CONSTRUCTS or not node.bodies:
                own = self._mentions_check(node.head) or self._only_reads_input(node)
                if node.kind is not Kind.BLOCK and (own or self._is_guard(node)):
                    spans.append(node.head)
            pending.extend(node.bodies)
        return spans

    def _calls(self, names: set[bytes], within: Span) -> list[Span]:
        tokens, calls = self._tokens, []
        for index in tokens.range(within):
            if tokens.words[index] in names:
                is_call = tokens.word(index + 1) == b"("
                last = tokens.closer(index + 1, self._program.inactive) if is_call else index
                calls.append(tokens.span(index, last))
        return calls

    def _mentions_check(self, span: Span) -> bool:
        """A field or variable may well be named `abort`."""
        tokens = self._tokens
        return not self._checks.isdisjoint(tokens.within(span)) and any(
            tokens.word(index - 1) not in (b".", b"->")
            and (tokens.word(index + 1) == b"(" or word in self._macros or _is_convention(word))
            for index in tokens.range(span)
            if (word := tokens.words[index]) in self._checks
        )

    def _only_reads_input(self, node: Node) -> bool:
        """Whether a statement is like `int x = nondet();` or `while (nondet())`."""
        if self._inputs.isdisjoint(self._tokens.within(node.head)):
            return False
        if node.kind is Kind.DECLARATION:
            values = [variable.initializer for variable in node.variables if variable.initializer]
        elif node.kind in CONSTRUCTS:
            values = [node.condition] if node.condition and node.kind is not Kind.FOR else []
        else:
            values = [node.children[1] if node.operator == b"=" else node]
        bare = [value.bare for value in values]
        return bool(bare) and all(
            self._calls(self._inputs, value.span) == [value.span] for value in bare
        )

    def _only_checks(self, node: Node) -> bool:
        """Whether the statement does nothing but assert, assume or fail."""
        if node.kind is Kind.GOTO:
            return self.is_doomed(node)
        if node.kind is Kind.SWITCH or node.kind in LABELS:
            return False
        if node.kind is not Kind.BLOCK and not node.bodies:
            return self._mentions_check(node.whole)
        inner = [body.unlabelled for body in node.bodies]
        inner = [body for body in inner if not self._is_idle(body) or self._follows_error(body)]
        return bool(inner) and all(
            self._only_checks(body) or self._is_dead_end(body) for body in inner
        )

    def _is_idle(self, node: Node) -> bool:
        """Whether a statement is `;`, `{}`, `int i;`, or a final `return` of a constant."""
        if node.kind is Kind.RETURN:
            rest = self._tokens.range(Span(node.whole.end, node.function.span.end))
            is_last = bool(rest) and all(self._tokens.words[index] == b"}" for index in rest)
            return is_last and all(value.is_constant for value in node.children)
        if node.kind is Kind.DECLARATION:
            return not any(variable.initializer for variable in node.variables)
        if node.kind is Kind.BLOCK:
            return all(self._is_idle(body) for body in node.bodies)
        return node.kind is Kind.EMPTY

    def _is_dead_end(self, node: Node) -> bool:
        """Whether the node is a branch or a labelled statement that can only end in the error."""
        is_branch = node.parent is not None and node.parent.kind in {Kind.IF, *LABELS}
        return self._follows_error(node) or (is_branch and self.is_doomed(node))

    def _follows_error(self, node: Node) -> bool:
        return node.parent is not None and self._is_error_label(node.parent)

    def _is_error_label(self, node: Node) -> bool:
        return self._has_error_label and node.kind is Kind.LABEL and node.name == "ERROR"

    def _is_guard(self, node: Node) -> bool:
        """Whether the `if` decides between going on and the error."""
        if node.kind is not Kind.IF:
            return False
        if any(self.is_doomed(branch) for branch in node.bodies):
            return True
        leaves = list(node.bodies[0].statements())[-1].kind in JUMPS
        return len(node.bodies) == 1 and leaves and self._is_doomed_after(node)

    def is_doomed(self, node: Node) -> bool:
        """Whether, once begun, the statement runs straight into `reach_error` or `abort`."""
        return self._leads_to_error(node) is True

    def _is_doomed_after(self, node: Node) -> bool:
        node = node.labelled
        if node.parent is None or node.parent.kind is not Kind.BLOCK:
            return False
        return self._first_decided(node.parent.bodies_after(node)) is True

    def _first_decided(self, nodes: Iterable[Node]) -> bool | None:
        endings = map(self._leads_to_error, nodes)
        return next((fails for fails in endings if fails is not None), None)

    def _find_error(self, node: Node) -> bool | None:
        """True if a statement fails for sure, False if it may branch or leave, else None."""
        if self._is_error_label(node):
            return True
        if node.kind is Kind.BLOCK or node.kind in LABELS:
            return self._first_decided(node.bodies)
        if node.kind is Kind.GOTO:
            return self._label_fails(node)
        if node.kind in JUMPS or node.kind in CONSTRUCTS:
            return False
        callee, *rest = self._tokens.within(node.span) or [b""]
        asserts_false = callee in self._checks and rest == [b"(", b"0", b")"]
        return True if (callee in self._fatal and rest[:1] == [b"("]) or asserts_false else None

    def _label_fails(self, goto: Node) -> bool:
        label = goto.target
        if label is None or label.parent is None:
            return False
        if self._is_error_label(label):
            return True
        label = label.labelled
        siblings = (
            label.parent.bodies if label.parent and label.parent.kind is Kind.BLOCK else [label]
        )
        for node in siblings[siblings.index(label) :]:
            # Stopping at a further goto keeps a cycle of them from recursing without end.
            if any(inner.kind is Kind.GOTO for inner in node.statements()):
                return False
            if (found := self._leads_to_error(node)) is not None:
                return found
        return False


def _is_convention(word: bytes) -> bool:
    """`__VERIFIER_atomic_*` functions are the program's own code, which merely runs atomically."""
    own = word.startswith(b"__VERIFIER_atomic_") and not word.endswith((b"_begin", b"_end"))
    return word.startswith(b"__VERIFIER_") and not word.startswith(_NONDET) and not own


class _Names(NamedTuple):
    conventions: frozenset[bytes]
    inputs: frozenset[bytes]
    macros: dict[bytes, set[bytes]]
    """The macros of the program and its local headers, with the words in each."""
    conventional_macros: frozenset[bytes]


@lru_cache(maxsize=2)  # each function of a project's file has a specification of its own
def _names_in(tokens: Tokens, headers: tuple[bytes, ...]) -> _Names:
    macros: dict[bytes, set[bytes]] = {}
    for word in (*tokens.words, *(word for header in headers for word in Tokens(header).words)):
        if word.startswith(b"#") and (found := _DEFINE.match(word)):
            macros.setdefault(found[1], set()).update(Tokens(found[2].replace(b"#", b" ")).words)
    words = tokens.vocabulary
    return _Names(
        frozenset(filter(_is_convention, words)),
        frozenset(word for word in words.union(*macros.values()) if word.startswith(_NONDET)),
        macros,
        frozenset(name for name, used in macros.items() if any(map(_is_convention, used))),
    )


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and span.start < merged[-1].end:
            merged[-1] = Span(merged[-1].start, max(merged[-1].end, span.end))
        else:
            merged.append(span)
    return merged


def named_functions(program: Program) -> set[bytes]:
    """The functions that pragmas name. Raises DoesNotCompile for a wrong or misplaced pragma."""
    for name, text in program.source.headers.items():
        if PRAGMA.search(text) and any(map(PRAGMA.match, Tokens(text).words)):
            raise DoesNotCompile(f"{name}: put #pragma vfit into the program, not into a header")
    if not _mentions_pragma(program.text):
        return set()
    names = set[bytes]()
    for word, start in zip(program.tokens.words, program.tokens.starts, strict=True):
        if not PRAGMA.match(word) or program.is_inactive(start):
            continue
        where = f"line {program.line(start)}"
        if not (form := _FORM.fullmatch(b" ".join(Tokens(word[1:]).words))):
            raise DoesNotCompile(f"{where}: expected #pragma vfit specification(FUNCTION, ...)")
        names.update(form[1].split(b" , "))
        if unknown := names - {function.name.encode() for function in program.all_functions}:
            raise DoesNotCompile(f"{where}: the file defines no function {min(unknown).decode()}")
    return names


@lru_cache(maxsize=2)  # each function of a project's file asks
def _mentions_pragma(text: bytes) -> bool:
    return bool(PRAGMA.search(text))


def require_clear_failures(program: Program) -> None:
    """Raises InputError unless a verifier and a native run would notice just its failures."""
    failure = program.failure
    if program.source.headers:
        program = Program(Source(program.source.flattened(), program.source.data_model))
    active = bytearray(program.text)
    for span in program.inactive:
        active[span.start : span.end] = re.sub(rb"[^\n]", b" ", active[span.start : span.end])
    if _marking(bytes(active)) != _marking(program.text):
        raise InputError("an inactive #if branch marks failures in another way; remove that branch")
    if fails_in_two_ways(program.text):
        raise InputError("it calls both reach_error and __VERIFIER_error; use one of them")
    if failure is Property.ERROR_LABEL:
        _require_labels_found(program)


def _require_labels_found(program: Program) -> None:
    found = error_labels(program.text)
    for label in filter(None, (function.labels.get("ERROR") for function in program.functions)):
        span = label.span
        is_found = any(span.start < end <= span.end for end in found)
        if not (is_found or program.macro_at(span.start)):
            raise InputError(f"line {program.line(span.start)}: put braces around the label ERROR")


def _marking(text: bytes) -> tuple[object, ...]:
    code = code_only(text)
    defined = (defines(code, name) for name in ("reach_error", "__VERIFIER_error"))
    return property_of(text), fails_in_two_ways(text), *defined
