"""The three ways in which a program marks a failure, and how each becomes `reach_error`."""

import re
from enum import StrEnum
from itertools import pairwise
from pathlib import Path

from vfit.resources import PROPERTIES
from vfit.tasks.convention import PARAMETERS, defines, word
from vfit.tasks.source import code_only

CANNOT_FAIL = "it never calls reach_error or __VERIFIER_error, and has no ERROR label"

_REACH, _HOOK = re.findall(
    rb"#define \w+ (.*)", Path(__file__).with_name("insertions.h").read_bytes()
)
# Not `case ERROR:` or `x ? ERROR : y`. No label follows a cast, but one may follow `if (x)`.
_LABEL = re.compile(
    rb"(?:[;{}:]|\b(?:else|do)\b|^[ \t]*\#.*$|\b(?:if|while)\s*\([^;?{}]*\)"
    rb"|\bfor\s*\([^;?{}]*;[^;?{}]*;[^;?{}]*\))[\s\\]*ERROR\s*:",
    re.MULTILINE,
)
_TYPE = re.compile(rb"\b(?:void|int)\Z")


class Property(StrEnum):
    """A property that a failure is never reached. A value is the name of its file."""

    REACH_ERROR = "unreach-call.prp"
    VERIFIER_ERROR = "unreach-verifier-error.prp"
    ERROR_LABEL = "unreach-label.prp"

    @property
    def text(self) -> bytes:
        return (PROPERTIES / self).read_bytes()

    @staticmethod
    def stated_in(text: bytes) -> "Property | None":
        """The property in the text of a property file."""
        plain = b"".join(text.split())
        return next((known for known in Property if b"".join(known.text.split()) in plain), None)


def property_of(text: bytes) -> Property | None:
    """The property that a program can break, if any. Beside either function, `ERROR:` is plain."""
    code = code_only(text)
    if _uses(code, b"reach_error"):
        return Property.REACH_ERROR
    if _uses(code, b"__VERIFIER_error"):
        return Property.VERIFIER_ERROR
    return Property.ERROR_LABEL if b"ERROR" in code and _LABEL.search(code) else None


def error_labels(text: bytes) -> list[int]:
    """The ends of the labels that `with_reach_error` finds."""
    return [found.end() for found in _LABEL.finditer(code_only(text))]


def implies(checked: Property | None, stated: Property | None, text: bytes) -> bool:
    """Whether a program that keeps the one keeps the other, as where each label starts a call."""
    if checked is stated or stated is not Property.ERROR_LABEL:
        return True
    code, call = code_only(text), re.compile(rb"[\s{]*(reach_error|__VERIFIER_error)\s*\(")
    return all(call.match(code, end) for end in error_labels(text))


def fails_in_two_ways(text: bytes) -> bool:
    """Whether it calls both functions, and neither only by way of the other."""
    code = re.sub(rb"\breach_error" + PARAMETERS + rb"[^}]*", b"", code_only(text))
    both = _uses(code, b"reach_error") and _uses(code, b"__VERIFIER_error")
    return both and not defines(code, "__VERIFIER_error")


def with_reach_error(text: bytes, failure: Property | None) -> bytes:
    """The same program, but each failure of that kind calls `reach_error`. Line numbers stay."""
    code = code_only(text)
    if failure is Property.ERROR_LABEL:
        return _after_each(_LABEL, b" if (%s) {} else " % _REACH, text, code)
    is_bodiless = _uses(code, b"__VERIFIER_error") and not defines(code, "__VERIFIER_error")
    if failure is Property.VERIFIER_ERROR or is_bodiless:
        return _beginning_with(b" %s; " % _REACH, b"__VERIFIER_error", text)
    return text


def with_error_hook(text: bytes) -> bytes:
    """Make `reach_error` call `__vfit_error` before all else. Line numbers stay.

    The property is the call, and tasks define the function as an assertion, as empty, or not at
    all. Left alone, the last two would pass for safe.
    """
    return _beginning_with(b" %s " % _HOOK, b"reach_error", text)


def _beginning_with(statement: bytes, function: bytes, text: bytes) -> bytes:
    """A function without a definition gets one."""
    definition, code = re.compile(word(function) + PARAMETERS), code_only(text)
    if definition.search(code):
        return _after_each(definition, statement, text, code)
    declared = re.search(rb"\b(void|int)\s+%s\b" % function, code)
    return text + b"\n%s %s() {%s}\n" % (declared[1] if declared else b"int", function, statement)


def _after_each(pattern: re.Pattern[bytes], insertion: bytes, text: bytes, code: bytes) -> bytes:
    for found in reversed(list(pattern.finditer(code))):
        text = text[: found.end()] + insertion + text[found.end() :]
    return text


def _uses(code: bytes, function: bytes) -> bool:
    """Whether the code uses a function, and does not just declare or define it."""
    starts = [use.start() for use in re.finditer(word(function) + rb"\b", code)]
    return any(
        not _TYPE.search(code[before:at].rstrip()[-5:]) for before, at in pairwise([0, *starts])
    )
