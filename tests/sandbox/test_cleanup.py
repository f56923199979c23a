"""No clean-up reaches a file of the user's, and a command that is ended leaves nothing behind."""

import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from benchexec import container, libc

from tests.project.support import SIGN, examined, write_project
from tests.sandbox.support import BEST, LIMITS, each_enforcement
from tests.support import BIN, ENDLESS, ENVIRONMENT, processes_mentioning, run, wait_until, write
from vfit.errors import InputError, VfitError
from vfit.runners.project.workspace import open_workspace
from vfit.sandbox import view
from vfit.sandbox.cleanup import temporary_folder
from vfit.sandbox.isolation import run_isolated
from vfit.sandbox.sandbox import Command, Sandbox
from vfit.sandbox.view import Mode, View
from vfit.tasks.project import read_project


@pytest.fixture
def canary(tmp_path, monkeypatch):
    """A folder that must stay as it is. The temporary folder must be empty afterwards."""
    (folder := tmp_path / "canary").mkdir(0o755)
    (folder / "inner").mkdir(0o751)
    (folder / "file").write_text("canary")
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))

    def state():
        paths = folder, *folder.rglob("*")
        return {path: (path.stat().st_mode, path.is_file() and path.read_text()) for path in paths}

    before, mounts = state(), Path("/proc/self/mounts").read_text()
    yield folder
    assert state() == before and Path("/proc/self/mounts").read_text() == mounts
    assert not list(temporary.iterdir())


@pytest.mark.parametrize("is_localizer", [False, True])
@pytest.mark.parametrize(
    "step", [(libc, "mount"), (container, "make_bind_mount"), (View, "_protect"), None]
)
def test_a_container_that_fails_half_way(canary, tmp_path, monkeypatch, step, is_localizer):
    """Its links and mounts lead to the canary alone, so at the latest it finds no program."""

    def fail(*_, **__):
        raise OSError("refused")

    shown = View({canary: Mode.WRITE, canary / "inner": Mode.READ}, {Path("/link"): str(canary)})
    monkeypatch.setattr(View, "of", lambda *_: shown)
    monkeypatch.setattr(view, "_STANDARD_LINKS", {})
    if step:
        monkeypatch.setattr(*step, fail)
    with pytest.raises(VfitError):
        if is_localizer:
            run_isolated(["true"], canary, [], [])
        else:
            Sandbox(BEST).run(Command(["true"], canary, LIMITS))


@each_enforcement
def test_links_that_a_run_leaves(canary, enforcement, monkeypatch):
    monkeypatch.setenv("VFIT_ALLOW_NO_CONTAINER", "1")
    places = '. "${HOME:-.}" "$TMPDIR"' + (" /tmp /" if enforcement.container else "")
    script = f"""
        for place in {places}; do ln -sfn {canary} "$place/link"; done
        echo "# An error report file with more information is saved as:"
        echo "# $PWD/link/file"
        exit 3
    """
    with temporary_folder("run-") as folder:
        assert (
            Sandbox(enforcement).run(Command(["sh", "-ec", script], folder, LIMITS)).exit_code == 3
        )


def test_links_in_a_folder_that_its_owner_may_not_change(canary):
    """In a new user namespace, root too is held to a folder's mode."""
    code = f"""if True:
        from vfit.sandbox.cleanup import temporary_folder
        with temporary_folder("run-", {tempfile.gettempdir()!r}) as folder:
            (folder / "a/b").mkdir(parents=True)
            for place in folder / "a/b", folder / "a":
                (place / "link").symlink_to({str(canary)!r})
                place.chmod(0o500 if place.name == "b" else 0)
    """
    run("unshare", "--user", "--map-user=1000", "--map-group=1000", sys.executable, "-c", code)


@pytest.mark.parametrize(
    "name", ["sign.c", "$HOME/tools/input", "$HOME/tools/links", "$HOME/tools/slots"]
)
def test_a_build_cannot_have_vfit_write_through_a_link(canary, tmp_path, machine, name):
    target = canary if name.endswith("s") else canary / "file"
    build = f"cc main.c sign.c -o check; rm -rf {name}; ln -s {target} {name}"
    files = {"sign.c": SIGN, "main.c": "int sign(int); int main(void) { return sign(0); }"}
    described = {"sources": "sign.c", "build": build, "tests": {"commands": ["./check"]}}
    folder = write_project(tmp_path / "project", files, **described)
    with (
        pytest.raises(InputError, match="link that leads out"),
        open_workspace(read_project(folder / "vfit.yml"), machine.sandbox) as workspace,
    ):
        workspace.write({"sign.c": b"" if name == "sign.c" else SIGN.encode()})
        with examined(folder, machine):
            pass


def cgroups_of(process):
    """The folders that BenchExec made for the run of this process."""
    found = []
    for line in Path(f"/proc/{process}/cgroup").read_text().splitlines():
        _, controllers, path = line.split(":", 2)
        if "benchmark_" in path:
            found.append(Path("/sys/fs/cgroup", controllers, path.lstrip("/")))
    return found


def building(tmp_path):
    described = {"sources": "sign.c", "tests": {"commands": ["true"]}}
    build = f"sleep 600; : {tmp_path}/marker"
    project = write_project(tmp_path / "project", {"sign.c": SIGN}, build=build, **described)
    return ["localize", project], f"{tmp_path}/marker"


def verifying(tmp_path):
    program = write(tmp_path / "endless.c", ENDLESS)
    options = "--out", tmp_path / "tree", "--verifier", "cbmc", "--time-limit", "600"
    return ["generate", program, *options], "vfit.verify.drivers.cbmc"


@pytest.mark.parametrize(
    ("scene", "number", "hits_workers"),
    [
        (building, signal.SIGTERM, False),
        (verifying, signal.SIGHUP, False),
        (verifying, signal.SIGTERM, True),
    ],
)
def test_a_signal_leaves_nothing(tmp_path, scene, number, hits_workers):
    (scratch := tmp_path / "scratch").mkdir()
    arguments, marker = scene(tmp_path)

    def running():
        return set(processes_mentioning(marker)) & set(processes_mentioning(str(scratch)))

    environment = ENVIRONMENT | {"TMPDIR": str(scratch)}
    with subprocess.Popen([BIN / "vfit", *arguments], env=environment, cwd=tmp_path) as process:
        try:
            wait_until(lambda: process.poll() is not None or running())
            cgroups = [folder for tool in running() for folder in cgroups_of(tool)]
            children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
            for child in children if hits_workers else []:  # as systemd and batch systems do
                os.kill(int(child), number)
            process.send_signal(number)
            assert process.wait(60) == -number
        finally:
            process.kill()
    assert cgroups or not BEST.cgroups
    assert not list(filter(Path.exists, cgroups)) and not list(scratch.iterdir())
    assert not processes_mentioning(str(scratch))
