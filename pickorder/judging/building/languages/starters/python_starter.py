"""Run a Python source with a large stack: `python python_starter.py MEGABYTES SOURCE`.

On Windows and on a Mac, Python's own stack is fixed at a few MB, and only a thread can have more.
"""

import builtins
import os
import sys
import threading
from types import ModuleType

MEGABYTE = 2**20
# Python refuses a larger stack on Windows.
LARGEST = 255 * MEGABYTE if os.name == "nt" else sys.maxsize
set_stack_size = threading.stack_size


def stack_size(size: int = 0) -> int:
    """Set the stack size for threads, capped because a program may ask for a judge's amount."""
    return set_stack_size(min(size, LARGEST))


def run(source: str, endings: list[SystemExit]) -> None:
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main).update(__file__=source, __builtins__=builtins)
    try:
        with open(source, "rb") as file:
            code = compile(file.read(), source, "exec")
        exec(code, vars(main))
    except SystemExit as ending:
        endings.append(ending)
    except BaseException as error:
        # This function's own frame is left out of the trace.
        trace = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        endings.append(SystemExit(1))


def start(megabytes: str, source: str) -> None:
    sys.argv, sys.path[0] = [source], os.path.dirname(source)
    threading.stack_size = stack_size
    stack_size(int(megabytes) * MEGABYTE)
    endings: list[SystemExit] = []
    thread = threading.Thread(target=run, args=(source, endings))
    thread.start()
    thread.join()
    if endings:
        raise endings[0]


if __name__ == "__main__":
    start(*sys.argv[1:])
