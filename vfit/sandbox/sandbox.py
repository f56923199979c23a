"""Runs one command under the best limits that the machine has."""

import contextlib
import logging
import os
import resource
import select
import signal
import subprocess
import tempfile
import threading
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from benchexec import runexecutor

from vfit.errors import VfitError
from vfit.sandbox.cgroups import cgroups_remedy, prepare_cgroup
from vfit.sandbox.cleanup import remove_folder, stop_at_the_end
from vfit.sandbox.debugging import logged
from vfit.sandbox.isolation import ShowingView, critical_messages
from vfit.sandbox.limits import Enforcement, Limits, claimed_cores
from vfit.sandbox.permissions import allowed_variables, require_container
from vfit.sandbox.toolchains import installation_of, toolchain_environment
from vfit.sandbox.view import View

MAX_LOG_BYTES = 20 * 2**20
_MAX_FILE_BYTES = 2**30
_LIFELINE = ("sh", "-c", files(__package__).joinpath("lifeline.sh").read_text("utf-8"), "sh")

# If a run's output names a Java crash report, BenchExec reads and deletes that file, wherever it
# is and through any link. It has no option against that.
runexecutor._get_debug_output_after_crash = lambda *_: None


@dataclass(frozen=True)
class Command:
    arguments: Sequence[str]
    folder: Path
    """The folder in which the command starts, and to which it may write."""
    limits: Limits
    environment: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """Variables in BenchExec's form: `newEnv` sets them, and `additionalEnv` appends to them."""
    visible: Sequence[Path] = ()
    """What the command may read beside the system, the toolchains and its own program."""
    writable: Sequence[Path] = ()
    channel: int | None = None
    """A socket for its standard input. The command must end when that closes."""
    hidden: Sequence[Path] = ()
    """The folders that it cannot see even within those that it may read."""
    has_network: bool = False

    def view(self) -> View:
        program = Path(self.arguments[0])
        installed = installation_of(program) if program.is_absolute() else ()
        return View.of([self.folder, *self.writable], [*installed, *self.visible], self.hidden)


@dataclass(frozen=True)
class Completed:
    exit_code: int | None
    signal: int | None
    stopped_for: str | None
    """A termination reason as BenchExec names it: cputime, walltime, memory or killed."""
    cpu_seconds: float
    output: bytes = b""
    """Standard output and error together, of at most about MAX_LOG_BYTES."""
    memory_bytes: int | None = None
    """The most that it held, which only cgroups tell."""


class _Executor(ShowingView, runexecutor.RunExecutor):  # type: ignore[misc]
    def _cleanup_temp_dir(self, base_dir: str) -> None:
        """Removes what, without a container, is the run's HOME and TMPDIR, and may hold links."""
        if self._use_namespaces:
            Path(base_dir).rmdir()
        else:
            remove_folder(Path(base_dir))


class Sandbox:
    """Runs commands, each on that many cores. Safe to use from several threads."""

    def __init__(self, enforcement: Enforcement, cores: int = 1) -> None:
        self.enforcement, self.cores = enforcement, cores
        self._claims = contextlib.ExitStack()
        self._stoppers: list[Callable[[], None]] = []
        self._idle = threading.Condition()
        self._stopped = False
        self._unreaped_seconds = 0.0
        self.wall_timeouts = 0
        """How many runs have hit a wall-clock limit, which load may have caused."""

    def run(self, command: Command) -> Completed:
        require_container(self.enforcement)
        return self._run_in_thread(command)

    def _run_in_thread(self, command: Command) -> Completed:
        """Keeps BenchExec off the main thread, where an interrupt would leave its cgroups."""
        stop_at_the_end(self)
        if threading.current_thread() is not threading.main_thread():
            return self._run(command)
        completed = Future[Completed]()

        def run() -> None:
            try:
                completed.set_result(self._run(command))
            except BaseException as error:
                completed.set_exception(error)

        try:
            threading.Thread(target=run, daemon=True).start()
            return completed.result()
        except KeyboardInterrupt:
            self.stop()
            raise

    def _run(self, command: Command) -> Completed:
        with claimed_cores(self.cores) as cores, logged(command.arguments, command.folder) as entry:
            completed = self._measured(command, cores)
            status = (
                f"signal {completed.signal}"
                if completed.signal
                else f"status {completed.exit_code}"
            )
            entry.ending, entry.output = completed.stopped_for or status, completed.output
        return completed

    def _measured(self, command: Command, cores: list[int]) -> Completed:
        before = _children_seconds()
        reader, writer = os.pipe()
        os.write(writer, b"\n")  # lifeline.sh takes this, which shows that it started
        try:
            wrapper = _LIFELINE if command.channel is None else ()
            arguments = [*wrapper, *self._rlimits(command.limits, cores), *command.arguments]
            stdin = reader if command.channel is None else command.channel
            # A log in the run's folder could be swapped for a link to a file of the user's.
            with tempfile.NamedTemporaryFile("rb", prefix="vfit-log-") as log:
                if self.enforcement.cgroups or self.enforcement.container:
                    result = self._by_benchexec(command, arguments, stdin, Path(log.name), cores)
                else:
                    result = self._in_group(command, arguments, stdin, Path(log.name))
                output = log.read()
        finally:
            os.close(reader)
            os.close(writer)
        if self._stopped:
            raise KeyboardInterrupt
        reaped = _children_seconds() - before
        seconds = result.get("cputime", reaped)
        self._unreaped_seconds += max(0.0, seconds - reaped)
        # The kernel holds its limit against sampled time, so `seconds` can be well below it.
        by_rlimit = "cputime" if result["signal"] == signal.SIGXCPU else None
        reason = result.get("terminationreason") or by_rlimit
        if reason == "walltime" and seconds < command.limits.cpu_seconds:
            self.wall_timeouts += 1
        return Completed(
            result["code"], result["signal"], reason, seconds, output, result.get("memory")
        )

    def move_to_core(self) -> None:
        """Keeps this process and its runs together, where a fork server answers it faster."""
        os.sched_setaffinity(0, self._claims.enter_context(claimed_cores(self.cores)))

    def cpu_clock(self) -> float:
        """CPU seconds of this process and of all that it ran to the end, killed tools included."""
        own = resource.getrusage(resource.RUSAGE_SELF)
        return own.ru_utime + own.ru_stime + _children_seconds() + self._unreaped_seconds

    def stop(self) -> None:
        """End all runs, and wait until BenchExec has removed their cgroups."""
        with self._idle:
            self._stopped = True
            while self._stoppers:
                for stop in self._stoppers:
                    stop()
                self._idle.wait(0.1)

    def _rlimits(self, limits: Limits, cores: list[int]) -> list[str]:
        arguments = ["prlimit", "--core=0", f"--fsize={_MAX_FILE_BYTES}"]
        if not self.enforcement.cgroups:
            arguments.append(f"--cpu={limits.cpu_seconds}:{limits.cpu_seconds + 1}")
            if not limits.reserves_address_space:
                arguments.append(f"--as={limits.memory_bytes}")
        return [*arguments, "taskset", "--cpu-list", ",".join(map(str, cores))]

    def _wall_seconds(self, limits: Limits) -> int:
        # Without cgroups, wall time is all that bounds a tool of several processes.
        return 4 * limits.cpu_seconds + 10 if self.enforcement.cgroups else limits.cpu_seconds + 2

    def _by_benchexec(
        self, command: Command, arguments: list[str], stdin: int, log: Path, cores: list[int]
    ) -> dict[str, Any]:
        _end_library_threads()
        network = {"network_access": True} if command.has_network else {}
        executor = _Executor(command.view(), use_namespaces=self.enforcement.container, **network)
        limits: dict[str, Any] = {"walltimelimit": self._wall_seconds(command.limits)}
        if self.enforcement.cgroups:
            cgroups = executor.cgroups  # BenchExec lets it pass if none at all are mounted
            if cgroups.CPU not in cgroups or cgroups.MEMORY not in cgroups:
                raise VfitError("the cgroups for CPU time and memory are not usable")
            limits["hardtimelimit"] = command.limits.cpu_seconds
            limits["memlimit"] = command.limits.memory_bytes
            limits["cores"] = cores if executor.cpus else None
        with self._running(executor.stop):
            result = executor.execute_run(
                arguments,
                str(log),
                stdin=stdin,
                workingDir=str(command.folder),
                environments={"keepEnv": {}, "newEnv": _environment(command)},
                maxLogfileSize=MAX_LOG_BYTES,
                write_header=False,
                **limits,
            )
        ended = result.get("exitcode")
        # At the memory limit, the kernel kills the largest process. That can be the container's
        # first one, a clone of vfit, and BenchExec then reports only that the run failed.
        has_started = command.channel is None and not select.select([stdin], [], [], 0)[0]
        is_full = result.get("memory", 0) >= 0.9 * command.limits.memory_bytes
        is_killed = has_started if ended is None else is_full and ended.signal == signal.SIGKILL
        if (
            is_killed
            and self.enforcement.cgroups
            and result.get("terminationreason") in (None, "failed")
        ):
            return {**result, "code": None, "signal": signal.SIGKILL, "terminationreason": "memory"}
        if ended is None:
            raise VfitError(f"BenchExec could not start {command.arguments[0]}")
        return {**result, "code": ended.value, "signal": ended.signal}

    def _in_group(
        self, command: Command, arguments: list[str], stdin: int, log: Path
    ) -> dict[str, Any]:
        """The last resort: BenchExec refuses to run with neither cgroups nor namespaces."""
        with log.open("wb") as output:
            process = subprocess.Popen(
                arguments,
                stdin=stdin,
                stdout=output,
                stderr=output,
                cwd=command.folder,
                env=_environment(command),
                start_new_session=True,
            )

        def kill() -> None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)

        reason = None
        with self._running(kill):
            try:
                process.wait(self._wall_seconds(command.limits))
            except subprocess.TimeoutExpired:
                reason = "walltime"
            kill()
            status = process.wait()
        os.truncate(log, min(log.stat().st_size, MAX_LOG_BYTES))
        code, number = (status, None) if status >= 0 else (None, -status)
        return {"code": code, "signal": number, "terminationreason": reason}

    @contextlib.contextmanager
    def _running(self, stop: Callable[[], None]) -> Iterator[None]:
        with self._idle:
            if self._stopped:
                raise KeyboardInterrupt
            self._stoppers.append(stop)
        try:
            yield
        finally:
            with self._idle:
                self._stoppers.remove(stop)
                self._idle.notify_all()


def _end_library_threads() -> None:
    """Ends the threads of NumPy's OpenBLAS, which waits for them before any fork.

    BenchExec makes a container by a raw clone and forks inside it, where those threads do not
    exist, so it would hang. An ordinary fork beforehand gets rid of them.
    """
    known = {str(thread.native_id) for thread in threading.enumerate()}
    if known.issuperset(os.listdir("/proc/self/task")):  # noqa: PTH208
        return
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        child = os.fork()
    if child == 0:
        os._exit(0)
    os.waitpid(child, 0)


def _environment(command: Command) -> dict[str, str]:
    """A run's variables: its own, what the toolchains need, and what the user allows."""
    variables = {
        **toolchain_environment(),
        **allowed_variables(),
        "TMPDIR": str(command.folder),
        **command.environment.get("newEnv", {}),
    }
    for name, suffix in command.environment.get("additionalEnv", {}).items():
        variables[name] = variables.get(name, "") + suffix
    return variables


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@cache
def detect_enforcement() -> Enforcement:
    """Try each set-up, best first. Call this before forking workers, which inherit its cgroup."""
    # BenchExec logs to the root logger on every run; vfit reports the shortfalls once instead.
    logging.getLogger().addHandler(logging.NullHandler())
    failure = prepare_cgroup()
    with critical_messages() as messages:
        choices = Enforcement(True, True), Enforcement(True, False), Enforcement(False, True)
        best = next(filter(_works, choices), Enforcement(False, False))
    return replace(
        best,
        cgroups_remedy="" if best.cgroups else f"{failure}\n{cgroups_remedy()}".strip(),
        container_remedy="" if best.container else "\n".join(messages),
    )


def _works(enforcement: Enforcement) -> bool:
    with tempfile.TemporaryDirectory(prefix="vfit-") as scratch:
        probe = Command(["true"], Path(scratch), Limits(10, 2**30))
        with contextlib.suppress(SystemExit, VfitError, OSError):
            return Sandbox(enforcement)._run_in_thread(probe).exit_code == 0
    return False
