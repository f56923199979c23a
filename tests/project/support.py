"""Small projects for the tests."""

from contextlib import contextmanager

import yaml

from tests.support import observe_subject
from vfit.runners.project.build import open_build
from vfit.runners.project.driver import ProjectSubject
from vfit.runners.project.health import Repeats, examine
from vfit.runners.project.packing import PackedProject
from vfit.runners.project.slot import Switches
from vfit.spectra.places import file_and_line
from vfit.syntax.tokens import Span
from vfit.tasks.project import read_project

SIGN = """int sign(int x) {
  if (x < 0)
    return -1;
  return x > 0;
}
"""


def write_project(folder, files, **described):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    (folder / "vfit.yml").write_text(yaml.dump(described))
    return folder


@contextmanager
def examined(folder, machine):
    with open_build(read_project(folder / "vfit.yml"), machine.sandbox) as build:
        yield build, examine(build, repeats=Repeats.DOUBTFUL)


def covered(build, run):
    """The files and lines of the statements that a run reached."""
    files = list(build.workspace.texts)
    return {(files[index], line) for index, line in map(file_and_line, run.statements.tolist())}


def observed(folder, machine, budget, tests=None):
    packed = PackedProject(read_project(folder / "vfit.yml"))
    return observe_subject(ProjectSubject(packed, tests), budget, machine)


def add_mutants(build, file, edits):
    """Builds mutants of the project's own text."""
    bodies = [(build.bodies.at(file, Span(edit.start, edit.end)), edit) for edit in edits]
    mutants = build.bodies.set_mutants(0, bodies)
    build.rebuild()
    return mutants


def failing_with(build, mutant):
    switches = Switches(mutant=mutant.number)
    return [name for name, case in build.cases.items() if build.run(case, switches).failed]
