"""A tree of each kind of task, in which tasks and stray files could give faults away."""

import shutil

import pytest

from tests.project.test_history import History
from tests.support import ROOT, vfit

LIBRARY = """int price(int age) {
  int euros = 10;
  if (age > 64)
    euros = euros - 3;
  if (age < 17)
    euros = euros / 2;
  return euros;
}
"""
PROJECT = {
    "price.c": LIBRARY,
    "tests/run.c": """#include <stdio.h>
int price(int);
int main(int count, char **words) {
  int age, expected;
  fscanf(fopen(words[1], "r"), "%d %d", &age, &expected);
  return price(age) != expected || !VERSION;
}
""",
    "tests/adult.case": "30 10",
    "Makefile": "out/run: price.c tests/run.c AUTHORS\n"
    "\tcc -DVERSION=$(shell head -c1 doc/editions) price.c tests/run.c edition.c -o $@\n",
    "edition.c": "int edition = 1;\n",
    "doc/editions": "1: the first\n",
    "out/README": "The build needs this folder.\n",
    "AUTHORS": "The build needs this file to exist.\n",
    "ChangeLog": "",
    "LICENSE": "Use it freely.\n",
    "vfit.yml": "sources: [price.c]\nbuild: make\n"
    "tests: {files: 'tests/*.case', run: 'out/run {test}'}\n",
}
FIXES = {"senior": ("age > 64", "age >= 64", "64 7"), "youth": ("age < 17", "age <= 17", "17 5")}


def _sum_program(name, start, step):
    return f"""#include <stdio.h>
int total_up_to(int limit) {{
  int total = {start};
  for (int number = 1; number <= limit; number++)
    total = total + number;
  return total;
}}
int main(void) {{
  int {name};
  scanf("%d", &{name});
  {name} = {name} {step};
  printf("%d", total_up_to({name}));
}}
"""


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """Each fix describes itself in files that the build reads, and in some that it does not."""
    history = History(tmp_path_factory.mktemp("blind") / "price")
    history.commit("Start", PROJECT)
    for name, (wrong, right, case) in FIXES.items():
        told = f"2: mend the {name} rate with {right}\n"
        notes = {"ChangeLog": told, "doc/editions": told, f"doc/mend-{name}-rate": told}
        notes |= {"edition.c": f"int edition = 2; // {told}", f"NOTICE-{name}": told}
        history.commit(name, notes | {f"tests/{name}.case": case}, ("price.c", wrong, right))
    return history.folder


@pytest.fixture(scope="session")
def real_bugs(repository):
    vfit("import", "git", repository, "--out", tree := repository.parent / "real", "--jobs=1")
    return tree


@pytest.fixture(scope="session")
def injected_bugs(repository):
    project = repository.parent / "copy/price"
    shutil.copytree(
        repository, project, ignore=shutil.ignore_patterns(".git", "ChangeLog", "NOTICE*")
    )
    (project / "edition.c").write_text(PROJECT["edition.c"])
    (project / "doc/editions").write_text("3")
    (project / "price.c.orig").write_text("/* Old. */\n" + (project / "price.c").read_text())
    tree = repository.parent / "injected"
    vfit("generate", project, "--out", tree, "--fault-type=WREL", "--max-tasks=2", "--jobs=1")
    return tree


@pytest.fixture(scope="session")
def pairs(tmp_path_factory):
    """Two programs with one function in common, which only the first has its fault in."""
    folder = tmp_path_factory.mktemp("pairs")
    more = ";\n  weeks++;\n  weeks--"  # or the two would be one family
    versions = {
        "first": (_sum_program("days", 1, "* 1"), _sum_program("days", 0, "* 1")),
        "second": (_sum_program("weeks", 0, f"- 1{more}"), _sum_program("weeks", 0, f"+ 0{more}")),
    }
    for name, (buggy, fixed) in versions.items():
        (folder / "in" / name).mkdir(parents=True)
        files = {"buggy.c": buggy, "fixed.c": fixed, "wrong-start.in": "3", "wrong-start.out": "6"}
        for file, text in files.items():
            (folder / "in" / name / file).write_text(text)
    vfit("import", "pairs", folder / "in", "--out", folder / "tree", "--jobs=1")
    return folder / "tree"


@pytest.fixture(scope="session")
def programs(tmp_path_factory):
    """The published tasks of one fault type, which are several for each of 60 bases."""
    tree = tmp_path_factory.mktemp("programs")
    projects = shutil.ignore_patterns(*(path.name for path in ROOT.glob("bases/projects/*")))
    for name in "WOPR", "properties":
        shutil.copytree(ROOT / "fl-benchmarks" / name, tree / name, ignore=projects)
    return tree
