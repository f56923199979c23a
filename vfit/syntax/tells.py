"""The signs by which a mutant gives its fault away to someone who only reads it."""

from collections import Counter
from itertools import pairwise, starmap

from vfit.syntax.front_end import warnings_in
from vfit.syntax.tokens import (
    Tokens,
    is_idle,
    is_literal,
    is_name,
    reads_and_writes,
    repeated_operands,
)
from vfit.tasks.source import Source

UNUSED_NAME = "unused-name"
REPEATED_OPERAND = "repeated-operand"
UNUSUAL_CONSTANT = "unusual-constant"


class Signs:
    """The signs that one program shows, be it a base or a mutant."""

    def __init__(self, source: Source) -> None:
        words = Tokens(source.text).words
        self._warnings = Counter(warning.name for warning in warnings_in(source))
        self._reads, self._writes = map(set, reads_and_writes(words))
        self._repeated = repeated_operands(words)
        self._idle = sum(starmap(is_idle, pairwise(words)))
        self._constants = {
            sign + word if sign == b"-" and not _ends_an_operand(before) else word
            for (before, sign), word in zip(pairwise([b"", b"", *words]), words, strict=False)
            if is_literal(word)
        }

    def beyond(self, base: "Signs") -> tuple[str, ...]:
        """The tells of a mutant: what it shows, and its base does not."""
        is_read_unset = bool((base._writes - self._writes) & self._reads)
        found = {
            UNUSED_NAME: bool(base._reads - self._reads) or is_read_unset,
            REPEATED_OPERAND: self._repeated > base._repeated,
            UNUSUAL_CONSTANT: bool(self._constants - base._constants - {b"0", b"1"})
            or self._idle > base._idle,
        }
        warnings = sorted(self._warnings - base._warnings)
        return (*(f"clang:{name}" for name in warnings), *filter(found.get, found))


def _ends_an_operand(word: bytes) -> bool:
    return is_name(word) or is_literal(word) or word in (b")", b"]")
