"""Finds the data that ships with vfit, the programs that it runs, and what they may read."""

import os
import shutil
import sysconfig
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel holds the data folders inside the package, a checkout beside it.
_DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

BENCHDEFS = _DATA / "benchdefs"
DATASET = _DATA / "fl-benchmarks"
PROPERTIES = _DATA / "properties"
PROPERTY = PROPERTIES / "unreach-call.prp"
SCHEMAS = _DATA / "schemas"
TEMPLATES = _DATA / "templates" / "cocci"

INSTALLED = (_PACKAGE, BENCHDEFS, PROPERTIES, SCHEMAS, TEMPLATES)
"""The folders that vfit needs to run."""
WITH_ANSWERS = (DATASET, _DATA / "bases", _DATA / ".git")
"""The folders of a checkout or a wheel that a localizer must not see."""
ALLOW_READ = "VFIT_ALLOW_READ"


def allowed_paths() -> list[Path]:
    """The user's files and folders that a task's code may read."""
    listed = filter(None, os.environ.get(ALLOW_READ, "").split(os.pathsep))
    # Path.absolute keeps "..", and Path.expanduser raises on an unknown user.
    return [Path(os.path.abspath(os.path.expanduser(path))) for path in listed]  # noqa: PTH100, PTH111


def find_program(name: str) -> str | None:
    """Look on PATH, then beside the `vfit` script, so that a venv needs no activation."""
    folders = [os.environ.get("PATH", os.defpath), sysconfig.get_path("scripts")]
    found = shutil.which(name, path=os.pathsep.join(folders))
    return str(Path(found).absolute()) if found else None


def user_cache() -> Path:
    """Whatever is in it can be deleted."""
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "vfit")  # noqa: PTH111
