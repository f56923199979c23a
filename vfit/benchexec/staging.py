"""Writes the blind copy of a tree on which BenchExec runs localizers."""

import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from vfit.benchexec.answers import ANSWERS, KEY_FILE, PROGRAMS, definition_bytes
from vfit.benchexec.blinding import blind_files, blind_name, key_bytes
from vfit.errors import InputError
from vfit.generate.journal import History
from vfit.resources import BENCHDEFS, INSTALLED, PROPERTY
from vfit.tasks.task import Task
from vfit.tasks.tree import PROPERTY_FILE
from vfit.tasks.truth import Truth

EXAMPLE = "example-localizer"


def stage(tree: Path, tasks: Sequence[tuple[Task, Truth]], out: Path) -> None:
    """The folder appears whole or not at all."""
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(f"--out {out}: is not empty; choose a new folder")
    if tree.resolve() in out.resolve().parents:
        raise InputError(f"--out {out}: lies inside the tree, which is hidden from localizers")
    out.resolve().parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out.resolve().parent, prefix=".vfit-") as scratch:
        partial = Path(scratch, "copy")
        for name, content in _files(tree, tasks):
            (partial / name).parent.mkdir(parents=True, exist_ok=True)
            (partial / name).write_bytes(content)
        for definition in (*BENCHDEFS.glob("localize-*.xml"), BENCHDEFS / EXAMPLE):
            shutil.copyfile(definition, partial / definition.name)
        (partial / EXAMPLE).chmod(0o755)
        partial.replace(out.resolve())


def container_options() -> list[str]:
    """For `benchexec` in a staged folder. It must see vfit, even below a folder that it hides."""
    options = ["--read-only-dir", "/", "--overlay-dir", ".", "--hidden-dir", "/home"]
    for folder in dict.fromkeys((Path(sys.prefix), Path(sys.base_prefix), *INSTALLED)):
        if any(map(folder.resolve().is_relative_to, ("/home", "/run", "/tmp"))):
            options += ["--read-only-dir", str(folder.resolve())]
    return options


def _files(tree: Path, tasks: Sequence[tuple[Task, Truth]]) -> Iterator[tuple[str, bytes]]:
    bases = {Path(base.path).parent for base in History(tree).bases.values() if base.path}
    origins = [tree.resolve(), *sorted(bases)]
    named = {blind_name(task): (task, truth) for task, truth in tasks}
    yield str(PROPERTY_FILE), PROPERTY.read_bytes()
    yield KEY_FILE, key_bytes({name: task.name for name, (task, _) in named.items()})
    for name, (task, truth) in sorted(named.items()):  # so that no order tells who is a sibling
        yield f"{ANSWERS}/{name}.yml", definition_bytes(task, truth, name, origins)
        for file, content in blind_files(task).items():
            yield f"{PROGRAMS}/{name}/{file}", content
