"""Searches the probes of a task for repairs away from the injected fault."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from itertools import groupby
from random import Random

import numpy as np

from vfit.dataset.workshop import Provers, Unproved, Workshop
from vfit.errors import VfitError
from vfit.execute.batch import BatchTest, passed
from vfit.execute.pool import MAX_STEPS, Pool, step_budget
from vfit.execute.server import BuildFailed
from vfit.execute.subject import Subject
from vfit.sandbox.machine import Machine
from vfit.syntax.probes import Probes
from vfit.syntax.program import DoesNotCompile, Program
from vfit.syntax.repair import Rejected
from vfit.tasks.edit import Edit
from vfit.tasks.fixes import Fix, FixList, fixes_of
from vfit.tasks.task import Label, Task
from vfit.workers.local import LocalWorkers
from vfit.workers.pool import Ended

ATTEMPTS_PER_LINE = 3
"""How many repairs of one line are put to the verifiers."""


def can_search(task: Task) -> bool:
    """Without a failing test, every probe would have to be verified."""
    return not {Label.VERIFIER_ONLY, Label.NO_FAILING_TEST} & set(task.fault.labels)


def search_all(
    tasks: Sequence[Task], provers: Provers, jobs: int, tick: Callable[[], None]
) -> Iterator[tuple[Task, FixList]]:
    """Each task with its fixes, the contributed ones among them."""

    def base_of(task: Task) -> tuple[str, str]:
        return task.fault.base_task, task.fault.base_sha256

    groups = [list(group) for _, group in groupby(sorted(tasks, key=base_of), base_of)]
    work = partial(_search_group, provers)
    with closing(LocalWorkers(jobs).run(work, groups, tick)) as items:
        for group, item in items:
            if not isinstance(item, Ended):
                yield item
            elif item.failure:
                raise VfitError(f"the search in {group[0].fault.base_task} broke off: {item.cause}")


def _search_group(
    provers: Provers, tasks: list[Task], machine: Machine
) -> Iterator[tuple[Task, FixList]]:
    with Subject(Program(tasks[0].base()), [], machine) as base:
        pool = [
            BatchTest(run.inputs, step_budget(run.steps))
            for run in Pool(base.base, Random(0)).runs()
        ]
        for task in tasks:
            search, known = _Search(Workshop(task, base, provers, machine), pool), fixes_of(task)
            found = (*search.fixes(), *known.contributed)
            yield task, replace(known, searched=True, undecided=search.undecided, fixes=found)


class _Search:
    """The cheap checks come first: failing tests, all tests, more inputs, sanitizers, verifiers."""

    def __init__(self, workshop: Workshop, pool: list[BatchTest]) -> None:
        self.undecided = 0
        self._workshop, self._program = workshop, workshop.mutant.program
        self._pool = pool
        self._counterexamples: list[BatchTest] = []

    def fixes(self) -> Iterator[Fix]:
        """At most one for each line."""
        plausible, attempts = self._plausible(), Counter[int]()
        if not plausible:
            return
        machine = self._workshop.machine
        with Subject(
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
        workshop, probes = self._workshop, Probes(self._workshop.mutant, 0)
        is_fixed, faulty = workshop.mutant.specification.touches, workshop.task.fault.truth.lines
        lines = [
            line
            for line, nodes in probes.statements.items()
            if line not in faulty and not all(is_fixed(node.head) for node in nodes)
        ]
        edits = {probe.edit: line for line in lines for probe in probes.on(line)}
        pairs = zip(workshop.demands.tests, workshop.task.tests() or [], strict=True)
        failing = [demand for demand, test in pairs if test.fails]
        with Subject(self._program, list(edits), workshop.machine, traces=False) as subject:
            in_every_failure = np.all(subject.base.run_batch(failing)["hits"], axis=0)
            return {
                edit: line
                for edit, line in edits.items()
                if in_every_failure[subject.sites(edit)].any()
                and self._holds(subject, edit, failing[:1], failing[1:], self._pool)
            }

    def _holds(self, subject: Subject, edit: Edit, *batches: list[BatchTest]) -> bool:
        demands = self._workshop.demands
        with suppress(Rejected, DoesNotCompile, BuildFailed), subject.mutant(edit) as probe:
            if all(passed(probe.run_batch(batch)).all() for batch in batches):
                demands.require(probe.run_batch(demands.tests), subject.marks)
                return True
        return False

    def _proved(self, edit: Edit) -> Fix | None:
        source = self._program.source.with_text(edit.apply(self._program.text))
        try:
            return self._workshop.prove(Program(source), "search")
        except Unproved as unproved:
            self.undecided += not unproved.answers.unsafe
            if (inputs := unproved.answers.counterexample) is not None:
                self._counterexamples.append(BatchTest(inputs, MAX_STEPS))
        except (Rejected, DoesNotCompile):
            pass
        return None
