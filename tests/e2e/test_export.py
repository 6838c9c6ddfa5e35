"""The problem package, as a contest system sees it."""

import os
import re
import subprocess
import zipfile
from itertools import permutations

import pytest
from plans import identities, made
from support import NAMES, brute, interpreter, rows_of, text_of

from pickorder import problems
from pickorder.exporting import package, standalone
from pickorder.problems import cases

RULES = [(name, rules) for name in NAMES for rules in problems.RULES]


@pytest.fixture
def few_tests(monkeypatch):
    monkeypatch.setattr(package, "secret_tests", lambda p, seed: cases.of_every_shape(p, [9], seed))


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


@pytest.mark.parametrize("name", NAMES)
def test_the_tests_hold_all_the_judges_cases_which_catch_every_known_mistake(name):
    problem = problems.find(name)
    exported = identities(package.secret_tests(problem, 0))
    assert set(identities(cases.plan(problem, 0))) <= set(exported)


@pytest.mark.parametrize("name", NAMES)
def test_every_test_is_written_with_its_answer(cli, tmp_path, name, few_tests):
    cli("export", name, tmp_path / "p")
    inputs = (tmp_path / "p/data/secret").glob("*.in")
    written = {(file.read_bytes(), file.with_suffix(".ans").read_bytes()) for file in inputs}
    assert written == set(made(name, package.secret_tests(problems.find(name), 0)))


def validator(script, *words, stdin):
    command = [interpreter("pypy3"), "-I", script, *words]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, cwd=script.parent)


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("cards", "2\n0 0 0 1\n5 5 5 1\n", "line 3, column 7: ID 1 is on line 2 too"),
        ("cards", "1\n0 0 360 1\n", "blue angle is 360"),
        ("prizes", "3\n", "is 3, but must be 4 to 200000"),
        ("prizes", "200001\n", "must be 4 to 200000\n"),
        ("sticks", "1\n0 0 1 01\n", "leading zero"),
        ("sticks", "1\r\n0 0 1 1\r\n", "carriage return"),
        ("sticks", "4\n5 0 5 9\n5 9 6 9\n0 0 2 2\n0 2 2 0\n", "stick 2 touches stick 1"),
    ],
)
def test_the_input_validator_names_the_fault(cli, tmp_path, few_tests, name, text, said):
    cli("export", name, tmp_path / "p")
    result = validator(tmp_path / "p/input_validators/validate/validate.py", stdin=text)
    assert result.returncode == 43 and said in result.stderr


def test_the_checker_takes_every_legal_order_and_no_other(cli, tmp_path, few_tests):
    cli("export", "sticks", tmp_path / "p", "--rules", "contest")
    test, message = tmp_path / "p/data/sample/1.in", tmp_path / "judgemessage.txt"
    check = (
        tmp_path / "p/output_validators/check/check.py",
        test,
        test.with_suffix(".ans"),
        tmp_path,
    )
    for order in map(" ".join, permutations("123")):
        is_legal = order.index("3") < order.index("1")  # as the statement explains
        assert validator(*check, stdin=order).returncode == (42 if is_legal else 43)
    for output, said in [("1 2 3", "would hit stick 3 at x = 4"), ("2 3", "missing")]:
        assert validator(*check, stdin=output).returncode == 43 and said in message.read_text()


@pytest.mark.parametrize(("name", "rules"), RULES)
def test_the_samples_and_the_statement_follow_the_rules(cli, tmp_path, few_tests, name, rules):
    assert cli("export", name, tmp_path / "p", "--rules", rules) == (0, f"Wrote {tmp_path}/p\n", "")
    files = {name: content.decode() for name, content in contents(tmp_path / "p").items()}
    tex, page = files["problem_statement/problem.en.tex"], files["problem.html"]
    for number in 1, 2:
        rows, answer = (
            rows_of(files[f"data/sample/{number}.in"]),
            files[f"data/sample/{number}.ans"],
        )
        assert list(map(int, answer.split())) == brute(name, rows, rules == "contest")
        assert f"<pre>{text_of(rows)}</pre>" in page and f"<pre>{answer}</pre>" in page
    assert {"cards": r"100\,000", "prizes": r"200\,000", "sticks": r"5\,000"}[name] in tex
    assert tex.isascii() and not re.search(r"[$\\_]", page)
    assert ("$1080$" in tex) == ((name, rules) == ("cards", "contest"))
    assert ("lexicographic" in tex) == ((name, rules) == ("sticks", "statement"))
    assert ('"custom"' in files["problem.yaml"]) == ((name, rules) == ("sticks", "contest"))


def test_the_same_arguments_give_the_same_bytes(cli, tmp_path, few_tests, monkeypatch):
    (tmp_path / "empty").mkdir()
    for name in "a.zip", "empty", "new/b":
        cli("export", "sticks", tmp_path / name)
    cli("export", "sticks", tmp_path / "other", "--seed", 1)
    monkeypatch.setattr("time.time", lambda: 10**9)
    cli("export", "sticks", tmp_path / "b.ZIP")
    assert (tmp_path / "a.zip").read_bytes() == (tmp_path / "b.ZIP").read_bytes()
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        zipped = {name: archive.read(name) for name in archive.namelist()}
    assert zipped == contents(tmp_path / "empty") == contents(tmp_path / "new/b")
    assert zipped != contents(tmp_path / "other") and zipped[".timelimit"] == b"1\n"


@pytest.mark.parametrize("name", ["p", "p.zip"])
def test_nothing_is_overwritten_or_left_half_written(cli, tmp_path, monkeypatch, name):
    def full(*_):
        raise OSError(28, os.strerror(28))

    monkeypatch.setattr(package, "secret_tests", full)
    code, _, err = cli("export", "cards", tmp_path / name)
    assert code == 2 and "No space left" in err and not list(tmp_path.iterdir())
    (tmp_path / name).write_text("mine")
    for destination in tmp_path / name, tmp_path:
        assert "exists already" in cli("export", "cards", destination).err
    assert contents(tmp_path) == {name: b"mine"}


def test_the_checker_runs_by_its_scripts_from_any_folder(cli, tmp_path, few_tests):
    for name in "p", "p.zip":
        cli("export", "sticks", tmp_path / name, "--rules", "contest")
    with zipfile.ZipFile(tmp_path / "p.zip") as archive:
        modes = {entry.filename: entry.external_attr >> 16 for entry in archive.infolist()}
    scripts = [f"output_validators/check/{name}" for name in ("build", "run")]
    assert [name for name, mode in modes.items() if mode & 0o111] == scripts
    build, run = (tmp_path / "p" / name for name in scripts)
    subprocess.run([build], cwd=build.parent, check=True)
    call = [run, "p/data/sample/1.in", "p/data/sample/1.ans", "./"]
    codes = [subprocess.run(call, input=o, cwd=tmp_path).returncode for o in (b"3 2 1", b"1 2 3")]
    assert codes == [42, 43]


@pytest.mark.parametrize("name", NAMES)
def test_the_package_has_every_case_of_the_judge(name):
    def identities(recipes):
        return {recipe.command or tuple(recipe.rows()) for recipe in recipes}

    problem = problems.find(name)
    assert identities(cases.plan(problem, 3)) <= identities(package.secret_tests(problem, 3))


@pytest.mark.parametrize(("name", "rules"), RULES)
def test_the_package_and_the_name_accept_the_same_outputs(cli, tmp_path, few_tests, name, rules):
    cli("export", name, tmp_path / "p", "--rules", rules)
    test = next((tmp_path / "p/data/secret").glob("*.in"))
    picks = test.with_suffix(".ans").read_text().split()
    outputs = [picks, picks[::-1], picks[:-1], [*picks, "1"], [picks[1], picks[0], *picks[2:]]]
    outputs += [[f"{start}{picks[0]}{end}", *picks[1:]] for start, end in [("0", ""), ("", ".0")]]
    for output in map("\r\n ".join, outputs):
        by_name = cli("check", name, test, "-", "--rules", rules, stdin=output).code
        assert cli("check", tmp_path / "p", test, "-", stdin=output).code == by_name < 2


def test_a_folders_name_that_kattis_would_refuse(cli, tmp_path, few_tests):
    assert "only a to z and digits" in cli("export", "prizes", tmp_path / "My-prizes").out


def test_no_module_would_end_the_string_that_holds_it():
    script = standalone.script("", package.validators.validate_output, "sticks", [])
    assert script.count("'''") == 2 * script.count("\nSOURCES[") > 10
