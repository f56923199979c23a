"""Turns the compiler's basic blocks into statements of the sources.

A *statement* is one number: its place, and above that the switch of the faulty project whose copy
of a function holds it. Blocks that start at the same point of the sources and have the same
statements share a *counter*, so a counter means the same in every binary and every build.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from vfit.errors import InputError
from vfit.runners.project.binaries import Binary, LineTable, SourceIndex, line_dumps
from vfit.runners.project.shell import CALLS_FOLDER, GUARDS_FOLDER, LINKS_FOLDER
from vfit.runners.project.slot import MAX_COUNTERS, Counted
from vfit.runners.project.statements import statements_of
from vfit.runners.project.workspace import Workspace
from vfit.sandbox.view import within
from vfit.spectra.formulas import Flags, Integers
from vfit.spectra.places import MAX_LINES, place

SWITCH_SHIFT = 40
MAX_FRAMES = 32

STARTS_FUNCTION, _WEIGHT_SHIFT, _BINARY_SHIFT = MAX_COUNTERS, 24, 40  # as in runtime.c
_MOST_HITS = _MOST_WEIGHT = 255


@dataclass(frozen=True)
class Copies:
    """The functions of a file that one faulty project has changed, as they stand in the build.

    They are indented, since only the column can tell a copy's rows from the original's without
    changing what `__FILE__` and `__LINE__` stand for.
    """

    switch: int
    text: bytes
    """The faulty project's whole file."""
    lines: Sequence[range]
    columns: range


class Block(NamedTuple):
    """A basic block. Its lines are numbered as statements are."""

    first_line: int = 0
    column: int = 0
    last_statement: int = 0
    """The statement whose code ends the block, which so decides where the run goes on."""
    statements: tuple[int, ...] = ()


@dataclass(frozen=True)
class _Layout:
    """The statements' addresses in one binary. The first three arrays have an entry per row."""

    addresses: Integers
    statements: Integers
    counters: Integers
    block_starts: Integers
    functions: Integers
    followers: Mapping[int, list[int]]
    """The statements without code that run whenever one with code does."""

    def rows_up_to(self, address: int, starts: Integers) -> slice:
        """The rows from the latest of these starts on. There are none outside the functions."""
        at = int(np.searchsorted(self.functions[:, 0], address, "right")) - 1
        if at < 0 or address > self.functions[at, 1]:
            return slice(0, 0)
        start = starts[np.searchsorted(starts, address, "right") - 1]
        return slice(*np.searchsorted(self.addresses, [start, address + 1]).tolist())


class Coverage:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.functions: dict[int, str] = {}
        """The function of each statement that some binary has."""
        self.first_counters: dict[int, int] = {}
        """The counter of the block in which each statement starts."""
        self.copies: dict[str, Sequence[Copies]] = {}
        """The copies that each file has in the present build."""
        self._counters = {Block(): 0}
        self._members, self._member_starts = np.zeros(0, np.int64), np.zeros(2, np.int64)
        """The statements of all counters in a row, and where those of each start."""
        self._layouts: dict[int, _Layout] = {}
        self._build_ids: dict[str, int] = {}
        """The number of each binary."""
        self._begun: dict[int, tuple[int, set[int]]] = {}

    @property
    def counter_count(self) -> int:
        return len(self._counters)

    @property
    def blocks(self) -> list[Block]:
        """The block of each counter."""
        return list(self._counters)

    @property
    def files(self) -> set[str]:
        """The sources of which some binary has code."""
        names = list(self._workspace.texts)
        return {names[index] for index in set(_file_indices(self.functions))}

    def read_new_binaries(self) -> bool:
        """Gives the runtime their guards, and says whether there were any."""
        folder, new = self._workspace.folder, dict[str, Binary]()
        paths = sorted(within(folder, folder / LINKS_FOLDER).iterdir(), key=self._call_of)
        for binary in filter(None, (Binary.read(within(folder, path)) for path in paths)):
            if binary.build_id not in self._build_ids:
                new[binary.build_id] = binary
        if new:
            self._add_binaries(list(new.values()))
        self.forget_new_binaries()
        return bool(new)

    def forget_new_binaries(self) -> None:
        for path in within(self._workspace.folder, self._workspace.folder / LINKS_FOLDER).iterdir():
            path.unlink()

    def statements(self, counted: Counted, printed: range | None = None) -> Integers:
        """The statements that a run reached, or reached while its output had these lengths.

        A crash, an exit, an exception or a `longjmp` can interrupt a block. If that happened each
        time that it was entered, its later statements have not run.
        """
        is_hit, reached = counted.entered(printed), list[int]()
        for counter, (times, statements) in self._interrupted(counted, printed).items():
            if counted.hits[counter] <= min(times, _MOST_HITS - 1):
                is_hit[counter] = False
                reached += statements
        hit = np.flatnonzero(is_hit)
        starts, ends = self._member_starts[hit], self._member_starts[hit + 1]
        ahead = np.cumsum(sizes := ends - starts)
        members = self._members[np.repeat(ends - ahead, sizes) + np.arange(sizes.sum())]
        found = np.sort(np.append(members, reached) if reached else members)
        return found[np.diff(found, prepend=0) > 0]

    def frames(self, addresses: Iterable[int]) -> tuple[int, ...]:
        """The statement of each frame that lies in a function of the sources."""
        found = []
        for layout, address in self._located(addresses):
            before = layout.statements[layout.rows_up_to(address, layout.functions[:, 0])]
            found += before[before != 0][-1:].tolist()
        return tuple(found[:MAX_FRAMES])

    def portable(self, build_id: str, address: int) -> int:
        """An address of a binary, as the runtime writes it."""
        return self._build_ids.get(build_id, 0) << _BINARY_SHIFT | address

    def _interrupted(
        self, counted: Counted, printed: range | None
    ) -> dict[int, tuple[int, set[int]]]:
        """How often each counter's blocks were left for good, and what they had reached."""
        found = dict[int, tuple[int, set[int]]]()
        for portable, times in counted.interruptions(printed).items():
            if portable not in self._begun:
                self._begun[portable] = self._begun_at(portable)
            counter, begun = self._begun[portable]
            if counter:
                earlier, reached = found.get(counter, (0, set()))
                found[counter] = earlier + times, reached | begun
        return found

    def _begun_at(self, portable: int) -> tuple[int, set[int]]:
        """The counter of the block around an address or 0, and its statements up to there."""
        for layout, address in self._located([portable]):
            rows = layout.rows_up_to(address, layout.block_starts)
            if counter := int(layout.counters[rows].max(initial=0)):
                begun = layout.statements[rows].tolist()
                last = max(begun)  # what follows a call that never returns has no code
                return counter, set(filter(last.__ge__, _with_followers(begun, layout.followers)))
        return 0, set()

    def _located(self, addresses: Iterable[int]) -> list[tuple[_Layout, int]]:
        split = (divmod(address, 1 << _BINARY_SHIFT) for address in addresses)
        return [(self._layouts[number], at) for number, at in split if number in self._layouts]

    def _call_of(self, link: Path) -> bytes:
        """The call that linked a binary, which orders them alike whichever job was first."""
        note = self._workspace.folder / CALLS_FOLDER / link.name
        return within(self._workspace.folder, note).read_bytes() if note.is_file() else b""

    def _add_binaries(self, binaries: Sequence[Binary]) -> None:
        workspace, sources = self._workspace, SourceIndex(self._workspace)
        with_code = [binary for binary in binaries if binary.may_hold(sources.names)]
        dumps, unread = line_dumps(with_code, workspace), {binary.build_id for binary in with_code}
        for binary in binaries:
            words = np.array([number := len(self._build_ids) + 1])
            if binary.build_id in unread:
                table = binary.line_table(next(dumps), workspace, sources)
                words = np.append(words, self._guards_of(binary, table, number))
            file = workspace.folder / GUARDS_FOLDER / binary.build_id
            within(workspace.folder, file).write_bytes(words.astype("<u4").tobytes())
            self._build_ids[binary.build_id] = number

    def _guards_of(self, binary: Binary, table: LineTable, number: int) -> Integers:
        statements, lines, followers = self._statements_in(table)
        self._name_functions(binary, table.addresses, statements, followers)
        # Clang reports no block of a function that never returns, which so counts as one block.
        starts = np.union1d(binary.blocks, table.functions[:, 0])
        block_of_row = np.searchsorted(starts, table.addresses, "right") - 1
        guards = np.zeros(len(starts), np.int64)
        rows = np.flatnonzero(lines)
        is_first = np.diff(block_of_row[rows], prepend=-1) > 0
        is_new = is_first | (np.diff(statements[rows], prepend=0) != 0)
        rows, firsts = rows[is_new], np.flatnonzero(is_first[is_new])
        heads = zip(lines[rows[firsts]].tolist(), table.columns[rows[firsts]].tolist(), strict=True)
        in_order, values, known = statements[rows].tolist(), [], len(self._counters)
        for head, (first, end) in zip(heads, pairwise([*firsts.tolist(), len(rows)]), strict=True):
            own = list(filter(None, in_order[first:end]))
            block = Block(*head, own[-1] if own else 0, _with_followers(own, followers))
            counter = self._counters.setdefault(block, len(self._counters))
            values.append(counter | min(len(block.statements), _MOST_WEIGHT) << _WEIGHT_SHIFT)
        guards[block_of_row[rows[firsts]]] = values
        guards[np.isin(starts, table.functions[:, 0]) & (guards > 0)] |= STARTS_FUNCTION
        self._add_entries(known)
        counters = guards[block_of_row] % MAX_COUNTERS
        self._layouts[number] = _Layout(
            table.addresses, statements, counters, starts, table.functions, followers
        )
        return guards[np.searchsorted(starts, binary.blocks)]

    def _add_entries(self, first_counter: int) -> None:
        if len(self._counters) > MAX_COUNTERS:
            path = self._workspace.project.path
            raise InputError(f"{path}: has more than {MAX_COUNTERS:,} basic blocks")
        new = [block.statements for block in islice(self._counters, first_counter, None)]
        for counter, statements in enumerate(new, first_counter):
            for statement in statements:
                self.first_counters.setdefault(statement, counter)
        ends = len(self._members) + np.cumsum(list(map(len, new)), dtype=np.int64)
        self._members = np.append(self._members, np.fromiter(chain(*new), np.int64))
        self._member_starts = np.append(self._member_starts, ends)

    def _statements_in(self, table: LineTable) -> tuple[Integers, Integers, dict[int, list[int]]]:
        """The statement of each row or 0, its line or 0, and the followers of each statement."""
        statements, numbered_lines = np.zeros((2, len(table.lines)), np.int64)
        files, followers = list(self._workspace.texts), defaultdict(list)

        def assign(rows: Integers, text: bytes, first: int, indent: int) -> None:
            of_text = statements_of(text)
            lines = of_text.at(table.lines[rows], table.columns[rows] - indent)
            statements[rows] = np.where(lines > 0, first + lines, 0)
            numbered_lines[rows] = np.where(table.lines[rows] > 0, first + table.lines[rows], 0)
            for follower, line in of_text.without_code(set(lines.tolist())):
                followers[first + line].append(first + follower)

        for index in np.unique(table.files).tolist():
            rows = np.flatnonzero((table.files == index) & (table.lines < MAX_LINES))
            for copies in self.copies.get(files[index], ()):
                is_own = _is_within(table.columns[rows], [copies.columns])
                is_own &= _is_within(table.lines[rows], copies.lines)
                first = copies.switch << SWITCH_SHIFT | place(index, 0)
                assign(rows[is_own], copies.text, first, copies.columns.start - 1)
                rows = rows[~is_own]
            assign(rows, self._workspace.texts[files[index]], place(index, 0), 0)
        return statements, numbered_lines, followers

    def _name_functions(
        self,
        binary: Binary,
        addresses: Integers,
        statements: Integers,
        followers: Mapping[int, list[int]],
    ) -> None:
        distinct, first_rows = np.unique(statements, return_index=True)
        new = {
            statement: address
            for statement, address in zip(
                distinct.tolist(), addresses[first_rows].tolist(), strict=True
            )
            if statement and statement not in self.functions
        }
        files, names = (
            list(self._workspace.texts),
            binary.functions_at([*new.values()], self._workspace),
        )
        full_name = cache(lambda index, name: f"{files[index]}:{name}")
        self.functions.update(zip(new, map(full_name, _file_indices(new), names), strict=True))
        for statement, own in followers.items():
            for follower in own:
                self.functions.setdefault(follower, self.functions[statement])


def _file_indices(statements: Iterable[int]) -> list[int]:
    places = np.fromiter(statements, np.int64) % (1 << SWITCH_SHIFT)
    return list((places // MAX_LINES).tolist())


def _with_followers(
    statements: Iterable[int], followers: Mapping[int, list[int]]
) -> tuple[int, ...]:
    own = dict.fromkeys(filter(None, statements))
    if followers.keys().isdisjoint(own):
        return tuple(own)
    return tuple(dict.fromkeys(chain(own, *(followers.get(statement, ()) for statement in own))))


def _is_within(values: Integers, ranges: Iterable[range]) -> Flags:
    return np.asarray(
        np.any([(values >= bounds.start) & (values < bounds.stop) for bounds in ranges], axis=0)
    )
