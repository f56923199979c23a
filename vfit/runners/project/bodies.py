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
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from vfit.errors import InputError, VfitError
from vfit.runners.instrument import blamed_lines, blamed_variants
from vfit.runners.project.body import Body, Mutant, switched_file
from vfit.runners.project.coverage import Copies
from vfit.runners.project.keeping.sources import parses_cache
from vfit.runners.project.workspace import Workspace
from vfit.runners.switches import switches_for
from vfit.syntax.change import classify
from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node
from vfit.syntax.program import DoesNotCompile, Program
from vfit.syntax.project_truth import file_elements, real_project_fault
from vfit.syntax.real_truth import RealFault
from vfit.syntax.tokens import Span
from vfit.tasks.edit import Edit
from vfit.tasks.source import DataModel, Source
from vfit.tasks.truth import Element

BUGS_PER_BUILD = 30
"""The limit comes from memory: each bug holds a parse of its file, of 50 MB and more in C++."""

_MAX_SWITCHES = 1 << 20  # as in core.c
_WIDEST_COPY = 2**16 // (BUGS_PER_BUILD + 2)
"""The line table has 16 bits for a column."""
_INCLUDE = re.compile(rb"#\s*include")
_COMPILE_TIME = {b"constexpr", b"consteval"}


class OutsideFunctions(VfitError):
    pass


class Bodies:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.unread: list[str] = []
        """The sources with a further configuration that libclang cannot read, and why."""
        self._partly_read = set[str]()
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
        """The elements of all sources."""
        return {file: self.elements_of(file) for file in self._workspace.texts}

    def elements_of(self, file: str) -> tuple[Element, ...]:
        """A source's elements. It is parsed unless the compiler has seen the same lines before."""
        cache, key = parses_cache(), self._workspace.as_compiled(file)
        if key and (kept := cache.load(key, tuple[Element, ...])) is not None:
            return kept
        found = file_elements(file, parses := self.configurations(file))
        if key and file not in self._partly_read and not any(map(_shares_a_function, parses)):
            cache.store(key, found)
        return found

    def real_fault(self, files: Iterable[str], fixed: Mapping[str, bytes]) -> RealFault:
        """The fault that the `fixed` texts mend, among these sources. Raises Rejected."""
        elements = {file: self.elements_of(file) for file in files}
        parses = {file: self.configurations(file) for file in fixed}
        return real_project_fault(elements, parses, fixed)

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
        return switched_file(self.configurations(file)[0], self.own(file), tagged)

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
            if body.number in blamed:  # a switch can break the code that it stands in
                guilty += body.switched_on(blamed_lines(log, body.number), guilty)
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
                if not needed or len(owns) > count or _shows_more(program, needed):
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
                self._partly_read.add(file)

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


def _shows_more(program: Program, others: Sequence[Program]) -> bool:
    """Whether a parse takes a branch of `#if` that all the others leave out."""
    if not (branches := {branch for other in others for branch in other.inactive}):
        return False
    inside = (program.tokens.range(branch)[1:-1] for branch in branches)
    return any(
        not program.is_inactive(start) and all(other.is_inactive(start) for other in others)
        for tokens in inside
        for start in program.tokens.starts[tokens.start : tokens.stop]
    )


def _shares_a_function(program: Program) -> bool:
    """Whether a function lies partly in this file, and partly in another."""
    return any(
        function.is_in_other_file or _INCLUDE.search(function.text)
        for function in program.functions
    )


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
