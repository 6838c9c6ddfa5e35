"""What is decided for Windows and for a Mac, as far as Wine cannot show it. Both are made up."""

import importlib
import io
import sys
from types import SimpleNamespace

import pytest
from support import RIGHT, needs

from pickorder import host, saving
from pickorder.file_names import for_windows, suits_windows
from pickorder.judging.building import languages
from pickorder.judging.building.languages import c_sanitizers, c_systems, native
from pickorder.judging.running import judged_run
from pickorder.judging.system import launcher, scratch, shell, stacks
from pickorder.judging.system.launcher import posix
from pickorder.judging.system.launcher.processes import Pace
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.runs import Run
from pickorder.reading.reader import read_file

MB = 2**20
ORDER = {"command": [b"mine.exe"], "environment": {}, "folder": None}


class Job:
    """Unlike Wine's, it has a time, and figures for the processes that have ended."""

    def __init__(self):
        self.time, self.sizes, self.calls = 0, [], []

    def start(self, words, variables, folder, streams):
        if words == ["absent.exe"]:
            raise FileNotFoundError

    def seconds(self):
        assert "close" not in self.calls
        return self.time

    def working_sets(self):
        return self.sizes

    def kill(self):
        self.calls.append("kill")

    def exit_code(self):
        return 0xC0000094

    def close(self):
        self.calls.append("close")


@pytest.fixture
def windows(monkeypatch):
    kernel32 = SimpleNamespace(Job=Job, forbid_dialogs=lambda: None)
    monkeypatch.setattr(launcher, "kernel32", kernel32, raising=False)
    with monkeypatch.context() as briefly:
        briefly.setattr(sys, "platform", "win32")
        module = importlib.import_module(f"{launcher.__name__}.windows")
    return module.Native()


def test_a_run_that_no_sample_saw_has_the_jobs_figures(windows):
    windows.start(ORDER, (0, 1, 2))
    windows.job.time, windows.job.sizes = 0.75, [(3 * MB, 0), (70 * MB, 0)]
    assert windows.end() == 0xC0000094 and windows.job.calls == ["kill", "close"]
    assert (windows.usage.seconds, windows.usage.peak_bytes) == (0.75, 70 * MB)


def test_working_sets_add_up_only_while_they_are_there_together(windows):
    windows.start(ORDER, (0, 1, 2))
    for sizes, peak in ([(50, 0), (60, 40)], 60), ([(50, 45), (60, 40)], 85):
        windows.job.sizes = sizes
        windows.sample()
        windows.sample()
        assert windows.usage.peak_bytes == peak


def test_each_run_has_a_new_job_and_one_that_cannot_start_leaves_none(windows):
    windows.start(ORDER, (0, 1, 2))
    first = windows.job
    with pytest.raises(FileNotFoundError):
        windows.start({**ORDER, "command": [b"absent.exe"]}, (0, 1, 2))
    assert windows.job is not first and windows.job.calls == ["close"]


@pytest.mark.parametrize(
    ("worked", "idle"),
    [
        (lambda now: now, 0),
        (lambda now: (now // 0.3 + 1) / 32, 0),  # a turn of two ticks among ten programs
        (lambda now: now / 1000, 10),  # it wakes all the time, only to sleep again
        (lambda now: min(now, 3), 6),
    ],
    ids=["alone", "in a crowd", "polling", "asleep after its work"],
)
def test_waiting_for_a_core_is_told_from_sleep(worked, idle):
    clock = SimpleNamespace(now=0)
    pace, asleep = Pace(lambda: clock.now), 0
    for sample in range(1, 501):
        clock.now = sample / 50
        asleep += not pace.is_busy(worked(clock.now))
    assert asleep / 50 == pytest.approx(idle, abs=0.05)


def test_a_macs_peak_is_in_bytes_and_all_the_programs_own(monkeypatch):
    assert (posix.own_peak(2000), posix.own_peak(2**30)) == (0, 2**40)
    monkeypatch.setattr(posix, "IS_MAC", True)
    assert posix.own_peak(2 * MB) == 2 * MB


@pytest.mark.parametrize(
    ("kind", "width", "reserved"), [(b"\x0b\x02", 8, 512 * MB), (b"\x0b\x01", 4, 256 * MB)]
)
def test_only_the_stack_of_an_executable_is_changed(tmp_path, kind, width, reserved):
    """In the PE format, the field lies 72 bytes into the header that follows 24 of another."""
    before = b"MZ".ljust(0x3C) + b"\x80\0\0\0".ljust(0x44) + b"PE\0\0".ljust(24) + kind.ljust(72)
    (file := tmp_path / "a.exe").write_bytes(before + bytes(width) + b"the rest")
    copies = stacks.Copies(str(file), tmp_path)
    with open(copies.within(Limits(1, 512, stack_megabytes=float("inf"))), "rb") as copy:
        assert copy.read() == before + reserved.to_bytes(width, "little") + b"the rest"
    refusing = stacks.Copies(str(file), tmp_path, works=lambda _: False)
    assert refusing.within(Limits(1, 64)) == str(file)
    file.write_text("@echo off\n" * 99)
    assert copies.within(Limits(1, 64)) == str(file)


@pytest.mark.parametrize(
    ("code", "megabytes", "said"),
    [
        (0xC00000FD, 260, "STATUS_STACK_OVERFLOW"),  # a full stack is a little over the limit
        (0xC0000094, 1, "a division or a remainder by 0"),
        (0xC0000420, 1, "crashed with code 0xC0000420"),
        (0xFFFFFFFF, 1, "ended with exit code -1"),
    ],
)
def test_a_crash_on_windows(code, megabytes, said):
    run = Run(exit_code=code, megabytes=megabytes)
    judged = judged_run.judge_run(None, None, run, Limits(1, 256), languages.ANY_PATTERNS)
    assert judged.verdict == "RE" and said in judged.reason


def test_words_for_powershell(monkeypatch):
    """PowerShell 7 passes on each of these as the word itself."""
    monkeypatch.setattr(host, "IS_WINDOWS", True)
    plain = ["--", "--time-limit", "0.5", r"C:\풀이\a.py", "./-a.py", "-std=c++17"]
    assert shell.join(plain) == " ".join(plain)
    for word in "a b", "$x", "a,b", "@a", "(a)", "a;b", "`a", "#a", "~", "-Da.b=c", "-a:b", "":
        assert shell.join([word]) == f"'{word}'"
    assert shell.join(["Kim's \u2019"]) == "'Kim''s \u2019\u2019'"
    assert shell.split(r'-IC:\boost "-IC:\my lib"') == [r"-IC:\boost", r"-IC:\my lib"]


def test_names_for_windows():
    for name in "CON", "nul.tar.gz", "com1 .txt", "LPT²", "a:b", 'a"', "a.", "a ", "a\tb", "a*":
        assert not suits_windows(f"in/{name}") and suits_windows(for_windows(name))
    assert suits_windows("../console/.aux/com10/a.b c/풀이.con")


def test_a_table_that_is_open_elsewhere(students, cli, tmp_path, monkeypatch):
    """Excel holds it for good. A virus scanner lets go of it after two tries."""
    table, replace, refusals = tmp_path / "marks.csv", saving.Path.replace, [99]

    def unless_held(draft, target):
        if target == table and refusals[0]:
            refusals[0] -= 1
            raise PermissionError
        return replace(draft, target)

    students({"ann/a.py": "print("})
    table.write_text("mine")
    monkeypatch.setattr(saving.Path, "replace", unless_held)
    monkeypatch.setattr(host, "IS_WINDOWS", True)
    monkeypatch.setattr(host, "PAUSES", (0, 0, 0))
    for _ in range(2):
        code, out, err = cli("grade", "sums", "class", "--csv", "marks.csv")
        assert code == 2 and "1 CE" in out and "the new one is marks-new-1.csv" in err
    (new,) = tmp_path.glob("marks-*")
    assert table.read_text() == "mine" and "a.py" in new.read_text()
    refusals[0] = 2
    assert cli("grade", "sums", "class", "--csv", "marks.csv").code == 1
    assert table.read_bytes() == new.read_bytes()


@pytest.fixture
def mac(monkeypatch):
    monkeypatch.setattr(host, "IS_MAC", True)


def test_a_mac_links_the_stack_in(mac, monkeypatch):
    """Its linker takes whole pages of 16 KB, and at most 512 MB on an Apple processor."""
    for name in "a.c", "a.cpp", "a.rs":
        flags = " ".join(languages.of_file(name).system("", ""))
        assert int(flags.partition("-Wl,-stack_size,")[2].split()[0], 16) == 512 * MB
    monkeypatch.setattr(sys, "platform", "darwin")
    assert native.sampler("cc", []) is None


def test_python_on_a_mac_gets_its_stack_from_a_thread(mac, verdict, launches):
    deep = "import sys; sys.setrecursionlimit(10**6)\n"
    assert verdict(deep + RIGHT + "\nsys.exit(0)")["verdict"] == "AC"
    assert launches[-1].command[1].endswith("python_starter.py")
    threads = "import threading; assert threading.stack_size() > 2**27 and __builtins__.max\n"
    assert verdict(deep + threads + RIGHT + "\nsys.exit(3)")["exit_code"] == 3
    result = verdict(deep + "input()\n1 / 0")
    assert (result["verdict"], result["finding"]["line"]) == ("RE", 3)
    assert "starter" not in result["stderr"]


def test_a_mac_has_no_sandbox(mac, cli, package):
    code, _, err = cli("grade", package(), "sums", "--students")
    assert code == 2 and "this system has none" in err


def test_apples_compiler_is_clang_by_any_name():
    version = "Apple clang version 15.0.0 (clang-1500.3.9.4)"
    assert "-Wconditional-uninitialized" in languages.CPP.warnings(["g++"], version)
    assert not c_systems.lacks_standard(version, "C++23")
    messages = 'Undefined symbols for architecture arm64:\n  "_main", referenced from:\nerror: 1'
    assert '"_main"' in languages.CPP.patterns.first_error(messages)


def test_an_old_mingw_is_asked_only_for_what_it_has():
    version = "g++ (MinGW.org GCC-6.3.0-1) 6.3.0\nCopyright (C) 2016 Free Software Foundation, Inc."
    known = [
        name for name in languages.CPP.standards if not c_systems.lacks_standard(version, name)
    ]
    assert known == ["C++17", "C++14"]
    assert not c_systems.lacks_standard(version.replace("GCC-6.3.0-1) 6", "1.24.0) 9"), "C++20")
    assert "-D_GLIBCXX_DEBUG" in c_sanitizers.library_flags(version, for_small_cases=False)
    assert "-D_GLIBCXX_DEBUG" not in c_sanitizers.library_flags("13.2.0", for_small_cases=False)


@pytest.mark.parametrize(
    "head",
    [
        "Z:/mingw/include/c++/5.3.0/debug/vector:406:error: \n    ",
        "Z:/a/longer/way/to/mingw/include/c++/5.3.0/debug/vector:406:\n    error: ",
        "c:\\mingw\\include\\c++\\debug\\vector:415:\nError: ",
    ],
)
def test_an_old_librarys_check_is_read_wherever_its_lines_break(head):
    trace = languages.CPP.patterns.trace_in(
        f"{head}attempt to access an element in an empty c.\n\n"
    )
    assert trace.error == "an element is taken from an empty container"


def test_a_line_that_depends_on_the_system_is_pointed_out(verdict, monkeypatch):
    def hints(source):
        return [(hint["kind"], hint["line"]) for hint in verdict(source)["hints"]]

    assert hints("input()\nimport resource") == []
    monkeypatch.setattr(host, "IS_WINDOWS", True)
    assert hints("input()\nimport resource") == [("windows", 2)]
    assert hints("input()\n# import resource\nresources = 1") == []


def test_a_terminal_is_asked_for_no_size(monkeypatch):
    """Windows' console refuses a request for over 32 MB."""

    class Console(io.BytesIO):
        def isatty(self):
            return True

        def read(self):
            return super().read()

    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=Console(b"typed")))
    assert read_file("<stdin>", is_stdin=True) == b"typed"


def test_a_new_mingw_needs_a_library_for_println(monkeypatch):
    monkeypatch.setattr(host, "IS_WINDOWS", True)
    for number in 13, 14:
        version = f"g++ (Rev2) {number}.2.0\nFree Software Foundation"
        assert ("-lstdc++exp" in c_systems.flags('std::println("1");', version)) == (number == 14)


def test_a_temporary_folder_whose_short_name_is_korean_is_not_used(monkeypatch, tmp_path):
    (own := tmp_path / "홍길동").mkdir()
    monkeypatch.setattr(scratch.tempfile, "tempdir", str(own))
    monkeypatch.setenv("PROGRAMDATA", str(tmp_path))
    for is_windows, top in (False, own), (True, tmp_path):
        monkeypatch.setattr(host, "IS_WINDOWS", is_windows)
        with scratch.new_folder() as folder:
            assert folder.parent == top


@needs("g++")
def test_a_long_is_suspected_only_on_windows_and_only_a_plain_one(verdict, monkeypatch):
    def lines_of_hints(line):
        source = f"#include <cstdio>\nint main() {{ getchar();\n{line}\n}}"
        return [hint["line"] for hint in verdict(source, name="a.cpp")["hints"]]

    assert lines_of_hints("long sum;") == []
    monkeypatch.setattr(host, "IS_WINDOWS", True)
    monkeypatch.setattr(c_systems, "FOR_WINDOWS", ())
    assert lines_of_hints("long sum;") == [3]
    assert lines_of_hints("unsigned long long int sum; long double mean; // long enough") == []
