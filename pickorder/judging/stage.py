"""The cores, when several programs are judged at once."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Stage:
    """A place for each run. One that has to be alone takes them all."""

    def __init__(self, places: int) -> None:
        self.places = places
        self.free = threading.Semaphore(places)
        self.door = threading.Lock()  # or two that want every place could each get some

    @contextmanager
    def place(self, alone: bool) -> Iterator[None]:
        count = self.places if alone else 1
        with self.door:
            for _ in range(count):
                self.free.acquire()
        try:
            yield
        finally:
            self.free.release(count)
