"""The commands that hand tasks out, and those that record their fixes."""

from pathlib import Path

import typer

from vfit.blind import staging
from vfit.cli import console, options
from vfit.cli.groups import Choice
from vfit.cli.options import argument, flag, option, output
from vfit.cli.progress import Bar, resumable, warn_of_weak_limits
from vfit.cli.verifying import Verifying
from vfit.exports.dataset import PACKAGES, write_dataset
from vfit.exports.export import Export, Format
from vfit.pipeline import confirming
from vfit.repairs import contributions, search
from vfit.tasks.definition import read_task
from vfit.tasks.fixes import SUFFIX, fixes_of, truth_of
from vfit.tasks.tree import PROJECTS_FOLDER, definitions_in
from vfit.wording import count


def dataset(
    folder: Path = argument("FOLDER", "Write the tasks to this new folder."),
    sets: list[str] | None = option(
        "NAME",
        "Take only the tasks of this set, such as core-test or projects. Repeat it for several.",
        name="--set",
    ),
    sample: int | None = options.SAMPLE,
    seed: int = option("N", "Seed the sample with this number.", default=0),
) -> None:
    """Unpack the published tasks, and check them. This needs no network."""
    manifest = write_dataset(folder, sets or (), sample, seed)
    console.say(
        f"Wrote {count(len(definitions_in(folder)), 'task')} of {manifest.edition} to {folder}",
        "bold",
    )
    if (folder / PROJECTS_FOLDER).is_dir():
        console.say(f"The published projects need these packages, in Debian: {PACKAGES}")


def export(
    tree: Path = options.TREE,
    out: Path = output(
        "PATH",
        "Write to this path. An archive needs a name that ends in .tar.gz or .zip, and jsonl "
        "needs a file. The other formats take an archive's name or a new folder.",
    ),
    *,
    choice: Choice,
    form: Format = option(
        "FORMAT",
        "Write a tree of tasks (archive), a record without the answer for each task (jsonl), the "
        "coverage of the tests in GZoltar's layout (gzoltar), or folders to submit to SV-COMP "
        "(sv-benchmarks).",
        default=Format.ARCHIVE,
        name="--format",
    ),
    blind: bool = flag(
        "Leave out the faulty lines, the diffs and the names of the tasks. The key that 'vfit "
        "score' then needs is written beside the archive."
    ),
    with_siblings: bool = flag(
        "Hand out all tasks of a family in a blind export, and not just one. Comparing them gives "
        "their faults away, so let a localizer see only one task at a time."
    ),
    one_per_base: bool = flag("Export only one task of each base."),
    test_suites: bool = flag("Add each task's tests to the archive as a Test-Comp test suite."),
    witnesses: bool = flag(
        "Add a violation witness, which is SV-COMP's description of a failing run, to each task "
        "of an archive that is not blind. This takes a build for each task.",
        default=True,
    ),
    rename: int | None = options.RENAME,
    cache: Path | None = options.CACHE,
    jobs: int = options.JOBS,
) -> None:
    """Write tasks as an archive, or in the format of another tool.

    The same tasks always give the same bytes.
    """
    with Bar("tasks", 0, console.err) as bar:
        request = Export(
            out,
            form,
            blind=blind,
            with_siblings=with_siblings,
            one_per_base=one_per_base,
            test_suites=test_suites,
            witnesses=witnesses,
            rename=rename,
            cache=cache,
            jobs=jobs,
            warn=console.warn,
            progress=bar.show,
        )
        written = request.write(choice.tasks(tree))
    console.say(f"Wrote {count(len(written), 'task')} to {out}", "bold")
    if request.key:
        console.say(f"Keep {request.key} to yourself; 'vfit score --key' needs it.")


def stage(
    tree: Path = options.TREE,
    out: Path = output("DIR", "Write the blind copy to this new folder."),
    alternatives: bool = options.ALTERNATIVES,
    *,
    choice: Choice,
    everything: bool = flag(
        "Also copy the tasks that lack passing tests or failing tests.", name="--all"
    ),
    coverage: bool = flag("Add each test's coverage, and what the failing tests print."),
    rename: int | None = options.RENAME,
    jobs: int = options.JOBS,
) -> None:
    """Make a blind copy of the tasks, on which BenchExec runs and scores localizers.

    In a blind copy, a localizer sees each faulty program and its tests, but not the faulty
    lines, the diff or the name of the task.
    """
    tasks = choice.tasks(tree)
    with Bar("projects", 0, console.err) as bar:
        staged = staging.stage(
            tasks,
            out,
            everything=everything,
            alternatives=alternatives,
            rename=rename,
            coverage=coverage,
            jobs=jobs,
            progress=bar.show,
            warn=console.warn,
        )
    if left := sum(not (everything or task.fault.is_headline) for task in tasks):
        console.say(f"Left out {count(left, 'task')} without both kinds of test; --all takes them.")
    console.say(f"Staged {count(len(staged), 'task')} in {out}. In that folder:", "bold")
    console.say(
        "  benchexec localize-example.xml --no-container    # vfit isolates each run itself"
    )
    console.say("  table-generator -x localize-table.xml results/*.results.*.xml*")


def confirm(
    tree: Path = options.TREE, *, choice: Choice, verifying: Verifying, jobs: int = options.JOBS
) -> None:
    """Have each verifier judge the proved tasks, without giving it a failing input.

    The tasks record the verdicts. The index lists those that two verifiers uphold in strict.set.
    The exit status is 1 if a verifier contradicts a task.
    """
    provers = verifying.provers()
    if len(provers.refuters) == 1:
        console.warn(f"Only {provers.refuters[0].name} is asked; 'vfit doctor' names others.")
    with resumable(), Bar("tasks", 0) as bar:
        done = confirming.confirm(choice.tasks(tree), provers, jobs, bar.show)
    for result in (contradicted := [result for result in done if result.objection]):
        console.say(f"{result.task.path}: {result.objection}", "red")
    strict = sum(result.task.fault.is_strict for result in done)
    console.say(f"Two verifiers uphold {strict} of {count(len(done), 'proved task')}.", "bold")
    raise typer.Exit(int(bool(contradicted)))


def find_fixes(
    tree: Path = options.TREE,
    *,
    choice: Choice,
    again: bool = flag("Also search the tasks that an earlier run has searched."),
    verifying: Verifying,
    jobs: int = options.JOBS,
) -> None:
    """Search each task for repairs away from its injected fault, and record their locations."""
    tasks = choice.tasks(tree)
    with resumable(), Bar("tasks", 0) as bar:
        done = search.find_fixes(tasks, verifying.provers(), again, jobs, bar.show)
    searchable = done.searchable
    if len(searchable) < len(tasks):
        console.say(
            f"Not searched: {count(len(tasks) - len(searchable), 'task')} "
            "without a failing test or a property to verify"
        )
    if undecided := sum(fixes_of(task).undecided for task in searchable):
        console.say(
            f"No verifier decided {count(undecided, 'repair')}; see --time-limit and --again."
        )
    wider = sum(truth_of(task, True) != task.fault.truth for task in tasks)
    console.say(
        f"Searched {count(done.searched_now, 'task')}. "
        f"{wider} of {len(tasks)} have alternative locations.",
        "bold",
    )


def add_fix(
    definition: Path = argument("TASK", "Add the repair to the task that this .yml file defines."),
    patch: Path = argument(
        "PATCH",
        "Read the repair from this file, which is a unified diff against the mutant, or the whole "
        "repaired C file.",
    ),
    *,
    verifying: Verifying,
) -> None:
    """Check a repair of a task, and record where it is as an alternative location."""
    task, provers = read_task(definition), verifying.provers()
    warn_of_weak_limits()
    if patch.name.endswith(SUFFIX):
        placed = contributions.add_orphans(task, patch, provers)
        for result in placed:
            (console.say if result.task else console.warn)(str(result))
        raise typer.Exit(0 if all(result.task for result in placed) else 1)
    fix = contributions.add_fix(task, patch, provers)
    is_new = not set(fix.lines) <= set(task.fault.truth.lines)
    console.say(
        f"Added to {task.name}, proved by {' and '.join(fix.proved_by)}: lines {list(fix.lines)}, "
        + ("an alternative location" if is_new else "the injected location"),
        "bold",
    )
