"""The code near a node, and whether it could stand in that node's place."""

from collections.abc import Iterable, Iterator

from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node
from vfit.syntax.tokens import ASSIGNMENTS, RELATIONS, STEPS, Span

_REACH = 2000
"""How many bytes before and after a node count as near."""


def nearest_first(node: Node) -> list[Node]:
    at, found, pending = node.span.start, [], list(node.function.bodies)
    while pending:
        other = pending.pop()
        if other.span.start < at + _REACH and at - _REACH < other.span.end:
            found.append(other)
            pending += other.children
    return sorted(found, key=lambda other: (abs(other.span.start - at), other.span))


def is_pure(node: Node) -> bool:
    """Whether an expression fits on a line, and has no effect."""
    words = node.program.tokens.within(node.span)
    return (
        b"\n" not in node.text
        and (ASSIGNMENTS | STEPS).isdisjoint(words)
        and not any(
            part.kind is Kind.CALL
            or (part.kind is Kind.MACRO and (b"(" in part.text or not part.is_constant))
            for part in node.walk()
        )
        and (node.kind is not Kind.NAME or node.is_constant or node.variable is not None)
    )


def means_the_same_at(code: Node, place: Node) -> bool:
    return is_pure(code) and names_the_same_at(code, place)


def names_the_same_at(code: Node, place: Node) -> bool:
    """Whether each variable of the code is in scope at the place, and has its value by then."""
    variables = [part.variable for part in code.walk() if part.kind is Kind.NAME and part.variable]
    being_declared = set(place.ancestors())
    return all(
        next(place.declarations_of(one.name), None) is one and one not in being_declared
        for one in variables
    )


def comparisons_for(place: Node, nearby: Iterable[Node], heads: list[Span]) -> Iterator[bytes]:
    """The nearby comparisons that lie outside these heads, and mean the same at the place."""
    for node in nearby:
        is_comparison = node.operator in RELATIONS
        is_outside = is_comparison and not any(head.holds(node.span) for head in heads)
        if is_outside and means_the_same_at(node, place):
            yield node.text


def other_variables(name: Node) -> Iterator[Node]:
    """The other variables of a name's type that are in scope, nearest declaration first."""
    if (variable := name.variable) is None:
        return
    being_declared = set(name.ancestors())
    for other in name.visible_variables():
        if other is not variable and other.type == variable.type and other not in being_declared:
            yield other


def first_few(texts: Iterable[bytes], most: int) -> list[bytes]:
    """The first texts that differ from each other."""
    found: dict[bytes, None] = {}
    for text in texts:
        found[text] = None
        if len(found) == most:
            break
    return list(found)
