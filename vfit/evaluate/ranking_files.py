"""Finds the files of rankings in a folder or a zip archive, and reads one in any of its formats."""

import glob
import json
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePath

from vfit.errors import InputError
from vfit.evaluate import cpachecker
from vfit.evaluate.ranking_csv import read_csv
from vfit.evaluate.reading import Rankable, Reading
from vfit.evaluate.run_log import access_in, ranking_in
from vfit.evaluate.sarif import read_sarif
from vfit.tasks.documents import checked, read_bytes

MAX_RANKING_BYTES = 64 * 2**20

_SUFFIXES = (".csv", ".tsv", ".txt", ".json", ".sarif", ".yml.log")
_OF_GZOLTAR = {"matrix.txt", "spectra.csv", "tests.csv", "tests.txt", "statistics.csv", "log.txt"}
"""These lie beside its rankings."""


@dataclass(frozen=True)
class RankingFile:
    path: PurePath
    """A member of an archive lies below that."""
    content: Callable[[], bytes]

    def read(self, rankable: Rankable) -> Reading:
        """Raises InputError."""
        if self.path.suffix == ".log":
            log = self.content().decode(errors="replace")
            return replace(read_output(ranking_in(log), rankable), access=access_in(log))
        try:
            text = self.content().decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise InputError(f"{self.path}: not UTF-8 text; save it as UTF-8") from error
        is_json = self.path.suffix.lower() in (".json", ".sarif")
        return (read_json_ranking if is_json else read_csv)(text, rankable)


def ranking_files(top: Path) -> list[RankingFile]:
    if top.is_dir():
        # Unlike Path.rglob, this follows links, and leaves hidden files out.
        paths = (top / name for name in glob.iglob("**/*", root_dir=top, recursive=True))  # noqa: PTH207
        named = sorted(filter(Path.is_file, filter(_may_rank, paths)))
        if not named and (archives := sorted(top.glob("*.zip"))):
            raise InputError(
                f"--rankings {top}: holds only archives; name one, such as {archives[-1]}"
            )
        return [RankingFile(each, partial(read_bytes, each, MAX_RANKING_BYTES)) for each in named]
    if not zipfile.is_zipfile(top):
        raise InputError(f"--rankings {top}: not a folder, nor a zip archive")
    try:
        archive = zipfile.ZipFile(top)
    except zipfile.BadZipFile as error:
        raise InputError(f"--rankings {top}: {error}") from error
    members = {top / e.filename.replace("\\", "/").lstrip("/"): e for e in archive.infolist()}
    return [
        RankingFile(path, partial(_member, archive, members[path], path))
        for path in sorted(members)
        if _may_rank(path) and not path.name.startswith(".")
    ]


def read_output(text: str, rankable: Rankable) -> Reading:
    """What a localizer printed, in any of the formats."""
    text = text.removeprefix("\N{ZERO WIDTH NO-BREAK SPACE}")
    return (read_json_ranking if text.lstrip().startswith("{") else read_csv)(text, rankable)


def read_json_ranking(text: str, rankable: Rankable) -> Reading:
    """SARIF, or CPAchecker's."""
    try:
        document = json.loads(text or '{"faults": []}')
        if isinstance(document, dict) and "runs" in document:
            return read_sarif(checked(document, "sarif", Path()), rankable)
        return cpachecker.read_faults(checked(document, "cpachecker", Path()), rankable)
    except (ValueError, RecursionError, OverflowError) as error:
        return Reading(errors=[f"broken JSON: {error}"])
    except InputError as error:
        return Reading(errors=[str(error).partition(": ")[2]])


def _may_rank(path: PurePath) -> bool:
    name = path.name.lower()
    return name.endswith(_SUFFIXES) and not name.startswith("~$") and name not in _OF_GZOLTAR


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: PurePath) -> bytes:
    if member.file_size > MAX_RANKING_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_RANKING_BYTES >> 20} MiB")
    try:
        return archive.read(member)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise InputError(f"{path}: {error}") from error
