"""The commits of a history that may fix a bug, and the defects of BugsC++."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from vfit.errors import InputError
from vfit.runners.project.drafting.layout import is_product, is_test
from vfit.runners.project.flags import HEADER_SUFFIXES, UNIT_SUFFIXES
from vfit.tasks.diff import diff_of_files
from vfit.tasks.documents import read_bytes, read_json
from vfit.tasks.git import commit_named, folder_in_repository, git
from vfit.tasks.project import Project

_MENDS = re.compile(
    r"\b(fix|bug|crash|wrong|correct|avoid|prevent|regress|leak|overflow|cve)", re.I
)
_ADDS = re.compile(
    r"\b(add(s|ed|ing)?\b(?! missing)|implement|support|introduc|new\b|allow|feat)", re.IGNORECASE
)


@dataclass(frozen=True)
class FixCommit:
    name: str
    """Unique within its project."""
    commit: str
    files: Mapping[str, str] = field(default_factory=dict)
    """The files that the commit changes and keeps, each with its former name."""
    subject: str = ""
    changes_tests: bool = True
    setup: bytes = b""
    """A patch that makes the fixed project of the commit."""
    bug: bytes | None = None
    """A patch from there to the faulty project, if that is given and not just the parent's."""

    @property
    def looks_like_a_feature(self) -> bool:
        return bool(_ADDS.search(self.subject)) and not _MENDS.search(self.subject)

    def code_files(self, project: Project) -> list[str]:
        """The sources, and the project's other headers, without which those may not build."""
        return [name for name in self.files if is_source(name, project) or _is_own_header(name)]

    def why_no_candidate(self, project: Project) -> str:
        """Why the commit is not tried. Empty if it changes both a source and a test."""
        if not any(is_source(name, project) for name in self.files):
            return "it changes no source"
        units = (name for name in self.files if name.endswith(UNIT_SUFFIXES) and is_product(name))
        changes_test_code = not all(is_source(name, project) for name in units)
        return "" if self.changes_tests or changes_test_code else "it changes no test"


def is_source(name: str, project: Project) -> bool:
    """Whether a file is a source by its name alone, as the commit is not checked out."""
    return any(_as_regex(pattern).fullmatch(name) for pattern in project.sources)


def _as_regex(pattern: str) -> re.Pattern[str]:
    parts = {"**/": "(?:.*/)?", "*": "[^/]*", "?": "[^/]"}
    pieces = re.findall(r"\*\*/|\[[^]/]+\]|.", plain := os.path.normpath(pattern), re.DOTALL)
    sets = (
        piece.replace("[!", "[^") if piece[0] == "[" and piece[1:] else re.escape(piece)
        for piece in pieces
    )
    translated = "".join(parts.get(piece, other) for piece, other in zip(pieces, sets, strict=True))
    return re.compile(f"{re.escape(plain)}|{translated}")


def _is_own_header(name: str) -> bool:
    return name.endswith(HEADER_SUFFIXES) and is_product(name)


def commits_of(repository: Path, hashes: Sequence[str]) -> Iterator[FixCommit | tuple[str, str]]:
    """The commits. One that has not just one parent is given as its name and the reason."""
    options = ("--stdin", "--always", "-r", "-z", "--name-status", "--relative", "-M")
    given = "".join(f"{commit}\n" for commit in hashes).encode()
    listing = git(repository, "diff-tree", *options, "--format=%x01%H %P%n%s", given=given)
    for part in listing.split(b"\x01")[1:]:
        head, *fields = os.fsdecode(part).split("\0")
        (commit, *parents), subject = head.partition("\n")[0].split(), head.partition("\n")[2]
        if len(parents) != 1:
            yield commit[:10], "it is a merge" if parents else "it has no parent in this clone"
            continue
        files, changes_tests, words = {}, False, iter(fields)
        while status := next(words, "").strip():
            former = next(words)
            name = next(words) if status[0] == "R" else former
            changes_tests |= is_test(name)
            if status[0] in "MR" and status != "R100":
                files[name] = former
        yield FixCommit(commit[:10], commit, files, subject, changes_tests=changes_tests)


def reverting(fix: FixCommit, project: Project) -> bytes:
    """The patch from the fixed project to the faulty one."""
    if fix.bug is not None:
        return fix.bug
    files, show = fix.code_files(project), partial(git, project.root, "cat-file", "blob")
    top = folder_in_repository(project.root)
    fixed = {name: show(f"{fix.commit}:{top}{name}") for name in files}
    faulty = {name: show(f"{fix.commit}^:{top}{fix.files[name]}") for name in files}
    if fixed == faulty:
        raise InputError("it changes no source")
    return diff_of_files(fixed, faulty)


def bugscpp_defects(
    checkout: Path, name: str, repository: Path
) -> Iterator[FixCommit | tuple[str, str]]:
    """The defects. One that cannot be used is given as its name and the reason."""
    taxonomy = checkout / "bugscpp/taxonomy"
    if not (known := sorted(meta.parent.name for meta in taxonomy.glob("*/meta.json"))):
        raise InputError(f"{checkout}: is no checkout of BugsC++, as it lacks bugscpp/taxonomy")
    if name not in known:
        raise InputError(f"--name {name}: choose from {', '.join(known)}")
    for defect in read_json(taxonomy / name / "meta.json", "bugscpp")["defects"]:
        number, patches = f"{defect['id']:04}", taxonomy / name / "patch"
        common, split, buggy, fixed = (
            read_bytes(path) if (path := patches / f"{number}-{kind}.patch").is_file() else b""
            for kind in ("common", "split", "buggy", "fixed")
        )
        if fixed or not buggy:
            yield number, "its fault is not given by a buggy patch alone"
            continue
        try:
            commit = commit_named(repository, defect["hash"])
        except InputError:
            yield number, f"the repository lacks its commit: {defect['hash']}"
            continue
        extra = _adding(taxonomy / name / "extra" / number)
        yield FixCommit(number, commit, setup=extra + common + split, bug=buggy)


def _adding(folder: Path) -> bytes:
    """A patch that adds the files of a folder."""
    if not folder.is_dir():
        return b""
    with tempfile.TemporaryDirectory(prefix="vfit-extra-") as scratch:
        Path(scratch, "a").mkdir()
        shutil.copytree(folder, Path(scratch, "b"))
        options = ("--no-index", "--no-prefix", "--binary", "--no-renames", "--no-ext-diff")
        return git(Path(scratch), "diff", *options, "a", "b", is_repository=False)
