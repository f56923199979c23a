"""From fault types to the numbered edits of one program."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from vfit.inject import spatch
from vfit.inject.actions import edits_of
from vfit.inject.conditions import CONDITIONS
from vfit.inject.plain_patch import PlainPatch
from vfit.inject.spec import FaultType, Rule
from vfit.syntax.change import Change, Unguarding, classify
from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node
from vfit.syntax.program import Program
from vfit.syntax.specification import Specification
from vfit.syntax.tokens import Span
from vfit.tasks.edit import Edit

Injector = FaultType | PlainPatch


@dataclass(frozen=True)
class Candidate:
    fault_type: str
    number: int
    """Counts the edits of its type in source order, from 1."""
    edit: Edit
    change: Change
    duplicate_of: str | None
    """The earlier candidate that gives the same tokens."""

    @property
    def name(self) -> str:
        return f"{self.fault_type}_{self.number}"


@dataclass(frozen=True)
class Injection:
    candidates: list[Candidate]
    unparsed: list[str]
    """The functions outside the specification that Coccinelle could not parse."""


def mutate_patch(fault_types: Sequence[FaultType]) -> str:
    return spatch.render("mutate.cocci.j2", fault_types=fault_types)


def inject(program: Program, injectors: Sequence[Injector]) -> Injection:
    """One run of spatch serves all specs."""
    specification = Specification(program)
    report = spatch.run(mutate_patch([i for i in injectors if isinstance(i, FaultType)]), program)
    mutant_key = _MutantKeys(program)
    first_with: dict[bytes, str] = {}
    candidates = []
    for injector in injectors:
        if isinstance(injector, PlainPatch):
            edits = injector.edits(program)
        else:
            edits = list(_edits(injector, report, program))
        changes = [(edit, classify(program, edit)) for edit in dict.fromkeys(edits)]
        allowed = [(e, c) for e, c in changes if c and _is_allowed(c, program, specification)]
        allowed.sort(key=lambda pair: pair[0])
        for number, (edit, change) in enumerate(allowed, 1):
            key = mutant_key(change)
            candidates.append(Candidate(injector.name, number, edit, change, first_with.get(key)))
            first_with.setdefault(key, candidates[-1].name)
    parsed = {name.start for (name,) in report.matches.get("parsed", [])}
    unparsed = [
        function.name
        for function in program.functions
        if function.name_span.start not in parsed and not specification.covers(function.span)
    ]
    return Injection(candidates, unparsed)


def _edits(fault_type: FaultType, report: spatch.Report, program: Program) -> Iterator[Edit]:
    for index, rule in enumerate(fault_type.rules):
        for spans in report.matches.get(f"fault_{fault_type.name}_{index}", []):
            nodes = {
                name: _node_at(span, program)
                for name, span in zip(rule.positions, spans, strict=True)
            }
            # A match without a node lies in a macro's argument or an inactive #if branch.
            match = {name: node for name, node in nodes.items() if node is not None}
            if len(match) == len(nodes) and _meets(rule, match):
                for action in rule.actions:
                    yield from edits_of(action, match)


def _meets(rule: Rule, match: dict[str, Node]) -> bool:
    return all(CONDITIONS[r.condition](match[r.at]) == r.holds for r in rule.requirements)


def _node_at(span: Span, program: Program) -> Node | None:
    """The node that a position stands for: by its extent, or its name, operator or keyword."""
    path = program.path_to(span)
    for node in reversed(path):
        if span in (node.span, node.operator_span) or (node.is_statement and node.whole == span):
            return node if node.statement else None
        if node.kind is Kind.VARIABLE and node.name_span == span:
            return node
    keyword = bool(path) and path[-1].is_statement and path[-1].span.start == span.start
    return path[-1] if keyword and path[-1].kind is not Kind.MACRO else None


def _is_allowed(change: Change, program: Program, specification: Specification) -> bool:
    """Whether it stays in a function's body, clear of the specification and of directives."""
    lost = change.lost(program.tokens)
    path = program.path_to(Span(lost[0].start, lost[-1].end))
    removed = program.tokens.words[change.removed.start : change.removed.stop]
    added = () if isinstance(change, Unguarding) else change.added
    return (
        any(node.is_statement for node in path)
        and not any(map(specification.touches, lost))
        and not any(map(specification.is_named_by, added))
        and not any(word.startswith(b"#") for word in removed)
    )


class _MutantKeys:
    """Equal for two changes exactly if their mutants have the same tokens."""

    def __init__(self, program: Program) -> None:
        self._joined = memoryview(b"".join(word + b"\0" for word in program.tokens.words))
        self._offsets = [0, *accumulate(len(word) + 1 for word in program.tokens.words)]

    def __call__(self, change: Change) -> bytes:
        digest = hashlib.sha256(self._joined[: self._offsets[change.removed.start]])
        digest.update(b"".join(word + b"\0" for word in change.added))
        digest.update(self._joined[self._offsets[change.removed.stop] :])
        return digest.digest()
