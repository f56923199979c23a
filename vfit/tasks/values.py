"""The values that `__VERIFIER_nondet_*` calls return, and their spelling as C literals."""

import math
import re
import struct

Value = int | float
Inputs = tuple[Value, ...]

_SIGN = 1 << 63
_EXPONENT = 0x7FF << 52
_QUIET = 1 << 51
_NAN = re.compile(r"(-?)nan(?:\((0x[0-9a-f]{1,13})\))?")


def bits_of(value: float) -> int:
    return int.from_bytes(struct.pack("<d", value), "little")


def float_of(bits: int) -> float:
    return float(struct.unpack("<d", bits.to_bytes(8, "little"))[0])


def literal(value: Value) -> str:
    """Exact: floats are hexadecimal, and a NaN keeps its sign and payload, as for `strtod`."""
    if isinstance(value, int):
        return str(value)
    if math.isnan(value):
        payload = bits_of(value) & (_QUIET - 1)
        sign = "-" if bits_of(value) & _SIGN else ""
        return f"{sign}nan({payload:#x})" if payload else f"{sign}nan"
    return re.sub(r"\.?0*p", "p", value.hex())


def parse_literal(text: str) -> Value:
    """The inverse of `literal`. Raises ValueError."""
    if nan := _NAN.fullmatch(text):
        payload = int(nan[2] or "0", 16)
        return float_of(_SIGN * bool(nan[1]) | _EXPONENT | _QUIET | payload)
    if "p" in text or "inf" in text:
        try:
            return float.fromhex(text)
        except OverflowError as error:
            raise ValueError(f"{text} does not fit a double") from error
    if not -(2**127) <= (value := int(text)) < 2**128:
        raise ValueError(f"{text} does not fit 128 bits")
    return value


def with_plain_nans(inputs: Inputs) -> Inputs:
    return tuple(math.nan if value != value else value for value in inputs)
