"""Gives a verifier the whole of a program, or says which part of it no verifier would see.

Verifiers pass over a call that they have no model of, and then prove unsafe programs and refute
safe ones. So each function without a body must be one of those that are listed or modelled here.
"""

import re
from pathlib import Path

from vfit.errors import VfitError
from vfit.tasks.convention import NONDET
from vfit.tasks.source import DataModel, code_only
from vfit.verify.footprint import Footprint, footprint_of

_MODELS = Path(__file__).with_name("models.c").read_text(encoding="utf-8")
MODELLED = frozenset(re.findall(r"^#ifdef (\w+)", _MODELS, re.MULTILINE))

BUILT_IN = {
    *("malloc", "calloc", "realloc", "free", "alloca", "memcpy", "memmove", "memset"),
    *("fabs", "floor", "ceil", "trunc", "round", "copysign", "sqrt"),
    *("fabsf", "floorf", "ceilf", "truncf", "roundf", "copysignf", "sqrtf"),
}
"""CBMC and ESBMC have models of these, which a test holds against the C library."""

OUTPUT = {"printf", "fprintf", "puts", "fputs", "putchar", "putc", "fputc", "fflush", "perror"}
"""They change nothing that a program can see, as long as it ignores their results."""

CONVENTIONS = {
    *("abort", "exit", "_exit", "_Exit", "__assert_fail", "reach_error", "__VERIFIER_error"),
    *("__VERIFIER_assume", "__VERIFIER_atomic_begin", "__VERIFIER_atomic_end"),
}
_CLEANUP = re.compile(rb"(?:__attribute(?:__)?\s*\(\s*\([^;{}]*?|::\s*)\b_*cleanup_*\s*\(")

_RENAMED = re.compile(rb"\bextern\b[^;(){}]*\b_*asm_*\s*\(")
_EFFECT_IN_TYPE = re.compile(rb"\btypedef\b[^;{]*\[[^];]*(\+\+|--|[^=!<>]=[^=])")


class Unmodelled(VfitError):
    """The message says what in the program has no model."""


def is_harmless(function: str) -> bool:
    """Whether a verifier may say that it found no body for it, and still give a verdict."""
    return function in OUTPUT or function.startswith("__VERIFIER_")


def with_models(text: bytes, data_model: DataModel) -> bytes:
    """Line numbers stay. Raises Unmodelled, or InputError if it does not compile."""
    footprint = footprint_of(text, data_model)
    _require_plain_calls(footprint, text)
    modelled = sorted(footprint.undefined & MODELLED)
    others = footprint.undefined - MODELLED - BUILT_IN - CONVENTIONS
    others -= {name for name in others & OUTPUT if not footprint.uses_result_of(name)}
    others -= {name for name in others if name.startswith(NONDET)}
    if missing := sorted(name for name in others if not _is_input(name, footprint)):
        raise Unmodelled(f"no model of {', '.join(missing[:3])}{' and more' * (len(missing) > 3)}")
    if not modelled and not others:
        return text
    renaming = "".join(f"#define {name} __vfit_{name}\n" for name in modelled)
    inputs = "".join(f"VFIT_ANY_VALUE({name})\n" for name in sorted(others))
    head = f"#define __NO_CTYPE 1\n{renaming}#line 1\n"
    return head.encode() + text + f"\n{_MODELS}{inputs}".encode()


def _require_plain_calls(footprint: Footprint, text: bytes) -> None:
    """Code can also run without a call in the text, and verifiers miss that too."""
    has_printf = not footprint.undefined.isdisjoint({"printf", "fprintf"})
    code = code_only(text)
    has_wide_assumption = "__VERIFIER_assume" in footprint.undefined and footprint.has(
        r"@__VERIFIER_assume\b[^\n]*\((i64|i128|float|double) "
    )
    for what, is_there in {
        "threads": not footprint.undefined.isdisjoint({"pthread_create", "thrd_create"}),
        "constructors or destructors": footprint.runs_outside_main,
        "the attribute cleanup": b"cleanup" in text and _CLEANUP.search(code),
        "aliases": footprint.has(r"^@\S+ = [\w ]*\b(alias|ifunc) ") or _RENAMED.search(code),
        "side effects in a typedef": _EFFECT_IN_TYPE.search(code),
        "assumptions that are wider than int": has_wide_assumption,
        "assembly": footprint.has(r'\basm [a-z ]*"(?!", "(~\{\w+\},?)*")'),
        "%n in printf": has_printf and footprint.has(r'^@.* c".*%[-+ #\d.*$hljzt]*n'),
    }.items():
        if is_there:
            raise Unmodelled(f"no model of {what}")


def _is_input(function: str, footprint: Footprint) -> bool:
    """Whether it is the program's own, and can do no more than return a number."""
    import ctypes  # few programs get here, and a driver starts anew for each run

    is_confined = function in footprint.value_sources and not footprint.has_shared_globals
    return is_confined and not hasattr(ctypes.CDLL("libm.so.6"), function)  # it needs libc too
