"""`vfit export`."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from vfit.cli import console, options
from vfit.cli.groups import Choice, with_groups
from vfit.cli.observing import observe_tasks
from vfit.cli.outputs import prepare_file, spare_inputs
from vfit.cli.progress import Bar
from vfit.errors import InputError
from vfit.resources import find_program
from vfit.runners.runner import Runner
from vfit.spectra.budget import Budget
from vfit.store.archive import require_archive, require_room, write_members
from vfit.store.blind_records import record_bytes
from vfit.store.each_task import for_each_task
from vfit.store.export import Export, key_file, one_per_base
from vfit.store.gzoltar import FAULTY_LINES_FILE, faulty_lines_bytes, gzoltar_files
from vfit.store.key import key_bytes
from vfit.store.sv_benchmarks import objection_to, sv_benchmarks_files
from vfit.store.witness import witness_bytes
from vfit.tasks.blinding import blind_name
from vfit.tasks.documents import write_whole
from vfit.tasks.task import Task
from vfit.wording import count, some

T = TypeVar("T")


class Format(StrEnum):
    ARCHIVE = "archive"
    JSONL = "jsonl"
    GZOLTAR = "gzoltar"
    SV_BENCHMARKS = "sv-benchmarks"


@with_groups
def export(
    tree: options.Tree,
    out: Annotated[
        Path,
        options.output(
            "PATH",
            "Write to this path. An archive needs a name that ends in .tar.gz or .zip, and "
            "jsonl needs a file. The other formats take an archive's name or a new folder.",
        ),
    ],
    *,
    choice: Choice,
    form: Annotated[
        Format,
        typer.Option(
            "--format",
            metavar="FORMAT",
            help="Write a tree of tasks (archive), a record without the answer for each task "
            "(jsonl), the coverage of the tests in GZoltar's layout (gzoltar), or folders to "
            "submit to SV-COMP (sv-benchmarks).",
        ),
    ] = Format.ARCHIVE,
    blind: Annotated[
        bool,
        typer.Option(
            "--blind",
            help="Leave out the faulty lines, the diffs and the names of the tasks. The key that "
            "'vfit score' then needs is written beside the archive.",
        ),
    ] = False,
    single: Annotated[
        bool,
        typer.Option(
            "--one-per-base",
            help="Export only one task of each base, so that nobody can find a fault by comparing "
            "two mutants.",
        ),
    ] = False,
    test_suites: Annotated[
        bool,
        typer.Option(
            "--test-suites", help="Add each task's tests to the archive as a Test-Comp test suite."
        ),
    ] = False,
    witnesses: Annotated[
        bool,
        typer.Option(
            help="Add a violation witness, which is SV-COMP's description of a failing run, to "
            "each task of an archive that is not blind. This takes a build for each task."
        ),
    ] = True,
    rename: options.Rename = None,
    cache: options.Cache = None,
    jobs: options.Jobs = options.CORES,
) -> None:
    """Write tasks as an archive, or in the format of another tool.

    The same tasks always give the same bytes.
    """
    if blind and form in (Format.GZOLTAR, Format.SV_BENCHMARKS):
        raise InputError(f"--blind does not apply to --format {form}")
    if test_suites and form is not Format.ARCHIVE:
        raise InputError(f"--test-suites does not apply to --format {form}")
    blind |= form is Format.JSONL
    if rename is not None and not blind:
        raise InputError("--rename: applies to a blind archive; add --blind")
    tasks = choice.tasks(tree)
    spare_inputs([out, key_file(out)] if blind else [out], choice.sets or (), [tree])
    unrelated = one_per_base(tasks)
    tasks = unrelated if single else tasks
    for task in unrelated:
        task.require_outside(out)
    if form is Format.GZOLTAR:
        tasks = _write_spectra(tasks, out, cache, jobs)
    elif form is Format.SV_BENCHMARKS:
        tasks = _write_for_sv_comp(tasks, out)
    elif form is Format.JSONL:
        tasks = _write_records(tasks, out, rename, jobs)
    else:
        require_archive(out)
        found = _witnesses(tasks, jobs) if witnesses and not blind else {}
        Export(tree, tasks, blind, test_suites, rename, found).write(out)
    console.say(f"Wrote {count(len(tasks), 'task')} to {out}", "bold")
    if blind:
        console.say(f"Keep {key_file(out)} to yourself; 'vfit score --key' needs it.")
    if blind and len(tasks) > len(one_per_base(tasks)):
        console.warn(
            "Mutants of one base give each other away when compared; --one-per-base prevents that."
        )


def _write_spectra(tasks: Sequence[Task], out: Path, cache: Path | None, jobs: int) -> list[Task]:
    require_room(out)
    found = observe_tasks(tasks, Budget(probes_per_line=0), cache, jobs)
    observed = {task.name: each for task, each in found}
    kept = _kept(
        tasks,
        lambda t: (
            f"that cannot be observed, as {e}" if isinstance(e := observed[t.name], str) else ""
        ),
    )
    files = (
        (f"{task.name}/{name}", content)
        for task in kept
        if not isinstance(spectra := observed[task.name], str)
        for name, content in gzoltar_files(task, spectra).items()
    )
    write_members(out, chain(files, [(FAULTY_LINES_FILE, faulty_lines_bytes(kept))]))
    return kept


def _write_for_sv_comp(tasks: Sequence[Task], out: Path) -> list[Task]:
    require_room(out)
    write_members(out, sv_benchmarks_files(kept := _kept(tasks, objection_to)))
    return kept


def _write_records(tasks: Sequence[Task], out: Path, rename: int | None, jobs: int) -> list[Task]:
    prepare_file(out, (), ())
    for task in tasks:
        task.require_source("--format jsonl")
    kept = _kept(
        tasks, lambda t: "" if any(e.fails for e in t.tests() or ()) else "without a failing test"
    )
    # In this order, nothing tells which tasks have one base.
    records = _for_each(partial(record_bytes, rename), sorted(kept, key=blind_name), jobs)
    write_whole(key_file(out), key_bytes(kept))
    write_whole(out, b"".join(records))
    return kept


def _witnesses(tasks: Sequence[Task], jobs: int) -> dict[str, bytes]:
    """By the name of their task."""
    if not (tasks := [task for task in tasks if task.property_file]):
        return {}
    if not find_program("clang"):
        console.warn("The archive gets no witnesses, as they need clang.")
        return {}
    made = zip(tasks, _for_each(witness_bytes, tasks, jobs), strict=True)
    found = {task.name: witness for task, witness in made if witness}
    if lacking := [task.name for task in tasks if task.name not in found]:
        console.warn(
            f"No witness, for lack of a failing test or for functions in headers: {some(lacking)}"
        )
    return found


def _for_each(work: Callable[[Runner[Task]], T], tasks: Sequence[Task], jobs: int) -> list[T]:
    with Bar("tasks", len(tasks), console.err) as bar:
        return for_each_task(work, tasks, jobs, bar.tick, partial(bar.update, advance=1))


def _kept(tasks: Sequence[Task], objection: Callable[[Task], str]) -> list[Task]:
    """Says which are left out. An objection reads on from "a task"."""
    by_objection = defaultdict(list)
    for task in tasks:
        by_objection[objection(task)].append(task)
    kept = by_objection.pop("", [])
    for reason, others in by_objection.items():
        console.warn(
            f"Left out {count(len(others), 'task')} {reason}: {some([e.name for e in others])}"
        )
    if not kept:
        raise InputError("no task is left to export")
    return kept
