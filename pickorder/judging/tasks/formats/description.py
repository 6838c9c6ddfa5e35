"""What every format is read into, and what the user has said beside it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from pickorder.judging.building.sites import Site
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.runs import NamedFiles
from pickorder.judging.system.sandbox import Sandbox
from pickorder.judging.tasks.checkers.checker import CheckerChoice
from pickorder.judging.tasks.formats.folder import ProblemFolder
from pickorder.judging.tasks.jury_programs import JuryProgram
from pickorder.judging.tasks.pairing import Pair

SAMPLE, SECRET = "sample", "secret"
CHECKER_LIMITS = Limits(seconds=60, megabytes=2048)


@dataclass(frozen=True)
class PackageOptions:
    """What the user has said of a problem. Each goes before what its own files say."""

    site: Site | None = None
    seconds: float | None = None
    checker: CheckerChoice | None = None
    files: NamedFiles | None = None
    tests: Sequence[Pair] = ()  # in place of the problem's own
    program: Path | None = None  # the one that is judged, if there is only one
    unrelated: Sequence[Path] = ()  # the call's other paths, which may lie in its folder
    sandbox: Sandbox | None = None  # from which one for its own programs is made


@dataclass(frozen=True)
class TimeLimit:
    seconds: float
    source: str  # to follow "the time limit is"
    note: str = ""
    is_stated: bool = True  # by the user or the package


@dataclass(frozen=True)
class Settings:
    time_limit: TimeLimit | None = None
    time_factor: float = 5  # from the slowest accepted solution to a time limit, and
    time_step: float = 1  # what that is rounded up to
    megabytes: float | None = None
    output_megabytes: float | None = None
    code_kilobytes: float | None = None
    languages: Sequence[str] = ()  # that may be used, if not all
    files: NamedFiles | None = None
    checker_limits: Limits = CHECKER_LIMITS


@dataclass(frozen=True)
class Generator:
    """A call that makes one input, or several."""

    program: JuryProgram
    arguments: tuple[str, ...]


@dataclass(frozen=True)
class TestFiles:
    """A test's files, before anything is read."""

    input: Path
    answer: Path | None  # None if a solution has to give it
    group: str = SECRET
    flags: tuple[str, ...] = ()  # for the checker
    generator: Generator | None = None  # if the input is not there
    generated_file: str = ""  # if the generator writes it, and does not print it


@dataclass(frozen=True)
class Description:
    folder: ProblemFolder
    site: Site
    settings: Settings
    checker: CheckerChoice
    tests: Sequence[TestFiles]
    solutions: Callable[[], Sequence[JuryProgram]]  # the accepted ones, found only if needed
    notes: Sequence[str] = ()
    is_plain_folder: bool = False


def files_named(name: str) -> NamedFiles:
    """Read a value of `--files`. Raises ValueError."""
    if name == "input.txt":
        return NamedFiles(name, "output.txt")
    name = name.removesuffix(".in").removesuffix(".out")
    if not is_file_name(name):
        raise ValueError("it has to be a name with no folder, such as sum for sum.in and sum.out")
    return NamedFiles(f"{name}.in", f"{name}.out")


def is_file_name(name: str) -> bool:
    has_sign = any(sign in name for sign in '/\\:*?"<>|')
    return bool(name.strip(". ")) and name.isprintable() and len(name) < 60 and not has_sign
