"""A folder of rankings from any tool: finds each task's file, reads it, and says what is amiss."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePath

from vfit.errors import InputError
from vfit.evaluate import cpachecker
from vfit.evaluate.ranking_files import RankingFile, ranking_files
from vfit.evaluate.reading import Rankable
from vfit.evaluate.results import Attempt, TaskResult, has_seen
from vfit.evaluate.run_log import NO_ACCESS
from vfit.evaluate.training_note import read_trained_on
from vfit.localize.trained_on import TrainedOn
from vfit.spectra.observations import Ranking
from vfit.spectra.places import file_and_line
from vfit.tasks.fault import REAL
from vfit.tasks.fixes import truth_of
from vfit.tasks.inputs import folder_names
from vfit.tasks.task import Task


@dataclass
class Submission:
    """One tool's files, by the name of their task."""

    files: dict[str, list[RankingFile]] = field(default_factory=lambda: defaultdict(list))
    errors: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    """A message for each file that ranks lines on which no element lies."""
    trained_on: TrainedOn = field(default_factory=TrainedOn)
    access: set[str] = field(default_factory=set)
    """What its logs say that it had access to."""

    def ranking(self, task: Task, rankable: Rankable) -> Ranking:
        """Empty if the file is missing or has an error."""
        files = self.files.get(task.name, [])
        if len(files) > 1:
            self.errors.append(
                f"{files[0].path} and {files[1].path} both rank {task.name}; "
                "give each tool its own --rankings"
            )
        if len(files) != 1:
            return {}
        try:
            reading = files[0].read(rankable)
        except InputError as error:
            self.errors.append(str(error))
            return {}
        self.access |= {reading.access} - {NO_ACCESS}
        self.errors += [f"{files[0].path}: {error}" for error in reading.errors]
        if reading.errors:
            return {}
        self.passed_over += [f"{files[0].path}: {note}" for note in reading.notes[:1]]
        truth = task.fault.truth
        known = {line for element in truth.elements for line in truth.lines_of(element)}
        if unknown := [line for line in reading.ranking if line not in known]:
            others = f" (nor do {len(unknown) - 1} more)" if len(unknown) > 1 else ""
            self.passed_over.append(
                f"{files[0].path}: {reading.places[unknown[0]]}: "
                f"line {file_and_line(unknown[0])[1]} holds no ranked element{others}"
            )
        return reading.ranking


def result_of(task: Task, tools: Mapping[str, Submission], alternatives: bool) -> TaskResult:
    counts, truth = task.line_counts(), task.fault.truth
    rankable = Rankable(counts if truth.files else counts[task.program_file], truth)
    attempts = {
        tool: Attempt(each.ranking(task, rankable), trained_on_base=has_seen(each.trained_on, task))
        for tool, each in tools.items()
    }
    return TaskResult(task, truth_of(task, alternatives), attempts)


def names_for_rankings(definitions: Sequence[Path]) -> dict[str, str]:
    """The task for each name that a ranking may have. A real fault may go by its folder's name."""
    real = [path for path in definitions if path.stem == f"{path.parent.name}_{REAL}_1"]
    counts = Counter(path.parent.name for path in real)
    short = {path.parent.name: path.stem for path in real if counts[path.parent.name] == 1}
    return short | {path.stem: path.stem for path in definitions}


def find_submissions(
    folders: Sequence[Path], task_names: Mapping[str, str]
) -> tuple[dict[str, Submission], list[PurePath]]:
    """By tool, and the rankings that are named for no task.

    A folder is one tool, unless it holds only logs of several of BenchExec's run definitions, or
    folders named for the tasks with several rankings in each.
    """
    tools, strays = {}, list[PurePath]()
    for tool, folder in zip(folder_names(folders, "--rankings"), folders, strict=True):
        new = partial(Submission, trained_on=read_trained_on(folder))
        written, parts = new(), defaultdict[str, Submission](new)
        for file in ranking_files(folder):
            fitting = (each for each in _names_of(file.path, folder) if each[0] in task_names)
            if (found := next(fitting, None)) is None:
                is_other = (
                    file.path.suffix in (".json", ".txt") and file.path.name != cpachecker.FILE_NAME
                )
                strays += [] if is_other else [file.path]
            else:
                name, part = found
                (written if part is None else parts[part]).files[task_names[name]].append(file)
        if written.files or len(parts) < 2:
            only = written if written.files else next(iter(parts.values()), written)
            tools[tool.removesuffix(".zip")] = only
        else:
            prefix = f"{tool}/" if len(folders) > 1 else ""
            tools |= {prefix + part: each for part, each in parts.items()}
    return tools, strays


def _names_of(path: PurePath, folder: Path) -> Iterator[tuple[str, str | None]]:
    """The names that it may stand for, each with its own tool if it may be one of several."""
    above = [each.name.removesuffix(".yml") for each in path.relative_to(folder.parent).parents]
    if path.suffix == ".log":  # BenchExec's are <run definition>.<task>.yml.log
        parts = path.stem.removesuffix(".yml").split(".")
        yield from ((".".join(parts[at:]), ".".join(parts[:at])) for at in range(len(parts)))
    elif path.name == cpachecker.FILE_NAME:
        yield from ((name, None) for name in above)
    else:
        yield path.stem.removesuffix(".sarif"), None
        if path.suffix != ".json":
            yield from ((name, path.stem.removesuffix(".ranking")) for name in above)
