"""The names that a program and its local headers declare."""

from clang.cindex import CursorKind

from vfit.syntax.cursors import children_of
from vfit.syntax.kinds import clang_kind
from vfit.syntax.program import Program

_DECLARATIONS = {
    getattr(CursorKind, name)
    for name in (
        *("FUNCTION_DECL", "VAR_DECL", "PARM_DECL", "FIELD_DECL", "TYPEDEF_DECL", "LABEL_STMT"),
        *("STRUCT_DECL", "UNION_DECL", "ENUM_DECL", "ENUM_CONSTANT_DECL", "MACRO_DEFINITION"),
    )
}


def declared_names(program: Program) -> set[bytes]:
    names, pending = set[str](), program.own_cursors()
    while pending:
        pending += children_of(cursor := pending.pop())
        if clang_kind(cursor) in _DECLARATIONS:
            names.add(cursor.spelling)
    return {name.encode() for name in names if name.isidentifier()}
