"""Makes a test of each test function of a program, which runs while all the others are skipped.

A run shows which function calls which (calls.c). A test runner is one that calls test functions.
Skipping (skips.c) leaves the program's own set-up and verdict in place.
"""

import os
import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from pathlib import Path
from typing import Any

import numpy as np
from elftools.elf.elffile import ELFFile

from vfit.runners.core import compiled
from vfit.runners.project.binaries import plain_name
from vfit.runners.project.command import SEPARATOR, Framework, TestCommand, numbered
from vfit.runners.project.workspace import Workspace
from vfit.sandbox.view import within
from vfit.syntax.compiler import llvm_tool

Run = Callable[[TestCommand], bool]
"""Runs a command without coverage, puts the files back, and says whether it passes."""

_SYMBOL = np.dtype([("name", "<u4"), ("info", "u1"), ("", "V3"), ("start", "<i8"), ("", "V8")])
_STT_FUNC, _STT_FILE, _FIRST_GLOBAL_INFO = 2, 4, 16
_LIBRARY = "-shared", "-fPIC", "-fno-omit-frame-pointer", "-ldl"


@dataclass(frozen=True)
class Function:
    name: str
    """The function's name, or that of its library if the build did not make that."""
    file: str = ""
    """The path from the project's root, or empty if that is unknown."""
    key: int = 0
    """A hash of its symbol, which is the same in every build."""


class Calls:
    """The calls that were seen in the runs of one command."""

    def __init__(self, workspace: Workspace, case: TestCommand, run: Run) -> None:
        self._workspace, self._case, self._run = workspace, case, run
        self._called: dict[Function, dict[Function, None]] = defaultdict(dict)
        self._known: dict[tuple[str, int], Function] = {}
        self.times = Counter[Function]()
        """How often each function was called, up to a few times from each place."""
        self._order = list[Function]()
        """The callees of those calls, in their order."""
        self.passes = self.trace(case)
        """Whether the whole command passes."""

    def trace(self, case: TestCommand) -> bool:
        """Adds the calls of one more run, and says whether that passes."""
        notes = _own_file(self._workspace, "calls.txt", b"")
        passes = self._run(_preloading(self._workspace, case, "calls", f"VFIT_CALLS={notes}"))
        lines = os.fsdecode(within(self._workspace.folder, notes).read_bytes()).split("\n")
        rows = (fields for line in lines if len(fields := line.split("\t")) == 4)
        calls = Counter(made := [((row[0], int(row[1])), (row[2], int(row[3]))) for row in rows])
        addresses = defaultdict(list)
        for binary, address in {end for call in calls for end in call} - self._known.keys():
            addresses[binary].append(address)
        for binary, own in addresses.items():
            found = _functions_at(self._workspace, self._case.folder / binary, own)
            self._known.update(zip(((binary, address) for address in own), found, strict=True))
        for (caller, callee), times in calls.items():
            self._called[self._known[caller]][self._known[callee]] = None
            self.times[self._known[callee]] += times
        self._order += [self._known[callee] for _, callee in made]
        return passes

    def interleaved(self, functions: Collection[Function]) -> list[Function]:
        """The functions that are called again and again with others between, as a set-up is.

        The calls of a test that runs in a loop follow each other.
        """
        usual = statistics.median_low(self.times[function] for function in functions)
        plain = {function for function in functions if self.times[function] <= usual}
        calls, plain_calls = defaultdict(set), 0
        for callee in self._order:
            plain_calls += callee in plain
            calls[callee].add(plain_calls)
        return [one for one in functions if one not in plain and len(calls[one]) > 1]

    def callees(self) -> dict[Function, list[Function]]:
        """What each function calls, directly or through the code of a system's header."""
        found = {}
        for caller in (function for function in self._called if not _is_foreign(function)):
            reached = list(self._called[caller])
            for callee in reached:
                if _is_foreign(callee):
                    reached += [new for new in self._called.get(callee, ()) if new not in reached]
            found[caller] = [callee for callee in reached if not _is_foreign(callee)]
        return found

    def callers(self) -> dict[Function, set[Function]]:
        found: dict[Function, set[Function]] = defaultdict(set)
        for caller, callees in self.callees().items():
            for callee in callees:
                found[callee] |= {caller} - {callee}
        return found

    def leading_to(self, functions: Iterable[Function]) -> set[Function]:
        """The given functions, and all that call one of them in any number of steps."""
        callers, found, pending = self.callers(), set[Function](), list(functions)
        while pending:
            if (function := pending.pop()) not in found:
                found.add(function)
                pending += callers[function]
        return found

    def is_source(self, function: Function) -> bool:
        return function.file in self._workspace.texts

    def testing(self) -> list[Function]:
        """The functions outside the sources that lead into them, in the order of their calls."""
        leading = self.leading_to(filter(self.is_source, self.times))
        return [callee for callee in self.times if callee in leading and not self.is_source(callee)]

    def tests(self, runners: Collection[str], shared: Collection[str] = ()) -> list[Function]:
        """The functions that only these runners call, and that lead to no other runner."""
        callers = self.callers()
        above = self.leading_to(caller for caller in self._called if caller.name in runners)
        return [
            function
            for function in self.testing()
            if callers[function] and all(caller.name in runners for caller in callers[function])
            if function not in above and function.name not in shared
        ]


def function_tests(
    workspace: Workspace, case: TestCommand, how: Mapping[str, Any], run: Run
) -> list[TestCommand]:
    """The command stays whole if it fails without its functions, or with none of them alone."""
    calls, runners, shared = Calls(workspace, case, run), how["called_by"], how.get("shared", ())
    functions, known, returned = calls.tests(runners, shared), 0, how.get("returns", 0)
    while not calls.passes and len(functions) > known:  # a crash may hide the later ones
        passes_without = calls.trace(skipping(workspace, case, functions, returned))
        functions, known = calls.tests(runners, shared), len(functions)
        if len(functions) == known and not passes_without:
            return [case]
    empty = skipping(workspace, case, functions, returned)
    tests = [
        replace(
            empty,
            name=f"{case.name}{SEPARATOR}{name}",
            framework=Framework.OTHER,
            together=case.from_anywhere,
            variables=(*empty.variables, f"VFIT_KEPT={function.key}"),
        )
        for function, name in zip(functions, numbered(f.name for f in functions), strict=True)
    ]
    is_complete = bool(tests) and (calls.passes or not all(map(run, tests)))
    return tests if is_complete else [case]


def skipping(
    workspace: Workspace, case: TestCommand, functions: Iterable[Function], returned: int
) -> TestCommand:
    """The command, with these functions returning a value at once."""
    keys = np.array([returned, *sorted(function.key for function in functions)], "<u8").tobytes()
    file = _own_file(workspace, f"skipped-{hash(keys):x}", keys)
    return _preloading(workspace, case, "skips", f"VFIT_SKIPPED={file}")


def _preloading(workspace: Workspace, case: TestCommand, name: str, setting: str) -> TestCommand:
    if not (library := workspace.folder / "tools" / f"{name}.so").exists():
        _own_file(workspace, library.name, compiled([f"project/{name}.c"], _LIBRARY, "projects"))
    before = dict(variable.partition("=")[::2] for variable in case.variables).get("LD_PRELOAD", "")
    return replace(case, variables=(*case.variables, f"LD_PRELOAD={library}:{before}", setting))


def _own_file(workspace: Workspace, name: str, content: bytes) -> Path:
    (path := within(workspace.folder, workspace.folder / "tools" / name)).write_bytes(content)
    return path


def _is_foreign(function: Function) -> bool:
    return function.file.startswith("../")


def _functions_at(workspace: Workspace, binary: Path, addresses: Sequence[int]) -> list[Function]:
    library = [Function(binary.name.partition(".so")[0])] * len(addresses)
    if not (binary.resolve().is_relative_to(workspace.root) and binary.is_file()):
        return library
    with binary.open("rb") as file:
        elf = ELFFile(file)
        if (table := elf.get_section_by_name(".symtab")) is None:
            return library
        symbols = np.frombuffer(table.data(), _SYMBOL)
        names = bytes(elf.get_section(table["sh_link"]).data())
    kinds = symbols["info"] % _FIRST_GLOBAL_INFO
    files = np.maximum.accumulate(np.where(kinds == _STT_FILE, np.arange(len(kinds)), 0))
    functions = np.flatnonzero(kinds == _STT_FUNC)
    functions = functions[np.argsort(symbols["start"][functions], kind="stable")]
    holders = functions[np.searchsorted(symbols["start"][functions], addresses, "right") - 1]
    distinct, found = np.unique(holders).tolist(), {}
    given = "".join(f"{start:#x}\n" for start in symbols["start"][distinct]).encode()
    command = [llvm_tool("llvm-symbolizer"), "--no-inlines", f"--obj={binary}"]
    answers = os.fsdecode(workspace.capture(command, given)[1]).split("\n\n")
    for index, answer in zip(distinct, answers, strict=False):
        name, _, place = answer.partition("\n")
        path, line = place.rsplit(":", 2)[:2]
        is_local = symbols["info"][index] < _FIRST_GLOBAL_INFO
        starts = symbols["name"][[files[index] if is_local else 0, index]].tolist()
        symbol = b"".join(names[start : names.index(0, start)] for start in starts)
        key = reduce(lambda key, byte: (key * 131 + byte) % 2**64, symbol, 0)  # as in skips.c
        own = os.path.relpath(os.path.realpath(path), workspace.root) if int(line) else ""
        found[index] = Function(plain_name(name).partition("(")[0], own, key)
    return [found.get(index, library[0]) for index in holders.tolist()]
