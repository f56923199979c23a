"""The files here are made up, in the formats that GZoltar, PIT and the kill maps have."""

import csv
import gzip
import re
from math import sqrt
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.made_up import Listener, scores_of
from tests.support import vfit, vfit_json
from vfit import api
from vfit.errors import InputError
from vfit.localize.rankers import TrainedOn
from vfit.report.folder import tasks_csv, write_rankings
from vfit.sources.matrices.files import BugFiles, bugs_in, read_faulty_lines
from vfit.sources.matrices.gzoltar import Coverage
from vfit.sources.matrices.mutants import read_mutants
from vfit.sources.matrices.mutants import test_key as key_of
from vfit.spectra.formulas import PackedFlags, Spectrum

TRACE = (
    "java.lang.Error: a, b at org.junit.Assert.fail(Assert.java:88) "
    "at org.x.Range$Part.size(Range.java:30) at org.x.Range.has(Range.java:11) "
    "at org.x.RangeTest.a(RangeTest.java:5)"
)
NEWER = {
    "sfl/txt/spectra.csv": "name\norg.x$Range#has(int,int):10\norg.x$Range#has(int,int):11\n"
    "org.x$Range$Part#size():30\norg.x$Util#zero():7\n",
    "sfl/txt/matrix.txt": "1 1 1 0 -\n1 0 0 1 +\n1 1 0 0 +\n",
    "sfl/txt/tests.csv": f"name,outcome,runtime,stacktrace\norg.x.RangeTest#a,FAIL,5,{TRACE}\n"
    "org.x.RangeTest#b,PASS,5,\norg.x.RangeTest#c,PASS,5,\n",
}
OLDER = {
    "spectra": "org.x.Range#10,0.5\norg.x.Range#11,0.7\n"
    "org.x.Range$Part#30,1.0\norg.x.Util#7,0.0\n",
    "matrix": NEWER["sfl/txt/matrix.txt"],
    "tests": "org.x.RangeTest\n",
}
OCHIAI = {10: 1 / sqrt(3), 11: 1 / sqrt(2), 30: 1, 1_000_007: 0}


def pit(*mutations):
    """Each is a class, a line, a status, and the tests that fail and that pass."""
    names = lambda tests: "|".join(f"org.x.RangeTest.{e}(org.x.RangeTest)" for e in tests)  # noqa: E731
    body = "".join(
        f"<mutation status='{status}'><mutatedClass>{owner}</mutatedClass>"
        f"<lineNumber>{line}</lineNumber><mutator>org.pitest.MathMutator</mutator>"
        f"<killingTests>{names(fail)}</killingTests>"
        f"<succeedingTests>{names(succeed)}</succeedingTests></mutation>"
        for owner, line, status, fail, succeed in mutations
    )
    return f"<?xml version='1.0'?><mutations>{body}</mutations>"


def bug(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("matrices")
    mutations = pit(
        ("org.x.Range", 11, "SURVIVED", "", "ac"),
        ("org.x.Range", 10, "KILLED", "abc", ""),
        ("org.x.Range$Part", 30, "TIMED_OUT", "", ""),
        ("org.x.Range", 99, "KILLED", "a", ""),
    )
    bug(folder / "bugs/Range-1", NEWER | {"mutations.xml": mutations})
    bug(folder / "bugs/Range/2", OLDER)
    bug(folder / "bugs/Range-3", OLDER)
    bug(folder / "bugs/Range-4", OLDER)
    (folder / "lines.csv").write_text(
        "task,file,line\nRange-1,src/main/java/org/x/Range.java,11\n"
        "Range_2,org.x.Range,30\nRange-3,Range.java,12\nRange-9,Range.java,1\n"
    )
    arguments = "--faulty-lines", folder / "lines.csv", "--out", folder / "tree", "--jobs", 1
    return folder, vfit("import", "matrices", folder / "bugs", *arguments)


def test_nothing_is_left_out_in_silence(imported):
    folder, output = imported
    assert "2 tasks with 6 tests" in output and "from 4 bugs" in output
    assert "1 skipped: no faulty line is among the recorded ones" in output
    assert "1 skipped: no faulty line is given for it" in output
    assert "left out mutants on lines that the coverage lacks: 1" in output
    assert "have no folder: range-9" in output
    assert "all valid" in vfit("validate", folder / "tree", "--replay")


def test_spectra_mutants_and_stacks(imported):
    newer, older = api.load_tree(imported[0] / "tree")
    observed = api.observe(newer, line_ratio=1)
    for each in observed, api.observe(older):
        assert api.LOCALIZERS["ochiai"](each) == pytest.approx(OCHIAI)
    # 11 mends the failing test. 10 fails both passing ones. The timeout changes the failing one.
    assert api.LOCALIZERS["metallaxis"](observed) == {10: 0, 11: 1, 30: 1}
    assert api.LOCALIZERS["muse"](observed) == {10: -1, 11: 1, 30: 0}
    assert api.LOCALIZERS["stacktrace"](observed) == pytest.approx(
        {10: np.exp(-1) / 2, 11: 1 / 2, 30: 1, 1_000_007: 0}
    )
    assert api.score(newer, OCHIAI).function.rank() == 2
    assert api.score(older, OCHIAI).function is None


def test_a_localizer_without_its_input_is_not_applicable(imported, tmp_path):
    summary = api.evaluate(imported[0] / "tree", budget=api.Budget(1), lab=Listener())
    found = scores_of(summary)["localizers"]
    assert (found["ochiai"]["line"]["tasks"], found["ochiai"]["line"]["mfr"]) == (2, 1.5)
    assert (found["muse"]["line"]["tasks"], found["muse"]["line"]["top1"]) == (1, 1)
    assert found["muse"]["not_applicable"] == {"a mutation matrix": ["Range-2_REAL_1"]}
    assert found["path"]["line"]["tasks"] == 0 and found["path"]["line"]["exam"] is None
    assert "text is not applicable to 2 tasks without the source." in summary.notes_on_inputs()
    rows = csv.DictReader(tasks_csv(summary.results).splitlines())
    assert {row["line_worst"] for row in rows if row["localizer"] == "path"} == {""}
    write_rankings(summary.results, {"muse": TrainedOn()}, tmp_path)
    scored = api.score_rankings(imported[0] / "tree", [tmp_path / "rankings/muse"], lab=Listener())
    assert scores_of(scored)["localizers"]["muse"]["line"] == found["muse"]["line"]


def test_commands_that_need_a_program_say_so(imported, tmp_path):
    tree = imported[0] / "tree"
    assert "with only a recording" in vfit("stage", tree, "--out", tmp_path / "blind", status=2)
    assert "has only a recording" in vfit("replay", next(tree.glob("*/c/*/*/*.yml")), status=2)


def test_gzoltars_rankings_are_scored_by_the_name_of_their_folder(imported, tmp_path):
    first = "name;suspiciousness_value\norg.x$Range#has(int,int):11;0.9\norg.x$Util#zero():7;0.1\n"
    bug(tmp_path, {"Range-1/txt/ochiai.ranking.csv": first, "Range-1/txt/tests.csv": "name"})
    bug(tmp_path, {"Range-2/ochiai.txt": "org.x.Util@7\norg.x.Range$Part@30\n"})
    bug(tmp_path, {"Range-2/old.csv": "Statement,Suspiciousness\norg.x.Range#30,1.0\n"})
    found = vfit_json("score", imported[0] / "tree", "--rankings", tmp_path)["localizers"]
    assert {name: each["line"]["mfr"] for name, each in found.items()} == {
        "ochiai": 1.5,
        "old": 2.5,
    }


def test_a_kill_map_beside_a_matrix_without_names(tmp_path):
    runs = [
        "T#a,0,9,FAIL,1,x,1 2,boom, at org.x.Range.has(Range.java:11)",
        "T#a,1,9,PASS,1,x,,",
        "T#a,2,9,FAIL,1,x,,other",
        "T#b,0,9,PASS,1,x,2,",
        "T#b,2,9,TIMEOUT,9,,,",
    ]
    log = "1:ROR:<(int,int):<=(int,int):org.x.Range@has(int,int):11:a < b |==> a <= b\n"
    log += "2:LVR:0:POS:org.x.Range:10:c ? 0:1 |==> 1\n"
    files = {"killmap.csv.gz": gzip.compress("\n".join(runs).encode()), "mutants.log": log}
    truth = {
        "R-5.buggy.lines": "org/x/Range.java#12#FAULT_OF_OMISSION\n",
        "R-5.candidates": "org/x/Range.java#12,org/x/Range.java#11\n",
    }
    bug(tmp_path / "bugs/R-5", OLDER | files | truth)
    vfit("import", "matrices", tmp_path / "bugs", "--out", tmp_path / "tree", "--jobs", 1)
    [task] = api.load_tree(tmp_path / "tree")
    assert (task.fault.truth.lines, task.fault.truth.omission) == ((11,), True)
    observed = api.observe(task, line_ratio=1)
    assert api.LOCALIZERS["metallaxis"](observed) == pytest.approx({11: 1, 10: 1 / sqrt(2)})
    assert observed.frames.line.tolist() == [11] and set(observed.probes.operator) == {"ROR", "LVR"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"sfl/txt/matrix.txt": "1 1 1 -\n"}, "line 1 of matrix.txt should be 4 times 0 or 1"),
        ({"sfl/txt/matrix.txt": "1 1 1 0 +\n" * 3}, "tests.csv has other tests or outcomes"),
        ({"sfl/txt/spectra.csv": "name\norg.x$Range#has()\n"}, "do not name lines"),
        (
            {"sfl/txt/tests.csv": "a;FAIL\nb;PASS\nc;PASS\n"},
            "tests.csv: row 1: expected the header",
        ),
        ({"mutations.xml": "<mutations><mutation>"}, "mutation matrix is broken"),
    ],
)
def test_what_does_not_fit_is_refused(change, message, tmp_path):
    files = BugFiles.of(bug(tmp_path, NEWER | change))
    with pytest.raises(InputError, match=message):
        read_mutants(files, Coverage(files))


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"mutations.xml": pit(("org.x.Range", 11, "KILLED", "c", ""))}, "no failing test"),
        ({"mutations.xml": "<mutations><mutation><killingTest/></mutation>"}, "fullMutationMatrix"),
        ({"killmap.csv": "T#a,0,9,FAIL,1,x,1,"}, "no mutants.log"),
    ],
)
def test_mutants_of_no_use_leave_the_coverage(files, reason, tmp_path):
    found = BugFiles.of(bug(tmp_path, NEWER | files))
    mutants = read_mutants(found, Coverage(found))
    assert reason in mutants.unused and not mutants.lines


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace(",", ";"),
        lambda text: text.replace(",", "\t"),
        lambda text: text.replace(",", ", "),
        lambda text: text.replace("\n", "\r"),
        lambda text: "Tests,,,\n" + text.replace("PASS", "pass"),
        lambda text: re.sub(r"(?m)^(.*?),(.*?),(.*?),(.*)$", r'"\2","\1","\3","\4"', text),
    ],
)
def test_tests_as_a_spreadsheet_saves_them(resave, tmp_path):
    resaved = {"sfl/txt/tests.csv": resave(NEWER["sfl/txt/tests.csv"])}
    tests = Coverage(BugFiles.of(bug(tmp_path, NEWER | resaved))).tests
    assert [test.name for test in tests] == [f"org.x.RangeTest#{name}" for name in "abc"]
    assert tests[0].trace.endswith(TRACE.partition(" at ")[2])


def test_an_omission_is_hit_only_by_its_candidates(tmp_path):
    lines = "A.java#4#FAULT_OF_OMISSION\rA.java#20#x++;\rA.java#30#FAULT_OF_OMISSION\r"
    bug(tmp_path, {"B-1.buggy.lines": lines, "B-1.candidates": "A.java#4,A.java#6\n"})
    assert read_faulty_lines(tmp_path)["b-1"].lines == [("A.java", 20), ("A.java", 6)]


def test_files_as_windows_saves_them(tmp_path):
    files = {name: "\ufeff" + text.replace("\n", " \r\n") + "\r\n" for name, text in NEWER.items()}
    coverage = Coverage(BugFiles.of(bug(tmp_path / "a/b", files)))
    assert coverage.lines.tolist() == list(OCHIAI) and coverage.has_names
    assert bugs_in(tmp_path / "a") == {"b": tmp_path / "a/b"}


@pytest.mark.parametrize(
    "name",
    [
        "org.x.T::a",
        "a(org.x.T)",
        "org.x.T.a(org.x.T)",
        "org.x.T#a()",
        "org.x.T.[engine:junit-jupiter]/[class:org.x.T]/[method:a()]",
    ],
)
def test_the_names_of_a_test(name):
    assert key_of(name) == "org.x.T#a"


JUPITER = "p.T.[engine:junit-jupiter]/[class:p.T]"


@pytest.mark.parametrize(
    ("of_gzoltar", "of_pit"),
    [
        ("p.T#scale[2: x=0.25]", "p.T.scale[2: x=0.25](p.T)"),
        ("p.T#pick[#1, a|b]", "p.T.pick[#1, a|b](p.T)"),
        ("p.T#call[f(1.5)]", "p.Suite.call[f(1.5)](p.T)"),
        ("p.T$In#add(1.5, 2) [0]", "p.T$In.add(1.5, 2) [0](p.T$In)"),
        ("p.T#plain", "p.T.plain"),
        ("p.T$A$B#deep()", f"{JUPITER}/[nested-class:A]/[nested-class:B]/[method:deep()]"),
        ("p.T#n(int)[2]", f"{JUPITER}/[test-template:n(int)]/[test-template-invocation:#2]"),
        ("p.T#n(int)", f"{JUPITER}/[test-template:n(int)]/[test-template-invocation:#2]"),
        ("p.T#old[0]", "p.T.[engine:junit-vintage]/[runner:p.T]/[test:old%5B0%5D(p.T)]"),
    ],
)
def test_a_kill_counts_under_pits_name_for_the_test(of_gzoltar, of_pit, tmp_path):
    tests = NEWER["sfl/txt/tests.csv"].replace("org.x.RangeTest#c", of_gzoltar)
    xml = pit(("org.x.Range", 11, "KILLED", "ca", ""))
    xml = xml.replace("org.x.RangeTest.c(org.x.RangeTest)", of_pit)
    files = BugFiles.of(bug(tmp_path, NEWER | {"sfl/txt/tests.csv": tests, "mutations.xml": xml}))
    _, kills = read_mutants(files, Coverage(files)).packed()
    assert np.unpackbits(kills)[:3].tolist() == [0, 0, 1]


@given(st.integers(1, 600), st.integers(1, 20), st.integers(0, 9))
def test_packed_coverage_gives_the_same_counts(tests, lines, seed):
    random = np.random.default_rng(seed)
    coverage, failing = random.random((tests, lines)) < 0.9, random.random(tests) < 0.3
    spectrum = Spectrum.of(PackedFlags(np.packbits(coverage, axis=1), lines), failing)
    assert spectrum.ef.tolist() == [sum(column & failing) for column in coverage.T]
    assert spectrum.np.tolist() == [sum(~column & ~failing) for column in coverage.T]


def test_training_and_every_study_take_recordings(tmp_path):
    random = Random(0)
    for number in range(4):
        mutations = [
            (
                "org.x.Range",
                line,
                "KILLED",
                *(("", "abc") if line == 11 else random.sample(["ab", "c"], 2)),
            )
            for line in (10, 11, 30)
            for _ in range(3)
        ]
        spectra = NEWER["sfl/txt/spectra.csv"].replace(":7", f":{number + 1}")
        spectra = spectra.replace("#has", f"#has{number}")  # one project's folds go by function
        files = {"sfl/txt/spectra.csv": spectra, "mutations.xml": pit(*mutations)}
        truth = {f"B-{number}.buggy.lines": "org/x/Range.java#11#x++;"}
        bug(tmp_path / f"bugs/B-{number}", NEWER | files | truth)
    vfit("import", "matrices", tmp_path / "bugs", "--out", (tree := tmp_path / "tree"), "--jobs", 1)
    experiment = api.Experiment.of(folds=2, repeats=1, learner="trees")

    def study(name, **settings):
        return api.study(name, tree, experiment=experiment, lab=Listener(), **settings).rows

    assert [row["tasks"] for row in study("ablation")("line")] == [4] * 5
    assert study("budget", localizer="muse")("line")[0]["probes"] == 9
    intuition = study("intuition")
    assert (intuition("results")[0]["both"], intuition("paths")[0]["tasks"]) == (1, 0)
    assert study("operators")("operators")[0]["mend_rate"] == 1
    assert study("realism")("faults")[0]["all_pass"] == 1
    assert "12 lines of 4 tasks" in vfit("features", tree, "--out", tmp_path / "features.csv")


def test_no_folder_of_a_bug_is_passed_over(tmp_path):
    top = tmp_path / "bugs"
    bug(top / "Chart/3/sfl/txt", NEWER)
    bug(top / "Lang-1", {"spectra": OLDER["spectra"]})
    (top / "Math-2").symlink_to(bug(tmp_path / "elsewhere", OLDER))
    assert bugs_in(top) == {
        "Chart-3": top / "Chart/3",
        "Lang-1": top / "Lang-1",
        "Math-2": top / "Math-2",
    }
    with pytest.raises(InputError, match="no matrix"):
        BugFiles.of(top / "Lang-1")
    bug(top / "Lang/1", OLDER)
    with pytest.raises(InputError, match="both the bug Lang-1"):
        bugs_in(top)
