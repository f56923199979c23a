"""Dynamic slices of the failing tests. This gives slice.c the control dependences."""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate

import numpy as np

from vfit.analyses.analyser import NamedAnalyser, Rounds
from vfit.runners.instrument import Wrapper, instrument
from vfit.runners.marks import Marks
from vfit.runners.single_file.server import BuildFailed
from vfit.runners.tested import DoesNotApply, TestedSubject
from vfit.spectra.analyses import Slices
from vfit.spectra.budget import SLICE, Budget
from vfit.syntax.control_flow import controllers
from vfit.syntax.kinds import CONSTRUCTS, Kind
from vfit.tasks.suite import MAX_INPUTS


class Slicer(NamedAnalyser):
    name = SLICE

    def __init__(self, tested: TestedSubject, budget: Budget) -> None:
        super().__init__(tested, budget)
        self._slices = Counter[int]()
        self._tests = 0

    def rounds(self) -> Rounds:
        tested, failing = self.one_file(), np.flatnonzero(self.observed.failing).tolist()
        tested.machine.deadline.seconds_left()
        try:
            server = tested.own_build.for_slices(_text_for_slices(tested.own_build.marks))
        except BuildFailed as error:
            raise DoesNotApply(f"its build for slices fails: {error}") from error
        with server:
            for at in failing:
                tested.machine.deadline.seconds_left()
                test, before = tested.tests[at], tested.runs[at]
                words = b"".join(word + b" " for word in test.stdout.split())
                inputs = test.inputs if test.stdin is None else tuple(words)
                run = server.run(inputs, tested.batch[at].max_steps, stdin=test.stdin or b"")
                if run.outcome is before.outcome and len(words) <= MAX_INPUTS:
                    self._tests += 1
                    self._slices.update(
                        line
                        for line, (_, marks) in tested.starting.items()
                        if any(run.hits[mark] for mark in marks)
                    )
        if self._tests < len(failing):
            self.fall_short(
                "it leaves out each failing test that is too long to trace, or then ends otherwise"
            )
        yield from ()

    def found(self) -> Slices:
        lines = sorted(self._slices)
        shares = np.array([self._slices[line] / self._tests for line in lines])
        return Slices(np.array(lines, np.int64), share=shares)


def _text_for_slices(marks: Marks) -> bytes:
    statements = marks.statements
    mark_of = {node: mark for mark, node in enumerate(statements)}
    found = {k: v for each in marks.program.functions for k, v in controllers(each).items()}
    deciding = [
        sorted(mark_of[e] for e in found.get(node, ()) if e in mark_of) for node in statements
    ]
    tables = [
        b"\nconst unsigned __vfit_statements = %d;" % len(statements),
        _array(b"unsigned __vfit_first_controller", accumulate(map(len, deciding), initial=0)),
        _array(b"unsigned __vfit_controllers", (mark for each in deciding for mark in each)),
        _array(
            b"_Bool __vfit_returns",
            (e.kind is Kind.RETURN and bool(e.children) for e in statements),
        ),
        _array(b"_Bool __vfit_branches", (each.kind in CONSTRUCTS for each in statements)),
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
    return b"const %s[] = {%s0};" % (declaration, b"".join(b"%d, " % each for each in values))
