"""What only the coach gets: the page of the class, and the note on the same program."""

import json
import shutil
from pathlib import Path

import pytest
from classes import WRONG
from packages import ADDS, pair, write_files
from support import linux_only

from pickorder.grading.pages.class_page import spread_of

pytestmark = [linux_only, pytest.mark.usefixtures("only_marks")]
PADDING = "".join(f"def f{n}(x):\n    return x // {n + 1} + len('# {n}')\n" for n in range(9))
LONG = PADDING + ADDS
RESPACED = '"""Mine."""\r\n# by Bo\r\n' + LONG.replace(" + ", "+").replace("\n", "  # so\r\n\r\n")
HALF_DONE = PADDING + "input(); print(3)\n"


def noted(rows):
    return {name for name, row in rows.items() if "the same program" in row["notes"]}


def test_the_same_program_is_noted_for_the_coach_alone(students):
    sources = {"ann": LONG, "bo": RESPACED, "cy": LONG.replace("// 2", "// 3")}
    sources |= {"dee": LONG.replace("# 1", "# 9"), "eve": ADDS, "fay": ADDS}
    files = {f"{name}/{name}.py": source for name, source in sources.items()}
    rows = students(files, "--save", "back", problems="sums")
    assert noted(rows) == {"ann", "bo"} and "same program as bo," in rows["ann"]["notes"]
    assert {row["total"] for row in rows.values()} == {100}
    assert "<h2>The same program" in Path("class.html").read_text()
    for file in Path("back").glob("*/*"):
        assert "same program" not in file.read_text()


@pytest.mark.parametrize(
    ("source", "senders", "attachment", "is_noted"),
    [
        (HALF_DONE, 2, "", True),
        (HALF_DONE, 5, "", False),
        (HALF_DONE, 2, HALF_DONE + "# Fill this in.", False),
        (HALF_DONE + "# TODO: add them", 2, "", False),
        (PADDING, 2, "", False),
        (LONG + "# TODO: add them", 5, "", True),
    ],
    ids=["failing", "everyone's", "handed out", "unfinished", "passes nothing", "finished"],
)
def test_a_starter_file_is_not(students, source, senders, attachment, is_noted):
    write_files(Path("sums"), {"attachments/start.py": attachment})
    files = {f"{name}/a.py": source for name in ["ann", "bo", "cy", "dee", "eve"][:senders]}
    assert len(noted(students(files, problems="sums"))) == senders * is_noted


def test_nor_is_the_one_submission_of_a_group(students):
    listing = {"submission_1": {":submitters": [{":name": "Ann"}, {":name": "Bo"}]}}
    files = {"submission_metadata.yml": json.dumps(listing), "submission_1/a.py": LONG}
    rows = students(files, problems="sums")
    assert set(rows) == {"Ann", "Bo"} and not noted(rows)


@pytest.mark.parametrize(
    ("options", "page"),
    [
        ("--save back", "class.html"),
        ("--save back --csv back/marks.csv", "class.html"),
        ("--save back --csv mine/marks.csv", "mine/class.html"),
        ("--save .", None),
        ("--save . --csv marks.csv", "class.html"),
        ("--csv /dev/null", None),
        ("", None),
    ],
)
def test_the_page_lies_outside_the_feedback(students, options, page):
    Path("mine").mkdir()
    students({"ann/a.py": ADDS}, *options.split())
    assert [str(file) for file in Path().rglob("class.html")] == [page] * bool(page)


def test_a_file_of_the_coachs_own_is_not_replaced(students):
    Path("class.html").write_text("My notes")
    students({"ann/a.py": ADDS}, "--save", "back", problems="sums")
    assert Path("class.html").read_text() == "My notes" and students.code == 0
    assert "class.html is a file of your own" in students.err


@pytest.mark.parametrize(
    ("sizes", "order"),
    [
        ({"large": 900, "medium": 90, "small": 0}, ["small", "medium", "large"]),
        ({"part1": 900, "part10": 0, "part2": 90}, ["part1", "part2", "part10"]),
    ],
)
def test_groups_come_by_their_numbers_or_else_from_small_to_large(students, sizes, order):
    shutil.rmtree("sums/data/secret")
    for name, size in sizes.items():
        write_files(Path("sums"), pair(f"data/secret/{name}/1", f"1{'0' * size} 0\n", "0\n"))
    students({"ann/a.py": WRONG}, "--save", "back", problems="sums")
    for file in "class.html", "back/ann/report.html", "back/ann/report.txt":
        text = Path(file).read_text()
        places = [text.index(f"secret/{name}{'<' if 'html' in file else ' '}") for name in order]
        assert places == sorted(places)


def test_a_report_that_is_sent_back_is_no_program(students):
    students({"ann/a.py": "print(input() + 1)"}, "--save", "back", problems="sums")
    page = Path("back/ann/report.html").read_text()
    assert "print(input() + 1)" in page
    assert students({"ann/report.html": page}, problems="sums")["ann"]["total"] == 0


def test_each_total_falls_into_its_tenth():
    bands, median, _ = spread_of([0, 0.29, 0.3, 0.7, 0.99, 1, 1.5], 1)
    assert [band.students for band in bands] == [2, 1, 0, 1, 0, 0, 0, 1, 1, 0, 1]
    assert (bands[0].title, bands[7].title, median) == ("1 or more", "0.3 to under 0.4", 0.7)
