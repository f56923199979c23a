"""Says which call took each input of a failing run, and where the run failed."""

from dataclasses import dataclass

from vfit.runners.instrument import instrument
from vfit.runners.marks import Marks
from vfit.runners.run import Ending
from vfit.runners.single_file.build import Build
from vfit.runners.single_file.pool import MAX_STEPS, step_budget
from vfit.runners.single_file.server import Server
from vfit.sandbox.machine import Machine
from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node
from vfit.syntax.program import Program
from vfit.tasks.convention import NONDET
from vfit.tasks.values import Inputs, Value

MAX_SITES = 2000
"""Of one run. Each takes a run of its own."""


@dataclass(frozen=True)
class FailingPath:
    inputs: list[tuple[Node, Value]]
    """In their order, those that a call in the text takes. A macro's or a header's are left out."""
    failure: Node
    """The statement that calls `reach_error`."""


def failing_path(program: Program, inputs: Inputs, machine: Machine) -> FailingPath | None:
    """None unless the run calls `reach_error`."""
    marks, nodes = Marks(program), (node for each in program.functions for node in each.walk())
    calls = [
        e
        for e in nodes
        if e.kind is Kind.CALL and e.name.startswith(NONDET) and len(e.children) == 1
    ]
    # Each call is a frame of its own, which is open if the inputs run out in it.
    wrappers = [
        (call.span, b"({ __vfit_frame __vfit_hit(%d); " % mark, b"; })")
        for mark, call in enumerate(calls, len(marks))
    ]
    source = program.source.with_text(instrument(marks, {}, wrappers=wrappers))
    with Server(
        Build(source, len(marks) + len(calls), checks_memory=False, traces=False), machine
    ) as server:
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
