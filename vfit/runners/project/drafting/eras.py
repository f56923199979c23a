"""Drafts for the commits of a history that its description does not fit.

Commits with the same build files share a draft, and drafts with the same commands share the
costly search for how to split those.
"""

from collections.abc import Iterator
from typing import Any

from vfit import __version__
from vfit.runners.project.drafting.cutting import split_large_tests
from vfit.runners.project.drafting.draft import first_draft
from vfit.runners.project.drafting.layout import is_build_file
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
    if kept := cache.load(era, _Settings):
        yield project.with_settings(kept)
    with first_draft(project, sandbox) as (draft, open_trial):
        if not draft.tests:
            return
        if not (tests := cache.load(draft.tests, _Settings)):
            split_large_tests(build := open_trial())
            cache.store(draft.tests, tests := build.workspace.project.tests)
    new: _Settings = {"sources": list(draft.sources), "build": draft.build, "tests": tests}
    new["compile_commands"] = draft.compile_commands
    if new != kept:
        cache.store(era, new)
        yield project.with_settings(new)
