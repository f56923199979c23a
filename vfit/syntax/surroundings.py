"""The code near a node, and whether it could stand in that node's place."""

from collections.abc import Iterable

from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node
from vfit.syntax.tokens import ASSIGNMENTS, STEPS

_REACH = 2000
"""In bytes, before and after."""


def nearest_first(node: Node) -> list[Node]:
    at, found, pending = node.span.start, [], list(node.function.bodies)
    while pending:
        each = pending.pop()
        if each.span.start < at + _REACH and at - _REACH < each.span.end:
            found.append(each)
            pending += each.children
    return sorted(found, key=lambda each: (abs(each.span.start - at), each.span))


def is_pure(node: Node) -> bool:
    """Whether it fits on a line, and has no effect."""
    words = node.program.tokens.within(node.span)
    return (
        b"\n" not in node.text
        and (ASSIGNMENTS | STEPS).isdisjoint(words)
        and not any(
            each.kind is Kind.CALL
            or (each.kind is Kind.MACRO and (b"(" in each.text or not each.is_constant))
            for each in node.walk()
        )
        and (node.kind is not Kind.NAME or node.is_constant or node.variable is not None)
    )


def means_the_same_at(code: Node, place: Node) -> bool:
    return is_pure(code) and names_the_same_at(code, place)


def names_the_same_at(code: Node, place: Node) -> bool:
    """Whether each of its variables is in scope there, and has its value by then."""
    variables = [each.variable for each in code.walk() if each.kind is Kind.NAME and each.variable]
    visible, being_declared = place.visible_variables if variables else {}, set(place.ancestors())
    return all(visible.get(e.name) is e and e not in being_declared for e in variables)


def other_variables(name: Node) -> list[Node]:
    """Those of the same type that are in scope, nearest declaration first."""
    if (variable := name.variable) is None:
        return []
    being_declared = set(name.ancestors())
    return [
        other
        for other in name.visible_variables.values()
        if other is not variable and other.type == variable.type and other not in being_declared
    ]


def first_few(texts: Iterable[bytes], most: int) -> list[bytes]:
    """The first that differ."""
    found: dict[bytes, None] = {}
    for text in texts:
        found[text] = None
        if len(found) == most:
            break
    return list(found)
