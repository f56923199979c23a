"""How SV-COMP programs take inputs, and what else their text says about how they run."""

import re
from collections.abc import Iterable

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
    "memory": "unsigned char",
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
    "pthread_t": "unsigned long",
    "pointer": "unsigned long",
    "pchar": "unsigned long",
    "charp": "unsigned long",
    "longlong": "long long",
    "loff_t": "long long",
    "ulonglong": "unsigned long long",
    "sector_t": "unsigned long long",
    "u64": "unsigned long long",
    "int128": "__int128",
    "uint128": "unsigned __int128",
    "float": "float",
    "double": "double",
}
"""The type of the inputs that each input function takes, by the suffix of its name.

A pointer is a number. `memory` takes one input for each byte that it fills.
"""

_MACROS = {
    "float": "REAL",
    "double": "REAL",
    "int128": "WIDE",
    "uint128": "WIDE",
    "memory": "MEMORY",
}

PARAMETERS = rb"\s*\([^(){};]*\)\s*(?:__attribute__\s*\(\([^{};]*\)\)\s*)?\{"
"""A pattern for what lies between a function's name and its body, with the opening brace."""


def word(name: bytes) -> bytes:
    """A pattern for the name at a word's start. It is found far sooner than with `\\b` in front."""
    return rb"%s(?<!\w%s)" % (name, name)


def defines(code: bytes, function: str) -> bool:
    """Whether text without comments holds a definition of the function."""
    return re.search(word(function.encode()) + PARAMETERS, code) is not None


def leaves_undefined(code: bytes, function: str) -> bool:
    """Whether text without comments names the function, and holds no definition of it."""
    return function.encode() in code and not defines(code, function)


def undefined_inputs(code: bytes) -> list[str]:
    """The suffixes of the input functions that text without comments uses and does not define.

    A pinned program defines them by `input_macros`.
    """
    found = {name.decode() for name in re.findall(word(NONDET.encode()) + rb"(\w+)", code)}
    by_macros = re.findall(word(b"VFIT_") + rb"\w+\(__VERIFIER_nondet_(\w+)", code)
    found -= {name.decode() for name in by_macros}
    return sorted(name for name in found & set(NONDET_TYPES) if not defines(code, NONDET + name))


def input_macros(suffixes: Iterable[str]) -> str:
    """C that defines these input functions, by four macros that a C file of vfit's provides."""
    return " ".join(
        f"VFIT_{_MACROS.get(suffix, 'WHOLE')}({NONDET}{suffix}, {NONDET_TYPES[suffix]})"
        for suffix in suffixes
    )


def uses_threads(text: bytes) -> bool:
    return _calls(text, rb"pthread_create|thrd_create")


def uses_clock(text: bytes) -> bool:
    """Whether runs can differ although their inputs are the same."""
    return _calls(text, rb"time|clock|clock_gettime|gettimeofday|getpid|getrandom|arc4random")


def _calls(text: bytes, names: bytes) -> bool:
    """A preprocessed file declares such functions in any case: a type then precedes the name."""
    code = code_only(text)
    return bool(re.search(rb"(?:%s)\s*\(" % names, code)) and any(
        (use[1] or b"").strip() in (b"", b"return", b"else", b"do")
        and not defines(code, use[2].decode())
        for use in re.finditer(rb"(\b\w+\s+)?(?<![.>])\b(%s)\s*\(" % names, code)
    )
