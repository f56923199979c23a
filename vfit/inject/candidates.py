"""Turns fault types into the numbered edits of one program, alone or combined."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from itertools import accumulate, pairwise
from random import Random

from vfit.inject import pieces, spatch
from vfit.inject.actions import edits_of
from vfit.inject.conditions import CONDITIONS
from vfit.inject.plain_patch import PlainPatch
from vfit.inject.spatch import SpatchInput, is_easily_misread
from vfit.inject.spec import FaultType, Requirement, Rule
from vfit.syntax.change import Change, Unguarding, classify, place_of
from vfit.syntax.injected_truth import Guards
from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node
from vfit.syntax.program import Program
from vfit.syntax.specification import Specification
from vfit.syntax.tokens import Span
from vfit.tasks.edit import Edit
from vfit.tasks.fault import SEVERAL

Injector = FaultType | PlainPatch

MOST_FAULTS = 5
_DRAWS_PER_FAULT = 20


@dataclass(frozen=True)
class Candidate:
    fault_type: str
    number: int
    """The edit's place among those of its type in source order, from 1. Late ones come last."""
    edit: Edit
    change: Change
    duplicate_of: str | None
    """The earlier candidate that gives the same tokens."""
    unguards_a_check: bool = False
    """A candidate that takes a check's guard away changes the specification, and gives no task."""
    parts: tuple["Candidate", ...] = ()
    """The single faults that a combined candidate has, in source order."""
    is_late: bool = False
    """Whether a late rule of its spec made it."""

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
    """Each run of spatch serves all specs."""
    specification = Specification(program)
    fault_types = [injector for injector in injectors if isinstance(injector, FaultType)]
    given, matches, unparsed = _match(fault_types, program, specification)
    mutant_key, guards = _MutantKeys(program), Guards(program, specification)
    first_with: dict[int, str] = {}
    candidates = []
    for injector in injectors:
        if isinstance(injector, PlainPatch):
            is_late = dict.fromkeys(injector.edits(program, given), False)
        else:  # an edit that another rule makes too is not late
            is_late = dict(sorted(_edits(injector, given, matches, program), reverse=True))
        allowed = [
            (edit, change)
            for edit in sorted(is_late, key=lambda edit: (is_late[edit], edit))
            if (change := classify(program, edit)) and _is_allowed(change, program, specification)
        ]
        for number, (edit, change) in enumerate(allowed, 1):
            key, unguards = mutant_key(change), guards.are_weakened_by(change)
            candidates.append(
                Candidate(
                    injector.name,
                    number,
                    edit,
                    change,
                    first_with.get(key),
                    unguards,
                    is_late=is_late[edit],
                )
            )
            first_with.setdefault(key, candidates[-1].name)
    return Injection(candidates, [function.name for function in unparsed])


def family_edits(program: Program, candidates: Sequence[Candidate]) -> dict[str, str]:
    """A hash for each candidate's name, which the same edit also has in a near-copy of the program.

    The hash takes in the function, the statement's head, the change, and which such edit it is.
    """
    tokens, seen, keys = program.tokens, Counter[bytes](), {}
    for candidate in sorted(candidates, key=lambda candidate: candidate.edit):
        place = place_of(candidate.change, program)
        path = program.path_to(Span(place.start, place.start + 1))
        head = [node for node in path if node.is_statement][-1].head
        removed = tokens.words[candidate.change.removed.start : candidate.change.removed.stop]
        parts = [path[0].name.encode()], tokens.within(head)[:200], removed, candidate.change.added
        what = hashlib.sha256(b"\0".join(map(b" ".join, parts))).digest()
        seen[what] += candidate.duplicate_of is None
        keys[candidate.name] = hashlib.sha256(what + b"%d" % seen[what]).hexdigest()[:12]
    return keys


def _match(
    fault_types: Sequence[FaultType], program: Program, specification: Specification
) -> tuple[SpatchInput, pieces.Matches, list[Node]]:
    """Coccinelle's input and matches, and the functions that it failed to parse at two tries."""
    patch = mutate_patch(fault_types)
    are_local = all(pieces.is_local(rule) for one in fault_types for rule in one.rules)
    parsed: list[Span] | None = None
    while True:
        given = SpatchInput(program, parsed)
        matches = pieces.matches(patch, given.text, cuts_functions=are_local)
        names = {given.in_source(name) for (name,) in matches[pieces.PARSED]}
        starts = {name.start for name in names if name}
        unparsed = [
            function
            for function in program.functions
            if function.name_span.start not in starts and not specification.covers(function.span)
        ]
        doubtful = {*unparsed, *filter(is_easily_misread, program.functions)}
        if not doubtful or parsed is not None:
            return given, matches, unparsed
        parsed = [function.span for function in program.functions if function not in doubtful]


def _edits(
    fault_type: FaultType, given: SpatchInput, matches: pieces.Matches, program: Program
) -> Iterator[tuple[Edit, bool]]:
    """Each edit, and whether its rule is late."""
    for index, rule in enumerate(fault_type.rules):
        for places in sorted(matches.get(f"fault_{fault_type.name}_{index}", ()), key=_first_start):
            spans = zip(rule.positions, map(given.in_source, places), strict=True)
            # A match without a node lies in a macro or in its argument.
            match = {name: node for name, at in spans if at and (node := _node_at(at, program))}
            if len(match) == len(places) and not _unmet(rule, match):
                for action in rule.actions:
                    yield from ((edit, rule.is_late) for edit in edits_of(action, match))


def why_no_edit(fault_type: FaultType, program: Program) -> str:
    """How far the rules of a fault type get in a program in which they give no candidate."""
    given, matches, _ = _match([fault_type], program, Specification(program))
    reasons = ["its pattern matches nothing"]
    for index, rule in enumerate(fault_type.rules):
        for places in matches.get(f"fault_{fault_type.name}_{index}", ()):
            spans = dict(zip(rule.positions, map(given.in_source, places), strict=True))
            match = {
                name: node for name, at in spans.items() if at and (node := _node_at(at, program))
            }
            if lost := [name for name in spans if name not in match]:
                reasons.append(f"@{lost[0]} names no node of a statement")
            elif unmet := _unmet(rule, match):
                reasons.append(f"@{unmet.at} is {'not ' if unmet.holds else ''}{unmet.condition}")
            else:
                return "its edits change nothing there, or would change the specification"
    return reasons[-1]


def _first_start(places: Sequence[Span]) -> int:
    """An order in which each node is found near the one before."""
    return places[0].start if places else 0


def _unmet(rule: Rule, match: dict[str, Node]) -> Requirement | None:
    needs = rule.requirements
    return next(
        (one for one in needs if CONDITIONS[one.condition](match[one.at]) != one.holds), None
    )


def _node_at(span: Span, program: Program) -> Node | None:
    """The node that a position stands for: by its extent, or its name, operator or keyword."""
    path = program.path_to(span)
    for node in reversed(path):
        if span in (node.span, node.operator_span) or (node.is_statement and node.whole == span):
            return node if node.statement else None
        if node.kind is Kind.VARIABLE and node.name_span == span:
            return node
    if path and path[-1].statement and _is_sign_of(path[-1], span):
        return path[-1]
    keyword = bool(path) and path[-1].is_statement and path[-1].span.start == span.start
    return path[-1] if keyword and path[-1].kind is not Kind.MACRO else None


def _is_sign_of(node: Node, span: Span) -> bool:
    """Whether the span is the operator of a unary operation, or the `?` or `:` of a conditional."""
    is_between = not any(child.span.overlaps(span) for child in node.children)
    return node.kind in (Kind.UNARY, Kind.CONDITIONAL) and is_between


def _is_allowed(change: Change, program: Program, specification: Specification) -> bool:
    """Whether a change stays in a function's body, clear of the specification and of directives."""
    lost = change.lost(program.tokens)
    path = program.path_to(Span(lost[0].start, lost[-1].end))
    added = () if isinstance(change, Unguarding) else change.added
    return (
        any(node.is_statement for node in path)
        and not any(map(specification.touches, lost))
        and not any(map(specification.is_named_by, added))
        and not program.tokens.has_directive(change.removed)
    )


class _MutantKeys:
    """Gives two changes the same key if their mutants have the same tokens.

    The key is the difference between the polynomial hashes of the mutant and the base, which costs
    no more than the change is long.
    """

    _PRIME, _BASE = 2**127 - 1, 0x9E3779B97F4A7C15F39CC0605CEDC835

    def __init__(self, program: Program) -> None:
        self._tokens = program.tokens
        self._number_of = cache(lambda word: int.from_bytes(hashlib.sha256(word).digest()[:15]))
        self._prefixes = list(accumulate(program.tokens.words, self._extended, initial=0))

    def __call__(self, change: Change) -> int:
        start, stop = change.removed.start, change.removed.stop
        prefixes = self._prefixes
        if isinstance(change, Unguarding):  # what it adds is a run of the base, and may be long
            kept = self._tokens.range(change.kept)
            added = self._shifted(prefixes[start] - prefixes[kept.start], len(kept))
            added += prefixes[kept.stop]
        else:
            added = reduce(self._extended, change.added, prefixes[start])
        return self._shifted(added - prefixes[stop], len(prefixes) - stop)

    def _shifted(self, value: int, tokens: int) -> int:
        return value * pow(self._BASE, tokens, self._PRIME) % self._PRIME

    def _extended(self, prefix: int, word: bytes) -> int:
        return (prefix * self._BASE + self._number_of(word)) % self._PRIME


def combinations(
    program: Program, singles: Sequence[Candidate], size: int, random: Random
) -> list[Candidate]:
    """A sample, numbered as it is drawn. There are none unless enough functions have candidates."""
    function_of = {single.name: _function_of(single, program) for single in singles}
    found: dict[Edit, tuple[Candidate, ...]] = {}
    for _ in range(_DRAWS_PER_FAULT * size):
        shuffled = random.sample(singles, len(singles))
        chosen = {function_of[single.name]: single for single in shuffled}
        if len(chosen) >= size:
            parts = tuple(sorted(list(chosen.values())[:size], key=lambda part: part.edit))
            found.setdefault(_joined([part.edit for part in parts], program.text), parts)
    return [
        Candidate(f"{SEVERAL}{size}", number, edit, change, None, parts=parts)
        for number, (edit, parts) in enumerate(found.items(), 1)
        if (change := classify(program, edit))
    ]


def _function_of(candidate: Candidate, program: Program) -> str:
    return program.path_to(candidate.change.lost(program.tokens)[0])[0].name


def _joined(edits: Sequence[Edit], text: bytes) -> Edit:
    later = (text[one.end : other.start] + other.replacement for one, other in pairwise(edits))
    return Edit(edits[0].start, edits[-1].end, b"".join([edits[0].replacement, *later]))
