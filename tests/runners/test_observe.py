from contextlib import closing
from math import sqrt

import pytest

from perf.matrix import measure
from tests.support import observe, program, source
from vfit.runners.engine import Engine
from vfit.runners.runs import CODES, Ending, PlacedEdit, Unobservable
from vfit.runners.single_file.driver import SingleFileDriver, SingleFileSubject
from vfit.runners.single_file.run import BatchTest
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.spectra.budget import Budget
from vfit.tasks.edit import Edit
from vfit.tasks.source import DataModel
from vfit.tasks.suite import NondetTest

NEGATE = """\
int negate(int x) {
  int result = x;
  if (x < 5) {
    result = -x;
  }
  __VERIFIER_assert(result >= 0);
  return result;
}
int main(void) {
  int x = __VERIFIER_nondet_int();
  negate(x);
  return 0;
}
"""
TESTS = [NondetTest((3,), True), NondetTest((-1,), False), NondetTest((9,), False)]


def test_coverage_and_stacks(machine):
    observed = observe(source(NEGATE), TESTS, Budget(0.1, 2), machine)
    assert observed.lines.tolist() == [2, 3, 4, 7, 11, 12]
    assert observed.coverage.tolist() == [[1, 1, 1, 0, 1, 0], [1] * 6, [1, 1, 0, 1, 1, 1]]
    frames = observed.frames
    assert [column.tolist() for column in (frames.depth, frames.line, frames.function)] == [
        [0, 1],
        [6, 11],
        ["negate", "main"],
    ]
    assert observed.probes.line.tolist() == [4, 4]


def effects(code, tests, machine, *replacements):
    subject = SingleFileSubject("p.c", source(code), tests)
    text = subject.source.text
    mutants = [
        PlacedEdit(0, Edit.between(text, text.replace(old.encode(), new.encode())))
        for old, new in replacements
    ]
    with closing(SingleFileDriver(subject, machine)) as driver:
        engine = Engine(driver, machine.deadline)
        engine.add(mutants)
        return list(map(engine.effect, mutants))


def test_what_a_probe_does_to_each_test(machine):
    repair, crash = effects(NEGATE, TESTS, machine, ("x < 5", "x < 0"), ("= -x", "= 1 / (x - x)"))
    assert (repair.passes.tolist(), repair.kills.tolist()) == ([1, 1, 1], [1, 0, 0])
    assert (crash.passes.tolist(), crash.kills.tolist()) == ([0, 0, 1], [1, 1, 0])
    # The failing run enters 6 blocks: main, three of negate, and two of the assertion.
    # The repair leaves out the branch and the call of reach_error.
    assert repair.distance.tolist() == pytest.approx([1 - 4 / sqrt(6 * 4), 0, 0])


@pytest.mark.parametrize(
    "check",
    ["__VERIFIER_assert(sum < 9);", "if (sum >= 9) reach_error();", "if (sum >= 9) goto error;"],
)
def test_running_out_of_inputs_passes_only_past_the_failure(check, machine):
    code = f"""int main(void) {{
      int sum = 0;
      while (1) {{
        for (int i = 0; i < 1; i++) sum += __VERIFIER_nondet_int();
        {check}
      }}
      error: reach_error();
    }}"""
    tests = [NondetTest((5, 5), True), NondetTest((1,), False)]
    repair, glutton = effects(code, tests, machine, ("sum = 0", "sum = -5"), ("i < 1", "i < 3"))
    assert (repair.passes.tolist(), glutton.passes.tolist()) == ([1, 1], [0, 1])


def test_output_and_the_place_of_failure_kill(machine):
    code = """int printf(const char *, ...);
    int main(void) {
      int x = __VERIFIER_nondet_int();
      int y = x;
      printf("%d", x > 0);
      __VERIFIER_assert(y != 1);
      __VERIFIER_assert(x != 1);
    }"""
    tests = [NondetTest((1,), True), NondetTest((0,), False)]
    moved, printed = effects(code, tests, machine, ("y = x", "y = 0"), ("x > 0", "x >= 0"))
    assert (moved.kills.tolist(), printed.kills.tolist()) == ([1, 0], [0, 1])
    assert moved.passes.tolist() == printed.passes.tolist() == [0, 1]


@pytest.mark.parametrize(
    ("code", "tests", "reason"),
    [
        (NEGATE, TESTS[1:], "no test fails"),
        (NEGATE, [NondetTest((9,), True)], "test 1 should fail, but ends normally"),
        (NEGATE.replace("-x", "missing(x)"), TESTS, "that the program does not define"),
        (NEGATE.replace("main", "start"), TESTS, "it does not build"),
    ],
)
def test_reasons(code, tests, reason, machine):
    with pytest.raises(Unobservable, match=reason):
        observe(source(code), tests, Budget(), machine)


STATEFUL = """void *malloc(unsigned long); void exit(int);
int rand(void), printf(const char *, ...);
int runs, table[3] = {1, 2, 3};
int deep(int n) { return deep(n + 1) + 1; }
int main(void) {
  static int calls = 4;
  int x = __VERIFIER_nondet_int();
  unsigned char *block = malloc(x == 1 ? 1 << 22 : 8);
  __VERIFIER_assert(++runs == 1 && calls++ == 4 && table[1]++ == 2 && (*block)++ == 0xaa);
  printf("%d", rand());
  if (x == 2) exit(3);
  if (x == 3) *(int *)16 = 1;
  while (x == 4) runs = 0;
  if (x == 5) return 1 / (x - 5);
  if (x == 6) abort();
  return 0;
}"""


@pytest.mark.parametrize("model", DataModel)
def test_no_run_of_a_batch_sees_what_an_earlier_one_did(model, machine):
    ends = [Ending.ENDED] * 3 + [
        Ending.CRASHED,
        Ending.HUNG,
        Ending.UNDEFINED,
        Ending.REJECTED,
    ]
    inputs = [0, 0, 1, 0, 2, 2, 3, 0, 4, 0, 5, 6, 0, 3]
    with SwitchedBuild(program(STATEFUL, model), [], machine, traces=False) as subject:
        rows = subject.base.run_batch([BatchTest((x,), 100_000) for x in inputs])
        alone = [subject.base.run((x,), 100_000) for x in inputs]
    assert rows["outcome"].tolist() == [CODES[ends[x]] for x in inputs]
    assert rows["output"].tolist() == [run.output for run in alone]
    assert (rows["hits"] > 0).tolist() == [list(map(bool, run.hits)) for run in alone]


def test_the_matrix_is_that_of_one_build_per_probe(machine):
    code = """struct pair { int a, b; };
    int main(void) {
      int x = __VERIFIER_nondet_int();
      struct pair p = {.b = x + 1};
      int v[2] = {x, 2};
      switch (x & 3) {
        case 1: p.a = v[1]; break;
        default: for (int i = 0; i < x; i++) p.a += i;
      }
      __VERIFIER_assert(p.a != p.b);
    }"""
    tests = [NondetTest((1,), True), NondetTest((2,), False), NondetTest((4,), False)]
    measured = measure(source(code), tests, Budget(1, 3), machine)
    assert measured.probes > 10 and measured.differing == [] and measured.undefined == 0


@pytest.mark.parametrize(
    "budget",
    [
        Budget(0.5, 1),
        Budget(1, 2, operators=("inline-constant", "relation", "return-value")),
        Budget(1, 10, stops_at_repair=True),
    ],
)
def test_a_selection_from_the_exhaustive_run_is_what_a_run_of_its_own_gives(machine, budget):
    whole, own = (observe(source(NEGATE), TESTS, size, machine) for size in (Budget(1, 10), budget))

    def rows(observed):
        return dict(zip(observed.probes, observed.probes.passes.tolist(), strict=True))

    assert rows(whole.within(budget)) == rows(own)
    assert 0 < len(own.probes) < len(whole.probes)
    if budget.operators:
        assert set(own.probes.operator) <= set(budget.operators)
        assert set(whole.probes.operator) - set(budget.operators)


def test_a_probes_tests_share_one_process(machine):
    code = """int getpid(void); int printf(const char *, ...);
    int main(void) { printf("%d", getpid()); return 1 / __VERIFIER_nondet_int(); }"""
    with SwitchedBuild(program(code), [], machine, traces=False) as subject:
        rows = subject.base.run_batch([BatchTest((n,), 100) for n in (1, 0, 0, 2)])
    assert rows["outcome"].tolist()[1:3] == [CODES[Ending.UNDEFINED]] * 2
    assert rows["output"][0] == rows["output"][3] != 0


def test_a_test_that_ends_its_server_has_crashed_and_the_others_still_run(machine):
    code = """\
int kill(int, int), getpid(void), getppid(void);
int main(void) {
  int x = __VERIFIER_nondet_int();
  if (x == 1) {
    kill(getppid(), 9);
    kill(getpid(), 9);
  }
  __VERIFIER_assert(x != 2);
  return 0;
}
"""
    with SwitchedBuild(program(code), [], machine) as build:
        rows = build.base.run_batch([BatchTest((x,), 1000) for x in (0, 1, 2)])
    assert rows["outcome"].tolist() == [
        CODES[ending] for ending in (Ending.ENDED, Ending.CRASHED, Ending.FAILED)
    ]
