"""The lines of a git checkout that have changed since a commit."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from vfit.errors import InputError
from vfit.tasks.edit import shared_prefix
from vfit.tasks.git import commit_named, git, names_at, text_at
from vfit.tasks.source import BOM, COMMENT, LITERAL

_COMMENT = re.compile(rb"(%s)|%s" % (LITERAL, COMMENT), re.DOTALL)


@dataclass(frozen=True)
class Since:
    """A commit with which the files below a folder are compared."""

    folder: Path
    commit: str
    files: Mapping[str, str]
    """The name in the commit of each file, by its name now."""
    words: str
    """What a heading calls the changed lines."""

    @staticmethod
    def of(folder: Path, name: str | None) -> "Since | None":
        """Where the named branch or commit parts from HEAD. Without a name it is HEAD, if any."""
        if name is None:
            with suppress(InputError):
                commit = commit_named(folder, "HEAD")
                if files := names_at(folder, commit):
                    return Since(folder, commit, files, "Not committed")
            return None
        try:
            commit = commit_named(folder, name)
        except InputError as error:
            raise InputError(f"--since {name}: {error}") from error
        with suppress(InputError):  # a shallow clone may lack it
            commit = git(folder, "merge-base", commit, "HEAD").decode().strip()
        return Since(folder, commit, names_at(folder, commit), f"Changed since {name}")

    def changes(self, name: str, text: bytes) -> Iterator[range]:
        """The numbers of the lines of each change. Removed code has an empty range, after its gap.

        Comments and layout do not count.
        """
        before = text_at(self.folder, self.commit, self.files[name]) if name in self.files else b""
        if before == text:
            return
        old, new = (list(code_lines(own).values()) for own in (before, text))
        numbers = [*code_lines(text), text.count(b"\n") + 2]
        head = shared_prefix(old, new)
        tail = shared_prefix(old[head:][::-1], new[head:][::-1])
        matcher = SequenceMatcher(None, old[head : len(old) - tail], new[head : len(new) - tail])
        for tag, _, _, start, end in matcher.get_opcodes():
            if tag == "delete":
                yield range(numbers[head + start], numbers[head + start])
            elif tag != "equal":
                yield from (range(line, line + 1) for line in numbers[head + start : head + end])


def code_lines(text: bytes) -> dict[int, bytes]:
    """The lines that hold code, without comments and blanks, by their numbers."""
    without_comments = _COMMENT.sub(
        lambda found: found[1] or b"\n" * found[0].count(b"\n"), text.removeprefix(BOM)
    )
    lines = (b" ".join(line.split()) for line in without_comments.split(b"\n"))
    return {number: line for number, line in enumerate(lines, 1) if line}
