"""Other people's code runs inside bubblewrap, where it sees only what it needs."""

import ctypes
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from pickorder.wording import as_text, shortened

SYSTEM = "/usr /bin /sbin /lib /lib32 /lib64 /etc /opt /nix /snap /home/linuxbrew"
OPTIONS = "--unshare-all --cap-drop ALL --die-with-parent --proc /proc --dev /dev"
VARIABLES = ("PATH", "LANG", "LC_", "HOME", "LD_LIBRARY_PATH")  # by their beginnings
WRAPPERS = 2  # bubblewrap's own processes: one outside, and the first one inside
SET_SUBREAPER = 36  # for prctl


class Unavailable(Exception):
    """Its text says why."""


@dataclass(frozen=True)
class Sandbox:
    bubblewrap: str
    hidden: Sequence[Path] = ()  # even if they lie in a readable folder
    readable: Sequence[Path] = ()
    writable: Sequence[Path] = ()
    variables: tuple[str, ...] = VARIABLES

    def reading(self, *paths: Path) -> "Sandbox":
        return replace(self, readable=[*self.readable, *paths])

    def with_tools(
        self, tools: list[str], homes: Iterable[str], variables: tuple[str, ...]
    ) -> "Sandbox":
        """A toolchain may live anywhere, and is often a link or a shim."""
        folders = [Path(os.path.expanduser(os.path.expandvars(home))) for home in homes]
        folders += [installation(Path(path)) for path in [*tools, *map(os.path.realpath, tools)]]
        wider = self.reading(*(f for f in folders if f.is_absolute() and f.is_dir()))
        return replace(wider, variables=self.variables + variables)

    def environment(self) -> dict[str, str]:
        """The rest may hold the coach's secrets."""
        return {name: text for name, text in os.environ.items() if name.startswith(self.variables)}

    def around(self, command: Sequence[str], folder: Path | None, has_tmp: bool) -> list[str]:
        shown = {path for path in self.readable if not is_part_of_another(path, self)}
        # A readable folder may be a link, so that a hidden one shows under another name.
        masks = {
            path / secret.relative_to(real)
            for path, real in ((path, path.resolve()) for path in shown)
            for secret in self.hidden
            if secret.is_relative_to(real) and secret.is_dir()
        }
        mounts = [(path, ["--ro-bind", str(path)]) for path in shown - masks]
        mounts += [(path, ["--tmpfs"]) for path in masks | ({Path("/tmp")} if has_tmp else set())]
        mounts += [(path, ["--bind", str(path)]) for path in [*self.writable, folder] if path]
        words = [self.bubblewrap, *OPTIONS.split()]
        for path, how in sorted(mounts):  # so that each comes after those above it
            words += [*how, str(path)]
        for path in [*masks, Path("/dev"), Path("/")]:
            words += ["--remount-ro", str(path)]
        return [*words, "--chdir", str(folder or "/"), "--", *command]


def is_part_of_another(path: Path, sandbox: Sandbox) -> bool:
    """Then it shows anyway, and if it is a link, it could not be mounted on."""
    is_hidden = any(path.resolve().is_relative_to(secret) for secret in sandbox.hidden)
    return not is_hidden and any(other in path.parents for other in sandbox.readable)


def installation(tool: Path) -> Path:
    """The folder above its `bin`, unless that one holds the user's own things too."""
    above, home = tool.parent.parent, Path(os.path.expanduser("~"))
    is_shared = home.is_relative_to(above) or above in (home / ".local", home / ".cargo")
    return above if tool.parent.name in ("bin", "shims") and not is_shared else tool.parent


def find(hidden: Iterable[Path]) -> Sandbox:
    """Raises Unavailable."""
    if sys.platform != "linux" or not (bubblewrap := shutil.which("bwrap")):
        raise Unavailable("bubblewrap (bwrap) is not installed")
    system = [Path(folder) for folder in SYSTEM.split() if os.path.isdir(folder)]
    sandbox = Sandbox(os.path.abspath(bubblewrap), [path.resolve() for path in hidden], system)
    try:
        trial = subprocess.run(sandbox.around(["true"], None, False), capture_output=True)
    except OSError as error:
        raise Unavailable(f"bubblewrap cannot be run ({error.strerror})") from None
    if trial.returncode:
        cause = shortened(as_text(trial.stderr).strip(), 200)
        raise Unavailable(f"bubblewrap does not work here ({cause})")
    return sandbox


@contextmanager
def adopting_orphans() -> Iterator[None]:
    """Bubblewrap ends without waiting for its inner process, which holds the program's figures."""
    prctl = ctypes.CDLL(None).prctl
    prctl(SET_SUBREAPER, 1, 0, 0, 0)
    try:
        yield
    finally:
        prctl(SET_SUBREAPER, 0, 0, 0, 0)
