"""Tells a program that does not build from a machine on which none does."""

from importlib.resources import files

from vfit.errors import SEE_DOCTOR, VfitError
from vfit.runners.run import Ending
from vfit.runners.single_file.replay import Replayer
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.sandbox.machine import Machine
from vfit.syntax.program import Program
from vfit.tasks.source import DataModel, Source

FAILING = files(__package__).joinpath("selftest.c").read_bytes()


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
