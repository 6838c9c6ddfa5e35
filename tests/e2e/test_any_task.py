"""The engine and its reports, with real programs, on a task that has words for input."""

import json

import pytest
from words import Words

from pickorder.grading import tables
from pickorder.grading.downloads.lone_programs import programs_in
from pickorder.grading.grader import open_grader
from pickorder.judging.building.program import submitted
from pickorder.judging.judge import open_judge
from pickorder.judging.modes import JudgeOptions, for_judge
from pickorder.judging.reports import json_object, text
from pickorder.judging.reports.counterexample import counterexample_in, save_failure
from pickorder.judging.results.points import weights_of
from pickorder.judging.verdict import Verdict

pytestmark = [pytest.mark.usefixtures("one_core")]

READ = "import sys\nwords = sys.stdin.read().split()\n"
RIGHT = READ + "print(*sorted(words, key=str.lower))"
WRONG = READ + "print(*sorted(words))"


@pytest.fixture
def result_of(program):
    def call(source, retries=False, **options):
        with open_judge(Words(), JudgeOptions(**options), for_judge(retries)) as judge:
            return judge.result_of(submitted(str(program(source, "a.py")), "words", Words.site))

    return call


def report(result):
    assert json.loads(json_object.as_json(result, []))["verdict"] == result.verdict
    return "\n".join(line for line, _ in text.lines(result, []))


def test_the_task_decides_what_is_right(result_of):
    assert report(result_of(RIGHT)).startswith("AC: accepted on all 6 cases (at most ")


def test_a_wrong_answer_is_shown_and_saved_as_it_is(result_of, tmp_path):
    result = result_of(WRONG)
    assert report(result).split("\n") == [
        "WA: wrong answer on case 2",
        *["Input:", "  red Green blue", "Expected:", "  blue green red", "Got:"],
        *["  Green blue red", "Reason:", "  word 1 is out of place"],
    ]
    saved = save_failure(Words(), counterexample_in(result), tmp_path)
    assert saved == [str(tmp_path / name) for name in ("words-1.in", "words-1.ans")]


def test_a_word_that_the_source_holds_is_no_prompt(result_of):
    assert not result_of(READ + "print('plum')").diagnosis.hints


@pytest.mark.parametrize(
    ("deed", "said"),
    [
        ("1 / 0", "RE: runtime error on case 5\nInput:\n  call\n  me\n  call\n  me\n  call\n  (75 more"),
        ("while True: pass", "TLE: time limit exceeded on case 3\nThe 2 cases before it"),
        ("while True: words.append(b'x' * 10**6)", "MLE: memory limit exceeded on case 3\n"),
    ],
    ids=["RE", "TLE", "MLE"],
)  # fmt: skip
def test_a_failure_has_its_line(result_of, monkeypatch, deed, said):
    monkeypatch.setattr("pickorder.judging.diagnosis.memory.LEAST_CAP", 0)
    shown = report(
        result_of(
            f"{READ}if len(words) > 9:\n  {deed}\n{RIGHT[len(READ) :]}", seconds=0.4, megabytes=40
        )
    )
    assert shown.startswith(said) and f"a.py, line 4:\n    {deed}\n" in f"{shown}\n"


def test_the_last_failure_is_remembered(result_of):
    results = [result_of(source, retries=True) for source in (WRONG, WRONG, RIGHT)]
    assert [len(result.cases) for result in results] == [2, 1, 7]
    assert set(results[-1].group_verdicts.values()) == {Verdict.AC}


def test_a_class_gets_the_tasks_own_groups(program):
    found = programs_in([program(RIGHT, "a.py"), program(WRONG, "b.py")], None)
    with open_grader(weights_of([Words()], []), JudgeOptions(), None) as grader:
        rows = dict(grader.rows(found.hand_ins, lambda hand_in, row, choices: row))
    lines = tables.as_csv([tables.of_program(rows[at]) for at in (0, 1)]).decode().splitlines()
    assert [line.split(",")[2:6] for line in lines] == [
        ["verdict", "sample", "short", "long"],
        ["AC", "AC", "AC", "AC"],
        ["WA", "WA", "WA", "AC"],
    ]
