"""V-FIT's command line."""

import re
import shutil

from tests.support import PROGRAMS, ROOT, benchexec, vfit, write
from tests.tasks.test_base import TASK

OPTIONS = ("--template", PROGRAMS / "MIA.cocci", "--verifier", "cbmc")


def test_collect_then_process_all(tmp_path):
    write(tmp_path / "sv/c/examples/abs.c")
    (tmp_path / "sv/c/examples/abs.yml").write_text(TASK)
    (tmp_path / "sv/c/examples/false.yml").write_text(TASK.replace("true", "false"))
    vfit("--collect", "sv", "list.txt", cwd=tmp_path)
    assert (tmp_path / "list.txt").read_text() == "sv/c/examples/abs.yml\n"
    vfit("--processAll", "list.txt", *OPTIONS, cwd=tmp_path)
    assert (tmp_path / "fl-benchmarks/MIA/c/examples/abs/abs_MIA_1.yml").exists()
    assert "1 task in" in vfit("--yml", "sv/c/examples/abs.yml", *OPTIONS, cwd=tmp_path)
    assert "all valid" in vfit("validate", "fl-benchmarks", cwd=tmp_path)
    assert "other content" in vfit("--collect", "sv", "sv/c/examples/abs.c", cwd=tmp_path, status=2)


def test_a_c_file_with_a_data_model(tmp_path):
    vfit(*OPTIONS, "--data_model", "LP64", "--c", write(tmp_path / "abs.c"), cwd=tmp_path)
    (task,) = (tmp_path / "fl-benchmarks").rglob("*.yml")
    assert "data_model: LP64" in task.read_text()


def test_the_stock_tool_info_module_runs_vfit(tmp_path):
    assert re.fullmatch(r"v-fit version \d+\.\d+\.\d+\n", vfit("--version"))
    shutil.copytree(ROOT / "benchdefs", tmp_path / "benchdefs")
    write(tmp_path / "bases/bitvectors/abs.c")
    shutil.copytree(ROOT / "properties", tmp_path / "bases/properties")
    (tmp_path / "bases/bitvectors/varint.yml").write_text(TASK)
    output = benchexec("benchdefs/vfit.xml", tmp_path, "--tasks", "LP64")
    assert re.search(r"varint\.yml +done", output), output
    assert list((tmp_path / "results").rglob("abs_MIA_1.yml"))


def test_the_benchmark_definition_knows_each_bases_data_model():
    listed = (ROOT / "benchdefs/lp64-bases.set").read_text().split()
    stated = [path for path in sorted(ROOT.glob("bases/*/*.yml")) if "LP64" in path.read_text()]
    assert [(ROOT / "benchdefs" / entry).resolve() for entry in listed] == stated
