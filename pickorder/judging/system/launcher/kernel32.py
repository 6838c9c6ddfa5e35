"""These calls to Windows' API keep a program and all that it starts in one job object."""

from __future__ import annotations

import sys

assert sys.platform == "win32"

import _winapi
import ctypes
import msvcrt
import os
import subprocess
from contextlib import suppress
from ctypes import Structure, byref, c_int64, c_size_t, sizeof
from ctypes.wintypes import DWORD, HANDLE

# These flags suppress the dialogs for a missing library, a missing disk and a crash.
NO_DIALOGS = 0x0001 | 0x0002 | 0x8000
DIE_ON_UNHANDLED_EXCEPTION, KILL_ON_JOB_CLOSE = 0x0400, 0x2000
ACCOUNTING, PROCESS_IDS, EXTENDED_LIMITS = 1, 3, 9  # kinds of information on a job
CREATE_SUSPENDED = 0x4
TO_WATCH = 0x0010_0000 | 0x1000 | 0x0010  # SYNCHRONIZE, QUERY_LIMITED_INFORMATION and VM_READ
TICKS = 10**7  # per second
MOST_LISTED = 1024  # processes; the job counts and kills any others too
STOPPED = 1  # the exit code of a process that is killed
TO_DIE = 5000  # milliseconds to wait for a killed process

KERNEL32 = ctypes.WinDLL("kernel32", use_last_error=True)
KERNEL32.CreateJobObjectW.restype = HANDLE
IS_WINE = hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")


class BasicLimits(Structure):
    _fields_ = (
        ("PerProcessUserTimeLimit", c_int64),
        ("PerJobUserTimeLimit", c_int64),
        ("LimitFlags", DWORD),
        ("MinimumWorkingSetSize", c_size_t),
        ("MaximumWorkingSetSize", c_size_t),
        ("ActiveProcessLimit", DWORD),
        ("Affinity", c_size_t),
        ("PriorityClass", DWORD),
        ("SchedulingClass", DWORD),
    )


class ExtendedLimits(Structure):
    _fields_ = (
        ("BasicLimitInformation", BasicLimits),
        ("IoInfo", c_int64 * 6),
        ("committed_memory", c_size_t * 4),
    )


class Accounting(Structure):
    _fields_ = (
        ("TotalUserTime", c_int64),
        ("TotalKernelTime", c_int64),
        ("times_of_this_period", c_int64 * 2),
        ("counts", DWORD * 4),
    )


class ProcessIds(Structure):
    _fields_ = (
        ("NumberOfAssignedProcesses", DWORD),
        ("NumberOfProcessIdsInList", DWORD),
        ("ProcessIdList", c_size_t * MOST_LISTED),
    )


class MemoryCounters(Structure):
    _fields_ = (
        ("cb", DWORD),
        ("PageFaultCount", DWORD),
        ("PeakWorkingSetSize", c_size_t),
        ("WorkingSetSize", c_size_t),
        ("pools_and_committed_memory", c_size_t * 6),
    )


def checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result


def forbid_dialogs() -> None:
    """Turn off Windows' error dialogs for this process and all that it starts."""
    KERNEL32.SetErrorMode(NO_DIALOGS)


class Job:
    """Windows kills a job's processes when the job is closed, as when the launcher dies."""

    def __init__(self) -> None:
        self.job = checked(KERNEL32.CreateJobObjectW(None, None))
        # A handle keeps a process's figures available after it has ended.
        self.members: dict[int, int] = {}
        limits = ExtendedLimits()
        limits.BasicLimitInformation.LimitFlags = KILL_ON_JOB_CLOSE | DIE_ON_UNHANDLED_EXCEPTION
        place = HANDLE(self.job), EXTENDED_LIMITS
        checked(KERNEL32.SetInformationJobObject(*place, byref(limits), sizeof(limits)))

    def start(
        self, words: list[str], variables: dict[str, str], folder: str | None, streams: list[int]
    ) -> None:
        """Start a program, suspended until it is in the job so that no child of it can escape."""
        stdin, stdout, stderr = handles = [msvcrt.get_osfhandle(stream) for stream in streams]
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        startup = subprocess.STARTUPINFO(
            dwFlags=subprocess.STARTF_USESTDHANDLES,
            hStdInput=stdin,
            hStdOutput=stdout,
            hStdError=stderr,
            # Only these handles are inherited, and not the pipe to the judge.
            lpAttributeList={"handle_list": list(set(handles))},
        )
        # Popen makes this call too, but drops the thread that has to be woken.
        line = subprocess.list2cmdline(words)
        self.head, thread, pid, _ = _winapi.CreateProcess(
            None, line, None, None, True, CREATE_SUSPENDED, variables, folder, startup
        )
        self.members[pid] = self.head
        try:
            checked(KERNEL32.AssignProcessToJobObject(HANDLE(self.job), HANDLE(self.head)))
            checked(KERNEL32.ResumeThread(HANDLE(thread)) != -1)
        except OSError:
            _winapi.TerminateProcess(self.head, STOPPED)
            raise
        finally:
            _winapi.CloseHandle(thread)

    def wait(self, seconds: float) -> bool:
        waited = _winapi.WaitForSingleObject(self.head, round(seconds * 1000))
        return waited == _winapi.WAIT_OBJECT_0

    def exit_code(self) -> int:
        return _winapi.GetExitCodeProcess(self.head)

    def ask(self, kind: int, answer: Structure) -> int:
        call = KERNEL32.QueryInformationJobObject
        return int(call(HANDLE(self.job), kind, byref(answer), sizeof(answer), None))

    def seconds(self) -> float:
        """Return the job's CPU time, including that of processes that have ended."""
        if IS_WINE:
            return self.seconds_of_threads()
        checked(self.ask(ACCOUNTING, times := Accounting()))
        return float(times.TotalUserTime + times.TotalKernelTime) / TICKS

    def seconds_of_threads(self) -> float:
        """Return the CPU time of the living threads. Wine counts none for a job or a process."""
        import psutil

        seconds = 0.0
        for pid in self.living():
            with suppress(psutil.Error, OSError):
                threads = psutil.Process(pid).threads()
                seconds += sum(thread.user_time + thread.system_time for thread in threads)
        return seconds

    def living(self) -> list[int]:
        # If there are too many processes, a partial list will do.
        self.ask(PROCESS_IDS, listed := ProcessIds())
        pids: list[int] = listed.ProcessIdList[: listed.NumberOfProcessIdsInList]
        for pid in set(pids) - self.members.keys():
            with suppress(OSError):  # The process may have just ended.
                self.members[pid] = _winapi.OpenProcess(TO_WATCH, False, pid)
        return pids

    def working_sets(self) -> list[tuple[int, int]]:
        """Return the peak and the current working set, in bytes, of each process seen so far.

        We assume, but have not verified, that a process which has ended still reports its peak. If
        it does not, only its last 20 ms go unseen.
        """
        living, sizes = self.living(), []
        for pid, handle in self.members.items():
            memory = MemoryCounters()
            if KERNEL32.K32GetProcessMemoryInfo(HANDLE(handle), byref(memory), sizeof(memory)):
                sizes.append((memory.PeakWorkingSetSize, memory.WorkingSetSize * (pid in living)))
        return sizes

    def kill(self) -> None:
        """Kill the job's processes and wait, since their files cannot be removed before that."""
        self.living()
        KERNEL32.TerminateJobObject(HANDLE(self.job), STOPPED)
        for handle in self.members.values():
            _winapi.WaitForSingleObject(handle, TO_DIE)

    def close(self) -> None:
        for handle in [self.job, *self.members.values()]:
            _winapi.CloseHandle(handle)
