"""Finds the statements just before and just after a gap, as Pearson et al. (ICSE 2017) do."""

from collections.abc import Collection, Iterable

from vfit.syntax.kinds import CONSTRUCTS, JUMPS, LOOPS, Kind
from vfit.syntax.node import Node
from vfit.syntax.program import Program
from vfit.syntax.tokens import Span


class Neighbours:
    """It goes by Clang's statements, so that directives and inactive code play no part."""

    def __init__(self, program: Program, statements: Collection[Node]) -> None:
        """Only these `statements` can be neighbours. Others are passed over."""
        self._program, self._statements = program, set(statements)

    def around(self, offset: int, is_between_statements: bool) -> list[Node]:
        """Of the gap in front of the token that starts there."""
        path = self._program.path_to(Span(offset, offset + 1))
        holders = [node for node in path if node.is_statement and node.span.start < offset]
        if not holders:
            return []
        holder = holders[-1]
        earlier = [node for node in holder.bodies if node.span.start < offset]
        later = holder.bodies[len(earlier) :]
        if holder.kind in CONSTRUCTS and holder.head.start < offset < holder.head.end:
            return self._at_start_of(holder)
        if later and not self._program.text.startswith(b"else", offset, later[0].span.start):
            return self._at_start_of(later[0])
        if holder.kind is Kind.BLOCK:
            return self._at_end_of(holder)
        if earlier:
            return self._last(earlier[-1:]) + self._after(earlier[-1])
        return self._at_start_of(holder)

    def _at_start_of(self, node: Node) -> list[Node]:
        return self._before(node) + (self._first([node]) or self._after(node))

    def _at_end_of(self, block: Node) -> list[Node]:
        return (self._last(block.bodies) or self._before(block)) + self._after(block)

    def _own(self, node: Node) -> list[Node]:
        return [node] if node in self._statements else []

    def _first(self, statements: Iterable[Node]) -> list[Node]:
        inside = (node for statement in statements for node in statement.statements())
        # The head of a `do` comes after its body.
        return next(([n] for n in inside if n in self._statements and n.kind is not Kind.DO), [])

    def _last(self, statements: list[Node]) -> list[Node]:
        """Those that can run last in a sequence: after a branch or loop, several."""
        for node in reversed(statements):
            if node.kind in CONSTRUCTS:
                found = self._own(node) + [e for body in node.bodies for e in self._last([body])]
                found += self._ends_of_cases(node)
            else:
                found = self._own(node) or self._last(node.bodies)
            if found:
                return found
        return []

    def _ends_of_cases(self, construct: Node) -> list[Node]:
        """The jumps that end the cases of a `switch`, which are its branches."""
        inside = construct.bodies[0].bodies if construct.kind is Kind.SWITCH else []
        ends = (self._last(inside[:at]) for at, e in enumerate(inside) if e.kind is Kind.CASE)
        return [node for end in ends if _are_jumps(end) for node in end]

    def _before(self, node: Node) -> list[Node]:
        for parent in node.ancestors():
            if parent.kind is Kind.CASE:
                switch = next(each for each in parent.ancestors() if each.kind is Kind.SWITCH)
                return (self._own(switch) or self._before(switch)) + self._falling_into(parent)
            if parent.kind is Kind.BLOCK:
                found = self._last(parent.bodies[: parent.bodies.index(node)])
            else:
                found = self._own(parent) if parent.kind is not Kind.DO else []
            if found:
                return found
            node = parent
        return []

    def _falling_into(self, case: Node) -> list[Node]:
        """The end of the case above, unless that is a jump."""
        block = case.labelled.parent
        above = self._last(block.bodies[: block.bodies.index(case.labelled)]) if block else []
        return [] if _are_jumps(above) else above

    def _after(self, node: Node) -> list[Node]:
        for parent in node.ancestors():
            found = self._own(parent) if parent.kind in LOOPS else []
            if parent.kind is Kind.BLOCK:
                found = self._first(parent.bodies[parent.bodies.index(node) + 1 :])
            if found:
                return found
            node = parent
        return []


def _are_jumps(nodes: list[Node]) -> bool:
    return all(node.kind in JUMPS for node in nodes)


class Version1Neighbours(Neighbours):
    """As format version 1 has them. It takes a directive for the end of a block."""

    def around(self, offset: int, is_between_statements: bool) -> list[Node]:
        tokens = self._program.tokens
        token = tokens.span(tokens.index(offset), tokens.index(offset))
        path = [node for node in self._program.path_to(token) if node.is_statement]
        if not path:
            return []
        starting = [node for node in path if node.span.start == offset]
        node = starting[0] if starting and is_between_statements else path[-1]
        is_end = node.kind is Kind.BLOCK and not starting
        return self._at_end_of(node) if is_end else self._at_start_of(node)

    def _ends_of_cases(self, construct: Node) -> list[Node]:
        return []

    def _falling_into(self, case: Node) -> list[Node]:
        return []
