from hypothesis import given, settings
from hypothesis import strategies as st

from tests.analyses.support import analysed, ranked
from vfit.localize.reasons import Reasons

COUNT = """\
int main(void) {
  int n = __VERIFIER_nondet_int();
  int count = 0, noise = 0;
  for (int i = 0; i < n; i++) {
    if (i > LIMIT)
      count++;
    if (i % 2)
      noise++;
  }
  __VERIFIER_assert(count == WANTED);
}
"""


def critical_lines(n, limit, wanted):
    """The same program in Python, with each evaluation flipped in turn."""

    def run(flipped):
        lines = []

        def holds(line, value):
            lines.append(line)
            return bool(value) != (len(lines) == flipped)

        i = count = 0
        while holds(4, i < n):
            count += holds(5, i > limit)
            holds(7, i % 2)
            i += 1
        return count == wanted, lines

    lines = run(0)[1]
    return {line for at, line in enumerate(lines, 1) if run(at)[0]}


@settings(max_examples=3)
@given(st.integers(1, 6), st.integers(0, 6), st.sampled_from([-2, -1, 1, 2]))
def test_critical_conditions_are_those_that_a_simulation_finds(machine, n, limit, error):
    wanted = max(0, n - 1 - limit) + error
    code = COUNT.replace("LIMIT", str(limit)).replace("WANTED", str(wanted))
    assert set(ranked("switch", code, [((n,), True)], machine)) == critical_lines(n, limit, wanted)


def test_the_later_of_two_critical_conditions_comes_first_and_says_why(machine):
    code = """int printf(const char *, ...), getchar(void);
    int main(void) {
      int big = 0;
      if (getchar() > '5')
        big = 1;
      printf("%s", big ? "big" : "small");
    }"""
    tests = [("5", "big", True), ("9", "big", False)]
    ranking = ranked("switch", code, tests, machine)
    assert sorted(ranking, key=ranking.get) == [4, 6]
    assert Reasons({}, analysed(code, tests, machine, "switch"), []).at(4)[0].text == (
        "Flipping one evaluation of `getchar() > '5'` mends all failing tests that were tried."
    )


def test_it_says_that_it_left_early_evaluations_untried(machine):
    code = """int main(void) {
      int sum = 0;
      for (int i = 0; i < 100; i++)
        if (i > 0) sum += i == 0 ? 7 : 100;
      __VERIFIER_assert(sum == 9907);
    }"""
    found = analysed(code, [((), True)], machine, "switch").analyses["switch"]
    assert found.shortfall == "it flips only the last 63 evaluations of a condition"
