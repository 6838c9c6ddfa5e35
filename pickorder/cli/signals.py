"""A command that is told to stop must first end the processes it has started, and clean up."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

ENDINGS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
GRACE = 1  # seconds in which a second signal may not interrupt the cleanup


@contextmanager
def exit_on_signals() -> Iterator[None]:
    """Turn the signals that end a process into exceptions, so that the cleanup runs.

    A judged program has a session of its own, so it does not get the signal itself.
    """
    last = -inf

    def leave(number: int, frame: object) -> None:
        nonlocal last
        if time.monotonic() - last > GRACE:
            last = time.monotonic()
            raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)

    usual = signal.SIG_DFL, signal.default_int_handler
    numbers = [s for s in signal.Signals if s.name in ENDINGS and signal.getsignal(s) in usual]
    before = {number: signal.signal(number, leave) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
