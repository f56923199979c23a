"""What a source of faults must offer. The pipeline does all the rest, the same way for each."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from vfit.errors import InputError
from vfit.sandbox.machine import Machine
from vfit.sources.judgement import CandidateEntry, Judgement, VerifierBudget
from vfit.store.journal import History
from vfit.store.older_formats import former_fingerprint
from vfit.store.publisher import Publisher
from vfit.store.records import BaseRecord, Making, Outcome
from vfit.tasks.documents import Facts, Files, key_of
from vfit.tasks.fault import EvidenceLevel
from vfit.tasks.inputs import Entry
from vfit.verify.panel import Provers
from vfit.workers.pool import Tools


@dataclass(frozen=True)
class Policy:
    """What the pipeline must know of the user's choices."""

    judging: Facts = field(default_factory=dict)
    """The choices on which the outcome of a candidate depends."""
    choosing: Facts = field(default_factory=dict)
    """The further choices, which decide what candidates are judged."""
    max_per_type: int | None = None
    max_tasks: int | None = None
    survivor_budget: int = 0
    strict: bool | None = None
    """Whether every verifier must agree. None if no verifier is asked."""

    @cached_property
    def candidate_key(self) -> str:
        """Equal for two runs if a candidate's outcome in one holds for the other."""
        return key_of(self.judging)

    @cached_property
    def key(self) -> str:
        """Equal for two runs if a base that one finished leaves nothing to do for the other."""
        return key_of({**self.judging, **self.choosing})


class Judge(ABC):
    """Judges one base and its candidates, in a worker. An InputError makes the base unusable."""

    def __init__(self, record: BaseRecord, machine: Machine) -> None:
        self.record, self.machine = record, machine
        self.resources = ExitStack()
        """What the judge holds open until its job ends."""
        self.memo: Any = None
        """What `prepare` found out that may differ from run to run. All jobs of a base share it."""
        self.replaces_tasks = False
        """Whether the base has changed since its tasks were made."""
        self.numbered_types: Collection[str] = ()
        """The fault types whose candidates may get other numbers when their spec changes."""
        self.renamed_edits: Mapping[str, str] = {}
        """The keys of the candidates' edits, by the keys that a stored record may have instead."""

    def conclude(self, outcome: Outcome, reason: str, **fields: Any) -> None:
        """About the base."""
        fields = {"proved_by": {}} | fields
        self.record = replace(self.record, outcome=outcome, reason=reason, **fields)

    @abstractmethod
    def check_base(self) -> str:
        """Concludes whether it can be used, unless the record still holds. Gives a log."""

    @abstractmethod
    def prepare(self, wanted: Collection[str]) -> tuple[list[CandidateEntry], str]:
        """The candidates in their seeded order, and a log.

        `wanted` are the signatures of the faults that have contributed fixes.
        """

    @abstractmethod
    def judge(
        self, entries: Iterator[CandidateEntry], tasks: float, budget: VerifierBudget
    ) -> Iterator[tuple[CandidateEntry, Judgement]]:
        """The first of the entries, and as many of the next as share its work.

        No more than `tasks` are needed. A judgement must not depend on which share the work.
        """

    def reassess(self, files: Files, budget: VerifierBudget) -> Judgement | None:
        """A published task at the level that it has now. None if nothing new is known."""
        return None

    def replay(self, tasks: Mapping[str, Files]) -> dict[str, str]:
        """Why each task no longer holds on the changed base. A reason is empty if it does."""
        return {}


OpenJudge = Callable[[BaseRecord, Machine], Judge]
"""Opens a base's judge in a worker. It is pickled, and holds all that the worker needs."""


@dataclass(frozen=True)
class ReadBase:
    facts: Facts
    """All that the base's tasks depend on."""
    open_judge: OpenJudge
    fingerprint: str
    """A hash of the facts. Tasks that were made for another one are set aside."""

    @staticmethod
    def of(facts: Facts, open_judge: OpenJudge) -> "ReadBase":
        return ReadBase(facts, open_judge, key_of(facts))


@dataclass(frozen=True)
class Traits:
    """What the planner knows of a base that may have near-copies, and tasks at several levels."""

    sha256: str
    sketch: str
    native_level: EvidenceLevel
    """The level of the base's tasks which no verifier confirms."""


@dataclass(frozen=True)
class Conclusion:
    """The last lines that the user reads of a run."""

    details: Sequence[str]
    totals: str


class FaultSource(ABC):
    """The bases of one run, and how each is read."""

    name: ClassVar[str]
    kind: ClassVar[str]
    """The kind of the tasks that it makes."""
    entries: Sequence[Entry]
    """One for each base."""
    policy = Policy()
    left_out: Mapping[str, str] = {}
    """The other files among the inputs, each with the reason."""
    tools = Tools()
    allows_twins = False
    """Whether equal bases each get a task, as when two people make the same mistake."""
    replays_tasks = False
    """Whether its judges can tell that a task still holds on a base which has changed."""
    max_bases_with_tasks: int | None = None
    """No further base is begun once so many have a task, or may yet get one."""
    making: Making | None = None
    provers: Provers | None = None
    """The verifiers that check the contributed fixes of a base which changed."""

    @abstractmethod
    def read(self, entry: Entry) -> ReadBase:
        """Raises InputError for a base that cannot be used."""

    @abstractmethod
    def conclusion(self, history: History, tree: Path) -> Conclusion: ...

    @abstractmethod
    def status(self, history: History) -> int:
        """The exit status of a run in which nothing failed. It is 0 unless no base was of use."""

    def is_unchanged(self, base: ReadBase, record: BaseRecord) -> bool:
        """Whether a record is that of the base as it was read now."""
        return record.fingerprint == base.fingerprint or (
            record.fingerprint == former_fingerprint(self.name, record.base, base.facts) != ""
        )

    def former_labels(self, entries: list[Entry], gone: list[BaseRecord]) -> dict[Path, str]:
        """The former labels of moved bases that are unchanged, or moved along with such a one."""
        fingerprints, by_name = {}, defaultdict(list)
        for entry in entries if gone else ():
            with suppress(InputError):
                fingerprints[entry.absolute] = self.read(entry).fingerprint
        for record in gone:
            by_name[Path(record.path).name].append(record)
        namesakes = [(entry, old) for entry in entries for old in by_name[entry.absolute.name]]
        moves = set()
        for entry, old in namesakes:
            move = Path(old.path).parent, entry.absolute.parent
            is_open = move not in moves and entry.absolute in fingerprints
            if is_open and self.is_unchanged(self.read(entry), old):
                moves.add(move)
        labels = {
            entry.absolute: old.base
            for entry, old in namesakes
            if (Path(old.path).parent, entry.absolute.parent) in moves
        }
        taken = set(labels.values())
        unclaimed = {old.fingerprint: old.base for old in gone if old.base not in taken}
        for path, fingerprint in fingerprints.items():  # a renamed base
            if path not in labels and fingerprint in unclaimed:
                labels[path] = unclaimed.pop(fingerprint)
        return labels

    def recognize(self, history: History) -> None:  # noqa: B027 (most sources do so when made)
        """Gives entries that have moved the labels under which the tree has their tasks."""

    def traits(self, entry: Entry) -> Traits | None:
        """The traits of a base that `read` took."""
        return None

    def size(self, entry: Entry) -> int:
        """A base's size. Under a time budget, the smaller bases of a category go first."""
        return 0

    def has_base(self, record: BaseRecord) -> bool:
        """Whether a base that is not among the entries exists, wherever its record says it is."""
        return False

    def begin(self, publisher: Publisher) -> None:  # noqa: B027 (most sources share nothing)
        """Writes what all its tasks share, as far as that holds whatever the run finds."""

    def describe(self, entry: Entry, publisher: Publisher) -> None:  # noqa: B027 (as above)
        """Writes where the project of a base is and how it builds, once that is known to work."""

    def license_files(self, entry: Entry, category: str) -> Files:
        """The licences that are published with the first task of a base."""
        return {}
