"""The C++ example, with its template, overloads and constant expressions."""

import re
import shutil

import pytest

from tests.project.support import examined, failing_with
from tests.support import ROOT, vfit, vfit_json
from vfit import api

EXAMPLE = ROOT / "examples/ledger"


def test_generate_and_evaluate(tmp_path):
    vfit("generate", EXAMPLE, "--out", tmp_path / "tree", "--max-tasks", 1)
    tasks = api.load_tree(tmp_path / "tree")
    assert [task.fault.made_by for task in tasks] == ["probe-operators"]
    functions = {element.function for element in tasks[0].fault.truth.elements}
    assert {
        "ledger.cpp:ledger::Account::book(Money)",
        "ledger.cpp:ledger::Account::book(long)",
        "ledger.h:ledger::Latest::size() const",
    } <= functions
    scores = vfit_json("evaluate", tmp_path / "tree", "--out", tmp_path / "out", "--line-ratio=0.1")
    assert scores["unobserved"] == [] and scores["groups"]["made-by:probe-operators"] == 1
    assert {"muse", "muse-no-undo", "metallaxis-no-undo", "path-no-undo"} <= set(
        scores["localizers"]
    )


@pytest.fixture
def project(tmp_path):
    """The example as `vfit init` describes it, which is with CTest."""
    copy = shutil.copytree(EXAMPLE, tmp_path / "ledger", ignore=shutil.ignore_patterns("vfit.yml"))
    assert "Wrote" in vfit("init", copy) and "exists already" in vfit("init", copy, status=2)
    return copy


def test_localize(project, tmp_path):
    source = project / "ledger.cpp"
    source.write_text(source.read_text().replace("? -each.cents", "? each.cents"))
    output = vfit(
        "localize", project / "vfit.yml", "--localizer=ochiai", "--html", tmp_path / "view.html"
    )
    assert "Fails: Account.RemembersThreeBookings, at ledger_test.cpp:18" in output
    # Three functions of the header are also run by the failing test alone.
    assert re.search(r"\n +1-4 +1 +ledger.cpp:ledger::Account::recent_turnover\(", output), output


def test_no_probe_breaks_the_build_and_those_of_constants_still_work(machine):
    with examined(EXAMPLE, machine) as (build, health):
        assert len(health.runs) == 8 and health.failing == []
        edits = {
            (file, line, probe.edit.replacement): (body, probe.edit)
            for file in build.workspace.texts
            for body in build.bodies.own(file)
            for line in body.probes(0).statements
            for probe in body.probes(0).on(line)
        }
        mutants = dict(zip(edits, build.bodies.set_mutants(0, [*edits.values()]), strict=True))
        build.rebuild()
        assert sum(mutant.is_viable for mutant in mutants.values()) > 0.85 * len(mutants) > 100
        assert not mutants["ledger.cpp", 44, b"(2 - 1)"].is_viable  # too many initializers
        assert failing_with(build, mutants["ledger.cpp", 44, b"(2 + 1)"]) == ["Fee.GrowsByTier"]
        assert failing_with(build, mutants["ledger.h", 20, b"--pushed_"])
