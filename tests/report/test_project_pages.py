"""Both pages in a real browser, and the SARIF log, on a project of the published set."""

import json
import re
import shutil

import pytest
from selenium.webdriver import Keys

from tests.project.test_history import git
from tests.report.support import LAPTOP, PHONE
from tests.support import ROOT, vfit, vfit_json
from vfit.tasks.changes import Since

SIFT = ROOT / "bases" / "projects" / "sift"
RIGHT, WRONG = "return point + capitals[i].distance;", "return point - capitals[i].distance;"
CRASHING = "return *(uint32_t *)(size_t)point;"
LINE = 1 + (SIFT / "src/utf8.c").read_text().partition(RIGHT)[0].count("\n")
FAULT = f"src/utf8.c:{LINE}"
FAILING = ["functions.letter_case", "regex.ignore_case"]


def commit(folder):
    git(folder, "add", ".")
    git(folder, "commit", "--quiet", "--message", "A change")


def checkout(folder, line=RIGHT):
    """The project under git, with that line not committed."""
    git(shutil.copytree(SIFT, folder / "sift"), "init", "--quiet")
    commit(folder / "sift")
    (folder / "sift/src/utf8.c").write_text((SIFT / "src/utf8.c").read_text().replace(RIGHT, line))
    return folder / "sift"


@pytest.fixture(scope="module")
def localized(tmp_path_factory):
    """From a folder below vfit.yml, after the fault was committed."""
    commit(project := checkout(tmp_path_factory.mktemp("wrong"), WRONG))
    view, options = project.parent / "view.html", ("--since=HEAD~1", "--time-budget=10m", "--sarif")
    said = vfit("localize", "--html", view, *options, cwd=project / "src")
    return view, json.JSONDecoder().raw_decode(said[said.index('{\n "version"') :])[0]["runs"][0]


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_the_first_screen_has_the_failures_the_best_line_and_its_mending(page, localized, size):
    page.open(localized[0], size=size)
    assert page.texts("#failures strong") == FAILING and "azoë" in page["failures"].text
    assert page["best-link"].text == FAULT
    assert page.texts("#mending mark") == ["-", "+"]
    assert page.shows("#failures h2") and page.cut_off() == []
    assert size == PHONE or (page.shows("#best-link") and page.shows("#mending-link"))
    assert "They can be negative" in page.browser.page_source


def test_a_line_has_a_link_its_reason_and_a_way_to_the_next(page, localized):
    page.open(localized[0], f"#{FAULT}")
    assert page["file-name"].text == "src/utf8.c" and page.shows(".chosen")
    assert page.texts(".chosen .code")[0].strip() == WRONG
    assert "mends all failing" in page.texts(".chosen + .reasons")[0]
    assert len(page.source()) == (SIFT / "src/utf8.c").read_text().count("\n")
    assert page.texts("#rankings h3")[0].startswith("Changed since HEAD~1")
    page.script("document.getElementById('next-line').focus()")
    assert page.press(Keys.ENTER) == "next-line" and page.view != f"#{FAULT}"
    page.back()
    assert page["position"].text == "1 of 20" and page.shows(":focus")
    assert "src/patch.c" in page.texts("#other-files a") and not page["other-files"].text


def test_sarif_has_the_changed_line_its_failing_tests_and_its_fix(localized):
    first, *others = localized[1]["results"]
    place = first["locations"][0]["physicalLocation"]
    assert (first["ruleId"], place["region"]["startLine"]) == ("changed-line", LINE)
    assert {other["ruleId"] for other in others} == {"suspicious-line"}
    tests = [own["physicalLocation"]["artifactLocation"] for own in first["relatedLocations"]]
    assert [own["uri"].rpartition("/sift/")[2] for own in tests] == [
        "tests/test_functions.c",
        "tests/test_regex.c",
    ]
    [replacement] = first["fixes"][0]["artifactChanges"][0]["replacements"]
    assert replacement["insertedContent"]["text"].strip() == RIGHT
    assert replacement["deletedRegion"]["startLine"] == LINE
    prints = [result["partialFingerprints"]["vfitLine/v1"] for result in (first, *others)]
    assert len(set(prints)) == len(prints)


def test_a_crash_and_an_ended_time_budget_show(page, tmp_path):
    project, view = checkout(tmp_path, CRASHING), tmp_path / "view.html"
    said = vfit("localize", project, "--time-budget=1s", "--html", view)
    assert re.search(rf"Not committed, and run by a failing test\n(.*\n){{3}}.* {FAULT} ", said)
    page.open(view, size=PHONE)
    assert "the time budget ended" in page.texts(".warning")[0] and page.shows(".warning")
    assert page.texts("#failures strong") == FAILING and "crash" in page["failures"].text
    assert page.texts(".marked .code")[0].strip() == CRASHING and page.cut_off() == []


def test_a_moved_file_has_only_its_edited_line_changed(tmp_path):
    project = checkout(tmp_path, WRONG)
    git(project, "mv", "src/utf8.c", "src/text.c")
    changes = Since.of(project / "src", None).changes(
        "text.c", (project / "src/text.c").read_bytes()
    )
    assert list(changes) == [range(LINE, LINE + 1)]


def test_a_draft_serves_where_there_is_no_description_and_a_ranking_may_be_empty(page, tmp_path):
    project, view = checkout(tmp_path), tmp_path / "view.html"
    (project / "vfit.yml").unlink()
    found = vfit_json("localize", project, "--localizer=ochiai", "--html", view)
    assert (found["failing_tests"], found["changed"]) == ([], [])
    assert not (project / "vfit.yml").exists()
    page.open(view)
    assert page["best"].text == "No line is suspicious." and "No failing" in page["failures"].text


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """Of two tasks, the second names a test that the project lacks."""
    folder = tmp_path_factory.mktemp("report")
    vfit("generate", SIFT, "--out", folder / "tasks", "--max-tasks=2", "--max-failing=2")
    first, second = sorted((folder / "tasks").rglob("*.tests.json"))
    second.write_text(second.read_text().replace("regex.ignore_case", "regex.gone"))
    chosen = "--localizer=ochiai", "--localizer=stacktrace", "--localizer=slice"
    vfit("evaluate", folder / "tasks", *chosen, "--out", folder / "out")
    return folder / "out/report.html", *(own.name.partition(".")[0] for own in (first, second))


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_the_fault_stays_in_view_when_the_level_or_a_localizer_changes(page, report, size):
    file, task, _ = report
    page.open(file, f"#task={task}&left=ochiai&right=stacktrace", size)
    shown = page["file-name"].text
    for change in {"level": "function"}, {"right": "slice"}, {"level": "line"}:
        page.script("change(arguments[0])", change)
        page.wait_for("task")
        page.script("document.getElementById('source-pane').scrollIntoView()")
        assert page["file-name"].text == shown and page.shows(".marked"), change
        assert page.cut_off() == []
    assert "It has no rank for this task." in page["rankings"].text


def test_the_report_says_which_task_did_not_run(page, report):
    file, _, broken = report
    assert "1 project" in page.open(file).browser.page_source and page.cut_off() == []
    assert "has no test regex.gone" in page.open(file, f"#task={broken}")["facts"].text
