import shutil
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path

import psutil
import pytest
from hypothesis import strategies as st

from pickorder import problems
from pickorder.problems.sticks.brute import touch

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
COMMAND = [sys.executable, "-m", "pickorder"]
RIGHT = (ROOT / "tests/catalogue/prizes.py").read_text()
WRONG = EXAMPLES / "wrong_prizes.py"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
needs = pytest.mark.needs
NAMES = list(problems.ALIASES)
BUNDLES = [(name, False) for name in NAMES] + [("cards", True)]
SHAPES = [(name, shape) for name in NAMES for shape in problems.find(name).generators().shapes]


def right_unless(condition, action):
    return RIGHT.replace(
        "winners = []", f"n = len(students)\nif {condition}: {action}\nwinners = []"
    )


def text_of(rows):
    return f"{len(rows)}\n" + "".join(" ".join(map(str, row)) + "\n" for row in rows)


def rows_of(text):
    return [tuple(map(int, line.split())) for line in text.splitlines()[1:]]


def rows_in(table):
    return list(zip(*table.columns))


def brute(name, rows, contest=False):
    return import_module(f"pickorder.problems.{name}.brute").answer(rows, contest)


def apart(sticks):
    """Without the sticks that touch an earlier one."""
    kept = []
    for stick in sticks:
        if not any(touch(stick, other) for other in kept):
            kept.append(stick)
    return kept


@st.composite
def valid_rows(draw, name):
    """Any valid case of a few rows, made without the package's generators."""
    if name == "cards":
        row = st.tuples(*[st.integers(0, 359)] * 3, st.integers(0, 2**31 - 1))
        return draw(st.lists(row, min_size=1, max_size=8, unique_by=lambda card: card[3]))
    if name == "prizes":
        scores = draw(st.lists(st.tuples(*[st.integers(0, 100)] * 4), min_size=4, max_size=12))
        numbers = draw(st.permutations(range(1, len(scores) + 1)))
        return [(number, *row) for number, row in zip(numbers, scores)]
    stick = st.tuples(*[st.integers(0, 10_000)] * 4)
    return apart(draw(st.lists(stick, min_size=1, max_size=8)))


def solved(name, rows, contest=False):
    problem = problems.find(name)
    return problem.story(*problems.solve_input(problem, text_of(rows).encode(), contest), contest)


def interpreter(name):
    """Skips the test if it is missing. A name on the PATH may be a shim with nothing behind it."""
    path = shutil.which(name)
    if not path or subprocess.run([path, "-c", ""], capture_output=True).returncode:
        pytest.skip(f"needs {name} on the PATH")
    return path


def compiled():
    return pytest.importorskip("pickorder.reading._digits", reason="needs a C compiler at install")


def marked(source):
    """The number and the text of the line that has the word HERE."""
    return next((at, s.strip()) for at, s in enumerate(source.split("\n"), 1) if "HERE" in s)


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def until(condition, seconds=30):
    """Its first true value. The deadline only keeps a failing test from hanging."""
    for _ in range(200 * seconds):
        if value := condition():
            return value
        time.sleep(0.005)
    raise AssertionError("it never happened")


def wait_for(path):
    return until(lambda: path.exists() and path.read_text())
