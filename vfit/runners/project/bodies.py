"""The function bodies of a source file that get marks, and the text around them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from vfit.syntax.kinds import Kind
from vfit.syntax.node import Node
from vfit.syntax.program import Program
from vfit.syntax.tokens import Span

_COMPILE_TIME = {b"constexpr", b"consteval"}


def inclusions_of(program: Program) -> list[Program]:
    """A unit that includes a file twice has its functions twice. Each of these has them once."""
    repeats: dict[int, list[Node]] = defaultdict(list)
    for function in marked_functions(program):
        repeats[function.bodies[0].span.start].append(function)
    if not (later := {function for each in repeats.values() for function in each[1:]}):
        return [program]
    found = [program.only(program.functions[0]) for _ in range(max(map(len, repeats.values())))]
    found[0].functions = [each for each in program.functions if each not in later]
    for at, inclusion in enumerate(found[1:], 1):
        inclusion.functions = [each[at] for each in repeats.values() if at < len(each)]
    return found


def outside_bodies(parses: Sequence[Program]) -> list[list[bytes]]:
    """The tokens of a file that lie in no function's body, whatever the configuration."""
    bodies = sorted(
        {function.bodies[0].span for each in parses for function in marked_functions(each)}
    )
    ends = [0, *(at for body in bodies for at in (body.start, body.end)), len(parses[0].text)]
    tokens = parses[0].tokens
    return [tokens.within(Span(*each)) for each in zip(ends[::2], ends[1::2], strict=True)]


def marked_functions(program: Program) -> Iterator[Node]:
    for function in program.functions:
        body = function.bodies[0] if function.bodies else None
        if body and body.kind is Kind.BLOCK and body.text[:1] + body.text[-1:] == b"{}":
            head = program.tokens.within(Span(function.span.start, body.span.start))
            if _COMPILE_TIME.isdisjoint(head):
                yield function
