import os

import pytest

from tests.support import write
from vfit.errors import InputError
from vfit.tasks.base import read_base
from vfit.tasks.inputs import entries_of, read_inputs
from vfit.tasks.source import DataModel, Source

TASK = """\
format_version: '2.0'
input_files: 'abs.c'
properties:
  - property_file: ../properties/unreach-call.prp
    expected_verdict: true
options: {language: C, data_model: LP64}
"""


def read(tmp_path, content):
    write(tmp_path / "abs.c")
    (tmp_path / "abs.yml").write_bytes(content)
    return read_base(tmp_path / "abs.yml", "abs.yml", DataModel.ILP32)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_task_as_windows_saves_it(tmp_path, encoding):
    base = read(tmp_path, TASK.replace("\n", "\r\n").encode(encoding))
    assert (base.path.name, base.source.data_model) == ("abs.c", DataModel.LP64)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("'abs.c'", "'gone.c'", "gone.c does not exist"),
        ("'abs.c'", "[abs.c, abs.c]", "2 input files"),
        ("'abs.c'", "[", "broken YAML in line"),
        ("unreach-call", "no-overflow", "no unreach-call property"),
        ("language: C", "language: Java", "Java, not C"),
        ("verdict: true", "verdict: false", "must be safe"),
        ("  - ", "\t- ", "has tabs"),
        ("LP64", "LP128", "data_model"),
        ("properties:", "input_files: b.c\nproperties:", "appears twice"),
    ],
)
def test_an_unusable_task_gets_one_line(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message) as caught:
        read(tmp_path, TASK.replace(old, new).encode())
    assert "\n" not in str(caught.value)


def test_a_property_is_known_by_its_text(tmp_path):
    (tmp_path / "unreach-call.prp").write_text("CHECK( init(main()), LTL(G ! call(other())) )")
    with pytest.raises(InputError, match="no unreach-call property"):
        read(tmp_path, TASK.replace("../properties/", "").encode())


def test_headers_are_followed_but_not_from_comments(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "a.c").write_text('#include "sub/b.h"\n/*\n#include "d.h"\n*/\n#include "c.h"\n')
    (tmp_path / "sub" / "b.h").write_text('#include "../c.h"\nint b;')
    (tmp_path / "c.h").write_text('#pragma once\n#include "sub/b.h"\nint c;')
    (tmp_path / "d.h").write_text("int d;")
    source = Source.read(tmp_path / "a.c", DataModel.ILP32)
    assert list(source.headers) == ["c.h", "sub/b.h"]
    assert b"int d" not in source.flattened()


def test_a_folder_gives_tasks_and_the_programs_that_have_none(tmp_path):
    read(tmp_path, TASK.encode())
    for name in "abs.i", "more/bare.c", ".hidden/x.c":
        write(tmp_path / name)
    labels = [entry.label for entry in entries_of([tmp_path], None)]
    assert labels == [f"{tmp_path.name}/abs.yml", "more/bare.c"]


def test_each_file_below_a_folder_is_used_or_has_a_reason(tmp_path):
    top = tmp_path / "top"
    for name in "abs.c", "abs.i", "notes.c", "a.h", "b.cpp", "README", ".c.c", "old/.vfit/lock":
        write(top / name)
    write(tmp_path / "elsewhere/far.c")
    (top / "abs.yml").write_text(TASK)
    (top / "notes.yml").write_text("about: notes.c")
    (top / "link").symlink_to("../elsewhere")
    (top / "link/back").symlink_to("../top")
    (top / "loop.c").symlink_to("loop.c")
    os.mkfifo(top / "pipe.c")
    entries, left_out = read_inputs([top], None)
    used = [str(entry.path.relative_to(top)) for entry in entries]
    assert used == ["abs.yml", "link/far.c", "loop.c", "notes.c", "notes.yml"]
    assert {os.path.relpath(path, top): why.split(",")[0] for path, why in left_out.items()} == {
        ".c.c": "hidden",
        "README": "neither .c",
        "a.h": "a header",
        "abs.i": "a task definition names the .c or .i file of the same name",
        "b.cpp": "C++",
        "link/back": f"the same folder as {top}",
        "old": "a tree of tasks",
        "pipe.c": "a pipe or a device",
    }


def test_a_set_has_patterns_comments_and_missing_files(tmp_path):
    for name in "a/x[1].c", "b/y.c", "b/z.c":
        write(tmp_path / "root" / name)
    (tmp_path / "s.set").write_bytes(
        b"\xef\xbb\xbf# all\r\na/x[1].c\r\n\r\n b/*.c \r\nb/y.c\r\nc/gone.c"
    )
    labels = [entry.label for entry in entries_of([tmp_path / "s.set"], tmp_path / "root")]
    assert labels == ["a/x[1].c", "b/y.c", "b/z.c", "c/gone.c"]


def test_files_of_one_name_get_labels_of_their_own(tmp_path):
    paths = [write(tmp_path / top / "src" / "x.c") for top in ("a", "b")]
    assert [entry.label for entry in entries_of(paths, None)] == ["src/x.c", "b/src/x.c"]
