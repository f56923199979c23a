"""A job of the pipeline, and the messages that it sends back. All of them can be pickled."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from vfit.pipeline.queue import CandidateQueue, Judged
from vfit.sources.judgement import VerifierBudget
from vfit.sources.source import OpenJudge, Policy
from vfit.store.records import BaseRecord, CandidateRecord
from vfit.store.set_aside import SetAsideTask
from vfit.tasks.documents import Files


@dataclass(frozen=True)
class BaseJob:
    """All of a base, or a share of its candidates."""

    open_judge: OpenJudge
    record: BaseRecord
    """Its place in the tree, and its proof if an earlier run's still holds."""
    known: Mapping[str, CandidateRecord]
    """What earlier runs found."""
    policy: Policy
    wanted: frozenset[str] = frozenset()
    """The signatures of faults that have contributed fixes. They are tried first."""
    in_family: Mapping[str, str] = field(default_factory=dict)
    """The tasks of the base's near-copies, by their `family_edit`."""
    to_reassess: Mapping[str, Files] = field(default_factory=dict)
    """The files of its tasks whose level may now be another, by the candidate's name."""
    earlier: BaseRecord | None = None
    """The record of the base for which the known tasks were made, if it has changed since."""
    to_replay: Mapping[str, Files] = field(default_factory=dict)
    """The files of those tasks, by the candidate's name, if they may hold in spite of that."""
    set_aside: Sequence[SetAsideTask] = ()
    """The base's tasks that may come back, with the newest first."""
    turn: float = math.inf
    """Its part of a time budget, in seconds. After that too, it hands the rest back."""
    seconds: float = math.inf
    """After judging for so long, it hands the rest back. No outcome depends on this."""
    share: CandidateQueue | None = None
    memo: Any = None
    """Of the judge in the first job of the base, if this is a share."""


@dataclass(frozen=True)
class BaseUpdate:
    record: BaseRecord
    log: str = ""


@dataclass(frozen=True)
class Prepared:
    """The base is usable and has its candidates. Only now may its tasks be set aside."""

    record: BaseRecord
    log: str
    outdated: Mapping[str, str]
    """The known candidates whose outcome no longer holds, by name, each with the reason."""
    returning: Sequence[SetAsideTask]
    renamed_edits: Mapping[str, str]
    """The keys of edits, by the keys that the known candidates have instead."""


@dataclass(frozen=True)
class Unfinished:
    """From the first job of a base, in place of its last update."""

    record: BaseRecord
    queue: CandidateQueue
    memo: Any
    seconds_per_share: float
    entries_per_share: int
    finished: str
    """What the record says once all shares have ended."""


@dataclass(frozen=True)
class JudgedEarly:
    """From a share: a candidate that was judged ahead of its turn."""

    assumed: VerifierBudget
    judged: Judged


Message = BaseUpdate | Prepared | Judged | Unfinished | JudgedEarly
