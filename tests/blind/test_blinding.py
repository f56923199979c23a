from hypothesis import given
from hypothesis import strategies as st

from vfit.syntax.tokens import Tokens
from vfit.tasks.blinding import anonymous
from vfit.tasks.source import DataModel, Source

TELLING = b"""\xef\xbb\xbf// sum01.c, from\\\r
   the loops folder
# 1 "orig/sum01.c" 1
#include "sum01.h" /* its
 header */
#define TWO 1 /* one
  and */ + 1
void reach_error() { __assert_fail("0", "older-name.c", 3, "reach_error"); }
char *a = "sum01.c", *b = "/* input.c */", *c = "input.c", d = '"'; /* " */
"""
BLIND = b"""


#include "sum01.h"  \\

#define TWO 1  \\
 + 1
void reach_error() { __assert_fail("0", "program.c", 3, "reach_error"); }
char *a = "program.c", *b = "/* input.c */", *c = "input.c", d = '"';
"""


def test_names_go_and_lines_stay():
    assert anonymous(TELLING, b"sum01") == BLIND


def test_headers_are_renamed_wherever_they_are_included():
    headers = {"../lib/sum.h": b'#include "more.h"\n', "../lib/more.h": b"int x;\n"}
    renamed = Source(b'#include "../lib/sum.h"\n', DataModel.LP64, headers).with_numbered_headers()
    assert renamed.text == b'#include "header1.h"\n'
    assert renamed.headers == {"header1.h": b'#include "header2.h"\n', "header2.h": b"int x;\n"}


PARTS = [b"a", b"+", b" ", b"\n", b"\r\n", b"/* x\n y */", b"// z\n", b'"/*"', b"'\\''", b"/**/"]


@given(st.lists(st.sampled_from(PARTS)).map(b"".join))
def test_every_token_keeps_its_line(text):
    def placed(text):
        tokens = Tokens(text)
        return [
            (word, text.count(b"\n", 0, at))
            for word, at in zip(tokens.words, tokens.starts, strict=True)
        ]

    blind = anonymous(text, b"base")
    assert placed(blind) == placed(text) and b"x" not in blind and b"z" not in blind
