"""Tells whether the jobs of a parallel build got in each other's way, though it succeeded."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import filterfalse
from pathlib import Path

from vfit.runners.project.flags import HEADER_SUFFIXES, UNIT_SUFFIXES, Call
from vfit.runners.project.watches import Uses

_BOOKKEEPING = re.compile(
    r".*/(CMakeFiles|\.deps|\.libs|autom4te\.cache|meson-\w+|\.git)/.*"
    r"|.*/(\.ninja_\w+|conf(test|defs|cache|ig\.(log|status))[^/]*|[^/]*\.(a|d|dep))"
    r"|.*/((GNU)?[Mm]akefile[^/]*|configure|aclocal\.m4|libtool|\.?depend|build\.ninja)"
)
"""The files that build tools read and write again, whatever the order of the jobs."""


def outrun_calls(calls: Sequence[Call], folder: Path) -> list[Call]:
    """The compiler's calls of which an input below the folder changed after they had started."""

    @cache
    def changed_at(path: str) -> int:
        is_watched = path.startswith(f"{folder}/") and "/conftest" not in path
        return os.lstat(path).st_ctime_ns if is_watched and os.path.lexists(path) else 0

    libraries = defaultdict[str, list[str]](list)
    for parent, _, names in os.walk(folder) if any(call.libraries for call in calls) else ():
        for name in names:
            if name.startswith("lib") and name.endswith((".a", ".so")):
                libraries[name[3:].rpartition(".")[0]].append(os.path.realpath(f"{parent}/{name}"))

    def inputs_of(call: Call) -> Iterable[str]:
        named = (path for name in call.libraries for path in libraries[name])
        return {*call.read, *call.linked, *named} - {call.output}

    return [call for call in calls if any(changed_at(at) > call.started for at in inputs_of(call))]


def contested_files(uses: Uses) -> list[str]:
    """The files that were written after they were read, or seem to have served two jobs."""
    shared = (
        path
        for path, writes in uses.writes.items()
        if min(writes, uses.reads[path]) > 1 and not path.endswith(UNIT_SUFFIXES + HEADER_SUFFIXES)
    )
    return sorted(filterfalse(_BOOKKEEPING.fullmatch, {*uses.written_after_reading, *shared}))
