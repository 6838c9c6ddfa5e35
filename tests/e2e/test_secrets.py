"""No student gets a secret test: not in the feedback, and not from inside the sandbox."""

import json
import os
import sys
import zipfile
from pathlib import Path

import pytest
from classes import SAMPLE_ONLY, WRONG
from packages import ADDS, NEWER, pair, write_files, write_zip
from support import linux_only, needs

from pickorder.grading import student_report
from pickorder.judging.building.languages import ANY_PATTERNS
from pickorder.judging.diagnosis import crash_kinds
from pickorder.judging.running.judged_run import judge_run
from pickorder.judging.system import sandbox
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.runs import Run
from pickorder.judging.tasks.task import CaseData

pytestmark = [linux_only, needs("bwrap"), pytest.mark.usefixtures("one_core")]
as_root = pytest.mark.skipif(sys.platform != "linux" or os.geteuid(), reason="it takes root")
SECRET = {"data/secret/big.in": None, "data/secret/big.ans": None}
SECRET |= pair("data/secret/tricky", "7193 8217\n", "15410\n")
WORDS = "7193", "8217", "15410", "tricky"
ECHO = "import os, sys\na, b = input().split()\nif a == '1': exit(print(3))\n"
ECHOES = {
    "output": "print(a, b)",
    "prompt": "print('The sum is:', a)",
    "stderr": "print(a, b, file=sys.stderr)",
    "exception": "raise ValueError(a)",
    "class": "raise type(f'E{a}Error', (Exception,), {})()",
    "module": "__import__('m' + a)",
    "exit": "exit(a)",
    "file": "open(a, 'w').write(b)",
    "missing": "open(a + '.txt')",
    "trace": "exit(f'Traceback (most recent call last):\\n  File \"{a}.py\", line {b}\\n{a}: x')",
    "flood": "while True: print(a * 999)",
    "memory": "print(a, file=sys.stderr); x = b'x' * 2**30",
    "slow": "print(a, flush=True)\nwhile True: pass",
}
C_ECHO = '#include <stdio.h>\nint t[9];\nint main() { int a, b; scanf("%d%d", &a, &b);\nif (a > 1) a = t[a * b];\nprintf("%d", a + b); }'
JAVA_ECHO = """public class A { public static void main(String[] x) {
    int a = new java.util.Scanner(System.in).nextInt();
    if (a > 1) x[a] = "";
    System.out.println(3); } }"""
VALIDATOR = """import sys
given, answer, folder = open(sys.argv[1]).read(), open(sys.argv[2]).read(), sys.argv[3]
open(folder + "judgemessage.txt", "w").write(given)
open(folder + "teammessage.txt", "w").write("think of large numbers")
print(answer, file=sys.stderr)
exit(42 if sys.stdin.read().split() == answer.split() else 43)
"""


def validated(source=VALIDATOR):
    return {"problem.yaml": NEWER, "output_validator/check.py": source}


def handed_out(folder):
    texts = {
        str(f.relative_to(folder)): f.read_text()
        for f in folder.rglob("*.*")
        if f.is_file() and f.suffix != ".zip"
    }
    for file in folder.glob("*.zip"):
        with zipfile.ZipFile(file) as archive:
            texts |= {name: archive.read(name).decode() for name in archive.namelist()}
    return {name: text for name, text in texts.items() if not name.startswith(".")}  # fmt: skip


def leaks(folder):
    return [(n, w) for n, text in handed_out(folder).items() for w in WORDS if w in n + text]


@needs("gcc", "javac")
def test_a_program_that_echoes_its_input_in_every_way(students, package, tmp_path):
    sources = {f"{name}.py": ECHO + deed for name, deed in ECHOES.items()}
    sources |= {"c.c": C_ECHO, "A.java": JAVA_ECHO}
    files = {
        f"{name[:-2]}_{at}_assignsubmission_file/{name}": sources[name]
        for at, name in enumerate(sources)
    }
    words = "--save", "back", "--time-limit", 1, "--memory-limit", 300
    rows = students(files, *words, problems=package(SECRET, "echo"))
    assert not leaks(tmp_path / "back") and {len(row["saved"]) for row in rows.values()} == {2}
    reports = {row["echo_file"]: Path(row["saved"][0]).read_text() for row in rows.values()}
    assert "ended with ValueError\n  at exception.py, line 4:" in reports["exception.py"]
    assert "ArrayIndexOutOfBoundsException\n  at A.java, line 3:" in reports["A.java"]
    assert "an index is out of range\n  at c.c, line 4:" in reports["c.c"]
    assert "at slow.py, line 5:" in reports["slow.py"] and "TLE" in reports["slow.py"]
    assert "secret  failed   0 of 90" in reports["output.py"]
    rows = students({}, *words, "--show-tests", problems="echo")
    assert all(Path(row["saved"][2]).read_text() == "7193 8217\n" for row in rows.values())
    students({}, *words, problems="echo")
    assert not leaks(tmp_path / "back")


def test_only_the_teams_message_is_handed_out(students, package, tmp_path):
    given = package(SECRET | validated(), "own")
    rows = students({"ann/a.py": SAMPLE_ONLY, "bo/a.py": WRONG}, "--save", "back", problems=given)
    texts = handed_out(tmp_path / "back")
    assert "think of large numbers" in texts["ann/report.txt"] and not leaks(tmp_path / "back")
    assert texts["bo/own.in"] == "1 2\n" and len(rows["ann"]["saved"]) == 2


def test_with_no_samples_the_notes_and_a_lone_programs_report_keep_secrets(
    students, cli, folder, tmp_path
):
    given = folder(pair("tricky", "7193 8217\n", "15410\n"), "plain")
    files = {"ann/a.py": ADDS, "ann/b.py": "print(input())", "ann/products.py": WRONG}
    students(files, "--save", "back", problems=f"{given},products")
    assert "b.py" in handed_out(tmp_path / "back")["ann/report.txt"]
    out = cli("grade", given, "class/ann/b.py", "--save", "back").out
    assert "7193" in out and "class/ann/b.py/report.txt" in handed_out(tmp_path / "back")
    assert not leaks(tmp_path / "back")


def test_a_folder_that_is_no_longer_a_students_keeps_no_secret(students, package, tmp_path):
    given = package(SECRET, "own")
    students({"ann/a.py": SAMPLE_ONLY}, "--save", "back", "--show-tests", problems=given)
    assert leaks(tmp_path / "back")
    (tmp_path / "class/ann").rename("class/anna")
    students({}, "--save", "back", problems=given)
    assert not leaks(tmp_path / "back")


@pytest.mark.parametrize(
    ("said", "kind"),
    [
        ("a.c:3:4: runtime error: index 7193 out of bounds for type 'int [9]'", "an index is out of range"),
        ("a.c:3:4: runtime error: signed integer overflow: 7193 * 8217 cannot be represented in type 'int'", "a number overflows"),
        ("a.c:3:4: runtime error: division by zero", "a division or a remainder by 0"),
        ("==1==ERROR: AddressSanitizer: heap-buffer-overflow on 0x7193", "an index is out of range"),
        ("==1==ERROR: AddressSanitizer: stack-overflow on 0x7193", "the stack overflows"),
        ("==1==ERROR: AddressSanitizer: heap-use-after-free on 0x7193", "no longer valid"),
        ("a: a.c:3: main: Assertion `7193' failed.", "an assertion is false"),
        ("terminate called after throwing an instance of 'E7193'", "an exception is not caught"),
        ("panic: runtime error: index out of range [7193]\ngoroutine 1", "an index is out of range"),
    ],
)  # fmt: skip
def test_the_kind_of_a_crash_has_none_of_its_values(said, kind):
    judged = judge_run(
        None,
        CaseData(b"", b""),
        Run(stderr=said.encode(), exit_code=1),
        Limits(1, 99),
        ANY_PATTERNS,
    )
    assert kind in crash_kinds.of(judged, None) and "7193" not in crash_kinds.of(judged, None)


def test_a_large_test_is_not_copied(students, package, monkeypatch):
    monkeypatch.setattr(student_report, "LARGEST_TEST", 10)
    rows = students(
        {"ann/a.py": SAMPLE_ONLY, "bo/a.py": WRONG}, "--save", "b", "--show-tests", problems="sums"
    )
    assert [len(row["saved"]) for row in rows.values()] == [2, 4]
    assert "too large to hand out" in Path(rows["ann"]["saved"][0]).read_text()


def reads(path):
    return f"import os\ntry: os.listdir({str(path)!r})[0] if os.path.isdir({str(path)!r}) else open({str(path)!r}).read()[0]\nexcept (OSError, IndexError): exit(1)\n{ADDS}"


def test_the_sandbox_shows_no_path_of_the_call_even_in_a_system_folder(
    students, tmp_path, monkeypatch, tmp_path_factory
):
    elsewhere = write_files(
        tmp_path_factory.mktemp("system"),
        {"tool.txt": "x", "out/m.csv": "x", "out/m-earlier-1.csv": "x"},
    )
    for one in elsewhere, tmp_path.parent:
        one.chmod(0o755)
    tmp_path.chmod(0o755)
    monkeypatch.setattr(sandbox, "SYSTEM", f"{sandbox.SYSTEM} {tmp_path.parent}")
    (tmp_path / "exam.txt").write_text("x")
    paths = {
        "tool": elsewhere / "tool.txt",
        "table": elsewhere / "out/m.csv",
        "copy": elsewhere / "out/m-earlier-1.csv",
    }
    paths |= {
        "beside": tmp_path / "exam.txt",
        "answer": tmp_path / "sums/data/secret/big.ans",
        "etc": "/etc/passwd",
        "doc": "/usr/share/doc",
    }
    files = {f"{name}/a.py": reads(path) for name, path in paths.items()}
    rows = students(files, "--csv", elsewhere / "out/m.csv", problems="sums")
    assert [name for name, row in rows.items() if row["sums"] == "AC"] == ["tool"]


@as_root
def test_no_program_has_roots_rights(
    students, cli, package, tmp_path, monkeypatch, tmp_path_factory
):
    system = write_files(tmp_path_factory.mktemp("system"), {"open": "x", "closed": "x"})
    system.chmod(0o755)
    (system / "closed").chmod(0o640)
    monkeypatch.setattr(sandbox, "SYSTEM", f"{sandbox.SYSTEM} {system}")
    files = {f"{name}/a.py": reads(system / name) for name in ("closed", "open")}
    assert [row["sums"] for row in students(files, problems="sums").values()] == ["RE", "AC"]


@as_root
def test_a_python_that_only_root_may_read_is_named(cli, package, tmp_path, monkeypatch):
    write_files(tmp_path, {"class/ann.py": ADDS, "env/lib/a": ""})
    (tmp_path / "env/lib").chmod(0o700)
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "env"))
    code, _, err = cli("grade", package(), "class", "--students")
    assert code == 2 and f"chmod -R o+rX {tmp_path}/env" in err


@needs("gcc")
@pytest.mark.parametrize("is_zip", [False, True])
def test_files_that_only_their_owner_may_read_are_still_judged(cli, package, tmp_path, is_zip):
    usual = os.umask(0o077)
    try:
        given = package(validated() | pair("data/secret/dos", "1 1\r\n", "2\r\n"))
        if is_zip:
            files = {str(f.relative_to(given)): f.read_bytes() for f in Path(given).rglob("*.*")}
            given = write_zip(tmp_path / "sums.zip", files)
        source = '#include <stdio.h>\nint main() { int a, b; scanf("%d%d", &a, &b); printf("%d", a + b); }'
        write_files(tmp_path / "class", {"ann/a.c": source, "bo/a.py": ADDS})
        for options in [], ["--students"]:
            code, out, _ = cli("grade", given, "class", "--json", *options)
            assert code == 0, out
    finally:
        os.umask(usual)


@pytest.mark.parametrize("part", ["validator", "script", "solution"])
def test_a_packages_own_programs_have_a_sandbox(students, package, tmp_path, part):
    (marks := tmp_path / "marks.txt").write_text("mine")
    marks.chmod(0o666)
    deed = f"import os\nif os.path.exists({str(marks)!r}): open({str(marks)!r}, 'w')\n"
    script = {"output_validator/run": f'#!/bin/sh\nexec python3 check.py "$@" # {tmp_path}'}
    changes = {
        "validator": validated(deed + VALIDATOR),
        "script": validated(deed + VALIDATOR)
        | script
        | {"output_validator/build": f"echo >{marks}; true"},
        "solution": {
            "submissions/accepted/a.py": deed + ADDS,
            "data/secret/big.ans": None,
            ".timelimit": None,
        },
    }
    given = package(changes[part], "own")
    for options, left in ([], "mine"), (["--no-sandbox"], ""):
        assert students({"ann/a.py": ADDS}, *options, problems=given)["ann"]["total"] == 100
        assert marks.read_text() == left


def test_a_checker_outside_the_package_has_its_neighbours(cli, folder, tmp_path):
    given = folder(pair("1", "1 2\n", "3\n"))
    check = "import sys, rule\nexit(int(open(sys.argv[2]).read()) < rule.LEAST)"
    write_files(tmp_path, {"tools/check.py": check, "a.py": WRONG})
    for least, verdict in (1, "WA"), (0, "AC"):
        (tmp_path / "tools/rule.py").write_text(f"LEAST = {least}")
        out = cli("grade", given, "a.py", "--json", "--checker", "tools/check.py").out
        assert json.loads(out)["verdict"] == verdict, out


@pytest.mark.parametrize(
    ("said", "cure"),
    [("loopback: Failed RTM_NEWADDR: Operation not permitted", "/etc/apparmor.d/bwrap"), ("No permissions to create a new namespace", "user namespaces")],
)  # fmt: skip
def test_a_bubblewrap_that_is_there_needs_no_install(
    cli, package, tmp_path, monkeypatch, said, cure
):
    write_files(
        tmp_path, {"bwrap": f"#!/bin/sh\necho 'bwrap: {said}' >&2; exit 1", "class/a.py": ADDS}
    )
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    code, _, err = cli("grade", package(), "class", "--students")
    assert code == 2 and cure in err and said in err and "install" not in err
