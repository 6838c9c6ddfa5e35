"""Where the reader has to choose, one line on standard error says what it took and left out."""

import pytest
from support import brute, rows_in, text_of

from pickorder import problems

pytestmark = pytest.mark.usefixtures("scan")
CLASS = [(3, 70, 90, 55, 60), (1, 90, 90, 55, 10), (5, 90, 20, 80, 60), (2, 15, 90, 80, 95)]
CLASS.append((4, 0, 100, 80, 60))
COUNTED = [(at, *row[1:]) for at, row in enumerate(CLASS, 1)]
STICKS = [(1, 2, 3, 4), (9, 10, 11, 12)]
LABELS = "took each row's first value as a label, and left it out"
NO_LABELS = "took each row's first value as the first column, not as a label"
TABLE = "name,x1,y1,x2,y2\nA,1,2,3,4\nB,9,10,11,12\n"


def read(name, text):
    table = problems.find(name).read(text.encode())
    return rows_in(table), "; ".join(table.notes)


@pytest.mark.parametrize(
    ("top", "cells", "rows", "took", "left_out"),
    [
        ("No.,Exam number", "{at},{number}", CLASS, "Exam number", "No."),
        ('"X","code"', "{at},{number}", CLASS, "code", "X"),
        ("No.,Exam number", "{at}.0,{number}.0", CLASS, "Exam number", "No."),
        ("id,X", "{number},{at}", CLASS, "id", "X"),
        ("번호,수험번호", "{at},{number}", CLASS, "수험번호", "번호"),
        ("No.,Matrikel", "{at},{number}", COUNTED, "No.", "Matrikel"),
        ("No.,Exam number", "{at},2026{number}", COUNTED, "No.", "Exam number"),
        ("No.,Student ID", "{at},S{number}", COUNTED, "No.", "Student ID"),
        ("number,id", "{at},{number}", COUNTED, "number", "id"),
        ("No.,Student number", "{at},{number}", CLASS, None, None),
        ("X,id", "{at},{at}", COUNTED, None, None),
        ("No.,Age", "{at},15", COUNTED, None, None),
        ("No.,Student", "{at},Ann", COUNTED, None, None),
        ("number,Rank", "{at},{number}", COUNTED, None, None),
    ],
)
def test_which_column_numbers_the_students(top, cells, rows, took, left_out):
    lines = [f"{top},Korean,English,Math,Science"]
    for at, (number, *scores) in enumerate(CLASS, 1):
        lines.append(",".join([cells.format(at=at, number=number), *map(str, scores)]))
    note = f'took "{took}" as the student number, and left out "{left_out}"' if took else ""
    assert read("prizes", "\n".join(lines)) == (rows, note)


@pytest.mark.parametrize(
    ("text", "extra", "note"),
    [
        (TABLE + "Total,10,12,14,16", [], 'took 2 rows, and left out line 4 ("Total")'),
        (TABLE + "평균,5,6,7,8", [], 'took 2 rows, and left out line 4 ("평균")'),
        (TABLE + "Class average: 6.5", [], 'took 2 rows, and left out line 4 ("Class average")'),
        (TABLE + "Sum,10,12,14,16\nMean,5,6,7,8", [], 'took 2 rows, and left out line 4 ("Sum") and line 5 ("Mean")'),
        (TABLE + "Average,5,6,7.5,8\nMax,,,,", [], 'took 2 rows, and left out line 4 ("Average") and line 5 ("Max")'),
        ("x1 y1 x2 y2 name\n1 2 3 4 A\n9 10 11 12 B\n5 6 7 8 mean", [], 'took 2 rows, and left out line 4 ("mean")'),
        ("x1,y1,x2,y2,name\n1,2,3,4,A\n9,10,11,12,B\n5.5,6,7,,Mean", [], 'took 2 rows, and left out line 4 ("Mean")'),
        ("2\n1 2 3 4\n9 10 11 12\nTotal 10 12 14 16", [], 'took 2 rows, and left out line 4 ("Total")'),
        (TABLE + "Sum,70,0,70,0", [(70, 0, 70, 0)], "took line 4 as a row, not as a summary"),
        (TABLE + "Gesamt,10,12,14,16", [(10, 12, 14, 16)], "took line 4 as a row, not as a summary"),
        ("3\n" + TABLE + "Total,10,12,14,16", [(10, 12, 14, 16)], "took line 5 as a row, not as a summary"),
        (TABLE + "Average Joe,70,0,70,0\nMax,0,0,0,0", [(70, 0, 70, 0), (0, 0, 0, 0)], ""),
        ("Alku Loppu Korkeus Leveys\n2\n1 2 3 4\n9 10 11 12", [], 'took "Alku Loppu Korkeus Leveys" as a title, and the columns as "x1 y1 x2 y2"'),
        ("Alku/Loppu/Korkeus/Leveys\n2\n1 2 3 4\n9 10 11 12", [], 'took "Alku/Loppu/Korkeus/Leveys" as a title, and the columns as "x1 y1 x2 y2"'),
        ("# made by my script\n2\n1 2 3 4\n9 10 11 12", [], 'took "# made by my script" as a title, and the columns as "x1 y1 x2 y2"'),
        ("Sample Input 1\tSample Output 1\n2\n1 2 3 4\n9 10 11 12\n1 2", [], "took line 5 and all below it as the sample's answer"),
        ("1 2 3 4\n9 10 11 12\nOutput\n0 0 0 0\n70 0 70 0", [], "took one sample, and left out all below line 3"),
        (" x1 y1 x2 y2\na 1 2 3 4\nb 9 10 11 12\nMean 5\nStd dev 4", [], 'took 2 rows, and left out line 4 ("Mean") and line 5 ("Std")'),
        ('x1,y1,x2,y2,"size\n0,0,0,0,12"\n1,2,3,4,\n9,10,11,12,', [], "took what looks like a row as text in quotes, from line 1"),
        ("first,last,x1,y1,x2,y2,age\nAnn,Lee,1,2,3,4,15,\nBo,Li,9,10,11,12,16,", [], NO_LABELS),
        ('x1,y1,x2,y2,age\n"1","2","3","4","15",""\n"9","10","11","12","16",""', [], NO_LABELS),
        ("x1,y1,x2,y2,age,\n1,2,3,4,15,\n9,10,11,12,16,", [], NO_LABELS),
        ("x1,y1,x2,y2,note\n7,1,2,3,4,\n3,9,10,11,12,late", [], LABELS),
        (TABLE + "C,5,70,6,70\nGrößte,9,70,11,70", [(5, 70, 6, 70), (9, 70, 11, 70)], "took line 5 as a row, not as a summary"),
        ("Exam\n2025. 3. 1. ~ 2025. 3. 2.\n" + TABLE, [], "took line 2 as a date, not as a row"),
        ("Exam\n0301\n" + TABLE, [], "took line 2 as a date, not as the count"),
        ('"Exam, class\n3",,,,\n' + TABLE, [], ""),
        ("No.,x1,y1,x2,y2,age\n1,1,2,3,4,15,\n2,9,10,11,12,16,", [], NO_LABELS),
        ("No.,x1,y1,x2,y2,age\n0,1,1,2,3,4,\n1,2,9,10,11,12,", [], LABELS),
        (TABLE + "Max,9,10,11,12\nMin,1,2,3,4", [], 'took 2 rows, and left out line 4 ("Max") and line 5 ("Min")'),
        (TABLE + "Total,10,12,14,16\n최고점,9,10,11,12\nStd,4.5,,,", [], 'took 2 rows, and left out line 4 ("Total") and line 5 ("최고점") and line 6 ("Std")'),
        (TABLE + "Min,0,70,0,70\nLowest,0,2,,4", [(0, 70, 0, 70)], 'took 3 rows, and left out line 5 ("Lowest")'),
        ("1 2 3 4\n9 10 11 12\nMaximum 9 10 11 12", [], 'took 2 rows, and left out line 3 ("Maximum")'),
        ('x1,y1,x2,y2,note\n1,2,3,4,\n9,10,11,12,"\n70,0,70,0,"', [], "took what looks like a row as text in quotes, from line 3"),
        ('x1;y1;note;x2;y2\n1;2;;3;4\n9;10;";0;0\n70;0;";11;12', [], "took what looks like a row as text in quotes, from line 3"),
        ('x1 y1 x2 y2 note\n1 2 3 4 "\n9 10 11 12 "', [], ""),
        ("Exam\n2025\n" + TABLE, [], "took line 2 as a date, not as the count"),
        ("x1,y1,x2,y2,length\n1,1,2,3,4,\n2,9,10,11,12,", [], LABELS),
        ("x1,y1,x2,y2,length\n1,2,3,4,5,\n9,10,11,12,5,", [], NO_LABELS),
        ("x1,y1,x2,y2,note\n1,2,3,4,a,\n9,10,11,12,,", [], ""),
        (" x1 y1 x2 y2 note\n0 1 2 3 4 \n1 9 10 11 12 ", [], LABELS),
        (" x1 note y1 x2 y2\n0 1  2 3 4\n1 9  10 11 12", [], LABELS),
        ("x1 y1 x2 y2 name note\n0 1 2 3 4 Ann ok\n1 9 10 11 12 Bo ok", [], LABELS),
        (TABLE + "median,9,10,11,12", [], 'took 2 rows, and left out line 4 ("median")'),
        ("x1 y1 x2 y2\n1 1 2 3 4\n2 9 10 11 12", [], LABELS),
        ("Input\n2\n1 2 3 4\n9 10 11 12\nOutput\n1 2\nInput\n1\n0 0 0 0", [], "took one sample, and left out all below line 5"),
        ("Input\n1 2 3 4\n9 10 11 12\nOutput\n1 2\nInput\n0 0 0 0", [], "took one sample, and left out all below line 4"),
    ],
)  # fmt: skip
def test_rows_that_may_be_none(text, extra, note):
    assert read("sticks", text) == (STICKS + extra, note)


@pytest.mark.parametrize("size", [20, 99, 100, 5000])
@pytest.mark.parametrize("lowest", [1, 10_001])
def test_a_code_is_the_number_only_if_it_fits_the_class(size, lowest):
    codes = range(lowest, lowest + size)[::-1]
    lines = [f"{at},{code},0,0,0,0" for at, code in enumerate(codes, 1)]
    rows, note = read("prizes", "\n".join(["No.,Code,kor,eng,math,sci", *lines]))
    assert [row[0] for row in rows] == list(codes if lowest == 1 else range(1, size + 1))
    assert note.startswith('took "Code"' if lowest == 1 else 'took "No."')


@pytest.mark.parametrize("name", ["Max", "Min", "Min-jun", "Low"])
@pytest.mark.parametrize("scores", [(90, 100, 80, 95), (0, 20, 55, 10)], ids=["best", "worst"])
def test_a_student_with_such_a_name_stays_a_student(name, scores):
    rows = [*CLASS, (6, *scores)]
    lines = [",".join([name, *map(str, row)]) for row in rows]
    assert read("prizes", "\n".join(["name,no,kor,eng,math,sci", *lines])) == (rows, "")


@pytest.mark.parametrize("form", ["{name},{at},{values}", "{at},{values},{name}"])
def test_extremes_do_not_change_which_column_is_the_number(form):
    rows = [("name", "No.", ["exam number", "kor", "eng", "math", "sci"])]
    rows += [("Ann", at, row) for at, row in enumerate(CLASS, 1)]
    rows += [("Max", 5, (5, 90, 100, 80, 95)), ("Min", 1, (1, 0, 20, 55, 10))]
    lines = [form.format(name=n, at=at, values=",".join(map(str, row))) for n, at, row in rows]
    found, notes = read("prizes", "\n".join(lines))
    assert found == CLASS and 'left out line 7 ("Max") and line 8 ("Min")' in notes


def test_numbers_that_count_the_rows_are_no_labels_if_the_rest_would_not_fit():
    lines = [",".join(map(str, row)) for row in COUNTED]
    for ending, note in (",,", ""), (",Ann,", ""), (",15,", NO_LABELS):
        text = "number,kor,eng,math,sci,more\n" + "".join(f"{line}{ending}\n" for line in lines)
        assert read("prizes", text) == (COUNTED, note)


@pytest.mark.parametrize("padding", ["", ",,,"])
@pytest.mark.parametrize("below", ["x1,y1,x2,y2", "2"])
@pytest.mark.parametrize(
    "date",
    ["2025. 3. 1.", "1. 3. 25", "2025 03 01", "2025-03-01", "3/1/2025 9:30", "20250301", "2025.03",
     "Date: 2025. 3. 1.", "1 March 2025", "2025,3,1", "45717", "1 3 25", "2025년 3월 1일"],
)  # fmt: skip
def test_a_date_under_the_title(date, below, padding):
    text = f"Exam{padding}\n{date}{padding}\n{below}\n1,2,3,4\n9,10,11,12\n"
    assert read("sticks", text) == (STICKS, "")


def test_a_count_that_could_be_a_year_is_one_only_above_a_header_or_a_count():
    rows = [(0, 0, 0, card) for card in range(2025)]
    assert read("cards", "Deck\n" + text_of(rows)) == (rows, "")


def test_a_remark_is_no_label():
    rows = [(1, 50, 0, 0, 0), (2, 10, 0, 0, 0), (3, 90, 0, 0, 0), (4, 50, 0, 0, 0)]
    lines = [
        f"{n},{korean},0,0,0,{'Average' if korean == 50 else 'Other'}" for n, korean, *_ in rows
    ]
    assert read("prizes", "\n".join(["no,kor,eng,math,sci,remark", *lines]))[0] == rows


def test_column_numbers_with_single_spaces_are_a_row():
    note = "took line 1 as a stick, not as pandas' column numbers"
    assert read("sticks", "0 1 2 3\n5 5 9 5") == ([(0, 1, 2, 3), (5, 5, 9, 5)], note)


@pytest.mark.parametrize(
    ("label", "encoding"),
    [("MEAN", "utf-8"), ("평균", "cp949"), ("Max", "utf-8"), ("최고", "cp949")],
)
def test_a_mean_below_a_long_table(label, encoding):
    rows = [(0, 20, 30, card) for card in range(9000)]
    lines = ["name,r,g,b,id", *(f"x,0,20,30,{row[3]}" for row in rows), f"{label},0,20,30,8999"]
    table = problems.find("cards").read("\n".join(lines).encode(encoding))
    assert rows_in(table) == rows
    assert table.notes == [f'took 9000 rows, and left out line 9002 ("{label}")']


def test_every_command_says_it_once(cli, tmp_path, program):
    file, answer = tmp_path / "a.in", tmp_path / "a.ans"
    file.write_text(TABLE + "Total,10,12,14,16")
    answer.write_text(" ".join(map(str, brute("sticks", STICKS))))
    note = 'took 2 rows, and left out line 4 ("Total")'
    for command, *rest in ["solve"], ["explain"], ["check", answer]:
        code, _, err = cli(command, "sticks", file, *rest)
        assert (code, err) == (0, f"{file}: note: {note}\n")
    code, out, _ = cli("judge", "sticks", program("print(1, 2)"), "--tests", file)
    assert code == 0 and note in " ".join(out.split())
