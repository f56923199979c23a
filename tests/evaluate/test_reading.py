import json
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vfit.evaluate.ranking_csv import ranking_text
from vfit.evaluate.ranking_folder import read_output
from vfit.evaluate.ranking_json import read_json_ranking
from vfit.evaluate.reading import Rankable
from vfit.spectra.places import place
from vfit.tasks.truth import Element, Truth


def read_csv(text, lines, truth=None):
    return read_output(text, Rankable(lines, truth))


def read_faults(text, lines):
    return read_json_ranking(text, Rankable(lines))


@pytest.mark.parametrize(
    "text",
    [
        "line,score\n3,0.5\n7,-2",
        "Line;Score\r\n3;0,5\r\n7;-2\r\n;\r\n",
        "sep=;\nline;score\n3;0.5\n7;-2\n",
        "line\tscore\r3\t0,5\r7\t-2\r",
        'My ranking,,\n,,\nscore, note, line\n"0,5","a, b",3.0\n\N{MINUS SIGN}2,,7\n',
        '"line","score",\n"3","50%",\n"7","-2.00E+00",\n',
    ],
)
def test_as_spreadsheets_save_it(text):
    reading = read_csv(text, 10)
    assert (reading.ranking, reading.errors) == ({3: 0.5, 7: -2}, [])


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("3,1\n11,1", "row 3: unknown line 11: the program has the lines 1 to 10"),
        ("0,1", "row 2: unknown line 0"),
        ("3,1\n\n3,2", "row 4: line 3 is already ranked in row 2"),
        ("3,NaN", "row 2: the score is NaN"),
        ("3,#DIV/0!", "row 2: the score '#DIV/0!' is not a number"),
        ("3", "row 2: the score '' is not a number"),
        ("3.5,1", "row 2: the line '3.5' is not a whole number"),
        ("3,0,5", "row 2: has more cells than the header"),
        ('3,"1,234"', "row 2: the comma in the score '1,234' is ambiguous"),
        ('3,"0,5"\n4,1.234', "row 3: the point in the score '1.234' is ambiguous"),
        ('3,1,"if (a\n4,2', "row 2: check its quotes"),
        ("3,1e999", "row 2: the score '1e999' does not fit"),
    ],
)
def test_errors_name_their_row(rows, message):
    [error] = read_csv(f"line,score\n{rows}\n", 10).errors
    assert error.startswith(message)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("line;score\n3;12.000", "row 2: the point in the score '12.000' is ambiguous"),
        ("line,score,\n3,0,9", "row 2: has more cells"),
        ("file,line,score\na.c,3,1\na.h,4,1", "names 2 files"),
        ("a.c:3\nb.c:4", "names 2 files"),
        ("stdlib.h:3", "'stdlib.h' is not the program"),
        ("file,line,ochiai\na.c,3,0.1\na.c,4,0.9", "the column 'ochiai' may hold scores"),
    ],
)
def test_what_is_ambiguous_is_not_guessed(text, message):
    assert message in read_csv(text, 10).errors[0]


def test_a_header_is_needed_unless_there_is_nothing():
    assert read_csv("3,1\n", 10).errors == ["row 1: expected the header line,score"]
    assert read_csv("\n", 10) == read_csv("line,score\n", 10)


@given(st.dictionaries(st.integers(1, 50), st.floats(allow_nan=False)))
def test_what_is_written_is_read(ranking):
    assert read_csv(ranking_text(ranking), 50).ranking == ranking


@given(st.text('line,score;\t"\n\r\0 1.e-%', max_size=40))
def test_no_text_crashes_the_reader(text):
    reading = read_csv("line,score\n" + text, 20)
    assert all(1 <= line <= 20 and score == score for line, score in reading.ranking.items())


def faults(*entries):
    def fault(score, *spans):
        places = [{"location": {"startLine": a, "endLine": b}, "score": 0} for a, b in spans]
        return {
            "fault": {"score": score, "contributions": [{"fault-contribution": p} for p in places]}
        }

    return json.dumps({"faults": [fault(*entry) for entry in entries], "error-location": {}})


def test_cpachecker():
    text = faults((2, (3, 4), (0, 0)), (5, (4, 4)), ("Infinity", (9, 9)))
    assert read_faults(text, 10).ranking == {3: 2, 4: 5, 9: inf}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (faults((1, (3, 3)), ("NaN", (4, 4))), "fault 2: the score is NaN"),
        (faults((1, (3, 10**9))), "fault 1: unknown line 1000000000"),
        ('{"faults": [{}]}', "faults.0: 'fault' is a required property"),
        ('{"faults": [', "broken JSON"),
    ],
)
def test_cpachecker_errors(text, message):
    assert read_faults(text, 10).errors[0].startswith(message)


def test_a_projects_ranking_names_files():
    files = {"a.c": 5, "src/a.c": 9}
    text = "file,line,score\na.c,5,1\nC:\\work\\src\\a.c,9,2\n"
    assert read_csv(text, files).ranking == {5: 1, 1_000_009: 2}
    assert read_csv(ranking_text({5: 1, 1_000_009: 2}, list(files)), files).ranking == {
        5: 1,
        1_000_009: 2,
    }
    assert "unknown file 'b.c'" in read_csv("file,line,score\nb.c,1,1", files).errors[0]
    assert "unknown line 9" in read_csv("file,line,score\na.c,9,1", files).errors[0]
    assert "or the header file,line,score" in read_csv("line,score\n1,1", files).errors[0]


TRUTH = Truth("f", (3,), False, tuple(Element(n, n, f) for n, f in ((2, "f"), (3, "f"), (7, "g"))))


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("7\n3\n\n7\n2\n", [[7], [3], [2]]),
        ("line\r\np.c:3\r\np.c:7\r\n", [[3], [7]]),
        ("g\nf\n", [[7], [2, 3]]),
        ("g()\nf(int a, int b)\n", [[7], [2, 3]]),
        ("```text\np.c:3:7\np.c:2:7\n```\n", [[3], [2]]),
        ("function;score\nf;0,5\ng;1,5\n", [[7], [2, 3]]),
        ("rank,line\n2,3\n1,7\n2,2\n", [[7], [2, 3]]),
        ("file,line\np.c,3\np.c,2\n", [[3], [2]]),
        ("name;suspiciousness_value\n$p.c#f(int,int):3;0.5\n$p.c#g():7;1.0\n", [[7], [3]]),
    ],
)
def test_lists_functions_and_gzoltar(text, order):
    reading = read_csv(text, 10, TRUTH)
    scores = sorted(set(reading.ranking.values()), reverse=True)
    assert [sorted(k for k, v in reading.ranking.items() if v == e) for e in scores] == order
    assert not reading.errors


def test_a_function_must_be_named_clearly():
    truth = Truth("", (), False, (Element(2, 2, "a.c:f"), Element(1_000_004, 1_000_004, "b.c:f")))
    files = {"a.c": 9, "b.c": 9}
    assert "'f' is ambiguous" in read_csv("function,score\nf,1", files, truth).errors[0]
    assert read_csv("file,function,score\nb.c,f,1", files, truth).ranking == {1_000_004: 1}
    assert read_csv("function,score\na.c:f,1\nh,2", files, truth).notes == [
        "row 3: no function 'h' has ranked elements; such entries are passed over"
    ]


def log(*results, **run):
    return json.dumps({"version": "2.1.0", "runs": [{"results": list(results), **run}]})


def at(uri, line, base=None, **more):
    artifact = {"uri": uri, **({"uriBaseId": base} if base else {})}
    place = {"artifactLocation": artifact, "region": {"startLine": line}}
    return {"locations": [{"physicalLocation": place}], **more}


@pytest.mark.parametrize(
    ("state", "counts"),
    [
        ({"baselineState": "absent"}, False),
        ({"baselineState": "unchanged"}, True),
        ({"suppressions": [{"kind": "inSource"}]}, False),
        ({"suppressions": [{"kind": "external", "status": "accepted"}]}, False),
        ({"suppressions": [{"kind": "external", "status": "rejected"}]}, True),
        ({"suppressions": []}, True),
        ({"kind": "notApplicable"}, False),
    ],
)
def test_a_sarif_result_counts_only_if_the_tool_reports_it(state, counts):
    reading = read_faults(log(at("c.c", 1, **state), at("c.c", 2)), 9)
    assert list(reading.ranking) == ([1, 2] if counts else [2])


@pytest.mark.parametrize(
    ("file", "is_source"),
    [
        ("lib.c", True),
        ("./lib.c", True),
        ("../lib.c", True),
        ("calc/lib.c", True),
        ("/ci/calc/lib.c", True),
        ("third_party/lib.c", False),
        ("tests/lib.c", False),
        ("tests\\lib.c", False),
        ("/ci/calc/tests/lib.c", False),
        ("/ci/calc/build/lib.c", False),
        ("/usr/include/lib.c", False),
    ],
)
@pytest.mark.parametrize("is_at_hand", [True, False])
def test_another_file_of_the_same_name_is_not_the_source(tmp_path, file, is_source, is_at_hand):
    (tmp_path / "tests").mkdir()
    (tmp_path / "tests/lib.c").touch()
    rankable = Rankable({"lib.c": 9}, None, "calc", tmp_path if is_at_hand else None)
    for text in f"file,line,score\n{file},4,1", f"{file}:4", log(at(file, 4)):
        reading = read_output(text, rankable)
        assert (4 in reading.ranking, bool(reading.errors or reading.notes)) == (
            is_source,
            not is_source,
        )


def test_other_ways_to_name_another_file():
    below_tests = log(at("lib.c", 4, "T"), originalUriBaseIds={"T": {"uri": "tests/"}})
    assert not read_faults(below_tests, {"lib.c": 9}).ranking
    assert "cannot both be" in read_csv("/a/x.c:1\n/a/old/x.c:2", {"x.c": 9}).errors[0]
    assert "unknown file" in read_csv("shaded.org.R@3", {"org/R.java": 9}).errors[0]


@pytest.mark.parametrize("file", ["harness.c", "lim_MIFS_2.c", "/w/lim.c"])
def test_a_single_program_goes_by_its_own_name(file):
    rankable = Rankable(9, name="lim_MIFS_1.c")
    for text in f"file,line,score\n{file},4,1", f"{file}:4", log(at(file, 4)):
        assert "is not the program" in read_output(text, rankable).errors[0]
        for own in "/w/lim_MIFS_1.i", "program.c":
            reading = read_output(text.replace(file, own), rankable)
            assert (list(reading.ranking), reading.errors, reading.notes) == ([4], [], [])


def test_a_folder_that_is_not_named_like_the_project_is_reported():
    reading = read_csv("/ci/checkout/lib.c:4", {"lib.c": 9})
    assert (list(reading.ranking), reading.notes) == (
        [4],
        ["'/ci/checkout' is taken for the top of the project"],
    )
    assert "is that a copy?" in read_csv("lib.c:2\n/zlib/lib.c:4", {"lib.c": 9}).errors[0]


@pytest.mark.parametrize(
    "header", ["path,line,score", "File Name,line,rank", "x,line,score", "file,line,suspiciousness"]
)
def test_the_column_of_files_may_have_any_name(header):
    assert "unknown file" in read_csv(f"{header}\ntests/t.c,4,1", {"lib.c": 9}).errors[0]
    reading = read_csv(f"{header}\nb.c,4,1", {"a.c": 9, "b.c": 9})
    assert (list(reading.ranking), reading.notes) == ([1_000_004], [])


def test_no_further_column_of_text_is_passed_over_in_silence():
    text = "dir,file,line,score\ntests,lib.c,4,1"
    assert "may both name the file" in read_csv(text, {"lib.c": 9}).errors[0]
    text = "unit,path,line,score\nharness,0.5,4,1"
    assert read_csv(text, {"lib.c": 9}).notes == ["the column 'unit' is passed over"]


def test_sarif():
    files = {"src/a b.c": 9, "c.c": 9}
    in_order = read_faults(
        log(at("file:///w/src/a%20b.c", 4), at("test.c", 1), at("c.c", 2)), files
    )
    assert in_order.ranking == {4: 0, 1_000_002: -2} and "result 2" in in_order.notes[0]
    assert read_faults(log(at("c.c", 1, rank=5), at("c.c", 2, rank=80)), 9).ranking == {1: 5, 2: 80}
    others = at("harness.inc", 1), at("c.c", 2, kind="pass"), at("c.c", 3)
    assert list(read_faults(log(*others), 9).ranking) == [3]
    partly = log(at("c.c", 1, properties={"score": 1}), at("c.c", 2))
    assert read_faults(partly, 9).errors == ["result 2: it lacks the score that others have"]


@pytest.mark.parametrize("name", ["org.App.mid", "org$App#mid(int,int)", "App#mid", "mid"])
def test_the_names_of_a_java_method(name):
    truth = Truth("", (), False, (Element(2, 2, "org.App#mid(int,int)"),))
    assert list(read_csv(name, {"org/App.java": 9}, truth).ranking) == [2]


def test_cpachecker_has_files_an_order_and_whole_functions():
    def fault(index, file, first, last, code="x = 1;"):
        location = {"startLine": first, "endLine": last, "filename": file, "code": code}
        contributions = [{"fault-contribution": {"location": location}}]
        return {"fault": {"score": index, "intendedIndex": index, "contributions": contributions}}

    entries = [
        fault(2, "/w/p.c", 3, 3),
        fault(1, "p.c", 7, 7),
        fault(0, "/usr/include/assert.h", 300, 300),
        fault(0, "p.c", 2, 9, "static int *f(int x);"),
    ]
    ranking = read_faults(json.dumps({"faults": entries}), 10).ranking
    assert set(ranking) == {3, 7} and ranking[7] > ranking[3]


@pytest.mark.parametrize(
    ("name", "file"),
    [(".$a.c", 0), ("..a$c", 0), ("src/x$a.c", 1), ("src/x.a$c", 1), ("lib.b$cpp", 2)],
)
def test_a_c_file_is_found_as_a_tool_for_java_spells_it(name, file):
    rankable = Rankable({"a.c": 9, "src/x/a.c": 9, "lib/b.cpp": 9})
    assert rankable.named(f"{name}#f():7") == [place(file, 7)]
