"""The Python packages of vfit's extras."""

import re
import shlex
import sys
from importlib.metadata import requires


def pip_command(extra: str) -> str:
    """It names the packages themselves: vfit is not on PyPI, where its name may be a stranger's."""
    stated = (each.partition(";") for each in requires("vfit") or ())
    marker = re.compile(rf"extra == .{extra}.$")
    packages = [package.strip() for package, _, condition in stated if marker.search(condition)]
    return shlex.join([sys.executable, "-m", "pip", "install", *packages])
