"""The signals of a project, on one small library whose runs can be followed by eye."""

import math

import pytest

from tests.project.support import observed, write_project
from tests.support import observe_subject, vfit, vfit_json
from vfit.localize.catalogue import ALL_LOCALIZERS
from vfit.localize.lines import Lines
from vfit.runners.project.driver import ProjectSubject
from vfit.runners.project.packing import PackedProject
from vfit.spectra.budget import SIGNALS, Budget
from vfit.tasks.project import read_project

SHOP = """\
#include <stdio.h>
#define TOLL 7
#define UNIT 2
static const int steps[] = {1, 2, 3};
int is_vowel(int letter) {
  switch (letter) {
  case 'a':
  case 'y':
  case 'e':
    return 1;
  }
  return 0;
}
int price(int items, int is_far) {
  int extra = items * UNIT;
  int sum = items + steps[0] * UNIT;
  if (items < 9)
    sum++;
  if (is_far)
    sum += extra + TOLL;
  return sum;
}
void greet(int is_late) {
  puts(is_late ? "Closed for today" : "Welcome");
}
int parcel_weight(int items) {
  return items * 3;
}
"""
CHECKS = """\
#include <stdio.h>
#include <string.h>
int is_vowel(int), price(int, int), parcel_weight(int);
void greet(int);
int main(int count, char **words) {
  if (count < 2) return puts("small\\nletters\\nparcel_weight_abroad") < 0;
  if (!strcmp(words[1], "small")) return greet(0), price(1, 0) != 4;
  if (!strcmp(words[1], "letters")) return !is_vowel('a') || !is_vowel('e') || is_vowel('k');
  greet(1), is_vowel('y'), price(9, 1);
  return parcel_weight(2) != 8;
}
"""
NAMED = {"list": "./checks", "run": "./checks {test}"}


def project(folder, library, checks, tests=NAMED, build="cc -o checks checks.c shop.c", **more):
    files = {"shop.c": library, "checks.c": checks, **more}
    return write_project(folder, files, sources=["shop.c"], build=build, tests=tests)


@pytest.fixture(scope="module")
def shop(tmp_path_factory, machine):
    folder = project(tmp_path_factory.mktemp("shop"), SHOP, CHECKS)
    return observed(folder, machine, Budget(probes_per_line=0, analyses=SIGNALS))


def column(seen, analysis, name):
    lines = Lines(seen)
    return dict(zip(lines.places.tolist(), lines.signal(analysis, name).tolist(), strict=True))


def test_a_condition_scores_by_an_outcome_that_has_no_line(shop):
    ochiai, branch = (ALL_LOCALIZERS[name](shop) for name in ("ochiai", "branch"))
    for line in 6, 17, 19:  # a stacked label, a missing else, and a plain branch
        assert (ochiai[line], branch[line]) == pytest.approx((math.sqrt(1 / 2), 1))
    assert branch[16] == pytest.approx(math.sqrt(1 / 2))


def test_a_failing_run_parts_from_the_passing_ones_at_its_conditions(shop):
    parting = column(shop, "branch", "parting")
    assert {line for line, value in parting.items() if value > 0.3} == {6, 17, 19}


def test_recency_follows_the_calls_of_the_test(shop):
    in_last_call = column(shop, "recency", "last_call")
    assert {line for line, value in in_last_call.items() if value} == {27}
    ranking = ALL_LOCALIZERS["recency"](shop)
    assert ranking[27] > ranking[21] > ranking[17] > ranking[10] > ranking[24]


def test_the_failure_names_a_function_and_prints_a_literal(shop):
    names, literals = (column(shop, "failure-text", name) for name in ("name", "literal"))
    assert {line for line, value in names.items() if value} == {27}
    assert {line for line, value in literals.items() if value} == {24}


def test_an_assignment_scores_by_the_lines_that_read_it(shop):
    read = column(shop, "data-flow", "read")
    assert (read[15], read[16]) == pytest.approx((1, math.sqrt(1 / 2)))


def test_a_definition_has_the_spectrum_of_all_its_uses(shop):
    found = shop.analyses["definitions"]
    pairs = dict(zip(zip(found.line, found.use, strict=True), found.score, strict=True))
    half = math.sqrt(1 / 2)
    assert pairs == pytest.approx(
        {(2, 20): 1, (3, 15): half, (3, 16): half, (4, 16): half, (8, 6): 1}
    )


def test_a_definition_ranks_just_behind_its_only_use(shop):
    ranking = ALL_LOCALIZERS["signals"](shop)
    assert ranking[2] == pytest.approx(ranking[20] - 0.01)
    assert ranking[8] == pytest.approx(ranking[6] - 0.01)


def test_a_sanitizers_report_names_where_memory_was_allocated_and_freed(tmp_path, machine):
    library = (
        "#include <stdlib.h>\nchar *make(void) {\n  return calloc(4, 1);\n}\n"
        "void drop(char *text) {\n  free(text);\n}\nint peek(char *text) {\n  return *text;\n}\n"
    )
    checks = (
        "char *make(void); void drop(char *); int peek(char *);\n"
        "int main(void) { char *text = make(); drop(text); return peek(text); }\n"
    )
    folder = project(tmp_path, library, checks, {"commands": ["./checks"], "sanitizer": "address"})
    seen = observed(folder, machine, Budget(probes_per_line=0, analyses=SIGNALS))
    assert {
        line for line, is_noted in column(seen, "failure-text", "memory").items() if is_noted
    } == {3, 6}
    assert "heap-use-after-free" in seen.messages[0]


CLAMP = (
    "int clamp(int x) {\n  if (x > 4)\n    x = 4;\n  if (x < 0)\n    return 0;\n  return x;\n}\n"
)
PROBING = Budget(probes_per_line=0, analyses=("guided", "switch"))


def test_a_flip_counts_only_the_evaluations_of_its_own_part_of_a_command(tmp_path, machine):
    """Only the second check fails, so its evaluation is far from the command's last."""
    checks = (
        "#include <stdio.h>\nint clamp(int);\nint main(void) {\n"
        "  for (int n = 1; n <= 40; n++)\n"
        '    printf("%s %d\\n", clamp(n == 2 ? 5 : 1) == (n == 2 ? 5 : 1) ? "ok" : "not ok", n);\n'
        '  puts("1..40");\n}\n'
    )
    seen = observed(
        project(tmp_path, CLAMP, checks, {"commands": ["./checks"], "tap": True}), machine, PROBING
    )
    assert seen.analyses["switch"].line.tolist() == [2]
    mending = seen.guided_probes.rows(seen.guided_probes.repairs)
    assert set(mending.line.tolist()) == {2, 3}


FILTER = (
    "#include <stdio.h>\nint clamp(int);\n"
    'int main(void) { int x; scanf("%d", &x); printf("is %d\\n", clamp(x)); }\n'
)
SCRIPT = """\
for n in 1 2 3 4 1 2 5 3 4 1 2 3; do
  said=$(echo $n | ./checks)
  [ "$said" = "is $n" ] || { echo "FAIL: $said, and not is $n"; status=1; }
done
exit ${status:-0}
"""


def test_a_probe_runs_one_process_of_a_script_and_the_script_judges_it(tmp_path):
    tests = {
        "commands": ["sh all.sh"],
        "split": {"sh all.sh": {"processes": True, "fail": "^FAIL"}},
    }
    folder = project(tmp_path / "p", CLAMP, FILTER, tests, **{"all.sh": SCRIPT})
    log = tmp_path / "commands.log"
    first = vfit_json("--command-log", log, "localize", folder)["lines"][0]
    assert first["line"] in (2, 3)
    assert "mends all failing ones, and breaks none" in first["reasons"][0]["text"]
    assert log.read_text().count("sh all.sh") < 20  # there are over 60 probes and flips


def test_a_process_that_needs_a_file_of_its_script_stays_in_it(tmp_path, machine):
    """Only the last process, which reads a file that is then gone, runs line 5."""
    checks = FILTER.replace(
        "int main(void) {",
        'int main(int n, char **words) { if (n > 1 && !freopen(words[1], "r", stdin)) return 1;',
    )
    last = 'echo -1 >in; [ "$(./checks in)" = "is 0" ] || { echo FAIL; status=1; }; rm in\n'
    last += "echo 1 | ./checks\nexit"
    tests = {
        "commands": ["sh all.sh"],
        "split": {"sh all.sh": {"processes": True, "fail": "^FAIL"}},
    }
    folder = project(tmp_path, CLAMP, checks, tests, **{"all.sh": SCRIPT.replace("exit", last)})
    seen = observed(folder, machine, Budget(1, 10))
    on_line_4 = seen.probes.rows(seen.probes.line == 4)
    assert seen.coverage[12, seen.lines.tolist().index(5)] and not on_line_4.passes[:, 12].all()


def test_a_name_means_a_definition_only_where_that_can_be_seen(tmp_path, machine):
    library = (
        "#if 0\n#define LIMIT 1000\n#endif\n#define BASE 9\n#define MID BASE\n#define LIMIT MID\n"
        "int count = 2;\nint over(int count, int n) {\n  return count + n > LIMIT;\n}\n"
    )
    files = {"shop.c": library, "other.c": "static int n = 3;\n#define LIMIT 4\n"}
    files["checks.c"] = "int over(int, int);\nint main(void) { return over(5, 5); }\n"
    described = {
        "build": "cc -o checks checks.c shop.c other.c",
        "tests": {"commands": ["./checks"]},
    }
    folder = write_project(tmp_path, files, sources=["shop.c", "other.c"], **described)
    seen = observed(folder, machine, Budget(probes_per_line=0, analyses=SIGNALS))
    first = seen.lines[0] - 9
    assert (seen.analyses["definitions"].line - first).tolist() == [4, 5, 6]


def test_a_line_that_reports_any_failure_is_aftermath(tmp_path, machine):
    library = (
        "int twice(int x) {\n  return x + x;\n}\nint half(int x) {\n  return x / 2 + (x > 7);\n}\n"
        "int report(int holds) {\n  if (!holds)\n    return 1;\n  return 0;\n}\n"
    )
    checks = (
        "#include <stdio.h>\n#include <stdlib.h>\nint twice(int), half(int), report(int);\n"
        'int main(int count, char **words) {\n  if (count < 2) return puts("2\\n3\\n4") < 0;\n'
        "  return report(half(twice(atoi(words[1]))) == atoi(words[1]));\n}\n"
    )
    guided = observed(project(tmp_path, library, checks), machine, PROBING).analyses["guided"]
    assert guided.line.tolist() == [9]


def test_a_function_with_a_label_in_a_macro_gets_probes_that_copy_it(tmp_path, machine):
    library = (
        "#define AGAIN again: if (x > 9)\n#define DROP x -= 4; goto again\n"
        "int wrap(int x) {\n  AGAIN {\n    DROP;\n  }\n  return x;\n}\n"
    )
    checks = "int wrap(int);\nint main(void) { return wrap(12) != 12; }\n"
    folder = project(tmp_path, library, checks, {"commands": ["./checks"]})
    seen = observed(folder, machine, PROBING)
    assert 7 in seen.guided_probes.line
    assert not any("Cannot be rewritten" in note for note in seen.notes)


TWO_BUGS = "int up(int x) {\n  return x + 2;\n}\nint down(int x) {\n  return x - 2;\n}\n"
TWO_CHECKS = (
    "#include <stdio.h>\nint up(int), down(int);\nint main(int count, char **words) {\n"
    '  if (count < 2) return puts("up\\ndown\\nboth") < 0;\n'
    "  return *words[1] == 'u' ? up(1) != 2 : *words[1] == 'd' ? down(1) : up(down(1)) != 1;\n}\n"
)


def test_failing_leaves_out_the_other_failures(tmp_path, machine):
    packed = PackedProject(read_project(project(tmp_path, TWO_BUGS, TWO_CHECKS) / "vfit.yml"))
    subject = ProjectSubject(packed, None, failing=("down",))
    seen = observe_subject(subject, Budget(probes_per_line=0), machine)
    assert seen.failing.tolist() == [True, False]
    assert Lines(seen).places.tolist() == [5]


def test_localize_shows_a_first_ranking_and_then_a_reason_for_each_line(tmp_path):
    folder = project(tmp_path / "p", TWO_BUGS, TWO_CHECKS)
    output = vfit("localize", folder, "--failing", "down", cwd=tmp_path)
    assert output.index("A first ranking") < output.index("combined, from 1 failing and 1 passing")
    assert [line for line in output.splitlines() if line.startswith("Why")] == ["Why shop.c:5"]
    refusal = vfit("localize", folder, "--failing", "both", status=2, cwd=tmp_path)
    assert "--failing both: is none of the failing tests: up, down" in refusal
