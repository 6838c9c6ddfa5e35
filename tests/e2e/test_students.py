"""Which program counts for which problem, what it earns, and the table of students."""

import shutil
from dataclasses import replace

import pytest
from classes import MULTIPLIES, RIGHT, SAMPLE_ONLY, WRONG, in_folder, marks, table_in, zipped
from packages import ADDS, pair, write_files, write_zip
from support import ROOT, linux_only, needs, right_unless

from pickorder import problems
from pickorder.grading import choosing, screen, tables
from pickorder.grading.downloads.hand_ins import Student
from pickorder.grading.matching.match_problem import task_named
from pickorder.grading.student_rows import ProblemMark, StudentRow
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.built_in import BuiltInTask
from pickorder.judging.verdict import Verdict

pytestmark = [linux_only, needs("bwrap")]
only_marks = pytest.mark.usefixtures("only_marks")
NONE, OPEN = (None, 0, None), (None, None, None)

C_MAIN = '#include "Add.h"\nint main() { return add(); }'
C_ADD = '#include <stdio.h>\nint add() { int a, b; scanf("%d %d", &a, &b); return !printf("%d", a + b); }'
CIRCLE = {
    "lib/a.h": '#pragma once\n#include "lib/b.h"\nstruct once { int a; };',
    "lib/b.h": '#pragma once\n#include "lib/a.h"\nint add();',
}
JAVA_MAIN = "public class Main { public static void main(String[] a) { Adder.go(); } }"
JAVA_ADDER = """\ufeffpublic class Adder {
    public static void main(String[] a) { }
    static void go() {
        java.util.Scanner in = new java.util.Scanner(System.in);
        System.out.println(in.nextInt() + in.nextInt());
    }
}"""
GO_ADD = (
    'package main\nimport "fmt"\nfunc add() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a+b) }'
)
JS_ADD = "console.log(eval(require('fs').readFileSync(0, 'utf8').replace(' ', '+')))"
RUST_ADD = """pub fn go() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    println!("{}", line.split_whitespace().map(|w| w.parse::<i32>().unwrap()).sum::<i32>());
}"""


@pytest.mark.parametrize(
    ("path", "named"),
    [
        ("Prizes.java", "prizes"),
        ("hw3PrizeSolver_v2.py", "prizes"),
        ("ARTUR.cpp", "sticks"),
        ("sticks.zip/src/main.cpp", "sticks"),
        ("prizes/sticks.py", "sticks"),
        ("prizes_and_sticks/main.py", None),
        ("surprizes.py", None),
        ("cards.py", None),
        pytest.param("a_" * 30_000 + "prizes", "prizes", id="long"),
    ],
)
def test_the_problem_by_a_name(path, named):
    tasks = [BuiltInTask(problems.find(name)) for name in ("prizes", "sticks")]
    task = task_named(reversed(path.split("/")), tasks, "Ann")
    assert (task and task.name) == named
    assert task_named(["artur"], tasks, "Artur Nowak") is None


@only_marks
def test_the_problem_by_the_samples_or_as_the_one_left(students):
    rows = students(
        in_folder("named", {"sums.py": MULTIPLIES, "products.py.txt": MULTIPLIES})
        | in_folder("samples", {"a.py": MULTIPLIES, "b.zip": zipped({"main.py": SAMPLE_ONLY})})
        | in_folder("left", {"a.py": ADDS, "b.py": "print("})
        | in_folder("several", {"a.py": WRONG, "b.py": "print("})
        | in_folder("spare", RIGHT | {"gen.py": WRONG})
        | in_folder("paper", {"essay.pdf": "", "sums.py": " "})
        | in_folder("packed", {"a.rar": "", "sums.py": ADDS})
    )
    assert {name: marks(row) for name, row in rows.items()} == {
        "named": [("WA", 0, "sums.py"), ("AC", 100, "products.py.txt")],
        "samples": [("WA", 10, "b.zip/main.py"), ("AC", 100, "a.py")],
        "left": [("AC", 100, "a.py"), ("CE", 0, "b.py")],
        "several": [("WA", 0, "a.py")] * 2,
        "spare": [("AC", 100, "sums.py"), ("AC", 100, "products.py")],
        "paper": [OPEN, OPEN],
        "packed": [("AC", 100, "sums.py"), OPEN],
    }
    assert [rows[name]["total"] for name in ("samples", "paper", "packed")] == [110, None, None]
    assert rows["paper"]["notes"] == "no program; sent sums.py (empty), essay.pdf"
    assert "products: took b.py, which passed no samples" in rows["left"]["notes"]
    said = 'gen.py fits no problem (as sums, WA: on sample/1.in, line 1: expected "3"'
    assert said in rows["spare"]["notes"] and "a.rar" in rows["packed"]["notes"]
    assert "b.py fits no problem (CE: Sy" in rows["several"]["notes"]
    assert rows["named"]["notes"] == "" and students.code == 1


@only_marks
def test_no_rule_of_thumb_hides_a_right_program(students):
    checks = "import {}\nif __name__ == '__main__': print('fine')"
    rows = students(
        in_folder("imported", {"a.py": ADDS, "products.py": MULTIPLIES})
        | in_folder("imported", {"b.py": checks.format("a"), "test_products.py": checks.format("products")})
        | in_folder("one zip", {"sums.zip": zipped({"a.py": ADDS, "b.py": MULTIPLIES})})
        | in_folder("tools", {"a.py": "import setup", "setup.py": ADDS, "out/b.py": MULTIPLIES, "dist/a.py": ADDS})
        | in_folder("folders", {"sums/a.py": WRONG, "products/a.py": WRONG, "build/x.py": "("})
        | in_folder("typo", {"gen.py": "print(1)", "main.py": "print(", "products.py": MULTIPLIES})
        | in_folder("unread", {"sums.py": ADDS, "gen.py": WRONG, "products.rar": ""})
    )  # fmt: skip
    assert {name: marks(row) for name, row in rows.items()} == {
        "imported": [("AC", 100, "a.py"), ("AC", 100, "products.py")],
        "one zip": [("AC", 100, "sums.zip/a.py"), ("AC", 100, "sums.zip/b.py")],
        "tools": [("AC", 100, "a.py"), ("AC", 100, "out/b.py")],
        "folders": [("WA", 0, "sums/a.py"), ("WA", 0, "products/a.py")],
        "typo": [("CE", 0, "main.py"), ("AC", 100, "products.py")],
        "unread": [("AC", 100, "sums.py"), ("WA", None, "gen.py")],
    }
    assert rows["tools"]["notes"] == rows["folders"]["notes"] == ""


@only_marks
def test_a_try_on_the_samples_is_never_taken_for_the_mark(students, tmp_path):
    tests = pair("data/secret/a/1", "0 0", "0") | pair("data/secret/b/1", "1 2", "3")
    write_files(tmp_path / "tiny", tests | {".timelimit": "5"})
    rows = students({"ann/a.py": SAMPLE_ONLY, "ann/gen.py": "1 / 0"}, problems="tiny")
    assert marks(rows["ann"], ["tiny"]) == [("WA", 50, "a.py")]


@only_marks
def test_the_samples_of_our_own_problems_tell_them_apart(students, edge_cases_only):
    sources = {name: (ROOT / f"tests/catalogue/{name}.py").read_text() for name in problems.ALIASES}
    files = {f"ann/{at}.py": source for at, source in enumerate(sources.values())}
    row = students(files | {"ann/3.py": ADDS}, "--seed", 1, problems="sticks,sums,prize,cards")[
        "ann"
    ]
    assert [file for *_, file in marks(row, [*sources, "sums"])] == ["0.py", "1.py", "2.py", "3.py"]
    assert students.code == 0


@only_marks
def test_of_several_candidates_the_one_that_earns_most_counts(students, monkeypatch):
    monkeypatch.setattr(choosing, "MOST_PROGRAMS", 3)
    rows = students(
        in_folder("ann", {"sums.py": WRONG, "sums_final.py": ADDS, "old.py": SAMPLE_ONLY})
        | in_folder("bo", {"sums2.py": WRONG, "sums.py": WRONG + "#", "sum.py": "print("})
        | in_folder("cy", {f"{n}.py": WRONG for n in range(3)} | {"deep/er/sums.py": ADDS}),
        problems="sums",
    )
    files = [row["sums_file"] for row in rows.values()]
    assert files == ["sums_final.py", "sums.py", "deep/er/sums.py"]
    assert "took sums_final.py and not sums.py" in rows["ann"]["notes"]
    assert "over 3 programs" in rows["cy"]["notes"]


@pytest.mark.parametrize(
    "files",
    [
        {
            "main.py": "import sys, lib.go",
            "lib/go.py": "from add import *",
            "add-1.py": b"# \xb1\xe8\n" + ADDS.encode(),
        },
        {"src/main.py": "from src.go import *", "src/go.py": "import add", "lib/add.py": ADDS, "old/sys.py": ""},
        {"main.py": "import é\nif __name__ == '__main__': é.go()", "e\u0301.py": f"import main\ndef go(): exec({ADDS!r})"},
        pytest.param({"main.c": C_MAIN.replace("Add", "inc\\Add"), "inc/Add.h": C_ADD}, marks=needs("gcc")),
        pytest.param({"src/main.c": C_MAIN, "inc/add.h": "int add();", "src/add.c": C_ADD}, marks=needs("gcc")),
        pytest.param({"main.c": C_MAIN, "Add.h": "int add();", "x.c": C_ADD + "// int main() {}"}, marks=needs("gcc")),
        pytest.param({"main.c": C_MAIN, "Add.h": '#include "Add.c"', "Add.c": C_ADD}, marks=needs("gcc")),
        pytest.param({"main.c": '#include "lib/a.h"\n' + C_MAIN, "Add.h": "", "lib/ADD.c": C_ADD} | CIRCLE, marks=needs("gcc")),
        pytest.param({"main.cpp": C_MAIN, "Add.h": "int add();", "ADD.CPP": C_ADD}, marks=needs("g++")),
        pytest.param({"p/Main.java": JAVA_MAIN, "out/Adder (1).java": JAVA_ADDER}, marks=needs("javac")),
        pytest.param({"main.go": "package main\nfunc main() { add() }", "x.go": GO_ADD}, marks=needs("go")),
        pytest.param({"main.js": "require('./add')", "add.js": JS_ADD}, marks=needs("node")),
        pytest.param({"main.rs": "mod add;\nfn main() { add::go() }", "add.rs": RUST_ADD}, marks=needs("rustc")),
    ],
    ids=["Python", "elsewhere", "back", "backslash", "headers", "no header", "included", "circle", "capitals", "Java", "Go", "JavaScript", "Rust"],
)  # fmt: skip
@pytest.mark.usefixtures("one_core")
def test_several_files_of_one_program(students, files):
    row = students(in_folder("ann", files | {"products.py": MULTIPLIES}))["ann"]
    assert (marks(row)[0], row["notes"]) == (("AC", 100, next(iter(files))), "")


@needs("gcc")
def test_two_programs_keep_their_own_parts_and_a_stray_source_spoils_none(students):
    parts = {"main.c": C_MAIN, "Add.h": "int add();", "Add.c": C_ADD}
    product = {"Add.c": C_ADD.replace("a + b", "a * b"), "main_old.c": "", "scanf.c": "notes"}
    broken = {"Add.c": C_ADD + "\noops"}
    files = in_folder("ann/a", parts) | in_folder("ann/b", parts | product)
    rows = students(files | in_folder("bo/sums", parts | broken), "--save", "back")
    assert marks(rows["ann"]) == [("AC", 100, "a/main.c"), ("AC", 100, "b/main.c")]
    with open(rows["bo"]["saved"][0]) as report:
        assert rows["bo"]["sums"] == "CE" and "  Add.c:3:" in report.read()


@needs("javac")
def test_two_classes_of_one_name_in_two_packages(students):
    main = JAVA_MAIN.replace("Adder.go();", "a.Adder.go(); new b.Adder();").replace("[] a", "[] x")
    adder = JAVA_ADDER.replace("\ufeff", "package a;").replace(
        "static void go", "public static void go"
    )
    files = {
        "a/Adder.java": adder.replace(" main(", " test("),
        "b/Adder.java": "package b; public class Adder {}",
    }
    assert (
        students(in_folder("ann", files | {"Main.java": main}), problems="sums")["ann"]["total"]
        == 100
    )


@needs("gcc", "pypy3")
@only_marks
def test_compile_errors_count_together_only_if_they_are_alike(students, cli, tmp_path):
    sources = {
        "a/a.c": "int main() { x; }",
        "b/a.c": "\nint main() { y; }",
        "c/a.c": "int main() {",
    }
    write_files(tmp_path / "class", sources | {"d/a.py": "print("})
    out = cli("grade", "sums", "class", "--students").out
    assert [line.split()[0] for line in out.splitlines() if line.endswith("sums, CE")] == [
        "2",
        "1",
        "1",
    ]


@only_marks
def test_right_but_slow_earns_something(students, few_cases, hurried):
    files = {
        "slow/a.py": right_unless("n > 20", "hang()"),
        "tiny/a.py": right_unless("n < 20", "exit(print(0))"),
        "stuck/a.py": "hang()",
    }

    def points(*options):
        return [row["total"] for row in students(files, *options, problems="prizes").values()]

    assert points() == [70, 0, 60]
    assert points("--points", "1,2,4.5") == [3, 0, 6.5]
    assert points("--points", "largest=1,small=8,middle=0") == [8, 0, 1]


@only_marks
def test_a_package_shares_its_points_among_its_groups(students, package):
    secret = {"data/secret/big.in": None, "data/secret/big.ans": None}
    for group, given in ("a", "0 3"), ("b", "1 5"), ("c", "2 1"):
        secret |= pair(f"data/secret/{group}/1", given, str(sum(map(int, given.split()))))
    rows = students({"ann/a.py": SAMPLE_ONLY}, problems=package(secret, "a,b"))
    assert marks(rows["ann"], ["a,b"]) == [("WA", 70, "a.py")]


def test_a_slow_run_beside_another_costs_no_points(students, few_cases, monkeypatch):
    run, schedulers = Batch.run, set()

    def crowded(batch, launch, alone=False):
        if launch.sandbox:
            schedulers.add(batch.scheduler)
        result = run(batch, launch, alone)
        is_slowed = launch.has_new_folder and launch.sandbox and not alone
        return replace(result, seconds=99, overlapped=True) if is_slowed else result

    monkeypatch.setattr(Batch, "run", crowded)
    files = {"ann/a.py": right_unless("n < 20", "exit(print(0))"), "ann/b.py": ADDS}
    assert students(files, problems="prizes,sums")["ann"]["total"] == 160
    assert len(schedulers) == 1  # or else a run that is alone for one problem has company


@only_marks
def test_a_je_leaves_the_points_empty(students, cli, monkeypatch):
    monkeypatch.setenv("CXX", "no-such-compiler")
    rows = students(
        in_folder("ann", RIGHT | {"sums.py": SAMPLE_ONLY, "sums.cpp": "int main() {}"})
        | in_folder("bo", {"a.cpp": "int main() {}"})
        | in_folder("cy", RIGHT | {"sums.cc": "int main() {}"})
    )
    assert marks(rows["ann"]) == [("JE", None, "sums.cpp"), ("AC", 100, "products.py")]
    assert marks(rows["bo"]) == [("JE", None, "a.cpp")] * 2
    assert [row["total"] for row in rows.values()] == [None, None, 200]
    assert "cannot build sums.cpp: CXX names no-such-compiler" in rows["ann"]["notes"]
    out = cli("grade", "sums,products", "class", "--students", "--csv", "m.csv").out
    assert "Left empty: 3 marks (3 JE)" in out
    assert [table_in("m.csv")[0][key] for key in ("sums", "sums_points", "total")] == ["JE", "", ""]


@only_marks
def test_the_table_and_the_commonest_failures(students, cli, tmp_path):
    sources = [ADDS, SAMPLE_ONLY, "input(); 1 / 0", SAMPLE_ONLY + "# mine", "input(); [][0]"]
    files = {f"s{at}_{at}_9_a.py": source for at, source in enumerate(sources)}
    write_zip(tmp_path / "a.zip", files | {"s9_LATE_9_9_a.pdf": ""})
    code, out, _ = cli("grade", "sums", "a.zip", "--students", "--csv", "m.csv")
    lines = (tmp_path / "m.csv").read_text(encoding="utf-8-sig").splitlines()
    assert [line.rpartition(",")[0] for line in lines[::6]] == [
        "student,id,sums,sums_points,sums_file,total,notes",
        "s9,9,,,,,sent late; no program; sent a.pdf",
    ]
    assert code == 1 and "6 students\n  sums: 2 WA, 2 RE, 1 AC, 1 not judged\n" in out
    assert [line.strip() for line in out.partition("Commonest")[2].splitlines()[1::2]] == [
        "2 students: sums, WA on secret/big.in",
        *["1 student: sums, RE on sample/1.in"] * 2,
    ]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, name) for name in ["山田\u3000太郎", "علی\u200cمحمدی", "O'Neil, Jo", "20231234"]),
        *((name, f"'{name}") for name in ["=cmd()", "-Ann", "007", "3-1", "1E5"]),
        ("a\x1b[2J\u202e", "a\\x1b[2J\\u202e"),
    ],
)
def test_a_name_stays_whole_and_stays_text(tmp_path, name, cell):
    row = StudentRow(Student(name), {"sums": ProblemMark(Verdict.AC, 1, name)}, [])
    (tmp_path / "m.csv").write_bytes(tables.as_csv([tables.of_student(row)]))
    assert [table_in(tmp_path / "m.csv")[0][key] for key in ("student", "sums_file")] == [cell] * 2
    assert not any("\x1b" in line for line, _ in screen.of_students([row]))


def test_without_a_sandbox_it_takes_an_option(students, cli, monkeypatch, launches, tmp_path):
    write_files(tmp_path / "class", in_folder("ann", RIGHT))
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name: None if name == "bwrap" else which(name))
    code, _, err = cli("grade", "sums", "class", "--students")
    assert (code, launches) == (2, []) and "apt install bubblewrap" in err and "--no-sandbox" in err
    assert students({}, "--no-sandbox")["ann"]["total"] == 200 and "No sandbox" in students.err


def test_a_program_sees_only_its_own_files(students, tmp_path):
    peeks = {
        "download": f"open({str(tmp_path / 'class/ann/sums.py')!r})",
        "answers": f"open({str(tmp_path / 'products/data/secret/big.ans')!r})",
    }
    files = {f"{name}/sums.py": f"{peek}\n{ADDS}" for name, peek in peeks.items()}
    for options, verdict in ([], "RE"), (["--no-sandbox"], "AC"):
        rows = students(files | in_folder("ann", RIGHT), *options)
        assert [rows[name]["sums"] for name in peeks] == [verdict] * 2


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("sums,prizes class", "needs --students"),
        ("sums class --points 1,2", "needs --students"),
        ("sums class --one-each", "needs --students"),
        ("sums,dice class --students", '"dice" is not one of'),
        ("prizes,prize class --students", "two columns"),
        ("sums class --students --seed 1", "means nothing for a package"),
        ("sums class --students --save class", "is the download"),
        ("sums class --students --save class/ann", "holds a student's work"),
        ("sums class --students --csv sums", "it is a folder"),
        ("sums,prizes class --students --points 1,2", "prizes has 3 groups"),
        ("prizes class --students --points small=1", "give middle, largest too"),
        ("prizes class --students --points large=1", 'no group "large"'),
        ("prizes class --students --points small=1,small=2", "twice"),
        ("prizes class --students --points small=1,2,3", "all of the groups"),
        ("prizes class --students --points=-1,2,nan", "is not like"),
    ],
)
def test_a_wrong_call_is_refused_before_any_run(students, cli, launches, tmp_path, words, said):
    write_files(tmp_path / "class", in_folder("ann", RIGHT))
    code, out, err = cli("grade", *words.split())
    assert (code, out, launches) == (2, "", []) and said in err
