"""Runs that are forked for mutants give what runs of their own give, or are not used."""

from dataclasses import fields

import numpy as np
import pytest

from tests.project.support import write_project
from vfit.runners.engine import Effect, Engine
from vfit.runners.project.driver import ProjectSubject
from vfit.runners.project.packing import PackedProject
from vfit.runners.project.pool import Pool
from vfit.runners.runs import PlacedEdit
from vfit.syntax.operators import OPERATORS
from vfit.tasks.project import read_project

LIBRARY = """#include <stdio.h>
#include <stdlib.h>
int weigh(int x) {
  int *table = &x, sum = 0;
  if (x > 100)
    remove("data");
  while (x > 0) {
    sum += *table;
    x--;
  }
  if (sum < 0)
    abort();
  return sum;
}
"""
CHECK = """#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
int weigh(int);
void *in_thread(void *result) { usleep(1000); *(int *)result = 1; return 0; }
int next(int file) { char digit = '0'; read(file, &digit, 1); return digit - '0'; }
int main(int count, char **words) {
  int ends[2], found = 0, file;
  pthread_t thread;
  printf("begun "), fflush(stdout), printf("held back ");
  switch (words[1][0]) {
    case 'r':
      file = open("data", O_RDONLY), found = weigh(next(file));
      printf("%d", found);
      return found != 6 || weigh(next(file)) != 3;
    case 'f': return weigh(3) != 7;
    case 'w': return weigh(3) != 6 || open("made", O_CREAT | O_EXCL, 0600) < 0;
    case 'p':
      pipe(ends), write(ends[1], "4", 1), close(ends[1]);
      return weigh(3) != 6 || next(ends[0]) != 4;
    case 't':
      pthread_create(&thread, 0, in_thread, &found);
      return weigh(3) != 6 || pthread_join(thread, 0) || !found;
    case 'c': return fork() ? wait(&found), !!found : weigh(3) != 6;
    case 'i': return found = getpid(), weigh(3) != 6 || getpid() != found;
    case 'm': {
      int *shared = (int *)mmap(0, 4, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
      return weigh(3) != 6 || ++*shared != 1;
    }
  }
}
"""
FORKING = ["./t reads", "./t fails"]
HAZARDS = ["./t writes", "./t pipe", "./t thread", "./t child", "./t id", "./t map", "./t r; ./t r"]


@pytest.mark.parametrize("compiler", ["$CC", "$CXX -x c++"])
def test_forks_change_no_result(tmp_path, machine, monkeypatch, compiler):
    files = {"weigh.c": LIBRARY, "check.c": CHECK, "data": "32"}
    commands = FORKING + (HAZARDS if compiler == "$CC" else [])
    build = f"{compiler} -pthread weigh.c check.c -o t"
    write_project(tmp_path, files, sources="weigh.c", build=build, tests={"commands": commands})
    subject = ProjectSubject(PackedProject(read_project(tmp_path / "vfit.yml")), None)
    with subject.built([subject], machine) as [driver]:
        engine = Engine(driver, machine.deadline)
        mutants = engine.switched(
            [
                PlacedEdit(place, probe.edit)
                for place in engine.observed.lines.tolist()
                for probe in engine.probes_on(place, 0, OPERATORS)[1][:4]
            ]
        )
        singly = [engine.effect(mutant) for mutant in mutants]
        started, run = [], Pool.run
        monkeypatch.setattr(Pool, "run", lambda *given: started.append(given[1]) or run(*given))
        together = list(engine.each(engine.effect, mutants))
    for part in fields(Effect):
        one, other = ([getattr(row, part.name) for row in rows] for rows in (singly, together))
        assert all(map(np.array_equal, one, other)), part.name
    assert len(engine.observed.failing) == len(commands) and len(mutants) > 20
    assert any(row.aborts.any() for row in singly) and not all(row.kills.any() for row in singly)
    # A mutant that removes the file needs a run of its own.
    assert all(1 < started.count(name) < len(mutants) / 2 for name in FORKING)
    assert all(started.count(name) > len(mutants) / 2 for name in commands[len(FORKING) :])


@pytest.mark.parametrize(("usual", "passes"), [(1, False), (45, True)])
def test_a_probe_may_use_ten_times_a_passing_tests_memory(tmp_path, machine, usual, passes):
    """The least limit is 256 MiB, which a process passes only in its last moments here."""
    library = f"""#include <stdlib.h>
#include <string.h>
int fill(int is_large) {{
  size_t size = {usual} << 20;
  if (is_large)
    size = 260 << 20;
  memset(malloc(size), 1, size);
  return size > 100 << 20;
}}
"""
    check = "int fill(int); int main(int n, char **words) { return !fill(0) && n > 1; }"
    files, tests = {"fill.c": library, "t.c": check}, {"commands": ["./t", "./t large"]}
    write_project(tmp_path, files, sources="fill.c", build="$CC fill.c t.c -o t", tests=tests)
    subject = ProjectSubject(PackedProject(read_project(tmp_path / "vfit.yml")), None)
    with subject.built([subject], machine) as [driver]:
        engine = Engine(driver, machine.deadline)
        probes = [(at, probe) for at in (5, 8) for probe in engine.probes_on(at, 0, OPERATORS)[1]]
        probes.sort(key=lambda pair: pair[1].operator != "negate-condition")
        mutants = engine.switched([PlacedEdit(at, probe.edit) for at, probe in probes])
        alone, [forked, *_] = engine.effect(mutants[0]), engine.each(engine.effect, mutants)
    assert alone.passes.tolist() == forked.passes.tolist() == [passes, True]
