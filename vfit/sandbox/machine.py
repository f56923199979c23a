"""Where programs are built and run."""

from dataclasses import dataclass
from pathlib import Path

from vfit.sandbox.sandbox import Sandbox


@dataclass(frozen=True)
class Machine:
    sandbox: Sandbox
    cache: Path
    wall_seconds: int = 10
    """Per run: the backstop for a loop that counts no steps, in a macro or the C library."""
