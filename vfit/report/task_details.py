"""What the page shows of single tasks: their sources, their faults, and each ranking of them."""

from collections import defaultdict
from collections.abc import Sequence

from vfit.errors import InputError
from vfit.evaluate.ranks import key_of
from vfit.evaluate.results import Attempt, TaskResult
from vfit.report.templates import shown
from vfit.spectra.places import place
from vfit.tasks.edit import shared_prefix
from vfit.tasks.truth import NO_FUNCTION
from vfit.wording import without_folders

_TASKS_PER_BATCH = 20


def batches_of(results: Sequence[TaskResult]) -> list[list[TaskResult]]:
    """The tasks of a batch have one base, and so nearly the same sources."""
    by_base = defaultdict(list)
    for each in results:
        by_base[each.task.fault.base_sha256].append(each)
    return [
        tasks[start : start + _TASKS_PER_BATCH]
        for tasks in by_base.values()
        for start in range(0, len(tasks), _TASKS_PER_BATCH)
    ]


def details_of(batch: Sequence[TaskResult], localizers: Sequence[str]) -> dict[str, object]:
    """Only the first task's sources are stored whole. The others store how they differ."""
    shared, tasks = dict[int, list[bytes]](), {}
    for result in batch:
        try:
            texts, missing = result.task.texts(), ""
        except InputError as error:  # scoring needs no project, so it may not be at hand
            texts, missing = dict.fromkeys(result.truth.files or [""], b""), str(error)
        files = []
        for index, (name, text) in enumerate(texts.items()):
            lines = text.removesuffix(b"\n").split(b"\n") if text else []
            own = _difference(shared.setdefault(index, lines), lines)
            files.append({"name": name, "offset": place(index, 0), **own})
        tasks[result.task.name] = {
            "files": files,
            "missing": without_folders(missing),
            **_fault_and_rankings(result, localizers),
        }
    return {"shared": [list(map(shown, lines)) for lines in shared.values()], "tasks": tasks}


def _difference(shared: list[bytes], lines: list[bytes]) -> dict[str, object]:
    """How many shared lines the text starts and ends with, and its own lines in between."""
    head = shared_prefix(shared, lines)
    tail = shared_prefix(shared[head:][::-1], lines[head:][::-1])
    return {"head": head, "tail": tail, "own": list(map(shown, lines[head : len(lines) - tail]))}


def _fault_and_rankings(result: TaskResult, localizers: Sequence[str]) -> dict[str, object]:
    fault, truth = result.task.fault, result.truth
    lines = [list(truth.lines_of(each)) for each in truth.elements]
    return {
        "type": fault.type,
        "base": without_folders(fault.base_task),
        "evidence": fault.evidence.level,
        "diff": shown(result.task.diff()),
        "unobserved": without_folders(result.unobserved),
        "lines": lines,
        "functions": [None if e.function == NO_FUNCTION else e.function for e in truth.elements],
        "faulty": [at for at, each in enumerate(truth.elements) if each in truth.faulty],
        "rankings": [_ranking(lines, result.attempts[name]) for name in localizers],
    }


def _ranking(lines: list[list[int]], attempt: Attempt) -> dict[str, object]:
    """The score of each tie from the highest down, and the number of each element's tie."""
    keys = [key_of(each, attempt.ranking) for each in lines]
    ties = {key: number for number, key in enumerate(sorted(set(keys), reverse=True))}
    return {
        "scores": [f"{value:.4g}" if is_named else "" for is_named, value in ties],
        "ties": [ties[key] for key in keys],
        "byChance": attempt.by_chance,
    }
