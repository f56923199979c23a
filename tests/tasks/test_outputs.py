"""The guard of all outputs."""

import errno
import os
import signal
import sys

import pytest

from tests.support import contents, run
from vfit.errors import InputError
from vfit.tasks import outputs


@pytest.fixture(params=["extended attributes", "none"], autouse=True)
def file_system(request, monkeypatch):
    def unsupported(*_):
        raise OSError(errno.ENOTSUP, "not supported")

    if request.param == "none":
        monkeypatch.setattr(os, "setxattr", unsupported)


def test_a_command_replaces_its_own_output(tmp_path):
    (path := tmp_path / "out").touch()  # as mktemp leaves it
    for content in b"one", b"two":
        outputs.claim_file("report", path)
        outputs.write_file("report", path, content)
        assert contents(tmp_path) == {"out": content}


@pytest.mark.parametrize("whose", ["the user's", "edited", "a copy", "another command's"])
def test_any_other_file_stays(whose, tmp_path):
    path = tmp_path / "out"
    if whose == "a copy":
        outputs.write_file("report", tmp_path / "first", b"old")
        path.write_bytes(b"old")
    elif whose != "the user's":
        outputs.write_file("report" if whose == "edited" else "model", path, b"old")
    if whose in ("the user's", "edited"):
        path.write_bytes(b"mine")
    before = contents(tmp_path)
    for attempt in (
        lambda: outputs.claim_file("report", path),
        lambda: outputs.claim_folder("report", tmp_path, ["out"]),
        lambda: outputs.write_file("report", path, b"new"),
        lambda: outputs.write_into("report", tmp_path, {"other": b"new", "out": b"new"}),
    ):
        with pytest.raises(InputError, match="out: the report would replace it"):
            attempt()
    outputs.write_into("report", tmp_path, {}, obsolete=["out"])
    outputs.write_file("report", path, before["out"])  # equal content loses nothing
    assert contents(tmp_path) == before


def test_obsolete_files_go_and_links_are_the_users(tmp_path):
    outputs.write_into("report", tmp_path, {"plots/a": b"a", "b": b"b"})
    outputs.write_into("report", tmp_path, {"b": b"c"}, obsolete=["plots/a", "b", "never"])
    assert contents(tmp_path) == {"b": b"c"}
    (tmp_path / "link").symlink_to("b")
    for name, message in ("link", "link: the report would"), ("b/c", "needs a folder"):
        with pytest.raises(InputError, match=message):
            outputs.write_into("report", tmp_path, {name: b"new"})
    outputs.write_file("report", tmp_path / "link", b"named")
    assert (tmp_path / "link").is_symlink() and (tmp_path / "b").read_bytes() == b"named"


def test_the_next_run_removes_what_a_kill_left_and_not_what_is_being_written(tmp_path):
    killed = (
        "import os, pathlib; from vfit.tasks.outputs import writing_file\n"
        "with writing_file('archive', pathlib.Path('killed')): os.kill(os.getpid(), 9)"
    )
    run(sys.executable, "-c", killed, cwd=tmp_path, status=-signal.SIGKILL)
    assert len(list(tmp_path.iterdir())) == 1
    with outputs.writing_file("archive", tmp_path / "slow") as file:
        outputs.write_new_folder(tmp_path / "quick", [("a", b"a")])
        file.write(b"b")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["quick", "slow"]
    assert contents(tmp_path) == {"quick/a": b"a", "slow": b"b"}
