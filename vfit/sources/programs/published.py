"""A task that is in the tree already, as a worker gets it to raise its level."""

import json
from dataclasses import replace
from pathlib import Path

from vfit.runners.single_file.replay import run_test
from vfit.runners.single_file.result import result_code_for
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.sandbox.machine import Machine
from vfit.sources.programs.screening import Witness
from vfit.syntax.program import Program
from vfit.tasks.blinding import blind_name_of
from vfit.tasks.definition import definition_bytes, task_from
from vfit.tasks.documents import MAX_YAML_BYTES, Files, parse_yaml
from vfit.tasks.fault import Evidence
from vfit.tasks.source import Source
from vfit.tasks.suite import input_tests, suite_from


class PublishedTask:
    def __init__(self, files: Files, base: Source) -> None:
        """The last of the files is its definition. vfit wrote them all."""
        self._files = {Path(name).name: content for name, content in files.items()}
        path = Path(list(files)[-1])
        self.task = task_from(
            parse_yaml(self._files[path.name], MAX_YAML_BYTES), path
        ).single_file()
        self.source = base.with_text(self._files[self.task.program_file])

    def witnesses(self, machine: Machine) -> tuple[list[Witness], Program]:
        """The runs of its failing tests, and the mutant."""
        name, mutant = str(self.task.tests_file), Program(self.source)
        suite = input_tests(suite_from(json.loads(self._files[name]), Path(name)))
        tests = [test for test in suite if test.fails]
        code = result_code_for(tests, mutant)
        with SwitchedBuild(mutant, [], machine, traces=False, result_code=code) as build:
            return [Witness(run_test(build, test), test) for test in tests], mutant

    def with_evidence(self, evidence: Evidence) -> Files:
        """The task's new definition. Blind copies that were made of it still find it."""
        task = self.task
        if evidence.level is task.fault.evidence.level:
            return {}
        name = blind_name_of(task.name, self._files[task.path.name], self._files[task.diff_file])
        fault, former = replace(task.fault, evidence=evidence), (*task.former_blind_names, name)
        return {
            str(task.path): definition_bytes(replace(task, fault=fault, former_blind_names=former))
        }
