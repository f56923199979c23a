"""Judges bugs in a project's macros and tables. Unlike a function's, each needs a rebuild."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import count
from random import Random

from vfit.inject.definitions import definition_edits
from vfit.runners.project.build import OWN_CODE, open_build
from vfit.sources.judgement import CandidateEntry, Dropped, Judgement, VerifierBudget
from vfit.sources.projects.bugs import Bug
from vfit.sources.projects.judge import NO_BUILD, ProjectJudge, confirmed_tests
from vfit.store.records import Outcome
from vfit.syntax.repair import Rejected
from vfit.tasks.fault import Maker
from vfit.tasks.suite import NamedTest
from vfit.tasks.truth import Truth


class DefinitionJudge(ProjectJudge):
    def prepare(self, wanted: Collection[str]) -> tuple[list[CandidateEntry], str]:
        """Each line has one bug, and the fault types take turns."""
        by_line, random = defaultdict(list), Random(self._settings.seed)
        for file in self._build.workspace.texts:
            for program in self._build.bodies.configurations(file)[:1]:
                for name, edit in definition_edits(program):
                    bug = Bug(file, program, edit, name, Maker.DEFINITION_EDITS)
                    by_line[file, program.line(edit.start)].append(bug)
        drawn = [random.choice(bugs) for bugs in by_line.values()]
        turns: dict[str, Iterator[int]] = defaultdict(count)
        random.shuffle(drawn)
        drawn.sort(key=lambda bug: next(turns[bug.type]))
        self._drawn = {bug.entry(): bug for bug in drawn}
        return list(self._drawn), ""

    def judge(
        self, entries: Iterator[CandidateEntry], tasks: float, budget: VerifierBudget
    ) -> Iterator[tuple[CandidateEntry, Judgement]]:
        """A bug is first tried by an incremental build. If tests fail, it gets a fresh one."""
        bug = self._drawn[entry := next(entries)]
        try:
            files = self._task(bug, *self._built_anew(bug, self._failing_on_top(bug)))
            judgement = Judgement(Outcome.TASK, "confirmed by tests", files)
        except Dropped as dropped:
            judgement = Judgement(dropped.outcome, str(dropped))
        yield entry, judgement

    def _failing_on_top(self, bug: Bug) -> set[NamedTest]:
        with self._build.undoing_builds():
            try:
                if self._build.build_plainly({bug.file: bug.text}).status != 0:
                    raise Dropped(*NO_BUILD)
                return self._failing_among(
                    self.memo, lambda tests: self._run(tests, earlier=self._runs)
                )
            except Dropped as dropped:  # the block must end without an error to be undone
                reason = dropped
        raise reason

    def _built_anew(self, bug: Bug, failed_before: set[NamedTest]) -> tuple[Truth, list[NamedTest]]:
        own = self._build.workspace
        with open_build(own.project, self.machine.sandbox, {bug.file: bug.text}) as build:
            runs = dict(zip(self.memo, build.run_tests(self.memo), strict=True))
            tests = confirmed_tests(build, runs, OWN_CODE, failed_before)
            try:
                return build.bodies.real_fault(own.texts, {bug.file: bug.program.text}).truth, tests
            except Rejected as rejected:
                raise Dropped(Outcome.NO_TRUTH, str(rejected)) from rejected
