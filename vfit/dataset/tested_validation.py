"""Checks the tasks whose evidence is their tests: imported faults, and bugs in projects."""

from collections.abc import Iterator, Sequence

from vfit.errors import VfitError
from vfit.execute.outcomes import mismatch, prints_as_expected, run_test
from vfit.execute.subject import Subject
from vfit.project.lab import Lab, open_lab
from vfit.project.layout import Layout
from vfit.project.versions import BUGS_PER_BUILD
from vfit.sandbox.machine import Machine
from vfit.syntax.program import Program
from vfit.syntax.repair import truth_from_fix
from vfit.syntax.truth import Elements
from vfit.tasks.project import read_project
from vfit.tasks.source import line_count
from vfit.tasks.suite import Test
from vfit.tasks.task import Task


def check_tested(task: Task, tests: Sequence[Test], replay: bool, machine: Machine) -> None:
    """Raises VfitError. A project's truth takes its build to check, and so `replay_project`."""
    if task.project:
        if {
            name: line_count(text) for name, text in task.texts().items()
        } != task.project.line_counts:
            raise VfitError("the diff does not give the recorded numbers of lines")
        if not task.fault.truth.faulty:
            raise VfitError("no element lies on its faulty lines")
        return
    buggy, fixed = Program(task.source(), stdio=True), Program(task.base(), stdio=True)
    if (
        truth := truth_from_fix(Elements(buggy, task.fault.truth.version), fixed)
    ) != task.fault.truth:
        raise VfitError(
            f"its truth is not that of its diff, which gives the lines {list(truth.lines)}"
        )
    for program in (buggy, fixed) if replay else ():
        with Subject(program, [], machine, traces=False) as subject:
            for test in tests:
                run = run_test(subject, test)
                if program is buggy and (problem := mismatch(test, run)):
                    raise VfitError(f"test {test.name} {problem}")
                if program is fixed and not prints_as_expected(test, run):
                    raise VfitError(f"test {test.name} should pass on the fixed program")


def replay_project(tasks: Sequence[Task], machine: Machine) -> Iterator[tuple[Task, str | None]]:
    """Each of one project's tasks, with its problem."""
    for version in sorted({task.fault.truth.version for task in tasks}):
        alike = [task for task in tasks if task.fault.truth.version == version]
        with open_lab(read_project(tasks[0].project_file), machine.sandbox, version) as lab:
            for start in range(0, len(alike), BUGS_PER_BUILD):
                yield from _replayed(alike[start : start + BUGS_PER_BUILD], lab)
                lab.versions.drop_others()


def _replayed(tasks: Sequence[Task], lab: Lab) -> Iterator[tuple[Task, str | None]]:
    files = [task.project.changed for task in tasks if task.project]
    layouts = [Layout(lab.versions, f, t.texts()[f]) for t, f in zip(tasks, files, strict=True)]
    lab.build()
    for task, layout in zip(tasks, layouts, strict=True):
        wrong = (
            f"test {test.name} does not {'fail' if test.fails else 'pass'}"
            for test in task.tests() or []
            if test.name not in lab.cases
            or lab.run(lab.cases[test.name], layout.switch, 0, test.max_steps).passed == test.fails
        )
        is_true = layout.change and layout.truth(layout.change) == task.fault.truth
        yield task, next(wrong, None) if is_true else "its truth is not that of its diff"
