"""Renders semantic patches and runs Coccinelle's `spatch` on them."""

import os
import re
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import jinja2

from vfit.errors import SEE_DOCTOR, InputError, VfitError
from vfit.resources import TEMPLATES, find_program

TIME_LIMIT_SECONDS = 300

_NOISE = re.compile(r"init_defs|Warning:|warning:")
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(TEMPLATES),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)


class SpatchFailed(VfitError):
    pass


@dataclass(frozen=True)
class SpatchResult:
    places: dict[str, list[tuple[str, ...]]]
    """By rule: the positions that each match binds, as the patches print them."""
    patched: bytes


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(**values)


def run(patch: str, text: bytes) -> SpatchResult:
    with tempfile.TemporaryDirectory(prefix="vfit-spatch-") as scratch:
        Path(scratch, "patch.cocci").write_text(patch, encoding="utf-8")
        Path(scratch, "program.c").write_bytes(text)
        options = ["--very-quiet", "--no-includes", "--no-show-diff", "--in-place"]
        output = _spatch([*options, "--sp-file", "patch.cocci", "program.c"], scratch)
        patched = Path(scratch, "program.c").read_bytes()
    places = defaultdict(set)
    for line in output.splitlines():
        if line.startswith("vfit-match "):
            _, rule, *positions = line.split()
            places[rule].add(tuple(positions))
    return SpatchResult({rule: sorted(found) for rule, found in places.items()}, patched)


def check_syntax(patch: str, origin: Path) -> None:
    with tempfile.TemporaryDirectory(prefix="vfit-spatch-") as scratch:
        Path(scratch, "patch.cocci").write_text(patch, encoding="utf-8")
        try:
            _spatch(["--parse-cocci", "patch.cocci"], scratch)
        except SpatchFailed as error:
            raise InputError(f"{origin}: {error}") from error


@cache
def version() -> str:
    return _spatch(["--version"], ".").split()[2]


def _spatch(arguments: Sequence[str], folder: str) -> str:
    spatch = find_program("spatch")
    if spatch is None:
        raise InputError(f"spatch is not on PATH; {SEE_DOCTOR}")
    # Coccinelle loads the Python that it is told of. The one beside it has the shared library
    # that this needs, which the first on PATH (pyenv's, say) may lack.
    python = Path(spatch).with_name("python3")
    command = [spatch, *(["--python", str(python)] if python.exists() else []), *arguments]
    try:
        finished = subprocess.run(
            [*command, "--temp-files", folder],
            cwd=folder,
            env={"HOME": folder, **os.environ},  # it crashes without one
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=TIME_LIMIT_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise SpatchFailed(f"Coccinelle took more than {TIME_LIMIT_SECONDS} s") from error
    if finished.returncode != 0 or "EXN:" in finished.stderr:
        lines = [line for line in finished.stderr.splitlines() if not _NOISE.match(line)]
        raise SpatchFailed("Coccinelle failed: " + " ".join(" ".join(lines).split())[:300])
    return finished.stdout
