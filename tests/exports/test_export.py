"""Archives, their keys and their splits."""

import json
import os
import shutil
import zipfile

import pytest

from tests.support import contents, vfit, vfit_json
from tests.tasks.test_relatives import add_bug, add_pair
from vfit import api
from vfit.exports.archive import write_zip
from vfit.store.index import write_index
from vfit.tasks.manifest import read_manifest

pytestmark = pytest.mark.filterwarnings("ignore:Left out")


def add_pairs(tree, numbers):
    for number in numbers:
        add_pair(tree, f"p{number}", f"f({number}, 0);\n", f"f({number}, 1);\n")
    (tree / "properties").mkdir(exist_ok=True)
    return api.load_tree(tree)


def exported_sides(tasks, out):
    api.export(tasks, out)
    with zipfile.ZipFile(out) as archive:
        bases = json.loads(archive.read("vfit-tasks/manifest.json"))["bases"]
    return {label: base["split"] for label, base in bases.items()}


@pytest.mark.parametrize("suffix", [".tar.gz", ".zip"])
def test_the_same_tasks_give_the_same_bytes(abs_tree, tmp_path, suffix):
    copy = shutil.copytree(abs_tree, tmp_path / "elsewhere")
    for path in copy.rglob("*.c"):
        os.utime(path, (1e9, 1e9))
        path.chmod(0o600)
    for tree, name in (abs_tree, "one"), (copy, "other"):
        api.export(api.load_tree(tree)[:2], tmp_path / f"{name}{suffix}", test_suites=True)
    assert (tmp_path / f"one{suffix}").read_bytes() == (tmp_path / f"other{suffix}").read_bytes()


def test_a_blind_archive_scores_by_its_key_until_a_task_changes(abs_tree, tmp_path):
    tree = shutil.copytree(abs_tree, tmp_path / "tree", ignore=shutil.ignore_patterns(".vfit"))
    assert "--with-siblings" in vfit("export", tree, "--out", tmp_path / "blind.zip", "--blind")
    shutil.unpack_archive(tmp_path / "blind.zip", tmp_path / "there")
    [program] = (tmp_path / "there/vfit-tasks/programs").iterdir()
    key = tmp_path / "blind.zip.key.json"
    [task] = api.load_tree(tree, names=[json.loads(key.read_text())["tasks"][program.name]])
    handed_out = str(contents(tmp_path / "there"))
    assert not any(word in handed_out for word in ("abs_", "abs.c", task.fault.type, "diff"))
    (tmp_path / "tool").mkdir()
    ranking = f"line,score\n{task.fault.truth.lines[0]},1\n"
    (tmp_path / "tool" / f"{program.name}.csv").write_text(ranking)
    score = ("score", tree, "--rankings", tmp_path / "tool")
    assert "--key" in vfit(*score, status=2)
    line = vfit_json(*score, "--key", key)["localizers"]["tool"]["line"]
    assert (line["tasks"], line["top1"]) == (1, 1)
    task.path.write_text(task.path.read_text().replace("lines: [", "lines: [1, ", 1))
    assert f"{task.name} has changed" in vfit(*score, "--key", key, status=2)


@pytest.mark.parametrize(
    ("name", "options"),
    [("a.zip", {}), ("a.tgz", {"blind": True}), ("a.c", {"format": "jsonl"})],
)
def test_an_export_replaces_no_file_of_the_users(name, options, tmp_path):
    tasks = add_pairs(tmp_path / "tree", [1])
    (tmp_path / name).write_text("mine")
    with pytest.raises(api.InputError, match="would replace it"):
        api.export(tasks, tmp_path / name, **options)
    assert (tmp_path / name).read_text() == "mine" and not list(tmp_path.glob("*.json"))


def test_a_key_is_not_replaced_by_another(tmp_path):
    one, other = add_pairs(tmp_path / "tree", [1, 2])
    for _ in range(2):
        api.export([one], out := tmp_path / "out.zip", blind=True)
    out.rename(tmp_path / "sent.zip")
    with pytest.raises(api.InputError, match="is the key of other tasks"):
        api.export([other], out, blind=True)
    assert one.name in (tmp_path / "out.zip.key.json").read_text() and not out.exists()


def test_an_index_replaces_only_its_own_sets_also_in_a_clone(tmp_path):
    add_pairs(tmp_path / "tree", [1])
    write_index(tmp_path / "tree")
    clone = shutil.copytree(tmp_path / "tree", tmp_path / "clone", copy_function=shutil.copyfile)
    add_pairs(clone, [2, 3])
    write_index(clone)
    assert (clone / "sets/headline.set").read_text().count("\n") == 3
    (clone / "sets/train.set").write_text("mine")
    before = contents(clone)
    with pytest.raises(api.InputError, match=r"train\.set: the index would replace it"):
        write_index(clone)
    assert contents(clone) == before


def test_names_that_an_archive_cannot_have(tmp_path):
    with pytest.raises(api.InputError, match=r"ends in \.tar\.gz"):
        api.export(add_pairs(tmp_path / "tree", [1]), tmp_path / "tasks.rar")
    with (tmp_path / "zip").open("wb") as file, pytest.raises(api.InputError, match=r"caf\\xe9"):
        write_zip(file, [(os.fsdecode(b"caf\xe9"), b"")])


def test_a_base_keeps_the_side_on_which_it_was_handed_out(tmp_path):
    sides = {}
    for number in range(12):
        tasks = add_pairs(tree := tmp_path / "tree", [number])
        edition = exported_sides(tasks[number % 3 :], tmp_path / "out.zip")
        assert all(sides.setdefault(label, side) == side for label, side in edition.items())
    write_index(tree)
    assert sides.items() <= read_manifest(tree).split.items()
    assert 2 <= list(sides.values()).count("test") <= 5


def test_a_project_keeps_its_side_when_its_bugs_are_replaced(tmp_path):
    add_bug(tree := tmp_path / "tree", "calc", "a")
    manifest = {"format_version": 1, "bases": {f"calc@{'0' * 40}": {"split": "test"}}, "sha256": {}}
    (tree / "manifest.json").write_text(json.dumps(manifest))
    write_index(tree)
    assert read_manifest(tree).split[f"calc@{'a' * 40}"] == "test"
