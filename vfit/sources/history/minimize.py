"""Delta debugging (Zeller and Hildebrandt, 2002)."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import TypeVar

T = TypeVar("T")


def minimized(items: tuple[T, ...], suffices: Callable[[tuple[T, ...]], bool]) -> tuple[T, ...]:
    """A part that suffices, and no longer does if any one item goes. All together must suffice."""
    suffices, parts = cache(suffices), 2
    while len(items) > 1:
        bounds = [len(items) * at // parts for at in range(parts + 1)]
        subsets = [items[start:end] for start, end in pairwise(bounds)]
        complements = [items[:start] + items[end:] for start, end in pairwise(bounds)]
        if found := next(filter(suffices, subsets), None):
            items, parts = found, 2
        elif found := next(filter(suffices, complements), None):
            items, parts = found, max(parts - 1, 2)
        elif parts < len(items):
            parts = min(2 * parts, len(items))
        else:
            break
    return items
