"""Sets up the runs of a command that needs no workers."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from vfit.cli import console
from vfit.execute.server import Machine
from vfit.sandbox.sandbox import Sandbox, detect_enforcement


@contextmanager
def local_machine() -> Iterator[Machine]:
    enforcement = detect_enforcement()
    for shortfall in enforcement.shortfalls:
        console.warn(shortfall)
    with tempfile.TemporaryDirectory(prefix="vfit-") as cache:
        yield Machine(Sandbox(enforcement, os.getpid()), Path(cache))
