"""Sources that a build compiles more than once, with other macros."""

from tests.project.support import add_mutants, covered, examined, failing_with, write_project
from vfit import api
from vfit.cli.progress import GenerationProgress
from vfit.pipeline.run import make_tasks
from vfit.sources.projects.source import ProjectSource
from vfit.store.validation import validate
from vfit.tasks.edit import Edit
from vfit.workers.local import LocalWorkers

ROUND = """int NAME(int x) {
  int step = 10;
#if MODE == 1
  x = x + step - 1;
#elif MODE == 2
  x = x + step / 2;
#endif
  return x / step * step;
}
#if MODE == 2
int half(int x) {
  return x / 2;
}
#endif
"""
MAIN = """int down(int), up(int), nearest(int), half(int);
int main(int argc, char **argv) {
  char test = argv[1][0];
  if (test == 'h') return half(8) != 4;
  return test == 'd' ? down(17) != 10 : test == 'u' ? up(11) != 20 : nearest(16) != 20;
}
"""
TWICE = """#define NAME up
#define MODE 1
#include "round.c"
#undef NAME
#undef MODE
#define NAME nearest
#define MODE 2
#include "round.c"
"""
INCLUDING = "$CC -c round.c -DNAME=down && $CC main.c twice.c round.o -o check"
COMPILING = """$CC -c round.c -DNAME=down -o down.o
$CC -c round.c -DNAME=up -DMODE=1 -o up.o
$CC main.c round.c -DNAME=nearest -DMODE=2 down.o up.o -o check
"""


def project(folder, build, ctests=""):
    ctests += "".join(
        f"add_test({name} ./check {name})\n" for name in ("down", "up", "nearest", "half")
    )
    files = {"round.c": ROUND, "twice.c": TWICE, "main.c": MAIN, "CTestTestfile.cmake": ctests}
    return write_project(folder, files, sources="round.c", build=build, tests={"ctest": "."})


def test_each_configuration_is_covered_and_a_probe_acts_in_all(tmp_path, machine):
    with examined(project(tmp_path, INCLUDING), machine) as (build, health):
        lines = {name: {n for _, n in covered(build, run)} for name, run in health.runs.items()}
        assert lines == {"down": {2, 8}, "up": {2, 4, 8}, "nearest": {2, 6, 8}, "half": {12}}
        at = ROUND.index("10")
        [mutant] = add_mutants(build, "round.c", [Edit(at, at + 2, b"7")])
        assert failing_with(build, mutant) == ["down", "up", "nearest"]


def test_bugs_are_made_in_every_configuration(tmp_path):
    tree = tmp_path / "tree"
    optional = """add_test(optional sh -c "./check up || exit 77")
    set_tests_properties(optional PROPERTIES SKIP_RETURN_CODE 77)
    """
    folder = project(tmp_path / "project", COMPILING, optional)
    source = ProjectSource([folder], tree, fault_type=["MVAE"])
    make_tasks(source, tree, LocalWorkers(1), GenerationProgress(1))
    tasks = api.load_tree(tree)
    failing = {test.name: task for task in tasks for test in task.tests() if test.fails}
    assert len(tasks) == 2 and set(failing) == {"up", "nearest"}
    # A test that a bug makes skip is no part of that task.
    assert [len(failing[name].tests()) for name in ("up", "nearest")] == [4, 5]
    # Line 4 is gone, so each later one has moved up.
    elements = failing["up"].fault.truth.elements
    assert [(element.first_line, element.function) for element in elements] == [
        *((line, "round.c:down") for line in (1, 2, 5, 7)),
        *((line, "round.c:half") for line in (10, 11)),
    ]
    assert failing["up"].fault.truth.lines == (2, 7)
    assert [task.problem for task in validate(tree, True, 1)] == [None, None]
