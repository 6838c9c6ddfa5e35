"""When the launcher stops a program. The processes and the clock are made up."""

import os
from math import inf

import pytest

from pickorder.judging.system.launcher import watching
from pickorder.judging.system.launcher.processes import Usage

ORDER = {
    "watched": [],
    "tasks": 9,
    "seconds": 10,
    "idle_seconds": 21,
    "preempt_seconds": inf,
    "memory_bytes": 1000,
    "preempt_bytes": inf,
    "output_bytes": 99,
    "error_bytes": 99,
    "file_bytes": 10_000,
    "last_signal": 0,
    "sample_signal": 0,
}


class Pretended:
    """A program that gets a share of a core, and grows by so many bytes in a second."""

    def __init__(self, lasts=inf, share=1.0, is_busy=True, growth=0, gap=0):
        self.lasts, self.share, self.is_busy, self.growth = lasts, share, is_busy, growth
        self.gap, self.now, self.usage, self.signals = gap, 0, Usage(), []

    def wait(self, seconds):
        self.now += seconds + self.gap
        assert self.now < 9999, "it is never stopped"
        return self.now >= self.lasts

    def sample(self):
        self.usage.seconds, self.usage.peak_bytes = self.now * self.share, self.now * self.growth
        return self.is_busy

    def send(self, number):
        self.signals.append((number, round(self.now)))


@pytest.fixture
def watch(tmp_path):
    with open(tmp_path / "out", "wb") as stdout, open(tmp_path / "err", "wb") as stderr:

        def call(program, **changes):
            streams = 0, stdout.fileno(), stderr.fileno()
            order = {**ORDER, **changes}
            stop = watching.Watch(program, order, streams, lambda: None, lambda: program.now)
            return stop.to_the_end(), round(program.now)

        yield call


@pytest.mark.parametrize(
    ("program", "changes", "expected"),
    [
        ({"lasts": 9}, {}, ("", 9)),
        ({}, {}, ("time", 10)),
        ({"share": 0.1}, {}, ("time", 100)),  # on a busy machine
        ({"share": 0, "is_busy": False}, {}, ("idle", 21)),
        ({"share": 0, "is_busy": False, "gap": 60, "lasts": 600}, {}, ("", 600)),  # suspended
        ({"growth": 200}, {}, ("memory", 5)),
        ({"growth": 200}, {"preempt_bytes": 400}, ("preempted", 2)),
        ({}, {"preempt_seconds": 3}, ("preempted", 3)),
        ({"share": 0.1}, {"preempt_seconds": 3}, ("preempted", 30)),
        ({"share": 0, "is_busy": False}, {"preempt_seconds": 3}, ("preempted", 3)),
    ],
)
def test_why_and_when_a_program_is_stopped(watch, program, changes, expected):
    assert watch(Pretended(**program), **changes) == expected


def test_a_trace_is_asked_for_at_a_limit_and_has_an_end(watch):
    assert watch(ended := Pretended(lasts=1), last_signal=3) == ("", 1) and not ended.signals
    assert watch(deaf := Pretended(), last_signal=3, seconds=10.2) == ("time", 12)
    assert deaf.signals == [(3, 10)]
    assert watch(Pretended(growth=1000), last_signal=3) == ("memory", 1)


def test_a_flood_is_stopped_on_standard_output_only(watch, tmp_path):
    (tmp_path / "err").write_bytes(bytes(100))
    assert watch(Pretended(lasts=1)) == ("", 1) and not (tmp_path / "err").read_bytes()
    (tmp_path / "out").write_bytes(bytes(100))
    assert watch(Pretended()) == ("output", 0)


@pytest.mark.parametrize("lasts", [0, inf], ids=["before any sample", "while it runs"])
def test_a_full_folder_is_seen(watch, tmp_path, lasts):
    (folder := tmp_path / "room").mkdir()
    (folder / "a").touch()
    (folder / "b").symlink_to(os.sep)
    assert watch(Pretended(lasts=1), watched=[os.fsencode(folder)]) == ("", 1)
    (folder / "a").write_bytes(bytes(6000))
    assert watch(Pretended(lasts=lasts), watched=[os.fsencode(folder)]) == ("files", 0)
