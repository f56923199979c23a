"""Searches the probes of a task for repairs away from the injected fault."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random

import numpy as np

from vfit.repairs.checks import RepairChecker, Unproved
from vfit.runners.runs import step_budget
from vfit.runners.single_file.run import BatchTest, passed
from vfit.runners.single_file.search import MAX_STEPS, Pool
from vfit.runners.single_file.server import BuildFailed
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.sandbox.machine import Machine
from vfit.store.index import refresh_index
from vfit.syntax.probes import Probes
from vfit.syntax.program import DoesNotCompile, Program
from vfit.syntax.repair import Rejected
from vfit.tasks.edit import Edit
from vfit.tasks.fault import Label
from vfit.tasks.fixes import Fix, FixList, fixes_file, fixes_of, write_fixes
from vfit.tasks.subset import tree_holding
from vfit.tasks.task import Task
from vfit.tasks.tree import locked
from vfit.verify.panel import Provers
from vfit.workers.local import LocalWorkers
from vfit.workers.pool import Progress, results

ATTEMPTS_PER_LINE = 3
"""How many repairs of one line are put to the verifiers."""


@dataclass(frozen=True)
class Searched:
    searchable: list[Task]
    """The tasks with a property and a failing test. In others, every probe would need a proof."""
    searched_now: int


def find_fixes(
    tasks: Sequence[Task],
    provers: Provers,
    again: bool = False,
    jobs: int = 1,
    progress: Progress = lambda _done, _total: None,
) -> Searched:
    """Searches the tasks that no run has searched yet, and records their fixes in the tree."""
    tree, no_failure = tree_holding(tasks), {Label.VERIFIER_ONLY, Label.NO_FAILING_TEST}
    if not (verifiable := [task for task in tasks if task.has_property]):
        tasks[0].require_property("find-fixes")
    searchable = [task for task in verifiable if no_failure.isdisjoint(task.fault.labels)]
    waiting = [task for task in searchable if again or not fixes_of(task).searched]
    by_base, written = defaultdict(list), list[Path]()
    for task in waiting:
        by_base[task.fault.base_task, task.base_key].append(task)
    with locked(tree):
        try:
            for task, found in results(
                LocalWorkers(jobs),
                partial(_search_group, provers),
                by_base.values(),
                lambda: progress(len(written), len(waiting)),
                lambda group: f"the search at {group[0].name}",
            ):
                written.append(fixes_file(task))
                write_fixes(written[-1], found)
        finally:
            refresh_index(tree, written)
    return Searched(searchable, len(waiting))


def _search_group(
    provers: Provers, tasks: list[Task], machine: Machine
) -> Iterator[tuple[Task, FixList]]:
    with SwitchedBuild(Program(tasks[0].base()), [], machine) as base:
        pool = [
            BatchTest(run.inputs, step_budget(run.steps))
            for run in Pool(base.base, Random(0)).runs()
        ]
        for task in tasks:
            search = _Search(RepairChecker(task, base, provers, machine), pool)
            known = fixes_of(task)
            found = (*search.fixes(), *known.contributed)
            yield task, replace(known, searched=True, undecided=search.undecided, fixes=found)


class _Search:
    """The search of one task. It tries failing tests, more inputs, sanitizers, and verifiers."""

    def __init__(self, checker: RepairChecker, pool: list[BatchTest]) -> None:
        self.undecided = 0
        self._checker, self._program = checker, checker.mutant.program
        self._pool = pool
        self._counterexamples: list[BatchTest] = []

    def fixes(self) -> Iterator[Fix]:
        """The proved fixes, at most one for each line."""
        plausible, attempts = self._plausible(), Counter[int]()
        if not plausible:
            return
        machine = self._checker.machine
        with SwitchedBuild(
            self._program, list(plausible), machine, checks_memory=True, traces=False
        ) as checked:
            for edit, line in plausible.items():
                if attempts[line] < ATTEMPTS_PER_LINE and self._holds(
                    checked, edit, self._counterexamples
                ):
                    attempts[line] += 1
                    if fix := self._proved(edit):
                        attempts[line] = ATTEMPTS_PER_LINE
                        yield fix

    def _plausible(self) -> dict[Edit, int]:
        """The probes that pass the tests and the base's pool of inputs, each with its line."""
        checker, probes = self._checker, Probes(self._checker.mutant, 0)
        is_fixed, faulty = checker.mutant.specification.touches, checker.task.fault.truth.lines
        lines = [
            line
            for line, nodes in probes.statements.items()
            if line not in faulty and not all(is_fixed(node.head) for node in nodes)
        ]
        edits = {probe.edit: line for line in lines for probe in probes.on(line)}
        pairs = zip(checker.requirements.tests, checker.task.tests() or [], strict=True)
        failing = [batch_test for batch_test, test in pairs if test.fails]
        with SwitchedBuild(self._program, list(edits), checker.machine, traces=False) as build:
            in_every_failure = np.all(build.base.run_batch(failing)["hits"], axis=0)
            return {
                edit: line
                for edit, line in edits.items()
                if in_every_failure[build.sites(edit)].any()
                and self._holds(build, edit, failing[:1], failing[1:], self._pool)
            }

    def _holds(self, build: SwitchedBuild, edit: Edit, *batches: list[BatchTest]) -> bool:
        requirements = self._checker.requirements
        with suppress(Rejected, DoesNotCompile, BuildFailed), build.mutant(edit) as probe:
            if all(passed(probe.run_batch(batch)).all() for batch in batches):
                requirements.require(probe.run_batch(requirements.tests), build.marks)
                return True
        return False

    def _proved(self, edit: Edit) -> Fix | None:
        source = self._program.source.with_text(edit.apply(self._program.text))
        try:
            return self._checker.prove(Program(source), "search")
        except Unproved as unproved:
            self.undecided += not unproved.answers.unsafe
            if (inputs := unproved.answers.counterexample) is not None:
                self._counterexamples.append(BatchTest(inputs, MAX_STEPS))
        except (Rejected, DoesNotCompile):
            pass
        return None
