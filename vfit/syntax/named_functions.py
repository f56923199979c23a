"""The functions that a program assigns to its specification: its test driver and its model.

    #pragma vfit specification(main, model_find)

Since that stands in the program, it holds for each mutant and each blind copy too.
"""

import re

from vfit.syntax.program import DoesNotCompile, Program
from vfit.syntax.tokens import Span, Tokens

PRAGMA = re.compile(rb"#\s*pragma\s+(?:vfit|\w*\s*specification\s*\()", re.IGNORECASE)
"""It takes in the likely slips, so that they are refused."""

_FORM = re.compile(rb"pragma vfit specification \( (\w+(?: , \w+)*) \)")


def named_functions(program: Program) -> set[bytes]:
    """Raises DoesNotCompile for a pragma that is malformed or misplaced, or names no function."""
    for name, text in program.source.headers.items():
        if PRAGMA.search(text) and any(map(PRAGMA.match, Tokens(text).words)):
            raise DoesNotCompile(f"{name}: put #pragma vfit into the program, not into a header")
    if not PRAGMA.search(program.text):
        return set()
    names = set[bytes]()
    for word, start in zip(program.tokens.words, program.tokens.starts, strict=True):
        if not PRAGMA.match(word) or any(e.holds(Span(start, start)) for e in program.inactive):
            continue
        where = f"line {program.line(start)}"
        if not (form := _FORM.fullmatch(b" ".join(Tokens(word[1:]).words))):
            raise DoesNotCompile(f"{where}: expected #pragma vfit specification(FUNCTION, ...)")
        names.update(form[1].split(b" , "))
        if unknown := names - {each.name.encode() for each in program.all_functions}:
            raise DoesNotCompile(f"{where}: the file defines no function {min(unknown).decode()}")
    return names
