"""The files that a container shows. Whatever is not listed does not exist there."""

# pathlib raises on a folder that may not be entered, and on a loop of links.
# ruff: noqa: PTH112, PTH114, PTH115

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from benchexec import container, libc

from vfit.errors import InputError
from vfit.resources import allowed_paths
from vfit.sandbox.toolchains import looks_installed, own_folders, toolchain_paths

_SYSTEM = (
    *("/bin", "/etc", "/gnu", "/lib", "/lib32", "/lib64", "/libx32", "/nix", "/opt", "/sbin"),
    *("/snap", "/usr", "/sys/devices/system"),
    "/usr/src/googletest",  # where Debian installs it, for builds that compile it themselves
    *(f"/dev/{name}" for name in ("full", "null", "random", "urandom", "zero")),
)
_USERS_WITHIN_SYSTEM = ("/usr/src", "/usr/local/src", "/usr/home", "/dev/shm")
_EMPTY = ("/dev/pts", "/dev/shm", "/run", "/tmp", "/var/tmp")
_STANDARD_LINKS = {
    Path("/dev/fd"): "/proc/self/fd",
    Path("/dev/stdin"): "/proc/self/fd/0",
    Path("/dev/stdout"): "/proc/self/fd/1",
    Path("/dev/stderr"): "/proc/self/fd/2",
    Path("/dev/ptmx"): "pts/ptmx",
}
_MAX_LINKS = 40

_private = set[Path]()


class Mode(Enum):
    HIDDEN = auto()
    READ = auto()
    WRITE = auto()


def keep_private(folder: Path) -> None:
    """Hides a folder of the user's from later containers, even if it lies in /opt or /usr."""
    _private.add(Path(os.path.realpath(folder)))


def within(folder: Path, path: Path) -> Path:
    """The path, checked before vfit itself writes or deletes there, after a run in `folder`."""
    reached = (Path(os.path.realpath(step)) for step in (path.parent, path))
    if not all(step.is_relative_to(folder) for step in reached):
        raise InputError(f"a build or test turns {path.name} into a link that leads out")
    return path


@dataclass(frozen=True)
class View:
    modes: Mapping[Path, Mode]
    """The modes by real path, parents first. A mode holds for all below, up to the next one."""
    links: Mapping[Path, str]
    """The symbolic links on the way to what is shown."""

    @staticmethod
    def of(
        writable: Iterable[Path], visible: Iterable[Path] = (), hidden: Iterable[Path] = ()
    ) -> "View":
        """A view that adds the system, the toolchains and what the user allows.

        `hidden` holds within all of them.
        """
        links = dict[Path, str]()

        def real(paths: Iterable[Path | str]) -> list[str]:
            """The real paths as text, which is many times as quick. Each run makes a view."""
            found = (_follow(os.fspath(path), links) for path in paths)
            return list(filter(os.path.exists, found))

        system, secret = real(_SYSTEM), real(hidden)
        allowed = real(allowed_paths())
        private = (path for path in map(str, _private_folders()) if not _is_below(path, allowed))
        modes = dict.fromkeys(private, Mode.HIDDEN) | dict.fromkeys(system, Mode.READ)
        tools = (path for path in real(toolchain_paths()) if not _is_below(path, secret))
        modes |= dict.fromkeys([*tools, *allowed, *real(visible)], Mode.READ)
        modes |= dict.fromkeys(secret, Mode.HIDDEN) | dict.fromkeys(real(writable), Mode.WRITE)
        needed = dict[Path, Mode]()
        for path in sorted(modes):
            if modes[path] is not _mode_of(path, needed):
                needed[Path(path)] = modes[path]
        return View(needed, links)

    def shows(self, path: Path) -> bool:
        return _mode_of(os.path.realpath(path), self.modes) is not Mode.HIDDEN

    def enter(self, scratch: Path) -> None:
        """Makes the view the root of the calling process, which must be a container's first.

        That process has mount and user namespaces of its own, so no mount of it reaches the host.
        """
        # BenchExec removes `scratch` afterwards, with a chmod on whatever a link in it leads to.
        # So the first step covers it, and the host sees it empty even if a later step fails.
        libc.mount(b"tmpfs", bytes(scratch), b"tmpfs", 0, None)
        root = scratch / "root"
        root.mkdir()
        container.make_bind_mount(bytes(root), bytes(root), private=True)
        for name in _EMPTY:
            _inside(root, name).mkdir(parents=True)
        if not self.shows(Path("/dev")):
            with suppress(OSError):  # terminals of its own, where the kernel gives them
                options = b"newinstance,ptmxmode=666"
                libc.mount(b"devpts", bytes(root / "dev/pts"), b"devpts", 0, options)
        # BenchExec reads the outer /proc once, and then covers it with the container's own.
        for number, (path, mode) in enumerate({**self.modes, Path("/proc"): Mode.WRITE}.items()):
            source, place = path, _inside(root, path)
            if mode is Mode.HIDDEN:
                (source := scratch / f"empty-{number}").mkdir()
            if _mode_of(path.parent, self.modes) is Mode.HIDDEN and not place.exists():
                place.parent.mkdir(parents=True, exist_ok=True)
                place.mkdir() if source.is_dir() else place.touch()
            container.make_bind_mount(bytes(source), bytes(place), recursive=True, private=True)
        for link, target in {**_STANDARD_LINKS, **self.links}.items():
            if _mode_of(link, self.modes) is Mode.HIDDEN:  # any other is shown with its folder
                _inside(root, link).parent.mkdir(parents=True, exist_ok=True)
                _inside(root, link).symlink_to(target)
        self._protect(root)
        container.chroot(bytes(root))

    def _protect(self, root: Path) -> None:
        """Makes the mounts read-only, which takes a second step for each of them."""
        topmost = {mount[1]: mount for mount in container.get_mount_points()}
        for _, name, kind, options in topmost.values():
            if b"ro" not in options and _is_below(os.fsdecode(name), [root]):
                place = Path(os.fsdecode(name))
                mode = _mode_of("/" / place.relative_to(root), self.modes)
                # One that another mount covers, or that the user cannot reach, needs nothing.
                if mode is Mode.READ and _is_mounted(place):
                    container.remount_with_additional_flags(name, kind, options, libc.MS_RDONLY)


def _is_mounted(place: Path) -> bool:
    """Whether a mount is there. os.path.ismount misses one from the same file system."""
    try:
        return _mount_id(place) != _mount_id(place.parent)
    except OSError:
        return False


def _mount_id(path: Path) -> bytes:
    descriptor = os.open(path, os.O_PATH)
    try:
        return Path(f"/proc/self/fdinfo/{descriptor}").read_bytes().split(b"mnt_id:")[1].split()[0]
    finally:
        os.close(descriptor)


def _private_folders() -> Iterator[Path]:
    home, working, temporary = own_folders()
    outer = Path(os.environ.get("TMPDIR") or temporary)  # `temporary` is vfit's folder in it
    folders = home, temporary, outer, *map(Path, _USERS_WITHIN_SYSTEM), *_private
    for folder in (*folders, *([] if looks_installed(working) else [working])):
        # A system account's home can be a folder such as /usr/sbin.
        is_system = folder.parent in (Path("/"), Path("/usr")) and looks_installed(folder)
        if os.path.isdir(folder) and not is_system:
            yield folder.resolve()


def _inside(root: Path, path: Path | str) -> Path:
    return root / Path(path).relative_to("/")


def _is_below(path: Path | str, folders: Iterable[Path | str]) -> bool:
    """Whether an absolute, normal path is one of the folders, or lies in one."""
    return f"{path}/".startswith(tuple(f"{folder}".rstrip("/") + "/" for folder in folders))


def _mode_of(path: Path | str, modes: Mapping[Path, Mode]) -> Mode:
    by_text, place = {str(folder): mode for folder, mode in modes.items()}, str(path)
    while place not in by_text and place != (parent := place.rpartition("/")[0] or "/"):
        place = parent
    return by_text.get(place, Mode.HIDDEN)


def _follow(path: str, links: dict[Path, str]) -> str:
    """The real path. The links on the way are noted."""
    absolute = path if path.startswith("/") else f"{Path.cwd()}/{path}"
    reached, ahead, followed = "/", list(filter(None, absolute.split("/"))), 0
    while ahead:
        step = os.path.normpath(f"{reached.rstrip('/')}/{ahead.pop(0)}")
        if followed < _MAX_LINKS and os.path.islink(step):
            links[Path(step)] = target = os.readlink(step)
            ahead[:0] = filter(None, target.split("/"))
            reached, followed = "/" if target.startswith("/") else reached, followed + 1
        else:
            reached = step
    return reached
