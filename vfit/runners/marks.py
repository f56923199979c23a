"""The places at which a run is observed: statements, declarations and short-circuit operands."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from vfit.runners.single_file.run import Run
from vfit.syntax.kinds import CONSTRUCTS, JUMPS, LABELS, LOOPS, Kind
from vfit.syntax.node import Node
from vfit.syntax.program import Program
from vfit.syntax.tokens import LOGICAL, Span
from vfit.syntax.truth import declares_unset_local, is_executable


class Marks:
    """Numbered from 0: the executable statements, the other declarations of locals, and then the
    operands, which only guide the search. Only the first count as steps.

    They are set in the source, not by the compiler, so that a step, a line and a block mean the
    same in the base and in every mutant, switched or not.
    """

    def __init__(self, program: Program) -> None:
        self.program = program
        statements = [node for function in program.functions for node in function.statements()]
        self._executable = list(filter(is_executable, statements))
        self.statements = self._executable + [
            node for node in statements if declares_unset_local(node) and not is_executable(node)
        ]
        self.operands = [operand for node in self._executable for operand in _operands(node)]
        self.at = {node.head.start: mark for mark, node in enumerate(self.statements)}
        """The mark of the statement whose head starts at an offset."""
        self.touching = cache(self._touching)

    def __len__(self) -> int:
        return len(self.statements) + len(self.operands)

    def _touching(self, span: Span) -> list[int]:
        """The marks of the statements whose head the span overlaps."""
        tokens = self.program.tokens
        starts = tokens.starts[tokens.index(span.start) : tokens.index(span.end)]
        around = [node.head for node in self.program.path_to(span) if node.is_statement][-1:]
        starts += [head.start for head in around if head.holds(span)]
        return sorted({self.at[start] for start in starts if start in self.at})

    def line(self, mark: int) -> int:
        return self.program.line(self.statements[mark].head.start)

    def frames(self, stack: Iterable[int]) -> list[tuple[str, int]]:
        """The function and the line of each mark."""
        return [(self.statements[mark].function.name, self.line(mark)) for mark in stack]

    def lines(self, run: Run) -> set[int]:
        """The physical lines that a run covered."""
        heads = (node.head for node, hit in zip(self.statements, run.hits, strict=False) if hit)
        line = self.program.line
        return {
            number for head in heads for number in range(line(head.start), line(head.end - 1) + 1)
        }

    @cached_property
    def block_marks(self) -> list[list[int]]:
        """Per basic block, its marks, which are consecutive."""
        blocks: list[list[int]] = []
        for mark, node in enumerate(self._executable):
            if mark == 0 or not _follows(node, self.statements[mark - 1]):
                blocks.append([])
            blocks[-1].append(mark)
        return blocks


def _follows(node: Node, previous: Node) -> bool:
    """Whether `previous` leads to `node` alone, and nothing else does."""
    if node.kind in LOOPS or previous.kind in CONSTRUCTS | JUMPS:
        return False
    return _enclosure(node) is _enclosure(previous) or (
        _enclosure(previous).kind in LABELS and _enclosure(previous.labelled) is _enclosure(node)
    )


def _enclosure(node: Node) -> Node:
    """The label in front of it, or else the branch, loop body or function that holds it."""
    while node.parent is not None and node.parent.kind is Kind.BLOCK:
        node = node.parent
    return node.parent if node.parent is not None and node.parent.kind in LABELS else node


def _operands(statement: Node) -> Iterator[Node]:
    program = statement.program
    if set(LOGICAL).isdisjoint(program.tokens.within(statement.head)):
        return
    if statement.kind is Kind.DECLARATION:
        roots = [v.initializer for v in statement.variables if v.initializer and v.is_automatic]
    else:
        roots = [child for child in statement.children if child not in statement.bodies]
    for node in (node for root in roots for node in root.walk()):
        if node.operator in LOGICAL and not node.is_constant:
            operand = node.children[1]
            # An unparenthesized macro at the end could hold further operators.
            if program.macro_at(operand.span.end - 1) is None:
                yield operand
