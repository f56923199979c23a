"""Small pieces of messages."""

import re
from collections.abc import Sequence
from pathlib import Path

_FOLDERS = re.compile(r"(?:(?<=-[IL])|(?<![\w.~/)]))/(?:[^\s/:*]+/)+")


def some(names: Sequence[str], most: int = 3) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def without_folders(text: str) -> str:
    """Cuts each absolute path down to its last part, for a file that is sent to others."""
    return _FOLDERS.sub("", text.replace(f"{Path.home()}/", "/~/"))  # it may hold a space
