"""`--files`: a task that has files in place of the standard streams."""

import json
import sys

import pytest
from packages import ADDS, pair, write_files
from support import linux_only, needs

pytestmark = [pytest.mark.usefixtures("one_core")]

TESTS = pair("1", "1 2\n", "3\n") | pair("2", "50 6\n", "56\n")
READS = "a, b = map(int, open('sum.in').read().split())\n"
IN_FILES = READS + "with open('sum.out', 'w') as out: print(a + b, file=out)\n"


def test_the_file_is_judged_and_not_what_is_printed(cli, judged, folder, program):
    given = folder(TESTS | {"sum.in": "9 9\n", "sum.out": "stale\n"})
    result = judged(given, program(IN_FILES + "print('debug')"), "--files", "sum")
    assert (result["verdict"], result["cases"]) == ("AC", 2)
    result = judged(given, program(IN_FILES.replace("+", "-")), "--files", "sum")
    assert (result["verdict"], result["got"]) == ("WA", "-1\n")
    assert result["run"].endswith("--files sum")
    assert cli("run", given, program(IN_FILES), "tests/2.in", "--files", "sum")[:2] == (0, "56\n")


def test_in_problem_yaml_and_for_a_command(judged, folder, program):
    given = folder(TESTS | {"problem.yaml": "files: sum"})
    program(IN_FILES, "a.py")
    assert judged(given, "--", sys.executable, "a.py")["verdict"] == "AC"


def test_input_txt_and_output_txt(judged, folder, program):
    source = IN_FILES.replace("sum.in", "input.txt").replace("sum.out", "output.txt")
    assert judged(folder(TESTS), program(source), "--files", "input.txt")["verdict"] == "AC"


def test_the_hints(judged, folder, program):
    (hint,) = judged(folder(TESTS), program(IN_FILES))["hints"]
    assert hint["message"].endswith("add --files sum")
    for source in ADDS, READS + "print(a + b)":
        (hint,) = judged("tests", program(source), "--files", "sum")["hints"]
        assert "reads sum.in and writes sum.out" in hint["message"]


def test_no_run_sees_the_output_of_the_one_before(judged, folder, program):
    given = folder(pair("1", "1 2\n", "3\n") | pair("2", "0 03\n", "3\n"))
    source = READS + "if a: open('sum.out', 'w').write('3')"
    result = judged(given, program(source), "--files", "sum", "--jobs", 1)
    assert (result["verdict"], result["cases"]) == ("WA", 2)


def test_the_output_limit_holds_for_the_file(judged, folder, program):
    source = "with open('sum.out', 'w') as out: out.write('3' + ' ' * 2**23)"
    assert judged(folder(TESTS), program(source), "--files", "sum")["verdict"] == "OLE"


@linux_only
@needs("bwrap")
def test_a_link_to_the_answer_is_not_followed(cli, folder, tmp_path):
    given = folder(pair("1", "1 2\n", "3\n"))
    links = f"import os\nos.symlink({str(tmp_path / given / '1.ans')!r}, 'sum.out')"
    write_files(tmp_path / "class", {"links.py": links, "right.py": IN_FILES})
    out = cli("grade", given, "class", "--files", "sum", "--json").out
    assert [json.loads(line)["verdict"] for line in out.splitlines()] == ["WA", "AC"]
