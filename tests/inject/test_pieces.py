import pytest

from tests.support import program
from vfit.inject import pieces, spatch
from vfit.inject.candidates import inject
from vfit.inject.spec import Rule, fault_types

CHAIN = " else ".join(f"if (x == {n} && g) {{ g = {n}; f(x + g); }}" for n in range(5))
TEXT = f"""\
typedef int number;
int g; void f(int);
struct pair {{ int a, b; }} pairs[] = {{ {{1, 2}} }};
int old(k) int k; {{
  g = k + 1; return g;
}}
void chain(int x) {{ number y = 1; {CHAIN} else {{ g = (number) -y; }} g++; f(g); }}
#define LIMIT 3
void dangling(int x) {{
  if (x) if (g) {{ g = 1; }} else if (x > 1) {{ g = 2; }} else {{ g = 3; }} else g = 4;
  while (x--) if (g) {{ g--; }} else if (x > LIMIT) {{ break; }}
  do g++; while (g < x);
  struct {{ int a; }} one = {{ 1 }};
  if (x) g = 5; else g = one.a;
}}
void jumps(int x) {{ g = 1; if (x) goto end; g = 2; f(x); g = 3; end: f(g); }}
"""


def cut_finely(monkeypatch, tokens_per_run):
    monkeypatch.setattr(pieces, "TOKENS_PER_PART", 1)
    monkeypatch.setattr(pieces, "TOKENS_PER_RUN", tokens_per_run)


def test_pieces_give_the_candidates_of_the_whole(monkeypatch):
    parsed, types, texts, run = program(TEXT), list(fault_types().values()), [], spatch.run
    monkeypatch.setattr(spatch, "run", lambda patch, text: texts.append(text) or run(patch, text))
    whole = inject(parsed, types)
    assert texts == [parsed.text]
    cut_finely(monkeypatch, 100)
    assert inject(parsed, types) == whole
    assert len(texts) > 3
    assert b"else {}" in b"".join(texts)


def test_a_function_is_unparsed_if_a_later_part_is(monkeypatch):
    cut_finely(monkeypatch, 1000)
    parsed = program("int g;\nvoid odd(int x) { g = 1; g = 2; g = __real__ 1.0; }\n")
    assert inject(parsed, [fault_types()["MVAV"]]).unparsed == ["odd"]


@pytest.mark.parametrize(
    ("declarations", "pattern", "expected"),
    [
        (["expression E", "statement S", "statement T"], "if@it (E) S else T", True),
        (["expression F", "identifier V"], "F(..., V@it, ...)", True),
        (["int V"], "V@it", False),
        (["local idexpression V"], "V@it", False),
        (["expression E"], "f(E)@it; ... g(E);", False),
        (["expression E"], "f(E)@it; g(E);", False),
        (["statement S"], "S f()@it;", False),
        (["expression A", "expression B", "statement S"], "if@it (A) S else if (B) S", False),
    ],
)
def test_only_a_rule_of_one_untyped_statement_lets_functions_be_cut(
    declarations, pattern, expected
):
    assert pieces.is_local(Rule(tuple(declarations), pattern, (), ())) is expected
