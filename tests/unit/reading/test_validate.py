import pytest
from support import EXAMPLES, NAMES

pytestmark = pytest.mark.usefixtures("scan")


@pytest.mark.parametrize("name", NAMES)
def test_the_examples_are_canonical(cli, name):
    file = EXAMPLES / f"{name}.txt"
    assert cli("validate", name, file) == (0, f"{file}: ok\n", "")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "1:1: expected the number of sticks, but found the end of the file"),
        ("\ufeff1\n0 0 0 0\n", "1:1: the file must be ASCII, with no byte order mark, and is not"),
        ("1\r\n0 0 0 0\r\n", "1:2: expected LF after the number of sticks, but found a carriage return"),
        ("01\n0 0 0 0\n", '1:1: number of sticks is "01", with a leading zero'),
        ("1\n0 0 07 0\n", '2:5: x2 is "07", with a leading zero'),
        ("2\n0 0 0 0\n 1 1 1 1\n", "3:1: expected the x1, but found a space"),
        ("1\n0 20000 0 0\n", "2:3: y1 is 20000, but must be 0 to 10000 (--extended allows 0 to 1000000000)"),
        ("1\n0 +1 0 0\n", '2:3: expected the y1, but found "+1"'),
        ("1\n0 -0 0 0\n", '2:3: expected the y1, but found "-0"'),
        ("1\n0  0 0 0\n", "2:3: expected the y1, but found a space"),
        ("1\n0\t0 0 0\n", "2:2: expected a space after the x1, but found a tab"),
        ("1\n0 0 0 0 \n", "2:8: expected LF after the y2, but found a space"),
        ("1\n0 0 0 0", "2:8: expected LF after the y2, but found the end of the file"),
        ("1\n0 0 0 0\n\n", "3:1: expected the end of the file after row 1, but found the end of the line"),
        ("2\n0 0 0 0\n", "3:1: number of sticks is 2, but the input has 1 row"),
        ("1\n0 -1 0 0\n", "2:3: y1 is -1, but must be 0 to 10000"),
        # The first fault in the file, not the leftmost touch or the later typo.
        ("5\n9 9 9 9\n9 9 9 9\n0 0 0 0\n0 0 0 0\nx\n", "3:1: stick 2 touches stick 1 on line 2, but no two sticks may touch"),
    ],
)  # fmt: skip
def test_first_fault(cli, text, fault):
    assert cli("validate", "sticks", "-", stdin=text) == (1, f"<stdin>:{fault}\n", "")


def test_a_repeat_points_at_its_field(cli):
    result = cli("validate", "cards", "-", stdin="2\n0 0 0 7\n10 10 10 7\n")
    assert result.out == "<stdin>:3:10: ID 7 is on line 2 too, but must be distinct\n"


def test_every_file_is_reported(cli, tmp_path):
    good, bad = EXAMPLES / "sticks.txt", tmp_path / "bad.in"
    bad.write_bytes(b"1\n0 0 0 10001\n")
    code, out, _ = cli("validate", "sticks", bad, good)
    assert code == 1 and out.startswith(f"{bad}:2:7: y2 is 10001") and f"{good}: ok" in out
    assert cli("validate", "sticks", bad, "--extended").code == 0
    code, out, err = cli("validate", "sticks", tmp_path / "absent", good)
    assert (code, out) == (2, f"{good}: ok\n") and "cannot be read" in err
