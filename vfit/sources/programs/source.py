"""Programs in the style of SV-COMP, as a source of faults."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from vfit.errors import InputError
from vfit.inject.choice import choose_injectors
from vfit.resources import PROPERTY
from vfit.sandbox.limits import MEMORY_LIMIT, TIME_LIMIT
from vfit.sources.programs.judge import ProgramJudge
from vfit.sources.programs.settings import SHORT_TIME_LIMIT, Settings
from vfit.sources.source import Conclusion, FaultSource, ReadBase, Traits
from vfit.store.journal import History
from vfit.store.publisher import Publisher
from vfit.store.records import PROGRAMS, Outcome
from vfit.tasks.base import TASK_SUFFIXES, Base, ExpectedUnsafe, programs_named_by, read_base
from vfit.tasks.documents import Files
from vfit.tasks.family import sketch_of
from vfit.tasks.fault import EvidenceLevel
from vfit.tasks.inputs import Entry, read_inputs
from vfit.tasks.result import Oracle
from vfit.tasks.source import DataModel
from vfit.tasks.task import VerificationTask
from vfit.tasks.tree import LICENSES_FOLDER, PROPERTY_FILE, plain_name
from vfit.verify.panel import Provers
from vfit.wording import count
from vfit.workers.pool import Tools

_LICENSE_NAME = re.compile(r"(LICEN[CS]E|COPYING|NOTICE).*", re.IGNORECASE)
_MAX_LEVELS_UP = 3
"""Tasks lie in TYPE/c/<category>/<base>, and their headers stay below TYPE."""


class ProgramSource(FaultSource):
    name, kind = PROGRAMS, VerificationTask.kind

    def __init__(
        self,
        inputs: Sequence[Path],
        tree: Path,
        root: Path | None = None,
        data_model: DataModel = DataModel.ILP32,
        fault_type: Sequence[str] = (),
        spec: Sequence[Path] = (),
        template: Path | None = None,
        verifier: Sequence[str] = (),
        time_limit: int | None = None,
        memory_limit: str = MEMORY_LIMIT,
        config: Path | None = None,
        strict: bool = False,
        max_per_type: int | None = None,
        survivor_budget: int | None = None,
        max_failing: int = Settings.max_failing,
        max_passing: int = Settings.max_passing,
        seed: int = 0,
        evidence: EvidenceLevel = EvidenceLevel.PROVED,
        oracle: Oracle = Oracle.ASSERTION,
        faults: Sequence[int] = (),
    ) -> None:
        wants_proof = evidence is EvidenceLevel.PROVED
        if strict and not (wants_proof and oracle is Oracle.ASSERTION):
            option = f"--oracle {oracle}" if wants_proof else f"--evidence {evidence}"
            raise InputError(f"--strict has verifiers refute each mutant, so {option} cannot apply")
        fault_counts = tuple(sorted(set(faults) - {1}))
        if survivor_budget is None:
            survivor_budget = Settings.survivor_budget if wants_proof else 0
        time_limit = time_limit or (TIME_LIMIT if wants_proof else SHORT_TIME_LIMIT)
        self._base = lru_cache(maxsize=1)(self._read_base)
        earlier = {label: record.path for label, record in History(tree).bases.items()}
        self.entries, self.left_out = read_inputs(inputs, root, earlier)
        injectors = choose_injectors(fault_type, spec, template)
        chosen = Provers.chosen(verifier, time_limit, memory_limit, config)
        verifiers = tuple(
            tool for tool in chosen.verifiers if tool.configuration.refutes or not strict
        )
        if verifier and (
            others := [tool.name for tool in chosen.verifiers if tool not in verifiers]
        ):
            raise InputError(
                f"--strict needs every verifier to refute mutants, and {others[0]} cannot"
            )
        self._data_model = data_model
        self._settings = Settings(
            injectors,
            verifiers,
            chosen.limits,
            max_per_type,
            survivor_budget,
            max_failing,
            max_passing,
            strict,
            seed,
            evidence,
            oracle,
            fault_counts,
        )
        self.policy, self.provers = self._settings.policy, Provers(verifiers, chosen.limits)
        self.tools = Tools(True, tuple(tool.configuration for tool in verifiers))
        self._require_work(bool(earlier))

    def read(self, entry: Entry) -> ReadBase:
        base = self._base(entry)
        return ReadBase({}, partial(ProgramJudge, base, self._settings), base.fingerprint)

    def recognize(self, history: History) -> None:
        given = {entry.label for entry in self.entries}
        others = [
            record
            for label, record in history.bases.items()
            if record.source == self.name
            and label not in given
            and record.outcome is not Outcome.DUPLICATE
        ]
        new = [entry for entry in self.entries if not history.tasks(entry.label)]
        gone = [record for record in others if not Path(record.path).exists()]
        labels = {Path(record.path): record.base for record in others}
        labels |= self.former_labels([entry for entry in new if entry.absolute not in labels], gone)
        known = {
            entry: history.bases[labels[entry.absolute]]
            for entry in new
            if entry.absolute in labels
        }
        self.entries = [
            replace(entry, label=old.base, category=old.category)
            if (old := known.get(entry))
            else entry
            for entry in self.entries
        ]

    def traits(self, entry: Entry) -> Traits:
        base = self._base(entry)
        return Traits(base.sha256, sketch_of(base.source.flattened()), base.native_level)

    def size(self, entry: Entry) -> int:
        files = (
            programs_named_by(entry.path) if entry.path.suffix in TASK_SUFFIXES else [entry.path]
        )
        return sum(file.stat().st_size for file in files if file.is_file())

    def begin(self, publisher: Publisher) -> None:
        publisher.publish({str(PROPERTY_FILE): PROPERTY.read_bytes()}, shared=True)

    def license_files(self, entry: Entry, category: str) -> Files:
        return _license_files(self._base(entry), category)

    def status(self, history: History) -> int:
        outcomes = {history.bases[entry.label].outcome for entry in self.entries}
        return 2 if outcomes <= {Outcome.UNUSABLE, Outcome.UNSAFE} else 0

    def conclusion(self, history: History, tree: Path) -> Conclusion:
        if self.status(history):
            return Conclusion([], "")
        outcomes = [history.bases[entry.label].outcome for entry in self.entries]
        tasks = [history.outcomes(entry.label)[Outcome.TASK] for entry in self.entries]
        levels = Counter(t.level for entry in self.entries for t in history.tasks(entry.label))
        listed = ", ".join(f"{levels[level]} {level}" for level in EvidenceLevel if levels[level])
        return Conclusion(
            [f"Evidence of the tasks: {listed}."] if set(levels) - {EvidenceLevel.PROVED} else [],
            f"{count(sum(tasks), 'task')} in {tree}, "
            f"from {sum(map(bool, tasks))} of {count(len(tasks), 'base')} "
            f"({outcomes.count(Outcome.PROVED)} proved safe). 'vfit stats' has the details.",
        )

    def _read_base(self, entry: Entry) -> Base:
        base = read_base(entry.path, entry.label, self._data_model)
        if directive := base.source.stray_include():
            raise InputError(f"{base.path}: {directive} names no local or system header")
        for name in base.source.headers:
            if name.startswith(("/", "../" * (_MAX_LEVELS_UP + 1))):
                raise InputError(
                    f"{base.path}: the header {name} would lie outside the tree; move it closer"
                )
        return base

    def _require_work(self, has_history: bool) -> None:
        """Raises unless a base is readable, or is now expected to be unsafe and may have tasks."""
        problems = []
        for entry in self.entries:
            try:
                self._base(entry)
                return
            except InputError as error:
                if has_history and isinstance(error, ExpectedUnsafe):
                    return
                problems.append(str(error))
        problems += [f"left out {path}: {why}" for path, why in list(self.left_out.items())[:5]]
        raise InputError("\n".join(problems))


def _license_files(base: Base, category: str) -> Files:
    """A base's licences by their path in the tree. A hash keeps apart those named alike."""
    folders = base.path.absolute().parents
    candidates = [
        path
        for folder in folders[: len(Path(base.label).parts)]
        for path in folder.glob("*")
        if _LICENSE_NAME.fullmatch(path.name)
    ]
    # As REUSE lays them out: a note beside the program, and each licence's text at the top.
    candidates.append(base.path.with_name(f"{base.path.name}.license"))
    candidates += [
        folder / "LICENSES" / f"{name}.txt"
        for name in re.findall(r"[\w.+-]+", base.license)
        for folder in folders
    ]
    found = {}
    for path in candidates:
        if path.is_file():
            name, content = path.name, path.read_bytes()
        elif path.is_symlink() and not path.exists():
            note = f"{path.name} was a link to {path.readlink().name}, which the checkout lacked.\n"
            name, content = f"MISSING-{path.name}", note.encode(errors="replace")
        else:
            continue
        mark = hashlib.sha256(content).hexdigest()[:8]
        found[f"{LICENSES_FOLDER}/{category}/{mark}-{plain_name(name)}"] = content
    return found
