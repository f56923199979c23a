"""Runs ESBMC, and reads a failure as a verdict only if it is the call of `reach_error`."""

import os
import re
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from vfit.verify.drivers.common import FALSE, TRUE, VIOLATION, Job, drive, require_bodies

INDUCTION_ALONE = "--vfit-induction"
"""An option of this driver, by which its induction can be checked on programs that fail early."""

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
_UNSOUND = (
    *("--k-induction", "--k-induction-parallel", "--inductive-step", "--interval-analysis"),
    *("--no-unwinding-assertions", "--partial-loops", "--base-case", "--forward-condition"),
)
"""Options that give wrong proofs. ESBMC's inductive step misses writes through pointers."""
_INCREMENTAL = ("--incremental-bmc", "--unlimited-k-steps")
_BOUND = 128
_DEPTHS = (1, 3)
"""The values of k that induction tries."""
_MAX_INDUCTION_BYTES = 200_000


def verify(job: Job) -> str:
    program = job.prepare("ESBMC")
    if INDUCTION_ALONE in job.options:
        job.options.remove(INDUCTION_ALONE)
        return TRUE if _by_induction(job, job.seconds) == TRUE else "unknown"
    if _STRATEGIES & set(job.options):
        return _Run(job, program).result()
    if job.first_bound:
        return _Run(job, program, "--unwind", str(job.first_bound)).result()
    # A growing bound settles most programs at once. Where it does not, it pauses for induction, and
    # for one plain unrolling, which proves in a moment many that have long loops of a fixed length.
    growing = _Run(job, program, *_INCREMENTAL)
    try:
        if not growing.ends_within(job.seconds / 5):
            growing.process.send_signal(signal.SIGSTOP)
            if _by_induction(job, job.seconds / 5) == TRUE:
                return TRUE
            unrolling = _Run(job, program, "--unwind", str(_BOUND))
            if (result := unrolling.result_within(job.seconds / 5)) in (TRUE, FALSE):
                return result
            growing.process.send_signal(signal.SIGCONT)
        return growing.result()
    finally:
        growing.kill()


def _by_induction(job: Job, seconds: float) -> str | None:
    """Each depth may take all the seconds, as ESBMC needs a fifth of one just to start."""
    from vfit.verify.induction import with_induction  # most runs end before they need libclang

    is_small = len(job.text) <= _MAX_INDUCTION_BYTES
    if not (text := is_small and with_induction(job.text, job.data_model)):
        return None
    program = job.prepare("ESBMC", Path(__file__).with_name("induction.h").read_bytes() + text)
    for k in _DEPTHS:
        print(f"Induction with k = {k}", flush=True)
        run = _Run(job, program, f"-DVFIT_K={k}", "--unwind", str(2 * k + 3))
        if (result := run.result_within(seconds)) in (TRUE, None):
            return result
    return None


class _Run:
    def __init__(self, job: Job, program: str, *strategy: str) -> None:
        options = [f"--{job.data_model.bits}", *_COMMON, *job.options, *strategy]
        self._job = job
        self._output = tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace")  # noqa: SIM115
        self.process = subprocess.Popen(
            [job.executable, program, *options], stdout=self._output, stderr=subprocess.STDOUT
        )

    def result_within(self, seconds: float) -> str | None:
        try:
            return self.result() if self.ends_within(seconds) else None
        finally:
            self.kill()

    def ends_within(self, seconds: float) -> bool:
        """Whether the run ends within that much CPU time, so that load decides no proof."""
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
        require_bodies(re.findall(r"no body for function (?:c:@F@)?(\w+)", log))
        verdicts = re.findall(r"^VERIFICATION (\w+)$", log, re.MULTILINE)
        if verdicts == ["SUCCESSFUL"] and status == 0:
            return self._job.proof_unless(*_UNSOUND)
        if verdicts == ["FAILED"]:
            violated = re.search(r"^Violated property:\n.*\n\s*(.*)", log, re.MULTILINE)
            return (
                FALSE if violated and violated[1] == VIOLATION else "unknown (another check failed)"
            )
        return "unknown" if verdicts else "ERROR"


if __name__ == "__main__":
    drive(verify)
