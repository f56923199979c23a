"""Probes: the small mutants of a faulty program by which mutation-based localizers test a line."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random

from clang.cindex import CursorKind

from vfit.syntax.kinds import CONSTRUCTS, Kind
from vfit.syntax.node import Node
from vfit.syntax.operators import OPERATORS, Form, Operators, Rewrite
from vfit.syntax.tokens import Tokens
from vfit.syntax.truth import Elements
from vfit.tasks.edit import Edit

_AROUND_ONE_VALUE = (
    CursorKind.CXX_CONST_CAST_EXPR,
    CursorKind.CXX_DYNAMIC_CAST_EXPR,
    CursorKind.CXX_REINTERPRET_CAST_EXPR,
    CursorKind.CXX_THROW_EXPR,
)
_AFTER_CAPTURES = {(b"]", b"("), (b"]", b"{"), (b"]", b"mutable")}


@dataclass(frozen=True)
class Probe:
    operator: str
    edit: Edit
    node: Node = field(compare=False)
    """The node that the probe replaces."""
    form: Form | None = field(compare=False)


class Probes:
    def __init__(self, elements: Elements, seed: int) -> None:
        self._program, self._specification = elements.program, elements.specification
        self._seed = seed
        self.statements: dict[int, list[Node]] = defaultdict(list)
        """The elements and the statements of their lambdas, by the line on which they start."""
        for element in elements.nodes:
            for node in element, *_in_lambdas(element):
                self.statements[self._program.line(node.head.start)].append(node)

    def on(self, line: int, operators: Operators = OPERATORS) -> list[Probe]:
        """The probes of a line, in a seeded order that depends on no other line."""
        random = Random(f"{self._seed} {line}")
        found: dict[Edit, Probe] = {}
        for node in self.editable_on(line):
            for probe in self._of(node, operators, random):
                found.setdefault(probe.edit, probe)
        probes = list(found.values())
        random.shuffle(probes)
        return probes

    def editable_on(self, line: int) -> Iterator[Node]:
        """The statements and expressions of a line that are no part of the specification."""
        for node in (node for statement in self.statements[line] for node in _parts(statement)):
            words = self._program.tokens.within(node.span)
            has_directive = any(word.startswith(b"#") for word in words)
            if not (has_directive or self._specification.covers(node.span)):
                yield node

    def _of(self, node: Node, operators: Operators, random: Random) -> Iterator[Probe]:
        words = self._program.tokens.within(node.span)
        for name, operator in operators.items():
            for rewrite in operator(node, random):
                if self._is_allowed(rewrite, node, words):
                    span, text = rewrite.replaced or node.span, self._spaced(node, rewrite.text)
                    yield Probe(name, Edit(span.start, span.end, text), node, rewrite.form)

    def _is_allowed(self, rewrite: Rewrite, node: Node, words: list[bytes]) -> bool:
        """A probe must differ from the code, and neither change the specification nor copy it."""
        specification, new = self._specification, Tokens(rewrite.text).words
        return (
            new != words
            and not specification.touches(rewrite.lost or node.span)
            and not any(map(specification.is_named_by, set(new).difference(words)))
        )

    def _spaced(self, node: Node, text: bytes) -> bytes:
        """The text with a blank in front where `return(x)` would become `return0`."""
        before = self._program.text[node.span.start - 1 : node.span.start]
        return b" " + text if before.isalnum() or before in b"+-" else text


def _in_lambdas(statement: Node) -> Iterator[Node]:
    program = statement.program
    if not program.is_cpp or _AFTER_CAPTURES.isdisjoint(
        pairwise(program.tokens.within(statement.head))
    ):
        return
    heads = (child for child in statement.children if child not in statement.bodies)
    for node in (node for head in heads for node in head.walk()):
        if node.cursor.kind is CursorKind.LAMBDA_EXPR and node.children:
            inner = node.children[-1].statements()
            yield from (one for one in inner if one.kind in CONSTRUCTS or not one.bodies)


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
        if node.is_constructed and node.is_automatic:
            made = (child for child in node.children[-1:] if child.kind is Kind.CALL)
            return [argument for call in made for argument in call.children]
        return [node.initializer] if node.initializer and node.is_automatic else []
    if node.kind is Kind.DECLARATION:
        return node.variables
    if node.kind is Kind.CAST or node.cursor.kind in _AROUND_ONE_VALUE:
        return node.children[-1:]
    if node.kind is Kind.RANGE_FOR:
        return [child for child in node.children[-2:-1] if child.kind is not Kind.VARIABLE]
    if node.kind is Kind.OTHER:
        return (
            node.children[-1:]
            if node.parent and node.parent.kind is Kind.LIST and node.text.startswith((b".", b"["))
            else []
        )
    if node.kind in (Kind.MACRO_HEAD, Kind.GOTO, Kind.NEW):
        return []
    return [child for child in node.children if child not in node.bodies]
