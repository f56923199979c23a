"""What `export` and `stage` write for other tools."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest
import yaml

from tests.support import HEAD, generate, run, vfit, vfit_json, write
from vfit import api
from vfit.verify.witnesses import inputs_of_witness

CLAMP = """
#define HIGH 9
int clamp(int x, int low) {
  if (x < low)
    x = low;
  return x;
}
int main(void) {
  int low = __VERIFIER_nondet_int(), x = __VERIFIER_nondet_int();
  assume_abort_if_not(low < HIGH);
  __VERIFIER_assert(clamp(x, low) >= low);
}
"""


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    folder = tmp_path_factory.mktemp("formats")
    generate(write(folder / "own/clamp.c", CLAMP), "--out", folder / "tree", "--fault-type", "MIFS")
    return folder / "tree"


@pytest.fixture(scope="module")
def real_tree(tmp_path_factory):
    """The fault lies in a macro."""
    folder = tmp_path_factory.mktemp("real")
    (pair := folder / "pairs/secret").mkdir(parents=True)
    code = "#include <stdio.h>\n#define N %d\nint main() {\n  int x;\n"
    code += '  scanf("%%d", &x);\n  printf("%%d", x > N);\n}\n'
    files = {
        "buggy.c": code % 4,
        "fixed.c": code % 3,
        "a.in": "4",
        "a.out": "1",
        "b.in": "9",
        "b.out": "1",
    }
    for name, text in files.items():
        (pair / name).write_text(text)
    vfit("import", "pairs", pair.parent, "--out", folder / "tree", "--jobs", 1)
    return folder / "tree"


def test_spectra_come_back_as_they_went(tree, tmp_path):
    api.export(api.load_tree(tree), out := tmp_path / "spectra", format="gzoltar")
    assert (out / "clamp_MIFS_1/spectra.csv").read_text() == "name\n.$clamp_MIFS_1.c#clamp():4\n"
    vfit(
        "import",
        "matrices",
        out,
        "--faulty-lines",
        out / "faulty-lines.csv",
        "--out",
        tmp_path / "t",
    )
    [task], [recorded] = api.load_tree(tree), api.load_tree(tmp_path / "t")
    assert recorded.fault.truth.lines == task.fault.truth.lines
    one, other = (api.observe(each, probes_per_line=0) for each in (task, recorded))
    assert (one.coverage == other.coverage[:]).all() and (one.failing == other.failing).all()


def test_a_witness_states_each_input_at_its_call(tree, tmp_path):
    api.export(api.load_tree(tree), tmp_path / "tasks.tar.gz")
    run("tar", "-xzf", "tasks.tar.gz", cwd=tmp_path)
    assert "all valid" in vfit("validate", tmp_path / "vfit-tasks")
    [task], [path] = api.load_tree(tree), tmp_path.rglob("*.witness.yaml")
    [entry], text = yaml.safe_load(path.read_text()), task.source().text
    assert entry["metadata"]["task"]["input_file_hashes"] == {
        "clamp_MIFS_1.c": hashlib.sha256(text).hexdigest()
    }
    *returns, target = (each["segment"][0]["waypoint"] for each in entry["content"])
    inputs = task.numbered_test()[1].inputs
    assert [each["constraint"]["value"] for each in returns] == [f"\\result == {e}" for e in inputs]
    assert [(e["location"]["line"], e["location"]["column"]) for e in returns] == [(7, 35), (7, 64)]
    assert HEAD[target["location"]["column"] - 1 :].startswith("reach_error();")
    path.rename(tmp_path / "witness.yml")
    assert inputs_of_witness(tmp_path, text) == inputs


def test_inputs_from_the_assumptions_of_a_witness(tmp_path):
    code = b"int a = __VERIFIER_nondet_int();\nb = a;\n\nc[0] = __VERIFIER_nondet_float();\n\nf();"
    edges = [
        ("A", "S", 1, "a == 9;"),
        ("A", "B", 1, "a == (-5);"),
        ("B", "C", 2, "a == -5; b == -5;"),
    ]
    body = "".join(
        f'<edge source="{source}" target="{target}"><data key="startline">{line}</data>'
        f'<data key="assumption">{text}</data></edge>'
        for source, target, line, text in [("C", "D", 4, "\\result == 1.5f;"), *edges]
    )
    nodes = '<node id="A"><data key="entry">true</data></node>'
    nodes += '<node id="S"><data key="sink">true</data></node>'
    graph = f'<graphml xmlns="http://graphml.graphdrawing.org/xmlns"><graph>{nodes}{body}</graph></graphml>'
    (tmp_path / "witness.graphml").write_text(graph)
    assert inputs_of_witness(tmp_path, code) == (-5, 1.5)
    waypoints = [
        {
            "type": "assumption",
            "action": "follow",
            "location": {"line": n},
            "constraint": {"value": text},
        }
        for n, text in [(2, "(a == 7U)"), (4, "a == 7 && b == 7"), (6, "c[0] == 0x1p-1")]
    ]
    content = [{"segment": [{"waypoint": each}]} for each in waypoints]
    (tmp_path / "witness.yml").write_text(yaml.dump([{"content": content}]))
    assert inputs_of_witness(tmp_path, code) == (7, 0.5)
    (tmp_path / "witness.yml").write_text("- 3")
    assert inputs_of_witness(tmp_path, code) == (-5, 1.5)


def test_folders_for_sv_benchmarks(tree, real_tree, tmp_path):
    api.export(api.load_tree(tree), out := tmp_path / "c", format="sv-benchmarks")
    assert (out / "ReachSafety-vfit.set").read_text() == "vfit-faults/*.yml\n"
    own = {f"clamp_MIFS_1.{suffix}" for suffix in ("c", "i", "yml")}
    assert {each.name for each in (out / "vfit-faults").iterdir()} == {
        "README.md",
        "Makefile",
        *own,
    }
    assert yaml.safe_load((out / "vfit-faults/clamp_MIFS_1.yml").read_text())[
        "input_files"
    ].endswith(".i")
    assert "low < 9" in (out / "vfit-faults/clamp_MIFS_1.i").read_text()
    output = vfit(
        "export", real_tree, "--format", "sv-benchmarks", "--out", tmp_path / "d", status=2
    )
    assert "Left out 1 task without the property unreach-call" in output


def test_a_blind_record_shows_the_failure_and_not_the_answer(real_tree, tmp_path):
    vfit("export", real_tree, "--format", "jsonl", "--out", (out := tmp_path / "tasks.jsonl"))
    record = json.loads(text := out.read_text())
    assert "secret" not in text and [each["line"] for each in record["elements"]] == [*range(2, 7)]
    [failing] = record["failing_tests"]
    assert [failing[key] for key in ("input", "expected_output", "output")] == ["4", "1", "0"]
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / f"{record['id']}.txt").write_text("6\n2\n")
    found = vfit_json(
        "score", real_tree, "--rankings", tmp_path / "mine", "--key", f"{out}.key.json"
    )
    assert found["localizers"]["mine"]["line"]["mfr"] == 2


def outcomes_of_harness(tree, folder):
    api.stage(api.load_tree(tree), folder, rename=3)
    [own] = (folder / "programs").iterdir()
    tests = json.loads((own / "tests.json").read_text())["tests"]
    printed = run(own / "run-tests", status=1, cwd="/")
    return printed.splitlines(), [f"{n} {each['outcome']}" for n, each in enumerate(tests, 1)]


def test_the_harness_runs_each_kind_of_test_without_vfit(tree, real_tree, tmp_path):
    code = """int printf(const char *, ...), seen; float __VERIFIER_nondet_float(void);
    int main(void) {
      float share = __VERIFIER_nondet_float();
      if (share > 0.5)
        seen = 1;
      printf("%d", __VERIFIER_nondet_int() & 1);
      return 3;
    }"""
    options = "--oracle", "behaviour", "--evidence", "tested", "--fault-type", "MIA"
    generate(write(tmp_path / "own/seen.c", code), "--out", tmp_path / "behaviour", *options)
    for number, each in enumerate((tree, real_tree, tmp_path / "behaviour")):
        printed, recorded = outcomes_of_harness(each, tmp_path / str(number))
        assert printed == recorded and len({line.split()[1] for line in printed}) == 2


def test_the_harness_of_a_project_builds_with_clang_whatever_its_makefile_says(tmp_path):
    """The example's sets CC = gcc and -Werror, under which a warning would name the fault."""
    project = shutil.copytree(Path(__file__).parents[2] / "examples/intervals", tmp_path / "p")
    vfit("generate", project, "--out", tmp_path / "tree", "--max-tasks", 1, "--jobs", 1)
    vfit("stage", tmp_path / "tree", "--out", tmp_path / "blind.zip")  # a folder all the same
    folders = list((tmp_path / "blind.zip/programs").iterdir())
    assert len(folders) == 1
    for own in folders:
        tests = json.loads((own / "tests.json").read_text())["tests"]
        printed = run(own / "run-tests", status=1, cwd="/").splitlines()
        assert {line.removesuffix(" fails") for line in printed if line.endswith(" fails")} == {
            each["name"] for each in tests if each["outcome"] == "fail"
        }
