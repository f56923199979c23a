import subprocess

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from vfit.errors import VfitError
from vfit.tasks.diff import diff_bytes, diff_of_edit, reverse
from vfit.tasks.edit import Edit

pieces = st.sampled_from(
    [b"a", b"b;", b"\n", b"\n", b"\r\n", b"\xe9", b"-- x", b"++ y", b"\f", b"\\"]
)
texts = st.lists(pieces, max_size=30).map(lambda parts: b"int x;\n" + b"".join(parts))


def test_the_diff_of_one_removed_line():
    assert diff_bytes(b"a\nb\nc\n", b"a\nc\n", "x.c", "y.c") == (
        b"--- x.c\n+++ y.c\n@@ -1,3 +1,2 @@\n a\n-b\n c\n"
    )


@given(texts, texts)
def test_both_vfit_and_patch_reverse_a_diff_to_the_base(tmp_path_factory, base, mutant):
    assume(base != mutant)
    diff = diff_bytes(base, mutant, "base.c", "mutant.c")
    assert reverse(diff, mutant) == base
    folder = tmp_path_factory.mktemp("patch")
    (folder / "mutant.c").write_bytes(mutant)
    subprocess.run(["patch", "-R", "--silent"], input=diff, cwd=folder, check=True)
    assert (folder / "mutant.c").read_bytes() == base


@given(texts, texts)
def test_the_edit_between_two_texts_turns_one_into_the_other(old, new):
    assert Edit.between(old, new).apply(old) == new


@given(texts, texts, st.sampled_from([0, 3, 200]), st.data())
def test_the_diff_of_an_edit_is_that_of_the_whole_texts(head, tail, repeats, data):
    line = b"x++;\n"
    base = head + line * repeats + tail
    start = data.draw(st.integers(0, len(base)))
    end = min(start + data.draw(st.sampled_from([0, 1, len(line), 40])), len(base))
    edit = Edit(start, end, data.draw(st.sampled_from([b"", b"a", b"\n", line])))
    whole = diff_bytes(base, edit.apply(base), "a", "b")
    assert diff_of_edit(base, edit, base.count(b"\n", 0, start) + 1, "a", "b") == whole


def test_a_diff_of_another_file_is_refused():
    with pytest.raises(VfitError, match="does not fit"):
        reverse(diff_bytes(b"a\nb\n", b"a\n", "x.c", "y.c"), b"z\n")
