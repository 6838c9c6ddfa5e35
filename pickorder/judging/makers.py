"""Large cases are made in other processes, so that making and running share the cores."""

import gc
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from pickorder import problems
from pickorder.problems.cases import generated, make_case

Order = tuple[str, str, int, int, bool]  # problem, shape, size, seed, contest

ROOT = Path(problems.__file__).parents[2]
# Not multiprocessing, which runs the main script again and leaves workers behind when killed.
START = f"import sys; sys.path.append(sys.argv[1]); from {__name__} import serve; serve()"


def make(order: Order) -> tuple[bytes, bytes]:
    """The input and its answer."""
    name, shape, size, seed, contest = order
    problem = problems.find(name)
    case = make_case(problem, generated(problem, shape, size, seed).rows(), contest)
    return case.input, case.expected


def serve() -> None:
    """Until the pipe closes."""
    gc.set_threshold(1_000_000)
    while True:
        pickle.dump(make(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
        sys.stdout.buffer.flush()


class Makers:
    """A process for each thread that is waiting for a case."""

    def __init__(self) -> None:
        self.started: list[subprocess.Popen[bytes]] = []
        self.idle: list[subprocess.Popen[bytes]] = []
        self.lock = threading.Lock()

    def make(self, order: Order) -> tuple[bytes, bytes]:
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            process = self.take()
            assert process.stdin and process.stdout
            pickle.dump(order, process.stdin)
            process.stdin.flush()
            made: tuple[bytes, bytes] = pickle.load(process.stdout)
            self.idle.append(process)
            return made
        return make(order)

    def take(self) -> "subprocess.Popen[bytes]":
        with self.lock:
            if self.idle:
                return self.idle.pop()
            process = subprocess.Popen(
                [sys.executable, "-I", "-S", "-c", START, ROOT],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # Ctrl-C is for the judge to act on
            )
            self.started.append(process)
            return process

    def close(self) -> None:
        for process in self.started:
            with suppress(OSError), process:
                process.kill()
