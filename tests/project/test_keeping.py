"""What `localize` keeps of a project's builds never changes a ranking."""

import os
from contextlib import contextmanager
from dataclasses import replace
from random import Random

import pytest

from tests.project.support import covered, write_project
from vfit import api
from vfit.runners.project.build import open_build
from vfit.runners.project.keeping.scope import builds_folder
from vfit.runners.project.workspace import open_workspace
from vfit.tasks.cache import Cache, prune
from vfit.tasks.project import read_project

# Its makefile knows no header, and each number reaches the program by another way.
FILES = {
    "configure": '#!/bin/sh\necho "#define SET $(cat setting)" >set.h\ngrep OWN a.c >own.h\n',
    "Makefile": "t: a.o b.o\n\t$(CC) a.o b.o -o t\n"
    "a.o: CFLAGS = -Ifirst -Isecond $(shell cat flags)\na.o: made.h\nmade.h:\n\tcp made.in $@\n"
    "\tsleep 0.02\n",  # no object is kept whose header may be as new as its call
    "b.c": '#include <stdio.h>\n#include "own.h"\nint a(int);\nint main(int n, char **words) {\n'
    '  fscanf(fopen("data", "r"), "%d", &n);\n  return a(n + OWN) == *words[1] % 2;\n}\n',
    "first/empty": "",
}
TEMPLATES = {
    "setting": "%d",
    "flags": "-DFLAG=%d",
    "data": "%d",
    "made.in": "#define MADE %d\n",
    "first/h.h": "#define HEADER %d\n",
    "second/h.h": "#define HEADER %d\n",
    "second/extra.h": "#define EXTRA %d\n",
    "a.c": """#define OWN %d
#include <h.h>
#include "set.h"
#include "made.h"
#if __has_include(<extra.h>)
#include <extra.h>
#else
#define EXTRA 0
#endif
int a(int n) {
  n += SET + FLAG + MADE + HEADER + EXTRA;
  if (n %% 2)
    return 1;
  return 0;
}
""",
}
OPTIONAL = ("first/h.h", "second/extra.h")
DESCRIBED = {
    "sources": "a.c",
    "build": "sh configure && make",
    "tests": {"commands": ["./t 0", "./t 1"]},
}


@pytest.fixture
def project(tmp_path):
    files = FILES | {name: text % 0 for name, text in TEMPLATES.items() if name not in OPTIONAL}
    return write_project(tmp_path / "project", files, **DESCRIBED)


def kept(folder):
    return replace(read_project(folder / "vfit.yml"), keeps_builds=True)


def spectra(project, machine):
    """All that a ranking by coverage is made from."""
    with open_build(project, machine.sandbox) as build:
        runs = map(build.run, build.cases.values())
        return [(run.passed, covered(build, run)) for run in runs]


@contextmanager
def compiling(project, machine):
    """A workspace, and the number of objects that it has taken from the cache."""
    with open_workspace(project, machine.sandbox) as workspace:
        yield workspace, len(list(workspace.folder.glob("tools/offers/*.taken")))


def test_random_edits_give_the_spectra_of_a_fresh_build(project, machine):
    random, values = Random(30), dict.fromkeys(TEMPLATES.keys() - OPTIONAL, 0)
    names = [*TEMPLATES, *OPTIONAL, *random.sample(sorted(TEMPLATES), 2)]
    random.shuffle(names)
    assert spectra(kept(project), machine) == spectra(read_project(project / "vfit.yml"), machine)
    for name in names:
        if name in OPTIONAL and name in values:
            (project / name).unlink()
            del values[name]
        else:  # the size and the time stay, and the parity of the sum does not
            old = (project / name).stat() if name in values else None
            values[name] = 1 - values.get(name, values["second/h.h"] * (name == "first/h.h"))
            (project / name).write_text(TEMPLATES[name] % values[name])
            if old:
                os.utime(project / name, ns=(old.st_atime_ns, old.st_mtime_ns))
        hidden = values["second/h.h"] if "first/h.h" in values else 0
        is_odd = (sum(values.values()) - hidden) % 2 == 1
        lines = {("a.c", line) for line in (11, 12, 13 if is_odd else 14)}
        assert spectra(kept(project), machine) == [(is_odd, lines), (not is_odd, lines)], name
    assert spectra(kept(project), machine) == spectra(read_project(project / "vfit.yml"), machine)


def test_an_edit_has_one_file_compiled_and_nothing_configured(project, machine):
    (project / "configure").write_text(
        FILES["configure"] + "cc -E /usr/include/errno.h; date +%N >when\n"
    )
    write_project(project, {}, **DESCRIBED | {"sources": "[ab].c"})
    first = api.localize(project, localizer="ochiai")
    assert first.lines
    with compiling(kept(project), machine) as (workspace, taken):
        when = (workspace.root / "when").read_text()
        assert taken == 2 and workspace.sources_read() == {"a.c", "b.c"}
    (project / "b.c").write_text("\n" + FILES["b.c"])
    with compiling(kept(project), machine) as (workspace, taken):
        assert taken == 1 and (workspace.root / "when").read_text() == when


def test_a_variable_a_damaged_cache_and_a_second_call_at_once(project, machine):
    build = "echo -DFLAG=$N >flags && sh configure && make"
    write_project(project, {}, **DESCRIBED | {"build": build})

    def given(number):
        return replace(kept(project), environment={"N": str(number)})

    with compiling(given(0), machine) as (one, _), compiling(given(1), machine) as (other, _):
        assert (one.sh("./t 0").status, other.sh("./t 0").status) == (1, 0)
    with compiling(given(1), machine) as (workspace, taken):
        assert (workspace.sh("./t 0").status, taken) == (0, 1)
        assert workspace.sh(f"ls {builds_folder()}").status != 0
    for entry in builds_folder().glob("[0-9a-f]*"):
        entry.write_bytes(entry.read_bytes()[:-1] + b"?")
    with compiling(given(1), machine) as (workspace, taken):
        assert (workspace.sh("./t 0").status, taken) == (0, 0)


def test_no_other_project_gets_an_object_and_no_cache_is_needed(project, machine, monkeypatch):
    with compiling(kept(project), machine):
        other = project.rename(project.with_name("other"))
    with compiling(kept(other), machine) as (workspace, _):
        assert not list(workspace.folder.glob("tools/offers/*"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(other / "data"))  # a file
    with compiling(kept(other), machine) as (workspace, taken):
        assert (workspace.sh("./t 0").status, taken) == (1, 0)


def test_pruning_keeps_what_was_used_last_and_other_files(tmp_path):
    cache = Cache(tmp_path, "scope")
    for key in range(3):
        cache.store(key, bytes(1000))
    for entry in tmp_path.iterdir():
        os.utime(entry, (0, 0))
    (tmp_path / "notes").write_bytes(bytes(5000))
    assert cache.load(1, bytes)
    prune(tmp_path, 1500)
    assert [key for key in range(3) if cache.load(key, bytes)] == [1]
    assert (tmp_path / "notes").exists()
