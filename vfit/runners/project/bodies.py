"""The functions of a project that are rewritten, and the source files that hold them.

A faulty project differs from the project in a few functions. So a function's body is compiled once
for each such text, behind a switch. A small mutant of any of those is a switch inside it where that
works, and else one more copy of the body. A file is parsed only when it is needed.

A build may compile a file in several configurations, which take other `#if` branches. A text of a
function then has one `Body` for each choice of the branches within it.
"""

import gc
import itertools
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from vfit.errors import InputError, VfitError
from vfit.runners.core import own_text
from vfit.runners.instrument import blamed_variants, edited_body, switched_body
from vfit.runners.project.coverage import Copies
from vfit.runners.project.line_tables import with_true_lines
from vfit.runners.project.workspace import Workspace
from vfit.runners.switches import Switch, switches_for
from vfit.spectra.places import MAX_LINES
from vfit.syntax.change import classify
from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node
from vfit.syntax.probes import Probes
from vfit.syntax.program import DoesNotCompile, Program
from vfit.syntax.project_truth import file_elements
from vfit.syntax.tokens import Span
from vfit.syntax.truth import Elements
from vfit.tasks.edit import Edit
from vfit.tasks.source import BOM, DataModel, Source
from vfit.tasks.truth import Element

BUGS_PER_BUILD = 30
"""The limit comes from memory: each bug holds a parse of its file, of 50 MB and more in C++."""

_MAX_SWITCHES = 1 << 20  # as in core.c
_WIDEST_COPY = 2**16 // (BUGS_PER_BUILD + 2)
"""The line table has 16 bits for a column."""
_PRELUDE = own_text("project/prelude.h")
_TAG = re.compile(rb'^(#line \d+) "variant-\d+"$', re.MULTILINE)
_SWITCH = re.compile(rb"__vfit_on\[(\d+)\]")
_CONDITIONAL = re.compile(rb"#\s*(?:if|el|endif)")
_COMPILE_TIME = {b"constexpr", b"consteval"}


class OutsideFunctions(VfitError):
    pass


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
    def directives(self) -> list[int]:
        """The tokens that are conditional directives. Each starts a *branch* of that number."""
        tokens = self.program.tokens
        return [at for at in tokens.range(self.node.span) if _CONDITIONAL.match(tokens.words[at])]

    @cached_property
    def branches(self) -> set[int]:
        """The branches in which this configuration has code."""
        nodes = self.node.walk() if self.directives else ()
        return {self._branch_at(node.span.start) for node in nodes}

    def compiles(self, offset: int) -> bool:
        """False in a branch that only other configurations take."""
        branch = self._branch_at(offset)
        return branch in self.branches or all(branch not in body.branches for body in self.alike)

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


class Bodies:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.unread: list[str] = []
        """The sources with a further configuration that libclang cannot read, and why."""
        self.changed_files = set[str]()
        """The sources that have gained something since their text was last built."""
        self._numbers = itertools.count(1)
        self._parsed: dict[str, tuple[list[Program], list[Body]]] = {}
        self._in_order: dict[str, list[Body]] = {}
        self._inclusion: dict[Program, int] = {}
        """The number of each configuration among its unit's inclusions of the file."""
        self._wanted: dict[int, set[tuple[Body, Edit]]] = {}
        """The mutants that each faulty project needs."""

    def configurations(self, file: str) -> list[Program]:
        """The first parse of a source, and those that show more of it. Raises InputError.

        There is none if the build does not read the source's file.
        """
        return self._of(file)[0]

    def own(self, file: str) -> list[Body]:
        """The project's own functions in a source, but for those that can run at compile time."""
        return self._of(file)[1]

    def is_included_again(self, file: str) -> bool:
        """Whether a unit includes a source once more, and then compiles other code of it."""
        return any(self._inclusion[program] for program in self.configurations(file))

    def at(self, file: str, span: Span) -> Body | None:
        if file not in self._in_order:
            self._in_order[file] = sorted(self.own(file), key=lambda body: body.node.span)
        bodies = self._in_order[file]
        after = bisect_right(bodies, span.start - 1, key=lambda body: body.node.span.start)
        is_inside = after and span.end < bodies[after - 1].node.span.end
        return bodies[after - 1].first_compiling(span.start) if is_inside else None

    def new_switch(self) -> int:
        if (number := next(self._numbers)) >= _MAX_SWITCHES:
            raise InputError(
                f"{self._workspace.project.path}: has more than {_MAX_SWITCHES:,} mutants"
            )
        return number

    @cached_property
    def elements(self) -> dict[str, tuple[Element, ...]]:
        """The elements of all sources, for which each is parsed."""
        return {
            file: file_elements(file, self.configurations(file)) for file in self._workspace.texts
        }

    def parses_of(self, file: str, text: bytes) -> list[Program]:
        """Another text of a source, in each configuration. Raises OutsideFunctions."""
        if not (before := self.configurations(file)):
            raise OutsideFunctions(f"the build neither compiles nor includes {file}")
        after = [self._with_text(program, text) for program in before]
        if _outside_bodies(after) != _outside_bodies(before):
            raise OutsideFunctions(f"the change to {file} is not within its functions")
        return after

    def add_text(self, file: str, parses: Sequence[Program], switch: int) -> dict[Body, Body]:
        """Gives the body that each own function of a file has in another text.

        The bodies that differ from their own are compiled, behind the switch.
        """
        width, taken = self._width(file), {copies.columns.start - 1 for copies in self.copies(file)}
        indent = next(indent for indent in itertools.count(width, width) if indent not in taken)
        found = {}
        for program, changed in zip(self.configurations(file), parses, strict=True):
            owns = {own.program.functions[0]: own for own in self.own(file) if own.whole is program}
            for old, new in zip(_rewritable(program), _rewritable(changed), strict=True):
                if own := owns.get(old):
                    only, number = changed.only(new), self.new_switch()
                    found[own] = Body(file, own.name, changed, only, number, switch, indent)
                    if found[own].node.text != own.node.text:
                        own.others.append(found[own])
        for own, other in found.items():
            other.alike = [found[body] for body in own.alike]
        self.changed_files.add(file)
        return found

    def copies(self, file: str) -> list[Copies]:
        by_switch = defaultdict(list)
        for other in (other for own in self.own(file) for other in own.others):
            by_switch[other.switch].append(other)
        width = self._width(file) if by_switch else 0
        return [
            Copies(
                switch,
                bodies[0].whole.text,
                [body.lines for body in bodies],
                range(bodies[0].indent + 1, bodies[0].indent + width + 1),
            )
            for switch, bodies in by_switch.items()
        ]

    def set_mutants(self, switch: int, edits: Sequence[tuple[Body, Edit]]) -> list[Mutant]:
        """Gives a faulty project these mutants in place of its earlier ones."""
        earlier, self._wanted[switch] = self._wanted.get(switch, set()), set(edits)
        for body, edit in earlier.difference(*self._wanted.values()):
            for configured in body.alike:
                configured.mutants.pop(edit, None)
        return [body.mutants.get(edit) or self._add_mutant(body, edit) for body, edit in edits]

    def forget(self, switch: int) -> None:
        """Drops a faulty project's texts and mutants. A file loses them when it is next written."""
        self.set_mutants(switch, [])
        owns = [own for own in self._all_own() if any(body.switch == switch for body in own.others)]
        for own in owns:
            own.others = [other for other in own.others if other.switch != switch]
        if any(own.program.is_cpp for own in owns):
            gc.collect()  # it does not see how much libclang holds

    def rewritten(self) -> list[Body]:
        """The project's own bodies in the changed files that hold switches."""
        files = sorted(self.changed_files)
        return [own for file in files for own in self.own(file) if own.is_rewritten]

    def text_of(self, file: str, tagged: bool) -> bytes:
        """The file with all its copies and mutants.

        If `tagged`, the compiler's errors name the one that they are in, but so does `__FILE__`.
        """
        program, parts, done = self.configurations(file)[0], [], 0
        rewritten = {own.node.span: own.alike for own in self.own(file) if own.is_rewritten}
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

    def copied(self) -> set[tuple[str, int]]:
        """The files and numbers of the mutants that have a copy of their body."""
        return {
            (body.file, mutant.number)
            for own in self._all_own()
            for body in (own, *own.others)
            for mutant in body.mutants.values()
            if mutant.is_viable and not mutant.switches
        }

    def blame(self, log: str) -> set[str]:
        """Backs off where the compiler found errors, and gives the files in which it could.

        A switch becomes a copy of the body, a copy is dropped, and at last the function is.
        """
        blamed, changed = blamed_variants(log), set[str]()
        bodies = [body for own in self._all_own() for body in (own, *own.others)]
        for body in bodies:
            viable = [mutant for mutant in body.mutants.values() if mutant.is_viable]
            guilty = [mutant for mutant in viable if mutant.number in blamed]
            if body.number in blamed and not guilty and body.is_viable:
                guilty = [mutant for mutant in viable if mutant.switches]
                body.is_viable = bool(guilty)
                changed.add(body.file)
            for mutant in guilty:
                mutant.is_viable, mutant.switches = mutant.switches is not None, None
                changed.add(body.file)
        mutants = [mutant for body in bodies for mutant in body.mutants.values()]
        lost = {mutant.number for mutant in mutants if not mutant.is_viable}
        for mutant in mutants:  # it must compile in every configuration
            mutant.is_viable = mutant.number not in lost
        self.changed_files |= changed
        return changed

    def _add_mutant(self, body: Body, edit: Edit) -> Mutant:
        """The mutant acts in each configuration that compiles the edited code."""
        number = self.new_switch()
        for configured in body.alike:
            if configured is body or configured.compiles(edit.start):
                change = classify(configured.program, edit)
                switches = switches_for(change, configured.program) if change else None
                configured.mutants[edit] = Mutant(edit, number, switches)
        self.changed_files.add(body.file)
        return body.mutants[edit]

    def _all_own(self) -> Iterator[Body]:
        return (own for _, owns in self._parsed.values() for own in owns)

    def _width(self, file: str) -> int:
        """The columns that each faulty project's copies have to themselves."""
        longest = max(map(len, self._workspace.texts[file].split(b"\n")))
        return min(2 * longest + 80, _WIDEST_COPY)

    def _of(self, file: str) -> tuple[list[Program], list[Body]]:
        if file not in self._parsed:
            self._parsed[file] = self._read(file)
        return self._parsed[file]

    def _read(self, file: str) -> tuple[list[Program], list[Body]]:
        """The parses that are needed, and their bodies."""
        needed, owns, by_span = list[Program](), list[Body](), dict[Span, list[Body]]()
        for parse in self._parses(file):
            for inclusion, program in enumerate(_inclusions_of(parse)):
                count = len(owns)
                for function in _rewritable(program):
                    span = function.bodies[0].span
                    others = by_span if needed and span not in by_span else {}
                    if clashing := [other for other in others if other.overlaps(span)]:
                        for body in (body for other in clashing for body in by_span[other]):
                            body.is_viable = False  # its braces depend on the configuration
                        continue
                    alike = by_span.setdefault(span, [])
                    name = alike[0].name if alike else f"{file}:{function.full_name}"
                    body = Body(
                        file, name, program, program.only(function), self.new_switch(), alike=alike
                    )
                    if all(body.branches != other.branches for other in alike):
                        alike.append(body)
                        owns.append(body)
                if not needed or len(owns) > count:
                    needed.append(program)
                    self._inclusion[program] = inclusion
        return needed, owns

    def _parses(self, file: str) -> Iterator[Program]:
        source = Source(self._workspace.texts[file], DataModel.LP64)
        if not (compilations := self._workspace.compilations(file)):
            return
        first, *others = compilations
        try:
            yield Program(source, first)
        except DoesNotCompile as error:
            path = self._workspace.project.root / file
            raise InputError(f"{path}: libclang cannot read it: {error}") from error
        for compilation in others:
            try:
                yield Program(source, compilation)
            except DoesNotCompile as error:
                self.unread.append(f"{file} ({error})")

    def _with_text(self, program: Program, text: bytes) -> Program:
        found = _inclusions_of(Program(program.source.with_text(text), program.compilation))
        return found[min(self._inclusion[program], len(found) - 1)]


def _rewritable(program: Program) -> Iterator[Node]:
    """The functions whose body is a block in this file, and never runs at compile time."""
    for function in program.functions:
        body = function.bodies[0] if function.bodies and not function.is_in_other_file else None
        if body and body.kind is Kind.BLOCK and body.text[:1] + body.text[-1:] == b"{}":
            head = program.tokens.within(Span(function.span.start, body.span.start))
            if _COMPILE_TIME.isdisjoint(head):
                yield function


def _inclusions_of(program: Program) -> list[Program]:
    """A unit that includes a file twice has its functions twice. Each result has them once."""
    repeats: dict[int, list[Node]] = defaultdict(list)
    for function in _rewritable(program):
        repeats[function.bodies[0].span.start].append(function)
    if not (later := {function for same in repeats.values() for function in same[1:]}):
        return [program]
    found = [program.only(program.functions[0]) for _ in range(max(map(len, repeats.values())))]
    found[0].functions = [function for function in program.functions if function not in later]
    for at, inclusion in enumerate(found[1:], 1):
        inclusion.functions = [same[at] for same in repeats.values() if at < len(same)]
    return found


def _outside_bodies(parses: Sequence[Program]) -> list[list[bytes]]:
    """The tokens of a file that lie in no function's body, whatever the configuration."""
    first = parses[0]
    bodies = sorted(
        {function.bodies[0].span for parse in parses for function in _rewritable(parse)}
    )
    ends = [0, *(at for body in bodies for at in (body.start, body.end)), len(first.text)]
    return [first.tokens.within(Span(*pair)) for pair in zip(ends[::2], ends[1::2], strict=True)]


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
    labels = ", ".join(body.node.labels).encode()
    block = b"{ __label__ " + labels + b"; %s}" if labels else b"{ %s}"
    mutants = [mutant for mutant in body.mutants.values() if mutant.is_viable]
    for mutant in mutants:
        if not mutant.switches:
            tag = b"variant-%d" % mutant.number
            yield mutant.number, block % edited_body(body.program, mutant.edit, tag, body.indent)
    switches = {mutant.number: mutant.switches for mutant in mutants if mutant.switches}
    tag = b"variant-%d" % body.number
    yield body.switch, block % switched_body(body.program, switches, tag, body.indent)
