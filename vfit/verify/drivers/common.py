"""What the drivers share: their arguments, the prepared program and the result lines."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from vfit.tasks.convention import NONDET, NONDET_TYPES, defines, nondet_suffixes, with_error_hook
from vfit.tasks.source import DataModel, Source, code_only

FIRST_BOUND = "--first-bound="
"""An option of the drivers: how often to unroll loops at first."""

RESULT_LINE = "vfit-result: "
INPUTS_LINE = "vfit-inputs: "
VIOLATION = "vfit: reach_error is called"

TRUE = "true"
FALSE = "false(unreach-call)"


class Job:
    """The arguments: EXECUTABLE DATA_MODEL SECONDS PROGRAM [OPTION]..."""

    def __init__(self, arguments: list[str]) -> None:
        self.executable, model, seconds, program, *options = arguments
        self.seconds = int(seconds)
        bounds = [option for option in options if option.startswith(FIRST_BOUND)]
        self.first_bound = int(bounds[-1].removeprefix(FIRST_BOUND)) if bounds else 0
        self.options = [option for option in options if option not in bounds]
        self.data_model = DataModel(model)
        self.text = Source.read(Path(program), self.data_model).flattened()
        self.code = code_only(self.text)
        self.prepared = Path(os.environ.get("TMPDIR", "/tmp")) / f"vfit-{os.getpid()}.c"

    def prepare(self, *, violation: str, stop: str, choose: str | None = None) -> str:
        """Write the program so that the call of `reach_error` is its only way to fail.

        `violation` and `stop` are the verifier's statements for failing and for ending a path.
        `choose` is the body of an input function, with {type} and {suffix} to fill in.
        """
        head = ["#undef linux", "#undef unix", "#undef i386", "#define __assert_fail __vfit_abort"]
        tail = [f"void __vfit_error(void) {{ {violation} {stop} }}"]
        if not defines(self.code, "__assert_fail"):
            parameters = "const char *a, const char *b, unsigned int c, const char *d"
            tail.append(f"void __vfit_abort({parameters}) {{ {stop} }}")
        if b"__VERIFIER_assume" in self.code and not defines(self.code, "__VERIFIER_assume"):
            tail.append(f"void __VERIFIER_assume(int holds) {{ if (!holds) {{ {stop} }} }}")
        for suffix in nondet_suffixes(self.code):
            if choose and suffix in NONDET_TYPES:
                body = choose.format(type=NONDET_TYPES[suffix], suffix=suffix)
                tail.append(f"__typeof__({NONDET}{suffix}()) {NONDET}{suffix}(void) {{ {body} }}")
        before, after = "\n".join([*head, "#line 1", ""]), "\n".join(["", *tail, ""])
        self.prepared.write_bytes(before.encode() + with_error_hook(self.text) + after.encode())
        return str(self.prepared)


def drive(verify: Callable[[Job], str]) -> None:
    job = Job(sys.argv[1:])
    try:
        print(RESULT_LINE + verify(job))
    finally:
        job.prepared.unlink(missing_ok=True)
