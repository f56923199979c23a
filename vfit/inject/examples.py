"""Runs the before-and-after examples of a spec."""

import re
import textwrap
from pathlib import Path

from vfit.errors import InputError
from vfit.inject import spatch
from vfit.inject.candidates import inject, mutate_patch
from vfit.inject.spec import Example, FaultType
from vfit.syntax.program import DoesNotCompile, Program
from vfit.tasks.source import Source

# An example is the body of this function.
_HEAD = """\
int g, a[4];
void f(), reach_error(void);
int __VERIFIER_nondet_int(void);
void example(int x, int y) {
"""


def mutants_of(example: Example, fault_type: FaultType) -> list[str]:
    text = f"{_HEAD}{textwrap.indent(example.before.rstrip(), '  ')}\n}}\n".encode()
    candidates = inject(Program(Source(text)), [fault_type]).candidates
    mutants = [each.edit.apply(text).decode() for each in candidates if not each.duplicate_of]
    bodies = [mutant.removeprefix(_HEAD).removesuffix("\n}\n") for mutant in mutants]
    return [re.sub(r"(?m)^  ", "", body) for body in bodies]


def check_spec(fault_type: FaultType, path: Path) -> None:
    """Raises InputError unless Coccinelle takes the rules, and they do what the examples say."""
    spatch.check_syntax(mutate_patch([fault_type]), path)
    for number, example in enumerate(fault_type.examples, 1):
        try:
            mutants = mutants_of(example, fault_type)
        except (DoesNotCompile, spatch.SpatchFailed) as error:
            raise InputError(f"{path}: example {number} cannot be run: {error}") from error
        expected = [after.rstrip() for after in example.after]
        if mutants != expected:
            raise InputError(f"{path}: example {number} gives {mutants}, not {expected}")
