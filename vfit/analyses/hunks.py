"""Shows a probe to a person."""

from vfit.inject.plain_form import plain_edit
from vfit.spectra.places import file_and_line
from vfit.syntax.probes import Probe
from vfit.tasks.edit import Edit


def hunk_of(probe: Probe, place: int, line: int) -> str:
    """Of a unified diff, without context. `line` is the place as the probe's parse counts it."""
    program = probe.node.program
    edit = (probe.form is not None and plain_edit(probe.node, probe.form)) or probe.edit
    first = program.line(edit.start)
    start, end = program.line_span(first).start, program.line_span(program.line(edit.end - 1)).end
    before = program.text[start:end]
    after = Edit(edit.start - start, edit.end - start, edit.replacement).apply(before)
    old, new = before.splitlines(), after.splitlines()
    number = first - line + file_and_line(place)[1]
    rows = [b"@@ -%d,%d +%d,%d @@" % (number, len(old), number - (not new), len(new))]
    rows += [*(b"-" + each for each in old), *(b"+" + each for each in new)]
    return b"\n".join([*rows, b""]).decode(errors="replace")
