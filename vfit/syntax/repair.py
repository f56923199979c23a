"""What can be told of a repair from its text: that it spares the specification, and where it is."""

import difflib
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from vfit.errors import VfitError
from vfit.syntax.change import Change
from vfit.syntax.node import Node
from vfit.syntax.program import Program
from vfit.syntax.specification import Specification
from vfit.syntax.tokens import Span
from vfit.syntax.truth import Elements, is_executable
from vfit.tasks.edit import shared_prefix

Wording = tuple[str, tuple[bytes, ...]]
"""A statement's function and tokens, by which it is known in another version of the program."""


class Rejected(VfitError):
    """A repair fails a check. The message says which."""


def wording(statement: Node) -> Wording:
    return statement.function.name, tuple(statement.program.tokens.within(statement.head))


def specification_of(program: Program, specification: Specification) -> list[Node]:
    """With the statements that shape an input, as `x = nondet() % 4` does: they are assumptions."""
    return [node for node in _statements(program) if specification.touches(node.head)]


def repaired_lines(mutant: Elements, repaired: Program, faulty: Sequence[int]) -> tuple[int, ...]:
    """The lines of the elements that it changes, or between which it adds code. Raises Rejected.

    `faulty` are the lines of the injected fault, which may change even if they shape an input.
    """
    program, specification = mutant.program, mutant.specification
    free = {node for node in mutant.nodes if program.line(node.head.start) in faulty}
    kept = Counter(wording(e) for e in specification_of(program, specification) if e not in free)
    named, named_after = (
        Counter(filter(specification.is_named_by, each.tokens.words))
        for each in (program, repaired)
    )
    if named != named_after or not kept <= Counter(map(wording, _statements(repaired))):
        raise Rejected("it changes the specification: assertions, assumptions and inputs must stay")
    lines: set[int] = set()
    for old, new in _hunks(program, repaired):
        place = program.tokens.starts[min(old.start, len(program.tokens.words) - 1)]
        change = Change(
            range(old.start, old.start), tuple(program.tokens.words[old.start : old.stop])
        )
        has_directive = any(word.startswith(b"#") for word in (*change.added, *new))
        nodes = [] if has_directive or not _is_in_body(program, old) else mutant.faulty(change)[0]
        if not nodes:
            raise Rejected(
                f"its change at line {program.line(place)} is outside the ranked statements"
            )
        lines.update(line for node in nodes for line in mutant.element(node).lines)
    if not lines:
        raise Rejected("it changes no code")
    return tuple(sorted(lines))


def _statements(program: Program) -> Iterator[Node]:
    return (node for each in program.functions for node in each.statements() if is_executable(node))


def _is_in_body(program: Program, tokens: range) -> bool:
    bodies = (program.tokens.range(body.span) for each in program.functions for body in each.bodies)
    return any(body.start < tokens.start and tokens.stop < body.stop for body in bodies)


def _hunks(old: Program, new: Program) -> Iterator[tuple[range, list[bytes]]]:
    """For each run of changed lines: the old tokens that differ, and what takes their place."""
    lines = [io.BytesIO(each.text).readlines() for each in (old, new)]
    starts, new_starts = ([0, *accumulate(map(len, each))] for each in lines)
    plain, new_plain = ([line.strip() for line in each] for each in lines)
    for tag, i, j, k, m in difflib.SequenceMatcher(None, plain, new_plain, False).get_opcodes():
        if tag == "equal":
            continue
        gone = old.tokens.range(Span(starts[i], starts[j]))
        lost, added = (
            old.tokens.words[gone.start : gone.stop],
            new.tokens.within(Span(new_starts[k], new_starts[m])),
        )
        if lost != added:
            head = shared_prefix(lost, added)
            tail = shared_prefix(lost[head:][::-1], added[head:][::-1])
            yield range(gone.start + head, gone.stop - tail), added[head : len(added) - tail]
