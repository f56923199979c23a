"""How long the report's page takes to answer, at N tasks and at ten times as many.

    python -m perf.report_page fl-benchmarks --tasks 2000

The larger report has each task ten times. Each copy counts as another base. The rankings are
seeded random ones, of which every second has many ties, as a spectrum formula does.
"""

import argparse
import tempfile
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from selenium import webdriver

from perf.browser import open_chromium, wait_until_drawn
from vfit import api
from vfit.evaluate.metrics import HEADLINE, Summary
from vfit.evaluate.ranks import Ties
from vfit.evaluate.results import Attempt, Results, TaskResult
from vfit.report.folder import report_files, write_report
from vfit.report.overview import View
from vfit.tasks.task import Task

_LOCALIZERS = [f"localizer-{number}" for number in range(15)]
_STEPS = {
    "Change the tie rule": "change({ties: 'best'})",
    "Sort the tasks": "change({'sort-tasks': '3'})",
    "Filter the tasks": "change({filter: 'a'})",
    "Open a task": "change({task: $('tasks').rows[1].cells[0].textContent})",
}


def results_of(tasks: Sequence[Task], copies: int) -> Results:
    random, results = Random(0), []
    for task in tasks:
        lines = [element.first_line for element in task.fault.truth.elements]
        attempts = {
            name: Attempt({line: round(random.random(), 1 + at % 2 * 3) for line in lines})
            for at, name in enumerate(_LOCALIZERS)
        }
        for copy in range(copies):
            fault = replace(task.fault, base_sha256=f"{task.fault.base_sha256}{copy}")
            twin = replace(task, path=task.path.with_stem(f"{task.name}_{copy}"), fault=fault)
            results.append(TaskResult(twin, fault.truth, attempts))
    return Results(_LOCALIZERS, results, Ties.WORST)


def measure(results: Results, browser: webdriver.Chrome) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        start = time.process_time()
        page = write_report(report_files(Summary(results), "copies", View(HEADLINE)), Path(folder))
        found = {"Score and write, CPU s": time.process_time() - start}
        found["The page, MB"] = page.stat().st_size / 1e6
        for step, script in {"Open the page": "", **_STEPS}.items():
            start = time.monotonic()
            browser.execute_script(script) if script else browser.get(page.as_uri())
            wait_until_drawn(browser)
            browser.execute_script("return document.body.offsetHeight")  # lays it out
            found[f"{step}, s"] = time.monotonic() - start
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument("--tasks", type=int, default=2000)
    given = parser.parse_args()
    tasks = Random(0).sample(api.load_tree(given.tree), given.tasks)
    with open_chromium() as browser:
        few, many = (measure(results_of(tasks, copies), browser) for copies in (1, 10))
    print(f"| | {len(tasks)} tasks | Ten times as many | Ratio |")
    for name in few:
        print(f"| {name} | {few[name]:.2f} | {many[name]:.2f} | {many[name] / few[name]:.1f} |")


if __name__ == "__main__":
    main()
