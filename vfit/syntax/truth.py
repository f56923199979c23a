"""Works out a program's elements, and which of them are faulty after a change."""

from collections.abc import Collection, Iterable

from vfit.syntax.change import Change, Omission, Removal, Uninitializing
from vfit.syntax.kinds import CONSTRUCTS, JUMPS, LABELS, LOOPS, Kind
from vfit.syntax.node import Node
from vfit.syntax.program import Program
from vfit.syntax.specification import Specification
from vfit.syntax.tokens import Span
from vfit.tasks.truth import Element, Truth

_GROUPS = {Kind.FUNCTION, Kind.BLOCK, Kind.TRY, Kind.CATCH, Kind.COROUTINE, Kind.INCLUDE, *LABELS}


def is_executable(node: Node) -> bool:
    """Whether a statement does something of its own, apart from the statements inside it."""
    if node.continues_macro:
        return False
    if node.kind is Kind.DECLARATION:
        has_value = any(
            variable.initializer or variable.is_constructed for variable in node.variables
        )
        return has_value or node.is_structured_binding
    return node.kind is not Kind.EMPTY and node.kind not in _GROUPS


def declares_unset_local(node: Node) -> bool:
    unset = (
        variable
        for variable in node.variables
        if not variable.initializer and not variable.is_extern
    )
    return any(unset) and not node.continues_macro


class Elements:
    """The statements and the declarations of locals that lie outside a program's specification."""

    def __init__(self, program: Program, specification: Specification | None = None) -> None:
        """A project's tests are its specification, so the checks in its sources are elements."""
        self.program, is_project = program, program.compilation is not None
        self.specification = specification or Specification(program, with_checks=not is_project)
        self.nodes = list(filter(self._is_element, program.statements()))
        self._neighbours = Neighbours(program, list(filter(is_executable, self.nodes)))

    def faulty(self, change: Change) -> tuple[list[Node], bool]:
        """The faulty elements of the mutant that `change` made, and if they surround a gap."""
        tokens, at = self.program.tokens, change.removed.start
        if not isinstance(change, Omission):
            changed = []
            if change.added:
                place = tokens.span(at, at + len(change.added) - 1)
                changed = [node for node in self.nodes if node.head.overlaps(place)]
            elif 0 < at < len(tokens.words):
                changed = [node for node in self.nodes if node.head.holds(tokens.span(at - 1, at))]
            if not changed and change.removed and not change.added:
                # A statement may have lost its first words.
                changed = [node for node in self.nodes if tokens.index(node.head.start) == at]
            if changed:
                return changed, False
        found = self._neighbours.around(gap := self.program.offset_of(at))
        if isinstance(change, Removal):
            lacks_case = any(statement.is_case for statement in change.statements)
            found += self.switch_around(gap) if lacks_case else []
        return list(dict.fromkeys(found)), True

    def switch_around(self, offset: int) -> list[Node]:
        """The innermost `switch` whose body holds the gap at the offset, if it is an element."""
        path = self.program.path_to(Span(offset, offset + 1))
        switches = [node for node in path if node.kind is Kind.SWITCH and node.head.end < offset]
        return [switch for switch in switches[-1:] if switch in self.nodes]

    def truth(self, change: Change) -> Truth | None:
        """The truth of the mutant that `change` made. None if its function has no element left."""
        faulty, omission = self.faulty(change)
        if not faulty:
            return None
        omission = omission or isinstance(change, Uninitializing)
        lines = {line for node in faulty for line in self.element(node).lines}
        lines.update(self._edited_lines(change))
        elements = tuple(sorted(map(self.element, self.nodes)))
        name = faulty[0].function.name
        return Truth(name, tuple(sorted(lines)), omission, elements)

    def element(self, node: Node) -> Element:
        line = self.program.line
        return Element(line(node.head.start), line(node.head.end - 1), node.function.name)

    def _edited_lines(self, change: Change) -> list[int]:
        """The lines that lost code and are still there, such as the `} else {` of an `else if`."""
        program = self.program
        mates = change.line_mates if isinstance(change, Omission) else ()
        lines = (program.line(program.tokens.starts[mate]) for mate in mates)
        return [line for line in lines if not self.specification.touches(program.line_span(line))]

    def _is_element(self, node: Node) -> bool:
        """A variable without a value is no part of a check, whatever stands around it."""
        place = node.function.span if declares_unset_local(node) else node.head
        is_ranked = is_executable(node) or declares_unset_local(node)
        return is_ranked and not self.specification.covers(place)


class Neighbours:
    """Finds the statements just before and after a gap, as Pearson et al. (ICSE 2017) do."""

    def __init__(self, program: Program, statements: Collection[Node]) -> None:
        """Only these `statements` can be neighbours. Others are passed over."""
        self._program, self._statements = program, set(statements)

    def around(self, offset: int) -> list[Node]:
        """The neighbours of the gap in front of the token that starts at the offset."""
        path = self._program.path_to(Span(offset, offset + 1))
        holders = [node for node in path if node.is_statement and node.span.start < offset]
        included = (node for node in self._program.functions[:1] if node.is_in_other_file)
        holders = [*(function.bodies[0] for function in included), *holders]  # it has no braces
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
        return next(
            ([case] for case in inside if case in self._statements and case.kind is not Kind.DO), []
        )

    def _last(self, statements: list[Node]) -> list[Node]:
        """The statements that can run last in a sequence: after a branch or loop, several."""
        for node in reversed(statements):
            if node.kind in CONSTRUCTS:
                found = self._own(node) + [
                    last for body in node.bodies for last in self._last([body])
                ]
                found += self._ends_of_cases(node)
            else:
                found = self._own(node) or self._last(node.bodies)
            if found:
                return found
        return []

    def _ends_of_cases(self, construct: Node) -> list[Node]:
        """The jumps that end the cases of a `switch`, which are its branches."""
        inside = construct.bodies[0].bodies if construct.kind is Kind.SWITCH else []
        ends = (self._last(inside[:at]) for at, node in enumerate(inside) if node.kind is Kind.CASE)
        return [node for end in ends if _are_jumps(end) for node in end]

    def _before(self, node: Node) -> list[Node]:
        for parent in node.ancestors():
            if parent.kind is Kind.CASE:
                switch = parent.target  # it may stand in a file that includes this one
                head = (self._own(switch) or self._before(switch)) if switch else []
                return head + self._falling_into(parent)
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
                found = self._first(parent.bodies_after(node))
            if found:
                return found
            node = parent
        return []


def _are_jumps(nodes: list[Node]) -> bool:
    return all(node.kind in JUMPS for node in nodes)
