"""Gets BenchExec the cgroup below which it makes one for each run.

On cgroups v2, BenchExec takes a cgroup only if it holds nothing but the caller and the caller's
descendants, or else asks systemd for a new one. It then moves those processes into a child cgroup.
So that can be done only once, by the first of vfit's processes, and the others share the result.
"""

import threading
from functools import cache

from benchexec import cgroupsv2
from benchexec.cgroups import CGROUPS_V2, Cgroups
from benchexec.cgroupsv2 import CgroupsV2

_PROCESS_CGROUP = "benchexec_process_"
"""The start of the name of the cgroup into which BenchExec moves the processes."""
_lock = threading.Lock()


def prepare_cgroup() -> str:
    """Claims the cgroup, before any process starts that runs BenchExec. Gives the error, if any."""
    with _lock:
        return _prepare()


@cache
def _prepare() -> str:
    own = Cgroups.from_system()
    if own.version != CGROUPS_V2:
        return ""
    cgroup, failure = CgroupsV2({}), ""
    try:
        cgroup = _prepared_by_ancestor(own) or Cgroups.initialize()
    except Exception as error:  # BenchExec passes on pystemd's errors, and asserts what it expects
        failure = f"Asking for a cgroup failed ({type(error).__name__}: {error})."
    # BenchExec has no public way to be given a cgroup. It also remembers only a success, and would
    # meet the same error again at each run, in a set-up without cgroups too.
    cgroupsv2._usable_cgroup = cgroup
    return failure


def _prepared_by_ancestor(own: CgroupsV2) -> CgroupsV2 | None:
    if own.path is None or not own.path.name.startswith(_PROCESS_CGROUP):
        return None
    return CgroupsV2(dict.fromkeys(own.subsystems, own.path.parent))


def cgroups_remedy() -> str:
    """BenchExec's advice on the cgroups that are missing here, which it gives only by exiting."""
    cgroups = Cgroups.initialize()
    needed = cgroups.CPU, cgroups.MEMORY, cgroups.FREEZE
    try:
        cgroups.handle_errors({name for name in needed if not cgroups.require_subsystem(name)})
    except (SystemExit, OSError) as advice:
        return str(advice).strip()
    return ""
