"""Observations and trees that are written down, not measured."""

import json
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import yaml

from vfit.evaluate.observed import ObservedTask, ObservedTasks
from vfit.lab import Lab
from vfit.report.folder import scores_json
from vfit.spectra.budget import Budget
from vfit.spectra.observations import Frames, Observations
from vfit.spectra.probes import ProbeList, ProbeTable
from vfit.tasks.fault import Fault, Tested
from vfit.tasks.source import DataModel
from vfit.tasks.task import VerificationTask
from vfit.tasks.truth import Element, Truth


def observations(coverage, failing, probes=(), frames=(), lines=None, functions=None):
    """`coverage` has a string of 0 and 1 per test.

    A probe is (line, passes, kills, distances), and then its operator if that matters.
    """

    def flags(rows):
        return np.array([[c == "1" for c in row] for row in rows], bool).reshape(
            len(rows), -1 if rows else len(failing)
        )

    covered = flags(coverage)
    lines = np.array(lines or range(1, covered.shape[1] + 1))
    on = [probe[0] for probe in probes]
    turns = [on[:index].count(line) for index, line in enumerate(on)]
    operators = [[*probe, "boundary"][4] for probe in probes]
    matrix = ProbeTable.complete(
        ProbeList.of(list(zip(on, turns, operators, strict=True))),
        np.ones(len(on)),
        flags([probe[1] for probe in probes]),
        flags([probe[2] for probe in probes]),
        np.array([probe[3] for probe in probes], float).reshape(len(on), len(failing)),
    )
    columns = zip(*frames, strict=True) if frames else [()] * 4
    stacks = Frames(*map(np.array, columns))
    names = np.array(functions or ["f"] * len(lines))
    return Observations(
        lines, names, flags([failing])[0], covered, stacks, matrix, Budget(1, 10), 0.5
    )


def case(name, observed, lines=(3,), base=None, kind="MIA", unobserved=""):
    """Without files. Each line of the observations is an element."""
    spots = zip(observed.lines.tolist(), observed.functions.tolist(), strict=True)
    truth = Truth("f", lines, False, tuple(Element(line, line, name) for line, name in spots))
    base, evidence = base or name, Tested(tools={})
    fault = Fault(kind, "made", truth, f"{base}.yml", base, "", evidence, "none", (), None)
    task = VerificationTask(
        path=Path(f"{name}.yml"),
        program_file=f"{name}.c",
        diff_file="",
        tests_file=None,
        property_file="",
        data_model=DataModel.ILP32,
        fault=fault,
    )
    return ObservedTask(task, None if unobserved else observed, unobserved)


def dataset(*cases):
    return ObservedTasks("made", cases, Budget(1, 10))


def write_task(tree, base, number=1, lines=(3,), kind="MIA", labels=(), elements=None, source=None):
    """By default: f on the lines 2 to 4, and main on 7 and on 8 to 9, of ten lines."""
    name = f"{base}_{kind}_{number}"
    elements = elements or {"f": [2, 3, 4], "main": [7, [8, 9]]}
    folder = tree / kind / "c" / "made" / base
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.c").write_text(source or "".join(f"line {n}\n" for n in range(1, 11)))
    (folder / f"{name}.diff").write_text("--- a\n+++ b\n@@ -3 +3 @@\n-right\n+line 3\n")
    evidence = {"proved_by": ["cbmc"], "found_by": "search", "confirmed_by": ["cbmc", "replay"]}
    evidence["rule"] = 2
    fault = {
        "format_version": 2,
        "type": kind,
        "category": "made",
        "function": "f",
        "lines": list(lines),
        "omission": kind.startswith("M"),
        "base": {"task": f"made/{base}.yml", "sha256": base.encode().hex().ljust(64, "0")[:64]},
        "license": "Apache-2.0",
        "evidence": {**evidence, "pinned": True, "strict": False, "tools": {}, "limits": "rlimits"},
        "undefined_behaviour": "none",
        "labels": list(labels),
        "difficulty": {"failing_share": 0.05, "inputs": 100},
        "elements": elements,
    }
    task = {
        "format_version": "2.0",
        "input_files": f"{name}.c",
        "diff_file": f"{name}.diff",
        "properties": [
            {"property_file": "../../../../properties/unreach-call.prp", "expected_verdict": False}
        ],
        "options": {"language": "C", "data_model": "ILP32"},
        "fault": fault,
    }
    (folder / f"{name}.yml").write_text(yaml.dump(task, Dumper=yaml.CSafeDumper))
    return name


@dataclass(frozen=True)
class Listener(Lab):
    """A lab that keeps what it is told."""

    heard: list[str] = field(default_factory=list)

    def warn(self, text):
        self.heard.append(text)

    note = warn

    def __contains__(self, words):
        return any(words in text for text in self.heard)


def scores_of(summary):
    """What `--json` prints."""
    return json.loads(scores_json(summary))
