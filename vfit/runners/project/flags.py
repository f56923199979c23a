"""Finds out with which flags a project's build compiles each source, and which parts of it."""

import os
import re
import shlex
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from vfit.syntax.compiler import OLD_C
from vfit.tasks.cache import digest_of
from vfit.tasks.documents import read_json

CPP_SUFFIXES = (".cc", ".cpp", ".cxx", ".c++", ".C")
UNIT_SUFFIXES = (".c", *CPP_SUFFIXES)

HEADER_SUFFIXES = (".h", ".hh", ".hpp", ".hxx")
_PRECOMPILED_SUFFIXES = (".gch", ".pch")
_LAUNCHERS = ("ccache", "sccache", "distcc", "icecc", "buildcache")
_FORCED = ("-include-pch", "-include")
_WITH_PATH = ("-I", "-isystem", "-iquote", "-idirafter", "-imacros")
_WITH_VALUE = ("-D", "-U")
_OPTIONS = (*_FORCED, *_WITH_PATH, *_WITH_VALUE, "-x", "-o", "-MF", "-MT", "-MQ", "-mllvm")
"""The options that take a value, in the same argument or in the next."""
_ALONE = re.compile(
    r"--?std(lib)?=|-ansi|-m|-pthread|-f(no-)?(exceptions|rtti|(un)?signed-char|ms-|char8_t"
    r"|coroutines|openmp|blocks|short-|gnu-keywords|operator-names|access-control)"
)
_LINKED = re.compile(r"[^-].*\.(o|a|so[.\d]*)")
_SILENCED = re.compile(r"-Wno-(?:error=)?(?!error$)(.+)")
_PLAIN = re.compile(
    r"-(c|w|pipe|pthread|pedantic.*|ansi|-?std(lib)?=.*|O\w*|g(?!split|embed)[\w-]*|M(M?D|P)|[lL].+"
    r"|W[\w=+-]*|m(?!.*native)[\w=.-]+|f\w+-prefix-map=.*"
    r"|f(?!.*(profile|coverage|module|usage|trace|save|record|plugin|pch|list))[\w=,+-]+)"
)
"""The flags with which the compiler reads and writes no further file."""
_NOT_PLAIN = ("-include-pch", "-imacros", "-mllvm")
_ESCAPED = re.compile(r"\\(.)")
_MARKER = re.compile(rb'^# (\d+) "(.*)"[ \d]*\n', re.MULTILINE)
_MACRO = re.compile(rb"#(?:define|undef) ")
_CONDITIONAL = re.compile(rb"[ \t]*#[ \t]*(?:if|el|endif)")

_Shows = Callable[[Path], bool]
"""Whether the build could read a file."""


@dataclass(frozen=True)
class TranslationUnit:
    """A file that the build compiles."""

    path: str
    flags: tuple[str, ...]
    """The flags that bear on how it is read."""
    is_cpp: bool


class Call:
    """One call of a compiler."""

    def __init__(
        self,
        folder: Path,
        arguments: Sequence[str],
        shows: _Shows = bool,
        note: Path | None = None,
        real_path: Callable[[str], str] = os.path.realpath,
    ) -> None:
        """`note` is the file in which compiler.sh has noted the call."""
        self.folder, self._shows, self.note, self._real_path = folder, shows, note, real_path
        words = (word for word in self._expanded(arguments) if word != "-Xclang")
        compiler = next((word for word in words if Path(word).name not in _LAUNCHERS), "")
        self._is_cpp_driver = "++" in Path(compiler).name
        self._flags: list[str] = []
        self._forced: list[str] = []
        self.inputs: dict[str, str] = {}
        """The input files, each with the language that `-x` gives it, if any."""
        self.output = ""
        self.linked: list[str] = []
        """The object files and the libraries that it names by their paths."""
        self.libraries: list[str] = []
        """The libraries that it names by `-l`."""
        self._sources: list[str] = []
        self._has_plain_flags = not any(
            word.startswith(("@", "-Xclang")) or "__TIME" in word or "__DATE__" in word
            for word in arguments
        )
        language, lists_headers = "", False
        for word in words:
            self._has_plain_flags &= (
                not word.startswith(_NOT_PLAIN)
                if word.startswith(_OPTIONS)
                else bool(_PLAIN.fullmatch(word)) or word.endswith(UNIT_SUFFIXES)
            )
            if option := next((known for known in _OPTIONS if word.startswith(known)), None):
                value = word.removeprefix(option) or next(words, "")
                if option == "-x":
                    language = "" if value == "none" else value
                else:
                    self._add_option(option, value)
            elif _ALONE.match(word):
                self._flags.append(word)
            elif silenced := _SILENCED.fullmatch(word):  # some warnings are errors by default
                self._flags.append(f"-Wno-error={silenced[1]}")
            elif word in ("-M", "-MM"):
                lists_headers = True
            elif word.startswith("-l"):
                self.libraries.append(word[2:])
            elif _LINKED.fullmatch(word):
                self.linked.append(os.path.realpath(folder / word))
            elif _is_source(word, language) and (folder / word).is_file():
                self.inputs[os.path.realpath(folder / word)] = language
                self._sources.append(word)
        if lists_headers:
            self.inputs.clear()

    @cached_property
    def started(self) -> int:
        """The time of a noted call, by the clock of the files."""
        assert self.note
        return self.note.stat().st_mtime_ns

    @cached_property
    def listing(self) -> Path | None:
        """The file in which the compiler has listed the headers of a noted call, if it did."""
        file = self.note and self.note.parent.with_name("headers") / self.note.name
        return file if file and file.is_file() and self._shows(file) else None

    @cached_property
    def named_inputs(self) -> list[str]:
        """The sources and the listed headers, as the compiler named them."""
        names = os.fsdecode(self.listing.read_bytes()).split("\n")[:-1] if self.listing else []
        plain = (_ESCAPED.sub(r"\1", name) if "\\" in name else name for name in names)
        return list(dict.fromkeys([*self._sources, *plain]))

    @cached_property
    def read(self) -> set[str]:
        """The real paths of the sources and the listed headers."""
        folder = str(self.folder)
        return {self._real_path(os.path.join(folder, name)) for name in self.named_inputs}  # noqa: PTH118

    @property
    def lists_all_it_reads(self) -> bool:
        """False if a flag may name a further file, or if a forced header was precompiled."""
        listed = {name.rpartition("/")[2] for name in self.named_inputs} if self._forced else set()
        is_listed = all(name.rpartition("/")[2] in listed for name in self._forced)
        return self._has_plain_flags and is_listed and self.listing is not None

    def units(self, precompiled: Mapping[str, str]) -> Iterator[TranslationUnit]:
        """`precompiled` gives the header of each precompiled one, which libclang cannot read."""
        headers = (self._header(name, precompiled) for name in self._forced)
        # Clang's driver would look for a precompiled header beside that of a plain -include.
        forced = [
            word
            for header in dict.fromkeys(headers)
            for word in ("-Xclang", "-include", "-Xclang", header)
        ]
        for path, language in self.inputs.items():
            by_name = self._is_cpp_driver or not path.endswith((".c", ".h"))
            is_cpp = language.startswith("c++") if language else by_name
            dialect = ("c++",) if is_cpp else ("c", *(f"-Wno-error={name}" for name in OLD_C))
            flags = ("-x", *dialect, *self._flags, *forced)
            yield TranslationUnit(path, flags, is_cpp)

    def _add_option(self, option: str, value: str) -> None:
        if option == "-o":
            self.output = os.path.realpath(self.folder / value)
        elif option in _FORCED:
            self._forced.append(value)
        elif option in _WITH_PATH:
            path = self.folder / value
            self._flags += [option, str(path) if path.exists() else value]
        elif option in _WITH_VALUE:
            self._flags += [option, value]

    def _header(self, name: str, precompiled: Mapping[str, str]) -> str:
        path = os.path.realpath(self.folder / name)
        if path.endswith(_PRECOMPILED_SUFFIXES):
            header = path[:-4]
            return header if Path(header).is_file() else precompiled.get(path, header)
        if Path(path).is_file():
            return path
        made_from = (precompiled.get(path + suffix) for suffix in _PRECOMPILED_SUFFIXES)
        return next(filter(None, made_from), name)

    def _expanded(self, arguments: Sequence[str]) -> Iterator[str]:
        """The arguments, with what response files and `-Wp,` stand for."""
        for argument in arguments:
            if argument.startswith("@") and self._shows(self.folder / argument[1:]):
                with suppress(OSError, ValueError):  # a build may remove the file after the call
                    yield from shlex.split(os.fsdecode((self.folder / argument[1:]).read_bytes()))
            elif argument.startswith(("-Wp,-D", "-Wp,-U", "-Wp,-I")):
                yield from argument.split(",")[1:]
            else:
                yield argument


def _is_source(word: str, language: str) -> bool:
    if language:
        return language.removesuffix("-header") in ("c", "c++") and not word.startswith("-")
    return word.endswith(UNIT_SUFFIXES + HEADER_SUFFIXES)


def calls_in_database(file: Path, shows: _Shows) -> list[Call]:
    return [
        Call(
            Path(file.parent, entry["directory"]),
            entry.get("arguments") or shlex.split(entry["command"]),
            shows,
        )
        for entry in read_json(file, "compile-commands")
    ]


def noted_calls(folder: Path, shows: _Shows, known: Collection[Path] = ()) -> list[Call]:
    """The calls that compiler.sh has noted, but for those of the `known` notes."""
    real_path = cache(os.path.realpath)  # most units include the same headers
    notes = (
        (list(map(os.fsdecode, file.read_bytes().split(b"\0")[:-1])), file)
        for file in folder.iterdir()
        if file not in known and shows(file)
    )
    return [
        Call(Path(words[0]), words[1:], shows, file, real_path)
        for words, file in sorted(notes)
        if words
    ]


def units_of(calls: Sequence[Call]) -> list[TranslationUnit]:
    precompiled = {
        call.output: path
        for call in calls
        if call.output.endswith(_PRECOMPILED_SUFFIXES)
        for path in call.inputs
    }
    return list(dict.fromkeys(unit for call in calls for unit in call.units(precompiled)))


def meant_file(path: Path, root: Path, known: Collection[Path]) -> Path:
    """The path, or the one known file of that name if the path is in the project and has none.

    A generator's `#line` directives count from its own folder, and the compiler's from another.
    """
    if path in known or not path.is_relative_to(root) or os.path.lexists(path):
        return path
    alike = [file for file in known if file.name == path.name]
    return alike[0] if len(alike) == 1 else path


class Preprocessed(NamedTuple):
    """What the preprocessor makes of one source in one unit."""

    branches: frozenset[int]
    """The lines of the directives that code follows."""
    digest: str
    """A hash of the source's lines, with their macros expanded."""


def preprocessed_sources(
    output: bytes, root: Path, texts: Mapping[Path, bytes]
) -> dict[Path, Preprocessed]:
    """The sources in the output of the preprocessor, which also shows their `#define` lines."""

    @cache
    def name_of(quoted: bytes) -> Path:
        path = os.fsdecode(quoted.decode("unicode_escape").encode("latin-1"))
        return meant_file(Path(os.path.realpath(root / path)), root, texts)

    lines = dict[Path, list[tuple[int, bytes]]]()
    parts = _MARKER.split(output)
    for first, quoted, code in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        if (name := name_of(quoted)) in texts:
            numbered = enumerate(code.replace(os.fsencode(root), b"").split(b"\n"), int(first))
            lines.setdefault(name, []).extend(row for row in numbered if row[1].strip())
    return {
        name: Preprocessed(
            _directives_before({at for at, line in own if not _MACRO.match(line)}, texts[name]),
            digest_of(own),
        )
        for name, own in lines.items()
    }


def _directives_before(lines: set[int], text: bytes) -> frozenset[int]:
    numbered = enumerate(text.split(b"\n"), 1)
    directives = [0, *(at for at, line in numbered if _CONDITIONAL.match(line))]
    return frozenset(directives[bisect_right(directives, line) - 1] for line in lines)
