"""What is said of a TLE and an MLE. Times come from a formula, never from the clock."""

import re
import sys
from random import Random

import pytest
from support import RIGHT, linux_only, marked, needs

from pickorder.errors import Refusal
from pickorder.judging.diagnosis import investigate, overrun, profile, size_search
from pickorder.judging.running.case_runner import CaseRunner
from pickorder.judging.system import machine
from pickorder.judging.system.runs import Run
from pickorder.judging.tasks.packages.package_task import PackageTask

pytestmark = [pytest.mark.usefixtures("one_core")]


@pytest.fixture
def timed(monkeypatch):
    """A right program for `prizes` whose seconds are a function of n. Gives its runs too."""

    def pretend(seconds):
        runs = []

        def run(runner, case, *_, **launch_fields):
            taken = min(0.02 + seconds(case.rows), runner.limits.seconds + 0.01)
            runs.append((case.rows, taken))
            return Run(case.expected, seconds=taken, took_input=True)

        monkeypatch.setattr(CaseRunner, "run", run)
        return ["prizes", "--time-limit", 10, "--", "mine"], runs

    return pretend


@pytest.mark.parametrize(("power", "scale"), [(2, 30), (3, 60), (4, 50)])
def test_the_growth_is_named_and_the_hopeless_found_early(judged, timed, power, scale):
    words, runs = timed(lambda n: (n / scale) ** power)
    result = judged(*words)
    timing = result["timing"]
    assert (result["verdict"], result["right_before"]) == ("TLE", result["cases"] - 1)
    assert (timing["stuck"], timing["power"], timing["largest_n"]) == (False, power, 200_000)
    assert timing["seconds_at_largest"] == pytest.approx((200_000 / scale) ** power, rel=0.2)
    assert 3 <= len(timing["times"]) <= 7
    assert [rows for rows, _ in runs if rows > 1000] == [200_000]  # alone, and so only once


@pytest.mark.parametrize(
    "seconds",
    [
        lambda n: (n / 30) ** 2,
        lambda n: 2 + n / 999,
        lambda n: 99 * (n > 2**15),
        lambda n: n**5 / 99999,
    ],
    ids=["quadratic", "slow to start", "a cliff", "steep"],
)
def test_the_search_for_the_growth_keeps_to_its_budget(judged, timed, seconds):
    words, runs = timed(seconds)
    cases = judged(*words)["cases"]
    budget = size_search.BUDGET + overrun.LONGEST + investigate.FOR_LIGHTER_CASES
    assert 0 < sum(taken for _, taken in runs[cases:]) < budget + 0.1


def test_the_report_of_a_tle(cli, timed):
    out = cli("judge", *timed(lambda n: (n / 30) ** 2)[0]).out
    assert (
        "cases before it were right, up to n = 11.\n" in out
        and "n = 200000  stopped at 10 s\n" in out
    )
    assert "grows as about n².\n  The statement allows n = 200000, which would take about " in out
    assert int(re.search(r"about (\d+) days\.\n", out)[1]) == pytest.approx(514, rel=0.25)
    assert "too steep" in out and "good enough" not in out and ".md" not in out


def test_a_growth_between_two_powers_is_called_that(cli, judged, timed):
    words, _ = timed(lambda n: (n / 60) ** 2.5)
    assert "grows at a rate between n² and n³." in cli("judge", *words).out
    assert judged(*words)["timing"]["power"] is None


def test_the_right_growth_with_too_large_a_constant(cli, judged, timed):
    words, _ = timed(lambda n: n / 10_000)
    out = cli("judge", *words).out
    assert "grows as about n, or n log n." in out and "good enough" in out
    assert re.search(r"would take about (19|20|21) seconds: about (1.9|2|2.1) times the limit", out)
    assert judged(*words)["timing"]["right_growth"] is True


def test_a_near_miss_is_measured(cli, judged, timed):
    timed(lambda n: 2.58 * n / 200_000)
    words = "prizes", "--time-limit", 2, "--", "mine"
    assert "it ended after 2.60 s: about 1.3 times the limit.\n" in cli("judge", *words).out
    assert judged(*words)["overrun"] == {"seconds": 2.6, "finished": True}


def test_what_is_far_off_gets_no_longer_run(judged, timed):
    _, runs = timed(lambda n: (n / 30) ** 2)
    assert judged("prizes", "--time-limit", 2, "--", "mine")["overrun"] is None
    assert [rows for rows, _ in runs].count(200_000) == 1


@pytest.fixture
def late(cli, package, monkeypatch):
    """The report on a program for a package that takes so long, and prints that or the answer."""

    def report(seconds, limit, output=None):
        def run(runner, case, *_, **launch_fields):
            taken = min(seconds, runner.limits.seconds + 0.01)
            return Run(output or case.expected, seconds=taken, took_input=True)

        monkeypatch.setattr(CaseRunner, "run", run)
        return cli("judge", package(), "--time-limit", limit, "--", "mine").out

    return report


def test_a_package_says_how_far_off_too(late):
    assert "ended after 2.50 s: about 2.5 times the limit.\n" in late(2.5, limit=1)
    assert "ended after 9.60 s: about 1.2 times the limit.\n" in late(9.6, limit=8)
    assert "still running at 3 times the limit" in late(99, limit=1)
    assert "endless loop" in late(99, limit=1) and "endless loop" not in late(2.5, limit=1)
    assert "Its answer was wrong, too: " in late(2.5, limit=1, output=b"77")


def test_a_validators_fault_after_the_limit_stays_out_of_the_report(late, monkeypatch):
    def check(*_):
        raise Refusal("the validator has failed")

    monkeypatch.setattr(PackageTask, "check", check)
    report = late(2.5, limit=1)
    assert report.startswith("TLE") and "validator" not in report and "--hint" not in report


@pytest.mark.parametrize(
    "seconds",
    [
        lambda n: 99 * (n > 500),
        lambda n: 99 if n > 500 else n / 500,
        lambda n: 99 if n > 500 else Random(n).random(),
    ],
    ids=["a cliff", "a line that does not lead there", "noise"],
)
def test_no_growth_is_named_that_the_times_do_not_show(judged, timed, seconds):
    timing = judged(*timed(seconds)[0])["timing"]
    assert (timing["stuck"], timing["power"], timing["seconds_at_largest"]) == (False, None, None)


def test_trying_every_order_is_slowness_even_on_a_tiny_case(judged, timed):
    result = judged(*timed(lambda n: 6.0 ** (n - 9))[0])
    assert result["input"].startswith("11\n") and not result["timing"]["stuck"]


def test_trying_every_subset_takes_another_method(cli, timed):
    out = cli("judge", *timed(lambda n: 3.0 ** min(n - 16, 99))[0]).out
    assert "rows are slow already: it takes another method." in out


def test_a_sudden_stop_on_a_tiny_case_is_a_loop(cli, timed):
    out = cli("judge", *timed(lambda n: 99 * (n == 11))[0]).out
    assert "With only 11 rows that is not slowness" in out and "grow" not in out


def test_between_two_sizes_a_steep_climb_is_told_from_a_loop(judged, timed):
    for _ in "with the cases before it", "and as the failure of last time":
        timing = judged(*timed(lambda n: 3.0 ** min(n - 16, 99))[0])["timing"]
        assert not timing["stuck"] and {"n": 16, "seconds": 1.02} in timing["times"]
    assert judged(*timed(lambda n: 99 * (n > 15))[0])["timing"]["stuck"]


def test_a_jump_on_a_larger_case_is_not_put_down_to_the_method(cli, timed):
    out = cli("judge", *timed(lambda n: 99 * (n > 255))[0]).out
    assert "jumps there" in out and "--hint" not in out
    assert 255 < int(re.search(r"With -n (\d+), the gen command", out)[1]) < 400


def test_a_slow_program_hears_that_it_is_wrong_too(judged, monkeypatch):
    def run(runner, case, *_, **launch_fields):
        output = b"" if case.rows == 66 else case.expected
        return Run(output, seconds=0.02 + (case.rows / 999) ** 2, took_input=True)

    monkeypatch.setattr(CaseRunner, "run", run)
    for _ in "with the cases before it", "and as the failure of last time":
        result = judged("prizes", "--", "mine")
        assert result["verdict"] == "TLE"
        assert re.search(r"wrong answer too .*output is empty.* -n 66 ", result["notes"][0])


def test_a_memory_limit_that_is_too_small_to_measure_gets_a_note(judged, timed):
    timed(lambda n: 0)
    assert "not exact" in judged("prizes", "--memory-limit", 8, "--", "mine")["notes"][0]
    assert judged("prizes", "--memory-limit", 16, "--", "mine")["notes"] == []


def test_a_large_failure_of_last_time_gets_its_growth(judged, timed):
    words, _ = timed(lambda n: (n / 40_000) ** 2)
    assert [judged(*words)["timing"]["power"] for _ in range(2)] == [2, 2]


def test_the_need_at_the_largest_size_follows(judged, monkeypatch):
    def run(runner, case, *_, **launch_fields):
        return Run(case.expected, megabytes=case.rows / 1000, took_input=True)

    monkeypatch.setattr(CaseRunner, "run", run)
    result = judged("prizes", "--memory-limit", 0.005, "--", "mine")
    assert result["reason"].endswith("; at n = 200000 it needs 200 MB")
    assert result["memory"]["megabytes_at_largest"] == 200


def test_the_failure_of_last_time_is_measured_too(judged, timed):
    words, _ = timed(lambda n: (n / 30) ** 2)
    first, second = judged(*words), judged(*words)
    assert (second["cases"], second["input"], second["timing"]["power"]) == (1, first["input"], 2)


def test_the_users_own_test_is_measured_by_its_first_rows(cli, timed, program):
    file = program(cli("gen", "prizes", "-n", 999).out, "big.in")
    out = cli("judge", "--tests", file, *timed(lambda n: (n / 99) ** 2)[0]).out
    assert "Times on its first rows:" in out and "about n²" in out


LOOPS = [
    ("py", sys.executable, "input()\nwhile True: pass  # HERE"),
    ("c", "gcc", "#include <stdio.h>\nint main() { volatile int n = getchar();\nwhile (n) {} // HERE\n}"),
    ("java", "javac", "class A { static volatile int n = 1; public static void main(String[] a) {\nwhile (n > 0) {} // HERE\n} }"),
    ("go", "go", "package main\nvar n uint\nfunc main() {\nfor n != 1 { n += 2 } // HERE\n}"),
]  # fmt: skip


@linux_only
@pytest.mark.parametrize(
    ("suffix", "source"), [pytest.param(s, code, marks=needs(t), id=s) for s, t, code in LOOPS]
)
def test_an_endless_loop_and_its_line(verdict, monkeypatch, suffix, source):
    monkeypatch.setattr(size_search, "AMPLE", 0.4)
    monkeypatch.setattr(profile, "measure", lambda *_: profile.Profile())
    result = verdict(source, "--time-limit", 0.4, name=f"a.{suffix}")
    assert (result["verdict"], result["timing"]["stuck"]) == ("TLE", True)
    assert (result["finding"]["line"], result["finding"]["source"]) == marked(source)


HUNGRY = "import time\nif students[0][0] == 4: held = b'x' * 150 * 2**20; time.sleep(0.1)"


def test_the_real_need_for_memory(cli, verdict, program):
    result = verdict(RIGHT + HUNGRY, "--memory-limit", 64)
    need = result["memory"]
    assert result["verdict"] == "MLE" and need["finished"] and 150 < need["megabytes"] < 180
    assert f"needs {need['megabytes']:.0f} MB, and the limit is 64 MB" in result["reason"]
    out = cli("judge", "prizes", program(RIGHT + HUNGRY), "--memory-limit", 64, "--seed", 0).out
    assert "before it w" in out and "its answer is right" in out


@needs("javac")
def test_the_jvm_gets_a_larger_heap_to_show_its_need(verdict):
    source = "class A { static int[] a = new int[60_000_000]; public static void main(String[] s) throws Exception { System.in.read(); Thread.sleep(99); } }"
    result = verdict(source, "--memory-limit", 128, name="a.java")
    assert result["verdict"] == "MLE" and 229 < result["memory"]["megabytes"] < 400


@pytest.mark.parametrize(("free", "cap"), [(400, 200), (100, None)])
def test_the_need_is_sought_only_within_half_of_the_free_memory(verdict, monkeypatch, free, cap):
    monkeypatch.setattr(machine, "free_megabytes", lambda: free)
    result = verdict("a = []\nwhile True: a.append('x' * 10**6)", "--memory-limit", 64)
    assert f"needs more than {f'{cap} MB' if cap else 'the limit'}" in result["reason"]
    assert (result["memory"] and result["memory"]["cap"]) == cap
