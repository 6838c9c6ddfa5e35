"""Every command, and the files that they write."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

RIGHT_AVERAGE = "n = int(input())\nprint(sum(map(int, input().split())) / n)"


def test_the_install_needed_no_compiler():
    from pickorder.reading import digits

    assert "site-packages" in digits.__file__ and digits.scan is digits.scan_in_python
    command = Path(sys.executable).with_name("pickorder.exe")
    assert subprocess.check_output([command, "solve", "prizes", "prizes.csv"]) == b"1 4 2 3\n"


def test_the_commands_for_one_input(cli):
    assert cli("solve", "prizes", stdin=Path("prizes.txt").read_text()).out == "1 4 2 3\n"
    assert "Sample output" in cli("task", "prizes").out
    assert cli("check", "sticks", "sticks.txt", "sticks-wrong.out").out.startswith("move 2: ")
    assert cli("explain", "cards", "cards.txt", "--html", "카드.html").code == 0
    assert "function draw(" in Path("카드.html").read_text(encoding="utf-8")
    code, out, _ = cli("validate", "cards", "cards*.txt")
    assert (code, out) == (0, "cards-lesson.txt: ok\ncards-rules.txt: ok\ncards.txt: ok\n")
    assert cli("gen", "prizes", "-n", "7").out.count("\n") == 8
    Path("mine.py").write_text(cli("bundle", "prizes").out)
    assert cli("run", "prizes", "mine.py", "prizes.txt")[:2] == (0, "1 4 2 3\n")
    assert cli("run", "prizes", "prizes.txt", "--", "python", "mine.py").code == 0
    Path("mine.js").write_text("console.log('1 4 2 3')")
    assert cli("run", "prizes", "prizes.txt", "--", "node", "mine.js").code == 0


def test_stress_steers_a_python_generator(cli):
    files = "wrong_best_sum.py", "brute_best_sum.py", "generators/arrays.py"
    found = json.loads(cli("stress", *files, "--json").out)
    assert found["verdict"] == "WA" and len(found["input"]) < 200  # A plain seed gives a megabyte.
    assert cli("run", files[0])[:2] == (1, found["got"])


def test_an_exported_package_has_a_validator_that_runs(cli, judged):
    assert cli("export", "sticks", "아르투르.zip", "--rules", "contest").code == 0
    with zipfile.ZipFile("아르투르.zip") as archive:
        archive.extractall("아르투르", [n for n in archive.namelist() if "/secret/" not in n])
    right = judged("아르투르/submissions/accepted/sticks.py", None, problem="아르투르", tests=())
    assert right["verdict"] == "AC" and any("its source" in note for note in right["notes"])
    wrong = judged("mine.py", "input(); print(1, 1)", problem="아르투르", tests=())
    assert wrong["verdict"] == "WA" and wrong["reason"].startswith("move ")


def test_a_package_with_names_that_windows_forbids(judged):
    with zipfile.ZipFile("echo.zip", "w") as archive:
        for name in "aux", "why?", "group./nul":
            for suffix in ".in", ".ans":
                archive.writestr(f"data/secret/{name}{suffix}", name)
    result = judged("echo.py", "print(input())", "--time-limit", "9", problem="echo.zip", tests=())
    assert (result["verdict"], result["cases"]) == ("AC", 3)


def test_marks_while_a_spreadsheet_has_the_table_open(cli):
    with zipfile.ZipFile("반.zip", "w") as archive:
        archive.writestr("Con/why?/main.py", RIGHT_AVERAGE)
        archive.writestr("김 철수_12_assignsubmission_file/aux.py", "input(); print(0)")
    Path("marks.csv").write_text("mine")
    words = "grade", "average", "반.zip", "--students", "--csv", "marks.csv", "--save", "피드백"
    assert "needs a sandbox" in cli(*words).err
    with open("marks.csv"):
        code, _, err = cli(*words, "--no-sandbox")
    assert code == 2 and "such as Excel" in err and "marks-new-1.csv" in err
    assert [path.name for path in Path().glob("marks-*")] == ["marks-new-1.csv"]
    table = Path("marks-new-1.csv").read_text(encoding="utf-8-sig")
    assert "Con,,AC,100" in table and "김 철수,12,WA,0" in table
    assert Path("marks.csv").read_text() == "mine"
    saved = {path.name for path in Path("피드백").iterdir()}
    assert saved == {"Con_", "김 철수_12", "moodle-feedback.zip", ".pickorder-feedback"}


def test_a_table_that_is_read_only(cli):
    """Windows refuses to replace it, and Wine under root does not. Either way both are kept."""
    Path("marks.csv").write_text("mine")
    Path("marks.csv").chmod(0o444)
    cli("grade", "average", "wrong_av*.py", "--csv", "marks.csv")
    mine, new = sorted((file.read_bytes() for file in Path().glob("marks*")), key=len)
    assert mine == b"mine" and b",WA," in new and not list(Path().glob(".pickorder*"))


@pytest.mark.parametrize("name", ["nul", "why?"])
def test_a_forbidden_name_is_refused_before_any_run(cli, name):
    code, _, err = cli("judge", "prizes", "wrong_prizes.py", "--save", name)
    assert code == 2 and "Windows allows no such name" in err


def test_a_page_is_not_written_to_a_device(cli):
    code, _, err = cli("explain", "cards", "cards.txt", "--html", "aux.html")
    assert code == 2 and "Windows allows no such name" in err


def test_a_header_that_the_compiler_cannot_open_is_no_compile_error(cli):
    Path("도구.h").write_text("int main(void) { return 0; }")
    Path("mine.c").write_text('#include "도구.h"', encoding="utf-8")
    code, _, err = cli("run", "prizes", "mine.c", "prizes.txt")
    assert code == 2 and "this compiler cannot open" in err


def test_a_file_that_is_no_program(cli):
    code, _, err = cli("judge", "prizes", "prizes.txt")
    assert code == 2 and "it is not executable" in err


def test_a_closed_pipe_is_no_error():
    call = [sys.executable, "-m", "pickorder", "gen", "prizes", "-n", "200000"]
    with subprocess.Popen(call, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as gen:
        gen.stdout.close()
        assert (gen.stderr.read(), gen.wait()) == (b"", 141)
