"""The C++ example, with its template, overloads and constant expressions."""

import re
import shutil

import pytest

from tests.support import ROOT, vfit, vfit_json
from vfit import api
from vfit.runners.project.build import open_build
from vfit.runners.project.health import examine
from vfit.tasks.project import read_project

EXAMPLE = ROOT / "examples/ledger"


def test_generate_and_evaluate(tmp_path):
    vfit("generate", EXAMPLE, "--out", tmp_path / "tree", "--max-tasks", 2)
    tasks = api.load_tree(tmp_path / "tree")
    assert [task.fault.made_by for task in tasks] == ["probe-operators"] * 2
    functions = {element.function for element in tasks[0].fault.truth.elements}
    assert {
        "ledger.cpp:ledger::Account::book(Money)",
        "ledger.cpp:ledger::Account::book(long)",
        "ledger.h:ledger::Latest::size() const",
    } <= functions
    scores = vfit_json("evaluate", tmp_path / "tree", "--out", tmp_path / "out")
    assert scores["unobserved"] == [] and scores["groups"]["made-by:probe-operators"] == 2
    assert {"muse", "muse-no-undo", "metallaxis-no-undo", "path-no-undo"} <= set(
        scores["localizers"]
    )


@pytest.fixture
def project(tmp_path):
    """As `vfit init` describes it, which is with CTest."""
    copy = shutil.copytree(EXAMPLE, tmp_path / "ledger", ignore=shutil.ignore_patterns("vfit.yml"))
    assert "Wrote" in vfit("init", copy) and "exists already" in vfit("init", copy, status=2)
    return copy


def test_localize(project, tmp_path):
    source = project / "ledger.cpp"
    source.write_text(source.read_text().replace("? -each.cents", "? each.cents"))
    output = vfit("localize", project / "vfit.yml", "--html", tmp_path / "view.html")
    assert "Fails: Account.RemembersThreeBookings, at ledger_test.cpp:18" in output
    # Three functions of the header are also run by the failing test alone.
    assert re.search(r"\n +1-4 +1 +ledger.cpp:ledger::Account::recent_turnover\(", output), output


def test_no_probe_breaks_the_build_and_those_of_constants_still_work(machine):
    with open_build(read_project(EXAMPLE / "vfit.yml"), machine.sandbox) as build:
        mutants = {
            (version.file, line, probe.edit.replacement): build.versions.add_mutant(
                version, probe.edit
            )
            for version in build.versions.own
            for line in version.probes(0).statements
            for probe in version.probes(0).on(line)
        }
        health = examine(build)
        assert build.builds == 1 and len(health.runs) == 8 and health.failing == []
        assert sum(each.is_viable for each in mutants.values()) > 0.85 * len(mutants) > 100

        def failing(*key):
            return [
                name
                for name, case in build.cases.items()
                if not build.run(case, 0, mutants[key].number).passed
            ]

        assert not mutants["ledger.cpp", 44, b"(2 - 1)"].is_viable  # too many initializers
        assert failing("ledger.cpp", 44, b"(2 + 1)") == ["Fee.GrowsByTier"]
        assert failing("ledger.h", 20, b"--pushed_")
