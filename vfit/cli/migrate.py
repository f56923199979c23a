"""`vfit migrate`."""

from vfit.cli import console, options
from vfit.cli.progress import Bar
from vfit.store import migration
from vfit.store.migration import Refused, Upgraded
from vfit.tasks.fault import Label
from vfit.tasks.fixes import ORPHANS_FOLDER
from vfit.wording import count, some


def migrate(tree: options.Tree, jobs: options.Jobs = options.CORES) -> None:
    """Convert the tasks of an older version of vfit to the current format.

    If any task cannot be converted, the tree stays as it was.
    """
    with Bar("migrating", None) as bar:
        results = migration.migrate(tree, jobs, bar.tick)
    if not results:
        console.say(f"{tree} is up to date.", "bold")
        return
    for each in results:
        if isinstance(each, Refused):
            console.say(f"Set aside {each.task.name}: {each.reason}", "yellow")
        elif each.orphans:
            console.warn(
                f"{each.task.name}: the checks no longer take a contributed fix, "
                f"which is kept in {tree / ORPHANS_FOLDER}"
            )
    kept = [each for each in results if isinstance(each, Upgraded)]
    if dropped := sum(each.dropped_fixes for each in kept):
        console.say(
            f"Dropped {count(dropped, 'repair')} of the search that the checks no longer take; "
            "'vfit find-fixes' searches those tasks again."
        )
    if labelled := [e.task.name for e in kept if Label.COMPILER_DEPENDENT in e.task.fault.labels]:
        console.say(f"Labelled {Label.COMPILER_DEPENDENT}: {some(labelled)}")
    console.say(f"Migrated {count(len(kept), 'task')}.", "bold")
