"""The fault types and the template that the user chose."""

from collections.abc import Sequence
from pathlib import Path

from vfit.errors import InputError
from vfit.inject.candidates import Injector
from vfit.inject.examples import check_spec
from vfit.inject.plain_patch import read_plain_patch
from vfit.inject.spec import FaultType, choose_fault_types, fault_types, read_spec


def known_fault_types(specs: Sequence[Path]) -> dict[str, FaultType]:
    """A user's spec is taken only if it does what its examples say."""
    known = fault_types(specs)
    for path in specs:
        check_spec(read_spec(path), path)
    return known


def choose_injectors(
    names: Sequence[str], specs: Sequence[Path], template: Path | None
) -> tuple[Injector, ...]:
    """A template stands alone, unless fault types are named as well."""
    patches = [read_plain_patch(template)] if template else []
    has_types = names or specs or not patches
    chosen = choose_fault_types(known_fault_types(specs), names) if has_types else []
    if patches and any(each.name == patches[0].name for each in chosen):
        raise InputError(
            f"{template}: its name is that of the fault type {patches[0].name}; rename it"
        )
    return (*chosen, *patches)
