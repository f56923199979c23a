"""Scores the rankings of any tool: finds each task's file, reads it, and says what is amiss."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import Any

from vfit.errors import InputError
from vfit.evaluate.ranking_folder import (
    RANKED_FILE,
    TRAINED_ON_FILE,
    RankingFile,
    program_hash,
    ranking_files,
)
from vfit.evaluate.ranking_json import CPACHECKER_FILE
from vfit.evaluate.reading import BLIND_NAME, Rankable, Reading
from vfit.evaluate.results import Attempt, TaskResult, has_seen
from vfit.evaluate.run_log import NO_ACCESS, NO_COST, Cost
from vfit.localize.rankers import TrainedOn
from vfit.spectra.places import file_and_line
from vfit.tasks.fault import REAL
from vfit.tasks.fixes import truth_of
from vfit.tasks.inputs import folder_names
from vfit.tasks.task import Task
from vfit.wording import count

_SHOWN_ERRORS, _SHOWN_NOTES = 20, 3

_FilesByTask = dict[str, list[RankingFile]]


@dataclass
class Submission:
    """The rankings of one tool, and what reading them has shown."""

    files: _FilesByTask = field(default_factory=dict)
    trained_on: TrainedOn = field(default_factory=TrainedOn)
    ranked: dict[str, Mapping[str, Any]] = field(default_factory=dict)
    """The last line of `ranked.jsonl` for each task."""
    unknown_blind: list[PurePath] = field(default_factory=list)
    """The files with a blind name that no key explains."""
    errors: list[str] = field(default_factory=list, init=False)
    notes: list[str] = field(default_factory=list, init=False)
    access: set[str] = field(default_factory=set, init=False)
    """What the tool had access to, according to its logs."""

    def attempt(self, task: Task, rankable: Rankable) -> Attempt:
        """A file that is missing or has an error gives the empty ranking."""
        is_seen, noted = has_seen(self.trained_on, task), self.ranked.get(task.name, {})
        if task.name in self.files:
            reading = self._reading(task, rankable)
            cost = Cost(*map(noted.get, Cost._fields)) if reading.cost == NO_COST else reading.cost
            shortfalls = (*reading.shortfalls, *noted.get("shortfalls", ()))
            return Attempt(
                {} if reading.errors else reading.ranking, cost, False, is_seen, shortfalls
            )
        if self.unknown_blind:
            self.errors.append(
                f"{self.unknown_blind[0]}: has the name of a blind task, and {task.name} has no "
                "ranking; give the --key of the copy that was ranked"
            )
            self.unknown_blind = []
        return Attempt({}, trained_on_base=is_seen, lacking=noted.get("lacks", ""))

    def _reading(self, task: Task, rankable: Rankable) -> Reading:
        file, *others = self.files[task.name]
        if others:
            self.errors.append(
                f"{file.path} and {others[0].path} both rank {task.name}; "
                "give each tool its own --rankings"
            )
            return Reading()
        try:
            reading = file.read(rankable)
        except InputError as error:
            self.errors.append(str(error))
            return Reading()
        self.access |= {reading.access} - {NO_ACCESS}
        programs = {*reading.programs, self.ranked.get(task.name, {}).get("program", "")} - {""}
        if programs and programs != {program_hash(task)}:
            reading.errors = [
                f"vfit wrote it for another program than that of {task.name}, such as an earlier "
                "edition; rank the task again"
            ]
        self.errors += [f"{file.path}: {error}" for error in reading.errors]
        if reading.errors:
            return reading
        _pass_over_other_lines(reading, task)
        notes = dict.fromkeys(reading.notes[:1] + reading.notes[-2:])
        self.notes += [f"{file.path}: {note}" for note in notes]
        return reading


def _pass_over_other_lines(reading: Reading, task: Task) -> None:
    truth = task.fault.truth
    known = {line for element in truth.elements for line in truth.lines_of(element)}
    if unknown := [line for line in reading.ranking if line not in known]:
        others = f" (nor do {len(unknown) - 1} more)" if len(unknown) > 1 else ""
        why = f"line {file_and_line(unknown[0])[1]} holds no ranked element{others}"
        reading.pass_over(reading.places[unknown[0]], why)


def score_submissions(
    tasks: Sequence[Task],
    task_names: Mapping[str, str],
    tools: Mapping[str, Submission],
    alternatives: bool,
    keep_going: bool,
    warn: Callable[[str], None],
) -> list[TaskResult]:
    """Raises InputError for an error in any ranking, unless it is to `keep_going`."""
    results = []
    for task in tasks:
        rankable = Rankable.of(task, task_names)
        attempts = {tool: submission.attempt(task, rankable) for tool, submission in tools.items()}
        results.append(TaskResult(task, truth_of(task, alternatives), attempts))
    if errors := [error for submission in tools.values() for error in submission.errors]:
        said = f"{count(len(errors), 'error')} in the rankings:\n{_listed(errors, _SHOWN_ERRORS)}"
        if not keep_going:
            raise InputError(f"{said}\nWith --keep-going, such a file scores worst.")
        warn(said)
    for tool, submission in tools.items():
        if submission.notes:
            warn(_listed(submission.notes, _SHOWN_NOTES))
        if unranked := [result.task.name for result in results if result.is_unranked(tool)]:
            warn(
                f"{tool}: no ranking for {count(len(unranked), 'task')}, "
                f"such as {unranked[0]}; each has the worst rank, and no hit"
            )
    return results


def _listed(messages: Sequence[str], most: int) -> str:
    more = [f"... and {len(messages) - most} more of this kind"] if len(messages) > most else []
    return "\n".join([*messages[:most], *more])


def names_for_rankings(definitions: Sequence[Path]) -> dict[str, str]:
    """The task for each name that a ranking may have. A real fault may go by its folder's name."""
    real = [path for path in definitions if path.stem == f"{path.parent.name}_{REAL}_1"]
    counts = Counter(path.parent.name for path in real)
    short = {path.parent.name: path.stem for path in real if counts[path.parent.name] == 1}
    return short | {path.stem: path.stem for path in definitions}


def find_submissions(
    folders: Sequence[Path], task_names: Mapping[str, str], warn: Callable[[str], None]
) -> dict[str, Submission]:
    """The submissions by the name of their tool, which is that of its folder or archive."""
    tools = dict[str, Submission]()
    names = folder_names(folders, "--rankings")
    stems = [name.removesuffix(".zip") for name in names]
    for name, stem, folder in zip(names, stems, folders, strict=True):
        tool = stem if stems.count(stem) == 1 else name
        prefix = f"{tool}/" if len(folders) > 1 else ""
        for part, submission in _submissions_in(folder, task_names, warn).items():
            label = tool if part is None else prefix + part
            if tools.setdefault(label, submission) is not submission:
                raise InputError(f"--rankings {folder}: two tools are named {label}; rename one")
    return tools


def _submissions_in(
    folder: Path, task_names: Mapping[str, str], warn: Callable[[str], None]
) -> dict[str | None, Submission]:
    """A folder is one tool, whose key is None, unless it holds only logs of several of BenchExec's
    run definitions, or folders named for the tasks with several rankings in each.
    """
    noted, strays = Submission(), list[PurePath]()
    parts = defaultdict[str | None, _FilesByTask](lambda: defaultdict(list))
    for file in ranking_files(folder):
        fitting = (pair for pair in _names_of(file.path, folder) if pair[0] in task_names)
        if file.path.name == TRAINED_ON_FILE:
            for document in file.documents():
                noted.trained_on |= TrainedOn.of(document["trained_on"])
        elif file.path.name == RANKED_FILE:
            noted.ranked |= {line["task"]: line for line in file.documents()}
        elif found := next(fitting, None):
            parts[found[1]][task_names[found[0]]].append(file)
        else:
            strays.append(file.path)
    noted.unknown_blind = [p for p in strays if BLIND_NAME.search(str(p.relative_to(folder)))]
    if strays and not parts:
        raise InputError(
            f"--rankings {folder}: no ranking is named for a task, as {strays[0].name} is not; "
            "those of a blind copy need its --key"
        )
    unread = [
        f"{path}: is named for no task, and was not read"
        for path in strays
        if path.suffix not in (".json", ".txt") or path.name == CPACHECKER_FILE
    ]
    if None in parts:
        unread += [
            f"{files[0].path}: was not read, as the tool's other rankings are named like {task}.csv"
            for part in parts.values()
            for task, files in part.items()
            if task not in parts[None]
        ]
    if unread:
        warn(_listed(unread, _SHOWN_NOTES))
    if None not in parts and len(parts) > 1:
        return {part: replace(noted, files=files) for part, files in parts.items()}
    return {None: replace(noted, files=parts.get(None) or next(iter(parts.values()), {}))}


def _names_of(path: PurePath, folder: Path) -> Iterator[tuple[str, str | None]]:
    """The tasks that a file may be named for, each with its tool if that may be one of several."""
    above = [parent.name.removesuffix(".yml") for parent in path.relative_to(folder.parent).parents]
    if path.suffix == ".log":  # BenchExec's are <run definition>.<task>.yml.log
        parts = path.stem.removesuffix(".yml").split(".")
        yield from ((".".join(parts[at:]), ".".join(parts[:at])) for at in range(len(parts)))
    elif path.name == CPACHECKER_FILE:
        yield from ((name, None) for name in above)
    else:
        yield path.stem.removesuffix(".sarif"), None
        if path.suffix != ".json":
            yield from ((name, path.stem.removesuffix(".ranking")) for name in above)
