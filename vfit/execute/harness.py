"""A stand-alone C program that repeats one test, for a debugger."""

import shlex
from importlib.resources import files

from vfit.execute.build import SEMANTICS
from vfit.syntax.compiler import dialect
from vfit.tasks.convention import defines, with_error_hook
from vfit.tasks.pinning import input_functions
from vfit.tasks.source import Source, code_only
from vfit.tasks.values import Inputs

HARNESS_FILE = "harness.c"


def harness(source: Source, name: str, inputs: Inputs) -> bytes:
    """It aborts in `reach_error`. Line numbers are the mutant's, unless it has local headers."""
    head = f"/* {name} on the inputs of one test. Build: {build_command(source)} */ "
    tail = files(__package__).joinpath("harness.c").read_text(encoding="utf-8")
    code = code_only(source.flattened())
    if b"__VERIFIER_assume" in code and not defines(code, "__VERIFIER_assume"):
        tail += "void __VERIFIER_assume(int holds) { if (!holds) __builtin_abort(); }\n"
    functions = input_functions(source, inputs, "extern void exit(int); exit(0);")
    return head.encode() + with_error_hook(source.flattened()) + functions + tail.encode()


def build_command(source: Source) -> str:
    flags = [*dialect(source.data_model), *SEMANTICS, "-Wl,--wrap=malloc,--wrap=realloc"]
    return shlex.join(["clang", "-g", "-w", *flags, HARNESS_FILE, "-lm", "-o", "harness"])
