"""Adds marks and switches to a program's text. It only inserts, so the base's code stays whole."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

from vfit.runners.core import own_text
from vfit.runners.marks import Marks
from vfit.runners.switches import Slot, Switch, list_items
from vfit.spectra.places import MAX_LINES
from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node
from vfit.syntax.program import Program
from vfit.syntax.tokens import Span
from vfit.syntax.truth import is_executable
from vfit.tasks.edit import Edit
from vfit.tasks.source import BOM

_PRELUDE, _ANY_MUTANT = own_text("single_file/prelude.h"), own_text("single_file/any_mutant.h")

Wrapper = tuple[Span, bytes, bytes]
"""Code, and what to put before and after it."""


def instrument(
    marks: Marks,
    switches: Mapping[int, list[Switch]],
    number: Callable[[int], int | None] = lambda mark: mark,
    wrappers: Iterable[Wrapper] = (),
    prelude: bytes = _PRELUDE,
) -> bytes:
    """`switches` is by variant, from 1. `number` renames a mark, or leaves an operand's out.

    The wrappers go inside of the marks. Of two around the same span, the later is the inner one.
    """
    text = _marked(marks, switches, number)
    for wrapper in wrappers:
        text.wrap(*wrapper)
    return prelude + text.applied_to(marks.program.parsed_text).removeprefix(BOM)


def any_mutant(marks: Marks, switches: Mapping[int, list[Switch]]) -> bytes:
    """A program for a verifier, without marks, which may run as the base or as any variant."""
    text, program = _marked(marks, switches, lambda mark: None), marks.program
    for main in (function for function in program.functions if function.name == "main"):
        text.insert(main.bodies[0].span.start + 1, b" __vfit_choose ")
    switched = text.applied_to(program.parsed_text).removeprefix(BOM)
    return _ANY_MUTANT + re.sub(rb"__vfit_on\[(\d+)\]", rb"(__vfit_chosen == \1)", switched)


def switched_body(
    program: Program, switches: Mapping[int, list[Switch]], tag: bytes, indent: int
) -> bytes:
    """The body of a program's one function, with switches and no marks. Errors in it name `tag`.

    The compiler counts its coverage, so all of the program's code keeps its line, and its column
    but for the `indent`. The code of the switches lies beyond the last line.
    """

    def tagged(variant: int, switch: Switch) -> bytes:
        # After a jump in the very same column, the original would get no row in the line table.
        start = _position(program, switch.node.span.start, indent + 1, b"variant-%d" % variant)
        return b'%s%s\n#line %d "%s"\n' % (start, switch.text, MAX_LINES, tag)

    text, function = _Text(switches, tagged), program.functions[0]
    switched = {switch.node.statement for parts in switches.values() for switch in parts}
    for node in filter(switched.__contains__, function.statements()):
        text.add_statement(node, None)
    parts, done = [], function.bodies[0].span.start
    for offset, inserted in text.insertions():
        parts += [_in_place(program, Span(done, offset), indent, tag)] if done < offset else []
        parts.append(b"\n#line %d\n%s" % (MAX_LINES, inserted))
        done = offset
    return b"".join(
        [*parts, _in_place(program, Span(done, function.bodies[0].span.end), indent, tag)]
    )


def edited_body(program: Program, edit: Edit, tag: bytes, indent: int) -> bytes:
    """The body of a program's one function with an edit made, and otherwise as `switched_body`."""
    body = program.functions[0].bodies[0].span
    before, after = Span(body.start, edit.start), Span(edit.end, body.end)
    return (
        _in_place(program, before, indent, tag)
        + edit.replacement
        + _in_place(program, after, indent, tag)
    )


def _position(program: Program, offset: int, indent: int, tag: bytes) -> bytes:
    """Text after which the compiler takes itself to be at this offset."""
    line = program.line(offset)
    column = indent + offset - program.line_span(line).start
    return b'\n#line %d "%s"\n%s' % (line, tag, b" " * column)


def _in_place(program: Program, span: Span, indent: int, tag: bytes) -> bytes:
    parts, done, line = (
        [_position(program, span.start, indent, tag)],
        span.start,
        program.line(span.start),
    )
    for token in program.tokens.range(span) if indent else ():
        start = program.tokens.starts[token]
        if program.line(start) > line:
            parts += [program.parsed_text[done:start], b" " * indent]
            done, line = start, program.line(start)
    return b"".join([*parts, program.parsed_text[done : span.end]])


def _marked(
    marks: Marks, switches: Mapping[int, list[Switch]], number: Callable[[int], int | None]
) -> "_Text":
    def tagged(variant: int, switch: Switch) -> bytes:
        line = marks.program.line(switch.node.span.start)
        return b'\n#line %d "variant-%d"\n%s\n#line %d "base"\n' % (
            line,
            variant,
            switch.text,
            line,
        )

    text = _Text(switches, tagged)
    numbers = {node: number(mark) for mark, node in enumerate(marks.statements)}
    for function in marks.program.functions:
        for node in function.statements():
            if node.parent is function and marks.program.macro_at(node.span.start) is None:
                text.insert(node.span.start + 1, b" __vfit_frame ")
            elif node is not function and not node.continues_macro:
                text.add_statement(node, numbers.get(node))
    for mark, operand in enumerate(marks.operands, len(marks.statements)):
        if (renamed := number(mark)) is not None:
            text.wrap(operand.span, b"(__vfit_cover(%d), " % renamed, b")")
    return text


def blamed_variants(log: str) -> set[int]:
    """The variants in whose text the compiler found an error, or else led a template to one."""
    erring, instantiating = (
        {int(found) for found in re.findall(rf"^variant-([1-9]\d*):\d+:\d+: {what}", log, re.M)}
        for what in ("(?:fatal )?error", "note: in instantiation of")
    )
    return erring or instantiating


def blamed_lines(log: str, variant: int) -> set[int]:
    """The lines of a variant's text on which the compiler found an error."""
    return set(map(int, re.findall(rf"^variant-{variant}:(\d+):\d+: (?:fatal )?error", log, re.M)))


class _Text:
    """What is inserted into a program's text."""

    def __init__(
        self, switches: Mapping[int, list[Switch]], tagged: Callable[[int, Switch], bytes]
    ) -> None:
        """`tagged` gives a switch's text in a form whose errors name its variant."""
        self._insertions: list[tuple[int, int, bytes]] = []
        self._choices: dict[tuple[Slot, Node], list[tuple[int, bytes]]] = defaultdict(list)
        for variant, parts in switches.items():
            for switch in parts:
                self._choices[switch.slot, switch.node].append((variant, tagged(variant, switch)))
        self._has_values = any(slot is Slot.VALUE for slot, _ in self._choices)

    def insert(self, offset: int, text: bytes) -> None:
        self._insertions.append((offset, len(self._insertions) + 1, text))

    def wrap(self, span: Span, before: bytes, after: bytes) -> None:
        """Puts text around a span. At one offset closers come first, the innermost ahead."""
        self.insert(span.start, before)
        self._insertions.append((span.end, -len(self._insertions), after))

    def insertions(self) -> Iterator[tuple[int, bytes]]:
        return ((offset, inserted) for offset, _, inserted in sorted(self._insertions))

    def applied_to(self, text: bytes) -> bytes:
        parts, done = [], 0
        for offset, inserted in self.insertions():
            parts += [text[done:offset], inserted]
            done = offset
        return b"".join([*parts, text[done:]])

    def add_statement(self, node: Node, mark: int | None) -> None:
        callee = b"__vfit_hit" if is_executable(node) else b"__vfit_cover"
        hit = b"" if mark is None else b"%s(%d)" % (callee, mark)
        if node.kind is Kind.DECLARATION:
            unset = [
                local for local in node.variables if local.is_automatic and not local.initializer
            ]
            macro = node.program.macro_at(node.span.start)
            if macro and macro.holds(node.span):  # the rest of the macro may set or use them
                unset = []
            fresh = [
                b"__vfit_fresh(%s);" % local.name.encode()
                for local in unset
                if not local.is_register
            ]
            self.wrap(node.whole, hit + b";" if hit else b"", b"".join(fresh))
            self._add_initializers(node)
            return
        # A prefix that ends in `else` needs no closing brace, and cannot capture a later `else`.
        tests = [b"__vfit_on[%d]" % variant for variant, _ in self._choices[Slot.SKIP, node]]
        if hit and (node.condition is None or node.kind is Kind.FOR):
            tests.append(hit)
        if tests:
            self.insert(node.span.start, b" if (%s) {} else " % b" || ".join(tests))
        for variant, text in self._choices[Slot.STATEMENT, node]:
            self.insert(node.span.start, b"if (__vfit_on[%d]) {%s} else " % (variant, text))
        if node.kind is Kind.FOR:
            self._add_for_header(node, hit)
        if node.condition is not None:
            self.wrap(node.condition.span, b"(%s, " % hit if hit else b"(", b")")
            self._choose(Slot.CONDITION, node.condition, b"!!")
            self._choose(Slot.VALUE, node.condition, b"")

    def _add_for_header(self, loop: Node, hit: bytes) -> None:
        for part in loop.children[:-1]:
            self._choose(Slot.EFFECT, part, b"(void)")
            self._add_initializers(part)
        if loop.condition is None and hit:
            tokens = loop.program.tokens
            semicolons = [index for index in tokens.range(loop.head) if tokens.words[index] == b";"]
            if len(semicolons) == 2 and semicolons[0] + 1 == semicolons[1]:
                self.insert(tokens.starts[semicolons[1]], b"!" + hit)

    def _add_initializers(self, declaration: Node) -> None:
        for variable in declaration.variables:
            if variable.initializer is not None:
                cast = b"(__typeof__(%s))" % variable.name.encode()
                self._choose(Slot.INITIALIZER, variable.initializer, cast)
                self._choose(Slot.VALUE, variable.initializer, b"")
        for item in list_items(declaration) if self._has_values else []:
            self._choose(Slot.VALUE, item, b"")

    def _choose(self, slot: Slot, node: Node, convert: bytes) -> None:
        """Inserts a choice whose alternatives are converted singly, lest `?:` change their type."""
        if choices := self._choices[slot, node]:
            tests = (
                b"__vfit_on[%d] ? %s(%s) : " % (variant, convert, text) for variant, text in choices
            )
            self.wrap(node.span, b"(%s%s(" % (b"".join(tests), convert), b"))")
