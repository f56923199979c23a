"""What Clang knows of the type and the storage of a node."""

from functools import cached_property
from typing import Any

from clang.cindex import StorageClass, TypeKind

_FLOATS = (TypeKind.FLOAT, TypeKind.DOUBLE, TypeKind.LONGDOUBLE)
_ARRAYS = (TypeKind.CONSTANTARRAY, TypeKind.INCOMPLETEARRAY, TypeKind.VARIABLEARRAY)


class Typed:
    def __init__(self, cursor: Any, as_used: Any) -> None:
        """`as_used` is the cursor together with the implicit conversions around it."""
        self._cursor, self._as_used = cursor, as_used

    @property
    def is_extern(self) -> bool:
        return bool(self._cursor.storage_class == StorageClass.EXTERN)

    @property
    def is_register(self) -> bool:
        return bool(self._cursor.storage_class == StorageClass.REGISTER)

    @property
    def is_read_only(self) -> bool:
        return bool(self._cursor.type.get_canonical().is_const_qualified())

    @cached_property
    def type(self) -> str:
        """With typedefs resolved, and without a leading `const`."""
        spelling = str(self._cursor.type.get_canonical().spelling)
        return spelling if self.is_pointer else spelling.removeprefix("const ")

    @property
    def clang_type(self) -> Any:
        """For this package alone."""
        return self._cursor.type

    @property
    def is_pointer(self) -> bool:
        return self._cursor.type.get_canonical().kind in (TypeKind.POINTER, *_ARRAYS)

    @property
    def is_converted(self) -> bool:
        """Whether its value is converted where it is used, as that of a variable is when read."""
        return self._as_used is not self._cursor

    @property
    def is_used_as_pointer(self) -> bool:
        return bool(self._as_used.type.get_canonical().kind is TypeKind.POINTER)

    @property
    def is_integer(self) -> bool:
        kind = self._cursor.type.get_canonical().kind
        return bool(
            TypeKind.BOOL.value <= kind.value <= TypeKind.INT128.value or kind is TypeKind.ENUM
        )

    @property
    def is_floating(self) -> bool:
        return self._cursor.type.get_canonical().kind in _FLOATS

    @property
    def is_aggregate(self) -> bool:
        return self._cursor.type.get_canonical().kind in (TypeKind.RECORD, *_ARRAYS)
