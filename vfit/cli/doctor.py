"""`vfit doctor`."""

from collections.abc import Callable
from functools import partial
from importlib.metadata import version

import typer

from vfit import __version__
from vfit.cli import console
from vfit.cli.options import Config
from vfit.errors import VfitError
from vfit.inject import spatch
from vfit.inject.candidates import inject
from vfit.runners.single_file.selftest import FAILING, require_native
from vfit.sandbox.machine import Machine
from vfit.sandbox.sandbox import Sandbox, detect_enforcement
from vfit.sandbox.scratch import scratch_folder
from vfit.syntax.compiler import clang_version, gcc_version
from vfit.syntax.program import Program
from vfit.tasks.source import DataModel, Source
from vfit.verify.configuration import Configuration, configurations
from vfit.verify.verifier import Verifier


def doctor(config: Config = None) -> None:
    """Show each tool, how limits are enforced, and how to fix what is missing."""
    known, enforcement = configurations(config), detect_enforcement()
    _line("vfit", f"{__version__}, with BenchExec {version('benchexec')}")
    needed = [
        _check("clang", clang_version),
        _check("gcc", gcc_version),
        _check("coccinelle", _coccinelle),
    ]
    with scratch_folder() as cache:
        machine = Machine(Sandbox(enforcement), cache)
        needed += [
            _check(f"native {model}", partial(_native, model, machine)) for model in DataModel
        ]
    usable = [
        each for each in known.values() if _check(each.name, partial(_verifier, each), "absent")
    ]
    _line("limits", enforcement.name, "weak" if enforcement.shortfalls else "ok")
    for shortfall in enforcement.shortfalls:
        console.say(shortfall, "yellow")
    if not all(needed) or not any(each.refutes for each in usable):
        console.say(
            "Not ready: vfit needs all that is marked MISSING, and one verifier such as cbmc.",
            "bold red",
        )
        raise typer.Exit(1)
    console.say("Ready to generate.", "bold")


def _line(name: str, detail: str, state: str = "ok") -> None:
    console.say(
        f"{state:<8}{name:<14}{detail}", {"ok": None, "MISSING": "red"}.get(state, "yellow")
    )


def _check(name: str, describe: Callable[[], str], otherwise: str = "MISSING") -> bool:
    try:
        _line(name, describe())
    except VfitError as error:
        _line(name, str(error).removeprefix(f"{name}: "), otherwise)
        return False
    return True


def _coccinelle() -> str:
    found = spatch.version()
    try:
        inject(Program(Source(FAILING, DataModel.LP64)), [])
    except spatch.SpatchFailed as error:
        raise VfitError(f"{error}; its script rules need Python's library (python3-dev)") from error
    return found


def _native(model: DataModel, machine: Machine) -> str:
    require_native(model, machine)
    return "builds and runs under sanitizers"


def _verifier(configuration: Configuration) -> str:
    verifier = Verifier(configuration)
    return f"{verifier.version} ({verifier.executable})"
