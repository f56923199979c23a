"""The one list of system packages: which of them give what vfit needs, on each distribution."""

import platform
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum


class Need(Enum):
    """The value says what to get where no command is known."""

    CLANG = "Clang 14 or later"
    GCC = "GCC"
    RUNTIMES = "Clang's sanitizer runtime and the static C library, each for 32 and 64 bits"
    COCCINELLE = "Coccinelle 1.1 or later, with Python's shared library"
    UTIL_LINUX = "util-linux"
    GIT = "Git"
    LLVM = "LLVM's tools, such as llvm-dwarfdump, in the version of Clang"
    CBMC = "CBMC 6 (https://github.com/diffblue/cbmc/releases)"
    EVA = "Frama-C 25 or later (https://frama-c.com)"
    SYSTEMD = "a C compiler, pkg-config, and the headers of Python and libsystemd"


@dataclass(frozen=True)
class Distribution:
    name: str
    installer: str
    """The package manager's command, which takes the names of packages."""
    packages: Mapping[Need, str]
    from_aur: Mapping[Need, str] = field(default_factory=dict)
    """The packages that may be only in the Arch User Repository."""
    clang: str = ""
    """The program to use as `clang`, where the package of that name is too old."""

    @property
    def has_apt(self) -> bool:
        return self.installer == _APT


_APT = "apt-get install --no-install-recommends"
_DEB = {
    Need.CLANG: "clang",
    Need.GCC: "gcc",
    Need.RUNTIMES: "libclang-rt-dev gcc-multilib",
    Need.COCCINELLE: "coccinelle python3-dev",  # the second brings libpython, for script rules
    Need.UTIL_LINUX: "util-linux",
    Need.GIT: "git",
    Need.LLVM: "llvm",
    Need.SYSTEMD: "gcc pkg-config python3-dev libsystemd-dev",
}
# Where one of these lacks Need.CBMC, it has no CBMC 6, and install-cbmc.sh fetches that.
_DEBIAN_11 = Distribution(
    "Debian 11",
    _APT,
    _DEB
    | {
        Need.CLANG: "clang-16",
        Need.RUNTIMES: "libclang-rt-16-dev gcc-multilib",
        Need.LLVM: "llvm-16",
    },
    clang="/usr/bin/clang-16",
)
_DEBIAN_12 = Distribution("Debian 12", _APT, _DEB | {Need.EVA: "frama-c-base"})
_DEBIAN_13 = Distribution("Debian 13", _APT, _DEB | {Need.CBMC: "cbmc"})
# Its package clang includes the sanitizer runtime.
_UBUNTU_22 = Distribution("Ubuntu 22.04", _APT, _DEB | {Need.RUNTIMES: "clang gcc-multilib"})
_UBUNTU_24 = Distribution("Ubuntu 24.04", _APT, _DEB | {Need.EVA: "frama-c-base"})
_FEDORA = Distribution(
    "Fedora",
    "dnf install",
    {
        Need.CLANG: "clang",
        Need.GCC: "gcc",
        Need.RUNTIMES: "compiler-rt compiler-rt.i686 glibc-static glibc-static.i686 libgcc.i686",
        Need.COCCINELLE: "coccinelle python3-devel",
        Need.UTIL_LINUX: "util-linux",
        Need.GIT: "git",
        Need.LLVM: "llvm",
        Need.CBMC: "cbmc",
        Need.EVA: "frama-c",
        Need.SYSTEMD: "gcc pkgconf-pkg-config python3-devel systemd-devel",
    },
)
_ARCH = Distribution(
    "Arch Linux",
    "pacman -S --needed",
    {
        Need.CLANG: "clang",
        Need.GCC: "gcc",
        Need.RUNTIMES: "compiler-rt lib32-glibc lib32-gcc-libs",
        Need.UTIL_LINUX: "util-linux",
        Need.GIT: "git",
        Need.LLVM: "llvm",
        Need.SYSTEMD: "gcc pkgconf systemd-libs",
    },
    from_aur={Need.COCCINELLE: "coccinelle", Need.CBMC: "cbmc", Need.EVA: "frama-c"},
)
UNKNOWN = Distribution("an unknown distribution", "", {})

_BY_VERSION = {
    ("debian", "11"): _DEBIAN_11,
    ("debian", "12"): _DEBIAN_12,
    ("debian", "13"): _DEBIAN_13,
    ("ubuntu", "22.04"): _UBUNTU_22,
    ("ubuntu", "24.04"): _UBUNTU_24,
}
_BY_CODENAME = {
    "bullseye": _DEBIAN_11,
    "bookworm": _DEBIAN_12,
    "trixie": _DEBIAN_13,
    "jammy": _UBUNTU_22,
    "noble": _UBUNTU_24,
}
_BY_FAMILY = {
    "debian": _DEBIAN_13,
    "ubuntu": replace(_UBUNTU_24, packages=_DEB),  # Frama-C comes and goes between releases
    "fedora": _FEDORA,
    "arch": _ARCH,
}


def os_release() -> dict[str, str]:
    try:
        return platform.freedesktop_os_release()
    except OSError:
        return {}


def distribution_of(release: Mapping[str, str]) -> Distribution:
    """The nearest known distribution. A derivative has its own versions, and its origin's name."""
    name = release.get("ID", "")
    codenames = (release.get(f"{kind}_CODENAME", "") for kind in ("UBUNTU", "DEBIAN", "VERSION"))
    candidates = (
        _BY_VERSION.get((name, release.get("VERSION_ID", ""))),
        *map(_BY_CODENAME.get, codenames),
        *map(_BY_FAMILY.get, (name, *release.get("ID_LIKE", "").split())),
    )
    return next(filter(None, candidates), UNKNOWN)
