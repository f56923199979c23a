"""Checks documents against the files in schemas/."""

import json
import marshal
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import islice
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators
from jsonschema.exceptions import best_match
from referencing import Registry, Resource

from vfit.resources import SCHEMAS

_LARGEST = sys.float_info.max
_REMEMBERED_BYTES = 4096
_REMEMBERED_VALUES = 10_000

_Keyword = Callable[[Any, Any, Any, Any], Iterable[ValidationError]]


def violation_of(schema: str, document: Any) -> ValidationError | None:
    """The most telling way in which a document breaks `schemas/<schema>.schema.json`."""
    error: ValidationError | None = best_match(
        islice(_validator(schema).iter_errors(document), 100)
    )
    return error


def _remembering(keyword: _Keyword) -> _Keyword:
    """A keyword that checks a valid value only once. The tasks of a base have most in common."""
    valid = set[tuple[int, bytes]]()

    def check(validator: Any, setting: Any, value: Any, schema: Any) -> Iterator[ValidationError]:
        if not isinstance(value, list | dict):
            return
        # A schema lives as long as the process, so no other object gets its id.
        key = id(schema), _exact_form(value)
        if key in valid:
            return
        is_valid = True
        for error in keyword(validator, setting, value, schema):
            is_valid = False
            yield error
        if is_valid and key[1]:
            if len(valid) >= _REMEMBERED_VALUES:
                valid.clear()
            valid.add(key)

    return check


def _exact_form(value: Any) -> bytes:
    """Bytes that tell 1 from 1.0 and True. Empty for a large value, or one that holds a date."""
    try:
        form = marshal.dumps(value, 2)  # later versions also record which objects are shared
    except ValueError:
        return b""
    return form if len(form) <= _REMEMBERED_BYTES else b""


# JSON Schema takes 3.0 for an integer, and Python does not. Python takes NaN for a number, which
# passes every minimum and maximum.
_Validator = validators.extend(  # type: ignore[no-untyped-call]
    Draft202012Validator,
    {
        name: _remembering(Draft202012Validator.VALIDATORS[name])
        for name in ("additionalProperties", "items", "properties")
    },
    type_checker=Draft202012Validator.TYPE_CHECKER.redefine_many(
        {
            "integer": lambda _, value: type(value) is int,
            "number": lambda _, value: type(value) in (int, float) and abs(value) <= _LARGEST,
        }
    ),
)


@cache
def _documents() -> dict[str, Any]:
    return {path.name: json.loads(path.read_bytes()) for path in SCHEMAS.glob("*.schema.json")}


@cache
def _validator(schema: str) -> Any:
    resources = ((name, Resource.from_contents(text)) for name, text in _documents().items())
    registry: Registry[Any] = Registry().with_resources(resources)
    return _Validator(_documents()[f"{schema}.schema.json"], registry=registry)
