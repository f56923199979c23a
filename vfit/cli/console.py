"""The two consoles. Both print text as it is: names from users' files are never markup."""

import sys
from collections.abc import Sequence

from rich.console import Console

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


def some(names: Sequence[str], most: int = 3) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
