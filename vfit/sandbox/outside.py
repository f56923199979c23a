"""What a project's commands want from outside the project, where the container shows nothing."""

# pathlib raises on a name that is too long, and on a folder that may not be entered.
# ruff: noqa: PTH110

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from vfit.resources import allowed_paths
from vfit.sandbox.view import View

_PATH = re.compile(r"""(?:^|(?<=[\s'"`‘=:,(])|(?<=-[IL]))(?:\.\./|/)[^\s'"`’:,;()]+""")  # noqa: RUF001
_SEARCHED_CHARACTERS = 20_000
_MOST_NAMED = 5


def link_allowed_siblings(origin: Path, copy: Path) -> None:
    """Makes `../NAME` lead from the copy to where it leads from the project, if that is allowed."""
    parent = origin.resolve().parent
    for allowed in (path.resolve() for path in allowed_paths()):
        with suppress(OSError):
            if parent.is_relative_to(allowed):
                siblings = [path for path in parent.iterdir() if path != origin.resolve()]
            elif allowed.is_relative_to(parent):
                siblings = [parent / allowed.relative_to(parent).parts[0]]
            else:
                continue
            for sibling in siblings:
                with suppress(FileExistsError):
                    (copy.parent / sibling.name).symlink_to(sibling)


class Outside:
    """Finds the user's files that a failed command seems to have missed. Each is named once."""

    def __init__(self, view: View, origin: Path, copy: Path) -> None:
        self._view, self._origin, self._copy = view, origin.resolve(), copy
        self._seen = set[str]()
        self._has_followed_links = False

    def advice(self, text: str) -> list[str]:
        """A line for each hidden file in `text`, which is a command's words and output."""
        names = _PATH.findall(text[:_SEARCHED_CHARACTERS] + "\n" + text[-_SEARCHED_CHARACTERS:])
        if not self._has_followed_links:
            self._has_followed_links = True
            names += self._link_targets()
        new = [name for name in dict.fromkeys(names) if name not in self._seen and "\0" not in name]
        self._seen.update(new)
        return list(dict.fromkeys(filter(None, map(self._advice_on, new))))[:_MOST_NAMED]

    def _link_targets(self) -> Iterator[str]:
        for folder, folders, files in os.walk(self._copy):
            paths = (Path(folder, name) for name in (*folders, *files))
            yield from (os.path.realpath(path) for path in paths if path.is_symlink())

    def _advice_on(self, name: str) -> str:
        name = name.replace(f"{self._copy}/../", "../")
        path = Path(os.path.realpath(self._origin / name))
        in_copy = Path(os.path.realpath(self._copy / name))
        is_reached = os.path.exists(in_copy) and self._view.shows(in_copy)
        if is_reached or not os.path.exists(path) or path.is_relative_to("/proc"):
            return ""
        if self._copy.is_relative_to(path):  # such as /tmp, of which the container has its own
            return ""
        if name.startswith("../../"):
            return f"{path} lies outside the project; set its root to a folder that holds both"
        if path.is_relative_to(self._origin):
            return f"{path} is hidden, since commands run in a copy; name it from the root"
        return (
            f"{path} lies outside the project, and is hidden; to show it, add --allow-read {path}"
        )
