"""How SV-COMP programs take inputs and signal an error."""

import re

from vfit.tasks.source import code_only

NONDET = "__VERIFIER_nondet_"

NONDET_TYPES = {
    "bool": "_Bool",
    "_Bool": "_Bool",
    "char": "char",
    "schar": "signed char",
    "uchar": "unsigned char",
    "unsigned_char": "unsigned char",
    "u8": "unsigned char",
    "short": "short",
    "ushort": "unsigned short",
    "u16": "unsigned short",
    "int": "int",
    "uint": "unsigned int",
    "unsigned": "unsigned int",
    "u32": "unsigned int",
    "long": "long",
    "ulong": "unsigned long",
    "size_t": "unsigned long",
    "longlong": "long long",
    "loff_t": "long long",
    "ulonglong": "unsigned long long",
    "sector_t": "unsigned long long",
    "u64": "unsigned long long",
    "float": "float",
    "double": "double",
}
"""The input functions whose values a test can hold, by the suffix of their name."""

_PARAMETERS = rb"\s*\([^(){};]*\)\s*(?:__attribute__\s*\(\([^{};]*\)\)\s*)?\{"
_ERROR_DEFINITION = re.compile(rb"\breach_error" + _PARAMETERS)


def defines(code: bytes, function: str) -> bool:
    """Whether text without comments holds a definition of the function."""
    return re.search(rb"\b" + function.encode() + _PARAMETERS, code) is not None


def nondet_suffixes(code: bytes) -> list[str]:
    """The input functions that text without comments uses and does not define."""
    found = {name.decode() for name in re.findall(rb"\b__VERIFIER_nondet_(\w+)", code)}
    return sorted(suffix for suffix in found if not defines(code, NONDET + suffix))


def with_error_hook(text: bytes) -> bytes:
    """Make `reach_error` call `__vfit_error` before all else. Line numbers stay.

    The property is the call, and tasks define the function as an assertion, as empty, or not at
    all. Left alone, the last two would pass for safe.
    """
    hook = b" extern void __vfit_error(void); __vfit_error(); "
    definitions = list(_ERROR_DEFINITION.finditer(code := code_only(text)))
    for definition in reversed(definitions):
        text = text[: definition.end()] + hook + text[definition.end() :]
    if definitions:
        return text
    declared = re.search(rb"\b(void|int)\s+reach_error\b", code)
    return text + b"\n%s reach_error() {%s}\n" % (declared[1] if declared else b"int", hook)


def uses_threads(text: bytes) -> bool:
    return _calls(text, rb"pthread_create|thrd_create")


def uses_clock(text: bytes) -> bool:
    """Whether runs can differ although their inputs are the same."""
    return _calls(text, rb"time|clock|clock_gettime|gettimeofday|getpid|getrandom|arc4random")


def can_fail(text: bytes) -> bool:
    """Whether `reach_error` is used, and not just declared or defined."""
    uses = re.finditer(rb"(\b(?:void|int)\s+)?\breach_error\b", code_only(text))
    return any(not use[1] for use in uses)


def _calls(text: bytes, names: bytes) -> bool:
    """A preprocessed file declares such functions in any case: a type then precedes the name."""
    code = code_only(text)
    return any(
        (use[1] or b"").strip() in (b"", b"return", b"else", b"do")
        and not defines(code, use[2].decode())
        for use in re.finditer(rb"(\b\w+\s+)?(?<![.>])\b(%s)\s*\(" % names, code)
    )
