import pytest

from vfit.sandbox.limits import Enforcement, Limits
from vfit.sandbox.sandbox import detect_enforcement

LIMITS = Limits(20, 2**30)
BEST = detect_enforcement()
# All that this machine can do: its best, and that with a part taken away.
_ENFORCEMENTS = {
    Enforcement(cgroups and BEST.cgroups, container and BEST.container)
    for cgroups in (True, False)
    for container in (True, False)
}
each_enforcement = pytest.mark.parametrize(
    "enforcement", sorted(_ENFORCEMENTS, key=str), ids=lambda enforcement: enforcement.name
)
