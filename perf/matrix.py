"""Builds the probe-by-test matrix both ways: as vfit does, and with a build per probe and a process
per test. The plain way runs outside any sandbox, so give it only trees that you trust.

A run with a memory error has no defined result, and ends as its build's layout has it. So each cell
that differs is run once more, alone and under AddressSanitizer, and is counted apart if that
reports an error.

python -m perf.matrix TREE [--tasks N] [--line-ratio R] [--probes-per-line M]
"""

import argparse
import subprocess
import tempfile
import zlib
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np

from vfit.analyses.probes import chosen_by_the_papers
from vfit.runners.engine import Effect, Engine
from vfit.runners.instrument import instrument
from vfit.runners.runs import CODES, Ending, NotBuilt, PlacedEdit, Request, Runs
from vfit.runners.single_file.build import (
    Build,
    compile_command,
    input_functions_flag,
    runtime_object,
)
from vfit.runners.single_file.driver import SingleFileDriver, SingleFileSubject
from vfit.runners.single_file.run import row_type
from vfit.sandbox.machine import Machine
from vfit.sandbox.sandbox import Sandbox, detect_enforcement
from vfit.spectra.budget import Budget
from vfit.spectra.formulas import Flags
from vfit.syntax.compiler import clang
from vfit.syntax.program import DoesNotCompile
from vfit.tasks.source import Source
from vfit.tasks.subset import load_tasks
from vfit.tasks.suite import Test


@dataclass(frozen=True)
class Measurement:
    probes: int
    cells: int
    undefined: int
    """The cells that differ, and whose runs have a memory error."""
    differing: list[str]
    """A line for each probe with other cells that differ."""
    vfit_seconds: float
    plain_seconds: float


def measure(source: Source, tests: Sequence[Test], budget: Budget, machine: Machine) -> Measurement:
    """Choosing the probes and compiling either runtime are charged to neither way."""
    clock, seconds = machine.sandbox.cpu_clock, []
    subject = SingleFileSubject("program.c", source, tests)
    runtime_object(source.data_model, machine.cache)
    # Probes are built in the container of the program's own runs, whose CPU time is known only when
    # it ends. So vfit's figure is the difference between a run with them and one without.
    for has_probes in False, True:
        start = clock()
        with closing(SingleFileDriver(subject, machine)) as driver:
            engine = Engine(driver, machine.deadline)
            mutants = [chosen.mutant for chosen in chosen_by_the_papers(engine, budget)]
            ours = _effects(engine, mutants if has_probes else [])
        seconds.append(clock() - start)
    with tempfile.TemporaryDirectory() as folder:
        with closing(plain := _PlainDriver(subject, machine, Path(folder))):
            engine = Engine(plain, machine.deadline)
        plain.prepare(mutants)
        start = clock()
        theirs = _effects(engine, mutants)
        plain_seconds = clock() - start
        undefined, differing = 0, []
        for mutant in mutants:
            if cells := _differing_cells(ours.get(mutant), theirs.get(mutant), len(tests)):
                undefined += (errors := plain.memory_errors(mutant, cells))
                if others := len(cells) - errors:
                    differing.append(
                        f"line {mutant.place}, {mutant.edit.replacement!r}: {others} tests"
                    )
    compared, vfit_seconds = len(ours) * len(tests), seconds[1] - seconds[0]
    return Measurement(len(ours), compared, undefined, differing, vfit_seconds, plain_seconds)


def _effects(engine: Engine, mutants: Sequence[PlacedEdit]) -> dict[PlacedEdit, Effect]:
    engine.add(mutants)
    found = {}
    for mutant in mutants:
        with suppress(NotBuilt):
            found[mutant] = engine.effect(mutant)
    return found


def _differing_cells(one: Effect | None, other: Effect | None, tests: int) -> list[int]:
    if one is None or other is None:
        return [] if one is other else list(range(tests))
    same = (one.passes == other.passes) & (one.kills == other.kills)
    return np.flatnonzero(~same | (one.distance != other.distance)).tolist()


class _PlainDriver(SingleFileDriver):
    """Builds each mutant alone, and runs every test on it in a process of its own."""

    def __init__(self, subject: SingleFileSubject, machine: Machine, folder: Path) -> None:
        super().__init__(subject, machine)
        self._source, self._folder = subject.source, folder

    def prepare(self, mutants: Sequence[PlacedEdit]) -> None:
        self._marks = len(self.own_build.marks)
        self._texts: dict[PlacedEdit | None, bytes] = {None: instrument(self.own_build.marks, {})}
        for mutant in mutants:
            with suppress(DoesNotCompile):
                self._texts[mutant] = self.own_build.text_alone(mutant.edit)
        bits, runtime = self._source.data_model.bits, Path(__file__).with_name("plain_runtime.c")
        flags = [f"-m{bits}", "-O2", "-w", "-fno-builtin", f"-DMARKS={self._marks}"]
        self._run(clang(), *flags, input_functions_flag(), "-c", str(runtime), "-o", "runtime.o")

    def build(self) -> None:
        pass

    def reaching(self, mutant: PlacedEdit) -> Flags:
        return np.ones(len(self.tests), bool)

    def run(self, request: Request) -> Runs:
        if request.mutant not in self._texts:
            raise NotBuilt
        self._build(self._texts[request.mutant], checks_memory=False)
        rows = np.zeros(len(request.tests), row_type(self._marks))
        rows["outcome"] = CODES[Ending.CRASHED]
        for at, ended in enumerate(map(self._run_test, request.tests)):
            if len(ended.stderr) >= rows.itemsize:
                rows[at] = np.frombuffer(ended.stderr[-rows.itemsize :], rows.dtype)[0]
            rows["output"][at] = zlib.crc32(ended.stdout + ended.stderr[: -rows.itemsize])
        return self.record(rows, np.array(request.tests, np.int64))

    def memory_errors(self, mutant: PlacedEdit, tests: Sequence[int]) -> int:
        """The number of these tests in which AddressSanitizer reports an error."""
        if mutant not in self._texts:
            return 0
        self._build(self._texts[mutant], checks_memory=True)
        return sum(b"ERROR: AddressSanitizer" in self._run_test(test).stderr for test in tests)

    def _build(self, text: bytes, checks_memory: bool) -> None:
        source = self._source.with_text(text)
        (self._folder / "program.c").write_bytes(Build(source).text())
        build = Build(source, self._marks, checks_memory=checks_memory, traces=False)
        self._run(*compile_command(build, "program.c", "runtime.o", "program"))

    def _run_test(self, index: int) -> subprocess.CompletedProcess[bytes]:
        return subprocess.run(
            [self._folder / "program"],
            input=self.batch[index].packed,
            capture_output=True,
            env={"ASAN_OPTIONS": "detect_leaks=0:symbolize=0"},
        )

    def _run(self, *command: str) -> None:
        subprocess.run(command, cwd=self._folder, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument(
        "--tasks", type=int, default=10, help="a seeded sample of the headline tasks"
    )
    parser.add_argument("--line-ratio", type=float, default=Budget.line_ratio)
    parser.add_argument("--probes-per-line", type=int, default=Budget.probes_per_line)
    given = parser.parse_args()
    tasks = [task for task in load_tasks(given.tree) if task.fault.is_headline]
    budget, found = Budget(given.line_ratio, given.probes_per_line), []
    with tempfile.TemporaryDirectory() as cache:
        machine = Machine(Sandbox(detect_enforcement()), Path(cache))
        machine.sandbox.move_to_core()
        for task in Random(0).sample(tasks, min(given.tasks, len(tasks))):
            found.append(one := measure(task.source(), task.tests() or [], budget, machine))
            ratio = one.plain_seconds / one.vfit_seconds
            print(
                f"{task.name}: {one.probes} probes, {ratio:.1f} times",
                *one.differing,
                sep="\n  differs: ",
                flush=True,
            )
    ours, theirs = sum(one.vfit_seconds for one in found), sum(one.plain_seconds for one in found)
    print(
        f"{len(found)} tasks, {sum(one.probes for one in found)} probes, "
        f"{sum(one.cells for one in found)} cells, "
        f"{sum(one.undefined for one in found)} cells differ after a memory error, "
        f"{sum(len(one.differing) for one in found)} probes differ otherwise; "
        f"{ours:.1f} against {theirs:.1f} CPU seconds: {theirs / ours:.1f} times"
    )


if __name__ == "__main__":
    main()
