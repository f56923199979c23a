"""The runner of a task in a project."""

import os
import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property, partial
from typing import Any, Self

from vfit.errors import VfitError
from vfit.runners.project.bodies import BUGS_PER_BUILD
from vfit.runners.project.build import ProjectBuild, open_build
from vfit.runners.project.command import TestCommand
from vfit.runners.project.driver import ProjectSubject
from vfit.runners.project.faulty import FaultyProject
from vfit.runners.project.packing import PackedProject
from vfit.runners.project.shell import compilers_for
from vfit.runners.project.slot import Switches
from vfit.runners.runner import Replay, Runner, Subject
from vfit.runners.runs import SHOWN_BYTES, Ending
from vfit.sandbox.machine import Machine
from vfit.spectra.budget import Budget
from vfit.syntax.injected_truth import injected_truth
from vfit.syntax.music import operators_of
from vfit.syntax.probes import Probe
from vfit.syntax.program import Program
from vfit.syntax.real_truth import fault_from_fix
from vfit.syntax.specification import Specification
from vfit.syntax.truth import Elements
from vfit.tasks.documents import Files
from vfit.tasks.fault import Maker
from vfit.tasks.suite import NamedTest, Test, named_tests
from vfit.tasks.task import ProjectTask
from vfit.tasks.truth import Truth

_ENDINGS = {Ending.ENDED: "passes", Ending.FAILED: "fails", Ending.REJECTED: "is skipped"}


def _has_own_build(task: ProjectTask) -> bool:
    """A real fix may change anything, and only the code of functions can be behind a switch."""
    return task.fault.made_by in (Maker.PEOPLE, Maker.DEFINITION_EDITS)


class ProjectRunner(Runner[ProjectTask]):
    needs_build = True

    _build: ProjectBuild
    _compile: Callable[[], None]
    """Builds its faulty project together with others, the first time that it is called."""

    @classmethod
    def open_all(cls, tasks: Sequence[ProjectTask], machine: Machine) -> Iterator[Self]:
        for task in filter(_has_own_build, tasks):
            project, changes = task.read_project(), task.changed_texts()
            with open_build(project, machine.sandbox, changes) as build:
                runner = cls(task, machine)
                runner._build, runner._compile = build, build.rebuild
                yield runner
        if not (tasks := [task for task in tasks if not _has_own_build(task)]):
            return
        with open_build(tasks[0].read_project(), machine.sandbox) as build:
            for start in range(0, len(tasks), BUGS_PER_BUILD):
                runners = [cls(task, machine) for task in tasks[start:][:BUGS_PER_BUILD]]
                compile_all = cache(partial(cls._compile_all, runners, build))
                for runner in runners:
                    runner._build, runner._compile = build, compile_all
                yield from runners
                for runner in runners:
                    if "faulty" in vars(runner):
                        build.bodies.forget(runner.faulty.switch)

    @staticmethod
    def _compile_all(runners: Sequence["ProjectRunner"], build: ProjectBuild) -> None:
        for runner in runners:
            with suppress(VfitError):  # it is raised again in that runner's turn
                _ = runner.faulty
        build.rebuild()

    @staticmethod
    def subject(task: ProjectTask, tests: Sequence[Test], shared: dict[str, Any]) -> Subject:
        if task.base_key not in shared:
            shared[task.base_key] = PackedProject(task.read_project())
        return ProjectSubject(
            shared[task.base_key], tests, task.changed_texts(), _has_own_build(task)
        )

    @cached_property
    def faulty(self) -> FaultyProject:
        switched = {} if _has_own_build(self.task) else self.task.changed_texts()
        return FaultyProject(self._build, switched)

    def truth(self) -> Truth:
        fault, changed = self.task.fault, self.faulty.changed
        if _has_own_build(self.task):
            bases = self.task.base_texts()
            fixed = {file: bases[file] for file in self.task.changed_texts()}
            return self._build.bodies.real_fault(self.faulty.files, fixed).truth
        if len(changed) == 1 and not fault.truth.faults:
            [(own, other)] = changed.items()
            specification = Specification(own.whole) if fault.made_by is Maker.COCCINELLE else None
            return self.faulty.truth(
                {own.file: injected_truth(own.whole, specification, other.elements)}
            )
        parses = {own.file: (own.whole, other.whole) for own, other in changed.items()}
        by_file = {}
        for file, text in self.task.changed_texts().items():
            if file not in parses:
                base = self._build.bodies.configurations(file)[0]
                parses[file] = base, Program(base.source.with_text(text), base.compilation)
            base, program = parses[file]
            by_file[file] = fault_from_fix(Elements(program), base).truth
        return self.faulty.truth(by_file)

    def check_tests(self, tests: Sequence[Test]) -> None:
        self._compile()
        self.faulty.run_tests(named := named_tests(tests))
        if _has_own_build(self.task):
            self._check_fix(named)

    def _check_fix(self, tests: Sequence[NamedTest]) -> None:
        """The build is of the fixed project afterwards."""
        build, failing = self._build, [test for test in tests if test.fails]
        if build.build_plainly(self.task.base_texts()).status != 0:
            raise VfitError("the fixed project does not build")
        tests = build.sharing_a_command(tests, failing)
        for test, run in zip(tests, build.run_tests(tests), strict=True):
            if not run.passed:
                raise VfitError(f"test {test.name} should pass on the fixed project")

    def replay(self, test: Test) -> Replay:
        self._compile()
        [test] = named_tests([test])
        tests = self._build.sharing_a_command(named_tests(self.task.tests() or ()), [test])
        run = self._build.run_tests(tests, Switches(self.faulty.switch))[tests.index(test)]
        printed = run.output.decode(errors="replace").splitlines()[-20:]
        return Replay(
            "\n".join([f"Test: {test.name}", *(f"  | {line}" for line in printed)]),
            _ENDINGS.get(run.outcome, run.outcome.value),
            run.steps,
            self.faulty.frames(run),
            run.ends_as(test),
            run.output.replace(os.fsencode(self._build.workspace.root) + b"/", b"")[-SHOWN_BYTES:],
        )

    def harness(self, test: Test) -> tuple[Files, list[str]]:
        [test] = named_tests([test])
        project, case = self._build.workspace.project, self._build.case_of(test.name)
        commands = [self._shell_command(step) for step in (*case.setup, case)]
        files = project.copy(".", self.task.changed_texts())
        return files, [*compilers_for(project), f"({project.build.strip()})", *commands]

    def _shell_command(self, case: TestCommand) -> str:
        """A command to be run in the root of any copy of the project."""
        root, tools = str(self._build.workspace.root), f"{self._build.workspace.folder}/tools/"
        unset = (f"--unset={variable}" for variable in case.variables if "=" not in variable)
        variables = (
            variable for variable in case.variables if "=" in variable and tools not in variable
        )
        words = ("env", f"--chdir={os.path.relpath(case.folder, root)}", *unset, *variables)
        back = os.path.relpath(root, case.folder)
        return shlex.join(word.replace(root, back) for word in (*words, *case.arguments))

    def probes_at(self, place: int, budget: Budget) -> Sequence[Probe]:
        found = self.faulty.body_at(place)
        return found[0].probes(budget.seed).on(found[1], operators_of(budget)) if found else []
