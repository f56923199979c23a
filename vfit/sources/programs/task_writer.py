"""Writes a mutant's task with its evidence, and writes it anew when its level changes."""

import json
import os
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from vfit import __version__
from vfit.inject import spatch
from vfit.runners.single_file.replay import run_test
from vfit.runners.single_file.result import result_code_for
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.sandbox.machine import Machine
from vfit.sources.judgement import CandidateEntry, Judgement
from vfit.sources.programs.evidence import Finding
from vfit.sources.programs.screening import Witness
from vfit.sources.programs.settings import Settings
from vfit.store.records import BaseRecord
from vfit.syntax.compiler import compiler_versions
from vfit.syntax.program import Program
from vfit.tasks.base import Base
from vfit.tasks.blinding import blind_name_of
from vfit.tasks.definition import definition_bytes, task_files, task_from
from vfit.tasks.diff import diff_bytes
from vfit.tasks.documents import MAX_YAML_BYTES, Files, parse_yaml
from vfit.tasks.fault import (
    EVIDENCE_RULE,
    GCC,
    Evidence,
    EvidenceLevel,
    Fault,
    FoundBy,
    Proved,
    Tested,
    Trusted,
    labels_for,
)
from vfit.tasks.properties import Property
from vfit.tasks.result import Oracle
from vfit.tasks.source import Source
from vfit.tasks.suite import input_tests, suite_from
from vfit.tasks.task import VerificationTask
from vfit.tasks.tree import property_file


class TaskWriter:
    def __init__(self, base: Base, settings: Settings, record: BaseRecord, limits: str) -> None:
        """`limits` names how the machine enforces them."""
        self._base, self._settings, self._record, self._limits = base, settings, record, limits

    def with_task(
        self,
        judgement: Judgement,
        entry: CandidateEntry,
        finding: Finding,
        tells: tuple[str, ...] | None,
    ) -> Judgement:
        base, record, mutant = self._base, self._record, finding.source.text
        path = record.folder.definition(entry.type, entry.number)
        fault = Fault(
            entry.type,
            record.category,
            finding.truth,
            base.label,
            base.sha256,
            base.license,
            self._evidence(finding),
            finding.undefined_behaviour,
            labels_for(finding.tests, finding.depends_on_compiler),
            finding.difficulty,
            oracle=self._settings.oracle if finding.tests else Oracle.ASSERTION,
            near_copy_of="" if record.family == base.sha256 else record.family,
            tells=tells,
        )
        stated = property_file(base.source.flattened())
        task = VerificationTask(
            path=path,
            program_file=(program := path.stem + base.path.suffix),
            diff_file=f"{path.stem}.diff",
            tests_file=None if finding.tests is None else f"{path.stem}.tests.json",
            property_file=os.path.relpath(stated, path.parent) if finding.reaches_error else "",
            headers=tuple(base.source.headers),
            data_model=base.source.data_model,
            fault=fault,
        )
        diff = diff_bytes(base.source.text, mutant, record.name + base.path.suffix, program)
        shared = {
            os.path.normpath(path.parent / n): text for n, text in base.source.headers.items()
        }
        return replace(
            judgement,
            files=task_files(task, finding.tests, {program: mutant, task.diff_file: diff}),
            level=finding.level,
            lacks_tests=not fault.is_headline,
            shared_files=shared | {str(stated): Property(stated.name).text},
        )

    def _evidence(self, finding: Finding) -> Evidence:
        with_gcc = finding.depends_on_compiler is not None or GCC in finding.confirmed_by
        tools = {"vfit": __version__, "coccinelle": spatch.version(), **compiler_versions(with_gcc)}
        if finding.level is EvidenceLevel.PROVED:
            return self.proved(finding.found_by, finding.confirmed_by, finding.pinned, tools)
        return self.native(finding.level, finding.confirmed_by, tools)

    def proved(
        self, found_by: FoundBy, confirmed_by: list[str], pinned: bool, tools: dict[str, str]
    ) -> Proved:
        provers = list(self._record.proved_by)
        return Proved(
            provers,
            found_by,
            confirmed_by,
            pinned,
            self._settings.strict,
            tools | self._versions([*provers, *confirmed_by]),
            self._limits,
            EVIDENCE_RULE,
        )

    def native(
        self, level: EvidenceLevel, confirmed_by: list[str], tools: dict[str, str]
    ) -> Evidence:
        kind = Trusted if level is EvidenceLevel.TRUSTED else Tested
        return kind(confirmed_by=confirmed_by, tools=self._versions(confirmed_by) | tools)

    def _versions(self, names: Collection[str]) -> dict[str, str]:
        """The version of each of the named tools that is a verifier."""
        known = {verifier.name: verifier.version for verifier in self._settings.verifiers}
        return {
            n: version
            for n, version in (known | dict(self._record.proved_by)).items()
            if n in names
        }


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
