import difflib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vfit.errors import VfitError
from vfit.tasks.diff import apply

LINES = st.lists(st.sampled_from([b"a;\n", b"  b;\n", b"\n", b"-- \xe4\n", b"}\n"]), max_size=25)


def unified(old, new):
    return b"".join(difflib.diff_bytes(difflib.unified_diff, old, new, b"old", b"new"))


@given(LINES, LINES, st.sampled_from([b"\n", b"\r\n"]))
def test_a_patch_gives_the_new_text_with_the_programs_line_ends(old, new, end):
    if old and old != new:
        texts = [b"".join(each).replace(b"\n", end) for each in (old, new)]
        assert apply(unified(old, new), texts[0]) == texts[1]


def test_a_hunk_may_move_but_not_be_guessed():
    old = [b"%d\n" % n for n in range(9)]
    patch = unified(old, [*old[:4], b"four\n", *old[5:]])
    assert apply(patch, b"x\ny\n 3\n4\n5\n") == b"x\ny\n 3\nfour\n5\n"
    with pytest.raises(VfitError, match="several other places"):
        apply(patch, b"x\n3\n4\n5\n" * 2)
    with pytest.raises(VfitError, match="does not fit"):
        apply(patch, b"3\n5\n")
