"""`vfit evaluate --external`, a caller's own function, and what a report of them holds."""

import csv
import json
import re
import shutil
import threading
import warnings
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.made_up import Listener, scores_of
from tests.support import ENVIRONMENT, ROOT, run, vfit, vfit_json
from vfit import api
from vfit.errors import InputError

SET = ROOT / "fl-benchmarks"
TWO = api.Subset(names=["min_heap_MLC_*"], sample=2)


def tool(folder, body, name="tool"):
    (folder / name).write_text(f"#!/bin/sh\n{body}\n")
    (folder / name).chmod(0o755)
    return str(folder / name)


def evaluate(out, lab=None, subset=TWO, localizers=("ochiai",), tree=SET, **options):
    lab = lab or Listener()
    return api.evaluate(tree, out, localizers=localizers, subset=subset, lab=lab, **options)


def test_flitsr_agrees_where_it_shares_a_formula_and_a_pack_repeats_the_figures(tmp_path):
    command = "theirs=flitsr {coverage} --metric ochiai --sbfl --csv"
    chosen = "--name=min_heap_W*", "--name=ring_log_W*", "--name=varint_W*", "--sample=3"
    figures = "--against=theirs", "--metric=top5", "--level=function", "--pack", tmp_path / "p.zip"
    localizers = "--localizer=ochiai", "--localizer=random", "--localizer=learned"
    arguments = "evaluate", SET, "--external", command, "--out", tmp_path / "a"
    scores = vfit_json(*arguments, *chosen, *figures, *localizers)
    theirs, ours = scores["localizers"]["theirs"], scores["localizers"]["ochiai"]
    assert theirs["breakdown"] == ours["breakdown"] and theirs["unranked"] == []
    assert theirs["cpu_seconds_per_task"] > 0 and theirs["peak_memory_bytes"] > 10**6
    assert [(pair["first"], pair["second"]) for pair in scores["differences"]] == [
        *[("theirs", "ochiai"), ("theirs", "random"), ("theirs", "learned")]
    ]
    assert scores["record"]["external"]["theirs"]["command"] == command.partition("=")[2].replace(
        "{coverage}", "'{coverage}'"
    )
    table = (tmp_path / "a/tables/differences.tex").read_text()
    assert "Top-5" in table and "function level" in table and "3 comparisons" in table
    assert scores["record"]["checksum"][:12] in table and scores["settings"]["sample"] == 3
    assert vfit_json("score", tmp_path / "p.zip", "--out", tmp_path / "b") == scores
    for name in "summary.csv", "tasks.csv", "tables/leaderboard.tex", "tables/differences.csv":
        assert (tmp_path / "b" / name).read_bytes() == (tmp_path / "a" / name).read_bytes()


def test_a_run_that_fails_is_a_miss_with_its_reason(tmp_path):
    commands = {
        "crash": tool(tmp_path, "echo 30; echo no luck >&2; exit 3", "crash"),
        "endless": tool(tmp_path, "echo 30; while :; do :; done", "endless"),
        "wrong": tool(tmp_path, "echo 99999", "wrong"),
    }
    one = api.Subset(names=TWO.names, sample=1)
    report = evaluate(
        tmp_path / "out", None, one, external=commands, isolation=api.Isolation(time_limit=1)
    )
    reasons = [next(iter(report.shortfalls(name))) for name in commands]
    assert reasons[:2] == ["it ended with status 3: no luck", "it ran out of CPU time"]
    assert "unknown line 99999" in reasons[2]
    assert all(report.figures(name, "line").means["top10"] == 0 for name in commands)
    [log] = (tmp_path / "out/runs/crash").iterdir()
    assert "no luck" in log.read_text()


def test_it_resumes_until_the_tool_changes(tmp_path):
    def heard(body=None):
        if body:
            (tmp_path / "script.sh").write_text(body)
        report = evaluate(
            tmp_path / "out", lab := Listener(), external={"mine": f"sh {tmp_path}/script.sh"}
        )
        assert report.unranked("mine") == []
        return re.search(r"Made (\d)", " ".join(lab.heard))[1]

    first = "sed -n 2p elements.csv | cut -d, -f2"
    assert [heard(first), heard(), heard(f"{first} # again")] == ["2", "0", "2"]
    with warnings.catch_warnings(action="ignore"):
        scored = api.score_rankings(SET, [tmp_path / "out/runs/mine"], subset=TWO, floors=True)
    assert scored.results.localizers == ["mine", "random", "text", "nearness"]
    assert scored.costs["mine"].memory_bytes and not scored.unranked("mine")


def test_a_tool_sees_no_answer_even_beside_its_own_files(tmp_path):
    api.dataset(tree := tmp_path / "tasks", sets=["type-MIA", "category-heap"], sample=1)
    [task] = api.load_tree(tree)
    (tmp_path / "mine.txt").write_text("my own file")
    places = f"{tmp_path} {SET} $HOME"
    body = f"cat {tmp_path}/mine.txt >&2; grep -rlI {task.name} . {places} >&2; find . {places} >&2"
    options = {"external": {"spy": f"sh -c '{body}; true'"}, "isolation": api.Isolation([tmp_path])}
    for _ in range(2):  # the second time there is a report
        evaluate(tmp_path / "out", None, api.Subset(), tree=tree, write_rankings=True, **options)
        [log] = (tmp_path / "out/runs/spy").iterdir()
        text = log.read_text()
        assert "my own file" in text and "coverage/matrix.txt" in text and "failures/" in text
        assert task.path.parent.name not in text and "report.html" not in text
        log.unlink()


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--external=mine", "expected NAME=COMMAND"),
        ("--external=mine=./nowhere", "no such executable"),
        ("--external=a/b=true", "only letters"),
        ("--external=ochiai=true", "another localizer has this name"),
        ("--external=mine=sh 'open", "No closing quotation"),
        ("--network", "applies only to --external"),
        ("--against=nobody", "choose from"),
        ("--metric=top2", "choose from"),
        ("--pack=pack.rar", "ends in"),
    ],
)
def test_refusals(tmp_path, option, message):
    said = vfit("evaluate", SET, "--name=min_heap_MLC_*", "--out", tmp_path, option, status=2)
    assert message in said and "Observed" not in said


def test_a_function_stands_in_the_table_in_one_call(tmp_path):
    def ochiai(observed):
        s = observed.spectrum
        observed.failing[:] = False  # no other localizer may notice
        return observed.ranking(api.divide(s.ef, ((s.ef + s.nf) * (s.ef + s.ep)) ** 0.5).round(9))

    own = {"mine": api.Localizer(ochiai), "broken": api.Localizer(lambda observed: 1 / 0)}
    scores = scores_of(evaluate(None, own=own | {"again": own["mine"]}))["localizers"]
    assert scores["mine"]["line"] == scores["again"]["line"] == scores["ochiai"]["line"]
    assert list(scores["broken"]["shortfalls"]) == ["it raised ZeroDivisionError: division by zero"]
    with pytest.raises(InputError, match="a name of its own"):
        evaluate(None, own={"ochiai": ochiai})


class Model(BaseHTTPRequestHandler):
    """Gives the server's replies in turn, and keeps the requests."""

    def do_POST(self):
        self.server.requests.append(
            json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        )
        status, body = self.server.replies.pop(0)
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


def reply(content=None, finish="stop", **message):
    choice = {
        "message": {"role": "assistant", "content": content, **message},
        "finish_reason": finish,
    }
    return 200, {"choices": [choice], "usage": {"total_tokens": 100}}


def calls(*called):
    functions = ({"name": name, "arguments": given} for name, given in called)
    listed = [{"id": str(n), "type": "function", "function": f} for n, f in enumerate(functions)]
    return reply(finish="tool_calls", tool_calls=listed)


@pytest.fixture
def model(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Model) as server:
        server.requests = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        server.variables = {
            "OPENAI_BASE_URL": f"http://127.0.0.1:{server.server_port}/v1",
            "OPENAI_MODEL": "m",
        }
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    ("replies", "status", "said"),
    [
        ([(429, {}), reply("Not a.c:1.</think>See ./a.c:2, b.c:1 and a.c:9")], 0, "\na.c:2\n"),
        ([reply("a.c:2", "length")], 1, "cut off"),
        ([reply(refusal="I will not.")], 1, "refuses: I will not."),
        ([(400, {"error": {"message": "too long"}})], 1, "too long"),
    ],
)
def test_the_replies_of_a_language_model(model, tmp_path, replies, status, said):
    (tmp_path / "a.c").write_text("one;\ntwo;\n")
    (tmp_path / "elements.csv").write_text("file,line,last_line\na.c,1,2\n")
    (tmp_path / "tests.json").write_text('{"tests": []}')
    model.replies = list(replies)
    script = '"$0" "$1" 2>errors >ranking; status=$?; cat errors ranking; exit $status'
    command = "sh", "-c", script, ROOT / "benchdefs/llm-localizer", "a.c"
    printed = run(*command, cwd=tmp_path, env=ENVIRONMENT | model.variables, status=status)
    assert said in printed and not model.replies
    assert (tmp_path / "ranking").read_text() == ("" if status else "a.c:2\n")


def test_an_agent_works_on_a_project_from_the_first_lines_of_combined(model, tmp_path):
    project = shutil.copytree(ROOT / "examples/intervals", tmp_path / "intervals")
    [task] = api.generate([project], tmp_path / "tree", max_tasks=1, max_failing=2)
    assert sum(test.fails for test in task.tests()) <= 2
    file, line = task.file_and_line(task.fault.truth.lines[0])
    model.replies = [
        calls(("list_files", "{}"), ("search", '{"pattern": "int main"}'), ("run_tests", "")),
        calls(("read_file", '{"path": "intervals.h"}'), ("read_file", '{"path": "../tests.json"}')),
        reply(f"{file}:{line}"),
    ]
    access = "--network", "--env=OPENAI_BASE_URL", "--env=OPENAI_MODEL"
    arguments = tmp_path / "tree", "--localizer=ochiai", "--out", tmp_path / "out", *access
    agent = "--external=agent=vfit-llm {program} --turns 3 --combined"
    printed = vfit("evaluate", *arguments, agent, variables=model.variables)
    assert (
        re.search(r"agent +100.0%.* 300 *\n", printed)
        and "agent ran with access to: network" in printed
    )
    question, _, listed, found, tested, _, read, refused, last = model.requests[-1]["messages"]
    assert "Another tool suspects:\nintervals.c:" in question["content"]
    assert "test_intervals.c" in listed["content"] and found["content"].startswith(
        "test_intervals.c:"
    )
    assert "fails" in tested["content"] and read["content"].startswith("intervals.h:1: ")
    assert refused["content"].startswith("Error") and model.requests[-1]["tool_choice"] == "none"
    [log] = (tmp_path / "out/runs/agent").iterdir()
    assert json.dumps(last) in log.read_text()
    with (tmp_path / "out/tasks.csv").open() as rows:
        assert [row["tokens"] for row in csv.DictReader(rows)] == ["", "300.0"]

    def signals(observed):
        assert all(len(values) == len(observed.lines) for values in observed.signals.values())
        assert not observed.signals["recency"][observed.spectrum.ef == 0].any()
        return observed.ranking(observed.signals["branch"])

    options = {"tree": tmp_path / "tree", "own": {"mine": signals}, "budget": api.Budget(0.1, 1)}
    scores = scores_of(evaluate(None, None, api.Subset(), ["branch"], **options))["localizers"]
    assert scores["mine"]["shortfalls"] == {} and scores["mine"]["line"] == scores["branch"]["line"]
