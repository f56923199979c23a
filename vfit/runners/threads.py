"""Spreads calls that wait for other processes over threads."""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_order(
    function: Callable[[Item], Result], items: Sequence[Item], threads: int, ahead: int
) -> Generator[Result, None, None]:
    """Like `map`. With several threads it works up to so many items ahead."""
    if threads == 1 or len(items) < 2:
        yield from map(function, items)
        return
    pool, started = ThreadPoolExecutor(threads), deque[Future[Result]]()
    try:
        for item in items:
            started.append(pool.submit(function, item))
            if len(started) > ahead:
                yield started.popleft().result()
        yield from (future.result() for future in started)
    finally:
        pool.shutdown(cancel_futures=True)
