"""Bugs in macros and tables."""

from tests.project.support import write_project
from tests.support import program, vfit, vfit_json
from vfit import api
from vfit.inject.definitions import definition_edits

HEADER = "#define IS_SMALL(n) ((n) <= 9)\nint price(int kind, int amount);\n"
LIBRARY = """#include "price.h"
static const struct { int kind, cents; } prices[] = {
    {1, 20},
    {2, 50},
    {3, 70},
};
int price(int kind, int amount) {
  for (unsigned i = 0; i < sizeof prices / sizeof *prices; i++)
    if (prices[i].kind == kind)
      return prices[i].cents * amount - !IS_SMALL(amount);
  return 0;
}
"""
CHECK = """#include <stdlib.h>
#include "price.h"
int main(int n, char **v) { return price(atoi(v[1]), atoi(v[2])) != atoi(v[3]); }
"""


def test_the_edits_keep_a_numbers_spelling_and_spare_names_strings_and_sizes():
    code = '\n#define MASK2(x1) (x1 >> 0x0fu) /* 7 */\nint t[4] = {0, 1.5};\nchar *s = "8";\n'
    parsed = program(code)
    edits = [(name, edit.replacement) for name, edit in definition_edits(parsed)]
    assert edits == [("WMAC", b"<<"), ("WMAC", b"0x0e"), ("WMAC", b"0x10"), ("WTAB", b"1")]


def test_each_bug_has_its_definition_as_truth_and_can_be_localized(tmp_path):
    commands = ["./t 1 9 180", "./t 1 10 199", "./t 2 1 50", "./t 3 1 70", "./t 7 1 0"]
    project = write_project(
        tmp_path / "shop",
        {"price.h": HEADER, "price.c": LIBRARY, "check.c": CHECK},
        sources=["price.c", "price.h"],
        build="$CC price.c check.c -o t",
        tests={"commands": commands},
    )
    vfit("generate", project, "--out", tree := tmp_path / "tree", "--max-tasks", 1)
    vfit("generate", project, "--out", tree, "--definitions")
    tasks = [task for task in api.load_tree(tree) if task.fault.made_by == "definition-edits"]
    truths = sorted([*map(task.file_and_line, task.fault.truth.lines)] for task in tasks)
    table = [("price.c", line) for line in range(2, 7)]
    assert len(truths) == 4 and truths[-1] == [("price.h", 1)]
    assert all(lines and set(lines) <= set(table) for lines in truths[:-1])
    assert "5 tasks checked and replayed: all valid" in vfit("validate", tree, "--replay")
    options = "--fault-type", "WMAC", "--localizer", "signals", "--out", tmp_path / "report"
    scores = vfit_json("evaluate", tree, *options)["localizers"]["signals"]
    assert scores["breakdown"]["worst"]["all"]["line"]["top10"] == 1
