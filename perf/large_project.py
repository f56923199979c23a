"""Writes a C project of a given size with one wrong line, which one of its tests notices.

python -m perf.large_project FOLDER [--files 50] [--lines 20000] [--tests 200]
"""

import argparse
from pathlib import Path
from random import Random

_FUNCTION = """int {name}(int x) {{
  int sum = {start};
  for (int i = 0; i < {rounds}; i++) {{
    if ((x + i) % {modulus} == 0)
      sum += x * {factor};
    else
      sum -= i;
  }}
  return sum % 1000 + {offset};
}}
"""
_MAIN = """#include <stdio.h>
#include <stdlib.h>
#include "all.h"

static const struct { int (*function)(int), given, expected; } checks[] = {
%s};

int main(int argc, char **argv) {
  int failures = 0;
  for (unsigned i = atoi(argv[1]); i < sizeof checks / sizeof *checks; i += %d)
    if (checks[i].function(checks[i].given) != checks[i].expected)
      failures += printf("check %%u fails\\n", i) > 0;
  return failures > 0;
}
"""
_MAKEFILE = """OBJECTS = $(patsubst %.c,%.o,$(wildcard src/*.c)) check.o
check: $(OBJECTS)
\t$(CC) -o $@ $(OBJECTS)
$(OBJECTS): all.h
"""
_DESCRIPTION = """sources: src/*.c
build: make
tests:
  list: seq 0 %d
  run: ./check {test}
"""


def write(folder: Path, files: int, lines: int, tests: int) -> None:
    random, names, checks = Random(0), list[str](), list[str]()
    (folder / "src").mkdir(parents=True)
    for file in range(files):
        texts = []
        for number in range(lines // files // _FUNCTION.count("\n")):
            start, rounds, modulus, factor, given = (random.randint(2, 9) for _ in range(5))
            steps = (given * factor if (given + i) % modulus == 0 else -i for i in range(rounds))
            total, is_wrong = 100 + start + sum(steps), (file, number) == (files // 2, 0)
            names.append(name := f"part{file}_{number}")
            values = {"start": 100 + start, "rounds": rounds, "modulus": modulus, "factor": factor}
            texts.append(_FUNCTION.format(name=name, offset=int(is_wrong), **values))
            checks.append(f"  {{{name}, {given}, {total % 1000}}},\n")
        (folder / "src" / f"part{file}.c").write_text("".join(texts))
    (folder / "all.h").write_text("".join(f"int {name}(int);\n" for name in names))
    (folder / "check.c").write_text(_MAIN % ("".join(checks), tests))
    (folder / "Makefile").write_text(_MAKEFILE)
    (folder / "vfit.yml").write_text(_DESCRIPTION % (tests - 1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    for name, default in ("files", 50), ("lines", 20_000), ("tests", 200):
        parser.add_argument(f"--{name}", type=int, default=default)
    write(**vars(parser.parse_args()))


if __name__ == "__main__":
    main()
