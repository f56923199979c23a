"""Small projects for the tests."""

from contextlib import contextmanager

import yaml

from vfit.runners.project.build import open_build
from vfit.runners.project.health import examine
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
        yield build, examine(build)


def covered(build, run):
    """The files and lines of the statements that a run reached."""
    return {
        (version.file, version.marks.line(mark))
        for version in build.versions.own
        for mark in range(len(version.marks.statements))
        if run.hits[version.first_mark + mark]
    }
