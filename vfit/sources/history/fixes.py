"""A fix of a project, and the patch that brings its bug back."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import PurePath

from vfit.errors import InputError, VfitError
from vfit.runners.project.drafting.layout import is_product, is_test
from vfit.runners.project.flags import HEADER_SUFFIXES, UNIT_SUFFIXES
from vfit.tasks.diff import apply, diff_of_files, modified_files
from vfit.tasks.git import merged, text_at
from vfit.tasks.project import Project
from vfit.tasks.source import COMMENT, LITERAL

_COMMENT_OR_LITERAL = re.compile(
    rb"(^[ \t]*)?[ \t]*(%s)(?(1)(?:[ \t]*\r?\n)?)|%s" % (COMMENT, LITERAL), re.DOTALL | re.MULTILINE
)
_LEGAL = re.compile(rb"copyright|licen[cs]e", re.IGNORECASE)


@dataclass(frozen=True)
class Fix:
    name: str
    """Unique within its project."""
    commit: str
    """The commit that is checked out. With `setup`, it has the fix and the tests."""
    made_in: str = ""
    """The commit that made the fix, unless patches give it."""
    subject: str = ""
    files: Mapping[str, str] = field(default_factory=dict)
    """The files that `made_in` changes and keeps, each with its former name."""
    beside: tuple[str, ...] = ()
    """The files that changed with the fix or with its test, and are no code."""
    newest: str = ""
    """A later commit, whose tests are tried if none of `commit` fails."""
    setup: bytes = b""
    """A patch that makes the fixed project of the commit."""
    mend: bytes = b""
    """The part of `setup` that is the fix, if any."""
    bug: bytes | None = None
    """A patch from the fixed project to the faulty one, if a collection vouches for all of it."""


PassedOver = tuple[str, str]
"""The name of a commit or a record that is not tried, and the reason."""


@dataclass(frozen=True)
class Code:
    """Tells a project's code by name alone, as the commits are not checked out."""

    project: Project
    newest: frozenset[str] | None
    """The files of the commit that the description is for. None if it is for the commit at hand."""

    def is_source(self, name: str) -> bool:
        """Whether `sources` fits a file, or could not name it since the file is gone."""
        is_gone = self.newest is not None and name not in self.newest
        return is_source(name, self.project) or (
            is_gone and name.endswith(UNIT_SUFFIXES + HEADER_SUFFIXES) and is_product(name)
        )

    def has_moved(self, names: Iterable[str]) -> bool:
        """Whether some of the files are tests, and all of those lie in folders that are gone."""
        folders = {PurePath(name).parent for name in names if is_test(name)}
        newest = (PurePath(name).parent for name in self.newest or ())
        return bool(folders and self.newest) and folders.isdisjoint(newest)

    def __contains__(self, name: str) -> bool:
        """The sources, and the project's other headers, without which those may not build."""
        return self.is_source(name) or (name.endswith(HEADER_SUFFIXES) and is_product(name))


class Overwritten(InputError):
    """Later commits have changed the lines of a fix."""


def is_source(name: str, project: Project) -> bool:
    return any(_as_regex(pattern).fullmatch(name) for pattern in project.sources)


@cache
def _as_regex(pattern: str) -> re.Pattern[str]:
    parts = {"**/": "(?:.*/)?", "*": "[^/]*", "?": "[^/]"}
    pieces = re.findall(r"\*\*/|\[[^]/]+\]|.", plain := os.path.normpath(pattern), re.DOTALL)
    sets = (
        piece.replace("[!", "[^") if piece[0] == "[" and piece[1:] else re.escape(piece)
        for piece in pieces
    )
    translated = "".join(parts.get(piece, other) for piece, other in zip(pieces, sets, strict=True))
    return re.compile(f"{re.escape(plain)}|{translated}")


def reverting(fix: Fix, code: Code) -> bytes:
    """The patch from the fixed project to the faulty one. Raises InputError if there is none."""
    if fix.bug is not None:
        return fix.bug
    root, fixed, faulty = code.project.root, dict[str, bytes](), dict[str, bytes]()
    try:
        for name, part in modified_files(fix.mend).items():
            if name in code:
                faulty[name] = text_at(root, fix.commit, name)
                fixed[name] = apply(part, faulty[name])
    except VfitError as error:
        raise InputError("its fix is no patch that fits its commit") from error
    for name in filter(code.__contains__, fix.files):
        fixed[name] = text_at(root, fix.made_in, name)
        faulty[name] = text_at(root, f"{fix.made_in}^", fix.files[name])
        if fix.commit != fix.made_in:
            try:
                later = text_at(root, fix.commit, name)
                fixed[name], faulty[name] = later, merged(later, fixed[name], faulty[name])
            except InputError as error:
                raise Overwritten(name) from error
    if fixed == faulty:
        raise (Overwritten if fix.commit != fix.made_in else InputError)("it changes no source")
    return diff_of_files(fixed, faulty)


def changed_lines(diff: bytes) -> set[bytes]:
    """The changed lines that have a word in them, with their signs and without blanks."""
    found = re.findall(rb"^(?!\+\+\+ |--- )[+-].*\w.*", diff, re.MULTILINE)
    return {b"".join(line.split()) for line in found}


def changes_in_place(diff: bytes) -> list[str]:
    """The changed lines without blanks, and before each run of them the line that leads to it."""
    found, leading = list[bytes](), b""
    for row in re.findall(rb"^(?!\+\+\+ |--- )[ +-].*\w.*", diff, re.MULTILINE):
        if row.startswith(b" "):
            leading = row
        else:
            found, leading = [*found, leading, row], b""
    return [os.fsdecode(b"".join(row.split())) for row in found]


def without_later_comments(text: bytes, earlier: bytes) -> bytes:
    """The text less the comments that its earlier version lacks, which may speak of the fix."""

    def kept(found: re.Match[bytes]) -> bytes:
        if not found[2] or found[2] in earlier or _LEGAL.search(found[2]):
            return found[0]
        is_between_words = text[found.end() : found.end() + 1].strip() and found[1] is None
        return b" " if is_between_words else b""

    return _COMMENT_OR_LITERAL.sub(kept, text)
