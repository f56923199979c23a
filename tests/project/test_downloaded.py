"""A tree's description of a project leads to no other file of the user's."""

import os

import pytest
import yaml

from tests.project.support import write_project
from vfit.errors import InputError
from vfit.runners.project.workspace import open_workspace
from vfit.syntax.program import DoesNotCompile, Program
from vfit.tasks.project import hashes_of, read_project
from vfit.tasks.source import DataModel, Source
from vfit.tasks.task import ProjectLink, ProjectTask

TEXT = b"int one(void) { return 1; }\n"
SETTINGS = {"build": "cc -c one.c", "tests": {"commands": ["true"]}}


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    (tmp_path / "home").mkdir()
    (tmp_path / "home/canary").write_text("canary_text unknown;\n")
    return tmp_path / "home"


def task_of(tree, root, source="one.c", text=TEXT, **more):
    """A task that recorded TEXT as its one source, where the root has `text`."""
    for folder in tree / "projects", tree / "MIA/c/one/one", (root / source).parent:
        folder.mkdir(parents=True, exist_ok=True)
    (root / source).write_bytes(text)
    stated = {"root": os.path.relpath(root, tree / "projects"), "sources": source, **SETTINGS}
    (tree / "projects/one.yml").write_text(yaml.dump(stated | more))
    link = ProjectLink("../../../../projects/one.yml", source, hashes_of({source: TEXT}), {})
    path = tree / "MIA/c/one/one/one_MIA_1.yml"
    return ProjectTask(path=path, diff_file="", tests_file=None, fault=None, link=link)


@pytest.mark.parametrize(
    ("root", "source"),
    [
        (".", "one.c"),
        ("..", "one.c"),
        (".config", "one.c"),
        ("../backup", ".ssh/one.c"),
        ("downloads", "package/one.c"),
    ],
)
def test_a_private_root_needs_the_users_word(home, monkeypatch, root, source):
    task = task_of(home / "downloads/package/tree", home / root, source)
    with pytest.raises(InputError, match="more of your files than a project"):
        task.read_project()
    monkeypatch.setenv("VFIT_ALLOW_READ", str(home / root))
    assert task.base_texts() == {source: TEXT}


@pytest.mark.parametrize("tree", ["tree", "code/tasks", "code/out/tasks"])
def test_a_project_beside_or_around_its_tree_needs_no_step(home, tree):
    assert task_of(home / tree, home / "code", "src/one.c").base_texts() == {"src/one.c": TEXT}


def test_a_folder_with_other_sources_is_not_the_project(home):
    with pytest.raises(InputError, match="is not as it was"):
        task_of(home / "tree", home / "code", text=b"int other;").read_project()


def test_a_patch_lies_in_the_tree(home):
    task = task_of(home / "tree", home / "code", commit="a" * 40, patch="one.patch")
    (home / "tree/projects/one.patch").symlink_to(home / "canary")
    with pytest.raises(InputError, match="leads out"):
        task.read_project()


def test_links_lead_out_only_for_a_project_that_the_user_names(home, monkeypatch, caplog):
    task = task_of(home / "tree", root := home / "code")
    for name, target in {"file": home / "canary", "folder": home, "inner": "one.c"}.items():
        (root / name).symlink_to(target)
    assert set(task.read_project().copy(".", {})) == {"one.c", "inner"}
    assert f"--allow-read {home / 'canary'}" in caplog.text
    assert "file" in read_project(task.project_file).files()
    monkeypatch.setenv("VFIT_ALLOW_READ", str(home / "canary"))
    assert set(task.read_project().files()) == {"one.c", "inner", "file"}


def test_vfit_reads_for_a_build_only_what_that_can_read(home, machine):
    canary = home / "canary"
    text = f'#if __has_include("{canary}")\n#include "{canary}"\n#endif\n{TEXT.decode()}'
    build = f"cc -c one.c; ln -s {canary} report.xml; cc -c one.c -D @{canary}"
    described = SETTINGS | {"sources": "one.c", "build": f"{build} || true"}
    folder = write_project(home / "code", {"one.c": text}, **described)
    with open_workspace(read_project(folder / "vfit.yml"), machine.sandbox) as workspace:
        assert not workspace.matching("*.xml")
        assert "canary_text" not in str(workspace._units.readers)
        with pytest.raises(DoesNotCompile, match=f"^it includes {canary}, which needs"):
            Program(Source(text.encode(), DataModel.LP64), workspace.compilations("one.c")[0])
