"""Holds how a program's text seems to mark failures against what Clang reads."""

import re

from vfit.errors import InputError
from vfit.syntax.program import Program
from vfit.tasks.convention import defines
from vfit.tasks.properties import (
    Property,
    error_labels,
    fails_in_two_ways,
    property_of,
)
from vfit.tasks.source import Source, code_only


def require_clear_failures(program: Program) -> None:
    """Raises InputError unless a verifier and a native run would notice just its failures."""
    failure = program.failure
    if program.source.headers:
        program = Program(Source(program.source.flattened(), program.source.data_model))
    active = bytearray(program.text)
    for span in program.inactive:
        active[span.start : span.end] = re.sub(rb"[^\n]", b" ", active[span.start : span.end])
    if _marking(bytes(active)) != _marking(program.text):
        raise InputError("an inactive #if branch marks failures in another way; remove that branch")
    if fails_in_two_ways(program.text):
        raise InputError("it calls both reach_error and __VERIFIER_error; use one of them")
    if failure is Property.ERROR_LABEL:
        _require_labels_found(program)


def _require_labels_found(program: Program) -> None:
    found = error_labels(program.text)
    for span in (e.labels["ERROR"].span for e in program.functions if "ERROR" in e.labels):
        if not program.macro_at(span.start) and not any(span.start < e <= span.end for e in found):
            raise InputError(f"line {program.line(span.start)}: put braces around the label ERROR")


def _marking(text: bytes) -> tuple[object, ...]:
    code = code_only(text)
    defined = (defines(code, name) for name in ("reach_error", "__VERIFIER_error"))
    return property_of(text), fails_in_two_ways(text), *defined
