"""How a project's build compiles one of its sources."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

_INCLUDED_NAME = re.compile(rb'#\s*include\s*["<](?:[^">\n]*/)?([^">\n]+)')


@dataclass(frozen=True)
class Compilation:
    path: str
    main: str
    """The file that is compiled: it, or one that includes it. Both paths are real ones."""
    flags: tuple[str, ...]
    is_cpp: bool
    texts: Mapping[str, bytes]
    """The project's sources by path, whatever is on the disk by now."""
    shows: Callable[[Path], bool] = field(default=bool, compare=False)
    """Whether the build could read a file. libclang runs outside its container, and sees more."""

    def likely_texts(self) -> dict[str, bytes]:
        """The texts of the unit and the file, and of the sources that their includes name."""
        found = {path: self.texts[path] for path in (self.main, self.path) if path in self.texts}
        known = set[str]()
        while names := set[str]().union(*map(_included_names, found.values())) - known:
            known |= names
            paths = (path for path in self.texts if path.rpartition("/")[2] in names)
            found |= {path: self.texts[path] for path in paths}
        return found


@lru_cache(maxsize=1024)
def _included_names(text: bytes) -> frozenset[str]:
    return frozenset(name.decode(errors="surrogateescape") for name in _INCLUDED_NAME.findall(text))
