"""Compiles vfit's own C code. The runtimes of both drivers start with core.c."""

import hashlib
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from vfit.errors import SEE_DOCTOR, VfitError
from vfit.resources import user_cache
from vfit.syntax.compiler import ask_clang, clang
from vfit.tasks.documents import write_whole


def own_text(name: str) -> bytes:
    """A file of this package, by its path from there."""
    return files(__package__).joinpath(name).read_bytes()


def compiled(names: Sequence[str], flags: Sequence[str], purpose: str) -> bytes:
    """What Clang makes of these files as one unit. The user's cache keeps it, if it can."""
    text, command = b"".join(map(own_text, names)), [clang(), "-O2", "-x", "c", "-", *flags]
    key = hashlib.sha256(repr((command, ask_clang("--version"), text)).encode()).hexdigest()
    kept = user_cache() / "runtimes" / key
    with suppress(OSError):
        return kept.read_bytes()
    with tempfile.TemporaryDirectory(prefix="vfit-runtime-") as scratch:
        output = Path(scratch, "output")
        done = subprocess.run(
            [*command, "-o", output], input=text, capture_output=True, check=False
        )
        if done.returncode != 0:
            lines = done.stderr.decode(errors="replace").splitlines()
            cause = next((line for line in lines if "error" in line), "")
            raise VfitError(f"Clang cannot build for {purpose} ({cause}); {SEE_DOCTOR}")
        content = output.read_bytes()
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        write_whole(kept, content)
    return content
