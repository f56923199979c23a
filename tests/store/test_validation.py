import shutil

import pytest

from tests.support import vfit

TASK = "MIA/c/examples/abs/abs_MIA_1"


@pytest.mark.parametrize(
    ("suffix", "old", "new", "message"),
    [
        (".yml", "lines: [2, 3]", "lines: [2, 4]", "the diff gives [2, 3]"),
        (".yml", "function: absolute", "function: main", "function: absolute"),
        (".yml", "absolute: [2, 3, 4]", "absolute: [2, 3]", "elements"),
        (".yml", "expected_verdict: false", "expected_verdict: true", "expected_verdict"),
        (".yml", "[cbmc, replay]", "[replay]", "confirmed_by"),
        (".yml", "labels: []", "labels: [no-passing-test]", "labels"),
        (".yml", "../../../../", "../../", "property_file"),
        (".yml", "diff_file: ", "diff_file: ../", "diff_file"),
        (".c", "return 0;", "return 1;", "recorded base"),
        (".c", "result = -x;", "result = x;", "does not fit"),
        (".diff", "@@ -1", "@@ x", "diff"),
        (".tests.json", '"tests"', "tests", "broken JSON"),
        (".tests.json", '"fail"', '"pass"', "should pass, but calls reach_error"),
    ],
)
def test_damage_is_found(abs_tree, tmp_path, suffix, old, new, message):
    tree = tmp_path / "tree"
    shutil.copytree(abs_tree, tree, ignore=shutil.ignore_patterns("MV*", "MIFS", ".vfit"))
    path = tree / (TASK + suffix)
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))
    output = vfit("validate", tree, "--replay", status=1)
    assert message in output and "abs_MIA_1.yml" in output and "1 problem" in output


def test_a_folder_that_is_no_tree(tmp_path):
    assert "not a tree" in vfit("validate", tmp_path, status=2)


def test_a_tree_without_tasks_still_needs_the_right_property(tmp_path):
    (tmp_path / "properties").mkdir()
    (tmp_path / "properties/unreach-call.prp").write_text("something else")
    assert "is not the unreach-call property" in vfit("validate", tmp_path, status=1)
