"""A folder or zip archive of one localizer's rankings, and the two notes that lie beside them.

`trained-on.json` has the bases of the localizer's training. `ranked.jsonl` has a line for each
task, with the hash of the program that was ranked and the cost, or the input that the task lacks.
"""

import glob
import hashlib
import json
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePath
from typing import Any

from vfit.errors import InputError
from vfit.evaluate.ranking_csv import ranking_text, read_csv
from vfit.evaluate.ranking_json import read_json_ranking
from vfit.evaluate.reading import Rankable, Reading
from vfit.evaluate.results import Attempt, Results
from vfit.evaluate.run_log import access_in, cost_in, failure_in, ranking_in
from vfit.localize.rankers import TrainedOn
from vfit.spectra.observations import Ranking
from vfit.tasks.documents import Files, checked, read_bytes
from vfit.tasks.outputs import write_file
from vfit.tasks.task import ProjectTask, Task
from vfit.wording import without_folders

MAX_RANKING_BYTES = 64 * 2**20
TRAINED_ON_FILE, RANKED_FILE = "trained-on.json", "ranked.jsonl"

_SUFFIXES = (".csv", ".tsv", ".txt", ".json", ".sarif", ".yml.log")
_OF_GZOLTAR = {"matrix.txt", "spectra.csv", "tests.csv", "tests.txt", "statistics.csv", "log.txt"}
"""The files that lie beside GZoltar's rankings."""


def program_hash(task: Task) -> str:
    """A hash that differs for two editions of a task if their programs do."""
    sources = sorted(task.link.sha256.values()) if isinstance(task, ProjectTask) else []
    checksums = " ".join([task.fault.base_sha256, *sources]).encode()
    return hashlib.sha256(checksums + task.diff()).hexdigest()[:16]


def save_ranking(folder: Path, task: Task, ranking: Ranking) -> None:
    """Adds one ranking to a folder. Several processes may do so at once."""
    write_file("ranking", folder / f"{task.name}.csv", _csv_bytes(task, ranking))
    with (folder / RANKED_FILE).open("ab") as ranked:
        ranked.write(_ranked_line(task, Attempt(ranking)))


def folder_files(results: Results, localizer: str, trained_on: TrainedOn) -> Files:
    """The files from which `vfit score` gives a localizer the figures that it has here."""
    files, ranked = {}, []
    for result in results.tasks:
        task, attempt = result.task, result.attempts[localizer]
        ranked.append(_ranked_line(task, attempt))
        if not attempt.lacking:
            files[f"{task.name}.csv"] = _csv_bytes(task, attempt.ranking)
    if trained_on.bases:
        document = {"format_version": 1, "trained_on": trained_on.listed()}
        files[TRAINED_ON_FILE] = json.dumps(document, indent=1).encode() + b"\n"
    return {RANKED_FILE: b"".join(ranked), **files}


def _csv_bytes(task: Task, ranking: Ranking) -> bytes:
    return ranking_text(ranking, task.fault.truth.files).encode(errors="backslashreplace")


def _ranked_line(task: Task, attempt: Attempt) -> bytes:
    about: dict[str, object] = {"task": task.name}
    about |= {"lacks": attempt.lacking} if attempt.lacking else {"program": program_hash(task)}
    about |= {name: value for name, value in attempt.cost._asdict().items() if value is not None}
    if attempt.shortfalls:
        about["shortfalls"] = list(map(without_folders, attempt.shortfalls))
    return json.dumps(about).encode() + b"\n"


@dataclass(frozen=True)
class RankingFile:
    path: PurePath
    """The path of an archive's member lies below that of the archive."""
    content: Callable[[], bytes]

    def read(self, rankable: Rankable) -> Reading:
        """The ranking, in the format that the file's name tells. Raises InputError."""
        if self.path.suffix == ".log":
            return read_log(self.content(), rankable)
        is_json = self.path.suffix.lower() in (".json", ".sarif")
        return (read_json_ranking if is_json else read_csv)(self._text(), rankable)

    def documents(self) -> Iterator[Any]:
        """The checked content of a note: one document, or one for each line."""
        text = self._text()
        for part in filter(str.strip, text.split("\n") if self.path.suffix == ".jsonl" else [text]):
            try:
                document = json.loads(part)
            except (ValueError, RecursionError) as error:
                raise InputError(f"{self.path}: broken JSON: {error}") from error
            yield checked(document, self.path.stem, Path(self.path))

    def _text(self) -> str:
        try:
            return self.content().decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise InputError(f"{self.path}: not UTF-8 text; save it as UTF-8") from error


def read_log(content: bytes, rankable: Rankable) -> Reading:
    log = content.decode(errors="replace")
    if len(printed := ranking_in(log)) > MAX_RANKING_BYTES:
        reading = Reading(errors=[f"larger than the limit of {MAX_RANKING_BYTES >> 20} MiB"])
    else:
        reading = read_output(printed, rankable)
    failures = list(filter(None, [failure_in(log)]))
    return replace(reading, access=access_in(log), cost=cost_in(log), shortfalls=failures)


def read_output(text: str, rankable: Rankable) -> Reading:
    """The ranking that a localizer printed, in any of the formats."""
    text = text.removeprefix("\N{ZERO WIDTH NO-BREAK SPACE}")
    return (read_json_ranking if text.lstrip().startswith("{") else read_csv)(text, rankable)


def ranking_files(top: Path) -> list[RankingFile]:
    """The rankings and notes at any depth of a folder or an archive, without hidden files."""
    if top.is_dir():
        # Unlike Path.rglob, this follows links, and leaves hidden files out.
        paths = (top / name for name in glob.iglob("**/*", root_dir=top, recursive=True))  # noqa: PTH207
        named = sorted(filter(Path.is_file, filter(_may_rank, paths)))
        if not named and (archives := sorted(top.glob("*.zip"))):
            raise InputError(
                f"--rankings {top}: holds only archives; name one, such as {archives[-1]}"
            )
        return [RankingFile(path, partial(read_bytes, path, MAX_RANKING_BYTES)) for path in named]
    if not zipfile.is_zipfile(top):
        raise InputError(f"--rankings {top}: not a folder, nor a zip archive")
    try:
        archive = zipfile.ZipFile(top)
    except zipfile.BadZipFile as error:
        raise InputError(f"--rankings {top}: {error}") from error
    files = []
    for member in archive.infolist():
        name = PurePath(member.filename.replace("\\", "/").lstrip("/"))
        if _may_rank(name) and not any(part.startswith(".") for part in name.parts):
            files.append(RankingFile(top / name, partial(_unzipped, archive, member, top / name)))
    return sorted(files, key=lambda file: file.path)


def _may_rank(path: PurePath) -> bool:
    name = path.name.lower()
    is_ranking = name.endswith(_SUFFIXES) and not name.startswith("~$") and name not in _OF_GZOLTAR
    return is_ranking or path.name == RANKED_FILE


def _unzipped(archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: PurePath) -> bytes:
    if member.file_size > MAX_RANKING_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_RANKING_BYTES >> 20} MiB")
    try:
        return archive.read(member)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise InputError(f"{path}: {error}") from error
