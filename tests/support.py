"""Helpers that the tests share."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

from tests.preloaded import run_preloaded
from vfit.analyses.observe import observe_all
from vfit.inject.candidates import inject
from vfit.inject.spec import choose_fault_types, fault_types
from vfit.runners.single_file.driver import SingleFileSubject
from vfit.sandbox.isolation import HARMLESS_VARIABLES
from vfit.syntax.program import Program
from vfit.tasks.source import DataModel, Source

ROOT = Path(__file__).resolve().parent.parent
BASES = [ROOT / "bases" / f"{name}.yml" for name in ("bitvectors/varint", "control-flow/vending")]
PROGRAMS = ROOT / "tests" / "programs"
BIN = Path(sys.executable).parent
ENVIRONMENT = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}

# One line, so that the code after it keeps its line numbers.
HEAD = (
    "extern void abort(void); extern int __VERIFIER_nondet_int(void); void reach_error(void) {} "
    "void __VERIFIER_assert(int c) { if (!c) reach_error(); } "
    "void assume_abort_if_not(int c) { if (!c) abort(); } "
)

ABS = """\
int absolute(int x) {
  int result = x;
  if (x < 0) {
    result = -x;
  }
  return result;
}
int main(void) {
  int x = __VERIFIER_nondet_int();
  assume_abort_if_not(-100 < x && x < 100);
  int y = absolute(x);
  __VERIFIER_assert(y >= 0);
  return 0;
}
"""

# CBMC never finishes this one.
ENDLESS = "int main(void) { for (unsigned i = 1;; i++) __VERIFIER_assert(i); }"


def source(code, model=DataModel.ILP32):
    return Source((HEAD + code).encode(), model)


def program(code, model=DataModel.ILP32):
    return Program(source(code, model))


def observe(code, tests, budget, machine):
    return observe_subject(SingleFileSubject("p.c", code, tests), budget, machine)


def observe_subject(subject, budget, machine):
    [observed] = observe_all([subject], budget, machine)
    if isinstance(observed, Exception):
        raise observed
    return observed


def candidates(parsed, *types):
    return inject(parsed, choose_fault_types(fault_types(), types)).candidates


def mutants(code, *types):
    parsed = program(code)
    found = [each for each in candidates(parsed, *types) if not each.duplicate_of]
    return [each.edit.apply(parsed.text).decode().removeprefix(HEAD) for each in found]


def write(path, code=ABS):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(HEAD + code)
    return path


def run(*command, status=0, **options):
    """Its standard output and error together, after checking the exit status."""
    finished = subprocess.run(
        list(map(str, command)),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        **{"env": ENVIRONMENT, **options},
    )
    return _checked(finished, status)


def _checked(finished, status):
    assert "Traceback" not in finished.stdout, finished.stdout
    assert finished.returncode == status, finished.stdout
    return finished.stdout


def vfit(*arguments, status=0, cwd=None, variables=(), **options):
    """Any other option of `subprocess.run`, such as `env` with a PATH, starts the real script."""
    command, env = (BIN / "vfit", *arguments), ENVIRONMENT | dict(variables)
    if options:
        return run(*command, status=status, cwd=cwd, **{"env": env, **options})
    return _checked(run_preloaded(command, env, cwd, subprocess.STDOUT), status)


def vfit_json(*arguments):
    """Standard output must hold nothing else."""
    finished = run_preloaded((BIN / "vfit", *arguments, "--json"), ENVIRONMENT)
    assert finished.returncode == 0, finished.stderr
    return json.loads(finished.stdout)


def generate(*arguments, **options):
    """With CBMC alone, which is quickest."""
    return vfit("generate", *arguments, "--verifier", "cbmc", "--jobs", 1, **options)


def benchexec(definition, folder, *options, **variables):
    """A worker can outlive it and hold a pipe open. So it prints to a file, and is then ended."""
    env = {name: ENVIRONMENT[name] for name in HARMLESS_VARIABLES if name in ENVIRONMENT}
    env |= variables
    modes = ["--read-only-dir", "/", "--hidden-dir", "/home", "--hidden-dir", "/run"]
    for visible in {ROOT, Path(sys.base_prefix), folder}:
        modes += ["--overlay-dir" if visible == folder else "--read-only-dir", visible]
    with (folder / "benchexec.txt").open("w+") as output:
        command = [BIN / "benchexec", definition, "--no-compress-results", *modes, *options]
        streams = {"stdout": output, "stderr": output}
        process = subprocess.Popen(command, **streams, cwd=folder, env=env, process_group=0)
        process.wait()
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        output.seek(0)
        return output.read()


def contents(tree):
    """The benchmark's files, without the journal and the logs."""
    files = (path for path in tree.rglob("*") if path.is_file())
    return {str(p.relative_to(tree)): p.read_bytes() for p in files if ".vfit" not in p.parts}


def processes_mentioning(text):
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            if (
                text.encode()
                in (folder / "cmdline").read_bytes() + (folder / "environ").read_bytes()
            ):
                found.append(int(folder.name))
        except OSError:
            continue
    return found


def wait_until(condition, seconds=120):
    """A costly condition is asked less often, so that it takes little from what it waits for."""
    deadline, before = time.monotonic() + seconds, time.thread_time()
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(min(max(0.02, 10 * (time.thread_time() - before)), 0.2))
        before = time.thread_time()
