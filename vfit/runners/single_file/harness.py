"""What lets a run be followed without vfit: a stand-alone program, and the path of a failure."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib.resources import files

from vfit.runners.instrument import instrument
from vfit.runners.marks import Marks
from vfit.runners.runs import Ending, step_budget
from vfit.runners.single_file.build import SEMANTICS, Build, unresolved_flags
from vfit.runners.single_file.result import checking_result
from vfit.runners.single_file.search import MAX_STEPS
from vfit.runners.single_file.server import Server
from vfit.sandbox.machine import Machine
from vfit.syntax.compiler import dialect
from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node
from vfit.syntax.program import Program
from vfit.tasks.convention import NONDET, leaves_undefined
from vfit.tasks.pinning import input_functions
from vfit.tasks.properties import with_error_hook
from vfit.tasks.source import Source, code_only
from vfit.tasks.suite import BehaviourTest, InputTest
from vfit.tasks.values import Inputs, Value

HARNESS_FILE = "harness.c"
_FEW_RUNS = 100
MAX_SITES = 2000
"""The most calls for input that are traced in one run. Each takes a run of its own."""


def harness(program: Program, name: str, test: InputTest, command: str) -> bytes:
    """A program that aborts if the test fails. It has the mutant's lines, unless with headers."""
    source, head = program.source, f"/* {name} on the inputs of one test. Build: {command} */ "
    tail = files(__package__).joinpath("harness.c").read_text(encoding="utf-8")
    if leaves_undefined(code_only(source.flattened()), "__VERIFIER_assume"):
        tail = "#define VFIT_ASSUME\n" + tail
    if isinstance(test, BehaviourTest):
        text = b"\n#define VFIT_HARNESS\n" + with_error_hook(checking_result(program, test).text)
    else:
        text = Build(source).text() + input_functions(source, test.inputs, "VFIT_EXIT")
    return head.encode() + text + tail.encode()


def build_command(source: Source, unresolved: Sequence[str]) -> str:
    flags = [*dialect(source.data_model), *SEMANTICS, "-Wl,--wrap=malloc,--wrap=realloc"]
    flags += ["-fno-pie", "-no-pie", *unresolved_flags(unresolved)] if unresolved else []
    return shlex.join(["clang", "-g", "-w", *flags, HARNESS_FILE, "-lm", "-o", "harness"])


@dataclass(frozen=True)
class FailingPath:
    inputs: list[tuple[Node, Value]]
    """The inputs that a call in the text takes, in order. A macro's or header's are left out."""
    failure: Node
    """The statement that calls `reach_error`."""


def failing_path(program: Program, inputs: Inputs, machine: Machine) -> FailingPath | None:
    """The path of a run to `reach_error`, or None if it does not get there."""
    marks, nodes = (
        Marks(program),
        (node for function in program.functions for node in function.walk()),
    )
    calls = [
        call
        for call in nodes
        if call.kind is Kind.CALL and call.name.startswith(NONDET) and len(call.children) == 1
    ]
    # Each call is a frame of its own, which is open if the inputs run out in it.
    wrappers = [
        (call.span, b"({ __vfit_frame __vfit_hit(%d); " % mark, b"; })")
        for mark, call in enumerate(calls, len(marks))
    ]
    source = program.source.with_text(instrument(marks, {}, wrappers=wrappers))
    build = Build(source, len(marks) + len(calls), checks_memory=False, traces=False)
    with Server(replace(build, runs_often=len(inputs) > _FEW_RUNS), machine) as server:
        run = server.run(inputs, steps := step_budget(MAX_STEPS))
        if run.outcome is not Ending.FAILED or not run.stack:
            return None
        innermost = [
            server.run(inputs[:at], steps).stack[:1] for at in range(len(run.inputs))[:MAX_SITES]
        ]
    taken = zip(innermost, run.inputs, strict=False)
    sites = [
        (calls[top[0] - len(marks)], value) for top, value in taken if top and top[0] >= len(marks)
    ]
    return FailingPath(sites, marks.statements[run.stack[0]])
