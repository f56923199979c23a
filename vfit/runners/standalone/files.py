"""Writes that harness. It is made of the blind files alone, and so tells nothing more."""

import shlex
from collections.abc import Iterator, Sequence
from importlib.resources import files

from vfit.runners.project.shell import MORE_FLAGS, compilers_for
from vfit.runners.single_file.build import SEMANTICS
from vfit.runners.single_file.result import result_code_for
from vfit.syntax.compiler import dialect
from vfit.syntax.program import Program
from vfit.tasks.convention import defines, input_macros, leaves_undefined, undefined_inputs
from vfit.tasks.documents import Executable, Files
from vfit.tasks.project import Project
from vfit.tasks.properties import Property, property_of
from vfit.tasks.source import Source, code_only
from vfit.tasks.suite import BehaviourTest, StdioTest, Test

SCRIPT, HARNESS, DUMP = "run-tests", "harness.inc", "dump.inc"
"""The program stays the only C file."""

_FAILURES = {Property.REACH_ERROR: "reach_error", Property.VERIFIER_ERROR: "__VERIFIER_error"}


def program_harness(name: str, source: Source, tests: Sequence[Test]) -> Files:
    is_stdio = any(isinstance(test, StdioTest) for test in tests)
    flags = [*dialect(source.data_model), *SEMANTICS, "-w", "-g", "-fcommon", "-fno-pie", "-no-pie"]
    flags += ["-Wl,--unresolved-symbols=ignore-all"]  # a program may name what no test calls
    own = (
        [name]
        if is_stdio
        else ["-finstrument-functions", "-Wl,--wrap=malloc,--wrap=realloc", "-x", "c", HARNESS]
    )
    command = shlex.join(["clang", *flags, *own, "-lm", "-o", "build/program"])
    script = _own(SCRIPT).replace('"@BUILD@"', repr(command))
    harness = {} if is_stdio else {HARNESS: _harness(name, source, tests)}
    return {SCRIPT: Executable(script.encode()), DUMP: _own("dump.h").encode(), **harness}


def project_harness(project: Project, folder: str) -> Files:
    """A script that runs the suite as the project's own commands do, which print the results."""
    lines = [
        "#!/bin/sh",
        "# Builds the project and runs its tests. It exits with 1 if one of their commands fails.",
        f'cd "$(dirname "$0")/{folder}" || exit 2',
        *compilers_for(project),
        'case "$CFLAGS" in *coverage* | *profile*)',
        f'  cp ../{DUMP} "$tools" && export {MORE_FLAGS}="$CFLAGS -include $tools/{DUMP}" ;;',
        "esac",
        f"sh -ec {shlex.quote(project.build)} || exit 2",
        "status=0",
        *(f"{command} || status=1" for command in _test_commands(project)),
        "exit $status\n",
    ]
    script = "\n".join(lines).encode(errors="surrogateescape")
    return {SCRIPT: Executable(script), DUMP: _own("dump.h").encode()}


def _own(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _harness(name: str, source: Source, tests: Sequence[Test]) -> bytes:
    code = code_only(flattened := source.flattened())
    failure = _FAILURES.get(property_of(flattened) or Property.ERROR_LABEL, "")
    result = (
        result_code_for(tests, Program(source))
        if any(isinstance(test, BehaviourTest) for test in tests)
        else b""
    )
    assumes = leaves_undefined(code, "__VERIFIER_assume")
    parts = [
        f'#include "{name}"',
        result.decode(errors="surrogateescape"),
        f"void {failure}() {{}}" if failure and not defines(code, failure) else "",
        f"#define VFIT_FAILURE {failure or 0}",
        f"#define VFIT_GLOBALS {'__vfit_globals(0)' if result else 0}",
        "#define VFIT_ASSUME" * assumes,
        files("vfit.runners.single_file").joinpath("harness.c").read_text("utf-8"),
        _own("harness.c"),
        input_macros(undefined_inputs(code)),
    ]
    return "\n".join([*filter(None, parts), ""]).encode(errors="surrogateescape")


def _test_commands(project: Project) -> Iterator[str]:
    tests = project.tests
    if "ctest" in tests:
        yield shlex.join(["ctest", "--output-on-failure", "--test-dir", tests["ctest"]])
    if "meson" in tests:
        yield shlex.join(["meson", "test", "-C", tests["meson"]])
    for key in "gtest", "catch2", "doctest":
        yield from (f"./{command}" for command in project.commands(key))
    whole = [tests["all"]] if "all" in tests and "run" not in tests else []
    for command in (*project.commands("commands"), *whole):
        yield f"sh -ec {shlex.quote(command)}"
    if "run" in tests:
        listing = [f"sh -ec {shlex.quote(tests['list'])}"] if "list" in tests else []
        listing += [f"printf '%s\\n' {pattern}" for pattern in project.commands("files")]
        words = (shlex.quote(word) for word in shlex.split(tests["run"]))
        run = " ".join(
            word.replace("{test}", """'"$test"'""").replace("{stem}", """'"${test%.*}"'""")
            for word in words
        )
        loop = (
            f'while read -r test; do {run} </dev/null || {{ echo "$test fails"; failed=1; }}; done'
        )
        yield f"{{ {'; '.join(listing)}; }} | (failed=0; {loop}; exit $failed)"
