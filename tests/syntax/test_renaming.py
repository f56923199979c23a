"""A renamed program must print what it did, and keep only the names that it has to."""

import re
from random import Random

import pytest

from tests.support import run
from vfit.syntax.program import Program
from vfit.syntax.renaming import renamed
from vfit.syntax.truth import Elements
from vfit.tasks.source import DataModel, Source

HEADER = b"#define CAPACITY 4\nstruct queue { int items[CAPACITY], length; };\n"
PROGRAM = b"""\
#include <assert.h>
#include <stdio.h>
#include "own.h"
#pragma vfit specification(main)
#define GETTER(field) int get_##field(struct queue *q) { return q->field; }
#define SHOW(value) printf(#value " %d\\n", value)
extern int abs(int);
enum colour { CRIMSON, AZURE };
typedef struct { char tag; int width; } __attribute__((packed)) record;
int packed = 3, shown = 5;
GETTER(length)
static int enqueue(struct queue *target, int item) {
  if (target->length == CAPACITY) goto refused;
  target->items[target->length++] = abs(item) + 0x1e + 1e1;
  return AZURE;
refused:
  return CRIMSON;
}
int main(void) {
  struct queue waiting = {.length = 1};
  assert(enqueue(&waiting, -packed));
  SHOW(shown);
  printf("waiting %d %d %zu\\n", get_length(&waiting), waiting.items[1], sizeof(record));
}
"""
GONE = "CAPACITY queue items GETTER SHOW colour CRIMSON AZURE tag enqueue target item refused"


def output_of(source, folder):
    for name, text in {"p.c": source.text, **source.headers}.items():
        (folder / name).write_bytes(text)
    run("gcc", "-w", "p.c", "-o", "p", cwd=folder)
    return run(folder / "p")


def test_behaviour_and_elements_stay_and_the_names_go(tmp_path):
    source = Source(PROGRAM, DataModel.LP64, {"own.h": HEADER})
    new = renamed(source, Random(1))
    assert output_of(new, tmp_path) == "shown 5\nwaiting 2 43 5\n"
    words = set(re.findall(r"\w+", (new.text + new.headers["own.h"]).decode()))
    assert not words & set(GONE.split())
    assert {"main", "abs", "packed", "shown", "get_length", "length"} <= words
    elements = Elements(Program(new))
    assert [elements.element(node).first_line for node in elements.nodes] == [13, 13, 14, 15, 17]
    assert new == renamed(source, Random(1)) != renamed(source, Random(2))


@pytest.mark.parametrize(
    ("code", "printed"),
    [
        ("void hello(void) { puts(__func__); } int main(void) { hello(); }", "hello\n"),
        (
            "#include <assert.h>\n#define TEXT(x) #x\n#define OK(x) check_##x()\n"
            "int abc; int check_list(void) { assert(__func__[0] == 'c'); return 1; }\n"
            "int main(void) { assert(sizeof TEXT(abc) == 4 && OK(list)); putchar(67); }",
            "C",
        ),
        (
            "#define FILE_NAME <limits.h>\n#include FILE_NAME\nint limits;\n"
            "inline int toupper(int c) { return c - 32; }\n"
            "#define CALL(n) step##n()\nint step1(void) { return 66; }\n"
            "int main(void) { int count = 1; putchar(count + 64); putchar(CALL(1));\n"
            '  putchar(toupper(92 + CHAR_BIT)); puts("count"); }',
            "ABDcount\n",
        ),
    ],
)
def test_names_that_the_program_relies_on(tmp_path, code, printed):
    new = renamed(Source(code.encode(), DataModel.LP64), Random(0))
    assert output_of(new, tmp_path) == printed
