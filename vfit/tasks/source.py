"""A C program as bytes, with the local headers that it includes.

The verifiers' drivers import this module on every run, so it keeps its own imports light.
"""

import posixpath
import re
from collections.abc import Callable, Iterator, Mapping
from enum import StrEnum
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from vfit.errors import InputError

BOM = b"\xef\xbb\xbf"
MAX_SOURCE_BYTES = 128 * 2**20
"""The largest program, with each local header counted as often as it is included."""
MAX_INCLUDES = 10_000
MAX_INCLUDE_DEPTH = 200

# The lexemes of C and C++, from which every lexer in vfit is put together. They need re.DOTALL.
COMMENT = rb"/\*.*?(?:\*/|\Z)|//(?:\\\r?\n|[^\r\n])*"
QUOTED = rb""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
_RAW = rb'"(?:(?<=\bR")|(?<=\b[LuU]R")|(?<=\bu8R"))(?P<fence>[^\s()]{0,16})\(.*?\)(?P=fence)"'
LITERAL = rb"%s|%s" % (_RAW, QUOTED)
"""A string, raw or not, or a character, without its prefix."""
DIRECTIVE = rb"\#(?:\\\r?\n|%s|%s|[^\r\n])*" % (COMMENT, QUOTED)
SEPARATED_NUMBER = rb"\d(?<!\w\d)[\w.]*+(?:'\w+)+"
"""A number such as 1'000, whose quotes open no literal."""

_INCLUDE = re.compile(rb'^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"', re.MULTILINE)
_COMMENT_OR_STRING = re.compile(
    # What is never closed is matched too, or it would be scanned again from each later opening.
    # The first characters come first, since most positions then fail at once.
    rb"""(?=[\d/"'])(?:(?P<code>%s)|%s|%s|["'][^\n]{200,})"""
    % (SEPARATED_NUMBER, COMMENT, LITERAL),
    re.DOTALL,
)
_ANY_INCLUDE = re.compile(
    rb'^[^\S\n]*(?:#|%:)[^\S\n]*(?:include|import|embed)\w*[^\S\n]*(?:"([^"\n]+)"|<([^>\n]+)>|.*)',
    re.MULTILINE,
)
_BLANKS = b" " * 10 + b"\n" + b" " * 245
_ONCE = re.compile(rb"^[ \t]*#[ \t]*pragma[ \t]+once\b", re.MULTILINE)


class DataModel(StrEnum):
    ILP32 = "ILP32"
    LP64 = "LP64"

    @property
    def bits(self) -> int:
        return 32 if self is DataModel.ILP32 else 64


class Source(NamedTuple):
    text: bytes
    data_model: DataModel = DataModel.ILP32
    headers: Mapping[str, bytes] = {}
    """The local headers, by their path from the program's folder."""

    @staticmethod
    def read(
        path: Path, data_model: DataModel, read: Callable[[Path], bytes] = Path.read_bytes
    ) -> "Source":
        """Raises InputError past the limits."""
        texts: dict[str, bytes] = {}
        includes: dict[str, list[str]] = {}
        size = count = 0
        unread: list[tuple[str, ...]] = [("",)]
        while unread:  # each way to a header, as `flattened` takes them
            way = unread.pop()
            if (name := way[-1]) not in texts:
                texts[name] = read(path.parent / name if name else path)
                named = (_resolve(name, include) for include in _includes(texts[name]))
                includes[name] = [header for header in named if (path.parent / header).is_file()]
            unread += [(*way, header) for header in includes[name] if header not in way]
            size, count = size + len(texts[name]), count + len(includes[name])
            if size > MAX_SOURCE_BYTES:
                raise InputError(f"{path}: larger than the limit of {MAX_SOURCE_BYTES >> 20} MiB")
            if count > MAX_INCLUDES or len(way) > MAX_INCLUDE_DEPTH:
                raise InputError(
                    f"{path}: its local headers pass the limit of {MAX_INCLUDES:,} includes, "
                    f"or of {MAX_INCLUDE_DEPTH} levels"
                )
        return Source(texts.pop(""), data_model, dict(sorted(texts.items())))

    def stray_include(self) -> str:
        """One that would have a compiler read outside the headers and the system's folders."""
        for includer, text in {"": self.text, **self.headers}.items():
            folder = posixpath.dirname(includer)
            for name, directive in _any_includes(text):
                climbs = not name or name.startswith("/") or ".." in name.split("/")
                is_local = posixpath.normpath(posixpath.join(folder, name)) in self.headers
                if climbs and not (is_local and directive.endswith('"')):
                    return directive[:200]
        return ""

    def with_text(self, text: bytes) -> "Source":
        return self._replace(text=text)

    def with_numbered_headers(self) -> "Source":
        """The same program, with its headers beside it as header1.h, header2.h and so on."""
        names = {name: f"header{number}.h" for number, name in enumerate(self.headers, 1)}

        def renamed(includer: str, text: bytes) -> bytes:
            for include in reversed(_includes(text)):
                if new := names.get(_resolve(includer, include)):
                    text = text[: include.start(1)] + new.encode() + text[include.end(1) :]
            return text

        headers = {names[name]: renamed(name, text) for name, text in self.headers.items()}
        return Source(renamed("", self.text), self.data_model, headers)

    def flattened(self) -> bytes:
        """One self-contained file: the text, with each local header in place of its include."""
        return self._flatten(("",), self.text)

    def _flatten(self, open_files: tuple[str, ...], text: bytes) -> bytes:
        text = text.removeprefix(BOM)
        for include in reversed(_includes(text)):
            name = _resolve(open_files[-1], include)
            if name not in self.headers:
                continue
            header = b"" if name in open_files else self.headers[name].removeprefix(BOM)
            if _ONCE.search(header):
                guard = b"__vfit_once_%d" % list(self.headers).index(name)
                header = b"#ifndef %s\n#define %s\n%s\n#endif" % (guard, guard, header)
            header = self._flatten((*open_files, name), _ONCE.sub(b"", header))
            text = text[: include.start()] + header + b"\n" + text[include.end() :]
        return text


def line_count(text: bytes) -> int:
    return text.count(b"\n") + (not text.endswith(b"\n"))


@lru_cache(maxsize=2)  # each step that prepares a program for a build or a verifier asks
def code_only(text: bytes) -> bytes:
    """The text with comments and literals blanked. Offsets and line ends stay."""
    return _COMMENT_OR_STRING.sub(lambda found: found["code"] or found[0].translate(_BLANKS), text)


def _any_includes(text: bytes) -> Iterator[tuple[str, str]]:
    """However they are spelt: each one's file, unless a macro gives it, and the directive."""
    spliced = re.sub(rb"\\[ \t]*\r?\n", b"", text.removeprefix(BOM))
    plain = _COMMENT_OR_STRING.sub(lambda each: b" " if each[0][:1] == b"/" else each[0], spliced)
    for found in _ANY_INCLUDE.finditer(plain):
        name, directive = found[1] or found[2] or b"", found[0].strip()
        yield name.decode(errors="surrogateescape"), directive.decode(errors="replace")


def _includes(text: bytes) -> list[re.Match[bytes]]:
    text = text.replace(BOM, b"   ", 1) if text.startswith(BOM) else text
    includes = list(_INCLUDE.finditer(text))
    code = code_only(text) if includes else b""
    return [include for include in includes if b"#" in code[include.start() : include.end()]]


def _resolve(includer: str, include: re.Match[bytes]) -> str:
    name = include[1].decode(errors="surrogateescape")
    return posixpath.normpath(posixpath.join(posixpath.dirname(includer), name))
