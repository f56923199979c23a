"""Takes apart a mutant with several injected faults, which lie in as many functions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from vfit.syntax.guards import injected_truth
from vfit.syntax.program import Program
from vfit.syntax.repair import Rejected
from vfit.syntax.specification import Specification
from vfit.syntax.truth import Elements
from vfit.tasks.edit import Edit
from vfit.tasks.fault import Maker
from vfit.tasks.source import Source
from vfit.tasks.truth import OneFault, Truth


@dataclass(frozen=True)
class SingleMutant:
    """The base with just one of the faults."""

    source: Source
    shift: int
    """How many lines further down its faulty function lies where all faults are present."""


def single_mutants(base: Program, mutant: Program) -> list[SingleMutant]:
    """In source order. Raises Rejected if the two differ outside their functions."""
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
    """Each fault has the lines that it would have alone. Raises Rejected."""
    singles = single_mutants(base, mutant.program)
    if len(singles) != len(types) or not singles:
        raise Rejected(f"the diff changes {len(singles)} functions, and not {len(types)}")
    truths = [injected_truth(base, specification, Elements(Program(e.source))) for e in singles]
    faults = tuple(
        OneFault(name, str(Maker.COCCINELLE), tuple(line + single.shift for line in truth.lines))
        for name, single, truth in zip(types, singles, truths, strict=True)
    )
    return replace(
        truths[0],
        lines=tuple(sorted({line for each in faults for line in each.lines})),
        omission=all(each.omission for each in truths),
        elements=tuple(sorted(map(mutant.element, mutant.nodes))),
        faults=faults,
    )
