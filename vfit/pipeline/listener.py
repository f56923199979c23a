"""What a run tells whoever shows its progress."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from vfit.store.journal import History
from vfit.store.records import BaseRecord, CandidateRecord
from vfit.store.set_aside import SetAsideTask
from vfit.tasks.fault import EvidenceLevel


class Listener(Protocol):
    def candidate_done(self, record: CandidateRecord) -> None: ...

    def tasks_set_aside(self, label: str, tasks: Sequence[SetAsideTask]) -> None: ...

    def tasks_back(self, label: str, tasks: int) -> None: ...

    def tasks_kept(self, label: str, tasks: int) -> None:
        """The base cannot be used now, and its earlier tasks stay."""

    def pruned(self, label: str, tasks: int) -> None:
        """Tasks that were set aside are deleted."""

    def level_changed(self, label: str, level: EvidenceLevel) -> None:
        """Of one task."""

    def time_spent(
        self, unfinished: Sequence[BaseRecord], unreached: int, history: History
    ) -> None:
        """The time budget ended the run."""

    def base_done(self, record: BaseRecord, history: History) -> None: ...

    def base_gone(self, label: str, tasks: int, spared: int | None) -> None:
        """`spared` counts the edited tasks that pruning left, and is None without pruning."""

    def tasks_left(self, label: str, definitions: Sequence[Path]) -> None:
        """They are in the tree, although their base has no proof now."""

    def journal_mended(self, lines: int) -> None: ...

    def tick(self) -> None: ...
