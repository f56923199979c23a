"""Brings a tree of format version 1 up to date."""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from vfit import __version__
from vfit.errors import InputError
from vfit.store.index import refresh_index
from vfit.store.journal import Journal
from vfit.store.manifest_progress import import_manifest
from vfit.store.publisher import Publisher
from vfit.store.transaction import remove_leftover, transaction
from vfit.store.upgrade import Upgraded, Withdrawn, upgrade
from vfit.tasks.definition import definition_bytes, read_task
from vfit.tasks.fixes import SUFFIX, keep_contributed, write_fixes
from vfit.tasks.manifest import read_manifest
from vfit.tasks.tree import JOURNAL_FILE, WORK_FOLDER, by_base, definitions_in, locked
from vfit.tasks.truth import FORMAT_VERSION
from vfit.workers import pool
from vfit.workers.local import LocalWorkers


def migrate(tree: Path, jobs: int, tick: Callable[[], None]) -> list[Upgraded | Withdrawn]:
    """What became of each task of version 1. The tree changes as a whole, or not at all."""
    definitions_in(tree)  # before a lock is made in a folder that is no tree
    with locked(tree):
        remove_leftover(tree)
        groups = [list(map(read_task, each)) for each in by_base(definitions_in(tree), tree)]
        older = [[t for t in group if t.fault.truth.version < FORMAT_VERSION] for group in groups]
        if not any(older):
            return []
        _require_intact(tree)
        done = pool.results(
            LocalWorkers(jobs), upgrade, filter(None, older), tick, lambda _: "the migration"
        )
        results = sorted(done, key=lambda each: each.task.path)
        with transaction(tree) as copy:
            _write(results, tree, copy)
    return results


def _require_intact(tree: Path) -> None:
    """Files get new checksums, which must not vouch for damaged ones."""
    manifest = read_manifest(tree)
    for name, problem in manifest.problems(tree) if manifest else ():
        raise InputError(f"{tree / name}: {problem}; restore it, or accept it with 'vfit index'")


def _write(results: Sequence[Upgraded | Withdrawn], tree: Path, copy: Path) -> None:
    definitions = {each.task.path.relative_to(tree): each for each in results}
    had_journal = (copy / JOURNAL_FILE).exists()
    with Journal(copy) as journal:
        journal.append("run", limits="", tools={"vfit": __version__}, tree=str(tree.resolve()))
        import_manifest(copy, journal)
        publisher, written = Publisher(copy, journal), []
        for definition, result in definitions.items():
            if isinstance(result, Withdrawn):
                publisher.withdraw_wrong(definition, result.task.fault.base_task, result.reason)
            else:
                written += _write_fixes(result, definition, copy)
                publisher.rewrite(str(definition), definition_bytes(result.task))
                written.append(copy / definition)
    refresh_index(copy, written)
    if not had_journal:
        shutil.rmtree(copy / WORK_FOLDER / "logs")
        (copy / JOURNAL_FILE).unlink()


def _write_fixes(upgraded: Upgraded, definition: Path, tree: Path) -> list[Path]:
    if upgraded.fixes is None:
        return []
    path = (tree / definition).with_suffix(SUFFIX)
    if upgraded.orphans:
        write_fixes(path, replace(upgraded.fixes, fixes=upgraded.orphans))
        keep_contributed(tree, definition)
    write_fixes(path, upgraded.fixes)
    return [path]
