"""Which runs are made, and which count. No process is started: each run is made up."""

import threading
from dataclasses import replace
from math import inf
from random import Random

import pytest
from support import until
from words import CASES, Words, name_of

from pickorder.errors import Refusal
from pickorder.judging.building.program import Program, Submission
from pickorder.judging.judge import Judge, Terms
from pickorder.judging.reports.one_line import one_line
from pickorder.judging.system import machine, scratch
from pickorder.judging.system.cache import Cache
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.runs import Run
from pickorder.judging.system.scheduler import Batch, Scheduler
from pickorder.judging.tasks.task import Case
from pickorder.judging.trials import shrinking
from pickorder.judging.trials.referee import Referee
from pickorder.judging.trials.verdicts import Trial

SLOW, WRONG = {"seconds": 11}, {"stdout": b"no"}


class Crowded(Scheduler):
    """Every run that does not ask to be alone has company."""

    def run(self, launch, alone, is_cancelled):
        run = super().run((launch, alone), alone, is_cancelled)
        return replace(run, had_company=not alone)


@pytest.fixture
def judged(tmp_path, monkeypatch):
    """`behave` takes a case's name and whether it is alone, and gives what is not as usual."""

    def call(behave, is_source=True, **terms):
        def execute(order, is_cancelled):
            launch, alone = order
            name, right = name_of(launch.input), b" ".join(sorted(launch.input.lower().split()))
            call.runs.append((name, alone))
            call.launches[name, alone] = launch
            run = replace(Run(right, took_input=True), **behave(name, alone) or {})
            if run.seconds > launch.patience or run.megabytes > launch.share_megabytes:
                return Run(exit_code=-9, gave_way=True)
            return run

        call.runs, call.launches, task = [], {}, Words()
        monkeypatch.setattr(Program, "has_new_folder", is_source)
        monkeypatch.setattr("pickorder.judging.judge.explain", lambda *_: None)
        batch = Batch(Crowded(terms.get("jobs", 3), execute))
        judge = Judge(task, Terms(**terms), task.plan(None, None), Cache(tmp_path), batch)
        return judge.outcome_of(Submission(["program"], None, Words.site))

    return call


def summary(outcome):
    return " ".join([outcome.verdict, *(verdict or "-" for verdict in outcome.groups.values())])


def test_each_case_runs_once_and_only_the_probe_alone(judged):
    outcome = judged(lambda name, alone: {"seconds": 1 + (name == "poem"), "megabytes": len(name)})
    assert sorted(judged.runs) == sorted((name, name == "Novel") for name in CASES)
    assert (summary(outcome), outcome.cases) == ("AC AC AC AC", 6)
    assert (outcome.slowest.name, outcome.seconds, outcome.megabytes) == ("poem", 2, 7)


def test_the_first_failure_is_reported_although_a_later_one_ends_sooner(judged):
    later_has_ended = threading.Event()

    def behave(name, alone):
        if name == "poem":
            assert later_has_ended.wait(30)
            return {"exit_code": 7}
        if name == "song":
            later_has_ended.set()
            return {"exit_code": 8}

    outcome = judged(behave)
    assert (outcome.cases, outcome.failure.trial.run.exit_code) == (4, 7)


def test_times_within_the_limit_change_nothing_that_is_reported(judged):
    for seed in range(20):
        dice = Random(seed)

        def behave(name, alone, dice=dice):
            seconds = dice.uniform(0, 10 if alone else 15)
            return {"seconds": seconds, **(WRONG if name in ("song", "saga") else {})}

        outcome = judged(behave, every_group=True, jobs=1 + seed % 4)
        assert [origin.name for origin, _ in outcome.passed] == list(CASES)[:4]
        assert (summary(outcome), outcome.failure.origin.name) == ("WA AC WA WA", "song")


def test_a_slow_program_spends_the_limit_once_on_the_probe(judged):
    outcome = judged(lambda name, alone: SLOW if CASES[name][0] == "long" else {})
    assert (outcome.verdict, outcome.cases, judged.runs[2:]) == ("TLE", 3, [("Novel", True)])


@pytest.mark.parametrize("fate", [SLOW, {"idled": True}, {"exit_code": -9}], ids=str)
@pytest.mark.parametrize("is_source", [True, False])
def test_what_the_crowd_may_have_caused_is_tried_alone(judged, fate, is_source):
    outcome = judged(lambda name, alone: {} if alone else fate, is_source)
    assert (outcome.verdict, outcome.cases) == ("AC", 6)


@pytest.mark.parametrize("fate", [WRONG, {"exit_code": -11}, {"megabytes": 101}], ids=str)
def test_what_it_cannot_have_caused_is_not(judged, fate):
    assert judged(lambda name, alone: {} if alone else fate).cases == 1
    assert not any(alone for _, alone in judged.runs)


def test_a_run_that_outgrows_its_share_of_memory_goes_alone(judged, monkeypatch):
    monkeypatch.setattr(machine, "free_megabytes", lambda: 1200)
    outcome = judged(lambda name, _: {"megabytes": 401 if name == "song" else 399}, megabytes=999)
    assert (outcome.verdict, outcome.megabytes) == ("AC", 401)
    assert [name for name, alone in judged.runs if alone] == ["Novel", "song"]


def test_patience_grows_with_what_the_program_has_needed(judged):
    judged(lambda name, alone: {"seconds": 4})
    assert [name for name, alone in judged.runs if alone] == ["fruit", "Novel"]
    assert judged.launches["fruit", False].patience == 3 < judged.launches["saga", False].patience


def test_a_command_runs_one_at_a_time_and_is_never_cut_short(judged):
    judged(lambda name, alone: WRONG if name == "poem" else {"seconds": 4}, is_source=False)
    assert [name for name, _ in judged.runs] == list(CASES)[:4]
    judged(lambda name, alone: {}, is_source=False, jobs=2)
    assert {launch.patience for launch in judged.launches.values()} == {inf}


@pytest.mark.parametrize("terms", [{}, {"is_source": False, "jobs": 3}], ids=["source", "--jobs"])
def test_runs_go_side_by_side(judged, terms):
    together = threading.Barrier(3)

    def behave(name, alone):
        if name in ("poem", "song", "saga"):
            together.wait(30)

    assert judged(behave, **terms).verdict == "AC"


def test_in_a_class_only_a_slow_probe_makes_the_others_wait(judged):
    assert judged(lambda name, alone: {}, is_one_of_many=True).verdict == "AC"
    assert not any(alone for _, alone in judged.runs)
    outcome = judged(lambda name, alone: SLOW if name == "Novel" else {}, is_one_of_many=True)
    assert (outcome.verdict, outcome.cases) == ("TLE", 3) and ("Novel", True) in judged.runs


def test_one_program_of_a_class_keeps_to_its_own_number_of_runs(judged):
    judged(lambda name, alone: WRONG, most_jobs_each=1)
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
    whole = judged(lambda name, alone: fates.get(name), every_group=True)
    assert summary(whole) == expected
    assert (first.verdict, first.cases) == (whole.verdict, whole.cases)


def test_a_wrong_answer_on_the_probe_stands_even_if_it_would_not_repeat(judged):
    outcome = judged(lambda name, alone: WRONG if alone else {})
    assert (outcome.failure.origin.name, outcome.cases) == ("Novel", 5)


def test_a_tle_after_the_first_failure_is_confirmed_too(judged):
    def behave(name, alone):
        return WRONG if name == "fruit" else {"idled": not alone}

    assert summary(judged(behave, every_group=True)) == "WA WA AC AC"


@pytest.mark.parametrize("fate", [WRONG, {"exit_code": 1}, {"filled_files": True}], ids=str)
def test_no_program_is_blamed_on_a_full_disk(judged, monkeypatch, fate):
    def refuse():
        raise Refusal("full")

    monkeypatch.setattr(scratch, "prove_room", refuse)
    with pytest.raises(Refusal):
        judged(lambda name, alone: fate, every_group=True)


@pytest.mark.parametrize(("lines", "waited", "attempts"), [(99, 0, 20), (13, 0, 5), (13, 0.5, 10)])
def test_shrinking_has_a_budget_that_waiting_does_not_use(monkeypatch, lines, waited, attempts):
    failure, runs = Trial(Case(b"\n" * lines, b""), Run(waited=waited), "WA"), []
    task = Words()
    task.shrink = lambda case, attempt: until(lambda: not attempt(case))
    monkeypatch.setattr(Referee, "trial", lambda referee, case: runs.append(case) or failure)
    referee = Referee(None, task, Limits(9, 9), None)
    shrinking.Shrinker(referee, failure, lambda case: None, clock=lambda: len(runs)).shrink()
    assert len(runs) == attempts


def test_a_smaller_case_counts_only_with_the_same_verdict(monkeypatch):
    def trial(referee, case):
        return Trial(case, Run(), case.input.decode())

    task = Words()
    task.shrink = lambda case, attempt: [attempt(Case(v, b"")) for v in (b"WA", b"RE", b"TLE")]
    monkeypatch.setattr(Referee, "trial", trial)
    referee, failure = Referee(None, task, Limits(9, 9), None), Trial(Case(b"", b""), Run(), "WA")
    shrinker = shrinking.Shrinker(referee, failure, lambda case: None)
    shrinker.shrink()
    assert shrinker.best.case.input == b"WA"


def test_a_row_tells_of_the_wrong_answer_behind_a_tle(judged):
    outcome = judged(lambda name, alone: {"Novel": SLOW, "song": WRONG}.get(name), every_group=True)
    assert one_line(outcome).endswith("; WA too, in short: word 1 is out of place")
    outcome = judged(lambda name, alone: WRONG, every_group=True)
    assert one_line(outcome) == "word 1 is out of place"
