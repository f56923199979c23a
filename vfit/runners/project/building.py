"""Runs the script of a project's build: on all cores, and with what earlier builds have kept."""

import logging
import os
import re
import shlex
from collections.abc import Collection, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path

from vfit.runners.project.build_script import steps_of
from vfit.runners.project.flags import Call, noted_calls
from vfit.runners.project.keeping.configuration import KeptConfiguration
from vfit.runners.project.keeping.objects import KeptObjects
from vfit.runners.project.races import contested_files, outrun_calls
from vfit.runners.project.shell import BUILD_SECONDS, CALLS_FOLDER, TOOLS_FOLDER, Finished, Shell
from vfit.runners.project.watches import Uses, watching_uses
from vfit.sandbox.sandbox import Sandbox
from vfit.sandbox.view import within
from vfit.tasks.cache import Cache, prune
from vfit.wording import some

_WRONG_CODE = re.compile(rb":\d+:\d+: error: ")
_REFUSED = re.compile(rb"undefined (reference to|symbol:) |error: (unsupported option|unknown arg)")
_TRIALS = re.compile(r".*/(CMakeFiles|meson-private)/.*")
"""The folders in which build systems try out the compiler."""

_log = logging.getLogger(__name__)


class Builder:
    def __init__(
        self, shell: Shell, folder: Path, root: Path, sandbox: Sandbox, cache: Cache | None
    ) -> None:
        """`folder` is the workspace's, and `root` that of the project's copy."""
        self._shell, self._folder, self._root = shell, folder, root
        self._cores, self._is_contained = sandbox.cores, sandbox.enforcement.container
        self._cache = cache
        self._objects = cache and KeptObjects(cache, folder, shell.shows)
        self.variables: dict[str, str] = {}
        """Further variables for compiler.sh."""
        self.is_parallel = sandbox.cores > 1
        self.saved_seconds = 0.0
        """The CPU time that the cache has saved, by the costliest earlier build."""
        self._cuts_script, self._was_cut, self._took_stale_object = True, False, False
        self._raced, self._stale_builds = list[str](), 0
        self._with_ninja = False
        self._again: dict[str, str] = {}
        """Further variables for the builds after the first."""

    def build_first(self, script: str, sources: Collection[Path], with_ninja: bool) -> Finished:
        """Builds a fresh copy. It is right only if `backs_off` then finds nothing to change."""
        start, (configuring, compiling) = self._shell.cpu_seconds, steps_of(script)
        self._raced, self._took_stale_object, folder = [], False, self._root
        self._was_cut, self._with_ninja = self._cuts_script and bool(configuring), with_ninja
        if self._was_cut:
            generator = {"CMAKE_GENERATOR": "Ninja"} if with_ninja else {}
            configured = self._configure(configuring, sources, generator)
            if isinstance(configured, Finished):
                return configured
            script, folder = compiling, configured
        if self._stale_builds > 1:  # its files may have other names each time
            self._objects = None
        if self._objects:
            self._objects.offer()
        with watching_uses(self._root.parent) if self.is_parallel else nullcontext(Uses()) as uses:
            built, calls = self._compile(
                script, folder, {"VFIT_KEEPS": "1"} if self._objects else {}
            )
        if self.is_parallel:
            self._raced = contested_files(uses)
            self._raced += [call.output for call in outrun_calls(calls, self._root)]
        if self._objects and self._cache:
            self._took_stale_object = not self._objects.collect(calls)
            self._stale_builds += self._took_stale_object
            self._note_cost(self._cache, self._shell.cpu_seconds - start)
            prune(self._cache.folder)
        return built

    def backs_off(self, built: Finished) -> bool:
        """Whether a short cut may have spoilt a first build. The next one will not take it."""
        if self._took_stale_object:
            _log.info("a new file may hide a header of a kept object, so the build starts again")
        elif self._raced:
            _log.info("parallel jobs may race for %s, so one core builds again", some(self._raced))
            self.is_parallel = False
        elif built.status and (self.is_parallel or (self._was_cut and not _blames_code(built))):
            _log.info("the build fails, and starts again as one script on one core")
            self.is_parallel = self._cuts_script = False
        else:
            return False
        return True

    def resume_short_cuts(self) -> None:
        """For a build that turns out to have failed for another reason."""
        self.is_parallel, self._cuts_script = self._cores > 1, True

    def offer_own_objects(self) -> None:
        """Has later builds take the first one's objects, for Make may remake more than it must."""
        if self._objects and not self._again:
            self._objects.offer()
            self._again = {"VFIT_KEEPS": "1"}

    def build_again(self, script: str) -> Finished:
        built, calls = self._compile(script, self._root, self._again)
        if not self.is_parallel:
            return built
        outrun = outrun_calls(calls, self._root)
        if outrun or (built.status and not _WRONG_CODE.search(built.output)):
            for output in (Path(call.output) for call in outrun):
                if output.is_relative_to(self._root):
                    output.unlink(missing_ok=True)
            self.is_parallel = False
            built, _ = self._compile(script, self._root, {})
            self.is_parallel = bool(built.status) and not outrun
        return built

    def _configure(
        self, script: str, sources: Collection[Path], given: Mapping[str, str]
    ) -> Path | Finished:
        """The folder in which the script ends, or else how it fails."""
        kept, names = None, set(map(str, sources))
        if self._cache and self._is_contained:  # else the script could read any file unseen
            variables = {**self._shell.environment, **self.variables, **given}
            kept = KeptConfiguration(self._cache, self._folder, names, script, variables)
            if folder := kept.restore():
                return folder
        originals = kept.checksums() if kept else {}
        noted = self._folder / TOOLS_FOLDER / "configured-in"
        script += f"\n[ $? = 0 ] && pwd >{shlex.quote(str(noted))}"
        with watching_uses(self._root) if kept else nullcontext(Uses()) as uses:
            finished, calls = self._run(script, self._root, given)
        if finished.status:
            return finished
        folder = Path(os.fsdecode(within(self._folder, noted).read_bytes()[:-1]))
        if kept and not _leaves_programs(calls, self._folder):
            kept.store(uses, folder, originals)
        return folder

    def _compile(
        self, script: str, folder: Path, variables: Mapping[str, str]
    ) -> tuple[Finished, list[Call]]:
        if self.is_parallel:  # Ninja counts the cores by itself
            flags = f"-j{self._cores} -Otarget {self._shell.environment.get('MAKEFLAGS', '')}"
            level = str(self._cores)
            variables = {**variables, "MAKEFLAGS": flags, "CMAKE_BUILD_PARALLEL_LEVEL": level}
        elif self._with_ninja:
            variables = {**variables, "CMAKE_BUILD_PARALLEL_LEVEL": "1"}
        return self._run(script, folder, variables)

    def _run(
        self, script: str, folder: Path, variables: Mapping[str, str]
    ) -> tuple[Finished, list[Call]]:
        """Runs a script of the build, and also gives its calls of the compiler."""
        earlier = set((notes := self._folder / CALLS_FOLDER).iterdir())
        given = [f"{name}={value}" for name, value in {**self.variables, **variables}.items()]
        finished = self._shell.run(["sh", "-ec", script], folder, BUILD_SECONDS, given)
        return finished, noted_calls(notes, self._shell.shows, earlier)

    def _note_cost(self, cache: Cache, seconds: float) -> None:
        most = max(seconds, cache.load("seconds", float) or 0.0)
        cache.store("seconds", most)
        self.saved_seconds = most - seconds


def _blames_code(failed: Finished) -> bool:
    """Whether the compiler or the linker found an error. A missing header may have other causes."""
    return bool(_WRONG_CODE.search(failed.output) or _REFUSED.search(failed.output))


def _leaves_programs(calls: Sequence[Call], folder: Path) -> bool:
    """Whether the calls made any part of the project, which only they can tell vfit about."""
    named = (Path(path) for call in calls for path in (*call.inputs, call.output))
    left = (str(path) for path in named if path.is_relative_to(folder) and path.is_file())
    return not all(map(_TRIALS.fullmatch, left))
