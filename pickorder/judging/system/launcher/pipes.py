"""The judge makes the pipes of an interaction, and hands their ends to two launchers."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

if sys.platform == "win32":
    import _winapi
    import msvcrt

    def offer(ends: Sequence[int], channel: int) -> list[int]:
        """Return what a launcher needs to copy these ends out of this process."""
        return [os.getpid(), *map(msvcrt.get_osfhandle, ends)]

    def take(offered: Sequence[int], channel: int) -> list[int]:
        pid, *handles = offered
        judge = _winapi.OpenProcess(_winapi.PROCESS_DUP_HANDLE, False, pid)
        how = _winapi.GetCurrentProcess(), 0, False, _winapi.DUPLICATE_SAME_ACCESS
        try:
            copies = [_winapi.DuplicateHandle(judge, handle, *how) for handle in handles]
        finally:
            _winapi.CloseHandle(judge)
        return [msvcrt.open_osfhandle(copy, os.O_BINARY) for copy in copies]

else:

    def offer(ends: Sequence[int], channel: int) -> list[int]:
        """Send these ends through a socket, which reaches into a sandbox too."""
        import socket

        with socket.socket(fileno=os.dup(channel)) as ours:
            socket.send_fds(ours, [b"."], ends)
        return list(ends)

    def take(offered: Sequence[int], channel: int) -> list[int]:
        import socket  # This import is late, so that only an interaction pays for it.

        with socket.socket(fileno=os.dup(channel)) as ours:
            _, ends, _, _ = socket.recv_fds(ours, 1, len(offered))
        for end in ends:
            os.set_inheritable(end, False)
        return ends
