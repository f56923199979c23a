"""Programs on which a verifier, left to itself, gives the wrong verdict."""

from dataclasses import replace
from random import Random

import pytest

from perf import soundness
from tests.support import ROOT, run, source
from tests.verify.test_adapters import LIMITS, NAMES, check
from vfit import api
from vfit.sandbox.limits import Limits
from vfit.tasks.source import DataModel
from vfit.verify.drivers.esbmc import INDUCTION_ALONE
from vfit.verify.induction import with_induction
from vfit.verify.models import BUILT_IN, MODELLED, Unmodelled, with_models
from vfit.verify.verifier import READY_MADE, Verdict, Verifier

MACROS = "\n#define ANY __VERIFIER_nondet_int()\n#define HOLDS __VERIFIER_assert\n"

# Each fails after some 300 rounds, and not before.
LATE_FAILURES = {
    "a pointer to the stack": "int n = 0, *p = &n; while (ANY) { ++*p; HOLDS(n < 300); }",
    "a pointer in a callee": "int n = 0; while (ANY) { raise_at(&n); HOLDS(n < 300); }",
    "a global in a callee": "while (ANY) { (raise_g)(); HOLDS(g < 300); }",
    "a shadowed global": "int *p = &g; { int g = 0; while (ANY) { raise_g(); HOLDS(*p < 300); } }",
    "a function pointer": "void (*puts)() = raise_g; while (ANY) { puts(); HOLDS(g < 300); }",
    "a static local": "while (ANY) HOLDS(ticket() < 300);",
    "an array": "int a[2] = {0}; while (ANY) { a[1]++; HOLDS(a[1] < 300); }",
    "a macro": "\n#define UP n += 1\nint n = 0; for (;;) { UP; HOLDS(n < 300); }",
    "a jump into the loop": "int n = 0; goto in; while (ANY) { n++; in: HOLDS(n < 300); }",
    "a pragma": "int n = 0; while (ANY) { n =\n#pragma GCC diagnostic push\nn+1; HOLDS(n<300); }",
    "a condition": "int n = 0; while (n++ < 300) {} HOLDS(0);",
    "a break": "int n = 0; for (;;) { if (++n == 300) break; } HOLDS(0);",
    "a do loop": "int n = 0; do n++; while (ANY); HOLDS(n < 300);",
    "an inner loop": "int n = 0; while (ANY) { for (int i = 0; i < 9; i++) n++; HOLDS(n < 2700); }",
    "adjacent loops": "int n = 0; while (ANY) {}for (int i = 0; ANY; i++) n = i; HOLDS(n < 300);",
}
UNKNOWN_WRITES = (
    *("a pointer to the stack", "a pointer in a callee", "a shadowed global", "a function pointer"),
    *("a static local", "an array", "a jump into the loop", "a pragma"),
)
"""The loops that induction must leave alone."""
HELPERS = """int g; void raise_g(void) { g++; } void raise_at(int *p) { ++*p; }
int ticket(void) { static int last; return ++last; }
"""


def esbmc_with(option):
    return Verifier(replace(READY_MADE["esbmc"], options=(option,)))


@pytest.mark.parametrize(("name", "body"), LATE_FAILURES.items(), ids=LATE_FAILURES)
def test_induction_proves_no_program_that_fails_late(name, body, machine):
    program = source(f"{MACROS}{HELPERS}int main(void) {{ {body} }}")
    is_changed = with_induction(program.text, program.data_model) is not None
    assert is_changed == (name not in UNKNOWN_WRITES)
    if is_changed:
        answer = esbmc_with(INDUCTION_ALONE).check(program, LIMITS, machine.sandbox)
        assert answer.status == "unknown"


def test_induction_proves_an_endless_loop(machine):
    body = "while (ANY) { int wanted = ANY; g = 0; if (wanted) raise_g(); HOLDS(g == !!wanted); }"
    program = source(f"{MACROS}{HELPERS}int main(void) {{ {body} }}")
    assert check("esbmc", program, machine, Limits(10, 4 * 10**9)).verdict is Verdict.SAFE


def test_induction_over_several_rounds(machine):
    body = "int a = 1, b = 2, c = 3; for (;;) { HOLDS(a != b); int t = a; a = b; b = c; c = t; }"
    program = source(f"{MACROS}int main(void) {{ {body} }}")
    answer = esbmc_with(INDUCTION_ALONE).check(program, LIMITS, machine.sandbox)
    assert answer.verdict is Verdict.SAFE


def test_esbmc_takes_no_proof_from_its_own_inductive_step(machine):
    program = source(f"{MACROS}int main(void) {{ {LATE_FAILURES['a jump into the loop']} }}")
    answer = esbmc_with("--k-induction").check(program, LIMITS, machine.sandbox)
    assert str(answer) == "esbmc: unknown (--k-induction can prove unsafe programs)"
    assert check("esbmc", program, machine, Limits(2, 4 * 10**9)).verdict is not Verdict.SAFE


INCLUDES = "".join(
    f"\n#include <{name}.h>\n"
    for name in [
        "alloca",
        "ctype",
        "math",
        "pthread",
        "setjmp",
        "stdio",
        "stdlib",
        "string",
        "time",
    ]
)
UNMODELLED = {
    "strtok": 'int main(void) { char s[] = "a b"; strtok(s, " "); HOLDS(s[1]); }',
    "snprintf": 'int main(void) { char s[4] = ""; snprintf(s, 4, "%d", 7); HOLDS(!*s); }',
    "atexit": "int main(void) { atexit(reach_error); }",
    "_setjmp, longjmp": "int main(void) { jmp_buf b; HOLDS(!setjmp(b)); longjmp(b, 1); }",
    "printf": 'int main(void) { HOLDS(printf("abc") == 3); }',
    "%n in printf": 'int main(void) { int n = 0; printf("abc%n", &n); HOLDS(!n); }',
    "sin": "int main(void) { HOLDS(sin(0.5) < 0.48); }",
    "getchar": "int main(void) { HOLDS(getchar() < 256); }",
    "poll_device": "int g, poll_device(void); int main(void) { poll_device(); HOLDS(!g); }",
    "fill": "void fill(int *), (*f)(int *) = fill; int main() { int n = 0; f(&n); HOLDS(!n); }",
    "the attribute cleanup": "void f(int *p) { HOLDS(0); }\n"
    "int main(void) { int n __attribute__((unused, __cleanup__(f))); }",
    "constructors or destructors": "__attribute__((destructor)) void f() { HOLDS(0); }\n"
    "int main(void) {}",
    "aliases": 'int x; extern int y __asm__("x"); int main(void) { y++; HOLDS(!x); }',
    "side effects in a typedef": "int main(void) { int x = 1; typedef int T[x++]; HOLDS(x == 1); }",
    "assembly": 'int main(void) { int n = 0; __asm__("incl %0" : "+r"(n)); HOLDS(!n); }',
    "threads": "void *f(void *p) { HOLDS(0); }\n"
    "int main(void) { pthread_t t; pthread_create(&t, 0, f, 0); pthread_join(t, 0); }",
}


@pytest.mark.parametrize(("what", "code"), UNMODELLED.items(), ids=UNMODELLED)
def test_what_has_no_model_is_refused(what, code):
    program = source(MACROS + INCLUDES + code)
    with pytest.raises(Unmodelled, match=f"^no model of {what}$"):
        with_models(program.text, program.data_model)


@pytest.mark.parametrize("name", NAMES)
def test_each_verifier_refuses_it_unless_main_cannot_reach_it(name, machine):
    code = "int system(const char *); void unused(void) { system(0); } int main(void) { %s }"
    assert check(name, source(code % "unused();"), machine).status == "unknown (no model of system)"
    assert check(name, source(code % ""), machine).verdict is Verdict.SAFE


@pytest.mark.parametrize("name", ["cbmc", "esbmc"])
def test_a_builtin_that_the_verifier_lacks_gives_no_verdict(name, machine):
    code = "int main(void) { int n = 6; __VERIFIER_assert(__builtin_clrsb(n) == 28); }"
    assert check(name, source(code), machine).status == "unknown (no model of __builtin_clrsb)"


LIBRARY = (ROOT / "tests/programs/library.c").read_text()


def test_the_program_that_checks_the_models_uses_them_all_and_passes_natively(tmp_path):
    assert not [name for name in MODELLED | BUILT_IN if f"{name}(" not in LIBRARY]
    (tmp_path / "p.c").write_text(LIBRARY + "void reach_error(void) { abort(); }")
    run("gcc", "-w", "-fno-builtin", "-DEND=0", "p.c", "-lm", cwd=tmp_path)
    run(tmp_path / "a.out")


@pytest.mark.parametrize("name", ["cbmc", "esbmc"])
@pytest.mark.parametrize(("end", "verdict"), [("0", "safe"), ("reach_error()", "unsafe")])
def test_the_models_do_what_the_library_does(name, end, verdict, machine):
    program = source("", DataModel.LP64).with_text(f"#define END {end}\n{LIBRARY}".encode())
    answer = check(name, program, machine, Limits(60, 4 * 10**9))
    assert answer.verdict == verdict, answer.log


def test_no_verifier_proves_a_sample_of_the_published_tasks():
    tasks = Random(13).sample(api.load_tree(ROOT / "fl-benchmarks", categories=["heap"]), 2)
    answers = list(soundness.answers(tasks, soundness.provers(), Limits(2, 4 * 10**9), jobs=1))
    assert len(answers) == 2 * len(soundness.provers())
    assert not [task.name for task, answer in answers if answer.verdict is Verdict.SAFE]
    assert any(answer.verdict is Verdict.UNSAFE for _, answer in answers)
