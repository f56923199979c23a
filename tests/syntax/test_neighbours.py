"""Holds the truth of a removal against executions of generated programs.

The oracle shares nothing with vfit. GCC builds each program with a marker in place of the removed
statement, and what ran just before and just after that marker are its neighbours.
"""

import subprocess
from random import Random

from tests.support import run
from vfit.syntax.change import classify
from vfit.syntax.program import Program
from vfit.syntax.truth import Elements
from vfit.tasks.edit import Edit
from vfit.tasks.source import Source

PROGRAMS, RUNS = 60, 400
DIRECTIVES = [
    ["#define UNUSED 1"],
    ["#pragma GCC diagnostic push"],
    ["#if 0", "act(0); } {", "#endif"],
    ["#ifdef NEVER", "return;", "#elif 0", "act(0);", "#endif"],
    ["#line 900"],
]
ACTIVE = [["#ifndef NEVER"], ["#if 0", "act(0);", "#else"], ["#if 0", "{", "#elif 1"]]


class Generated:
    """Each line has a text for vfit, and one that reports to the oracle. `@` is its number."""

    def __init__(self, seed):
        self.random, self.lines, self.removable = Random(seed), [], []
        self.add("void act(int); int pick(int); void f(void) {", f"void f{seed}(void) {{")
        self.block(depth=0)
        self.add("}")

    def add(self, text, traced=None):
        number = len(self.lines) + 1
        self.lines.append([each.replace("@", str(number)) for each in (text, traced or text)])
        return number

    def add_all(self, texts):
        for text in texts:
            self.add(text)

    def block(self, depth):
        count = self.random.randint(1, 3) + (depth == 0)
        for index in range(count):
            if self.random.random() < 0.3:
                self.add_all(self.random.choice(DIRECTIVES))
            if self.random.random() < 0.15:
                self.add("; int unset@;")  # C11 has no label in front of a declaration
            if is_conditional := self.random.random() < 0.3:
                self.add_all(self.random.choice(ACTIVE))
            if is_labelled := self.random.random() < 0.2:
                self.add("label@:")
            if depth < 2 and self.random.random() < 0.45:
                self.random.choice((self.branch, self.loop, self.do, self.switch))(depth + 1)
            elif self.random.random() < 0.1:
                self.add("{")
                self.block(depth + 1)
                self.add("}")
            else:
                line = self.add("act(@);")
                self.removable += [line] * (count > 1 and not (is_labelled and index == count - 1))
            if is_conditional:
                self.add("#endif")

    def branch(self, depth):
        head = self.add("if (pick(@)) {")
        self.block(depth)
        if self.random.random() < 0.5:
            self.add("} else {")
            self.block(depth)
        self.add("}", f'}} say("left", {head});')

    def loop(self, depth):
        head = self.add(self.random.choice(("while (pick(@)) {", "for (; pick(@);) {")))
        self.block(depth)
        self.add("}", f'say("round", {head}); }} say("left", {head});')

    def do(self, depth):
        self.add("do {")
        self.block(depth)
        traced = 'say("round", @); } while (pick(@) && say("again", @)); say("left", @);'
        self.add("} while (pick(@));", traced)

    def switch(self, depth):
        head = self.add("switch (pick(@)) {")
        for label in "case 0:", "default:":
            self.add(label)
            self.add("act(@);")
            self.removable += [len(self.lines)]
            self.add("{")
            self.block(depth)
            self.add("}")
            if self.random.random() < 0.6:
                self.add("break;", "act(@); break;")
        self.add("}", f'}} say("left", {head});')

    def text(self, without=0):
        return "".join(f"{line[0]}\n" for n, line in enumerate(self.lines, 1) if n != without)

    def traced(self, gap):
        lines = ('say("gap", 0);' if n == gap else e[1] for n, e in enumerate(self.lines, 1))
        return "\n".join([*lines, ""])


def before(trace, at):
    """What ran last. After a branch or a loop, that is its condition and the end of its body."""
    event, line = trace[at - 1]
    if event != "left":
        return {line} if event == "ran" else set()
    if trace[at - 2] == ("ran", line):
        return {line} | (before(trace, at - 3) if trace[at - 3] == ("round", line) else set())
    return {line} | before(trace, at - 1)


def neighbours(trace):
    found = set()
    for at in (at for at, (event, _) in enumerate(trace) if event == "gap"):
        following = next(each for each in trace[at + 1 :] if each[0] in ("ran", "start"))
        found |= before(trace, at) | ({following[1]} if following[0] == "ran" else set())
    return found


def traces(programs, folder):
    calls = " ".join(f"case {seed}: f{seed}(); break;" for seed in programs)
    (folder / "all.c").write_text(f"""#include <stdio.h>
#include <stdlib.h>
int say(const char *event, int line) {{ return printf("%s %d\\n", event, line); }}
void act(int line) {{ say("ran", line); }}
int pick(int line) {{ act(line); return rand() >> 8 & 1; }}
{"".join(each.traced(gap) for each, gap in programs.values())}
int main(int count, char **arguments) {{
  for (int i = 0; i < {RUNS}; i++) {{ say("start", 0); switch (atoi(arguments[1])) {{ {calls} }} }}
  say("start", 0);
}}""")
    run("gcc", "-w", "all.c", cwd=folder)
    for seed in programs:
        output = subprocess.check_output([folder / "a.out", str(seed)], text=True)
        runs = {trace for trace in output.split("start 0\n") if "gap" in trace}
        lines = "start 0\n".join(["", *runs, ""]).splitlines()
        yield seed, [(event, int(line)) for event, line in map(str.split, lines)]


def test_the_truth_of_a_removal_is_what_runs_around_it(tmp_path):
    generated = {seed: Generated(seed) for seed in range(PROGRAMS)}
    programs = {s: (e, e.random.choice(e.removable)) for s, e in generated.items() if e.removable}
    assert len(programs) > 0.8 * PROGRAMS
    for seed, trace in traces(programs, tmp_path):
        each, gap = programs[seed]
        base, mutant = (Program(Source(each.text(n).encode())) for n in (0, gap))
        truth = Elements(mutant).truth(classify(base, Edit.between(base.text, mutant.text)))
        expected = sorted(line - (line > gap) for line in neighbours(trace))
        assert list(truth.lines) == expected, f"without line {gap}:\n{each.text()}"
