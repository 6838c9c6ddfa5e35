"""Inputs that must read as the clean file does."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import NAMES, ROOT, rows_in, text_of, valid_rows

from pickorder import InputError, problems
from pickorder.problems.validating import first_fault
from pickorder.reading import bulk, forgiving

HEADERS = {
    "cards": [["red", "green", "blue", "id"], ["R", "Green Angle", "blue_angle", "Card ID"]],
    "prizes": [
        ["number", "korean", "english", "math", "science"],
        ["Student No.", "KOR", "English score", "Maths", "Science(%)"],
    ],
    "sticks": [["x1", "y1", "x2", "y2"], ["X_1", "Y1", "end x", "y_end"]],
}
FULL_WIDTH = {ord(digit): ord(digit) + 0xFEE0 for digit in "0123456789"}
SPELLINGS = [
    str,
    "+{}".format,
    "{:012}".format,
    "{}.0".format,
    "{:.10E}".format,
    '"{}"'.format,
    lambda value: str(value).translate(FULL_WIDTH),
]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@st.composite
def saved(draw, name, rows):
    """The rows in some mix of the accepted forms."""

    def pick(options):
        return draw(st.sampled_from(options))

    separator = pick([" ", "   ", "\t", "\xa0", ",", ", ", ";"])
    spell = pick(SPELLINGS + (["{},0".format] if "," not in separator else []))
    table = [[spell(value) for value in row] for row in rows]
    top = pick(["count", "nothing", "header", "one line"])
    if top == "header":
        table = [pick(HEADERS[name]), *table]
        if draw(st.booleans()):
            person = '"Lee, Ann; 2b"' if separator in ",;\t" else "Ann"
            table = [[*row, person if at else "name"] for at, row in enumerate(table)]
        order = draw(st.permutations(range(len(table[0]))))
        table = [[row[at] for at in order] for row in table]
    elif top == "count":
        table = [[str(len(rows))], *table]
    elif top == "one line":
        table = [[str(len(rows)), *(cell for row in table for cell in row)]]
    ending = pick(["", separator, " "])
    lines = [separator.join(row) + ending for row in table]
    if top in ("count", "header") and draw(st.booleans()):
        lines.insert(0, "Spring test 2026, group 2")
    lines.insert(draw(st.integers(0, len(lines))), pick(["", "  ", separator * 3]))
    if separator in ",;" and draw(st.booleans()):
        lines.insert(0, f"sep={separator}")
    if draw(st.booleans()):
        lines = ["```text", *lines, "```"]
    text = "".join(line + pick(["\n", "\r\n", "\r"]) for line in lines)
    return pick([text, text.rstrip("\r\n"), text + "\x1a"]).encode(pick(ENCODINGS))


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
@given(data=st.data())
def test_any_case_in_any_form_reads_back_equal(name, data):
    rows = data.draw(valid_rows(name))
    assert rows_in(problems.find(name).read(data.draw(saved(name, rows)))) == rows


@pytest.mark.parametrize(
    "file", sorted((ROOT / "tests/inputs/same").iterdir()), ids=lambda f: f.name
)
def test_saved_files(cli, file):
    assert cli("solve", "prizes", file) == (0, "1 4 2 3\n", "")


@pytest.mark.parametrize(
    "data",
    [
        b",x1,y1,x2,y2\n0,1,2,3,4\n1,5,6,7,8\n",  # pandas, with its index
        b"\tx1\ty1\tx2\ty2\n0\t1\t2\t3\t4\n1\t5\t6\t7\t8\n",
        b"x1\t\ty1\tx2\ty2\n1\t\t2\t3\t4\n5\t\t6\t7\t8\n",
        b"x1\ty1\tx2\ty2\n1\t\t2\t3\t4\n5 6 7 8\n",
        b"x1,y1,x2,y2\n1 2 3 4\n5 6 7 8\n",
        b"2,,,\n1,2,3,4\n5,6,7,8\n",
        b"2\nx1 y1 x2 y2\n1 2 3 4\n5 6 7 8\n",
        b"x1 y1 x2 y2\n2\n1 2 3 4\n5 6 7 8\n",
        b"2\n1 2 3 4 5 6 7 8\n",
        b"1 2 3 4 5 6 7 8",
        b'x1,y1,x2,y2,note\n1,2,3,4,"two\nlines, ""quoted"""\n5,6,7,8,\n',
        b'"1,0","2,0","3,0","4,0",5,6,7,8',
        b"2" + b"," * 300 + b"\n1,2,3,4\n5,6,7,8\n",
        "1 2 3 4\r\n5 6 7 8\r\n".encode("utf-16") + b"\x1a",
        b"sep=|\n1|2|3|4\n|||\n5|6|7|8\n",
        b"1 2 3 4\n5 6 7 8\x1a\x1a",
        "Größe\nName;x1;y1;x2;y2\nZoë;1;2;3;4\nRené;5;6;7;8\n".encode("cp1252"),
        "name,x1,y1,x2,y2\n김철수,1,2,3,4\n이영희,5,6,7,8\n".encode("cp949"),
        "1\xa02\xa03\xa04\n5 6 7 8\n".encode("cp1252"),
        "\u200b1\u30002 3 4\n5\u202f6 7 8\u200e\n".encode(),
    ],
)
def test_particular_forms(data):
    assert rows_in(problems.find("sticks").read(data)) == [(1, 2, 3, 4), (5, 6, 7, 8)]


@pytest.mark.parametrize(
    ("top", "row"),
    [
        ("No.,Student #,Korean,English,Math,Science", "9,{0},{1},{2},{3},{4}"),
        ("Student,No.,Korean,English,Math,Science", "Ann,{0},{1},{2},{3},{4}"),
        ("id,number,korean,english,math,science", "9,{0},{1},{2},{3},{4}"),
        ("번호 수학 과학 국어 영어\n4", "{0} {3} {4} {1} {2}"),
        ("Math and Science results\n4", "{0} {1} {2} {3} {4}"),
        ("Class A, No. 3\n4", "{0}.000,{1}.000,{2}.000,{3}.000,{4}.000"),
    ],
)
def test_headers_and_titles_of_a_class(top, row):
    rows = [(3, 70, 90, 55, 60), (1, 90, 90, 55, 10), (2, 15, 90, 80, 95), (4, 1, 100, 80, 60)]
    data = "\n".join([top, *(row.format(*values) for values in rows)]).encode("cp949")
    assert rows_in(problems.find("prizes").read(data)) == rows


@pytest.mark.parametrize("at", [1, 7000, 20_000])
@pytest.mark.parametrize("oddity", ["0{}", "{} ", "{}\n", "\t{}"])
def test_an_oddity_anywhere_in_a_long_input(at, oddity):
    problem = problems.find("prizes")
    rows = problem.generators().rows("uniform", 20_000, seed=0)
    lines = text_of(rows).split("\n")
    lines[at] = oddity.format(lines[at])
    data, shift = "\n".join(lines).encode(), oddity.count("\n")
    table = forgiving.read(b"title\n" + data, problem.layout)
    assert rows_in(table) == rows
    assert list(table.lines) == [row + 2 + shift * (row > at) for row in range(1, 20_001)]
    assert first_fault(problem, data).line == at + 1 + shift


def test_three_decimals_are_read_where_the_row_shows_what_they_mean():
    assert rows_in(problems.find("sticks").read(b"1.000 0.000 3.000 70.000")) == [(1, 0, 3, 70)]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_a_clean_file_of_many_blocks_takes_the_bulk_path(name, line_end):
    problem = problems.find(name)
    rows = problem.generators().rows(next(iter(problem.generators().shapes)), 5000, seed=0)
    data = text_of(rows).encode().replace(b"\n", line_end)
    for layout in (problem.layout, problem.layout.widened()):
        assert rows_in(bulk.read(data, layout)) == rows


@pytest.mark.parametrize("name", NAMES)
def test_the_bulk_path_takes_exactly_each_range(name):
    layout = problems.find(name).layout.widened()
    for at, field in enumerate(layout.fields):
        top = field.allowed[-1]
        # Beside the ends, values that would wrap around in 1, 2 or 4 bytes.
        for value in {0, 1, top - 1, top, top + 1, 2 * top, 256, 300, 999, 65536, 2**32, 10**10}:
            rows = [[1] * layout.width for _ in range(4)]
            rows[2][at] = value
            table = bulk.read(text_of(rows).encode(), layout)
            assert (table and rows_in(table)) == (list(map(tuple, rows)) if value <= top else None)


PIECES = [b"0", b"1", b"9", b"00", b"1000", b" ", b"\n", b"\r", b"\t", b",", b";", b'"', b"-", b"."]


@st.composite
def damaged(draw, name):
    data = text_of(draw(valid_rows(name))).encode()
    for _ in range(draw(st.integers(0, 3))):
        at = draw(st.integers(0, len(data)))
        piece = draw(st.sampled_from(PIECES) | st.binary(max_size=2))
        data = data[:at] + piece + data[at + draw(st.integers(0, 2)) :]
    return data


@pytest.mark.parametrize("name", NAMES)
def test_what_the_bulk_path_takes_the_forgiving_path_reads_the_same(name):
    """Every slip of one piece at one place of a file."""
    problem, irregular = problems.find(name), 0
    for shape in list(problem.generators().shapes)[:3]:
        clean = text_of(problem.generators().rows(shape, 4, seed=0)).encode()
        for at, piece, lost in product(range(len(clean) + 1), [b"", *PIECES], range(2)):
            content = clean[:at] + piece + clean[at + lost :]
            if table := bulk.read(content, problem.layout):
                other = forgiving.read(content, problem.layout)
                assert (rows_in(table), list(table.lines)) == (rows_in(other), list(other.lines))
                irregular += content != text_of(rows_in(table)).encode()
    assert irregular > 30


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
@given(data=st.data())
def test_any_bytes_give_a_result_or_an_input_error(name, data):
    problem = problems.find(name)
    pieces = st.lists(st.sampled_from(PIECES), max_size=60).map(b"".join)
    content = data.draw(st.binary() | pieces | damaged(name))
    try:
        table, _ = problems.solve_input(problem, content)
    except InputError as error:
        assert str(error).isprintable()
        assert first_fault(problem, content)
    else:
        canonical = content == text_of(rows_in(table)).encode()
        assert (first_fault(problem, content) is None) == canonical
