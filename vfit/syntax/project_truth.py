"""The elements and the ground truth of a project, from the parses of its faulty sources.

A build may compile a file in several configurations, which take other `#if` branches. Each file
therefore comes with a parse for each of them.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from vfit.spectra.places import place
from vfit.syntax.definitions import definitions_of
from vfit.syntax.node import Node
from vfit.syntax.program import Program
from vfit.syntax.real_truth import NoPlace, RealFault, fault_from_fix
from vfit.syntax.repair import Rejected
from vfit.syntax.tokens import ProgramText
from vfit.syntax.truth import Elements
from vfit.tasks.truth import NO_FUNCTION, Element, Truth


def file_elements(file: str, parses: Sequence[Program]) -> tuple[Element, ...]:
    """The statements and definitions that any configuration of a source has, each once."""
    names: dict[int, str] = {}

    def name_of(function: Node) -> str:
        """Configurations may give one body several names, of which the first counts."""
        if (body := function.bodies[0].span.start) not in names:
            names[body] = f"{file}:{function.full_name}"
        return names[body]

    found: dict[int, Element] = {}
    for parse in parses:
        elements = Elements(parse.with_local_functions())
        for node in elements.nodes:
            element = replace(elements.element(node), function=name_of(node.function))
            found.setdefault(node.head.start, element)
        for definition in definitions_of(elements):
            name = name_of(definition.function) if definition.function else NO_FUNCTION
            element = replace(definition.element(parse), function=name)
            found.setdefault(definition.span.start, element)
    return tuple(sorted(found.values()))


def project_truth(elements: Mapping[str, Sequence[Element]], faults: Mapping[str, Truth]) -> Truth:
    """Joins the `elements` of all sources, in their order, and the faulty lines of some."""
    index = {file: at for at, file in enumerate(elements)}
    lines = (place(index[file], line) for file, truth in faults.items() for line in truth.lines)
    placed = (
        Element(place(at, element.first_line), place(at, element.last_line), element.function)
        for file, at in index.items()
        for element in elements[file]
    )
    is_omission = all(truth.omission for truth in faults.values())
    truth = Truth("", tuple(sorted(lines)), is_omission, tuple(sorted(placed)), tuple(elements))
    first = min(truth.faulty, key=lambda one: (one.first_line, one.function == NO_FUNCTION, one))
    return replace(truth, function=first.function)


def real_project_fault(
    elements: Mapping[str, Sequence[Element]],
    parses: Mapping[str, Sequence[Program]],
    fixed: Mapping[str, bytes],
) -> RealFault:
    """The fault that the `fixed` texts of the parsed sources mend. Raises Rejected."""
    faults: dict[str, RealFault] = {}
    for file, text in fixed.items():
        if not parses[file]:
            raise Rejected(f"the build neither compiles nor includes {file}")
        with suppress(NoPlace):  # as where a header only gains a prototype
            faults[file] = _fault_in_file(parses[file], text)
    if not faults:
        raise Rejected("the fix only adds definitions, or changes no code")
    truth = project_truth(elements, {file: fault.truth for file, fault in faults.items()})
    return RealFault(truth, any(fault.is_in_definition for fault in faults.values()))


def _fault_in_file(parses: Sequence[Program], fixed: bytes) -> RealFault:
    """The fault as the first configuration sees it that compiles all that the fix changes."""
    *others, last = (parse.with_local_functions() for parse in parses)
    text = ProgramText(last.source.with_text(fixed), None)
    for program in others:
        with suppress(Rejected):
            return fault_from_fix(Elements(program), text)
    return fault_from_fix(Elements(last), text)
