"""Every format is read into a `Description`, and `PackageOptions` holds the user's overrides."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pickorder.judging.building.sites import Site
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.runs import NamedFiles
from pickorder.judging.system.sandbox import Sandbox
from pickorder.judging.tasks.checkers.checker import CheckerChoice
from pickorder.judging.tasks.checkers.interactor import InteractorChoice
from pickorder.judging.tasks.formats.folder import ProblemFolder
from pickorder.judging.tasks.jury_programs import JuryProgram
from pickorder.judging.tasks.pairing import Pair
from pickorder.judging.tasks.scoring import FOR_A_USERS_TEST, NO_POINTS, Scoring, Worth

SAMPLE, SECRET = "sample", "secret"
STRESS = "stress"  # This folder of a problem may hold a generator and a reference.
CHECKER_LIMITS = Limits(seconds=60, megabytes=2048)


@dataclass(frozen=True)
class PackageOptions:
    """These are the user's options for a problem. Each overrides what the problem's files say."""

    site: Site | None = None
    seconds: float | None = None
    checker: CheckerChoice | None = None
    files: NamedFiles | None = None
    interactor: InteractorChoice | None = None
    tests: Sequence[Pair] = ()  # These replace the problem's own tests.
    program: Path | None = None  # the program that is judged, if there is only one
    # These are the command's other paths, which may lie in the problem's folder.
    unrelated: Sequence[Path] = ()
    # The sandbox for the package's own programs is made from this one.
    sandbox: Sandbox | None = None
    hides_tests: bool = False  # Reports go to readers who must not see the secret tests.


@dataclass(frozen=True)
class TimeLimit:
    seconds: float
    source: str  # words that follow "the time limit is"
    note: str = ""
    is_stated: bool = True  # The user or the package has stated it.


@dataclass(frozen=True)
class Settings:
    time_limit: TimeLimit | None = None
    time_factor: float = 5  # the time limit over the slowest accepted solution's time
    time_step: float = 1  # A derived time limit is rounded up to a multiple of this.
    megabytes: float | None = None
    output_megabytes: float | None = None
    code_kilobytes: float | None = None
    languages: Sequence[str] = ()  # the allowed languages; empty if all are allowed
    files: NamedFiles | None = None
    checker_limits: Limits = CHECKER_LIMITS


@dataclass(frozen=True)
class Generator:
    """A generator is a program, with its arguments, that makes one input or several."""

    program: JuryProgram
    arguments: tuple[str, ...]


@dataclass(frozen=True)
class TestFiles:
    """This names the files of one test, before any of them is read."""

    input: Path
    answer: Path | None  # None if a solution has to give it
    group: str = SECRET
    flags: tuple[str, ...] = ()  # flags for the checker
    generator: Generator | None = None  # set if the input has to be generated
    generated_file: str = ""  # the input's name, if the generator writes it and does not print it
    worth: Worth = NO_POINTS
    is_in_statement: bool = False  # It is a sample, although it belongs to a subtask.

    @property
    def is_sample(self) -> bool:
        return self.is_in_statement or self.group == SAMPLE


@dataclass(frozen=True)
class Description:
    folder: ProblemFolder
    site: Site
    settings: Settings
    checker: CheckerChoice
    tests: Sequence[TestFiles]
    # This finds the accepted solutions, and is called only if they are needed.
    solutions: Callable[[], Sequence[JuryProgram]]
    notes: Sequence[str] = ()
    is_plain_folder: bool = False
    interactor: InteractorChoice | None = None  # The checker then reads what this one writes.
    scoring: Scoring | None = None

    @property
    def compares_answers(self) -> bool:
        """Return whether no program of the jury's has a say in the verdict."""
        return not (self.checker.programs or self.interactor)

    def with_scoring(self, scoring: Scoring, has_own_tests: bool) -> "Description":
        """Return the problem with each test's worth, and its subtask as its group.

        The user's tests have no total, and are worth something only if they are the package's too.
        """
        found = {
            test.name: (subtask.name, test.worth)
            for subtask in scoring.subtasks
            for test in subtask.tests()
        }
        tests = []
        for test in self.tests:
            name = self.folder.own_name_of(test.input)
            group, worth = found.get(name, (SECRET, FOR_A_USERS_TEST))
            group = group if has_own_tests else test.group
            tests.append(replace(test, group=group, worth=worth, is_in_statement=test.is_sample))
        return replace(self, tests=tests, scoring=scoring if has_own_tests else None)

    def stated_time_limit(self, options: PackageOptions) -> TimeLimit | None:
        if options.seconds:
            return TimeLimit(options.seconds, "from --time-limit")
        return self.settings.time_limit


def files_named(name: str) -> NamedFiles:
    """Parse a value of `--files`. Raise ValueError if it is not a plain file name."""
    if name == "input.txt":
        return NamedFiles(name, "output.txt")
    name = name.removesuffix(".in").removesuffix(".out")
    if not is_file_name(name):
        raise ValueError("it has to be a name with no folder, such as sum for sum.in and sum.out")
    return NamedFiles(f"{name}.in", f"{name}.out")


def is_file_name(name: str) -> bool:
    has_sign = any(sign in name for sign in '/\\:*?"<>|')
    return bool(name.strip(". ")) and name.isprintable() and len(name) < 60 and not has_sign
