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

from vfit.errors import InputError, VfitError
from vfit.resources import TEMPLATES, find_program
from vfit.syntax.program import Program
from vfit.syntax.tokens import Span
from vfit.tasks.source import BOM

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
class Report:
    matches: dict[str, list[tuple[Span, ...]]]
    """By rule: the positions that each match binds, in source order."""
    patched: bytes


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(**values)


def run(patch: str, program: Program) -> Report:
    # Coccinelle finds nothing behind a byte-order mark. Blanks keep the offsets.
    marked = program.text.startswith(BOM)
    text = _with_plain_heads(program) if program.compilation else program.text
    text = b"   " + text[3:] if marked else text
    with tempfile.TemporaryDirectory(prefix="vfit-spatch-") as scratch:
        Path(scratch, "patch.cocci").write_text(patch, encoding="utf-8")
        Path(scratch, "program.c").write_bytes(text)
        options = ["--very-quiet", "--no-includes", "--no-show-diff", "--in-place"]
        output = _spatch([*options, "--sp-file", "patch.cocci", "program.c"], scratch)
        patched = Path(scratch, "program.c").read_bytes()
    matches = defaultdict(set)
    for line in output.splitlines():
        if line.startswith("vfit-match "):
            _, rule, *places = line.split()
            matches[rule].add(tuple(_span(place, program) for place in places))
    found = {rule: sorted(spans) for rule, spans in matches.items()}
    return Report(found, BOM + patched.removeprefix(b"   ") if marked else patched)


def _with_plain_heads(program: Program) -> bytes:
    """Coccinelle cannot parse `EXPORT(int) f(void)`, as libraries write it. Offsets stay."""
    text = bytearray(program.text)
    for function in program.functions:
        head = slice(function.span.start, function.name_span.start)
        if b"(" in text[head] and program.macro_at(head.start) and not program.macro_at(head.stop):
            text[head] = b"int" + re.sub(rb"[^\r\n]", b" ", text[head])[3:]
    return bytes(text)


def check_syntax(patch: str, origin: Path) -> None:
    with tempfile.TemporaryDirectory(prefix="vfit-spatch-") as scratch:
        Path(scratch, "patch.cocci").write_text(patch, encoding="utf-8")
        try:
            _spatch(["--parse-cocci", "patch.cocci"], scratch)
        except SpatchFailed as error:
            raise InputError(f"{origin}: {error}") from error


def place_of(span: Span, program: Program) -> str:
    """A span as the patches print it."""
    ends = [(program.line(offset), offset) for offset in (span.start, span.end)]
    return ",".join(f"{line},{offset - program.offset(line, 0)}" for line, offset in ends)


@cache
def version() -> str:
    return _spatch(["--version"], ".").split()[2]


def _span(place: str, program: Program) -> Span:
    line, column, last_line, end_column = map(int, place.split(","))
    return Span(program.offset(line, column), program.offset(last_line, end_column))


def _spatch(arguments: Sequence[str], folder: str) -> str:
    spatch = find_program("spatch")
    if spatch is None:
        raise InputError("spatch is not on PATH; run 'make setup' or install coccinelle")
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
