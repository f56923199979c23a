"""The C code by which a build of a program gives the result of a run, or checks it."""

import re
from collections.abc import Collection, Sequence
from importlib.resources import files

from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node
from vfit.syntax.program import Program
from vfit.syntax.typed import Number, index
from vfit.tasks.convention import defines
from vfit.tasks.edit import Edit
from vfit.tasks.pinning import input_functions
from vfit.tasks.properties import property_of, with_reach_error
from vfit.tasks.source import Source, code_only
from vfit.tasks.suite import BehaviourTest, Test

_MACROS, _CHECK = (
    files(__package__).joinpath(name).read_bytes() for name in ("result.h", "check.c")
)
_ARGUMENTS_OF_MAIN = ("1", "__vfit_arguments", "__vfit_arguments + 1")


class ResultCode:
    """Faults lie in function bodies, so one serves a base and all its mutants."""

    def __init__(self, program: Program) -> None:
        self._program = _in_one_file(program)
        self.globals = self._program.numbers_in_globals()

    def text(self, ignored: Collection[str] = ()) -> bytes:
        """The code to follow the program's. The `ignored` globals are no part of a result."""
        kept = [numbers for name, numbers in self.globals.items() if name not in ignored]
        words = set(re.findall(r"[^\W\d]\w*", " ".join(n.expression for own in kept for n in own)))
        lines = [f"#undef {word}" for word in sorted(words)]
        if any(main.returns_nothing for main in _mains(self._program)):
            lines.append("const int __vfit_main_is_void = 1;")
        lines.append("VFIT_UNCHECKED unsigned long long __vfit_globals(unsigned __vfit_only) {")
        lines.append("  unsigned long long __vfit_hash = 0;")
        for number, numbers in enumerate(kept, 1):
            mixed = " ".join(map(_mixed, numbers))
            lines.append(f"  if (!__vfit_only || __vfit_only == {number}) {{ {mixed} }}")
        return b"\n" + _MACROS + "\n".join([*lines, "  return __vfit_hash;", "}", ""]).encode()


def result_code_for(tests: Sequence[Test], program: Program) -> bytes:
    """The code that hashes a result, which is empty unless the tests expect results."""
    first = next(iter(tests), None)
    return (
        ResultCode(program).text(first.ignored_globals) if isinstance(first, BehaviourTest) else b""
    )


def checking_result(program: Program, test: BehaviourTest) -> Source:
    """The program with the inputs of the test. It fails unless it has the expected result."""
    program = _in_one_file(program)
    [main], expected, text = _mains(program), test.expected, program.text
    count = sum(child.kind is Kind.PARAMETER for child in main.children)
    call = f"__vfit_main({', '.join(_ARGUMENTS_OF_MAIN[:count])})"
    if not main.returns_nothing:  # only a function that is named main does so by itself
        text = Edit(main.span.end - 1, main.span.end - 1, b"return 0;").apply(text)
    macros = {
        "CALL_OF_MAIN": f"({call}, 0)" if main.returns_nothing else call,
        "STATUS": -1 if expected.exit_status is None else expected.exit_status,
        "GLOBALS": f"{expected.globals:#x}ull",
        "OUTPUT": f"{expected.output or 0:#x}ull",
        "ANY_OUTPUT": int(expected.output is None),
    }
    head = b"#define main __vfit_main\n"
    head += b"" if defines(code_only(text), "exit") else b"#define exit __vfit_exit\n"
    parts = [
        head + b"#line 1\n" + with_reach_error(text, property_of(text)),
        result_code_for([test], program),
        "".join(f"#define VFIT_{name} {value}\n" for name, value in macros.items()).encode(),
        _CHECK + input_functions(program.source, test.inputs, "VFIT_OUT_OF_INPUTS"),
    ]
    return program.source.with_text(b"".join(parts))


def _in_one_file(program: Program) -> Program:
    source = program.source
    is_plain = source.text == (flattened := source.flattened())
    return program if is_plain else Program(Source(flattened, source.data_model))


def _mains(program: Program) -> list[Node]:
    return [function for function in program.functions if function.name == "main"]


def _mixed(number: Number) -> str:
    loops = "".join(f"VFIT_EACH({index(at)}, {n}) " for at, n in enumerate(number.lengths))
    macro = "VFIT_MIX_REAL" if number.is_real else "VFIT_MIX"
    return f"{loops}{macro}({number.expression})"
