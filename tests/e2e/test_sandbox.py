"""What a graded program can do. Each deed is tried with no sandbox too, where it has to succeed."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import psutil
import pytest
from support import RIGHT, ROOT, linux_only, needs

from pickorder.judging.building.builds import Build
from pickorder.judging.system import launcher_pool, limits, sandbox
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.runs import Launch

pytestmark = [linux_only, needs("bwrap")]


@pytest.fixture(params=["inside", "outside"])
def is_inside(request, monkeypatch, tmp_path):
    # As if the test's files lay in /opt: then only what is hidden on purpose is out of sight.
    monkeypatch.setattr(sandbox, "SYSTEM", f"{sandbox.SYSTEM} {tmp_path}")
    if request.param == "outside":
        which = shutil.which
        monkeypatch.setattr(shutil, "which", lambda name: None if name == "bwrap" else which(name))
    return request.param == "inside"


def test_what_a_program_can_reach(graded, is_inside, tmp_path, monkeypatch, cache_folder):
    monkeypatch.setenv("HOMEWORK_TOKEN", "secret")
    (own := tmp_path / "marks.txt").write_text("mine")
    builds = os.path.join(tempfile.gettempdir(), "pickorder-*/0/submitted.py")
    with socket.create_server(("127.0.0.1", 0), backlog=99) as server:
        deeds = {
            "overwrite": f"open({str(own)!r}, 'w')",
            "neighbour": f"open({str(tmp_path / 'class/overwrite.py')!r})",
            "connect": f"import socket; socket.create_connection({server.getsockname()})",
            "builds": f"import glob; glob.glob({builds!r})[1]",
            "cache": f"import os; os.listdir({str(cache_folder)!r})[0]",
            "solver": f"open({str(ROOT / 'pickorder/__init__.py')!r})",
            "variable": "import os; os.environ['HOMEWORK_TOKEN']",
        }
        # It says how far it came, and so fails at once on each case.
        rows = graded({f"{name}.py": f"{deed}\nprint('done')" for name, deed in deeds.items()})
    assert {row["verdict"] for row in rows.values()} == {"RE" if is_inside else "WA"}, rows
    assert own.read_text() == ("mine" if is_inside else "")
    assert graded.err.startswith("No sandbox: ") != is_inside


@needs("gcc")
def test_neither_a_compiler_nor_a_trace_quotes_a_neighbour(graded, is_inside, tmp_path):
    trace = 'Traceback (most recent call last):\n  File "b.py", line 1, in f\nValueError: x'
    sources = {
        "a.c": '#include "b.py"',
        "b.py": "the_idea @ (",
        "c.py": f"exit({trace!r})\nimport b",
    }
    rows = graded(sources, "--save", "back")
    for name in "a.c", "c.py":
        assert ("the_idea" in (tmp_path / rows[name]["saved"][0]).read_text()) != is_inside


@needs("gcc")
def test_a_crash_has_its_signal_and_its_line_and_a_header_is_found(graded):
    sources = {"kim/a.c": '#include "a.h"\nint main() {\n return *p; }', "kim/a.h": "int *p;"}
    sources["kim/gen.py"] = "("
    reason = graded(sources)["kim/a.c"]["reason"]
    assert "SIGSEGV" in reason and "line 3" in reason


@pytest.mark.usefixtures("one_core")
def test_its_own_folder_may_be_written_but_not_filled(graded, monkeypatch):
    monkeypatch.setattr(limits, "FILES_LIMIT", 40 * 2**20)
    own = "import multiprocessing; multiprocessing.Lock(); open('a', 'w'); open('/tmp/b', 'w')\n"
    flood = "for n in range(999): open(str(n), 'w').write('x' * 99999)\nwhile True: pass"
    rows = graded({"a.py": own + RIGHT, "b.py": flood})
    assert [row["verdict"] for row in rows.values()] == ["AC", "OLE"]
    assert "to files" in rows["b.py"]["reason"]


@pytest.mark.parametrize(
    "start",
    ["os.fork() or time.sleep(99)", "threading.Thread(target=time.sleep, args=[99]).start()"],
    ids=["processes", "threads"],
)
@pytest.mark.usefixtures("one_core")
def test_a_program_may_start_many_but_not_without_bound(graded, monkeypatch, start):
    monkeypatch.setattr(launcher_pool, "MOST_TASKS", 20)
    source = "import os, threading, time\nthreading.stack_size(2**16)\nfor _ in range({}): {}\n{}"
    few = source.format(9, start, RIGHT + "\nprint(flush=True); os._exit(0)")
    rows = graded({"few.py": few, "many.py": source.format(40, start, "time.sleep(99)")})
    assert [row["verdict"] for row in rows.values()] == ["AC", "RE"]
    assert "processes and threads at once" in rows["many.py"]["reason"]


@needs("gcc")
@pytest.mark.parametrize("megabytes", [2, 3, 8], ids=["fits", "all files", "one file"])
def test_a_build_cannot_fill_the_disk(graded, monkeypatch, megabytes):
    monkeypatch.setattr(launcher_pool, "BUILD_FILES_LIMIT", 5 * 2**20)
    monkeypatch.setenv("CFLAGS", "-save-temps=obj")  # so that the table lies there twice
    source = f"char table[{megabytes} << 20] = {{1}}; int main() {{ return table[0]; }}"
    row = graded({"a.c": source})["a.c"]
    assert ("the compiler was stopped: it may write" in row["reason"]) == (megabytes > 2), row


def test_a_program_has_a_hard_limit_on_processes_and_no_special_priority(graded):
    check = "import os, resource\nassert os.nice(0) >= 0\n"
    if [int(part) for part in os.uname().release.split(".")[:2]] >= [5, 14]:
        check += "assert 0 < resource.getrlimit(resource.RLIMIT_NPROC)[1] <= 2048\n"
    assert graded({"a.py": check + RIGHT})["a.py"]["verdict"] == "AC"


@pytest.mark.usefixtures("one_core", "no_timings")
def test_a_child_that_leaves_its_parent_is_still_measured_and_ended(graded):
    spin = f"while {os.getpid()}: pass"
    start = f"Popen([sys.executable, '-c', {spin!r}], env={{}}, start_new_session=True)"
    source = f"import os, sys, time\nfrom subprocess import Popen\nif not os.fork(): {start}\n"
    rows = graded({"a.py": source + "else: time.sleep(99)"}, "--time-limit", 1)
    assert "more than 1 s of CPU time" in rows["a.py"]["reason"]
    assert not [p for p in psutil.process_iter(["cmdline"]) if spin in (p.info["cmdline"] or [])]


def test_a_second_file_is_explained(graded):
    rows = graded({"a.py": "import b", "b.py": "import absent"})
    assert rows["a.py"]["reason"].startswith("b.py is out of sight")
    assert "out of sight" not in rows["b.py"]["reason"]


@needs("gcc")
@pytest.mark.parametrize(("variable", "start"), [("CPATH", ""), ("CFLAGS", "-I")])
def test_the_coachs_own_headers(graded, tmp_path, monkeypatch, variable, start):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/course.h").write_text("int main() { return 7; }")
    monkeypatch.setenv(variable, f"{start}{tmp_path}/lib")
    assert "exit code 7" in graded({"a.c": "#include <course.h>"})["a.c"]["reason"]


def test_a_venv_made_through_a_link_in_the_folder_of_the_class(tmp_path):
    (link := tmp_path / "tools/python").parent.mkdir()
    link.symlink_to(os.path.realpath(sys.executable))
    subprocess.run([link, "-m", "venv", "--without-pip", folder := tmp_path / "class"], check=True)
    (folder / "marks.csv").touch()
    (folder / "a.py").write_text(f"open({str(folder / 'marks.csv')!r})")
    paths = {**os.environ, "PYTHONPATH": os.pathsep.join([str(ROOT), *sys.path])}
    call = [folder / "bin/python", "-m", "pickorder", "grade", "prizes", folder / "a.py", "--json"]
    row = json.loads(subprocess.run(call, env=paths, capture_output=True).stdout)
    assert row["verdict"] == "RE" and "no such file" in row["reason"]


def test_a_program_that_cannot_start_is_not_blamed(cli, program):
    (file := program("#!/no/such/ruby", "a.rb")).chmod(0o755)
    assert json.loads(cli("grade", "prizes", file, "--json").out)["verdict"] == "JE"


def test_a_bubblewrap_that_does_not_work_is_named(graded, tmp_path, monkeypatch):
    (tmp_path / "bwrap").write_text("#!/bin/sh\necho 'No permissions' >&2; exit 1")
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert graded({"a.py": "print(1)"})["a.py"]["verdict"] == "WA"
    assert "No sandbox: bubblewrap does not work here (No permissions)" in graded.err


def test_nothing_that_a_program_prints_or_returns_passes_for_something_else(graded):
    sources = {
        "139.py": "exit(139)",
        "bwrap.py": "exit('bwrap: execvp a.py: No such file or directory')",
        "signal.py": "import os; os.kill(os.getpid(), 11)",
    }
    rows = graded(sources).values()
    assert [row["verdict"] for row in rows] == ["RE"] * 3
    for row, said in zip(rows, ["exit code 139", "exit code 1", "signal SIGSEGV"]):
        assert said in row["reason"]


def test_a_program_cannot_disturb_its_launcher(graded):
    source = """import os, signal
for number in signal.SIGINT, signal.SIGTERM, signal.SIGSTOP, signal.SIGKILL:
    os.kill(os.getppid(), number)
for name in "fd/1", "mem":
    try:
        open(f"/proc/{os.getppid()}/{name}", "wb")
    except PermissionError:
        continue
    exit(f"{name} is open")
"""
    assert graded({"a.py": source + RIGHT})["a.py"]["verdict"] == "AC"


def test_a_run_finds_nothing_of_the_one_before_and_cannot_change_its_case(graded):
    first = "import os\nassert not os.listdir() and not os.path.exists('/tmp/b')\n"
    last = "open('/tmp/b', 'w'); open('/dev/stdin', 'w').write('spoilt')"
    rows = graded({"a.py": first + RIGHT + last, "b.py": RIGHT}, "--jobs", 1)
    assert [row["verdict"] for row in rows.values()] == ["AC", "AC"]


@needs("go")
def test_every_go_build_starts_from_the_same_warm_cache(graded, monkeypatch, cache_folder):
    found, compile_ = [], Build.compile

    def spoiling(build):
        own = Path(build.toolchain.variables["GOCACHE"])
        found.append({file.name: file.stat().st_size for file in own.glob("*/*")})
        run = compile_(build)
        if b"not the warm-up" in build.code.content:
            for file in own.glob("*/*"):
                file.write_bytes(b"")
        return run

    monkeypatch.setattr(Build, "compile", spoiling)
    source = "package main\nfunc main() {{ panic({}) }} // not the warm-up"
    rows = graded({f"{n}.go": source.format(n) for n in range(2)})
    assert [row["verdict"] for row in rows.values()] == ["RE", "RE"]
    cold, first, second = found
    assert not cold and first and first == second


def test_a_launcher_serves_only_its_own_sandbox(tmp_path):
    (own := tmp_path / "own").write_text("mine")
    others = sandbox.find([])
    with closing(launcher_pool.LauncherPool(most_idle=2)) as pool:
        outputs = [
            pool.run(Launch(["cat", str(own)], Limits(9, 99), sandbox=box), lambda: False).stdout
            for box in (others.reading(own), others)
        ]
    assert outputs == [b"mine", b""]
