"""`vfit score`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from vfit.benchexec.blinding import blind_name
from vfit.cli import console, options
from vfit.cli.console import count
from vfit.cli.groups import Choice, with_groups
from vfit.cli.leaderboard import present
from vfit.cli.outputs import claim_report_folder, without_loop
from vfit.errors import InputError
from vfit.evaluate.metrics import Summary
from vfit.evaluate.ranks import Ties
from vfit.evaluate.results import Attempt, Results, TaskResult, has_seen
from vfit.evaluate.submission import Submission, find_submissions
from vfit.tasks.documents import read_json
from vfit.tasks.fixes import truth_of
from vfit.tasks.task import Task
from vfit.tasks.tree import definitions_in

_SHOWN = 20
_SHOWN_NOTES = 3


@with_groups
def score(
    tree: options.Tree,
    rankings: Annotated[
        list[Path],
        typer.Option(
            metavar="DIR", help="One tool's rankings, as <task>.csv. Repeat it to compare tools."
        ),
    ],
    ties: options.TieRule = Ties.WORST,
    alternatives: options.Alternatives = False,
    *,
    choice: Choice,
    key: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The key.json of the blind copy that was ranked."),
    ] = None,
    keep_going: Annotated[
        bool, typer.Option("--keep-going", help="Score a file with an error as an empty ranking.")
    ] = False,
    out: Annotated[
        Path | None,
        typer.Option(callback=without_loop, metavar="DIR", help="Also write a report here."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Score the rankings of any localizer, by the rules of 'vfit evaluate'."""
    subset = choice.subset()
    tasks = choice.tasks(tree)
    names = {path.stem: path.stem for path in definitions_in(tree)}
    if key is not None:
        tasks, names = _by_key(key, tasks, set(names))
    tools, strays = find_submissions(rankings, names)
    _list([f"{path}: is named for no task, and was not read" for path in strays])
    if strays and not any(each.files for each in tools.values()):
        raise InputError("no ranking is named for a task; those of a blind copy need --key")
    scored = []
    for task in tasks:
        attempts = {
            tool: Attempt(each.ranking(task), trained_on_base=has_seen(each.trained_on, task))
            for tool, each in tools.items()
        }
        scored.append(TaskResult(task, truth_of(task, alternatives), attempts))
    errors = [error for each in tools.values() for error in each.errors]
    _list(errors, _SHOWN, "red")
    if errors and not keep_going:
        raise InputError(
            f"{count(len(errors), 'error')} in the rankings; "
            "with --keep-going, such a file scores worst"
        )
    summary = Summary(Results(list(tools), scored, ties, subset.described(), alternatives))
    for tool, submission in tools.items():
        _note(tool, submission, summary.unranked(tool))
    if out is not None:
        claim_report_folder(out, [key, *subset.sets])
    present(summary, tree, out, as_json, compare=True)


def _by_key(key: Path, tasks: list[Task], known: set[str]) -> tuple[list[Task], dict[str, str]]:
    """Only the tasks of the blind copy are scored."""
    names: dict[str, str] = read_json(key, "key")["tasks"]
    staged = set(names.values())
    is_migrated = any(task.former_blind_name in names for task in tasks)
    if (unknown := sorted(staged - known)) and not is_migrated:
        raise InputError(f"{key}: {unknown[0]} is no task of this tree")
    if unknown:
        console.warn(f"Not scored, as the migrated tree has no such task: {console.some(unknown)}")
    if not (chosen := [task for task in tasks if task.name in staged]):
        raise InputError(f"{key}: holds none of the chosen tasks")
    if changed := [
        task.name
        for task in chosen
        if blind_name(task) not in names and task.former_blind_name not in names
    ]:
        raise InputError(f"{key}: {changed[0]} has changed since the blind copy was made")
    return chosen, {blind: name for blind, name in names.items() if name in known}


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
