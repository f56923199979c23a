"""Errors whose message is meant for the user."""


class VfitError(Exception):
    """A check or a run failed."""


class InputError(VfitError):
    """The input or the options cannot be used."""
