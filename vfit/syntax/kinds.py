"""The kinds of node that vfit tells apart."""

from enum import Enum, auto
from typing import Any

from clang.cindex import CursorKind

from vfit.syntax.libclang import children_of


class Kind(Enum):
    FUNCTION = auto()
    BLOCK = auto()
    IF = auto()
    WHILE = auto()
    DO = auto()
    FOR = auto()
    SWITCH = auto()
    MACRO_HEAD = auto()
    """A branch or loop whose head is a macro, as in `FOREACH(x) { ... }`."""
    RANGE_FOR = auto()
    TRY = auto()
    CATCH = auto()
    COROUTINE = auto()
    """What Clang puts around the body of a coroutine."""
    LABEL = auto()
    CASE = auto()
    ATTRIBUTED = auto()
    """A statement with an attribute such as `[[likely]]`, which stands where a label would."""
    GOTO = auto()
    BREAK = auto()
    CONTINUE = auto()
    RETURN = auto()
    EMPTY = auto()
    DECLARATION = auto()
    VARIABLE = auto()
    PARAMETER = auto()
    CALL = auto()
    NEW = auto()
    BINARY = auto()
    UNARY = auto()
    CONDITIONAL = auto()
    PARENTHESES = auto()
    CAST = auto()
    NAME = auto()
    MEMBER = auto()
    SUBSCRIPT = auto()
    LITERAL = auto()
    LIST = auto()
    MACRO = auto()
    """Code that comes wholly from one use of a macro, so that none of its parts can be edited."""
    INCLUDE = auto()
    """An `#include` directive, which stands for the code of another file."""
    OTHER = auto()


LOOPS = frozenset({Kind.WHILE, Kind.DO, Kind.FOR, Kind.RANGE_FOR, Kind.MACRO_HEAD})
CONSTRUCTS = LOOPS | {Kind.IF, Kind.SWITCH}
LABELS = frozenset({Kind.LABEL, Kind.CASE, Kind.ATTRIBUTED})
PLACES = frozenset({Kind.NAME, Kind.MEMBER, Kind.SUBSCRIPT})
JUMPS = frozenset({Kind.GOTO, Kind.BREAK, Kind.CONTINUE, Kind.RETURN})

CLASSES = frozenset(
    getattr(CursorKind, name)
    for name in (
        *("CLASS_DECL", "STRUCT_DECL", "UNION_DECL"),
        *("CLASS_TEMPLATE", "CLASS_TEMPLATE_PARTIAL_SPECIALIZATION"),
    )
)
LINKAGES = (CursorKind.LINKAGE_SPEC, CursorKind.UNEXPOSED_DECL)
"""Older libraries have no kind for `extern "C" { ... }`."""

_KINDS = {
    getattr(CursorKind, name): kind
    for kind, names in {
        Kind.FUNCTION: "FUNCTION_DECL CXX_METHOD CONSTRUCTOR DESTRUCTOR CONVERSION_FUNCTION "
        "FUNCTION_TEMPLATE",
        Kind.RANGE_FOR: "CXX_FOR_RANGE_STMT",
        Kind.TRY: "CXX_TRY_STMT",
        Kind.CATCH: "CXX_CATCH_STMT",
        Kind.NEW: "CXX_NEW_EXPR",
        Kind.BLOCK: "COMPOUND_STMT",
        Kind.IF: "IF_STMT",
        Kind.WHILE: "WHILE_STMT",
        Kind.DO: "DO_STMT",
        Kind.FOR: "FOR_STMT",
        Kind.SWITCH: "SWITCH_STMT",
        Kind.LABEL: "LABEL_STMT",
        Kind.CASE: "CASE_STMT DEFAULT_STMT",
        Kind.GOTO: "GOTO_STMT INDIRECT_GOTO_STMT",
        Kind.BREAK: "BREAK_STMT",
        Kind.CONTINUE: "CONTINUE_STMT",
        Kind.RETURN: "RETURN_STMT",
        Kind.EMPTY: "NULL_STMT UNEXPOSED_STMT",
        Kind.DECLARATION: "DECL_STMT",
        Kind.VARIABLE: "VAR_DECL",
        Kind.PARAMETER: "PARM_DECL",
        Kind.CALL: "CALL_EXPR",
        Kind.BINARY: "BINARY_OPERATOR COMPOUND_ASSIGNMENT_OPERATOR",
        Kind.UNARY: "UNARY_OPERATOR",
        Kind.CONDITIONAL: "CONDITIONAL_OPERATOR",
        Kind.PARENTHESES: "PAREN_EXPR",
        Kind.CAST: "CSTYLE_CAST_EXPR CXX_STATIC_CAST_EXPR CXX_FUNCTIONAL_CAST_EXPR",
        Kind.NAME: "DECL_REF_EXPR",
        Kind.MEMBER: "MEMBER_REF_EXPR",
        Kind.SUBSCRIPT: "ARRAY_SUBSCRIPT_EXPR",
        Kind.LITERAL: "INTEGER_LITERAL FLOATING_LITERAL CHARACTER_LITERAL STRING_LITERAL "
        "CXX_BOOL_LITERAL_EXPR",
        Kind.LIST: "INIT_LIST_EXPR",
    }.items()
    for name in names.split()
}


def kind_of(cursor: Any) -> Kind:
    return _KINDS.get(cursor.kind, Kind.OTHER)


def label_names(body: Any) -> list[str]:
    """The labels below the cursor of a function's body, also those that a macro stands for."""
    found, pending = dict[str, None](), [body]
    while pending:
        cursor = pending.pop()
        if cursor.kind is CursorKind.LABEL_STMT:
            found[cursor.spelling] = None
        pending += (child for child in children_of(cursor) if child.kind.is_statement())
    return sorted(found)
