"""A real scheduler and workers on 127.0.0.1, over TLS. The client's files are hidden from them."""

import json
import os
import shutil
import signal
import subprocess
from contextlib import ExitStack, contextmanager

import pytest

from tests.support import (
    BIN,
    ENDLESS,
    ENVIRONMENT,
    ROOT,
    contents,
    generate,
    processes_mentioning,
    run,
    vfit,
    wait_until,
    write,
)

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
HIDING = ("unshare", "-Urm", "sh", "-c", 'mount -t tmpfs none "$0" && exec "$@"')


class Cluster:
    def __init__(self, folder, stack):
        self.folder, self.files, self._stack = folder, folder / "client", stack
        self.files.mkdir()
        key = folder / "key.pem"
        curve = ("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes")
        run("openssl", "req", "-x509", *curve, "-subj", "/CN=vfit", "-keyout", key, "-out", key)
        names = ("CA_FILE", "CLIENT__CERT", "SCHEDULER__CERT", "WORKER__CERT")
        self._tls = {f"DASK_DISTRIBUTED__COMM__TLS__{name}": str(key) for name in names}
        announced = folder / "scheduler.json"
        options = ("--protocol", "tls", "--port", "0", "--scheduler-file", announced)
        stack.enter_context(self._running(BIN / "dask", "scheduler", *LOOPBACK, *options))
        wait_until(lambda: announced.exists() and announced.read_text().endswith("}"))
        self.address = json.loads(announced.read_text())["address"]

    @contextmanager
    def worker(self, name, **variables):
        (scratch := self.folder / name).mkdir()
        options = ("--protocol", "tls", "--no-nanny", "--nthreads", "1", *LOOPBACK)
        command = (*HIDING, self.files, BIN / "dask", "worker", self.address, *options)
        variables |= {"TMPDIR": str(scratch), "DASK_TEMPORARY_DIRECTORY": str(self.folder)}
        with self._running(*command, log=f"{name}.log", **variables) as process:
            wait_until(lambda: "Registered to" in (self.folder / f"{name}.log").read_text())
            yield process

    def is_verifying(self, name):
        own = processes_mentioning(str(self.folder / name))
        return bool(set(own) & set(processes_mentioning("vfit.verify.drivers")))

    def is_clean(self, name):
        own = set(processes_mentioning(str(self.folder / name)))
        others = own - set(processes_mentioning("--no-nanny"))
        return not others and not list((self.folder / name).iterdir())

    @contextmanager
    def client(self, *arguments):
        command = (BIN / "vfit", *arguments, "--scheduler", self.address)
        with self._running(*command, log="client.log") as process:
            yield process

    def vfit(self, *arguments, **options):
        return vfit(*arguments, "--scheduler", self.address, variables=self._tls, **options)

    @contextmanager
    def _running(self, *command, log="scheduler.log", **variables):
        with (self.folder / log).open("w") as file:
            environment = ENVIRONMENT | self._tls | variables
            process = subprocess.Popen(
                command, env=environment, stdout=file, stderr=file, cwd=self.folder
            )
        try:
            yield process
        finally:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        found = Cluster(tmp_path_factory.mktemp("cluster"), stack)
        stack.enter_context(found.worker("steady"))
        yield found


def test_one_base_on_two_workers_of_which_one_is_killed(cluster, abs_tree):
    base, tree = write(cluster.files / "examples" / "abs.c"), cluster.files / "tree"
    command = ("generate", base, "--out", tree, "--verifier", "cbmc", "--spread-after", "0")
    with cluster.worker("doomed") as doomed, cluster.client(*command) as client:
        journal = tree / ".vfit/journal.jsonl"
        wait_until(lambda: journal.exists() and '"candidate"' in journal.read_text())
        # The first job has ended, so the two are at work on shares of the one base.
        wait_until(lambda: not cluster.is_clean("doomed") and not cluster.is_clean("steady"))
        os.kill(doomed.pid, signal.SIGKILL)
        assert client.wait() == 0, (cluster.folder / "client.log").read_text()
    assert contents(tree) == contents(abs_tree)
    assert journal.read_text().count('"kind": "candidate"') == 4
    wait_until(lambda: cluster.is_clean("doomed") and cluster.is_clean("steady"), 15)


def test_projects_and_programs_travel_with_their_jobs(cluster, abs_tree):
    tree = shutil.copytree(abs_tree, cluster.files / "mixed")
    project = shutil.copytree(ROOT / "examples/intervals", cluster.files / "intervals")
    assert "Kept 1 task" in cluster.vfit("generate", project, "--out", tree, "--max-tasks", 1)
    options = ("evaluate", tree, "--name=abs_MIA_1", "--name=intervals*", "--line-ratio=0.2")
    options += ("--localizer=muse", "--write-rankings")
    remote, local = cluster.files / "remote", cluster.files / "local"
    assert "Observed 2 tasks" in cluster.vfit(*options, "--out", remote, "--cache", remote)
    assert "Observed 2 tasks" in vfit(*options, "--out", local, "--cache", local)
    one, other = (
        {p.name: p.read_bytes() for p in f.glob("rankings/*/*.csv")} for f in (remote, local)
    )
    assert one == other and len(one) == 2
    assert len(list(remote.glob("*.npz"))) == 2


def test_a_killed_client_leaves_nothing_running(cluster):
    base = write(cluster.files / "endless.c", ENDLESS)
    with cluster.client("generate", base, "--out", cluster.files / "endless", "--verifier=cbmc"):
        wait_until(lambda: cluster.is_verifying("steady"))
    wait_until(lambda: cluster.is_clean("steady"), 15)


def test_a_worker_with_another_tool_is_refused_before_any_work(cluster, tmp_path):
    (tmp_path / "cbmc").write_text("#!/bin/sh\necho 5.12\n")
    (tmp_path / "cbmc").chmod(0o755)
    base, tree = write(cluster.files / "abs.c"), cluster.files / "never"
    with cluster.worker("old", PATH=f"{tmp_path}:{ENVIRONMENT['PATH']}"):
        output = cluster.vfit("generate", base, "--out", tree, "--verifier", "cbmc", status=2)
    assert output.count("cannot take part: cbmc is 5.12 there, and 6.") == 1
    assert not tree.exists()


def test_an_address_that_is_none(tmp_path):
    options = ("--out", tmp_path / "tree", "--scheduler", "nonsense://127.0.0.1:1")
    assert "cannot connect" in generate(write(tmp_path / "abs.c"), *options, status=2)
    (tmp_path / "empty.yml").touch()
    assert "the file is empty" in generate(tmp_path / "empty.yml", *options, status=2)
