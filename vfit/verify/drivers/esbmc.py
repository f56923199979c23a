"""Runs ESBMC, and reads a failure as a verdict only if it is the call of `reach_error`."""

import os
import re
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from vfit.verify.drivers.common import FALSE, TRUE, VIOLATION, Job, drive

_COMMON = [
    "--quiet",
    "--no-bounds-check",
    "--no-pointer-check",
    "--no-div-by-zero-check",
    "--no-align-check",
    "--no-vla-size-check",
    "--no-pointer-relation-check",
    "--force-malloc-success",
    "--force-realloc-success",
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=int-conversion",
]
_STRATEGIES = {"--incremental-bmc", "--falsification", "--k-induction", "--unwind"}
_INDUCTION = ["--k-induction", "--unlimited-k-steps", "--interval-analysis"]
_BOUND = 128


def verify(job: Job) -> str:
    program = job.prepare(violation=f'__ESBMC_assert(0, "{VIOLATION}");', stop="__ESBMC_assume(0);")
    command = [job.executable, program, f"--{job.data_model.bits}", *_COMMON, *job.options]
    if _STRATEGIES & set(job.options):
        return _Run(command).result()
    if job.first_bound:
        return _Run([*command, "--unwind", str(job.first_bound)]).result()
    # Induction settles most programs at once. Where it does not, it pauses for one plain
    # unrolling, which proves in a moment many that have long loops of a fixed length.
    induction = _Run([*command, *_INDUCTION])
    if not induction.ends_within(job.seconds / 5):
        induction.process.send_signal(signal.SIGSTOP)
        unrolling = _Run([*command, "--unwind", str(_BOUND)])
        if unrolling.ends_within(job.seconds / 5) and (result := unrolling.result()) in (
            TRUE,
            FALSE,
        ):
            induction.kill()
            return result
        unrolling.kill()
        induction.process.send_signal(signal.SIGCONT)
    return induction.result()


class _Run:
    def __init__(self, command: list[str]) -> None:
        self._output = tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace")  # noqa: SIM115
        self.process = subprocess.Popen(command, stdout=self._output, stderr=subprocess.STDOUT)

    def ends_within(self, seconds: float) -> bool:
        """Of its own CPU time, so that other load does not decide what is proved."""
        while self._cpu_seconds() < seconds:
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(0.1)
                return True
        return False

    def _cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_bytes().rpartition(b")")[2].split()
        return sum(map(int, fields[11:13])) / os.sysconf("SC_CLK_TCK")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def result(self) -> str:
        status = self.process.wait()
        self._output.seek(0)
        print(log := self._output.read())
        verdicts = re.findall(r"^VERIFICATION (\w+)$", log, re.MULTILINE)
        if verdicts == ["SUCCESSFUL"] and status == 0:
            return TRUE
        if verdicts == ["FAILED"]:
            violated = re.search(r"^Violated property:\n.*\n\s*(.*)", log, re.MULTILINE)
            return (
                FALSE if violated and violated[1] == VIOLATION else "unknown (another check failed)"
            )
        return "unknown" if verdicts else "ERROR"


if __name__ == "__main__":
    drive(verify)
