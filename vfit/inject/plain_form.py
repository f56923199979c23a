"""Writes a probe as a person would have written that code, so that it can serve as a bug."""

from vfit.inject.layout import remove_statements
from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node
from vfit.syntax.operators import Form
from vfit.syntax.tokens import ASSIGNMENTS
from vfit.tasks.edit import Edit

_LEVELS = (
    *((b",",), tuple(ASSIGNMENTS), (b"||",), (b"&&",), (b"|",), (b"^",), (b"&",), (b"==", b"!=")),
    *((b"<", b"<=", b">", b">="), (b"<=>",), (b"<<", b">>"), (b"+", b"-"), (b"*", b"/", b"%")),
)
_PRECEDENCE = {operator: level for level, row in enumerate(_LEVELS) for operator in row}
_ASSIGNMENT, _UNARY, _PRIMARY = _PRECEDENCE[b"="], len(_LEVELS), len(_LEVELS) + 1


def plain_edit(node: Node, form: Form) -> Edit | None:
    """The edit with just the parentheses that it needs. None if a removal would leave a trace."""
    if not form:
        return remove_statements([node])
    if len(form) == 3:
        left, operator, right = form
        level = _PRECEDENCE[_text(operator)]
        gaps = _gaps(node) if node.children == [left, right] else (b" ", b" ")
        parts = _operand(left, level), gaps[0], _text(operator), gaps[1], _operand(right, level + 1)
        text = b"".join(parts)
    elif len(form) == 2:
        level, text = _UNARY, _text(form[0]) + _operand(form[1], _UNARY)
    else:
        level, text = _level(form[0]), _text(form[0])
    outer = node.parent
    if outer and outer.kind is Kind.PARENTHESES and level >= _UNARY > _level(node):
        node = outer if level >= _needed(outer) else node  # they were there for the old operator
    if level < _needed(node):
        text = b"(%s)" % text
    before = node.program.text[node.span.start - 1 : node.span.start]
    joins = (before.isalnum() and text[:1].isalnum()) or (before in b"+-" and before == text[:1])
    return node.replaced_by(b" " + text if joins else text)


def _text(part: Node | bytes) -> bytes:
    return part if isinstance(part, bytes) else part.text


def _gaps(node: Node) -> tuple[bytes, bytes]:
    """What stands on either side of its operator."""
    (left, right), text, operator = node.children, node.program.text, node.operator_span
    if operator is None:
        return b" ", b" "
    return text[left.span.end : operator.start], text[operator.end : right.span.start]


def _operand(part: Node | bytes, least: int) -> bytes:
    return _text(part) if _level(part) >= least else b"(%s)" % _text(part)


def _level(part: Node | bytes) -> int:
    """The precedence of the part's outermost operator."""
    if isinstance(part, bytes):
        return _PRIMARY
    if part.kind is Kind.CONDITIONAL:
        return _ASSIGNMENT
    if operator := part.operator or _overloaded(part):
        return _PRECEDENCE.get(operator, _UNARY)
    return _UNARY if part.kind in (Kind.UNARY, Kind.CAST, Kind.NEW) else _PRIMARY


def _overloaded(node: Node) -> bytes:
    """The operator of a call such as `a + b`."""
    is_binary = node.kind is Kind.CALL and len(node.children) == 3
    return node.children[1].text if is_binary and node.children[1].text in _PRECEDENCE else b""


def _needed(node: Node) -> int:
    """The lowest level that an expression may have in its place."""
    if (parent := node.parent) is None or not parent.children:
        return 0
    is_first = node is parent.children[0]
    if parent.operator or _overloaded(parent):
        level = _level(parent)
        return level + (is_first == (level == _ASSIGNMENT))
    if parent.kind is Kind.CONDITIONAL:
        return _ASSIGNMENT + is_first
    if parent.kind in (Kind.MEMBER, Kind.SUBSCRIPT, Kind.CALL) and is_first:
        return _PRIMARY if node.span.start == parent.span.start else 0
    is_prefixed = parent.kind in (Kind.UNARY, Kind.CAST) and node.span.end == parent.span.end
    return _UNARY if is_prefixed else 0
