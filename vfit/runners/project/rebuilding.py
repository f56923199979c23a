"""Builds the rewritten functions of a project, and backs off from what does not compile."""

from collections.abc import Iterable, Sequence

from vfit.errors import VfitError
from vfit.runners.project.bodies import Bodies
from vfit.runners.project.body import Body
from vfit.runners.project.shell import Finished
from vfit.runners.project.workspace import Workspace, failure_of


class Rebuilder:
    def __init__(self, workspace: Workspace, bodies: Bodies) -> None:
        self._workspace, self._bodies = workspace, bodies

    def build(self) -> None:
        """Builds the changed files, less the copies and mutants that do not compile."""
        unchecked = self._bodies.changed_files
        while unchecked:
            copied = self._bodies.copied()
            self._bodies.blame(self._syntax_errors(unchecked))
            # A file that has only lost code needs no further check.
            unchecked = {file for file, _ in self._bodies.copied() - copied}
        if not self._builds():
            self._exclude_some_of(self._bodies.rewritten())

    def _syntax_errors(self, files: Iterable[str]) -> str:
        """A check of the syntax is far quicker than the build, and finds nearly all errors."""
        self._write_sources(tagged=True)
        parses = (parse for file in sorted(files) for parse in self._bodies.configurations(file))
        units = {(unit.main, unit.flags): unit for parse in parses if (unit := parse.compilation)}
        return "".join(self._workspace.check_syntax(unit).text for unit in units.values())

    def _builds(self) -> bool:
        """Whether the project builds, once all that the compiler's errors name is dropped."""
        while self._build(tagged=False).status != 0:
            if not self._bodies.blame(self._build(tagged=True).text):
                return False
        return True

    def _exclude_some_of(self, suspects: Sequence[Body]) -> None:
        """Finds by bisection the functions that break the build, where no error names them."""
        for body in suspects:
            body.is_viable = False
        halves = [suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]]
        if (built := self._build(tagged=False)).status != 0:
            raise VfitError(
                f"the project does not build again:\n{failure_of(built, self._workspace)}"
            )
        for half in halves if len(suspects) > 1 else ():
            for body in half:
                body.is_viable = True
            if not self._builds():
                self._exclude_some_of(half)

    def _write_sources(self, tagged: bool) -> None:
        workspace, bodies = self._workspace, self._bodies
        texts = {file: bodies.text_of(file, tagged) for file in bodies.changed_files}
        workspace.write({file: workspace.with_rows(file, text) for file, text in texts.items()})

    def _build(self, tagged: bool) -> Finished:
        self._write_sources(tagged)
        return self._workspace.build()
