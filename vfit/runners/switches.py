"""Says how a change can be put behind a run-time switch, if it can."""

from dataclasses import dataclass
from enum import Enum, auto

from vfit.syntax.change import Change, Removal, Unguarding, Uninitializing
from vfit.syntax.kinds import CONSTRUCTS, LABELS, Kind
from vfit.syntax.node import Node
from vfit.syntax.program import Program


class Slot(Enum):
    SKIP = auto()
    """The statement is passed over."""
    STATEMENT = auto()
    CONDITION = auto()
    EFFECT = auto()
    """The first or last part of a `for` header."""
    INITIALIZER = auto()
    VALUE = auto()
    """What a `switch` selects by, or an item of an initializer list."""


@dataclass(frozen=True)
class Switch:
    slot: Slot
    node: Node
    text: bytes = b""
    """What runs in place of the node while the switch is on."""


def switches_for(change: Change, program: Program) -> list[Switch] | None:
    """The switches that make a change, or None if the mutant has to be compiled alone."""
    if isinstance(change, Removal):
        if not all(map(_can_skip, change.statements)):
            return None
        return [Switch(Slot.SKIP, statement) for statement in change.statements]
    if isinstance(change, Unguarding):
        guard = change.guard
        dropped = [branch for branch in guard.bodies if branch is not change.branch]
        if guard.condition is None or any(map(_has_label, dropped)):
            return None
        return [Switch(Slot.CONDITION, guard.condition, b"%d" % (change.branch is guard.bodies[0]))]
    if isinstance(change, Uninitializing):
        variable = change.variable
        if not _is_plain_local(variable) or variable.is_register or variable.initializer is None:
            return None
        return [
            Switch(
                Slot.INITIALIZER, variable.initializer, b"__vfit_unset(%s)" % variable.name.encode()
            )
        ]
    return _rewrite(change, program)


def _rewrite(change: Change, program: Program) -> list[Switch] | None:
    tokens = program.tokens
    statements = [node for node in program.path_to(change.lost(tokens)[0]) if node.is_statement]
    for slot, node in _slots(statements[-1]) if statements else []:
        inside = tokens.range(node.whole if slot is Slot.STATEMENT else node.span)
        if inside.start <= change.removed.start and change.removed.stop <= inside.stop:
            before = tokens.words[inside.start : change.removed.start]
            words = [*before, *change.added, *tokens.words[change.removed.stop : inside.stop]]
            is_block = slot is Slot.STATEMENT and words[:1] + words[-1:] == [b"{", b"}"]
            statement_ends = 0 if is_block else words.count(b";") - (slot is Slot.STATEMENT)
            if words and not statement_ends and not any(word.startswith(b"#") for word in words):
                text = b" ".join(words)
                if slot is Slot.VALUE:
                    text = b"__vfit_alike((%s), (%s))" % (text, b" ".join(tokens.within(node.span)))
                return [Switch(slot, node, text)]
    return None


def _slots(statement: Node) -> list[tuple[Slot, Node]]:
    if statement.kind is Kind.DECLARATION:
        plain = filter(_is_plain_local, statement.variables)
        # In C++ a variable declared with `auto` has no type yet inside its initializer.
        slot = Slot.VALUE if statement.program.is_cpp else Slot.INITIALIZER
        slots = [(slot, variable.initializer) for variable in plain if variable.initializer]
        return slots + [(Slot.VALUE, item) for item in list_items(statement)]
    if statement.program.is_cpp and statement.kind in CONSTRUCTS and statement.condition is None:
        return []
    if statement.kind is Kind.SWITCH:
        return [(Slot.VALUE, statement.children[0])]
    if statement.kind in (Kind.MACRO_HEAD, Kind.MACRO):
        return []
    if statement.kind not in CONSTRUCTS:
        return (
            []
            if statement.bodies or statement.kind is Kind.BLOCK
            else [(Slot.STATEMENT, statement)]
        )
    slots = []
    for part in statement.children:
        if part.kind is Kind.DECLARATION and part not in statement.bodies:
            slots += _slots(part)
        elif part not in statement.bodies:
            slots.append((Slot.CONDITION if part is statement.condition else Slot.EFFECT, part))
    return slots


def list_items(declaration: Node) -> list[Node]:
    """The values in the initializer lists of its variables on the stack."""
    values = (variable.initializer for variable in declaration.variables if variable.is_automatic)
    inside = (
        node for value in values if value and value.kind is Kind.LIST for node in value.walk()
    )
    items = (item for node in inside if node.kind is Kind.LIST for item in node.children)
    # A designated item holds its value last.
    designated = (b".", b"[")
    items = (
        item.children[-1] if item.text.startswith(designated) and item.children else item
        for item in items
    )
    return [item for item in items if item.kind is not Kind.LIST]


def _is_plain_local(variable: Node) -> bool:
    """A scalar on the stack, whose initializer need not be constant."""
    value = variable.initializer
    is_list = value is not None and value.kind is Kind.LIST
    if variable.program.compilation and value and variable.is_read_only and _may_be_constant(value):
        return False  # it may size an array, or be a template's argument
    if variable.program.is_cpp and not (
        variable.is_integer or variable.is_floating or variable.is_pointer
    ):
        return False
    return variable.is_automatic and not variable.is_aggregate and not is_list


def _may_be_constant(value: Node) -> bool:
    names = (node for node in value.walk() if node.kind in (Kind.NAME, Kind.MEMBER))
    return all(
        node.is_read_only
        or node.is_constant
        or not (node.is_integer or node.is_pointer or node.is_aggregate)
        for node in names
    )


def _can_skip(statement: Node) -> bool:
    """A macro may hold several statements, of which a switch would skip the first alone."""
    from_macro = statement.program.macro_at(statement.span.start) is not None
    return statement.kind is not Kind.DECLARATION and not from_macro and not _has_label(statement)


def _has_label(statement: Node) -> bool:
    return any(node.kind in LABELS for node in statement.statements())
