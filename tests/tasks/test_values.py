import math
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vfit.errors import InputError
from vfit.tasks.suite import NondetTest, read_suite, suite_bytes
from vfit.tasks.values import literal, parse_literal


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (-3, "-3"),
        (1.5, "0x1.8p+0"),
        (-0.0, "-0x0p+0"),
        (16.0, "0x1p+4"),
        (math.inf, "inf"),
        (math.nan, "nan"),
    ],
)
def test_literals(value, text):
    assert literal(value) == text


@given(st.floats() | st.integers(-(2**127), 2**128 - 1))
def test_a_stored_value_comes_back_bit_for_bit(tmp_path_factory, value):
    path = tmp_path_factory.mktemp("suite") / "t.json"
    path.write_bytes(suite_bytes([NondetTest((value,), True)]))
    (read,) = read_suite(path)[0].inputs
    if isinstance(value, float):
        quiet = 1 << 51 if math.isnan(value) else 0
        before, after = struct.unpack("<2Q", struct.pack("<2d", value, read))
        assert after == before | quiet
    else:
        assert (read, type(read)) == (value, int)


def test_a_nan_keeps_its_payload():
    assert struct.pack(">d", parse_literal("-nan(0x5)")).hex() == "fff8000000000005"


@pytest.mark.parametrize("text", ["1.5", "010", str(2**128), "0x1p99999"])
def test_an_input_that_is_no_exact_literal_is_refused(tmp_path, text):
    (tmp_path / "t.json").write_text(f'{{"tests": [{{"inputs": ["{text}"], "outcome": "pass"}}]}}')
    with pytest.raises(InputError, match=r"t\.json"):
        read_suite(tmp_path / "t.json")
