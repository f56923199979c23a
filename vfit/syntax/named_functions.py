"""The functions that a program assigns to its specification: its test driver and its model.

    #pragma vfit specification(main, model_find)

Since that stands in the program, it holds for each mutant and each blind copy too.
"""

import re

from vfit.syntax.program import DoesNotCompile, Program
from vfit.syntax.tokens import Span, Tokens

PRAGMA = re.compile(rb"#\s*pragma\s+vfit\b")

_FORM = re.compile(rb"specification \( (\w+(?: , \w+)*) \)")


def named_functions(program: Program) -> set[bytes]:
    """Raises DoesNotCompile for a pragma that is malformed, or names no function."""
    if not PRAGMA.search(program.text):
        return set()
    tokens, names = program.tokens, set[bytes]()
    before_parentheses = {
        word for at, word in enumerate(tokens.words) if tokens.word(at + 1) == b"("
    }
    for word, start in zip(tokens.words, tokens.starts, strict=True):
        found = PRAGMA.match(word)
        if not found or any(each.holds(Span(start, start)) for each in program.inactive):
            continue
        where = f"line {program.line(start)}"
        if not (form := _FORM.fullmatch(b" ".join(Tokens(word[found.end() :]).words))):
            raise DoesNotCompile(f"{where}: expected #pragma vfit specification(FUNCTION, ...)")
        names.update(form[1].split(b" , "))
        if unknown := names - before_parentheses:
            raise DoesNotCompile(f"{where}: the program has no function {min(unknown).decode()}")
    return names
