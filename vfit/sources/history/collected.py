"""The fixes that others have collected: BugsC++, Defects4C, and records in SWE-bench's form."""

import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from vfit.errors import InputError
from vfit.sources.history.fixes import Fix, PassedOver
from vfit.tasks.documents import checked, read_bytes, read_json, read_text
from vfit.tasks.git import commit_named, files_patched, folder_in_repository, git
from vfit.tasks.tree import plain_name


def defects4c_commits(checkout: Path, name: str) -> list[str]:
    """The commits that fix a project's bugs. Its name there is `owner___project`, or the latter."""
    if not (lists := sorted(checkout.glob("defectsc_tpl/projects*/*/bugs_list_new.json"))):
        raise InputError(f"{checkout}: is no checkout of Defects4C, as it lacks defectsc_tpl")
    names = {path: (path.parent.name, path.parent.name.rpartition("___")[2]) for path in lists}
    if not (chosen := [path for path in lists if name.replace("/", "___") in names[path]]):
        known = sorted({short for _, short in names.values()})
        raise InputError(f"--name {name}: choose from {', '.join(known)}")
    return [bug["commit_after"] for path in chosen for bug in read_json(path, "defects4c")]


def swebench_records(file: Path, repository: Path) -> Iterator[Fix | PassedOver]:
    """The records of SWE-bench or Multi-SWE-bench. Those of other repositories are passed over."""
    top, names = os.fsencode(folder_in_repository(repository)), set[str]()
    for number, line in enumerate(read_text(file).split("\n"), 1):
        if not line.strip():
            continue
        place = Path(f"{file}:{number}")
        try:
            record = checked(json.loads(line), "swebench", place)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{place}: broken JSON; each line must be one record") from error
        name = plain_name(record.get("instance_id") or f"{record['repo']}-{record['number']}")
        if name in names:
            raise InputError(f"{place}: an earlier record is called {name} too")
        names.add(name)
        base = record.get("base_commit") or record["base"]["sha"]
        mend, tests = (
            _from_root(text, top)
            for text in (record.get("fix_patch") or record.get("patch", ""), record["test_patch"])
        )
        try:
            commit = commit_named(repository, base)
        except InputError:
            yield name, f"the repository lacks its commit: {base}"
            continue
        try:
            beside = tuple(files_patched(tests))
        except InputError as error:
            yield name, f"its test patch cannot be read: {error}"
            continue
        subject = (record.get("title") or record.get("problem_statement") or "").partition("\n")[0]
        yield Fix(name, commit, subject=subject, beside=beside, setup=tests + mend, mend=mend)


def _from_root(patch: str, top: bytes) -> bytes:
    """A patch with paths from the project's root, which lies at `top` in the repository."""
    text = (patch if patch.endswith("\n") or not patch else f"{patch}\n").encode(errors="replace")
    heads = re.compile(rb"^(diff --git|---|\+\+\+) [ab]/.*", re.MULTILINE)
    return heads.sub(lambda head: re.sub(rb"( [ab]/)" + re.escape(top), rb"\1", head[0]), text)


def bugscpp_defects(checkout: Path, name: str, repository: Path) -> Iterator[Fix | PassedOver]:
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
        yield Fix(number, commit, setup=extra + common + split, bug=buggy)


def _adding(folder: Path) -> bytes:
    """A patch that adds the files of a folder."""
    if not folder.is_dir():
        return b""
    with tempfile.TemporaryDirectory(prefix="vfit-extra-") as scratch:
        Path(scratch, "a").mkdir()
        shutil.copytree(folder, Path(scratch, "b"))
        options = ("--no-index", "--no-prefix", "--binary", "--no-renames", "--no-ext-diff")
        return git(Path(scratch), "diff", *options, "a", "b", git_folder=os.devnull)
