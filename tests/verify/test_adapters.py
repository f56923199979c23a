"""The real verifiers, on programs whose verdict is plain to see."""

import math
import os
import struct
from functools import cache

import pytest

from tests.support import HEAD, source
from vfit.resources import find_program
from vfit.sandbox.limits import Limits
from vfit.tasks.pinning import pinned
from vfit.tasks.source import DataModel, Source
from vfit.verify.verifier import READY_MADE, Verdict, Verifier

LIMITS = Limits(30, 4 * 10**9)
# Debian 13 has no Frama-C. CI must have it.
NO_EVA = not find_program("frama-c") and not os.environ.get("CI")
needs_eva = pytest.mark.skipif(NO_EVA, reason="this distribution has no Frama-C")
NAMES = ["cbmc", "esbmc", pytest.param("eva", marks=needs_eva)]

UNSAFE = {
    "an empty reach_error": "void reach_error(){} int main(){ reach_error(); }",
    "a declared reach_error": "void reach_error(void); int main(){ reach_error(); }",
    "a late iteration": HEAD + "int main(){ for (int i = 0;; i++) if (i == 20) reach_error(); }",
    "a recursion": HEAD + "void f(int n){ n == 9 ? reach_error() : f(n + 1); } int main(){ f(0); }",
    "after an overflow": HEAD + "int main(){ int x = 2147483647; x++; reach_error(); }",
    "after an unset variable": HEAD + "int main(){ int x; if (x == 3) reach_error(); }",
}


@cache
def verifier(name):
    return Verifier(READY_MADE[name])


def check(name, program, machine, limits=LIMITS):
    return verifier(name).check(program, limits, machine.sandbox)


@pytest.mark.parametrize("name", NAMES)
def test_a_safe_program_is_proved(name, machine):
    code = "int main(void) { int x = __VERIFIER_nondet_int(); __VERIFIER_assert(x % 4 < 4); }"
    assert check(name, source(code), machine).verdict is Verdict.SAFE


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("code", UNSAFE.values(), ids=UNSAFE)
def test_an_unsafe_program_is_never_proved(name, code, machine):
    expected = Verdict.UNKNOWN if name == "eva" else Verdict.UNSAFE
    assert check(name, Source(code.encode()), machine).verdict is expected


@pytest.mark.parametrize("name", NAMES)
def test_the_data_model_counts(name, machine):
    code = "int main(void) { __VERIFIER_assert(sizeof(long) == 8); }"
    assert check(name, source(code, DataModel.LP64), machine).verdict is Verdict.SAFE
    assert check(name, source(code, DataModel.ILP32), machine).verdict is not Verdict.SAFE


@pytest.mark.parametrize("name", ["cbmc", "esbmc"])
def test_other_failures_are_not_the_property(name, machine):
    code = """
#include <assert.h>
int main(void) { int a[2], i = __VERIFIER_nondet_int(); assert(i != 7); a[i] = 1 / i; }"""
    assert check(name, source(code), machine).verdict in (Verdict.SAFE, Verdict.UNKNOWN)


@needs_eva
def test_eva_does_not_trust_a_function_without_a_body(machine):
    code = "int g; void set(void); int main(void) { set(); __VERIFIER_assert(!g); }"
    assert check("eva", source(code), machine).verdict is Verdict.UNKNOWN


def test_running_out_of_bound_proves_nothing(machine):
    code = "int main(void) { for (unsigned i = 1;; i++) __VERIFIER_assert(i); }"
    assert check("cbmc", source(code), machine, Limits(1, 10**9)).verdict is Verdict.TIMEOUT


@pytest.mark.parametrize("name", NAMES)
def test_a_program_that_does_not_compile_has_no_verdict(name, machine):
    assert check(name, Source(b"int main( {"), machine).verdict is Verdict.ERROR


def test_a_counterexample_is_complete_and_bit_exact(machine):
    code = """
double __VERIFIER_nondet_double(void); float __VERIFIER_nondet_float(void);
char __VERIFIER_nondet_char(void); _Bool __VERIFIER_nondet_bool(void);
unsigned long long __VERIFIER_nondet_ulonglong(void);
int main(void) {
  __VERIFIER_nondet_int();
  double d = __VERIFIER_nondet_double();
  if (d > 1 && d < 1 + 4e-16 && __VERIFIER_nondet_float() == 0.1f && __VERIFIER_nondet_char() == -2
      && __VERIFIER_nondet_bool() && __VERIFIER_nondet_ulonglong() == -1ULL)
    reach_error();
}"""
    inputs = check("cbmc", source(code), machine).counterexample
    (tenth,) = struct.unpack("f", struct.pack("f", 0.1))
    assert inputs[1:] == (math.nextafter(1, 2), tenth, -2, 1, 2**64 - 1)
    for name in "cbmc", "esbmc":
        assert check(name, pinned(source(code), inputs), machine).verdict is Verdict.UNSAFE
        assert check(name, pinned(source(code), inputs[:-1]), machine).verdict is Verdict.SAFE
