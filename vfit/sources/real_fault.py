"""The judge of a base that has one candidate: the fault that people made in it."""

from abc import abstractmethod
from collections.abc import Collection, Iterator
from functools import cached_property

from vfit.errors import InputError
from vfit.sources.judgement import CandidateEntry, Dropped, Judgement, VerifierBudget
from vfit.sources.source import Judge
from vfit.store.records import Outcome
from vfit.syntax.repair import Rejected
from vfit.tasks.documents import Files
from vfit.tasks.fault import REAL


class RealFaultJudge(Judge):
    refuting: tuple[Outcome, ...] = (Outcome.SURVIVED, Outcome.NO_TRUTH)
    """The outcomes that outdate an earlier task. Any other may come from a slip, so it stays."""

    @abstractmethod
    def task(self) -> Files:
        """Raises Dropped, or Rejected if the fault has no truth."""

    def prepare(self, wanted: Collection[str]) -> tuple[list[CandidateEntry], str]:
        if self.replaces_tasks and self._judgement.outcome not in (Outcome.TASK, *self.refuting):
            raise InputError(self._judgement.reason)
        return [CandidateEntry(REAL, 1, self.record.fingerprint)], ""

    def judge(
        self, entries: Iterator[CandidateEntry], tasks: float, budget: VerifierBudget
    ) -> Iterator[tuple[CandidateEntry, Judgement]]:
        yield next(entries), self._judgement

    @cached_property
    def _judgement(self) -> Judgement:
        try:
            return Judgement(Outcome.TASK, "confirmed by tests", self.task())
        except Dropped as dropped:
            is_unstable = dropped.outcome is Outcome.UNSTABLE
            return Judgement(dropped.outcome, str(dropped), is_provisional=is_unstable)
        except Rejected as error:
            return Judgement(Outcome.NO_TRUTH, str(error))
