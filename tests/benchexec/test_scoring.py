"""Stock benchexec and table-generator on a staged copy."""

import bz2
import csv
import json
import re
import shutil
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support import (
    ABS,
    BIN,
    ENVIRONMENT,
    PROGRAMS,
    ROOT,
    benchexec,
    contents,
    generate,
    run,
    vfit,
    vfit_json,
    write,
)

KEY = "a-made-up-key"
FILES = ["dump.inc", "elements.csv", "harness.inc", "program.c", "run-tests", "tests.json"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Holds the base, its tree and the staged copy, all of which BenchExec's container shows."""
    folder = tmp_path_factory.mktemp("staged")
    base = write(folder / "bases/telltale.c", "// telltale.c\n" + ABS)
    generate(base, "--out", folder / "tree", "--fault-type=MIA", "--fault-type=MIFS")
    vfit("stage", folder / "tree", "--out", folder / "blind")
    return folder


def run_definition(folder, name, text, *options):
    (folder / "blind" / f"{name}.xml").write_text(text)
    output = benchexec(
        f"{name}.xml", folder / "blind", "--read-only-dir", folder, "-o", f"{name}/", *options
    )
    results = sorted((folder / "blind" / name).glob("*.results.*.xml"))
    assert results, output
    table = ("-x", "localize-table.xml", "-o", name, "-n", "table", results[0].resolve())
    run(BIN / "table-generator", *table, cwd=folder / "blind")
    rows = list(csv.reader((folder / "blind" / name / "table.table.csv").open(), delimiter="\t"))
    key = json.loads((folder / "blind/answers/key.json").read_text())["tasks"]
    table = {
        key[re.search(r"t\w{16}", row[0])[0]]: dict(zip(rows[2], row, strict=True))
        for row in rows[3:]
    }
    assert sorted(table) == sorted(key.values())
    return table, next((folder / "blind" / name).glob("*.logfiles"))


def example(folder, command):
    text = (folder / "blind/localize-example.xml").read_text()
    words = [
        f'<option name="--run">{command[0]}</option>',
        *(f"<option>{w}</option>" for w in command[1:]),
    ]
    return text.replace('<option name="--run">./example-localizer</option>', "".join(words))


def assert_same_ranks(table, scored):
    rows = {row["task"]: row for row in csv.DictReader((scored / "tasks.csv").open())}
    for name, cells in table.items():
        rank, elements = float(rows[name]["line_worst"]), int(rows[name]["line_elements"])
        assert float(cells["rank"]) == rank
        assert float(cells["function rank"]) == float(rows[name]["function_worst"])
        assert float(cells["EXAM"]) == pytest.approx(rank / elements, abs=1e-3)
        assert [cells[f"Top-{n}"] for n in (1, 3, 5, 10)] == [
            str(int(rank <= n)) for n in (1, 3, 5, 10)
        ]
        assert cells["status"] == ("false(unreach-call)" if rank == 1 else "unknown")


def test_the_programs_name_nothing(folder):
    files = contents(folder / "blind/programs")
    assert {name.split("/")[1] for name in files} == set(FILES)
    assert not re.search(r"telltale|MIA|MVIV|fault", str(files))


def test_vfits_localizer_gets_the_ranks_of_evaluate(folder):
    definition = (folder / "blind/localize-vfit.xml").read_text()
    table, _ = run_definition(folder, "own", definition, "-r", "metallaxis")
    vfit("evaluate", folder / "tree", "--out", folder / "evaluated", "--localizer", "metallaxis")
    assert_same_ranks(table, folder / "evaluated")


def test_the_example_gets_the_ranks_of_score(folder):
    table, logs = run_definition(folder, "copy", example(folder, ["./example-localizer"]))
    (folder / "direct").mkdir()
    for program in (folder / "blind/programs").glob("*/program.c"):
        ranking = run(ROOT / "benchdefs/example-localizer", program)
        (folder / "direct" / f"{program.parent.name}.csv").write_text(ranking)
    for rankings in (folder / "direct", logs):
        key = folder / "blind/answers/key.json"
        vfit(
            "score",
            folder / "tree",
            "--rankings",
            rankings,
            "--key",
            key,
            "--out",
            folder / "scored",
        )
        assert_same_ranks(table, folder / "scored")


def test_a_snooper_finds_no_diff_base_or_sibling(folder):
    snooper = shutil.copy(PROGRAMS / "snooper.py", folder / "blind")
    places = [folder, ROOT / "bases", ROOT / "fl-benchmarks"]
    program = next((folder / "blind/programs").glob("*/program.c"))
    (folder / "old/report").mkdir(parents=True)
    for name in "scores.json", "summary.csv", "tasks.csv", "report.html":
        (folder / "old/report" / name).touch()
    assert "found 0 files" not in run(snooper, *places, program)
    # Even with the folder that holds them all opened to it.
    definition = example(folder, [snooper, *places]).replace(
        '<option name="--run">', f'<option name="--with">{folder}</option><option name="--run">'
    )
    table, logs = run_definition(folder, "snoop", definition)
    texts = [log.read_text() for log in logs.iterdir()]
    assert len(texts) == len(table) > 1
    for text in texts:
        assert "snooper found 0 files" in text and f"has {FILES}" in text, text


@pytest.mark.parametrize(
    ("name", "script"), [("crash", "echo line,score; echo 3,1; exit 1"), ("junk", "echo junk")]
)
def test_a_failed_run_has_the_worst_rank_and_no_empty_cell(folder, name, script):
    table, _ = run_definition(folder, name, example(folder, ["sh", "-c", script]))
    assert all(cells["status"].startswith("ERROR") for cells in table.values())
    assert (table["telltale_MIA_1"]["rank"], table["telltale_MIA_1"]["Top-1"]) == ("4", "0")


def test_staging_overwrites_nothing(folder):
    assert "is not empty" in vfit("stage", folder / "tree", "--out", folder / "bases", status=2)


class Endpoint(BaseHTTPRequestHandler):
    """Answers as OpenAI's chat API does, with the last lines of the listing first."""

    def do_POST(self):
        question = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.keys.append(self.headers["Authorization"])
        lines = re.findall(r"program.c:\d+", question["messages"][0]["content"])
        message = {"content": "I suspect program.c:9999, " + ", ".join(reversed(lines))}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": message}]}).encode())


def test_a_language_model_needs_the_network_and_the_table_says_so(folder, tmp_path):
    blind, key = folder / "blind", folder / "blind/answers/key.json"
    closed = (blind / "localize-llm.xml").read_text().replace('<option name="--network"/>', "")
    (blind / "closed.xml").write_text(closed)
    (tmp_path / "run").write_text('#!/bin/sh\ntest -z "$OPENAI_API_KEY" && echo 3\n')
    (tmp_path / "run").chmod(0o755)
    with_tool = f'<option name="--with">{tmp_path}</option><option name="--run">'
    (blind / "own.xml").write_text(
        example(folder, [tmp_path / "run"]).replace('<option name="--run">', with_tool)
    )
    with ThreadingHTTPServer(("127.0.0.1", 0), Endpoint) as server:
        server.keys = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/v1"
        variables = {"OPENAI_BASE_URL": url, "OPENAI_API_KEY": KEY, "OPENAI_MODEL": "mock"}
        definitions = "localize-llm.xml", "closed.xml", "own.xml"
        arguments = *definitions, "--no-container", "--outputpath", f"{tmp_path}/results/"
        printed = run(BIN / "benchexec", *arguments, cwd=blind, env=ENVIRONMENT | variables)
        server.shutdown()
    tasks = len(list(blind.glob("answers/*.yml")))
    assert server.keys == [f"Bearer {KEY}"] * tasks and printed.count("ERROR") == tasks
    [results], [logs] = (tmp_path.glob(f"results/localize-llm*{e}") for e in (".bz2", ".zip"))
    run(
        BIN / "table-generator",
        "-x",
        blind / "localize-table.xml",
        "-f",
        "csv",
        "-o",
        tmp_path,
        results,
    )
    assert "network, OPENAI_BASE_URL" in next(tmp_path.glob("*.csv")).read_text()
    [scored] = vfit_json("score", folder / "tree", "--key", key, "--rankings", logs)[
        "localizers"
    ].values()
    assert scored["access"].startswith("network") and not scored["unranked"]
    assert KEY.encode() not in bz2.decompress(results.read_bytes())


def test_a_key_that_a_localizer_prints_reaches_no_result(folder, tmp_path):
    script = "printenv VALUE; printenv VALUE 1>/dev/stderr"
    definition = example(folder, ["sh", "-c", script]).replace(
        '<option name="--run">', '<option name="--env">VALUE</option><option name="--run">'
    )
    (folder / "blind/printing.xml").write_text(definition)
    command = BIN / "benchexec", "printing.xml", "--outputpath", f"{tmp_path}/"
    options = {"cwd": folder / "blind", "env": ENVIRONMENT | {"VALUE": KEY}}
    run(*command, "--no-container", **options)
    with zipfile.ZipFile(next(tmp_path.glob("*.zip"))) as logs:
        texts = [logs.read(name).decode() for name in logs.namelist()]
    assert texts and all(
        KEY not in text and text.splitlines().count("$VALUE") == 2 for text in texts
    )
    shown = "--read-only-dir", folder
    refusal = benchexec("printing.xml", folder / "blind", *shown, DB_PASS=KEY)
    assert "would write the value of DB_PASS into" in refusal
