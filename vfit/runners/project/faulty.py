"""One faulty project in a build: which version each function has, and where its lines are."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from vfit.runners.project.build import ProjectBuild
from vfit.runners.project.runs import TestRun
from vfit.runners.project.versions import Version, Versions
from vfit.runners.runner import Unobservable
from vfit.spectra.places import place
from vfit.syntax.node import Node
from vfit.syntax.probes import Probes
from vfit.syntax.project_truth import file_elements, project_truth, real_project_fault
from vfit.syntax.real_truth import RealFault
from vfit.tasks.edit import Edit
from vfit.tasks.suite import Test
from vfit.tasks.truth import Truth


class FaultyProject:
    def __init__(self, versions: Versions, changes: Mapping[str, bytes]) -> None:
        """The project with other texts in some files. Raises OutsideFunctions or DoesNotCompile."""
        self.files, self.switch = tuple(versions.programs), versions.new_switch()
        self._versions = versions
        self.changed: dict[Version, Version] = {}
        """Each changed function's own version and its new one, where its change is compiled."""
        self._offsets = {own: place(self.files.index(own.file), 0) for own in versions.own}
        self._parses = {file: versions.parses_of(file, text) for file, text in changes.items()}
        for file, parses in self._parses.items():
            for own, other in versions.add_text(file, parses, self.switch).items():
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

    def truth(self, faults: Mapping[str, Truth]) -> Truth:
        """The project's truth, from that of each changed file."""
        changed = {file: file_elements(file, parses) for file, parses in self._parses.items()}
        return project_truth(self._versions.elements | changed, faults)

    def real_fault(self, fixed: Mapping[str, bytes]) -> RealFault:
        """The fault that these texts mend, in a build of the faulty project. Raises Rejected."""
        return real_project_fault(self._versions.configurations, fixed)

    @cached_property
    def _statements(self) -> dict[int, tuple[str, int]]:
        return {
            v.first_mark + mark: (v.name, self.place_of(v, v.marks.line(mark)))
            for v in self._offsets
            for mark in range(len(v.marks.statements) if v.elements.nodes else 0)
        }
