"""The verifiers: which there are, how one is run in the sandbox, and its answer."""

import os
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from benchexec.model import load_tool_info
from benchexec.tools.template import BaseTool2, ToolNotFoundException
from benchexec.util import ProcessExitCode

from vfit.errors import SEE_DOCTOR, InputError
from vfit.resources import PROPERTY
from vfit.sandbox.cleanup import temporary_folder
from vfit.sandbox.isolation import HARMLESS_VARIABLES
from vfit.sandbox.limits import Limits
from vfit.sandbox.permissions import allowed_variables, without_values
from vfit.sandbox.sandbox import Command, Completed, Sandbox
from vfit.sandbox.toolchains import (
    holds_own_files,
    installation_of,
    python_environment,
    vfit_paths,
)
from vfit.tasks.documents import read_yaml
from vfit.tasks.properties import property_of, with_reach_error
from vfit.tasks.source import Source
from vfit.tasks.values import Inputs, parse_literal
from vfit.verify.adapter import Adapter
from vfit.verify.drivers.common import FIRST_BOUND, INPUTS_LINE
from vfit.verify.models import Unmodelled, with_models
from vfit.verify.witnesses import inputs_of_witness

_LOG_LINES = 40
_SEARCH_PATHS = ("PYTHONPATH", "LD_LIBRARY_PATH", "JAVA_HOME")


@dataclass(frozen=True)
class Configuration:
    name: str
    module: str
    """A BenchExec tool-info module: a stock one by its short name, any other by its full name."""
    options: tuple[str, ...] = ()
    directory: str | None = None
    """The tool's folder. Without one, the tool is looked for on PATH."""
    refutes: bool = True
    install_hint: str = "check its 'module' and 'directory'"

    @property
    def remedy(self) -> str:
        """What to do if the tool is not found. `doctor` knows that for vfit's own verifiers."""
        return SEE_DOCTOR if self.module.startswith("vfit.") else self.install_hint


READY_MADE = {
    configuration.name: configuration
    for configuration in (
        Configuration("cbmc", "vfit.verify.cbmc"),
        Configuration("esbmc", "vfit.verify.esbmc"),
        Configuration("eva", "vfit.verify.eva", refutes=False),
        Configuration(
            "cpachecker",
            "cpachecker",
            ("--svcomp26", "--heap", "10000M", "--benchmark"),
            install_hint="unpack doi:10.5281/zenodo.17777566, put its bin/ on PATH; needs Java 21",
        ),
        Configuration(
            "uautomizer",
            "ultimateautomizer",
            ("--full-output",),
            install_hint="unpack doi:10.5281/zenodo.17735224, put it on PATH; needs Java 21",
        ),
    )
}
DEFAULT_NAMES = ("cbmc", "esbmc", "eva")


def configurations(file: Path | None) -> dict[str, Configuration]:
    """The verifiers by name. An entry with a ready-made name changes only the keys it gives."""
    known = dict(READY_MADE)
    if file is None:
        return known
    for name, entry in read_yaml(file, "verifiers")["verifiers"].items():
        if name not in known and "module" not in entry:
            raise InputError(f"{file}: verifiers.{name}: 'module' is a required property")
        if "options" in entry:
            entry["options"] = tuple(map(str, entry["options"]))
        if "directory" in entry:
            entry["directory"] = str(file.parent.absolute() / Path(entry["directory"]).expanduser())
        known[name] = replace(known.get(name) or Configuration(name, entry["module"]), **entry)
    return known


class Verdict(StrEnum):
    SAFE = "safe"
    UNSAFE = "unsafe"
    UNKNOWN = "unknown"
    TIMEOUT = "timeout"
    OUT_OF_MEMORY = "out of memory"
    ERROR = "error"


@dataclass(frozen=True)
class Answer:
    verifier: str
    verdict: Verdict
    status: str
    """The verdict in the tool-info module's words."""
    log: str
    counterexample: Inputs | None = None
    witnessed: Inputs | None = None
    """The inputs that its witness states, which may be only some."""

    def __str__(self) -> str:
        plain = self.verdict not in (Verdict.UNKNOWN, Verdict.ERROR)
        return f"{self.verifier}: {self.verdict if plain else self.status}"


class Verifier:
    def __init__(self, configuration: Configuration) -> None:
        """Raises InputError if the module or the tool is missing."""
        self.configuration = configuration
        self.name = configuration.name
        locator = BaseTool2.ToolLocator(
            tool_directory=configuration.directory, use_path=not configuration.directory
        )
        try:
            _, self._tool = load_tool_info(configuration.module, SimpleNamespace(container=False))
            self.executable = str(Path(self._tool.executable(locator)).absolute())
            self.version = str(self._tool.version(self.executable)) or "unknown"
        except (SystemExit, ToolNotFoundException, OSError) as error:
            cause = str(error).splitlines()[0].partition(". The searched")[0].rstrip(".")
            raise InputError(f"{self.name}: {cause}; {configuration.remedy}") from error

    def __reduce__(self) -> tuple[type["Verifier"], tuple[Configuration]]:
        """Pickles only the configuration, so that another machine finds the tool anew."""
        return Verifier, (self.configuration,)

    @property
    def gives_inputs(self) -> bool:
        """Whether its counterexamples can be replayed."""
        return isinstance(self._tool, Adapter) and self._tool.gives_inputs

    @property
    def may_give_inputs(self) -> bool:
        """Whether it gives inputs, or is another's module, whose witness may hold some."""
        return self.gives_inputs or not isinstance(self._tool, Adapter)

    @property
    def method(self) -> tuple[str, ...]:
        return self._tool.method if isinstance(self._tool, Adapter) else ()

    def command_line(self, program: Path, source: Source, limits: Limits, bound: int) -> list[str]:
        options = list(self.configuration.options)
        if bound and isinstance(self._tool, Adapter):
            options.append(f"{FIRST_BOUND}{bound}")
        task = BaseTool2.Task.with_files(
            [str(program)],
            property_file=str(PROPERTY),
            options={"language": "C", "data_model": str(source.data_model)},
        )
        seconds = limits.cpu_seconds
        resources = BaseTool2.ResourceLimits(seconds, seconds, None, limits.memory_bytes, 1)
        return list(self._tool.cmdline(self.executable, options, task, resources))

    def check(self, source: Source, limits: Limits, sandbox: Sandbox, bound: int = 0) -> Answer:
        """Is `reach_error` reachable? `bound` hints at the loop iterations that it takes."""
        is_own, text = isinstance(self._tool, Adapter), source.flattened()
        limits = replace(limits, reserves_address_space=not is_own)
        text = with_reach_error(text, property_of(text))
        try:  # vfit's own drivers add the models, since they also run in stock BenchExec
            text = text if is_own else with_models(text, source.data_model)
        except Unmodelled as unmodelled:
            return Answer(self.name, Verdict.UNKNOWN, f"unknown ({unmodelled})", "")
        except InputError as error:
            return Answer(self.name, Verdict.ERROR, "ERROR", f"{error}\n")
        with temporary_folder("vfit-verify-") as scratch:
            (program := scratch / "program.c").write_bytes(text)
            arguments = self.command_line(program, source, limits, bound)
            folder = scratch / self._tool.working_directory(self.executable)
            environment, visible = self._environment(scratch), self._own_files()
            completed = sandbox.run(
                Command(arguments, folder, limits, environment, visible, writable=[scratch])
            )
            output = completed.output.decode(errors="replace")
            answer = self.read_answer(arguments, completed, output, limits)
            if answer.verdict is Verdict.UNSAFE and not is_own:
                return replace(answer, witnessed=inputs_of_witness(scratch, text))
        return answer

    def _environment(self, home: Path) -> dict[str, dict[str, str]]:
        """A few harmless variables of the user's, and those that the tool-info module asks for."""
        asked = self._tool.environment(self.executable)
        names = *HARMLESS_VARIABLES, *asked.get("keepEnv", ())
        kept = {name: os.environ[name] for name in names if name in os.environ}
        variables = {"HOME": str(home), **python_environment(), **kept, **asked.get("newEnv", {})}
        return {"newEnv": variables, "additionalEnv": asked.get("additionalEnv", {})}

    def _own_files(self) -> list[Path]:
        """What the tool may read. Some verifiers run the program, so they see nothing else."""
        named = [option.rpartition("=")[2] for option in self.configuration.options]
        named.append(self.configuration.directory or "")
        for variable in _SEARCH_PATHS:
            named += os.environ.get(variable, "").split(os.pathsep)
        paths = (path for path in (*map(Path, named), *self._homes()) if path.is_absolute())
        installed = *vfit_paths(), *installation_of(Path(self.executable))
        return [*installed, *(path for path in paths if not holds_own_files(path))]

    def _homes(self) -> list[Path]:
        """The folders of a competition's archive, which has its program at the top or in `bin`."""
        if isinstance(self._tool, Adapter):
            return []
        folder = Path(self.executable).resolve().parent
        return [folder, *([folder.parent] if folder.name in ("bin", "scripts") else [])]

    def read_answer(
        self, arguments: Sequence[str], completed: Completed, output: str, limits: Limits
    ) -> Answer:
        lines = output.splitlines(keepends=True)
        run = BaseTool2.Run(
            arguments, _exit_code(completed), BaseTool2.RunOutput(lines), completed.stopped_for
        )
        status = str(self._tool.determine_result(run))
        verdict = _verdict(status, completed, limits)
        if verdict is Verdict.UNSAFE and not self.configuration.refutes:
            verdict, status = Verdict.UNKNOWN, "unknown (may be unsafe)"
        found = [line for line in lines[-2:] if line.startswith(INPUTS_LINE.rstrip())]
        inputs = tuple(map(parse_literal, found[0].split()[1:])) if found else None
        tail = "".join(line[:1000].rstrip() + "\n" for line in lines[-_LOG_LINES:])
        tail = without_values(tail.encode(), allowed_variables()).decode(errors="replace")
        log = f"$ {shlex.join(arguments)}\n{tail}"
        return Answer(self.name, verdict, status, log, inputs)


def _exit_code(completed: Completed) -> Any:
    if completed.signal:
        return ProcessExitCode.create(signal=completed.signal)
    return ProcessExitCode.create(value=completed.exit_code)


def _verdict(status: str, completed: Completed, limits: Limits) -> Verdict:
    """The verdict. What a tool printed before it was stopped or crashed does not count."""
    if completed.stopped_for == "memory":
        return Verdict.OUT_OF_MEMORY
    if completed.stopped_for in ("cputime", "walltime"):
        return Verdict.TIMEOUT
    if not completed.stopped_for and not completed.signal:
        if status == "true":
            return Verdict.SAFE
        if status in ("false", "false(unreach-call)"):
            return Verdict.UNSAFE
        if status.lower().startswith("unknown"):
            return Verdict.UNKNOWN
    out_of_time = status.startswith("TIMEOUT") or completed.cpu_seconds >= 0.95 * limits.cpu_seconds
    return Verdict.TIMEOUT if out_of_time else Verdict.ERROR


def choose_verifiers(known: dict[str, Configuration], names: Sequence[str]) -> list[Verifier]:
    """The named verifiers, or without names those of CBMC, ESBMC and Eva that are installed."""
    for name in names:
        if name not in known:
            raise InputError(f"unknown verifier '{name}'; choose from {', '.join(known)}")
    chosen = []
    for name in dict.fromkeys(names or DEFAULT_NAMES):
        try:
            chosen.append(Verifier(known[name]))
        except InputError:
            if names:
                raise
    if not any(verifier.configuration.refutes for verifier in chosen):
        raise InputError(f"no verifier here can confirm a fault, as cbmc does; {SEE_DOCTOR}")
    return chosen
