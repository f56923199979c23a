"""A pack: an archive of a report with its tasks and rankings, from which its figures follow."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from msgspec import ValidationError, convert

from vfit.errors import InputError
from vfit.evaluate.ranking_folder import folder_files
from vfit.evaluate.ranks import Ties
from vfit.evaluate.results import Record, Results
from vfit.evaluate.submission import find_submissions, score_submissions
from vfit.exports.archive import WRITERS, is_archive, pack
from vfit.exports.trees import require_intact, whole_tree
from vfit.localize.rankers import TrainedOn
from vfit.store.editions import provenance_of
from vfit.store.split import split_of
from vfit.tasks import outputs
from vfit.tasks.documents import Files, read_json
from vfit.tasks.task import Task
from vfit.tasks.tree import plain_name

_KIND, _REPORT = "pack", "report"
_SCORES = f"{_REPORT}/scores.json"


def claim_pack(out: Path, tree: Path, tasks: Sequence[Task]) -> None:
    if not is_archive(out):
        raise InputError(f"--pack {out}: expected a file whose name ends in {', '.join(WRITERS)}")
    for task in {task.base_key: task for task in tasks}.values():
        task.require_outside(out)
    require_intact(tree, tasks)
    outputs.claim_file(_KIND, out, trees=[tree])


def write_pack(out: Path, tree: Path, results: Results, report: Files) -> None:
    rankings = (
        (f"{_folder_of(number, name)}/{file}", content)
        for number, name in enumerate(results.localizers, 1)
        for file, content in folder_files(results, name, TrainedOn()).items()
    )
    tasks = whole_tree(tree, [result.task for result in results.tasks], split_of(tree), {}, False)
    own = ((f"{_REPORT}/{name}", content) for name, content in report.items())
    with outputs.writing_file(_KIND, out) as file:
        pack(file, out, chain(own, rankings, tasks))


def packed_scores(tree: Path) -> Mapping[str, Any]:
    """The `scores.json` of an unpacked pack."""
    if not (tree / _SCORES).is_file():
        raise InputError(f"{tree}: is no pack, so name the rankings to score with --rankings")
    scores: Mapping[str, Any] = read_json(tree / _SCORES, "pack")
    return scores


def packed_results(
    tree: Path, tasks: Sequence[Task], scores: Mapping[str, Any], warn: Callable[[str], None]
) -> Results:
    """Scores a pack's rankings anew. Of its report it takes the settings, and no figure."""
    try:
        record = convert(scores["record"], Record)
    except ValidationError as error:
        raise InputError(f"{tree / _SCORES}: {error}") from error
    if (checksum := provenance_of(tree, tasks).checksum) != record.checksum:
        warn("These tasks are not those of the pack's report, so the figures may differ.")
    names, about = {task.name: task.name for task in tasks}, scores["localizers"]
    tools = {}
    for number, name in enumerate(about, 1):
        [tools[name]] = find_submissions(
            [tree / _folder_of(number, name)], names, _unheard
        ).values()
    scored = score_submissions(tasks, names, tools, scores["alternatives"], False, _unheard)
    unobserved = {row["task"]: row["reason"] for row in scores["unobserved"]}
    trained = {name: set(own["trained_on"]) for name, own in about.items()}
    for at, result in enumerate(scored):
        task = result.task.name
        attempts = {
            name: replace(
                attempt, trained_on_base=task in trained[name], by_chance=about[name]["by_chance"]
            )
            for name, attempt in result.attempts.items()
        }
        scored[at] = replace(result, attempts=attempts, unobserved=unobserved.get(task, ""))
    settings = {k: v for k, v in scores["settings"].items() if k not in ("confidence", "resamples")}
    return Results(
        list(about),
        scored,
        Ties(scores["ties"]),
        settings,
        scores["alternatives"],
        {name: own["access"] for name, own in about.items() if own["access"]},
        scores.get("incomplete", ""),
        scores["against"] or "",
        replace(record, checksum=checksum),
    )


def _folder_of(number: int, localizer: str) -> str:
    return f"{_REPORT}/rankings/{number}-{plain_name(localizer)}"


def _unheard(_warning: str) -> None:
    """The report has said what there is to say of its rankings."""
