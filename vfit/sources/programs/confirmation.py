"""The verifiers' part in judging one mutant: whom to ask, and when their answers are enough."""

from collections.abc import Callable, Sequence

from vfit.runners.runs import Ending
from vfit.runners.single_file.result import checking_result
from vfit.runners.single_file.run import Run
from vfit.sources.judgement import Dropped, VerifierBudget
from vfit.sources.programs.screening import Witness
from vfit.store.records import Outcome, without_verdict
from vfit.syntax.program import Program
from vfit.tasks.fault import REPLAY
from vfit.tasks.pinning import pinned
from vfit.tasks.source import Source
from vfit.tasks.suite import BehaviourTest
from vfit.verify.panel import Answers, Panel

UNDECIDED_COST = 4
"""What a survivor that no verifier decides takes from the budget; any other takes 1."""


class Confirmation:
    """The questions about one mutant. A method raises Dropped unless the mutant may go on."""

    def __init__(
        self, mutant: Source, panel: Panel, provers: list[str], strict: bool, budget: VerifierBudget
    ) -> None:
        self.answers = Answers()
        """The answers so far. They are set beforehand if the mutant was proved safe with others."""
        self.pinned = False
        self.budget_used = self.steps_unconfirmed = 0
        self._mutant, self._panel, self._provers = mutant, panel, provers
        self._strict, self._budget = strict, budget

    def require_budget(self, so_far: str = "no input made it fail") -> None:
        if not self._provers:
            raise Dropped(Outcome.SURVIVED, so_far)
        if self._budget.survivors <= 0:
            raise Dropped(Outcome.SURVIVED, f"{so_far}, and --survivor-budget is spent")

    def require_verifiers_alone(self) -> None:
        """Checks a mutant that cannot be replayed. Only undecided ones then cost budget."""
        if len(self._panel.refuters) < 2:
            raise Dropped(Outcome.UNDECIDED, "without a native run it takes two verifiers")
        if self._budget.survivors < 0:
            raise Dropped(Outcome.UNDECIDED, "undecided mutants have spent the --survivor-budget")

    def verify_unguided(self, replayable: bool) -> None:
        if self._strict:
            self.answers = self._panel.ask_all(self._mutant)
        elif not self.answers.safe:
            self.answers = self._panel.refute(self._mutant, self._provers, replayable)
        answers = self.answers
        self.budget_used = int(replayable) if answers.safe or answers.unsafe else UNDECIDED_COST
        if answers.safe:
            raise Dropped(Outcome.DISAGREEMENT if answers.unsafe else Outcome.SAFE, str(answers))
        if not answers.given:
            raise Dropped(Outcome.SURVIVED, "no input made it fail, and the verifier gives none")
        if not self._is_refuted:
            raise Dropped(without_verdict(answers), str(answers))

    def confirm(self, witnesses: list[Run], pin: Callable[[Run], Source]) -> list[str]:
        """The two or more confirmations, given the clean failing runs that there are.

        `pin` gives a program that does just one of those runs, and fails as it does.
        """
        if not witnesses:
            if len(self.answers.unsafe) < 2:
                reason = f"it has only one confirmation: {self.answers}"
                raise Dropped(without_verdict(self.answers), reason)
            return self.answers.unsafe
        if not self.answers.given:
            witness = min(witnesses, key=lambda run: run.steps)
            self.answers = (
                self._panel.ask_all(self._mutant) if self._strict else self._pin(witness, pin)
            )
        if self.answers.safe or not self._is_refuted:
            outcome = Outcome.DISAGREEMENT if self.answers.safe else without_verdict(self.answers)
            raise Dropped(outcome, f"a native run fails, but {self.answers}")
        return [*self.answers.unsafe, REPLAY]

    def confirm_run(self, witnesses: Sequence[Witness], mutant: Program) -> list[str]:
        """The confirmations of runs. A verifier can check exit status and globals, not output."""
        reaching = [witness for witness in witnesses if witness.run.outcome is Ending.FAILED]
        checkable = reaching or [
            witness for witness in witnesses if witness.differences not in ([], ["output"])
        ]
        if witnesses and not checkable:
            reason = "only its output differs, which no verifier can confirm; see --evidence"
            raise Dropped(Outcome.UNDECIDED, reason)
        tests = {witness.run: witness.test for witness in checkable}

        def pin(run: Run) -> Source:
            test = None if reaching else tests[run]
            if isinstance(test, BehaviourTest):
                return checking_result(mutant, test)
            return pinned(self._mutant, run.inputs)

        return self.confirm(list(tests), pin)

    @property
    def _is_refuted(self) -> bool:
        return len(self.answers.unsafe) >= (len(self.answers.given) if self._strict else 1)

    def _pin(self, run: Run, pin: Callable[[Run], Source]) -> Answers:
        if run.steps >= self._budget.hopeless_steps:
            reason = "a native run fails, but is as long as others that no verifier got through"
            raise Dropped(Outcome.TIMEOUT, reason)
        self.pinned = True
        answers = self._panel.confirm(pin(run), run.most_hits)
        if without_verdict(answers) is not Outcome.UNDECIDED and not answers.unsafe:
            self.steps_unconfirmed = run.steps
        return answers
