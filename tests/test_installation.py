"""vfit works outside the checkout."""

import json
import shutil
import sys
import sysconfig

import pytest

from tests.support import ROOT, run, vfit, write

PIP = (sys.executable, "-m", "pip", "--quiet")


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working files, committed afresh, with only two of the published tasks."""
    folder = tmp_path_factory.mktemp("repository") / "vfit"
    left_out = shutil.ignore_patterns(".*", "__pycache__", "demo-*", "fl-benchmarks", "tests")
    shutil.copytree(ROOT, folder, ignore=lambda at, names: {*left_out(at, names), "bases"})
    published = ROOT / "fl-benchmarks"
    chosen = (min(published.glob(f"MLC/c/*/{base}/*.yml")) for base in ("min_heap", "sift"))
    files = [file for task in chosen for file in task.parent.glob(f"{task.stem}.*")]
    for file in *files, *published.glob("projects/sift.*"), *published.glob("properties/*"):
        (copy := folder / file.relative_to(ROOT)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, copy)
    shutil.copytree(ROOT / "bases/projects/sift", folder / "bases/projects/sift")
    vfit("index", folder / "fl-benchmarks")
    shutil.rmtree(folder / "fl-benchmarks/.vfit")
    run("git", "init", "-q", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", "-c", "user.name=test", "-c", "user.email=", "commit", "-qm", "Test", cwd=folder)
    return folder


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, repository, tmp_path_factory):
    """The folder of a new environment."""
    folder, package = tmp_path_factory.mktemp("installed"), f"git+{repository.as_uri()}"
    if request.param == "wheel":
        run(*PIP, "wheel", "--no-deps", "--wheel-dir", folder, repository)
        (package,) = folder.glob("*.whl")
    run(sys.executable, "-m", "venv", "--without-pip", folder / "venv")
    python = folder / "venv/bin/python"
    run(*PIP, "--python", python, "install", "--no-deps", package)
    # The dependencies are borrowed. A plain path does not bring the editable vfit along.
    (packages,) = folder.glob("venv/lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    assert str(packages) in run(python, "-c", "import vfit; print(vfit.__file__)", cwd=folder)
    return folder / "venv"


def test_generate(installed, tmp_path):
    arguments = [write(tmp_path / "abs.c"), "--out", "tree", "--fault-type=MIA", "--verifier=cbmc"]
    assert "1 task in" in run(installed / "bin/vfit", "generate", *arguments, cwd=tmp_path)
    (script,) = installed.glob("lib/*/site-packages/vfit/install/install-cbmc.sh")
    assert "Usage" in run("bash", script, status=1)


def test_two_commands_give_a_table_of_a_single_file_and_a_project(installed, tmp_path):
    lists_all = 'tail -n +2 "$(dirname "$1")/elements.csv" | cut -d, -f1,2 | tr , : | uniq'
    (tool := tmp_path / "my-tool").write_text(f"#!/bin/sh\n{lists_all}\n")
    tool.chmod(0o755)
    run(installed / "bin/vfit", "dataset", "tasks", cwd=tmp_path)
    options = "--external", "mine=./my-tool {program}", "--out", "report"
    run(installed / "bin/vfit", "evaluate", "tasks", *options, cwd=tmp_path)
    scores = json.loads((tmp_path / "report/scores.json").read_text())["localizers"]
    assert "muse" not in scores
    for name in "mine", "ochiai":
        figures = scores[name]["breakdown"]["worst"]["all"]["line"]
        assert figures["tasks"] == 2 and figures["exam"] < 1
