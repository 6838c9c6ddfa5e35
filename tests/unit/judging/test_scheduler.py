"""Places, being alone and cancelling. No process is started: a run ends when a test lets it."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from support import until

from pickorder.judging.system.runs import Cancelled, Run
from pickorder.judging.system.scheduler import Batch, Scheduler


class Stage:
    """Runs that are only their names."""

    def __init__(self, places):
        self.scheduler = Scheduler(places, self.execute)
        self.batch, self.threads = Batch(self.scheduler), ThreadPoolExecutor(9)
        self.running, self.ended, self.futures = set(), set(), {}

    def execute(self, name, is_cancelled):
        self.running.add(name)
        until(lambda: name in self.ended or is_cancelled())
        self.running.remove(name)
        if name not in self.ended:
            raise Cancelled
        return Run(name.encode())

    def ask(self, names, batch=None):
        """One after another. A capital is alone."""
        for name in names:
            asked = self.asked()
            self.futures[name] = self.threads.submit(
                (batch or self.batch).run, name, name.isupper()
            )
            until(lambda asked=asked: self.asked() > asked)

    def asked(self):
        with self.scheduler.lock:
            return len(self.scheduler.waiting) + len(self.scheduler.running)

    def end(self, name):
        self.ended.add(name)
        return self.futures[name].result()

    def on_stage(self):
        """Once no more will start."""
        scheduler = self.scheduler

        def is_settled():
            with scheduler.lock:
                may_start = any(map(scheduler.may_start, scheduler.waiting))
                return not may_start and len(scheduler.running) == len(self.running)

        until(is_settled)
        return "".join(sorted(self.running))


@pytest.fixture
def stage():
    yield (stage := Stage(places=2))
    stage.batch.cancel()
    stage.threads.shutdown()


def test_places_go_in_the_order_of_asking(stage):
    stage.ask("abcd")
    assert stage.on_stage() == "ab"
    stage.end("b")
    assert stage.on_stage() == "ac"


def test_a_run_alone_waits_for_all_and_is_not_overtaken(stage):
    stage.ask("abCDe")
    assert stage.end("a").overlapped and stage.on_stage() == "b"
    assert stage.end("b").overlapped and stage.on_stage() == "C"
    assert not stage.end("C").overlapped and stage.on_stage() == "D"
    assert stage.end("D").waited > 0 and stage.on_stage() == "e"
    assert not stage.end("e").overlapped


def test_company_that_came_and_went_counts(stage):
    stage.ask("ab")
    stage.end("b")
    assert stage.end("a").overlapped


def test_cancelling_reaches_the_running_and_the_waiting_of_all_parts_and_no_others(stage):
    part = Batch(stage.scheduler, stage.batch)
    stage.ask("a")
    stage.ask("b", part)
    stage.ask("C", Batch(stage.scheduler, part))
    stage.ask("d")
    part.cancel()
    for name in "bC":
        assert isinstance(stage.futures[name].exception(), Cancelled)
    assert stage.on_stage() == "ad"
    with pytest.raises(Cancelled):
        part.run("e")


def test_a_run_that_fails_frees_its_place():
    batch = Batch(Scheduler(1, lambda launch, is_cancelled: 1 / 0))
    for alone in True, False:
        with pytest.raises(ZeroDivisionError):
            batch.run("a", alone)
    assert not batch.scheduler.running


def test_values_come_in_order_and_closing_ends_what_was_begun_early(stage):
    stage.ended.add("b")
    with closing(stage.batch.in_order(Batch.run, "abcdefghij", 2)) as runs:
        first = stage.threads.submit(next, runs)
        until(lambda: stage.running == {"a", "c"})
        stage.ended.add("a")
        assert (first.result().stdout, next(runs).stdout) == (b"a", b"b")
    assert not stage.running and not stage.asked() and not stage.batch.is_cancelled()


@pytest.mark.parametrize(("width", "most"), [(1, 1), (3, 7)])
def test_only_a_few_items_are_taken_ahead(stage, width, most):
    items = iter(range(99))
    with closing(stage.batch.in_order(lambda batch, item: item, items, width)) as values:
        assert next(values) == 0 and next(items) == most


def test_values_as_they_are_ready(stage):
    slow = threading.Event()

    def work(batch, item):
        assert item == "quick" or slow.wait(30)
        return item

    values = stage.batch.as_ready(work, ["slow", "quick"], 2)
    assert next(values) == "quick"
    slow.set()
    assert list(values) == ["slow"]
