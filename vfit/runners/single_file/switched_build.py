"""A program and its mutants, ready to run: one build for all that can be switched."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, replace
from functools import cache, partial

from vfit.runners.instrument import any_mutant, blamed_variants, instrument
from vfit.runners.marks import Marks
from vfit.runners.single_file.build import Build
from vfit.runners.single_file.run import BatchTest, Rows, Run
from vfit.runners.single_file.server import MAX_CONSTANTS, BuildFailed, Server
from vfit.runners.switches import Switch, switches_for
from vfit.sandbox.machine import Closing, Machine
from vfit.syntax.change import Omission, Uninitializing, classify, place_of
from vfit.syntax.node import Node
from vfit.syntax.program import Program
from vfit.syntax.tokens import Tokens
from vfit.tasks.edit import Edit
from vfit.tasks.source import Source
from vfit.tasks.values import Inputs, Value

_INTEGER = re.compile(rb"(0[xX][0-9a-fA-F]+|\d+)[uUlL]*")
_REAL = re.compile(rb"((?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)[fFlL]?")


@dataclass(frozen=True)
class Variant:
    """The base or one mutant. Runs of all variants number their marks as the base does."""

    server: Server
    switch: int = 0
    sites: int = 0
    """The marks at the mutated place, as `Run.covered` has them."""
    oracle: Callable[[Run, Inputs], Run] | None = None
    """Gives each run its outcome, given its inputs. It has no say on a run with another fill."""

    def run(self, inputs: Inputs, max_steps: int, stdin: bytes = b"", **options: int) -> Run:
        run = self.server.run(inputs, max_steps, self.switch, stdin=stdin, **options)
        return self.oracle(run, inputs) if self.oracle and "fill" not in options else run

    def run_batch(self, tests: Sequence[BatchTest]) -> Rows:
        return self.server.run_batch(tests, self.switch)

    def is_reached_by(self, run_of_base: Run) -> bool:
        """Whether a run reached the edit. If not, the mutant does just what the base did."""
        return bool(run_of_base.covered & self.sites)


class SwitchedBuild(Closing):
    def __init__(
        self,
        program: Program,
        edits: Sequence[Edit],
        machine: Machine,
        checks_memory: bool = False,
        traces: bool = True,
        result_code: bytes = b"",
    ) -> None:
        """Raises BuildFailed if the program itself cannot be built."""
        self.marks = Marks(program)
        self._program, self._machine = program, machine
        self._change_of = cache(partial(classify, program))
        constants = _constants(program) if traces else (0,)
        self._build = Build(
            program.source,
            max(len(self.marks), 1),
            constants,
            checks_memory,
            traces,
            program.stdio,
            result_code=result_code,
        )
        self._switch(edits)

    def with_edits(self, edits: Sequence[Edit]) -> "SwitchedBuild":
        """Another build of the same program."""
        (other := copy(self))._switch(edits)
        return other

    def with_sanitizers(self) -> "SwitchedBuild":
        """Another build of the same mutants."""
        other = copy(self)
        other._build = replace(self._build, checks_memory=True, traces=False)
        other._switches = dict(self._switches)
        other.base = Variant(other._build_switched())
        return other

    def as_it_stands(self, source: Source, by_gcc: bool) -> Variant:
        """The base or a mutant, without marks or switches. Its caller closes the server."""
        build = replace(self._build, source=source, marks=0, constants=(0,))
        return Variant(
            Server(replace(build, checks_memory=not by_gcc, by_gcc=by_gcc), self._machine)
        )

    def for_slices(self, text: bytes) -> Server:
        """`text` is the program with its marks, and with the tables that slice.c needs."""
        source = self._program.source.with_text(text)
        return Server(replace(self._build, source=source, slices=True), self._machine)

    def is_switched(self, edit: Edit) -> bool:
        return self._numbers.get(edit) in self._switches

    def sites(self, edit: Edit) -> list[int]:
        """The marks at the place that an edit changes."""
        change = self._change_of(edit)
        found = self.marks.touching(place_of(change, self._program)) if change else []
        return found or list(range(len(self.marks.statements)))

    def site_bits(self, edit: Edit) -> int:
        """The marks that an edit touches, as `Run.covered` has them."""
        return sum(1 << 8 * mark for mark in self.sites(edit))

    def mark_of(self, edit: Edit, statement: Node) -> int:
        """The base's mark for a statement of the mutant."""
        offset = statement.head.start
        if offset >= edit.start + len(edit.replacement):
            offset -= edit.growth
        elif offset >= edit.start:
            offset = -1
        if offset in self.marks.at:
            return self.marks.at[offset]
        if isinstance(self._change_of(edit), Omission):
            return self.sites(edit)[0]
        return min(self.sites(edit), key=lambda e: _unlikeness(self.marks.statements[e], statement))

    @contextmanager
    def mutant(self, edit: Edit, alone: bool = False) -> Iterator[Variant]:
        """Raises DoesNotCompile or BuildFailed if it must be compiled alone, and cannot be."""
        sites = self.site_bits(edit)
        if self.is_switched(edit) and not alone:
            yield Variant(self.base.server, self._numbers[edit], sites)
            return
        with self._start(self.text_alone(edit)) as server:
            yield Variant(server, 0, sites)

    def any_of(self, edits: Sequence[Edit]) -> Source:
        """A program that is safe only if each of these switched mutants is."""
        switches = {
            number: self._switches[number] for number in map(self._numbers.get, edits) if number
        }
        return self._program.source.with_text(any_mutant(self.marks, switches))

    def keeps_initializers(self, edit: Edit) -> bool:
        return not isinstance(self._change_of(edit), Uninitializing)

    def text_alone(self, edit: Edit) -> bytes:
        """One mutant without a switch, with the base's marks. Raises DoesNotCompile."""
        marks = Marks(Program(self._program.source.with_text(edit.apply(self._program.text))))
        numbers = [self.mark_of(edit, node) for node in marks.statements]
        return instrument(marks, {}, lambda mark: numbers[mark] if mark < len(numbers) else None)

    def close(self) -> None:
        self.base.server.close()

    def _switch(self, edits: Sequence[Edit]) -> None:
        self._numbers = {edit: number for number, edit in enumerate(dict.fromkeys(edits), 1)}
        self._switches: dict[int, list[Switch]] = {}
        for edit, number in self._numbers.items():
            if (change := self._change_of(edit)) and (found := switches_for(change, self._program)):
                self._switches[number] = found
        self.base = Variant(self._build_switched())

    def _build_switched(self) -> Server:
        """Mutants that break the build are taken out of it; all are, if none is blamed."""
        while True:
            try:
                return self._start(instrument(self.marks, self._switches))
            except BuildFailed as failure:
                if not self._switches or "undefined reference" in failure.log:
                    raise
                for variant in (blamed_variants(failure.log) & set(self._switches)) or list(
                    self._switches
                ):
                    del self._switches[variant]

    def _start(self, text: bytes) -> Server:
        build = replace(self._build, source=self._program.source.with_text(text))
        server = Server(build, self._machine)
        self._build = replace(self._build, unresolved=server.unresolved)
        return server


def _unlikeness(own: Node, edited: Node) -> tuple[bool, bool, int]:
    """A distance by which a statement is found again after a move, or between several edits."""
    words, others = (node.program.tokens.within(node.head) for node in (own, edited))
    at, other_at = (node.head.start - node.function.span.start for node in (own, edited))
    return own.function.name != edited.function.name, words != others, abs(at - other_at)


def _constants(program: Program) -> Inputs:
    """The numbers and characters in the program's functions, globals and macros."""
    words = [
        w
        for node in (*program.functions, *program.globals)
        for w in program.tokens.within(node.span)
    ]
    for text in (program.text, *program.source.headers.values()):
        for body in re.findall(rb"#\s*define\s(.*)", text):
            words += Tokens(body).words
    found: list[Value] = [0, 1]
    for word in dict.fromkeys(words):
        if whole := _INTEGER.fullmatch(word):
            found.append(int(whole[1], 16 if whole[1][:2].lower() == b"0x" else 10) % 2**64)
        elif real := _REAL.fullmatch(word):
            found.append(float(real[1]))
        elif len(word) == 3 and word.startswith(b"'"):
            found.append(word[1])
    return tuple(dict.fromkeys(found))[:MAX_CONSTANTS]
