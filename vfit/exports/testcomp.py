"""A task's tests as a Test-Comp test suite."""

import hashlib
import io
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from vfit import __version__
from vfit.exports.archive import write_zip
from vfit.tasks.source import DataModel
from vfit.tasks.suite import Test
from vfit.tasks.values import literal

GOAL = "COVER( init(main()), FQL(COVER EDGES(@CALL(reach_error))) )"

_HEAD = (
    '<?xml version="1.0" encoding="UTF-8" standalone="no"?>\n'
    '<!DOCTYPE {0} PUBLIC "+//IDN sosy-lab.org//DTD test-format {0} 1.1//EN" '
    '"https://sosy-lab.org/test-format/{0}-1.1.dtd">\n'
)
NO_TIME = "1970-01-01T00:00:00Z"  # the format wants a time, and a real one would not repeat


def suite_zip(
    tests: Sequence[Test], program_name: str, program: bytes, data_model: DataModel
) -> bytes:
    metadata = Element("test-metadata")
    for tag, text in {
        "sourcecodelang": "C",
        "producer": f"vfit {__version__}",
        "specification": GOAL,
        "programfile": program_name,
        "programhash": hashlib.sha256(program).hexdigest(),
        "entryfunction": "main",
        "architecture": f"{data_model.bits}bit",
        "creationtime": NO_TIME,
    }.items():
        SubElement(metadata, tag).text = text
    files = [("metadata.xml", _document(metadata))]
    for number, test in enumerate(tests, 1):
        case = Element("testcase", coversError=str(test.fails).lower())
        for value in test.inputs:
            SubElement(case, "input").text = literal(value)
        files.append((f"test-{number:03}-{'fail' if test.fails else 'pass'}.xml", _document(case)))
    write_zip(buffer := io.BytesIO(), files)
    return buffer.getvalue()


def _document(root: Element) -> bytes:
    indent(root)
    return (_HEAD.format(root.tag) + tostring(root, "unicode") + "\n").encode()
