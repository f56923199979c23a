"""Works out a mutant's elements, and which of them are faulty."""

from vfit.syntax.change import Change, Omission, Uninitializing
from vfit.syntax.kinds import LABELS, Kind
from vfit.syntax.neighbours import Neighbours, Version1Neighbours
from vfit.syntax.node import Node
from vfit.syntax.program import Program
from vfit.syntax.specification import Specification
from vfit.tasks.truth import FORMAT_VERSION, Element, Truth


def is_executable(node: Node) -> bool:
    """Whether a statement does something of its own, apart from the statements inside it."""
    if node.continues_macro:
        return False
    if node.kind is Kind.DECLARATION:
        has_value = any(each.initializer or each.is_constructed for each in node.variables)
        return has_value or node.is_structured_binding
    return node.kind not in (Kind.FUNCTION, Kind.BLOCK, Kind.EMPTY, Kind.TRY, Kind.CATCH, *LABELS)


def declares_unset_local(node: Node) -> bool:
    unset = (each for each in node.variables if not each.initializer and not each.is_extern)
    return any(unset) and not node.continues_macro


class Elements:
    """The statements and the declarations of locals that lie outside a program's specification."""

    def __init__(self, program: Program, version: int = FORMAT_VERSION) -> None:
        """`version` is that of the format, whose first knew only the executable statements."""
        self.program, self.version = program, version
        self.specification = Specification(program)
        statements = [node for function in program.functions for node in function.statements()]
        self.nodes = list(
            filter(self._is_element if version > 1 else self._was_element, statements)
        )
        self._neighbours = (Neighbours if version > 1 else Version1Neighbours)(
            program, list(filter(is_executable, self.nodes))
        )

    def faulty(self, change: Change) -> tuple[list[Node], bool]:
        """For the mutant that `change` made: the faulty elements, and if they surround a gap."""
        tokens, at = self.program.tokens, change.removed.start
        if not isinstance(change, Omission):
            if change.added:
                place = tokens.span(at, at + len(change.added) - 1)
                changed = [node for node in self.nodes if node.head.overlaps(place)]
            else:
                changed = [n for n in self.nodes if n.head.holds(tokens.span(at - 1, at))]
            if not changed and change.removed and not change.added and self.version > 1:
                # A statement may have lost its first words.
                changed = [n for n in self.nodes if tokens.index(n.head.start) == at]
            if changed:
                return changed, False
        if at >= len(tokens.words):
            return [], True
        found = self._neighbours.around(tokens.starts[at], isinstance(change, Omission))
        return list(dict.fromkeys(found)), True

    def truth(self, change: Change) -> Truth | None:
        """None if the function that holds the fault has no element left."""
        faulty, omission = self.faulty(change)
        if not faulty:
            return None
        omission = omission or isinstance(change, Uninitializing)
        lines = {line for node in faulty for line in self.element(node).lines}
        lines.update(self._edited_lines(change))
        elements = tuple(sorted(map(self.element, self.nodes)))
        name = faulty[0].function.name
        return Truth(name, tuple(sorted(lines)), omission, elements, version=self.version)

    def element(self, node: Node) -> Element:
        line = self.program.line
        return Element(line(node.head.start), line(node.head.end - 1), node.function.name)

    def _edited_lines(self, change: Change) -> list[int]:
        """Those that lost code and are still there, such as the `} else {` of an `else if`."""
        program, is_new = self.program, self.version > 1
        mates = change.line_mates if isinstance(change, Omission) and is_new else ()
        lines = (program.line(program.tokens.starts[mate]) for mate in mates)
        return [line for line in lines if not self.specification.touches(program.line_span(line))]

    def _is_element(self, node: Node) -> bool:
        """A variable without a value is no part of a check, whatever stands around it."""
        place = node.function.span if declares_unset_local(node) else node.head
        is_ranked = is_executable(node) or declares_unset_local(node)
        return is_ranked and not self.specification.covers(place)

    def _was_element(self, node: Node) -> bool:
        """Version 1 did not look into a body that a macro opens, and lacked some of C++."""
        if self.program.is_cpp and (
            node.is_structured_binding
            or node.function.is_friend_or_lambda
            or any(each.kind is Kind.ATTRIBUTED for each in node.ancestors())
        ):
            return False
        is_hidden = bool(self.program.macros) and any(
            each.continues_macro
            or (
                each.parent
                and each.parent.kind is Kind.MACRO_HEAD
                and each is not each.parent.bodies[-1]
            )
            for each in (node, *node.ancestors())
        )
        return is_executable(node) and not is_hidden and not self.specification.covers(node.head)
