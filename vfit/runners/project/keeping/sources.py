"""Keeps how each source of a project divides into statements, by the source's content."""

import hashlib
from collections.abc import Collection
from pathlib import Path

from vfit import __version__
from vfit.runners.core import own_text
from vfit.runners.project.statements import Found, statements_of
from vfit.tasks.cache import Cache


def read_statements(texts: Collection[bytes], folder: Path) -> None:
    """Has `statements_of` know these texts, and read only those that a cache's folder lacks."""
    method = __version__, hashlib.sha256(own_text("project/statements.py")).hexdigest()
    cache = Cache(folder, method)  # no project's code has any part in an entry
    for text in texts:
        key = hashlib.sha256(text).hexdigest()
        kept = cache.load(key, Found)
        statements = statements_of(text, kept)
        if not kept:
            cache.store(key, statements.found)
