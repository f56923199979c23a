"""Reads a linked program or library: its basic blocks, and where its code lies in the sources."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby, pairwise
from operator import itemgetter
from pathlib import Path

import numpy as np
from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import NoteSection, Section

from vfit.errors import SEE_DOCTOR, VfitError
from vfit.runners.project.flags import meant_file
from vfit.runners.project.line_dumps import rows_in
from vfit.runners.project.line_tables import ROWS_SECTION, file_key
from vfit.runners.project.workspace import Workspace
from vfit.spectra.formulas import Integers
from vfit.syntax.compiler import llvm_tool
from vfit.tasks.truth import NO_FUNCTION

_DUMPED = "--debug-line", "--debug-info", "--recurse-depth=0"
_BYTES_PER_DUMP = 8 << 20
_DECORATION = re.compile(r"\[abi:\w+\]|\(anonymous namespace\)::| \(\.[\w.]+\)$|__cxx11::|__1::")
_TEMPLATE_ARGUMENTS = re.compile(r"(?<!operator)(?<!operator<)<(?:[^<>]|->)*(?<!-)>")
_RETURN_TYPE = re.compile(r"^(?:(?!operator)[^(])* ")


@dataclass(frozen=True)
class LineTable:
    """The rows that lie in the sources, by address. `files` index the project's sources."""

    addresses: Integers
    files: Integers
    lines: Integers
    columns: Integers
    functions: Integers
    """The first and the last address of each function with such a row, in order."""


class SourceIndex:
    """Numbers a workspace's sources, and after them their copies."""

    def __init__(self, workspace: Workspace) -> None:
        self._root, copies = workspace.root, workspace.copies
        paths = [*(self._root / name for name in workspace.texts), *(copy.path for copy in copies)]
        self.indices = {path: at for at, path in enumerate(paths)}
        self.names = {os.fsencode(path.name) for path in paths}
        self.index_of = cache(self._find)

    def _find(self, *parts: bytes) -> int | None:
        """The number of the file that a line table names by these parts of a path."""
        path = Path(os.path.realpath(Path(*map(os.fsdecode, parts))))
        return self.indices.get(meant_file(path, self._root, self.indices))


@dataclass(frozen=True)
class Binary:
    path: Path
    build_id: str
    blocks: Integers
    """The address of each basic block that Clang reports, in the order of their guards."""
    own_rows: Integers
    """The rows that vfit has added to the line table."""

    @staticmethod
    def read(path: Path) -> "Binary | None":
        """The binary in a file, or None if it has no coverage."""
        with path.open("rb") as file:
            try:
                elf = ELFFile(file)
                table = elf.get_section_by_name("__sancov_pcs")
                note = elf.get_section_by_name(".note.gnu.build-id")
            except ELFError:
                return None
            if table is None or not isinstance(note, NoteSection):
                return None
            blocks, rows = _relocated(elf, table)[::2], _words(elf, ROWS_SECTION).reshape(-1, 4)
            return Binary(path, next(note.iter_notes())["n_desc"], blocks, rows)

    def may_hold(self, names: Iterable[bytes]) -> bool:
        """Whether it may have code of files of these names, unlike most that `configure` links."""
        content = self.path.read_bytes()
        return b".debug_line" in content and any(name in content for name in names)

    def line_table(self, dump: bytes, workspace: Workspace, sources: SourceIndex) -> LineTable:
        """`dump` is its part of what `line_dumps` gives."""
        names, copies = list(workspace.texts), workspace.copies
        table, extents = rows_in(dump, sources.index_of)
        for copy in copies:
            held = copy.lines or range(1, 2**32)
            is_own = table[:, 1] == sources.indices[copy.path]
            is_own &= (table[:, 2] >= held.start) & (table[:, 2] < held.stop)
            table[is_own, 1] = names.index(copy.source)
            table[is_own, 2] -= held.start - 1
        # An address lies in a function if an odd number of these bounds precedes it.
        bounds = np.add(extents, [0, 1]).ravel()
        is_linked = np.searchsorted(bounds, self.own_rows[:, 0], "right") % 2 == 1
        added, indices = self.own_rows[is_linked], {file_key(n): at for at, n in enumerate(names)}
        added[:, 1] = [indices.get(key, len(names)) for key in added[:, 1].tolist()]
        table = np.vstack([table, added])
        table = table[table[:, 1] < len(names)]
        addresses, files, lines, columns = table[np.argsort(table[:, 0], kind="stable")].T
        return LineTable(addresses, files, lines, columns, extents)

    def functions_at(self, addresses: Sequence[int], workspace: Workspace) -> list[str]:
        """The name of the function at each address, which is the innermost if one was inlined."""
        if not addresses:
            return []
        given = "".join(f"{address:#x}\n" for address in addresses).encode()
        said = _output_of(workspace, "llvm-symbolizer", f"--obj={self.path}", given=given)
        answers = said.decode(errors="replace").split("\n\n")[: len(addresses)]
        return [plain_name(answer.partition("\n")[0]) for answer in answers]


def line_dumps(binaries: Sequence[Binary], workspace: Workspace) -> Iterator[bytes]:
    """The line tables of each binary as text. Small ones share a start of the tool."""
    ends = np.cumsum([binary.path.stat().st_size for binary in binaries]) // _BYTES_PER_DUMP
    for _, batch in groupby(zip(ends.tolist(), binaries, strict=True), itemgetter(0)):
        paths = [str(binary.path) for _, binary in batch]
        text = _output_of(workspace, "llvm-dwarfdump", *_DUMPED, *paths)
        starts = [text.index(os.fsencode(f"{path}:\t")) for path in paths]
        yield from (text[start:end] for start, end in pairwise([*starts, len(text)]))


@cache
def plain_name(symbol: str) -> str:
    """A function's name with its scopes and parameters, and without template arguments."""
    if symbol.startswith(("__cxx_global_", "_GLOBAL__", "__tls_init", "??")):
        return NO_FUNCTION
    name, changes = _DECORATION.sub("", symbol), 1
    while changes:
        name, changes = _TEMPLATE_ARGUMENTS.subn("", name)
    return _RETURN_TYPE.sub("", name) if "(" in name else name.partition(".")[0]


def _relocated(elf: ELFFile, section: Section) -> Integers:
    """The addresses in a section, as the loader sets them. With 32 bits it adds to each."""
    size, words = elf.elfclass // 8, _words(elf, section.name)
    if size == 8:
        offsets, kinds, addends = _words(elf, ".rela.dyn").reshape(-1, 3).T
        values = _words(elf, ".dynsym")[1::3][kinds >> 32]
    else:
        offsets, kinds = _words(elf, ".rel.dyn").reshape(-1, 2).T
        values = _words(elf, ".dynsym")[1::4][kinds >> 8]
    at = (offsets - section["sh_addr"]) // size
    inside = np.flatnonzero((at >= 0) & (at < len(words)))
    words[at[inside]] = values[inside] + (addends[inside] if size == 8 else words[at[inside]])
    return words


def _words(elf: ELFFile, name: str) -> Integers:
    section = elf.get_section_by_name(name)
    content = b"" if section is None else bytes(section.data())
    return np.frombuffer(content, "<i8" if elf.elfclass == 64 else "<u4").astype(np.int64)


def _output_of(workspace: Workspace, tool: str, *arguments: str, given: bytes = b"") -> bytes:
    finished, output = workspace.capture([llvm_tool(tool), *arguments], given)
    if finished.status != 0:
        raise VfitError(f"{tool} fails: {finished.text.strip()[:200]}; {SEE_DOCTOR}")
    return output
