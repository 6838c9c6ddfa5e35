"""Downloads as coaches get them: every student has one row, or the call is refused with the readings."""

from contextlib import ExitStack

import pytest
from classes import MULTIPLIES, SAMPLE_ONLY, WRONG, in_folder, table_in, zipped
from packages import ADDS, write_files, write_zip
from support import linux_only

from pickorder.errors import Refusal
from pickorder.grading.downloads.download import DownloadReader
from pickorder.grading.downloads.scan import work_in

MAIN = "from util import add\nprint(add(*map(int, input().split())))\n"
UTIL = "def add(a, b):\n    return a + b\n"
A, B = "Student A_11_assignsubmission_file", "Student B_12_assignsubmission_file"
WHEN, LATER = "attempt_2026-03-01-12-00-00", "attempt_2026-03-02-09-00-00"
METADATA = """---
submission_901:
  :submitters:
  - :name: Student A
    :sid: 0123
    :email: a@example.org
  - :name: Student B
    :sid:
    :email: b@example.org
  :created_at: !ruby/object:Time {}
submission_902:
  :submitters:
  - :name: Student C
    :sid: 77
"""


class Named:
    aliases = ()

    def __init__(self, stem):
        self.stem = stem


@pytest.fixture(params=["zip", "folder"])
def read(request, tmp_path):
    """Each student's files, by name and number. A name with no content of its own holds ADDS."""

    def call(*downloads, problems="add", one_each=False):
        paths = []
        for name, files in zip(["first", "second", "third"], downloads):
            files = files if isinstance(files, dict) else dict.fromkeys(files.split("|"), ADDS)
            is_zip = request.param == "zip"
            paths.append(
                write_zip(tmp_path / f"{name}.zip", files)
                if is_zip
                else write_files(tmp_path / name, files)
            )
        with ExitStack() as held:
            call.found = DownloadReader(
                list(map(Named, problems.split(","))), one_each, [], held
            ).read(paths)
            works = {one.student: work_in(one.folders()) for one in call.found.hand_ins}
        return {
            f"{who.name} {who.id}".strip(): [str(s.path) for s in work.sources] + work.others
            for who, work in works.items()
        }

    return call  # fmt: skip


@pytest.mark.parametrize(
    ("platform", "files", "expected"),
    [
        ("Canvas", "team_1_501_901_main.py|team_1_501_902_util.py|team_2_502_903_main.py", {"team_1 501": ["main.py", "util.py"], "team_2 502": ["main.py"]}),
        ("Canvas", "cs_2026_501_901_a.py|cs_2026_501_902_b.py|lee_502_903_1_a.py|kim_503_904_2023001_a.py", {"cs_2026 501": ["a.py", "b.py"], "kim 503": ["2023001_a.py"], "lee 502": ["1_a.py"]}),
        ("Canvas", "_501_901_a.py|_502_902_a.py", {"501": ["a.py"], "502": ["a.py"]}),
        ("Canvas", "a_1_2_x.py|b_3_4_x.py|c_5_6_C_7_assignsubmission_file.py", {"a 1": ["x.py"], "b 3": ["x.py"], "c 5": ["C_7_assignsubmission_file.py"]}),
        ("Canvas (a quiz)", "a_a501_question_71_911_x.py|a_a501_question_72_912_x.py|b_b502_question_71_921_x.py", {"a_a 501": ["question 71/x.py", "question 72/x.py"], "b_b 502": ["x.py"]}),
        ("Blackboard", {f"Lab 3_b_ann_lee_{WHEN}.txt": "Name: Student A (ann_lee)\r\n", f"Lab 3_b_ann_lee_{WHEN}_a.py": "", f"Lab 3_b_ann_lee_{LATER}_a.py": "", f"Lab 4_ann_lee_{LATER}.txt": "Name: Student A (ann_lee)", f"Lab 4_ann_lee_{LATER}_b.py": "", f"Lab 3_b_bo_{WHEN}.txt": "Name: Student B (bo)"}, {"Student A ann_lee": ["2026-03-01-12-00-00/a.py", "2026-03-02-09-00-00/a.py", "2026-03-02-09-00-00/b.py"], "Student B bo": ["submission.txt"]}),
        ("Blackboard", f"Lab_3_ann_lee_{WHEN}_a.py|Lab_3_bo_lee_{WHEN}_a_1_2_b.py", {"ann_lee ann_lee": ["a.py"], "bo_lee bo_lee": ["a_1_2_b.py"]}),
        ("Brightspace", "111-6203 - Student A - Mar 1, 2026 1000 AM/a.py|111-6203 - Student A - 2 mars 2026 21 h 00 - b - c.py|112-6203 - Student B - Mar 1, 2026 1100 AM/a.py|index.html", {"Student A 111": ["2 mars 2026 21 h 00/b - c.py", "Mar 1, 2026 1000 AM/a.py"], "Student B 112": ["a.py"]}),
        ("Gradescope", in_folder("assignment_77_export", {"submission_metadata.yml": METADATA, "submission_901/a.py": "", "submission_902/b.py": ""}), {"Student A 0123": ["a.py"], "Student B b@example.org": ["a.py"], "Student C 77": ["b.py"]}),
        ("Moodle", f"monday/{A}/a.py|friday/more/{B}/a.py", {"Student A 11": ["a.py"], "Student B 12": ["a.py"]}),
        ("Moodle", f"{A}/a.py|{B}/a.py|Student A/b.py|12.py|cy.pdf|marks.csv", {"Student A 11": ["first/a.py", "additions to first/b.py"], "Student B 12": ["first/a.py", "additions to first/12.py"], "cy": ["cy.pdf"]}),
        ("no platform", "hw_1_2023001_a.py|hw_1_2023002_b.py|c.py", {"c": ["c.py"], "hw_1_2023001_a": ["hw_1_2023001_a.py"], "hw_1_2023002_b": ["hw_1_2023002_b.py"]}),
        ("no platform", "ann_1_2_x.py|bo_1_3_x.py", {"ann_1_2_x": ["ann_1_2_x.py"], "bo_1_3_x": ["bo_1_3_x.py"]}),
        ("no platform", "ann.py|ann_report.pdf|bo.pdf|statement.pdf|README.md", {"ann": ["ann.py", "ann_report.pdf"], "bo": ["bo.pdf"]}),
        ("no platform", "s1/v1/main.py|s1/v2/main.py|s2/add.py|s2/add_old.py|s2/gen.py", {"s1": ["v1/main.py", "v2/main.py"], "s2": ["add.py", "add_old.py", "gen.py"]}),
        ("no platform", "submission_1/a.py|submission_2/a.py", {"submission_1": ["a.py"], "submission_2": ["a.py"]}),
    ],
)  # fmt: skip
def test_the_platform_is_decided_and_named(read, platform, files, expected):
    assert read(files) == expected
    assert platform in " ".join(read.found.remarks)


@pytest.mark.parametrize(
    ("problems", "files", "said"),
    [
        ("add", "monday/a/add.py|monday/b/add.py|friday/c/add.py|friday/d/add.py", "friday may be one student's, or hold the work of others (c/add.py, d/add.py)"),
        ("add", "x/1/add.py|x/2/add.py|y/3/add.py", "as a PATH of its own"),
        ("add", {"x.zip": zipped({"a.py": ADDS, "b.py": ADDS}), "y.zip": zipped({"c.py": ADDS})}, "x may be"),
        ("add", "ann/a.py|bo/a.py|late/add_1.py|late/add_2.py", "late may be"),
        ("add", "x/submission_1/a.py|x/submission_2/a.py|y/hw1_01.py|y/hw1_02.py", "x may be"),
        ("add,mul", "10A/ann.py|10A/bo.rar|10B/cy.py", "10A may be"),
        ("add", "main.py|solution.py|add.py", "give the folder that holds all"),
        ("add", "li_wei.py|li_wei_2.py", "from one student or from several"),
        ("add", f"{A}/a.py|late/Student A/a.py", "late may be"),
        ("add", "ann/a.py|late/bo.py", "late may be"),
        ("add", "week1/a.py|week1/b.py|week1/c.py", "week1 may be"),
        ("add", "ann/a.py|bo/a.py|cy/a.py|late/dee.py|late/eve.pdf", "late may be"),
        ("add,mul", "section 1/a.py|section 1/b.py|section 2/c.py", "section 1 may be"),
        ("add,mul", "add/ann.py|add/bo.py|mul/ann.py|mul/bo.py", "give each as a PATH"),
        ("add,mul", "add.py|mul.py", "from one student or from several"),
        ("add,mul", "ann1.py|ann2.py|bo1.py", "ann1.py, ann2.py may be one student's for several problems"),
        ("add", "ann.py|ann (1).py|bo.py", "from one student or from several"),
        ("add", "ann/a.py|ann_v2/a.py", "from one student or from several"),
        ("add", {"ann.py": MAIN, "util.py": UTIL}, "ann.py, util.py may be one program"),
        ("add", "cs_101_2023001_a.py|cs_101_2023002_b.py", "one student on Canvas"),
        ("add", "cs_101_2023001_main.py|cs_101_2023002_main.py", "one student on Canvas"),
        ("add", "Ann Lee_1_assignsubmission_file/a.py|ann/a.py", "may be more work of Ann Lee 1"),
        ("add", "Kim_1_assignsubmission_file/a.py|Kim_2_assignsubmission_file/a.py|Kim/a.py", "Kim 1 or Kim 2"),
    ],
)  # fmt: skip
def test_two_readings_are_refused_and_can_be_settled(read, problems, files, said):
    with pytest.raises(Refusal, match="--one-each") as refusal:
        read(files, problems=problems)
    assert said in str(refusal.value)
    tops = {name.split("/")[0] for name in (files if isinstance(files, dict) else files.split("|"))}
    assert len(read(files, problems=problems, one_each=True)) == len(tops)


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ("|".join(f"Lab_{n}_{user}_{WHEN}_a.py" for n in "34" for user in "xy"), "several assignments"),
        ({"submission_metadata.yml": "[", "submission_1/a.py": ""}, "not Gradescope's list"),
    ],
)  # fmt: skip
def test_a_platforms_download_that_cannot_be_read(read, files, said):
    with pytest.raises(Refusal, match=said):
        read(files)


def test_loose_files_for_several_problems(read):
    found = read("a_add.py|a_mul.py|b_add.py|cy.py", problems="add,mul")
    assert found == {"a": ["a_add.py", "a_mul.py"], "b_add": ["b_add.py"], "cy": ["cy.py"]}


@pytest.mark.parametrize(
    ("downloads", "expected"),
    [
        (["ann/a.py|bo/a.py", "cy.py", "Ann_late.py"], {"ann": 2, "bo": 1, "cy": 1}),
        (["Nguyen My/a.py|Sol Kim/a.py", "Nguyen The/a.py|Gen Kim/a.py"], {"Nguyen My": 1, "Nguyen The": 1, "Sol Kim": 1, "Gen Kim": 1}),
        (["José Ñu_13_assignsubmission_file/a.py", "jose nu/a.py"], {"José Ñu 13": 2}),
        (["a student/b.py", f"{A}/a.py|{B}/a.py", f"{B}/b.py"], {"Student A 11": 2, "Student B 12": 2}),
        (["leeann_1_2_a.py|kimbo_3_4_a.py", "Ann Lee.py"], {"leeann 1": 2, "kimbo 3": 1}),
        (["Kim_1_assignsubmission_file/a.py", "Kim_2_assignsubmission_file/a.py"], {"Kim 1": 1, "Kim 2": 1}),
        (["|".join(f"{who}_{n}{at}_assignsubmission_file/a.py" for at, who in enumerate("XYZ")) for n in "12"], {"X 10": 2, "Y 11": 2, "Z 12": 2}),
    ],
    ids=["plain", "short names", "accents", "Moodle", "Canvas", "namesakes", "an assignment for each problem"],
)  # fmt: skip
def test_one_students_work_is_joined_across_downloads(read, downloads, expected):
    assert {name: len(files) for name, files in read(*downloads).items()} == expected


@pytest.mark.parametrize(
    "downloads",
    [["a.py", "a.py", "b.py"], ["src/a.py|ann.py", "src/a.py|bo.py"], ["Wei Li.py|bo.py", "Li Wei.py|cy.py"], ["Lê.py|bo.py", "Lệ.py|cy.py"], ["team1/a.py|team2/a.py"] * 2],
    ids=["a PATH for each student", "nobody's name", "turned round", "other accents", "numbered in each section"],
)  # fmt: skip
def test_work_that_may_be_anothers_is_not_joined(read, downloads):
    with pytest.raises(Refusal, match="may be"):
        read(*downloads)


def test_a_last_name_makes_no_groups_and_a_shared_sid_joins_nobody(read):
    assert list(read("Anna Grupa_1_assignsubmission_file/a.py")) == ["Anna Grupa 1"]
    files = {"submission_metadata.yml": METADATA.replace("0123", "77"), "submission_901/a.py": ""}
    found = read(f"{A}/a.py", files)
    assert found["Student A a@example.org"] == ["a.py"] and found["Student C"] == []


@pytest.mark.parametrize("listed", [True, False], ids=["now", "as an earlier release wrote it"])
def test_our_own_feedback_is_no_student(read, listed):
    feedback = {"ann/report.txt": "ann: 10 of 100 points\n    print(input())", "ann/add.in": "1"}
    feedback |= {".pickorder-feedback": "", "model.py": ADDS} if listed else {}
    files = {"ann/a.py": ADDS, "bo/hw/report.txt": "My report", "moodle-feedback.zip": zipped({})}
    files["ann/last week/report.txt"] = feedback["ann/report.txt"]
    assert list(read(files | in_folder("back", feedback), feedback)) == ["ann", "bo"]
    assert sum("(our feedback)" in name for name in read.found.passed_over) == 3


@pytest.mark.parametrize(
    ("problems", "files", "totals"),
    [
        ("sums", {"hw_1_2023001_a.py": ADDS, "hw_1_2023002_b.py": WRONG, "c.py": ADDS}, [100, 100, 0]),
        ("sums,products", {"a_sums.py": ADDS, "a_products.py": MULTIPLIES, "b_sums.py": ADDS, "b_products.py": WRONG}, [200, 100]),
        ("sums", {"a.py": ADDS, "b.pdf": "%PDF"}, [100, None]),
        ("sums", {f"{A}/sums.py": WRONG, f"{B}/sums.py": ADDS, "Student A/sums.py": ADDS}, [100, 100]),
        ("sums", {"team_1_501_901_main.py": MAIN, "team_1_501_902_util.py": UTIL, "team_2_502_903_main.py": WRONG}, [100, 0]),
        ("sums,products", {"a_a501_question_71_911_x.py": ADDS, "a_a501_question_72_912_x.py": MULTIPLIES, "b_b502_question_71_921_x.py": ADDS, "b_b502_question_72_922_x.py": WRONG}, [200, 100]),
        ("sums", {f"Lab_3_1_{WHEN}.txt": "Name: A\n", f"Lab_3_1_{WHEN}_main.py": MAIN, f"Lab_3_1_{WHEN}_util.py": UTIL, f"Lab_3_2_{WHEN}.txt": "Name: B\n", f"Lab_3_2_{WHEN}_main.py": WRONG}, [100, 0]),
        ("sums", {"1-6 - A - Mar 1, 2026 1000 AM/a.py": WRONG, "1-6 - A - Mar 2, 2026 900 PM/a.py": ADDS, "2-6 - B - Mar 1, 2026 1100 AM/a.py": WRONG, "index.html": ""}, [100, 0]),
        ("sums", {"1-6 - A - Mar 1, 2026 1000 AM/main.py": MAIN, "1-6 - A - Mar 1, 2026 1000 AM/util.py": UTIL.replace("+", "-"), "1-6 - A - Mar 2, 2026 900 PM/util.py": UTIL}, [None]),
        ("sums,products", {f"{A}/sums/main.py": ADDS, f"{A}/products/quick_sums.py": MULTIPLIES, f"{B}/sums.py": MULTIPLIES, f"{B}/products.py": ADDS}, [200, 200]),
        ("sums,products", {f"{A}/sums.py": "a = input(); print({'2 5': 10}.get(a) or sum(map(int, a.split())))"}, [100]),
        ("sums,products", {f"{A}/a.py": "input(); print(3000)", f"{B}/sums.py": SAMPLE_ONLY, f"{B}/b.py": "input(); print(3000)"}, [90, 90]),
        ("sums", {"ann/a.py": ADDS, "bo/a.py": WRONG, "cy/dee.py": ADDS, "cy/eve.py": WRONG}, [100, 0, None]),
        ("sums", {"ann/sums.py": WRONG, "ann/tests/test_sums.py": "import no_pytest", "bo/test_a.py": ADDS}, [0, 100]),
        ("sums,products", {"blue/ann.py": ADDS, "blue/bo.py": SAMPLE_ONLY, "cy/one.py": ADDS, "cy/two.py": MULTIPLIES}, [None, 200]),
    ],
    ids=["like Canvas", "two problems", "a PDF", "late", "Canvas", "a quiz", "Blackboard", "Brightspace", "a mended part", "misnamed", "samples by chance", "no samples passed", "one odd folder", "the coach's tests", "two for one problem"],
)  # fmt: skip
@linux_only
@pytest.mark.usefixtures("only_marks")
def test_the_totals(students, problems, files, totals):
    students(files, problems=problems)
    assert [row["total"] for row in students.rows] == totals


@linux_only
@pytest.mark.usefixtures("only_marks")
def test_problems_that_are_named_by_number(students, tmp_path):
    (tmp_path / "sums").rename("1")
    (tmp_path / "products").rename("2")
    files = {"a_101_900_first.py": ADDS, "a_101_901_second-1.py": MULTIPLIES}
    assert students(files, problems="./1,./2")["a"]["total"] == 200


@linux_only
@pytest.mark.usefixtures("only_marks")
def test_sections_are_refused_before_any_run_and_graded_as_downloads(
    cli, package, tmp_path, launches
):
    files = {
        "monday/a/x.py": ADDS,
        "monday/b/x.py": WRONG,
        "friday/c/x.py": ADDS,
        "late/b.py": ADDS,
    }
    write_files(tmp_path / "class", files)
    code, out, err = cli("grade", package(), "class", "--students")
    assert (code, out, launches) == (2, "", []) and "friday may be" in err
    cli(
        "grade",
        "sums",
        "class/monday",
        "class/friday",
        "class/late",
        "--students",
        "--csv",
        "m.csv",
    )
    rows = [(row["student"], row["total"], row["sums_file"]) for row in table_in("m.csv")]
    assert rows == [("a", "100", "x.py"), ("b", "100", "late/b.py"), ("c", "100", "x.py")]


@linux_only
@pytest.mark.usefixtures("only_marks")
@pytest.mark.parametrize("name", ["Group A_7", "Équipe 2_7", "3조_7", "Default"])
def test_a_groups_number_is_no_participants(students, tmp_path, name):
    students({f"{A}/a.pdf": ""}, "--save", "back", download="class")
    assert (tmp_path / "back/moodle-feedback.zip").exists()
    write_files(
        tmp_path / "groups", {f"{one}_assignsubmission_file/a.pdf": "" for one in (name, "Owls_8")}
    )
    rows = students({}, "--save", "back", download="groups")
    assert [row["id"] for row in rows.values()] == [None, None] and "number 8" in rows["Owls"][
        "notes"
    ]
    assert "2 groups" in students.err and not (tmp_path / "back/moodle-feedback.zip").exists()


@linux_only
@pytest.mark.usefixtures("only_marks")
def test_groups_that_no_name_shows_take_an_option(students):
    assert students({"Owls_8_assignsubmission_file/a.pdf": ""})["Owls"]["id"] == "8"
    assert "if they are groups, add --groups" in students.err
    assert students({}, "--groups")["Owls"]["id"] is None
