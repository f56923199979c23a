"""Finds a task's source file by the names that other tools give it: a path, or a Java class."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

SOURCE_NAME = re.compile(r".*\.(java|kt|scala|groovy|c|i|h|cc|cpp|cxx|hh|hpp|hxx|inl)")
_WITH_METHOD = re.compile(r"([^$#]*)\$([^#]+)#(.+):(\d{1,9})")
_WITHOUT_METHOD = re.compile(r"(.+?)[#@:](\d{1,9})(?::\d+)?")
"""A compiler adds the column."""


@dataclass(frozen=True)
class NamedLine:
    file: str
    line: int
    function: str = ""


def file_of(name: str) -> str:
    """A class's name gives the file of its outermost class. A path stays."""
    name = name.strip().replace("\\", "/")
    if "/" in name or SOURCE_NAME.fullmatch(name):
        return name
    return re.sub(r"(?<=[^.])\$.*", "", name).replace(".", "/") + ".java"


def is_of_jvm(file: str) -> bool:
    return file.endswith((".java", ".kt", ".scala", ".groovy"))


def named_line(name: str) -> NamedLine | None:
    """Reads `package$Class#method(int):12`, `package.Class#12`, `package.Class@12` or `file:12`."""
    if found := _WITH_METHOD.fullmatch(name):
        package, owner, method, line = found.groups()
        is_path = SOURCE_NAME.fullmatch(owner)
        whole = ("/" if is_path else ".").join(filter(None, (package, owner)))
        whole = re.sub(r"^\.(/|\.(?!/))", "", whole)  # the top folder is the package "."
        return NamedLine(file_of(whole), int(line), f"{whole}#{method}")
    found = _WITHOUT_METHOD.fullmatch(name)
    return found and NamedLine(file_of(found[1]), int(found[2]))


class FileNames:
    def __init__(self, files: Iterable[str]) -> None:
        self._files = set(files)
        self.find = cache(self._find)

    def _find(self, name: str) -> str | None:
        """The longest file that a path ends in, or else the only one that ends in the name."""
        for path in dict.fromkeys((name.replace("\\", "/"), file_of(name))):
            # A class has no folders above its package, so shaded.org.Range is not org.Range.
            parts = path.split("/") if path == name.replace("\\", "/") else [path]
            tails = ("/".join(parts[start:]) for start in range(len(parts)))
            if known := next((tail for tail in tails if tail in self._files), None):
                return known
            if len(longer := [file for file in self._files if file.endswith(f"/{path}")]) == 1:
                return longer[0]
        # A tool for Java joins a C file's folder to its name with a dot.
        joined = [file for file in self._files if ".".join(file.rsplit("/", 1)) == name]
        return joined[0] if len(joined) == 1 else None
