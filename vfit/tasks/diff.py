"""Unified diffs: from a base to its mutant, and from a mutant to its repair."""

import difflib
import hashlib
import io
import os
from collections.abc import Collection, Mapping
from itertools import accumulate, pairwise

from unidiff.errors import UnidiffParseError
from unidiff.patch import Hunk, PatchSet

from vfit.errors import VfitError
from vfit.tasks.edit import Edit, shared_ends
from vfit.tasks.source import BOM

Row = tuple[str, bytes]
"""A line of a hunk: " ", "-" or "+", and its text."""

_CONTEXT = 3
_NO_NEWLINE = b"\n\\ No newline at end of file\n"


def diff_bytes(base: bytes, mutant: bytes, base_name: str, mutant_name: str) -> bytes:
    """One hunk, from the first line that differs to the last."""
    return _hunk(_lines(base), _lines(mutant), 0, base_name, mutant_name)


def diff_of_edit(base: bytes, edit: Edit, line: int, base_name: str, mutant_name: str) -> bytes:
    """What `diff_bytes` gives for an edit that starts on that line, from the nearby lines alone."""
    start, above = base.rfind(b"\n", 0, edit.start) + 1, line - 1
    for _ in range(min(_CONTEXT, above)):
        start, above = base.rfind(b"\n", 0, start - 1) + 1, above - 1
    margin = 256
    while True:  # among lines that repeat, the first difference can lie far past the edit
        end = base.find(b"\n", edit.end + margin) + 1 or len(base)
        old = _lines(base[start:end])
        new = _lines(base[start : edit.start] + edit.replacement + base[edit.end : end])
        if end == len(base) or shared_ends(old, new)[1] >= _CONTEXT:
            return _hunk(old, new, above, base_name, mutant_name)
        margin *= 4


def _hunk(old: list[bytes], new: list[bytes], above: int, base_name: str, new_name: str) -> bytes:
    """The diff of some lines, with so many others `above` them."""
    return _written(*_rows(old, new, above), base_name, new_name, is_split=False)


def _rows(old: list[bytes], new: list[bytes], above: int) -> tuple[int, list[bytes]]:
    """The number of the first line of context, and the rows from there to the last."""
    head, tail = shared_ends(old, new)
    start, spare = max(head - _CONTEXT, 0), max(tail - _CONTEXT, 0)
    removed, added = old[head : len(old) - tail], new[head : len(new) - tail]
    rows = [b" " + line for line in old[start:head]]
    for tag, i, j, k, m in difflib.SequenceMatcher(None, removed, added).get_opcodes():
        if tag == "equal":
            rows += [b" " + line for line in removed[i:j]]
        else:
            rows += [b"-" + line for line in removed[i:j]] + [b"+" + line for line in added[k:m]]
    rows += [b" " + line for line in old[len(old) - tail : len(old) - spare]]
    return above + start + 1, rows


def _written(first: int, rows: list[bytes], base_name: str, new_name: str, is_split: bool) -> bytes:
    """The rows as one hunk, or as one for each change that is too far off to share context."""
    changes = [at for at, row in enumerate(rows) if is_split and not row.startswith(b" ")]
    gaps = [(one, other) for one, other in pairwise(changes) if other - one > 2 * _CONTEXT + 1]
    starts = [0, *(other - _CONTEXT for _, other in gaps)]
    ends = [*(one + 1 + _CONTEXT for one, _ in gaps), len(rows)]
    old, new = (
        list(accumulate((not row.startswith(sign) for row in rows), initial=first))
        for sign in (b"+", b"-")
    )
    parts = [f"--- {base_name}\n+++ {new_name}\n".encode()]
    for start, end in zip(starts, ends, strict=True):
        ranges = f"-{old[start]},{old[end] - old[start]} +{new[start]},{new[end] - new[start]}"
        parts.append(f"@@ {ranges} @@\n".encode())
        parts += [row if row.endswith(b"\n") else row + _NO_NEWLINE for row in rows[start:end]]
    return b"".join(parts)


def diff_of_files(old: Mapping[str, bytes], new: Mapping[str, bytes]) -> bytes:
    """A hunk for each change of the files, which it names as `diff -ru a b` does."""
    parts = []
    for name, text in sorted(new.items()):
        if text != old[name]:
            first, rows = _rows(_lines(old[name]), _lines(text), 0)
            old_name, new_name = (f"{side}/{_ended(name)}" for side in "ab")
            parts.append(_written(first, rows, old_name, new_name, is_split=True))
    return b"".join(parts)


def _ended(name: str) -> str:
    """A file's name for a diff's header, where a tab shows the end of one with a blank."""
    return f"{name}\t" if " " in name else name


def reverse(diff: bytes, mutant: bytes) -> bytes:
    """The base, as `patch -R` gives it. Raises VfitError unless every line fits exactly."""
    lines = _lines(mutant)
    for hunk, rows in reversed(_hunks(diff)):
        start = hunk.target_start - bool(hunk.target_length)
        place = slice(start, start + hunk.target_length)
        if lines[place] != [text for kind, text in rows if kind in (" ", "+")]:
            raise VfitError(f"the diff does not fit the mutant from line {hunk.target_start}")
        lines[place] = [text for kind, text in rows if kind in (" ", "-")]
    return b"".join(lines)


def apply(diff: bytes, text: bytes) -> bytes:
    """The patched text. A hunk may have moved, and differ in blanks and in its outer context."""
    lines = _lines(text)
    line_end = b"\r\n" if b"\r\n" in text else b"\n"
    for hunk, rows in reversed(_hunks(diff.removeprefix(BOM).replace(b"\r\n", b"\n"))):
        start, rows = _place(rows, lines, hunk.source_start - bool(hunk.source_length))
        old, new = iter(lines[start:]), []
        for kind, line in rows:
            if kind == "+":
                new.append(line.replace(b"\n", line_end))
            elif (kept := next(old)) and kind == " ":
                new.append(kept)
        lines[start:] = [*new, *old]
    return b"".join(lines)


def by_file(diff: bytes, names: Collection[str]) -> dict[str, bytes]:
    """The parts of a diff over just these files, which it names as `diff -u a/NAME b/NAME` does."""
    parts = {part.path.encode("latin-1"): str(part).encode("latin-1") for part in _parsed(diff)}
    if parts.keys() != set(map(os.fsencode, names)):
        raise VfitError(f"the diff does not change just the files {', '.join(names)}")
    return {name: parts[os.fsencode(name)] for name in names}


def modified_files(diff: bytes) -> dict[str, bytes]:
    """The parts of a diff that change a text file, and neither add, delete nor rename it."""
    return {
        os.fsdecode(part.path.encode("latin-1")): str(part).encode("latin-1")
        for part in _parsed(diff)
        if part and part.source_file[2:] == part.target_file[2:]
    }


def signature(diff: bytes) -> str:
    """The same for two diffs that remove and add the same code, wherever that is."""
    changed = (line for line in _lines(diff)[2:] if line.startswith((b"-", b"+")))
    return hashlib.sha256(b"\n".join(b"".join(line.split()) for line in changed)).hexdigest()[:16]


def _place(rows: list[Row], lines: list[bytes], stated: int) -> tuple[int, list[Row]]:
    """The line at which a hunk's rows fit, and the rows with as much context as fits."""
    plain = [line.split() for line in lines]
    changes = [index for index, (kind, _) in enumerate(rows) if kind != " "] or [0]
    for context in (len(rows), 2, 1):
        first = max(changes[0] - context, 0)
        kept = rows[first : changes[-1] + 1 + context]
        old = [line.split() for kind, line in kept if kind != "+"]
        fits = [at for at in range(len(lines) + 1) if plain[at : at + len(old)] == old]
        if stated + first in fits or len(fits) == 1:
            return (fits[0] if len(fits) == 1 else stated + first), kept
        if fits:
            raise VfitError(f"the hunk for line {stated + 1} fits in several other places")
    raise VfitError(f"the hunk for line {stated + 1} does not fit the mutant")


def _parsed(diff: bytes) -> PatchSet:
    if b"\0" in diff[:4]:
        raise VfitError("the diff is UTF-16 or binary; save it as UTF-8")
    try:
        # Latin-1 maps each byte to one character and back.
        return PatchSet(io.StringIO(diff.decode("latin-1"), newline="\n"))
    except UnidiffParseError as error:
        raise VfitError(f"the diff cannot be read: {str(error).strip()}") from error


def _hunks(diff: bytes) -> list[tuple[Hunk, list[Row]]]:
    if len(patch := _parsed(diff)) != 1:
        raise VfitError(f"the diff changes {len(patch)} files, not one; make it with 'diff -u'")
    hunks = []
    for hunk in patch[0]:
        rows: list[Row] = []
        for line in hunk:
            if line.line_type == "\\":
                rows[-1:] = [(kind, text.removesuffix(b"\n")) for kind, text in rows[-1:]]
            elif line.line_type:
                rows.append((line.line_type, line.value.encode("latin-1")))
        hunks.append((hunk, rows))
    return hunks


def _lines(text: bytes) -> list[bytes]:
    return io.BytesIO(text).readlines()
