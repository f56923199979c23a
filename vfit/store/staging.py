"""Writes the blind copy of a tree on which BenchExec runs localizers."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from vfit.errors import InputError
from vfit.resources import BENCHDEFS, PROPERTY
from vfit.store.answers import ANSWERS, KEY_FILE, PROGRAMS, answer_bytes
from vfit.store.archive import require_empty, write_folder
from vfit.store.handing_out import files_to_hand_out
from vfit.store.journal import History
from vfit.store.key import key_bytes
from vfit.tasks.blinding import blind_name
from vfit.tasks.documents import Executable
from vfit.tasks.fixes import truth_of
from vfit.tasks.task import Task
from vfit.tasks.tree import PROPERTY_FILE
from vfit.tasks.truth import Truth


def stage(
    tree: Path,
    tasks: Sequence[Task],
    out: Path,
    everything: bool,
    alternatives: bool,
    renaming_seed: int | None = None,
) -> int:
    """Gives how many tasks the folder has. It appears whole or not at all."""
    chosen = [(e, truth_of(e, alternatives)) for e in tasks if everything or e.fault.is_headline]
    if not chosen:
        raise InputError(f"{tree}: no chosen task has both passing and failing tests; add --all")
    require_empty(out)
    if tree.resolve() in out.resolve().parents:
        raise InputError(f"--out {out}: lies inside the tree, which is hidden from localizers")
    write_folder(out, _files(tree, chosen, renaming_seed))
    return len(chosen)


def _files(
    tree: Path, tasks: Sequence[tuple[Task, Truth]], renaming_seed: int | None
) -> Iterator[tuple[str, bytes]]:
    bases = {Path(base.path).parent for base in History(tree).bases.values() if base.path}
    for task in {task.base_key: task for task, _ in tasks}.values():
        bases.update(task.base_folders())
    origins = [tree.resolve(), *sorted(bases)]
    named = {blind_name(task): (task, truth) for task, truth in tasks}
    yield str(PROPERTY_FILE), PROPERTY.read_bytes()
    yield from ((each.name, each.read_bytes()) for each in sorted(BENCHDEFS.glob("localize-*.xml")))
    yield from ((e.name, Executable(e.read_bytes())) for e in sorted(BENCHDEFS.glob("*-localizer")))
    yield KEY_FILE, key_bytes(task for task, _ in tasks)
    for name, (task, truth) in sorted(named.items()):  # so that no order tells who is a sibling
        own = files_to_hand_out(task, renaming_seed)
        files = {f"{PROGRAMS}/{name}/{file}": each for file, each in own.items()}
        yield f"{ANSWERS}/{name}.yml", answer_bytes(task, truth, next(iter(files)), origins)
        yield from files.items()
