"""What release 1.0.0 (commit 9d7883d) promised. Later versions may add to it, and change nothing.

The files in released/ were written by that commit, and are never to be made again by a later one.
"""

import hashlib
import inspect
import json
import re
import sys

import pytest
from support import EXAMPLES, NAMES, ROOT

import pickorder

STORED = ROOT / "tests/released"
HASHES = [line.split(maxsplit=1) for line in (STORED / "gen.sha256").read_text().splitlines()]
OPTIONS = {
    "solve": "--rules --extended",
    "explain": "--rules --extended --steps --item --html --against --json",
    "judge": "--rules --seed --time-limit --memory-limit --save --json",
    "check": "--rules --extended",
    "validate": "--extended",
    "gen": "--seed --rules --extended --shape -n --list --suite",
    "bundle": "--rules",
}


def marked_by_size(digest, call):
    marks = [pytest.mark.slow] if re.search(r"-n \d{5}", call) else []
    return pytest.param(digest, call, marks=marks, id=call)


@pytest.mark.parametrize(("digest", "call"), [marked_by_size(*line) for line in HASHES])
def test_gen_prints_the_same_bytes(cli, digest, call):
    printed = "".join(cli("gen", *call.split(), "--seed", seed).out for seed in (0, 301))
    assert hashlib.sha256(printed.encode()).hexdigest()[:16] == digest


@pytest.mark.parametrize("command", OPTIONS)
def test_each_command_has_its_options(cli, command):
    code, out, _ = cli(command, "--help")
    assert code == 0 and set(OPTIONS[command].split()) <= set(
        re.findall(r"^  (-[\w-]+)", out, re.M)
    )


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
    ],
)
def test_exit_codes(cli, monkeypatch, code, call):
    monkeypatch.chdir(EXAMPLES)
    words = [
        w.replace("STORED", str(STORED)).replace("PYTHON", sys.executable) for w in call.split()
    ]
    assert cli(*words).code == code


@pytest.mark.parametrize("name", NAMES)
def test_the_objects_of_explain(cli, name):
    item = {"cards": 40, "prizes": 2, "sticks": 6}[name]
    call = ["explain", name, EXAMPLES / f"{name}.txt", "--json"]
    lines = (cli(*call).out + cli(*call, "--item", item).out).splitlines()
    released = (STORED / f"explain-{name}.jsonl").read_text().splitlines()
    for now, then in zip(map(json.loads, lines), map(json.loads, released), strict=True):
        then["reason"] = str(now["reason"])  # the wording may improve
        assert {key: now[key] for key in then} == then


FAILURE = {
    **dict.fromkeys(["input", "expected", "got", "reason", "stderr"], str),
    **{"exit_code": int, "gen": str | None, "shrunk": bool, "repeats": bool | None, "saved": list},
}


@pytest.mark.parametrize(
    ("source", "verdict", "keys"),
    [
        pytest.param(
            (ROOT / "tests/catalogue/prizes.py").read_text(),
            "AC",
            {"slowest": str, "cpu_seconds": float, "peak_megabytes": float},
            marks=pytest.mark.slow,
        ),
        ("print(0)", "WA", FAILURE),
        ("exit(3)", "RE", FAILURE),
        ("def f(:", "CE", {"reason": str}),
    ],
    ids=["AC", "WA", "RE", "CE"],
)
def test_the_object_of_judge(cli, tmp_path, edge_cases_only, source, verdict, keys):
    (tmp_path / "mine.py").write_text(source)
    code, out, _ = cli("judge", "prizes", tmp_path / "mine.py", "--json")
    result = json.loads(out)
    assert (code, result["verdict"]) == (int(verdict != "AC"), verdict)
    for key, kind in {"cases": int, "notes": list, **keys}.items():
        assert isinstance(result[key], kind), key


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
