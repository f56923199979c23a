"""`vfit export`."""

from pathlib import Path
from typing import Annotated

import typer

from vfit.cli import console, options
from vfit.cli.groups import Choice, with_groups
from vfit.cli.progress import Bar
from vfit.exports.export import Export, Format
from vfit.wording import count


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
    with_siblings: Annotated[
        bool,
        typer.Option(
            "--with-siblings",
            help="Hand out all tasks of a family in a blind export, and not just one. Comparing "
            "them gives their faults away, so let a localizer see only one task at a time.",
        ),
    ] = False,
    one_per_base: Annotated[
        bool, typer.Option("--one-per-base", help="Export only one task of each base.")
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
