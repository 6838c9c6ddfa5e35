"""Mistakes of the first week get their hint, and programs that only look like them get none."""

import shlex
import sys

import pytest
from right_programs import C
from support import RIGHT, ROOT, WRONG, marked, needs

pytestmark = [pytest.mark.usefixtures("one_core", "edge_cases_only", "no_shrinking")]
JS = (ROOT / "tests/programs/prizes.js").read_text()
WRONG_C, WRONG_PY = C.replace("[k] > s[b]", "[k] >= s[b]"), WRONG.read_text()
OPEN = '\nfreopen("input.txt", "r", stdin); // HERE\n'
TOOLS = {"c": "gcc", "cpp": "g++", "java": "javac", "js": "node", "go": "go", "py": sys.executable}


def rows(table):
    return [
        pytest.param(name, *values, id=name, marks=needs(TOOLS[name.split(".")[1]]))
        for name, values in table.items()
    ]


HINTS = {
    "prompt.py": ('\nprint(end="Enter N: ")  # HERE\n' + RIGHT, "prompt", '"Enter N:"'),
    "korean.py": ("print('학생 수를 입력하세요')  # HERE\n" + RIGHT, "prompt", "학생 수를"),
    "label.c": (C.replace("int n;", 'int n;\nprintf("n = %d\\n", 4); // HERE\n'), "prompt", '"n ="'),
    "sample.py": ("print(1, 4, 2, 3)", "unread_input", "never read standard input"),
    "never_called.js": ("function main() {" + JS + "}", "unread_input", "never read"),
    "opens.py": ("import sys\nsys.stdin = open('data/in.txt')  # HERE\n" + RIGHT, "input_file", '"data/in.txt"'),
    "opens.c": (C.replace("int n;", f"int n = 0;{OPEN}"), "input_file", '"input.txt"'),
    "windows.c": (C.replace("int n;", f"int n = 0;{OPEN}".replace("input", "C:\\\\me\\\\a")), "input_file", "a.txt"),
    "opens.js": (JS.replace('"/dev/stdin", "utf8")', '"dev/stdin", "utf8") // HERE\n'), "input_file", '"dev/stdin"'),
    "opens.java": ('class A { public static void main(String[] a) throws Exception {\nnew java.util.Scanner(new java.io.File("a.in")); // HERE\n} }', "input_file", '"a.in"'),
    "opens.go": ('package main\nimport ("fmt"; "os")\nfunc main() {\nf, _ := os.Open("in.txt") // HERE\nn := 0; fmt.Fscan(f, &n); fmt.Println(make([]int, n)[0]) }', "input_file", '"in.txt"'),
    "writes.py": ("import sys\nsys.stdout = open('output.txt', 'w')  # HERE\n" + RIGHT, "output_file", '"output.txt"'),
    "print.py": ("print 1", "python2", "brackets"),
    "raw_input.py": ("n = int(raw_input())", "python2", "raw_input is now input"),
    "cmp.py": ("x = cmp(1, 2)", "python2", "no cmp"),
    "void.c": (C.replace("int main(void) {", "int solve(void) {") + "\nvoid main() { solve(); puts(\"\"); } // HERE", "exit_code", "int main"),
    "list.py": (RIGHT.replace("*winners", "winners"), "separators", "only white space"),
    "joined.py": (RIGHT.replace("*winners", "*winners, sep=''"), "separators", "need white space"),
    "scanf_s.c": ('int main() {\nscanf_s(""); // HERE\n}', "visual_studio", "use scanf"),
    "scanf_s.cpp": ('int main() {\nscanf_s(""); // HERE\n}', "visual_studio", "use scanf"),
    "iostream.c": ("#include <iostream>\nint main() {}", "cpp_as_c", ".cpp"),
    "named_c.c": ("#include <bits/stdc++.h>\nint main() {}", "cpp_as_c", ".cpp"),
}  # fmt: skip


@pytest.mark.parametrize(("name", "source", "kind", "said"), rows(HINTS))
def test_a_hint(verdict, name, source, kind, said):
    (hint,) = verdict(source, name=name)["hints"]
    assert hint["kind"] == kind and said in hint["message"]
    assert (hint["line"], hint["source"]) == (marked(source) if "HERE" in source else (None, None))


INNOCENT = {
    "by_path.js": (JS.replace("] > s", "] >= s"),),
    "by_path.py": ("import sys; sys.stdin = open('/dev/stdin')\n" + WRONG_PY,),
    "mapped.py": ("import mmap; mmap.mmap(0, 0, prot=mmap.PROT_READ).read(); print(0)",),
    "if_there.py": ("import os, sys\nif os.path.exists('input.txt'): sys.stdin = open('input.txt')\n1 / 0",),
    "left_out.c": (WRONG_C.replace("int n;", f"\n#ifndef ONLINE_JUDGE{OPEN}#endif\nint n = *(volatile int *)0;"),),
    "comment.py": ("# open('input.txt')\n1 / 0",),
    "none.py": ("input(); best = None; print(best)",),
    "list.py": ("input(); print([4, 4, 4, 4])",),
    "negative.py": (RIGHT.replace("*winners", "*[-w for w in winners]"),),
    "own_scanf_s.c": ("#define scanf_s scanf\nint main() { scanf_s(x); }",),
    "own_xrange.py": ("xrange = range\n" + WRONG_PY,),
    "no_module.py": ("import numpyy, os\nif os.path.exists('input.txt'): open('input.txt')",),
    "words.py": ("path = [0] * N\nprint('invalid input')",),
    "debug.py": ("DEBUG = False\nif DEBUG: open('input.txt')\n1 / 0",),
    "infinite.py": ("input(); print(float('inf'))",),
    "own_cmp.py": ("import functools; functools.cmp_to_key(cmp)",),
    "exit.py": ("input(); exit(3)",),
}  # fmt: skip


@pytest.mark.parametrize(("name", "source"), rows(INNOCENT))
def test_no_hint_without_evidence(verdict, name, source):
    result = verdict(source, name=name)
    assert result["verdict"] != "AC" and result["hints"] == []


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be"])
@pytest.mark.parametrize(("name", "source"), rows({"a.py": (RIGHT,), "a.c": (C,)}))
def test_a_source_in_utf16(verdict, name, source, encoding):
    result = verdict(source.encode(encoding), name=name)
    assert (
        result["verdict"] == "CE" and f"{name} is saved as UTF-16" in result["hints"][0]["message"]
    )


@needs("gcc")
def test_a_prompt_in_a_code_page(verdict):
    source = C.replace("int n;", 'int n; printf("학생 수를 입력하세요");').encode("cp949")
    assert [hint["kind"] for hint in verdict(source, name="a.c")["hints"]] == ["prompt"]


def test_a_code_page_that_python_itself_would_refuse(verdict):
    result = verdict(("# 상품의 주인\n" + RIGHT).encode("cp949"))
    assert result["verdict"] == "AC" and "save it as UTF-8" in result["notes"][0]


@needs("clang++")
def test_gccs_header_under_another_library(cli, program, monkeypatch, tmp_path):
    program("namespace std { struct { void operator<<(int) {} } cout; }", "iostream")
    monkeypatch.setenv("CXX", shlex.join(["clang++", "-nostdinc", "-I", str(tmp_path)]))
    file = program("#include <bits/stdc++.h>\nint main() {}", "my sticks.cpp")
    out = cli("judge", "sticks", file).out
    assert out.startswith("CE") and "Apple" in out and f"pickorder judge sticks '{file}'" in out


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ([sys.executable, "absent.py"], "check the name"),
        ([sys.executable, "-m", "absent"], "check the name"),
        pytest.param(["node", "absent.js"], "check the name", marks=needs("node")),
        pytest.param(["java", "-jar", "absent.jar"], "check the name", marks=needs("java")),
        pytest.param(["java", "-cp", ".", "Mine"], "pickorder judge sticks Mine.java", marks=needs("java")),
    ],
    ids=range(5),
)  # fmt: skip
def test_a_command_whose_program_is_not_there(judged, program, monkeypatch, words, advice):
    monkeypatch.chdir(program("", "Mine.java").parent)
    (hint,) = judged("sticks", "--", *words)["hints"]
    assert f"did not find {words[-1]}," in hint["message"] and advice in hint["message"]


def test_advice_is_in_the_users_own_words(cli, program):
    assert "pickorder judge sticks -- java Mine\n" in cli("judge", "sticks", "java", "Mine").err
    file = program("", "a b.rb")
    assert f"pickorder judge cards -- COMMAND '{file}'" in cli("judge", "cards", file).err
    file = program("print 1", "old.py")
    assert f"pickorder judge cards -- python2 {file}" in cli("judge", "cards", file).out
