"""Errors whose message is meant for the user."""

SEE_DOCTOR = "see 'vfit doctor'"
"""Ends the message for a missing program. That command knows how to install it here."""


class VfitError(Exception):
    """A check or a run failed."""


class InputError(VfitError):
    """The input or the options cannot be used."""
