"""Shares a base's mutants out among builds, so that none is too large and few are needed."""

from collections.abc import Iterable
from contextlib import ExitStack
from functools import cached_property
from itertools import islice

from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.sandbox.machine import Closing
from vfit.tasks.edit import Edit

GROUP_SIZE = 400


class Group(Closing):
    """Mutants that share one build for the search, and one under sanitizers."""

    def __init__(self, build: SwitchedBuild) -> None:
        self._builds = ExitStack()
        self.build = self._builds.enter_context(build)

    @cached_property
    def checked(self) -> SwitchedBuild:
        """Raises BuildFailed."""
        return self._builds.enter_context(self.build.with_sanitizers())

    def close(self) -> None:
        self._builds.close()


class LaterGroups(Closing):
    """Which mutants are together depends on their order alone, not on which are asked for."""

    def __init__(self, first: SwitchedBuild, edits: Iterable[Edit]) -> None:
        self._first, self._ungrouped = first, iter(edits)
        self._members: dict[Edit, list[Edit]] = {}
        self._open: tuple[list[Edit], Group] | None = None

    def group_of(self, edit: Edit) -> Group:
        """The group that holds one of the edits. Only the latest group stays open."""
        while edit not in self._members:
            members = [next(self._ungrouped), *islice(self._ungrouped, GROUP_SIZE - 1)]
            self._members |= dict.fromkeys(members, members)
        if not self._open or self._open[0] is not self._members[edit]:
            self.close()
            self._open = self._members[edit], Group(self._first.with_edits(self._members[edit]))
        return self._open[1]

    def close(self) -> None:
        if self._open:
            self._open[1].close()
        self._open = None
