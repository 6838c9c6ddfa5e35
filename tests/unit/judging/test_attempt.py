"""Which runs are made, and which count. No process is started: each run is made up."""

import inspect
import json
import sys
import threading
from dataclasses import replace
from functools import partial
from itertools import count, cycle, product
from math import inf
from random import Random

import pytest
from support import until
from words import CASES, Words, name_of

from pickorder.errors import Refusal
from pickorder.judging.building.program import Program, Submission
from pickorder.judging.judge import Judge
from pickorder.judging.modes import FOR_VERDICT, JudgeOptions, Mode
from pickorder.judging.reports import json_object, text
from pickorder.judging.reports.summaries import one_line
from pickorder.judging.results.points import Weights, points_for
from pickorder.judging.results.result import Result
from pickorder.judging.results.result_cache import restored, stored
from pickorder.judging.running import shrinking
from pickorder.judging.running.case_runner import CaseRunner
from pickorder.judging.running.judged_run import JudgedRun
from pickorder.judging.system import machine, scratch
from pickorder.judging.system.cache import Cache
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.runs import Run, StopReason
from pickorder.judging.system.scheduler import Batch, Scheduler
from pickorder.judging.tasks.task import CaseData, Plan
from pickorder.judging.verdict import Verdict

FIRST_FAILURE, EVERY_GROUP = Mode(), Mode(judges_every_group=True)
SLOW, WRONG = {"seconds": 11}, {"stdout": b"no"}


class Crowded(Scheduler):
    """Every run that does not ask to be alone has company."""

    def run(self, launch, alone, is_cancelled):
        run = super().run((launch, alone), alone, is_cancelled)
        return replace(run, overlapped=not alone)


@pytest.fixture
def judged(tmp_path, monkeypatch):
    """`behave` takes a case's name and whether it is alone, and gives what is not as usual."""

    def call(behave, is_source=True, mode=FIRST_FAILURE, plan=None, **options):
        def execute(order, is_cancelled):
            launch, alone = order
            name, right = name_of(launch.input), b" ".join(sorted(launch.input.lower().split()))
            call.runs.append((name, alone))
            call.launches[name, alone] = launch
            run = replace(Run(right, took_input=True), **behave(name, alone) or {})
            if run.seconds > launch.preempt_seconds or run.megabytes > launch.preempt_megabytes:
                return Run(exit_code=-9, stop=StopReason.PREEMPTED)
            return run

        call.runs, call.launches, task = [], {}, Words()
        monkeypatch.setattr(Program, "has_new_folder", is_source)
        monkeypatch.setattr("pickorder.judging.judge.investigate", lambda *_: None)
        batch = Batch(Crowded(options.get("jobs", 3), execute))
        judge = Judge(
            task,
            JudgeOptions(**options),
            mode,
            plan or task.plan(None, None),
            Cache(tmp_path),
            batch,
        )
        return judge.result_of(Submission(["program"], None, Words.site))

    return call


def summary(result):
    return " ".join(
        [result.verdict, *(verdict or "-" for verdict in result.group_verdicts.values())]
    )


def test_each_case_runs_once_and_only_the_probe_alone(judged):
    result = judged(lambda name, alone: {"seconds": 1 + (name == "poem"), "megabytes": len(name)})
    assert sorted(judged.runs) == sorted((name, name == "Novel") for name in CASES)
    assert (summary(result), len(result.cases)) == ("AC AC AC AC", 6)
    assert (result.slowest.origin.name, result.seconds, result.megabytes) == ("poem", 2, 7)


def test_the_first_failure_is_reported_although_a_later_one_ends_sooner(judged):
    later_has_ended = threading.Event()

    def behave(name, alone):
        if name == "poem":
            assert later_has_ended.wait(30)
            return {"exit_code": 7}
        if name == "song":
            later_has_ended.set()
            return {"exit_code": 8}

    result = judged(behave)
    assert (len(result.cases), result.failure.judged.run.exit_code) == (4, 7)


def test_times_within_the_limit_change_nothing_that_is_reported(judged):
    for seed in range(20):
        dice = Random(seed)

        def behave(name, alone, dice=dice):
            seconds = dice.uniform(0, 10 if alone else 15)
            return {"seconds": seconds, **(WRONG if name in ("song", "saga") else {})}

        result = judged(behave, mode=EVERY_GROUP, jobs=1 + seed % 4)
        assert [case.origin.name for case in result.accepted] == list(CASES)[:4]
        assert (summary(result), result.failure.origin.name) == ("WA AC WA WA", "song")


def test_a_slow_program_spends_the_limit_once_on_the_probe(judged):
    result = judged(lambda name, alone: SLOW if CASES[name][0] == "long" else {})
    assert (result.verdict, len(result.cases), judged.runs[2:]) == ("TLE", 3, [("Novel", True)])


@pytest.mark.parametrize(
    "fate", [SLOW, {"stop": StopReason.IDLE_LIMIT}, {"exit_code": -9}], ids=str
)
@pytest.mark.parametrize("is_source", [True, False])
def test_what_the_crowd_may_have_caused_is_tried_alone(judged, fate, is_source):
    result = judged(lambda name, alone: {} if alone else fate, is_source)
    assert (result.verdict, len(result.cases)) == ("AC", 6)


@pytest.mark.parametrize("fate", [WRONG, {"exit_code": -11}, {"megabytes": 101}], ids=str)
def test_what_it_cannot_have_caused_is_not(judged, fate):
    assert len(judged(lambda name, alone: {} if alone else fate).cases) == 1
    assert not any(alone for _, alone in judged.runs)


def test_a_run_that_outgrows_its_share_of_memory_goes_alone(judged, monkeypatch):
    monkeypatch.setattr(machine, "free_megabytes", lambda: 1200)
    result = judged(lambda name, _: {"megabytes": 401 if name == "song" else 399}, megabytes=999)
    assert (result.verdict, result.megabytes) == ("AC", 401)
    assert [name for name, alone in judged.runs if alone] == ["Novel", "song"]


def test_patience_grows_with_what_the_program_has_needed(judged):
    judged(lambda name, alone: {"seconds": 4})
    assert [name for name, alone in judged.runs if alone] == ["fruit", "Novel"]
    assert (
        judged.launches["fruit", False].preempt_seconds
        == 3
        < judged.launches["saga", False].preempt_seconds
    )


def test_a_command_runs_one_at_a_time_and_is_never_cut_short(judged):
    judged(lambda name, alone: WRONG if name == "poem" else {"seconds": 4}, is_source=False)
    assert [name for name, _ in judged.runs] == list(CASES)[:4]
    judged(lambda name, alone: {}, is_source=False, jobs=2)
    assert {launch.preempt_seconds for launch in judged.launches.values()} == {inf}


@pytest.mark.parametrize("terms", [{}, {"is_source": False, "jobs": 3}], ids=["source", "--jobs"])
def test_runs_go_side_by_side(judged, terms):
    together = threading.Barrier(3)

    def behave(name, alone):
        if name in ("poem", "song", "saga"):
            together.wait(30)

    assert judged(behave, **terms).verdict == "AC"


def test_in_a_class_only_a_slow_probe_makes_the_others_wait(judged):
    assert judged(lambda name, alone: {}, mode=FOR_VERDICT).verdict == "AC"
    assert not any(alone for _, alone in judged.runs)
    result = judged(lambda name, alone: SLOW if name == "Novel" else {}, mode=FOR_VERDICT)
    assert (result.verdict, len(result.cases)) == ("TLE", 3) and ("Novel", True) in judged.runs


def test_one_program_of_a_class_keeps_to_its_own_number_of_runs(judged, monkeypatch):
    monkeypatch.setattr("pickorder.judging.judge.MOST_RUNS_EACH", 1)
    judged(lambda name, alone: WRONG, mode=FOR_VERDICT)
    assert judged.runs == [("fruit", False)]


@pytest.mark.parametrize(
    ("fates", "expected"),
    [
        ({"fruit": WRONG}, "WA WA AC AC"),
        ({"fruit": WRONG, "colours": SLOW, "saga": SLOW}, "WA WA AC TLE"),
        ({"colours": SLOW}, "TLE TLE - -"),
        ({"Novel": SLOW}, "TLE AC AC TLE"),
        ({"Novel": SLOW, "song": WRONG}, "TLE AC WA TLE"),
        ({"Novel": WRONG}, "WA AC AC WA"),
        ({"Novel": {"exit_code": 1}, "song": WRONG}, "WA AC WA RE"),
        ({"Novel": {"megabytes": 101}, "song": WRONG}, "MLE AC WA MLE"),
        ({"poem": SLOW}, "TLE AC TLE -"),
    ],
)
def test_every_group_has_its_verdict_and_the_whole_has_that_of_one_program(judged, fates, expected):
    first = judged(lambda name, alone: fates.get(name))
    whole = judged(lambda name, alone: fates.get(name), mode=EVERY_GROUP)
    assert summary(whole) == expected
    assert (first.verdict, len(first.cases)) == (whole.verdict, len(whole.cases))


def test_a_wrong_answer_on_the_probe_stands_even_if_it_would_not_repeat(judged):
    result = judged(lambda name, alone: WRONG if alone else {})
    assert (result.failure.origin.name, len(result.cases)) == ("Novel", 5)


def test_a_tle_after_the_first_failure_is_confirmed_too(judged):
    def behave(name, alone):
        return WRONG if name == "fruit" else {"stop": None if alone else StopReason.IDLE_LIMIT}

    assert summary(judged(behave, mode=EVERY_GROUP)) == "WA WA AC AC"


@pytest.mark.parametrize(
    "fate", [WRONG, {"exit_code": 1}, {"stop": StopReason.FILE_LIMIT}], ids=str
)
def test_no_program_is_blamed_on_a_full_disk(judged, monkeypatch, fate):
    def refuse():
        raise Refusal("full")

    monkeypatch.setattr(scratch, "prove_room", refuse)
    with pytest.raises(Refusal):
        judged(lambda name, alone: fate, mode=EVERY_GROUP)


@pytest.mark.parametrize(("lines", "waited", "attempts"), [(99, 0, 20), (13, 0, 5), (13, 0.5, 10)])
def test_shrinking_has_a_budget_that_waiting_does_not_use(monkeypatch, lines, waited, attempts):
    failure, runs = (
        JudgedRun(CaseData(b"\n" * lines, b"", lines), Run(waited=waited), Verdict.WA),
        [],
    )
    task = Words()
    monkeypatch.setattr(CaseRunner, "judge", lambda runner, case: runs.append(case) or failure)
    runner = CaseRunner(None, task, Limits(9, 9), None)
    shrinking.Shrinker(runner, failure, lambda case: None, clock=lambda: len(runs)).shrink(
        lambda attempt: until(lambda: not attempt(failure.case))
    )
    assert len(runs) == attempts


def test_a_smaller_case_counts_only_with_the_same_verdict(monkeypatch):
    def trial(runner, case):
        return JudgedRun(case, Run(), Verdict(case.input.decode()))

    task = Words()
    monkeypatch.setattr(CaseRunner, "judge", trial)
    runner, failure = (
        CaseRunner(None, task, Limits(9, 9), None),
        JudgedRun(CaseData(b"", b""), Run(), Verdict.WA),
    )
    shrinker = shrinking.Shrinker(runner, failure, lambda case: None)
    shrinker.shrink(lambda attempt: [attempt(CaseData(v, b"")) for v in (b"WA", b"RE", b"TLE")])
    assert shrinker.best.case.input == b"WA"


def test_a_row_tells_of_the_wrong_answer_behind_a_tle(judged):
    result = judged(lambda name, alone: {"Novel": SLOW, "song": WRONG}.get(name), mode=EVERY_GROUP)
    assert one_line(result).endswith("; WA too, in short: word 1 is out of place")
    result = judged(lambda name, alone: WRONG, mode=EVERY_GROUP)
    assert one_line(result) == "word 1 is out of place"


def test_the_result_is_a_tree_of_cases_in_groups(judged):
    fates = {"colours": {"seconds": 2, "megabytes": 7}, "poem": {"seconds": 3}, "song": WRONG}
    result = judged(lambda name, alone: fates.get(name), mode=EVERY_GROUP)
    assert {
        name: (group.verdict, group.seconds, group.megabytes, group.score)
        for name, group in result.groups.items()
    } == {"sample": ("AC", 2, 7, 1), "short": ("WA", 3, 0, 0), "long": ("AC", 0, 0, 1)}
    short = [(c.origin.name, c.verdict, c.seconds, c.score) for c in result.groups["short"].cases]
    assert short == [("poem", "AC", 3, 1), ("song", "WA", 0, 0)]
    assert points_for(result, Weights.of({"sample": 1, "short": 20, "long": 300})) == 301


def test_a_group_that_was_not_run_to_its_end_earns_nothing(judged):
    result = judged(lambda name, alone: WRONG if name == "poem" else {})
    long = result.groups["long"]
    assert (len(long.cases), long.verdict, long.score) == (1, None, 0)


def test_more_groups_may_fail_than_python_allows_nested_calls(judged, monkeypatch, request):
    depth = len(inspect.stack(0)) + 100  # Python's usual limit would make this test slow.
    request.addfinalizer(partial(sys.setrecursionlimit, sys.getrecursionlimit()))
    sys.setrecursionlimit(depth)
    groups = [str(number) for number in range(depth)]
    monkeypatch.setattr(Words, "groups", groups)
    monkeypatch.setattr(Words, "groups_before", lambda *_: ())
    plan = Plan([Words().test_case("song", group, "la la") for group in groups])
    result = judged(lambda name, alone: WRONG, mode=EVERY_GROUP, plan=plan, jobs=1)
    assert result.group_verdicts == dict.fromkeys(groups, "WA")


def test_the_reports_of_a_judge_error_give_its_cause():
    result = Result(Words.limits, Words.limits, "", None, {}, judge_error="the disk is full")
    assert "the disk is full" in str(list(text.lines(result, [])))
    assert json.loads(json_object.as_json(result, []))["reason"] == "the disk is full"


def test_a_stored_result_gives_the_same_reports_and_holds_no_case(judged):
    result = judged(lambda name, alone: {"Novel": SLOW, "song": WRONG}.get(name), mode=EVERY_GROUP)
    content = stored(result)
    again = restored(content, Words().plan(None, None), None)
    assert again.groups == result.groups and b"call\nme" not in content
    assert json_object.as_json(again, []) == json_object.as_json(result, [])
    assert list(text.lines(again, [])) == list(text.lines(result, []))


@pytest.mark.parametrize(
    ("mode", "names"), [(FIRST_FAILURE, ["poem"]), (EVERY_GROUP, ["poem", "fruit", "saga"])]
)
def test_an_endless_plan_is_asked_for_few_cases_past_the_failure(judged, mode, names):
    asked, failing = [], cycle(names)

    def tests():
        for number in count():
            asked.append(number)
            name = "song" if number < 100 else next(failing)
            yield Words().test_case(name, *CASES[name])

    result = judged(lambda name, _: WRONG if name in names else {}, mode=mode, plan=Plan(tests))
    assert (result.failure.origin.name, len(result.cases)) == ("poem", 101) and len(asked) < 150


def test_a_lazy_plan_that_ends_gives_the_verdicts_of_a_list(judged):
    for fates, mode in product([{}, {"poem": WRONG}, {"poem": SLOW}], [FIRST_FAILURE, EVERY_GROUP]):
        behave = partial(lambda fates, name, alone: fates.get(name), fates)
        listed = judged(behave, mode=mode)
        lazy = judged(behave, mode=mode, plan=Plan(Words().plan(None, None).__iter__))
        assert (lazy.verdict, lazy.cases) == (listed.verdict, listed.cases)
        if mode is EVERY_GROUP or not fates:
            assert summary(lazy) == summary(listed)
