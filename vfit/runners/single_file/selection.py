"""Picks a small, varied set of runs. It never looks at where the fault is."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from vfit.runners.run import Run


def most_varied_first(runs: Iterable[Run]) -> Iterator[Run]:
    """One of each coverage, then a second of each, and so on. Short inputs and runs come first."""
    by_coverage: dict[int, dict[bytes, list[Run]]] = {}
    for run in sorted(runs, key=lambda run: (run.input_count, run.steps)):
        by_coverage.setdefault(run.covered, {}).setdefault(run.hits, []).append(run)
    return _in_turn(_in_turn(by_counts.values()) for by_counts in by_coverage.values())


def _in_turn(groups: Iterable[Iterable[Run]]) -> Iterator[Run]:
    return (run for turn in zip_longest(*groups) for run in turn if run is not None)
