"""One run of one command: what is measured, and that nothing outlives it."""

import os
import signal
import subprocess
import sys
from contextlib import closing, suppress

import psutil
import pytest
from support import COMMAND, is_running, linux_only, needs, until

from pickorder.errors import Refusal
from pickorder.judging.system import launcher_pool
from pickorder.judging.system.launcher import rlimits
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.runs import Cancelled, Launch, StopReason

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
AMPLE = Limits(30, 999)


@pytest.fixture
def python():
    """Runs a source."""
    with closing(launcher_pool.LauncherPool(most_idle=1)) as pool:

        def call(source, limits=AMPLE, is_cancelled=lambda: False, **launch_fields):
            launch = Launch([sys.executable, "-S", "-c", source], limits, **launch_fields)
            return pool.run(launch, is_cancelled)

        yield call


@pytest.fixture(params=[pytest.param("linux", marks=linux_only), "posix"])
def any_system(request, monkeypatch):
    """The code for other systems is tried here too, as far as it can be."""
    monkeypatch.setattr(launcher_pool, "SYSTEM", request.param)
    return request.param


def test_input_outputs_and_exit_code(python, any_system):
    source = "import sys; print(input()[::-1]); print('why', file=sys.stderr); sys.exit(139)"
    run = python(source, input=b"a longer line\n")
    assert (run.stdout, run.stderr, run.exit_code) == (b"enil regnol a\n", b"why\n", 139)
    assert run.took_input and run.seconds > 0
    run = python("import sys; print(sys.stdin.read(), end='')", input=b"less")
    assert (run.stdout, run.stderr, run.exit_code) == (b"less", b"", 0)
    run = python("import os; os.kill(os.getpid(), 11)", input=b"unread")
    assert (run.stdout, run.exit_code, run.took_input) == (b"", -11, False)


def test_large_input_and_output_do_not_deadlock(python):
    data = b"0123456789\n" * 400_000
    echo = "import sys\nfor line in sys.stdin.buffer: sys.stdout.buffer.write(line)"
    assert python(echo, input=data).stdout == data


def test_the_limits_are_the_programs_and_not_the_judges(python, any_system):
    import resource

    kinds = [resource.RLIMIT_STACK, resource.RLIMIT_FSIZE, resource.RLIMIT_CORE]
    ours = list(map(resource.getrlimit, kinds))
    source = f"import resource; print(*(resource.getrlimit(kind)[0] for kind in {kinds}))"
    assert python(source, Limits(9, 100)).stdout.split() == [b"104857600", b"268435456", b"0"]
    assert int(python(source, is_compiler=True).stdout.split()[0]) == ours[0][0]
    assert list(map(resource.getrlimit, kinds)) == ours


@linux_only
def test_a_program_starts_with_no_signal_blocked_or_ignored_and_no_other_file():
    def printed(*command):
        with closing(launcher_pool.LauncherPool(0)) as pool:
            return pool.run(Launch(command, AMPLE), lambda: False).stdout.split()

    status = printed("cat", "/proc/self/status")
    blocked, ignored = (int(status[status.index(key) + 1], 16) for key in (b"SigBlk:", b"SigIgn:"))
    assert not blocked and not ignored & (1 << signal.SIGPIPE - 1 | 1 << signal.SIGXFSZ - 1)
    assert printed("ls", "/proc/self/fd") == [b"0", b"1", b"2", b"3"]  # the last is its listing


def test_address_space_and_the_judges_own_memory_are_not_counted(python, any_system):
    ballast = b"x" * (100 * 2**20)
    run = python("import mmap; m = mmap.mmap(-1, 2**31)", Limits(10, 64), input=ballast)
    assert run.exit_code == 0 and run.megabytes < 64
    assert 100 < python("b'x' * (100 * 2**20)").megabytes < 150


@linux_only
def test_the_launchers_memory_is_not_a_tiny_programs():
    with closing(launcher_pool.LauncherPool(0)) as pool:
        assert pool.run(Launch(["true"], AMPLE), lambda: False).megabytes < 4


def test_standard_error_has_no_limit_and_its_end_is_kept(python):
    source = "import os, time\nfor _ in range(30): os.write(2, b'x' * 10**7); time.sleep(0.01)\n"
    run = python(source + "time.sleep(0.1); raise SystemExit('last words')")
    assert run.exit_code == 1 and run.stderr.endswith(b"last words\n")


@pytest.mark.parametrize("then", ["pass", "while True: pass"])
def test_no_child_outlives_a_run(python, any_system, then):
    ways = [{}, {"start_new_session": True}, {"env": {}}]
    if any_system == "linux":  # elsewhere nothing leads to this one
        ways.append({"start_new_session": True, "env": {}})
    source = f"""
import subprocess
for options in {ways}:
    print(subprocess.Popen(["/bin/sleep", "99"], **options).pid, flush=True)
{then}
"""
    pids = list(map(int, python(source, Limits(0.3, 999)).stdout.split()))
    assert len(pids) == len(ways) and not any(map(is_running, pids))


def test_an_orphan_that_only_its_group_leads_to_is_waited_for(python, any_system):
    """It has much memory to give back, so it is slow to die."""
    child = "import os, time; held = b'x' * 2**28; print(os.getpid(), flush=True); time.sleep(99)"
    source = f"""
import subprocess, sys
start = ["/bin/sh", "-c", '"$@" &', "sh", sys.executable, "-c", {child!r}]
print(int(subprocess.Popen(start, env={{}}, stdout=subprocess.PIPE).stdout.readline()))
"""
    assert not is_running(int(python(source, Limits(9, 999)).stdout))


def test_the_time_of_children_counts_as_they_run_and_after_they_end(python, any_system):
    spin = "import os, time\nif not os.fork():\n    while time.process_time() < {}: pass\n"
    assert python(spin.format(0.2) + "else: os.wait()").seconds >= 0.2
    run = python(spin.format(99) + "else: os.wait()", Limits(0.2, 999))
    assert 0.2 < run.seconds < 3 and run.stop is not StopReason.IDLE_LIMIT


@linux_only
def test_pages_that_a_fork_shares_count_once_and_its_own_pages_add_up(python):
    source = """
import os, time
shared = b"x" * (100 * 2**20)
os.fork(), os.fork()
own = b"y" * ({} * 2**20)
time.sleep(0.7)
"""
    assert 100 < python(source.format(0)).megabytes < 150
    assert 250 < python(source.format(40)).megabytes < 320


@linux_only
def test_waiting_for_a_core_is_not_sleep(python):
    core = f"import os, time; os.sched_setaffinity(0, [{min(os.sched_getaffinity(0))}])\n"
    source = core + "end = time.time() + 0.8\nwhile time.time() < end: pass\nprint(1)"
    limits = type("Brief", (Limits,), {"idle_seconds": 0.25})(10, 999)
    with subprocess.Popen([sys.executable, "-c", core + "while True: pass"]) as other:
        try:
            run = python(source, limits)
        finally:
            other.kill()
    assert (run.stdout, run.stop is StopReason.IDLE_LIMIT) == (b"1\n", False)
    assert python("import time; time.sleep(99)", limits).stop is StopReason.IDLE_LIMIT


def test_each_run_finds_its_folder_empty_whatever_the_last_one_did(python):
    for deed in "open('a', 'w').write('x')", "os.makedirs('b/c')", "os.rmdir(os.getcwd())", "":
        run = python(f"import os; assert not os.listdir(); {deed}", has_new_folder=True)
        assert (run.exit_code, list(run.files)) == (0, ["a"] * ("'a'" in deed)), run.stderr
    assert python("import os; print(os.getcwd())").stdout.decode().strip() == os.getcwd()


def test_one_launcher_serves_run_after_run(python):
    assert len({python("import os; print(os.getppid())").stdout for _ in range(3)}) == 1


def noting(file, then):
    """A source that writes its number and its launcher's."""
    note = "f'{os.getpid()} {os.getppid()}'"
    return f"import os\nwith open({str(file)!r}, 'w') as file: file.write({note})\n{then}"


def test_a_cancelled_run_is_over_when_the_call_returns(python, any_system, tmp_path):
    note = tmp_path / "pids"
    with pytest.raises(Cancelled):
        source = noting(note, "import time; time.sleep(99)")
        python(source, is_cancelled=lambda: note.exists() and note.read_text())
    assert not any(is_running(int(pid)) for pid in note.read_text().split())
    assert python("print(1)").stdout == b"1\n"


@pytest.mark.parametrize("command", ["judge", pytest.param("grade", marks=needs("bwrap"))])
def test_a_judge_that_is_killed_leaves_no_program(program, command, tmp_path):
    file = program("import os; os.fork(); os.execvp('sleep', ['sleep', '999'])")
    call = [*COMMAND, command, "prizes", file, "--time-limit", "999", "--jobs", "1"]
    with psutil.Popen(call, env={**os.environ, "TMPDIR": str(tmp_path)}) as judge:

        def family():
            with suppress(psutil.Error):
                members = judge.children(recursive=True)
                return members if sum(one.name() == "sleep" for one in members) == 2 else None

        members = until(family)
        judge.kill()
    until(lambda: not any(is_running(one.pid) for one in members))


def test_a_loop_ends_even_if_its_launcher_is_killed(python, any_system, tmp_path):
    note = tmp_path / "pids"
    limit = "import resource; print(*resource.getrlimit(resource.RLIMIT_CPU))"
    soft, hard = map(int, python(limit, Limits(2.5, 99)).stdout.split())
    assert 2.5 < soft == hard <= 3.5 + rlimits.GRACE_SECONDS
    with pytest.raises(Refusal, match="launcher was killed"):
        python(noting(note, "os.kill(os.getppid(), 9)"))


def test_a_launcher_that_cannot_start_is_the_machines_fault(python, monkeypatch):
    monkeypatch.setattr(launcher_pool, "SYSTEM", "absent")
    with pytest.raises(Refusal, match=r"cannot start the launcher: .*No module named"):
        python("")


def test_a_launcher_that_fails_says_why(python):
    with pytest.raises(Refusal, match="the launcher failed: TypeError"):
        python("import time; time.sleep(99)", preempt_seconds=None)


def test_a_command_with_no_name_cannot_be_run(cli):
    code, _, err = cli("judge", "prizes", "--", "")
    assert code == 2 and "cannot run" in err


def test_a_flood_counts_even_if_the_program_ends_before_any_sample():
    limits = Limits(AMPLE.seconds, AMPLE.megabytes, output_megabytes=3 / 2**20)
    with closing(launcher_pool.LauncherPool(1)) as pool:
        runs = [pool.run(Launch(["echo", text], limits), lambda: False) for text in ("12", "123")]
    assert [run.stop is StopReason.OUTPUT_LIMIT for run in runs] == [False, True]
