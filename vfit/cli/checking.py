"""The commands that look after a tree: `validate`, `replay`, `index`, `diff` and `migrate`."""

import json
from dataclasses import asdict
from pathlib import Path

import typer

from vfit import making
from vfit.cli import console, options
from vfit.cli.groups import Choice
from vfit.cli.options import argument, flag, option, output
from vfit.cli.progress import Bar, warn_of_weak_limits
from vfit.exports import replay as replaying
from vfit.store import migration, validation
from vfit.store.migration import Refused, Upgraded
from vfit.tasks.definition import read_task
from vfit.tasks.fault import Label
from vfit.tasks.fixes import ORPHANS_FOLDER
from vfit.tasks.tree import definitions_in
from vfit.wording import count, some


def validate(
    tree: Path = options.TREE,
    replay: bool = flag(
        "Also compile each mutant, and check that every test passes or fails as recorded."
    ),
    *,
    choice: Choice,
    jobs: int = options.JOBS,
) -> None:
    """Check that every task is well formed, and that its ground truth agrees with its diff.

    The exit status is 1 if any task has a problem.
    """
    # Choosing reads tasks, and stops at a damaged one.
    is_chosen = choice.subset().described()
    paths = [task.path for task in choice.tasks(tree)] if is_chosen else definitions_in(tree)
    tasks, problems = len(paths), 0
    if replay:
        warn_of_weak_limits()
    with Bar("tasks", tasks) as bar:
        for checked in validation.validate(tree, replay, jobs, bar.tick, paths):
            bar.update(advance=1)
            if checked.problem:
                problems += 1
                console.say(f"{checked.path}: {checked.problem}", "red")
    found = count(problems, "problem") if problems else "all valid"
    console.say(
        f"{count(tasks, 'task')} {'checked and replayed' if replay else 'checked'}: {found}", "bold"
    )
    raise typer.Exit(int(problems > 0))


def replay(
    definition: Path = argument("TASK", "Run the task that this .yml file defines."),
    test: int | None = option(
        "N",
        "Run the test with this number, counted from 1.",
        min=1,
        show_default="the first that fails",
    ),
    folder: Path | None = output(
        "DIR",
        "Write files to this folder with which you can repeat the run without vfit, as in a "
        "debugger.",
        default=None,
        name="--harness",
    ),
) -> None:
    """Show one failing run of a task."""
    task = read_task(
        definition.with_suffix(".yml") if definition.suffix in (".c", ".i") else definition
    )
    warn_of_weak_limits()
    replayed = replaying.replay(task, test, folder)
    run = replayed.run
    console.say(f"{task.name}, test {replayed.number}", "bold")
    console.say(f"{run.given}\nThe run {run.ending}, after {count(run.steps, 'statement')}.")
    lines = {name: text.split(b"\n") for name, text in task.texts().items()}
    for function, place in run.stack:
        file, line = task.file_and_line(place)
        text = lines[file][line - 1].strip().decode(errors="replace")
        console.say(f"  in {function}, line {line}: {text}")
    if replayed.harness:
        console.say("\n  ".join([f"Wrote {replayed.harness}. In that folder:", *replayed.commands]))
    if not run.is_as_recorded:
        console.warn(f"The test should {'fail' if replayed.test.fails else 'pass'}.", "bold red")
        raise typer.Exit(1)


def index(
    tree: Path = options.TREE,
    core: bool = flag(
        "Also choose the core set, and list it in sets/core.set. It holds tasks whose text does "
        "not give the fault away, in the mix of edits that real faults have."
    ),
    edition: int | None = option(
        "N",
        "Give the edition this number.",
        min=1,
        max=10**9,
        show_default="the next, if the tasks have changed",
    ),
) -> None:
    """Make an edition: record checksums, split the bases for training and testing, list subsets.

    The command writes manifest.json, outcomes.json and the folder sets/ into the tree.
    """
    done = making.index(tree, core=core, edition=edition)
    for warning in done.warnings():
        console.warn(warning)
    console.say(
        f"Indexed {count(done.tasks, 'task')} in {count(done.files, 'file')}: "
        f"{count(done.sides['train'], 'base')} to train on, and {done.sides['test']} to test on.",
        "bold",
    )
    console.say(f"This is {done.edition}.")
    if done.core:
        console.say(f"The core set has {count(done.core, 'task')}.")


def diff(
    old: Path = argument("OLD", "Compare the tasks of this folder or archive."),
    new: Path = argument("NEW", "Compare them with the tasks of this one."),
    as_json: bool = flag("Print JSON in place of the list.", name="--json"),
) -> None:
    """List the tasks that were added, removed, changed or moved between training and testing."""
    changes = making.diff(old, new)
    if as_json:
        typer.echo(json.dumps({"format_version": 1, **asdict(changes)}, indent=1))
        return
    groups = {
        "added": changes.added,
        "removed": changes.removed,
        "changed": [f"{name} ({', '.join(parts)})" for name, parts in changes.changed.items()],
        "moved": [f"{name} (to {side})" for name, side in changes.moved.items()],
    }
    for what, names in groups.items():
        for name in names:
            console.say(f"{what:<8}{name}")
    counted = ", ".join(f"{len(names)} {what}" for what, names in groups.items())
    before, after = (
        f"part of {edition}" if edition.is_part else str(edition)
        for edition in (changes.old.edition, changes.new.edition)
    )
    console.say(f"From {before} to {after}: {counted}.", "bold")


def migrate(tree: Path = options.TREE, jobs: int = options.JOBS) -> None:
    """Convert the tasks of an older version of vfit to the current format.

    If any task cannot be converted, the tree stays as it was.
    """
    with Bar("migrating", None) as bar:
        results = migration.migrate(tree, jobs, bar.tick)
    if not results:
        console.say(f"{tree} is up to date.", "bold")
        return
    for result in results:
        if isinstance(result, Refused):
            console.say(f"Set aside {result.task.name}: {result.reason}", "yellow")
        elif result.orphans:
            console.warn(
                f"{result.task.name}: the checks no longer take a contributed fix, "
                f"which is kept in {tree / ORPHANS_FOLDER}"
            )
    kept = [result for result in results if isinstance(result, Upgraded)]
    if dropped := sum(result.dropped_fixes for result in kept):
        console.say(
            f"Dropped {count(dropped, 'repair')} of the search that the checks no longer take; "
            "'vfit find-fixes' searches those tasks again."
        )
    tasks = [result.task for result in kept]
    if labelled := [task.name for task in tasks if Label.COMPILER_DEPENDENT in task.fault.labels]:
        console.say(f"Labelled {Label.COMPILER_DEPENDENT}: {some(labelled)}")
    console.say(f"Migrated {count(len(kept), 'task')}.", "bold")
