"""`task`: the statement, the hints, and the hint that a report points to."""

import re

import pytest
from support import NAMES, brute, right_unless, rows_of

from pickorder import problems
from pickorder.judging.running.case_runner import CaseRunner
from pickorder.judging.system.runs import Run

METHOD_WORDS = r"(?i)heap|queue|sweep|sort|\bgraph|arrow|neighbour|log n"


@pytest.mark.parametrize("rules", problems.RULES)
@pytest.mark.parametrize("name", NAMES)
def test_the_statement_has_a_true_sample_and_no_method(cli, name, rules):
    code, out, err = cli("task", name, "--rules", rules)
    given, answer = re.findall(r"Sample \w+\n-+\n(.*?\n)\n", out, re.DOTALL)
    assert list(map(int, answer.split())) == brute(name, rows_of(given), rules == "contest")
    assert (code, err) == (0, "") and not re.search(METHOD_WORDS, out)
    assert out.isascii() and not re.search(r"[$\\]|_\d", out)
    assert max(map(len, out.splitlines())) < 80


def test_the_rules_and_the_limits(cli):
    usual, contest = (
        " ".join(cli("task", "sticks", "--rules", r).out.split()) for r in problems.RULES
    )
    assert "lexicographic" in usual and "lexicographic" not in contest
    assert "1 s of CPU time and 256 MB" in usual and "1 <= n <= 5,000" in usual
    assert "64 MB" in contest and "64 MB" not in usual


@pytest.mark.parametrize("name", NAMES)
def test_the_hints_go_from_a_question_to_the_idea(cli, name, cache_folder):
    first, second, third = (cli("task", name, "--hint", number).out for number in (1, 2, 3))
    assert "?" in first and not re.search(METHOD_WORDS, first + second)
    assert first.endswith(f"task {name} --hint 2\n") and second.endswith("--hint 3\n")
    assert "?" not in third and "--hint" not in third and "$" not in first + second + third
    assert cli("task", name, "--hint", 4).code == 2


def test_a_report_points_to_the_next_hint(cli, monkeypatch, cache_folder):
    def run(runner, case, *_, **launch_fields):
        return Run(case.expected, seconds=0.02 + (case.rows / 999) ** 2, took_input=True)

    def pointed_to():
        return re.findall(
            r"pickorder task prizes --hint (\d)", cli("judge", "prizes", "--", "a").out
        )

    monkeypatch.setattr(CaseRunner, "run", run)
    assert pointed_to() == ["1"]
    for name, read, expected in (
        ("cards", 2, "1"),
        ("prizes", 2, "3"),
        ("prizes", 1, "3"),
        ("prizes", 3, "3"),
    ):
        cli("task", name, "--hint", read)
        assert pointed_to() == [expected]


def test_a_wrong_answer_points_to_no_hint(cli, program, edge_cases_only):
    assert "--hint" not in cli("judge", "prizes", program(right_unless("True", "print(9)"))).out
