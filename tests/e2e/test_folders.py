"""Folders of tests as people keep them: each file is used, is harmless, or is refused by name."""

import zipfile

import pytest
from packages import ADDS, pair, write_files, write_zip

pytestmark = [pytest.mark.usefixtures("one_core")]

THREE = "print(3)\n"  # which is right on the first test alone
MULTIPLIES = "a, b = map(int, input().split())\nprint(a * b)\n"
FIRST = {"1.in": "1 2\n", "1.out": "3\n"}
SECOND = {"2.in": "5 6\n", "2.out": "11\n"}
ELF = b"\x7fELF\0"


def two_tests(names):
    return dict(zip(names.split("|"), ["1 2\n", "3\n", "5 6\n", "11\n"]))


NAMINGS = [
    "in/a.txt|out/a.txt|in/b.txt|out/b.txt",
    "input_1.txt|output_1.txt|input_2.txt|output_2.txt",
    "input/input00.txt|output/output00.txt|input/input01.txt|output/output01.txt",
    "sum.in1|sum.ans1|sum.in2|sum.ans2",
    "sum.dummy.in.1|sum.dummy.out.1|sum.in.1a|sum.out.1a",
    "sum.in.b|sum.out.b|sum.in.c|sum.out.c",
    "tests/01|tests/01.a|tests/02|tests/02.a",
    "1.in|1.out|2.in.txt|2.out.txt",
    "input.txt|output.txt|input2.txt|output2.txt",
    "1.in|1.out|invalid_input/2.in|invalid_input/2.out",
    "1.in|1.out|log_in.txt|log_out.txt",
    "01|01.a|big|big.a",
    "sample1.in|sample1.out|tree1.in|tree1.out",
    "1/input.txt|1/output.txt|2/input.txt|2/output.txt",
    "subtask1/1.in|subtask1/1.out|Subtask 2/1.in|Subtask 2/1.out",
    "sum/samples/1.in|sum/samples/1.out|sum/tests/1.in|sum/tests/1.out",
    "secret/trees/1.in|secret/trees/1.out|secret/lines/1.in|secret/lines/1.out",
    "data/sample/1.in|data/sample/1.ans|data/secret/2.in.txt|data/secret/2.ans.txt",
    "data/sample/1.in|data/sample/1.ans|data/secret/big (n=10).in|data/secret/big (n=10).ans",
    "data/sample/1.in|data/sample/1.ans|data/secret/-1.in|data/secret/-1.ans",
]


@pytest.mark.parametrize("names", NAMINGS)
def test_every_test_is_used(judged, folder, program, names):
    given = folder(two_tests(names))
    assert judged(given, program(ADDS))["cases"] == 2
    result = judged(given, program(THREE, "three.py"))
    assert (result["verdict"], result["expected"]) == ("WA", "11\n")


@pytest.mark.parametrize("names", NAMINGS[:7])
def test_the_same_rule_for_other_commands(cli, judged, folder, program, names):
    folder(two_tests(names), "mine")
    given, second = folder(FIRST), f"mine/{names.split('|')[2]}"
    assert judged(given, program(ADDS), "--tests", "mine")["cases"] == 2
    assert judged(given, program(THREE), "--tests", second)["expected"] == "11\n"
    assert 'expected "11"' in cli("run", given, program(THREE), second).err
    assert [cli("check", given, second, "-", stdin=out).code for out in ("11", "3")] == [0, 1]


def test_a_folder_of_inputs_finds_the_answers_beside_it(judged, folder, program):
    given = folder(two_tests(NAMINGS[0]))
    assert judged(given, program(THREE), "--tests", "tests/in")["expected"] == "11\n"


def test_own_tests_of_our_problems(cli, judged, folder, program):
    given = folder({"in/1.txt": "1\n0 0 0 7\n", "out/1.txt": "7\n", "input_2.txt": "1\n0 0 0 7\n"})
    folder({"3.in": "1\n0 0 0 7\n", "3.res": "stale"})
    assert judged("cards", program("print(7)"), "--tests", given)["cases"] == 3
    folder({"output_2.txt": "8\n"})
    said = cli("judge", "cards", program("print(7)"), "--tests", given).err
    assert "output_2.txt: this is not the answer" in said


def test_what_is_harmless(judged, folder, program):
    names = """main.cpp main.out input.py output.py a.out nohup.out README.md notes.txt 1.txt 1.in~
    2.in.bak input_format.txt output_format.txt statement.tex statement.out Makefile.in run.sh
    config.h.in build/CMakeCache.txt build/x.out venv/lib/input.txt validator.cpp checkers.cpp
    1000.py 1000.txt libx.a sol.txt mkdocs.yaml out/production/a.kotlin_module output/main.ilk
    test.txt sum.py sum.txt sum.out __MACOSX/1.in submissions/a/input.txt"""
    files = dict.fromkeys(names.split(), "x") | {"3.out": ELF, "main": ELF, "b.out": b"MZ\0"}
    files["check.py"] = "import subprocess  # a student's own way to run the tests"
    files |= {"old/check.cc": "int main() { std::cin >> n; }", "old/check": ELF}
    files |= {"what is in here.txt": "x", "Hand-in instructions.docx": "x"}
    files |= {"input_tool": "#!/bin/sh", "output_tool": "#!/bin/sh"}
    given = folder(FIRST | SECOND | files)
    write_zip(program("", "tests/download.zip"), FIRST)
    result = judged(given, program(ADDS))
    assert (result["verdict"], result["cases"], result["notes"]) == ("AC", 2, [])


@pytest.mark.parametrize(
    "own", ["input.txt output.txt", "input.txt expected.txt output.txt", "in.txt", "output.txt"]
)
@pytest.mark.parametrize("names", NAMINGS[:4][1:])
def test_a_students_own_files_get_a_note(judged, folder, program, names, own):
    result = judged(folder(two_tests(names) | dict.fromkeys(own.split(), "9")), program(ADDS))
    assert (result["verdict"], result["cases"]) == ("AC", 2)
    assert result["notes"][0].endswith(f"not for a test: {', '.join(own.split())}")


def test_a_students_own_output_is_no_answer(cli, folder, program):
    given = folder(FIRST | {"input.txt": "7 7\n", "output.txt": "stale\n"})
    code, out, err = cli("run", given, program(ADDS), "tests/input.txt")
    assert (code, out) == (0, "14\n") and "has no answer" in err
    folder({"mine.in": "7 7\n", "mine.out": "15\n"}, "other")
    folder({"input.txt": "7 7\n", "output.txt": "stale\n"}, "other")
    assert cli("run", given, program(ADDS), "other/input.txt").code == 0
    assert "has no answer" in cli("check", given, "other/mine.in", "other/mine.out").err


PACKAGE = pair("data/secret/1", "1 2\n", "3\n")
REFUSED = [
    (FIRST | {"2.out": "11\n"}, "2.out: this answer has no input"),
    (FIRST | {"input2.txt": "5 6\n"}, "input2.txt: this input has no answer"),
    (FIRST | {"2.inn": "5 6\n", "2.out": "11\n"}, "2.out: this answer has no input"),
    (FIRST | {"test2.txt": "5 6\n"}, "test2.txt: this looks like a test"),
    (FIRST | {"q2.txt": "", "a2.txt": ""}, "a2.txt: this looks like a test"),
    (FIRST | {"2.inn": "", "2.otu": ""}, "2.inn: this looks like a test"),
    (FIRST | {"big.txt": "", "big_sol.txt": ""}, "big.txt: this looks like a test"),
    (FIRST | {"cases/big.txt": "", "solutions/big.txt": ""}, "big.txt: this looks like a test"),
    (FIRST | {"task.txt": "Add them.", "task.sol": "Use +."}, "task.txt: this may be a test or not"),
    (FIRST | {"test.in": "", "out.txt": ""}, "test.in: this input has no answer"),
    (FIRST | {"checker.py": "import subprocess"}, "checker.py: this may be the problem's checker"),
    (FIRST | {"sum_checker.py": "a, b, c = map(open, sys.argv[1:])"}, "sum_checker.py: this may be"),
    (FIRST | {"checker.sh": "cmp $2 $3"}, "checker.sh: this may be the problem's checker"),
    (FIRST | {"checker": "#!/bin/sh"}, "checker: this may be the problem's checker"),
    (FIRST | {"check.jar": "PK"}, "check.jar: this may be the problem's checker"),
    (FIRST | {"checker/main.py": ""}, "main.py: this may be the problem's checker"),
    (FIRST | {"config.json": '{"time":1000}'}, "config.json: these are another judge's settings"),
    (FIRST | {"problem.conf": "interaction_mode on"}, "is interactive; give its interactor"),
    (two_tests("A.in|A.out|B.in|B.out") | {"A.py": ""}, "several problems (A, B)"),
    (two_tests("a1.in|a1.out|b1.in|b1.out") | {"a.py": ""}, "several problems (a, b)"),
    (two_tests("max/1.in|max/1.out|sum/1.in|sum/1.out"), "several problems (max, sum)"),
    (two_tests("A/1.in|A/1.out|B/1.in|B/1.out") | {"A/problem.yaml": ""}, "several problems (A, B)"),
    (pair("A/1", "1 2", "3") | {"B/B.py": ""}, "several problems (A, B)"),
    (two_tests("sum1.in|sum1.out|prod1.in|prod1.out"), "several problems (prod, sum)"),
    (two_tests("j1.1.in|j1.1.out|j2.1.in|j2.1.out"), "several problems (j1, j2)"),
    (two_tests("A.in|A.out|B.in|B.out"), "several problems (A, B)"),
    (FIRST | {"secret.tar.gz": "x"}, "secret.tar.gz: this may hold further tests"),
    (FIRST | {"secret.7z": "x"}, "secret.7z: this may hold further tests"),
    (FIRST | pair("attachments/2", "5 6", "11"), "attachments/2.in: this may be a test"),
    (FIRST | {"1.ans": "4\n"}, "1.in: this input has two answers that differ"),
    (FIRST | {"2.in.gz": "", "2.out.gz": ""}, "2.in.gz: this looks like a test, but is not plain"),
    (FIRST | {"2.in": "version https://git-lfs.x/\n", "2.out": "1"}, "2.in: this only points to"),
    (two_tests("01|01.a|02|02.b"), "02: this looks like a test"),
    (two_tests("small.in|small.out|input.txt|output.txt"), "input.txt: this may be a test"),
    ({"one.q": "1", "one.r": "1", "a.py": ""}, "it holds one.q, one.r. An input and its answer need"),
    ({"1.in": "1", "1.rez": "1"}, "it holds 1.in, 1.rez. An input and its answer need"),
    ({"1.in": "1\n", "1.out": "홀수\n".encode("cp949")}, "1.out: this answer is not UTF-8"),
    ({"1.in": "1\n", "1.out": "3\n".encode("utf-16-le")}, "1.out: this answer is not UTF-8"),
    ({"1.in": "1\n", "1.out": "\n"}, "every answer is empty"),
    (FIRST | {"problem.yaml": "validator_flags: float_tolerance 1e6"}, "float_tolerance is 1e+06"),
    (FIRST | {"problem.yaml": "validator_flags: float_relative_tolerance 1"}, "accept 0 for any"),
    (FIRST | {"problem.yaml": "checker: 1e6"}, "problem.yaml: checker is wrong: a tolerance"),
    (FIRST | {"problem.yaml": "checker: gone.py"}, '"gone.py" is not exact, tokens, a number or'),
    (FIRST | {"problem.yaml": "files: a/b"}, "problem.yaml: files is wrong"),
    (FIRST | {"checker.py": ""}, "give --checker tests/checker.py"),
    ({"1.in": "9\n", "1.out": "", "checker.py": ""}, "give --checker tests/checker.py"),
    (FIRST | {"tools/judge.py": "open(sys.argv[2])"}, "judge.py: this may be the problem's checker"),
    (FIRST | {"spj": ELF}, "spj: this may be the problem's checker"),
    (PACKAGE | {"check.cpp": "fopen(argv[2])"}, "check.cpp: this may be the problem's checker"),
    (FIRST | {"interactor.cpp": ""}, "interactor.cpp: this may be the problem's interactor"),
    (FIRST | {"init.yml": "checker: {name: bridged}\n"}, "init.yml: these are DMOJ's settings"),
    (FIRST | {"task.yaml": "name: sum"}, "task.yaml: these are CMS's settings"),
    (FIRST | {"problem.conf": "n_tests 1"}, "problem.conf: these are UOJ's settings"),
    (FIRST | {"info.toml": "title = 'A'"}, "info.toml: these are Library Checker's settings"),
    (FIRST | {"config.yaml": "filename: sum"}, "config.yaml: these are Hydro's settings"),
    (FIRST | {"config.yaml": "type: interactive"}, "config.yaml: this problem is interactive"),
    (PACKAGE | {"data/secret/old.ans": "1"}, "old.ans: this answer has no input"),
    (PACKAGE | pair("data/hidden/1", "1", "1"), "hidden/1.in: this test lies outside data/sample"),
    (PACKAGE | pair("more/1", "1", "1"), "more/1.in: this test lies outside data/sample"),
    (two_tests("A/1.in|A/1.out|B/1.in|B/1.out"), "several problems (A, B); give one, such as tests/A"),
    (two_tests("1000/1.in|1000/1.out|1001/1.in|1001/1.out"), "several problems (1000, 1001)"),
    (two_tests("day1/A/input.txt|day1/A/output.txt|day1/B/input.txt|day1/B/output.txt"), "(A, B)"),
    (two_tests("in/sum/1|out/sum/1|in/max_flow/1|out/max_flow/1"), "(max_flow, sum)"),
    (two_tests("A1.in|A1.out|B1.in|B1.out"), "several problems (A, B)"),
    (two_tests("sum.in.1|sum.out.1|tree.in.1|tree.out.1"), "several problems (sum, tree)"),
    (two_tests("x.in|x.out|y.in|y.out") | {"x.cpp": "", "y.cpp": ""}, "several problems (x, y)"),
]  # fmt: skip


@pytest.mark.parametrize(("files", "said"), REFUSED, ids=range(len(REFUSED)))
def test_what_is_refused_by_name(cli, folder, program, files, said):
    code, out, err = cli("judge", folder(files), program(THREE, "mine.py"))
    assert (code, out) == (2, "") and said in err


def test_a_zip_with_further_tests_is_refused(cli, folder, program, tmp_path):
    given = folder(FIRST)
    write_zip(tmp_path / given / "more.zip", pair("secret/1", "5 6\n", "11\n"))
    assert "more.zip: this holds a test" in cli("judge", given, program(THREE)).err


def test_an_archive_beside_its_own_folder_is_harmless(judged, folder, program):
    given = folder(pair("secret/1", "1 2", "3") | {"secret.tar.gz": "x"})
    assert judged(given, program(ADDS))["verdict"] == "AC"


def test_a_checker_above_the_tests_is_refused(cli, folder, program):
    folder(pair("tests/1", "1 2", "3") | {"checker.py": ""}, "sum")
    assert "--checker sum/checker.py" in cli("judge", "sum/tests", program(ADDS)).err
    folder(two_tests("A/1.in|A/1.out|B/1.in|B/1.out") | {"checker.py": ""}, "round")
    assert "--checker round/checker.py" in cli("judge", "round", program(ADDS, "A.py")).err


@pytest.mark.parametrize(
    ("one", "other", "name"), [("1", "2", "sol1"), ("A", "B", "sum_of_a_list")]
)
def test_a_word_by_chance_names_no_problem(cli, folder, program, one, other, name):
    given = folder(pair(f"{one}/x", "1 2", "3") | pair(f"{other}/y", "5 6", "11"))
    assert "several problems" in cli("judge", given, program(THREE, f"{name}.py")).err


def test_no_program_takes_one_group_of_its_tests(cli, folder, program):
    given = folder(FIRST | pair("positive/1", "1 2", "3") | pair("negative/1", "-1 -2", "-3"))
    assert "put a problem.yaml" in cli("judge", given, program(THREE, "positive.py")).err


def test_what_a_packages_tools_keep_is_harmless(judged, package, program):
    given = package({"metadata.json": '{"time_limit": 5}'} | pair("found/sums-1", "1", "1"))
    assert judged(given, program(ADDS))["verdict"] == "AC"


def test_a_checker_stands_in_for_a_script_on_domjudges_server(judged, package, program):
    given = package({"domjudge-problem.ini": "special_compare='float'"})
    assert (
        judged(given, program("print(sum(map(float, input().split())))"), "--checker", "1e-6")[
            "verdict"
        ]
        == "AC"
    )


def test_a_part_of_another_judges_problem_is_refused(cli, folder, program):
    folder(pair("tests/1", "1 2", "3") | {"init.yml": ""}, "sum")
    assert "a part of the package" in cli("judge", "sum/tests", program(ADDS)).err


def test_another_judges_settings_yield_to_both_options(cli, judged, folder, program):
    call = folder(FIRST | {"init.yml": "checker: floats"}), program(ADDS), "--checker", "1e-6"
    assert cli("judge", *call).code == 2
    result = judged(*call, "--time-limit", 2)
    assert result["verdict"] == "AC" and "init.yml were not read" in result["notes"][0]


@pytest.mark.parametrize("names", ["A/1 B/1", "A-sum/test/1 B-times/test/1", "A1 B1", "A/data/secret/1 B/data/secret/1"])  # fmt: skip
def test_a_program_takes_the_problem_that_it_is_named_for(cli, judged, folder, program, names):
    adding, multiplying = names.split()
    given = folder(pair(adding, "2 3\n", "5\n") | pair(multiplying, "2 3\n", "6\n"))
    result = judged(given, program(MULTIPLIES, "b.py"))
    assert (result["verdict"], result["cases"]) == ("AC", 1)
    assert "holds several problems, and B" in " ".join(result["notes"])
    assert judged(given, program(MULTIPLIES, "a.py"))["expected"] == "5\n"
    assert "several problems" in cli("grade", given, program(ADDS, "a.py")).err


def test_a_problem_of_a_contest_keeps_its_own_settings(judged, folder, program):
    files = two_tests("A/1.in|A/1.out|B/1.in|B/1.out") | {"A/checker.py": "", "A/2.out": ""}
    given = folder(files | {"B/main.py": "print('11.0')", "B/problem.yaml": "checker: 1e-6"})
    assert judged(given, "tests/B/main.py")["verdict"] == "AC"


def test_a_problem_yaml_says_that_folders_are_one_problem(judged, folder, program):
    files = two_tests("trees/1.in|trees/1.out|lines/1.in|lines/1.out") | {"problem.yaml": ""}
    assert judged(folder(files), program(ADDS))["cases"] == 2


@pytest.mark.parametrize(
    ("given", "answer", "read"),
    [
        ("1 2\r\n\x1a", "4\r\n\x1a", "4"),
        ("1 2\r\r\n\x1a\r\n", "4\x1a", "4"),
        ("1\r2\r", "4\r", "4"),
        ("a" * 5000 + "\r\n" + "b" * 5000, "10001\n", "10001"),
    ],
    ids=range(4),
)
def test_line_ends_and_end_marks_change_no_verdict(judged, folder, program, given, answer, read):
    source = (
        f"n = len(text := open(0, 'rb').read())\nassert n == {read} and 13 not in text\nprint(n)"
    )
    assert judged(folder(pair("1", given, answer)), program(source))["verdict"] == "AC"


def test_the_names_in_a_zip_from_a_mac(judged, program, tmp_path):
    archive = write_zip(tmp_path / "mac.zip", pair("sum/......", "5 6\n", "11\n"))
    archive.write_bytes(archive.read_bytes().replace(b"......", "예제".encode()))
    assert "예제" not in zipfile.ZipFile(archive).namelist()[0]
    assert judged(archive, program(THREE))["file"].endswith("mac.zip/sum/예제.in")


SOLUTIONS = {"submissions/accepted/a_wrong.py": "print(4)", "submissions/accepted/right.py": ADDS}


@pytest.mark.parametrize("place", ["", "data/secret/"])
def test_an_accepted_solution_gives_a_missing_answer(judged, folder, program, place):
    files = pair(f"{place}1", "1 2\n", "3\n") | {f"{place}2.in": "5 6\n", ".timelimit": "5"}
    result = judged(folder(files | SOLUTIONS), program(THREE))
    assert (result["verdict"], result["expected"]) == ("WA", "11\n")
    assert "1 input had no answer, and got one from tests/submissions/" in result["notes"][0]


def test_the_same_for_an_input_of_the_users(cli, judged, package, program, tmp_path):
    given = package({"submissions/accepted/right.py": ADDS})
    write_files(tmp_path, {"mine.in": "5 6\n", "invalid.in": "x"})
    assert judged(given, program(THREE), "--tests", "mine.in")["expected"] == "11\n"
    assert cli("check", given, "mine.in", "-", stdin="11").out.startswith("correct\nnote: 1 input")
    code, _, err = cli("run", given, program(THREE), "-", stdin="5 6")
    assert code == 1 and 'expected "11"' in err and "only if the input is a valid one" in err
    code, _, err = cli("run", given, program(THREE), "invalid.in")
    assert code == 0 and "not checked" in err and "gives none: it ended with exit code 1" in err


def test_a_solution_that_fails_gives_no_answer(cli, package, program):
    given = package({"submissions/accepted/a.py": "print(4)", "data/secret/2.in": "5 6\n"})
    said = cli("judge", given, program(ADDS)).err
    assert "2.in: this input has no answer" in said and "it fails on sums/data/sample/1.in" in said
