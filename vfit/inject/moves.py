"""Puts a statement in the wrong place. It must have a line to itself, which moves whole."""

from collections.abc import Iterator

from vfit.inject.conditions import is_plain
from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node
from vfit.syntax.tokens import Span
from vfit.tasks.edit import Edit

_LOOPS = (Kind.FOR, Kind.WHILE)
"""Those that end with their body."""


def move_statement(node: Node) -> Iterator[Edit]:
    """Past the next statement, out of its branch or loop, or into the loop above it."""
    statement = node.statement
    block = statement.parent if statement else None
    if not (statement and block and block.kind is Kind.BLOCK and is_plain(statement)):
        return
    if not (line := _own_line(statement)):
        return
    at, owner = block.bodies.index(statement), block.parent
    for following in filter(is_plain, block.bodies[at + 1 : at + 2]):
        if (other := _own_line(following)) and _names(statement) & _names(following):
            yield from _moved(statement, line, other.end, following)
    for loop in (each for each in block.bodies[max(at - 1, 0) : at] if each.kind in _LOOPS):
        body = loop.bodies[0]
        if body.kind is Kind.BLOCK and body.bodies and (brace := _closing_line(body)):
            yield from _moved(statement, line, brace.start, body.bodies[-1])
    if not (owner and owner.parent and owner.parent.kind is Kind.BLOCK and len(block.bodies) > 1):
        return
    is_last = statement is block.bodies[-1] and block is owner.bodies[-1]
    if is_last and owner.kind in (Kind.IF, *_LOOPS) and (brace := _closing_line(block)):
        yield from _moved(statement, line, brace.end, owner)
    if at == 0 and owner.kind in _LOOPS:
        yield from _moved(statement, line, _line_at(owner, owner.span.start).start, owner)


def _moved(statement: Node, line: Span, to: int, beside: Node) -> Iterator[Edit]:
    """It gets the indentation of `beside`. No comment or blank line is passed."""
    text, start = statement.program.text, _line_at(beside, beside.span.start).start
    indent = text[start : beside.span.start]
    passed = text[line.end : to] if to > line.start else text[to : line.start]
    is_tidy = not any(each in passed for each in (b"//", b"/*", b"#"))
    if indent.strip() or not is_tidy or not all(map(bytes.strip, passed.splitlines())):
        return
    moved = indent + text[line.start : line.end].lstrip()
    if to > line.start:
        yield Edit(line.start, to, passed + moved)
    else:
        yield Edit(to, line.end, moved + passed)


def _line_at(node: Node, offset: int) -> Span:
    return node.program.line_span(node.program.line(offset))


def _own_line(statement: Node) -> Span | None:
    line, text = _line_at(statement, statement.span.start), statement.program.text
    whole = text[statement.whole.start : statement.whole.end]
    return line if text[line.start : line.end].strip() == whole else None


def _closing_line(block: Node) -> Span | None:
    line = _line_at(block, block.span.end - 1)
    return line if block.program.text[line.start : line.end].strip() == b"}" else None


def _names(statement: Node) -> set[str]:
    return {each.name for each in statement.walk() if each.kind is Kind.NAME}
