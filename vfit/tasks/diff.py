"""The unified diff from a base to its mutant."""

import difflib
import io

from unidiff.errors import UnidiffParseError
from unidiff.patch import PatchSet

from vfit.errors import VfitError
from vfit.tasks.edit import shared_prefix

_CONTEXT = 3


def diff_bytes(base: bytes, mutant: bytes, base_name: str, mutant_name: str) -> bytes:
    """One hunk, since a mutant has one edit."""
    old, new = _lines(base), _lines(mutant)
    head = shared_prefix(old, new)
    tail = shared_prefix(old[head:][::-1], new[head:][::-1])
    start, spare = max(head - _CONTEXT, 0), max(tail - _CONTEXT, 0)
    removed, added = old[head : len(old) - tail], new[head : len(new) - tail]
    rows = [b" " + line for line in old[start:head]]
    for tag, i, j, k, m in difflib.SequenceMatcher(None, removed, added).get_opcodes():
        if tag == "equal":
            rows += [b" " + line for line in removed[i:j]]
        else:
            rows += [b"-" + line for line in removed[i:j]] + [b"+" + line for line in added[k:m]]
    rows += [b" " + line for line in old[len(old) - tail : len(old) - spare]]
    ranges = f"-{start + 1},{len(old) - spare - start} +{start + 1},{len(new) - spare - start}"
    header = f"--- {base_name}\n+++ {mutant_name}\n@@ {ranges} @@\n".encode()
    unended = b"\n\\ No newline at end of file\n"
    return header + b"".join(row if row.endswith(b"\n") else row + unended for row in rows)


def reverse(diff: bytes, mutant: bytes) -> bytes:
    """The base, as `patch -R` gives it. Raises VfitError unless every line fits exactly."""
    try:
        # Latin-1 maps each byte to one character and back.
        patch = PatchSet(io.StringIO(diff.decode("latin-1"), newline="\n"))
    except UnidiffParseError as error:
        raise VfitError(f"the diff cannot be read: {str(error).strip()}") from error
    if len(patch) != 1:
        raise VfitError(f"the diff changes {len(patch)} files, not one")
    lines = _lines(mutant)
    for hunk in reversed(patch[0]):
        rows: list[tuple[str, bytes]] = []
        for line in hunk:
            if line.line_type == "\\":
                rows[-1:] = [(kind, text.removesuffix(b"\n")) for kind, text in rows[-1:]]
            else:
                rows.append((line.line_type, line.value.encode("latin-1")))
        start = hunk.target_start - bool(hunk.target_length)
        place = slice(start, start + hunk.target_length)
        if lines[place] != [text for kind, text in rows if kind in (" ", "+")]:
            raise VfitError(f"the diff does not fit the mutant from line {hunk.target_start}")
        lines[place] = [text for kind, text in rows if kind in (" ", "-")]
    return b"".join(lines)


def _lines(text: bytes) -> list[bytes]:
    return io.BytesIO(text).readlines()
