"""The ground truth of a fault that people made, from its fix or from its known lines."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import accumulate

from vfit.syntax.change import Change
from vfit.syntax.definitions import DEFINE, Definition, definitions_in
from vfit.syntax.hunks import hunks
from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node
from vfit.syntax.program import Program
from vfit.syntax.repair import Rejected, is_in_body
from vfit.syntax.tokens import ProgramText
from vfit.syntax.truth import Elements
from vfit.tasks.truth import Truth

_INCLUDE = re.compile(rb"#\s*include")
_BEFORE_A_STATEMENT = (b";", b"{", b"}", b")", b":", b"else", b"do")


@dataclass(frozen=True)
class RealFault:
    truth: Truth
    definitions: list[Definition]
    """Those that are elements. If there are any, a failing test need not run a faulty element."""


class NoPlace(Rejected):
    """The fix changes nothing that the buggy program has."""


def fault_from_fix(buggy: Elements, fixed: ProgramText) -> RealFault:
    """The fix may have any number of places. Raises Rejected."""
    program, omission, differs = buggy.program, True, False
    nodes, changed = list[Node](), list[Definition]()
    known = definitions_in(program)
    for old, new in hunks(program, fixed, by_statement=True):
        words = (*program.tokens.words[old.start : old.stop], *new)
        if all(map(_INCLUDE.match, words)):
            continue
        old, new = _as_whole_statements(program.tokens.words, old, new)
        _require_active(program, old)
        if in_statements := _in_statements(buggy, old, new):
            nodes += in_statements[0]
            omission &= in_statements[1]
        else:
            statements, definitions = _elsewhere(buggy, known, old, new)
            nodes, changed = nodes + statements, changed + definitions
            omission &= not (statements or definitions)
            differs = True
    if not nodes and not changed:
        same = "the two programs have the same code"
        raise NoPlace("the fix only adds definitions" if differs else same)
    return _fault(buggy, nodes, changed, known, omission)


def fault_at_lines(buggy: Elements, lines: Collection[int]) -> RealFault:
    """Raises Rejected unless each line belongs to an element or a definition."""
    known = definitions_in(buggy.program)
    nodes = [
        node for node in buggy.nodes if any(line in lines for line in buggy.element(node).lines)
    ]
    others = set(lines).difference(*(buggy.element(node).lines for node in nodes))
    changed = [
        definition for definition in known if not others.isdisjoint(definition.element.lines)
    ]
    if stray := others.difference(*(definition.element.lines for definition in changed)):
        raise Rejected(f"a faulty line holds no statement or definition: line {min(stray)}")
    found = _fault(buggy, nodes, changed, known, False)
    return replace(found, truth=replace(found.truth, lines=tuple(sorted(set(lines)))))


def _fault(
    buggy: Elements,
    nodes: list[Node],
    changed: list[Definition],
    known: list[Definition],
    omission: bool,
) -> RealFault:
    sorts = {definition.sort for definition in changed}
    faulty = [*map(buggy.element, nodes), *(definition.element for definition in changed)]
    ranked = [definition for definition in known if definition.sort in sorts]
    elements = [*map(buggy.element, buggy.nodes), *(definition.element for definition in ranked)]
    lines = tuple(sorted({line for element in faulty for line in element.lines}))
    truth = Truth(faulty[0].function, lines, omission, tuple(sorted(elements)))
    return RealFault(truth, ranked)


def _as_whole_statements(
    words: list[bytes], old: range, new: list[bytes]
) -> tuple[range, list[bytes]]:
    """A diff can show an added function as starting within a neighbour that is like it."""
    choices = [(old.start, new)]
    for step in () if old else (1, -1):
        at, added = old.start, new
        while 0 < at < len(words) and words[at - (step < 0)] == added[-(step < 0)]:
            at, added = at + step, added[step:] + added[:step]
            choices.append((at, added))
    at, added = next((choice for choice in choices if _is_whole(choice[1])), choices[0])
    return old or range(at, at), added


def _is_whole(words: list[bytes]) -> bool:
    depths = list(accumulate((word == b"{") - (word == b"}") for word in words))
    return bool(words) and words[-1] in (b";", b"}") and min(depths) >= 0 == depths[-1]


def _require_active(program: Program, old: range) -> None:
    tokens = program.tokens
    if old.start < len(tokens.words):
        first = tokens.starts[old.start]
        last = tokens.ends[old[-1]] if old else first
        if any(branch.start < first and last <= branch.end for branch in program.inactive):
            raise Rejected("a change lies in inactive code")


def _in_statements(buggy: Elements, old: range, new: list[bytes]) -> tuple[list[Node], bool] | None:
    """For a hunk of statements alone: the faulty ones, and whether they surround a gap."""
    program = buggy.program
    lost = tuple(program.tokens.words[old.start : old.stop])
    if not is_in_body(program, old) or any(word.startswith(b"#") for word in (*lost, *new)):
        return None
    nodes, is_gap = buggy.faulty(Change(range(old.start, old.start), lost))
    if not nodes:
        raise Rejected("a change lies in a function without statements")
    if not old and new[-1] not in _BEFORE_A_STATEMENT:
        start = program.tokens.starts[old.start]  # as where `int x;` becomes `long int x;`
        if continued := [node for node in buggy.nodes if node.head.start == start]:
            return continued, False
    is_declared = is_gap and b"=" not in new and _is_in_declaration(program, old)
    return None if is_declared else (nodes, is_gap)


def _elsewhere(
    buggy: Elements, known: list[Definition], old: range, new: list[bytes]
) -> tuple[list[Node], list[Definition]]:
    """What a hunk changes. A definition that it adds is faulty where the fix makes use of it."""
    tokens = buggy.program.tokens
    directives = [
        word for word in (*tokens.words[old.start : old.stop], *new) if word.startswith(b"#")
    ]
    if not all(DEFINE.match(directive) or _INCLUDE.match(directive) for directive in directives):
        raise Rejected("a change lies in a directive other than #define and #include")
    _require_new_macros_unused(tokens.words, old, new)
    code = [word for word in new if not word.startswith(b"#")]
    if {*tokens.words[old.start : old.stop], *new} == {b"}"}:
        return [], []  # a brace has moved, and the hunk at its other place has the statements
    if old:
        place = tokens.span(old[0], old[-1])
    elif code and old.start < len(tokens.words):
        is_whole = code[-1] in (b";", b"}") and not any(
            one.span.start < tokens.starts[old.start] < one.span.end for one in known
        )
        if is_whole and is_in_body(buggy.program, old):
            return buggy.faulty(Change(old, ()))[0], []
        if is_whole:
            return [], []
        place = tokens.span(old.start, old.start)
    else:
        return [], []
    nodes = [node for node in buggy.nodes if node.head.overlaps(place)]
    definitions = [definition for definition in known if definition.span.overlaps(place)]
    if not nodes and not definitions and not all(map(_INCLUDE.match, tokens.within(place))):
        raise Rejected("a change lies in no statement and no definition")
    return nodes, definitions


def _require_new_macros_unused(words: list[bytes], old: range, new: list[bytes]) -> None:
    """A new macro such as `#define int long` changes every line that has the name."""

    def defined(among: list[bytes]) -> set[bytes]:
        return {found[1] for found in map(DEFINE.match, among) if found}

    if not (defined(new) - defined(words)).isdisjoint(words[old.stop :]):
        raise Rejected("the fix adds a macro for a name that the program already uses")


def _is_in_declaration(program: Program, tokens: range) -> bool:
    path = program.path_to(program.tokens.span(tokens.start, tokens.start))
    declarations = [node for node in path if node.kind is Kind.DECLARATION]
    # Whole statements that are added in front of a declaration are no part of it.
    return any(
        tokens or node.span.start < program.tokens.starts[tokens.start] for node in declarations
    )
