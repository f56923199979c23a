"""Finds the commits of a history that may fix a bug, and for each a commit that may test it.

Names and subjects only choose and order what is tried. The runs decide what is a test of a fix.
"""

import os
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from pathlib import Path, PurePath

from vfit.errors import InputError
from vfit.runners.project.drafting.layout import is_aside, is_build_file, is_test
from vfit.runners.project.flags import UNIT_SUFFIXES
from vfit.sources.history.features import announces_a_chore, announces_a_feature, announces_a_fix
from vfit.sources.history.fixes import Code, Fix, PassedOver
from vfit.tasks.git import git

_LONGEST_BRANCH = 20
_SIZE_CLASSES = 30, 100
"""Changed lines of code. A larger change is less often one fix, and takes more builds."""
_COUNTED = re.compile(r"(\d+)\t(\d+)\t([^\0]+)")
_PROSE = re.compile(
    r"(^|/)(\.|docs?/|readme|change|news|history|release|authors|thanks|licen|copying|todo|version)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Commit:
    hash: str
    parents: tuple[str, ...]
    subject: str
    kept: Mapping[str, str]
    """The files that the commit changes and keeps, each with its former name."""
    changed: tuple[str, ...]
    """The files that the commit changes, adds or deletes."""


class _Tested(IntEnum):
    """Where the test of a fix may be, from the likeliest place on."""

    IN_THE_COMMIT = auto()
    NEARBY = auto()
    BY_OTHER_DATA = auto()
    TODAY = auto()


def commits_of(repository: Path, hashes: Sequence[str]) -> dict[str, Commit]:
    """Each commit with its changes to its first parent."""
    given = "".join(f"{commit}\n" for commit in hashes).encode()
    graph = git(repository, "rev-list", "--stdin", "--no-walk=unsorted", "--parents", given=given)
    rows = [row.split() for row in graph.decode().splitlines()]
    parents = {row[0]: tuple(row[1:]) for row in rows}
    given = "".join(f"{' '.join(row[:2])}\n" for row in rows).encode()
    options = (
        "--stdin",
        "--always",
        "-r",
        "-z",
        "--name-status",
        "--relative",
        "--format=%x01%H %s",
    )
    try:
        listing = git(repository, "diff-tree", *options, "-M", given=given)
    except InputError:  # only exact renames need no file's content, which a partial clone lacks
        listing = git(repository, "diff-tree", *options, "-M100%", given=given)
    found = {}
    for part in listing.split(b"\x01")[1:]:
        head, *fields = os.fsdecode(part).split("\0")
        commit, _, subject = head.partition(" ")
        kept, changed, words = {}, [], iter(fields)
        while status := next(words, "").strip():
            former = next(words)
            changed.append(name := next(words) if status[0] == "R" else former)
            if status[0] in "MR" and status != "R100":
                kept[name] = former
        found[commit] = Commit(commit, parents[commit], subject, kept, tuple(changed))
    return found


class Search:
    def __init__(self, commits: Mapping[str, Commit], code_at: Callable[[str], Code]) -> None:
        """`commits` are the searched ones, with the newest first."""
        self._commits, self._code_at = commits, code_at
        self._children = defaultdict[str, list[Commit]](list)
        for commit in commits.values():
            for parent in commit.parents:
                self._children[parent].append(commit)
        tips = (tip for merge in commits.values() for tip in merge.parents[1:])
        branches = (self._branch_up_to(tip) for tip in tips)
        self._branches = {commit.hash: branch for branch in branches for commit in branch}

    def fixes(self, named: Sequence[Commit], searches: bool) -> Iterator[Fix | PassedOver]:
        """The named commits, whatever they change, and then the others from the likeliest on."""
        hashes, found = {commit.hash for commit in named}, list[tuple[_Tested, Fix]]()
        for commit in named:
            yield self._fix(commit)[1] if commit.parents else self._passed_over(commit)
        for commit in self._commits.values() if searches else ():
            if commit.hash in hashes:
                continue
            if len(commit.parents) == 1 and self._changes_a_source(commit):
                place, fix = self._fix(commit)
                if place is not _Tested.TODAY or announces_a_fix(commit.subject):
                    found.append((place, fix))
                    continue
            yield self._passed_over(commit)
        edits = self._edits([fix.made_in for _, fix in found])

        def unlikeliness(place: _Tested, fix: Fix) -> tuple[int, ...]:
            code, own = self._code_at(fix.made_in), edits.get(fix.made_in, {})
            size = sum(sum(edit) for name, edit in own.items() if name in code)
            beside = (edit for name, edit in own.items() if name in fix.beside)
            gains_a_test = (place is _Tested.NEARBY and fix.commit != fix.made_in) or (
                place is _Tested.IN_THE_COMMIT and any(added > lost for added, lost in beside)
            )
            return (
                announces_a_feature(fix.subject),
                announces_a_chore(fix.subject),
                not gains_a_test,
                bisect_left(_SIZE_CLASSES, size),
                not announces_a_fix(fix.subject),
                place,
            )

        yield from (fix for _, fix in sorted(found, key=lambda pair: unlikeliness(*pair)))

    def _edits(self, hashes: Sequence[str]) -> dict[str, dict[str, tuple[int, int]]]:
        """The lines that each commit adds and removes, by file. A partial clone cannot tell."""
        given = "".join(f"{commit}\n" for commit in hashes).encode()
        options = "--stdin", "-r", "-z", "--numstat", "--relative", "--format=%x01%H"
        listing = b""
        with suppress(InputError):
            if hashes:
                root = self._code_at(hashes[0]).project.root
                listing = git(root, "diff-tree", *options, given=given)
        return {
            part.partition("\0")[0]: {
                name: (int(added), int(lost)) for added, lost, name in _COUNTED.findall(part)
            }
            for part in os.fsdecode(listing).split("\x01")[1:]
        }

    def _passed_over(self, commit: Commit) -> PassedOver:
        if len(commit.parents) != 1:
            reason = "it is a merge" if commit.parents else "it has no parent in this clone"
        else:
            reason = f"it changes no {'test' if self._changes_a_source(commit) else 'source'}"
        return commit.hash[:10], reason

    def _fix(self, commit: Commit) -> tuple[_Tested, Fix]:
        place, tested, beside = _Tested.IN_THE_COMMIT, commit.hash, self._besides_code(commit)
        newest = next(iter(self._commits)) if commit.hash in self._commits else ""
        if not self._changes_a_test(commit):
            earlier, later = (list(filter(self._only_tests, side)) for side in self._around(commit))
            if earlier or later:
                place, tested = _Tested.NEARBY, later[-1].hash if later else tested
                beside += tuple(name for other in earlier + later for name in other.changed)
            elif any(map(_may_be_test_data, beside)):
                place = _Tested.BY_OTHER_DATA
            else:
                place, tested = _Tested.TODAY, newest or tested
        fix = Fix(commit.hash[:10], tested, commit.hash, commit.subject, commit.kept, beside)
        if announces_a_fix(commit.subject) and newest != tested:
            fix = replace(fix, newest=newest)
        return place, fix

    def _around(self, commit: Commit) -> tuple[Sequence[Commit], Sequence[Commit]]:
        """A commit's earlier and later neighbours: all in its merged branch, or else the next."""
        if len(branch := self._branches.get(commit.hash, [])) > 1:
            return branch[: branch.index(commit)], branch[branch.index(commit) + 1 :]
        before = [self._commits[parent] for parent in commit.parents if parent in self._commits]
        return before, self._children[commit.hash]

    def _branch_up_to(self, tip: str) -> list[Commit]:
        """The commits that only a merge of the tip brings in, from the oldest on."""
        branch = list[Commit]()
        while (commit := self._commits.get(tip)) and len(self._children[tip]) == 1:
            if len(commit.parents) != 1:
                break
            branch.insert(0, commit)
            tip = commit.parents[0]
        return branch if len(branch) <= _LONGEST_BRANCH else []

    def _changes_a_source(self, commit: Commit) -> bool:
        return any(map(self._code_at(commit.hash).is_source, commit.kept))

    def _besides_code(self, commit: Commit) -> tuple[str, ...]:
        code = self._code_at(commit.hash)
        return tuple(name for name in commit.changed if name not in code)

    def _changes_a_test(self, commit: Commit) -> bool:
        """Whether a commit changes a file that looks like a test.

        It has a test's name, lies in a folder that `tests` names, or is code but no source.
        """
        words = set(re.findall(r"[\w.+-]+", str(self._code_at(commit.hash).project.tests)))
        return any(
            is_test(name)
            or (name.endswith(UNIT_SUFFIXES) and not is_aside(name))
            or PurePath(name).parts[0] in words
            for name in self._besides_code(commit)
        )

    def _only_tests(self, commit: Commit) -> bool:
        is_plain = len(commit.parents) == 1 and not self._changes_a_source(commit)
        return is_plain and self._changes_a_test(commit)


def _may_be_test_data(name: str) -> bool:
    return not (_PROSE.search(name) or is_build_file(name) or name.endswith(UNIT_SUFFIXES))
