"""How many of the functions that Clang parses Coccinelle parses too.

    python -m perf.parsing INPUT... [--root DIR]

Functions of the specification do not count, since they get no faults.
"""

import argparse
from pathlib import Path

from vfit.errors import VfitError
from vfit.inject.candidates import inject
from vfit.syntax.program import Program
from vfit.syntax.specification import Specification
from vfit.tasks.base import read_base
from vfit.tasks.inputs import entries_of
from vfit.tasks.source import DataModel


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="+", type=Path)
    parser.add_argument("--root", type=Path)
    given = parser.parse_args()
    functions = unparsed = 0
    for entry in entries_of(given.inputs, given.root):
        try:
            program = Program(read_base(entry.path, entry.label, DataModel.ILP32).source)
        except VfitError as error:
            print(f"{entry.label}: Clang does not read it: {error}")
            continue
        is_covered = Specification(program).covers
        names = [function.name for function in program.functions if not is_covered(function.span)]
        try:
            missed = inject(program, []).unparsed
        except VfitError as error:
            print(f"{entry.label}: {error}")
            missed = names
        if missed:
            print(f"{entry.label}: {', '.join(missed)}", flush=True)
        functions, unparsed = functions + len(names), unparsed + len(missed)
    print(f"{functions - unparsed} of {functions} functions: {1 - unparsed / functions:.2%}")


if __name__ == "__main__":
    main()
