"""The coverage and the failure texts of a blind copy, for a localizer that builds nothing."""

import re
from dataclasses import replace
from pathlib import PurePath

import numpy as np

from vfit.evaluate.gzoltar import gzoltar_files
from vfit.spectra.observations import Observations
from vfit.tasks.blinding import PROGRAM
from vfit.tasks.documents import Files
from vfit.tasks.suite import NamedTest
from vfit.tasks.task import ProjectTask, Task


def coverage_files(task: Task, observed: Observations, program: str, is_renamed: bool) -> Files:
    """`coverage/` is in GZoltar's layout, and `failures/N.txt` is what failing test N prints."""
    tests, messages = task.tests() or (), observed.messages
    names = [t.name if isinstance(t, NamedTest) else f"test-{n}" for n, t in enumerate(tests, 1)]
    if isinstance(task, ProjectTask):
        spectra = gzoltar_files(observed, task.file_and_line, names)
    else:
        if is_renamed:
            numbers = np.unique(observed.functions, return_inverse=True)[1]
            firsts = observed.lines[np.unique(numbers, return_index=True)[1]]
            observed = replace(observed, functions=np.char.add("f", firsts[numbers].astype(str)))
        spectra = gzoltar_files(observed, lambda line: (program, line), names)
        stems = (re.escape(name) for name in (task.name, PurePath(task.fault.base_task).stem))
        file_name = re.compile(rf"(?:{'|'.join(stems)})(?=\.[ci]\b)")
        messages = tuple(file_name.sub(PROGRAM, message) for message in messages)
    failures = {
        f"failures/{at + 1}.txt": messages[at].encode(errors="replace")
        for at in np.flatnonzero(observed.failing).tolist()
    }
    return {f"coverage/{name}": content for name, content in spectra.items()} | failures
