"""What the engine gives a project: limits, messages, the cache, cores, and any analysis."""

import re
import shutil
from dataclasses import replace

import pytest

from tests.analyses.support import analysed
from tests.project.support import add_mutants, covered, examined, observed, write_project
from tests.support import ROOT
from vfit import api
from vfit.analyses import observe
from vfit.analyses.probes import OverBudget
from vfit.runners.project.bodies import Bodies
from vfit.runners.project.driver import ProjectDriver
from vfit.runners.project.pool import Pool
from vfit.sandbox.sandbox import Sandbox
from vfit.spectra.budget import Budget
from vfit.tasks.edit import Edit

SIGN = "int sign(int x) {\n  int y = x > 0;\n  if (x <= 0)\n    y = -1;\n  return y;\n}\n"
CHECK = """#include <stdio.h>
#include <stdlib.h>
int sign(int);
int main(int count, char **words) {
  int found = sign(atoi(words[1]));
  return found != atoi(words[2]) && printf("%s:6: it is %d", __FILE__, found);
}
"""


@pytest.fixture
def project(tmp_path):
    files = {"sign.c": SIGN, "check.c": CHECK, "unused.c": "int other(int x) {\n  return x;\n}\n"}
    tests = {"commands": ["./t 0 0", "./t 5 1", "./t -5 -1", "./t 9 1"]}
    described = {"sources": ["sign.c", "unused.c"], "build": "$CC *.c -o t", "tests": tests}
    return write_project(tmp_path / "project", files, **described)


def calls_of(monkeypatch, owner, method):
    """The list to which each later call adds its first argument."""
    calls, real = [], getattr(owner, method)

    def noted(self, first, *others, **options):
        calls.append(first)
        return real(self, first, *others, **options)

    monkeypatch.setattr(owner, method, noted)
    return calls


def test_coverage_takes_no_parse_and_one_run_of_a_passing_test(project, machine, monkeypatch):
    runs, parses = calls_of(monkeypatch, Pool, "run"), calls_of(monkeypatch, Bodies, "own")
    found = observed(project, machine, Budget(probes_per_line=0))
    assert runs.count("./t 5 1") in (1, 2)  # a plain build may follow
    assert parses == []
    assert found.messages == ("check.c:6: it is -1", "", "", "")


def test_any_number_of_cores_gives_the_same_probes(project, machine):
    budget = Budget(1, 3, analyses=("switch",))
    two = replace(machine, sandbox=Sandbox(machine.sandbox.enforcement, cores=2))
    one, other = (observed(project, own, budget) for own in (machine, two))
    assert len(one.probes) and list(one.probes) == list(other.probes)
    assert (one.probes.passes == other.probes.passes).all()
    assert one.analyses["switch"].line.tolist() == other.analyses["switch"].line.tolist() == [3]


def test_the_steps_are_limited(project, machine, monkeypatch):
    effort = replace(ProjectDriver.effort, probe_steps=10, guided_steps=10)
    monkeypatch.setattr(ProjectDriver, "effort", effort)
    found = observed(project, machine, Budget(probes_per_line=0, analyses=("guided",)))
    assert found.analyses["guided"].shortfall == "it stopped after 10 statements"
    with pytest.raises(OverBudget):
        observed(project, machine, Budget())


def test_the_api_localizes_and_the_second_time_builds_no_probe(project, tmp_path, monkeypatch):
    parses = calls_of(monkeypatch, Bodies, "own")
    first = api.localize(project, cache=tmp_path / "cache")
    assert first.shortfalls == []
    best = sorted(first.ranking, key=first.ranking.get)[-2:]
    assert set(best) == {3, 4} and set(parses) == {"sign.c"}  # a change of either mends the test
    parses.clear()
    for name in "OLDPWD", "SHLVL", "TMUX_PANE":  # as in another terminal
        monkeypatch.setenv(name, "7")
    assert api.localize(project, cache=tmp_path / "cache").ranking == first.ranking
    assert parses == []


def test_the_cache_does_not_hide_what_a_variable_changes(tmp_path, monkeypatch):
    code = "#include <stdlib.h>\nint main(void) {\n  if (*getenv(\"MODE\") == 'a')\n"
    code += "    return 1;\n  else\n    return 2;\n}\n"
    described = {"sources": ["m.c"], "build": "cc m.c -o m", "tests": {"commands": ["./m"]}}
    project = write_project(tmp_path / "project", {"m.c": code}, **described)
    for mode, suspects in ("a", {3, 4}), ("b", {3, 6}):
        monkeypatch.setenv("MODE", mode)
        found = api.localize(project, localizer="ochiai", cache=tmp_path / "cache")
        assert {line for line, score in found.ranking.items() if score > 0} == suspects


def test_the_manuals_analysis_works_for_both_drivers(project, machine, monkeypatch):
    page, names = (ROOT / "docs/architecture.md").read_text(), {}
    exec(re.search(r"(?s)```python\n(# vfit/analyses/.*?)```", page)[1], names)
    monkeypatch.setitem(observe.ANALYSES, "new", names["removals"])
    main = "int main(void) { __VERIFIER_assert(sign(__VERIFIER_nondet_int()) == 0); }"
    in_project = observed(project, machine, Budget(probes_per_line=0, analyses=("new",)))
    for found in in_project, analysed(SIGN + main, [((0,), True)], machine, "new"):
        scores = found.analyses["new"]
        assert (scores.line.tolist(), scores.score.tolist()) == ([4], [1])


def test_the_manual_shows_the_steps_of_localizing_as_they_are():
    page = (ROOT / "docs/architecture.md").read_text()
    shown = re.search(r"(?s)```python\n(with subject.built.*?)```", page)[1]
    calls = re.findall(r"\w+\((?:\[\w+\]|\w+)", shown)
    code = (ROOT / "vfit/localization.py").read_text()
    assert len(calls) == 5 and [call for call in calls if call not in code] == []


def test_a_bug_in_a_library_of_many_files(tmp_path):
    sift = shutil.copytree(ROOT / "bases/projects/sift", tmp_path / "sift")
    text = (source := sift / "src/utf8.c").read_text()
    source.write_text(text.replace(right := "point + capitals[i]", "point - capitals[i]"))
    found = api.localize(sift, localizer="ochiai", cache=tmp_path / "cache")
    best = [ranked for ranked in found.lines if ranked.first == 1]
    line = text[: text.index(right)].count("\n") + 1
    assert ("src/utf8.c", line) in [(ranked.file, ranked.line) for ranked in best]


def test_probes_take_no_line_from_the_coverage_of_the_program_itself(tmp_path, machine):
    code = "int one(void) {\n  return 1;\n}\nint main(int n) {\n  while (one())\n    break;\n"
    code += "  if (n)\n    return 0;\n}\n"
    described = {"sources": "a.c", "build": "cc a.c", "tests": {"commands": ["./a.out"]}}
    with examined(write_project(tmp_path, {"a.c": code}, **described), machine) as (build, _):
        at = code.index("{")
        retyped = Edit(at + 1, at + 1, b" typedef int other;")  # it takes a copy of the body
        jumps = re.finditer(r"return \d;|break;", code)
        edits = [retyped, *(Edit(m.start(), m.end(), b"return 2;") for m in jumps)]
        for chosen in edits[:1], edits[1:]:
            assert all(mutant.is_viable for mutant in add_mutants(build, "a.c", chosen))
            run = build.run(build.cases["./a.out"])
            assert {line for _, line in covered(build, run)} == {2, 5, 6, 7, 8}
