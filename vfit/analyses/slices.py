"""Dynamic slices of the failing tests. This gives slice.c the control dependences."""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate

import numpy as np

from vfit.runners.engine import Engine, Shortfall
from vfit.runners.instrument import Wrapper, instrument
from vfit.runners.marks import Marks
from vfit.runners.single_file.driver import SingleFileDriver
from vfit.runners.single_file.server import BuildFailed
from vfit.spectra.analyses import DOES_NOT_APPLY, ONE_FILE, LineScores
from vfit.spectra.budget import Budget
from vfit.syntax.control_flow import controllers
from vfit.syntax.kinds import CONSTRUCTS, Kind
from vfit.tasks.suite import MAX_INPUTS, StdioTest
from vfit.tasks.values import Inputs

_LEFT_OUT = "it leaves out each failing test that is too long to trace, or then ends otherwise"


def slices(engine: Engine, budget: Budget) -> LineScores:
    """Scores a line by the share of the failing tests whose slice holds it."""
    driver, counts, traced = one_file(engine), Counter[int](), 0
    marks_by_line = driver.marks_by_line()
    engine.deadline.seconds_left()
    try:
        server = driver.own_build.for_slices(_text_for_slices(driver.own_build.marks))
    except BuildFailed as error:
        raise Shortfall(f"its build for slices fails: {error}") from error
    with server, engine.until_stopped():
        for at in np.flatnonzero(engine.observed.failing).tolist():
            engine.deadline.seconds_left()
            test, batch = driver.tests[at], driver.batch[at]
            if isinstance(test, StdioTest):  # its inputs tell slice.c what it should print
                inputs: Inputs = tuple(b"".join(word + b" " for word in test.stdout.split()))
            else:
                inputs = test.inputs
            run = server.run(inputs, batch.max_steps, stdin=batch.stdin)
            if run.outcome is not driver.runs[at].outcome or len(inputs) > MAX_INPUTS:
                engine.fall_short(_LEFT_OUT)
                continue
            traced += 1
            counts.update(
                line
                for line, marks in marks_by_line.items()
                if any(run.hits[mark] for mark in marks)
            )
    lines = sorted(counts)
    return LineScores(
        np.array(lines, np.int64), score=np.array([counts[line] / traced for line in lines])
    )


def one_file(engine: Engine) -> SingleFileDriver:
    """The driver, for an analysis that needs the program in one file. Raises Shortfall."""
    if not isinstance(engine.driver, SingleFileDriver):
        raise Shortfall(DOES_NOT_APPLY[ONE_FILE])
    return engine.driver


def _text_for_slices(marks: Marks) -> bytes:
    statements = marks.statements
    mark_of = {node: mark for mark, node in enumerate(statements)}
    found = {k: v for function in marks.program.functions for k, v in controllers(function).items()}
    deciding = [
        sorted(mark_of[branch] for branch in found.get(node, ()) if branch in mark_of)
        for node in statements
    ]
    tables = [
        b"\nconst unsigned __vfit_statements = %d;" % len(statements),
        _array(b"unsigned __vfit_first_controller", accumulate(map(len, deciding), initial=0)),
        _array(b"unsigned __vfit_controllers", (mark for own in deciding for mark in own)),
        _array(
            b"_Bool __vfit_returns",
            (node.kind is Kind.RETURN and bool(node.children) for node in statements),
        ),
        _array(b"_Bool __vfit_branches", (node.kind in CONSTRUCTS for node in statements)),
    ]
    steps: list[Wrapper] = [
        (part.span, b"(__vfit_step_of(%d), " % mark, b")")
        for mark, node in enumerate(statements)
        if node.kind is Kind.FOR
        for part in node.children[-2:-1]
        if marks.program.tokens.word(marks.program.tokens.index(part.span.end)) == b")"
    ]
    return (
        b"void __vfit_step_of(unsigned);\n"
        + instrument(marks, {}, wrappers=steps)
        + b"\n".join(tables)
    )


def _array(declaration: bytes, values: Iterable[int]) -> bytes:
    return b"const %s[] = {%s0};" % (declaration, b"".join(b"%d, " % value for value in values))
