"""Runs CBMC with a growing bound, until it refutes the program or the bound covers every loop."""

import json
import struct
import subprocess
from typing import Any

from vfit.tasks.convention import NONDET, NONDET_TYPES
from vfit.tasks.values import Value, literal
from vfit.verify.drivers.common import FALSE, INPUTS_LINE, VIOLATION, Job, drive, require_bodies

_MARKER = f"__vfit_input{NONDET}"
"""How the variables of harness.c begin that show each input in a trace."""
_UNSOUND = ("--no-unwinding-assertions", "--partial-loops", "--depth", "--property")
_NO_BODY = ".no-body."


def verify(job: Job) -> str:
    program = job.prepare("CBMC")
    bound = job.first_bound or 2
    command = [job.executable, program, f"--{job.data_model.bits}", "--object-bits", "12"]
    command += ["--unwinding-assertions", "--json-ui", "--trace", "--verbosity", "4"]
    command += job.options
    while True:
        print(f"CBMC with --unwind {bound}", flush=True)
        failed = _failed_checks([*command, "--unwind", str(bound)])
        if failed is None:
            return "ERROR"
        names = (check["property"] for check in failed)
        require_bodies(name.partition(_NO_BODY)[2] for name in names if _NO_BODY in name)
        for check in failed:
            if check["description"] == VIOLATION:
                print(INPUTS_LINE + " ".join(map(literal, _inputs(check["trace"]))))
                return FALSE
        if not any("unwinding assertion" in check["description"] for check in failed):
            others = [check["description"] for check in failed if _NO_BODY not in check["property"]]
            return f"unknown ({others[0]})" if others else job.proof_unless(*_UNSOUND)
        bound = bound * 2 + 2


def _failed_checks(command: list[str]) -> list[dict[str, Any]] | None:
    """The checks that fail, or None unless CBMC decided every check."""
    finished = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    try:
        messages = json.loads(finished.stdout.decode(errors="replace"), strict=False)
    except ValueError:
        print(f"CBMC ended with status {finished.returncode} and incomplete output")
        return None
    for message in messages:
        if message.get("messageType") == "ERROR":
            print(message["messageText"])
    checks = [check for message in messages for check in message.get("result", [])]
    failed = [check for check in checks if check["status"] == "FAILURE"]
    undecided = any(check["status"] != "SUCCESS" for check in checks) and not failed
    return failed if finished.returncode == (10 if failed else 0) and not undecided else None


def _inputs(trace: list[dict[str, Any]]) -> list[Value]:
    return [
        _value(NONDET_TYPES[step["lhs"].removeprefix(_MARKER)], step["value"]["binary"])
        for step in trace
        if step.get("lhs", "").startswith(_MARKER) and not step["hidden"]
    ]


def _value(c_type: str, binary: str) -> Value:
    raw = int(binary, 2).to_bytes(len(binary) // 8, "big")
    if c_type in ("float", "double"):
        return float(struct.unpack(">f" if c_type == "float" else ">d", raw)[0])
    return int.from_bytes(raw, "big", signed=not c_type.startswith(("unsigned", "_Bool")))


if __name__ == "__main__":
    drive(verify)
