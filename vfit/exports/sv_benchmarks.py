"""Writes tasks as folders that can be added to the `c/` folder of SV-COMP's sv-benchmarks."""

import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator, Sequence

from vfit import __version__
from vfit.blind.answers import blind_definition
from vfit.errors import VfitError
from vfit.exports.archive import Members
from vfit.resources import PROPERTY
from vfit.syntax.compiler import clang, dialect
from vfit.tasks.documents import yaml_bytes
from vfit.tasks.fault import UndefinedBehaviour
from vfit.tasks.source import BOM, DataModel
from vfit.tasks.task import Task, VerificationTask, data_model_of
from vfit.tasks.tree import PROPERTY_FILE

SET_FILE = "ReachSafety-vfit.set"

_FOLDERS = {DataModel.ILP32: "vfit-faults", DataModel.LP64: "vfit-faults-64"}
_OWN_DIRECTIVE = re.compile(rb"^[ \t]*#[ \t]*(pragma[ \t]+vfit\b|line\b|\d).*\n?", re.MULTILINE)
_NOTICE = re.compile(rb"SPDX-(?:FileCopyrightText|License-Identifier):[^\r\n*]*")
_README = """\
These programs each hold a fault that vfit {version} injected into a safe program. The fault lets a
run call `reach_error`, which a native run or a verifier has shown. A task's name gives the safe
program, the type of the fault, and its number.
"""


def objection_to(task: Task) -> str:
    """Why sv-benchmarks would not take it. It reads on from "a task"."""
    if not (isinstance(task, VerificationTask) and task.property_file.endswith(PROPERTY_FILE.name)):
        return "without the property unreach-call"
    if task.fault.undefined_behaviour is not UndefinedBehaviour.NONE:
        return "whose failure may rest on undefined behaviour"
    if re.search(rb"__VERIFIER_(assume|error)", task.source().flattened()):
        return "with __VERIFIER_assume or __VERIFIER_error"
    return ""


def sv_benchmarks_files(tasks: Sequence[Task]) -> Members:
    """It has no objection to any of them."""
    by_model = defaultdict(list)
    for task in tasks:
        by_model[data_model_of(task)].append(task)
    yield str(PROPERTY_FILE), PROPERTY.read_bytes()
    yield SET_FILE, "".join(f"{_FOLDERS[each]}/*.yml\n" for each in sorted(by_model)).encode()
    for model, own in sorted(by_model.items()):
        folder, arch = _FOLDERS[model], "CC.Arch := 64\n" * (model is DataModel.LP64)
        yield f"{folder}/README.md", _README.format(version=__version__).encode()
        yield (
            f"{folder}/Makefile",
            f"LEVEL := ../\n{arch}\ninclude $(LEVEL)/Makefile.config\n".encode(),
        )
        yield from ((f"{folder}/{name}", text) for task in own for name, text in _files_of(task))


def _files_of(task: Task) -> Iterator[tuple[str, bytes]]:
    """A program with directives comes with its preprocessed form, which is the task's input."""
    flattened = task.source().flattened().removeprefix(BOM)
    text = _OWN_DIRECTIVE.sub(b"", re.sub(rb"\r\n?", b"\n", flattened))
    yield (program := f"{task.name}.c"), text
    if re.search(rb"^\s*#\s*(define|include)", text, re.MULTILINE):
        notices = b"".join(
            b"// %s\n" % each.strip() for each in dict.fromkeys(_NOTICE.findall(text))
        )
        yield (program := f"{task.name}.i"), notices + _preprocessed(task, text)
    yield f"{task.name}.yml", yaml_bytes(blind_definition(task, program, f"../{PROPERTY_FILE}"))


def _preprocessed(task: Task, text: bytes) -> bytes:
    command = [clang(), *dialect(data_model_of(task)), "-w", "-E", "-P", "-x", "c", "-"]
    finished = subprocess.run(command, input=text, capture_output=True, check=False)
    if finished.returncode != 0:
        raise VfitError(f"Clang cannot preprocess {task.name}; see 'vfit doctor'")
    return finished.stdout
