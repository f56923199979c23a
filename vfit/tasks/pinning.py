"""Fixes a program's inputs in C, for a verifier or a debugger."""

from importlib.resources import files

from vfit.tasks.convention import input_macros, undefined_inputs
from vfit.tasks.source import Source, code_only
from vfit.tasks.values import Inputs, bits_of, literal

_DEFINITIONS = files(__package__).joinpath("pinning.c").read_text(encoding="utf-8")


def input_functions(source: Source, inputs: Inputs, past_the_end: str) -> bytes:
    """Definitions to follow the program's text. Each input must have the type of its call.

    `past_the_end` is the macro of pinning.c that ends a run which asks for more.
    """
    bits = [bits_of(value) if isinstance(value, float) else value % 2**128 for value in inputs]
    low = (
        f" \\\n  {raw % 2**64:#x}ULL, /* {literal(value)} */"
        for raw, value in zip(bits, inputs, strict=True)
    )
    macros = {
        "LOW_HALVES": "".join(low),
        "HIGH_HALVES": "".join(f"{raw >> 64:#x}ULL, " for raw in bits),
        "PAST_THE_END": past_the_end,
    }
    head = "".join(f"\n#define VFIT_{name} {text}" for name, text in macros.items())
    wanted = undefined_inputs(code_only(source.flattened()))
    return f"{head}\n{_DEFINITIONS}{input_macros(wanted)}\n".encode()


def pinned(source: Source, inputs: Inputs) -> Source:
    """A plain C program that any verifier takes, with the one execution that the inputs choose."""
    return source.with_text(source.text + input_functions(source, inputs, "VFIT_ABORT"))
