"""The user docs promise these commands, options, exit codes, JSON keys and Python names.

Programs rely on them. Add to this file; a line may go only with an upgrade step in CHANGELOG.md.
"""

import hashlib
import inspect
import json
import re
import shutil
import sys

import pytest
from support import EXAMPLES, NAMES, RIGHT, ROOT, needs

import pickorder

pytestmark = [pytest.mark.usefixtures("one_core")]

STORED = ROOT / "tests/stored/1"
HASHES = [line.split(maxsplit=1) for line in (STORED / "gen.sha256").read_text().splitlines()]
LIMITS = "--rules --like --time-limit --memory-limit --checker --interactor --files"
OPTIONS = {
    "solve": "--rules --extended",
    "explain": "--rules --extended --steps --item --html --against --json",
    "receive": "--port",
    "task": "--rules --hint",
    "run": f"{LIMITS} --sanitize",
    "judge": f"{LIMITS} --seed --save --json --tests --jobs --sanitize",
    "stress": "--like --time-limit --memory-limit --checker --files --seed --save --json --tests"
    " --jobs --sanitize --budget",
    "grade": f"{LIMITS} --seed --save --json --csv --jobs --no-sandbox --show-tests"
    " --students --points --one-each --groups --roster --assignment",
    "check": "--rules --extended --checker",
    "validate": "--extended",
    "gen": "--seed --rules --extended --shape -n --list --suite",
    "bundle": "--rules",
    "export": "--rules --seed",
}
NUMBER = int | float
ALWAYS = {
    "cases": int,
    "notes": list,
    "time_limit": NUMBER,
    "time_limit_source": str | None,
    "memory_limit": NUMBER,
    "language": str,
    "like": str | None,
    "sanitized": bool,
    "hints": list,
    **dict.fromkeys(["score", "max_score"], NUMBER | None),
    "groups": list | None,
}
ACCEPTED = {"slowest": str, "cpu_seconds": float, "peak_megabytes": float}
FAILURE = {
    **dict.fromkeys(["input", "expected", "got", "reason", "stderr", "stderr_excerpt", "run"], str),
    **dict.fromkeys(["finding", "timing", "memory", "overrun"], dict | None),
    **dict.fromkeys(["saved", "warnings", "hot_lines"], list),
    "exit_code": int,
    "dialogue": str | None,
    "gen": str | None,
    "file": str | None,
    "shrunk": bool,
    "repeats": bool | None,
    "right_before": int,
}
REMARK = {"kind": str, "message": str, "file": str, "line": int, "source": str}
TIMING = {
    "stuck": bool,
    "times": list,
    "power": int | None,
    "seconds_at_largest": NUMBER | None,
    "largest_n": int,
}
MEMORY = {
    "megabytes": NUMBER,
    "finished": bool,
    "cap": NUMBER,
    "megabytes_at_largest": NUMBER | None,
}


@pytest.mark.parametrize("command", OPTIONS)
def test_each_command_has_its_options(cli, command):
    code, out, _ = cli(command, "--help")
    listed = re.findall(r"^  (-[\w-]+)", out, re.M)
    assert code == 0 and set(OPTIONS[command].split()) == set(listed) - {"-h"}


def test_the_docs_name_every_option():
    docs = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    assert set(" ".join(OPTIONS.values()).split()) <= set(re.findall(r"(?<![\w-])-[\w-]+", docs))


@pytest.mark.parametrize(
    ("code", "call"),
    [
        (0, "--version"),
        (2, ""),
        (0, "solve compass cards.txt --rules contest --extended"),
        (0, "solve prize prizes.csv --rules statement"),
        (2, "solve artur prizes.txt"),
        (0, "explain cards cards.txt --steps 2:3 --json --rules contest --extended"),
        (0, "explain cards cards.txt --item 7"),
        (0, "explain sticks sticks.txt --html - --against sticks-wrong.out"),
        (2, "explain cards cards.txt --item 8"),
        (1, "judge prizes wrong_prizes.py --rules contest --seed 2 --time-limit 9.5"),
        (1, "judge prizes --memory-limit 200 --json -- PYTHON wrong_prizes.py"),
        (2, "judge prizes absent.py"),
        (0, "check sticks STORED/001-short_random-4.in STORED/001-short_random-4.ans --extended"),
        (0, "check prizes STORED/prizes-1.in STORED/prizes-1.ans"),
        (1, "check sticks sticks.txt sticks-wrong.out --rules contest"),
        (2, "check sticks sticks.txt absent.out"),
        (0, "validate prizes prizes.txt STORED/prizes-1.in --extended"),
        (1, "validate prizes prizes.txt prizes.csv"),
        (2, "validate prizes prizes.csv absent.txt"),
        (0, "gen cards --list"),
        (2, "gen cards -n 0"),
        (0, "bundle cards --rules contest"),
        (2, "bundle dice"),
        (0, "judge prizes right.py --tests prizes.txt --jobs 2 --sanitize"),
        (1, "judge prizes typo.py"),
        (2, "judge prizes right.py --tests cards.txt"),
        (0, "grade prizes right.py --rules contest --seed 1 --time-limit 9 --memory-limit 99"),
        (1, "grade prizes right.py typo.py --jobs 1 --json --csv marks.csv --save reports"),
        (2, "grade prizes absent"),
        (2, "export prizes right.py --seed 1"),
        (0, "task cards --hint 1"),
        (0, "run prizes right.py prizes.txt"),
        (1, "run prizes wrong_prizes.py prizes.txt"),
    ],
)
def test_exit_codes(cli, program, monkeypatch, tmp_path, few_small_cases, code, call):
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    program(RIGHT, "right.py")
    program("print(", "typo.py")
    monkeypatch.chdir(tmp_path)
    words = [
        w.replace("STORED", str(STORED)).replace("PYTHON", sys.executable) for w in call.split()
    ]
    assert cli(*words).code == code


@pytest.mark.parametrize(
    ("source", "expected", "keys"),
    [
        (RIGHT, "AC", ACCEPTED),
        ("print(0)", "WA", FAILURE),
        ("exit(3)", "RE", FAILURE),
        ("def f(:", "CE", {"reason": str}),
    ],
    ids=["AC", "WA", "RE", "CE"],
)
def test_the_object_of_judge(verdict, source, expected, keys):
    result = verdict(source)
    assert result["verdict"] == expected and has_keys(result, ALWAYS | keys), result


def has_keys(found, keys):
    return all(isinstance(found[key], kind) for key, kind in keys.items())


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
def test_the_findings_of_judge(verdict, name, source, key, keys):
    result = verdict(source, "--time-limit", 0.5, "--memory-limit", 40, name=name)
    assert has_keys(result, ALWAYS | FAILURE), result
    assert has_keys(result[key][0] if isinstance(result[key], list) else result[key], keys), result


@pytest.mark.parametrize("name", NAMES)
def test_the_objects_of_explain(cli, name):
    item = {"cards": 40, "prizes": 2, "sticks": 6}[name]
    call = ["explain", name, EXAMPLES / f"{name}.txt", "--json"]
    lines = (cli(*call).out + cli(*call, "--item", item).out).splitlines()
    promised = (STORED / f"explain-{name}.jsonl").read_text().splitlines()
    for now, then in zip(map(json.loads, lines), map(json.loads, promised), strict=True):
        then["reason"] = str(now["reason"])  # the wording may improve
        assert {key: now[key] for key in then} == then


@pytest.mark.parametrize(("digest", "call"), HASHES, ids=[call for _, call in HASHES])
def test_gen_prints_the_same_bytes(cli, digest, call):
    printed = "".join(cli("gen", *call.split(), "--seed", seed).out for seed in (0, 301))
    assert hashlib.sha256(printed.encode()).hexdigest()[:16] == digest


def test_the_library():
    assert {"InputError", "prize_winners", "removal_order", "sale_order"} <= set(pickorder.__all__)
    assert pickorder.sale_order(cards=[(0, 0, 0, 5)], rules="contest") == [5]
    assert inspect.signature(pickorder.sale_order).parameters["rules"].default == "statement"
    assert pickorder.prize_winners(students=[(n, 0, 0, 0, 0) for n in range(4)]) == [0, 1, 2, 3]
    assert pickorder.removal_order(sticks=[(0, 0, 0, 0)]) == [1]
    with pytest.raises(ValueError) as caught:
        pickorder.sale_order([(0, 0, 0, 5), (1, 1, 1, 5)])
    error = caught.value
    assert type(error) is pickorder.InputError and error.cause
    assert (error.row, error.other_row, error.field, error.value) == (2, 1, "ID", 5)
