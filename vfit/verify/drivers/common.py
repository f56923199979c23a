"""What the drivers share: their arguments, the prepared program and the result lines."""

import os
import sys
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path

from vfit.errors import InputError
from vfit.tasks.convention import defines, input_macros, leaves_undefined, undefined_inputs
from vfit.tasks.properties import Property, with_error_hook, with_reach_error
from vfit.tasks.source import DataModel, Source, code_only
from vfit.verify.models import Unmodelled, is_harmless, with_models

FIRST_BOUND = "--first-bound="
"""An option of the drivers: how often to unroll loops at first."""

RESULT_LINE = "vfit-result: "
INPUTS_LINE = "vfit-inputs: "
VIOLATION = "vfit: reach_error is called"

TRUE = "true"
FALSE = "false(unreach-call)"


class Job:
    """The arguments: EXECUTABLE DATA_MODEL PROPERTY SECONDS PROGRAM [OPTION]..."""

    def __init__(self, arguments: list[str]) -> None:
        self.executable, model, stated, seconds, program, *options = arguments
        self.seconds = int(seconds)
        bounds = [option for option in options if option.startswith(FIRST_BOUND)]
        self.first_bound = int(bounds[-1].removeprefix(FIRST_BOUND)) if bounds else 0
        self.options = [option for option in options if option not in bounds]
        self.data_model = DataModel(model)
        self._program, self._property = Path(program), Property(stated)
        self.files: list[Path] = []

    @cached_property
    def text(self) -> bytes:
        """The program with its models. Raises Unmodelled, or InputError."""
        text = Source.read(self._program, self.data_model).flattened()
        return with_models(with_reach_error(text, self._property), self.data_model)

    def prepare(self, verifier: str, text: bytes | None = None) -> str:
        """Writes the program, or a text that was made of it, with harness.c. Gives the path."""
        code = code_only(text := text or self.text)
        macros = [f"VFIT_{verifier}", f'VFIT_VIOLATION "{VIOLATION}"', "__assert_fail __vfit_abort"]
        if not defines(code, "__assert_fail"):
            macros.append("VFIT_ASSERT_FAIL")
        if leaves_undefined(code, "__VERIFIER_assume"):
            macros.append("VFIT_ASSUME")
        head = [f"#undef {name}" for name in ("linux", "unix", "i386")]
        head += [*(f"#define {macro}" for macro in macros), "#line 1", ""]
        tail = Path(__file__).with_name("harness.c").read_text(encoding="utf-8")
        tail += input_macros(undefined_inputs(code)) + "\n"
        path = Path(os.environ.get("TMPDIR", "/tmp"), f"vfit-{os.getpid()}-{len(self.files)}.c")
        self.files.append(path)
        path.write_bytes("\n".join(head).encode() + with_error_hook(text) + tail.encode())
        return str(path)

    def proof_unless(self, *unsound: str) -> str:
        """The result of a run that found no failure, given the options that make it miss some."""
        given = [option for option in self.options if option.partition("=")[0] in unsound]
        return f"unknown ({given[0]} can prove unsafe programs)" if given else TRUE


def require_bodies(bodiless: Iterable[str]) -> None:
    """Raises Unmodelled if a verifier passed over a function, such as a builtin that it lacks."""
    if missing := sorted(name for name in bodiless if not is_harmless(name)):
        raise Unmodelled(f"no model of {missing[0]}")


def drive(verify: Callable[[Job], str]) -> None:
    job = Job(sys.argv[1:])
    try:
        print(RESULT_LINE + verify(job))
    except Unmodelled as unmodelled:
        print(f"{RESULT_LINE}unknown ({unmodelled})")
    except InputError as error:
        print(f"{error}\n{RESULT_LINE}ERROR")
    finally:
        for path in job.files:
            path.unlink(missing_ok=True)
    sys.stdout.flush()
    os._exit(0)  # tidying up would take a tenth of a short run's time
