"""Writes the blind copy of a tree on which BenchExec runs localizers."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from vfit.blind.files import Blinder
from vfit.blind.key import ANSWERS, KEY_FILE, PROGRAMS, answer_bytes, key_bytes
from vfit.errors import InputError
from vfit.evaluate.cache import default_cache
from vfit.evaluate.observer import Observer, observe_one
from vfit.resources import BENCHDEFS, PROPERTY
from vfit.runners.runs import Unobservable
from vfit.spectra.budget import Budget
from vfit.store.journal import History
from vfit.tasks.blinding import blind_name
from vfit.tasks.documents import Executable, Files
from vfit.tasks.fixes import truth_of
from vfit.tasks.outputs import claim_new_folder, write_new_folder
from vfit.tasks.subset import kept, tree_holding
from vfit.tasks.task import Task
from vfit.tasks.tree import PROPERTY_FILE
from vfit.tasks.truth import Truth
from vfit.workers.local import LocalWorkers
from vfit.workers.pool import Progress


def stage(
    tasks: Sequence[Task],
    out: Path,
    *,
    everything: bool = False,
    alternatives: bool = False,
    rename: int | None = None,
    coverage: bool = False,
    jobs: int = 1,
    progress: Progress = lambda _done, _total: None,
    warn: Callable[[str], None] = lambda _text: None,
) -> list[Task]:
    """Writes a blind copy to a new folder, whole or not at all. Gives the tasks that it holds.

    Siblings stay together, since each run of a localizer sees only its own task.
    """
    tree = tree_holding(tasks)
    if not (chosen := [task for task in tasks if everything or task.fault.is_headline]):
        raise InputError(f"{tree}: no chosen task has both passing and failing tests; add --all")
    if tree.resolve() in out.resolve().parents:
        raise InputError(f"--out {out}: lies inside the tree, which is hidden from localizers")
    claim_new_folder(out)
    budget, cache = Budget(probes_per_line=0), default_cache()
    observe = partial(observe_one, budget=budget, cache=cache) if coverage else None
    blinder = Blinder(rename, jobs, progress, observe)
    chosen = kept(chosen, blinder.objections(chosen), warn)
    if coverage:
        observed = Observer(budget, cache, LocalWorkers(jobs)).observe_all(chosen)
        failures = (
            (task.name, found) for task, found in observed if isinstance(found, Unobservable)
        )
        chosen = kept(
            chosen, {name: f"that cannot be observed, as {why}" for name, why in failures}, warn
        )
    truths = {task.name: truth_of(task, alternatives) for task in chosen}
    copies = blinder.copies(chosen)
    write_new_folder(out, _files(copies, truths, key_bytes(chosen), origins_of(tree, chosen)))
    return chosen


def origins_of(tree: Path, tasks: Sequence[Task]) -> list[Path]:
    """The folders that hold the answers or the correct programs."""
    folders = {Path(base.path).parent for base in History(tree).bases.values() if base.path}
    for task in {task.base_key: task for task in tasks}.values():
        folders.update(task.base_folders())
    return [tree.resolve(), *sorted(folders)]


def _files(
    copies: Iterable[tuple[Task, Files]],
    truths: Mapping[str, Truth],
    key: bytes,
    origins: list[Path],
) -> Iterator[tuple[str, bytes]]:
    yield str(PROPERTY_FILE), PROPERTY.read_bytes()
    for path in sorted(BENCHDEFS.glob("localize-*.xml")):
        yield path.name, path.read_bytes()
    for path in sorted(BENCHDEFS.glob("*-localizer")):
        yield path.name, Executable(path.read_bytes())
    yield KEY_FILE, key
    for task, files in copies:
        name = blind_name(task)
        program = f"{PROGRAMS}/{name}/{next(iter(files))}"
        yield f"{ANSWERS}/{name}.yml", answer_bytes(task, truths[task.name], program, origins)
        yield from ((f"{PROGRAMS}/{name}/{file}", content) for file, content in files.items())
