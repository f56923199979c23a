"""The tokens of the statements at some places, without a parse."""

from collections.abc import Mapping

from vfit.runners.project.statements import statements_of
from vfit.spectra.formulas import Integers
from vfit.spectra.places import MAX_LINES


def words_at(places: Integers, texts: Mapping[str, bytes]) -> list[list[bytes]]:
    """`places` are in order."""
    found = list[list[bytes]]()
    for index, text in enumerate(texts.values()):
        if len(own := places[places // MAX_LINES == index]):
            found += statements_of(text).words_of(own % MAX_LINES).values()
    return found
