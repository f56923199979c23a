"""Keeps how each source of a project divides into statements and elements, by its content."""

import hashlib
from collections.abc import Collection
from functools import cache
from importlib.resources import files
from pathlib import Path

from vfit import __version__
from vfit.runners.core import own_text
from vfit.runners.project.keeping.scope import builds_folder
from vfit.runners.project.statements import Found, statements_of
from vfit.syntax.compiler import clang_version
from vfit.syntax.libclang import library
from vfit.tasks.cache import Cache, digest_of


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


def parses_cache() -> Cache:
    """The cache for preprocessed sources and their elements. No project's code writes an entry."""
    return Cache(builds_folder(), _parser())


@cache
def _parser() -> str:
    modules = (file for file in files("vfit.syntax").iterdir() if file.name.endswith(".py"))
    method = own_text("project/flags.py"), own_text("project/bodies.py"), clang_version()
    return digest_of(
        (__version__, library().version, method, sorted(file.read_bytes() for file in modules))
    )
