"""Finds the probes that equal a task's fix."""

import re
from collections.abc import Mapping

import numpy as np

from vfit.evaluate.evaluation import undoing
from vfit.evaluate.observed import ObservedTasks
from vfit.runners.catalogue import open_runners
from vfit.sandbox.cleanup import scratch_folder
from vfit.sandbox.machine import Machine
from vfit.sandbox.sandbox import Sandbox, detect_enforcement
from vfit.spectra.formulas import Flags
from vfit.syntax.tokens import Tokens
from vfit.tasks.edit import Edit

_NUDGED = re.compile(rb"\((0|[1-9]\d*) ([+-] 1)\)")
_ZEROED = re.compile(rb"\(0 \* \(.*\)\)|\(\(__typeof__\(.*\)\)0\)", re.DOTALL)
_WITHOUT_EFFECT = re.compile(rb"\bvoid 0 |! ! ")
_GROUPING = {b"(", b")", b"{", b"}", b";"}


def equal_to_fix(cases: ObservedTasks) -> Mapping[str, Flags]:
    """Whether each probe passes all tests and reads like the base, for the tasks with a diff."""
    observed = {case.task.name: seen for case, seen in cases.observed if case.task.diff_file}
    tasks = [task for task in cases.tasks if task.name in observed]
    found = {task.name: undoing(observed[task.name].probes, task) for task in tasks}
    if not (suspects := [task for task in tasks if found[task.name].any()]):
        return found
    with scratch_folder() as scratch:
        for runner in open_runners(suspects, Machine(Sandbox(detect_enforcement()), scratch)):
            task, texts, bases = runner.task, runner.task.texts(), runner.task.base_texts()
            rows = np.flatnonzero(found[task.name])
            for row, (place, turn, _) in zip(
                rows, observed[task.name].probes.rows(rows), strict=True
            ):
                file = task.file_and_line(place)[0]
                edit = runner.probes_at(place, cases.budget)[turn].edit
                found[task.name][row] = restores(edit, texts[file], bases[file])
    return found


def restores(edit: Edit, faulty: bytes, base: bytes) -> bool:
    return _plain(_folded(edit).apply(faulty)) == _plain(base)


def _folded(edit: Edit) -> Edit:
    """A probe's `(3 + 1)` as the `4` that a base would have."""
    text = edit.replacement.strip()
    if nudged := _NUDGED.fullmatch(text):
        text = b"%d" % (int(nudged[1]) + int(nudged[2].replace(b" ", b"")))
    elif _ZEROED.fullmatch(text):
        text = b"0"
    return Edit(edit.start, edit.end, b" %s " % text)


def _plain(text: bytes) -> bytes:
    """A text without what probes add for safety. The tests show that no grouping changed."""
    words = (word + b" " for word in Tokens(text).words if word not in _GROUPING)
    return _WITHOUT_EFFECT.sub(b"", b"".join(words))
