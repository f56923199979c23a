import csv
import json
import os
import subprocess
import zipfile

import pytest

from tests.made_up import Listener, scores_of, write_task
from tests.support import BIN, vfit, vfit_json
from vfit import api
from vfit.blind.key import key_bytes
from vfit.errors import InputError
from vfit.evaluate.run_log import RANKING_ENDS, RANKING_STARTS
from vfit.localize.rankers import TrainedOn
from vfit.report.folder import claim_report, write_rankings
from vfit.tasks.project import is_input


@pytest.fixture
def tree(tmp_path):
    """`tool` puts the faults of base a at the ranks 1, 1 and 3, and has no ranking for base b."""
    for number in (1, 2, 3):
        write_task(tmp_path / "tree", "a", number)
    write_task(tmp_path / "tree", "b", kind="WVAV")
    write_task(tmp_path / "tree", "b", labels=["no-passing-test"])
    (tmp_path / "tool").mkdir()
    (tmp_path / "tool/a_MIA_1.csv").write_text("line,score\n3,1\n")
    (tmp_path / "tool/a_MIA_2.csv").write_bytes(b"\xef\xbb\xbfline;score\r\n3;0,9\r\n7;0,1\r\n")
    (tmp_path / "tool/a_MIA_3.csv").write_text("line,score\n9,2\n2,1\n3,1\n")
    return tmp_path / "tree"


def score(tree, *folders, **options):
    rankings = [tree.parent / name for name in folders or ["tool"]]
    return scores_of(api.score_rankings(tree, rankings, **{"lab": Listener(), **options}))


def refusal(tree, *folders, **options):
    with pytest.raises(InputError) as raised:
        score(tree, *folders, **options)
    return str(raised.value)


FIRST = api.Subset(names=["a_MIA_1"])


def test_figures_worked_out_by_hand(tree):
    scores = score(tree)
    tool = scores["localizers"]["tool"]
    line = {"tasks": 4, "top1": 0.5, "top3": 0.75, "top5": 0.75, "mfr": 2.5, "exam": 0.5}
    assert {key: tool["line"][key] for key in line} == pytest.approx(line)
    assert (tool["function"]["top1"], tool["function"]["mfr"]) == (0.5, 1.5)
    assert tool["line"]["per_base"]["mfr"] == pytest.approx((5 / 3 + 5) / 2)
    # A resample holds a twice, b twice, or both.
    assert tool["line"]["intervals"]["mfr"] == pytest.approx([5 / 3, 5])
    assert tool["unranked"] == ["b_MIA_1", "b_WVAV_1"]
    assert tool["breakdown"]["best"]["headline"]["line"]["mfr"] == 2.25
    assert tool["breakdown"]["expected"]["type:MIA"]["line"]["mfr"] == pytest.approx(1.5)
    sizes = {"headline": 4, "omission": 3, "lacking-tests": 1, "all": 5, "difficulty:hard": 4}
    assert sizes.items() <= scores["groups"].items()


def test_tools_are_compared_and_their_names_stay_text(tree):
    other = tree.parent / "=1+1"
    (other / "b_WVAV_1.yml/output").mkdir(parents=True)
    place = {"fault-contribution": {"location": {"startLine": 3, "endLine": 3}}}
    (other / "b_WVAV_1.yml/output/faultlocalization.json").write_text(
        json.dumps({"faults": [{"fault": {"score": 1, "contributions": [place]}}]})
    )
    out = tree.parent / "out"
    output = vfit(
        "score", tree, "--rankings", tree.parent / "tool", "--rankings", other, "--out", out
    )
    assert (
        "EXAM of tool less that of =1+1: -0.300" in output and "neither is significantly" in output
    )
    rows = list(csv.DictReader((out / "tasks.csv").open()))
    assert [row["line_worst"] for row in rows if row["localizer"] == "'=1+1"] == ["5.0"] * 4 + [
        "1.0"
    ]


def test_errors_stop_it_unless_told_otherwise(tree):
    (tree.parent / "tool/a_MIA_1.csv").write_text("line,score\n3,1\n3,2\n4,nan\n40,1\n")
    output = vfit("score", tree, "--rankings", tree.parent / "tool", status=2)
    assert all(f"a_MIA_1.csv: row {row}: " in output for row in (3, 4, 5)) and "EXAM" not in output
    scores = score(tree, keep_going=True)
    assert scores["localizers"]["tool"]["line"]["top1"] == 0.25


def test_nothing_is_passed_over_in_silence(tree):
    (tree.parent / "tool/a_MIA_1.csv").write_text("line,score\n3,1\n5,2\n")
    (tree.parent / "tool/a_MIA_9.csv").write_text("line,score\n")
    score(tree, lab=(output := Listener()))
    assert "a_MIA_1.csv: row 3: line 5 holds no ranked element" in output
    assert "a_MIA_9.csv: is named for no task" in output
    assert "tool: no ranking for 2 tasks" in output


def test_two_files_for_one_task_are_an_error(tree):
    (tree.parent / "tool/old").mkdir()
    (tree.parent / "tool/old/a_MIA_1.csv").write_text("line,score\n")
    assert "both rank a_MIA_1" in refusal(tree)


def test_each_run_definition_in_benchexecs_logs_is_a_tool(tree):
    (logs := tree.parent / "x.logfiles").mkdir()
    for run, line in ("good", 3), ("bad.v2", 2):
        ranking = f"line,score\n{line},1"
        (logs / f"{run}.a_MIA_1.yml.log").write_text(
            f"cmd\n{RANKING_STARTS}\n{ranking}\n{RANKING_ENDS}\n"
        )
    scores = score(tree, logs, subset=FIRST)["localizers"]
    assert {name: each["line"]["mfr"] for name, each in scores.items()} == {"good": 1, "bad.v2": 5}


def test_a_folder_and_an_archive_of_one_name_are_two_tools(tree):
    with zipfile.ZipFile(archive := tree.parent / "tool.zip", "w") as zipped:
        zipped.writestr("old/a_MIA_1.csv", "line,score\n2,1\n")
    scores = score(tree, "tool", archive, subset=FIRST)["localizers"]
    assert {name: tool["line"]["mfr"] for name, tool in scores.items()} == {
        "tool": 1,
        "tool.zip": 5,
    }


def test_a_ranking_that_vfit_wrote_is_refused_for_another_edition(tree):
    [task] = api.load_tree(tree, names=["a_MIA_1"])
    api.write_ranking(saved := tree.parent / "saved", task, {3: 1})
    assert score(tree, saved, subset=FIRST)["localizers"]["saved"]["line"]["top1"] == 1
    task.path.with_suffix(".diff").write_text("--- a\n+++ b\n@@ -3 +3 @@\n-other\n+line 3\n")
    assert "for another program" in refusal(tree, saved)


@pytest.mark.parametrize(("column", "other"), [("task", "c_MIA_9"), ("bug", "a_MIA_2.yml")])
def test_a_row_of_another_task_is_refused(tree, column, other):
    (ranking := tree.parent / "tool/a_MIA_1.csv").write_text(f"{column},line,score\na_MIA_1,3,1\n")
    assert score(tree, subset=FIRST)["localizers"]["tool"]["line"]["top1"] == 1
    ranking.write_text(f"{column},line,score\na_MIA_1,2,0\n{other},3,1\n")
    assert f"names another task, '{other}'" in refusal(tree)


def test_write_ranking_replaces_only_its_own_file(tree):
    [task] = api.load_tree(tree, names=["a_MIA_1"])
    with pytest.raises(InputError, match="would replace it"):
        api.write_ranking(tree.parent / "tool", task, {7: 1})
    assert (tree.parent / "tool/a_MIA_1.csv").read_text() == "line,score\n3,1\n"
    for line in 7, 9:
        api.write_ranking(tree.parent / "saved", task, {line: 1})
    assert (tree.parent / "saved/a_MIA_1.csv").read_text() == "line,score\n9,1.0\n"


def test_a_report_is_not_written_beside_the_rankings_of_another(tree):
    summary = api.score_rankings(tree, [tree.parent / "tool"], lab=Listener())
    write_rankings(summary.results, {"tool": TrainedOn()}, out := tree.parent / "out")
    assert "belongs to the report that this one would replace" in refusal(tree, out=out)
    claim_report(out, [], scored=[out / "rankings/tool"])
    claim_report(out, [], ranked_by=["tool"])


def test_a_tree_that_lacks_tasks_of_its_manifest_says_so(tree):
    listed = {f"MIA/c/made/a/a_MIA_{number}.yml": "0" * 64 for number in (1, 7)}
    manifest = {"format_version": 1, "bases": {}, "sha256": listed}
    (tree / "manifest.json").write_text(json.dumps(manifest))
    said = score(tree)["incomplete"]
    assert "lacks 1 task" in said and "a_MIA_7" in said


def test_rankings_by_blind_name_and_by_task_name_score_alike(tree):
    [task] = api.load_tree(tree, names=["a_MIA_1"])
    (key := tree.parent / "key.json").write_bytes(key_bytes([task]))
    [blind] = json.loads(key.read_text())["tasks"]
    (tree.parent / "blind").mkdir()
    (tree.parent / f"blind/{blind}.csv").write_text("line,score\n3,1\n")
    scores = score(tree, "tool", "blind", key=key)["localizers"]
    assert [tool["line"]["top1"] for tool in scores.values()] == [1, 1]
    assert "need its --key" in refusal(tree, "tool", "blind")


def test_subsets(tree):
    command = ("score", tree, "--rankings", tree.parent / "tool")
    assert vfit_json(*command, "--fault-type", "mia", "--name", "a_*_[12]")["groups"]["all"] == 2
    (tree / "some.set").write_text("# a comment\nWVAV/c/*/*/*.yml\n")
    assert score(tree, subset=api.Subset(sets=[str(tree / "some.set")]))["groups"]["all"] == 1
    assert "--category loops: fits no task" in vfit(*command, "--category", "loops", status=2)


def test_a_folder_of_archives_is_refused_with_a_hint(tree):
    (tree.parent / "results").mkdir()
    (tree.parent / "results/run.logfiles.zip").touch()
    output = refusal(tree, "results")
    assert "name one, such as" in output and "run.logfiles.zip" in output


@pytest.mark.parametrize(
    "name", ["plots/differences.pdf", "tables/tasks.tex", "plots", "tasks.csv"]
)
def test_a_report_replaces_no_table_or_plot_of_the_user(tree, name):
    (own := tree.parent / "paper" / name).parent.mkdir(parents=True)
    own.write_text("mine")
    assert f"{name}: the report would replace it" in refusal(tree, out=tree.parent / "paper")
    assert own.read_text() == "mine"


def test_the_report_is_written_although_nobody_reads_the_table(tree):
    reader, writer = os.pipe()
    os.close(reader)
    command = [BIN / "vfit", "score", tree, "--rankings", "tool", "--out", "out"]
    subprocess.run(command, cwd=tree.parent, stdout=writer, stderr=subprocess.DEVNULL, timeout=120)
    os.close(writer)
    assert (tree.parent / "out/plots/top-n.pdf").exists()
    (tree.parent / "out/tables/own.csv").touch()  # a report in a project is no input of it
    inputs = [path.name for path in sorted(tree.parent.glob("out/**/*")) if is_input(path)]
    assert inputs == ["tables", "own.csv"]
