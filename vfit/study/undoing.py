"""Finds the faults that one of their probes exactly undoes. Unlike them, it sees the base."""

import re
from collections.abc import Sequence

from vfit.evaluate.evaluation import undoing
from vfit.evaluate.observed import ObservedTasks
from vfit.runners.catalogue import open_runners
from vfit.sandbox.cleanup import scratch_folder
from vfit.sandbox.machine import Machine
from vfit.sandbox.sandbox import Sandbox, detect_enforcement
from vfit.syntax.tokens import Tokens
from vfit.tasks.edit import Edit

_NUDGED = re.compile(rb"\((0|[1-9]\d*) ([+-] 1)\)")
_ZEROED = re.compile(rb"\(0 \* \(.*\)\)|\(\(__typeof__\(.*\)\)0\)", re.DOTALL)
_WITHOUT_EFFECT = re.compile(rb"\bvoid 0 |! ! ")
_GROUPING = {b"(", b")", b"{", b"}", b";"}


def exactly_undone(cases: ObservedTasks) -> set[str]:
    """The names of the tasks that have a probe which passes all tests, and reads like the base."""
    suspects = {
        case.task.name: list(observed.probes.rows(undoing(observed, case.task)))
        for case, observed in cases.observed
    }
    found, tasks = set(), [task for task in cases.tasks if suspects.get(task.name)]
    with scratch_folder() as scratch:
        for runner in open_runners(tasks, Machine(Sandbox(detect_enforcement()), scratch)):
            texts, bases = runner.task.texts(), runner.task.base_texts()
            for place, turn, _ in suspects[runner.task.name]:
                file = runner.task.file_and_line(place)[0]
                edit = runner.probes_at(place, cases.budget.seed)[turn].edit
                if any_restores([edit], texts[file], bases[file]):
                    found.add(runner.task.name)
    return found


def any_restores(edits: Sequence[Edit], faulty: bytes, base: bytes) -> bool:
    wanted = _plain(base)
    return any(_plain(_folded(edit).apply(faulty)) == wanted for edit in edits)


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
