"""The base class of vfit's own tool-info modules."""

import subprocess
import sys
from pathlib import Path
from typing import Any, ClassVar

from benchexec import result
from benchexec.tools.template import BaseTool2, ToolNotFoundException, UnsupportedFeatureException

from vfit.resources import PROPERTY, find_program
from vfit.tasks.properties import Property
from vfit.verify.drivers.common import RESULT_LINE


class Adapter(BaseTool2):  # type: ignore[misc]
    """Runs a plain verifier binary through its driver. Works in stock `benchexec` too."""

    program: ClassVar[str]
    driver: ClassVar[str]
    gives_inputs: ClassVar[bool] = False
    method: ClassVar[tuple[str, ...]] = ()
    """Words that change when the driver decides otherwise, so that programs are judged again."""

    def executable(self, tool_locator: Any) -> str:
        if tool_locator.tool_directory:
            return str(tool_locator.find_executable(self.program))
        if found := find_program(self.program) or self.bundled_executable():
            return found
        raise ToolNotFoundException(f"{self.program} is not on PATH")

    def printed(self, executable: str, option: str) -> str:
        run = subprocess.run([executable, option], capture_output=True, check=False)
        return run.stdout.decode(errors="replace").strip()

    def bundled_executable(self) -> str | None:
        return None

    def default_options(self, executable: str, options: list[str]) -> list[str]:
        return []

    def cmdline(self, executable: str, options: list[str], task: Any, rlimits: Any) -> list[str]:
        stated = Property.stated_in(Path(task.property_file or PROPERTY).read_bytes())
        if stated is None:
            raise UnsupportedFeatureException("vfit's adapters check only reachability properties")
        data_model = (task.options or {}).get("data_model", "ILP32")
        driver = [sys.executable, "-m", f"vfit.verify.drivers.{self.driver}"]
        options = [*self.default_options(executable, options), *options]
        return [
            *driver,
            executable,
            data_model,
            str(stated),
            str(rlimits.cputime or 60),
            task.single_input_file,
            *options,
        ]

    def determine_result(self, run: Any) -> str:
        last = run.output[-1] if len(run.output) else ""
        if run.was_terminated or run.exit_code.value != 0 or not last.startswith(RESULT_LINE):
            return str(result.RESULT_ERROR)
        return str(last.removeprefix(RESULT_LINE))
