"""A stand-alone C program that repeats one test, for a debugger."""

import shlex
from collections.abc import Sequence
from importlib.resources import files

from vfit.runners.single_file.build import SEMANTICS, Build, unresolved_flags
from vfit.runners.single_file.result import checking_result
from vfit.syntax.compiler import dialect
from vfit.syntax.program import Program
from vfit.tasks.convention import leaves_undefined
from vfit.tasks.pinning import input_functions
from vfit.tasks.properties import with_error_hook
from vfit.tasks.source import Source, code_only
from vfit.tasks.suite import Test

HARNESS_FILE = "harness.c"


def harness(program: Program, name: str, test: Test, command: str) -> bytes:
    """It aborts if the test fails. Line numbers are the mutant's, unless it has local headers."""
    source, head = program.source, f"/* {name} on the inputs of one test. Build: {command} */ "
    tail = files(__package__).joinpath("harness.c").read_text(encoding="utf-8")
    if leaves_undefined(code_only(source.flattened()), "__VERIFIER_assume"):
        tail = "#define VFIT_ASSUME\n" + tail
    if test.expected:
        text = b"\n#define VFIT_HARNESS\n" + with_error_hook(checking_result(program, test).text)
    else:
        text = Build(source).text() + input_functions(source, test.inputs, "VFIT_EXIT")
    return head.encode() + text + tail.encode()


def build_command(source: Source, unresolved: Sequence[str]) -> str:
    flags = [*dialect(source.data_model), *SEMANTICS, "-Wl,--wrap=malloc,--wrap=realloc"]
    flags += ["-fno-pie", "-no-pie", *unresolved_flags(unresolved)] if unresolved else []
    return shlex.join(["clang", "-g", "-w", *flags, HARNESS_FILE, "-lm", "-o", "harness"])
