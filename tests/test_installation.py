"""vfit works outside the checkout."""

import shutil
import sys
import sysconfig

import pytest

from tests.support import ROOT, run, write


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working files, committed afresh."""
    folder = tmp_path_factory.mktemp("repository") / "vfit"
    shutil.copytree(
        ROOT,
        folder,
        ignore=shutil.ignore_patterns(
            ".*", "__pycache__", "demo-*", "fl-benchmarks", "tests", "bases"
        ),
    )
    run("git", "init", "-q", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", "-c", "user.name=test", "-c", "user.email=", "commit", "-qm", "Test", cwd=folder)
    return folder


def test_generate_after_installing_a_wheel_made_from_git(repository, tmp_path):
    pip = (sys.executable, "-m", "pip", "--quiet")
    run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, f"git+{repository.as_uri()}")
    (package,) = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    python = tmp_path / "venv/bin/python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--quiet", "--no-deps", package)
    # The dependencies are borrowed. A plain path does not bring the editable vfit along.
    (packages,) = tmp_path.glob("venv/lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    assert str(packages) in run(python, "-c", "import vfit; print(vfit.__file__)", cwd=tmp_path)
    arguments = [write(tmp_path / "abs.c"), "--out", "tree", "--fault-type=MIA", "--verifier=cbmc"]
    assert "1 task in" in run(tmp_path / "venv/bin/vfit", "generate", *arguments, cwd=tmp_path)
    assert "Usage" in run("bash", packages / "vfit/install/install-cbmc.sh", status=1)
