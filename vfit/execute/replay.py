"""Runs tests on a program as it stands, under AddressSanitizer and UBSan."""

from typing import Self

from vfit.execute.build import Build
from vfit.execute.pool import MAX_STEPS, step_budget
from vfit.execute.run import Outcome
from vfit.execute.server import Server
from vfit.sandbox.machine import Machine
from vfit.tasks.source import Source
from vfit.tasks.values import Inputs

# Steps are the compiler's basic blocks here, of which a statement and its checks have several.
_BLOCKS_PER_STATEMENT = 20


def block_budget(expected_steps: int = MAX_STEPS) -> int:
    return _BLOCKS_PER_STATEMENT * step_budget(expected_steps)


class Replayer:
    def __init__(self, source: Source, machine: Machine) -> None:
        """Raises BuildFailed."""
        self._server = Server(Build(source), machine)

    def outcome(self, inputs: Inputs, expected_steps: int = MAX_STEPS) -> Outcome:
        return self._server.run(inputs, block_budget(expected_steps)).outcome

    def close(self) -> None:
        self._server.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
