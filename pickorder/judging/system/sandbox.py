"""Other people's code runs inside bubblewrap, where it sees only what it needs."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cached_property
from glob import glob
from pathlib import Path

from pickorder import host
from pickorder.judging.system import launcher, unprivileged
from pickorder.wording import as_text, shortened

# These paths hold a distribution's toolchains. Any other toolchain is found from its executable.
SYSTEM = """
    /bin /sbin /lib* /usr/bin /usr/sbin /usr/lib* /usr/include /usr/*-linux-* /nix/store
    /usr/local/bin /usr/local/lib* /usr/local/include
    /usr/share/java* /usr/share/kotlin* /usr/share/node* /usr/share/go /usr/share/go-*
    /usr/share/pypy* /usr/share/perl* /usr/share/cmake* /usr/share/icu /usr/share/zoneinfo
    /usr/share/crypto-policies /etc/crypto-policies /etc/ld.so.* /etc/ld-musl-* /etc/alternatives
    /etc/java* /etc/python3* /etc/pypy* /etc/clang* /etc/localtime
"""
# These folders hold more than one installation.
SHARED = ("/usr", "/usr/local", "/opt", "/srv", "~/.local", "~/.cargo")
# A toolchain needs only these parts of such a folder.
PARTS = ("pyvenv.cfg", "bin", "lib", "lib64", "include", "*.h", "*.hpp")
# The launcher is the first process inside, so it learns how each program really ended.
OPTIONS = "--unshare-all --cap-drop ALL --as-pid-1 --proc /proc --dev /dev --chdir /"
VARIABLES = ("PATH", "LANG", "LC_*", "HOME", "LD_LIBRARY_PATH")
# C's tmpfile and Python's multiprocessing need these folders.
TEMPORARY = Path("/tmp"), Path("/dev/shm")

APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
TO_INSTALL = "On Debian or Ubuntu, run `sudo apt install bubblewrap`"
NEEDS_LINUX = "It takes Linux (on Windows, WSL 2) with bubblewrap"
NEEDS_NAMESPACES = "The system, or the container, has to allow user namespaces"
NEEDS_PROFILE = (
    "AppArmor stops it, as on Ubuntu 24.04. To allow it, write the line "
    "`abi <abi/4.0>, profile bwrap {bubblewrap} flags=(unconfined) {{ userns, }}` into "
    "/etc/apparmor.d/bwrap, and run `sudo apparmor_parser -r /etc/apparmor.d/bwrap`"
)


class Unavailable(Exception):
    def __init__(self, cause: str, cure: str) -> None:
        super().__init__(cause)
        self.cure = cure


@dataclass(frozen=True, eq=False)
class Sandbox:
    bubblewrap: str
    hidden: Sequence[Path] = ()  # These stay hidden even inside a readable folder.
    readable: Sequence[Path] = ()
    writable: Sequence[Path] = ()
    variables: tuple[str, ...] = VARIABLES
    user: int | None = None  # the user that its programs run as, in place of root
    own: Sequence[Path] = ()  # folders that were writable, and still belong to that user
    # Each copy is shown in place of a readable path.
    copies: Mapping[Path, Path] = field(default_factory=dict)

    def reading(self, *paths: Path) -> "Sandbox":
        return replace(self, readable=[*self.readable, *paths])

    def hiding(self, paths: Iterable[Path]) -> "Sandbox":
        return replace(self, hidden=[*self.hidden, *(path.resolve() for path in paths)])

    def writing(self, *folders: Path) -> "Sandbox":
        return replace(self, writable=folders)

    def read_only(self) -> "Sandbox":
        return replace(self.reading(*self.writable), writable=(), own=self.writable)

    def lending(self, paths: Iterable[Path], spare: Path) -> "Sandbox":
        """Show the user's own paths. One that only root may read is copied into `spare`."""
        shown = {Path(os.path.abspath(path)) for path in paths}
        real = {path.resolve() for path in shown}
        copies = unprivileged.readable_copies(shown, spare, self.user) if self.user else {}
        hidden = [path for path in self.hidden if real.isdisjoint([path, *path.parents])]
        return replace(self.reading(*shown), hidden=hidden, copies={**self.copies, **copies})

    def hand_over(self, *paths: Path) -> None:
        """Let its programs use these temporary files, and all that lies in them."""
        if self.user:
            unprivileged.hand_over(paths, self.user)

    def with_tools(
        self, tools: list[str], homes: Iterable[str], variables: tuple[str, ...]
    ) -> "Sandbox":
        """Return a sandbox that also shows these tools, their folders and their variables.

        A toolchain may be installed anywhere, and its executable is often a link or a shim.
        """
        files = [link for tool in tools for link in links(tool)]
        places = [*folders_named(homes), *map(installation, files)]
        needed = [*(part for place in places for part in self.parts_of(place)), *files]
        wider = self.reading(*filter(os.path.exists, needed))
        return replace(wider, variables=self.variables + variables)

    def parts_of(self, place: Path) -> list[Path]:
        """Return what a toolchain needs of a folder. A venv may be made among other things."""
        is_shared = place in folders_named(SHARED) or home().is_relative_to(place)
        is_private = place.resolve() in self.hidden or (self.user and unprivileged.is_closed(place))
        if is_shared or is_private or os.path.exists(place / PARTS[0]):
            return [part for pattern in PARTS for part in place.glob(pattern)]
        return [place]

    @cached_property
    def environment(self) -> dict[str, str]:
        """Return only the allowed variables, since the others may hold the user's secrets."""
        return variables_like(self.variables)

    @cached_property
    def view(self) -> tuple[set[Path], set[Path]]:
        """Return the paths to show, and the paths to mask inside them.

        They are cached, because finding them takes longer than running a test case.
        """
        shown: set[Path] = set()
        masks: set[Path] = set()
        for path in sorted(set(self.readable)):
            above = next((up for up in path.parents if up in shown or up in masks), None)
            # A path that already shows is skipped, since a link there could not be mounted on.
            if above in shown or path in masks:
                continue
            shown.add(path)
            real = path.resolve()  # A hidden path may show under another name.
            inside = (secret for secret in self.hidden if real in secret.parents)
            masks |= {path / secret.relative_to(real) for secret in inside if secret.exists()}
        return shown, masks

    def bwrap_command(
        self, command: Sequence[str], own: Sequence[Path], tmp: Path | None
    ) -> list[str]:
        """Return bubblewrap's arguments for running a command in this sandbox.

        The command may also write to the `own` paths, and to `tmp`, which it sees as /tmp.
        """
        shown, masks = self.view
        mounts = [(path, ["--ro-bind", str(self.copies.get(path, path))]) for path in shown]
        folders = set(filter(os.path.isdir, masks))
        mounts += [(path, ["--tmpfs"]) for path in folders]
        mounts += [(path, ["--ro-bind", os.devnull]) for path in masks - folders]
        mounts += [(path, ["--bind", str(path)]) for path in [*self.writable, *own]]
        mounts += [(path, ["--bind", str(tmp)]) for path in TEMPORARY if tmp]
        # Bubblewrap would make the folders above a mount by itself, but for its own user alone.
        above = {up for path, _ in mounts for up in path.parents[:-1]}
        mounts += [(path, ["--dir"]) for path in above]
        words = OPTIONS.split()
        # Sorting puts each mount after those of the folders above it.
        for path, how in sorted(mounts, key=lambda mount: mount[0]):
            words += [*how, str(path)]
        for path in [*folders, Path("/dev"), Path("/")]:
            words += ["--remount-ro", str(path)]
        return [*words, *(unprivileged.OPTIONS if self.user else []), "--", *command]

    def start(
        self,
        command: Sequence[str],
        own: Sequence[Path] = (),
        tmp: Path | None = None,
        descriptors: Sequence[int] = (),
    ) -> "subprocess.Popen[bytes]":
        """Start a command with a pipe for each stream. It has to switch to `user` by itself."""
        words = self.bwrap_command(command, own, tmp)
        with unprivileged.namespace_for(self.user) as namespace:
            return subprocess.Popen(
                [self.bubblewrap, *namespace.options, *words],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=self.environment,
                start_new_session=True,  # Ctrl-C is for the judge to act on.
                pass_fds=[*namespace.descriptors, *descriptors],
            )


def folders_named(words: Iterable[str]) -> list[Path]:
    """Return the absolute folders that these words name.

    A word may start with ~, or be a variable that holds a list of folders.
    """
    names = os.pathsep.join(os.path.expanduser(os.path.expandvars(word)) for word in words)
    return [Path(name) for name in names.split(os.pathsep) if os.path.isabs(name)]


def variables_like(patterns: Sequence[str]) -> dict[str, str]:
    return {k: text for k, text in os.environ.items() if any(fnmatchcase(k, p) for p in patterns)}


def links(tool: str) -> Iterator[Path]:
    """Yield the tool's real file, and every link on the way to it."""
    yield Path(os.path.realpath(tool))
    yield Path(tool)
    while os.path.islink(tool):
        tool = os.path.normpath(os.path.join(os.path.dirname(tool), os.readlink(tool)))
        yield Path(tool)


def home() -> Path:
    return Path(os.path.expanduser("~"))  # Path.home would raise for a user who has no home.


def installation(tool: Path) -> Path:
    """Return the folder above a tool's `bin`, unless the user's other files may lie there."""
    if tool.parent.name not in ("bin", "shims"):
        return tool.parent
    above = tool.parent.parent
    is_personal = home().is_relative_to(above) or above.name in (".local", ".cargo")
    return tool.parent if is_personal else above


def find(hidden: Iterable[Path]) -> Sandbox:
    """Return a sandbox that hides these paths. Raise Unavailable if none works here."""
    if host.IS_WINDOWS or host.IS_MAC:
        raise Unavailable("this system has none", NEEDS_LINUX)
    if not (bubblewrap := shutil.which("bwrap")):
        raise Unavailable("bubblewrap (bwrap) is not installed", TO_INSTALL)
    names = (name for pattern in SYSTEM.split() for name in glob(pattern))
    system = [Path(name) for name in names if os.path.exists(name)]
    sandbox = Sandbox(os.path.abspath(bubblewrap), readable=system, user=unprivileged.user())
    check(sandbox := sandbox.hiding(hidden))
    if sandbox.user and (closed := next(filter(unprivileged.is_closed, pythons_parts()), None)):
        cure = f"Run `chmod -R o+rX {closed.parent}`, or grade as another user"
        raise Unavailable(f"only root may read {closed}, and no program runs as root", cure)
    homes = [sys.prefix, sys.base_prefix, "$LD_LIBRARY_PATH"]
    return sandbox.with_tools([sys.executable], homes, ()).reading(Path(launcher.__file__).parent)


def pythons_parts() -> list[Path]:
    return [
        Path(prefix, part) for prefix in (sys.prefix, sys.base_prefix) for part in ("bin", "lib")
    ]


def check(sandbox: Sandbox) -> None:
    try:
        trial = sandbox.start(["true"])
        _, said = trial.communicate()
    except OSError as error:
        cause = f"bubblewrap cannot be run ({error.strerror})"
        raise Unavailable(cause, NEEDS_NAMESPACES) from None
    if trial.returncode:
        cause = f"bubblewrap does not work here ({shortened(as_text(said).strip(), 200)})"
        raise Unavailable(cause, cure_for(said, os.path.realpath(sandbox.bubblewrap)))


def cure_for(said: bytes, bubblewrap: str) -> str:
    is_restricted = os.access(APPARMOR_SWITCH, os.R_OK) and APPARMOR_SWITCH.read_bytes()[:1] == b"1"
    if b"RTM_NEWADDR" in said or (is_restricted and b"uid map" in said):
        return NEEDS_PROFILE.format(bubblewrap=bubblewrap)
    return NEEDS_NAMESPACES
