"""Delta debugging (Zeller and Hildebrandt, 2002), which only tries leaving parts out."""

from collections.abc import Callable, Collection
from functools import cache
from itertools import chain, combinations
from typing import TypeVar

T = TypeVar("T")
Suffices = Callable[[tuple[T, ...]], bool | None]
"""Whether a part suffices. None if it cannot be tried, as when it does not build."""

_FEW = 6
"""So many items are left out one by one, as most hunks of a small fix are needed."""


def minimized(
    items: tuple[T, ...], suffices: Suffices[T], groups: Collection[tuple[T, ...]] = ()
) -> tuple[T, ...]:
    """A part that suffices, and no longer does if any one item goes. All together must suffice.

    Items that cannot go alone, such as a new variable and its use, are also tried in the given
    groups, and in pairs.
    """
    suffices, size = cache(suffices), len(items)
    while len(items) > _FEW and (size := min(size, len(items)) // 2) > 1:
        items = _without_runs(items, size, suffices)
    while True:
        if (fewer := _without_runs(items, 1, suffices)) == items:
            several = items if len(items) > 2 else ()
            tied = [item for item in several if suffices(_without(items, item)) is None]
            related = ([item for item in tied if item in group] for group in groups)
            choices = chain((group for group in related if len(group) > 1), combinations(tied, 2))
            smaller = filter(None, (_without(items, *gone) for gone in choices))
            if not (fewer := next(filter(suffices, smaller), ())):
                return items
        items = fewer


def _without(items: tuple[T, ...], *gone: T) -> tuple[T, ...]:
    return tuple(item for item in items if item not in gone)


def _without_runs(items: tuple[T, ...], size: int, suffices: Suffices[T]) -> tuple[T, ...]:
    """The last run is tried first, since a use tends to follow its declaration."""
    for start in reversed(range(0, len(items), size)):
        if (rest := items[:start] + items[start + size :]) and suffices(rest):
            items = rest
    return items
