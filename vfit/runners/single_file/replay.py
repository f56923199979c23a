"""Runs tests on a program as it stands, under AddressSanitizer and UBSan."""

from vfit.runners.run import Ending, Run
from vfit.runners.single_file.build import Build
from vfit.runners.single_file.pool import MAX_STEPS, step_budget
from vfit.runners.single_file.server import Server
from vfit.sandbox.channel import Closing
from vfit.sandbox.machine import Machine
from vfit.tasks.source import Source
from vfit.tasks.values import Inputs

# Steps are the compiler's basic blocks here, of which a statement and its checks have several.
_BLOCKS_PER_STATEMENT = 20


def block_budget(expected_steps: int = MAX_STEPS) -> int:
    return _BLOCKS_PER_STATEMENT * step_budget(expected_steps)


class Replayer(Closing):
    def __init__(self, source: Source, machine: Machine, result_code: bytes = b"") -> None:
        """Raises BuildFailed."""
        self._server = Server(Build(source, result_code=result_code), machine)

    def run(self, inputs: Inputs, expected_steps: int = MAX_STEPS) -> Run:
        return self._server.run(inputs, block_budget(expected_steps))

    def outcome(self, inputs: Inputs, expected_steps: int = MAX_STEPS) -> Ending:
        return self.run(inputs, expected_steps).outcome

    def close(self) -> None:
        self._server.close()
