from itertools import combinations

import pytest
from support import NAMES, SHAPES, brute, rows_of

from pickorder import problems
from pickorder.problems import cases
from pickorder.problems.sticks.brute import touch
from pickorder.problems.validating import first_fault


@pytest.mark.parametrize("name", NAMES)
def test_the_cases_of_the_judges_plan_are_valid(name):
    problem = problems.find(name)
    for case in cases.plan(problem, seed=1):
        if case.size <= 5000:
            rows = case.rows()
            assert len(rows) == case.size
            assert first_fault(problem, problem.input_text(rows)) is None, case
            if name == "sticks" and case.size <= 20:
                assert not any(touch(a, b) for a, b in combinations(rows, 2)), case


def test_a_case_is_what_its_command_prints(cli):
    for name in NAMES:
        case = cases.plan(problems.find(name), seed=3)[40]
        assert rows_of(cli(*case.command.split()[1:]).out) == case.rows()


def test_the_seed_decides(cli):
    first, again, other = (cli("gen", "cards", "-n", 5, "--seed", seed) for seed in (1, 1, 2))
    assert first == again != other


def test_the_list_has_every_shape(cli):
    for name in NAMES:
        listed = [line.split()[0] for line in cli("gen", name, "--list").out.splitlines()]
        assert listed == [shape for problem, shape in SHAPES if problem == name]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("prizes -n 3", "-n: number of students is 3, but must be 4 to 200000"),
        ("sticks -n 5001", "(--extended allows 1 to 200000)"),
        ("cards --shape fan", 'cards has no shape "fan"'),
        ("cards --list -n 3", "not with --list or --suite"),
    ],
)
def test_wrong_calls(cli, words, cause):
    code, out, err = cli("gen", *words.split())
    assert (code, out) == (2, "") and cause in err


def test_a_suite_has_right_answers_and_overwrites_nothing(cli, tmp_path):
    assert cli("gen", "sticks", "--suite", tmp_path).code == 0
    assert sorted(folder.name for folder in tmp_path.iterdir()) == ["sample", "secret"]
    inputs = sorted(tmp_path.glob("*/*.in"))
    assert cli("validate", "sticks", *inputs).code == 0
    sizes = set()
    for file in inputs:
        rows, answer = rows_of(file.read_text()), file.with_suffix(".ans").read_text().split()
        sizes.add(len(rows))
        assert len(answer) == len(rows)
        if len(rows) < 20:
            assert list(map(int, answer)) == brute("sticks", rows)
    assert {1, 5000} < sizes

    mine = inputs[-1]
    for file in tmp_path.glob("*/*"):
        file.unlink()
    mine.write_text("mine")
    code, _, err = cli("gen", "sticks", "--suite", tmp_path)
    assert code == 2 and "exists already" in err
    assert list(tmp_path.glob("*/*")) == [mine] and mine.read_text() == "mine"
