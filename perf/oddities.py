"""Checks that a mutant's layout does not give its fault away.

Localizers that see only the text's oddities are held against a random order, under `expected` ties.

python -m perf.oddities TREE
"""

import argparse
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from vfit.evaluate.metrics import Summary
from vfit.evaluate.ranks import Level, Ties
from vfit.evaluate.results import Attempt, Results, TaskResult
from vfit.spectra.observations import Ranking
from vfit.tasks.source import code_only
from vfit.tasks.subset import load_tasks
from vfit.tasks.task import Task

_NEAR = 2


def stray_semicolons(code: bytes) -> Iterator[int]:
    """Like the other signs, it yields offsets."""
    outside_for = re.sub(rb"\bfor\s*\([^\n]*\)", lambda found: b"x" * len(found[0]), code)
    return (found.end() for found in re.finditer(rb"(?:[;{:]|\belse|^)\s*(?=;)", outside_for, re.M))


def empty_blocks(code: bytes) -> Iterator[int]:
    return (found.start() for found in re.finditer(rb"\{\s*\}", code))


def odd_blank_lines(code: bytes) -> Iterator[int]:
    """Doubled, first or last in a block, or holding spaces."""
    pattern = rb"\n\r?\n\r?\n|\{\r?\n\r?\n|\n\r?\n[ \t]*\}|\n[ \t]+\r?\n"
    return (found.start() + 1 for found in re.finditer(pattern, code))


def blank_lines(code: bytes) -> Iterator[int]:
    """Any inside a function, where a statement might have stood."""
    return (found.start() + 1 for found in re.finditer(rb"\n\r?\n[ \t]", code))


def indentation(code: bytes) -> Iterator[int]:
    """A statement that is not indented as the one before it in its block."""
    pattern = rb"^(?=([ \t]*)\w[^\n]*;\r?\n\s*?^(?!\1\S)[ \t]*(?!case\b|default\b)(\w))"
    return (found.start(2) for found in re.finditer(pattern, code, re.M))


SIGNS: list[Callable[[bytes], Iterator[int]]] = [
    stray_semicolons,
    empty_blocks,
    odd_blank_lines,
    indentation,
    blank_lines,
]


@lru_cache(maxsize=1)
def _code(text: bytes) -> bytes:
    """The text with tildes for comments and literals, so that a comment is no blank line."""
    pairs = zip(code_only(text), text, strict=True)
    return bytes(ord("~") if blanked != byte else byte for blanked, byte in pairs)


def rank(text: bytes, signs: list[Callable[[bytes], Iterator[int]]]) -> Ranking:
    """A line scores for each sign nearby, and more for a closer one."""
    code = _code(text)
    ranking = dict.fromkeys(range(1, text.count(b"\n") + 2), 0.0)
    for offset in (offset for sign in signs for offset in sign(code)):
        at = code.count(b"\n", 0, offset) + 1
        for line in set(range(at - _NEAR, at + _NEAR + 1)) & set(ranking):
            ranking[line] += 1 + _NEAR - abs(line - at)
    return ranking


def summary_of(tasks: Iterable[Task]) -> Summary:
    localizers = {"random": [], "all signs": SIGNS, **{sign.__name__: [sign] for sign in SIGNS}}
    results = []
    for task in tasks:
        text = task.source().text
        attempts = {name: Attempt(rank(text, signs)) for name, signs in localizers.items()}
        results.append(TaskResult(task, task.fault.truth, attempts))
    return Summary(Results(list(localizers), results, Ties.EXPECTED))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    summary = summary_of(load_tasks(parser.parse_args().tree))
    print(f"random: EXAM {summary.figures('random', Level.LINE).means['exam']:.4f}")
    for difference in summary.differences():
        if difference.first == "random":
            exam, (low, high) = (
                summary.figures(difference.second, Level.LINE).means["exam"],
                difference.intervals["exam"],
            )
            print(
                f"{difference.second}: EXAM {exam:.4f}; random's less it: {low:+.4f} to {high:+.4f}"
            )


if __name__ == "__main__":
    main()
