"""A run that a wall-clock limit ends is counted, so that its outcome is not taken as final."""

from dataclasses import replace

from tests.support import source
from vfit.runners.project.shell import Shell, install_toolchain
from vfit.runners.single_file.replay import Replayer
from vfit.sandbox.limits import Limits
from vfit.sandbox.sandbox import Command, Sandbox


def test_a_command(machine, tmp_path, monkeypatch):
    sandbox = Sandbox(machine.sandbox.enforcement)
    for program, wall_seconds, expected in ("true", 60, 0), ("sleep 60", 1, 1):
        monkeypatch.setattr(sandbox, "_wall_seconds", lambda _, seconds=wall_seconds: seconds)
        sandbox.run(Command(program.split(), tmp_path, Limits(9, 2**30)))
        assert sandbox.wall_timeouts == expected


def test_a_projects_command(machine, tmp_path):
    sandbox = Sandbox(machine.sandbox.enforcement)
    install_toolchain(tmp_path, sanitizes=False)
    shell = Shell(sandbox, tmp_path, {})
    shell.run(["false"], tmp_path, 60)
    shell.run(["sleep", "60"], tmp_path, 0.1)
    shell.close()
    assert sandbox.wall_timeouts == 1


def test_a_single_file(machine):
    sandbox = Sandbox(machine.sandbox.enforcement)
    waits = source("int pause(void); int main(void) { return pause(); }")
    with Replayer(waits, replace(machine, sandbox=sandbox, wall_seconds=1)) as replayer:
        replayer.outcome(())
    assert sandbox.wall_timeouts >= 1
