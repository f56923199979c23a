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
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np

from vfit.analyses.probing import chosen_probes
from vfit.runners.batch import CODES, BatchTest, Rows, row_type
from vfit.runners.effects import Comparison, Effect
from vfit.runners.instrument import instrument
from vfit.runners.run import Ending
from vfit.runners.single_file.build import (
    Build,
    compile_command,
    input_functions_flag,
    runtime_object,
)
from vfit.runners.single_file.tested import TestedProgram
from vfit.sandbox.machine import Machine
from vfit.sandbox.sandbox import Sandbox, detect_enforcement
from vfit.spectra.budget import Budget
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
    runtime_object(source.data_model, machine.cache)
    # Probes are built in the container of the program's own runs, whose CPU time is known only when
    # it ends. So vfit's figure is the difference between a run with them and one without.
    for has_probes in False, True:
        start = clock()
        with machine.reusing_containers() as own, TestedProgram(source, tests, own) as tested:
            chosen = chosen_probes(tested, budget)
            if has_probes:
                tested.build({tested: [each.mutant for each in chosen]})
                found = (tested.effect(each.mutant) for each in chosen)
                ours = {index: effect for index, effect in enumerate(found) if effect}
        seconds.append(clock() - start)
    vfit_seconds, texts = seconds[1] - seconds[0], {}
    subject, edits, every_test = tested.own_build, [e.probe.edit for e in chosen], range(len(tests))
    for index, edit in enumerate(edits):
        try:
            texts[index] = subject.text_alone(edit)
        except DoesNotCompile:
            continue
    with tempfile.TemporaryDirectory() as folder:
        plain = _Plain(source, len(subject.marks), tested.batch, Path(folder))
        start = clock()
        comparison = Comparison(
            plain.rows(instrument(subject.marks, {})), subject.marks.block_marks
        )
        theirs = {
            index: comparison.effect(plain.rows(text), every_test) for index, text in texts.items()
        }
        plain_seconds = clock() - start
        undefined, differing = 0, []
        for index, each in enumerate(chosen):
            if not (cells := _differing_cells(ours.get(index), theirs.get(index), len(tests))):
                continue
            errors = plain.memory_errors(texts[index], cells) if index in texts else 0
            undefined += errors
            if others := len(cells) - errors:
                replacement = each.probe.edit.replacement
                differing.append(f"line {each.mutant.place}, {replacement!r}: {others} tests")
    cells = len(ours) * len(tests)
    return Measurement(len(ours), cells, undefined, differing, vfit_seconds, plain_seconds)


def _differing_cells(one: Effect | None, other: Effect | None, tests: int) -> list[int]:
    if one is None or other is None:
        return [] if one is other else list(range(tests))
    same = (one.passes == other.passes) & (one.kills == other.kills)
    return np.flatnonzero(~same | (one.distance != other.distance)).tolist()


class _Plain:
    def __init__(
        self, source: Source, marks: int, tests: Sequence[BatchTest], folder: Path
    ) -> None:
        self._source, self._marks, self._tests, self._folder = source, marks, tests, folder
        flags = [f"-m{source.data_model.bits}", "-O2", "-w", "-fno-builtin", f"-DMARKS={marks}"]
        runtime = Path(__file__).with_name("plain_runtime.c")
        self._run(clang(), *flags, input_functions_flag(), "-c", str(runtime), "-o", "runtime.o")

    def rows(self, text: bytes) -> Rows:
        self._build(text, checks_memory=False)
        rows = np.zeros(len(self._tests), row_type(self._marks))
        rows["outcome"] = CODES[Ending.CRASHED]
        for index in range(len(self._tests)):
            ended = self._run_test(index)
            if len(ended.stderr) >= rows.itemsize:
                rows[index] = np.frombuffer(ended.stderr[-rows.itemsize :], rows.dtype)[0]
            rows["output"][index] = zlib.crc32(ended.stdout + ended.stderr[: -rows.itemsize])
        return rows

    def memory_errors(self, text: bytes, tests: Sequence[int]) -> int:
        """In how many of these tests AddressSanitizer reports one."""
        self._build(text, checks_memory=True)
        return sum(b"ERROR: AddressSanitizer" in self._run_test(each).stderr for each in tests)

    def _build(self, text: bytes, checks_memory: bool) -> None:
        source = self._source.with_text(text)
        (self._folder / "program.c").write_bytes(Build(source).text())
        build = Build(source, self._marks, checks_memory=checks_memory, traces=False)
        self._run(*compile_command(build, "program.c", "runtime.o", "program"))

    def _run_test(self, index: int) -> subprocess.CompletedProcess[bytes]:
        return subprocess.run(
            [self._folder / "program"],
            input=self._tests[index].packed,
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
            found.append(each := measure(task.source(), task.tests() or [], budget, machine))
            ratio = each.plain_seconds / each.vfit_seconds
            print(
                f"{task.name}: {each.probes} probes, {ratio:.1f} times",
                *each.differing,
                sep="\n  differs: ",
                flush=True,
            )
    ours, theirs = sum(e.vfit_seconds for e in found), sum(e.plain_seconds for e in found)
    print(
        f"{len(found)} tasks, {sum(e.probes for e in found)} probes, "
        f"{sum(e.cells for e in found)} cells, "
        f"{sum(e.undefined for e in found)} cells differ after a memory error, "
        f"{sum(len(e.differing) for e in found)} probes differ otherwise; "
        f"{ours:.1f} against {theirs:.1f} CPU seconds: {theirs / ours:.1f} times"
    )


if __name__ == "__main__":
    main()
