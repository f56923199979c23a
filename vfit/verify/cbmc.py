"""Tool-info module for a plain CBMC binary."""

from functools import cache

from vfit.verify.adapter import Adapter


class Tool(Adapter):
    """CBMC with a growing bound."""

    program = driver = "cbmc"
    gives_inputs = True

    def name(self) -> str:
        return "CBMC"

    def version(self, executable: str) -> str:
        return _version(executable)

    def default_options(self, executable: str, options: list[str]) -> list[str]:
        if _version(executable).startswith("5."):  # has no checks that are on by default
            return []
        return ["--no-standard-checks", "--no-malloc-may-fail"]


@cache
def _version(executable: str) -> str:
    return Tool().printed(executable, "--version").partition(" ")[0]
