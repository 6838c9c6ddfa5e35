"""The two readers of digits, against a pattern that spells out what a regular line is."""

import re
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import compiled

RANGES = [range(1, 5), range(101), range(128), range(129), range(360), range(1, 200_001)]
RANGES += [range(2**15), range(2**15 + 1), range(10**9 + 1), range(2**31)]
PIECES = [
    b"",
    b"0",
    b"9",
    b"000",
    b" ",
    b"  ",
    b"\n",
    b"\r",
    b"\r\n",
    b"\t",
    b",",
    b'"',
    b"\0",
    b"-",
]


def expected(text, start, ranges, most, separator):
    mark, wanted = re.escape(separator), [allowed for allowed in ranges if allowed]
    plain = b'[^"\n%b]*' % mark
    passed_over = b'%b(?:"%b"%b)*' % (plain, plain, plain)
    cells = [b" *([0-9]{1,%d}) *" % len(str(r[-1])) if r else passed_over for r in ranges]
    line, columns = re.compile(mark.join(cells) + b"\r?\n"), [b""] * len(wanted)
    while most and (match := line.match(text, start)):
        values = list(map(int, match.groups()))
        if any(value not in allowed for value, allowed in zip(values, wanted)):
            break
        for at, (value, allowed) in enumerate(zip(values, wanted)):
            code = "B" if allowed[-1] < 128 else "H" if allowed[-1] < 32768 else "I"
            columns[at] += struct.pack(code, value)
        start, most = match.end(), most - 1
    return columns, start


@st.composite
def calls(draw):
    separator = draw(st.sampled_from([b" ", b",", b"\t", b"|"]))
    ranges = draw(st.lists(st.sampled_from(RANGES), min_size=1, max_size=4))
    for _ in range(0 if separator == b" " else draw(st.integers(0, 2))):
        ranges.insert(draw(st.integers(0, len(ranges))), None)
    random, text = draw(st.randoms(use_true_random=True)), b""
    pad, end = draw(st.sampled_from([b"", b" ", b"   "])), draw(st.sampled_from([b"\n", b"\r\n"]))
    for _ in range(draw(st.integers(0, 12))):
        cells = [
            b"%d" % random.choice([allowed[0], allowed[-1], random.choice(allowed)])
            if allowed
            else random.choice([b"", b"Ann Lee", b'"7"', b"\xff"])
            for allowed in ranges
        ]
        text += separator.join(random.choice([b"", pad]) + cell + pad for cell in cells) + end
    for _ in range(draw(st.integers(0, 3))):
        at = random.randint(0, len(text))
        text = text[:at] + random.choice(PIECES) + text[at + random.randint(0, 2) :]
    start = draw(st.just(0) | st.integers(0, len(text)))
    return text, start, ranges, draw(st.just(10**9) | st.integers(0, 12)), separator


@given(call=calls())
def test_regular_and_irregular_lines(scan, call):
    assert scan(*call) == expected(*call)


@given(call=calls(), text=st.binary() | st.lists(st.sampled_from(PIECES)).map(b"".join))
def test_any_bytes(scan, call, text):
    assert scan(text, 0, *call[2:]) == expected(text, 0, *call[2:])


@pytest.mark.parametrize("allowed", RANGES, ids=str)
def test_exactly_each_range(scan, allowed):
    top = allowed[-1]
    # Beside the ends, values that would wrap around in 1, 2, 4 or 8 bytes.
    for value in {0, 1, top, top + 1, 2 * top, 257, 999, 65537, 2**32 + 1, 10**10, 2**64 + 1}:
        text = b"1 1\n1 %d\n1 1\n" % value
        stop = len(text) if value in allowed else 4
        assert scan(text, 0, [range(2), allowed], 3, b" ")[1] == stop


@pytest.mark.parametrize("rows", [0, 1, 8191, 8192, 8193, 19_999])
def test_where_it_stops_in_many_blocks(scan, rows):
    text = b"100,200\n" * rows + b"100,20O\n" + b"100,200\n" * (20_000 - rows)
    columns = [bytes([100]) * rows, struct.pack("H", 200) * rows]
    assert scan(text, 0, [range(101), range(360)], 10**9, b",") == (columns, 8 * rows)


@pytest.mark.parametrize(
    ("start", "ranges", "most"),
    [(-1, [None], 1), (3, [None], 1), (0, [], 1), (0, [None], -1), (0, [range(2**32)], 1)],
)
def test_the_extension_refuses_a_wrong_call(start, ranges, most):
    with pytest.raises(ValueError, match="range"):
        compiled().scan(b"1\n", start, ranges, most, b",")
