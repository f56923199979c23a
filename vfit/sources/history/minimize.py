"""Delta debugging (Zeller and Hildebrandt, 2002)."""

from collections.abc import Callable
from functools import cache
from itertools import combinations, pairwise
from typing import TypeVar

T = TypeVar("T")
Trial = Callable[[tuple[T, ...]], bool | None]
"""Whether a part suffices. None if it cannot be tried, as when it does not build."""


def minimized(items: tuple[T, ...], suffices: Trial[T]) -> tuple[T, ...]:
    """A part that suffices, and no longer does if any one item goes. All together must suffice.

    Items that cannot go alone, such as a new variable and its use, are also tried in pairs.
    """
    suffices = cache(suffices)
    while True:
        items = _without_single_items(items, suffices)
        tied = [
            item for item in items if len(items) > 2 and suffices(_without(items, item)) is None
        ]
        smaller = (_without(items, *pair) for pair in combinations(tied, 2))
        if not (found := next(filter(suffices, smaller), None)):
            return items
        items = found


def _without(items: tuple[T, ...], *gone: T) -> tuple[T, ...]:
    return tuple(item for item in items if item not in gone)


def _without_single_items(items: tuple[T, ...], suffices: Trial[T]) -> tuple[T, ...]:
    parts = 2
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
