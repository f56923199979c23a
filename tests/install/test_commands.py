"""The commands that `vfit doctor` gives."""

import os
import shlex
import sys
import tomllib

import pytest

from tests.support import BIN, ENVIRONMENT, ROOT, run, vfit
from vfit.install.distributions import Need, distribution_of
from vfit.install.plan import Plan, pip_command

SCRIPT = ROOT / "vfit/install/install-cbmc.sh"
FETCH = f"bash {SCRIPT} {sys.prefix}"
APT = "sudo apt-get update && sudo apt-get install --no-install-recommends"


@pytest.mark.parametrize(
    ("release", "command"),
    [
        ("ID=debian VERSION_ID=11", f"{APT} libclang-rt-16-dev gcc-multilib && {FETCH}"),
        ("ID=debian VERSION_ID=12", f"{APT} libclang-rt-dev gcc-multilib && {FETCH}"),
        ("ID=debian VERSION_ID=13", f"{APT} libclang-rt-dev gcc-multilib cbmc"),
        ("ID=debian VERSION_CODENAME=forky", f"{APT} libclang-rt-dev gcc-multilib cbmc"),
        ("ID=ubuntu VERSION_ID=22.04", f"{APT} clang gcc-multilib && {FETCH}"),
        ("ID=ubuntu VERSION_ID=24.04", f"{APT} libclang-rt-dev gcc-multilib && {FETCH}"),
        (
            "ID=linuxmint ID_LIKE='ubuntu debian' VERSION_ID=21.3 UBUNTU_CODENAME=jammy",
            f"{APT} clang gcc-multilib && {FETCH}",
        ),
        (
            "ID=fedora VERSION_ID=43",
            "sudo dnf install compiler-rt compiler-rt.i686 glibc-static glibc-static.i686 "
            "libgcc.i686 cbmc",
        ),
        (
            "ID=manjaro ID_LIKE=arch",
            "sudo pacman -S --needed compiler-rt lib32-glibc lib32-gcc-libs"
            " && yay -S --needed cbmc",
        ),
        ("ID=alpine VERSION_ID=3.20", ""),
        ("", ""),
    ],
)
def test_the_command_for_a_distribution(release, command, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    needs = [Need.RUNTIMES, Need.CBMC]
    plan = Plan(distribution_of(dict(each.split("=") for each in shlex.split(release))), needs)
    assert (plan.command, plan.by_hand) == (command, [] if command else needs)


def test_root_needs_no_sudo_and_debian_11_a_newer_clang(monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    plan = Plan(distribution_of({"ID": "debian", "VERSION_ID": "11"}), [Need.CLANG])
    assert plan.command == (
        "apt-get update && apt-get install --no-install-recommends clang-16"
        f" && ln -sf /usr/bin/clang-16 {BIN}/clang"
    )


@pytest.mark.parametrize("extra", ["cluster", "esbmc", "learn"])
def test_pip_is_given_the_packages_of_an_extra_and_not_vfit(extra):
    def bounds(packages):  # the metadata sorts them anew
        return [sorted(each) for each in packages]

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    words = shlex.split(pip_command(extra))
    assert words[:4] == [sys.executable, "-m", "pip", "install"]
    assert bounds(words[4:]) == bounds(project["optional-dependencies"][extra])


def test_an_old_cbmc_on_path_is_pointed_out(tmp_path):
    for folder, version in (tmp_path, "5.95.1"), (tmp_path / "prefix/bin", "6.6.0"):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "cbmc").write_text(f"#!/bin/sh\necho '{version} (cbmc-{version})'\n")
        (folder / "cbmc").chmod(0o755)
    environment = {**ENVIRONMENT, "PATH": f"{tmp_path}:{ENVIRONMENT['PATH']}"}
    said = run("bash", SCRIPT, tmp_path / "prefix", env=environment)
    assert f"takes the older {tmp_path}/cbmc" in said
    output = vfit("doctor", env=environment)
    assert "weak    cbmc          5.95.1" in output and "To get CBMC 6:" in output


def test_a_download_with_another_checksum_is_not_installed(tmp_path):
    (tmp_path / "apt-helper").write_text('#!/bin/bash\necho altered >"${@: -1}"\n')
    (tmp_path / "cbmc").write_text("#!/bin/sh\necho 5.95.1\n")
    for name in "apt-helper", "cbmc":
        (tmp_path / name).chmod(0o755)
    (tmp_path / "release").write_text("ID=ubuntu\n")
    environment = {"PATH": f"{tmp_path}:{os.defpath}", "OS_RELEASE": str(tmp_path / "release")}
    said = run("bash", SCRIPT, tmp_path / "prefix", env=environment, status=1)
    assert "does not have the expected SHA-256" in said
    assert not [path for path in (tmp_path / "prefix").rglob("*") if path.is_file()]
