"""The verifiers' part in judging one mutant: whom to ask, and when their answers are enough."""

from vfit.runners.run import Run
from vfit.sources.judgement import Dropped, VerifierBudget
from vfit.store.records import Outcome, without_verdict
from vfit.tasks.fault import REPLAY
from vfit.tasks.source import Source
from vfit.verify.panel import Answers, Panel

UNDECIDED_COST = 4
"""What a survivor that no verifier decides takes from the budget; any other takes 1."""


class Confirmation:
    """Each method raises Dropped unless the answers let the mutant go on."""

    def __init__(
        self, mutant: Source, panel: Panel, provers: list[str], strict: bool, budget: VerifierBudget
    ) -> None:
        self.answers = Answers()
        self.pinned = False
        self.budget_used = self.steps_unconfirmed = 0
        self._mutant, self._panel, self._provers = mutant, panel, provers
        self._strict, self._budget = strict, budget

    def require_budget(self) -> None:
        if self._budget.survivors <= 0:
            raise Dropped(Outcome.SURVIVED, "no input made it fail, and --survivor-budget is spent")

    def require_verifiers_alone(self) -> None:
        """Where nothing can be replayed, every mutant needs them, and only undecided ones cost."""
        if len(self._panel.refuters) < 2:
            raise Dropped(Outcome.UNDECIDED, "without a native run it takes two verifiers")
        if self._budget.survivors < 0:
            raise Dropped(Outcome.UNDECIDED, "undecided mutants have spent the --survivor-budget")

    def verify_unguided(self, replayable: bool) -> None:
        if self._strict:
            answers = self.answers = self._panel.ask_all(self._mutant)
        else:
            answers = self.answers = self._panel.refute(self._mutant, self._provers, replayable)
        self.budget_used = int(replayable) if answers.safe or answers.unsafe else UNDECIDED_COST
        if answers.safe:
            raise Dropped(Outcome.DISAGREEMENT if answers.unsafe else Outcome.SAFE, str(answers))
        if not answers.each:
            raise Dropped(Outcome.SURVIVED, "no input made it fail, and the verifier gives none")
        if not self._is_refuted:
            raise Dropped(without_verdict(answers), str(answers))

    def confirm(self, witnesses: list[Run]) -> list[str]:
        """The two or more confirmations, given the clean failing runs that there are."""
        if not witnesses:
            if len(self.answers.unsafe) < 2:
                reason = f"it has only one confirmation: {self.answers}"
                raise Dropped(without_verdict(self.answers), reason)
            return self.answers.unsafe
        if not self.answers.each:
            witness = min(witnesses, key=lambda run: run.steps)
            self.answers = self._panel.ask_all(self._mutant) if self._strict else self._pin(witness)
        if self.answers.safe or not self._is_refuted:
            outcome = Outcome.DISAGREEMENT if self.answers.safe else without_verdict(self.answers)
            raise Dropped(outcome, f"a native run fails, but {self.answers}")
        return [*self.answers.unsafe, REPLAY]

    @property
    def _is_refuted(self) -> bool:
        return len(self.answers.unsafe) >= (len(self.answers.each) if self._strict else 1)

    def _pin(self, run: Run) -> Answers:
        if run.steps >= self._budget.hopeless_steps:
            reason = "a native run fails, but is as long as others that no verifier got through"
            raise Dropped(Outcome.TIMEOUT, reason)
        self.pinned = True
        answers = self._panel.confirm(self._mutant, run.inputs, run.most_hits)
        if without_verdict(answers) is not Outcome.UNDECIDED and not answers.unsafe:
            self.steps_unconfirmed = run.steps
        return answers
