"""Works out a mutant's elements, and which of them are faulty."""

from collections.abc import Iterable

from vfit.syntax.change import Change, Removal, Unguarding, Uninitializing
from vfit.syntax.kinds import CONSTRUCTS, LABELS, LOOPS, Kind
from vfit.syntax.node import Node
from vfit.syntax.program import Program
from vfit.syntax.specification import Specification
from vfit.tasks.truth import Element, Truth


def is_executable(node: Node) -> bool:
    """Whether a statement does something of its own, apart from the statements inside it."""
    if node.kind is Kind.DECLARATION:
        return any(each.initializer or each.is_constructed for each in node.variables)
    return node.kind not in (Kind.FUNCTION, Kind.BLOCK, Kind.EMPTY, Kind.TRY, Kind.CATCH, *LABELS)


class Elements:
    """The executable statements of a program that lie outside its specification."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.specification = Specification(program)
        self.nodes = [
            node
            for function in program.functions
            for node in function.statements()
            if is_executable(node) and not self.specification.covers(node.head)
        ]
        self._members = set(self.nodes)

    def faulty(self, change: Change) -> tuple[list[Node], bool]:
        """For the mutant that `change` made: the faulty elements, and if they surround a gap."""
        tokens, at = self.program.tokens, change.removed.start
        if not isinstance(change, Removal | Unguarding):
            if change.added:
                place = tokens.span(at, at + len(change.added) - 1)
                changed = [node for node in self.nodes if node.head.overlaps(place)]
            else:
                changed = [n for n in self.nodes if n.head.holds(tokens.span(at - 1, at))]
            if changed:
                return changed, False
        return self._around(at, inside=not isinstance(change, Removal | Unguarding)), True

    def truth(self, change: Change) -> Truth | None:
        """None if the function that holds the fault has no element left."""
        faulty, omission = self.faulty(change)
        if not faulty:
            return None
        lines = sorted({line for node in faulty for line in self.element(node).lines})
        omission = omission or isinstance(change, Uninitializing)
        elements = tuple(sorted(map(self.element, self.nodes)))
        return Truth(faulty[0].function.name, tuple(lines), omission, elements)

    def element(self, node: Node) -> Element:
        line = self.program.line
        return Element(line(node.head.start), line(node.head.end - 1), node.function.name)

    def _around(self, index: int, inside: bool) -> list[Node]:
        """The elements just before and just after the gap in front of a token."""
        tokens = self.program.tokens
        if index >= len(tokens.words):
            return []
        token = tokens.span(index, index)
        path = [node for node in self.program.path_to(token) if node.is_statement]
        if not path:
            return []
        starting = [node for node in path if node.span.start == token.start]
        node = starting[0] if starting and not inside else path[-1]
        if node.kind is Kind.BLOCK and not starting:  # the gap ends the block
            found = (self._last(node.bodies) or self._before(node)) + self._after(node)
        else:
            found = self._before(node) + (self._first([node]) or self._after(node))
        return list(dict.fromkeys(found))

    def _own(self, node: Node) -> list[Node]:
        return [node] if node in self._members else []

    def _first(self, statements: Iterable[Node]) -> list[Node]:
        inside = (node for statement in statements for node in statement.statements())
        # The head of a `do` comes after its body.
        return next(([n] for n in inside if n in self._members and n.kind is not Kind.DO), [])

    def _last(self, statements: list[Node]) -> list[Node]:
        """The elements that can run last in a sequence: after a branch or loop, several."""
        for node in reversed(statements):
            if node.kind in CONSTRUCTS:
                found = self._own(node) + [e for body in node.bodies for e in self._last([body])]
            else:
                found = self._own(node) or self._last(node.bodies)
            if found:
                return found
        return []

    def _before(self, node: Node) -> list[Node]:
        for parent in node.ancestors():
            if parent.kind is Kind.CASE:
                switch = next(each for each in parent.ancestors() if each.kind is Kind.SWITCH)
                return self._own(switch) or self._before(switch)
            if parent.kind is Kind.BLOCK:
                found = self._last(parent.bodies[: parent.bodies.index(node)])
            else:
                found = self._own(parent) if parent.kind is not Kind.DO else []
            if found:
                return found
            node = parent
        return []

    def _after(self, node: Node) -> list[Node]:
        for parent in node.ancestors():
            found = self._own(parent) if parent.kind in LOOPS else []
            if parent.kind is Kind.BLOCK:
                found = self._first(parent.bodies[parent.bodies.index(node) + 1 :])
            if found:
                return found
            node = parent
        return []
