"""The report in a real browser."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

from tests.made_up import write_task
from tests.support import vfit

MARKUP = "</script><img src=x onerror=\"document.title='run'\"><!-- $x^$ \N{SNOWMAN}"
TOOL = "<b>$a^$ & co"


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """2,000 tasks. The tool finds the fault of each base's first task, and of no other."""
    folder = tmp_path_factory.mktemp("report")
    (folder / TOOL).mkdir()
    (folder / "flat").mkdir()
    source = "".join(f"{n}: {MARKUP}\n" for n in range(1, 11))
    for base in range(100):
        names = [write_task(folder / "tree", f"b+{base}", n, source=source) for n in range(1, 21)]
        (folder / TOOL / f"{names[0]}.csv").write_text("line,score\n3,inf\n8,0.25\n")
        for name in names:
            (folder / "flat" / f"{name}.csv").write_text("line,score\n2,0\n3,0\n4,0\n7,0\n9,0\n")
    tools = ("--rankings", folder / TOOL, "--rankings", folder / "flat")
    vfit("score", folder / "tree", *tools, "--out", folder / "out")
    return folder / "out/report.html"


@pytest.fixture(scope="module")
def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in (
        "headless",
        "disable-gpu",
        "disable-quic",
        "no-first-run",
        "disable-sync",
        "disable-background-networking",
        "disable-component-update",
    ):
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        driver.set_window_size(1400, 1000)
        yield driver


@pytest.fixture
def page(chromium, report):
    chromium.get("about:blank")
    chromium.get(report.as_uri())
    yield chromium
    assert chromium.get_log("browser") == []
    assert chromium.execute_script("return performance.getEntriesByType('resource').length") == 0


def rows(page, table):
    script = "return [...document.getElementById(arguments[0]).rows].map(r => [...r.cells].map(c => c.firstChild?.textContent))"  # noqa: E501
    return page.execute_script(script, table)[1:]


def test_the_leaderboard_follows_the_choices(page):
    assert rows(page, "leaderboard") == [
        [TOOL, "5.0", "5.0", "100.0", "100.0", "4.8", "0.960"],
        ["flat", "0.0", "0.0", "100.0", "100.0", "5.0", "1.000"],
    ]
    Select(page.find_element(By.ID, "ties")).select_by_visible_text("expected")
    assert rows(page, "leaderboard")[0][:3] == ["flat", "20.0", "60.0"]
    Select(page.find_element(By.ID, "level")).select_by_visible_text("function")
    assert rows(page, "leaderboard")[0][:3] == ["flat", "50.0", "100.0"]
    assert (
        page.execute_script("return [...document.images].map(i => i.naturalWidth > 0)")
        == [True] * 3
    )


def test_two_thousand_tasks_stay_small_and_can_be_found(page, report):
    assert report.stat().st_size < 3 * 10**6
    assert len(page.find_elements(By.CSS_SELECTOR, "*")) < 1000
    page.find_element(By.ID, "next").click()
    assert page.find_element(By.ID, "shown").text == "51\N{EN DASH}100 of 2000"
    page.find_element(By.ID, "filter").send_keys("+42_")
    page.find_elements(By.CSS_SELECTOR, "#tasks th button")[2].click()
    assert len(rows(page, "tasks")) == 20 and rows(page, "tasks")[0] == [
        "b+42_MIA_1",
        "5",
        "1",
        "5",
    ]


def test_a_task_shows_its_shaded_source_beside_the_fault(page):
    page.find_element(By.LINK_TEXT, "b+0_MIA_1").click()
    WebDriverWait(page, 20).until(lambda _: page.find_element(By.ID, "task").is_displayed())
    source = rows(page, "source")
    assert source[2] == ["\N{BLACK RIGHT-POINTING TRIANGLE}", "3", "1", "inf", f"3: {MARKUP}"]
    assert [row[2] for row in source[6:9]] == ["", "2", "2"]
    shades = page.execute_script("return [...source.rows].map(row => row.style.background)")
    assert [bool(shade) for shade in shades[1:]] == [n in (3, 8, 9) for n in range(1, 11)]
    assert page.find_element(By.CSS_SELECTOR, "#diff .removed").text == "-right"
    assert page.title.startswith("tree")
    page.back()
    WebDriverWait(page, 20).until(lambda _: page.find_element(By.ID, "overview").is_displayed())
