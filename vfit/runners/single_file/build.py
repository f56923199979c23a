"""How a compiler builds a program together with the runtime."""

import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from vfit.runners.core import compiled, own_text
from vfit.sandbox.cleanup import temporary_folder
from vfit.syntax.compiler import clang, dialect, gcc, gcc_dialect
from vfit.tasks.convention import NONDET_TYPES, input_macros
from vfit.tasks.documents import key_of, write_files, write_whole
from vfit.tasks.properties import property_of, with_error_hook, with_reach_error
from vfit.tasks.source import DataModel, Source
from vfit.tasks.values import Inputs

# The verifiers assume IEEE arithmetic, which neither x87 registers nor fused operations give.
_IEEE = ("-msse2", "-mfpmath=sse", "-ffp-contract=off")
SEMANTICS = ["-O0", *_IEEE, "-ftrivial-auto-var-init=pattern"]
_CHECKS = (
    "signed-integer-overflow,integer-divide-by-zero,shift,float-cast-overflow,"
    "array-bounds,vla-bound,null"
)
_RUNTIME = ("core.c", "single_file/runtime.c", "single_file/batch.c", "single_file/server.c")
_SLICER = "single_file/slice.c"
# AddressSanitizer's pass, unlike that for coverage, also reports the copies of structures.
_REPORT_ACCESSES = (
    *("-fsanitize=address", "-fno-sanitize-link-runtime", "-fno-sanitize-address-use-after-scope"),
    *(
        word
        for option in (
            *("instrumentation-with-call-threshold=0", "memory-access-callback-prefix=__vfit_"),
            *("stack=0", "globals=0", "opt=0", "skip-promotable-allocas=0"),
            "guard-against-version-mismatch=0",
        )
        for word in ("-mllvm", f"-asan-{option}")
    ),
)
_WRAPPED = ("main", "malloc", "calloc", "realloc", "exit")
_UNRESOLVED = range(0x10000, 0x400000)
"""Addresses at which nothing is mapped. They lie below the program in both data models."""


@dataclass(frozen=True)
class Build:
    source: Source
    marks: int = 0
    """How many coverage marks the text has. Without any, it is a program as it stands."""
    constants: Inputs = (0,)
    """Values for seeded inputs to draw on."""
    checks_memory: bool = True
    """AddressSanitizer, which makes a run four times as slow."""
    traces: bool = True
    """Whether comparisons and loads are reported, which only the search for inputs needs."""
    stdio: bool = False
    """Whether tests give it standard input and check its output. Then UBSan is off, as it was when
    such a program was judged."""
    by_gcc: bool = False
    """Whether GCC builds the program as it stands, without any check."""
    result_code: bytes = b""
    """What `result_code` gives, if the results of its runs are compared."""
    slices: bool = False
    """Whether a run gives its dynamic slice in place of its coverage. See slice.c."""
    unresolved: tuple[str, ...] = ()
    """The functions and variables that it names and does not define."""
    runs_often: bool = True
    """Whether quicker runs are worth a static link, which takes as long as a hundred of them."""

    @property
    def unresolved_end(self) -> int:
        return _UNRESOLVED.stop if self.unresolved else 0

    def text(self) -> bytes:
        text = self.source.flattened()
        text = with_reach_error(text, None if self.stdio else property_of(text))
        return with_error_hook(text) + self.result_code


def compile_command(build: Build, program: str, runtime: str, output: str) -> list[str]:
    return [*_compiler(build), program, runtime, "-lm", "-o", output]


def quick_command(build: Build, program: str, runtime: str, output: str, cache: Path) -> list[str]:
    """Builds as `compile_command` does. It calls the linker itself, and so starts Clang only once.

    A start of Clang takes longer than compiling a small program. If the linker fails, Clang repeats
    that step, for its message.
    """
    if build.by_gcc or build.unresolved:
        return compile_command(build, program, runtime, output)
    compiling = [*_compiler(build), "-c", program, "-o", f"{output}.o"]
    linking = compile_command(build, f"{output}.o", runtime, output)
    linker = _linker_command(linking, [f"{output}.o", runtime], cache)
    steps = map(shlex.join, (compiling, linker, linking))
    return ["sh", "-c", "{} && {{ {} 2>/dev/null || {}; }}".format(*steps)]


def _linker_command(linking: list[str], objects: Sequence[str], cache: Path) -> list[str]:
    """What Clang would run to link. Processes may share the cache folder."""
    path = cache / f"linker-{key_of({'command': linking})}"
    if not path.exists():
        with temporary_folder("vfit-link-") as folder:
            write_files(folder, ((name, b"") for name in objects))
            said = subprocess.run([*linking, "-###"], cwd=folder, capture_output=True, check=False)
        write_whole(path, b"".join(re.findall(rb'^ ".*', said.stderr, re.MULTILINE)[-1:]))
    return shlex.split(os.fsdecode(path.read_bytes())) or ["false"]


def _compiler(build: Build) -> list[str]:
    compiler = _gcc_command(build) if build.by_gcc else _clang_command(build)
    flags = ["-w", "-fno-pie", "-no-pie", "-fcommon", *(f"-Wl,--wrap={name}" for name in _WRAPPED)]
    flags += ["-Dabort=__vfit_abort", "-D__assert_fail=__vfit_assert_fail"]
    return [*compiler, *flags, *unresolved_flags(build.unresolved)]


def unresolved_flags(names: Sequence[str]) -> list[str]:
    """Flags that give each name an address at which a run crashes if it uses it."""
    spacing = len(_UNRESOLVED) // max(len(names), 1) // 16 * 16
    return [f"-Wl,--defsym={name}={_UNRESOLVED[at * spacing]:#x}" for at, name in enumerate(names)]


def _gcc_command(build: Build) -> list[str]:
    flags = ["-O0", "-pipe", *_IEEE, "-fsanitize-coverage=trace-pc", *_quick_linker()]
    return [gcc(), *gcc_dialect(build.source.data_model), *flags]


def _clang_command(build: Build) -> list[str]:
    flags = [*dialect(build.source.data_model), *SEMANTICS]
    flags += [] if build.stdio else [f"-fsanitize={_CHECKS}", f"-fsanitize-trap={_CHECKS}"]
    flags += ["-ferror-limit=0", "-fno-caret-diagnostics"]
    if not build.marks:
        flags.append("-fsanitize-coverage=bb,no-prune,trace-pc")
    elif build.traces:
        flags.append("-fsanitize-coverage=func,trace-pc,trace-cmp,trace-loads")
    if build.slices:
        wrapped = re.findall(r"^WRAP\([^,]*, (\w+)", own_text(_SLICER).decode(), re.MULTILINE)
        flags += [*_REPORT_ACCESSES, *(f"-Wl,--wrap={name}" for name in wrapped), *_quick_linker()]
    elif build.checks_memory:
        flags += ["-fsanitize=address", *_quick_linker()]
    else:
        flags += [
            "-fno-sanitize-link-runtime",
            *(["-static"] if build.runs_often else _quick_linker()),
        ]
    return [clang(), *flags]


def _quick_linker() -> list[str]:
    """gold links the sanitizer's runtime twice as fast."""
    return ["-fuse-ld=gold"] if shutil.which("ld.gold") else []


def input_functions_flag() -> str:
    """Has a runtime define each input function."""
    return f"-DINPUT_FUNCTIONS={input_macros(NONDET_TYPES)}"


def runtime_object(data_model: DataModel, cache: Path, slices: bool = False) -> Path:
    """Compiled on first use. Processes may share the cache folder."""
    path = cache / f"runtime-{data_model}{'-slices' * slices}.o"
    if not path.exists():
        write_whole(path, _compiled_runtime(data_model, slices))
    return path


def _compiled_runtime(data_model: DataModel, slices: bool) -> bytes:
    flags = [f"-m{data_model.bits}", *_IEEE, "-fno-pie", input_functions_flag(), "-c"]
    if slices:
        return compiled([*_RUNTIME, _SLICER], [*flags, "-DVFIT_SLICES"], data_model)
    return compiled(_RUNTIME, flags, data_model)
