"""`vfit score`."""

from pathlib import Path
from typing import Annotated

import typer

from vfit.blind.key import read_key
from vfit.cli import console, options
from vfit.cli.groups import Choice, with_groups
from vfit.cli.leaderboard import present
from vfit.evaluate.metrics import Summary
from vfit.evaluate.ranks import Ties
from vfit.evaluate.results import Results, note_on_missing_tasks
from vfit.evaluate.submission import find_submissions, names_for_rankings, score_submissions
from vfit.report.folder import claim_report
from vfit.tasks.tree import definitions_in
from vfit.wording import some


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
        tasks, blind_names, gone = read_key(key, tasks, names)
        names |= blind_names
        if gone:
            console.warn(f"Not scored, as the migrated tree has no such task: {some(gone)}")
    tools = find_submissions(rankings, names, console.warn)
    scored = score_submissions(tasks, tools, alternatives, keep_going, console.warn)
    access = {tool: ", ".join(sorted(each.access)) for tool, each in tools.items() if each.access}
    settings, incomplete = subset.described(), note_on_missing_tasks(tree)
    summary = Summary(
        Results(list(tools), scored, ties, settings, alternatives, access, incomplete)
    )
    if out is not None:
        claim_report(out, [key, *subset.sets])
    present(summary, tree, out, as_json, compare=True)
