"""Fixes a program's inputs in C, for a verifier or a debugger."""

from vfit.tasks.convention import NONDET, NONDET_TYPES, nondet_suffixes
from vfit.tasks.source import Source, code_only
from vfit.tasks.values import Inputs, bits_of, literal


def input_functions(source: Source, inputs: Inputs, past_the_end: str) -> bytes:
    """Definitions to follow the program's text. Each input must have the type of its call."""
    bits = [bits_of(value) if isinstance(value, float) else value % 2**64 for value in inputs]
    rows = [
        f"  {raw:#x}ULL, /* {literal(value)} */" for raw, value in zip(bits, inputs, strict=True)
    ]
    lines = [
        "",
        f"static const unsigned long long __vfit_inputs[{len(inputs) + 1}] = {{",
        *rows,
        "  0",
        "};",
        "static unsigned __vfit_taken;",
        "static unsigned long long __vfit_next(void) {",
        f"  if (__vfit_taken >= {len(inputs)}) {{ {past_the_end} }}",
        "  return __vfit_inputs[__vfit_taken++];",
        "}",
    ]
    for suffix in nondet_suffixes(code_only(source.flattened())):
        if c_type := NONDET_TYPES.get(suffix):
            body = f"return ({c_type})__vfit_next();"
            if c_type in ("float", "double"):
                body = "union { unsigned long long bits; double real; } u; "
                body += f"u.bits = __vfit_next(); return ({c_type})u.real;"
            lines.append(f"__typeof__({NONDET}{suffix}()) {NONDET}{suffix}(void) {{ {body} }}")
    return "\n".join([*lines, ""]).encode()


def pinned(source: Source, inputs: Inputs) -> Source:
    """A plain C program that any verifier takes, with the one execution that the inputs choose."""
    return source.with_text(
        source.text + input_functions(source, inputs, "extern void abort(void); abort();")
    )
