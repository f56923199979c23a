"""Runs ESBMC, and reads a failure as a verdict only if it is the call of `reach_error`."""

import re
import subprocess

from vfit.verify.drivers.common import FALSE, TRUE, VIOLATION, Job, drive

_ONLY_REACHABILITY = [
    "--no-bounds-check",
    "--no-pointer-check",
    "--no-div-by-zero-check",
    "--no-align-check",
    "--no-vla-size-check",
    "--no-pointer-relation-check",
    "--force-malloc-success",
    "--force-realloc-success",
]


def verify(job: Job) -> str:
    program = job.prepare(violation=f'__ESBMC_assert(0, "{VIOLATION}");', stop="__ESBMC_assume(0);")
    command = [job.executable, program, f"--{job.data_model.bits}", "--quiet"]
    command += ["-Wno-error=implicit-function-declaration", "-Wno-error=int-conversion"]
    command += ["-Wno-error=implicit-int", "-Wno-error=incompatible-pointer-types"]
    finished = subprocess.run(
        [*command, *_ONLY_REACHABILITY, *job.options],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    print(finished.stdout)
    verdicts = re.findall(r"^VERIFICATION (\w+)$", finished.stdout, re.MULTILINE)
    if verdicts == ["SUCCESSFUL"] and finished.returncode == 0:
        return TRUE
    if verdicts == ["FAILED"]:
        violated = re.search(r"^Violated property:\n.*\n\s*(.*)", finished.stdout, re.MULTILINE)
        return FALSE if violated and violated[1] == VIOLATION else "unknown (another check failed)"
    return "unknown" if verdicts else "ERROR"


if __name__ == "__main__":
    drive(verify)
