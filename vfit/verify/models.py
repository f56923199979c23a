"""Gives a verifier the whole of a program, or says which part of it no verifier would see.

Verifiers pass over a call that they have no model of, and then prove unsafe programs and refute
safe ones. So each function without a body must be one of those that are listed or modelled here.
"""

import re
import subprocess
from pathlib import Path
from typing import NamedTuple

from vfit.errors import InputError, VfitError
from vfit.syntax.compiler import clang, dialect
from vfit.tasks.convention import NONDET
from vfit.tasks.source import DataModel, code_only

_MODELS = Path(__file__).with_name("models.c").read_text(encoding="utf-8")
MODELLED = frozenset(re.findall(r"^#ifdef (\w+)", _MODELS, re.MULTILINE))

BUILT_IN = {
    *("malloc", "calloc", "realloc", "free", "alloca", "memcpy", "memmove", "memset"),
    *("fabs", "floor", "ceil", "trunc", "round", "copysign", "sqrt"),
    *("fabsf", "floorf", "ceilf", "truncf", "roundf", "copysignf", "sqrtf"),
}
"""Functions of which CBMC and ESBMC have models, which a test holds against the C library."""

OUTPUT = {"printf", "fprintf", "puts", "fputs", "putchar", "putc", "fputc", "fflush", "perror"}
"""Functions that change nothing that a program can see, as long as it ignores their results."""

CONVENTIONS = {
    *("abort", "exit", "_exit", "_Exit", "__assert_fail", "reach_error", "__VERIFIER_error"),
    *("__VERIFIER_assume", "__VERIFIER_atomic_begin", "__VERIFIER_atomic_end"),
}
_CLEANUP = re.compile(rb"(?:__attribute(?:__)?\s*\(\s*\([^;{}]*?|::\s*)\b_*cleanup_*\s*\(")

_RENAMED = re.compile(rb"\bextern\b[^;(){}]*\b_*asm_*\s*\(")
_EFFECT_IN_TYPE = re.compile(rb"\btypedef\b[^;{]*\[[^];]*(\+\+|--|[^=!<>]=[^=])")

_NAME = r'@"?(?:\\01)?([\w.$]+)'
_ENTITY = re.compile(rf"^(?:define [^@]*{_NAME}.*?^}}|{_NAME}[^\n]*)", re.MULTILINE | re.DOTALL)
_DECLARATION = re.compile(rf"^declare ([^@]*){_NAME}\"?\(([^\n]*)\)", re.MULTILINE)
_OUTSIDE_MAIN = re.compile(r'@llvm.global_[cd]tors|, section "\.((pre)?init|fini|[cd]tors)')


class Unmodelled(VfitError):
    """The message says what in the program has no model."""


class Footprint(NamedTuple):
    """What the code that `main` can reach uses from outside the program, as Clang compiles it.

    Clang's intermediate code has macros expanded and names resolved, and is quick to search.
    """

    code: tuple[str, ...]
    """Each function and global variable that can be reached, in LLVM's notation."""
    undefined: frozenset[str]
    """The functions without a body that this code names."""
    value_sources: frozenset[str]
    """The undefined functions that take no argument, and return a number."""
    has_shared_globals: bool
    """Whether another file could change one of the program's variables."""
    runs_outside_main: bool
    """Whether it has constructors or destructors."""

    def has(self, pattern: str) -> bool:
        return any(re.search(pattern, entity) for entity in self.code)

    def uses_result_of(self, function: str) -> bool:
        """Whether the code uses the function's result, or takes its address."""
        call = re.compile(rf"(?:(%[\w.]+) = )?(?:tail )?call [^@\n]*@{function}\b")
        for entity in self.code:
            results = call.findall(entity)
            if len(results) < len(re.findall(rf"@{function}\b", entity)) or any(
                len(re.findall(rf"{re.escape(result)}(?![\w.])", entity)) > 1
                for result in filter(None, results)
            ):
                return True
        return False


def is_harmless(function: str) -> bool:
    """Whether a verifier may say that it found no body for it, and still give a verdict."""
    return function in OUTPUT or function.startswith("__VERIFIER_")


def with_models(text: bytes, data_model: DataModel) -> bytes:
    """The text with its models, on the same lines. Raises Unmodelled or InputError."""
    footprint = footprint_of(text, data_model)
    _require_plain_calls(footprint, text)
    modelled = sorted(footprint.undefined & MODELLED)
    others = footprint.undefined - MODELLED - BUILT_IN - CONVENTIONS
    others -= {name for name in others & OUTPUT if not footprint.uses_result_of(name)}
    others -= {name for name in others if name.startswith(NONDET)}
    if missing := sorted(name for name in others if not _is_input(name, footprint)):
        more = " and more" if len(missing) > 3 else ""
        raise Unmodelled(f"no model of {', '.join(missing[:3])}{more}")
    if not modelled and not others:
        return text
    renaming = "".join(f"#define {name} __vfit_{name}\n" for name in modelled)
    inputs = "".join(f"VFIT_ANY_VALUE({name})\n" for name in sorted(others))
    head = f"#define __NO_CTYPE 1\n{renaming}#line 1\n"
    return head.encode() + text + f"\n{_MODELS}{inputs}".encode()


def _require_plain_calls(footprint: Footprint, text: bytes) -> None:
    """Refuses code that runs without a call in the text, which verifiers miss too."""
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


def footprint_of(text: bytes, data_model: DataModel) -> Footprint:
    """Raises InputError if it does not compile."""
    flags = [*dialect(data_model), "-w", "-O0", "-fno-builtin", "-D__NO_CTYPE", "-S", "-emit-llvm"]
    command = [clang(), *flags, "-x", "c", "-", "-o", "-"]
    compiled = subprocess.run(command, input=text, capture_output=True, check=False)
    if compiled.returncode != 0:
        errors = re.findall(r"error: (.*)", compiled.stderr.decode(errors="replace"))
        raise InputError(errors[0] if errors else "Clang cannot compile it")
    module = compiled.stdout.decode("latin-1")
    entities = {found[1] or found[2]: found[0] for found in _ENTITY.finditer(module)}
    reached, waiting = set(), {"main"}
    while waiting:
        reached.add(name := waiting.pop())
        waiting |= set(re.findall(_NAME, entities.get(name, ""))) - reached
    declared = [found for found in _DECLARATION.findall(module) if found[1] in reached]
    return Footprint(
        tuple(entities[name] for name in sorted(reached & set(entities))),
        frozenset(name for _, name, _ in declared if not name.startswith("llvm.")),
        frozenset(
            name
            for result, name, parameters in declared
            if not parameters and re.search(r"\b(i\d+|float|double) $", result)
        ),
        bool(re.search(r"^@\S+ = (?!internal|private)[\w ]*\bglobal ", module, re.MULTILINE)),
        bool(_OUTSIDE_MAIN.search(module)),
    )
