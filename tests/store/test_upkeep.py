"""Running `generate` again on a published tree."""

import hashlib
import json
import re
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import ABS, contents, generate, vfit, write
from vfit.store.split import split_bases

MIA = ("--fault-type", "MIA")


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("upkeep")
    for name, bound in ("one", "101"), ("two", "102"):
        write(folder / f"bases/toys/{name}.c", ABS.replace("100", bound))
    (folder / "bases/toys/LICENSE.txt").write_text("Use it freely.")
    (folder / "bases/COPYING").symlink_to("nowhere/GPL.txt")
    generate(folder / "bases", "--out", folder / "tree", *MIA)
    vfit("index", folder / "tree")
    return folder


@pytest.fixture
def clone(made, tmp_path):
    return shutil.copytree(
        made, tmp_path / "clone", symlinks=True, ignore=shutil.ignore_patterns(".vfit")
    )


def again(clone, *options):
    return generate(clone / "bases", "--out", clone / "tree", *MIA, *options)


def names(clone):
    return sorted(path.stem for path in clone.glob("tree/*/c/*/*/*.yml"))


def changed_task(clone):
    """The edition has given the name two_MIA_1 to a fault of the earlier program."""
    digest = hashlib.sha256((clone / "bases/toys/two.c").read_bytes()).hexdigest()
    return f"two+{digest[:8]}_MIA_1"


def test_only_new_and_changed_bases_are_done(clone):
    before = contents(clone / "tree")
    write(clone / "bases/toys/two.c", "\n" + ABS)
    write(clone / "bases/toys/three.c", ABS.replace("100", "103"))
    assert "toys/two.c: set aside" in again(clone)
    after = contents(clone / "tree")
    assert names(clone) == ["one_MIA_1", "three_MIA_1", changed_task(clone)]
    assert {
        name.split("/")[-2] for name in before if before[name] != after.get(name) and "MIA/" in name
    } == {"two"}
    logs = {path.stem: path.read_text() for path in (clone / "tree/.vfit/logs").iterdir()}
    assert "CBMC" not in logs["one"] and "CBMC" in logs["three"]
    assert b"three_MIA_1.yml" in after["sets/type-MIA.set"]
    assert "all valid" in vfit("validate", clone / "tree")


def test_a_gone_base_is_reported_and_pruned_on_request(clone):
    (clone / "bases/toys/two.c").unlink()
    assert "toys/two.c: is gone; --prune removes its 1 task" in again(clone)
    assert names(clone) == ["one_MIA_1", "two_MIA_1"]
    assert "toys/two.c: is gone; pruned 1 task" in again(clone, "--prune")
    assert (
        names(clone) == ["one_MIA_1"] and "two_" not in (clone / "tree/manifest.json").read_text()
    )
    assert "all valid" in vfit("validate", clone / "tree")
    sides = re.search(r"(\d+) bases? to train on, and (\d+)", vfit("index", clone / "tree"))
    assert sum(map(int, sides.groups())) == 1


def test_a_base_that_is_only_not_named_is_not_gone(clone):
    generate(clone / "bases/toys/one.c", "--out", clone / "tree", *MIA, "--prune")
    assert names(clone) == ["one_MIA_1", "two_MIA_1"]


def test_generate_does_not_vouch_for_a_damaged_file(clone):
    [tests] = clone.rglob("one_MIA_1.tests.json")
    tests.write_text(tests.read_text() + "\n")
    again(clone)
    assert "one_MIA_1.tests.json: does not have the manifest's checksum" in vfit(
        "validate", clone / "tree", status=1
    )
    assert "checksum" in vfit("export", clone / "tree", "--out", clone / "a.zip", status=2)


def test_a_manifest_cannot_name_files_outside_the_tree(clone):
    manifest = json.loads((clone / "tree/manifest.json").read_text())
    manifest["sha256"]["sets/../../bases/toys/one.c"] = "0"
    (clone / "tree/manifest.json").write_text(json.dumps(manifest))
    assert "manifest.json: sha256" in vfit("index", clone / "tree", status=2)
    assert (clone / "bases/toys/one.c").exists()


def test_licences_travel_with_the_tasks(made):
    found = {path.name[9:]: path.read_text() for path in (made / "tree/licenses/toys").iterdir()}
    assert found["LICENSE.txt"] == "Use it freely." and "GPL.txt" in found["MISSING-COPYING"]


BASES = st.dictionaries(st.text(max_size=5), st.sampled_from("ab"), max_size=30)


@given(BASES, BASES)
def test_a_base_never_changes_sides(first, added):
    split = split_bases(first, {}, {})
    for category in "ab":
        sides = [split[label] for label in first if first[label] == category]
        assert abs(sides.count("test") - 0.3 * len(sides)) <= 0.5 + 1e-9
    assert split.items() <= split_bases(added | first, split, {}).items()


def test_no_command_makes_a_deletion_look_valid(clone):
    next(clone.rglob("two_MIA_1.yml")).unlink()
    vfit("find-fixes", clone / "tree", "--verifier", "cbmc")
    assert "two_MIA_1.yml: is in the manifest, and is gone" in vfit(
        "validate", clone / "tree", status=1
    )


def test_a_moved_or_renamed_base_keeps_its_tasks(clone):
    before = contents(clone / "tree")
    (clone / "bases/toys").rename(clone / "bases/games")
    (clone / "bases/games/two.c").rename(clone / "bases/games/new.c")
    for _ in range(2):
        said = again(clone, "--prune")
        assert "is gone" not in said and "2 tasks in" in said
    after = contents(clone / "tree")
    assert {name for name in before if before[name] != after[name]} == {"manifest.json"}


def test_a_run_that_fails_prunes_nothing(clone):
    (clone / "bases/toys/two.c").unlink()
    (clone / "bases/toys/one.c").write_text("broken")
    said = generate(clone / "bases", "--out", clone / "tree", *MIA, "--prune", status=2)
    assert "does not prune its 1 task" in said and names(clone) == ["one_MIA_1", "two_MIA_1"]


def test_a_copy_with_its_journal_knows_its_own_bases(made, tmp_path):
    copy = shutil.copytree(made, tmp_path / "copy", symlinks=True)
    write(copy / "bases/toys/two.c", "\n" + ABS)
    assert "toys/two.c: set aside" in again(copy, "--prune")
    assert names(copy) == ["one_MIA_1", changed_task(copy)]
