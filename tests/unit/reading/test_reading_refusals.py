"""Every message that `solve` gives for an input."""

import io
import subprocess
import sys
import zipfile

import pytest
from support import COMMAND, ROOT

pytestmark = pytest.mark.usefixtures("scan")
FILES = {
    "cards-angle-360.txt": ":3: green angle is 360, but must be 0 to 359",
    "cards-count-huge.txt": ":1: number of cards is 999999999999, but must be 1 to 100000",
    "cards-id-twice.txt": ":4: ID 7 is on line 2 too, but must be distinct"
    "; these rows would be valid for sticks",
    "prizes-empty-cell.csv": ":4: Korean score is empty, but must be a whole number",
    "prizes-empty.txt": ": the input is empty",
    "prizes-header-in-another-language.txt": ":1: the header has no column for student number or Korean score or English score or Math score or Science score"
    ': expected "number korean english math science" in any order, but found "Nummer Mathe Naturkunde Koreanisch Englisch"',
    "sticks-pandas-unnamed-columns.tsv": ":1: this could be a stick, or pandas' header for unnamed columns; name the columns or add the count",
    "prizes-letter-in-number.txt": ':3: Korean score is "9O", but must be a whole number',
    "prizes-number-twice.txt": ":5: student number 3 is on line 2 too, but must be distinct",
    "prizes-rows-extra.txt": ":6: number of students is 4, but this is row 5",
    "prizes-rows-missing.txt": ":1: number of students is 5, but the input has 4 rows",
    "prizes-score-101.txt": ":6: English score is 101, but must be 0 to 100",
    "prizes-typo-in-first-row.txt": ':1: Korean score is "7o", but must be a whole number',
    "prizes-value-slid-to-next-line.txt": ":3: found 4 values, but a student has 5"
    ", so nothing is left for the Science score",
    "sticks-cross-behind-a-third.txt": ":3: stick 2 touches stick 1 on line 2"
    ", but no two sticks may touch",
    "sticks-crossing.txt": ":3: stick 2 touches stick 1 on line 2, but no two sticks may touch"
    "; these rows would be valid for cards",
    "sticks-touch-at-an-end.txt": ":3: stick 2 touches stick 1 on line 2"
    ", but no two sticks may touch; these rows would be valid for cards",
}
THREE = "1 0 0 0 0\n2 0 0 0 0\n3 0 0 0 0\n"
NOT_TEXT = ": this is not plain text; save a workbook as CSV, and UTF-16 as UTF-8"
UNNAMED = "or pandas' header for unnamed columns; name the columns or add the count"
UNCLOSED = "a quoted cell begins here, but no quote ends it"
WHOLE = "but must be a whole number"
HEADER = 'expected "red green blue id" in any order, but found'


@pytest.mark.parametrize("name", FILES)
def test_saved_files(cli, name):
    file = ROOT / "tests/inputs/refuse" / name
    assert cli("solve", name.split("-")[0], file) == (2, "", f"{file}{FILES[name]}\n")


@pytest.mark.parametrize(
    ("problem", "text", "message"),
    [
        ("prizes", "# Matrikel kor eng math sci\n1 2 3 4 5\n", ":2: found 5 values, but the header has 6 columns"),
        ("cards", "0\n", ":1: number of cards is 0, but must be 1 to 100000"),
        ("cards", "2\n", ":1: number of cards is 2, but the input has 0 rows"),
        ("cards", "1.5\n", f':1: number of cards is "1.5", {WHOLE}'),
        ("cards", "red,green,blue,id\n", ": the input has no rows"),
        ("cards", "1\n-1 0 0 0", ":2: red angle is -1, but must be 0 to 359"),
        ("cards", "1\n0 0 0 2147483648", ":2: ID is 2147483648, but must be 0 to 2147483647"),
        ("cards", "1\n0 0 0 " + "7" * 5000, f":2: ID is {'7' * 40}..., but must be 0 to 2147483647"),
        ("cards", "1\n0 0 0 1e9999", ":2: ID is 1e9999, but must be 0 to 2147483647"),
        ("cards", "1\n0 0 0 0 0", ":2: found 5 values, but a card has 4"),
        ("cards", "1\n1_0 0 0 0", f':2: red angle is "1_0", {WHOLE}'),
        ("cards", "1\n87.5 0 0 0", f':2: red angle is "87.5", {WHOLE}'),
        ("cards", "1\n10² 0 0 0", f':2: red angle is "10²", {WHOLE}'),
        ("cards", "1\n0 NaN 0 0", f':2: green angle is "NaN", {WHOLE}'),
        ("cards", "1\n0 0 \x1b[2J 0", f':2: blue angle is "\\x1b[2J", {WHOLE}'),
        ("cards", "1\n0\t\t0\t0", f":2: green angle is empty, {WHOLE}"),
        ("cards", "0;0;0;1,234", f':1: ID is "1,234", {WHOLE} with no thousands separator'),
        ("cards", "0;0;0;2.000", ':1: ID is "2.000", which could mean 2 or 2000; write it as one of those'),
        ("cards", "0,0,0,1.23457E+09", ':1: ID is "1.23457E+09", which may have lost digits to rounding; save it as a whole number'),
        ("cards", "2 0 0 0 1 0 0", ":1: found 7 values on one line, but a card has 4, so some are missing or extra"),
        ("cards", "3 0 0 0 1 0 0 0 2", ":1: number of cards is 3, but the input has 2 rows"),
        ("cards", "O O O 1\n0 0 0 2", f':1: red angle is "O", {WHOLE}'),
        ("cards", "9O 9O\n0 0 0 2", ':1: expected the number of cards, a header or a row, but found "9O 9O"'),
        ("cards", "1\nabsent\n0 0 0 2", ':2: expected a row, but found "absent"'),
        ("cards", "0 0 0 1\nred green blue id\n0 0 0 2", f':2: red angle is "red", {WHOLE}'),
        ("cards", "red,green,id\n0,0,1", f':1: the header has no column for blue angle: {HEADER} "red,green,id"'),
        ("cards", "id red grene blue\n1\n70000 0 0 0", f':1: the header has no column for green angle: {HEADER} "id red grene blue"'),
        ("cards", "id,rot,grün,blau\n1\n1,0,0,0", f':1: the header has no column for red angle or green angle or blue angle: {HEADER} "id,rot,grün,blau"'),
        ("cards", "red,green;blue id\n1 0 0 0", f':1: the header does not part its columns clearly: {HEADER} "red,green;blue id"'),
        ("cards", "red,green,blue,id,ID\n0,0,0,1,2", ':1: "id" and "ID" both fit the ID'),
        ("cards", "red,green,blue,id,age\n0,0,1,12", ":2: found 4 values, but the header has 5 columns"),
        ("cards", 'r,g,b,id,note\n0,0,0,1,"a\n0,0,0,2,b', f":2: {UNCLOSED}"),
        ("cards", 'r g b id note\n0 0 0 1 "a\n0 0 0 2 b', f":2: {UNCLOSED}"),
        ("cards", 'r,g,b,id,note\n0,0,0,1,"a\n0,0,0,2,"b"', f":2: {UNCLOSED}"),
        ("cards", 'r,g,b,id,one,two\n0,0,0,1,"a\n\nb","c\n\nd\n', f":4: {UNCLOSED}"),
        ("cards", 'r,g,b,id,note\n0,0,0,1,a\n0,0,0,2,"b\n' + "0,0,0,3,c\n" * 20_000, f":3: {UNCLOSED} in the 100000 characters that a row may have"),
        ("cards", 'r,g,b,id,note\n0,0,0,1,"' + "a" * 140_000 + '"', ":2: the line is over 100000 characters long"),
        ("cards", "name,r,g,b,id\nA,0,0,0,1\nMax,0,6O,0,2", f':3: green angle is "6O", {WHOLE}'),
        ("cards", 'r,g,b,id,note\n0,0,0,1,"' + "x\n" * 70_000 + '"', f":2: {UNCLOSED} in the 100000 characters that a row may have"),
        ("cards", 'r,g,b,id,"note\n0,0,0,1,a', f":1: {UNCLOSED}"),
        ("cards", "name,r,g,b,id\nA,0,0,0,1\nMax,,,,", f":3: red angle is empty, {WHOLE}"),
        ("cards", "name,r,g,b,id\nA,0,0,0,1\nMin,5,5,5,", f":3: ID is empty, {WHOLE}"),
        ("cards", "r,g,b,id\n0,0,0,1\nMax,0,0,\n0,0,0,2", f':3: red angle is "Max", {WHOLE}; if "Max" is a summary, it must be below all rows'),
        ("cards", "Exam\n2025. 3. 1.\n0 0 0 1", ':1: expected the number of cards, a header or a row, but found "Exam"'),
        ("cards", "0 0 2025\n0 0 0 1", ":1: found 3 values, but a card has 4, so nothing is left for the ID"),
        ("prizes", 'number,kor,eng,math,sci,note\n"1",3,0,0,0,0,\n"2",1,0,0,0,101,\n"3",4,0,0,0,0,\n"4",2,0,0,0,0,', ":3: Science score is 101, but must be 0 to 100"),
        ("cards", " r age g b id note\n0 1 2 3 4 5 \n1 6 7 8 9 10 ", ":2: the rows seem to have a label and an empty cell, but spaces cannot show which; part the columns with commas"),
        ("cards", "0,1,2,3\n0,0,0,70000", ":1: this could be a card, or pandas' header for unnamed columns; name the columns or add the count"),
        ("cards", "id rde gren bleu\n1\n70000 0 0 0", f':1: the header has no column for red angle or green angle or blue angle: {HEADER} "id rde gren bleu"'),
        ("cards", '1,2,3,"1,234"', f':1: ID is "1,234", {WHOLE} with no thousands separator'),
        ("cards", "r\tg\tb\tid\n10\t\t30\t1 234", f":2: green angle is empty, {WHOLE}"),
        ("cards", "0,0,0,1\n0 0 0 2", ":2: this row does not separate its values as the first row does"),
        ("cards", bytes(range(1, 256)), NOT_TEXT),
        ("sticks", "1\n400 0 12,000 0", ':2: x2 is "12,000", which could mean 12 or 12000; write it as one of those'),
        ("prizes", "No.,Student,kor,eng,math,sci\n1,3,0,0,0,0", ':1: "No." and "Student" both fit the student number'),
        ("cards", "0 0 0 1\n" + "0 " * 60_000, ":2: the line is over 100000 characters long"),
        ("cards", "4\n" + THREE + "4 0 0 0 0", ":2: found 5 values, but a card has 4; these rows would be valid for prizes"),
        ("cards", "1\n0 0 5000 0", ":2: blue angle is 5000, but must be 0 to 359; these rows would be valid for sticks"),
        ("cards", b"PK\x03\x04\x14\x00", NOT_TEXT),
        ("cards", b"\xd0\xcf\x11\xe0\xa1\xb1", NOT_TEXT),
        ("cards", b"\x7fELF\x02\x01\x00\x00\x00\x00", NOT_TEXT),
        ("sticks", '"0","1","2","3"\n5,5,9,5', f":1: this could be a stick, {UNNAMED}"),
        ("sticks", '"0" "1" "2" "3"\n5 5 9 5', f":1: this could be a stick, {UNNAMED}"),
        ("prizes", "0 1 2 3 4\n" + THREE, f":1: this could be a student, {UNNAMED}"),
        ("cards", "Kennung Rot Grün Blau\n1\n1 0 0 0", f':1: the header has no column for red angle or green angle or blue angle or ID: {HEADER} "Kennung Rot Grün Blau"'),
        ("cards", "# id rot grün blau\n1 0 0 0", f':1: the header has no column for red angle or green angle or blue angle: {HEADER} "# id rot grün blau"'),
        ("cards", "1\n0 0 0 7\n7", ':3: this follows the last row; put "Output" above a pasted answer'),
        ("cards", "name,r,g,b,id\nA,0,0,0,1\nSubtotal,0,0,0,\nB,0,0,0,2", f':3: ID is empty, {WHOLE}; if "Subtotal" is a summary, it must be below all rows'),
        ("cards", "r,g,b,id,remark\n0,0,0,1,Good\n0,0,360,2,Average", ":3: blue angle is 360, but must be 0 to 359"),
        ("sticks", "x1 y1 x2 y2\n7 2 3 4 99\n5 6 7 8 99", ":2: found 5 values, but the header has 4 columns"),
        ("sticks", "name,x1,y1,x2,y2\nA,1,2,3,4,99\nB,5,6,7,8,99", ":2: found 6 values, but the header has 5 columns"),
        ("prizes", "No.,Exam number,kor,eng,math,sci\n1,3,0,0,0,0\n2,1,0,0,0,0\n3,4,0,0,0,0\n4,3,0,0,0,0", ":5: student number 3 is on line 2 too, but must be distinct"),
        ("cards", '"r","g","b","id"\n"4","1","3","7","1"\n"9","2","2","12","5"', ":2: found 5 values, but the header has 4 columns"),
        ("cards", "name,r,g,b,id\nA,0,0,0,1\nAmy Sum,0,6O,0,2", f':3: green angle is "6O", {WHOLE}'),
        ("cards", "1 2 3 4\n5 6 7 8\n" + "Total\n" * 999, ':3: found 1 value, but a card has 4, so nothing is left for the green angle; if "Total" is a summary, it must be below all rows'),
        ("prizes", THREE, ":3: number of students is 3, but must be 4 to 200000"),
        ("prizes", "4\n" + THREE + "5 0 0 0 0", ":5: student number is 5, but must be 1 to 4 (--extended allows 0 to 2147483647)"),
        ("prizes", "4\n" + THREE + "0 0 0 0 0", ":5: student number is 0, but must be 1 to 4 (--extended allows 0 to 2147483647)"),
        ("prizes", "4\n" + THREE + "-1 0 0 0 0", ":5: student number is -1, but must be 1 to 4"),
        ("sticks", "1\n0 0 0 10001", ":2: y2 is 10001, but must be 0 to 10000 (--extended allows 0 to 1000000000)"),
        ("sticks", "5001\n", ":1: number of sticks is 5001, but must be 1 to 5000 (--extended allows 1 to 200000)"),
        ("sticks", "0 0 0 0\n" * 5001, ":5001: this is stick 5001, but there may be 5000 at most (--extended allows 200000)"),
        ("sticks", "2\n\n1 1 1 1\n\n1 1 1 1", ":5: stick 2 touches stick 1 on line 3, but no two sticks may touch"),
    ],
    ids=lambda value: repr(value[:24]),
)  # fmt: skip
def test_messages(cli, problem, text, message):
    assert cli("solve", problem, stdin=text) == (2, "", f"<stdin>{message}\n")


def test_extended_widens_numbers_and_coordinates_but_not_scores(cli):
    students = "2147483647 9 0 0 0\n0 0 0 0 0\n70 0 0 0 9\n20260001 0 9 0 0\n"
    assert cli("solve", "prizes", "--extended", stdin=students).out == "2147483647 20260001 0 70\n"
    assert cli("solve", "sticks", "--extended", stdin="1\n0 0 1000000000 0\n").out == "1\n"
    for problem, text, cause in [
        ("prizes", THREE + "4 101 0 0 0", "101, but must be 0 to 100\n"),
        ("sticks", "1\n0 0 1000000001 0\n", "1000000001, but must be 0 to 1000000000"),
        ("cards", "5000001\n", "5000001, but must be 1 to 5000000\n"),
    ]:
        assert cause in cli("solve", problem, "--extended", stdin=text).err


@pytest.mark.parametrize("top", [b"", b"title\n"])
def test_a_row_too_many_after_a_million_is_named(cli, top):
    flood = top + b"1000001\n" + b"0 0 0 0\n" * 1_000_003
    line = 1_000_003 + bool(top)
    message = f"<stdin>:{line}: number of cards is 1000001, but this is row 1000002\n"
    assert cli("solve", "cards", "--extended", stdin=flood) == (2, "", message)


def test_a_real_workbook(cli):
    with zipfile.ZipFile(book := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as parts:
        parts.writestr("xl/worksheets/sheet1.xml", "<v>1</v>" * 999)
    assert cli("solve", "cards", stdin=book.getvalue()) == (2, "", f"<stdin>{NOT_TEXT}\n")


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
def test_an_endless_input_is_refused_within_a_gigabyte():
    import resource

    result = subprocess.run(
        [*COMMAND, "solve", "cards", "/dev/zero"],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30)),
    )
    assert (result.returncode, result.stdout) == (2, b"")
    assert result.stderr == b"/dev/zero: the input is over 256 MB, the most that pickorder reads\n"
