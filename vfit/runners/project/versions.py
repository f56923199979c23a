"""The texts that each function of a project has in one build, and the source files that hold them.

A faulty project differs from the project in a few functions. So a function's body is compiled once
for each such text, behind a switch. A small mutant of any of those is a switch inside it where that
works, and else one more copy of the body.
"""

import gc
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from importlib.resources import files

from vfit.errors import VfitError
from vfit.runners.instrument import blamed_variants, instrument_body
from vfit.runners.marks import Marks
from vfit.runners.switches import Switch, switches_for
from vfit.syntax.change import classify, place_of
from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node
from vfit.syntax.probes import Probes
from vfit.syntax.program import Program
from vfit.syntax.tokens import Span
from vfit.syntax.truth import Elements
from vfit.tasks.edit import Edit
from vfit.tasks.source import BOM

BUGS_PER_BUILD = 30
"""Each holds a parse of its whole file, which takes 50 MB and more in C++."""

_PRELUDE = files(__package__).joinpath("prelude.h").read_bytes()
_TAG = re.compile(rb'^(#line \d+) "variant-\d+"$', re.MULTILINE)
_COMPILE_TIME = {b"constexpr", b"consteval"}


class OutsideFunctions(VfitError):
    pass


@dataclass(eq=False)
class Mutant:
    edit: Edit
    number: int
    """Its switch."""
    sites: list[int]
    """The marks of the statements that it changes."""
    switches: list[Switch] | None
    """None if it has a copy of the body."""
    is_viable: bool = True


@dataclass(eq=False)
class Version:
    """One text of one function."""

    file: str
    program: Program
    """With this function alone."""
    number: int
    """By which the compiler's errors name it. It is 0 until it is part of the build."""
    switch: int
    """Shared by all changed functions of one faulty project. The project's own text has none."""
    first_mark: int
    format_version: int
    mutants: dict[Edit, Mutant] = field(default_factory=dict)
    others: list["Version"] = field(default_factory=list)
    """Of the project's own text: the function's other versions."""
    is_viable: bool = True
    """If not, it does not compile with marks."""
    _probes: dict[int, Probes] = field(default_factory=dict)

    @property
    def body(self) -> Node:
        return self.program.functions[0].bodies[0]

    @property
    def first_line(self) -> int:
        return self.program.line(self.body.span.start)

    @cached_property
    def name(self) -> str:
        return f"{self.file}:{self.program.functions[0].full_name}"

    @cached_property
    def marks(self) -> Marks:
        return Marks(self.program)

    @cached_property
    def elements(self) -> Elements:
        return Elements(self.program, self.format_version)

    def probes(self, seed: int) -> Probes:
        if seed not in self._probes:
            self._probes[seed] = Probes(self.elements, seed)
        return self._probes[seed]

    def mark_of(self, statement: Node) -> int:
        return self.first_mark + self.marks.at[statement.head.start]


class Versions:
    def __init__(self, programs: dict[str, Program], format_version: int) -> None:
        self.programs, self.format_version = programs, format_version
        self.all: list[Version] = []
        self.mark_count = 0
        self._numbers = itertools.count(1)
        self.own = [
            self._add(self._version(file, program, each))
            for file, program in programs.items()
            for each in _functions(program)
        ]
        """The project's own texts. A function that can run at compile time has none."""

    def at(self, file: str, span: Span) -> Version | None:
        inside = Span(span.start - 1, span.end + 1)
        return next((v for v in self.own if v.file == file and v.body.span.holds(inside)), None)

    def add_text(self, file: str, text: bytes, switch: int) -> dict[Version, Version]:
        """For each function of a file: its own version, and the one that it has in another text.

        Those that differ from their own are compiled, behind the switch.
        """
        program = self.programs[file]
        changed = Program(program.source.with_text(text), program.compilation)
        if _outside_bodies(changed) != _outside_bodies(program):
            raise OutsideFunctions(f"the change to {file} is not within its functions")
        owns, found = (own for own in self.own if own.file == file), {}
        for own, function in zip(owns, _functions(changed), strict=True):
            found[own] = self._version(file, changed, function, switch)
            if found[own].body.text != own.body.text:
                own.others.append(self._add(found[own]))
        return found

    def new_switch(self) -> int:
        return next(self._numbers)

    def drop_others(self) -> None:
        """Forgets the versions that `add_text` made, and frees their parses."""
        for own in self.own:
            own.others.clear()
        self.all = list(self.own)
        self.mark_count = sum(len(own.marks.statements) for own in self.own)
        gc.collect()  # it does not see how much libclang holds

    def add_mutant(self, version: Version, edit: Edit) -> Mutant:
        if edit not in version.mutants:
            program, change = version.program, classify(version.program, edit)
            sites = version.marks.touching(place_of(change, program)) if change else []
            marks = [
                version.first_mark + each for each in sites or range(len(version.marks.statements))
            ]
            switches = switches_for(change, program) if change else None
            version.mutants[edit] = Mutant(edit, self.new_switch(), marks, switches)
        return version.mutants[edit]

    def text_of(self, file: str, tagged: bool) -> bytes:
        """The file with all its versions and mutants.

        If `tagged`, the compiler's errors name the one that they are in, but so does `__FILE__`.
        """
        program, parts, done = self.programs[file], [], 0
        for own in (each for each in self.own if each.file == file and each.is_viable):
            bodies = [
                body for each in (*own.others, own) if each.is_viable for body in _bodies(each)
            ]
            choice = (
                b"".join(b"if (__vfit_on[%d]) %s else " % each for each in bodies[:-1])
                + bodies[-1][1]
            )
            line = b'\n#line %d "variant-0"\n' % program.line(own.body.span.end - 1)
            parts += [program.text[done : own.body.span.start], b"{", choice, line, b"}"]
            done = own.body.span.end
        text = _PRELUDE + b"#line 1\n" + b"".join([*parts, program.text[done:]]).removeprefix(BOM)
        return text if tagged else _TAG.sub(rb"\1", text)

    def blame(self, log: str) -> bool:
        """Backs off where the compiler found errors, and says whether it could."""
        blamed, changed = blamed_variants(log), False
        for version in self.all:
            guilty = [m for m in version.mutants.values() if m.number in blamed and m.is_viable]
            if version.number in blamed and not guilty:
                guilty = [m for m in version.mutants.values() if m.switches]
                changed |= version.is_viable
                version.is_viable &= bool(guilty)
            for mutant in guilty:
                mutant.is_viable, mutant.switches = mutant.switches is not None, None
            changed |= bool(guilty)
        return changed

    def _version(self, file: str, program: Program, function: Node, switch: int = 0) -> Version:
        only = program.only(function)
        return Version(file, only, 0, switch, self.mark_count, self.format_version)

    def _add(self, version: Version) -> Version:
        version.number = self.new_switch()
        self.all.append(version)
        self.mark_count += len(version.marks.statements)
        return version


def _outside_bodies(program: Program) -> list[list[bytes]]:
    bodies = (function.bodies[0].span for function in _functions(program))
    ends = [0, *(at for body in bodies for at in (body.start, body.end)), len(program.text)]
    return [program.tokens.within(Span(*each)) for each in zip(ends[::2], ends[1::2], strict=True)]


def _functions(program: Program) -> Iterator[Node]:
    for function in program.functions:
        body = function.bodies[0] if function.bodies else None
        if body and body.kind is Kind.BLOCK and body.text[:1] + body.text[-1:] == b"{}":
            head = program.tokens.within(Span(function.span.start, body.span.start))
            if _COMPILE_TIME.isdisjoint(head):
                yield function


def _bodies(version: Version) -> Iterator[tuple[int, bytes]]:
    """Each with its switch. The version's own comes last."""
    names = ", ".join(version.body.labels).encode()
    opening = b"{ __label__ %s; " % names if names else b"{ "
    mutants = [each for each in version.mutants.values() if each.is_viable]
    switches = {each.number: each.switches for each in mutants if each.switches}
    none: dict[int, list[Switch]] = {}
    copies = [(each.number, none, each.edit) for each in mutants if not each.switches]
    for number, inside, edit in (*copies, (version.number, switches, None)):
        body = instrument_body(
            version.marks, inside, version.first_mark, b"variant-%d" % number, edit
        )
        yield number if edit else version.switch, opening + body + b"}"
