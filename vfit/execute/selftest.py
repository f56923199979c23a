"""Tells a program that does not build from a machine on which none does."""

from vfit.errors import VfitError
from vfit.execute.replay import Replayer
from vfit.execute.run import Outcome
from vfit.execute.subject import Subject
from vfit.sandbox.machine import Machine
from vfit.syntax.program import Program
from vfit.tasks.source import DataModel, Source

_FAILING = b"#include <stdio.h>\nvoid reach_error(void) {}\nint main(void) { reach_error(); }\n"
_FIX = "install gcc-multilib and Clang's sanitizer runtime (libclang-rt-dev)"


def require_native(model: DataModel, machine: Machine) -> None:
    """Raises VfitError, which no caller may take for a fact about a program."""
    source = Source(_FAILING, model)
    try:
        with Replayer(source, machine) as replayer, Subject(Program(source), [], machine):
            outcome = replayer.outcome(())
    except VfitError as error:
        cause = str(error).partition(";")[0]
        raise VfitError(f"no {model} program can be built here ({cause}); {_FIX}") from error
    if outcome is not Outcome.FAILED:
        raise VfitError(f"an {model} program that calls reach_error {outcome.value}; {_FIX}")
