"""Tool-info module for Frama-C's Eva plug-in."""

from vfit.verify.adapter import Adapter


class Tool(Adapter):
    """Eva, which answers true or unknown."""

    program = "frama-c"
    driver = "eva"

    def name(self) -> str:
        return "Frama-C Eva"

    def version(self, executable: str) -> str:
        return self.printed(executable, "-version").partition(" ")[0]

    def default_options(self, executable: str, options: list[str]) -> list[str]:
        return [] if "-eva-precision" in options else ["-eva-precision", "4"]
