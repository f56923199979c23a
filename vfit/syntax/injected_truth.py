"""The ground truth of injected faults, which must leave the checks and their guards as they are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from vfit.syntax.change import Change, Removal, Unguarding, classify, place_of
from vfit.syntax.kinds import JUMPS, Kind
from vfit.syntax.node import Node
from vfit.syntax.program import Program
from vfit.syntax.repair import Rejected
from vfit.syntax.specification import Specification
from vfit.syntax.tokens import LOGICAL, Span
from vfit.syntax.truth import Elements
from vfit.tasks.edit import Edit
from vfit.tasks.fault import Maker
from vfit.tasks.source import Source
from vfit.tasks.truth import OneFault, Truth


def injected_truth(base: Program, specification: Specification | None, mutant: Elements) -> Truth:
    """The truth of a mutant of one edit, which must spare the specification. Raises Rejected."""
    if (change := classify(base, Edit.between(base.text, mutant.program.text))) is None:
        raise Rejected("the diff changes no code")
    if specification and any(map(specification.touches, change.lost(base.tokens))):
        raise Rejected("the diff changes the specification")
    if specification and Guards(base, specification).are_weakened_by(change):
        raise Rejected(
            "an assertion or assumption loses its guard, which changes the specification"
        )
    if (truth := mutant.truth(change)) is None:
        raise Rejected("no element outside the specification is faulty")
    return truth


class Guards:
    """The guards of a program's checks: conditions around a check, and jumps past it."""

    def __init__(self, program: Program, specification: Specification) -> None:
        self._program = program
        self._has_check = cache(specification.has_check)
        self._jumps_past_a_check = cache(self._find_jump_past_a_check)

    def are_weakened_by(self, change: Change) -> bool:
        """Whether runs that the base kept away from a check can now reach it."""
        if type(change) is Change:  # within one statement's head, it reroutes only its bodies
            path = self._program.path_to(place := place_of(change, self._program))
            statement = path[-1].statement if path else None
            if statement and statement.head.holds(place) and not self.is_guard(statement):
                return False
        entered, avoided = _rerouted(change, self._program)
        return any(map(self._has_check, entered)) or any(map(self._jumps_past_a_check, avoided))

    def is_guard(self, statement: Node) -> bool:
        """Whether a statement's head decides which runs reach a check."""
        bodies = statement.bodies
        return any(map(self._has_check, bodies)) or any(map(self._jumps_past_a_check, bodies))

    def _find_jump_past_a_check(self, code: Node) -> bool:
        if code.kind in JUMPS or code.is_exit:
            return any(map(self._has_check, _skipped_by(code)))
        return any(map(self._jumps_past_a_check, code.bodies))


def _rerouted(change: Change, program: Program) -> tuple[list[Node], list[Node]]:
    """The statements that more runs enter, and those that fewer do."""
    if isinstance(change, Unguarding):
        return [change.branch], [body for body in change.guard.bodies if body is not change.branch]
    if isinstance(change, Removal):
        return [], list(change.statements)
    tokens = program.tokens
    lost = [at for at in change.removed if tokens.words[at] in LOGICAL]
    if len(lost) <= sum(word in LOGICAL for word in change.added):
        return [], []
    paths = (program.path_to(tokens.span(at, at)) for at in lost)
    operation = min(paths, key=len)[-1]
    guard = operation.statement
    if not (guard and guard.condition and guard.condition.span.holds(operation.span)):
        return [], []
    # Without an operand of `&&` more runs take the first branch, and of `||` the second.
    negations = sum(
        outer.kind is Kind.UNARY and outer.text[:1] == b"!" for outer in operation.ancestors()
    )
    wider = (negations + (operation.operator == b"||")) % 2
    avoided = guard.bodies[1 - wider : 2 - wider] if guard.kind is Kind.IF else []
    return guard.bodies[wider : wider + 1], avoided


def _skipped_by(jump: Node) -> Iterator[Node]:
    """The statements that would follow a jump, up to where it leads."""
    target, end = jump.target, jump.function.span.end
    if target and jump.kind is not Kind.GOTO:
        end = target.span.end
    elif target and target.span > jump.span:
        end = target.span.start
    for block in (outer for outer in jump.ancestors() if outer.kind is Kind.BLOCK):
        yield from (later for later in block.bodies if Span(jump.span.end, end).holds(later.span))


@dataclass(frozen=True)
class SingleMutant:
    """The base with just one of the faults."""

    source: Source
    shift: int
    """How many lines further down the faulty function lies where all faults are present."""


def single_mutants(base: Program, mutant: Program) -> list[SingleMutant]:
    """A mutant for each changed function. Raises Rejected if anything else differs."""
    pairs = [
        (a, b) for a, b in zip(base.functions, mutant.functions, strict=False) if a.text != b.text
    ]
    edits, text = [Edit(own.span.start, own.span.end, new.text) for own, new in pairs], base.text
    for edit in reversed(edits):
        text = edit.apply(text)
    if text != mutant.text:
        raise Rejected("the diff changes code outside the functions")
    return [
        SingleMutant(
            base.source.with_text(edit.apply(base.text)),
            mutant.line(new.span.start) - base.line(own.span.start),
        )
        for edit, (own, new) in zip(edits, pairs, strict=True)
    ]


def truth_of_several(
    base: Program, specification: Specification, mutant: Elements, types: Sequence[str]
) -> Truth:
    """The truth in which each fault has the lines that it would have alone. Raises Rejected."""
    singles = single_mutants(base, mutant.program)
    if len(singles) != len(types) or not singles:
        raise Rejected(f"the diff changes {len(singles)} functions, and not {len(types)}")
    truths = [
        injected_truth(base, specification, Elements(Program(single.source))) for single in singles
    ]
    faults = tuple(
        OneFault(name, str(Maker.COCCINELLE), tuple(line + single.shift for line in truth.lines))
        for name, single, truth in zip(types, singles, truths, strict=True)
    )
    return replace(
        truths[0],
        lines=tuple(sorted({line for fault in faults for line in fault.lines})),
        omission=all(truth.omission for truth in truths),
        elements=tuple(sorted(map(mutant.element, mutant.nodes))),
        faults=faults,
    )
