"""Installs for `make setup` all that `vfit doctor` can ask for, on Debian and Ubuntu.

With --list it only names their packages, which works before any Python package is installed.
"""

import subprocess
import sys
from pathlib import Path

from vfit.install.distributions import Need, distribution_of, os_release
from vfit.install.plan import Plan, lacks_pystemd


def main() -> int:
    needs = [need for need in Need if need is not Need.SYSTEMD or lacks_pystemd()]
    plan = Plan(distribution_of(os_release()), needs)
    if sys.argv[1:] == ["--list"]:
        print(*plan.packages if plan.distribution.has_apt else [])
        return 0
    if not plan.distribution.has_apt:
        print("'.venv/bin/vfit doctor' says which programs to install here.", file=sys.stderr)
        return 0
    installer = str(Path(__file__).with_name("install-system.sh"))
    further = (["sh", "-c", script] for script in plan.further_commands)
    for command in [installer, *plan.packages], *further:
        if status := subprocess.run(command, check=False).returncode:
            return status
    return 0


if __name__ == "__main__":
    sys.exit(main())
