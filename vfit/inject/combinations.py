"""Mutants with several faults, each in a function of its own."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

from vfit.inject.candidates import Candidate
from vfit.syntax.change import classify
from vfit.syntax.program import Program
from vfit.tasks.edit import Edit
from vfit.tasks.fault import SEVERAL

MOST_FAULTS = 5
_DRAWS_PER_FAULT = 20


def combinations(
    program: Program, singles: Sequence[Candidate], size: int, random: Random
) -> list[Candidate]:
    """A sample, numbered as it is drawn. There are none unless enough functions have candidates."""
    function_of = {each.name: _function_of(each, program) for each in singles}
    found: dict[Edit, tuple[Candidate, ...]] = {}
    for _ in range(_DRAWS_PER_FAULT * size):
        chosen = {function_of[each.name]: each for each in random.sample(singles, len(singles))}
        if len(chosen) >= size:
            parts = tuple(sorted(list(chosen.values())[:size], key=lambda each: each.edit))
            found.setdefault(_joined([each.edit for each in parts], program.text), parts)
    return [
        Candidate(f"{SEVERAL}{size}", number, edit, change, None, parts=parts)
        for number, (edit, parts) in enumerate(found.items(), 1)
        if (change := classify(program, edit))
    ]


def _function_of(candidate: Candidate, program: Program) -> str:
    return program.path_to(candidate.change.lost(program.tokens)[0])[0].name


def _joined(edits: Sequence[Edit], text: bytes) -> Edit:
    later = (text[one.end : other.start] + other.replacement for one, other in pairwise(edits))
    return Edit(edits[0].start, edits[-1].end, b"".join([edits[0].replacement, *later]))
