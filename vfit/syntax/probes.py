"""Probes: the small mutants of a faulty program by which mutation-based localizers test a line."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from vfit.syntax.kinds import CONSTRUCTS, Kind
from vfit.syntax.node import Node
from vfit.syntax.operators import OPERATORS, Form
from vfit.syntax.tokens import Tokens
from vfit.syntax.truth import Elements
from vfit.tasks.edit import Edit


@dataclass(frozen=True)
class Probe:
    operator: str
    edit: Edit
    node: Node = field(compare=False)
    """The one that it replaces."""
    form: Form | None = field(compare=False)


class Probes:
    def __init__(self, elements: Elements, seed: int) -> None:
        self._program, self._specification = elements.program, elements.specification
        self._seed = seed
        self.statements: dict[int, list[Node]] = defaultdict(list)
        """The elements, by the line on which they start."""
        for node in elements.nodes:
            self.statements[self._program.line(node.head.start)].append(node)

    def on(self, line: int) -> list[Probe]:
        """All of a line, in a seeded order that depends on no other line."""
        random = Random(f"{self._seed} {line}")
        found: dict[Edit, Probe] = {}
        for statement in self.statements[line]:
            for node in _parts(statement):
                for probe in self._of(node, random):
                    found.setdefault(probe.edit, probe)
        probes = list(found.values())
        random.shuffle(probes)
        return probes

    def _of(self, node: Node, random: Random) -> Iterator[Probe]:
        words = self._program.tokens.within(node.span)
        if self._specification.covers(node.span) or any(word.startswith(b"#") for word in words):
            return
        for name, operator in OPERATORS.items():
            for rewrite in operator(node, random):
                is_new = Tokens(rewrite.text).words != words
                if is_new and not self._specification.touches(rewrite.lost or node.span):
                    text = self._spaced(node, rewrite.text)
                    yield Probe(
                        name, Edit(node.span.start, node.span.end, text), node, rewrite.form
                    )

    def _spaced(self, node: Node, text: bytes) -> bytes:
        """Lest `return(x)` become `return0`."""
        before = self._program.text[node.span.start - 1 : node.span.start]
        return b" " + text if before.isalnum() or before in b"+-" else text


def _parts(statement: Node) -> Iterator[Node]:
    """The statement, and the expressions that it evaluates itself when it runs."""
    pending = [statement]
    while pending:
        node = pending.pop()
        if node.kind is not Kind.VARIABLE and node.kind not in CONSTRUCTS:
            yield node
        pending.extend(reversed(_evaluated(node)))


def _evaluated(node: Node) -> list[Node]:
    """Types, designators and the operand of `sizeof` must stay constant."""
    if node.kind is Kind.VARIABLE:
        return [node.initializer] if node.initializer and node.is_automatic else []
    if node.kind is Kind.DECLARATION:
        return node.variables
    if node.kind is Kind.CAST:
        return node.children[-1:]
    if node.kind is Kind.OTHER:
        return (
            node.children[-1:]
            if node.parent and node.parent.kind is Kind.LIST and node.text.startswith((b".", b"["))
            else []
        )
    if node.kind in (Kind.MACRO_HEAD, Kind.RANGE_FOR, Kind.GOTO, Kind.NEW):
        return []
    return [child for child in node.children if child not in node.bodies]
