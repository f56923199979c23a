"""The fault types and the template that the user chose, checked against their examples."""

import re
import textwrap
from collections.abc import Sequence
from pathlib import Path

from vfit.errors import InputError
from vfit.inject import spatch
from vfit.inject.candidates import Injector, inject, mutate_patch, why_no_edit
from vfit.inject.plain_patch import read_plain_patch
from vfit.inject.spec import Example, FaultType, choose_fault_types, fault_types, read_spec
from vfit.syntax.program import DoesNotCompile, Program
from vfit.tasks.source import Source

# An example is the body of this function.
_HEAD = """\
int g, a[4];
void f(), reach_error(void);
int __VERIFIER_nondet_int(void);
void example(int x, int y) {
"""


def known_fault_types(specs: Sequence[Path]) -> dict[str, FaultType]:
    """A user's spec is taken only if it does what its examples say."""
    known = fault_types(specs)
    for path in specs:
        check_spec(read_spec(path), path)
    return known


def choose_injectors(
    names: Sequence[str], specs: Sequence[Path], template: Path | None
) -> tuple[Injector, ...]:
    """A template stands alone, unless fault types are named as well."""
    patches = [read_plain_patch(template)] if template else []
    has_types = names or specs or not patches
    chosen = choose_fault_types(known_fault_types(specs), names) if has_types else []
    if patches and any(injector.name == patches[0].name for injector in chosen):
        raise InputError(
            f"{template}: its name is that of the fault type {patches[0].name}; rename it"
        )
    return (*chosen, *patches)


def _program_of(example: Example) -> Program:
    return Program(
        Source(f"{_HEAD}{textwrap.indent(example.before.rstrip(), '  ')}\n}}\n".encode())
    )


def _mutants_of(example: Example, fault_type: FaultType) -> list[str]:
    candidates = inject(program := _program_of(example), [fault_type]).candidates
    edits = (candidate.edit for candidate in candidates if not candidate.duplicate_of)
    mutants = [edit.apply(program.text).decode() for edit in edits]
    bodies = [mutant.removeprefix(_HEAD).removesuffix("\n}\n") for mutant in mutants]
    return [re.sub(r"(?m)^  ", "", body) for body in bodies]


def check_spec(fault_type: FaultType, path: Path) -> None:
    """Raises InputError unless Coccinelle takes the rules, and they do what the examples say."""
    spatch.check_syntax(mutate_patch([fault_type]), path)
    for number, example in enumerate(fault_type.examples, 1):
        try:
            mutants = _mutants_of(example, fault_type)
        except (DoesNotCompile, spatch.SpatchFailed) as error:
            raise InputError(f"{path}: example {number} cannot be run: {error}") from error
        expected = [after.rstrip() for after in example.after]
        if mutants != expected:
            why = "" if mutants else f": {why_no_edit(fault_type, _program_of(example))}"
            raise InputError(f"{path}: example {number} gives {mutants}, not {expected}{why}")
