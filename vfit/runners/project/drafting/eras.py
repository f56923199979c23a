"""Drafts for the commits of a history that its description does not fit.

Commits with the same build files share a draft, and drafts with the same commands share the
costly search for how to split those.
"""

import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

from vfit import __version__
from vfit.runners.project.drafting.cutting import split_large_tests
from vfit.runners.project.drafting.draft import first_draft
from vfit.runners.project.drafting.layout import is_build_file, is_test
from vfit.runners.project.keeping.scope import builds_folder
from vfit.sandbox.sandbox import Sandbox
from vfit.tasks.cache import Cache
from vfit.tasks.documents import checksum
from vfit.tasks.project import Project

_Settings = dict[str, Any]


def drafts_for(project: Project, sandbox: Sandbox) -> Iterator[Project]:
    """The draft that another commit of the era got, if any, and then a new one if it has tests."""
    cache = Cache(builds_folder(), (__version__, project.path.resolve(), "drafts"))
    era = [(name, checksum(path)) for name, path in project.files().items() if is_build_file(name)]
    kept, listed = cache.load(era, tuple[_Settings, list[str]]) or ({}, [])
    if is_kept := bool(kept) and listed == _listed_by(kept, project):
        yield project.with_settings(kept)
    with first_draft(project, sandbox) as (draft, open_trial):
        if not draft.tests:
            return
        if not (tests := cache.load(draft.tests, _Settings)):
            split_large_tests(build := open_trial())
            cache.store(draft.tests, tests := build.workspace.project.tests)
    new: _Settings = {"sources": list(draft.sources), "build": draft.build, "tests": tests}
    new["compile_commands"] = draft.compile_commands
    cache.store(era, (new, _listed_by(new, project)))
    if not is_kept or new != kept:
        yield project.with_settings(new)


def _listed_by(draft: _Settings, project: Project) -> list[str]:
    """The tests that a draft names, and all beside them of their kind, which it may lack."""
    words = set(re.findall(r"[\w+-]+", f"{draft['build']} {draft['tests'].get('commands')}"))
    tests = [PurePath(name) for name in project.files() if is_test(name)]
    kinds = {(test.parent, test.suffix) for test in tests if test.stem in words}
    return [str(test) for test in tests if (test.parent, test.suffix) in kinds]
