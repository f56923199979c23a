"""A test ends under vfit as it does without, and no run leaves anything for the next."""

from dataclasses import replace

import yaml

from tests.project.support import SIGN, add_mutants, covered, examined, write_project
from tests.support import ENVIRONMENT, vfit
from vfit.runners.project.health import compare_with_plain_build
from vfit.runners.project.slot import Switches
from vfit.sandbox.sandbox import Sandbox
from vfit.tasks.edit import Edit
from vfit.tasks.project import is_of_tree, read_project

HAZARDS = """#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int sign(int);
inline int same(int x) { return x; }
int open(const char *path, int flags) { return -1; }
void *wait_for_good(void *unused) { pause(); return 0; }
int main(int count, char **arguments) {
  pthread_t thread;
  switch (arguments[1][0]) {
    case 't':
      for (int i = 0; i < 40; i++) if (pthread_create(&thread, 0, wait_for_good, 0)) return 1;
      break;
    case 'd':
      if (!fork()) for (daemon(1, 0);; usleep(100)) sign(-1);
      break;
    case 'o':
#ifdef __OPTIMIZE__
      break;
#else
      return 1;
#endif
  }
  return same(sign(1)) != 1;
}
"""
BUILD = """git describe --tags >version
$CC -O2 -static -pthread main.c sign.c -o static
$CC -O2 -m32 -pthread main.c sign.c -o narrow
$CC -O2 -fsanitize=address -pthread main.c sign.c -o sanitized
$CC -shared -fPIC sign.c -o libsign.so
"""
PASSING = [
    "./static daemon",
    "sleep 0.02; ./static threads",
    "./narrow -",
    "ASAN_OPTIONS=detect_leaks=0 ./sanitized -",
    "python3 -Sc 'import ctypes; ctypes.CDLL(\"./libsign.so\").sign(1)'",
    "mkdir made ~/made; rm -r data; echo >>main.c; ./static -",
    "test ! -e made && grep -q kept data/file && ./static -",
]


def test_builds_and_tests_that_vfit_could_disturb(tmp_path, machine):
    files = {"main.c": HAZARDS, "sign.c": SIGN, "data/file": "kept"}
    tests = {"commands": [*PASSING, "./static optimized"]}
    write_project(tmp_path, files, sources="sign.c", build=BUILD, tests=tests)
    with examined(tmp_path, machine) as (build, health):
        assert health.failing == ["./static optimized"]
        assert build.run(build.cases[PASSING[-2]]).passed
        for name in PASSING[1:]:
            lines = {line for _, line in covered(build, health.runs[name])}
            assert lines - {1} == {2, 4}, name
        assert compare_with_plain_build(build, health) == []
    assert health.warnings() == ["Ends otherwise without vfit, and left out: ./static optimized"]


def test_what_a_probe_destroys_comes_back_and_what_a_test_builds_on_is_there(tmp_path, machine):
    code = '#include <stdio.h>\nint main(void) {\n  return 0 && remove("data");\n}\n'
    commands = ["./p", "test -f data", "echo 1 >out", "grep 1 out"]
    files = {"p.c": code, "data": ""}
    write_project(tmp_path, files, sources="p.c", build="cc p.c -o p", tests={"commands": commands})
    with examined(tmp_path, machine) as (build, health):
        assert health.failing == health.warnings() == []
        [mutant] = add_mutants(build, "p.c", [Edit(code.index("&&"), code.index(" remove"), b"||")])
        assert build.run(build.cases["./p"], Switches(mutant=mutant.number)).passed
        assert build.workspace.root / "data" in build.snapshot.written
        assert build.run(build.cases["test -f data"]).passed


def test_variables_reach_localize_and_the_draft_holds_no_secret(tmp_path):
    test = """#include <stdlib.h>
int sign(int);
int main(int count, char **names) { return sign(!!getenv(names[1])) != 1; }
"""
    project, names = tmp_path / "project", ["LEVEL", "DATA", "SHOP_TOKEN", "ACCOUNT"]
    commands = "".join(f"\t./test_sign {name}\n" for name in names)
    makefile = f"test_sign: test_sign.c sign.c\n\t$(CC) -o $@ $^\ncheck: test_sign\n{commands}"
    write_project(project, {"sign.c": SIGN, "test_sign.c": test, "Makefile": makefile})
    (project / "vfit.yml").unlink()
    values = dict(zip(names, ["3", f"{project}/sign.c", "1", "hunter2"], strict=True), UNUSED="1")
    assert "--allow-env ACCOUNT" in vfit("init", project, env=ENVIRONMENT | values)
    described = yaml.safe_load((project / "vfit.yml").read_text())
    assert described["environment"] == {"DATA": "{root}/sign.c", "LEVEL": "3"}
    said = vfit(
        "localize", project, "--csv", "--localizer=ochiai", env=ENVIRONMENT | {"ACCOUNT": "other"}
    )
    assert said.count("Fails: ") == 1 and "Fails: ./test_sign SHOP_TOKEN" in said


def test_a_trees_project_inherits_nothing_and_keeps_its_key(tmp_path):
    tests = {"commands": "true"}
    own = write_project(
        tmp_path / "projects/own", {"a.c": ""}, sources="a.c", build=":", tests=tests
    )
    assert not is_of_tree(own / "vfit.yml")
    assert "environment" not in read_project(own / "vfit.yml").facts()["description"]
    write_project(tmp_path / "real/c/own/MIA", {"a.c": ""})
    assert all(map(is_of_tree, [own / "vfit.yml", own.parent / "own.yml", own / "project.yaml"]))


def test_first_runs_are_side_by_side_and_see_no_file_of_another(tmp_path, machine):
    """The two wait for each other in the one folder that is not watched."""
    writer = "touch made ~/tools/written; until test -e ~/tools/read; do sleep 0.01; done"
    reader = "until test -e ~/tools/written; do sleep 0.01; done; seen=$(ls); touch ~/tools/read; "
    reader += 'case "$seen" in *made*) exit 1 ;; esac'
    tests = {"commands": [writer, reader]}
    files = {"p.c": "int main(void) {\n  return 0;\n}\n"}
    write_project(tmp_path, files, sources="p.c", build="cc p.c -o p", tests=tests)
    two = replace(machine, sandbox=Sandbox(machine.sandbox.enforcement, cores=2))
    with examined(tmp_path, two) as (_, health):
        assert len(health.runs) == 2 and health.failing == health.warnings() == []
