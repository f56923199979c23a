"""The diagnoses here were worked out on paper."""

import pytest

from tests.analyses.support import analysed, ranked
from vfit.localize.catalogue import ALL_LOCALIZERS
from vfit.localize.reasons import Reasons


def test_a_diagnosis_must_mend_every_failing_test(machine):
    """Line 4 mends only the test that reads `high`, and line 5 only the other.

    Line 7 mends both, by letting neither value through or both. So do the lines 4 and 5 together.
    """
    code = """int main(void) {
      int x = __VERIFIER_nondet_int();
      int unused = x + 1;
      int high = 1;
      int low = 2;
      int y = 0;
      y = x > 5 ? high : low;
      __VERIFIER_assert(y == 9);
    }"""
    observed = analysed(code, [((7,), True), ((1,), True)], machine, "formula")
    assert ALL_LOCALIZERS["formula"](observed) == {7: 1, 4: 0.5, 5: 0.5}
    assert "here and at 1 more place," in Reasons({}, observed, []).at(4)[0].text


def test_a_value_is_followed_through_memcpy(machine):
    code = """void *memcpy(void *, const void *, unsigned);
    int main(void) {
      int a[3], b[3];
      a[0] = 0;
      a[1] = 0;
      a[2] = 2;
      memcpy(b, a, sizeof a);
      __VERIFIER_assert(b[2] == 3);
    }"""
    assert ranked("formula", code, [((), True)], machine) == {6: 1}


def test_input_and_output_are_pinned(machine):
    code = """#include <stdio.h>
    int main(void) {
      int n = 0, x = 0, unused = 0;
      int sum = 1;
      scanf("%d", &n);
      while (n-- > 0) {
        scanf("%d", &x);
        unused += x;
        sum += 2 * x;
      }
      printf("sum %d\\n", sum);
    }"""
    # No number of turns makes the sum even, and the text before it is right.
    ranking = ranked("formula", code, [("2\n3 4\n", "sum 14\n", True)], machine)
    assert ranking == {4: 1, 9: 1, 11: 1}


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("for (int i = 0; i < 5000; i++) x++;", "each failing test runs over 2,000 statements"),
        ("int getpid(void); getpid();", "it has no model of getpid"),
    ],
)
def test_it_says_where_it_does_not_apply(statement, reason, machine):
    code = f"int main(void) {{ int x = 0; {statement} __VERIFIER_assert(x < 0); }}"
    observed, formula = analysed(code, [((), True)], machine, "formula"), ALL_LOCALIZERS["formula"]
    assert formula(observed) == {} and reason in formula.shortfalls(observed)[0]


def test_it_says_that_it_ran_out_of_time(machine):
    code = """int main(void) {
      unsigned long long x = 1;
      for (int i = 0; i < 300; i++) x = (x * x + 12345) * (x >> 7 | 1);
      __VERIFIER_assert(x * x * 7 % 1000003 == 4711);
    }"""
    observed = analysed(code, [((), True)], machine, "formula", solver_seconds=1)
    assert "ran out of time" in observed.analyses["formula"].shortfall
    assert ALL_LOCALIZERS["formula"](observed) == {}
