"""Nothing outlives a judge, and our picture of Windows' structures is that of its headers."""

import ctypes
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path

import psutil
import pytest

from pickorder.judging.system.launcher import kernel32

# It starts a child that has no tie to it but the job, notes both their numbers, and sleeps.
SLEEPER = """
import os, subprocess, sys, time
sleep = [sys._base_executable, "-c", "import time; time.sleep(999)"]
child = subprocess.Popen(sleep, creationflags=subprocess.DETACHED_PROCESS)
with open({note!r}, "w") as note:
    note.write(f"{{os.getpid()}} {{child.pid}}")
time.sleep(999)
"""
# In a console of its own, so that the tests get no Ctrl-C. It prints the judge's exit code.
PRESS_CTRL_C = """
import ctypes, os, signal, subprocess, sys, time
ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
signal.signal(signal.SIGINT, lambda *_: None)
judge = subprocess.Popen(sys.argv[1:])
while not (os.path.exists("pids") and os.path.getsize("pids")):
    time.sleep(0.05)
os.kill(0, signal.CTRL_C_EVENT)
print(judge.wait(60))
"""


def until(condition):
    """Its first true value. The deadline only keeps a failing test from hanging."""
    for _ in range(1200):
        if value := condition():
            return value
        time.sleep(0.05)
    raise AssertionError("it never happened")


@pytest.fixture
def judge(folder):
    Path("sleeper.py").write_text(SLEEPER.format(note=str(folder / "pids")), encoding="utf-8")
    words = "judge prizes sleeper.py --tests prizes.txt --time-limit 999"
    return [sys.executable, "-m", "pickorder", *words.split()]


def programs():
    note = Path("pids")
    return list(map(int, until(lambda: note.exists() and note.read_text()).split()))


def are_gone(pids):
    return not set(pids) & set(psutil.pids())


@pytest.mark.parametrize("victim", ["the judge", "its launchers"])
def test_no_process_outlives_a_kill(judge, victim):
    with subprocess.Popen(judge) as outer, ExitStack() as at_last:
        at_last.callback(outer.kill)
        pids, family = programs(), psutil.Process(outer.pid).children(recursive=True)
        assert set(pids) < {member.pid for member in family}
        # A venv's python.exe only starts the real one, with the same words.
        word = "--time-limit" if victim == "the judge" else "serving"
        named = [one for one in family if word in " ".join(one.cmdline())]
        victims = [one for one in named if not set(one.children()) & set(named)]
        assert victims
        for member in victims:
            member.kill()
        until(lambda: are_gone([member.pid for member in family]))


def test_ctrl_c_ends_a_long_run_and_clears_up(judge, tmp_path):
    call = [sys.executable, "-c", PRESS_CTRL_C, *judge]
    done = subprocess.run(call, capture_output=True, creationflags=subprocess.CREATE_NO_WINDOW)
    assert (done.stdout.strip(), done.stderr) == (b"130", b"")
    assert are_gone(programs()) and not list((tmp_path / "임시 폴더").iterdir())


def test_a_batch_file_gets_no_word_that_it_would_act_on(cli):
    Path("mine.bat").write_text("@echo 1 4 2 %1")
    assert cli("run", "prizes", "prizes.txt", "--", "mine.bat", "3").code == 0
    code, _, err = cli("run", "prizes", "prizes.txt", "--", "mine.bat", "3&echo")
    assert code == 2 and "would act on the &" in err


def test_a_jobs_time_is_that_of_both_modes_in_tenths_of_a_microsecond(monkeypatch):
    """Wine counts none, so the answer is made up."""

    def ask(job, kind, answer):
        answer.TotalUserTime, answer.TotalKernelTime = 15_000_000, 2_500_000
        return kind == 1

    monkeypatch.setattr(kernel32, "IS_WINE", False)
    monkeypatch.setattr(kernel32.Job, "ask", ask)
    with closing(kernel32.Job()) as job:
        assert job.seconds() == 1.75


def test_the_structures_and_constants_are_those_of_the_headers():
    structures = {
        "JOBOBJECT_BASIC_LIMIT_INFORMATION": kernel32.BasicLimits,
        "JOBOBJECT_EXTENDED_LIMIT_INFORMATION": kernel32.ExtendedLimits,
        "JOBOBJECT_BASIC_ACCOUNTING_INFORMATION": kernel32.Accounting,
        "PROCESS_MEMORY_COUNTERS": kernel32.MemoryCounters,
    }
    ours = {f"sizeof({name})": ctypes.sizeof(kind) for name, kind in structures.items()}
    for name, kind in {
        **structures,
        "JOBOBJECT_BASIC_PROCESS_ID_LIST": kernel32.ProcessIds,
    }.items():
        fields = [field for field, _ in kind._fields_ if field[0].isupper()]
        ours |= {f"offsetof({name}, {field})": getattr(kind, field).offset for field in fields}
    no_dialogs = "SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX"
    ours |= {
        no_dialogs: kernel32.NO_DIALOGS,
        "JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION": kernel32.DIE_ON_UNHANDLED_EXCEPTION,
        "JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE": kernel32.KILL_ON_JOB_CLOSE,
        "JobObjectBasicAccountingInformation": kernel32.ACCOUNTING,
        "SYNCHRONIZE | PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ": kernel32.TO_WATCH,
    }
    checks = "".join(f'_Static_assert(({c}) == {value}, "{c}");\n' for c, value in ours.items())
    headers = "".join(f"#include <{name}.h>\n" for name in ("stddef", "windows", "psapi"))
    call = ["gcc", "-fsyntax-only", "-x", "c", "-"]
    done = subprocess.run(call, input=headers + checks, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
