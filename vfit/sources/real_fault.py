"""The judge of a base that has one candidate: the fault that people made in it."""

from abc import abstractmethod
from collections.abc import Collection, Iterator

from vfit.sources.judgement import CandidateEntry, Dropped, Judgement, VerifierBudget
from vfit.sources.source import Judge
from vfit.store.records import Outcome
from vfit.syntax.repair import Rejected
from vfit.tasks.documents import Files
from vfit.tasks.fault import REAL


class RealFaultJudge(Judge):
    @abstractmethod
    def task(self) -> Files:
        """Raises Dropped, or Rejected if the fault has no truth."""

    def prepare(self, wanted: Collection[str]) -> tuple[list[CandidateEntry], str]:
        return [CandidateEntry(REAL, 1, self.record.fingerprint)], ""

    def judge(
        self, entries: Iterator[CandidateEntry], tasks: float, budget: VerifierBudget
    ) -> Iterator[tuple[CandidateEntry, Judgement]]:
        try:
            judgement = Judgement(Outcome.TASK, "confirmed by tests", self.task())
        except Dropped as dropped:
            judgement = Judgement(dropped.outcome, str(dropped))
        except Rejected as error:
            judgement = Judgement(Outcome.NO_TRUTH, str(error))
        yield next(entries), judgement
