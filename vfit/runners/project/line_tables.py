"""Edits a source so that the compiler's line table tells the truth about it."""

import os
import re
import zlib

from vfit.runners.project.statements import statements_of
from vfit.spectra.places import MAX_LINES

ROWS_SECTION = ".debug_vfit"
"""Holds further rows: an address, a `file_key`, a line and a column. Linkers see debug data."""
ROW_TEXT = b".pushsection " + ROWS_SECTION.encode()

_ROW = (
    rb'__asm__("%s\n.dc.a 1f, %%d, %%%%c0, %%d\n.popsection\n1: nop" : : "i"(__LINE__));' % ROW_TEXT
)
_LINE_DIRECTIVE = re.compile(
    rb'^[ \t]*#[ \t]*(?:line[ \t]+)?(?!%d$)\d+(?:[ \t]+"(?!variant-)[^\r\n]*"[ \d]*)?(?=\r?$)'
    % MAX_LINES,
    re.MULTILINE,
)


def with_true_lines(text: bytes) -> bytes:
    """The text with blanks for the project's `#line` directives."""
    return _LINE_DIRECTIVE.sub(lambda directive: b" " * len(directive[0]), text)


def file_key(name: str) -> int:
    """The number of a source in its rows, which does not depend on the other sources."""
    return zlib.crc32(os.fsencode(name))


def with_rows(text: bytes, name: str, marks_labels: bool) -> bytes:
    """The text with a row in front of each statement in a macro's arguments.

    Clang puts all code of a macro's use on its first line. It also gives stacked `case` labels one
    basic block, so with `marks_labels` an idle statement parts them.
    """
    found, parts, done = statements_of(text).found, list[bytes](), 0
    added = dict.fromkeys(found.stacked_labels if marks_labels else (), b"(void)0;")
    for offset, may_be_body in found.in_macro_arguments:
        row = _ROW % (file_key(name), offset - text.rfind(b"\n", 0, offset))
        added[offset] = b"if (({%s 0;})) {} else " % row if may_be_body else row
    for offset in sorted(added):
        parts += [text[done:offset], added[offset]]
        done = offset
    return b"".join([*parts, text[done:]])
