"""Reads a mutation matrix: PIT's XML, or a kill map of Pearson et al. (ICSE 2017)."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, iterparse

import numpy as np

from vfit.errors import InputError
from vfit.sources.matrices.files import text_lines_of
from vfit.sources.matrices.gzoltar import Coverage
from vfit.spectra.formulas import Flags
from vfit.spectra.recording import Bits

_JUNIT_5 = re.compile(r".*\[class:([^]]+)\](?:/\[nested-class:([^]]+)\])?/\[[\w-]+:([^](]+).*")
_JUNIT_4 = re.compile(r"(?:.*\.)?([^.(\[]+(?:\[.*\])?)\(([\w.$]+)\)")
_MAJOR = re.compile(r"(\d+):(\w+):.*?:([\w.$]+)(?:@[^:]*)?:(\d{1,9}):.*")
_BROKE_OFF = {"TIMED_OUT", "MEMORY_ERROR", "RUN_ERROR"}


def test_key(name: str) -> str:
    """The same for the names that GZoltar, Defects4J and PIT give one test."""
    if found := _JUNIT_5.fullmatch(name):
        return f"{'$'.join(filter(None, found.groups()[:2]))}#{found[3]}"
    if "#" not in name and (found := _JUNIT_4.fullmatch(name)):
        return f"{found[2]}#{found[1]}"
    return re.sub(r"\([^()]*\)$", "", name.replace("::", "#"))


class Mutants:
    def __init__(self, coverage: Coverage) -> None:
        self._coverage, self._elements = coverage, set(coverage.lines.tolist())
        self._column = {test_key(test.name): at for at, test in enumerate(coverage.tests)}
        self.lines: list[int] = []
        self.operators: list[str] = []
        self._passes: list[Bits] = []
        self._kills: list[Bits] = []
        self.traces: dict[int, str] = {}
        """Of the failing tests, if a kill map has them."""
        self.left_out = Counter[str]()
        """By what they are, how many."""

    def packed(self) -> tuple[Bits, Bits]:
        """Which tests pass, and which kill."""
        shape = len(self.lines), (len(self._coverage.failing) + 7) // 8
        return np.array(self._passes, np.uint8).reshape(shape), np.array(
            self._kills, np.uint8
        ).reshape(shape)

    def read_pit(self, path: Path) -> None:
        """PIT tells only whether a test fails on a mutant, so any other outcome kills it."""
        if not self._coverage.has_names:
            raise InputError(f"its tests have no names, which {path.name} needs")
        failing, seen, unknown = self._coverage.failing, set[int](), set[str]()
        for mutation in _mutations(path):
            passes, status = ~failing, mutation.get("status", "")
            line = mutation.findtext("lineNumber", "").strip()
            place = self._place(
                mutation.findtext("mutatedClass", ""), int(line) if line.isdecimal() else 0
            )
            if status == "NON_VIABLE":
                self.left_out["mutants that do not load"] += 1
            if place is None or status == "NON_VIABLE":
                continue
            for tag, outcome in ("succeedingTests", True), ("killingTests", False):
                names = set(filter(None, map(str.strip, mutation.findtext(tag, "").split("|"))))
                columns = {name: self._column.get(test_key(name)) for name in names}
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
            raise InputError(
                f"its mutants ran on no failing test: {path.name} names none that GZoltar has"
            )
        self.left_out.update({"tests of PIT's that the coverage lacks": len(unknown)})

    def read_kill_map(self, path: Path, log: Path | None) -> None:
        """A test that was not run on a mutant ends as it does without one."""
        if log is None:
            raise InputError(f"it has no mutants.log, which {path.name} needs")
        described = {
            int(e[1]): e for _, text in text_lines_of(log) if (e := _MAJOR.fullmatch(text))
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
        """Without names, any column with the same outcome will do, as mutants are only counted."""
        failing, found = self._coverage.failing, dict[str, int]()
        if self._coverage.has_names:
            named = {test: self._column.get(test_key(test)) for test in fails}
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
            raise InputError(
                f"its mutants ran on no failing test: {path.name} has none that GZoltar has"
            )
        self.left_out.update(
            {"tests of the kill map that the coverage lacks": len(fails) - len(found)}
        )
        return found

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
                    raise InputError(
                        "its mutation matrix is not full: run PIT with fullMutationMatrix"
                    )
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
                f"its kill map is broken: line {number} of {path.name} is no run of a test"
            )
        test, mutant, _, outcome, _, digest, _, trace = cells[:8]
        yield (
            test,
            int(mutant),
            outcome == "PASS",
            zlib.crc32(f"{outcome} {digest} {trace}".encode()),
            trace,
        )
