"""What the first runs of a project's tests show beside their coverage."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice
from pathlib import PurePosixPath

import numpy as np

from vfit.runners.project.build import ProjectBuild
from vfit.runners.project.command import SEPARATOR
from vfit.runners.project.coverage import STARTS_FUNCTION, Block
from vfit.runners.project.faulty import FaultyProject
from vfit.runners.project.flags import UNIT_SUFFIXES
from vfit.runners.project.splitting import TestRun
from vfit.runners.runs import Failure, Trace, Traces

_NAMED_LINE = re.compile(rb"([\w./+-]+\.\w+)[:(](\d+)(?!.*:PASS$)", re.MULTILINE)
_MEMORY_STACK = re.compile(rb"(?:freed|allocated) by thread .*\n((?: +#.*\n)+)")
_FRAME = re.compile(rb"\+0x([0-9a-f]+)\) \(BuildId: (\w+)\)")
_NAMED_PLACES, _LINES_BEFORE_CHECK, _LINES_OF_TEST, _MEMORY_FRAMES = 4, 3, 30, 3


def traces_of(runs: Sequence[TestRun], faulty: FaultyProject, blocks: Sequence[Block]) -> Traces:
    sizes = [len(block.statements) for block in blocks]
    return Traces(
        list(map(_trace, runs)),
        faulty.places(block.first_line for block in blocks),
        faulty.places(block.last_statement for block in blocks),
        np.repeat(np.arange(len(blocks)), sizes),
        faulty.places(chain.from_iterable(block.statements for block in blocks)),
    )


def _trace(run: TestRun) -> Trace:
    """A part of a split command can take a jump at several moments, and gets it once."""
    jumps = run.jumps
    keys = jumps["from"].astype(np.int64) << 32 | jumps["to"]
    first = np.unique(keys, return_index=True)[1]
    last = len(keys) - 1 - np.unique(keys[::-1], return_index=True)[1]
    latest = jumps[last[np.argsort(first)]]
    return Trace(
        latest["from"] % STARTS_FUNCTION,
        latest["to"].copy(),
        latest["from"] >= STARTS_FUNCTION,
        latest["step"].max(initial=0) - latest["step"],
        latest["call"].max(initial=0) - latest["call"],
    )


class FailureReader:
    def __init__(self, faulty: FaultyProject, build: ProjectBuild) -> None:
        self._faulty, self._build = faulty, build
        files = build.workspace.project.files()
        self._others = {name: path for name, path in files.items() if name not in faulty.texts}
        """The project's files that are no sources, among which are the tests."""

    def read(self, test: str, run: TestRun) -> Failure:
        named = list(islice(self._named_lines(run.output), _NAMED_PLACES))
        check = b"\n".join(text for _, text in named) or self._function_of(test)
        return Failure(
            check, tuple(self._memory_places(run.output)), named[0][0] if named else None
        )

    def _named_lines(self, output: bytes) -> Iterator[tuple[tuple[str, int], bytes]]:
        """Each line outside the sources that the output names, and its text with a few before."""
        for written, number in dict.fromkeys(_NAMED_LINE.findall(output[-(1 << 16) :])):
            parts = [part for part in PurePosixPath(written.decode()).parts if part != ".."]
            tails = ("/".join(parts[at:]) for at in range(len(parts)))
            named = (
                name for tail in tails for name in self._others if f"/{name}".endswith(f"/{tail}")
            )
            for name in islice(named, 1):
                with suppress(OSError):
                    lines = self._others[name].read_bytes().splitlines()[: int(number)]
                    yield (name, int(number)), b"\n".join(lines[-1 - _LINES_BEFORE_CHECK :])

    def _function_of(self, test: str) -> bytes:
        """The start of the function that the last word of a test's name stands for, if any."""
        words = re.findall(r"[A-Za-z_]\w*", test.rpartition(SEPARATOR)[2], re.ASCII)
        if not words:
            return b""
        head = re.compile(rb"(?m)^\w[^;\n]*\b%s\b[^;\n]*\)\s*\{" % words[-1].encode())
        for text in self._units:
            if words[-1].encode() in text and (found := head.search(text)):
                body = text[found.end() :].partition(b"\n}")[0]
                is_one_line = body.partition(b"\n")[0].rstrip().endswith(b"}")
                return b"\n".join(body.splitlines()[: 1 if is_one_line else _LINES_OF_TEST])
        return b""

    @cached_property
    def _units(self) -> list[bytes]:
        units = (path for name, path in self._others.items() if name.endswith(UNIT_SUFFIXES))
        return [path.read_bytes() for path in units if path.is_file()]

    def _memory_places(self, output: bytes) -> Iterator[int]:
        coverage = self._build.coverage
        for stack in _MEMORY_STACK.findall(output):
            addresses = (
                coverage.portable(build_id.decode(), int(offset, 16))
                for offset, build_id in _FRAME.findall(stack)
            )
            places = self._faulty.places(coverage.frames(addresses)).tolist()
            yield from islice(filter(None, places), _MEMORY_FRAMES)
