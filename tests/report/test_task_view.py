"""The pages of one task and of one program, in a real browser."""

import json
from itertools import cycle, product
from random import Random

import pytest

from tests.made_up import write_task
from tests.report.support import LAPTOP, PHONE, report_of
from tests.support import vfit, write
from vfit.evaluate.metrics import Summary
from vfit.evaluate.ranks import Ties
from vfit.evaluate.results import Attempt, Record, Results, TaskResult
from vfit.localize.catalogue import ALL_LOCALIZERS
from vfit.report.page import terms_of
from vfit.tasks.subset import load_tasks

ELEMENTS = {"f": [2, 3, [4, 5], 5], "g": [7, 8], "main": [9, 10]}
"""Two of them share line 5."""
FAULTY_LINES = [(3,), (2, 3), (5,), (3, 7, 8), (6, 7)]


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """Seeded rankings with many ties and gaps, and three tasks of other kinds."""
    folder, random = tmp_path_factory.mktemp("tasks"), Random(0)
    for number, lines in enumerate(FAULTY_LINES * 2, 1):
        source = "".join(f"line {n}{' changed' * (n in lines)}\n" for n in range(1, 11))
        write_task(folder, "a", number, lines, elements=ELEMENTS, source=source)
    write_task(folder, "lone", elements={"f": [2, 3]})
    write_task(folder, "broken")
    write_task(folder, "long", 1, (2000,), elements={"f": [9, 2000]}, source="x\n" * 3000)
    context = "".join(f" same {n}\r\n" for n in range(1, 100))
    diff = f"--- a/x.c\n+++ b/x.c\n@@ -1,100 +1,100 @@\n--- old\r\n{context}+new\r\n"
    next(folder.rglob("long*.diff")).write_text(diff + diff.replace("x.c", "y.c"))
    results = []
    for task in load_tasks(folder):
        lines = [line for each in task.fault.truth.elements for line in each.lines]
        attempts = {
            "some": Attempt({e: random.randrange(3) for e in lines if random.random() < 0.6}),
            "random": Attempt(dict.fromkeys(lines, 0), by_chance=True),
        }
        why = f"it does not build: {folder}/a/x.c:3: see '{folder}/x.h'" * ("broken" in task.name)
        attempts = dict.fromkeys(attempts, Attempt({})) if why else attempts
        results.append(TaskResult(task, task.fault.truth, attempts, why))
    (folder / "out").mkdir()
    return report_of(Summary(Results(list(attempts), results, Ties.WORST)), "t", folder / "out")


def test_the_best_rank_of_a_faulty_line_is_the_first_hit(page, report):
    names = [f"a_MIA_{number}" for number in range(1, 11)] + ["broken_MIA_1"]
    page.open(report, "#left=some&right=random")
    for (level, task), ties in zip(product(("line", "function"), names), cycle(Ties)):
        page.script("change(arguments[0])", {"task": task, "level": level, "ties": ties})
        page.wait_for("task")
        faulty = [row for row in page.source() if not row[0].isdigit()]
        for side, at in ("left", 1), ("right", 3):
            best = min(float(row[at]) for row in faulty)
            assert page[f"{side}-hit"].text == f"First hit: {best:g}", (task, level, ties)


def test_each_task_shows_its_own_source(page, report):
    source = [row[-1] for row in page.open(report, "#task=a_MIA_4").source()]
    assert source == [f"line {n}{' changed' * (n in (3, 7, 8))}" for n in range(1, 11)]


def test_functions_are_counted_at_function_level(page, report):
    assert page.open(report).rows("tasks")[0][:2] == ["a_MIA_1", "8"]
    page.choose(level="function")
    assert page.rows("tasks")[0][:2] == ["a_MIA_1", "3"]
    assert page["sort-tasks-1"].text == "Functions" and page["shown"].text.endswith("of 11")
    page.open(report, "#task=lone_MIA_1&level=function")
    assert "does not count at function level" in page["facts"].text


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_the_name_and_the_fault_stay_in_view_in_a_long_source(page, report, size):
    assert len(page.open(report, "#task=long_MIA_1", size).source()) == 601
    assert all(map(page.shows, ("#name", ".marked", "#file-name")))
    page.script("document.querySelector('.fold button').click()")
    assert len(page.source()) == 2300 and page.shows(":focus")


def test_a_diff_names_its_files_and_leaves_long_unchanged_parts_out(page, report):
    page.open(report, "#task=long_MIA_1")
    shown = page.script("return [...diff.children].map(each => each.textContent)")
    same = [*(f" same {n}" for n in (1, 2, 3)), "...", *(f" same {n}" for n in (97, 98, 99))]
    hunk = ["@@ -1,100 +1,100 @@", "--- old", *same, "+new"]
    assert shown == ["In x.c:", *hunk, "In y.c:", *hunk]


def test_a_fault_in_two_functions_names_both(page, report):
    assert page.open(report, "#task=a_MIA_4")["facts"].text.startswith("The fault lies in f and g,")


def test_the_reason_why_a_task_did_not_run_holds_no_folder(page, report):
    reason = "it does not build: x.c:3: see 'x.h'"
    assert reason in page.open(report, "#task=broken_MIA_1")["facts"].text
    assert (
        json.loads((report.parent / "scores.json").read_text())["unobserved"][0]["reason"] == reason
    )
    assert not any(bytes(report.parents[2]) in e.read_bytes() for e in report.parent.rglob("*.*"))


def test_each_of_vfits_localizers_has_its_own_explanation(report):
    [task, *_] = load_tasks(report.parents[1])
    attempts = {name: Attempt({}) for name in (*ALL_LOCALIZERS, "model-mine")}
    scored, record = [TaskResult(task, task.fault.truth, attempts)], Record(shipped=tuple(attempts))
    results = Results(list(attempts), scored, Ties.WORST, record=record)
    explained = terms_of(Summary(results))["localizers"]
    assert explained["model-mine"] not in map(explained.get, ALL_LOCALIZERS)


def test_the_view_of_one_program_names_its_c_file(page, tmp_path):
    write(
        tmp_path / "bug.c",
        "int main(void) {\n  int x = __VERIFIER_nondet_int();\n  x = x / 2;\n"
        "  __VERIFIER_assert(x < 2);\n}\n",
    )
    (tmp_path / "task.yml").write_text("format_version: '2.0'\ninput_files: bug.c\n")
    vfit("localize", tmp_path / "task.yml", "--html", tmp_path / "view.html")
    page.open(tmp_path / "view.html", size=PHONE)
    assert page.browser.title.startswith("combined on bug.c")
    assert "task.yml" not in page.browser.page_source
    assert page.cut_off() == [] and "with the inputs" in page["failures"].text
