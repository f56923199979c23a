"""The cache of one project's builds, on this machine as it is now."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from vfit import __version__
from vfit.resources import allowed_paths, user_cache
from vfit.runners.core import own_text
from vfit.sandbox.permissions import allowed_variables
from vfit.sandbox.toolchains import toolchain_environment, toolchain_paths
from vfit.syntax.compiler import behind_launchers, clang
from vfit.tasks.cache import Cache, digest_of
from vfit.tasks.project import Project

_OF_PACKAGES = (
    *("/var/lib/dpkg/status", "/var/lib/rpm", "/var/lib/pacman/local", "/lib/apk/db/installed"),
    *("/etc/alternatives", "/etc/ld.so.cache", "/opt", "/usr/include", "/usr/lib", "/usr/lib64"),
    *("/usr/local/lib", "/usr/local/share", "/usr/share"),
)
"""The paths that change when something is installed."""
_INSTALLED_BY_HAND = ("/usr/local/include", "/usr/local/lib/cmake", "/usr/local/lib/pkgconfig")
_MOST_OUTSIDE_FILES = 50_000


def builds_folder() -> Path:
    return user_cache() / "builds"


def cache_of(project: Project, folder: Path) -> Cache | None:
    """The cache for builds in a folder. There is none if they may read too much from outside."""
    below = _below([*_INSTALLED_BY_HAND, *map(str, allowed_paths())])
    if len(outside := list(islice(below, _MOST_OUTSIDE_FILES))) == _MOST_OUTSIDE_FILES:
        return None
    variables = toolchain_environment() | allowed_variables()
    paths = [*_OF_PACKAGES, *outside, behind_launchers(clang()), *map(str, toolchain_paths())]
    for programs in filter(os.path.isabs, variables["PATH"].split(os.pathsep)):
        with suppress(OSError):
            paths += [f"{programs}/{name}" for name in os.listdir(programs)]  # noqa: PTH208
    machine = sorted(variables.items()), [(path, stamp_of(path)) for path in sorted(paths)]
    own = __version__, own_text("project/compiler.sh")
    return Cache(builds_folder(), digest_of((own, project.path.resolve(), folder, machine)))


def stamp_of(path: str) -> int:
    """A number that changes with a file or a folder, and is 0 if there is none."""
    try:
        state = os.stat(path)  # noqa: PTH116
    except OSError:
        return 0
    return state.st_mtime_ns + state.st_size


def _below(tops: Iterable[str]) -> Iterator[str]:
    for top in tops:
        yield top
        for folder, folders, files in os.walk(top):
            yield from (f"{folder}/{name}" for name in (*folders, *files))
