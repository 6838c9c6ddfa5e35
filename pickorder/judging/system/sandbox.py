"""Other people's code runs inside bubblewrap, where it sees only what it needs."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path

from pickorder import host
from pickorder.judging.system import launcher
from pickorder.wording import as_text, shortened

SYSTEM = "/usr /bin /sbin /lib /lib32 /lib64 /etc /opt /nix /snap /home/linuxbrew"
# The launcher is the first process inside, so it learns how each program really ended.
OPTIONS = "--unshare-all --cap-drop ALL --as-pid-1 --proc /proc --dev /dev --chdir /"
VARIABLES = ("PATH", "LANG", "LC_*", "HOME", "LD_LIBRARY_PATH")
VENV = ("pyvenv.cfg", "bin", "lib", "lib64")
TEMPORARY = Path("/tmp"), Path("/dev/shm")  # for C's tmpfile, and Python's multiprocessing


class Unavailable(Exception):
    """Its text says why."""


@dataclass(frozen=True, eq=False)
class Sandbox:
    bubblewrap: str
    hidden: Sequence[Path] = ()  # even if they lie in a readable folder
    readable: Sequence[Path] = ()
    writable: Sequence[Path] = ()
    variables: tuple[str, ...] = VARIABLES

    def reading(self, *paths: Path) -> "Sandbox":
        return replace(self, readable=[*self.readable, *paths])

    def read_only(self) -> "Sandbox":
        return replace(self.reading(*self.writable), writable=())

    def with_tools(
        self, tools: list[str], homes: Iterable[str], variables: tuple[str, ...]
    ) -> "Sandbox":
        """A toolchain may live anywhere, and is often a link or a shim."""
        places = folders_named(homes)
        places += [installation(link) for tool in tools for link in links(tool)]
        wider = self.reading(*(p for place in places for p in parts(place) if os.path.exists(p)))
        return replace(wider, variables=self.variables + variables)

    @cached_property
    def environment(self) -> dict[str, str]:
        """The rest may hold the coach's secrets."""
        return variables_like(self.variables)

    @cached_property
    def view(self) -> tuple[set[Path], set[Path]]:
        """What shows, and what is masked in that. It takes longer to find than a case to run."""
        shown = {path for path in self.readable if not is_part_of_another(path, self)}
        # A readable folder may be a link, so that a hidden one shows under another name.
        masks = {
            path / secret.relative_to(real)
            for path, real in ((path, path.resolve()) for path in shown)
            for secret in self.hidden
            if secret.is_relative_to(real) and secret.exists()
        }
        return shown - masks, masks

    def around(self, command: Sequence[str], own: Sequence[Path], tmp: Path | None) -> list[str]:
        """It may write to its `own` paths too, and to the folder that it sees as /tmp."""
        shown, masks = self.view
        mounts = [(path, ["--ro-bind", str(path)]) for path in shown]
        folders = set(filter(os.path.isdir, masks))
        mounts += [(path, ["--tmpfs"]) for path in folders]
        mounts += [(path, ["--ro-bind", os.devnull]) for path in masks - folders]
        mounts += [(path, ["--bind", str(path)]) for path in [*self.writable, *own]]
        mounts += [(path, ["--bind", str(tmp)]) for path in TEMPORARY if tmp]
        words = [self.bubblewrap, *OPTIONS.split()]
        for path, how in sorted(mounts):  # so that each comes after those above it
            words += [*how, str(path)]
        for path in [*folders, Path("/dev"), Path("/")]:
            words += ["--remount-ro", str(path)]
        return [*words, "--", *command]


def is_part_of_another(path: Path, sandbox: Sandbox) -> bool:
    """Then it shows anyway, and if it is a link, it could not be mounted on."""
    is_hidden = any(path.resolve().is_relative_to(secret) for secret in sandbox.hidden)
    return not is_hidden and any(other in path.parents for other in sandbox.readable)


def folders_named(words: Iterable[str]) -> list[Path]:
    """In full. A word may start with ~, or be a variable that holds a list of them."""
    names = os.pathsep.join(os.path.expanduser(os.path.expandvars(word)) for word in words)
    return [Path(name) for name in names.split(os.pathsep) if os.path.isabs(name)]


def variables_like(patterns: Sequence[str]) -> dict[str, str]:
    return {k: text for k, text in os.environ.items() if any(fnmatchcase(k, p) for p in patterns)}


def links(tool: str) -> Iterator[Path]:
    """Each name on the way to the real file."""
    yield Path(os.path.realpath(tool))
    yield Path(tool)
    while os.path.islink(tool):
        tool = os.path.normpath(os.path.join(os.path.dirname(tool), os.readlink(tool)))
        yield Path(tool)


def installation(tool: Path) -> Path:
    """The folder above its `bin`, or the nearest thing to that which is not the user's own."""
    home = Path(os.path.expanduser("~"))
    places = [tool.parent.parent] * (tool.parent.name in ("bin", "shims")) + [tool.parent]
    shared = home / ".local", home / ".cargo"
    return next((p for p in places if not home.is_relative_to(p) and p not in shared), tool)


def parts(place: Path) -> list[Path]:
    """A venv may be made in a folder that holds other things."""
    return [place / name for name in VENV] if os.path.exists(place / VENV[0]) else [place]


def find(hidden: Iterable[Path]) -> Sandbox:
    """Raises Unavailable."""
    if host.IS_WINDOWS or host.IS_MAC:
        raise Unavailable("this system has none")
    if not (bubblewrap := shutil.which("bwrap")):
        raise Unavailable("bubblewrap (bwrap) is not installed")
    system = [Path(folder) for folder in SYSTEM.split() if os.path.isdir(folder)]
    sandbox = Sandbox(os.path.abspath(bubblewrap), [path.resolve() for path in hidden], system)
    try:
        trial = subprocess.run(sandbox.around(["true"], [], None), capture_output=True)
    except OSError as error:
        raise Unavailable(f"bubblewrap cannot be run ({error.strerror})") from None
    if trial.returncode:
        cause = shortened(as_text(trial.stderr).strip(), 200)
        raise Unavailable(f"bubblewrap does not work here ({cause})")
    with_python = sandbox.with_tools([sys.executable], [sys.prefix, sys.base_prefix], ())
    return with_python.reading(Path(launcher.__file__).parent)
