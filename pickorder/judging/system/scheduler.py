"""The scheduler decides when each run starts. Runs are isolated and cancelled only through it."""

import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from typing import TypeVar

from pickorder.judging.system import machine
from pickorder.judging.system.interaction import interact
from pickorder.judging.system.launcher_pool import LauncherPool
from pickorder.judging.system.runs import Cancelled, Execute, Launch, Run

Item = TypeVar("Item")
Value = TypeVar("Value")

MOST_PLACES = 64
# Each place may have four launchers with seven open files each, and an interaction's pipes.
FILES_FOR_EACH_PLACE, OTHER_FILES = 40, 256
NAP = 0.2  # seconds; on Windows, Ctrl-C does not end a wait for another thread


@dataclass(eq=False)
class Turn:
    is_alone: bool
    # Each turn is woken by itself, since waking all that wait takes as long as a tiny run does.
    called: threading.Condition
    overlapped: bool = False


class Scheduler:
    """The scheduler gives out its places in order of request. A run that is alone takes all."""

    def __init__(self, places: int, execute: Execute) -> None:
        self.places, self.execute = places, execute
        self.lock = threading.RLock()
        self.waiting: deque[Turn] = deque()
        self.running: list[Turn] = []

    def run(self, launch: Launch, alone: bool, is_cancelled: Callable[[], bool]) -> Run:
        turn, asked = Turn(alone, threading.Condition(self.lock)), time.monotonic()
        try:
            self.wait_for(turn, is_cancelled)
            waited = time.monotonic() - asked
            run = self.execute(launch, is_cancelled)
        finally:
            self.leave(turn)
        return replace(run, overlapped=turn.overlapped, waited=waited)

    def wait_for(self, turn: Turn, is_cancelled: Callable[[], bool]) -> None:
        with self.lock:
            self.waiting.append(turn)
            while not (is_cancelled() or self.may_start(turn)):
                turn.called.wait(NAP)
            if is_cancelled():
                raise Cancelled
            self.running.append(self.waiting.popleft())
            if len(self.running) > 1:
                for other in self.running:
                    other.overlapped = True
            self.call_next()

    def call_next(self) -> None:
        if self.waiting and self.may_start(self.waiting[0]):
            self.waiting[0].called.notify()

    def call_all(self) -> None:
        with self.lock:
            for turn in self.waiting:
                turn.called.notify()

    def may_start(self, turn: Turn) -> bool:
        if self.waiting[0] is not turn:
            return False
        if turn.is_alone or any(other.is_alone for other in self.running):
            return not self.running
        return len(self.running) < self.places

    def leave(self, turn: Turn) -> None:
        with self.lock:
            for turns in self.waiting, self.running:
                if turn in turns:
                    turns.remove(turn)
            self.call_next()


class Batch:
    """A batch is cancelled as a whole. Its runs, and those of its parts, then raise Cancelled."""

    def __init__(self, scheduler: Scheduler, whole: "Batch | None" = None) -> None:
        self.scheduler, self.whole = scheduler, whole
        self.is_over = False

    def is_cancelled(self) -> bool:
        return self.is_over or bool(self.whole and self.whole.is_cancelled())

    def cancel(self) -> None:
        self.is_over = True
        self.scheduler.call_all()

    def run(self, launch: Launch, alone: bool = False) -> Run:
        return self.scheduler.run(launch, alone, self.is_cancelled)

    def in_order(
        self, work: Callable[["Batch", Item], Value], items: Iterable[Item], width: int
    ) -> Generator[Value, None, None]:
        """Yield the result of `work` for each item in order, working on `width` at once.

        Closing the generator cancels the items that were begun ahead.
        """
        if width == 1:  # Nothing is begun ahead then, so no threads are needed.
            yield from (work(self, item) for item in items)
            return
        with self.part(width) as (part, threads):
            ahead: deque[Future[Value]] = deque()
            for item in items:
                ahead.append(threads.submit(work, part, item))
                if len(ahead) > 2 * width:
                    yield take_ready({ahead.popleft()})
            while ahead:
                yield take_ready({ahead.popleft()})

    def as_ready(
        self, work: Callable[["Batch", Item], Value], items: Iterable[Item], width: int
    ) -> Generator[Value, None, None]:
        """Yield each result of `work` as soon as it is ready, working on `width` items at once."""
        with self.part(width) as (part, threads):
            futures = {threads.submit(work, part, item) for item in items}
            while futures:
                yield take_ready(futures)

    @contextmanager
    def part(self, width: int) -> Iterator[tuple["Batch", ThreadPoolExecutor]]:
        part, threads = Batch(self.scheduler, self), ThreadPoolExecutor(width)
        try:
            yield part, threads
        finally:
            part.cancel()
            threads.shutdown(cancel_futures=True)


def take_ready(futures: set[Future[Value]]) -> Value:
    """Wait for any future to finish, remove it from the set, and return its value."""
    while not (done := wait(futures, NAP, FIRST_COMPLETED).done):
        pass
    futures.remove(future := done.pop())
    return future.result()


@contextmanager
def scheduled(places: int) -> Iterator[Batch]:
    """Start a scheduler, and yield the root batch that all others are parts of."""
    places = min(places, MOST_PLACES)
    machine.allow_open_files(places * FILES_FOR_EACH_PLACE + OTHER_FILES)
    with closing(LauncherPool(most_idle=2 * places + 2)) as pool:

        def execute(launch: Launch, is_cancelled: Callable[[], bool]) -> Run:
            if launch.interactor:  # The two take turns, so one place serves both.
                return interact(launch, pool.run, is_cancelled)
            return pool.run(launch, is_cancelled)

        yield Batch(Scheduler(places, execute))
