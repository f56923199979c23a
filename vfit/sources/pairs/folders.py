"""Finds buggy and fixed programs with their tests, in Codeflaws' layout or plain folders."""

import gzip
import re
import zlib
from dataclasses import dataclass
from pathlib import Path

from vfit.errors import InputError
from vfit.tasks.documents import read_bytes

_CODEFLAWS = re.compile(r"(.+)-bug-(\d+)-(\d+)")


@dataclass(frozen=True)
class Pair:
    folder: Path

    @property
    def name(self) -> str:
        return self.folder.resolve().name

    def programs(self) -> tuple[bytes, bytes]:
        """The buggy one and the fixed one."""
        if not self.folder.is_dir():
            raise InputError("it is an archive; unpack it")
        names = ["buggy.c", "fixed.c"]
        if (found := _CODEFLAWS.fullmatch(self.name)) and not (self.folder / names[0]).exists():
            names = [f"{found[1]}-{number}.c" for number in (found[2], found[3])]
        buggy, fixed = (_content(self.folder / name) for name in names)
        if buggy is None or fixed is None:
            raise InputError(f"a program is missing: {names[buggy is not None]}")
        return buggy, fixed

    def tests(self) -> list[tuple[str, bytes, bytes | None]]:
        """Each test's name, its input, and the output that it expects, if that file is there."""
        files = [*self.folder.glob("*"), *self.folder.glob("tests/*")]
        found = []
        for path in sorted({each.with_name(each.name.removesuffix(".gz")) for each in files}):
            if path.suffix == ".in":
                expected = path.with_suffix(".out")
            elif re.match(r"(heldout-)?input", path.name):
                expected = path.with_name(path.name.replace("input", "output", 1))
            else:
                continue
            if (given := _content(path)) is not None:
                found.append((str(path.relative_to(self.folder)), given, _content(expected)))
        return found


def pairs_in(folder: Path) -> list[Pair]:
    """The folder is a pair, holds pairs, or is a checkout of Codeflaws."""
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder")
    if _is_pair(folder):
        return [Pair(folder)]
    top = folder / "benchmark" if (folder / "benchmark").is_dir() else folder
    if not any(map(_is_pair, top.iterdir())):
        raise InputError(
            f"{folder}: holds no folder with buggy.c and fixed.c, and none named like Codeflaws'"
        )
    # A folder that is no pair is skipped like one, so that it is counted.
    found = sorted(p for p in top.iterdir() if _is_pair(p) or (p.is_dir() and p.name[0] != "."))
    # Some pairs of Codeflaws come as an archive as well.
    found = [
        p for p in found if p.is_dir() or not p.with_name(p.name.removesuffix(".tar.gz")).is_dir()
    ]
    return list(map(Pair, found))


def _is_pair(path: Path) -> bool:
    is_plain = (path / "buggy.c").exists() or (path / "fixed.c").exists()
    return is_plain or bool(_CODEFLAWS.fullmatch(path.resolve().name.removesuffix(".tar.gz")))


def _content(path: Path) -> bytes | None:
    """Codeflaws has some files gzipped."""
    if path.is_file():
        return read_bytes(path)
    packed = path.with_name(path.name + ".gz")
    try:
        return gzip.decompress(read_bytes(packed)) if packed.is_file() else None
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"a gzipped file is damaged: {packed.name}") from error
