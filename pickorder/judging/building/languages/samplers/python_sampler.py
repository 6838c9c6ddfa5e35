"""Python loads this sampler as `sitecustomize`. It has to run on any Python 3, and on PyPy."""

from __future__ import annotations

import builtins
import faulthandler
import os
import signal
import sys
from contextlib import suppress
from itertools import count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

INTERVAL = 0.005  # seconds of CPU time
DEEPEST = 60  # calls
ROUND, WITHOUT_JIT = 60, 20  # intervals per round, and how many of them run without the JIT

plain_input, plain_print = input, print


def pickorder_input(*prompt: Any) -> str:
    """Call input(). It and print() are wrapped because built-ins do not show in a stack."""
    return plain_input(*prompt)


def pickorder_print(*values: Any, **manner: Any) -> None:
    plain_print(*values, **manner)


def sample_pypy(output: int) -> None:
    """Sample PyPy, turning its JIT off for a part of each round.

    Compiled code knows its line only at the end of a loop.
    """
    jit, intervals = __import__("pypyjit"), count(1)

    def at_interval(number: int, frame: FrameType | None) -> None:
        left = -next(intervals) % ROUND
        if left == WITHOUT_JIT:
            jit.set_param("off")
            # Setting a trace function throws the compiled code away.
            sys.settrace(lambda *event: None)
            sys.settrace(None)
        elif left < WITHOUT_JIT:
            os.write(output, stack_of(frame).encode(errors="replace"))
        if not left:
            jit.set_param("default")

    signal.signal(signal.SIGPROF, at_interval)
    # Only the main thread runs signal handlers, and contestants start another just for its larger
    # stack, so threads are run inline.
    thread = __import__("threading").Thread
    thread.start = lambda self: self.run()
    thread.join = lambda self, timeout=None: None


def stack_of(frame: FrameType | None) -> str:
    """Return a frame's stack in the format that faulthandler writes."""
    lines = ["Stack (most recent call first):\n"]
    while frame and len(lines) <= DEEPEST:
        code = frame.f_code
        lines.append(f'  File "{code.co_filename}", line {frame.f_lineno} in {code.co_name}\n')
        frame = frame.f_back
    return "".join(lines)


def load_the_hidden_one() -> None:
    """Load the `sitecustomize` that this file hides, since some systems set paths in theirs."""
    sys.path.remove(os.path.dirname(__file__))
    ours = sys.modules.pop(__name__)
    with suppress(ImportError):
        __import__(__name__)
    sys.modules[__name__] = ours


def start() -> None:
    output = os.dup(2 if "PICKORDER_TO_STDERR" in os.environ else 1)
    if sys.implementation.name == "pypy":
        sample_pypy(output)
    else:
        # A handler in Python would wait for a long call to return, and report a later line.
        faulthandler.register(signal.SIGPROF, output, all_threads=False)
    vars(builtins).update(input=pickorder_input, print=pickorder_print)
    signal.setitimer(signal.ITIMER_PROF, INTERVAL, INTERVAL)


if __name__ == "sitecustomize":
    load_the_hidden_one()
    start()
