"""Injects bugs into a passing project, one per line, and keeps those that its tests tell apart."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from vfit.inject.candidates import Injector, inject
from vfit.project.health import Health
from vfit.project.lab import Lab, TestRun
from vfit.project.layout import Layout
from vfit.project.observe import patience
from vfit.project.versions import BUGS_PER_BUILD, Mutant, Version
from vfit.syntax.change import classify
from vfit.syntax.program import DoesNotCompile
from vfit.syntax.tokens import Span
from vfit.tasks.edit import Edit
from vfit.tasks.suite import Test
from vfit.tasks.task import Maker
from vfit.tasks.truth import Truth

KEPT = "task"


@dataclass(frozen=True)
class Bug:
    version: Version
    edit: Edit
    type: str
    made_by: Maker

    @property
    def text(self) -> bytes:
        """Of its file."""
        return self.edit.apply(self.version.program.text)


@dataclass(frozen=True)
class KeptBug:
    bug: Bug
    truth: Truth
    tests: list[Test]


@dataclass(frozen=True)
class _Screened:
    bug: Bug
    failing: frozenset[Test]
    """When it was a switch inside its function."""


class Injection:
    def __init__(self, lab: Lab, health: Health, seed: int, skips_crashes_on_line: bool) -> None:
        self.outcomes: Counter[str] = Counter()
        """What became of each line's bug."""
        self.unparsed: list[str] = []
        self._lab, self._health, self._seed = lab, health, seed
        self._skips_crashes = skips_crashes_on_line
        self._tests = health.tests()

    def bugs(self, injectors: Sequence[Injector], most: int | None) -> Iterator[KeptBug]:
        """Lines are tried in a seeded order, in rounds, until there are enough."""
        waiting = list(self._one_per_line(injectors))
        Random(self._seed).shuffle(waiting)
        wanted = most or len(waiting)
        while waiting and (missing := wanted - self.outcomes[KEPT]):
            sample = waiting[: 3 * missing + 10]
            mutants = [self._lab.versions.add_mutant(bug.version, bug.edit) for bug in sample]
            self._lab.build()
            promising: list[_Screened] = []
            for mutant in mutants:
                if len(promising) < missing:
                    bug = waiting.pop(0)
                    if isinstance(failing := self._screen(mutant), str):
                        self.outcomes[failing] += 1
                    else:
                        promising.append(_Screened(bug, failing))
            for bug in sample:
                bug.version.mutants.clear()
            for start in range(0, len(promising), BUGS_PER_BUILD):
                yield from self._confirmed(promising[start : start + BUGS_PER_BUILD])
                self._lab.versions.drop_others()
        self.outcomes["not tried, as there were enough"] += len(waiting)

    def _one_per_line(self, injectors: Sequence[Injector]) -> Iterator[Bug]:
        versions = self._lab.versions
        for file, program in versions.programs.items():
            by_line: dict[int, list[Bug]] = defaultdict(list)
            for version in versions.own if program.is_cpp else ():
                probes = version.probes(self._seed)
                for line in probes.statements if version.file == file else ():
                    by_line[line] += (
                        Bug(
                            version,
                            each.edit,
                            each.operator.replace("-", "").upper(),
                            Maker.PROBE_OPERATORS,
                        )
                        for each in probes.on(line)
                    )
            if not program.is_cpp:
                injection = inject(program, injectors)
                self.unparsed += [f"{file}:{name}" for name in injection.unparsed]
                for each in injection.candidates:
                    owner = versions.at(file, Span(each.edit.start, each.edit.end))
                    if owner and not each.duplicate_of and not each.unguards_a_check:
                        line = program.line(each.change.lost(program.tokens)[0].start)
                        by_line[line].append(
                            Bug(owner, each.edit, each.fault_type, Maker.COCCINELLE)
                        )
            for line, bugs in sorted(by_line.items()):
                if bugs:
                    yield Random(f"{self._seed} {file} {line}").choice(bugs)

    def _screen(self, mutant: Mutant) -> frozenset[Test] | str:
        """The tests that fail on the switched mutant, or why it gives no task."""
        if not mutant.is_viable:
            return "does not compile"
        reaching = [t for t in self._tests if self._health.runs[t.name].hits[mutant.sites].any()]
        if not reaching:
            return "no test reaches it"
        failing = frozenset(t for t in reaching if not self._run(t, 0, mutant.number).passed)
        return failing or "no test fails"

    def _confirmed(self, screened: list[_Screened]) -> Iterator[KeptBug]:
        """Each is built as its text stands, and runs all tests."""
        layouts = {}
        for each in screened:
            try:
                layouts[each] = Layout(self._lab.versions, each.bug.version.file, each.bug.text)
            except DoesNotCompile:
                self.outcomes["does not compile"] += 1
        if layouts:
            self._lab.build()
        for each, layout in layouts.items():
            kept = self._judge(each.bug, each.failing, layout)
            self.outcomes[kept if isinstance(kept, str) else KEPT] += 1
            yield from [] if isinstance(kept, str) else [kept]

    def _judge(self, bug: Bug, failed_before: frozenset[Test], layout: Layout) -> KeptBug | str:
        version, change = layout.changed, classify(bug.version.program, bug.edit)
        if version is None or change is None or not version.is_viable:
            return "does not compile"
        if version.program.missing_returns > bug.version.program.missing_returns:
            return "a function can end without its value"
        runs = {test: self._run(test, layout.switch) for test in self._tests}
        failures = {test: run for test, run in runs.items() if not run.passed}
        if len(failures) in (0, len(runs)):
            return "no test passes" if failures else "no test fails"
        # With all the time that a test may take, lest a slow one count as failing.
        again = (
            self._lab.run(self._lab.cases[t.name], layout.switch, 0, t.max_steps) for t in failures
        )
        if any(run.passed for run in again):
            return "a failure does not repeat"
        if failures.keys() != failed_before:  # as where it reads what was left on the stack
            return "its tests end otherwise from build to build"
        (nodes, _), truth = version.elements.faulty(change), layout.truth(change)
        marks = list(map(version.mark_of, nodes))
        if truth is None or not any(run.hits[marks].any() for run in failures.values()):
            return "no failing test covers a faulty element"
        if self._skips_crashes and any(
            run.stack[:1] == (m,) for run in failures.values() for m in marks
        ):
            return "crashes on the faulty line"
        return KeptBug(bug, truth, [replace(test, fails=test in failures) for test in self._tests])

    def _run(self, test: Test, version: int, mutant: int = 0) -> TestRun:
        seconds = patience(self._lab, self._health.runs[test.name])
        return self._lab.run(self._lab.cases[test.name], version, mutant, test.max_steps, seconds)
