"""Inputs that must read as the clean file does."""

from functools import cache
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import NAMES, ROOT, rows_in, text_of, valid_rows

from pickorder import InputError, problems
from pickorder.problems.validating import first_fault
from pickorder.reading import column_names, digits
from pickorder.reading.columns import Columns

pytestmark = pytest.mark.usefixtures("scan")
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


@pytest.mark.parametrize("name", NAMES)
@given(data=st.data())
def test_any_case_in_any_form_reads_back_equal(name, data):
    rows = data.draw(valid_rows(name))
    assert rows_in(problems.find(name).read(data.draw(saved(name, rows)))) == rows


@pytest.mark.parametrize(
    "file", sorted((ROOT / "tests/inputs/same").iterdir()), ids=lambda f: f.name
)
def test_saved_files(cli, file):
    note = {
        "average-row.csv": 'took 5 rows, and left out line 7 ("Average")',
        "counter-beside-the-number.csv": 'took "Exam number" as the student number, '
        'and left out "No."',
        "max-min-average-rows.csv": 'took 5 rows, and left out line 7 ("Max") '
        'and line 8 ("Min") and line 9 ("Average")',
        "r-table-blank-remarks.tsv": "took each row's first value as a label, and left it out",
    }.get(file.name)
    said = f"{file}: note: {note}\n" if note else ""
    assert cli("solve", "prizes", file) == (0, "1 4 2 3\n", said)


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
        "\uff11\u30002 3 4\n5 6 7 8\n".encode("cp949"),
        "\ufeff가나\n2\n1 2 3 4\n5 6 7 8\n".encode("utf-16-le"),
        "\ufeff가나\n2\n1 2 3 4\n5 6 7 8\n".encode("utf-16-be"),
        "예제 입력 1\n2\n1 2 3 4\n5 6 7 8\n예제 출력 1\n1 2\n".encode("cp949"),
        b'name,x1,y1,x2,y2\n"two\nlines",1,2,3,4\nB,5,6,7,8\n',
        b"Input\n1 2 3 4\n5 6 7 8\nOutput\n1 2\n",
        b"### Sample Input 1\n```\n2 1 2 3 4 5 6 7 8\n```\n### Sample Output 1\n```\n1 2\n```",
        "입력 예시\n2\n1 2 3 4\n5 6 7 8\n출력 예시\n1 2\n".encode(),
        b"inputCopy\n2\n1 2 3 4\n5 6 7 8\noutputCopy\n1 2\n",
        b"2\n1 2 3 4\n5 6 7 8\n\n**Answer:** 1 2\n",
        b"|x1|y1|x2|y2|\n|-:|:-|-|-|\n|1|2|3|4|\n|5|6|7|8|\n",
        b"x1 | y1 | x2 | y2\n--- | --- | --- | ---\n1 | 2 | 3 | 4\n5 | 6 | 7 | 8\n",
        b"| 1 | 2 | 3 | 4 |\n|---|---|---|---|\n| 5 | 6 | 7 | 8 |\n",
        b"# y2,x1,y1,x2\n4.0e+00,1,2,3\n8,5,6,7\n",
        b"# my sticks\n1 2 3 4\n5 6 7 8\n",
        b"# x1 y1 x2 y2\n1 1 2 3 4\n2 5 6 7 8\n",
        b'"x1","y1","x2","y2"\n"7",1,2,3,4\n"3",5,6,7,8\n',  # R, after a sort
        b"    x1  y1  x2  y2\n17   1   2   3   4\n3    5   6   7   8\n",
        b"        name  x1  y1  x2  y2\n0  Stick one   1   2   3   4\n1  Two   5   6   7   8\n",
        b"   0  1  2  3\n0  1  2  3  4\n1  5  6  7  8\n",
        b",0,1,2,3\n0,1,2,3,4\n1,5,6,7,8\n",
        b'x1 y1 x2 y2 height\n1 2 3 4 "5\'9""\n5 6 7 8 "6\'1""\n',
        b'My "sticks\n"x1" "y1" "x2" "y2"\n1 2 3 4\n5 6 7 8\n',
        b"     name x1 y1 x2 y2\nStick one  1  2  3  4\nStick two  5  6  7  8\n",
        b'x1 y1 x2 y2 "my\nnote"\n1 2 3 4 "two\n\nOutput\n"\n5 6 7 8 ""\n',
        b'note,x1,y1,x2,y2\n"\n,,,\n",1,2,3,4\n,5,6,7,8\n',
        b'note,x1,y1,x2,y2\n"12\nmore",1,2,3,4\n,5,6,7,8\n',
        b",1,2,3,4\n,5,6,7,8\n",
        "\u200b1\u30002 3 4\n5\u202f6 7 8\u200e\n".encode(),
    ],
)
def test_particular_forms(data):
    table = problems.find("sticks").read(data)
    assert (rows_in(table), list(table.notes)) == ([(1, 2, 3, 4), (5, 6, 7, 8)], [])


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


@cache
def long_class():
    rows = problems.find("prizes").generators().rows("uniform", 20_000, seed=0)
    return rows, text_of(rows)


@pytest.mark.parametrize("at", [1, 7000, 20_000])
@pytest.mark.parametrize("oddity", ["0{}", "{} ", "{}\n", "\t{}"])
def test_an_oddity_anywhere_in_a_long_input(at, oddity):
    problem = problems.find("prizes")
    rows, text = long_class()
    lines = text.split("\n")
    lines[at] = oddity.format(lines[at])
    data, shift = "\n".join(lines).encode(), oddity.count("\n")
    table = problem.read(b"title\n" + data)
    assert rows_in(table) == rows
    assert list(table.lines) == [row + 2 + shift * (row > at) for row in range(1, 20_001)]
    assert list(problem.read(data).lines) == [line - 1 for line in table.lines]
    assert first_fault(problem, data).line == at + 1 + shift


def test_three_decimals_are_read_where_the_row_shows_what_they_mean():
    assert rows_in(problems.find("sticks").read(b"1.000 0.000 3.000 70.000")) == [(1, 0, 3, 70)]


@pytest.mark.parametrize(
    ("top", "row"),
    [
        ("9000", "{1} {2} {3} {4} {5}"),
        ("9000\r", "{1} {2} {3} {4} {5} \r"),
        ("9000", "{1}\t{2}\t{3}\t{4}\t{5}"),
        ("", "{1}, {2}, {3}, {4}, {5}"),
        ("sci;kor;eng;math;number;;", "{5};{2};{3};{4};{1};;"),
        (",name,number,kor,eng,math,sci", '{0},"이 Zoë",{1},{2},{3},{4},{5}'),
        ("      number kor eng math sci", "{0:<5} {1:6} {2:3} {3:3} {4:4} {5:3}"),
        ('"number","kor","eng","math","sci"', '"{1}","{2}","{3}","{4}","{5}"\r'),
        ('"number" "kor" "eng" "math" "sci"', '"{0}" {1} {2} {3} {4} {5}'),
        ("name,number,kor,eng,math,sci", "Min-jun,{1},{2},{3},{4},{5}"),
        ("| number | kor | eng | math | sci |", "| {1} | {2} | {3} | {4} | {5} |"),
    ],
)
def test_a_long_regular_file_is_read_in_bulk(monkeypatch, top, row):
    problem, singly, take = problems.find("prizes"), [], Columns.add
    monkeypatch.setattr(Columns, "add", lambda *given: singly.append(take(*given)))
    rows = problem.generators().rows("shuffled_ids", 9000, seed=0)
    lines = [top, *(row.format(at, *values) for at, values in enumerate(rows))]
    table = problem.read("\n".join(lines).encode())
    assert (rows_in(table), list(table.lines)) == (rows, list(range(2, 9002)))
    assert len(singly) < 120


PIECES = [b"0", b"1", b"9", b"00", b"1000", b" ", b"\n", b"\r", b"\t", b",", b";", b'"', b"-", b"."]


@st.composite
def damaged(draw, name):
    data = text_of(draw(valid_rows(name))).encode()
    for _ in range(draw(st.integers(0, 3))):
        at = draw(st.integers(0, len(data)))
        piece = draw(st.sampled_from(PIECES) | st.binary(max_size=2))
        data = data[:at] + piece + data[at + draw(st.integers(0, 2)) :]
    return data


def outcome(problem, data):
    try:
        table = problem.read(data)
    except InputError as error:
        return str(error)
    return rows_in(table), list(table.lines), list(table.notes)


@pytest.mark.parametrize(
    ("top", "row"),
    [
        ("4", "{} {} {} {}"),
        ("4", "{}\t{}\t{}\t{}"),
        ("", "{},{},{},{},"),
        ("x1;name;y1;x2;y2;note", '{};"a";{};{};{};'),
        ("  x1 y1 x2 y2", "7 {} {} {} {}"),
        ("x1,y1,x2,y2,note", '"{}","{}","{}","{}",""'),
        ("x1 y1 x2 y2", '"{}" "{}" {} "{}"'),
    ],
)
def test_rows_in_bulk_are_read_as_they_are_one_by_one(monkeypatch, top, row):
    """Every slip of one piece at one place of the later rows."""
    monkeypatch.setattr(column_names, "SAMPLE", 2)
    problem = problems.find("sticks")
    lines = [top, *(row.format(n, 10 * n, 0, 9999) for n in range(4)), ""]
    clean, start = "\n".join(lines).encode(), len("\n".join(lines[:3]))
    slips = product(range(start, len(clean) + 1), [b"", *PIECES], range(2))
    files = [clean[:at] + piece + clean[at + lost :] for at, piece, lost in slips]
    in_bulk = [outcome(problem, data) for data in files]
    real = digits.scan
    monkeypatch.setattr(digits, "scan", lambda *given: real(*given[:3], 0, given[4]))
    assert in_bulk == [outcome(problem, data) for data in files]
    assert 100 < sum(isinstance(result, str) for result in in_bulk) < len(files) - 100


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
