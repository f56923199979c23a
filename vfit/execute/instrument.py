"""Adds marks and switches to a program's text. It only inserts, so the base's code stays whole."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from importlib.resources import files

from vfit.execute.marks import Marks
from vfit.execute.switches import Slot, Switch, list_items
from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node
from vfit.syntax.tokens import Span
from vfit.tasks.source import BOM

_PRELUDE = files(__package__).joinpath("prelude.h").read_bytes()


def instrument(
    marks: Marks,
    switches: Mapping[int, list[Switch]],
    number: Callable[[int], int | None] = lambda mark: mark,
) -> bytes:
    """`switches` is by variant, from 1. `number` renames a mark, or leaves an operand's out."""
    text = _Text(switches)
    numbers = {node: number(mark) for mark, node in enumerate(marks.statements)}
    operands = enumerate(marks.operands, len(marks.statements))
    for function in marks.program.functions:
        for node in function.statements():
            if node.parent is function and marks.program.macro_at(node.span.start) is None:
                text.insert(node.span.start + 1, b" __vfit_frame ")
            elif node is not function:
                text.add_statement(node, numbers.get(node))
    for mark, operand in operands:
        if (renamed := number(mark)) is not None:
            text.wrap(operand.span, b"(__vfit_operand(%d), " % renamed, b")")
    return _PRELUDE + text.applied_to(marks.program.text).removeprefix(BOM)


def blamed_variants(log: str) -> set[int]:
    """The variants in whose text the compiler found an error."""
    return {
        int(found) for found in re.findall(r"^variant-(\d+):\d+:\d+: (?:fatal )?error", log, re.M)
    }


class _Text:
    def __init__(self, switches: Mapping[int, list[Switch]]) -> None:
        self._insertions: list[tuple[int, int, bytes]] = []
        self._choices: dict[tuple[Slot, Node], list[tuple[int, bytes]]] = defaultdict(list)
        for variant, parts in switches.items():
            for switch in parts:
                tagged = b'\n#line 1 "variant-%d"\n%s\n#line 1 "base"\n' % (variant, switch.text)
                self._choices[switch.slot, switch.node].append((variant, tagged))
        self._has_values = any(slot is Slot.VALUE for slot, _ in self._choices)

    def insert(self, offset: int, text: bytes) -> None:
        self._insertions.append((offset, len(self._insertions) + 1, text))

    def wrap(self, span: Span, before: bytes, after: bytes) -> None:
        """At one offset, what closes comes first, and what was opened last closes first."""
        self.insert(span.start, before)
        self._insertions.append((span.end, -len(self._insertions), after))

    def applied_to(self, text: bytes) -> bytes:
        parts, done = [], 0
        for offset, _, inserted in sorted(self._insertions):
            parts += [text[done:offset], inserted]
            done = offset
        return b"".join([*parts, text[done:]])

    def add_statement(self, node: Node, mark: int | None) -> None:
        hit = b"" if mark is None else b"__vfit_hit(%d)" % mark
        if node.kind is Kind.DECLARATION:
            unset = [each for each in node.variables if each.is_automatic and not each.initializer]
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
            self.wrap(node.condition.span, b"(%s, " % hit, b")")
            self._choose(Slot.CONDITION, node.condition, b"!!")
            self._choose(Slot.VALUE, node.condition, b"")

    def _add_for_header(self, loop: Node, hit: bytes) -> None:
        for part in loop.children[:-1]:
            self._choose(Slot.EFFECT, part, b"(void)")
            self._add_initializers(part)
        if loop.condition is None:
            tokens = loop.program.tokens
            semicolons = [index for index in tokens.range(loop.head) if tokens.words[index] == b";"]
            if len(semicolons) == 2 and semicolons[0] + 1 == semicolons[1]:
                self.insert(tokens.starts[semicolons[1]], b"!" + hit)

    def _add_initializers(self, declaration: Node) -> None:
        for variable in declaration.variables:
            if variable.initializer is not None:
                cast = b"(__typeof__(%s))" % variable.name.encode()
                self._choose(Slot.INITIALIZER, variable.initializer, cast)
        for item in list_items(declaration) if self._has_values else []:
            self._choose(Slot.VALUE, item, b"")

    def _choose(self, slot: Slot, node: Node, convert: bytes) -> None:
        """Each alternative is converted on its own, lest `?:` bring them to a common type."""
        if choices := self._choices[slot, node]:
            tests = (b"__vfit_on[%d] ? %s(%s) : " % (each, convert, text) for each, text in choices)
            self.wrap(node.span, b"(%s%s(" % (b"".join(tests), convert), b"))")
