"""The `#if` branches within a function's body, and a choice between texts that follows them.

A branch is the text from one conditional directive to the next, and has that directive's number.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence

from vfit.syntax.node import Node

_CONDITIONAL = re.compile(rb"#\s*(?:if|el|endif)")


class Branches:
    def __init__(self, body: Node) -> None:
        tokens = body.program.tokens
        found = [at for at in tokens.range(body.span) if _CONDITIONAL.match(tokens.words[at])]
        self.directives = [tokens.words[at] for at in found]
        self._starts = [tokens.starts[at] for at in found]
        self.taken = {self.at(node.span.start) for node in body.walk()} if found else set()
        """Those in which this parse of the body has code."""

    def at(self, offset: int) -> int:
        """It is -1 in front of the first directive."""
        return bisect_right(self._starts, offset) - 1


def by_branches(texts: Sequence[tuple[Branches, bytes]]) -> bytes:
    """Makes the preprocessor keep the text whose branches it takes, or else the first.

    The body's directives are repeated in front, each with a macro that notes if it is taken.
    """
    (first, default), *others = texts
    if not others:
        return default
    lines = [b"", *(b"#undef __vfit_branch_%d" % at for at in range(len(first.directives)))]
    for at, directive in enumerate(first.directives):
        lines += [directive, b"#define __vfit_branch_%d" % at]
    differing = sorted({at for each, _ in others for at in each.taken ^ first.taken})
    lines.append(b"#if 0")
    for branches, text in others:
        tests = (b"defined(__vfit_branch_%d) == %d" % (e, e in branches.taken) for e in differing)
        lines += [b"#elif " + b" && ".join(tests), text]
    return b"\n".join([*lines, b"#else", default, b"#endif"])
