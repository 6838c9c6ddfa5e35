"""A judge that is told to end must first end the program and clear up."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def exit_on_signals() -> Iterator[None]:
    """Leave by an exception, which ends the program too: it is in a session of its own."""

    def leave(number: int, frame: object) -> None:
        raise SystemExit(128 + number)

    numbers = [s for s in signal.Signals if s.name in ("SIGTERM", "SIGHUP", "SIGQUIT")]
    before = {s: signal.signal(s, leave) for s in numbers if signal.getsignal(s) == signal.SIG_DFL}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
