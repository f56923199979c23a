"""The files that each translation unit of a project's build reads, as the compiler listed them."""

import hashlib
import os
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from vfit.runners.project.flags import (
    Call,
    Preprocessed,
    TranslationUnit,
    meant_file,
    preprocessed_sources,
    units_of,
)
from vfit.runners.project.keeping.scope import stamp_of
from vfit.runners.project.keeping.sources import parses_cache

_NAMED_BY_LINE = re.compile(rb'^[ \t]*#[ \t]*(?:line[ \t]+)?\d+[ \t]+"([^"\n]+)"', re.MULTILINE)
_CONDITIONAL = re.compile(rb"^[ \t]*#[ \t]*(?:if|el|endif)", re.MULTILINE)
_GUARD = re.compile(rb"#[ \t]*ifndef[ \t]+(\w+)[^\n]*\s*#[ \t]*define[ \t]+\1\s")


class Units:
    """A unit is preprocessed only if nothing else tells what it reads, or which branches."""

    def __init__(
        self,
        calls: Sequence[Call],
        noted: Iterable[Call],
        root: Path,
        texts: Mapping[Path, bytes],
        preprocess: Callable[[TranslationUnit], bytes],
        is_rewritten: Callable[[], bool],
    ) -> None:
        """`calls` give the units, and `noted` what they read. `texts` are the files of interest."""
        self._root, self._texts = root, texts
        self._preprocess, self._is_rewritten = preprocess, is_rewritten
        self._sources_in, self._state_of = cache(self._preprocessed), cache(self._state)
        self._stands_for = cache(self._known_files_in)
        self._configurations: dict[Path, dict[frozenset[int], TranslationUnit]] = {}
        self._listed = listed = defaultdict[str, set[str]](set)
        for call in (call for call in noted if call.listing):
            for path in call.inputs:
                listed[path].update(call.read)
        self.readers = defaultdict[Path, list[TranslationUnit]](list)
        """The units that read each file. One that is compiled with others counts for them all."""
        for unit in (unit for unit in units_of(calls) if unit.path.startswith(f"{root}/")):
            read: Collection[Path]
            if self._is_listed(unit):
                read = {path for name in listed[unit.path] for path in self._stands_for(name)}
            else:
                read = self._sources_in(unit)
            for file in read:
                self.readers[file].append(unit)

    def configurations(self, path: Path) -> dict[frozenset[int], TranslationUnit]:
        """The first unit for each choice of a file's `#if` branches, with its own units first.

        The first call for a file must come before the file is rewritten.
        """
        if path not in self._configurations:
            self._configurations[path] = {}
            for branches, unit in self._choices(path):
                self._configurations[path].setdefault(branches, unit)
        return self._configurations[path]

    def digests(self, path: Path) -> list[tuple[bool, str]]:
        """Whether each configuration of a file is C++, and a hash of its preprocessed lines."""
        units = self.configurations(path).values()
        found = ((unit, self._sources_in(unit).get(path)) for unit in units)
        return [(unit.is_cpp, seen.digest if seen else "") for unit, seen in found]

    def _is_listed(self, unit: TranslationUnit) -> bool:
        """Whether all that a unit reads is known. A precompiled header hides what it includes."""
        return unit.path in self._listed and "-include" not in unit.flags

    def _preprocessed(self, unit: TranslationUnit) -> dict[Path, Preprocessed]:
        """The sources that a unit reads. They are kept by its flags, and by all that it reads."""
        root, kept, key = self._root, parses_cache(), ""
        if self._is_listed(unit) and not self._is_rewritten():
            read = [(name, self._state_of(name)) for name in sorted(self._listed[unit.path])]
            if all(state is not None for _, state in read):
                key = repr((unit, read, list(map(str, self._texts)))).replace(str(root), "")
        if key and (known := kept.load(key, dict[str, Preprocessed])):
            return {root / name: seen for name, seen in known.items()}
        found = preprocessed_sources(self._preprocess(unit), root, self._texts)
        if key:
            kept.store(key, {os.path.relpath(path, root): seen for path, seen in found.items()})
        return found

    def _state(self, name: str) -> str | int | None:
        """A value that changes with a file. None if the file asks which other files exist."""
        if not ((path := Path(name)).is_relative_to(self._root) and path.is_file()):
            return stamp_of(name)
        text = path.read_bytes()
        return None if b"has_include" in text else hashlib.sha256(text).hexdigest()

    def _choices(self, path: Path) -> Iterator[tuple[frozenset[int], TranslationUnit]]:
        units = sorted(
            self.readers.get(path, ()),  # whose order varies with the build tool
            key=lambda unit: (unit.path != str(path), unit.path, unit.flags),
        )
        has_branches = _has_branches(self._texts[path])
        if units and units[0].path == str(path) and (len(units) == 1 or not has_branches):
            yield frozenset(), units[0]
            return
        for unit in units:
            if seen := self._sources_in(unit).get(path):
                yield seen.branches, unit
                if seen.branches and not has_branches:
                    return

    def _known_files_in(self, name: str) -> list[Path]:
        """The file if it is of interest, or else those that its `#line` directives name."""
        if (path := Path(name)) in self._texts:
            return [path]
        with suppress(OSError):
            if path.is_relative_to(self._root) and path.is_file():
                names = map(os.fsdecode, set(_NAMED_BY_LINE.findall(path.read_bytes())))
                named = (Path(os.path.realpath(self._root / name)) for name in names)
                meant = (meant_file(file, self._root, self._texts) for file in named)
                return [file for file in meant if file in self._texts]
        return []


def _has_branches(text: bytes) -> bool:
    """Whether a text has conditional directives other than an include guard."""
    count = len(_CONDITIONAL.findall(text))
    return count > 0 and not (count == 2 and _GUARD.search(text))
