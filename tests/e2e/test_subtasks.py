"""Problems with points: each format's rules, what is run, and the marks."""

import json
from pathlib import Path

import pytest
from packages import pair, write_files
from scored import (
    GOES_ON,
    LEGACY_RULES,
    OBEYS,
    OTHER_RULES,
    flat,
    group,
    legacy,
    newer,
    olympiad,
    polygon,
    with_dependency,
)

from pickorder.grading.downloads.other_files import OUR_REPORT
from pickorder.judging import judge
from pickorder.judging.system.scheduler import Scheduler

pytestmark = [pytest.mark.usefixtures("only_marks")]

RULES = LEGACY_RULES | OTHER_RULES


@pytest.fixture
def call(cli, folder, program):
    return lambda files, *words, command="judge": cli(
        command, folder(files, "obey"), program(OBEYS, "mine.py").name, *words
    )


@pytest.fixture
def no_diagnosis(monkeypatch):
    monkeypatch.setattr(judge, "investigate", lambda *_: None)


@pytest.mark.parametrize("name", RULES)
def test_each_rule(call, no_diagnosis, name):
    rule = RULES[name]
    code, out, err = call(rule.files, "--json")
    assert not err
    found = json.loads(out)
    assert (found["verdict"], found["score"], found["max_score"]) == rule[1:4]
    assert code == (0 if rule.most and rule.verdict == "AC" else 1)
    rows = ", ".join(f"{one['verdict'] or '-'} {one['score']}" for one in found["groups"])
    assert rows == (rule.subtasks or rows)


def test_the_report_has_the_table_and_the_first_failure(call):
    groups = {"secret/a": ("max_score: 25", "ok"), "secret/b": ("max_score: 35", "wa re")}
    out = call(newer(groups | {"secret/c": ("max_score: 40; require_pass: secret/b", "ok")})).out
    assert out.splitlines()[:7] == [
        "subtask   verdict     points",
        "secret/a  AC        25 of 25",
        "secret/b  WA         0 of 35",
        "secret/c  -          0 of 40  not run, since secret/b failed",
        "total              25 of 100",
        "",
        "WA: wrong answer on case 2, obey/data/secret/b/1.in",
    ]


def test_partial_points_are_shown_and_run_gives_them_too(call):
    files = newer({"secret": ("", "ok x0.5")})
    assert "this earns 25 of 50 points" in call(files).out
    code, _, err = call(files, "obey/data/secret/2.in", command="run")
    assert code == 1 and "PAC" in err and "25 of 50 points" in err


def test_a_sample_with_no_points_from_the_checker_is_not_accepted(call):
    files = polygon([("0", 'sample="true"'), ("ok", 'points="5"')])
    code, _, err = call(files, "obey/tests/1", command="run")
    assert code == 1 and "this earns 0 points" in err


def test_a_generators_material_is_no_test(call):
    files = flat("", "ok=1") | dict.fromkeys(["data/g1", "data/g2", "data/large_ans"], "7\n")
    assert call(files | pair("manual/01", "ok 1\n", "ok\n")).code == 0
    assert "lies outside" in call(files | pair("manual/02", "ok 2\n", "ok\n")).err


def test_a_compile_error_earns_nothing(judged, folder, program):
    found = judged(folder(legacy(olympiad("ok", "ok"))), program("print("))
    assert (found["verdict"], found["score"], found["max_score"]) == ("CE", 0, 100)


@pytest.mark.parametrize(
    ("small", "large", "expected"),
    [
        ("ok=1 ok=2", "ok=1 ok=2 ok=3", ["ok 1", "ok 2", "ok 3"]),
        ("ok=1 wa=2 ok=3", "ok=4 wa=2", ["ok 1", "wa 2"]),
    ],
)
def test_no_test_is_run_twice_or_in_vain(call, no_diagnosis, launches, small, large, expected):
    call(legacy(olympiad(small, large, sample="ok=1")))
    inputs = [one.input.read_text().strip() for one in launches if isinstance(one.input, Path)]
    assert inputs == expected


def test_a_slow_program_is_never_run_alone(call, monkeypatch, no_diagnosis):
    alone, run = [], Scheduler.run
    monkeypatch.setattr(Scheduler, "run", lambda *args: alone.append(args[2]) or run(*args))
    out = call(flat(GOES_ON, "tle tle ok"), "--jobs", 2, "--time-limit", 0.1, command="grade").out
    assert "TLE" in out and not any(alone)


@pytest.mark.parametrize(
    ("files", "said"),
    [
        (flat("grading: custom", "ok"), "does not support a custom grader"),
        (flat("grader_flags: median", "ok"), 'the grader\'s flag "median"'),
        (flat("accept_score: lots", "ok"), 'testdata.yaml: accept_score is "lots"'),
        (flat("on_reject: stop", "ok"), "must be break or continue"),
        (flat("range: 100", "5", True), "must be 2 numbers"),
        (flat("range: 0 5; max_score: 5", "ok"), "state the points in one way"),
        (flat("", "ok") | {"problem.yaml": "type: scoring\ngrading: {objective: min}"}, "only max"),
        (flat("", "ok", True), "gave no score on obey/data/secret/1.in"),
        (flat("", "nan", True), 'wrote "nan" into score.txt'),
        (flat("range: 0 10", "6 6", True), "secret gets 12 points, where the most is 10"),
        (newer({"secret": ("", "x1.5")}), "gave 150 points, where the most is 100"),
        (newer({"secret/a": ("max_score: 100", "x0.5")}), "does not provide for"),
        (newer({"secret/a": ("max_score: 101", "ok")}), "its groups can earn 101"),
        (flat("range: 0 30; accept_score: 30", "ok ok"), "ends at 30, but the group's tests can"),
        (newer({"secret/a": ("score_aggregation: sum", "ok")}), "max_score must be a number"),
        (newer({"secret/a": ("max_score: 9; require_pass: secret/b", "ok")}), "no earlier group"),
        (newer({"secret": ("", "ok"), "secret/a": ("max_score: 9", "ok")}), "both groups and"),
        (polygon([("ok", 'group="a"')], group("a", 5, needs="a")), "depends on itself"),
        (polygon([("ok", 'group="a"')], group("a", 5, needs="b")), "there is no such group"),
        (polygon([("ok", 'points="five"')]), 'points="five"'),
        (polygon([("3", "")]), "gave points, which the problem does not provide for"),
        (with_dependency("5", "10"), "secret/b depends on secret/a, which gets a part of its"),
    ],
)
def test_points_that_are_in_doubt_give_no_verdict(call, files, said):
    code, out, err = call(files)
    assert (code, out) == (2, "") and said in err


def test_stress_takes_no_partial_score_for_a_right_output(cli, folder, program, monkeypatch):
    sources = [program(f"print({word!r})", f"{word}.py") for word in ("x0.5", "ok", "1")]
    monkeypatch.chdir(folder(newer({"secret": ("", "ok")})))
    code, out, err = cli("stress", *sources)
    assert (code, out) == (2, "") and "the checker gives points" in err


@pytest.fixture
def marks(students, tmp_path):
    def grade(files, *options, source=OBEYS):
        write_files(tmp_path / "obey", files)
        rows = students({"ann/obey.py": source}, "--save", "out", *options, problems="obey")
        return rows["ann"]["total"], (tmp_path / "out/ann/report.txt").read_text()

    return grade


@pytest.mark.parametrize(
    ("options", "total", "most"),
    [([], 30, 100), (["--points", "1small=10"], 10, 80), (["--points", "1,2,4"], 3, 7)],
)
def test_a_mark_follows_the_package_or_the_coach(marks, options, total, most):
    found, report = marks(legacy(olympiad("ok", "ok wa")), *options)
    assert found == total and f"ann: {total} of {most} points" in report
    assert "wa secret" not in report and "2.in" not in report


def test_a_sample_that_the_coach_gives_points_for_is_no_free_failure(marks):
    total, report = marks(legacy(olympiad("ok", "ok", "wa")), "--points", "sample=5")
    assert total == 100 and "100 of 105" in report and "WA: wrong answer" in report


def test_the_failure_that_costs_points_is_named_beside_a_sample(call):
    out = call(legacy(olympiad("ok", "re", "wa"))).out
    assert "WA: wrong answer on case 1" in out and "there is a runtime error too" in out


def test_points_that_are_not_used_get_a_note(call):
    assert (
        "does not say `type: scoring`"
        in call(flat("accept_score: 5", "ok") | {"problem.yaml": ""}).out
    )


def test_a_mark_follows_a_total_that_is_no_sum(marks):
    groups = olympiad("ok", "wa") | {"secret": ("grader_flags: avg", "")}
    assert marks(legacy(groups))[0] == 15


def test_a_narrow_tle_in_a_dependency_leaves_the_points_open(marks):
    files = newer(
        {
            "secret/a": ("max_score: 0", "ok"),
            "secret/b": ("max_score: 9; require_pass: secret/a", "ok"),
        }
    )
    files |= {".timelimit": None, "submissions/accepted/quick.py": OBEYS}
    files["problem.yaml"] += "limits: {time_resolution: 0.3}"
    slow = f"import time\nwhile time.process_time() < 0.42: pass\n{OBEYS}"
    assert marks(files, source=slow)[0] is None


def test_an_unlisted_report_that_starts_with_subtasks_is_known_as_ours(call):
    call(flat("", "wa"), "--save", "out", "--show-tests", command="grade")
    (report,) = Path("out").glob("*/report.txt")
    assert report.read_text().startswith("subtask") and OUR_REPORT.match(report.read_text())


def test_the_table_of_programs_has_the_score(call):
    row = json.loads(call(legacy(olympiad("ok", "wa")), "--json", command="grade").out)
    assert (row["score"], row["max_score"], row["secret/2large"]) == (30, 100, "WA")
