"""Injects into many function bodies with one run of Coccinelle, whose start is most of its cost."""

import textwrap

from tests.support import candidates, program

DECLARATIONS = "int g, a[4]; void f(), example(int, int);\n"


def functions(bodies):
    indented = (textwrap.indent(body.rstrip(), "  ") for body in bodies)
    return [f"void body{at}(int x, int y) {{\n{body}\n}}\n" for at, body in enumerate(indented)]


def injected(bodies, *types):
    """For each body, its distinct candidates, each with the body that it gives."""
    texts = functions(bodies)
    parsed = program(DECLARATIONS + "".join(texts))
    found = [candidate for candidate in candidates(parsed, *types) if not candidate.duplicate_of]
    end = len(parsed.text) - len("".join(texts))
    for text in texts:
        start, end = end + text.index("{"), end + len(text)
        own = (candidate for candidate in found if start <= candidate.edit.start < end)
        yield [
            (one, _unindented(one.edit.apply(parsed.text)[start + 2 : end + one.edit.growth - 3]))
            for one in own
        ]


def mutated(bodies, *types):
    return [[body for _, body in found] for found in injected(bodies, *types)]


def _unindented(body):
    return "\n".join(line.removeprefix("  ") for line in body.decode().split("\n"))
