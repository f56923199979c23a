"""An export: which of the chosen tasks it holds, in which format, and with which key."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TypeVar

from vfit.blind.files import Blinder, blind_record, lack_of_program
from vfit.blind.key import key_beside, key_bytes, require_no_other_key
from vfit.blind.siblings import one_per_base, one_per_family, preferred_first
from vfit.errors import InputError
from vfit.evaluate.cache import default_cache
from vfit.evaluate.gzoltar import FAULTY_LINES_FILE, faulty_lines_bytes, task_files
from vfit.evaluate.observer import Observer
from vfit.exports.archive import WRITERS, Members, is_archive, pack
from vfit.exports.sv_comp import objection_to, sv_benchmarks_files, witness_bytes
from vfit.exports.trees import blind_tree, require_intact, whole_tree
from vfit.resources import find_program
from vfit.runners.catalogue import open_runners
from vfit.runners.runner import Runner
from vfit.sandbox.machine import Machine
from vfit.spectra.budget import Budget
from vfit.spectra.observations import Observations
from vfit.store.split import HANDED_OUT_FILE, HandedOut, split_of
from vfit.tasks import outputs
from vfit.tasks.blinding import blind_name
from vfit.tasks.manifest import Manifest, read_manifest
from vfit.tasks.subset import kept, tree_holding
from vfit.tasks.task import Task, VerificationTask
from vfit.wording import count, some
from vfit.workers.local import LocalWorkers, run_locally
from vfit.workers.pool import Progress

T = TypeVar("T")


class Format(StrEnum):
    ARCHIVE = "archive"
    JSONL = "jsonl"
    GZOLTAR = "gzoltar"
    SV_BENCHMARKS = "sv-benchmarks"


@dataclass(frozen=True)
class Export:
    """The options of `vfit export`. `warn` is told what is left out, and why."""

    out: Path
    format: Format = Format.ARCHIVE
    blind: bool = False
    with_siblings: bool = False
    one_per_base: bool = False
    test_suites: bool = False
    witnesses: bool = True
    rename: int | None = None
    cache: Path | None = None
    jobs: int = 1
    warn: Callable[[str], None] = lambda _text: None
    progress: Progress = lambda _done, _total: None

    def __post_init__(self) -> None:
        if self.blind and self.format in (Format.GZOLTAR, Format.SV_BENCHMARKS):
            raise InputError(f"--blind does not apply to --format {self.format}")
        if self.test_suites and self.format is not Format.ARCHIVE:
            raise InputError(f"--test-suites does not apply to --format {self.format}")
        if not self.key and (self.rename is not None or self.with_siblings):
            option = "--with-siblings" if self.with_siblings else "--rename"
            raise InputError(f"{option}: applies to a blind archive; add --blind")
        if self.format is Format.ARCHIVE and not is_archive(self.out):
            suffixes = ", ".join(WRITERS)
            raise InputError(f"--out {self.out}: expected a file whose name ends in {suffixes}")

    @property
    def key(self) -> Path | None:
        """The path of the key. None unless the export is blind."""
        return key_beside(self.out) if self.blind or self.format is Format.JSONL else None

    @property
    def _kind(self) -> str:
        """Two kinds, so that a name that was handed out never comes to hold the answers."""
        return "blind export" if self.key else "export"

    def write(self, tasks: Sequence[Task]) -> list[Task]:
        """Writes the export whole or not at all, and gives the tasks that it holds."""
        tree, representatives = tree_holding(tasks), one_per_base(tasks)
        for task in representatives:
            task.require_outside(self.out)
        for task in tasks if self.test_suites else ():
            task.require_property("--test-suites")
        if self.format is Format.JSONL or is_archive(self.out):
            outputs.claim_file(self._kind, self.out, trees=[tree])
        else:
            outputs.claim_new_folder(self.out)
        if self.key:
            return self._write_blind(tree, tasks, self.key)
        tasks = representatives if self.one_per_base else list(tasks)
        if self.format is Format.GZOLTAR:
            return self._write_spectra(tasks)
        if self.format is Format.SV_BENCHMARKS:
            tasks = self._kept(tasks, objection_to)
            self._write_members(sv_benchmarks_files(tasks))
            return tasks
        return self._write_whole(tree, tasks)

    def _write_whole(self, tree: Path, tasks: list[Task]) -> list[Task]:
        require_intact(tree, tasks)
        split, witnesses = split_of(tree), self._witnesses(tasks) if self.witnesses else {}
        faults = {task.fault.base_task: task.fault for task in tasks}
        sides = {mark: split[base] for base in faults for mark in faults[base].family_marks}
        with outputs.writing_file(self._kind, self.out) as file:
            pack(file, self.out, whole_tree(tree, tasks, split, witnesses, self.test_suites))
            if faults.keys() - (read_manifest(tree) or Manifest()).split.keys():
                self._record(tree, HandedOut(sides=sides))
        return tasks

    def _write_blind(self, tree: Path, tasks: Sequence[Task], key: Path) -> list[Task]:
        tasks = self._kept(tasks, lack_of_program)
        if is_records := self.format is Format.JSONL:
            tasks = self._kept(tasks, _lack_of_failure)
        blinder = Blinder(self.rename, self.jobs, self.progress)
        tasks = self._unrevealed(tree, tasks, blinder)
        require_intact(tree, tasks)
        require_no_other_key(key, tasks)
        with outputs.writing_file(self._kind, self.out) as file:
            if is_records:
                records = self._for_each(partial(blind_record, blinder), tasks)
                file.writelines(records[task.name] for task in sorted(tasks, key=blind_name))
            else:
                pack(
                    file, self.out, blind_tree(tree, tasks, blinder.copies(tasks), self.test_suites)
                )
            outputs.write_file("key", key, key_bytes(tasks))  # no hand-out appears without it
            families = {task.name: task.fault.family for task in preferred_first(tasks)}
            self._record(tree, HandedOut(blind=families))
        return list(tasks)

    def _unrevealed(self, tree: Path, tasks: Sequence[Task], blinder: Blinder) -> list[Task]:
        """The tasks whose faults neither their own copies nor, by default, other tasks show."""
        earlier = HandedOut.by(tree).blind
        choose: Callable[[Sequence[Task]], list[Task]] = one_per_base if self.one_per_base else list
        if not self.with_siblings:
            tasks = self._kept(tasks, partial(_earlier_sibling, earlier))
            choose = partial(one_per_family, handed_out=list(earlier))
        while objections := blinder.objections(chosen := choose(tasks)):
            # The other tasks of those bases are next, and cost no further build.
            bases = {task.base_key for task in chosen if task.name in objections}
            objections = blinder.objections([task for task in tasks if task.base_key in bases])
            tasks = kept(tasks, objections, self.warn)
        if not self.with_siblings:
            self._warn_of_siblings(len(tasks) - len(chosen), chosen, earlier)
        return chosen

    def _warn_of_siblings(self, left_out: int, chosen: list[Task], earlier: dict[str, str]) -> None:
        if left_out:
            self.warn(
                f"Left out {count(left_out, 'task')}, since tasks with common code give each "
                "other away when compared; --with-siblings keeps them."
            )
        sizes = Counter(earlier.values())
        if known := [
            task.name for task in chosen if sum(sizes[mark] for mark in task.fault.family_marks) > 1
        ]:
            self.warn(f"Whoever has the earlier blind exports has siblings of {some(known)}.")

    def _record(self, tree: Path, handed_out: HandedOut) -> None:
        try:
            handed_out.record(tree)
        except OSError as error:
            self.warn(
                f"{tree}: cannot note what is handed out ({error.strerror}), "
                "so an export of more tasks may choose otherwise."
            )

    def _write_spectra(self, tasks: Sequence[Task]) -> list[Task]:
        cache, workers = self.cache or default_cache(), LocalWorkers(self.jobs)
        observer = Observer(Budget(probes_per_line=0), cache, workers)
        spectra, objections = dict[str, Observations](), dict[str, str]()
        for task, observed in observer.observe_all(
            tasks, lambda: self.progress(len(spectra), len(tasks))
        ):
            if isinstance(observed, Observations):
                spectra[task.name] = observed
            else:
                objections[task.name] = f"that cannot be observed, as {observed}"
        written = kept(tasks, objections, self.warn)
        files = (
            (f"{task.name}/{name}", content)
            for task in written
            for name, content in task_files(task, spectra[task.name]).items()
        )
        self._write_members(chain(files, [(FAULTY_LINES_FILE, faulty_lines_bytes(written))]))
        return written

    def _write_members(self, files: Members) -> None:
        if is_archive(self.out):
            with outputs.writing_file(self._kind, self.out) as file:
                pack(file, self.out, files)
        else:
            outputs.write_new_folder(self.out, files)

    def _witnesses(self, tasks: Sequence[Task]) -> dict[str, bytes]:
        tasks = [
            task for task in tasks if isinstance(task, VerificationTask) and task.property_file
        ]
        if not tasks:
            return {}
        if not find_program("clang"):
            self.warn("The archive gets no witnesses, as they need clang.")
            return {}
        made = self._for_each(witness_bytes, tasks)
        if lacking := [task.name for task in tasks if not made[task.name]]:
            self.warn(
                "No witness, for lack of a failing test or for functions in headers: "
                f"{some(lacking)}"
            )
        return {name: witness for name, witness in made.items() if witness}

    def _for_each(self, work: Callable[[Runner[Task]], T], tasks: Sequence[Task]) -> dict[str, T]:
        """The results of work that needs a task's runner, by the name of the task."""

        def on_base(group: list[Task], machine: Machine) -> Iterator[tuple[str, T]]:
            with machine.reusing_containers() as reusing:
                for runner in open_runners(group, reusing):
                    yield runner.task.name, work(runner)

        by_base = defaultdict(list)
        for task in tasks:
            by_base[task.base_key].append(task)
        return dict(
            run_locally(
                on_base,
                by_base.values(),
                self.jobs,
                lambda group: f"the work on {group[0].name}",
                lambda done: self.progress(done, len(tasks)),
            )
        )

    def _kept(self, tasks: Sequence[Task], objection: Callable[[Task], str]) -> list[Task]:
        return kept(tasks, {task.name: objection(task) for task in tasks}, self.warn)


def _earlier_sibling(earlier: dict[str, str], task: Task) -> str:
    if task.name in earlier or task.fault.family_marks.isdisjoint(earlier.values()):
        return ""
    return f"whose sibling was handed out before (see {HANDED_OUT_FILE}, or add --with-siblings)"


def _lack_of_failure(task: Task) -> str:
    return "" if any(test.fails for test in task.tests() or ()) else "without a failing test"
