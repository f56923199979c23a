"""One text of a function with its mutants, and the code that switches among such texts."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from vfit.runners.core import own_text
from vfit.runners.instrument import edited_body, switched_body
from vfit.runners.project.line_tables import with_true_lines
from vfit.runners.switches import Switch
from vfit.spectra.places import MAX_LINES
from vfit.syntax.kinds import label_names
from vfit.syntax.node import Node
from vfit.syntax.probes import Probes
from vfit.syntax.program import Program
from vfit.syntax.tokens import CONDITIONAL
from vfit.syntax.truth import Elements
from vfit.tasks.edit import Edit
from vfit.tasks.source import BOM

_PRELUDE = own_text("project/prelude.h")
_TAG = re.compile(rb'^(#line \d+) "variant-\d+"$', re.MULTILINE)
_SWITCH = re.compile(rb"__vfit_on\[(\d+)\]")


@dataclass(eq=False)
class Mutant:
    edit: Edit
    number: int
    """The number of its switch."""
    switches: list[Switch] | None
    """The switches in the body, or None if it has a copy of the body."""
    is_viable: bool = True


@dataclass(eq=False)
class Body:
    """One text of one function, in one configuration."""

    file: str
    name: str
    whole: Program
    """The parse of its file."""
    program: Program
    """The parse with this function alone."""
    number: int
    """The number by which the compiler's errors name it."""
    switch: int = 0
    """The faulty project that has this text, or 0 for the project's own."""
    indent: int = 0
    mutants: dict[Edit, Mutant] = field(default_factory=dict)
    others: list["Body"] = field(default_factory=list)
    """The texts that faulty projects have in place of the project's own."""
    alike: list["Body"] = field(default_factory=list)
    """The same text in each configuration, this one included."""
    is_viable: bool = True
    """Whether it compiles when it is rewritten, as far as is known."""
    _probes: dict[int, Probes] = field(default_factory=dict)

    @property
    def node(self) -> Node:
        return self.program.functions[0].bodies[0]

    @cached_property
    def lines(self) -> range:
        span = self.node.span
        return range(self.program.line(span.start), self.program.line(span.end - 1) + 1)

    @cached_property
    def labels(self) -> list[str]:
        return label_names(self.node.cursor)

    @cached_property
    def directives(self) -> list[int]:
        """The tokens that are conditional directives. Each starts a *branch* of that number."""
        tokens = self.program.tokens
        return [at for at in tokens.range(self.node.span) if CONDITIONAL.match(tokens.words[at])]

    @cached_property
    def branches(self) -> set[int]:
        """The branches in which this configuration has code."""
        nodes = self.node.walk() if self.directives else ()
        return {self._branch_at(node.span.start) for node in nodes}

    def compiles(self, offset: int) -> bool:
        """False in a branch that only other configurations take."""
        branch = self._branch_at(offset)
        return branch in self.branches or all(branch not in body.branches for body in self.alike)

    def switched_on(self, lines: set[int], others: Sequence[Mutant]) -> list[Mutant]:
        """The mutants with a switch in a statement on these lines, unless one of `others` has."""

        def is_there(mutant: Mutant) -> bool:
            heads = (
                (switch.node.statement or switch.node).head for switch in mutant.switches or ()
            )
            spans = (
                range(self.program.line(head.start), self.program.line(head.end - 1) + 1)
                for head in heads
            )
            return mutant.is_viable and any(not lines.isdisjoint(span) for span in spans)

        return [] if any(map(is_there, others)) else list(filter(is_there, self.mutants.values()))

    def first_compiling(self, offset: int) -> "Body":
        """The first configuration that compiles the code at an offset."""
        return next(body for body in self.alike if body.compiles(offset))

    @cached_property
    def elements(self) -> Elements:
        return Elements(self.program)

    def probes(self, seed: int) -> Probes:
        if seed not in self._probes:
            self._probes[seed] = Probes(self.elements, seed)
        return self._probes[seed]

    @property
    def is_rewritten(self) -> bool:
        has_mutants = any(mutant.is_viable for mutant in self.mutants.values())
        return self.is_viable and (has_mutants or any(other.is_viable for other in self.others))

    def _branch_at(self, offset: int) -> int:
        return bisect_right(self.directives, self.program.tokens.index(offset) - 1) - 1


def switched_file(program: Program, owns: Sequence[Body], tagged: bool) -> bytes:
    """The text of a file, with the copies and mutants of its own bodies behind switches."""
    parts, done = [], 0
    rewritten = {own.node.span: own.alike for own in owns if own.is_rewritten}
    for span, alike in sorted(rewritten.items()):
        line = program.line(span.end - 1)
        column = span.end - 1 - program.line_span(line).start
        closer = b'\n#line %d "variant-0"\n%s}' % (line, b" " * column)
        parts += [program.text[done : span.start], b"{", _by_branches(alike), closer]
        done = span.end
    text = with_true_lines(b"".join([*parts, program.text[done:]]))
    if not parts:
        return text
    text = _SWITCH.sub(rb"(\g<0> && __vfit_stays_on(\1))", text)  # a run may fork there
    text = _PRELUDE + b"#line 1\n" + text.removeprefix(BOM)
    return text if tagged else _TAG.sub(rb"\1", text)


def _by_branches(alike: Sequence[Body]) -> bytes:
    """Makes the preprocessor keep the configuration whose branches it takes, or else the first.

    The body's directives are repeated in front, each with a macro that notes if it is taken.
    """
    first, *others = alike
    if not others:
        return _choice(first)
    lines = [b"", *(b"#undef __vfit_branch_%d" % at for at in range(len(first.directives)))]
    for at, token in enumerate(first.directives):
        lines += [first.program.tokens.words[token], b"#define __vfit_branch_%d" % at]
    differing = sorted({at for body in others for at in body.branches ^ first.branches})
    lines.append(b"#if 0")
    for body in others:
        tests = (b"defined(__vfit_branch_%d) == %d" % (at, at in body.branches) for at in differing)
        lines += [b"#elif " + b" && ".join(tests), _choice(body)]
    return b"\n".join([*lines, b"#else", _choice(first), b"#endif"])


def _choice(own: Body) -> bytes:
    """The code that chooses among all the texts that a function has in one configuration."""
    if not own.is_viable:
        return switched_body(own.program, {}, b"variant-0", 0)
    bodies = (body for body in (*own.others, own) if body.is_viable)
    *others, (_, last) = (text for body in bodies for text in _texts(body))
    hidden = b"\n#line %d\n" % MAX_LINES
    tests = (b"%sif (__vfit_on[%d]) %s else " % (hidden, switch, text) for switch, text in others)
    # Without code between them, the last text may share its first row with a copy's last.
    divider = hidden + b"if (*__vfit_on & 0) {} else " if others else b""
    return b"".join([*tests, divider, last])


def _texts(body: Body) -> Iterator[tuple[int, bytes]]:
    """The copies for a body's mutants and then the body itself, each with its switch."""
    mutants = [mutant for mutant in body.mutants.values() if mutant.is_viable]
    labels = ", ".join(body.labels).encode()
    block = b"{ __label__ " + labels + b"; %s}" if labels else b"{ %s}"
    for mutant in mutants:
        if not mutant.switches:
            tag = b"variant-%d" % mutant.number
            yield mutant.number, block % edited_body(body.program, mutant.edit, tag, body.indent)
    switches = {mutant.number: mutant.switches for mutant in mutants if mutant.switches}
    tag = b"variant-%d" % body.number
    yield body.switch, block % switched_body(body.program, switches, tag, body.indent)
