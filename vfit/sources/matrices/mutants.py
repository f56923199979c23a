"""Reads a mutation matrix: PIT's XML, or a kill map of Pearson et al. (ICSE 2017)."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError, iterparse

import numpy as np

from vfit.errors import InputError
from vfit.sources.matrices.files import BugFiles, text_lines_of
from vfit.sources.matrices.gzoltar import Coverage
from vfit.spectra.formulas import Flags
from vfit.spectra.recording import Bits

_PLAIN = re.compile(r"([\w.$]+)(?:#|::)(.*)")
_JUNIT_4 = re.compile(r"(?:[\w$]+\.)*(.+)\(([\w.$]+)\)")
_SEGMENT = re.compile(r"\[([\w-]+):([^]]*)\]")
"""A part of the unique id that JUnit 5 gives a test."""
_PARAMETER_TYPES = re.compile(r"^([\w$]+)\((?:[A-Za-z\[][\w.$\[\];]*(?:, ?)?)*+\)(?=$|\[)")
_LISTED_TEST = re.compile(r"(?:\[[^][]*\]|[^|])+")
"""PIT puts a bar between tests, and a test's label in brackets may hold one too."""
_MAJOR = re.compile(r"(\d+):(\w+):.*?:([\w.$]+)(?:@[^:]*)?:(\d{1,9}):.*")
_BROKE_OFF = {"TIMED_OUT", "MEMORY_ERROR", "RUN_ERROR"}
_NOT_RUN = {"NON_VIABLE", "NOT_STARTED", "STARTED"}


class _UnusableMatrix(Exception):
    """A mutation matrix is sound, but cannot tell which mutants mend a failing test."""


def test_key(name: str) -> str:
    """`Class#method` with any label, for the names that GZoltar, Defects4J and PIT give a test."""
    if "[engine:" in name:
        parts = [(kind, unquote(value)) for kind, value in _SEGMENT.findall(name)]
        if parts[-1][0] == "test":  # JUnit 4, run by JUnit 5
            return test_key(parts[-1][1])
        owner = "$".join(value for kind, value in parts if kind.endswith("class"))
        own = [
            value for kind, value in parts[1:] if not kind.endswith(("class", "suite", "engine"))
        ]
        method = "".join(f"[{value[1:]}]" if value.startswith("#") else value for value in own)
    elif found := _PLAIN.fullmatch(name):
        owner, method = found.groups()
    elif found := _JUNIT_4.fullmatch(name):
        method, owner = found.groups()
    else:
        owner, _, method = name.rpartition(".")
    return f"{owner}#" + _PARAMETER_TYPES.sub(r"\1", method)


def read_mutants(files: BugFiles, coverage: Coverage) -> "MutationMatrix":
    """A bug whose mutants are of no use still has its coverage."""
    if files.pit and files.kill_map:
        raise InputError(
            f"it has two mutation matrices: {files.pit.name} and {files.kill_map.name}"
        )
    mutants = MutationMatrix(coverage)
    try:
        if files.pit:
            mutants.read_pit(files.pit)
        elif files.kill_map:
            mutants.read_kill_map(files.kill_map, files.mutants_log)
    except _UnusableMatrix as reason:
        mutants = MutationMatrix(coverage)
        mutants.unused = f"left out all mutants, as {reason}"
    return mutants


class MutationMatrix:
    def __init__(self, coverage: Coverage) -> None:
        self._coverage, self._elements = coverage, set(coverage.lines.tolist())
        self._columns = dict[str, int | None]()
        for at, test in enumerate(coverage.tests):
            known = self._columns.get(key := test_key(test.name), at)
            is_same = known is not None and coverage.tests[known].name == test.name
            self._columns[key] = at if is_same else None  # overloads cannot be told apart
        self._column_of = cache(self._find_column)
        self.unused = ""
        """Why the bug's mutation matrix is left out."""
        self.lines: list[int] = []
        self.operators: list[str] = []
        self._passes: list[Bits] = []
        self._kills: list[Bits] = []
        self.traces: dict[int, str] = {}
        """The traces of the failing tests, if a kill map has them."""
        self.left_out = Counter[str]()
        """How many of each sort were left out."""

    def packed(self) -> tuple[Bits, Bits]:
        """Which tests pass, and which kill."""
        shape = len(self.lines), (len(self._coverage.failing) + 7) // 8
        return np.array(self._passes, np.uint8).reshape(shape), np.array(
            self._kills, np.uint8
        ).reshape(shape)

    def read_pit(self, path: Path) -> None:
        """PIT tells only whether a test fails on a mutant, so any other outcome kills it."""
        if not self._coverage.has_names:
            raise _UnusableMatrix(f"its tests have no names, which {path.name} needs")
        failing, seen, unknown = self._coverage.failing, set[int](), set[str]()
        for mutation in _mutations(path):
            passes, status = ~failing, mutation.get("status", "")
            line = mutation.findtext("lineNumber", "").strip()
            place = self._place(
                mutation.findtext("mutatedClass", ""), int(line) if line.isdecimal() else 0
            )
            if status in _NOT_RUN:
                self.left_out["mutants that do not load, or were not run"] += 1
            if place is None or status in _NOT_RUN:
                continue
            for tag, outcome in ("succeedingTests", True), ("killingTests", False):
                names = {
                    name.strip() for name in _LISTED_TEST.findall(mutation.findtext(tag, ""))
                } - {""}
                columns = {name: self._column_of(name) for name in names}
                unknown.update(name for name, at in columns.items() if at is None)
                seen.update(known := [at for at in columns.values() if at is not None])
                passes[known] = outcome
            kills = passes == failing
            if status in _BROKE_OFF:
                kills = self._covering(place)
                passes &= ~kills
            operator = mutation.findtext("mutator", "").rpartition(".")[2]
            self._add(place, operator or "unknown", passes, kills)
        if self.lines and not failing[sorted(seen)].any():
            raise _UnusableMatrix(f"{path.name} names no failing test; released PIT runs none")
        self.left_out.update({"tests of PIT's that the coverage lacks": len(unknown)})

    def read_kill_map(self, path: Path, log: Path | None) -> None:
        """A test that was not run on a mutant ends as it does without one."""
        if log is None:
            raise _UnusableMatrix(f"it has no mutants.log, which {path.name} needs")
        described = {
            int(found[1]): found
            for _, text in text_lines_of(log)
            if (found := _MAJOR.fullmatch(text))
        }
        own = {
            test: (passes, result, trace)
            for test, mutant, passes, result, trace in _runs(path)
            if not mutant
        }
        columns = self._columns_of({test: not passes for test, (passes, _, _) in own.items()}, path)
        self.traces = {at: own[test][2] for test, at in columns.items() if not own[test][0]}
        changes: dict[int, list[tuple[int, bool]]] = {}
        for test, mutant, passes, result, _ in _runs(path):
            if mutant and mutant not in described:
                raise InputError(f"its kill map has an unknown mutant: {log.name} lacks {mutant}")
            if mutant:
                is_changed = test in columns and result != own[test][1]
                changes.setdefault(mutant, []).extend(
                    [(columns[test], passes)] if is_changed else []
                )
        for mutant, changed in sorted(changes.items()):
            _, operator, owner, line = described[mutant].groups()
            if (place := self._place(owner, int(line))) is not None:
                passing, kills = ~self._coverage.failing, np.zeros_like(self._coverage.failing)
                for at, passes in changed:
                    passing[at], kills[at] = passes, True
                self._add(place, operator, passing, kills)

    def _columns_of(self, fails: Mapping[str, bool], path: Path) -> dict[str, int]:
        """The column of each test. Without names, any with the same outcome will do to count."""
        failing, found = self._coverage.failing, dict[str, int]()
        if self._coverage.has_names:
            named = {test: self._column_of(test) for test in fails}
            found = {
                test: at
                for test, at in named.items()
                if at is not None and failing[at] == fails[test]
            }
        else:
            for outcome in True, False:
                tests = (test for test in fails if fails[test] == outcome)
                found.update(zip(tests, np.flatnonzero(failing == outcome).tolist(), strict=False))
        if not any(fails[test] for test in found):
            raise _UnusableMatrix(f"{path.name} names no failing test")
        self.left_out.update(
            {"tests of the kill map that the coverage lacks": len(fails) - len(found)}
        )
        return found

    def _find_column(self, test: str) -> int | None:
        """GZoltar may have one row for all runs of a parameterized test."""
        key = test_key(test)
        return self._columns.get(key, self._columns.get(key.partition("[")[0]))

    def _place(self, owner: str, line: int) -> int | None:
        if (place := self._coverage.place_of(owner, line)) in self._elements:
            return place
        self.left_out["mutants on lines that the coverage lacks"] += 1
        return None

    def _covering(self, place: int) -> Flags:
        at = int(np.searchsorted(self._coverage.lines, place))
        return np.asarray(self._coverage.matrix.bits[:, at // 8] & 128 >> at % 8 != 0)

    def _add(self, place: int, operator: str, passes: Flags, kills: Flags) -> None:
        self.lines.append(place)
        self.operators.append(operator)
        self._passes.append(np.packbits(passes))
        self._kills.append(np.packbits(kills))


def _mutations(path: Path) -> Iterator[Element]:
    try:
        for _, element in iterparse(path):
            if element.tag == "mutation":
                if element.find("killingTest") is not None:
                    raise _UnusableMatrix(f"{path.name} was not written with fullMutationMatrix")
                yield element
                element.clear()
    except ParseError as error:
        raise InputError(f"its mutation matrix is broken: {path.name}: {error}") from error


def _runs(path: Path) -> Iterator[tuple[str, int, bool, int, str]]:
    """The test, the mutant or 0, whether it passes, a hash of all that it shows, and its trace."""
    for number, text in text_lines_of(path):
        cells = [*text.split(",", 7), ""]
        if (
            len(cells) < 8
            or not cells[1].isdecimal()
            or cells[3] not in ("PASS", "FAIL", "TIMEOUT", "CRASH")
        ):
            raise InputError(
                f"its kill map is broken: line {number} of {path.name} is no run of a test, "
                "with a name, a mutant, a time limit, an outcome and more between commas"
            )
        test, mutant, _, outcome, _, digest, _, trace = cells[:8]
        yield (
            test,
            int(mutant),
            outcome == "PASS",
            zlib.crc32(f"{outcome} {digest} {trace}".encode()),
            trace,
        )
