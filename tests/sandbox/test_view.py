"""What a task's code can see. Each canary is a file or a variable that the test itself makes."""

import os
import sys

import pytest

from tests.project.support import SIGN, write_project
from tests.sandbox.support import LIMITS
from tests.support import ABS, BIN, ENVIRONMENT, HEAD, run, source, vfit
from vfit.runners.single_file.replay import Replayer
from vfit.runners.single_file.server import BuildFailed
from vfit.sandbox import view
from vfit.sandbox.sandbox import Command
from vfit.tasks.source import DataModel, Source
from vfit.verify.verifier import Configuration, Verifier

WITHOUT_NAMESPACES = (
    *("unshare", "-Ur", "sh", "-c"),
    'echo 0 >/proc/sys/user/max_user_namespaces && exec "$@"',  # in its own namespace only
    "sh",
)


def file(path, text="canary\n", mode=0o644):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(mode)
    return path


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("CANARY", "canary")
    return file(tmp_path / "home/secret").parent


@pytest.fixture
def sh(tmp_path, machine):
    def output(script):
        (folder := tmp_path / "run").mkdir(exist_ok=True)
        return machine.sandbox.run(Command(["sh", "-c", script], folder, LIMITS)).output.decode()

    return output


def test_only_the_system_is_there(home, sh, monkeypatch):
    monkeypatch.setenv("PATH", "/usr/bin:/bin")
    system = "bin dev etc gnu lib lib32 lib64 libx32 nix opt proc run sbin snap sys tmp usr var"
    assert set(sh("ls -A /").split()) <= set(system.split())
    assert sh("find /var /run -type f; find /dev -type b") == ""
    assert "canary" not in sh(f"cat {home}/secret /proc/*/environ /proc/*/root{home}/secret; env")
    assert sh("echo a >/tmp/a && cat /tmp/a /dev/null; test -w /usr || echo b") == "a\nb\n"


def test_the_users_folders_stay_hidden_within_the_system(home, tmp_path, sh, monkeypatch):
    monkeypatch.setattr(view, "_SYSTEM", (*view._SYSTEM, str(tmp_path)))
    monkeypatch.setattr(view, "_private", set())
    view.keep_private(file(tmp_path / "tree/answer").parent)
    monkeypatch.chdir(file(tmp_path / "working/notes").parent)
    file(tmp_path / "library/header", "public\n")
    assert sh(f"cat {tmp_path}/[htwl]*/*") == "public\n"


def test_toolchains_in_the_home_folder_work_and_show_nothing_else(home, sh, monkeypatch):
    reads = '#!/bin/sh\ncat "$(dirname "$(readlink -f "$0")")/../share/word"\n'
    for prefix in "conda", ".local/pipx/tool", ".pyenv/versions/1":
        name = prefix.strip(".").partition("/")[0]
        file(home / prefix / "bin" / f"from-{name}", reads, 0o755)
        file(home / prefix / "share/word", f"{name}\n")
    file(home / ".pyenv/shims/shim", f"#!/bin/sh\n{home}/.pyenv/versions/1/bin/from-pyenv", 0o755)
    file(home / "own", "#!/bin/sh\necho own", 0o755)
    (home / ".local/bin").mkdir()
    (home / ".local/bin/linked").symlink_to(home / ".local/pipx/tool/bin/from-local")
    (home / "current").symlink_to("conda")
    for name in "conda/.condarc", ".local/share/keyring":
        file(home / name)
    run(sys.executable, "-m", "venv", "--without-pip", home / "venv")
    folders = [
        home / name for name in ("venv/bin", "current/bin", ".local/bin", ".pyenv/shims", "")
    ]
    monkeypatch.setenv("PATH", ":".join([*map(str, folders), os.defpath]))
    said = sh("from-conda; linked; shim; own; python3 -c 'import sys; print(sys.prefix)'")
    assert said.split() == ["conda", "local", "pyenv", "own", f"{home}/venv"]
    assert sh(f"grep -rl canary {home}") == ""


def test_the_user_can_allow_a_file_and_a_variable(home, sh, monkeypatch):
    monkeypatch.setenv("VFIT_ALLOW_READ", str(file(home / "allowed", "allowed\n")))
    monkeypatch.setenv("VFIT_ALLOW_ENV", "CANARY")
    said = sh(f"cat {home}/*; echo $CANARY; {{ echo >{home}/allowed; }} 2>/dev/null || echo kept")
    assert said.split() == ["allowed", "canary", "kept"]


def test_a_single_file_cannot_build_a_file_in(home, machine):
    text = f'{HEAD}\n__asm__(".incbin \\"{home}/secret\\"");\nint main(void) {{ return 0; }}\n'
    with (
        pytest.raises(BuildFailed, match="incbin"),
        Replayer(Source(text.encode(), DataModel.LP64), machine) as replayer,
    ):
        replayer.outcome(())


def test_a_verifier_sees_its_own_files_only(home, machine):
    script = f'#!/bin/sh\ncat "$(dirname "$0")/../config/own" {home}/secret; env'
    file(home / "tool/bin/cpachecker", script.replace("\n", '\n[ "$1" = -help ] && exit\n'), 0o755)
    file(home / "tool/config/own", "own configuration\n")
    verifier = Verifier(Configuration("other", "cpachecker", directory=str(home / "tool")))
    log = verifier.check(source(ABS), LIMITS, machine.sandbox).log
    assert "own configuration" in log and "canary" not in log


@pytest.fixture
def reaching_out(home):
    """A project that reads a sibling folder, a link that leads out and a folder of the home."""
    for name in "code/sibling/a.h", "linked/b.h", "deps/c.h":
        file(home / name, "\n")
    main = "".join(f'#include "{name}.h"\n' for name in "abc") + "int main(void) { return 1; }\n"
    project = write_project(
        home / "code/project",
        {"sign.c": SIGN, "main.c": main},
        sources="sign.c",
        build=f"cc -I../sibling -Ivendor -I{home}/deps main.c sign.c -o check",
        tests={"commands": ["./check"]},
    )
    (project / "vendor").symlink_to(home / "linked")
    return project


def test_a_project_is_told_what_it_misses_and_gets_what_the_user_allows(home, reaching_out):
    said = vfit("init", reaching_out, "--check", status=2)
    needed = [home / name for name in ("code/sibling", "linked", "deps")]
    assert "the build fails" in said
    assert all(f"--allow-read {path}\n" in said for path in needed), said
    first, *others = (f"--allow-read={path}" for path in needed)
    assert "hidden" not in vfit(first, "init", reaching_out, "--check", *others)


def test_without_a_container_a_tree_runs_only_if_the_user_says_so(abs_tree, tmp_path):
    command = (*WITHOUT_NAMESPACES, BIN / "vfit")
    assert "all valid" in run(*command, "validate", abs_tree)
    assert "add --allow-no-container" in run(*command, "validate", abs_tree, "--replay", status=2)
    task = next(abs_tree.glob("*/c/*/*/*.yml"))
    environment = ENVIRONMENT | {"XDG_CACHE_HOME": str(tmp_path)}
    assert "add --allow-no-container" in run(*command, "localize", task, env=environment, status=2)
    assert "with your rights" in run(*command, "replay", task, "--allow-no-container")
