"""How Clang builds a program together with the runtime."""

import hashlib
import shutil
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from vfit.errors import VfitError
from vfit.resources import user_cache
from vfit.syntax.compiler import ask_clang, clang, dialect
from vfit.tasks.convention import NONDET_TYPES
from vfit.tasks.documents import write_whole
from vfit.tasks.source import DataModel, Source
from vfit.tasks.values import Inputs

# The verifiers assume IEEE arithmetic, which neither x87 registers nor fused operations give.
_IEEE = ("-msse2", "-mfpmath=sse", "-ffp-contract=off")
SEMANTICS = ["-O0", *_IEEE, "-ftrivial-auto-var-init=pattern"]
_CHECKS = (
    "signed-integer-overflow,integer-divide-by-zero,shift,float-cast-overflow,"
    "array-bounds,vla-bound,null"
)
_RUNTIME = ("runtime.c", "batch.c", "server.c")
_WRAPPED = ("main", "malloc", "calloc", "realloc")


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


def compile_command(build: Build, program: str, runtime: str, output: str) -> list[str]:
    flags = [*dialect(build.source.data_model), *SEMANTICS, "-w", "-fno-pie", "-no-pie", "-fcommon"]
    flags += [] if build.stdio else [f"-fsanitize={_CHECKS}", f"-fsanitize-trap={_CHECKS}"]
    flags += [
        "-ferror-limit=0",
        "-fno-caret-diagnostics",
        "-Dabort=__vfit_abort",
        "-D__assert_fail=__vfit_assert_fail",
    ]
    if not build.marks:
        flags.append("-fsanitize-coverage=bb,no-prune,trace-pc")
    elif build.traces:
        flags.append("-fsanitize-coverage=func,trace-pc,trace-cmp,trace-loads")
    if build.checks_memory:
        # gold links the sanitizer's runtime twice as fast.
        flags += ["-fsanitize=address", *(["-fuse-ld=gold"] if shutil.which("ld.gold") else [])]
    else:
        flags += ["-static", "-fno-sanitize-link-runtime"]  # a static program forks faster
    flags += [f"-Wl,--wrap={name}" for name in _WRAPPED]
    return [clang(), *flags, program, runtime, "-lm", "-o", output]


def input_functions_flag() -> str:
    """Has a runtime define each input function, by its macros WHOLE and REAL."""
    return "-DINPUT_FUNCTIONS=" + " ".join(
        f"{'REAL' if c_type in ('float', 'double') else 'WHOLE'}({suffix}, {c_type})"
        for suffix, c_type in NONDET_TYPES.items()
    )


def runtime_object(data_model: DataModel, cache: Path) -> Path:
    """Compiled on first use. Processes may share the cache folder."""
    path = cache / f"runtime-{data_model}.o"
    if not path.exists():
        write_whole(path, _compiled_runtime(data_model))
    return path


def _compiled_runtime(data_model: DataModel) -> bytes:
    """It takes longer to compile than most programs do, so the user's cache keeps it, if it can."""
    text = "".join(files(__package__).joinpath(part).read_text("utf-8") for part in _RUNTIME)
    flags = [f"-m{data_model.bits}", "-O2", *_IEEE, "-fno-pie"]
    command = [clang(), *flags, input_functions_flag(), "-c", "-x", "c", "-", "-o", "-"]
    key = hashlib.sha256(repr((command, ask_clang("--version"), text)).encode()).hexdigest()
    kept = user_cache() / "runtimes" / f"{key}.o"
    with suppress(OSError):
        return kept.read_bytes()
    finished = subprocess.run(command, input=text.encode(), capture_output=True, check=False)
    if finished.returncode != 0:
        lines = finished.stderr.decode(errors="replace").splitlines()
        cause = next((line for line in lines if "error" in line), "")
        raise VfitError(f"Clang cannot build for {data_model} ({cause}); see 'vfit doctor'")
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        write_whole(kept, finished.stdout)
    return finished.stdout
