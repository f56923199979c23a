"""What the fork server of preloaded.py does once, so that no command has to."""

import gc
import io
from contextlib import redirect_stdout, suppress

import pytest  # noqa: F401 (each new process imports the main script again)
from matplotlib.figure import Figure

import vfit.report.plots  # noqa: F401
from vfit.cli.main import app_with
from vfit.errors import VfitError
from vfit.inject.spec import fault_types
from vfit.sandbox.sandbox import detect_enforcement
from vfit.syntax.compiler import ask_clang, header_folders, llvm_tool
from vfit.syntax.program import Program
from vfit.tasks.source import DataModel, Source
from vfit.verify.verifier import READY_MADE
from vfit.workers.pool import Tools

gc.disable()
app_with()
with redirect_stdout(io.StringIO()):  # Typer loads much of itself at its first command
    app_with(("faults",))(["faults"], standalone_mode=False)
for suffix in "svg", "pdf":  # and so does Matplotlib at its first plot
    (figure := Figure()).text(0, 0, "text")
    figure.savefig(io.BytesIO(), format=suffix)

with suppress(VfitError):  # the tests then say what is missing
    detect_enforcement()
    Tools(coccinelle=True, verifiers=tuple(READY_MADE.values())[:3]).versions()
    ask_clang("--version")
    fault_types()
    for data_model in DataModel:
        Program(Source(b"int main(void) {}", data_model))
    for is_cpp in False, True:
        header_folders([], is_cpp)
    for tool in "llvm-dwarfdump", "llvm-symbolizer":
        llvm_tool(tool)
