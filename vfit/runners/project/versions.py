"""The texts that each function of a project has in one build, and the source files that hold them.

A faulty project differs from the project in a few functions. So a function's body is compiled once
for each such text, behind a switch. A small mutant of any of those is a switch inside it where that
works, and else one more copy of the body.

A build may compile a file in several configurations, which take other `#if` branches. A text of a
function then has one version for each choice of the branches within it.
"""

import gc
import itertools
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib.resources import files
from typing import NamedTuple

from vfit.errors import VfitError
from vfit.runners.instrument import blamed_variants, instrument_body
from vfit.runners.marks import Marks
from vfit.runners.project.bodies import inclusions_of, marked_functions, outside_bodies
from vfit.runners.project.branches import Branches, by_branches
from vfit.runners.switches import Switch, switches_for
from vfit.syntax.change import classify, place_of
from vfit.syntax.node import Node
from vfit.syntax.probes import Probes
from vfit.syntax.program import Program
from vfit.syntax.project_truth import file_elements
from vfit.syntax.tokens import Span
from vfit.syntax.truth import Elements
from vfit.tasks.edit import Edit
from vfit.tasks.source import BOM
from vfit.tasks.truth import Element

BUGS_PER_BUILD = 30
"""Each holds a parse of its whole file, which takes 50 MB and more in C++."""

_PRELUDE = files(__package__).joinpath("prelude.h").read_bytes()
_TAG = re.compile(rb'^(#line \d+) "variant-\d+"$', re.MULTILINE)


class OutsideFunctions(VfitError):
    pass


class CompiledForm(NamedTuple):
    """A version or a mutant, in the form in which it is compiled."""

    file: str
    number: int
    is_switched: bool
    """If not, it has a body of its own."""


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
    """One text of one function, in one configuration."""

    file: str
    name: str
    whole: Program
    """The parse of its file."""
    program: Program
    """With this function alone."""
    number: int
    """By which the compiler's errors name it. It is 0 until it is part of the build."""
    switch: int
    """Shared by all changed functions of one faulty project. The project's own text has none."""
    first_mark: int
    mutants: dict[Edit, Mutant] = field(default_factory=dict)
    others: list["Version"] = field(default_factory=list)
    """Of the project's own text: the function's other versions."""
    alike: list["Version"] = field(default_factory=list)
    """The same text in each configuration, this one included."""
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
    def branches(self) -> Branches:
        return Branches(self.body)

    def compiles(self, offset: int) -> bool:
        """False in a branch that only other configurations take."""
        branch = self.branches.at(offset)
        return branch in self.branches.taken or all(
            branch not in each.branches.taken for each in self.alike
        )

    def first_compiling(self, offset: int) -> "Version":
        """Of those alike: the one by which a change at the offset is analysed."""
        return next(each for each in self.alike if each.compiles(offset))

    @cached_property
    def marks(self) -> Marks:
        return Marks(self.program)

    @cached_property
    def elements(self) -> Elements:
        return Elements(self.program)

    def probes(self, seed: int) -> Probes:
        if seed not in self._probes:
            self._probes[seed] = Probes(self.elements, seed)
        return self._probes[seed]

    def mark_of(self, statement: Node) -> int:
        return self.first_mark + self.marks.at[statement.head.start]

    def marks_of(self, statement: Node) -> list[int]:
        """One for each configuration that has it."""
        return [v.mark_of(statement) for v in self.alike if statement.head.start in v.marks.at]


class Versions:
    def __init__(self, parses: Mapping[str, Iterable[Program]]) -> None:
        """`parses` has each file in each of its configurations."""
        self.all: list[Version] = []
        self.mark_count = 0
        self._numbers = itertools.count(1)
        self._inclusion: dict[Program, int] = {}
        """Of each configuration: which of its unit's inclusions of the file it is."""
        self.configurations = {file: self._add_file(file, each) for file, each in parses.items()}
        """The first parse of each file, and those that show more of it."""
        self.programs = {file: each[0] for file, each in self.configurations.items()}
        self.own = list(self.all)
        """The project's own texts. A function that can run at compile time has none."""

    def is_included_again(self, file: str) -> bool:
        """Whether a unit includes it once more, and then compiles other code of it."""
        return any(self._inclusion[each] for each in self.configurations[file])

    def at(self, file: str, span: Span) -> Version | None:
        inside = Span(span.start - 1, span.end + 1)
        found = next((v for v in self.own if v.file == file and v.body.span.holds(inside)), None)
        return found and found.first_compiling(span.start)

    @cached_property
    def elements(self) -> dict[str, tuple[Element, ...]]:
        return {file: file_elements(file, parses) for file, parses in self.configurations.items()}

    def parses_of(self, file: str, text: bytes) -> list[Program]:
        """Another text of a file, in each of the file's configurations."""
        return [self._with_text(program, text) for program in self.configurations[file]]

    def add_text(self, file: str, after: list[Program], switch: int) -> dict[Version, Version]:
        """For each own version in a file, the one that its function has in another text.

        Those that differ from their own are compiled, behind the switch.
        """
        before = self.configurations[file]
        if outside_bodies(after) != outside_bodies(before):
            raise OutsideFunctions(f"the change to {file} is not within its functions")
        found = {}
        for program, changed in zip(before, after, strict=True):
            owns = {own.program.functions[0]: own for own in self.own if own.whole is program}
            for old, new in zip(marked_functions(program), marked_functions(changed), strict=True):
                if own := owns.get(old):
                    found[own] = self._version(file, own.name, changed, new, switch)
                    if found[own].body.text != own.body.text:
                        own.others.append(self._add(found[own]))
        for own, other in found.items():
            other.alike = [found[each] for each in own.alike]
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
        """It acts in each configuration that compiles the edited code."""
        if edit not in version.mutants:
            number, marks = self.new_switch(), list[int]()
            for each in (v for v in version.alike if v is version or v.compiles(edit.start)):
                program, change = each.program, classify(each.program, edit)
                sites = each.marks.touching(place_of(change, program)) if change else []
                marks += [each.first_mark + e for e in sites or range(len(each.marks.statements))]
                switches = switches_for(change, program) if change else None
                each.mutants[edit] = Mutant(edit, number, marks, switches)
        return version.mutants[edit]

    def drop_mutants(self) -> None:
        for version in self.all:
            version.mutants.clear()

    def compiled_forms(self) -> set[CompiledForm]:
        """Those that `text_of` writes."""
        viable = [version for version in self.all if version.is_viable]
        return {CompiledForm(version.file, version.number, False) for version in viable} | {
            CompiledForm(version.file, mutant.number, bool(mutant.switches))
            for version in viable
            for mutant in version.mutants.values()
            if mutant.is_viable
        }

    def text_of(self, file: str, tagged: bool) -> bytes:
        """The file with all its versions and mutants.

        If `tagged`, the compiler's errors name the one that they are in, but so does `__FILE__`.
        """
        program, parts, done = self.programs[file], [], 0
        marked = {v.body.span: v.alike for v in self.own if v.file == file and v.is_viable}
        for body, alike in sorted(marked.items()):
            choice = by_branches([(own.branches, _choice(own)) for own in alike])
            line = b'\n#line %d "variant-0"\n' % program.line(body.end - 1)
            parts += [program.text[done : body.start], b"{", choice, line, b"}"]
            done = body.end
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
        mutants = [mutant for version in self.all for mutant in version.mutants.values()]
        lost = {mutant.number for mutant in mutants if not mutant.is_viable}
        for mutant in mutants:  # it must compile in every configuration
            mutant.is_viable = mutant.number not in lost
        return changed

    def _add_file(self, file: str, parses: Iterable[Program]) -> list[Program]:
        """Gives the parses that are needed."""
        needed, bodies = list[Program](), dict[Span, list[Version]]()
        for inclusion, program in (e for each in parses for e in enumerate(inclusions_of(each))):
            count = len(self.all)
            for function in marked_functions(program):
                body = function.bodies[0].span
                others = bodies if needed and body not in bodies else {}
                if clashing := [v for e in others if e.overlaps(body) for v in bodies[e]]:
                    for each in clashing:  # its braces depend on the configuration
                        each.is_viable = False
                    continue
                alike = bodies.setdefault(body, [])
                name = alike[0].name if alike else f"{file}:{function.full_name}"
                version = self._version(file, name, program, function)
                if all(version.branches.taken != each.branches.taken for each in alike):
                    version.alike = alike
                    alike.append(self._add(version))
            if not needed or len(self.all) > count:
                needed.append(program)
                self._inclusion[program] = inclusion
        return needed

    def _with_text(self, program: Program, text: bytes) -> Program:
        found = inclusions_of(Program(program.source.with_text(text), program.compilation))
        return found[min(self._inclusion[program], len(found) - 1)]

    def _version(
        self, file: str, name: str, program: Program, function: Node, switch: int = 0
    ) -> Version:
        only = program.only(function)
        return Version(file, name, program, only, 0, switch, self.mark_count)

    def _add(self, version: Version) -> Version:
        version.number = self.new_switch()
        self.all.append(version)
        self.mark_count += len(version.marks.statements)
        return version


def _choice(own: Version) -> bytes:
    """Between all the bodies that a function has in one configuration."""
    if not own.is_viable:
        return b'\n#line %d "variant-0"\n' % own.first_line + own.body.text
    *others, last = (body for v in (*own.others, own) if v.is_viable for body in _bodies(v))
    return b"".join(b"if (__vfit_on[%d]) %s else " % each for each in others) + last[1]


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
