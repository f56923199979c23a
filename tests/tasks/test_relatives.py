"""Which tasks of a stored tree are one family. The trees are written down, not made."""

import hashlib

import pytest

from vfit import api
from vfit.evaluate.results import bases_of, has_seen
from vfit.localize.rankers import TrainedOn
from vfit.store.index import write_index
from vfit.store.split import split_bases
from vfit.tasks.definition import project_task_files, task_files
from vfit.tasks.diff import diff_bytes
from vfit.tasks.documents import write_files, yaml_bytes
from vfit.tasks.family import recorded_project
from vfit.tasks.fault import Fault, Maker, Tested
from vfit.tasks.manifest import Manifest, read_manifest
from vfit.tasks.source import DataModel
from vfit.tasks.suite import NamedTest
from vfit.tasks.task import StdioTask
from vfit.tasks.tree import BaseFolder
from vfit.tasks.truth import Element, Truth

EVIDENCE = Tested(tools={})


def sha256(text):
    return hashlib.sha256(text).hexdigest()


def add_bug(tree, project, commit="", functions="ab", root=None):
    """A real bug of the commit, or an injected one. Each function has one line."""
    text = "".join(f"int {name}(void) {{ return 1; }} // {commit}\n" for name in functions).encode()
    base = f"{project}-{commit}" if commit else project
    elements = tuple(Element(at, at, name) for at, name in enumerate(functions, 1))
    truth = Truth(functions[0], (1,), False, elements, ("lib.c",))
    kind, label = ("REAL", f"{project}@{commit * 40}") if commit else ("MIA", f"{project}/lib.c")
    fault = Fault(kind, project, truth, label, sha256(text), "MIT", EVIDENCE)
    (tree.parent / (root := root or project)).mkdir(exist_ok=True)
    description = {"root": f"../../{root}", "sources": ["lib.c"], "build": "make"}
    file, faulty = f"projects/{base}.yml", {"lib.c": text.replace(b"1;", b"2;", 1)}
    path, tests = BaseFolder(project, base).definition(kind, 1), [NamedTest("t", True, 1)]
    files = project_task_files(path, file, {"lib.c": text}, faulty, fault, tests)
    files[file] = yaml_bytes(description | {"tests": {"commands": "true"}})
    write_files(tree, files.items())


def add_pair(tree, name, buggy, fixed):
    buggy, fixed, path = (
        buggy.encode(),
        fixed.encode(),
        BaseFolder("pairs", name).definition("REAL", 1),
    )
    truth = Truth("main", (1,), False, (Element(1, 1, "main"),))
    label = f"pairs/{name}"
    fault = Fault(
        "REAL", "pairs", truth, label, sha256(fixed), "MIT", EVIDENCE, made_by=Maker.PEOPLE
    )
    program, diff, tests = (f"{path.stem}.{suffix}" for suffix in ("c", "diff", "tests.json"))
    task = StdioTask(
        path=path,
        program_file=program,
        diff_file=diff,
        tests_file=tests,
        data_model=DataModel.LP64,
        fault=fault,
    )
    texts = {program: buggy, diff: diff_bytes(fixed, buggy, "base.c", program)}
    write_files(tree, task_files(task, [], texts).items())


def families(tree):
    found = {}
    for task in api.load_tree(tree):
        found.setdefault(task.fault.family, set()).add(task.path.parent.name)
    return sorted(map(sorted, found.values()))


def test_a_project_is_one_family_whatever_its_commit_or_name(tmp_path):
    tree = tmp_path / "tree"
    for commit in "", "a", "b":
        add_bug(tree, "calc", commit)
    add_bug(tree, "libcalc", "c", root="calc")  # the same repository
    add_bug(tree, "copy")  # the same source file
    add_bug(tree, "big", "d", "mnopqrstu")
    add_bug(tree, "fork", "e", "mnopqrstvw")  # most of the same functions
    add_bug(tree, "other", "f")
    assert families(tree) == [
        ["big-d", "fork-e"],
        ["calc", "calc-a", "calc-b", "copy", "libcalc-c"],
        ["other-f"],
    ]
    write_index(tree)
    split = read_manifest(tree).split
    assert len({(t.fault.family, split[t.fault.base_task]) for t in api.load_tree(tree)}) == 3
    assert set(split.values()) == {"train", "test"}


def test_pairs_that_are_copies_are_one_family_also_in_a_subset(tmp_path):
    def program(*numbers):
        return "int main(void) {\n" + "".join(f"  f({n});\n" for n in numbers) + "}\n"

    tree = tmp_path / "tree"
    add_pair(tree, "first-try", program(1), program(2))
    add_pair(tree, "second-try", "// again\n" + program(2).replace("  ", "\t"), program(3))
    add_pair(tree, "small", program(4, 4), program(5, 5))
    add_pair(tree, "long", program(*range(10, 30)), program(*range(11, 30)))
    add_pair(tree, "long-copy", program(*range(13, 33)), program(*range(14, 33)))
    assert families(tree) == [["first-try", "second-try"], ["long", "long-copy"], ["small"]]
    for task in api.load_tree(tree):
        assert api.load_tree(tree, names=[task.name])[0].fault.family == task.fault.family


def test_small_programs_that_differ_in_names_constants_or_a_statement_are_one_family(tmp_path):
    def program(name, limit, more=""):
        code = "int main(void) { int x = get(); if (x < 0) x = 0; if (x > 9) x = 9; put(x); MORE"
        return code.replace("x", name).replace("9", limit).replace("MORE", more) + "return 0; }\n"

    tree = tmp_path / "tree"
    add_pair(tree, "sixty", "int sixty;\n", program("x", "60"))
    add_pair(tree, "loop", "int loop;\n", program("x", "60").replace("if", "while"))
    write_index(tree, Manifest({"pairs/sixty": "test", "pairs/loop": "test"}))
    add_pair(tree, "seventy", "int seventy;\n", program("speed", "70.5"))
    add_pair(tree, "longer", "int longer;\n", program("x", "80", "x++;"))
    assert families(tree) == [["longer", "seventy", "sixty"], ["loop"]]
    earlier = Manifest(read_manifest(tree).split | {"pairs/longer": "train"})
    [warning] = write_index(tree, earlier).warnings()
    assert warning.startswith("Moved from test to train") and warning.endswith(": pairs/sixty")
    assert not write_index(tree).warnings()


@pytest.mark.parametrize("label", ["calc@" + "a" * 40, "calc/lib.c", "matrices/Calc-3"])
def test_a_model_that_knows_one_base_of_a_project_has_seen_them_all(label, tmp_path):
    add_bug(tree := tmp_path / "tree", "calc", "b")
    add_bug(tree, "other", "c")
    calc, other = api.load_tree(tree)
    stored = TrainedOn.of([{"task": label, "sha256": "0" * 64}])
    for trained_on in stored, bases_of([calc]):
        assert has_seen(trained_on, calc) and not has_seen(trained_on, other)


def test_the_project_of_a_recorded_bug():
    names = ["Lang-1", "Lang_37_buggy", "Lang2", "log4j2-3", "jackson-core-12", "abs_MIA_1", "7"]
    found = [recorded_project(f"matrices/{name}") for name in names]
    assert found == ["Lang", "Lang", "Lang", "log4j2", "jackson-core", "abs", "matrices"]
    assert recorded_project("Lang/1") == "Lang"


def test_a_family_that_an_earlier_split_parted_is_for_training():
    earlier = {"one": "test", "two": "train", "other": "test"}
    split = split_bases(dict.fromkeys(earlier, ""), earlier, {"one": "f", "two": "f"})
    assert split == {"one": "train", "two": "train", "other": "test"}
