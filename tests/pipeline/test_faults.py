"""Whatever befalls a run, the tree validates, a rerun completes it, and nothing is left behind."""

import os
import shutil
import signal
import subprocess
import time
from pathlib import Path
from random import Random

import pytest

from tests.preloaded import started_preloaded
from tests.support import (
    BIN,
    ENVIRONMENT,
    contents,
    generate,
    processes_mentioning,
    run,
    vfit,
    wait_until,
    write,
)

ONE_TYPE = ("--fault-type", "MIA")


class Scene:
    def __init__(self, folder, whole):
        self.folder, self.tree, self.scratch = folder, folder / "tree", folder / "scratch"
        self.base, self._whole = write(folder / "examples" / "abs.c"), contents(whole)
        self.scratch.mkdir()
        self.environment = {**ENVIRONMENT, "TMPDIR": str(self.scratch)}
        self.arguments = ["generate", self.base, "--out", self.tree, "--verifier=cbmc"]
        self.command = [BIN / "vfit", *self.arguments]

    def start(self, *options):
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen([*self.command, *options], env=self.environment, **output)

    def check_aftermath(self):
        wait_until(lambda: not processes_mentioning(str(self.scratch)), 15)
        assert not list(self.scratch.iterdir())
        assert "all valid" in vfit("validate", self.tree)

    def check_rerun(self, *options):
        output = vfit(*self.arguments, *options, variables={"TMPDIR": str(self.scratch)})
        kinds = ("MIA", "properties") if options == ONE_TYPE else ""
        assert contents(self.tree) == {n: t for n, t in self._whole.items() if n.startswith(kinds)}
        return output


@pytest.fixture
def scene(tmp_path, abs_tree):
    return Scene(tmp_path, abs_tree)


def test_kill_9_at_random_moments(scene):
    random, journal = Random(0), scene.tree / ".vfit/journal.jsonl"
    for lines in 4, 8, 12:  # so that the moments lie all over the run, on any machine
        with scene.start("--jobs=2", "--spread-after=0") as process:
            wait_until(lambda n=lines: journal.exists() and journal.read_text().count("\n") >= n)
            time.sleep(random.uniform(0, 1.5))
            process.kill()
        scene.check_aftermath()
    with journal.open("a") as file:
        file.write('{"kind": "cand')
    scene.check_rerun("--jobs=2", "--spread-after=0")
    assert journal.read_text().count('"kind": "candidate"') == 4
    assert (scene.tree / ".vfit/logs/abs.log").read_text().count("vfit-result: true") <= 2
    before = journal.read_text().count('"kind": "base"')
    scene.check_rerun()
    assert journal.read_text().count('"kind": "base"') == before


def test_a_killed_worker(scene):
    with scene.start(*ONE_TYPE) as process:
        # os.walk passes over the folders that vanish meanwhile.
        wait_until(lambda: any("vfit-verify-" in top for top, *_ in os.walk(scene.scratch)))
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        [worker] = set(map(int, children)) & set(processes_mentioning("--verifier=cbmc"))
        os.kill(worker, signal.SIGKILL)
        assert "ERROR: examples/abs.c: its process died with status -9" in process.stdout.read()
    assert process.returncode == 1
    scene.check_aftermath()
    scene.check_rerun(*ONE_TYPE)


@pytest.mark.parametrize(
    ("full", "size", "message"),
    [("tree", "24k", "No space left on device"), ("scratch", "1m", "less than 64 MiB free")],
)
def test_a_full_disk(scene, full, size, message):
    (disk := scene.folder / full).mkdir(exist_ok=True)
    script = f'mount -t tmpfs -o size={size} none "$0"; "$@"; s=$?; cp -a "$0" "$0.kept"; exit $s'
    command = ("unshare", "-Urm", "sh", "-c", script, disk, *scene.command, *ONE_TYPE)
    assert message in run(*command, env=scene.environment, status=1)
    disk.with_suffix(".kept").replace(disk)
    scene.check_aftermath()
    scene.check_rerun(*ONE_TYPE)


@pytest.mark.parametrize(
    ("behaviour", "outcome"),
    [
        ("sleep 1000 & while :; do :; done", "cbmc: timeout"),
        ("kill -SEGV $$", "cbmc: ERROR"),
        ("exec yes VERIFICATION SUCCESSFUL >&2", "cbmc: "),
    ],
    ids=["hangs", "crashes", "floods"],
)
def test_a_verifier_that_misbehaves(scene, behaviour, outcome):
    (fake := scene.folder / "cbmc").write_text(
        f'#!/bin/sh\n[ "$1" = --version ] && echo 6.0.0 && exit\n{behaviour}\n'
    )
    fake.chmod(0o755)
    environment = {**scene.environment, "PATH": f"{scene.folder}:{ENVIRONMENT['PATH']}"}
    limit = f"--time-limit={20 if 'SEGV' in behaviour else 1}"
    assert f"not proved ({outcome}" in run(*scene.command, limit, env=environment)
    assert (scene.tree / ".vfit/logs/abs.log").stat().st_size < 50_000
    scene.check_aftermath()
    scene.check_rerun(*ONE_TYPE)


@pytest.mark.parametrize("kinds", [("candidate",), ("journal", "base", "files")])
def test_a_damaged_journal(scene, kinds):
    generate(scene.base, "--out", scene.tree, *ONE_TYPE)
    journal = scene.tree / ".vfit/journal.jsonl"
    damaged = [
        line[:20] + b"\0\xff\n" if line.split(b'"')[3].decode() in kinds else line
        for line in journal.read_bytes().splitlines(keepends=True)
    ]
    journal.write_bytes(b"".join(damaged))
    assert "without --strict" in vfit(*scene.arguments, "--strict", status=2)
    shutil.rmtree(scene.tree / "MIA")
    scene.check_aftermath()
    assert "is damaged" in vfit("stats", scene.tree)
    assert "damaged line" in scene.check_rerun(*ONE_TYPE)
    assert "damaged" not in vfit("stats", scene.tree).replace(str(scene.tree), "")


def test_a_machine_without_sanitizers_is_no_fact_about_the_base(scene):
    (fake := scene.folder / "clang").write_text(
        '#!/bin/sh\ncase "$*" in *sanitize=address*) exit 1;; esac\n'
        f'exec {shutil.which("clang")} "$@"\n'
    )
    fake.chmod(0o755)
    environment = {**scene.environment, "PATH": f"{scene.folder}:{ENVIRONMENT['PATH']}"}
    assert "no ILP32 program can be built" in run(
        *scene.command, *ONE_TYPE, env=environment, status=1
    )
    scene.check_rerun(*ONE_TYPE)


def test_two_reports_in_one_folder(abs_tree, tmp_path):
    options = ("evaluate", abs_tree, "--out", tmp_path / "out", "--cache", tmp_path / "cache")
    options += ("--localizer=ochiai", "--jobs=1")
    with started_preloaded([BIN / "vfit", *options], ENVIRONMENT) as first:
        wait_until(lambda: (tmp_path / "cache").exists())
        os.kill(first.pid, signal.SIGSTOP)
        assert "another vfit" in vfit(*options, status=2)
        os.kill(first.pid, signal.SIGCONT)
        first.join()
    assert first.exitcode == 0 and (tmp_path / "out/report.html").exists()


def test_an_unprivileged_user_without_cgroups(scene):
    script = (
        'mount -t tmpfs none /sys/fs/cgroup && exec unshare --map-user=1234 --map-group=1234 "$@"'
    )
    plain = ("unshare", "-Urm", "sh", "-c", script, "sh")
    assert "No usable cgroups" in run(*plain, *scene.command, *ONE_TYPE, env=scene.environment)
    assert "limits: rlimits" in next(scene.tree.rglob("*.yml")).read_text()
    assert "all valid" in run(*plain, BIN / "vfit", "validate", scene.tree, "--replay")
    options = ("--out", scene.folder / "report", "--cache", scene.folder / "cache")
    assert "Observed 1 task" in run(*plain, BIN / "vfit", "evaluate", scene.tree, *options)
    scene.check_aftermath()
