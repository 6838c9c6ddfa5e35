import ast
import json
import subprocess
import sys

import pytest
from support import BUNDLES, EXAMPLES, NAMES, ROOT, brute, rows_of

from pickorder import problems
from pickorder.exporting.bundle import bundle
from pickorder.problems import cases


@pytest.fixture
def saved(tmp_path):
    def save(name, contest=False):
        (tmp_path / "main.py").write_text(bundle(problems.find(name), contest))
        return tmp_path / "main.py"

    return save


def output(python, file, data):
    # -I -S: no installed package, and not this one, can be imported.
    return subprocess.check_output([python, "-I", "-S", file], input=data, cwd=file.parent)


@pytest.mark.parametrize("name", NAMES)
def test_any_white_space(saved, name):
    text, file = (EXAMPLES / f"{name}.txt").read_text(), saved(name)
    for variant in [
        text.rstrip(),
        f"\n {text}\n\n",
        text.replace("\n", "\r\n"),
        text.replace("\n", " \n"),
        text.replace(" ", "\t"),
        text.replace(" ", "  "),
        text.replace(" ", "\n"),
        text.replace("\n", " ") + "\n",
        text.replace("\n", " ", 1),
    ]:
        picks = output(sys.executable, file, variant.encode()).split()
        assert list(map(int, picks)) == brute(name, rows_of(text)), variant


@pytest.mark.parametrize(("name", "contest"), BUNDLES)
def test_it_is_short_plain_and_says_what_it_is(cli, name, contest):
    rules = "contest" if contest else "statement"
    source = cli("bundle", name, "--rules", rules).out
    header = ast.get_docstring(ast.parse(source))
    assert problems.find(name).title in header and f"Rules: {rules}." in header
    assert len(source.splitlines()) <= {"cards": 160, "prizes": 80, "sticks": 150}[name]
    assert source.isascii() and "pickorder" not in source
    solver = (ROOT / f"pickorder/problems/{name}/solver.py").read_text()
    assert solver.removeprefix('"""') in source and "Why it is right" in header


@pytest.mark.parametrize(
    ("name", "rules"), [("cards", "contest"), ("prizes", "statement"), ("sticks", "statement")]
)
def test_the_judge_accepts_it(cli, saved, monkeypatch, name, rules):
    """The edge cases tell the rules apart, and one of the largest size is enough beside them."""
    problem = problems.find(name)
    plan = [*cases.edge_cases(problem), cases.large_cases(problem, 0)[0]]
    monkeypatch.setattr(cases, "plan", lambda *_: plan)
    file = saved(name, rules == "contest")
    _, out, _ = cli("judge", name, file, "--rules", rules, "--json", "--time-limit", 60)
    result = json.loads(out)
    assert (result["verdict"], result["notes"]) == ("AC", [])
