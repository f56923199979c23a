"""Which branches and loops decide whether a statement runs (Ferrante, Ottenstein and Warren)."""

from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise

from vfit.syntax.kinds import CONSTRUCTS, LOOPS, Kind
from vfit.syntax.node import Node


class _At(Enum):
    START = auto()
    TEST = auto()
    """Only a branch or a loop has one."""
    END = auto()


_Point = tuple[Node, _At]


def controllers(function: Node) -> dict[Node, set[Node]]:
    """The branches and loops on which each statement is directly control dependent.

    A branch or loop stands for its condition.
    """
    successors: dict[_Point, list[_Point]] = defaultdict(list)
    for statement in function.statements():
        for source, target in _edges(statement):
            successors[source].append(target)
    points = [*successors, (function, _At.END)]
    bit = {point: 1 << at for at, point in enumerate(points)}
    # The postdominators of each point, as a set of bits.
    after = dict.fromkeys(points, -1) | {points[-1]: bit[points[-1]]}
    has_changed = True
    while has_changed:
        has_changed = False
        for point in reversed(successors):
            shared = -1
            for successor in successors[point]:
                shared &= after[successor]
            has_changed |= after[point] != shared | bit[point]
            after[point] = shared | bit[point]
    found: dict[Node, set[Node]] = defaultdict(set)
    for test in (point for point in points if point[1] is _At.TEST):
        decided = 0
        for successor in successors[test]:
            decided |= after[successor] & (~after[test] | bit[test])
        for node, at in points:
            if decided & bit[node, at] and at is (
                _At.TEST if node.kind in CONSTRUCTS else _At.START
            ):
                found[node].add(test[0])
    return found


def _edges(node: Node) -> Iterator[tuple[_Point, _Point]]:
    start, test, end = ((node, at) for at in _At)
    bodies = [((body, _At.START), (body, _At.END)) for body in node.bodies]
    if node.kind in CONSTRUCTS:
        yield start, bodies[0][0] if node.kind is Kind.DO else test
        cases = _cases_of(node)
        yield from ((test, (body, _At.START)) for body in cases or node.bodies)
        if len(bodies) < 2 and not any(case.text.startswith(b"default") for case in cases):
            yield test, end
        yield from ((last, test if node.kind in LOOPS else end) for _, last in bodies)
    elif targets := _targets_of(node):
        yield from ((start, target) for target in targets)
        yield end, targets[0]  # no run gets there, but every point must lead on
    else:
        yield from ((a[1], b[0]) for a, b in pairwise([(start, start), *bodies, (end, end)]))


def _cases_of(node: Node) -> list[Node]:
    inside = node.statements() if node.kind is Kind.SWITCH else ()
    return [label for label in inside if label.kind is Kind.CASE and label.target is node]


def _targets_of(node: Node) -> list[_Point]:
    """The points to which a statement jumps. A computed `goto` may reach any label."""
    if node.kind is Kind.GOTO:
        labels = [node.target] if node.target else node.function.labels.values()
        return [(label, _At.START) for label in labels]
    if node.kind in (Kind.BREAK, Kind.CONTINUE) and node.target:
        return [(node.target, _At.END if node.kind is Kind.BREAK else _At.TEST)]
    return [(node.function, _At.END)] if node.kind is Kind.RETURN or node.is_exit else []
