"""A stand-alone C program that repeats one test, for a debugger."""

import shlex
from importlib.resources import files

from vfit.runners.single_file.build import SEMANTICS, Build
from vfit.syntax.compiler import dialect
from vfit.tasks.convention import leaves_undefined
from vfit.tasks.pinning import input_functions
from vfit.tasks.source import Source, code_only
from vfit.tasks.values import Inputs

HARNESS_FILE = "harness.c"


def harness(source: Source, name: str, inputs: Inputs) -> bytes:
    """It aborts in `reach_error`. Line numbers are the mutant's, unless it has local headers."""
    head = f"/* {name} on the inputs of one test. Build: {build_command(source)} */ "
    tail = files(__package__).joinpath("harness.c").read_text(encoding="utf-8")
    if leaves_undefined(code_only(source.flattened()), "__VERIFIER_assume"):
        tail = "#define VFIT_ASSUME\n" + tail
    functions = input_functions(source, inputs, "VFIT_EXIT")
    return head.encode() + Build(source).text() + functions + tail.encode()


def build_command(source: Source) -> str:
    flags = [*dialect(source.data_model), *SEMANTICS, "-Wl,--wrap=malloc,--wrap=realloc"]
    return shlex.join(["clang", "-g", "-w", *flags, HARNESS_FILE, "-lm", "-o", "harness"])
