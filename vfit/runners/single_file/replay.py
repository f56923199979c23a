"""Runs stored tests on a single file, and holds each run against its record."""

from collections.abc import Sequence

from vfit.errors import SEE_DOCTOR, VfitError
from vfit.runners.core import own_text
from vfit.runners.runs import Ending, step_budget
from vfit.runners.single_file.build import Build
from vfit.runners.single_file.run import ExpectedOutput, Run
from vfit.runners.single_file.search import MAX_STEPS
from vfit.runners.single_file.server import BuildFailed, Server
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.sandbox.machine import Closing, Machine
from vfit.syntax.program import Program
from vfit.tasks.fault import UndefinedBehaviour
from vfit.tasks.source import DataModel, Source
from vfit.tasks.suite import BehaviourTest, InputTest, StdioTest
from vfit.tasks.values import Inputs

FileTest = InputTest | StdioTest
# Steps are the compiler's basic blocks here, of which a statement and its checks have several.
_BLOCKS_PER_STATEMENT = 20
FAILING = own_text("single_file/selftest.c")


def run_test(build: SwitchedBuild, test: FileTest) -> Run:
    if isinstance(test, StdioTest):
        return build.base.run((), test.max_steps, test.stdin)
    return build.base.run(test.inputs, step_budget(MAX_STEPS))


def prints_as_expected(test: StdioTest, run: Run) -> bool:
    """Whether a stdio test passes. The exit status does not count."""
    expected = ExpectedOutput.of(test)
    return run.outcome is Ending.ENDED and run.output & expected.mask == expected.hash


def differences(test: FileTest, run: Run) -> list[str]:
    """The parts of its result that a run which ended does not have as the test expects."""
    return (
        test.expected.differences(run.result)
        if isinstance(test, BehaviourTest) and run.passed
        else []
    )


def ending(test: FileTest, run: Run) -> str:
    """Words that read on from "the run"."""
    parts = differences(test, run)
    return run.outcome.value + (f", and lacks the expected {' and '.join(parts)}" if parts else "")


def mismatch(test: FileTest, run: Run, fails: bool | None = None) -> str:
    """How a test ends otherwise than recorded, or than `fails` says, to follow its name."""
    fails = test.fails if fails is None else fails
    expected = "fail" if fails else "pass"
    if isinstance(test, StdioTest):
        return "" if prints_as_expected(test, run) != fails else f"should {expected}, and does not"
    differs = bool(differences(test, run))
    is_right = (run.failed or differs) if fails else (run.passed and not differs)
    return "" if is_right else f"should {expected}, but {ending(test, run)}"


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


def can_compare_compilers(behaviour: UndefinedBehaviour) -> bool:
    """GCC leaves other bytes in uninitialized memory."""
    return behaviour is not UndefinedBehaviour.UNINITIALIZED


def depends_on_compiler(
    source: Source, tests: Sequence[FileTest], machine: Machine, result_code: bytes = b""
) -> bool | None:
    """Whether some test ends otherwise than recorded. None if GCC cannot build the program."""
    stdio = any(isinstance(test, StdioTest) for test in tests)
    build = Build(source, checks_memory=False, stdio=stdio, by_gcc=True, result_code=result_code)
    try:
        server = Server(build, machine)
    except BuildFailed:
        return None
    with server:
        return not all(_ends_as_recorded(test, server) for test in tests)


def _ends_as_recorded(test: FileTest, server: Server) -> bool:
    if isinstance(test, StdioTest):
        return not mismatch(
            test, server.run((), block_budget(test.max_steps // 10), stdin=test.stdin)
        )
    return not mismatch(test, server.run(test.inputs, block_budget()))


def require_native(model: DataModel, machine: Machine) -> None:
    """Raises VfitError, which no caller may take for a fact about a program."""
    source = Source(FAILING, model)
    try:
        with Replayer(source, machine) as replayer, SwitchedBuild(Program(source), [], machine):
            outcome = replayer.outcome(())
    except VfitError as error:
        cause = str(error).partition(";")[0]
        raise VfitError(f"no {model} program can be built here ({cause}); {SEE_DOCTOR}") from error
    if outcome is not Ending.FAILED:
        raise VfitError(f"an {model} program that calls reach_error {outcome.value}; {SEE_DOCTOR}")
