"""A package's own validator. Those here take any even number."""

import json

import pytest
from packages import NEWER, SUMS, write_files, write_zip
from support import linux_only, needs

pytestmark = [pytest.mark.usefixtures("one_core")]

CUSTOM = {"problem.yaml": "validation: custom\nlimits: {validation_time: 2}"}
IN_PYTHON = """import sys
if int(input()) % 2:
    print("an odd\\n\\x1b[1mnumber", file=open(sys.argv[3] + "judgemessage.txt", "w"))
    sys.exit(43)
sys.exit(42)
"""
IN_C = {
    "main.c": '#include <stdio.h>\n#include "odd.h"\nint main() { int n; scanf("%d", &n); return 42 + odd(n); }',
    "odd.h": "int odd(int n);",
    "odd.c": "int odd(int n) { return n % 2; }",
    "main.c~": "",
    "run": b"\x7fELF\0",
}
PROGRAMS = {
    "gcc": IN_C,
    "g++": {"v.cc": "#include <iostream>\nint main() { int n; std::cin >> n; return 42 + n % 2; }"},
    "python3": {"a.py": "def odd(n): return n % 2", "check.py": "import a\nexit(42 + a.odd(int(input())))"},
    "javac": {"A.java": "public class A { static int odd(int n) { return n % 2; } }", "V.java": "public class V { public static void main(String[] a) { System.exit(42 + A.odd(new java.util.Scanner(System.in).nextInt())); } }"},
    "kotlinc": {"odd.kt": "fun isOdd(n: Int) = n % 2", "main.kt": "fun main() { System.exit(42 + isOdd(readLine()!!.toInt())) }"},
    "node": {"a.js": "module.exports = (n) => n % 2;", "v.js": "process.exit(42 + require('./a')(+require('fs').readFileSync(0, 'utf8')));"},
    "rustc": {"odd.rs": "pub fn of(n: i32) -> i32 { n % 2 }", "main.rs": "mod odd;\nfn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); std::process::exit(42 + odd::of(s.trim().parse().unwrap())); }"},
    "go": {"a.go": "package main\nfunc odd(n int) int { return n % 2 }", "main.go": 'package main\nimport ("fmt"; "os")\nfunc main() { n := 0; fmt.Scan(&n); os.Exit(42 + odd(n)) }'},
    "sh": {"build": "#!/bin/sh\ncp even run", "even": "read n\nexit $((42 + n % 2))"},
    "cat": {"run": '#!/bin/sh\nread n\nexit $(($(cat ./base) + n % 2))', "base": "42"},
}  # fmt: skip


def inside(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def codes(cli, given):
    call = "check", given, f"{given}/data/sample/1.in", "-"
    return [cli(*call, stdin=output).code for output in ("8\n", "3\n")]


@pytest.mark.parametrize("tool", [pytest.param(tool, marks=needs(tool)) for tool in PROGRAMS])
def test_each_language_and_scripts(cli, package, tool):
    files = inside("output_validators/even", PROGRAMS[tool])
    assert codes(cli, package(CUSTOM | files)) == [0, 1]


@pytest.mark.parametrize(
    ("files", "wanted"),
    [
        (CUSTOM | {"output_validators/even.py": IN_PYTHON, "output_validators/README": ""}, [0, 1]),
        (CUSTOM | inside("output_validators", {"a.py": IN_PYTHON, "b.py": "exit(43)"}), [1, 1]),
        (CUSTOM | inside("output_validators", {"v/v.py": IN_PYTHON, "v/v - Copy.py": "exit(42)", "v (old)/v.py": "exit(43)"}), [0, 1]),
        (CUSTOM | inside("output_validators/v", {"validate.py": IN_PYTHON, "a_test.py": "import validate; 1 / 0", "__init__.py": ""}), [0, 1]),
        pytest.param(CUSTOM | {"output_validators/v/run": "#!/bin/sh\r\nexit 42\r\n"}, [0, 0], marks=linux_only),
        ({"output_validators/even.py": IN_PYTHON}, [0, 1]),
        ({"output_validator/even.py": IN_PYTHON}, [0, 1]),
        ({"problem.yaml": "validation: default", "output_validators/even.py": IN_PYTHON}, [1, 0]),
        ({"domjudge-problem.ini": "special_compare='even'", "output_validators/even/a.py": IN_PYTHON}, [0, 1]),
        ({"problem.yaml": NEWER, "output_validator/even.py": IN_PYTHON}, [0, 1]),
        ({"problem.yaml": NEWER, "output_validator/v/even.py3": IN_PYTHON}, [0, 1]),
        pytest.param({"problem.yaml": NEWER, "output_validator/v/run": "exit 42", "output_validator/README": ""}, [0, 0], marks=linux_only),
        ({"problem.yaml": NEWER} | inside("output_validator", {"__init__.py": "", "__main__.py": IN_PYTHON}), [0, 1]),
        ({"problem.yaml": NEWER, "output_validator/.gitkeep": ""}, [1, 0]),
    ],
    ids=range(14),
)  # fmt: skip
def test_which_validators_count(cli, package, files, wanted):
    assert codes(cli, package(files)) == wanted


@linux_only
def test_scripts_in_a_zip_that_has_lost_their_modes(cli, tmp_path):
    files = SUMS | {"problem.yaml": NEWER} | inside("output_validator", PROGRAMS["sh"])
    assert codes(cli, write_zip(tmp_path / "a $b.zip", files)) == [0, 1]


@linux_only
@pytest.mark.parametrize(("run", "builds"), [("exit 42", 1), (". $PWD/own", 2)])
def test_a_build_is_kept_unless_it_names_its_folder(cli, package, tmp_path, run, builds):
    files = {"build": f'echo >>{tmp_path}/builds\necho "{run}" >run', "own": "exit 42"}
    assert codes(cli, package(CUSTOM | inside("output_validators/v", files))) == [0, 0]
    assert (tmp_path / "builds").read_text() == "\n" * builds


def test_its_message_is_the_reason(judged, package, program):
    given = package(CUSTOM | {"output_validators/even.py": IN_PYTHON})
    assert judged(given, program("input(); print(0)"))["verdict"] == "AC"
    assert judged(given, program("input(); print(3)"))["reason"] == "an odd \\x1b[1mnumber"


def test_with_no_message_its_last_error_line_is_the_reason(judged, package, program):
    source = "import sys\nprint('too few', file=sys.stderr)\nexit(43)"
    given = package(CUSTOM | {"output_validators/v.py": source})
    assert judged(given, program("input()"))["reason"] == "too few"


@linux_only
def test_python_2_where_its_name_leads_to_nothing(cli, package, program, monkeypatch, tmp_path):
    program("#!/bin/sh\nexit 127", "python2").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    given = package(CUSTOM | {"output_validators/v.py": "#!/usr/bin/python2\nexit(42)"})
    assert "it is Python 2, which is not installed" in cli("judge", given, program("")).err


def test_how_it_is_called(judged, package, program):
    source = "import sys\n_, given, answer, folder, *flags = sys.argv\n"
    source += "said = [open(given).read(), open(answer).read(), sys.stdin.read(), flags]\n"
    source += "print(said, file=open(folder + 'teammessage.txt', 'w'))\nexit(43)"
    files = {"problem.yaml": NEWER, "output_validator/v.py": source}
    files["data/sample/test_group.yaml"] = "output_validator_args: [a b, 1.0e-6, no, $HOME]"
    said = ["1 2\n", "3\n", "7\n", ["a b", "1.0e-6", "no", "$HOME"]]
    assert judged(package(files), program("input(); print(7)"))["reason"] == repr(said)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("pass", "ended with exit code 0"),
        ("1 / 0", "on sums/data/sample/1.in: ZeroDivisionError"),
        ("import os; os.abort()", "was ended by signal"),
        ("while True: pass", "took over 0.5 s"),
        ("import time; time.sleep(99)", "took over 0.5 s"),
    ],
)
def test_a_validator_that_fails_is_the_packages_fault(cli, package, program, source, said):
    settings = "validation: custom\nlimits: {validation_time: 0.5}"
    given = package({"problem.yaml": settings, "output_validators/v.py": source})
    code, out, err = cli("judge", given, program("print(3)"))
    assert (code, out) == (2, "") and "the package is at fault" in err and said in err
    row = json.loads(cli("grade", given, program("print(3)"), "--json").out)
    assert row["verdict"] == "JE" and said in row["reason"]


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"v.py": "print 1"}, "SyntaxError"),
        pytest.param({"build": "#!/bin/sh\nexit 3"}, "code 3", marks=linux_only),
        pytest.param({"build": "#!/bin/sh\n"}, "no file called run", marks=linux_only),
    ],
)
def test_a_validator_that_does_not_build(cli, package, program, files, said):
    code, _, err = cli("judge", package(CUSTOM | inside("output_validators/v", files)), program(""))
    assert code == 2 and "output_validators/v: this validator does not build" in err and said in err


def test_a_change_to_any_of_its_files_counts(cli, package, tmp_path):
    given = package(CUSTOM | inside("output_validators/v", PROGRAMS["python3"]))
    assert codes(cli, given) == [0, 1]
    write_files(tmp_path / given, {"output_validators/v/a.py": "def odd(n): return 1 - n % 2"})
    assert codes(cli, given) == [1, 0]
