"""Adds marks and switches to a program's text. It only inserts, so the base's code stays whole."""

import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from importlib.resources import files

from vfit.runners.marks import Marks
from vfit.runners.switches import Slot, Switch, list_items
from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node
from vfit.syntax.tokens import Span
from vfit.syntax.truth import is_executable
from vfit.tasks.edit import Edit
from vfit.tasks.source import BOM

_PRELUDE = files(__package__).joinpath("single_file/prelude.h").read_bytes()
_ANY_MUTANT = files(__package__).joinpath("single_file/any_mutant.h").read_bytes()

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
    text = _marked(marks, switches, number, b"base")
    for wrapper in wrappers:
        text.wrap(*wrapper)
    whole = Span(0, len(marks.program.text))
    return prelude + text.applied_to(marks.program.parsed_text, whole).removeprefix(BOM)


def any_mutant(marks: Marks, switches: Mapping[int, list[Switch]]) -> bytes:
    """For a verifier: a program without marks, which may run as the base or as any variant."""
    text, program = _marked(marks, switches, lambda mark: None, b"base"), marks.program
    for main in (each for each in program.functions if each.name == "main"):
        text.insert(main.bodies[0].span.start + 1, b" __vfit_choose ")
    switched = text.applied_to(program.parsed_text, Span(0, len(program.text))).removeprefix(BOM)
    return _ANY_MUTANT + re.sub(rb"__vfit_on\[(\d+)\]", rb"(__vfit_chosen == \1)", switched)


def instrument_body(
    marks: Marks,
    switches: Mapping[int, list[Switch]],
    first_mark: int,
    tag: bytes,
    edit: Edit | None = None,
) -> bytes:
    """Of a program's one function, with an edit made if one is given. Errors in it name `tag`."""
    count = len(marks.statements)
    text = _marked(marks, switches, lambda mark: first_mark + mark if mark < count else None, tag)
    if edit:
        text.replace(
            edit,
            keeps_prefix=any(
                n.head.holds(Span(edit.start, edit.end)) and edit.replacement.strip()
                for n in marks.statements
            ),
        )
    body = marks.program.functions[0].bodies[0].span
    return b'\n#line %d "%s"\n' % (marks.program.line(body.start), tag) + text.applied_to(
        marks.program.parsed_text, body
    )


def _marked(
    marks: Marks,
    switches: Mapping[int, list[Switch]],
    number: Callable[[int], int | None],
    tag: bytes,
) -> "_Text":
    text = _Text(switches, tag)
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


class _Text:
    def __init__(self, switches: Mapping[int, list[Switch]], tag: bytes) -> None:
        self._removed = Span(0, 0)
        self._insertions: list[tuple[int, int, bytes]] = []
        self._choices: dict[tuple[Slot, Node], list[tuple[int, bytes]]] = defaultdict(list)
        for variant, parts in switches.items():
            for switch in parts:
                line = switch.node.program.line(switch.node.span.start)
                tagged = b'\n#line %d "variant-%d"\n%s\n#line %d "%s"\n' % (
                    line,
                    variant,
                    switch.text,
                    line,
                    tag,
                )
                self._choices[switch.slot, switch.node].append((variant, tagged))
        self._has_values = any(slot is Slot.VALUE for slot, _ in self._choices)

    def insert(self, offset: int, text: bytes) -> None:
        self._insertions.append((offset, len(self._insertions) + 1, text))

    def wrap(self, span: Span, before: bytes, after: bytes) -> None:
        """At one offset, what closes comes first, and what was opened last closes first."""
        self.insert(span.start, before)
        self._insertions.append((span.end, -len(self._insertions), after))

    def replace(self, edit: Edit, keeps_prefix: bool) -> None:
        """Comes last. What was inserted into the replaced text goes with it."""
        gone = range(edit.start + keeps_prefix, edit.end)
        self._insertions = [each for each in self._insertions if each[0] not in gone]
        self._insertions.append((edit.start, sys.maxsize, edit.replacement))
        self._removed = Span(edit.start, edit.end)

    def applied_to(self, text: bytes, within: Span) -> bytes:
        parts, done = [], within.start
        for offset, order, inserted in sorted(self._insertions):
            parts += [text[done:offset], inserted]
            done = self._removed.end if order == sys.maxsize else offset
        return b"".join([*parts, text[done : within.end]])

    def add_statement(self, node: Node, mark: int | None) -> None:
        callee = b"__vfit_hit" if is_executable(node) else b"__vfit_cover"
        hit = b"" if mark is None else b"%s(%d)" % (callee, mark)
        if node.kind is Kind.DECLARATION:
            unset = [each for each in node.variables if each.is_automatic and not each.initializer]
            macro = node.program.macro_at(node.span.start)
            if macro and macro.holds(node.span):  # the rest of the macro may set or use them
                unset = []
            fresh = [
                b"__vfit_fresh(%s);" % each.name.encode() for each in unset if not each.is_register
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
        """Each alternative is converted on its own, lest `?:` bring them to a common type."""
        if choices := self._choices[slot, node]:
            tests = (b"__vfit_on[%d] ? %s(%s) : " % (each, convert, text) for each, text in choices)
            self.wrap(node.span, b"(%s%s(" % (b"".join(tests), convert), b"))")
