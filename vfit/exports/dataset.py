"""The published tasks, which a checkout holds as a tree and a wheel as an archive."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from vfit.errors import InputError
from vfit.exports.archive import opened_tree
from vfit.exports.trees import require_intact, whole_tree
from vfit.resources import DATASET
from vfit.store.index import SETS_FOLDER
from vfit.tasks.manifest import Manifest, read_manifest
from vfit.tasks.outputs import claim_new_folder, write_new_folder
from vfit.tasks.subset import Subset, load_tasks

PACKAGES = "make g++ cmake meson ninja-build pkg-config libcmocka-dev libgtest-dev doctest-dev"
"""What the published projects need besides Clang."""

_PACKED = "tasks.tar.xz"
"""Holds the tree and the projects that it points to, as they lie in a checkout."""


def write_dataset(out: Path, sets: Sequence[str], sample: int | None, seed: int) -> Manifest:
    """Writes the chosen tasks to a new folder, once their files prove to be as published."""
    claim_new_folder(out)
    with _published_tree() as tree:
        known = {path.stem: path for path in sorted((tree / SETS_FOLDER).glob("*.set"))}
        names = [name.removesuffix(".set") for name in ([sets] if isinstance(sets, str) else sets)]
        if unknown := [name for name in names if name not in known]:
            raise InputError(f"--set {unknown[0]}: choose from {', '.join(known)}")
        chosen = Subset(sets=[known[name] for name in names], sample=sample, seed=seed)
        tasks, manifest = load_tasks(tree, chosen), _manifest_of(tree)
        if sample:
            require_intact(tree, tasks)
        elif problem := next(manifest.problems(tree), None):  # a task may be missing too
            raise InputError(f"{tree / problem[0]}: {problem[1]}; install vfit again")
        write_new_folder(
            out, whole_tree(tree, tasks, manifest.split, witnesses={}, test_suites=False)
        )
    return _manifest_of(out)


@contextmanager
def _published_tree() -> Iterator[Path]:
    if (DATASET / _PACKED).exists():
        with opened_tree(DATASET / _PACKED) as top:
            yield top / DATASET.name
    else:
        yield DATASET


def _manifest_of(tree: Path) -> Manifest:
    if (manifest := read_manifest(tree)) is None:
        raise InputError(f"{tree}: the published tasks are missing; install vfit again")
    return manifest
