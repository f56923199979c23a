"""Reads from the preprocessor's output which parts of the sources a unit compiles."""

import os
import re
from bisect import bisect_right
from collections.abc import Mapping
from functools import cache
from pathlib import Path

_MARKER = re.compile(rb'^# (\d+) "(.*)"[ \d]*\n', re.MULTILINE)
_CONDITIONAL = re.compile(rb"[ \t]*#[ \t]*(?:if|el|endif)")


def branches_taken(
    output: bytes, root: Path, texts: Mapping[str, bytes]
) -> dict[str, frozenset[int]]:
    """For each source that is read: the lines of the conditional directives that code follows."""

    @cache
    def name_of(quoted: bytes) -> str:
        path = os.fsdecode(quoted.decode("unicode_escape").encode("latin-1"))
        return os.path.relpath(os.path.realpath(root / path), root)

    lines, parts = dict[str, set[int]](), _MARKER.split(output)
    for first, quoted, code in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        if (name := name_of(quoted)) in texts:
            numbered = enumerate(code.split(b"\n"), int(first))
            lines.setdefault(name, set()).update(at for at, line in numbered if line.strip())
    return {name: _directives_before(each, texts[name]) for name, each in lines.items()}


def _directives_before(lines: set[int], text: bytes) -> frozenset[int]:
    numbered = enumerate(text.split(b"\n"), 1)
    directives = [0, *(at for at, line in numbered if _CONDITIONAL.match(line))]
    return frozenset(directives[bisect_right(directives, line) - 1] for line in lines)
