"""Turns a finding into the files of a task."""

import os
from pathlib import Path

from vfit import __version__
from vfit.errors import InputError
from vfit.generate.judgement import Finding
from vfit.generate.lab import Lab
from vfit.generate.records import BaseRecord
from vfit.generate.settings import Settings
from vfit.inject import spatch
from vfit.inject.candidates import Candidate
from vfit.syntax.compiler import compiler_versions
from vfit.tasks.base import Base
from vfit.tasks.definition import definition_bytes
from vfit.tasks.diff import diff_bytes
from vfit.tasks.properties import Property
from vfit.tasks.suite import suite_bytes
from vfit.tasks.task import EVIDENCE_RULE, Evidence, Fault, Task, labels_for
from vfit.tasks.tree import Place, property_file

# Tasks lie in TYPE/c/<category>/<base>, and their headers stay below TYPE.
_MAX_LEVELS_UP = 3


def tool_versions(settings: Settings) -> dict[str, str]:
    own = {"vfit": __version__, "coccinelle": spatch.version(), **compiler_versions(True)}
    return own | {verifier.name: verifier.version for verifier in settings.verifiers}


def require_movable_headers(base: Base) -> None:
    if directive := base.source.stray_include():
        raise InputError(f"{base.path}: {directive} names no local or system header")
    for name in base.source.headers:
        if name.startswith(("/", "../" * (_MAX_LEVELS_UP + 1))):
            raise InputError(
                f"{base.path}: the header {name} would lie outside the tree; move it closer"
            )


def shared_files(base: Base, proof: BaseRecord, candidate: Candidate) -> dict[str, bytes]:
    """The headers and the property."""
    folder, stated = _definition(proof, candidate).parent, property_file(base.source.flattened())
    headers = {os.path.normpath(folder / name): text for name, text in base.source.headers.items()}
    return headers | {str(stated): Property(stated.name).text}


def task_files(
    lab: Lab, base: Base, proof: BaseRecord, candidate: Candidate, finding: Finding
) -> dict[str, bytes]:
    """By their path in the tree. The definition comes last."""
    path, settings = _definition(proof, candidate), lab.settings
    program, diff, tests = (
        path.with_suffix(each) for each in (base.path.suffix, ".diff", ".tests.json")
    )
    versions = tool_versions(settings) | dict(proof.proved_by)
    used = {"vfit", "coccinelle", "clang", *proof.proved_by, *finding.confirmed_by}
    used |= set() if finding.depends_on_compiler is None else {"gcc"}
    evidence = Evidence(
        list(proof.proved_by),
        finding.found_by,
        finding.confirmed_by,
        finding.pinned,
        settings.strict,
        {name: version for name, version in versions.items() if name in used},
        lab.machine.sandbox.enforcement.name,
        EVIDENCE_RULE,
    )
    fault = Fault(
        candidate.fault_type,
        proof.category,
        finding.truth,
        base.label,
        base.sha256,
        base.license,
        evidence,
        finding.undefined_behaviour,
        labels_for(finding.tests, finding.depends_on_compiler),
        finding.difficulty,
    )
    task = Task(
        path,
        program.name,
        diff.name,
        None if finding.tests is None else tests.name,
        os.path.relpath(property_file(base.source.flattened()), path.parent),
        tuple(base.source.headers),
        base.source.data_model,
        fault,
    )
    mutant = finding.source.text
    return {
        str(program): mutant,
        str(diff): diff_bytes(
            base.source.text, mutant, proof.name + base.path.suffix, program.name
        ),
        **({} if finding.tests is None else {str(tests): suite_bytes(finding.tests)}),
        str(path): definition_bytes(task),
    }


def _definition(proof: BaseRecord, candidate: Candidate) -> Path:
    return Place(proof.category, proof.name).definition(candidate.fault_type, candidate.number)
