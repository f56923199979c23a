"""The process that a Dask worker starts for one job.

A Dask worker has threads, cannot fork safely, and cannot stop a task. This process can do the
first as a local run does, and ends when its standard input closes.
"""

import os
import pickle
import select
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

from vfit.errors import VfitError
from vfit.runners.single_file.replay import require_native
from vfit.sandbox.cleanup import ending_cleanly, scratch_folder
from vfit.sandbox.machine import Machine
from vfit.sandbox.permissions import NoContainer, allow_no_container
from vfit.sandbox.sandbox import Sandbox, detect_enforcement
from vfit.tasks.source import DataModel
from vfit.workers.local import LocalWorkers
from vfit.workers.pool import differences


def main() -> None:
    """Reads the tools, their versions, and the job. Writes what it yields, or why it refuses."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    tools, expected, needs_container, job = pickle.load(sys.stdin.buffer)
    if not needs_container or job is None:  # the check runs only a program of vfit's
        allow_no_container()
    answer: list[Any] | str
    with ending_cleanly(scratch_folder()):
        try:
            answer = differences(tools.versions(), expected) or _run(job)
        except (VfitError, NoContainer) as error:
            answer = str(error)
    with answers:
        pickle.dump(answer, answers)


def _run(job: bytes | None) -> list[Any]:
    if job is None:  # only a check
        machine = Machine(Sandbox(detect_enforcement()), Path(tempfile.gettempdir()))
        for model in DataModel:
            require_native(model, machine)
        return [machine.sandbox.enforcement]
    work, job = pickle.loads(job)
    with closing(LocalWorkers(1).run(work, [job], _leave_if_unwanted)) as items:
        return [item for _, item in items]


def _leave_if_unwanted() -> None:
    if select.select([0], [], [], 0)[0]:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
