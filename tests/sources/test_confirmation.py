"""The evidence rule, as a table of answers and outcomes."""

from types import SimpleNamespace

import pytest

from tests.answering import panel
from tests.support import source
from vfit.sources.judgement import Dropped, VerifierBudget
from vfit.sources.programs.confirmation import Confirmation

MUTANT = source("int main(void) { return __VERIFIER_nondet_int(); }")
FAILURE = SimpleNamespace(steps=50, inputs=(1,), most_hits=1)


def outcome(native, answers, strict=False, budget=(8,)):
    """`native` says whether the search finds a failing run, or the counterexample replays."""
    confirmation = Confirmation(MUTANT, panel(answers), ["cbmc"], strict, VerifierBudget(*budget))
    try:
        if native == "cannot run":
            confirmation.require_verifiers_alone()
        elif native != "fails":
            confirmation.require_budget()
        if native != "fails":
            confirmation.verify_unguided(replayable=native != "cannot run")
        witnesses = [FAILURE] * (native in ("fails", "replays"))
        return " ".join(confirmation.confirm(witnesses, lambda run: MUTANT))
    except Dropped as dropped:
        return str(dropped.outcome)


@pytest.mark.parametrize(
    ("native", "answers", "expected"),
    [
        ("fails", "cbmc=unsafe esbmc=unsafe", "cbmc replay"),
        ("fails", "cbmc=timeout esbmc=unsafe", "esbmc replay"),
        ("fails", "cbmc=safe esbmc=unsafe", "disagreement"),
        ("fails", "cbmc=unknown esbmc=timeout", "timeout"),
        ("fails", "cbmc=unknown esbmc=error", "undecided"),
        ("replays", "cbmc=unsafe esbmc=unsafe", "cbmc replay"),
        ("passes", "cbmc=safe esbmc=unsafe", "safe"),
        ("passes", "cbmc=unsafe", "undecided"),
        ("passes", "esbmc=unsafe", "survived"),
        ("passes", "cbmc=timeout esbmc=unsafe", "timeout"),
        ("cannot run", "cbmc=unsafe esbmc=unsafe", "cbmc esbmc"),
        ("cannot run", "cbmc=unsafe esbmc=safe", "disagreement"),
        ("cannot run", "cbmc=unsafe esbmc=timeout", "timeout"),
        ("cannot run", "cbmc=unsafe eva=unknown", "undecided"),
    ],
)
def test_a_task_takes_two_confirmations_and_no_voice_against(native, answers, expected):
    assert outcome(native, answers) == expected


@pytest.mark.parametrize(
    ("native", "answers", "expected"),
    [
        ("fails", "cbmc=unsafe esbmc=unsafe", "cbmc esbmc replay"),
        ("fails", "cbmc=unsafe esbmc=timeout", "timeout"),
        ("fails", "cbmc=unsafe esbmc=safe", "disagreement"),
        ("passes", "cbmc=unsafe esbmc=unsafe", "cbmc esbmc"),
    ],
)
def test_strictly_every_verifier_must_refute(native, answers, expected):
    assert outcome(native, answers, strict=True) == expected


@pytest.mark.parametrize(
    ("native", "budget", "expected"),
    [
        ("replays", (0,), "survived"),
        ("fails", (0,), "cbmc replay"),
        ("fails", (8, (40, 50)), "timeout"),
        ("fails", (8, (40, 51)), "cbmc replay"),
        ("cannot run", (0,), "cbmc esbmc"),
        ("cannot run", (-1,), "undecided"),
    ],
)
def test_a_spent_budget_spares_the_verifiers(native, budget, expected):
    assert outcome(native, "cbmc=unsafe esbmc=unsafe", budget=budget) == expected
