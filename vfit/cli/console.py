"""The two consoles. Both print text as it is: names from users' files are never markup."""

import sys
from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table

_PIPED_WIDTH = 200


def _console(stderr: bool) -> Console:
    width = None if (sys.stderr if stderr else sys.stdout).isatty() else _PIPED_WIDTH
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)


out = _console(stderr=False)
err = _console(stderr=True)


def say(text: str, style: str | None = None) -> None:
    out.print(text, style=style, soft_wrap=True)


def warn(text: str, style: str = "yellow") -> None:
    err.print(text, style=style, soft_wrap=True)


def table(
    columns: Iterable[tuple[str, bool]], rows: Iterable[Iterable[object]], padding: int = 0
) -> None:
    """Prints a table. A column is its heading, and whether it holds numbers."""
    shown = Table(box=box.SIMPLE_HEAD, pad_edge=False, padding=(0, padding))
    for heading, has_numbers in columns:
        shown.add_column(heading, justify="right" if has_numbers else "left", overflow="fold")
    for row in rows:
        shown.add_row(*map(str, row))
    out.print(shown)
