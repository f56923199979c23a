"""The chosen verifiers together, and what their answers add up to."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from vfit.sandbox.limits import MEMORY_LIMIT, TIME_LIMIT, Limits, parse_size
from vfit.sandbox.sandbox import Sandbox
from vfit.tasks.source import Source
from vfit.tasks.values import Inputs
from vfit.verify.verifier import Answer, Verdict, Verifier, choose_verifiers, configurations


@dataclass(frozen=True)
class Answers:
    """The answers of several verifiers on one program."""

    given: tuple[Answer, ...] = ()

    def saying(self, verdict: Verdict) -> list[str]:
        return [answer.verifier for answer in self.given if answer.verdict is verdict]

    @property
    def safe(self) -> list[str]:
        return self.saying(Verdict.SAFE)

    @property
    def unsafe(self) -> list[str]:
        return self.saying(Verdict.UNSAFE)

    @property
    def counterexample(self) -> Inputs | None:
        found = (answer.counterexample for answer in self.given)
        return next((inputs for inputs in found if inputs is not None), None)

    @property
    def inputs(self) -> Inputs | None:
        """The inputs of a counterexample, or else of a witness. Only a run tells if they fail."""
        witnessed = next(filter(None, (answer.witnessed for answer in self.given)), None)
        return witnessed if self.counterexample is None else self.counterexample

    @property
    def log(self) -> str:
        return "".join(answer.log for answer in self.given)

    def __add__(self, other: "Answers") -> "Answers":
        return Answers(self.given + other.given)

    def __str__(self) -> str:
        return ", ".join(map(str, self.given))


@dataclass(frozen=True)
class Provers:
    """The verifiers that the user chose, and the limits of each run."""

    verifiers: Sequence[Verifier]
    limits: Limits

    @staticmethod
    def chosen(
        verifier: Sequence[str] = (),
        time_limit: int = TIME_LIMIT,
        memory_limit: str = MEMORY_LIMIT,
        config: Path | None = None,
    ) -> "Provers":
        verifiers = choose_verifiers(configurations(config), verifier)
        return Provers(tuple(verifiers), Limits(time_limit, parse_size(memory_limit)))

    @property
    def refuters(self) -> list[Verifier]:
        return [verifier for verifier in self.verifiers if verifier.configuration.refutes]

    def panel(self, sandbox: Sandbox) -> "Panel":
        return Panel(self.verifiers, self.limits, sandbox)


@dataclass(frozen=True)
class Panel(Provers):
    sandbox: Sandbox

    def ask_all(self, source: Source) -> Answers:
        """Asks each verifier that can refute, and the others only while there is no verdict."""
        answers = Answers(tuple(self._ask(verifier, source) for verifier in self.refuters))
        for verifier in self.verifiers:
            if not (verifier.configuration.refutes or answers.safe or answers.unsafe):
                answers += Answers((self._ask(verifier, source),))
        return answers

    def refute(self, source: Source, provers: Sequence[str], replayable: bool) -> Answers:
        """Ask only until the program is safe, or there is or cannot be enough evidence.

        Most mutants are safe, so those that proved the base, `provers`, go first.
        """
        waiting = sorted(self.refuters, key=lambda verifier: verifier.name not in provers)
        answers = Answers()
        while waiting and not answers.safe and len(answers.unsafe) < 2 + replayable:
            if replayable and answers.counterexample is not None:
                break
            inputs_to_come = replayable and any(verifier.may_give_inputs for verifier in waiting)
            if not inputs_to_come and not 0 < 2 - len(answers.unsafe) <= len(waiting):
                break
            answers += Answers((self._ask(waiting.pop(0), source),))
        return answers

    def prove(self, source: Source, provers: Sequence[str]) -> Answers:
        """Asks about a program much like the base, and only the first that proved the base."""
        first = [verifier for verifier in self.refuters if verifier.name in provers][:1]
        return Answers(tuple(self._ask(verifier, source) for verifier in first))

    def confirm(self, pinned: Source, iterations: int) -> Answers:
        """Asks about a program whose inputs are pinned, until one verifier decides."""
        answers = Answers()
        for verifier in sorted(self.refuters, key=lambda verifier: not verifier.gives_inputs):
            answers += Answers((self._ask(verifier, pinned, iterations + 1),))
            if answers.safe or answers.unsafe:
                break
        return answers

    def _ask(self, verifier: Verifier, source: Source, bound: int = 0) -> Answer:
        return verifier.check(source, self.limits, self.sandbox, bound)
