"""Tries each program that vfit runs, for `vfit doctor`."""

import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial
from importlib.metadata import PackageNotFoundError, version

from vfit.errors import SEE_DOCTOR, VfitError
from vfit.inject import spatch
from vfit.inject.candidates import inject
from vfit.install.distributions import Need
from vfit.install.plan import lacks_pystemd
from vfit.resources import find_program
from vfit.runners.single_file.replay import FAILING, require_native
from vfit.sandbox.cleanup import scratch_folder
from vfit.sandbox.limits import Enforcement
from vfit.sandbox.machine import Machine
from vfit.sandbox.sandbox import Sandbox, detect_enforcement
from vfit.syntax.compiler import ask_clang, clang, clang_version, gcc_version
from vfit.syntax.libclang import library
from vfit.syntax.program import Program
from vfit.tasks.source import DataModel, Source
from vfit.verify.verifier import Configuration, Verifier

_OLDEST_CLANG = 14
"""The first version that can report the loads of a program (-fsanitize-coverage=trace-loads)."""
_OLDEST_CBMC = 6
_VERIFIER_NEEDS = {"cbmc": Need.CBMC, "eva": Need.EVA}


class State(StrEnum):
    OK = "ok"
    WEAK = "weak"
    """The tool works, though not as well as it could."""
    ABSENT = "absent"
    """Tasks can be generated without the tool."""
    MISSING = "MISSING"


@dataclass(frozen=True)
class Diagnosis:
    name: str
    state: State
    detail: str
    need: Need | None = None
    """What to install, if that would help."""
    extra: str = ""
    """The extra of vfit to install, if that would help."""
    notes: Sequence[str] = ()


def examine(verifiers: Mapping[str, Configuration]) -> Iterator[Diagnosis]:
    enforcement = detect_enforcement()
    yield _check("clang", _clang, Need.CLANG)
    yield from _libclang()
    yield _check("gcc", gcc_version, Need.GCC)
    yield _check("coccinelle", _coccinelle, Need.COCCINELLE)
    yield _check("util-linux", partial(_programs, "prlimit", "taskset"), Need.UTIL_LINUX)
    with scratch_folder() as cache:
        machine = Machine(Sandbox(enforcement), cache)
        yield from (_native(model, machine) for model in DataModel)
    yield from map(_verifier, verifiers.values())
    yield _optional(_check("git", partial(_programs, "git"), Need.GIT), "projects")
    yield _optional(_check("llvm", _llvm, Need.LLVM), "projects")
    yield _extra("learn", "training", "torch", "lightgbm")
    yield _extra("cluster", "--scheduler", "distributed")
    yield _limits(enforcement)


def is_ready(findings: Sequence[Diagnosis], verifiers: Mapping[str, Configuration]) -> bool:
    usable = {found.name for found in findings if found.state in (State.OK, State.WEAK)}
    can_refute = any(tool.refutes and tool.name in usable for tool in verifiers.values())
    return can_refute and all(found.state is not State.MISSING for found in findings)


def needs_to_meet(findings: Sequence[Diagnosis]) -> list[Need]:
    """What is missing, and CBMC, since only its counterexamples give complete inputs."""
    urgent = (
        found.need for found in findings if found.state is State.MISSING or found.need is Need.CBMC
    )
    return list(dict.fromkeys(filter(None, urgent)))


def _check(name: str, describe: Callable[[], str], need: Need | None) -> Diagnosis:
    try:
        return Diagnosis(name, State.OK, describe())
    except VfitError as error:
        detail = str(error).removeprefix(f"{name}: ").removesuffix(f"; {SEE_DOCTOR}")
        return Diagnosis(name, State.MISSING, detail, need)


def _optional(finding: Diagnosis, purpose: str) -> Diagnosis:
    if finding.state is State.OK:
        return finding
    return replace(finding, state=State.ABSENT, detail=f"{finding.detail}; needed for {purpose}")


def _is_older(found: str, oldest: int) -> bool:
    major = found.partition(".")[0]
    return major.isdecimal() and int(major) < oldest


def _clang() -> str:
    if not (found := clang_version()):
        raise VfitError(f"{clang()} does not run")
    if _is_older(found, _OLDEST_CLANG):
        raise VfitError(f"{clang()} is version {found}; put {_OLDEST_CLANG} or later first on PATH")
    return f"{found} ({clang()})"


def _libclang() -> Iterator[Diagnosis]:
    if not find_program("clang"):
        return
    if (found := library()).path:
        yield Diagnosis("libclang", State.OK, f"{found.version} ({found.path})")
    else:
        yield Diagnosis("libclang", State.WEAK, f"{found.version} (PyPI)", notes=[found.shortfall])


def _coccinelle() -> str:
    found = spatch.version()
    try:
        inject(Program(Source(FAILING, DataModel.LP64)), [])
    except spatch.SpatchFailed as error:
        raise VfitError(f"{error}; its script rules need Python's shared library") from error
    return found


def _programs(*names: str) -> str:
    if lacking := [name for name in names if not shutil.which(name)]:
        raise VfitError(f"{lacking[0]} is not on PATH")
    return ", ".join(str(shutil.which(name)) for name in names)


def _llvm() -> str:
    tools = "dwarfdump", "symbolizer", "cov", "profdata"
    return _programs(*(ask_clang(f"-print-prog-name=llvm-{tool}") for tool in tools))


def _native(model: DataModel, machine: Machine) -> Diagnosis:
    def describe() -> str:
        require_native(model, machine)
        return "builds and runs under sanitizers"

    found = _check(f"native {model}", describe, Need.RUNTIMES)
    if found.need and find_program("clang") and not clang().startswith(("/usr/bin", "/usr/lib")):
        note = f"The packages serve the distribution's Clang, which must come before {clang()}."
        return replace(found, notes=[note])
    return found


def _verifier(configuration: Configuration) -> Diagnosis:
    def describe() -> str:
        verifier = Verifier(configuration)
        return f"{verifier.version} ({verifier.executable})"

    name = configuration.name
    found = _check(name, describe, None)
    # Nothing that gets installed would be found by one that is looked for in a given directory.
    need = None if configuration.directory else _VERIFIER_NEEDS.get(name)
    if found.state is State.MISSING:
        extra = "esbmc" if name == "esbmc" and not configuration.directory else ""
        notes = ["This installs a build of it that a third party made:"] if extra else []
        return replace(found, state=State.ABSENT, need=need, extra=extra, notes=notes)
    if name == "cbmc" and _is_older(found.detail, _OLDEST_CBMC):
        return Diagnosis(name, State.WEAK, f"{found.detail}; vfit is made for version 6", need)
    return found


def _extra(name: str, purpose: str, *packages: str) -> Diagnosis:
    try:
        versions = [f"{package} {version(package)}" for package in packages]
        return Diagnosis(name, State.OK, ", ".join(versions))
    except PackageNotFoundError as error:
        detail = f"{error.name} is not installed; needed for {purpose}"
        return Diagnosis(name, State.ABSENT, detail, extra=name)


def _limits(enforcement: Enforcement) -> Diagnosis:
    notes, need = enforcement.shortfalls, None
    if not enforcement.cgroups and lacks_pystemd():
        notes, need = [*notes, "This installs pystemd:"], Need.SYSTEMD
    return Diagnosis(
        "limits", State.WEAK if notes else State.OK, enforcement.name, need, notes=notes
    )
