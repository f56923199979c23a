"""What can be told of a repair from its text: that it spares the specification, and where it is."""

import difflib
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from vfit.errors import VfitError
from vfit.syntax.change import Change
from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node
from vfit.syntax.program import Program
from vfit.syntax.specification import Specification
from vfit.syntax.tokens import Span, Tokens
from vfit.syntax.truth import Elements, is_executable
from vfit.tasks.edit import shared_prefix
from vfit.tasks.truth import Truth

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
    A repair that changes one of them is located there alone.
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
    oracles = _oracles(mutant) - {node.function for node in free}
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
        if nodes[0].function in oracles:
            raise Rejected(
                f"it changes {nodes[0].function.name}, which only the specification calls"
            )
        lines.update(line for node in nodes for line in mutant.element(node).lines)
    if not lines:
        raise Rejected("it changes no code")
    return tuple(sorted(lines.intersection(faulty) or lines))


def without_each_hunk(old: bytes, new: bytes) -> list[bytes]:
    """For a change in several places: the new text with one of them undone, for each."""
    before, after = _lines(old), _lines(new)
    hunks = [
        e
        for e in _line_changes(before, after)
        if Tokens(b"".join(before[e[0] : e[1]])).words != Tokens(b"".join(after[e[2] : e[3]])).words
    ]
    partial = [b"".join([*after[:k], *before[i:j], *after[m:]]) for i, j, k, m in hunks]
    return partial if len(partial) > 1 else []


def _oracles(mutant: Elements) -> set[Node]:
    """The functions that only serve the assertions. To change one is to change what is checked."""
    tokens, functions = mutant.program.tokens, mutant.program.functions
    called: dict[Node, set[bytes]] = {}
    for function in functions:
        inside = (at for body in function.bodies for at in tokens.range(body.span))
        called[function] = {
            tokens.words[at]
            for at in inside
            if not mutant.specification.covers(tokens.span(at, at))
        }
    used = {
        b"main",
        *(word for each in mutant.program.globals for word in tokens.within(each.span)),
    }
    oracles = set(functions)
    while reached := {function for function in oracles if function.name.encode() in used}:
        oracles -= reached
        used.update(*(called[function] for function in reached))
    return oracles


def truth_from_fix(buggy: Elements, fixed: Program) -> Truth:
    """For a fault that people made, in any number of places. Raises Rejected."""
    program, faulty, omission = buggy.program, [], True
    for old, new in _hunks(program, fixed):
        lost = tuple(program.tokens.words[old.start : old.stop])
        if all(re.match(rb"#\s*include", word) for word in (*lost, *new)):
            continue
        nodes, is_gap = buggy.faulty(Change(range(old.start, old.start), lost))
        if not (nodes and _is_in_body(program, old)) or any(
            w.startswith(b"#") for w in (*lost, *new)
        ):
            raise Rejected("a change lies outside the functions, or in a directive")
        if is_gap and b"=" not in new and _is_in_declaration(program, old):
            raise Rejected(
                "a change lies in a declaration without an initializer, which is not ranked"
            )
        faulty += nodes
        omission &= is_gap
    if not faulty:
        raise Rejected("the two programs have the same code")
    lines = sorted({line for node in faulty for line in buggy.element(node).lines})
    return Truth(
        faulty[0].function.name,
        tuple(lines),
        omission,
        tuple(sorted(map(buggy.element, buggy.nodes))),
    )


def _is_in_declaration(program: Program, tokens: range) -> bool:
    path = program.path_to(program.tokens.span(tokens.start, tokens.start))
    declarations = [node for node in path if node.kind is Kind.DECLARATION]
    # Whole statements that are added in front of a declaration are no part of it.
    return any(
        tokens or node.span.start < program.tokens.starts[tokens.start] for node in declarations
    )


def _statements(program: Program) -> Iterator[Node]:
    return (node for each in program.functions for node in each.statements() if is_executable(node))


def _is_in_body(program: Program, tokens: range) -> bool:
    bodies = (program.tokens.range(body.span) for each in program.functions for body in each.bodies)
    return any(body.start < tokens.start and tokens.stop < body.stop for body in bodies)


def _hunks(old: Program, new: Program) -> Iterator[tuple[range, list[bytes]]]:
    """For each run of changed lines: the old tokens that differ, and what takes their place."""
    lines = _lines(old.text), _lines(new.text)
    starts, new_starts = ([0, *accumulate(map(len, each))] for each in lines)
    for i, j, k, m in _line_changes(*lines):
        gone = old.tokens.range(Span(starts[i], starts[j]))
        lost, added = (
            old.tokens.words[gone.start : gone.stop],
            new.tokens.within(Span(new_starts[k], new_starts[m])),
        )
        if lost != added:
            head = shared_prefix(lost, added)
            tail = shared_prefix(lost[head:][::-1], added[head:][::-1])
            yield range(gone.start + head, gone.stop - tail), added[head : len(added) - tail]


def _line_changes(old: list[bytes], new: list[bytes]) -> list[tuple[int, int, int, int]]:
    plain, new_plain = ([tuple(Tokens(line).words) for line in each] for each in (old, new))
    opcodes = difflib.SequenceMatcher(None, plain, new_plain, False).get_opcodes()
    return [(i, j, k, m) for tag, i, j, k, m in opcodes if tag != "equal"]


def _lines(text: bytes) -> list[bytes]:
    return io.BytesIO(text).readlines()
