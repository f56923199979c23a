from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import ABS, program, source
from vfit.runners.runs import CODES, Ending
from vfit.runners.single_file.replay import Replayer
from vfit.runners.single_file.run import BatchTest
from vfit.runners.single_file.search import Pool
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.tasks.source import DataModel

ENDINGS = """
#include <stdio.h>
#include <stdlib.h>
#define SPIN for (;;)
int read, fork;
int deep(int n) { return deep(n + 1) + 1; }
int main(void) {
  int x = __VERIFIER_nondet_int();
  switch (x) {
  case 0: exit(3);
  case 1: __VERIFIER_nondet_int(); break;
  case 2: reach_error(); break;
  case 3: assume_abort_if_not(0); break;
  case 4: x += 2147483647; break;
  case 5: x /= x - 5; break;
  case 6: *(int *)8 = 1; break;
  case 7: deep(0); break;
  case 8: for (;;);
  case 9: while (1) puts("a line that is printed without end \\xff");
  case 10: while (malloc(1 << 24)); break;
  case 11: { char *p = malloc(4); p[4] = 1; break; }
  case 12: SPIN;
  }
}"""
EXPECTED = [
    Ending.ENDED,
    Ending.EXHAUSTED,
    Ending.FAILED,
    Ending.REJECTED,
    Ending.UNDEFINED,
    Ending.UNDEFINED,
    Ending.CRASHED,
    Ending.STACK_OVERFLOW,
    Ending.HUNG,
    Ending.FLOODED,
    Ending.OUT_OF_MEMORY,
]


@pytest.mark.parametrize("model", DataModel)
def test_every_way_to_end_is_an_outcome(model, machine):
    with SwitchedBuild(program(ENDINGS, model), [], machine) as subject:
        assert [subject.base.run((x,), 2 * 10**6).outcome for x in range(11)] == EXPECTED
    with Replayer(source(ENDINGS, model), machine) as replayer:
        outcomes = [replayer.outcome((x,), 10**5) for x in range(12)]
    # AddressSanitizer can see a wild write before it crashes, and alone sees one just past a block.
    assert outcomes[:6] + outcomes[7:] == [*EXPECTED[:6], *EXPECTED[7:], Ending.UNDEFINED]
    assert outcomes[6] in (Ending.CRASHED, Ending.UNDEFINED)


def test_the_wall_limit_ends_a_loop_that_counts_no_steps(machine):
    with SwitchedBuild(program(ENDINGS), [], replace(machine, wall_seconds=2)) as subject:
        assert subject.base.run((12,), 1000).outcome is Ending.TIMED_OUT
        assert subject.base.run((2,), 1000).failed


def test_lines_blocks_steps_and_the_stack(machine):
    code = "\n" + ABS.replace("-x", "x")
    with SwitchedBuild(program(code), [], machine) as subject:
        positive, negative = (subject.base.run((x,), 100) for x in (5, -5))
    marks = subject.marks
    assert marks.lines(positive) == {1, 3, 4, 7, 10, 11, 12, 13, 14}
    assert marks.lines(negative) == {1, 3, 4, 5, 7, 10, 11, 12, 13}
    # Those of `absolute`, then main's one.
    entered = [any(positive.hits[mark] for mark in block) for block in marks.block_marks]
    assert entered[-4:] == [True, False, True, True]
    assert positive.steps == 10
    assert [marks.statements[mark].function.name for mark in negative.stack] == [
        "__VERIFIER_assert",
        "main",
    ]
    assert marks.line(negative.stack[-1]) == 13


@pytest.fixture(scope="module")
def reader(machine):
    code = """
unsigned char __VERIFIER_nondet_uchar(); short __VERIFIER_nondet_short();
_Bool __VERIFIER_nondet_bool(); double __VERIFIER_nondet_double();
int main(void) {
  __VERIFIER_nondet_uchar(); __VERIFIER_nondet_short(); __VERIFIER_nondet_bool();
  __VERIFIER_nondet_double();
}"""
    with SwitchedBuild(program(code), [], machine) as subject:
        yield subject.base


@given(st.integers(-(2**63), 2**64 - 1), st.floats(allow_nan=False))
def test_inputs_are_converted_as_c_converts_them(reader, whole, real):
    inputs = reader.run((whole, whole, whole, real, 99), 100).inputs
    assert inputs[:3] == (whole % 256, (whole + 2**15) % 2**16 - 2**15, whole != 0)
    assert inputs[3].hex() == real.hex()


def test_only_a_run_that_calls_an_undefined_function_ends_over_it(machine):
    code = "int sensor(void); int main(void) { return __VERIFIER_nondet_int() ? sensor() : 0; }"
    with SwitchedBuild(program(code), [], machine) as build:
        endings = [build.base.run((value,), 100).outcome for value in (0, 1)]
    assert endings == [Ending.ENDED, Ending.UNRESOLVED]


def test_the_search_is_seeded_and_gets_past_assumptions(machine):
    code = """
int main(void) {
  int a = __VERIFIER_nondet_int(), b = __VERIFIER_nondet_int(), c = __VERIFIER_nondet_int();
  assume_abort_if_not(a == 123456 && b > 1000 && b < 1010);
  assume_abort_if_not(c == a + b);
}"""
    with SwitchedBuild(program(code), [], machine) as subject:
        first, again = (
            [run.inputs for run in Pool(subject.base, Random(1)).runs()] for _ in range(2)
        )
    assert first == again != []
    assert all(a == 123456 and 1000 < b < 1010 and c == a + b for a, b, c in first)


def test_a_run_that_cuts_off_its_own_answer_is_answered_for(machine):
    code = """
    int close(int);
    int main(void) {
      for (int file = 3; file < 200; file++) close(file);
      if (__VERIFIER_nondet_int()) reach_error();
    }"""
    with SwitchedBuild(program(code), [], machine) as subject:
        assert subject.base.run((1,), 10**4).failed
        rows = subject.base.run_batch([BatchTest((x,), 10**4) for x in (0, 1)])
    assert rows["outcome"].tolist() == [CODES[Ending.ENDED], CODES[Ending.FAILED]]
