"""What can be told of a repair from its text: that it spares the specification, and where it is."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from vfit.errors import VfitError
from vfit.syntax.change import Change
from vfit.syntax.hunks import hunks
from vfit.syntax.kinds import JUMPS, Kind
from vfit.syntax.node import Node
from vfit.syntax.program import Program
from vfit.syntax.specification import Specification
from vfit.syntax.tokens import ASSIGNMENTS
from vfit.syntax.truth import Elements, is_executable

Wording = tuple[str, tuple[bytes, ...]]
"""A statement's function and tokens, by which it is known in another version of the program."""


class Rejected(VfitError):
    """A repair fails a check. The message says which."""


def wording(statement: Node) -> Wording:
    return statement.function.name, tuple(statement.program.tokens.within(statement.head))


def specification_of(program: Program, specification: Specification) -> list[Node]:
    """The specification's statements, and those that shape an input as `x = nondet() % 4` does."""
    return [node for node in _statements(program) if specification.touches(node.head)]


def repaired_lines(mutant: Elements, repaired: Program, faulty: Sequence[int]) -> tuple[int, ...]:
    """The lines of the elements that it changes, or between which it adds code. Raises Rejected.

    `faulty` are the lines of the injected fault, which may change even if they shape an input.
    A repair that changes one of them is located there alone.
    """
    program, specification = mutant.program, mutant.specification
    free = {node for node in mutant.nodes if program.line(node.head.start) in faulty}
    kept = Counter(map(wording, set(specification_of(program, specification)) - free))
    named, named_after = (
        Counter(filter(specification.is_named_by, version.tokens.words))
        for version in (program, repaired)
    )
    if named != named_after or not kept <= Counter(map(wording, _statements(repaired))):
        raise Rejected("it changes the specification: assertions, assumptions and inputs must stay")
    lines: set[int] = set()
    oracles = _oracles(mutant) - {node.function for node in free}
    for old, new in hunks(program, repaired):
        place = program.tokens.starts[min(old.start, len(program.tokens.words) - 1)]
        change = Change(
            range(old.start, old.start), tuple(program.tokens.words[old.start : old.stop])
        )
        has_directive = any(word.startswith(b"#") for word in (*change.added, *new))
        nodes = [] if has_directive or not is_in_body(program, old) else mutant.faulty(change)[0]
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


def require_no_deletion(mutant: Elements, repaired: Program) -> None:
    """A statement may be rewritten, moved or merged with others, not just go. Raises Rejected."""
    before, after = list(_statements(mutant.program)), list(_statements(repaired))
    lost, gained = _without(before, after), list(filter(_has_effect, _without(after, before)))
    for function in dict.fromkeys(node.function.name for node in lost):
        gone, new = (
            [node for node in nodes if node.function.name == function] for nodes in (lost, gained)
        )
        gone = list(filter(_has_effect, gone))
        if gone and (not new or (len(new) < len(gone) and not _names(gone) <= _names(new))):
            line = mutant.program.line(gone[0].head.start)
            raise Rejected(f"it deletes code: nothing takes the place of line {line}")


def _without(statements: list[Node], others: list[Node]) -> list[Node]:
    surplus = Counter(map(wording, statements)) - Counter(map(wording, others))
    kept = []
    for node in statements:
        if surplus[wording(node)]:
            surplus[wording(node)] -= 1
            kept.append(node)
    return kept


def _has_effect(statement: Node) -> bool:
    """Whether a statement does more than `(void)0;`, `x = x;`, `if (x) {}` or `int unused = 0;`."""
    if statement.kind in JUMPS:
        return True
    if statement.kind is Kind.DECLARATION:
        used = (node.name for node in statement.function.walk() if node.kind is Kind.NAME)
        if not {variable.name for variable in statement.variables}.isdisjoint(used):
            return True
    return any(
        node.kind in JUMPS | {Kind.CALL, Kind.MACRO, Kind.MACRO_HEAD}
        or node.step
        or (node.operator in ASSIGNMENTS and not _assigns_itself(node))
        for node in statement.walk()
    )


def _assigns_itself(assignment: Node) -> bool:
    target, value = (b"".join(side.bare.text.split()) for side in assignment.children)
    if assignment.operator != b"=":
        value = target + assignment.operator[:-1] + value
    return re.fullmatch(re.escape(target) + rb"(([-+|^]|<<|>>)0|[*/]1)?", value) is not None


def _names(statements: list[Node]) -> set[str]:
    parts = (part for node in statements for part in node.walk() if node.head.holds(part.span))
    return {part.name for part in parts if part.kind is Kind.NAME}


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
        *(word for variable in mutant.program.globals for word in tokens.within(variable.span)),
    }
    oracles = set(functions)
    while reached := {function for function in oracles if function.name.encode() in used}:
        oracles -= reached
        used.update(*(called[function] for function in reached))
    return oracles


def _statements(program: Program) -> Iterator[Node]:
    return filter(is_executable, program.statements())


def is_in_body(program: Program, tokens: range) -> bool:
    if any(function.is_in_other_file for function in program.functions):
        return True
    bodies = (body.span for function in program.functions for body in function.bodies)
    inside = map(program.tokens.range, bodies)
    return any(body.start < tokens.start and tokens.stop < body.stop for body in inside)
