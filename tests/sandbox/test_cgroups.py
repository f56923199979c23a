"""BenchExec's code for cgroups v2 on made-up folders, and its remedies in vfit's warnings."""

import errno
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from benchexec import cgroups, cgroupsv2, container, systeminfo, util

from tests.support import run
from vfit.sandbox import cgroups as own
from vfit.sandbox.sandbox import detect_enforcement


class Hierarchy:
    """Does what the kernel would: fills a new cgroup, and keeps each process in one."""

    def __init__(self, root):
        self.root, self.scope = root, root / "scope"
        self._fill(root)
        self.scope.mkdir()
        self._fill(self.scope)

    def _fill(self, folder):
        (folder / "cgroup.controllers").write_text("cpu memory pids\n")
        (folder / "cgroup.procs").touch()
        return folder

    def mkdtemp(self, **options):
        return self._fill(Path(tempfile.mkdtemp(**options)))

    def members(self, folder):
        return set(map(int, (folder / "cgroup.procs").read_text().split()))

    def cgroup_of(self, pid):
        folders = (each.parent for each in self.root.rglob("cgroup.procs"))
        return next(folder for folder in folders if pid in self.members(folder))

    def move(self, pid, target):
        for file in self.root.rglob("cgroup.procs"):
            kept = self.members(file.parent) - {pid} | ({pid} if file.parent == target else set())
            file.write_text("".join(f"{each}\n" for each in kept))


@pytest.fixture
def v2(tmp_path, monkeypatch):
    made = Hierarchy(tmp_path)
    made.move(os.getpid(), made.scope)
    monkeypatch.setattr(cgroups, "_get_cgroup_version", lambda: 2)
    monkeypatch.setattr(cgroupsv2, "_find_cgroup_mount", lambda: tmp_path)
    monkeypatch.setattr(cgroupsv2, "_find_own_cgroups", lambda: made.cgroup_of(os.getpid()))
    monkeypatch.setattr(cgroupsv2, "_usable_cgroup", None)
    monkeypatch.setattr(cgroupsv2, "tempfile", made)
    monkeypatch.setattr(cgroupsv2.CgroupsV2, "add_task", lambda to, pid: made.move(pid, to.path))
    monkeypatch.setitem(sys.modules, "pystemd", None)
    monkeypatch.setitem(sys.modules, "pystemd.dbuslib", None)
    own._prepare.cache_clear()
    yield made
    own._prepare.cache_clear()


def test_the_first_process_takes_its_children_along(v2):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as child:
        v2.move(child.pid, v2.scope)
        assert own.prepare_cgroup() == ""
    assert cgroups.Cgroups.initialize().path == v2.scope and own.cgroups_remedy() == ""
    assert v2.members(v2.scope) == set()
    assert v2.members(v2.cgroup_of(os.getpid())) == {os.getpid(), child.pid}
    assert (v2.scope / "cgroup.subtree_control").read_text() == "+cpu +memory +pids"


def test_a_job_of_a_dask_worker_uses_the_workers_cgroup(v2):
    own.prepare_cgroup()
    v2.move(os.getppid(), v2.cgroup_of(os.getpid()))
    cgroupsv2._usable_cgroup = None  # as in a new process
    own._prepare.cache_clear()
    assert cgroups.Cgroups.initialize().path is None
    own.prepare_cgroup()
    assert cgroups.Cgroups.initialize().path == v2.scope
    assert len([each for each in v2.scope.rglob("*") if each.is_dir()]) == 1


def test_a_cgroup_that_is_shared_with_make_gives_the_remedy(v2, monkeypatch):
    v2.move(os.getppid(), v2.scope)
    monkeypatch.setattr(systeminfo, "has_systemd", lambda: True)
    monkeypatch.setattr(os, "statvfs", lambda _: SimpleNamespace(f_flag=0))
    (shortfall,) = detect_enforcement.__wrapped__().shortfalls
    assert "systemd-run --user --scope --slice=benchexec -p Delegate=yes" in shortfall
    assert v2.members(v2.scope) == {os.getpid(), os.getppid()}


def test_an_error_of_systemd_leaves_the_container(v2, monkeypatch):
    def refuse():
        raise RuntimeError("no reply")

    v2.move(os.getppid(), v2.scope)
    monkeypatch.setattr(cgroupsv2, "_create_systemd_scope_for_us", refuse)
    enforcement = detect_enforcement.__wrapped__()
    assert enforcement.name == "rlimits+container" and "no reply" in enforcement.shortfalls[0]


def test_the_remedy_for_apparmor_comes_out_of_the_container(monkeypatch):
    def refuse(_):
        raise OSError(errno.EPERM, "Operation not permitted")

    read = util.try_read_file
    monkeypatch.setattr(container, "activate_network_interface", refuse)
    monkeypatch.setattr(util, "try_read_file", lambda *p: "1" if "apparmor" in p[0] else read(*p))
    shortfall = detect_enforcement.__wrapped__().shortfalls[-1]
    assert shortfall.count("sysctl -w kernel.apparmor_restrict_unprivileged_userns=0") == 1


def test_the_remedy_for_a_kernel_that_allows_no_more_namespaces():
    """The setting belongs to the test's own user namespace."""
    script = 'echo 0 >/proc/sys/user/max_user_namespaces && exec "$0" -c "$1"'
    code = "from vfit.sandbox.sandbox import *; print(detect_enforcement().shortfalls)"
    said = run("unshare", "-Ur", "sh", "-c", script, sys.executable, code)
    assert "sysctl -w user.max_user_namespaces=10000" in said
