"""What Clang knows of the type and the storage of a node."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from clang.cindex import CursorKind, StorageClass, TypeKind

_FLOATS = (TypeKind.FLOAT, TypeKind.DOUBLE, TypeKind.LONGDOUBLE)
_ARRAYS = (TypeKind.CONSTANTARRAY, TypeKind.INCOMPLETEARRAY, TypeKind.VARIABLEARRAY)

_WIDE = (TypeKind.INT128, TypeKind.UINT128)


class Typed:
    def __init__(self, cursor: Any, as_used: Any) -> None:
        """`as_used` is the cursor together with the implicit conversions around it."""
        self.cursor, self._as_used = cursor, as_used

    @property
    def is_extern(self) -> bool:
        return bool(self.cursor.storage_class == StorageClass.EXTERN)

    @property
    def is_register(self) -> bool:
        return bool(self.cursor.storage_class == StorageClass.REGISTER)

    @property
    def is_read_only(self) -> bool:
        return bool(self.cursor.type.get_canonical().is_const_qualified())

    @cached_property
    def type(self) -> str:
        """The type's name, with typedefs resolved and without a leading `const`."""
        spelling = str(self.cursor.type.get_canonical().spelling)
        return spelling if self.is_pointer else spelling.removeprefix("const ")

    def numbers(self, name: str) -> list["Number"]:
        """The numbers that a variable of this name holds. Addresses are left out."""
        return list(_numbers(self.cursor.type, name, ()))

    @property
    def returns_nothing(self) -> bool:
        return bool(self.cursor.type.get_result().get_canonical().kind is TypeKind.VOID)

    @property
    def is_pointer(self) -> bool:
        return self.cursor.type.get_canonical().kind in (TypeKind.POINTER, *_ARRAYS)

    @property
    def is_converted(self) -> bool:
        """Whether the value is converted where it is used, as a variable's is when it is read."""
        return self._as_used is not self.cursor

    @property
    def is_used_as_pointer(self) -> bool:
        return bool(self._as_used.type.get_canonical().kind is TypeKind.POINTER)

    @property
    def is_integer(self) -> bool:
        kind = self.cursor.type.get_canonical().kind
        return bool(
            TypeKind.BOOL.value <= kind.value <= TypeKind.INT128.value or kind is TypeKind.ENUM
        )

    @property
    def is_floating(self) -> bool:
        return self.cursor.type.get_canonical().kind in _FLOATS

    @property
    def is_number(self) -> bool:
        return self.is_integer or self.is_floating

    @property
    def is_aggregate(self) -> bool:
        return self.cursor.type.get_canonical().kind in (TypeKind.RECORD, *_ARRAYS)


@dataclass(frozen=True)
class Number:
    """A variable or a field, or all those that the indices of its arrays reach."""

    expression: str
    """C code for the number, in which the index of the n-th array is `index(n)`."""
    lengths: tuple[int, ...]
    is_real: bool


def index(depth: int) -> str:
    return f"__vfit_i{depth}"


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
        yield Number(
            expression, lengths, any(word in of_type.spelling for word in ("float", "double"))
        )
    elif (
        kind in (*_FLOATS, TypeKind.ENUM)
        or TypeKind.BOOL.value <= kind.value < TypeKind.INT128.value
    ):
        yield Number(expression, lengths, kind in _FLOATS)


def _holds_address(of_type: Any) -> bool:
    kind = (of_type := of_type.get_canonical()).kind
    if kind is TypeKind.RECORD:
        return any(_holds_address(field.type) for field in of_type.get_fields())
    return kind is TypeKind.POINTER or (
        kind is TypeKind.CONSTANTARRAY and _holds_address(of_type.element_type)
    )
