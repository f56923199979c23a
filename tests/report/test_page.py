"""The report's tables and plots in a real browser."""

import base64
import csv
import json
import re
import zlib
from dataclasses import replace
from itertools import product
from math import inf
from xml.etree import ElementTree

import pytest
from selenium.webdriver import ActionChains, Keys

from tests.made_up import write_task
from tests.report.support import PHONE, report_of
from tests.support import run
from vfit.evaluate.metrics import Summary
from vfit.evaluate.ranks import Ties
from vfit.evaluate.results import Attempt, Results, TaskResult
from vfit.tasks.subset import Subset, load_tasks

MARKUP = "</script><img src=x onerror=\"document.title='run'\"><!-- $x^$ \N{SNOWMAN}"
TOOL = '=<b>$a^$ & "co", (x_1) 5%'
DASH = "\N{EN DASH}"


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """2,000 tasks of 100 bases, with five elements and two functions each.

    TOOL ranks the fault first in each base's one WVAV task, and has no ranking for its 19 of MIA.
    `flat` ties all elements. `twin` does too, but ranks the fault first in the first two bases.
    """
    folder = tmp_path_factory.mktemp("report")
    source = "".join(f"{n}: {MARKUP}\n" for n in range(1, 11))
    for kind in "MIA", "WVAV":
        write_task(folder / "tree", "b", kind=kind, source=source)
    (mia, wvav), results = load_tasks(folder / "tree"), []
    for base, number in product(range(100), range(1, 21)):
        like, flat = wvav if number == 1 else mia, dict.fromkeys((2, 3, 4, 7, 9), 0)
        fault = replace(like.fault, base_task=f"made/b+{base}.yml", base_sha256=f"{base:064}")
        task = replace(
            like, path=like.path.with_stem(f"b+{base}_{fault.type}_{number}"), fault=fault
        )
        attempts = {
            TOOL: Attempt({3: inf, 8: 0.25} if number == 1 else {}),
            "flat": Attempt(flat),
            "twin": Attempt(flat | {3: int(base < 2)}),
        }
        results.append(TaskResult(task, fault.truth, attempts))
    results.sort(key=lambda result: result.task.name)
    settings = Subset(sets=[folder / "all.set"]).described()
    summary = Summary(Results([TOOL, "flat", "twin"], results, Ties.WORST, settings))
    return report_of(summary, "tree", folder / "out")


def test_the_leaderboard_follows_the_controls(page, report):
    assert page.open(report).values("leaderboard") == [
        [TOOL, "5.0", "5.0", "5.0", "5.0", "4.8", "0.960", "2000"],
        ["twin", "2.0", "2.0", "100.0", "100.0", "4.9", "0.984", "2000"],
        ["flat", "0.0", "0.0", "100.0", "100.0", "5.0", "1.000", "2000"],
    ]
    page.choose(ties="expected")
    assert page.values("leaderboard")[1][:3] == ["flat", "20.0", "60.0"]
    page.choose(level="function")
    assert page.values("leaderboard")[1][:3] == ["flat", "50.0", "100.0"]
    page.choose(group="type:WVAV", metric="top1")
    assert page.values("leaderboard")[0][:2] == [TOOL, "100.0"]
    assert page.rows("fault-types") == [["WVAV", "100", "100.0", "51.0", "50.0"]]
    assert page.rows("tasks")[0] == ["b+0_WVAV_1", "2", "1", "1", "1.5"]


def test_the_page_says_who_is_best_and_whether_that_is_noise(page, report):
    page.open(report, "#metric=top1&pairs=all")
    assert page["conclusion"].text == (
        f"{TOOL} has the best Top-1. It is clearly ahead of 1 of the 2 others. "
        "Its lead over twin may be noise."
    )
    # Two of the 100 bases differ from the others by 1, so the standard error is 0.01407. Student's
    # t is 2.435 for 99 degrees of freedom, at 5% shared among three pairs.
    assert [row[:5] for row in page.rows("differences")] == [
        [TOOL, "twin", "3.0 [-0.4, 6.4]", "may be noise", "2000"],
        [TOOL, "flat", "5.0 [5.0, 5.0]", "clear", "2000"],
        ["twin", "flat", "2.0", "too few bases", "2000"],
    ]
    # t = 0.03 / 0.01407 has p = 0.0355, and the shares of first ranks give A12 = 0.5 + 0.03 / 2.
    assert page.rows("differences")[0][5] == "0.106"
    assert float(page.rows("differences")[0][6]) == pytest.approx(0.515, abs=0.0051)
    stored = json.loads((report.parent / "scores.json").read_text())["differences"][1]
    assert (stored["first"], stored["second"]) == (TOOL, "twin")
    assert stored["corrected_intervals"]["top1"] == pytest.approx([-0.0043, 0.0643], abs=1e-4)
    page.choose(pairs="of flat", ties="best")
    assert page["conclusion"].text.startswith("flat has the best Top-1, level with twin.")
    assert page["conclusion"].text.endswith("a localizer wins by giving all lines one score.")
    assert [row[:2] for row in page.rows("differences")] == [["flat", "twin"], ["flat", TOOL]]


def test_every_plot_follows_the_controls(page, report):
    plots = ("intervals", "top-n", "differences")
    drawn = list(map(page.open(report).plot, plots))
    for change in {"level": "function"}, {"ties": "expected"}, {"group": "type:MIA"}:
        page.choose(**change)
        before, drawn = drawn, list(map(page.plot, plots))
        assert all(old != new for old, new in zip(before, drawn, strict=True)), change


def test_a_curve_passes_through_the_figures(page, report):
    """Under `expected`, `flat` has a hit in the first N of its five elements with N / 5."""
    svg = ElementTree.fromstring(page.open(report, "#ties=expected").plot("top-n"))
    heights = [
        [float(point.split(",")[1]) for point in line.get("points").split()]
        for line in svg.iter("polyline")
    ]
    bottom, top = heights[0][0], heights[5][0]  # the grid's lines at 0% and 100%
    flat = [each for each in heights if len(each) == 20][1]
    shares = [(bottom - height) / (bottom - top) for height in flat[:6]]
    assert shares == pytest.approx([0.2, 0.4, 0.6, 0.8, 1, 1], abs=0.001)


def test_the_address_holds_the_whole_view(page, report):
    def seen():
        menus = page.script(
            "return [...document.querySelectorAll('select, input')].map(e => e.value)"
        )
        return menus, page.rows("leaderboard"), page.rows("differences"), page.rows("tasks")

    first = page.open(report) and seen()
    page.choose(group="type:MIA", level="function", ties="best", mean="per base", metric="mfr")
    page.choose(pairs="all")
    page["filter"].send_keys("+4")
    page.click("sort-leaderboard-0")
    page.click("sort-tasks-3")
    page.click("next")
    view, chosen = page.view, seen()
    assert chosen != first and page["shown"].text == f"51{DASH}100 of 209"
    page.click(f"open {chosen[-1][0][0]}")
    page.wait_for("task")
    page.choose(ties="worst")
    page.browser.back()
    page.browser.back()
    page.wait_for("overview")
    assert seen() == chosen
    page.browser.refresh()
    page.wait_for("overview")
    assert seen() == chosen
    assert page.open(report, view) and seen() == chosen


def test_an_address_that_the_report_lacks_gives_its_first_view(page, report):
    page.open(report, "#group=%3Cb%3E&ties=%&page=-3&sort-tasks=99&left=x&task=gone")
    assert page["conclusion"].text == "This report has no task named gone."
    assert page.values("leaderboard")[0][1] == "5.0" and page["shown"].text.startswith(f"1{DASH}")


def test_a_copied_table_keeps_each_value_apart_from_its_interval(page, report):
    select = "getSelection().selectAllChildren(arguments[0]); return String(getSelection())"
    copied = page.open(report).script(select, page["leaderboard"])
    assert "flat\t0.0 [0.0, 0.0]\t0.0 [0.0, 0.0]\t100.0 [100.0, 100.0]" in copied


def test_the_page_saves_the_same_tables_as_the_folder_holds(page, report):
    page.open(report, "#pairs=all")
    for table, suffix in product(
        ("leaderboard", "differences", "fault-types", "tasks"), ("csv", "tex")
    ):
        written = report.parent / f"tables/{table}.{suffix}"
        assert page.saved(table, suffix).read_bytes() == written.read_bytes()


def test_a_saved_table_follows_the_controls_and_keeps_names_as_text(page, report):
    page.open(report, "#metric=top1")
    with page.saved("differences", "csv").open() as file:
        assert [row[:7] for row in csv.reader(file)][:2] == [
            [
                "Ahead",
                "Behind",
                *(f"Lead in Top-1 %{e}" for e in ("", " low", " high")),
                "The lead is",
                "Tasks",
            ],
            [f"'{TOOL}", "twin", "3.0", "-0.4", "6.4", "may be noise", "2000"],
        ]
    name = r'=\textless{}b\textgreater{}\$a\textasciicircum{}\$ \& "co", (x\_1) 5\%'
    row = name + r" & twin & 3.0\vfitinterval{$-$0.4}{6.4} & may be noise & 2000 & 0.106"
    assert f"\n{row}" in page.saved("differences", "tex").read_text()


@pytest.mark.parametrize("plot", ["top-n", "intervals", "differences"])
def test_each_plot_can_be_read_as_svg_and_pdf(page, report, plot):
    page.open(report, "#ties=expected")
    for ties, svg, pdf in (
        ("expected", page.saved(plot, "svg"), page.saved(plot, "pdf")),
        ("worst", report.parent / f"plots/{plot}.svg", report.parent / f"plots/{plot}.pdf"),
    ):
        in_pdf = run("pdftotext", pdf, "-")
        assert "Error" not in in_pdf
        for text in in_pdf, " ".join(ElementTree.parse(svg).getroot().itertext()):
            words = " ".join(text.split())
            assert TOOL in text and f"{ties} ties" in words
            assert ("length of the list" if plot == "top-n" else "95% interval") in words


def test_no_file_holds_an_absolute_path(report):
    texts = [each.read_bytes() for each in report.parent.rglob("*.*")]
    packed = re.findall(rb'type="text/plain">([^<]*)', report.read_bytes())
    texts += [zlib.decompress(base64.b64decode(each)) for each in packed]
    assert len(packed) > 100 and b"sets:\n  all.set" in report.read_bytes()
    assert not any(bytes(report.parents[2]) in each for each in texts)


def test_two_thousand_tasks_stay_small_and_can_be_found(page, report):
    assert report.stat().st_size < 10**6
    assert page.open(report).script("return document.querySelectorAll('*').length") < 1500
    assert page.script("return unpacked.size") == 3
    page.click("next")
    assert page["shown"].text == f"51{DASH}100 of 2000"
    page["filter"].send_keys("+42_")
    page.click("sort-tasks-2")
    assert len(page.rows("tasks")) == 20
    assert page.rows("tasks")[0] == ["b+42_WVAV_1", "5", "1", "5", "5"]


@pytest.mark.parametrize("view", ["", "#pairs=all", "#task=b%2B0_WVAV_1"])
def test_a_phone_cuts_nothing_off(page, report, view):
    page.open(report, view, PHONE)
    assert page.cut_off() == []
    zooms = (
        "[...document.querySelectorAll('svg')].map(e => e.clientWidth / e.viewBox.baseVal.width)"
    )
    assert all(zoom > 0.95 for zoom in page.script(f"return {zooms}"))


def test_the_keyboard_reaches_a_task_and_comes_back(page, report):
    press = page.press

    def tab_to(name):
        assert any(press(Keys.TAB) == name for _ in range(60))

    page.open(report)
    tab_to("level")
    assert press(Keys.DOWN) == "level" and page.view == "#level=function"
    tab_to("sort-leaderboard-0")
    assert press(Keys.ENTER) == press(Keys.ENTER) == "sort-leaderboard-0"
    assert page.values("leaderboard")[0][0] == "twin"
    tab_to("open b+0_MIA_10")
    for _ in range(30):  # backwards, the focus would pass under the controls
        ActionChains(page.browser).key_down(Keys.SHIFT).send_keys(Keys.TAB).key_up(
            Keys.SHIFT
        ).perform()
        assert page.shows(":focus")
    page.script("arguments[0].focus()", page["open b+0_MIA_10"])
    press(Keys.ENTER)
    page.wait_for("task")
    assert press(Keys.TAB) == "back"
    press(Keys.ENTER)
    page.wait_for("overview")
    assert page.script("return document.activeElement.id") == "open b+0_MIA_10"


def test_each_setting_and_fault_type_is_explained_where_it_stands(page, report):
    page.open(report, "#group=type:MIA&ties=best&metric=mfr")
    assert page["group-hint"].text.endswith("MIA. Missing if around statements.")
    assert "faulty ones come first" in page["ties-hint"].text
    assert "mean rank of the first hit" in page["metric-hint"].text
    assert page["types"].get_attribute("textContent") == "MIAMissing if around statements."


def test_a_task_shows_two_rankings_beside_its_source(page, report):
    """The address is of the kind that names only the task."""
    source = page.open(report, "#b%2B0_WVAV_1").source()
    marked = "\N{BLACK RIGHT-POINTING TRIANGLE} 3"
    assert source[2] == [marked, "1", "inf", "1", "1", f"3: {MARKUP}"]
    assert [row[1:3] for row in source[5:9]] == [["", ""], ["5", ""], ["2", "0.25"], ["2", "0.25"]]
    page.choose(right="flat", ties="average")
    assert page.source()[2][1:5] == ["1", "inf", "3", "0"]
    assert (
        page["ties-at-hit"].text
        == "For flat, the first hit lies in a tie for the ranks 1 to 5 of 5."
    )
    assert page.script("return document.querySelector('#diff .correct').textContent") == "-right"
    assert page.browser.title.startswith("tree")
