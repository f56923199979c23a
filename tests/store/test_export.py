import json
import os
import re
import shutil

import pytest

from tests.support import contents, vfit, vfit_json


@pytest.mark.parametrize("suffix", [".tar.gz", ".zip"])
def test_the_same_tasks_give_the_same_bytes(abs_tree, tmp_path, suffix):
    copy = shutil.copytree(abs_tree, tmp_path / "elsewhere")
    for path in copy.rglob("*.c"):
        os.utime(path, (1e9, 1e9))
        path.chmod(0o600)
    vfit("export", abs_tree, "--out", tmp_path / f"one{suffix}", "--test-suites")
    vfit("export", copy, "--out", tmp_path / f"other{suffix}", "--test-suites")
    assert (tmp_path / f"one{suffix}").read_bytes() == (tmp_path / f"other{suffix}").read_bytes()


def test_a_blind_archive_holds_no_answer_and_scores_by_its_key(abs_tree, tmp_path):
    command = ("export", abs_tree, "--out", tmp_path / "blind.zip", "--blind")
    assert "give each other away" in vfit(*command)
    assert "give each other away" not in vfit(*command, "--one-per-base", "--fault-type", "MIA")
    shutil.unpack_archive(tmp_path / "blind.zip", tmp_path / "there")
    assert not re.search(r"abs[_.]|MIA|fault|lines|diff", str(contents(tmp_path / "there")))
    [program] = (tmp_path / "there/vfit-tasks/programs").iterdir()
    key = tmp_path / "blind.zip.key.json"
    assert json.loads(key.read_text())["tasks"] == {program.name: "abs_MIA_1"}
    (tmp_path / "tool").mkdir()
    (tmp_path / "tool" / f"{program.name}.csv").write_text("line,score\n3,1\n")
    score = ("score", abs_tree, "--rankings", tmp_path / "tool")
    assert "need --key" in vfit(*score, status=2)
    line = vfit_json(*score, "--key", key)["localizers"]["tool"]["line"]
    assert (line["tasks"], line["top1"]) == (1, 1)


def test_an_unknown_kind_of_archive_is_refused(abs_tree, tmp_path):
    assert ".tar.gz" in vfit("export", abs_tree, "--out", tmp_path / "tasks.rar", status=2)


def test_a_key_does_not_fit_a_task_that_changed(abs_tree, tmp_path):
    tree = shutil.copytree(abs_tree, tmp_path / "tree")
    vfit("export", tree, "--out", tmp_path / "a.zip", "--blind")
    [definition] = tree.rglob("abs_MIA_1.yml")
    definition.write_text(definition.read_text().replace("lines: [2, 3]", "lines: [3, 4]"))
    command = ("score", tree, "--rankings", tmp_path, "--key", tmp_path / "a.zip.key.json")
    assert "abs_MIA_1 has changed" in vfit(*command, status=2)
