"""A tree from anywhere: what leads out of it, or is past a limit, is refused."""

import json
import mmap
import os
import sys

import pytest

from tests.made_up import write_task
from tests.support import BIN, HEAD, generate, run, write
from vfit import api
from vfit.errors import InputError
from vfit.store.journal import History
from vfit.syntax.program import DoesNotCompile, Program
from vfit.syntax.tokens import Tokens
from vfit.tasks.base import read_source
from vfit.tasks.definition import read_task
from vfit.tasks.documents import load_yaml
from vfit.tasks.source import DataModel, Source
from vfit.tasks.suite import read_suite
from vfit.workers import local
from vfit.workers.pool import Ended

BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))


@pytest.fixture
def task(tmp_path):
    write_task(tmp_path / "tree", "a")
    (tmp_path / "secret.h").write_text("secret\n")
    return next(tmp_path.rglob("*.yml"))


@pytest.mark.parametrize(
    "link", ["MIA/c/made/a/a_MIA_1.c", "MIA/c/made/b", "MFC", "manifest.json", ".vfit/logs"]
)
def test_a_link_that_leaves_the_tree(task, tmp_path, link):
    (path := tmp_path / "tree" / link).parent.mkdir(exist_ok=True)
    path.unlink(missing_ok=True)
    path.symlink_to(tmp_path / "secret.h" if "." in path.name else tmp_path)
    with pytest.raises(InputError, match="leads out of the tree"):
        api.load_tree(tmp_path / "tree")


def test_generate_writes_through_no_link(task, tmp_path):
    (tmp_path / "tree/.vfit").mkdir()
    (tmp_path / "tree/.vfit/lock").symlink_to(tmp_path / "secret.h")
    assert "leads out" in generate(write(tmp_path / "abs.c"), "--out", tmp_path / "tree", status=2)
    assert (tmp_path / "secret.h").read_text() == "secret\n"


def test_links_within_and_the_users_own_folders_are_fine(task, tmp_path):
    (tmp_path / "tree/notes").symlink_to(tmp_path)
    (task.parent / "loop").symlink_to(".")
    task.with_suffix(".c").rename(task.with_name("text"))
    task.with_suffix(".c").symlink_to("text")
    assert api.load_tree(tmp_path / "tree")[0].source().text.startswith(b"line 1")


def test_a_pipe_is_not_read(task):
    task.with_suffix(".diff").unlink()
    os.mkfifo(task.with_suffix(".diff"))
    with pytest.raises(InputError, match="neither a file nor a folder"):
        read_task(task)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("input_files: ", "input_files: ../", "input_files"),
        ("diff_file: ", "diff_file: /", "diff_file"),
        ("options:", "required_files: [../../../../../secret.h]\noptions:", "leads out"),
        ("options:", 'required_files: ["a\\0"]\noptions:', "NUL"),
        ("property_file: ", "property_file: ../", "leads out"),
        ("- 9\n", "- 9.0\n", "is not of type"),
        ("    f:", "    1:", "is not of type"),
        ("options:", "x: !!bool maybe\noptions:", "has a tag"),
        ("- 9\n", "- 999999999\n", "limit of 10,000,000 lines"),
    ],
)
def test_a_definition_that_reaches_too_far(task, old, new, message):
    task.write_text(task.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        read_task(task)


@pytest.mark.parametrize(
    "line",
    [
        '#include "../../../../../secret.h"',
        '#include "../../../../../none/../etc/passwd"',
        "#include </etc/passwd>",
        '/* */ %: /* */ inc\\\nlude "/dev/stdin"',
        "#define FILE <x>\n#include FILE",
    ],
)
def test_an_include_that_leaves_the_tree(task, line):
    task.with_suffix(".c").write_text(f"#include <sys/types.h>\n{line}\n")
    with pytest.raises(InputError, match=r"leads? out of the tree"):
        read_task(task).source()


def test_a_journal_names_no_folder_outside(tmp_path):
    row = {"kind": "base", "base": "b", "outcome": "proved", "reason": "", "cpu_seconds": 0}
    rows = [{**row, "unparsed": [], "path": "", "name": "b", "category": c} for c in ("../..", "c")]
    (tmp_path / ".vfit").mkdir()
    (tmp_path / ".vfit/journal.jsonl").write_text("".join(json.dumps(r) + "\n" for r in rows))
    assert History(tmp_path).damaged == {1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BOMB, "expands past"),
        (
            BOMB.replace("[*a", "{<<: [*a").replace("]\n", "]}\n").replace("[x, x]}", "{}"),
            "expands",
        ),
        (f"a: &a {'x' * 10**6}\nb: [{'*a, ' * 100}]", "expands past"),
        ("a: &a [*a]", "expands past"),
        ("[" * 10**6, "nest"),
        ("- " * 10**6, "nests deeper"),
        ("#" * 17 * 2**20, "limit of 16 MiB"),
    ],
    ids=["aliases", "merges", "strings", "cycle", "brackets", "dashes", "size"],
)
def test_yaml_past_a_limit_under_a_cap_on_time_and_memory(task, tmp_path, text, message):
    task.write_text(text)
    capped = ("prlimit", "--cpu=20", "--as=2000000000", BIN / "vfit")
    output = run(*capped, "score", tmp_path / "tree", "--rankings", tmp_path, status=2)
    assert message in output.rpartition(".yml:")[2]


def test_ordinary_aliases_still_work(tmp_path):
    (tmp_path / "a.yml").write_text("a: &x {b: 1}\nc: {<<: *x, d: *x}\n")
    assert load_yaml(tmp_path / "a.yml")["c"] == {"b": 1, "d": {"b": 1}}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (json.dumps({"tests": [{"inputs": [], "outcome": "pass"}] * 10_001}), "10,000 tests"),
        (json.dumps({"tests": [{"inputs": ["1"] * 65_537, "outcome": "pass"}]}), "65,536 inputs"),
        ("[" * 10**6, "nests too deeply"),
    ],
    ids=["tests", "inputs", "depth"],
)
def test_a_suite_past_a_limit(tmp_path, text, message):
    (tmp_path / "tests.json").write_text(text)
    with pytest.raises(InputError, match=message):
        read_suite(tmp_path / "tests.json")


@pytest.mark.parametrize("opening", ["/* ", '\\"'])
def test_what_is_never_closed_is_scanned_once(tmp_path, opening):
    (tmp_path / "a.c").write_text(f'#include "a.h"\n{opening * 10**6}')
    code = "from vfit.tasks.source import *; print(Source.read(Path('a.c'), 32).stray_include())"
    assert run("prlimit", "--cpu=20", sys.executable, "-c", code, cwd=tmp_path) == "\n"


def test_a_source_past_a_limit(tmp_path):
    (tmp_path / "large.c").touch()
    os.truncate(tmp_path / "large.c", 2**40)
    with pytest.raises(InputError, match="limit of 128 MiB"):
        read_source(tmp_path / "large.c", DataModel.ILP32)
    for number in range(50):
        (tmp_path / f"{number}.c").write_text(f'#include "{number + 1}.c"\n' * 2)
    with pytest.raises(InputError, match="10,000 includes"):
        read_source(tmp_path / "0.c", DataModel.ILP32)


@pytest.mark.parametrize(
    ("code", "depth"),
    [("f(a[1], (2))", 2), ("{ if (a) x; else if (b) { (y); } if (c) {} }", 4), ('"((" }', 0)],
)
def test_nesting_by_hand(code, depth):
    assert Tokens(code.encode()).nesting() == depth


@pytest.mark.parametrize("body", ["{" * 3000 + "}" * 3000, "if (x) x++; else " * 3000 + "x--;"])
def test_nesting_past_the_limit(body):
    with pytest.raises(DoesNotCompile, match="limit of 2,048 levels"):
        Program(Source(f"{HEAD}int x; int main(void) {{ {body} }}".encode()))


def test_a_unit_that_takes_too_much_memory_ends_alone(monkeypatch, tmp_path):
    def work(size, _):
        kept = b"x" * size
        yield run(sys.executable, "-c", f"import time; time.sleep({30 * bool(kept)})")

    # A mapped file, as a library is, must not count.
    (tmp_path / "library").touch()
    os.truncate(tmp_path / "library", 2**28)
    flags = mmap.MAP_SHARED | mmap.MAP_POPULATE
    with (tmp_path / "library").open("r+b") as file, mmap.mmap(file.fileno(), 0, flags):
        monkeypatch.setattr(local, "MAX_WORKER_BYTES", local._own_bytes() + 2**27)
    [(_, greedy), *modest] = local.LocalWorkers(1).run(work, [2**28, 0])
    assert "takes more than the limit" in greedy.cause and modest == [(0, ""), (0, Ended())]
