"""What the fork server of preloaded.py does once, so that no command has to."""

from contextlib import suppress

import vfit.cli.main
import vfit.report.plots  # noqa: F401
from vfit.errors import VfitError
from vfit.inject.spec import fault_types
from vfit.sandbox.sandbox import detect_enforcement
from vfit.syntax.compiler import ask_clang
from vfit.syntax.program import Program
from vfit.tasks.source import DataModel, Source
from vfit.verify.verifier import READY_MADE
from vfit.workers.pool import Tools

with suppress(VfitError):  # the tests then say what is missing
    detect_enforcement()
    Tools(coccinelle=True, verifiers=tuple(READY_MADE.values())[:3]).versions()
    ask_clang("--version")
    fault_types()
    for data_model in DataModel:
        Program(Source(b"int main(void) {}", data_model))
