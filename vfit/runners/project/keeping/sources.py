"""Keeps how each source of a project divides into statements, by the source's content."""

import hashlib
from collections.abc import Collection

from vfit.runners.core import own_text
from vfit.runners.project.statements import Found, statements_of
from vfit.tasks.cache import Cache


def read_statements(texts: Collection[bytes], cache: Cache) -> None:
    """Has `statements_of` know these texts, and read only those that the cache lacks."""
    method = hashlib.sha256(own_text("project/statements.py")).hexdigest()
    for text in texts:
        key = "statements", method, hashlib.sha256(text).hexdigest()
        kept = cache.load(key, Found)
        statements = statements_of(text, kept)
        if not kept:
            cache.store(key, statements.found)
