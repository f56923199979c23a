"""The ground truth of a fault that people made, from its fix or from its known lines."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import NamedTuple

from vfit.syntax.change import Change
from vfit.syntax.definitions import Definition, definitions_of
from vfit.syntax.hunks import hunks
from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node
from vfit.syntax.program import Program
from vfit.syntax.repair import Rejected, is_in_body
from vfit.syntax.tokens import CONDITIONAL, ProgramText, Span
from vfit.syntax.truth import Elements
from vfit.tasks.truth import Element, Truth

_DEFINE = re.compile(rb"#\s*define\s+([\w$]+)")
_INCLUDE = re.compile(rb"#\s*include")
_MOST_GOVERNED = 10
_LABELS = (b"case", b"default")
_BEFORE_A_STATEMENT = (b";", b"{", b"}", b")", b":", b"else", b"do")


@dataclass(frozen=True)
class RealFault:
    truth: Truth
    is_in_definition: bool
    """Whether a definition is faulty. A failing test then need not run a faulty element."""


class _Faulty(NamedTuple):
    """What one hunk of a fix shows to be faulty."""

    statements: list[Node]
    definitions: list[Definition]
    is_gap: bool = False
    """Whether the statements only surround what is missing."""
    only_serves: bool = False
    """Whether the hunk may just make room for others. It then counts only if it stands alone."""


class NoPlace(Rejected):
    """The fix changes nothing that the buggy program has."""


def fault_from_fix(buggy: Elements, fixed: ProgramText) -> RealFault:
    """The fix may have any number of places. Raises Rejected."""
    program, known, found = buggy.program, definitions_of(buggy), list[_Faulty]()
    for old, new in hunks(program, fixed, by_statement=True):
        if all(map(_INCLUDE.match, (*program.tokens.words[old.start : old.stop], *new))):
            continue
        old, new = _as_whole_statements(program.tokens.words, old, new)
        if any(map(CONDITIONAL.match, (*program.tokens.words[old.start : old.stop], *new))):
            found.append(_under_conditionals(buggy, known, old))
            continue
        _require_active(program, old)
        faulty = _in_statements(buggy, known, old, new) or _elsewhere(buggy, known, old, new)
        found.append(faulty._replace(only_serves=_only_serves(program, fixed, faulty, old, new)))
    if not found:
        raise NoPlace("the two programs have the same code")
    if not (found := [faulty for faulty in found if faulty.statements or faulty.definitions]):
        raise NoPlace("the fix only adds definitions")
    found = [faulty for faulty in found if not faulty.only_serves] or found
    statements = [node for faulty in found for node in faulty.statements]
    definitions = [definition for faulty in found for definition in faulty.definitions]
    is_gap = all(faulty.is_gap for faulty in found)
    return _fault(buggy, known, _Faulty(statements, definitions, is_gap))


def fault_at_lines(buggy: Elements, lines: Collection[int]) -> RealFault:
    """The fault on these lines. Raises Rejected unless each belongs to an element."""
    program, known, wanted = buggy.program, definitions_of(buggy), set(lines)
    statements = [node for node in buggy.nodes if wanted.intersection(buggy.element(node).lines)]
    others = wanted.difference(*(buggy.element(node).lines for node in statements))
    definitions = [one for one in known if others.intersection(one.element(program).lines)]
    if stray := others.difference(*(one.element(program).lines for one in definitions)):
        raise Rejected(f"a faulty line holds no statement or definition: line {min(stray)}")
    found = _fault(buggy, known, _Faulty(statements, definitions))
    return replace(found, truth=replace(found.truth, lines=tuple(sorted(wanted))))


def _fault(buggy: Elements, known: list[Definition], found: _Faulty) -> RealFault:
    def elements(statements: list[Node], definitions: list[Definition]) -> list[Element]:
        defined = (definition.element(buggy.program) for definition in definitions)
        return [*map(buggy.element, statements), *defined]

    faulty, ranked = elements(found.statements, found.definitions), elements(buggy.nodes, known)
    lines = tuple(sorted({line for element in faulty for line in element.lines}))
    truth = Truth(faulty[0].function, lines, found.is_gap, tuple(sorted(ranked)))
    return RealFault(truth, bool(found.definitions))


def _only_serves(
    buggy: Program, fixed: ProgramText, faulty: _Faulty, old: range, new: list[bytes]
) -> bool:
    """Whether a hunk outside functions only gives a class a method, or moves definitions away."""
    if is_in_body(buggy, old) or (old and new):
        return False
    if new:
        return buggy.is_cpp and _is_whole(new) and b"(" in new
    lost, kept = buggy.tokens.words[old.start : old.stop], b" ".join(fixed.tokens.words)
    if faulty.statements:  # whole functions
        return _is_whole(lost) and b" ".join(lost) in kept
    return all(b" ".join(buggy.tokens.within(one.span)) in kept for one in faulty.definitions)


def _as_whole_statements(
    words: list[bytes], old: range, new: list[bytes]
) -> tuple[range, list[bytes]]:
    """A diff can show an added function or case as starting within a neighbour that is like it."""
    choices = [(old.start, new)]
    for step in () if old else (1, -1):
        at, added = old.start, new
        while 0 < at < len(words) and words[at - (step < 0)] == added[-(step < 0)]:
            at, added = at + step, added[step:] + added[:step]
            choices.append((at, added))
    whole = [choice for choice in choices if _is_whole(choice[1])]
    cases = [choice for choice in whole if choice[1][0] in _LABELS]
    at, added = (cases or whole or choices)[0]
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


def _under_conditionals(buggy: Elements, known: list[Definition], old: range) -> _Faulty:
    """What a hunk changes in which an `#if` or the like is added, removed or altered.

    That is the active code under the directive, less what the inactive branches have too. If there
    is none, the directive is a gap.
    """
    program, tokens = buggy.program, buggy.program.tokens
    start, governed = program.offset_of(old.start), _with_its_branches(tokens.words, old)
    place = tokens.span(governed[0], governed[-1]) if governed else Span(start, start)
    inactive = (branch for branch in program.inactive if branch.overlaps(place))
    skipped = b"".join(word for branch in inactive for word in tokens.within(branch))

    def differs(span: Span) -> bool:
        return span.overlaps(place) and b"".join(tokens.within(span)) not in skipped

    nodes = [node for node in buggy.nodes if differs(node.head)]
    definitions = [definition for definition in known if differs(definition.span)]
    if len(nodes) + len(definitions) > _MOST_GOVERNED:
        raise Rejected(f"a changed #if governs more than {_MOST_GOVERNED} elements")
    if nodes or definitions or not is_in_body(program, old):
        return _Faulty(nodes, definitions)
    return _Faulty(buggy.faulty(Change(range(old.start, old.start), ()))[0], [], True)


def _with_its_branches(words: list[bytes], tokens: range) -> range:
    """The tokens, and all up to the `#endif` of any branch that they open."""
    depth = 0
    for at in range(tokens.start, len(words)):
        if at >= tokens.stop and depth <= 0:
            return range(tokens.start, at)
        if found := CONDITIONAL.match(words[at]):
            depth = {b"if": depth + 1, b"el": max(depth, 1), b"endif": depth - 1}[found[1]]
    return range(tokens.start, len(words))


def _in_statements(
    buggy: Elements, known: list[Definition], old: range, new: list[bytes]
) -> _Faulty | None:
    """What a hunk within a function's body changes. None if it must be sought among definitions."""
    program, tokens = buggy.program, buggy.program.tokens
    lost = tokens.words[old.start : old.stop]
    if not is_in_body(program, old) or any(word.startswith(b"#") for word in (*lost, *new)):
        return None
    start = program.offset_of(old.start)
    nodes, is_gap = buggy.faulty(Change(range(old.start, old.start), tuple(lost)))
    switch = buggy.switch_around(start)
    lacking = switch if switch and _cases_in(new, switch[0]) > _cases_in(lost, switch[0]) else []
    place = tokens.span(old[0], old[-1]) if old else Span(start, start)
    changed = [one for one in known if one.span.overlaps(place) and (old or not lacking)]
    if changed:
        return _Faulty(lacking if is_gap else nodes + lacking, changed)
    if not nodes and not lacking:
        raise Rejected("a change lies in a function without statements")
    is_prefix = not old and not lacking and new[-1] not in _BEFORE_A_STATEMENT
    if is_prefix and (continued := [node for node in buggy.nodes if node.head.start == start]):
        return _Faulty(continued, [])  # as where `int x;` becomes `long int x;`
    is_declared = is_gap and b"=" not in new and _is_in_declaration(program, old)
    return None if is_declared else _Faulty(nodes + lacking, [], is_gap)


def _cases_in(words: list[bytes], switch: Node) -> int:
    """How many labels of the switch the words hold. A `switch` among them has its own."""
    labels = (node for node in switch.statements() if node.is_case)
    macros = (switch.program.tokens.within(label.span)[0] for label in labels)
    openers, count, depth, inner = {*_LABELS, *macros}, 0, 0, list[int]()
    for word in words:
        depth += (word == b"{") - (word == b"}")
        if word == b"switch":
            inner.append(depth)
        elif word == b"}" and inner[-1:] == [depth]:
            inner.pop()
        elif word in openers and not inner:
            count += 1
    return count


def _elsewhere(buggy: Elements, known: list[Definition], old: range, new: list[bytes]) -> _Faulty:
    """What a hunk changes. A definition that it adds is faulty where the fix makes use of it."""
    program, tokens = buggy.program, buggy.program.tokens
    words = [*tokens.words[old.start : old.stop], *new]
    directives = [word for word in words if word.startswith(b"#")]
    if not all(_DEFINE.match(directive) or _INCLUDE.match(directive) for directive in directives):
        raise Rejected("a change lies in a directive other than #define, #include and #if")
    _require_new_macros_unused(tokens.words, old, new)
    code = [word for word in new if not word.startswith(b"#")]
    if set(words) == {b"}"}:  # a brace has moved, and the hunk at its other place has statements
        return _Faulty([], [])
    if not old and not (code and old.start < len(tokens.words)):
        return _Faulty([], [])
    place = tokens.span(old.start, old[-1] if old else old.start)
    is_inside = any(one.span.start < place.start < one.span.end for one in known)
    if not old and code[-1] in (b";", b"}") and not is_inside:
        return _Faulty(buggy.faulty(Change(old, ()))[0] if is_in_body(program, old) else [], [])
    nodes = [node for node in buggy.nodes if node.head.overlaps(place)]
    definitions = [definition for definition in known if definition.span.overlaps(place)]
    if not nodes and not definitions:  # Clang leaves a macro that yields nothing out of a span
        line = program.line_at(place.start)
        definitions = [definition for definition in known if definition.span.overlaps(line)]
    if not nodes and not definitions and not all(map(_INCLUDE.match, tokens.within(place))):
        raise Rejected("a change lies in no statement and no definition")
    return _Faulty(nodes, definitions)


def _require_new_macros_unused(words: list[bytes], old: range, new: list[bytes]) -> None:
    """A new macro such as `#define int long` changes every line that has the name."""

    def defined(among: list[bytes]) -> set[bytes]:
        return {found[1] for found in map(_DEFINE.match, among) if found}

    if not (defined(new) - defined(words)).isdisjoint(words[old.stop :]):
        raise Rejected("the fix adds a macro for a name that the program already uses")


def _is_in_declaration(program: Program, tokens: range) -> bool:
    if tokens.start == len(program.tokens.words):
        return False
    path = program.path_to(program.tokens.span(tokens.start, tokens.start))
    declarations = [node for node in path if node.kind is Kind.DECLARATION]
    # Whole statements that are added in front of a declaration are no part of it.
    return any(
        tokens or node.span.start < program.tokens.starts[tokens.start] for node in declarations
    )
