"""Editions, their checksums and their names, and `vfit diff`."""

import io
import json
import shutil
import tarfile

import pytest

from tests.made_up import write_task
from tests.support import ABS, generate, vfit, vfit_json, write
from vfit import api
from vfit.errors import InputError
from vfit.tasks.manifest import read_manifest
from vfit.tasks.subset import load_tasks


@pytest.fixture
def tree(tmp_path):
    for base in "abc":
        for number in 1, 2:
            write_task(tmp_path / "tree", base, number)
    (tmp_path / "tree/properties").mkdir()
    (tmp_path / "tree/properties/unreach-call.prp").write_text("")
    return tmp_path / "tree"


def file_of(tree, name):
    [found] = tree.glob(f"*/c/*/*/{name}")
    return found


def record_of(tree, tmp_path, **options):
    (rankings := tmp_path / "mine").mkdir(exist_ok=True)
    (rankings / "a_MIA_1.csv").write_text("3\n")
    with pytest.warns(UserWarning):
        return api.score_rankings(tree, [rankings], **options).results.record


def test_the_number_goes_up_only_with_the_tasks(tree, tmp_path):
    first = api.index(tree).edition
    assert first.number == 1 and api.index(tree).edition == first
    assert api.index(shutil.copytree(tree, tmp_path / "copy")).edition == first
    write_task(tree, "d")
    second = api.index(tree).edition
    assert second.number == 2 and second.checksum != first.checksum
    assert api.index(tree, edition=7).edition.number == 7
    with pytest.raises(InputError, match="choose a higher number"):
        api.index(tree, edition=3)


def test_a_report_states_the_edition_and_its_own_tasks(tree, tmp_path):
    edition = api.index(tree).edition
    whole, part = (record_of(tree, tmp_path, subset=api.Subset(names=[n])) for n in ("*", "a_*"))
    assert whole.edition == part.edition == edition
    assert whole.checksum == edition.checksum != part.checksum
    file_of(tree, "b_MIA_1.c").write_text("edited\n" * 10)
    assert str(record_of(tree, tmp_path).edition).endswith("with later changes")


def test_an_archive_of_some_tasks_is_a_part_of_the_edition(tree, tmp_path):
    edition = api.index(tree).edition
    api.export(api.load_tree(tree, names=["a_*"]), tmp_path / "a.zip", witnesses=False)
    shutil.unpack_archive(tmp_path / "a.zip", tmp_path)
    own = api.index(tmp_path / "vfit-tasks").edition
    assert (own.number, own.checksum, own.is_part) == (1, edition.checksum, True)
    card = (tmp_path / "vfit-tasks/README.md").read_text()
    assert "# 2 fault" in card and "Part of edition 1" in card and "2 Apache-2.0" in card
    assert [path.name for path in (tmp_path / "vfit-tasks/fault-types").iterdir()] == ["MIA.yml"]


def test_index_refuses_another_fault_under_a_name_of_any_edition(tree):
    api.index(tree)
    for path in tree.glob("*/c/*/a/a_MIA_1.*"):
        path.unlink()
    api.index(tree)
    write_task(tree, "a", 1)
    file_of(tree, "a_MIA_1.diff").write_text("--- a\n+++ b\n@@ -3 +3 @@\n-other\n+line 3\n")
    with pytest.raises(InputError, match="an earlier edition has another fault"):
        api.index(tree)


def test_a_changed_base_gets_new_names_and_the_old_ones_return_with_it(tmp_path):
    def names(code):
        generate(write(tmp_path / "programs/abs.c", code), "--out", tree, "--fault-type=MIA")
        return {task.name for task in api.load_tree(tree)}

    tree = tmp_path / "tree"
    published = names(ABS)
    api.index(tree)
    api.export(api.load_tree(tree), tmp_path / "first.tar.gz", witnesses=False)
    assert published.isdisjoint(changed := names(f"int unused;\n{ABS}")) and changed
    assert read_manifest(tree).edition.is_changed
    listed = vfit("diff", tmp_path / "first.tar.gz", tree)
    assert f"added   {min(changed)}" in listed and f"removed {min(published)}" in listed
    assert names(ABS) == published and not api.diff(tmp_path / "first.tar.gz", tree)
    assert str(read_manifest(tree).edition).endswith(")")
    shutil.unpack_archive(tmp_path / "first.tar.gz", tmp_path)
    card = (tmp_path / "vfit-tasks/README.md").read_text()
    assert "vfit generate abs.c --out TREE" in card and "--fault-type MIA" in card
    assert "- cbmc " in card and str(tmp_path) not in card


def test_diff_names_each_kind_of_change(tree, tmp_path):
    api.index(tree)
    new = shutil.copytree(tree, tmp_path / "new")
    write_task(new, "d")
    file_of(new, "a_MIA_2.yml").unlink()
    write_task(new, "b", 1, lines=(4,))
    file_of(new, "b_MIA_2.diff").write_text("--- a\n+++ b\n@@ -3 +3 @@\n-other\n+line 3\n")
    manifest = json.loads((new / "manifest.json").read_text())
    side = {"train": "test", "test": "train"}[manifest["bases"]["made/c.yml"]["split"]]
    manifest["bases"]["made/c.yml"]["split"] = side
    (new / "manifest.json").write_text(json.dumps(manifest))
    found = vfit_json("diff", tree, new)
    assert (found["added"], found["removed"]) == (["d_MIA_1"], ["a_MIA_2"])
    assert found["changed"] == {"b_MIA_1": ["truth"], "b_MIA_2": ["fault"]}
    assert found["moved"] == {"c_MIA_1": side, "c_MIA_2": side}


@pytest.mark.parametrize(("name", "message"), [("../up", "outside"), ("top/a", "not a tree")])
def test_an_archive_that_is_no_tree_is_refused(tree, tmp_path, name, message):
    with tarfile.open(tmp_path / "bad.tar.gz", "w:gz") as archive:
        archive.addfile(tarfile.TarInfo(name), io.BytesIO())
    with pytest.raises(InputError, match=f"bad.tar.gz: .*{message}"):
        api.diff(tmp_path / "bad.tar.gz", tree)
    (tmp_path / "cut.zip").write_text("PK")
    with pytest.raises(InputError, match="nor a whole archive"):
        api.diff(tree, tmp_path / "cut.zip")


def test_a_sample_is_spread_over_the_families_and_grows_with_its_size(tree):
    def sample(size, seed=0):
        return {task.name for task in load_tasks(tree, api.Subset(sample=size, seed=seed))}

    for number in range(3, 20):
        write_task(tree, "a", number)
    write_task(tree, "lacking", labels=["no-passing-test"])
    assert sorted(name[0] for name in sample(6)) == list("aabbcc")
    assert sample(2) < sample(3) < sample(9) != sample(9, seed=1)
    assert sample(24) - sample(23) == {"lacking_MIA_1"} and len(sample(99)) == 24
