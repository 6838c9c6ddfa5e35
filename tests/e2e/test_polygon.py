"""Polygon's packages. The task is to print any two numbers that add up to the input."""

import pytest
from packages import files_of_sample, write_zip

pytestmark = [pytest.mark.usefixtures("one_core")]

RIGHT, WRONG = "print(0, input())\n", "n = int(input())\nprint(n == 70 and 1 or 0, n)\n"
STANDARD = files_of_sample("split")
XML = STANDARD["problem.xml"]
FULL = STANDARD | {"tests/01": "70\r\n", "tests/01.a": "30 40\r\n", "tests/02.a": "900 0\r\n"}


def changed(old, new):
    assert old in XML
    return {"problem.xml": XML.replace(old, new)}


@pytest.mark.parametrize(("files", "answer"), [(FULL, "30 40\n"), (STANDARD, "1 69\n")])
@pytest.mark.parametrize("is_zip", [False, True])
def test_limits_samples_and_the_checker(judged, folder, program, tmp_path, files, answer, is_zip):
    given = write_zip(tmp_path / "a$linux.zip", files) if is_zip else folder(files)
    result = judged(given, program(RIGHT))
    assert (result["verdict"], result["time_limit"], result["memory_limit"]) == ("AC", 2.5, 256)
    result = judged(given, program(WRONG))
    assert (result["cases"], result["input"], result["expected"]) == (2, "70\n", answer)
    assert result["reason"] == "wrong answer bad sum" and result["file"].endswith("tests/01")


def test_what_is_made_is_cached_until_its_source_changes(judged, folder, program, tmp_path):
    runs = tmp_path / "runs"
    counting = f"open({str(runs)!r}, 'a').write('.')\n"
    files = {name: counting + STANDARD[name] for name in ("files/gen.py", "solutions/main.py")}
    given = folder(STANDARD | files)
    assert [judged(given, program(WRONG))["verdict"] for _ in range(2)] == ["WA", "WA"]
    assert runs.read_text() == "..."
    folder({"files/gen.py": "print(71)"})
    assert judged(given, program(WRONG))["verdict"] == "AC" and runs.read_text() == "...."
    assert [file.name for file in (tmp_path / given / "tests").iterdir()] == ["02"]


def test_a_generator_that_writes_its_tests(judged, folder, program):
    files = changed('cmd="gen 7 10"', 'cmd="gen" from-file="1"')
    given = folder(STANDARD | files | {"files/gen.py": "print(70, file=open('1', 'w'))"})
    assert judged(given, program(WRONG))["input"] == "70\n"


def test_named_files(judged, folder, program):
    files = changed('input-file="" output-file=""', 'input-file="input.txt" output-file="stdout"')
    source = "print(0, open('input.txt').read())"
    given = folder(STANDARD | files | {"solutions/main.py": source})
    assert judged(given, program(source))["verdict"] == "AC"
    assert judged(given, program(RIGHT))["verdict"] == "RE"


def test_a_generated_test_can_be_run_again(cli, folder, program):
    given, file = folder(STANDARD), program(WRONG, "a.py")
    call = cli("judge", given, file.name).out.splitlines()[-1].split(": pickorder ")[1]
    code, out, err = cli(*call.split())
    assert (code, out) == (1, "1 70\n") and "bad sum" in err


REFUSED = [
    (changed("<assets>", "<assets><interactor/>"), "its interactor has no source"),
    (changed('run-count="1"', 'run-count="2"'), "does not support multi-pass problems"),
    (changed("</problem>", ""), "problem.xml: this is not XML"),
    (changed("2500", "2.5"), 'time-limit is "2.5"'),
    (changed("<test-count>2", "<test-count>3"), "test-count is 3, but 2 tests are listed"),
    (changed("tests/%02d<", "../%02d<"), "is no path inside the package"),
    (changed("tests/%02d<", "tests/%s%s<"), "but must be like tests/%02d"),
    (changed('input-file=""', 'input-file="../a"'), "must be a name with no folder"),
    (changed("gen 7", "other 7"), '"other", which is not among the executables'),
    ({"tests/02": None}, "tests/02: problem.xml lists this test, but there is no such file"),
    ({"tests/03": "5"}, "tests/03: this lies among the tests, but problem.xml does not list it"),
    ({"files/check.py": None}, "check.py: problem.xml names this program"),
    ({"files/gen.py": "1 / 0"}, "cannot make tests/tests/01 with tests/files/gen.py: it ended"),
    ({"solutions/main.py": "exit(5)"}, "main.py gives none: it ended with exit code 5"),
    ({"solutions/main.py": "print(0, 0)"}, "found a fault in the test, in its answer or in itself"),
]  # fmt: skip


@pytest.mark.parametrize(("files", "said"), REFUSED, ids=range(len(REFUSED)))
def test_what_is_refused(cli, folder, program, files, said):
    code, out, err = cli("judge", folder(STANDARD | files), program(RIGHT))
    assert (code, out) == (2, "") and said in err


def test_its_tests_alone_are_refused(cli, folder, program):
    assert "a part of the package" in cli("judge", f"{folder(FULL)}/tests", program(RIGHT)).err
