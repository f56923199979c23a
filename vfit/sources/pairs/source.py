"""Pairs of a buggy and a fixed program, as a source of faults. The fixed one is the base."""

import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from vfit.errors import InputError
from vfit.runners.single_file.own_tests import GivenTests
from vfit.sources.imported import entries_of_folders, kept_and_skipped, report_skipped, tasks_of
from vfit.sources.pairs.judge import PairJudge
from vfit.sources.source import Conclusion, FaultSource, ReadBase
from vfit.store.journal import History
from vfit.tasks.documents import read_bytes
from vfit.tasks.inputs import Entry
from vfit.tasks.source import DataModel, Source
from vfit.tasks.stdio_files import BUGGY_FILE, content_of, stdio_files_in
from vfit.tasks.task import StdioTask
from vfit.wording import count

_CODEFLAWS = re.compile(r"(.+)-bug-(\d+)-(\d+)")
_LINES_FILE = "faulty-lines.txt"


@dataclass(frozen=True)
class Pair:
    folder: Path

    @property
    def name(self) -> str:
        return self.folder.resolve().name

    def programs(self) -> tuple[bytes, bytes | tuple[int, ...]]:
        """The buggy one, and the fixed one or else the faulty lines."""
        if not self.folder.is_dir():
            raise InputError("it is an archive; unpack it")
        names = [BUGGY_FILE, "fixed.c"]
        if (found := _CODEFLAWS.fullmatch(self.name)) and not (self.folder / names[0]).exists():
            names = [f"{found[1]}-{number}.c" for number in (found[2], found[3])]
        buggy, fixed = (content_of(self.folder / name) for name in names)
        if buggy is not None and fixed is None and (self.folder / _LINES_FILE).is_file():
            return buggy, self._faulty_lines()
        if buggy is None or fixed is None:
            missing = names[0] if buggy is None else f"{names[1]}, or {_LINES_FILE} in its place"
            raise InputError(f"a program is missing: {missing}")
        return buggy, fixed

    def _faulty_lines(self) -> tuple[int, ...]:
        text = read_bytes(self.folder / _LINES_FILE).decode("utf-8-sig", "replace")
        lines = [line.strip() for line in text.splitlines() if line.strip()]
        for line in lines or [""]:
            if not re.fullmatch(r"0*[1-9][0-9]{0,8}", line):
                raise InputError(
                    f"{_LINES_FILE} must be UTF-8 with one line number a line: it has {line[:40]!r}"
                )
        return tuple(sorted(set(map(int, lines))))


def pairs_in(folder: Path) -> list[Pair]:
    """The folder is a pair, holds pairs, or is a checkout of Codeflaws."""
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder")
    if _is_pair(folder):
        return [Pair(folder)]
    top = folder / "benchmark" if (folder / "benchmark").is_dir() else folder
    if not any(map(_is_pair, top.iterdir())):
        raise InputError(f"{folder}: holds no folder with buggy.c, and none named like Codeflaws'")
    # A folder that is no pair is skipped like one, so that it is counted.
    found = sorted(p for p in top.iterdir() if _is_pair(p) or (p.is_dir() and p.name[0] != "."))
    # Some pairs of Codeflaws come as an archive as well.
    found = [
        p for p in found if p.is_dir() or not p.with_name(p.name.removesuffix(".tar.gz")).is_dir()
    ]
    return list(map(Pair, found))


def _is_pair(path: Path) -> bool:
    is_plain = (path / BUGGY_FILE).exists() or (path / "fixed.c").exists()
    return is_plain or bool(_CODEFLAWS.fullmatch(path.resolve().name.removesuffix(".tar.gz")))


class PairSource(FaultSource):
    name, kind = "pairs", StdioTask.kind
    allows_twins = True

    def __init__(
        self,
        category: str,
        folder: Path,
        tree: Path,
        data_model: DataModel = DataModel.LP64,
        exact_output: bool = False,
    ) -> None:
        self._folder, self._data_model, self._is_exact = folder, data_model, exact_output
        folders = ((pair.name, pair.folder) for pair in pairs_in(folder))
        self.entries = entries_of_folders(folders, category, History(tree), self)

    def read(self, entry: Entry) -> ReadBase:
        (text, known), files = Pair(entry.path).programs(), stdio_files_in(entry.path)
        facts = {
            "buggy": text,
            "fix": known,
            "tests": files,
            "data_model": str(self._data_model),
            "is_exact": self._is_exact,
        }
        fix = Source(known, self._data_model) if isinstance(known, bytes) else known
        tests = GivenTests(files, self._is_exact)
        return ReadBase.of(facts, partial(PairJudge, Source(text, self._data_model), fix, tests))

    def conclusion(self, history: History, tree: Path) -> Conclusion:
        kept, skipped = kept_and_skipped(self.entries, history)
        tasks = count(tasks_of(self.entries, history), "task")
        details = report_skipped(skipped, "pair", tree, self._folder.resolve().name)
        if left_out := sum(base.tests_left_out for base in kept):
            why = "that lack an expected output, that the fixed program fails, or that do not end"
            details.append(f"Left out {count(left_out, 'test')} {why}.")
        with_tasks = (
            history.bases[entry.label] for entry in self.entries if history.tasks(entry.label)
        )
        tests, pairs = (
            count(sum(base.tests for base in with_tasks), "test"),
            count(len(self.entries), "pair"),
        )
        totals = f"{tasks} with {tests} in {tree}, from {pairs}."
        return Conclusion(details, totals)

    def status(self, history: History) -> int:
        return int(not kept_and_skipped(self.entries, history)[0])
