"""What the second release (commit 133ce14) added to the promises in test_released.py.

The files in released/2 were written by that commit, and are never to be made again by a later one.
Its package is `export sticks artur.zip --rules contest`, with only the first 24 secret tests.
"""

import csv
import json
import re
import shutil
import subprocess
import sys
import zipfile
from collections import Counter

import pytest
from support import EXAMPLES, NAMES, RIGHT, ROOT, WRONG, needs

from pickorder import problems
from pickorder.exporting import testset

STORED = ROOT / "tests/released/2"
OPTIONS = {
    "judge": "--tests --jobs --sanitize",
    "grade": "--rules --seed --time-limit --memory-limit --jobs --csv --save --json",
    "export": "--rules --seed",
}
NUMBER = int | float
ALWAYS = {
    "time_limit": NUMBER,
    "memory_limit": NUMBER,
    "language": str,
    "sanitized": bool,
    "hints": list,
}
FAILURE = {
    "file": str | None,
    "right_before": int,
    "stderr_excerpt": str,
    "finding": dict | None,
    "warnings": list,
    "timing": dict | None,
    "memory": dict | None,
}
REMARK = {"kind": str, "message": str, "file": str, "line": int, "source": str}
TIMING = {
    "stuck": bool,
    "times": list,
    "power": int | None,
    "seconds_at_largest": NUMBER | None,
    "largest_n": int,
    "method": str,
}
MEMORY = {
    "megabytes": NUMBER,
    "finished": bool,
    "cap": NUMBER,
    "megabytes_at_largest": NUMBER | None,
}


def has_keys(found, keys):
    return all(isinstance(found[key], kind) for key, kind in keys.items())


@pytest.mark.parametrize("command", OPTIONS)
def test_each_command_has_its_options(cli, command):
    code, out, _ = cli(command, "--help")
    listed = re.findall(r"^  (-[\w-]+)", out, re.M)
    assert code == 0 and set(OPTIONS[command].split()) <= set(listed)


@pytest.mark.parametrize(
    ("code", "call"),
    [
        (0, "judge prizes right.py --tests prizes.txt --jobs 2 --sanitize"),
        (1, "judge prizes typo.py"),
        (2, "judge prizes right.py --tests cards.txt"),
        (0, "grade prizes right.py --rules contest --seed 1 --time-limit 9 --memory-limit 99"),
        (1, "grade prizes right.py typo.py --jobs 1 --json --csv marks.csv --save reports"),
        (2, "grade prizes absent"),
        (2, "export prizes right.py --seed 1"),
    ],
)
def test_exit_codes(cli, program, monkeypatch, tmp_path, edge_cases_only, code, call):
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    program(RIGHT, "right.py")
    program("print(", "typo.py")
    monkeypatch.chdir(tmp_path)
    assert cli(*call.split()).code == code


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "source", "key", "keys"),
    [
        ("a.py", "input(); 1 / 0", "finding", REMARK),
        ("a.py", "input('How many? ')", "hints", REMARK),
        ("a.py", "while True: pass", "timing", TIMING),
        ("a.py", "input(); a = b'x' * 2**26", "memory", MEMORY),
        pytest.param("a.c", "int main() { return 1 / 0; }", "warnings", REMARK, marks=needs("gcc")),
    ],
    ids=["finding", "hints", "timing", "memory", "warnings"],
)
def test_the_object_of_judge(verdict, name, source, key, keys):
    result = verdict(source, "--time-limit", 0.5, "--memory-limit", 40, name=name)
    assert has_keys(result, ALWAYS | FAILURE), result
    assert has_keys(result[key][0] if isinstance(result[key], list) else result[key], keys), result


@pytest.mark.slow
def test_the_columns_and_the_objects_of_grade(graded):
    def table(file):
        with open(file, encoding="utf-8-sig", newline="") as stream:
            return list(csv.DictReader(stream))

    sources = {"a.py": WRONG.read_text(), "b.py": "print("}
    objects = graded(sources, "--csv", "marks.csv").values()
    for then, now, one in zip(
        table(STORED / "marks.csv"), table("marks.csv"), objects, strict=True
    ):
        assert list(now)[: len(then)] == list(then) and {*then, "saved"} <= set(one)
        assert all(now[key] == then[key] for key in ("language", "verdict", "small"))
        assert all(bool(now[key]) == bool(then[key]) for key in then)


@pytest.mark.slow
def test_a_stored_package(cli, tmp_path):
    with zipfile.ZipFile(STORED / "artur.zip") as archive:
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


@pytest.mark.slow
def test_a_stored_package_as_the_problem(judged, cli, program):
    result = judged(STORED / "artur.zip", program(cli("bundle", "sticks").out), "--time-limit", 9)
    assert (result["verdict"], result["cases"]) == ("AC", 26)
    result = judged(STORED / "artur.zip", program("print(*range(1, int(input()) + 1))"))
    assert result["time_limit"] == 1 and "would hit stick 3" in result["reason"]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("kind", ["export", "suite"])
def test_a_test_set_has_every_shape_and_size_that_it_had(kind, name):
    lines = map(str.split, (STORED / "test-sets.txt").read_text().splitlines())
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
