"""What the coach has typed lasts through a regrade, in the table and in the feedback."""

import csv
import io
import shutil
import zipfile
from pathlib import Path

import pytest
from classes import MULTIPLIES, SAMPLE_ONLY, WRONG, table_in
from packages import ADDS, NEWER, pair, write_files
from support import linux_only, needs

pytestmark = [linux_only, pytest.mark.usefixtures("only_marks")]
ANN, BO, CY = (
    f"{who}_assignsubmission_file" for who in ("Zoë 김_007", "Bo_12345678901234567", "Cy_3")
)
CLASS = {
    f"{ANN}/답.pdf": "1",
    f"{BO}/sums.py": SAMPLE_ONLY,
    f"{BO}/products.py": MULTIPLIES,
    f"{CY}/sums.py": ADDS,
}


def edit(changes, encoding="utf-8-sig", **form):
    """Type into m.csv by id, and save it with the rows in another order."""
    rows = table_in("m.csv")
    for row in rows:
        for column, text in changes.get(row["id"].lstrip("'")[:3], {}).items():
            row[column] = text.format(row.get(column))
    writer = csv.DictWriter(
        text := io.StringIO(), list(dict.fromkeys(k for row in rows for k in row)), **form
    )
    writer.writeheader()
    writer.writerows(reversed(rows))
    Path("m.csv").write_bytes(text.getvalue().encode(encoding, "replace"))


def cells(*columns):
    return [tuple(row[column] for column in columns) for row in table_in("m.csv")]


@pytest.mark.parametrize(
    ("encoding", "form", "half"),
    [
        ("utf-8-sig", {}, "7.5"),
        ("utf-8", {"quoting": csv.QUOTE_ALL, "lineterminator": "\n"}, "7.50"),
        ("cp1252", {"delimiter": ";"}, "7,5"),
        ("cp949", {}, " 7.5 "),
        ("utf-16", {"delimiter": "\t"}, "7.5"),
    ],
)
def test_points_and_notes_last_however_the_table_was_saved(
    students, cache_folder, encoding, form, half
):
    students(CLASS, "--csv", "m.csv")
    spoilt = {"id": "1.23457E+16", "sums_points": "50", "notes": '-2 for style; see "x",\nplease'}
    changes = {
        "007": {"id": "7", "sums_points": half, "products_points": "0", "notes": "{}. Read it"}
    }
    edit(changes | {"123": spoilt, "3": {"bonus": "-7.5"}}, encoding, **form)
    shutil.rmtree(cache_folder)
    for _ in range(2):
        rows = students({}, "--csv", "m.csv", "--save", "back")
        assert cells("sums_points", "total", "bonus") == [
            ("50", "150", ""),
            ("100", "100", "-7.5"),
            ("7.5", "7.5", ""),
        ]
        assert (
            rows["Bo"]["notes"]
            == '-2 for style; see "x", please; sums: the points are typed by hand, in place of 10'
        )
        assert (
            rows["Zoë 김"]["notes"].startswith("Read it; sums: ")
            and rows["Zoë 김"]["notes"].count("no program") == 1
        )
    report = Path(rows["Bo"]["saved"][0]).read_text()
    assert report.startswith("Bo: 150 of 200") and "style" not in report
    assert [file.name for file in Path().glob("m-*")] == ["m-earlier-1.csv"]


def test_changed_work_is_named_until_the_coach_types_again(students):
    def changed():
        return ["has changed" in row["notes"] for row in students({}, "--csv", "m.csv").values()]

    students(CLASS, "--csv", "m.csv")
    edit({"007": {"sums_points": "5"}, "123": {"sums_points": "50"}})
    assert changed() == [False] * 3
    students({f"{ANN}/답.pdf": "2", f"{BO}/sums.py": ADDS, f"{CY}/sums.py": WRONG})
    assert changed() == changed() == [True, False, True]
    assert cells("sums", "sums_points") == [("AC", "50"), ("WA", "0"), ("", "5")]
    edit({"007": {"sums_points": "6"}, "123": {"sums_points": ""}})
    assert changed() == [False] * 3 and cells("sums_points") == [("100",), ("0",), ("6",)]


def test_a_typed_total_a_word_and_a_row_with_no_work(students, tmp_path):
    students(CLASS, "--csv", "m.csv")
    edit(
        {
            "007": {"total": "80"},
            "123": {"sums_points": "20", "total": "120"},
            "3": {"sums_points": "excused"},
        }
    )
    with open("m.csv", "a") as table:
        table.write("Dee,4,,60,,,,,60,on paper\n")
    students({}, "--csv", "m.csv")
    expected = {
        ("Bo", "20", "120"),
        ("Cy", "excused", ""),
        ("Zoë 김", "", "80"),
        ("Dee", "60", "60"),
    }
    assert set(cells("student", "sums_points", "total")) == expected
    edit({"123": {"sums_points": "30"}})
    write_files(tmp_path / "late", {f"{BO}/products.py": WRONG})
    students({}, "--csv", "m.csv", download="late")
    assert set(cells("student", "sums_points", "total")) == expected ^ {
        ("Bo", "20", "120"),
        ("Bo", "30", "30"),
    }
    assert "keeps your rows" in students.err
    row = students({"Dee_4_assignsubmission_file/sums.py": ADDS}, "--csv", "m.csv")["Dee"]
    assert row["total"] == 60 and row["notes"].startswith("on paper; the work has changed")


def test_a_report_says_whether_the_coach_gave_the_points_or_the_total(students):
    students(CLASS, "--csv", "m.csv")
    edit({"3": {"total": "99"}, "123": {"sums_points": "20"}})
    rows = students({}, "--csv", "m.csv", "--save", "back")
    of_total, of_points = (Path(rows[name]["saved"][0]).read_text() for name in ("Cy", "Bo"))
    assert "has given your total" in of_total and "has given these points" not in of_total
    assert "sums: 20 of 100 points ==\nYour coach has given these points" in of_points


def test_titles_may_be_spelt_otherwise_but_not_renamed(students, cli):
    students(CLASS, "--csv", "m.csv")
    edit({"123": {"sums_points": "5.0E+01"}})
    table = Path("m.csv").read_bytes()
    Path("m.csv").write_bytes(table.replace(b"sums_points", b"Task 1"))
    code, _, err = cli("grade", "sums,products", "class", "--students", "--csv", "m.csv")
    assert code == 2 and "the column sums_points is gone" in err
    titled = b"Week 1\n" + table[3:].replace(b"sums_points", b" Sums Points").replace(
        b"student", b"Name"
    )
    Path("m.csv").write_bytes(titled + b" \n")
    assert students({}, "--csv", "m.csv")["Bo"]["total"] == 150 and len(cells("total")) == 3


@pytest.mark.parametrize(
    ("column", "problems"), [("products_points", "sums"), ("total", "sums"), ("notes", "prizes")]
)
def test_what_was_typed_is_not_dropped_or_taken_for_other_problems(students, cli, column, problems):
    students(CLASS, "--csv", "m.csv")
    edit({"3": {column: "55"}})
    code, _, err = cli("grade", problems, "class", "--students", "--csv", "m.csv")
    assert code == 2 and "is for sums, products" in err


def test_a_table_that_cannot_be_read_is_refused_and_stays(students, cli):
    students(CLASS, "--csv", "m.csv")
    Path("m.csv").write_bytes(broken := Path("m.csv").read_bytes().replace(b"Cy,3", b'"Cy"x,3'))
    code, _, err = cli("grade", "sums", "class", "--students", "--csv", "m.csv")
    assert code == 2 and "m.csv:3: " in err and Path("m.csv").read_bytes() == broken


def test_an_edited_report_stays_or_is_kept(students):
    def grade(files):
        students(files, "--save", "back")
        with zipfile.ZipFile("back/moodle-feedback.zip") as archive:
            return archive.read(f"{CY}/report.txt").decode()

    grade(CLASS)
    (report := Path("back/Cy_3/report.txt")).write_text("Well done")
    assert grade({f"{BO}/sums.py": WRONG}) == "Well done" and not Path("back/earlier").exists()
    Path("back/Bo_12345678901234567/sums.ans").write_text("My own")
    assert (
        grade({f"{CY}/sums.py": WRONG, f"{BO}/sums.py": ADDS}) == report.read_text() != "Well done"
    )
    kept = sorted(file.read_text() for file in Path("back/earlier").rglob("*.*"))
    assert kept == ["My own", "Well done"] and "back/earlier keeps 2 files" in students.err


def test_an_edited_report_of_a_lone_program_is_kept(cli, package, program):
    cli("grade", package(), program(WRONG, "a.py").name, "--save", "back")
    Path("back/a.py/report.txt").write_text("Well done")
    cli("grade", "sums", program(ADDS, "a.py").name, "--save", "back")
    assert Path("back/earlier/a.py/report-1.txt").read_text() == "Well done"
    assert [file.name for file in Path("back/a.py").iterdir()] == ["report.txt"]


@needs("g++")
@pytest.mark.parametrize(
    "mended", ["attachments/rule.h", "data/secret/big.extra", "data/secret/.more"]
)
def test_a_kept_mark_depends_on_all_that_the_package_holds(students, package, mended):
    check = """#include <stdio.h>
    #include <string.h>
    int has(char *start, const char *end) { char name[999]; strcpy(name, start);
      strcpy(strrchr(name, '/'), end); FILE *f = fopen(name, "r"); return f && getc(f) == '1'; }
    int main(int n, char **words) { return strstr(words[1], "sample") || has(words[1], "/big.extra") || has(words[1], "/.more") ||
    #include "../attachments/rule.h"
    ? 42 : 43; }"""
    files = {"problem.yaml": NEWER, "output_validator/check.cpp": check, "attachments/rule.h": "0"}
    files |= {"data/secret/big.extra": "0", "data/secret/.more": "0"} | pair(
        "data/sample/1", "1", "1"
    )
    given = package(files, "own")
    assert students({"ann/a.py": ADDS}, problems=given)["ann"]["total"] == 10
    Path(given, mended).write_text("1")
    assert students({}, problems=given)["ann"]["total"] == 100
