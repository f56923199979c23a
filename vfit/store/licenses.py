"""Finds the licence files of a base, which travel with its tasks."""

import hashlib
import re
from pathlib import Path

from vfit.tasks.base import Base
from vfit.tasks.documents import Files
from vfit.tasks.tree import plain_name

LICENSES_FOLDER = "licenses"

_NAME = re.compile(r"(LICEN[CS]E|COPYING|NOTICE).*", re.IGNORECASE)


def license_files(base: Base, category: str) -> Files:
    """By their path in the tree. A hash in the name keeps apart those of folders named alike."""
    folders = base.path.absolute().parents
    candidates = [
        path
        for folder in folders[: len(Path(base.label).parts)]
        for path in folder.glob("*")
        if _NAME.fullmatch(path.name)
    ]
    # As REUSE lays them out: a note beside the program, and each licence's text at the top.
    candidates.append(base.path.with_name(f"{base.path.name}.license"))
    candidates += [
        folder / "LICENSES" / f"{name}.txt"
        for name in re.findall(r"[\w.+-]+", base.license)
        for folder in folders
    ]
    found = {}
    for path in candidates:
        if path.is_file():
            name, content = path.name, path.read_bytes()
        elif path.is_symlink() and not path.exists():
            note = f"{path.name} was a link to {path.readlink().name}, which the checkout lacked.\n"
            name, content = f"MISSING-{path.name}", note.encode(errors="replace")
        else:
            continue
        mark = hashlib.sha256(content).hexdigest()[:8]
        found[f"{LICENSES_FOLDER}/{category}/{mark}-{plain_name(name)}"] = content
    return found
