"""One faulty project in a build: which text each function has, and where its statements lie."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from vfit.runners.project.body import Body, Mutant
from vfit.runners.project.build import MAX_STEPS, ProjectBuild
from vfit.runners.project.coverage import SWITCH_SHIFT
from vfit.runners.project.slot import Switches
from vfit.runners.project.splitting import TestRun
from vfit.runners.project.statements import statements_of
from vfit.runners.runs import Ending, Unobservable
from vfit.spectra.formulas import Integers
from vfit.spectra.places import file_and_line, place
from vfit.syntax.project_truth import file_elements, project_truth
from vfit.syntax.tokens import Span
from vfit.tasks.edit import Edit
from vfit.tasks.suite import NamedTest
from vfit.tasks.truth import Truth


class FaultyProject:
    """The project with other texts in some files, or with none. Its places are of those texts."""

    def __init__(self, build: ProjectBuild, changes: Mapping[str, bytes]) -> None:
        """Raises OutsideFunctions or DoesNotCompile."""
        self._build, self.switch = build, build.bodies.new_switch()
        self.texts = {**build.workspace.texts, **changes}
        self.files = tuple(self.texts)
        self.changed: dict[Body, Body] = {}
        """The own and the new body of each changed function, where its change is compiled."""
        self._in_new_text: dict[Body, Body] = {}
        self._parses = {file: build.bodies.parses_of(file, text) for file, text in changes.items()}
        for file, parses in self._parses.items():
            self._in_new_text |= build.bodies.add_text(file, parses, self.switch)
        self._replaced = [own for own, other in self._in_new_text.items() if other in own.others]
        for own in self._replaced:
            other = self._in_new_text[own]
            start = own.node.span.start + Edit.between(own.node.text, other.node.text).start
            if own is own.first_compiling(start):
                self.changed[own] = other
        shifts = {place(index, 0): 0 for index in range(len(self.files))}
        for own, other in self._in_new_text.items():
            shifts[self._place(own.file, own.lines.start)] = other.lines.start - own.lines.start
            shifts[self._place(own.file, own.lines.stop)] = other.lines.stop - own.lines.stop
        self._shifted_from, self._shifts = np.array(sorted(shifts.items()), np.int64).T

    @property
    def builds(self) -> bool:
        """Whether its copies have compiled, once the build is done."""
        return all(own.is_viable and self._in_new_text[own].is_viable for own in self._replaced)

    def places(self, statements: Iterable[int] | Integers) -> Integers:
        """The place of each statement of the build, or 0 where this project lacks it."""
        given = (
            statements if isinstance(statements, np.ndarray) else np.fromiter(statements, np.int64)
        )
        if not self._in_new_text:
            return np.where(given >> SWITCH_SHIFT, 0, given)
        switches, places = np.divmod(given, 1 << SWITCH_SHIFT)
        is_kept = switches == 0
        for own in self._replaced:
            start, stop = (
                self._place(own.file, line) for line in (own.lines.start, own.lines.stop)
            )
            is_kept &= (places < start) | (places >= stop)
        shifts = self._shifts[np.searchsorted(self._shifted_from, places, "right") - 1]
        return np.where(switches == self.switch, places, np.where(is_kept, places + shifts, 0))

    def statements_in(self, file: str, span: Span) -> list[int]:
        """The places of the statements that a span of this project's text overlaps."""
        return [
            self._place(file, line) for line in statements_of(self.texts[file]).overlapping(span)
        ]

    def covers(self, run: TestRun, places: Sequence[int]) -> bool:
        return bool(np.isin(places, self.places(run.statements)).any())

    def frames(self, run: TestRun) -> list[tuple[str, int]]:
        """The function and the place of each frame of a run's stack."""
        placed = zip(run.stack, self.places(run.stack).tolist(), strict=True)
        return [(self._build.coverage.functions[statement], at) for statement, at in placed if at]

    def run_tests(self, tests: Sequence[NamedTest]) -> list[TestRun]:
        """Raises Unobservable unless each ends as recorded."""
        if not self.builds:
            raise Unobservable("it does not build")
        build, switches = self._build, Switches(self.switch)
        runs = dict(zip(tests, build.run_tests(tests, switches), strict=True))
        # A limit may have been measured with another compiler, or with another count of steps.
        hung = build.sharing_a_command(tests, (t for t in tests if runs[t].outcome is Ending.HUNG))
        again = build.sharing_a_command(tests, (t for t in hung if not runs[t].ends_as(t)))
        unlimited = [replace(test, max_steps=MAX_STEPS) for test in again]
        runs.update(zip(again, build.run_tests(unlimited, switches), strict=True))
        for test, run in runs.items():
            if not run.ends_as(test):
                expected = "fail" if test.fails else "pass"
                raise Unobservable(f"test {test.name} should {expected}, and does not")
        return list(runs.values())

    def body_at(self, place: int) -> tuple[Body, int] | None:
        """The body with an element that starts at a place, and the line as that body counts it.

        It parses the place's file. Raises InputError if libclang cannot read that.
        """
        index, line = file_and_line(place)
        for own in self._build.bodies.own(self.files[index]):
            if line in self._in_new_text.get(own, own).lines:
                body, offset = self._body_of(own)
                if body.probes(0).statements.get(line - offset):
                    return body, line - offset
        return None

    def has_built(self, body: Body, mutant: Mutant) -> bool:
        return mutant.is_viable and self.builds and all(other.is_viable for other in body.alike)

    def truth(self, faults: Mapping[str, Truth]) -> Truth:
        """The project's truth, from that of each changed file."""
        changed = {file: file_elements(file, parses) for file, parses in self._parses.items()}
        return project_truth(self._build.bodies.elements | changed, faults)

    def _body_of(self, own: Body) -> tuple[Body, int]:
        """The body that runs in place of an own one, and by how many lines it has moved."""
        other = self._in_new_text.get(own, own)
        return (other, 0) if own in self._replaced else (own, other.lines.start - own.lines.start)

    def _place(self, file: str, line: int) -> int:
        return place(self.files.index(file), line)
