"""Reads a failing run's inputs from the violation witness that a verifier wrote.

A witness need not state every input, so the result is a guess, which a native run then checks.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import ParseError, fromstring

from vfit.errors import InputError
from vfit.tasks.convention import NONDET
from vfit.tasks.documents import load_yaml, read_bytes
from vfit.tasks.source import code_only
from vfit.tasks.values import Inputs, Value

_NAMES = ("witness.yml", "witness.yaml", "witness-2.0.yml", "witness.graphml")
_RESULT = "\\result"
_NUMBER = r"-?(?:0[xX][\da-fA-F.]+(?:[pP][-+]?\d+)?|[\d.]+(?:[eE][-+]?\d+)?)"
_EQUALITY = re.compile(
    rf"(\\result|[A-Za-z_][\w.\[\]>-]*)\s*==[\s(]*({_NUMBER})[uUlLfF]*[\s)]*(?:;|&&|$)"
)
_ASSIGNED = re.compile(rb"([A-Za-z_][\w.\[\]>-]*)\s*=\s*(?:\([\w ]*\)\s*)?%s" % NONDET.encode())


class _Assumption(NamedTuple):
    text: str
    line: int
    """Where the call stands whose value it may state."""


def inputs_of_witness(folder: Path, program: bytes) -> Inputs | None:
    """From the first witness below the folder that states any, in either of SV-COMP's formats."""
    lines = code_only(program).split(b"\n")
    for path in (path for name in _NAMES for path in sorted(folder.rglob(name))):
        with suppress(InputError, ParseError, ValueError, LookupError, TypeError, AttributeError):
            found = _of_graphml(path) if path.suffix == ".graphml" else _of_yaml(path, lines)
            if inputs := tuple(value for each in found for value in _values(each, lines)):
                return inputs
    return None


def _of_yaml(path: Path, lines: list[bytes]) -> Iterator[_Assumption]:
    """An assumption stands at the statement after the call."""
    segments = (segment["segment"] for entry in load_yaml(path) for segment in entry["content"])
    for waypoint in (each["waypoint"] for segment in segments for each in segment):
        line = waypoint["location"]["line"]
        if waypoint["action"] == "follow" and waypoint["type"] == "assumption":
            line = next((n for n in range(line - 1, 0, -1) if lines[n - 1].strip()), line)
        if waypoint["action"] == "follow" and waypoint["type"] in ("function_return", "assumption"):
            yield _Assumption(waypoint["constraint"]["value"], line)


def _of_graphml(path: Path) -> Iterator[_Assumption]:
    """Along the one path from the entry, past the edges that lead to the sink."""
    graph = fromstring(read_bytes(path))
    data = {each: {e.get("key"): e.text for e in each} for each in graph.iterfind(".//{*}graph/*")}
    sinks = {each.get("id") for each, own in data.items() if own.get("sink") == "true"}
    [node] = (each.get("id") for each, own in data.items() if own.get("entry") == "true")
    edges = {
        e.get("source"): e for e in graph.iterfind(".//{*}edge") if e.get("target") not in sinks
    }
    while (edge := edges.pop(node, None)) is not None:
        node, own = edge.get("target"), data[edge]
        yield _Assumption(own.get("assumption") or "", int(own.get("startline") or 0))


def _values(assumption: _Assumption, lines: list[bytes]) -> Iterator[Value]:
    code = lines[assumption.line - 1] if assumption.line > 0 else b""
    stated = dict(_EQUALITY.findall(assumption.text))
    if NONDET.encode() not in code:
        return
    names = [_RESULT] if _RESULT in stated else [e.decode() for e in _ASSIGNED.findall(code)]
    yield from (_number(stated[name]) for name in names if name in stated)


def _number(text: str) -> Value:
    if re.fullmatch(r"-?(0[xX][\da-fA-F]+|\d+)", text):
        return int(text, 16 if "x" in text.lower() else 10)
    return float.fromhex(text) if "x" in text.lower() else float(text)
