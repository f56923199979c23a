"""Keeps the object files of a project's builds, each under all that the compiler read for it.

compiler.sh gives each call a *key*, from its folder, arguments and variables. Before a build, the
objects that may still fit are *offered* in the workspace. compiler.sh takes one only if the files
that it was made from have the same content at that moment, which also covers generated ones.
"""

import hashlib
import os
import re
import shlex
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from vfit.runners.project.flags import Call
from vfit.runners.project.keeping.scope import stamp_of
from vfit.runners.project.shell import MADE_FOLDER, OFFERS_FOLDER
from vfit.sandbox.view import within
from vfit.tasks.cache import Cache, digest_of

_VERSIONS, _MOST_KEYS = 4, 20_000
_UNREPEATABLE = re.compile(
    rb"__(?:TIME|DATE|TIMESTAMP)__|incbin|\.include\b|#[ \t]*embed|__has_embed|GCC dependency"
    rb"|#[ \t]*(?:el)?if[^\n]*(?:has_include|HAS_INCLUDE)\w*[ \t]*\([ \t]*\w"
)
"""What makes an object depend on more than the files that the compiler lists."""
_ASKED_FOR = re.compile(rb'(?:has_include|HAS_INCLUDE)\w*\s*\(\s*[<"](?:[^>"\n]*/)?([^>"\n]+)')


class _Object(msgspec.Struct):
    own_inputs: dict[str, str]
    """The checksum of each input in the workspace."""
    generated: list[str]
    """Those of these inputs that Make or Ninja wrote."""
    other_inputs: dict[str, int]
    """The stamp of each header of the system."""
    names: list[str]
    """The names of all files that the compiler has looked for."""
    namesakes: str
    """A digest of the workspace's paths with those names. A new one may hide a header."""
    headers: bytes
    rule: bytes
    """What the compiler wrote for Make about the headers, if anything."""
    code: bytes


class _Input(NamedTuple):
    checksum: str
    changed: int
    asks_for: list[str]
    is_repeatable: bool


class KeptObjects:
    def __init__(self, cache: Cache, top: Path, shows: Callable[[Path], bool]) -> None:
        """`top` is a workspace's folder, and `shows` says what its commands can read."""
        self._cache, self._top, self._shows = cache, top, shows
        self._index = cache.load("objects", dict[str, list[str]]) or {}
        """The versions of each key's object, newest first."""
        self._offered: dict[str, tuple[str, list[str], str]] = {}
        """The version, the names and the namesakes of each offer."""
        self._offered_at = 0

    def offer(self) -> None:
        folder, stamps = within(self._top, self._top / OFFERS_FOLDER), cache(stamp_of)
        inputs = cache(self._input)
        _empty(folder)
        self._offered.clear()
        os.utime(folder)
        self._offered_at = folder.stat().st_ctime_ns

        def may_fit(kept: _Object) -> bool:
            own = (
                (inputs(path), kept.own_inputs[path])
                for path in kept.own_inputs.keys() - kept.generated
            )
            if not all(now and now.checksum == old for now, old in own):
                return False
            return all(stamps(path) == old for path, old in kept.other_inputs.items())

        for key, versions in self._index.items():
            for version in versions:
                if (kept := self._cache.load(version, _Object)) and may_fit(kept):
                    _write_offer(folder / key, kept)
                    self._offered[key] = version, kept.names, kept.namesakes
                    break

    def collect(self, calls: Sequence[Call]) -> bool:
        """Keeps what these calls have made. False if they took an object that proves stale."""
        paths, made = defaultdict[str, list[str]](list), within(self._top, self._top / MADE_FOLDER)
        links = dict[str, Path]()  # a link to a folder gives each of its files another path
        for folder, folders, names in os.walk(self._top):
            for name in names:
                paths[name].append(folder)
            inner = (Path(folder, name) for name in folders)
            links |= {str(path): path.readlink() for path in inner if path.is_symlink()}

        def namesakes(names: Iterable[str]) -> str:
            found = [(name, sorted(paths[name])) for name in names if name in paths]
            return digest_of((found, sorted(links.items())))

        is_sound, inputs = True, cache(self._input)
        for key, (version, names, old) in self._offered.items():
            if (self._top / OFFERS_FOLDER / f"{key}.taken").exists():
                is_right = namesakes(names) == old
                self._note(key, version, is_right)
                is_sound &= is_right
        for call in (call for call in calls if len(call.inputs) == 1 and call.lists_all_it_reads):
            assert call.note
            with suppress(OSError):  # the call has failed, or has taken an offer
                key = _read(made / call.note.name).decode("ascii", "replace")
                kept = self._object_of(call, made / call.note.name, inputs)
                if kept and re.fullmatch("[0-9a-f]{64}", key):
                    kept.namesakes = namesakes(kept.names)
                    version = digest_of((key, kept.own_inputs, kept.other_inputs, kept.namesakes))
                    self._cache.store(version, kept)
                    self._note(key, version, True)
        self._cache.store("objects", dict(list(self._index.items())[-_MOST_KEYS:]))
        _empty(made)
        return is_sound

    def _note(self, key: str, version: str, is_right: bool) -> None:
        others = [other for other in self._index.pop(key, ()) if other != version]
        self._index[key] = [version, *others][:_VERSIONS] if is_right else others

    def _object_of(
        self, call: Call, made: Path, inputs: Callable[[str], _Input | None]
    ) -> _Object | None:
        """None unless all inputs are still as the compiler read them."""
        assert call.listing
        kept = _Object({}, [], {}, [], "", _read(call.listing), b"", _read(made.with_suffix(".o")))
        if (rule := made.with_suffix(".d")).exists():
            kept.rule = _read(rule)
        names = set[str]()
        for path in (os.path.join(call.folder, name) for name in call.named_inputs):  # noqa: PTH118
            if not (read := inputs(path)) or read.changed >= call.started:
                return None
            if not path.startswith(f"{self._top}/"):
                kept.other_inputs[path] = stamp_of(path)
            elif read.is_repeatable and path.isprintable() and "\\" not in path:
                kept.own_inputs[path] = read.checksum
                kept.generated += [path] if read.changed > self._offered_at else []
            else:
                return None
            names.update([path.rpartition("/")[2]], read.asks_for)
        kept.names = sorted(names)
        return kept

    def _input(self, name: str) -> _Input | None:
        with suppress(OSError):
            if (path := Path(name)).is_file() and self._shows(path):
                text = path.read_bytes()
                asks = b"_include" in text or b"_INCLUDE" in text
                asked = list(map(os.fsdecode, _ASKED_FOR.findall(text))) if asks else []
                checksum = hashlib.sha256(text).hexdigest()
                return _Input(checksum, path.stat().st_ctime_ns, asked, _repeats(text))
        return None


def _repeats(text: bytes) -> bool:
    """The search for words is far quicker than the pattern."""
    words = (
        b"__TIME",
        b"__DATE",
        b"incbin",
        b".include",
        b"embed",
        b"GCC dep",
        b"s_include",
        b"S_INC",
    )
    return not (any(word in text for word in words) and _UNREPEATABLE.search(text))


def _write_offer(path: Path, kept: _Object) -> None:
    """The file of that path sets two variables of compiler.sh."""
    sums = "".join(f"{checksum}  {name}\n" for name, checksum in kept.own_inputs.items())
    path.with_suffix(".sums").write_bytes(os.fsencode(sums))
    path.with_suffix(".o").write_bytes(kept.code)
    texts = f"kept_headers={shlex.quote(os.fsdecode(kept.headers))}\n"
    path.write_bytes(os.fsencode(f"{texts}kept_rule={shlex.quote(os.fsdecode(kept.rule))}\n"))


def _read(path: Path) -> bytes:
    """A file that the build has written, which must be no link and no pipe."""
    if path.is_symlink() or not path.is_file():
        raise FileNotFoundError(path)
    return path.read_bytes()


def _empty(folder: Path) -> None:
    for path in folder.iterdir():
        path.unlink()
