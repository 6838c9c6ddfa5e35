"""From a download and a roster to the marks on the platform."""

import csv
import zipfile
from pathlib import Path

import pytest
from classes import SAMPLE_ONLY, WRONG, table_in
from packages import ADDS, write_files
from platforms import USUAL, Canvas, Moodle
from support import linux_only

pytestmark = [linux_only, pytest.mark.usefixtures("only_marks")]
PEOPLE = {12: "Ann Lee", 13: "Bo Kim", 14: "Cy Young", 15: "Dee Park"}
WITH_TEAMS = USUAL.replace("status", "status team")
COPY = Path("roster-marked.csv")


def on_moodle(name, number, file="sums.py"):
    return f"{name}_{number}_assignsubmission_file/{file}"


@pytest.fixture
def graded(students):
    def call(roster, files, *options):
        Path("roster.csv").write_text(roster, encoding="utf-8")
        words = "--roster", "roster.csv", "--csv", "marks.csv", "--save", "back"
        rows = students(files, *words, *options, problems="sums")
        assert Path("roster.csv").read_text(encoding="utf-8") == roster
        call.err = students.err
        return rows

    return call


def type_points(points, added=(), deleted=None):
    rows = [row for row in table_in("marks.csv") if row["student"] != deleted]
    for row in rows:
        row["sums_points"] = points.get(row["student"], row["sums_points"])
    with open("marks.csv", "w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, list(rows[0]))
        writer.writeheader()
        writer.writerows([*rows, *added])


def get_reports():
    with zipfile.ZipFile("back/moodle-feedback.zip") as archive:
        names = [name for name in archive.namelist() if name.endswith("/report.html")]
        assert not any("class" in name for name in archive.namelist())
    return sorted(int(name.split("_")[1]) for name in names)


def test_moodle_gets_the_decided_marks_and_then_the_typed_ones(graded):
    moodle = Moodle(PEOPLE, language="de", most=15, grades={12: 1, 14: 4, 15: 5})
    sheet = moodle.worksheet()
    moodle.comments, moodle.grades[14] = {12: "Well done"}, 6
    files = {
        on_moodle("Ann Lee", 12): ADDS,
        on_moodle("Bo Kim", 13): SAMPLE_ONLY,
        on_moodle("Cy Young", 14, "essay.pdf"): "",
        on_moodle("Zoe Gone", 99): ADDS,
    }
    rows = graded(sheet, files)
    assert moodle.upload(COPY) == {12: 15, 13: 1.5, 14: 6, 15: 5}
    assert moodle.comments == {12: "Well done"} and '"1,50"' in COPY.read_text(encoding="utf-8")
    assert rows["Dee Park"]["total"] is None and "sent nothing" in rows["Dee Park"]["notes"]
    assert "fits nobody on the roster: Zoe Gone" in graded.err
    assert "changes 1 mark that the roster has: Ann Lee" in graded.err
    assert get_reports() == [12, 13, 14]

    type_points({"Cy Young": "33,3", "Dee Park": 0, "Ann Lee": 120})
    graded(sheet, {})
    assert moodle.upload(COPY) == {12: 15, 13: 1.5, 14: 5, 15: 0}
    assert "No mark is uploaded for Ann Lee: their total is 120" in graded.err

    rows = graded(sheet, {on_moodle("Dee Park", 15): ADDS})
    assert "the work has changed" in rows["Dee Park"]["notes"] and len(rows) == 5


def test_canvas_keeps_an_excused_student_and_a_group_reaches_only_its_sender(graded):
    people = {105: "Lee, Ann", 106: "Kim, Bo", 107: "Young, Cy", 108: "Park, Dee"}
    canvas = Canvas(people, {"Sums (78)": 20}, scores={(106, "Sums (78)"): "EX"})
    files = {"leeann_LATE_105_901_a.py": ADDS, "kimbo_106_902_a.py": ADDS}
    rows = graded(canvas.gradebook(), files | {"owls_107_903_a.py": SAMPLE_ONLY})
    scores = {number: score for (number, _), score in canvas.upload(COPY).items()}
    assert scores == {105: 20, 106: "EX", 107: 2} and 'has "EX" for them' in graded.err
    assert "type the points of the other members" in rows["owls"]["notes"]
    assert Path("back/leeann_105/report.txt").read_text().startswith("Lee, Ann: 100 of 100")


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_groups_mark_and_report_go_to_its_members(graded, language):
    """The groups have no telling word, and their numbers are also those of participants."""
    teams = {12: "Owls: A_1", 13: "Owls: A_1", 14: "Foxes", 15: "Hares"}
    people = {number: {"name": PEOPLE[number], "team": team} for number, team in teams.items()}
    moodle = Moodle(people, WITH_TEAMS, language)
    files = {on_moodle("Owls A 1", 15): ADDS, on_moodle("Foxes", 12): SAMPLE_ONLY}
    rows = graded(moodle.worksheet(), files)
    assert moodle.upload(COPY) == {12: 10, 13: 10, 14: 1} and get_reports() == [12, 13, 14]
    assert "its members are Ann Lee, Bo Kim" in rows["Owls A 1"]["notes"]

    type_points({}, added=[{"student": "bo kim", "sums_points": 50}])
    rows = graded(moodle.worksheet(), {"hares.py": ADDS, "ann_lee.py": WRONG})
    assert "has changed" not in rows["Bo Kim"]["notes"] and "loses" not in graded.err
    moodle.grades.clear()
    assert moodle.upload(COPY) == {13: 5, 14: 1, 15: 10} and "type the total into one" in graded.err
    type_points({"Ann Lee": 70})
    graded(moodle.worksheet(), {})
    assert moodle.upload(COPY) == {12: 7, 13: 5, 14: 1, 15: 10} and get_reports() == list(PEOPLE)
    with zipfile.ZipFile("back/moodle-feedback.zip") as archive:
        assert archive.read(on_moodle("Bo Kim", 13, "report.txt")).startswith(b"Bo Kim: 50 of")


def test_a_row_for_one_of_two_namesakes_needs_the_id(graded):
    people = {number: {"name": "Bo Kim", "team": f"Team {number}"} for number in (12, 13)}
    moodle = Moodle(people, WITH_TEAMS)
    graded(moodle.worksheet(), {on_moodle("Team 12", 1): ADDS, on_moodle("Team 13", 2): ADDS})
    type_points({}, added=[{"student": "Bo Kim", "sums_points": 50}])
    graded(moodle.worksheet(), {})
    assert moodle.upload(COPY) == {} and "may be theirs" in graded.err
    assert "count for nobody in these rows: Bo Kim" in graded.err
    assert "count for nobody" in Path("class.html").read_text()
    type_points({}, added=[{"student": "Bo Kim", "id": 13, "sums_points": 60}], deleted="Bo Kim")
    graded(moodle.worksheet(), {})
    assert moodle.upload(COPY) == {12: 10, 13: 6}


def test_renamed_work_is_not_uploaded_past_its_typed_points(graded):
    moodle = Moodle(PEOPLE)
    graded(moodle.worksheet(), {"annie.py": SAMPLE_ONLY, "bo_kim.py": WRONG})
    assert "check its 1 mark of 0" in graded.err
    type_points({"annie": 66})
    Path("class/annie.py").rename("class/Ann Lee.py")
    graded(moodle.worksheet(), {})
    assert moodle.upload(COPY) == {13: 0} and "row of annie may be theirs" in graded.err
    type_points({"Ann Lee": 66})
    graded(moodle.worksheet(), {})
    assert moodle.upload(COPY) == {12: 6.6, 13: 0}


def test_an_absentees_points_stay_theirs_when_groups_come_late(graded):
    """Team 3 has the number of Tom, who is in Team 2."""
    teams = {3: ("Tom Wu", 2), 4: ("Ed Fox", 3), 5: ("Al Day", 1)}
    people = {at: {"name": name, "team": f"Team {team}"} for at, (name, team) in teams.items()}
    moodle = Moodle(people, WITH_TEAMS)
    graded(moodle.worksheet(), {on_moodle("Team 1", 1): ADDS})
    type_points({"Tom Wu": 0})
    graded(moodle.worksheet(), {on_moodle("Team 3", 3): ADDS})
    assert moodle.upload(COPY) == {3: 0, 4: 10, 5: 10}
    rows = graded(moodle.worksheet(), {on_moodle("Team 2", 2): ADDS})
    assert moodle.upload(COPY)[3] == 0 and "the work has changed" in rows["Tom Wu"]["notes"]


def test_a_longer_name_is_not_taken_for_a_members(graded, cli):
    moodle = Moodle(PEOPLE)
    folder = "111-6203 - {} - Mar 1, 2026 1000 AM/a.py"
    files = {folder.format("Mary Ann Lee"): ADDS, "2" + folder.format("Bo Kim"): ADDS}
    graded(moodle.worksheet(), files)
    assert moodle.upload(COPY) == {13: 10} and "the roster: Mary Ann Lee" in graded.err
    write_files(Path("loose"), {"Ann Lee.py": WRONG, "Mary Ann Lee.py": ADDS})
    code, _, err = cli("grade", "sums", "loose", "--students", "--roster", "roster.csv")
    assert code == 2 and "Mary Ann Lee may be more work of Ann Lee 12, or another" in err


def test_a_word_that_many_use_is_no_strangers_name(graded):
    files = {"ann_lee.py": WRONG, "ann_lee_adding.py": ADDS, "bo_kim_adding.py": ADDS}
    graded((moodle := Moodle(PEOPLE)).worksheet(), files | {"cy_young_plus.py": ADDS})
    assert moodle.upload(COPY) == {12: 10, 13: 10, 14: 10}


def test_a_report_goes_away_from_a_student_whose_work_it_was_not(students, graded):
    students({"ann.py": ADDS, "zoe.py": "# Bo Kim\n" + ADDS}, "--save", "back", problems="sums")
    graded(Moodle(PEOPLE).worksheet(), {})
    assert {file.parent.name for file in Path("back").glob("*/report.html")} == {
        "Ann Lee_12",
        "Bo Kim_13",
    }
    graded(Moodle(PEOPLE).worksheet(), {"zoe.py": ADDS})
    assert {file.parent.name for file in Path("back").glob("*/report.html")} == {
        "Ann Lee_12",
        "zoe",
    }


def test_a_small_class_of_namesakes(graded):
    moodle = Moodle({12: "Min Kim", 13: "Min Kim"}, USUAL.replace("email ", ""))
    graded(moodle.worksheet(), {on_moodle("Min Kim", 12): ADDS, on_moodle("Min Kim", 13): WRONG})
    assert moodle.upload(COPY) == {12: 10, 13: 0}


def test_a_student_is_no_group_by_their_name_and_hidden_names_will_do(graded):
    moodle = Moodle({12: "Ann Team", 13: "Bo Kim"})
    graded(moodle.worksheet(), {on_moodle("Ann Team", 12): ADDS, on_moodle("Bo Kim", 13): WRONG})
    assert moodle.upload(COPY) == {12: 10, 13: 0}
    blind = Moodle(dict.fromkeys([21, 22], ""), "id status grade most open sent graded")
    graded(blind.worksheet(), {on_moodle("Participant", 22): ADDS})
    assert blind.upload(COPY) == {22: 10}


@pytest.mark.parametrize("numbers", [(40, 41), (13, 12)], ids=["others", "the wrong people's"])
def test_the_worksheet_of_another_assignment_is_refused(students, cli, launches, numbers):
    write_files(Path("class"), {on_moodle(*one): ADDS for one in zip(PEOPLE.values(), numbers)})
    Path("roster.csv").write_text(Moodle(PEOPLE).worksheet(), encoding="utf-8")
    code, _, err = cli("grade", "sums", "class", "--students", "--roster", "roster.csv")
    assert code == 2 and "download both from the same assignment" in err
    assert not launches and not COPY.exists()


def test_loose_files_and_late_work_go_to_their_owners(graded):
    moodle = Moodle(PEOPLE)
    files = {
        on_moodle("Ann Lee", 12): WRONG,
        "ann.py": ADDS,
        "kim_main.py": "import bo_kim_util",
        "bo_kim_util.py": SAMPLE_ONLY,
        "adding.py": "# Name: Cy Young\n" + ADDS,
        "zoe.py": "# Name: Bo Kim\n" + ADDS,
    }
    rows = graded(moodle.worksheet(), files)
    assert moodle.upload(COPY) == {12: 10, 13: 1, 14: 10} and get_reports() == [12, 13, 14]
    assert set(rows) == {*PEOPLE.values(), "zoe"} and "fits nobody" in rows["zoe"]["notes"]


def test_points_that_were_typed_before_there_was_a_roster_count(students, graded):
    students({"ann/a.pdf": "", "bo_kim/a.py": ADDS}, "--csv", "marks.csv", problems="sums")
    type_points({"ann": 80})
    graded((moodle := Moodle(PEOPLE)).worksheet(), {})
    assert moodle.upload(COPY) == {12: 8, 13: 10} and len(table_in("marks.csv")) == 4


def test_another_platforms_numbers_are_not_taken_for_the_rosters(graded):
    canvas = Canvas({12: "Kim, Bo", 13: "Lee, Ann"}, {"Sums (78)": 10})
    graded(canvas.gradebook(), {on_moodle("Ann Lee", 12): ADDS, on_moodle("Bo Kim", 13): WRONG})
    assert canvas.upload(COPY) == {(13, "Sums (78)"): 10, (12, "Sums (78)"): 0}


def test_the_coachs_files_inside_the_download_are_nobodys_work(students):
    write_files(Path("class"), {"r.csv": Moodle(PEOPLE).worksheet()})
    options = "--roster", "class/r.csv", "--csv", "class/m.csv", "--save", "class/back"
    files = {"ann_lee/a.py": ADDS, "bo_kim/a.py": WRONG}
    assert students(files, *options) == students({}, *options)
    assert Path("class/class.html").exists() and set(students({})) == {"ann_lee", "bo_kim"}


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--roster roster.csv", "--roster needs --students"),
        ("--students --assignment 7", "--assignment needs --roster"),
        ("--students --roster none.csv", "cannot read none.csv"),
        ("--students --roster roster.csv --csv roster.csv", "is the roster or its copy"),
        ("--students --roster roster.csv --csv roster-marked.csv", "is the roster or its copy"),
        ("--students --roster roster.csv --points 0,0", "worth no points"),
    ],
)
def test_a_wrong_call(students, cli, options, said):
    write_files(Path("class"), {on_moodle("Ann Lee", 12): ADDS})
    Path("roster.csv").write_text(Moodle(PEOPLE).worksheet(), encoding="utf-8")
    code, _, err = cli("grade", "sums", "class", *options.split())
    assert code == 2 and said in err
