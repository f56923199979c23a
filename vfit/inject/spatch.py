"""Runs Coccinelle's `spatch` on the program as Clang saw it, and maps its matches to the source.

Coccinelle has no preprocessor. It guesses at branches and macros, and skips a function where it
guesses wrong. Inactive branches are blanked, so every other byte keeps its position. A macro's
expansion seldom fits in the place of its use, so positions are mapped across those.
"""

import os
import re
import subprocess
import tempfile
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import jinja2

from vfit.errors import SEE_DOCTOR, InputError, VfitError
from vfit.resources import TEMPLATES, find_program
from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node, path_to
from vfit.syntax.program import Program
from vfit.syntax.tokens import Span, Tokens
from vfit.tasks.edit import Edit, shared_ends
from vfit.tasks.source import BOM

TIME_LIMIT_SECONDS = 300

_NOISE = re.compile(r"init_defs|Warning:|warning:")
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(TEMPLATES),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)

_BLANKED_DIRECTIVE = re.compile(rb"#\s*(?:if|el|endif|pragma)")
_WITH_ARGUMENTS = {b"__attribute__", b"__attribute", b"_Alignas", b"_Pragma"}
_QUALIFIERS = {b"__extension__", b"_Noreturn", b"_Thread_local", b"__thread", b"_Complex"}


class SpatchFailed(VfitError):
    pass


@dataclass(frozen=True)
class SpatchResult:
    places: dict[str, list[tuple[str, ...]]]
    """The positions that each match of each rule binds, as the patches print them."""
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


class Lines:
    def __init__(self, text: bytes) -> None:
        self._starts = [0, *(newline.end() for newline in re.finditer(b"\n", text))]

    def span_at(self, place: str) -> Span:
        """The bytes for a position as the patches print it."""
        line, column, last_line, end_column = map(int, place.split(","))
        return Span(self._starts[line - 1] + column, self._starts[last_line - 1] + end_column)


class SpatchInput:
    def __init__(self, program: Program, parsed: Sequence[Span] | None = None) -> None:
        """A second try makes all plainer but the functions that Coccinelle `parsed`.

        The parsed functions stay as they are, so that a pattern can name their macros.
        """
        text = bytearray(program.text.replace(BOM, b"   ", program.text.startswith(BOM)))
        for span in (*program.inactive, *_directives(program, parsed)):
            _blank(text, span)
        self._source = program.text
        self._expanded: list[tuple[Span, Span]] = []
        """The expansions, each with the use that it stands for."""
        if parsed is not None:
            text = self._with_expansions(text, program, parsed)
            for span in list(_extensions(Tokens(bytes(text)))):
                _blank(text, span)
            text = bytearray(re.sub(rb"\b__int128\b", b"long    ", text))
        self.text = re.sub(rb"\bregister\b", b" " * 8, text)  # no pattern for a type matches it

    def edit_of(self, patched: bytes) -> Edit | None:
        """What Coccinelle changed, as an edit of the source. None if that is inside a macro."""
        for edit in Edit.between(self.text, patched), _token_edit(self.text, patched):
            span = self.in_source(Span(edit.start, edit.end))
            # The first can take in blanks that stand for a directive.
            if span and self._source[span.start : span.end] == self.text[edit.start : edit.end]:
                break
        return Edit(span.start, span.end, edit.replacement) if span else None

    def in_source(self, span: Span) -> Span | None:
        """The source's bytes for some of this text. None inside a macro."""
        if not self._expanded:
            return span
        ends = []
        for offset in span.start, span.end:
            index = bisect_right(self._expanded, offset + 1, key=lambda pair: pair[0].start) - 1
            expansion, use = self._expanded[index] if index >= 0 else (Span(0, 0), Span(0, 0))
            if expansion.start < offset < expansion.end:
                return None
            # A blank stands on either side of an expansion.
            past = max(offset - expansion.end - (index >= 0), 0)
            ends.append(use.start if offset < expansion.end else use.end + past)
        return Span(*ends)

    def _with_expansions(
        self, text: bytearray, program: Program, kept: Sequence[Span]
    ) -> bytearray:
        def is_wanted(use: Span) -> bool:
            index = bisect_right(kept, use.start, key=lambda function: function.start) - 1
            is_kept = index >= 0 and kept[index].holds(use)
            return not is_kept and bool(text[use.start : use.end].strip())

        result, done = bytearray(), 0
        uses = list(filter(is_wanted, program.macros))
        for use, expansion in sorted(program.expansions(uses).items()) if uses else ():
            result += text[done : use.start] + b" "
            self._expanded.append((Span(len(result), len(result) + len(expansion)), use))
            result += expansion + b" "
            done = use.end
        return result + text[done:]


def is_easily_misread(function: Node) -> bool:
    """Whether a function uses a macro with arguments for other than a statement or a value."""
    program, span = function.program, function.span
    first, stop = (bisect_left(program.macros, Span(at, at)) for at in (span.start, span.end))
    return any(
        program.text[use.end - 1 : use.end] == b")"
        and not any(node.span == use and not _is_in_type(node) for node in path_to(use, [function]))
        for use in program.macros[first:stop]
    )


def _is_in_type(node: Node) -> bool:
    variable = node.parent if node.parent and node.parent.kind is Kind.VARIABLE else None
    return variable is not None and node.span.start < variable.name_span.start


def _directives(program: Program, parsed: Sequence[Span] | None) -> Iterator[Span]:
    """The directives that choose a branch, and at a second try all in an unparsed function."""
    kept = set(parsed or ())
    for at, word in enumerate(program.tokens.words):
        if word[:1] == b"#":
            span = program.tokens.span(at, at)
            function = program.path_to(span)[:1] if parsed is not None else []
            if _BLANKED_DIRECTIVE.match(word) or any(outer.span not in kept for outer in function):
                yield span


def _token_edit(old: bytes, new: bytes) -> Edit:
    """The edit that runs from the first token that differs to the last."""
    before, after = Tokens(old), Tokens(new)
    head, tail = shared_ends(before.words, after.words)
    gone, added = (
        tokens.span(head, len(tokens.words) - tail - 1)
        if head + tail < len(tokens.words)
        else Span(tokens.ends[head - 1], tokens.ends[head - 1])
        for tokens in (before, after)
    )
    return Edit(gone.start, gone.end, new[added.start : added.end])


def _extensions(tokens: Tokens) -> Iterator[Span]:
    """Words that Coccinelle takes in few places or none, and that no pattern depends on."""
    for at, word in enumerate(tokens.words):
        if word in _WITH_ARGUMENTS and tokens.word(at + 1) == b"(":
            yield tokens.span(at, tokens.closer(at + 1))
        elif word in _QUALIFIERS:
            yield tokens.span(at, at)


def _blank(text: bytearray, span: Span) -> None:
    text[span.start : span.end] = re.sub(rb"[^\r\n]", b" ", text[span.start : span.end])
