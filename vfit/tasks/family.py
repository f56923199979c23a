"""Names the family of a project, and finds the programs that share most of their statements."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from heapq import nsmallest

from vfit.tasks.source import code_only

SIMILARITY = 0.5
"""The least share of their statements that two near-copies have in common."""
_LEAST_STATEMENTS = 10
"""Smaller programs can share half of their statements by chance."""
_SKETCH_SIZE, _DIGITS = 96, 8
_PIECE = re.compile(rb"([^;{}]*)([;{}])")
_DIRECTIVE = re.compile(rb"^[ \t]*#(?:\\\r?\n|.)*", re.MULTILINE)
_FUNCTION = re.compile(rb"(\w+)\((?:[^()]|\([^()]*\))*\)$")
_CONVENTION = re.compile(rb"reach_error|assume_abort_if_not|__VERIFIER_(error|assert|assume)")
_NAME_OR_NUMBER = re.compile(
    rb"\b(?!(?:if|else|while|for|do|switch|case|break|continue|goto|return|%s)\b)[\w.]+"
    % _CONVENTION.pattern
)
_NEARLY_SAME = range(6, 2 * _LEAST_STATEMENTS)
"""Programs of so many statements are too small for a sketch, but not this alike by chance."""
_BUG_NUMBER = re.compile(r"_[A-Z]+\d*_\d+$|(^|[-_. ])\d.*|\d+$")
"""The number of a bug, as in vfit's own abs_MIA_1, in Lang-1 or Lang_1_buggy, and in Lang1."""
_RECORDED = "matrices/"


def project_family(name: str) -> str:
    """A hash, as the family of a single program is. Case does not count."""
    return hashlib.sha256(f"project {name.lower()}".encode(errors="replace")).hexdigest()


def recorded_project(label: str) -> str:
    """The project of a recorded bug, from the label of its base: Lang, of matrices/Lang-37."""
    names = (_BUG_NUMBER.sub("", part) for part in reversed(label.split("/")))
    return next(filter(None, names), label)


def family_in_label(label: str) -> str | None:
    """The family of a project's real bug, for records that hold only the label of its base."""
    if label.startswith(_RECORDED):
        return project_family(recorded_project(label))
    found = re.fullmatch(r"([^/]+)@[0-9a-f]{40,64}", label)
    return project_family(found[1]) if found else None


def sketch_of(text: bytes) -> str:
    """The smallest hashes of its statements, in one string. Empty for a small program."""
    hashes = {hashlib.sha256(code).hexdigest()[:_DIGITS] for code in set(_statements(text))}
    return "".join(nsmallest(_SKETCH_SIZE, hashes)) if len(hashes) >= _LEAST_STATEMENTS else ""


def shapes_of(text: bytes) -> set[bytes]:
    """Hashes, of which two programs share one if only their names and constants differ.

    Small programs may also differ in one statement.
    """
    masked = _NAME_OR_NUMBER.sub(b"x", code_only(text))
    statements = [re.sub(rb"x+", b"x", code) for code in _statements(masked)]
    shapes = [statements] if statements else []
    if len(statements) in _NEARLY_SAME:
        shapes += [statements[:at] + statements[at + 1 :] for at in range(len(statements))]
    return {hashlib.sha256(b";".join(shape)).digest() for shape in shapes}


class Families:
    def __init__(self) -> None:
        self._members: dict[str, tuple[str, set[str]]] = {}
        self._having: dict[str, dict[str, None]] = defaultdict(dict)

    def add(self, label: str, family: str, sketch: str) -> None:
        self._members[label] = family, (hashes := _hashes(sketch))
        for digest in hashes:
            self._having[digest][label] = None

    def nearest(self, sketch: str) -> str | None:
        """The family of the most similar base, if that is a near-copy."""
        hashes = _hashes(sketch)
        shared = Counter(
            label for digest in sorted(hashes) for label in self._having.get(digest, ())
        )
        likely = [self._members[label] for label, _ in shared.most_common(20)]
        share, family = max(
            ((_similarity(hashes, other), name) for name, other in likely), default=(0, None)
        )
        return family if share >= SIMILARITY else None


def _statements(text: bytes) -> Iterator[bytes]:
    """The statements, with their functions' names. Other declarations come from shared headers."""
    depth, function = 0, b""
    for piece, end in _PIECE.findall(_DIRECTIVE.sub(b"", code_only(text))):
        if depth == 0 and end == b"{":
            named = _FUNCTION.search(re.sub(rb"\s*([()])\s*", rb"\1", piece[-1000:]))
            function = named[1] if named and not _CONVENTION.fullmatch(named[1]) else b""
        elif depth and function and (words := piece.split()):
            yield b" ".join([function, b"".join(words)])
        depth = max(depth + (end == b"{") - (end == b"}"), 0)


def _hashes(sketch: str) -> set[str]:
    return {sketch[at : at + _DIGITS] for at in range(0, len(sketch), _DIGITS)}


def _similarity(one: set[str], other: set[str]) -> float:
    """Estimates the Jaccard index of two programs' statements, as MinHash does."""
    sample = nsmallest(_SKETCH_SIZE, one | other)
    return sum(digest in one and digest in other for digest in sample) / len(sample)
