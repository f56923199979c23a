"""Formula-based localization, after BugAssist (PLDI 2011) and CFaults (FM 2024), by CBMC.

A diagnosis is a set of elements that, set free to take any value, let every failing test pass.
Sets are tried by growing size. Each test has a run of CBMC, which sorts out those that fail it.
"""

import json
import math
import re
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations, islice
from pathlib import Path
from typing import Any

import numpy as np

from vfit.analyses.relaxation import GOALS_FILE, FreeSet, RelaxedProgram
from vfit.analyses.slices import one_file
from vfit.errors import InputError
from vfit.resources import find_program
from vfit.runners.engine import Engine, Shortfall
from vfit.runners.single_file.driver import SingleFileDriver
from vfit.sandbox.limits import MEMORY_LIMIT, Limits, parse_size
from vfit.sandbox.sandbox import Command
from vfit.spectra.analyses import DOES_NOT_APPLY, STATED_RESULTS, Diagnoses
from vfit.spectra.budget import Budget
from vfit.tasks.suite import BehaviourTest, StdioTest
from vfit.verify.cbmc import Tool
from vfit.wording import count

MAX_SIZE = 3
MAX_SETS = 3000
"""The most sets of one size that are tried."""
MAX_STEPS = 2000
MAX_TEXT_BYTES = 2000
"""The limits for one failing test."""

_TOO_LARGE = f"runs over {MAX_STEPS:,} statements, or reads or prints over {MAX_TEXT_BYTES:,} bytes"
_UNWINDING = re.compile(r"Unwinding (?:loop|recursion) (\S+) iteration (\d+)")
_CHECKS = ("--bounds-check", "--pointer-check", "--div-by-zero-check")


def diagnoses(engine: Engine, budget: Budget) -> Diagnoses:
    driver, found = one_file(engine), list[FreeSet]()
    failing, solver = _small_failing_tests(engine, driver), _Solver(driver, budget)
    elements = sorted(solver.relaxed.elements)
    covered = [mark for mark in elements if any(driver.runs[test].hits[mark] for test in failing)]
    with engine.until_stopped():
        for size in range(1, MAX_SIZE + 1):
            if size == MAX_SIZE and found:
                break
            open_sets = (
                marks for marks in combinations(covered, size) if not _holds_any(marks, found)
            )
            if len(sets := list(islice(open_sets, MAX_SETS + 1))) > MAX_SETS:
                raise Shortfall(f"it has too many sets of {size} elements to try")
            for test in failing:
                sets = solver.passing(test, sets, size)
            found += sets
    line_of = driver.own_build.marks.line
    sizes = {line_of(mark): len(marks) for marks in reversed(found) for mark in marks}
    lines = sorted(sizes)
    return Diagnoses(
        np.array(lines, np.int64), size=np.array([sizes[line] for line in lines], np.int64)
    )


def _small_failing_tests(engine: Engine, driver: SingleFileDriver) -> list[int]:
    """The failing tests that CBMC can take, shortest first. Raises Shortfall."""
    if isinstance(driver.tests[0], BehaviourTest):
        raise Shortfall(DOES_NOT_APPLY[STATED_RESULTS])
    steps, small = engine.baseline.steps, []
    failing = sorted(np.flatnonzero(engine.observed.failing).tolist(), key=steps.__getitem__)
    for at in failing:
        test = driver.tests[at]
        longest = max(len(test.stdin), len(test.stdout)) if isinstance(test, StdioTest) else 0
        if steps[at] <= MAX_STEPS and longest <= MAX_TEXT_BYTES:
            small.append(at)
    if not small:
        raise Shortfall(f"it does not apply, as each failing test {_TOO_LARGE}")
    if small != failing:
        engine.fall_short(f"it leaves out each failing test that {_TOO_LARGE}")
    return small


class _Solver:
    """Asks CBMC which sets of free elements let a test pass."""

    def __init__(self, driver: SingleFileDriver, budget: Budget) -> None:
        """Raises Shortfall."""
        self._driver, self.relaxed = driver, RelaxedProgram(driver)
        self._seconds_left = float(budget.solver_seconds)
        self._bounds: dict[int, str] = {}
        """The bounds to which CBMC unwinds each loop, by test."""
        self._mending: dict[int, list[FreeSet]] = defaultdict(list)
        """The sets that are known to let each test pass."""

    def passing(self, test: int, sets: Sequence[FreeSet], size: int) -> list[FreeSet]:
        """A free element may keep its value, so a set that holds a passing one passes too."""
        known = self._mending[test]
        if asked := [free for free in sets if not _holds_any(free, known)]:
            bounds = self._bounds_of(test, size)
            messages = self._solve(test, asked, size, "--unwind", "3", "--unwindset", bounds)
            known += [asked[line - 1] for line in _reached_lines(messages)]
        return [free for free in sets if _holds_any(free, known)]

    def _bounds_of(self, test: int, size: int) -> str:
        """The loops' bounds, from the run with nothing free, where CBMC must see a failure."""
        if test not in self._bounds:
            messages = self._solve(test, [()], size, "--unwind", str(MAX_STEPS), "--verbosity", "9")
            if _reached_lines(messages):
                raise Shortfall("it does not apply, as CBMC's model lets a failing test pass")
            most: dict[str, int] = defaultdict(int, {"main.0": 0})
            for name, turn in _UNWINDING.findall(
                " ".join(message.get("messageText", "") for message in messages)
            ):
                most[name] = max(most[name], int(turn))
            self._bounds[test] = ",".join(f"{name}:{turns + 3}" for name, turns in most.items())
        return self._bounds[test]

    def _solve(
        self, test: int, sets: Sequence[FreeSet], size: int, *options: str
    ) -> list[dict[str, Any]]:
        driver = self._driver
        if not (cbmc := find_program("cbmc")):
            raise InputError("formula needs cbmc; see 'vfit doctor'")
        seconds = min(self._seconds_left, driver.machine.deadline.seconds_left())
        source, is_stdio = driver.elements.program.source, driver.elements.program.stdio
        command = [cbmc, "program.c", f"--{source.data_model.bits}", "--object-bits", "12"]
        command += [
            *Tool().default_options(cbmc, []),
            *_CHECKS,
            *([] if is_stdio else ["--signed-overflow-check"]),
        ]
        command += ["--cover", "cover", "--json-ui", *options]
        with tempfile.TemporaryDirectory(prefix="vfit-formula-") as scratch:
            folder, limits = (
                Path(scratch),
                Limits(max(1, math.ceil(seconds)), parse_size(MEMORY_LIMIT)),
            )
            (folder / "program.c").write_bytes(self.relaxed.text(test, sets))
            ended = driver.machine.sandbox.run(Command(command, folder, limits))
        log = ended.output.decode(errors="replace")
        driver.machine.deadline.seconds_left()
        self._seconds_left -= ended.cpu_seconds
        if ended.stopped_for or self._seconds_left < 0:
            what = "memory" if ended.stopped_for == "memory" else "time"
            raise Shortfall(f"it ran out of {what} at sets of {count(size, 'element')}")
        try:
            messages: list[dict[str, Any]] = json.loads(log[log.find("[") :], strict=False)
        except ValueError:
            messages = []
        if not any("goals" in message for message in messages):
            errors = (
                message["messageText"]
                for message in messages
                if message.get("messageType") == "ERROR"
            )
            raise Shortfall(f"CBMC fails on it: {next(errors, 'no result').splitlines()[0]}")
        return messages


def _holds_any(marks: FreeSet, others: Sequence[FreeSet]) -> bool:
    return any(map(set(marks).issuperset, others))


def _reached_lines(messages: Sequence[dict[str, Any]]) -> list[int]:
    goals = (goal for message in messages for goal in message.get("goals", ()))
    places = (goal["sourceLocation"] for goal in goals if goal["status"] == "satisfied")
    return [int(place["line"]) for place in places if place["file"] == GOALS_FILE]
