"""A default hand-out gives no fault away."""

import bz2
import gzip
import json
import lzma
import re
import shutil
import zipfile
from collections import defaultdict
from dataclasses import replace
from difflib import SequenceMatcher
from functools import cache
from statistics import mean
from types import SimpleNamespace

import pytest

from tests.blind.conftest import LIBRARY, PROJECT
from tests.support import contents, run, vfit
from tests.tasks.test_relatives import add_pair
from vfit import api
from vfit.blind.correct_code import holder_of_correct_code
from vfit.blind.projects import unpacked
from vfit.tasks.documents import write_files
from vfit.tasks.truth import NO_FUNCTION, Element

pytestmark = pytest.mark.filterwarnings("ignore:Left out")

EDITION = "int edition(int age) {\n  if (age > 50)\n    return 2;\n  return 1;\n}\n"


def hand_out(tasks, form, folder, **options):
    """The texts of each task's files, by the task."""
    files, by_name = defaultdict(dict), {task.name: task for task in tasks}
    folder.mkdir(exist_ok=True)
    if form == "stage":
        api.stage(tasks, folder / "staged", everything=True)
        members, key = contents(folder / "staged").items(), folder / "staged/answers/key.json"
    elif form == "archive":
        api.export(tasks, folder / "out.zip", blind=True, **options)
        with zipfile.ZipFile(folder / "out.zip") as archive:
            members = [(name, archive.read(name)) for name in archive.namelist()]
        key = folder / "out.zip.key.json"
    else:
        api.export(tasks, folder / "out", format="jsonl", **options)
        members, key = [], folder / "out.key.json"
        for record in map(json.loads, (folder / "out").read_text().splitlines()):
            own = [*record.pop("files"), {"name": "record", "text": json.dumps(record)}]
            members += [(f"programs/{record['id']}/{f['name']}", f["text"].encode()) for f in own]
    names = json.loads(key.read_text())["tasks"]
    for path, text in members:
        if found := re.search(r"programs/(\w+)/(.*)", path):
            files[names[found[1]]][found[2]] = text.decode()
    return [(by_name[name], own) for name, own in files.items()]


def squeezed(text):
    return "".join(text.split())


def source_of(files):
    return next(text for name, text in files.items() if re.search(r"(program|price)\.c$", name))


def searched(handed_out, sees_others):
    """How many fixed lines a search finds, and how many it would if they were any other lines."""
    texts = [squeezed("".join([*files, *files.values()])) for _, files in handed_out]
    found = by_chance = 0
    for at, (task, files) in enumerate(handed_out):
        others = "".join(texts[:at] + texts[at + 1 :]) if sees_others else ""
        own = squeezed(source_of(files))
        removed = re.findall(r"^-(?!--)(.*?)(?://.*|/\*.*)?$", task.diff().decode(), re.MULTILINE)
        fixed = [line for line in map(squeezed, removed) if line not in own]
        found += any(line in texts[at] or line in others for line in fixed)
        lines = source_of(files).split("\n")
        ranked = [lines[element.first_line - 1] for element in task.fault.truth.elements]
        by_chance += mean(squeezed(line) in others for line in ranked)
    return found, by_chance


def compared(handed_out):
    """The Top-1 of guessing a line that the most similar program lacks, and of any line."""
    programs = [re.sub(r"[A-Za-z_]\w*", "x", source_of(f)).split("\n") for _, f in handed_out]
    sets, hits, chances = list(map(set, programs)), [], []
    for at, (task, _) in enumerate(handed_out):
        others = [other for other in range(len(programs)) if other != at]
        nearest = min(others, key=lambda other: len(sets[at] ^ sets[other]), default=at)
        blocks = SequenceMatcher(None, programs[at], programs[nearest]).get_opcodes()
        differing = {n + 1 for tag, i, j, _, _ in blocks if tag != "equal" for n in range(i, j)}
        truth = task.fault.truth
        guesses = [e for e in truth.elements if differing & set(e.lines)] or truth.elements
        hits.append(mean(element in truth.faulty for element in guesses))
        chances.append(len(truth.faulty) / len(truth.elements))
    return mean(hits), mean(chances)


@pytest.fixture(scope="module")
def hand_outs(request, tmp_path_factory):
    """Gives the default hand-out of a kind of task, which is made once."""

    @cache
    def made(kind, form):
        tasks = api.load_tree(request.getfixturevalue(kind))
        # A record takes a build, and all forms choose their tasks alike.
        is_cut = kind == "programs" and form != "archive"
        return hand_out(tasks[:7] if is_cut else tasks, form, tmp_path_factory.mktemp(form))

    return made


@pytest.mark.parametrize("form", ["archive", "jsonl", "stage"])
@pytest.mark.parametrize("kind", ["programs", "pairs", "injected_bugs", "real_bugs"])
def test_neither_a_search_nor_a_comparison_beats_chance(kind, form, hand_outs):
    handed_out = hand_outs(kind, form)
    found, by_chance = searched(handed_out, sees_others=form != "stage")
    assert handed_out and found <= (by_chance if kind == "programs" else 0)
    if form != "stage":
        top1, chance = compared(handed_out)
        print(f"{len(handed_out)} tasks: {found} ({by_chance:.1f}), {top1:.2%} ({chance:.2%})")
        assert top1 <= 1.5 * chance


def test_both_attacks_work_on_siblings(programs, tmp_path):
    handed_out = hand_out(api.load_tree(programs)[:30], "archive", tmp_path, with_siblings=True)
    top1, chance = compared(handed_out)
    assert top1 > 0.3 > 5 * chance and searched(handed_out, True)[0] > 25


def test_a_real_bug_comes_with_what_its_build_needs_as_it_was_before_the_fix(hand_outs, tmp_path):
    for task, files in hand_outs("real_bugs", "stage"):
        [failing] = [test.name for test in task.tests() if test.fails]
        project = {n[8:]: text for n, text in files.items() if n.startswith("project/")}
        assert {name for name in project if not re.search(r"\.case$|^NOTICE", name)} == {
            *("price.c", "tests/run.c", "Makefile", "doc/editions", "edition.c"),
            *("AUTHORS", "out/.keep", "LICENSE"),
        }
        assert project["AUTHORS"] == "" and project["LICENSE"] and project["doc/editions"]
        assert failing[6:-5] not in project["doc/editions"] + project["edition.c"]
        assert f"NOTICE-{failing[6:-5]}" not in project
    write_files(tmp_path, ((name, text.encode()) for name, text in files.items()))
    assert run("sh", tmp_path / "run-tests", status=1).count(".case fails") == 1


def is_found(old, new, other):
    faulty = {"price.c": LIBRARY.replace(old, new).encode()}
    task = SimpleNamespace(
        diff_file="a.diff", texts=lambda: faulty, base_texts=lambda: {"price.c": LIBRARY.encode()}
    )
    return holder_of_correct_code(task, faulty | {"other": unpacked(other)})


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("> 64", "> 65"),
        ("  return euros;\n", ""),
        ("  if (age < 17)\n", ""),
        ("  return", "  euros++;\n  return"),
    ],
)
def test_the_correct_code_is_found_in_copies_and_not_in_a_common_line(old, new, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/price.c").write_bytes(text := LIBRARY.encode())
    packed = [
        shutil.make_archive(tmp_path / "a", kind, tmp_path / "in") for kind in ("zip", "gztar")
    ]
    for copy in (
        text.replace(b"price", b"price_v1").replace(b";", b"; /* Old. */"),
        b"/* %s */" % text,
        b"".join(b"%d:\t%s\n" % line for line in enumerate(text.splitlines())),
        *(module.compress(text) for module in (gzip, bz2, lzma)),
        *((tmp_path / name).read_bytes() for name in packed),
    ):
        assert is_found(old, new, copy) == "other", copy
    common = b"int rate(int age) {\n if (age > 64)\n return 1;\n if (age < 17)\n return euros;\n}"
    assert not is_found(old, new, common)
    assert not is_found(old, new, LIBRARY.replace(old, new).encode())


def test_a_task_whose_correct_code_is_in_another_source_is_left_out_alone(tmp_path):
    files = PROJECT | {"compat.c": LIBRARY.replace("price", "price_v1"), "edition.c": EDITION}
    files["Makefile"] = files["Makefile"].replace("edition.c", "edition.c compat.c")
    files["tests/run.c"] = files["tests/run.c"].replace(
        "!VERSION", "edition(age) != 1 + (age > 50)"
    )
    files["tests/run.c"] = "int edition(int);\n" + files["tests/run.c"]
    files["vfit.yml"] = files["vfit.yml"].replace("[price.c]", "['*.c']")
    files["tests/senior.case"] = "70 7"
    write_files(tmp_path / "price", ((name, text.encode()) for name, text in files.items()))
    tree = tmp_path / "tree"
    vfit("generate", tmp_path / "price", "--out", tree, "--fault-type=MIA", "--jobs=1")
    tasks = api.load_tree(tree)
    twins = [task for task in tasks if task.link.changed == "price.c"]
    [single] = [task for task in tasks if task not in twins]
    with pytest.warns(match="whose correct code also stands in compat.c: price_MIA"):
        assert api.stage(tasks, tmp_path / "staged", everything=True) == [single]
    with pytest.warns(match="also stands in compat.c"):
        assert api.export(tasks, tmp_path / "all", format="jsonl", with_siblings=True) == [single]
    shutil.rmtree(tree / ".vfit")
    with pytest.raises(api.InputError, match=r"no task is left.*also stands in compat\.c"):
        api.export(twins, tmp_path / "twins", format="jsonl")


def test_a_program_that_holds_the_fix_of_another_goes_out_alone(pairs, hand_outs):
    tasks = api.load_tree(pairs)
    assert len({task.fault.family for task in tasks}) == 2
    [(task, files)] = hand_outs("pairs", "archive")
    [test], [stored] = json.loads(files["tests.json"])["tests"], task.tests()
    assert task.name == "second_REAL_1" and "wrong-start" not in str(files)
    assert test["max_steps"] == 3 << 15 < stored.max_steps < 7 << 14


def test_a_later_edition_holds_the_same_task_of_a_family(programs, tmp_path):
    tree = shutil.copytree(programs, tmp_path / "tree", ignore=shutil.ignore_patterns(".vfit"))
    siblings = api.load_tree(tree, names=["varint_*"])
    [preferred] = api.export(siblings, tmp_path / "trial.zip", blind=True)
    shutil.rmtree(tree / ".vfit")
    first = api.export([t for t in siblings if t != preferred], tmp_path / "1.zip", blind=True)
    assert api.export(siblings, tmp_path / "2.zip", blind=True) == first
    with pytest.raises(api.InputError, match=f"sibling was handed out before.*{preferred.name}"):
        api.export([preferred], tmp_path / "3.zip", blind=True)
    api.export([preferred], tmp_path / "3.zip", blind=True, with_siblings=True)
    with pytest.warns(match=f"earlier blind exports has siblings of {first[0].name}"):
        assert api.export(siblings, tmp_path / "4.zip", blind=True) == first
    with pytest.raises(api.InputError, match=r"4\.zip: the export would replace it"):
        api.export(first, tmp_path / "4.zip", witnesses=False)


def test_a_real_fault_of_format_2_does_not_show_that_a_definition_is_faulty(tmp_path):
    code = "#define N %d\nint main(void) {\n  return N;\n}\n"
    add_pair(tmp_path / "tree", "macro", code % 1, code % 0)
    [task] = api.load_tree(tmp_path / "tree")
    elements = Element(1, 1, NO_FUNCTION), Element(3, 3, "main")
    truth = replace(task.fault.truth, elements=elements, version=2)
    task = replace(task, fault=replace(task.fault, truth=truth))
    [(_, files)] = hand_out([task], "archive", tmp_path)
    assert files["elements.csv"] == "file,line,last_line\nprogram.c,3,3\n"
