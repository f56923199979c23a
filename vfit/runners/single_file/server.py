"""Builds a program in the sandbox, and runs tests on its fork server (see server.c)."""

import re
import struct
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from vfit.errors import VfitError
from vfit.runners.runs import CODES, Ending
from vfit.runners.single_file.build import Build, quick_command, runtime_object
from vfit.runners.single_file.run import (
    NO_STATUS,
    BatchTest,
    Rows,
    Run,
    packed_values,
    row_type,
    slot_count,
)
from vfit.sandbox.machine import Channel, Closing, Machine, ServerEnded
from vfit.tasks.suite import MAX_INPUTS
from vfit.tasks.values import Inputs

MAX_CONSTANTS = 512
VARYING_FILL = 0x100
"""Added to a fill byte, it gives each variable and heap block another."""

_SETUP, _REQUEST, _REPLY = struct.Struct("<6Q"), struct.Struct("<9Q"), struct.Struct("<13Q")
_COMPARISONS_END = _REPLY.size + 64 * 16
_STACK_END = _COMPARISONS_END + 32 * 4
_FIXED_SIZE = _STACK_END + 32 * 4
_OUTCOMES = list(Ending)
_PATTERN_FILL = 0x200
_STOP = _REQUEST.pack(0, 0, 0, 0, 0, 0, 2**64 - 1, 0, 0)


class BuildFailed(VfitError):
    def __init__(self, log: str) -> None:
        lines = [line for line in log.splitlines() if "error: " in line or "undefined" in line]
        cause = (
            lines[0].rpartition("error: ")[2].rpartition("): ")[2] if lines else "it cannot start"
        )
        super().__init__(cause[:200])
        self.log = log
        self.unresolved = set(re.findall(r"undefined reference to [`'](\w+)'", log)) - {"main"}


class Server(Closing):
    def __init__(self, build: Build, machine: Machine) -> None:
        """Raises BuildFailed."""
        self.marks, self._machine = build.marks, machine
        self.unresolved = build.unresolved
        """Given to another build of the same program, they save it a second try."""
        try:
            self._start(build)
        except BuildFailed as failure:
            if not failure.unresolved:
                raise
            self.unresolved = tuple(sorted({*build.unresolved, *failure.unresolved}))
            self._start(replace(build, unresolved=self.unresolved))

    @property
    def _channel(self) -> Channel:
        return self._container.channel

    def _start(self, build: Build) -> None:
        machine, self._build = self._machine, build
        runtime = runtime_object(build.source.data_model, machine.cache, build.slices).read_bytes()
        command = quick_command(build, "program.c", "runtime.o", "program", machine.cache)
        setup = _SETUP.pack(
            build.marks,
            len(build.constants),
            machine.wall_seconds,
            not build.marks,
            build.stdio,
            build.unresolved_end,
        )
        self._container = machine.container()
        self._is_idle = False
        try:
            if self._container.start({"program.c": build.text(), "runtime.o": runtime}, command):
                self._channel.ask(setup + packed_values(build.constants), 1)
                self._channel.wait_at_most(machine.wall_seconds + 60)
                self._is_idle = True
                return
        except VfitError:
            pass
        log = self._container.build_log()
        self.close()
        raise self._channel.failure or BuildFailed(log)

    def run(self, inputs: Inputs, max_steps: int, variant: int = 0, **options: Any) -> Run:
        return self.run_packed(packed_values(inputs[:MAX_INPUTS]), max_steps, variant, **options)

    def run_packed(
        self,
        values: bytes,
        max_steps: int,
        variant: int = 0,
        extra: int = 0,
        seed: int = 0,
        fill: int = _PATTERN_FILL,
        stdin: bytes = b"",
        only_global: int = 0,
    ) -> Run:
        """Run on the inputs, followed by at most `extra` more that are drawn from the seed.

        A `fill` byte takes the place of the pattern in uninitialized memory.
        `only_global`, counted from 1, is then the only one in the hash of the globals.
        """
        given = slot_count(values)
        limit = max(given, min(given + extra, MAX_INPUTS))
        request = _REQUEST.pack(
            variant, given, limit, seed, max_steps, fill, 0, len(stdin), only_global
        )
        self._is_idle = False
        reply = self._channel.ask(request + values + stdin, _FIXED_SIZE + self.marks)
        steps, _, _, outcome, consumed, most_hits, trace, output, frames, hit, *result, shown = (
            _REPLY.unpack_from(reply)
        )
        status, globals_ = result
        consumed_inputs = self._channel.ask(b"", 9 * consumed)
        printed = self._channel.ask(b"", shown)
        self._is_idle = True
        if _OUTCOMES[outcome] is Ending.TIMED_OUT:
            self._machine.sandbox.wall_timeouts += 1
        stack = struct.unpack_from(f"<{frames}I", reply, _COMPARISONS_END)
        return Run(
            _OUTCOMES[outcome],
            steps,
            most_hits,
            trace,
            output,
            tuple(mark for mark in stack if mark < self.marks),
            reply[_FIXED_SIZE:],
            consumed_inputs,
            reply[_REPLY.size : _COMPARISONS_END],
            (reply[_STACK_END:_FIXED_SIZE], hit),
            None if status == NO_STATUS else status,
            globals_,
            printed,
        )

    def run_batch(self, tests: Sequence[BatchTest], variant: int = 0) -> Rows:
        """Many times as fast as `run` for each, and with fewer details."""
        try:
            return self._run_together(tests, variant)
        except ServerEnded:
            self._restart()
            return np.concatenate([self._run_apart(test, variant) for test in tests])

    def _run_apart(self, test: BatchTest, variant: int) -> Rows:
        """A wild write can reach the server's own memory. A test that ends it again has crashed."""
        try:
            return self._run_together([test], variant)
        except ServerEnded:
            self._restart()
            crash = np.zeros(1, row_type(self.marks))
            crash["outcome"], crash["status"] = CODES[Ending.CRASHED], NO_STATUS
            return crash

    def _restart(self) -> None:
        self.close()
        self._start(self._build)

    def _run_together(self, tests: Sequence[BatchTest], variant: int) -> Rows:
        row, packed = row_type(self.marks), b"".join([test.packed for test in tests])
        if not tests:
            return np.empty(0, row)
        request = _REQUEST.pack(variant, len(packed), 0, 0, 0, _PATTERN_FILL, len(tests), 0, 0)
        self._channel.wait_at_most(len(tests) * self._machine.wall_seconds + 60)
        self._is_idle = False
        rows = self._channel.ask(request + packed, len(tests) * row.itemsize)
        self._is_idle = True
        runs = np.frombuffer(rows, row)
        timed_out = runs["outcome"] == CODES[Ending.TIMED_OUT]
        self._machine.sandbox.wall_timeouts += int(timed_out.sum())
        return runs

    def close(self) -> None:
        idle = self._machine.idle
        if idle is not None and self._is_idle and self._container.stop(_STOP):
            idle.append(self._container)
        else:
            self._container.close()
