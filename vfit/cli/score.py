"""`vfit score`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from vfit.blind.key import read_key
from vfit.cli import console, options
from vfit.cli.groups import Choice, with_groups
from vfit.cli.leaderboard import present
from vfit.cli.outputs import claim_report_folder
from vfit.errors import InputError
from vfit.evaluate.metrics import Summary
from vfit.evaluate.ranks import Ties
from vfit.evaluate.results import Results
from vfit.evaluate.submission import Submission, find_submissions, names_for_rankings, result_of
from vfit.tasks.tree import definitions_in
from vfit.wording import count, some

_SHOWN = 20
_SHOWN_NOTES = 3


@with_groups
def score(
    tree: options.Tree,
    rankings: Annotated[
        list[Path],
        typer.Option(
            metavar="DIR",
            help="Read one localizer's rankings from this folder or zip archive, which has a file "
            "such as TASK.csv for each task. Repeat it to compare the first localizer with "
            "others.",
        ),
    ],
    ties: options.TieRule = Ties.WORST,
    alternatives: options.Alternatives = False,
    *,
    choice: Choice,
    key: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Match the rankings of a blind copy to their tasks by this key file, which 'vfit "
            "stage' or 'vfit export' wrote.",
        ),
    ] = None,
    keep_going: Annotated[
        bool,
        typer.Option(
            "--keep-going",
            help="Score a file that has an error as an empty ranking, and do not stop at it.",
        ),
    ] = False,
    out: Annotated[
        Path | None, options.output("DIR", "Also write a report and its data files to this folder.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Score the rankings of any localizer, by the rules of 'vfit evaluate'."""
    subset = choice.subset()
    tasks = choice.tasks(tree)
    names = names_for_rankings(definitions_in(tree))
    if key is not None:
        tasks, names, gone = read_key(key, tasks, names)
        if gone:
            console.warn(f"Not scored, as the migrated tree has no such task: {some(gone)}")
    tools, strays = find_submissions(rankings, names)
    _list([f"{path}: is named for no task, and was not read" for path in strays])
    if strays and not any(each.files for each in tools.values()):
        raise InputError("no ranking is named for a task; those of a blind copy need --key")
    scored = [result_of(task, tools, alternatives) for task in tasks]
    errors = [error for each in tools.values() for error in each.errors]
    _list(errors, _SHOWN, "red")
    if errors and not keep_going:
        raise InputError(
            f"{count(len(errors), 'error')} in the rankings; "
            "with --keep-going, such a file scores worst"
        )
    access = {tool: ", ".join(sorted(each.access)) for tool, each in tools.items() if each.access}
    summary = Summary(Results(list(tools), scored, ties, subset.described(), alternatives, access))
    for tool, submission in tools.items():
        _note(tool, submission, summary.unranked(tool))
    if out is not None:
        claim_report_folder(out, [key, *subset.sets])
    present(summary, tree, out, as_json, compare=True)


def _note(tool: str, submission: Submission, unranked: list[str]) -> None:
    _list([f"{note}; such rows are passed over" for note in submission.passed_over])
    if unranked:
        console.warn(
            f"{tool}: no ranking for {count(len(unranked), 'task')}, "
            f"such as {unranked[0]}; each scores worst"
        )


def _list(messages: Sequence[str], most: int = _SHOWN_NOTES, style: str = "yellow") -> None:
    for message in messages[:most]:
        console.warn(message, style)
    if len(messages) > most:
        console.warn(f"... and {len(messages) - most} more of this kind", style)
