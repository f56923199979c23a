"""Repeats a task's tests on GCC's build, which evaluates operands in another order than Clang's."""

from collections.abc import Sequence

from vfit.runners.single_file.build import Build
from vfit.runners.single_file.outcomes import mismatch
from vfit.runners.single_file.replay import block_budget
from vfit.runners.single_file.server import BuildFailed, Server
from vfit.sandbox.machine import Machine
from vfit.tasks.fault import UndefinedBehaviour
from vfit.tasks.source import Source
from vfit.tasks.suite import Test


def can_compare_compilers(behaviour: UndefinedBehaviour) -> bool:
    """GCC leaves other bytes in uninitialized memory."""
    return behaviour is not UndefinedBehaviour.UNINITIALIZED


def depends_on_compiler(
    source: Source, tests: Sequence[Test], machine: Machine, result_code: bytes = b""
) -> bool | None:
    """Whether some test ends otherwise than recorded. None if GCC cannot build the program."""
    stdio = any(test.stdin is not None for test in tests)
    build = Build(source, checks_memory=False, stdio=stdio, by_gcc=True, result_code=result_code)
    try:
        server = Server(build, machine)
    except BuildFailed:
        return None
    with server:
        return not all(ends_as_recorded(test, server) for test in tests)


def ends_as_recorded(test: Test, server: Server) -> bool:
    """On a build of the program as it stands."""
    return not mismatch(test, server.run(test.inputs, _budget(test), stdin=test.stdin or b""))


def _budget(test: Test) -> int:
    return block_budget(test.max_steps // 10) if test.max_steps else block_budget()
