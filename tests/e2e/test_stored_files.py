"""What users have stored opens in every later release.

Each folder in tests/stored was written by the commit of its format, and is never to be made again:
1 by 9d7883d, 2 by 133ce14 and 3 by 9f28f69. A package there has only its first secret tests.
"""

import csv
import json
import shutil
import subprocess
import sys
import zipfile
from collections import Counter
from pathlib import Path

import pytest
from classes import SAMPLE_ONLY
from classes import WRONG as PRINTS_0
from support import NAMES, RIGHT, ROOT, WRONG, linux_only, needs

from pickorder import problems
from pickorder.exporting import testset

pytestmark = [pytest.mark.usefixtures("one_core")]

STORED = ROOT / "tests/stored"


@pytest.mark.parametrize(
    ("name", "stem"), [("prizes", "prizes-1"), ("sticks", "001-short_random-4")]
)
def test_format_1_a_saved_case(cli, name, stem):
    given, answer = (STORED / f"1/{stem}{end}" for end in (".in", ".ans"))
    assert cli("validate", name, given).code == 0
    assert cli("solve", name, given).out == answer.read_text()


def test_format_1_a_saved_case_as_a_test(judged, program):
    assert judged("prizes", program(RIGHT), "--tests", STORED / "1/prizes-1.in")["verdict"] == "AC"


def test_format_2_the_table_of_grade_keeps_its_columns(graded):
    def table(file):
        with open(file, encoding="utf-8-sig", newline="") as stream:
            return list(csv.DictReader(stream))

    sources = {"a.py": WRONG.read_text(), "b.py": "print("}
    objects = graded(sources, "--csv", "marks.csv").values()
    for then, now, one in zip(
        table(STORED / "2/marks.csv"), table("marks.csv"), objects, strict=True
    ):
        assert list(now)[: len(then)] == list(then) and {*then, "saved"} <= set(one)
        assert all(now[key] == then[key] for key in ("language", "verdict", "small"))
        assert all(bool(now[key]) == bool(then[key]) for key in then)


def test_format_2_a_package_as_tests(cli, tmp_path):
    with zipfile.ZipFile(STORED / "2/artur.zip") as archive:
        archive.extractall(tmp_path)
    inputs = sorted(tmp_path.glob("data/*/*.in"))
    assert cli("validate", "sticks", *inputs).code == 0
    accepted = tmp_path / "submissions/accepted/sticks.py"
    call = ["judge", "sticks", accepted, "--tests", tmp_path, "--rules", "contest", "--json"]
    result = json.loads(cli(*call).out)
    assert (result["verdict"], result["cases"]) == ("AC", 26)
    answer = inputs[0].with_suffix(".ans")
    check = [sys.executable, tmp_path / "output_validators/check/check.py", inputs[0], answer]
    assert subprocess.run([*check, tmp_path], input=answer.read_bytes()).returncode == 42


def test_format_2_a_package_as_the_problem(judged, cli, program):
    result = judged(STORED / "2/artur.zip", program(cli("bundle", "sticks").out), "--time-limit", 9)
    assert (result["verdict"], result["cases"]) == ("AC", 26)
    result = judged(STORED / "2/artur.zip", program("print(*range(1, int(input()) + 1))"))
    assert result["time_limit"] == 1 and "would hit stick 3" in result["reason"]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("kind", ["export", "suite"])
def test_format_2_a_test_set_has_every_shape_and_size_that_it_had(kind, name):
    lines = map(str.split, (STORED / "2/test-sets.txt").read_text().splitlines())
    then = Counter(
        (shape, int(size))
        for its_kind, its_name, shape, *sizes in lines
        if (its_kind, its_name) == (kind, name)
        for size in sizes
    )
    problem = problems.find(name)
    now = (
        testset.secret_tests(problem, 0) if kind == "export" else testset.suite(problem, 0).values()
    )
    assert then and then <= Counter((recipe.name, recipe.size) for recipe in now)


@linux_only
@needs("bwrap")
def test_format_3_a_table_and_its_feedback(students, tmp_path):
    """The stored files were written for this class."""
    files = {"ann/a.rar": "", "bo/a.pdf": "", "cy/a.cpp": "int main() {}", "dee/a.py": SAMPLE_ONLY}
    files |= {"eve/a.py": PRINTS_0, "eve/b.rar": "", "fay/sums.py": PRINTS_0, "fay/b.rar": ""}
    shutil.copytree(STORED / "3", tmp_path, dirs_exist_ok=True)
    typed = (
        Path("marks.csv").read_bytes().replace(b"ann,,,,", b"ann,,,0,").replace(b"JE,,", b"JE,70,")
    )
    Path("marks.csv").write_bytes(typed := typed.replace(b"WA,,", b"WA,30,"))
    rows = students(files, "--csv", "marks.csv", "--save", "feedback", problems="sums")
    assert [row["total"] for row in rows.values()] == [0, None, 70, 10, 30, None]
    assert Path("marks-earlier-1.csv").read_bytes() == typed
    assert {file.stem for file in Path("feedback/dee").iterdir()} == {"report"}
    assert "1000 2000" in Path("feedback/earlier/dee/report-1.txt").read_text()


@needs("pypy3")
def test_format_3_a_package(judged, cli, program):
    """It is `export cards compass.zip --rules contest`, which the statement's rules fail."""
    package = STORED / "3/compass.zip"
    result = judged(package, program(cli("bundle", "cards", "--rules", "contest").out))
    assert (result["verdict"], len(result["notes"]), result["cases"]) == ("AC", 0, 14)
    assert (result["time_limit"], result["memory_limit"]) == (6, 512)
    assert judged(package, program(cli("bundle", "cards").out))["verdict"] == "WA"
