"""One faulty project in a build: which version each function has, and where its lines are."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from vfit.runners.project.build import ProjectBuild
from vfit.runners.project.runs import TestRun
from vfit.runners.project.versions import Version, Versions
from vfit.runners.runner import Unobservable
from vfit.spectra.places import place
from vfit.syntax.node import Node
from vfit.syntax.probes import Probes
from vfit.syntax.real_truth import NoPlace, RealFault, fault_from_fix
from vfit.syntax.repair import Rejected
from vfit.syntax.tokens import ProgramText
from vfit.syntax.truth import Elements
from vfit.tasks.edit import Edit
from vfit.tasks.suite import Test
from vfit.tasks.truth import NO_FUNCTION, Element, Truth


class FaultyProject:
    def __init__(self, versions: Versions, changes: Mapping[str, bytes]) -> None:
        """The project with other texts in some files. Raises OutsideFunctions or DoesNotCompile."""
        self.files, self.switch = tuple(versions.programs), versions.new_switch()
        self._versions = versions
        self.changed: dict[Version, Version] = {}
        """Each changed function's own version and its new one, where its change is compiled."""
        self._offsets = {own: place(self.files.index(own.file), 0) for own in versions.own}
        for file, text in changes.items():
            for own, other in versions.add_text(file, text, self.switch).items():
                if other in own.others:
                    self._offsets[other] = self._offsets.pop(own)
                    start = own.body.span.start + Edit.between(own.body.text, other.body.text).start
                    if own is own.first_compiling(start):
                        self.changed[own] = other
                else:
                    self._offsets[own] += other.first_line - own.first_line

    @property
    def builds(self) -> bool:
        """After the build."""
        return all(version.is_viable for each in self.changed.values() for version in each.alike)

    def run_tests(self, build: ProjectBuild, tests: Sequence[Test]) -> list[TestRun]:
        """Raises Unobservable unless each ends as recorded."""
        if not self.builds:
            raise Unobservable("it does not build")
        runs = build.run_tests(tests, self.switch)
        for test, run in zip(tests, runs, strict=True):
            if not build.ends_as_recorded(test, run):
                expected = "fail" if test.fails else "pass"
                raise Unobservable(f"test {test.name} should {expected}, and does not")
        return runs

    def place_of(self, version: Version, line: int) -> int:
        return self._offsets[version] + line

    @cached_property
    def starting(self) -> dict[int, list[tuple[Version, Node]]]:
        """For each place, the elements that start there."""
        found: dict[int, list[tuple[Version, Node]]] = defaultdict(list)
        for version in self._offsets:
            for line, nodes in version.probes(0).statements.items():
                found[self.place_of(version, line)] += [(version, node) for node in nodes]
        return found

    def probes_at(self, place: int, seed: int) -> tuple[Probes, int]:
        """Those of its function, and its line as they count it."""
        version = self.starting[place][0][0]
        return version.probes(seed), place - self._offsets[version]

    def frames(self, stack: tuple[int, ...]) -> list[tuple[str, int]]:
        """The function and the place of each mark that lies in a function with elements."""
        return [self._statements[mark] for mark in stack if mark in self._statements]

    def truth(self, within: Mapping[str, Truth]) -> Truth:
        """From the truth of each changed file."""
        return replace(self._joined(within, []), function=next(iter(self.changed)).name)

    def _joined(self, within: Mapping[str, Truth], definitions: list[Element]) -> Truth:
        lines = (place(self.files.index(f), n) for f, each in within.items() for n in each.lines)
        elements = Counter(definitions)
        for v in self._offsets:  # the configurations of a function share most of their elements
            elements |= Counter(
                Element(self.place_of(v, each.first_line), self.place_of(v, each.last_line), v.name)
                for each in map(v.elements.element, v.elements.nodes)
            )
        return replace(
            next(iter(within.values())),
            lines=tuple(sorted(lines)),
            omission=all(each.omission for each in within.values()),
            elements=tuple(sorted(elements.elements())),
            files=self.files,
        )

    def real_truth(self, fixed: Mapping[str, bytes]) -> tuple[Truth, bool]:
        """For a build of the faulty project itself, given the fixed texts. Raises Rejected.

        With whether a definition is faulty.
        """
        faults = dict[str, RealFault]()
        for file, text in fixed.items():
            with suppress(NoPlace):  # as where a header only gains a prototype
                faults[file] = self._real_fault(file, text)
        if not faults:
            raise Rejected("the fix only adds definitions, or changes no code")
        definitions = [
            Element(
                place(self.files.index(file), each.element.first_line),
                place(self.files.index(file), each.element.last_line),
                f"{file}:{each.function.full_name}" if each.function else NO_FUNCTION,
            )
            for file, fault in faults.items()
            for each in fault.definitions
        ]
        truth = self._joined({file: each.truth for file, each in faults.items()}, definitions)
        if not set(truth.lines) <= {line for each in truth.elements for line in each.lines}:
            raise Rejected("a change lies in a function that is not ranked")
        return replace(truth, function=min(truth.faulty).function), bool(definitions)

    def _real_fault(self, file: str, fixed: bytes) -> RealFault:
        """By the first configuration that compiles all that the fix changes."""
        *others, last = self._versions.configurations[file]
        text = ProgramText(last.source.with_text(fixed), None)
        for program in others:
            with suppress(Rejected):
                return fault_from_fix(Elements(program), text)
        return fault_from_fix(Elements(last), text)

    @cached_property
    def _statements(self) -> dict[int, tuple[str, int]]:
        return {
            v.first_mark + mark: (v.name, self.place_of(v, v.marks.line(mark)))
            for v in self._offsets
            for mark in range(len(v.marks.statements) if v.elements.nodes else 0)
        }
