"""k-induction as a change to the program, so that a bounded search can prove an endless loop.

A loop runs k rounds as it is. Then each variable that it assigns takes any value, k more rounds
are assumed to go without a failure or an exit, and one last round is checked. Whatever a run of
the program does in a later round, a run of the changed program does in that last one. So a proof
carries over, and a failure means nothing.

That holds only if all that a round can change is known, and if the loop has one entry. Any other
loop is left as it is, and the search must then reach its end.
"""

import subprocess
from collections.abc import Iterator
from functools import cache

from vfit.syntax.compiler import clang, dialect
from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node
from vfit.syntax.program import Program
from vfit.syntax.tokens import ASSIGNMENTS
from vfit.tasks.convention import NONDET
from vfit.tasks.source import DataModel, Source
from vfit.verify.models import CONVENTIONS, OUTPUT

_HIDDEN_WRITES = (b"__builtin_va", b"__atomic", b"__c11_atomic")


class _UnknownWrites(Exception):
    pass


def with_induction(text: bytes, data_model: DataModel) -> bytes | None:
    """The text with the macros of drivers/induction.h on its loops, or None if no loop fits."""
    command = [clang(), *dialect(data_model), "-w", "-E", "-P", "-x", "c", "-"]
    text = subprocess.run(command, input=text, capture_output=True, check=True).stdout
    program = Program(Source(text, data_model))
    writes = _Writes(program)
    insertions = []
    for function in program.functions:
        for loop in function.statements():
            if loop.kind in (Kind.WHILE, Kind.DO, Kind.FOR) and _has_one_entry(loop):
                try:
                    insertions += list(_insertions(loop, writes.of_loop(loop)))
                except _UnknownWrites:
                    continue
    # Where two meet, one loop closes before the next one opens.
    for offset, inserted in sorted(insertions, reverse=True):
        text = text[:offset] + inserted + text[offset:]
    return text if insertions else None


def _insertions(loop: Node, variables: list[str]) -> Iterator[tuple[int, bytes]]:
    forgetting = " ".join(f"VFIT_FORGET({name})" for name in variables)
    head = f"VFIT_ROUND({forgetting}), ".encode()
    yield loop.span.start, b" VFIT_OPEN "
    yield loop.whole.end, b" VFIT_CLOSE "
    if loop.condition:
        yield loop.condition.span.start, head
        return
    tokens = loop.program.tokens
    semicolons = [at for at in tokens.range(loop.head) if tokens.words[at] == b";"]
    if len(semicolons) != 2 or semicolons[0] + 1 != semicolons[1]:
        raise _UnknownWrites
    yield tokens.starts[semicolons[1]], head + b"1"


def _has_one_entry(loop: Node) -> bool:
    """Whether no `goto` or `switch` from outside can lead into it."""
    tokens, inside = loop.program.tokens, list(loop.walk())
    labels = {node.name.encode() for node in inside if node.kind is Kind.LABEL}
    within = tokens.range(loop.whole)
    for at in tokens.range(loop.function.span) if labels else ():
        target = tokens.word(at + 1)
        if tokens.words[at] == b"goto" and (
            target == b"*" or (target in labels and at not in within)
        ):
            return False
    switches = (
        next(outer for outer in node.ancestors() if outer.kind is Kind.SWITCH)
        for node in inside
        if node.kind is Kind.CASE
    )
    return all(loop.span.holds(switch.span) for switch in switches)


class _Writes:
    """What loops assign, found by names, which errs towards too many. Raises _UnknownWrites."""

    def __init__(self, program: Program) -> None:
        self._functions = {function.name: function for function in program.functions}
        self._globals = {variable.name for variable in program.globals}
        self._direct = cache(_assigned_and_called)

    def of_loop(self, loop: Node) -> list[str]:
        """The variables that outlast a round, and that a round may assign."""
        assigned, waiting = map(set, self._direct(loop))
        called = set()
        while waiting:
            called.add(name := waiting.pop())
            if name in self._functions:
                more, callees = self._direct(self._functions[name])
                assigned |= more & self._globals
                waiting |= callees - called
            elif name not in CONVENTIONS | OUTPUT and not _returns_input(name):
                raise _UnknownWrites
        visible = {one.name: one for one in (loop.condition or loop.bodies[0]).visible_variables()}
        if any(name not in visible or visible[name].parent for name in assigned & self._globals):
            raise _UnknownWrites  # the loop cannot name that global
        own = {node.name for node in loop.walk() if node.kind is Kind.VARIABLE}
        if not assigned <= own | visible.keys():
            raise _UnknownWrites
        variables = [visible[name] for name in sorted(assigned) if name in visible]
        for variable in variables:
            if variable.is_read_only or not (variable.is_integer or variable.is_floating):
                raise _UnknownWrites
        return [variable.name for variable in variables]


def _assigned_and_called(code: Node) -> tuple[frozenset[str], frozenset[str]]:
    tokens, assigned, called = code.program.tokens, set(), set()
    if any(word.startswith(_HIDDEN_WRITES) for word in tokens.within(code.span)):
        raise _UnknownWrites
    for node in code.walk():
        if node.kind is Kind.VARIABLE and not node.is_automatic:
            raise _UnknownWrites
        if node.kind is Kind.BINARY and not node.operator:
            raise _UnknownWrites  # a pragma stands beside it
        if node.operator in ASSIGNMENTS or node.step:
            assigned.add(_name(node.children[0]))
        elif node.kind is Kind.CALL:
            if node.children[0].bare.variable:
                raise _UnknownWrites  # a call through a pointer
            called.add(_name(node.children[0]))
    return frozenset(assigned), frozenset(called)


def _name(expression: Node) -> str:
    if expression.bare.kind is not Kind.NAME:
        raise _UnknownWrites
    return expression.bare.name


def _returns_input(function: str) -> bool:
    return function.startswith(NONDET) and function != f"{NONDET}memory"
