"""Lists the numbers that a program's global variables hold, as C expressions."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from clang.cindex import CursorKind, TypeKind

from vfit.syntax.node import Node
from vfit.syntax.program import Program

_REAL = (TypeKind.FLOAT, TypeKind.DOUBLE, TypeKind.LONGDOUBLE)
_WIDE = (TypeKind.INT128, TypeKind.UINT128)


@dataclass(frozen=True)
class Number:
    """A variable or a field, or all those that the indices of its arrays reach."""

    expression: str
    """The index of its n-th array is `index(n)`."""
    lengths: tuple[int, ...]
    is_real: bool


def index(depth: int) -> str:
    return f"__vfit_i{depth}"


def numbers_in_globals(program: Program) -> dict[str, list[Number]]:
    """By variable, in the order of their names. Constants and addresses are left out."""
    defined = {
        each.name: list(_numbers(each.clang_type, each.name, ()))
        for each in program.globals
        if not each.is_read_only and (each.initializer or not each.is_extern)
    }
    return {name: numbers for name, numbers in sorted(defined.items()) if numbers}


def returns_nothing(function: Node) -> bool:
    return bool(function.clang_type.get_result().get_canonical().kind is TypeKind.VOID)


def _numbers(of_type: Any, expression: str, lengths: tuple[int, ...]) -> Iterator[Number]:
    kind = (of_type := of_type.get_canonical()).kind
    if kind is TypeKind.CONSTANTARRAY:
        element, inner = f"{expression}[{index(len(lengths))}]", (*lengths, of_type.element_count)
        yield from _numbers(of_type.element_type, element, inner)
    elif kind is TypeKind.RECORD:
        is_union = of_type.get_declaration().kind is CursorKind.UNION_DECL
        for field in () if is_union and _holds_address(of_type) else of_type.get_fields():
            if field.spelling.isidentifier():
                yield from _numbers(field.type, f"{expression}.{field.spelling}", lengths)
            elif not field.is_bitfield():  # its own fields are named as those of the whole
                yield from _numbers(field.type, expression, lengths)
    elif kind in _WIDE:
        yield from (Number(f"{expression} >> {bits}", lengths, False) for bits in (0, 64))
    elif kind is TypeKind.COMPLEX:
        yield from (Number(f"__{part}__ {expression}", lengths, True) for part in ("real", "imag"))
    elif (
        kind is TypeKind.ATOMIC
        and "*" not in of_type.spelling
        and "(struct" not in of_type.spelling
    ):
        yield Number(expression, lengths, any(e in of_type.spelling for e in ("float", "double")))
    elif (
        kind in (*_REAL, TypeKind.ENUM) or TypeKind.BOOL.value <= kind.value < TypeKind.INT128.value
    ):
        yield Number(expression, lengths, kind in _REAL)


def _holds_address(of_type: Any) -> bool:
    kind = (of_type := of_type.get_canonical()).kind
    if kind is TypeKind.RECORD:
        return any(_holds_address(field.type) for field in of_type.get_fields())
    return kind is TypeKind.POINTER or (
        kind is TypeKind.CONSTANTARRAY and _holds_address(of_type.element_type)
    )
