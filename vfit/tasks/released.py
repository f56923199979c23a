"""Keeps the constructors of the first release, in which `Task` and `Test` were plain classes."""

from abc import ABCMeta
from typing import Any


class ReleasedConstructor(ABCMeta):
    """Calling the class that defines `_of_fitting_kind` gives an instance of one of its kinds."""

    def __call__(cls, *values: Any, **named: Any) -> Any:
        is_union = "_of_fitting_kind" in vars(cls)
        return (vars(cls)["_of_fitting_kind"] if is_union else super().__call__)(*values, **named)
