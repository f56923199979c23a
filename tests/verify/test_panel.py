"""Whom the panel asks, given what each verifier would answer."""

import pytest

from tests.answering import panel
from tests.support import source

PROGRAM = source("int main(void) { return __VERIFIER_nondet_int(); }")


def asked(answers):
    return " ".join(answer.verifier for answer in answers.given)


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ("cbmc=safe esbmc=unsafe eva=safe", "cbmc esbmc"),
        ("eva=safe cbmc=timeout esbmc=unknown", "cbmc esbmc eva"),
        ("cbmc=timeout esbmc=unsafe eva=safe", "cbmc esbmc"),
    ],
)
def test_a_base_goes_to_all_that_can_refute(answers, expected):
    assert asked(panel(answers).ask_all(PROGRAM)) == expected


@pytest.mark.parametrize(
    ("answers", "provers", "replayable", "expected"),
    [
        ("cbmc=unsafe esbmc=safe", ["esbmc"], True, "esbmc"),
        ("cbmc=unsafe esbmc=unsafe", ["cbmc"], True, "cbmc"),
        ("cbmc=unsafe esbmc=unsafe", ["esbmc"], True, "esbmc cbmc"),
        ("cbmc=unsafe esbmc=unsafe", ["cbmc"], False, "cbmc esbmc"),
        ("cbmc=timeout esbmc=unsafe", ["cbmc"], True, "cbmc"),
        ("cbmc=timeout esbmc=unsafe other=unsafe", ["cbmc"], False, "cbmc esbmc other"),
        ("esbmc=unsafe eva=safe", ["eva"], True, ""),
    ],
)
def test_a_mutant_goes_on_only_while_two_confirmations_can_come(
    answers, provers, replayable, expected
):
    assert asked(panel(answers).refute(PROGRAM, provers, replayable)) == expected


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ("esbmc=unsafe cbmc=unsafe", "cbmc"),
        ("esbmc=unsafe cbmc=safe", "cbmc"),
        ("esbmc=unsafe cbmc=timeout eva=safe", "cbmc esbmc"),
    ],
)
def test_a_pinned_run_goes_on_until_one_decides(answers, expected):
    assert asked(panel(answers).confirm(PROGRAM, 3)) == expected
