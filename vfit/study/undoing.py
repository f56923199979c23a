"""Finds the faults that one of their probes exactly undoes. Unlike them, it sees the base."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from vfit.evaluate.cases import Cases
from vfit.evaluate.evaluation import undoing
from vfit.project.lab import open_lab
from vfit.project.layout import Layout
from vfit.sandbox.sandbox import Sandbox, detect_enforcement
from vfit.syntax.probes import Probes
from vfit.syntax.program import Program
from vfit.syntax.tokens import Tokens
from vfit.syntax.truth import Elements
from vfit.tasks.edit import Edit
from vfit.tasks.project import read_project
from vfit.tasks.task import Task

_Suspects = Sequence[tuple[int, int, str]]
_NUDGED = re.compile(rb"\((0|[1-9]\d*) ([+-] 1)\)")
_ZEROED = re.compile(rb"\(0 \* \(.*\)\)|\(\(__typeof__\(.*\)\)0\)", re.DOTALL)
_WITHOUT_EFFECT = re.compile(rb"\bvoid 0 |! ! ")
_GROUPING = {b"(", b")", b"{", b"}", b";"}


def exactly_undone(cases: Cases) -> set[str]:
    """The names of the tasks that have a probe which passes all tests, and reads like the base."""
    found, by_project = set(), defaultdict[Path, list[tuple[Task, _Suspects]]](list)
    for case, observed in cases.observed:
        task, suspects = case.task, list(observed.probes.rows(undoing(observed, case.task)))
        if suspects and task.project:
            by_project[task.project_file].append((task, suspects))
        elif suspects:
            source = task.source()
            probes = Probes(Elements(Program(source, stdio=task.is_stdio)), cases.budget.seed)
            edits = [probes.on(line)[turn].edit for line, turn, _ in suspects]
            if any_restores(edits, source.text, task.base().text):
                found.add(task.name)
    for description, tasks in by_project.items():
        found.update(_in_project(description, tasks, cases.budget.seed))
    return found


def any_restores(edits: Sequence[Edit], faulty: bytes, base: bytes) -> bool:
    wanted = _plain(base)
    return any(_plain(_folded(edit).apply(faulty)) == wanted for edit in edits)


def _in_project(
    description: Path, tasks: Sequence[tuple[Task, _Suspects]], seed: int
) -> Iterator[str]:
    """Only a build of the project tells how to parse it."""
    with open_lab(read_project(description), Sandbox(detect_enforcement())) as lab:
        for task, suspects in tasks:
            assert task.project
            file = task.project.changed
            faulty = task.texts()[file]
            layout = Layout(lab.versions, file, faulty)
            assert layout.changed
            probes, offset = layout.changed.probes(seed), layout.place_of(layout.changed, 0)
            edits = [probes.on(place - offset)[turn].edit for place, turn, _ in suspects]
            if any_restores(edits, faulty, lab.versions.programs[file].text):
                yield task.name


def _folded(edit: Edit) -> Edit:
    """A probe's `(3 + 1)` as the `4` that a base would have."""
    text = edit.replacement.strip()
    if nudged := _NUDGED.fullmatch(text):
        text = b"%d" % (int(nudged[1]) + int(nudged[2].replace(b" ", b"")))
    elif _ZEROED.fullmatch(text):
        text = b"0"
    return Edit(edit.start, edit.end, b" %s " % text)


def _plain(text: bytes) -> bytes:
    """Without what probes add for safety. The tests have shown that no grouping changed."""
    words = (word + b" " for word in Tokens(text).words if word not in _GROUPING)
    return _WITHOUT_EFFECT.sub(b"", b"".join(words))
