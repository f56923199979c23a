"""Hatch's hook that packs the published tasks into a wheel, for `vfit dataset`."""

import tarfile
import tempfile
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

FOLDERS = ("fl-benchmarks", "bases/projects")


class PackDataset(BuildHookInterface):
    def initialize(self, version, build_data):
        if version == "editable":  # it reads the checkout
            return
        self._scratch = tempfile.TemporaryDirectory()
        packed, root = Path(self._scratch.name, "tasks.tar.xz"), Path(self.root)
        found = (path for folder in FOLDERS for path in (root / folder).rglob("*"))
        names = [path.relative_to(root) for path in found if path.is_file()]
        # The files of one base and kind are nearly the same, and so go together.
        names.sort(key=lambda name: (name.parent.name, name.suffix, name))
        with tarfile.open(packed, "w:xz", preset=3, format=tarfile.GNU_FORMAT) as archive:
            for name in names:
                if ".vfit" not in name.parts and not self.build_config.path_is_excluded(str(name)):
                    archive.add(root / name, f"vfit-tasks/{name}", filter=_anonymous)
        build_data["force_include"][str(packed)] = "vfit/data/fl-benchmarks/tasks.tar.xz"

    def finalize(self, version, build_data, artifact_path):
        if version != "editable":
            self._scratch.cleanup()


def _anonymous(member):
    member.uid = member.gid = member.mtime = 0
    member.uname = member.gname = ""
    member.mode = 0o755 if member.mode & 0o100 else 0o644
    return member
