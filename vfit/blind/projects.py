"""Which files of a project a blind copy holds: those that its build and its tests read.

Any other file may give the fault away, as a change log, a backup or an old release does.
"""

import bz2
import gzip
import io
import lzma
import os
import re
import tempfile
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path, PurePath

from vfit.errors import InputError, VfitError
from vfit.runners.project.build import ProjectBuild, open_build
from vfit.runners.project.drafting.layout import is_test
from vfit.sandbox.machine import Machine
from vfit.tasks.documents import MAX_FILE_BYTES, Executable, Files, write_files
from vfit.tasks.fault import Maker
from vfit.tasks.git import files_differing, files_patched, texts_at
from vfit.tasks.project import read_description
from vfit.tasks.suite import NamedTest
from vfit.tasks.task import ProjectTask
from vfit.workers.local import run_locally
from vfit.workers.pool import Progress

Needs = dict[str, bytes | None]
"""The files of a blind copy. A text stands in for the file's own."""

_Outcomes = list[tuple[bool, bool]]
"""Whether each run of a test passed, and whether it was skipped."""

_LICENCE = re.compile(r"(LICEN[CS]ES?|COPYING|COPYRIGHT|NOTICE)\b")
_NOTES = re.compile(
    r"(change[-_]?log|changes|news|history|release[-_]?notes)(\.(md|txt|rst))?", re.IGNORECASE
)
_ASKED_FOR_BY_AUTOMAKE = b"AUTHORS ChangeLog INSTALL NEWS README"


def needs_of_projects(
    tasks: Sequence[ProjectTask], jobs: int, progress: Progress
) -> dict[str, Needs | str]:
    """The files that each project needs, or why that is unknown, by `base_key`. This builds it."""

    def work(task: ProjectTask, machine: Machine) -> Iterator[tuple[str, Needs | str]]:
        try:
            yield task.base_key, _needs_of(task, machine)
        except VfitError as error:
            yield task.base_key, str(error)

    by_base = defaultdict(list)
    for task in tasks:
        by_base[task.base_key].append(task)
    fullest = [max(group, key=lambda task: len(task.tests() or ())) for group in by_base.values()]
    return dict(
        run_locally(
            work,
            fullest,
            jobs,
            lambda task: f"the blind copy of {task.name}",
            lambda done: progress(done, len(fullest)),
        )
    )


def project_files(task: ProjectTask, needs: Needs) -> Files:
    """The needed files, with the fault in them."""
    return _reduced(task.read_project().copy(".", task.changed_texts()), needs)


def unpacked(content: bytes) -> bytes:
    """A file's content, or what it holds if it is compressed. A tar archive is plain enough."""
    for opened in gzip.open, bz2.open, lzma.open:
        with (
            suppress(EOFError, OSError, zlib.error, lzma.LZMAError),
            opened(io.BytesIO(content)) as file,
        ):
            return bytes(file.read(MAX_FILE_BYTES)) or content
    with (
        suppress(zipfile.BadZipFile, RuntimeError, zlib.error),
        zipfile.ZipFile(io.BytesIO(content)) as packed,
    ):
        members = (packed.open(name).read(MAX_FILE_BYTES) for name in packed.namelist())
        return b"\n".join([content, *members])
    return content


class _Trials:
    """Builds and tests copies of a task's project that have only some of its files.

    An injected fault is left out, so that the files cannot depend on it. A real bug is tried
    both without its fix and with it, so that a localizer can also run a repair.
    """

    def __init__(self, task: ProjectTask, machine: Machine) -> None:
        self._project, self._machine = task.read_project(), machine
        self.tests = [test for test in task.tests() or () if isinstance(test, NamedTest)]
        changes = task.changed_texts() if task.fault.made_by is Maker.PEOPLE else {}
        self._fix = {name: text for name, text in task.base_texts().items() if name in changes}
        self.files = self._project.copy(".", changes)
        with self._built(self.files, watches_reads=True) as build:
            self._run_other_commands(build)
            self._expected = self._outcomes(build)
            self.read = build.workspace.files_read() & self.files.keys()
            self.untouched = [
                name
                for name in self.files
                if name not in self.read
                and build.workspace.root / name not in build.snapshot.written
                and _is_untouched(build.workspace.root / name)
            ]
            """The files that were neither read nor written, but may have to exist."""
        for test, (passed, skipped) in zip(self.tests, self._expected, strict=False):
            if not (test.fails or passed or skipped):
                raise VfitError(f"test {test.name} fails in a copy without compiled files")

    def suffice(self, needs: Needs) -> bool:
        """Whether these files build, and each test ends as it does with all files."""
        with suppress(VfitError), self._built(_reduced(self.files, needs)) as build:
            return self._outcomes(build) == self._expected
        return False

    @contextmanager
    def _built(self, files: Files, watches_reads: bool = False) -> Iterator[ProjectBuild]:
        with tempfile.TemporaryDirectory(prefix="vfit-blind-") as scratch:
            write_files(Path(scratch), files.items())
            for name in files:  # as in an archive
                os.utime(Path(scratch, name), (0, 0))
            copy = replace(self._project, root=Path(scratch))
            with open_build(copy, self._machine.sandbox, watches_reads=watches_reads) as build:
                yield build

    def _outcomes(self, build: ProjectBuild) -> _Outcomes:
        runs = build.run_tests(self.tests)
        if self._fix and build.build_plainly(self._fix).status == 0:
            runs += build.run_tests(self.tests)
        return [(run.passed, run.skipped) for run in runs]

    def _run_other_commands(self, build: ProjectBuild) -> None:
        """The copy's `run-tests` also runs the tests that the task leaves out."""
        recorded = {build.case_of(test.name).name for test in self.tests}
        for name, case in build.cases.items():
            if name not in recorded:
                build.run(case)
        if command := self._project.tests.get("all"):
            build.workspace.sh(command, self._project.timeout * len(build.cases))


def _is_untouched(path: Path) -> bool:
    return path.is_file() and path.stat().st_mtime == 0


def _needs_of(task: ProjectTask, machine: Machine) -> Needs:
    trials, project = _Trials(task, machine), task.read_project()
    needs: Needs = {
        name: None
        for name in trials.files
        if name in trials.read
        or name == os.path.normpath(project.compile_commands or ".")
        or any(map(_LICENCE.match, PurePath(name).parts))
    }
    unread = [name for name in trials.untouched if name not in needs]
    # The name of a file can tell too, so as few as possible are kept as empty files.
    mentions = [project.description("."), *(os.fsencode(test.name) for test in trials.tests)]
    mentions += [trials.files[name] for name in trials.read]
    if "Makefile.am" in needs:
        mentions.append(_ASKED_FOR_BY_AUTOMAKE)
    mentioned = _mentioned(unread, b"\n".join(mentions), needs)
    for names in dict.fromkeys([(), mentioned, tuple(unread)]):
        emptied = needs | dict.fromkeys(names, b"")
        if needs.keys() == trials.files.keys() or trials.suffice(emptied):
            break
    else:
        raise VfitError("its tests end otherwise with only the files that they read; is one flaky?")
    if task.fault.made_by is Maker.PEOPLE:
        whole = [name for name, text in emptied.items() if text is None]
        for name, text in _texts_before_the_fix(task, whole).items():
            undone = emptied | {name: text}
            if not text and name not in trials.read:  # a licence that the fix added
                del undone[name]
            if text != trials.files[name] and trials.suffice(undone):
                emptied = undone
    return emptied


def _mentioned(names: Sequence[str], text: bytes, needed: Collection[str]) -> tuple[str, ...]:
    """The files that the text names, and a file for each other folder that it names."""
    words = set(map(os.fsdecode, re.findall(rb"[\w.+\x80-\xff-]+", text)))
    paths = list(map(PurePath, names))
    files = {str(path) for path in paths if path.name in words}
    folders = {folder for path in paths for folder in path.parents if folder.name in words}
    folders -= {folder for name in (*needed, *files) for folder in PurePath(name).parents}
    return tuple(sorted(files | {f"{folder}/.keep" for folder in folders}))


def _texts_before_the_fix(task: ProjectTask, names: Collection[str]) -> Files:
    """Other texts for the files in which a real fix may describe itself, but for the ranked ones.

    A project from an archive has no history, so its change log goes empty.
    """
    described = read_description(task.project_file)
    texts = {name: b"" for name in names if _NOTES.fullmatch(PurePath(name).name)}
    root, patched = described.root, files_patched(described.patch)
    if described.commit:
        texts |= texts_at(root, described.commit, set(patched).intersection(names))
    if described.fix:  # any commit since may speak of it
        with suppress(InputError):
            since = set(files_differing(root, described.fix, described.commit)).intersection(names)
            texts |= texts_at(root, f"{described.fix}^", [n for n in since if not is_test(n)])
    if commit := described.fix or described.commit:
        with suppress(InputError):  # a shallow clone lacks the parent
            changed = set(files_differing(root, f"{commit}^", commit)).intersection(names)
            texts |= texts_at(root, f"{commit}^", changed)
    return {name: text for name, text in sorted(texts.items()) if name not in task.line_counts()}


def _reduced(files: Mapping[str, bytes], needs: Needs) -> Files:
    reduced = {}
    for name, text in sorted(needs.items()):
        if text is None:
            reduced[name] = files[name]
        else:
            reduced[name] = Executable(text) if isinstance(files.get(name), Executable) else text
    return reduced
