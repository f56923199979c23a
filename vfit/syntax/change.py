"""Says what an edit does to a program's statements.

The answer depends on the two token sequences alone, not on how the edit was written, so the same
code serves a fault-type spec, a plain semantic patch and a diff read back from a tree.
"""

from dataclasses import dataclass

from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node
from vfit.syntax.program import Program
from vfit.syntax.tokens import Span, Tokens
from vfit.tasks.edit import Edit, shared_prefix


@dataclass(frozen=True)
class Change:
    """The tokens `removed` give way to `added`. On its own, a change within expressions."""

    removed: range
    added: tuple[bytes, ...]

    def lost(self, tokens: Tokens) -> list[Span]:
        """The code of the base that is gone; an empty span where code is only added."""
        if not self.removed:
            at = tokens.ends[self.removed.start - 1] if self.removed.start else 0
            return [Span(at, at)]
        return [tokens.span(self.removed[0], self.removed[-1])]


@dataclass(frozen=True)
class Omission(Change):
    """A change that leaves a gap between statements."""

    line_mates: tuple[int, ...]
    """The mutant's tokens beside the gap that shared a line with the code that is gone."""


@dataclass(frozen=True)
class Removal(Omission):
    """Whole statements, adjacent in one block, are gone."""

    statements: tuple[Node, ...]


@dataclass(frozen=True)
class Unguarding(Omission):
    """An `if` is gone, and only one of its branches is left."""

    branch: Node
    kept: Span

    @property
    def guard(self) -> Node:
        assert self.branch.parent is not None
        return self.branch.parent

    def lost(self, tokens: Tokens) -> list[Span]:
        whole = self.guard.whole
        after = [Span(self.kept.end, whole.end)] if self.kept.end < whole.end else []
        return [Span(whole.start, self.kept.start), *after]


@dataclass(frozen=True)
class Uninitializing(Change):
    variable: Node


def classify(program: Program, edit: Edit) -> Change | None:
    """The change that an edit makes, or None if only comments and spacing change."""
    change = _token_change(program, edit)
    if not change.removed and not change.added:
        return None
    return (
        _removal(program, change)
        or _unguarding(program, change)
        or _initializer(program, change)
        or change
    )


def place_of(change: Change, program: Program) -> Span:
    """The code that a run must reach for the change to matter."""
    return change.guard.head if isinstance(change, Unguarding) else change.lost(program.tokens)[0]


def _token_change(program: Program, edit: Edit) -> Change:
    """The shortest run of tokens that differs; of equal choices, the first."""
    tokens, words = program.tokens, program.tokens.words
    kept = edit.replacement.lstrip()  # it can be the rest of a chain of a thousand `else if`
    if program.text.endswith(kept, edit.start, edit.end):
        edit = Edit(edit.start, edit.end - len(kept), edit.replacement.removesuffix(kept))
    touched = tokens.range(Span(edit.start, edit.end))
    # One more token on each side, so that the text to read again starts outside any comment.
    first, stop = max(touched.start - 1, 0), min(max(touched.stop, touched.start) + 1, len(words))
    start = min(tokens.starts[first], edit.start) if first else 0
    end = max(tokens.ends[stop - 1], edit.end) if stop < len(words) else len(program.text)
    old = words[first:stop]
    new = Tokens(
        program.text[start : edit.start] + edit.replacement + program.text[edit.end : end]
    ).words
    tail = shared_prefix(old[::-1], new[::-1])
    old, new = old[: len(old) - tail], new[: len(new) - tail]
    head = shared_prefix(old, new)
    first, stop, added = first + head, first + len(old), tuple(new[head:])
    while not added and 0 < first < stop and words[first - 1] == words[stop - 1]:
        first, stop = first - 1, stop - 1
    if first == stop:  # an inserted statement can also be read as `; x ++`
        for turn in range(len(added)):
            if tuple(words[first : first + turn]) == added[:turn] and added[turn - 1] in (
                b";",
                b"}",
            ):
                return Change(range(first + turn, first + turn), added[turn:] + added[:turn])
    return Change(range(first, stop), added)


def _shifts(program: Program, change: Change) -> list[range]:
    """All runs of tokens whose removal gives the same program."""
    if change.added:
        return []
    runs, tokens = [change.removed], program.tokens
    while runs[-1].stop < len(tokens.words) and tokens.word(runs[-1].start) == tokens.word(
        runs[-1].stop
    ):
        runs.append(range(runs[-1].start + 1, runs[-1].stop + 1))
    return runs


def _removal(program: Program, change: Change) -> Removal | None:
    """A case goes with its own `break`, though that of the case above would give the same."""
    tokens = program.tokens
    for run in sorted(_shifts(program, change), key=lambda run: tokens.word(run[0]) != b"case"):
        span = tokens.span(run[0], run[-1])
        path = program.path_to(tokens.span(run[0], run[0]))
        starting = (node for node in path if node.is_statement and node.span.start == span.start)
        first = next(starting, None)
        block = first.labelled.parent if first else None
        if first is None or block is None or block.kind is not Kind.BLOCK:
            continue
        statements = [first]
        for following in block.bodies_after(first.labelled):
            if following.span.start >= span.end:
                break
            statements.append(following)
        if statements[-1].whole.end == span.end:
            return Removal(run, (), _line_mates(program, run), tuple(statements))
    return None


def _unguarding(program: Program, change: Change) -> Unguarding | None:
    tokens, words = program.tokens, program.tokens.words
    removed = change.removed
    if len(removed) - len(change.added) < 4:  # the least that goes is `if ( x )`
        return None
    if words[removed.start : removed.stop].count(b"if") <= change.added.count(b"if"):
        return None
    last = _shifts(program, change)[-1].start if not change.added else removed.start
    places = {tokens.span(index, index) for index in (removed.start, last)}
    guards = {node for place in places for node in program.path_to(place) if node.kind is Kind.IF}
    for guard in sorted(guards, key=lambda node: node.span):
        whole = tokens.range(guard.whole)
        start, stop = min(whole.start, removed.start), max(whole.stop, removed.stop)
        for branch in guard.bodies:
            inside = branch.bodies if branch.kind is Kind.BLOCK else []
            stripped = [Span(inside[0].span.start, inside[-1].whole.end)] if inside else []
            for kept in (branch.whole, *stripped):
                if len(whole) - len(tokens.range(kept)) != len(removed) - len(change.added):
                    continue
                left = tokens.within(kept)
                mutant = [*words[start : removed.start], *change.added, *words[removed.stop : stop]]
                if mutant == words[start : whole.start] + left + words[whole.stop : stop]:
                    mates = _line_mates(program, range(whole.start, tokens.index(kept.start)))
                    return Unguarding(whole, tuple(left), mates, branch, kept)
    return None


def _line_mates(program: Program, gone: range) -> tuple[int, ...]:
    line, tokens = program.line, program.tokens
    return tuple(
        mate
        for mate, boundary in ((gone.start - 1, gone.start), (gone.start, gone.stop))
        if line(tokens.ends[boundary - 1]) == line(tokens.starts[boundary])
    )


def _initializer(program: Program, change: Change) -> Uninitializing | None:
    tokens = program.tokens
    for run in _shifts(program, change):
        span = tokens.span(run[0], run[-1])
        for node in program.path_to(span):
            value = node.initializer
            if value and tokens.range(value.span) == range(run.start + 1, run.stop):
                return Uninitializing(run, (), node)
    return None
