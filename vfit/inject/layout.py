"""Removes and moves statements so that the layout does not show where they were."""

import re
from collections.abc import Iterator

from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node
from vfit.syntax.tokens import ProgramText, Span
from vfit.syntax.truth import is_executable
from vfit.tasks.edit import Edit
from vfit.tasks.source import COMMENT

# From a statement's end to the end of its line, if nothing but comments is in between.
_REST_OF_LINE = re.compile(rb"(?:[ \t]*(?>%s))*[ \t]*(?=\r*\n|\Z)" % COMMENT, re.DOTALL)
_REMARK = re.compile(rb"%s|#[^\r\n]*" % COMMENT, re.DOTALL)
_BLANK_LINES = re.compile(rb"(?:[ \t]*\r*\n)*")
_SPACES = re.compile(rb"[ \t]*")

_LOOPS = (Kind.FOR, Kind.WHILE)
"""The loops that end with their body."""


def remove_statements(statements: list[Node]) -> Edit | None:
    """Remove adjacent statements of one block, unless they are all that it does."""
    first, program = statements[0], statements[0].program
    block = first.labelled.parent
    if block is None or block.kind is not Kind.BLOCK:
        return None
    if first.labelled is not first and statements[-1].labelled is block.bodies[-1]:
        return None  # a label would be left with no statement
    if _runs_into_directive(statements[-1]):
        return None
    others = (
        node
        for sibling in block.bodies
        if sibling not in statements and sibling.unlabelled not in statements
        for node in sibling.statements()
    )
    if not any(map(is_executable, others)):
        return None
    text, span = program.text, Span(first.span.start, statements[-1].whole.end)
    rest = _REST_OF_LINE.match(text, span.end)
    if rest is None:  # more code follows on the line, and moves up
        if statements[-1].labelled is block.bodies[-1] and _follows_code(program, span.start):
            return Edit(len(text[: span.start].rstrip()), span.end)
        return Edit(span.start, _skip(_SPACES, text, span.end))
    if not _starts_line(text, span.start):
        return Edit(len(text[: span.start].rstrip(b" \t")), rest.end())
    return _remove_lines(
        program, _above_remarks(program, span.start), text.find(b"\n", rest.end()) + 1
    )


def keep_branch(branch: Node) -> Edit | None:
    """Replace an `if` by one of its branches, moved out by one level."""
    guard, text = branch.parent, branch.program.text
    if guard is None or guard.kind is not Kind.IF or _runs_into_directive(guard):
        return None
    if not any(map(is_executable, branch.statements())):
        return remove_statements([guard])
    block = guard.labelled.parent
    in_block = block is not None and block.kind is Kind.BLOCK
    unbraced = branch.kind is Kind.BLOCK and in_block
    kept = branch.bodies if unbraced else [branch]
    if unbraced and _would_capture(kept, guard):
        return None
    start, end = kept[0].span.start, kept[-1].whole.end
    old_indent, indent = _indent(text, start), _indent(text, guard.span.start)
    if not _starts_line(text, start):
        below = (node.span.start for node in kept if _starts_line(text, node.span.start))
        old_indent = _indent(text, next(below, start))
    replaced, lead = guard.whole, b""
    if in_block and _starts_line(text, replaced.start):
        # The guard's comment goes with it; the comments inside the branch stay.
        replaced, lead = Span(_above_remarks(branch.program, replaced.start), replaced.end), indent
        if _starts_line(text, start):
            start = _skip(_SPACES, text, _above_remarks(branch.program, start))
    elif not in_block and _starts_line(text, start) and not _starts_line(text, replaced.start):
        # As in `else if (x)` above its statement, which stays on its line.
        gap = len(text[:start].rstrip())
        return Edit(len(text[: replaced.start].rstrip()), replaced.end, text[gap:end])
    elif (
        branch.kind is Kind.BLOCK
        and _starts_line(text, replaced.start)
        and not _starts_line(text, start)
        and _follows_code(branch.program, replaced.start)
    ):
        # The brace ended the guard's line, so it now ends the line above.
        replaced, lead = Span(len(text[: replaced.start].rstrip()), replaced.end), b" "
        indent = _indent(text, (guard.parent or guard).span.start)
    if outer := _REST_OF_LINE.match(text, replaced.end):
        replaced, end = Span(replaced.start, outer.end()), _skip(_REST_OF_LINE, text, end)
    body = re.sub(rb"(?<!\\)(?<!\\\r)\n" + old_indent, b"\n" + indent, text[start:end])
    return Edit(replaced.start, replaced.end, lead + body)


def _runs_into_directive(statement: Node) -> bool:
    """Whether a directive stands between a statement and its semicolon."""
    tokens = statement.program.tokens
    after = tokens.index(statement.whole.end)
    is_open = tokens.word(after - 1) not in (b";", b"}")
    return is_open and tokens.word(after).startswith(b"#")


def _would_capture(statements: list[Node], guard: Node) -> bool:
    """Whether a variable that loses its braces would clash with, or stand in for, another."""
    names = {variable.name.encode() for statement in statements for variable in statement.variables}
    scope = guard.labelled.parent or guard
    after = guard.program.tokens.within(Span(guard.whole.end, scope.span.end))
    return not names.isdisjoint(after)


def _remove_lines(program: ProgramText, start: int, end: int) -> Edit:
    """Remove whole lines, and the blank lines that would then stand out."""
    text, tokens = program.text, program.tokens
    above = text.find(b"\n", len(text[:start].rstrip())) + 1
    below = _skip(_BLANK_LINES, text, end)
    opens = tokens.word(tokens.index(start) - 1) in (b"{", b":")
    closes = tokens.word(tokens.index(end)) == b"}"
    if closes:
        return Edit(above, end)
    return Edit(start, below if opens or above < start else end)


def _above_remarks(program: ProgramText, offset: int) -> int:
    """The start of the comment and line-marker lines directly above a line, or of that line."""
    text, tokens = program.text, program.tokens
    start = _line_start(text, offset)
    gap = tokens.ends[tokens.index(offset) - 1]
    for remark in reversed(list(_REMARK.finditer(text, gap, start))):
        if text.count(b"\n", remark.end(), start) != 1 or not _starts_line(text, remark.start()):
            break
        start = _line_start(text, remark.start())
    return start


def _follows_code(program: ProgramText, offset: int) -> bool:
    """Whether only white space, and no comment or directive, lies between it and other code."""
    before = program.tokens.index(offset) - 1
    gap = program.text[program.tokens.ends[before] : offset]
    return not gap.strip() and not program.tokens.word(before).startswith(b"#")


def _line_start(text: bytes, offset: int) -> int:
    return text.rfind(b"\n", 0, offset) + 1


def _starts_line(text: bytes, offset: int) -> bool:
    return not text[_line_start(text, offset) : offset].strip()


def _indent(text: bytes, offset: int) -> bytes:
    start = _line_start(text, offset)
    return text[start : _skip(_SPACES, text, start)]


def _skip(pattern: re.Pattern[bytes], text: bytes, offset: int) -> int:
    found = pattern.match(text, offset)
    return found.end() if found else offset


def move_statement(node: Node) -> Iterator[Edit]:
    """Moves a statement's line past the next, out of its branch or loop, or into the loop above."""
    statement = node.statement
    block = statement.parent if statement else None
    if not (statement and block and block.kind is Kind.BLOCK and statement.is_expression_statement):
        return
    if not (line := _own_line(statement)):
        return
    at, owner = block.index_of(statement), block.parent
    for following in block.bodies[at + 1 : at + 2]:
        other = _own_line(following) if following.is_expression_statement else None
        if other and _names(statement) & _names(following):
            yield from _moved(statement, line, other.end, following)
    if at and block.bodies[at - 1].kind in _LOOPS:
        body = block.bodies[at - 1].bodies[0]
        if body.kind is Kind.BLOCK and body.bodies and (brace := _closing_line(body)):
            yield from _moved(statement, line, brace.start, body.bodies[-1])
    if not (owner and owner.parent and owner.parent.kind is Kind.BLOCK and len(block.bodies) > 1):
        return
    is_last = statement is block.bodies[-1] and block is owner.bodies[-1]
    if is_last and owner.kind in (Kind.IF, *_LOOPS) and (brace := _closing_line(block)):
        yield from _moved(statement, line, brace.end, owner)
    if at == 0 and owner.kind in _LOOPS:
        yield from _moved(statement, line, owner.program.line_at(owner.span.start).start, owner)


def _moved(statement: Node, line: Span, to: int, beside: Node) -> Iterator[Edit]:
    """The statement gets the indentation of `beside`, and passes no comment or blank line."""
    text, start = statement.program.text, beside.program.line_at(beside.span.start).start
    indent = text[start : beside.span.start]
    passed = text[line.end : to] if to > line.start else text[to : line.start]
    is_tidy = not any(mark in passed for mark in (b"//", b"/*", b"#"))
    if indent.strip() or not is_tidy or not all(map(bytes.strip, passed.splitlines())):
        return
    moved = indent + text[line.start : line.end].lstrip()
    if to > line.start:
        yield Edit(line.start, to, passed + moved)
    else:
        yield Edit(to, line.end, moved + passed)


def _own_line(statement: Node) -> Span | None:
    line, text = statement.program.line_at(statement.span.start), statement.program.text
    whole = text[statement.whole.start : statement.whole.end]
    return line if text[line.start : line.end].strip() == whole else None


def _closing_line(block: Node) -> Span | None:
    line = block.program.line_at(block.span.end - 1)
    return line if block.program.text[line.start : line.end].strip() == b"}" else None


def _names(statement: Node) -> set[str]:
    return {node.name for node in statement.walk() if node.kind is Kind.NAME}
