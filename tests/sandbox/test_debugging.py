import re
from pathlib import Path

from tests.project.support import SIGN, write_project
from tests.support import ENVIRONMENT, vfit


def test_a_failed_build_can_be_looked_into(tmp_path):
    build = "cc -c sign.c; echo an error; echo its cause is $KEY; exit 2"
    described = {"sources": "sign.c", "build": build, "tests": {"commands": ["true"]}}
    project = write_project(tmp_path / "project", {"sign.c": SIGN}, **described)
    (tmp_path / "temporary").mkdir()
    environment = ENVIRONMENT | {"KEY": "a-made-up-key", "TMPDIR": str(tmp_path / "temporary")}
    options = "--command-log", tmp_path / "log", "--keep-builds", "--allow-env", "KEY"
    said = vfit("--verbose", "localize", project, *options, status=2, env=environment)
    assert "an error\n" in said and "its cause is $KEY\n" in said
    assert re.search(r"\$ cd \S+ && sh -ec 'cc -c sign.c;", said) and "sh: status 2 after" in said
    assert re.search(r"\$ \S*clang", said), "a command outside the sandbox"
    log = (tmp_path / "log").read_text()
    assert "  its cause is $KEY\n" in log and "a-made-up-key" not in log + said
    kept = Path(re.search("the builds are kept in (.*)", said)[1])
    assert list(kept.rglob("sign.o")) and list(tmp_path.glob("temporary/*")) == [kept]


def test_the_log_goes_into_no_other_file(tmp_path):
    (tmp_path / "notes").write_text("mine\n")
    assert "is no such log" in vfit("faults", "--command-log", tmp_path / "notes", status=2)
    assert (tmp_path / "notes").read_text() == "mine\n"
