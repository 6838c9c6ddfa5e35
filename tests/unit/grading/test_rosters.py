"""Reading a roster, and finding a member by a name or an ID."""

import csv
import io
import itertools

import pytest
from platforms import LANGUAGES, Canvas, Moodle, as_csv

from pickorder import InputError
from pickorder.grading.downloads.archive import Entry
from pickorder.grading.downloads.by_roster import RosterMatcher
from pickorder.grading.downloads.no_platform import Ambiguous
from pickorder.grading.rosters.marked_copy import MarkedCopy
from pickorder.grading.rosters.reading import read_roster

ANN = {"name": "Ann Lee", "number": "7", "department": "101", "team": "3", "text": "=1\n2"}
BO = {"name": "Bo Kim", "number": "8", "department": "101", "team": "3", "text": "5"}
LINKED = {12: ANN | {"text": "<p>https://example.org/cs101-2026/hw3.10</p>"}}
PARTS = [
    ["id", "id name", "id name number email department"],
    ["status", "status due due due", "status team marker", "status team"],
    ["grade most open", "grade most workflow open"],
    ["graded", "sent graded comment", "sent text graded comment"],
]


@pytest.fixture
def read(tmp_path):
    def call(content, assignment=None):
        file = tmp_path / "roster.csv"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_roster(file, assignment)

    return call


def uploaded(platform, roster, tmp_path):
    """Give the first member 35 of 100 points."""
    copy = MarkedCopy(roster, 100)
    copy.enter(roster.members[0], 35)
    (tmp_path / "copy.csv").write_bytes(copy.content())
    return platform.upload(tmp_path / "copy.csv")


@pytest.mark.parametrize("people", [LINKED, {12: ANN, 13: BO}], ids=["one", "two"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_worksheet_with_any_of_its_optional_columns(read, tmp_path, language, people):
    for parts, decimals, graded in itertools.product(itertools.product(*PARTS), [0, 2], [0, 1]):
        grades, comments = dict.fromkeys(people, 10) if graded else {}, {12: "7/10, see 1 2 3"}
        moodle = Moodle(people, " ".join(parts), language, 10, decimals, grades, dict(comments))
        roster = read(moodle.worksheet())
        moodle.comments[12] = comments[12] = "written after the download"
        wanted = grades | {12: 3.5}
        assert uploaded(moodle, roster, tmp_path) == wanted and moodle.comments == comments
        assert b"=1" not in (tmp_path / "copy.csv").read_bytes()
        assert "name" not in parts[0] or roster.members[0].student.name == "Ann Lee"


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_worksheet_that_a_spreadsheet_has_saved(read, tmp_path, delimiter, encoding):
    moodle = Moodle({12: "Ann Müller", 13: "Bo"}, language="de", most=20)
    rows = list(csv.reader(io.StringIO(moodle.worksheet()[1:].replace('"20,00"', "20"))))
    text = as_csv(
        [rows[0], rows[1][:-1], [""] * 10, rows[2], ["Mean", "", "", "", "4"]], delimiter
    ).replace("\n", "\r\n")
    assert uploaded(moodle, read(text.encode(encoding)), tmp_path) == {12: 7}


@pytest.mark.parametrize("delimiter", ",;")
@pytest.mark.parametrize("assignment", ["78", "sums", "Sums (78)"])
def test_a_gradebook_gets_only_the_one_column(read, tmp_path, delimiter, assignment):
    canvas = Canvas({5: "Lee, Ann", 6: "Kim, Bo"}, {"Quiz (77)": 5, "Sums (78)": 1000}, delimiter)
    roster = read(canvas.gradebook(), assignment)
    canvas.scores = {(5, "Quiz (77)"): 4, (6, "Sums (78)"): 2}
    wanted = canvas.scores | {(5, "Sums (78)"): 350}
    assert uploaded(canvas, roster, tmp_path) == wanted
    assert ("350,00" if delimiter == ";" else "350.00") in (tmp_path / "copy.csv").read_text()


def test_an_assignment_that_is_named_like_a_total(read, tmp_path):
    canvas = Canvas({5: "Lee, Ann"}, {"Hello (76)": 5, "Final Grade Calculator (77)": 10})
    with pytest.raises(InputError, match="there are several"):
        read(canvas.gradebook())
    scores = uploaded(canvas, read(canvas.gradebook(), "77"), tmp_path)
    assert scores == {(5, "Final Grade Calculator (77)"): 3.5}


@pytest.mark.parametrize("total", [-1, 201, 1e30, "good"])
def test_a_total_that_canvas_should_not_get(read, total):
    copy = MarkedCopy(roster := read(Canvas({5: "Lee, Ann"}, {"A (7)": 5}).gradebook()), 100)
    copy.enter(roster.members[0], total)
    assert copy.held_back and b"Lee" not in copy.content()


def test_a_gradebook_with_the_names_apart(read):
    text = "LastName,FirstName,ID,SIS Login ID,Section,A (7)\nPoints Possible,,,,,5\n=B1,Ann,5,a,A,"
    copy = MarkedCopy(roster := read(text), 100)
    copy.enter(roster.members[0], 100)
    assert roster.members[0].student[:2] == ("=B1, Ann", "5")
    assert copy.content().splitlines()[2] == b"'=B1,Ann,5,a,A,5"


TWO = Canvas({5: "Lee, Ann"}, {"Sums (77)": 0, "Sums (78)": 5}).gradebook()
SHEET = Moodle({12: "Ann Müller", 13: "Bo"}).worksheet()


@pytest.mark.parametrize(
    ("content", "assignment", "said"),
    [
        (TWO, None, "--assignment with its number: Sums (77); Sums (78)"),
        (TWO, "sums", "there are several"),
        (TWO, "2026", 'there is no "2026"'),
        (TWO, "77", '"Sums (77)" has no points'),
        (TWO.replace("Points Possible", "Total"), "78", 'no row "Points Possible"'),
        (SHEET, "78", "leave out --assignment"),
        (SHEET.replace("10.00", '"fail\npass"'), None, "not by a scale"),
        (SHEET.replace(",10.00", ",,10.00").replace(",Max", ",Mine,Max"), None, "take it out"),
        (SHEET[:-20], None, "roster.csv:3: this row cannot be read"),
        (SHEET[1:].encode("cp1252"), None, "not a CSV file in UTF-8"),
        (b"PK\x03\x04\0\0", None, "not a CSV file in UTF-8"),
        (SHEET.replace("Participant 13", "Participant 12"), None, "2 rows have the number 12"),
        (SHEET.splitlines()[0], None, "or it has no student"),
        ("First name,Last name,Email,Total\nAnn,Lee,a@example.org,5", None, "this is neither"),
        ("", None, "this is neither"),
    ],
    ids=range(15),
)
def test_a_file_that_cannot_take_the_marks(read, content, assignment, said):
    with pytest.raises(InputError) as refusal:
        read(content, assignment)
    assert said in str(refusal.value)


PEOPLE = {
    12: {"name": "Ann Lee", "number": "20231234", "email": "alee@example.org"},
    13: {"name": "Ann Lee Park", "number": "20231235", "email": "park@example.org"},
    14: {"name": "José Núñez", "number": "20231236"},
    15: {"name": "철수 김", "number": "20231237"},
    16: {"name": "Sol Kim", "number": "20231238"},
    17: {"name": "Phùng Hà", "number": "20231239"},
    18: {"name": "Wei Chen", "number": "20231240"},
    19: {"name": "Wei Chen", "number": "20231241"},
    20261: {"name": "Test Student", "number": "20231242"},
}
DOUBT = "doubt"


@pytest.mark.parametrize(
    ("name", "text", "owner"),
    [
        ("ann_lee.py", "", 12),
        ("HW3 - LeeAnn final (2).py", "", 12),
        ("ann-lee-park.py", "", 13),
        ("alee.py", "", 12),
        ("alee@example.org.py", "", 12),
        ("knapsack_20231235.py", "", 13),
        ("jose_nunez.py", "", 14),
        ("Nu\u0301n\u0303ez_v2.py", "", 14),
        ("과제1_김철수.py", "", 15),
        ("sol_kim.py", "", 16),
        ("wei_chen_20231241.py", "", 19),
        ("wei_chen_18.py", "", 18),
        ("main.py", "# Name: Ann Lee\n# 2026-03-01\n", 12),
        ("a.cpp", "/*\n * Student ID: 20231238\n */", 16),
        ("wei_chen.py", '"""\n20231240\n"""', 18),
        ("ann.py", "", DOUBT),
        ("wei_chen.py", "", DOUBT),
        ("ann_lee_and_sol_kim.py", "", DOUBT),
        ("kim_20231234.py", "", DOUBT),
        ("M Ann Lee.py", "", DOUBT),
        ("sol.py", "", None),
        ("kim2.py", "", None),
        ("student-1.py", "", None),
        ("12.py", "", None),
        ("zoe_cs20261.py", "", None),
        ("hùng.py", "", None),
        ("bo_park.py", "", None),
        ("main.py", "# thanks to Ann Lee\n", None),
        ("main.py", "print(20231234, 'Ann Lee')", None),
        ("main.py", "# Ann Lee\n# Sol Kim\n", None),
    ],
)
def test_whose_a_loose_file_is(read, name, text, owner):
    columns = "id name number email status grade most open graded"
    matcher = RosterMatcher(read(Moodle(PEOPLE, columns).worksheet()), [], one_each=False)
    entry = Entry(name, open=lambda: io.BytesIO(text.encode()))
    try:
        found = [int(member.student.id) for member in matcher.loose.owner_of(entry)]
    except Ambiguous:
        found = [DOUBT]
    assert found == [owner] * bool(owner)
