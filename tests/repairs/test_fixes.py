"""Alternative fixes: searched, contributed, scored, and kept through changes of the base."""

import json
import re
import shutil
import subprocess

import pytest

from tests.support import HEAD, generate, program, vfit, vfit_json, write
from vfit import api
from vfit.repairs import search
from vfit.syntax.repair import Rejected, require_no_deletion
from vfit.syntax.truth import Elements
from vfit.tasks.definition import read_task
from vfit.verify.panel import Provers

# WVAV changes the offset, which a change to either 4 can make up for.
SHIFT = """\
int shifted(int x) {
  int offset = 0;
  int sum = x;
  if (x > 5) {
    offset = 1;
    sum = sum + offset + 4;
    return sum - 4;
  }
  return sum;
}
int expected(int x) {
  return x > 5 ? x + 1 : x;
}
int main(void) {
  for (int round = 0; round < 2; round++) {
    int x = __VERIFIER_nondet_int() % 20;
    int y = shifted(x);
    __VERIFIER_assert(y == expected(x));
  }
  return 0;
}
"""
OPTIONS = ("--fault-type", "WVAV", "--survivor-budget", 0)
CBMC = ("--verifier", "cbmc")


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fixes")
    write(folder / "bases/toys/shift.c", SHIFT)
    generate(folder / "bases", "--out", folder / "tree", *OPTIONS)
    vfit("index", folder / "tree")
    return folder


@pytest.fixture
def folder(made, tmp_path):
    """As a clone has it: without the journal."""
    return shutil.copytree(made, tmp_path / "copy", ignore=shutil.ignore_patterns(".vfit"))


def task_in(folder):
    """The one with `offset = 2`."""
    [mutant] = [
        each for each in folder.glob("tree/WVAV/c/*/*/*.c") if "offset = 2;" in each.read_text()
    ]
    return mutant.with_suffix(".yml")


def patch_of(folder, old, new):
    """A patch that is saved as on Windows."""
    mutant = task_in(folder).with_suffix(".c")
    assert old in mutant.read_text()
    (folder / "fixed.c").write_text(mutant.read_text().replace(old, new, 1))
    patch = subprocess.run(["diff", "-u", mutant, folder / "fixed.c"], capture_output=True).stdout
    (folder / "fix.patch").write_bytes(b"\xef\xbb\xbf" + patch.replace(b"\n", b"\r\n"))
    return folder / "fix.patch"


def add_fix(folder, old, new):
    return api.add_fix(read_task(task_in(folder)), patch_of(folder, old, new), verifier=["cbmc"])


def fixes_in(folder):
    return json.loads(task_in(folder).with_suffix(".fixes.json").read_text())["fixes"]


def test_the_search_finds_repairs_and_scoring_takes_them_on_request(folder):
    tree, name = folder / "tree", task_in(folder).stem
    assert "1 of 1 have alternative locations" in vfit("find-fixes", tree, "--name", name, *CBMC)
    found = [fix["lines"] for fix in fixes_in(folder)]
    assert found == [[6], [7]]
    tasks = api.load_tree(tree, names=[name])
    assert search.find_fixes(tasks, Provers.chosen(["cbmc"])).searched_now == 0
    assert [fix.lines for fix in api.find_fixes(tasks, verifier=["cbmc"])[name]] == [(6,), (7,)]
    (folder / "tool").mkdir()
    (folder / "tool" / f"{name}.csv").write_text("line,score\n7,2\n5,1\n")
    command = ("score", tree, "--rankings", folder / "tool", "--name", name, "--alternatives")
    assert vfit_json(*command)["localizers"]["tool"]["line"]["mfr"] == 1
    assert api.score(tasks[0], {7: 2, 5: 1}).line.rank() == 2
    assert "all valid" in vfit("validate", tree)
    file = task_in(folder).with_suffix(".fixes.json")
    file.write_text(file.read_text().replace('"lines": [7]', '"lines": [9]'))
    assert "names the lines [9], but its diff gives [7]" in vfit("validate", tree, status=1)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("y == exp", "y >= exp", "it changes the specification"),
        ("x + 1 : x", "x + 2 : x", "which only the specification calls"),
        ("4;\n  }\n  return sum;", "5;\n  }\n  return +sum;", "the lines [7] are enough"),
        ("% 20", "% 5", "it changes the specification"),
        ("    int y", "    assume_abort_if_not(x < 6);\n    int y", "it changes the specification"),
        ("round < 2", "round < 0", "less often than the base"),
        ("y = shifted(x)", "y = x + (x > 5)", "it switches code off"),
        ("sum + offset", "sum + offset + 1", "it calls reach_error"),
        ("sum + offset", "sum + nothing", "it does not build"),
        ("int main", "#define offset other\nint main", "outside the ranked statements"),
    ],
)
def test_what_is_no_repair_is_refused(folder, old, new, reason):
    with pytest.raises(api.VfitError, match=re.escape(reason)):
        add_fix(folder, old, new)
    assert not list(folder.rglob("*.fixes.json"))


BONUS = """int main(void) {
  int bonus = 0;
  if (__VERIFIER_nondet_int())
    { bonus = 6; }
  __VERIFIER_assert(bonus <= 5);
}"""


@pytest.mark.parametrize(
    "stand_in",
    ["", "(void)0;", "bonus = bonus;", "bonus += 0;", "{ int unused = 0; if (bonus) {} }"],
)
def test_a_fix_that_deletes_the_feature_is_refused(stand_in):
    with pytest.raises(Rejected, match="it deletes code: nothing takes the place of line 4"):
        require_no_deletion(
            Elements(program(BONUS)), program(BONUS.replace("bonus = 6;", stand_in))
        )


def test_a_fix_may_merge_statements(folder):
    old = "offset = 2;\n    sum = sum + offset + 4;"
    [fix] = add_fix(folder, old, "sum = sum + (offset = 1) + 4;")
    assert fix.lines == (5,)


def test_passing_the_tests_is_not_enough(folder):
    tests = [{"inputs": ["7"], "outcome": "fail"}, {"inputs": ["1", "2"], "outcome": "pass"}]
    task_in(folder).with_suffix(".tests.json").write_text(json.dumps({"tests": tests}))
    with pytest.raises(api.VfitError, match="it is not proved safe"):
        add_fix(folder, "sum + offset", "sum + 1 + (x == 13)")


def test_a_contributed_fix_outlives_changes_to_its_base(folder):
    base, tree = folder / "bases/toys/shift.c", folder / "tree"

    def regenerate(code, *options):
        base.write_text(HEAD + code)
        output = generate(folder / "bases", "--out", tree, *OPTIONS, "--max-per-type", 1, *options)
        assert "all valid" in vfit("validate", tree)
        return output

    patch = patch_of(folder, "    return sum -", "    sum--;\n    return sum -")
    assert "lines [6, 7], an alternative" in vfit("add-fix", task_in(folder), patch, *CBMC)
    assert "now belongs to" in regenerate("int unused;\n\n" + SHIFT)
    assert [(fix["origin"], fix["lines"]) for fix in fixes_in(folder)] == [("contributed", [8, 9])]

    doubled = SHIFT.replace("offset = 1;", "offset = 1;\n    offset *= 2;").replace(
        "x + 1 :", "x + 2 :"
    )
    output = regenerate(doubled)
    assert "Orphaned fix, kept in" in output and "calls reach_error" in output
    [orphan] = (tree / "orphaned-fixes").iterdir()
    assert "sum--;" in orphan.read_text()

    assert "now belongs to" in regenerate(SHIFT)
    assert not (tree / "orphaned-fixes").exists()

    write(folder / "bases/toys/other.c")
    base.unlink()
    assert "is gone; pruned" in generate(folder / "bases", "--out", tree, *OPTIONS, "--prune")
    assert "sum--;" in next((tree / "orphaned-fixes").iterdir()).read_text()
