import subprocess

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from vfit.errors import VfitError
from vfit.tasks.diff import diff_bytes, reverse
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


def test_a_diff_of_another_file_is_refused():
    with pytest.raises(VfitError, match="does not fit"):
        reverse(diff_bytes(b"a\nb\n", b"a\n", "x.c", "y.c"), b"z\n")
