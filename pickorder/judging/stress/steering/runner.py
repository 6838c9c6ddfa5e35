"""The runner carries out many orders in one process, since Python takes long to start.

It reads the marshalled orders from standard input, and writes a report for each as soon as it has
one. After a while it ends, and leaves the other orders to the next runner.
"""

from __future__ import annotations

import _thread
import atexit
import builtins
import marshal
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from types import CodeType, ModuleType

from pickorder.judging.stress.steering.draws import Abandoned, Draws
from pickorder.judging.stress.steering.steered_random import SteeredRandom, start_input

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    from pickorder.judging.stress.steering.draws import Draw, Order

    class Report(TypedDict):
        text: bytes
        fault: str  # why there is no input, if there is none
        draws: list[Draw]
        count: int  # of draws
        peaks: dict[int, int]
        seeds: list[str]  # An empty one stands for a seed that the generator did not give.
        seconds: float


CRASHED, TOO_SLOW, TOO_LARGE = "crashed", "too slow", "too large"
SHIFT = 1  # seconds of CPU time after which a runner begins no other order
SECONDS_PER_DRAW = 20e-6  # These are added to an order's time.
ASLEEP = 10  # A generator may wait for this many times as long as it may compute.
PAUSE = 0.02  # seconds between the watchdog's looks
STDOUT = 1
PRINTED = "printed.tmp"
FLAGS = os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0) | getattr(os, "O_TEMPORARY", 0)


class Runner:
    def __init__(self, source: str, home: str) -> None:
        self.source, self.home = source, os.path.join(home, "")
        with open(source, "rb") as file:
            self.code: CodeType = compile(file.read(), source, "exec", dont_inherit=True)
        # A generator may write to the descriptor itself, so only a file catches all that it prints.
        self.printed = os.open(PRINTED, FLAGS)
        if os.name != "nt":
            os.remove(PRINTED)
        self.draws: Draws | None = None  # None between two inputs
        self.fault, self.started = "", (0.0, 0.0)
        signal.signal(signal.SIGINT, self.interrupt)
        threading.excepthook = lambda _: self.fail(CRASHED)
        threading.Thread(target=self.watch, daemon=True).start()

    def fail(self, fault: str) -> None:
        self.fault = self.fault or fault

    def interrupt(self, *_: object) -> None:
        if self.draws and self.fault:
            raise Abandoned

    def watch(self) -> None:
        main = threading.main_thread().ident or 0
        while True:
            time.sleep(PAUSE)
            if (draws := self.draws) and (fault := self.broken_limit(draws)):
                self.fail(fault)
                if sys.platform == "win32":
                    _thread.interrupt_main()
                else:  # Only a real signal ends a sleep.
                    signal.pthread_kill(main, signal.SIGINT)

    def broken_limit(self, draws: Draws) -> str:
        order, (cpu, wall) = draws.order, self.started
        if draws.count > order["most_draws"]:
            return TOO_LARGE
        if os.fstat(self.printed).st_size > order["most_bytes"]:
            return TOO_LARGE
        seconds = order["seconds"] + SECONDS_PER_DRAW * draws.count
        is_late = time.process_time() - cpu > seconds or time.monotonic() - wall > ASLEEP * seconds
        return TOO_SLOW if is_late else ""

    def carry_out(self, order: Order) -> Report:
        draws, modules = Draws(order), set(sys.modules)
        start_input(draws)
        self.reset_streams()
        sys.argv = [self.source, str(order["seed"])]
        self.fault, self.started = "", (time.process_time(), time.monotonic())
        try:
            try:
                self.draws = draws
                self.run_generator()
            finally:
                self.draws = None
        except BaseException:
            self.fail(CRASHED)
        # What a generator that was stopped has buffered must not get into the next input.
        self.finish_printing()
        self.forget_own_modules(set(sys.modules) - modules)
        is_large = self.broken_limit(draws) == TOO_LARGE
        fault = TOO_LARGE if is_large else self.fault
        return {
            "text": b"" if fault else self.text(),
            "fault": fault,
            "draws": draws.made,
            "count": draws.count,
            "peaks": draws.peaks,
            "seeds": SteeredRandom.seeds,
            "seconds": time.process_time() - self.started[0],
        }

    def reset_streams(self) -> None:
        os.ftruncate(self.printed, 0)
        os.lseek(self.printed, 0, os.SEEK_SET)
        os.dup2(self.printed, STDOUT)
        stream = open(STDOUT, "w", encoding="utf-8", newline="\n", closefd=False)  # noqa: SIM115
        vars(sys).update(stdout=stream, __stdout__=stream)

    def run_generator(self) -> None:
        main = sys.modules["__main__"] = ModuleType("__main__")
        vars(main).update(__file__=self.source, __builtins__=builtins)
        try:
            exec(self.code, vars(main))
        except SystemExit as ending:
            if ending.code:
                raise
        for thread in threading.enumerate():
            if not thread.daemon and thread is not threading.current_thread():
                thread.join()
        atexit._run_exitfuncs()

    def finish_printing(self) -> None:
        """Write out what is buffered, as Python does when it ends."""
        atexit._clear()
        for stream in sys.stdout, sys.__stdout__:
            with suppress(Exception):
                stream and stream.flush()
        vars(sys.modules["__main__"]).clear()

    def forget_own_modules(self, names: set[str]) -> None:
        """Unload the modules that lie beside the generator, since they may remember an input."""
        for name in names:
            file = getattr(sys.modules[name], "__file__", None) or ""
            is_installed = file.startswith(sys.prefix) or "site-packages" in file
            if file.startswith(self.home) and not is_installed:
                del sys.modules[name]

    def text(self) -> bytes:
        os.lseek(self.printed, 0, os.SEEK_SET)
        with open(self.printed, "rb", closefd=False) as file:
            return file.read()


def main(source: str, home: str) -> None:
    """Carry out the orders with the generator `source`, whose own modules lie in `home`."""
    orders = marshal.loads(sys.stdin.buffer.read())
    with open(os.dup(STDOUT), "wb") as reports:
        runner = Runner(source, home)
        for order in orders:
            reports.write(marshal.dumps(runner.carry_out(order)))  # type: ignore[arg-type]
            reports.flush()
            # A thread that is left over could print into the next input.
            if time.process_time() > SHIFT or threading.active_count() > 2:
                break
    os._exit(0)
