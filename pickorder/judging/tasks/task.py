"""A task is all that the judge sees of a problem: test cases in groups, limits and a checker."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from pickorder.judging.building.program import Submission
from pickorder.judging.building.sites import Site
from pickorder.judging.system.cache import Cache
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.runs import NamedFiles, Partner, Run, open_bytes
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.scoring import CheckerScore, Scoring
from pickorder.judging.verdict import Verdict

FEW = 3  # cases

# This callback takes what is going on, the number of cases done, and the total.
Progress = Callable[[str, int, int | None], None]


def no_progress(doing: str, done: int, total: int | None) -> None:
    """Ignore a progress report, for when nobody is watching."""


@dataclass(frozen=True)
class CaseData:
    """This holds an input and its answer. It never changes, so any number of runs can share it."""

    given: bytes | Path  # A file is read each time, so that waiting cases take no memory.
    answer: bytes | Path | None  # If this is None, any output passes.
    rows: int | None = None  # its n, if the task has a scale
    flags: tuple[str, ...] = ()  # flags for the checker
    generator: str = ""  # a digest of the user's generator, if that has printed the input

    @property
    def input(self) -> bytes:
        return content_of(self.given)

    @property
    def expected(self) -> bytes:
        return content_of(self.answer or b"")

    @property
    def size(self) -> int:
        """Return the size of the input and the answer together, in bytes."""
        parts = self.given, self.answer or b""
        return sum(len(part) if isinstance(part, bytes) else part.stat().st_size for part in parts)

    @property
    def lines(self) -> int:
        return self.input.count(b"\n")


def content_of(stored: bytes | Path) -> bytes:
    with open_bytes(stored) as stream:
        return stream.read()


@dataclass(frozen=True)
class GivenInput:
    """The user has given this input by itself. It is run even if nothing gives its answer."""

    name: str
    content: bytes


@dataclass(frozen=True)
class Origin:
    """An origin says where a test case comes from, in plain values."""

    name: str
    rows: int | None = None  # its n, before any shrinking
    command: str | None = None  # a command that prints the input
    file: str | None = None  # the file that holds the input
    # This is the shape's name and its seed, if the task can make the case in other sizes.
    shape: tuple[str, int] | None = None
    is_shrunk: bool = False  # The case is what shrinking left of it last time.
    is_secret: bool = False  # A student is not shown the case.
    is_generated: bool = False  # The user's generator has printed it, and `name` describes it.


@dataclass(frozen=True, eq=False)
class TestCase:
    """A test case loads its data only when it is run, since all would not fit in memory."""

    group: str
    origin: Origin
    load: Callable[[Batch], CaseData]
    # A probe comes early and runs alone, so that a slow program gets a sure TLE.
    is_probe: bool = False
    position: int | None = None  # its index in the plan, which fills this in


@dataclass(frozen=True)
class Plan:
    """A plan holds the test cases in the order in which they are run.

    A lazy plan has a generator function in place of the list. The judge then asks for only a few
    cases beyond those that it has run, and calls the function anew for each submission.
    Only `judge` can take an endless one, and only if its cases lie in no files.
    """

    tests: Sequence[TestCase] | Callable[[], Iterator[TestCase]]
    notes: Sequence[str] = ()
    scoring: Scoring | None = None  # set if these are all the tests of a problem with points

    def __iter__(self) -> Iterator[TestCase]:
        tests = self.tests() if callable(self.tests) else self.tests
        return (replace(test, position=position) for position, test in enumerate(tests))

    def at(self, position: int) -> TestCase:
        if callable(self.tests):
            return next(islice(self, position, None))
        return replace(self.tests[position], position=position)

    def probe_named(self, name: str) -> TestCase | None:
        """Return the test case with this name, set to run early and alone."""
        same = (test for test in self if test.origin.name == name)
        return next((replace(test, is_probe=True) for test in same), None)

    def size(self, group: str | None = None) -> int | None:
        """Return the number of cases, in all or in one group, or None if the plan is lazy."""
        if callable(self.tests):
            return None
        return sum(group in (None, test.group) for test in self.tests)


@dataclass(frozen=True, order=True)
class AcceptingChecker:
    """This names a checker that would accept an output, for a task that has named none.

    Of two, the greater is the more lenient.
    """

    tolerance: float
    checker: str  # the value of `--checker` that accepts the output, if any does

    @property
    def advice(self) -> str:
        accepts = f"--checker {self.checker}" if self.checker else "only a checker program"
        return f"{accepts} accepts that, and --checker exact does not"


@dataclass(frozen=True)
class Mistake:
    reason: str
    position: int = 0  # index of the first wrong token in the output
    is_stray: bool = False  # That token is missing, or could stand nowhere in an answer.
    accepted_by: AcceptingChecker | None = None  # If this is set, the verdict is PE.
    for_team: str = ""  # what a validator tells the program's author, even about a secret test
    is_partial: bool = False  # The output earns a part of its points, so the verdict is PAC.
    # This is the kind of checker that compared the output with the answer. It is None for a checker
    # program, which may accept an output that is nothing like the answer.
    compared_by: str | None = None


@dataclass(frozen=True)
class CheckResult:
    mistake: Mistake | None = None
    note: str = ""
    score: CheckerScore | None = None


@dataclass(frozen=True)
class InteractorOnCase:
    """This says how to run the interactor on one case, and how to get its verdict afterwards."""

    partner: Partner
    check: Callable[[Run, Batch], CheckResult]


@dataclass(frozen=True)
class Scale:
    """A scale makes cases like a given one in other sizes, to show how time and memory grow."""

    sizes: range
    resized: Callable[[Origin, CaseData, int], CaseData]
    highest_power: int  # the highest power of n that can fit in the time limit
    source: str = "statement"  # what sets the largest size


@dataclass(frozen=True)
class FailureSummary:
    """A failure summary is what a test case's page says about the program that failed on it."""

    verdict: str
    lines: Sequence[str]
    output: bytes | None  # the program's output, if that is what was wrong


# This callback tries a smaller case, and returns whether it is now the best. None stands for a case
# that turned out invalid. The callback raises an exception when time is up.
TrySmaller = Callable[[CaseData | None], bool]
Shrink = Callable[[TrySmaller], None]


class Task(ABC):
    name: str  # the name as a user gives it
    key: object  # plain values that change whenever a case's answer may
    site: Site  # the online judge whose flags and limits a program gets
    limits: Limits  # before any allowance for a language
    groups: Sequence[str]

    # A task may also offer any of the following.
    aliases: Sequence[str] = ()  # other names that a program for it may have
    time_source: str = ""  # where its time limit is from, if that is not obvious
    has_stated_time: bool = True  # False if the time limit is pickorder's own estimate
    has_secret_tests: bool = False
    notes: Sequence[str] = ()  # notes for every report
    note_on_wa: str = ""  # a note for the report of a wrong answer
    takes_files: bool = False  # The task accepts `--files`.
    files: NamedFiles | None = None
    is_slow_to_load: bool = False  # Its cases are worth loading ahead, in other threads.
    needs_input: bool = True  # False for a task such as Hello World
    contest_megabytes: float | None = None  # a lower memory limit that is worth a note
    scale: Scale | None = None
    scoring: Scoring | None = None
    # An interactive task has this in place of `check`.
    interactor_on: Callable[[CaseData], AbstractContextManager[InteractorOnCase]] | None = None
    # The str argument is the name of the input file.
    page: Callable[[CaseData, str, FailureSummary], bytes] | None = None

    @property
    def stem(self) -> str:
        """Return the stem for the names of saved files."""
        return self.name

    def secrets(self) -> Sequence[Path]:
        """Return the files and folders that would give the task's answers away."""
        return ()

    @property
    def attachments(self) -> Sequence[Path]:
        """Return the files that students get with the task, such as a starter file."""
        return ()

    def groups_before(self, group: str) -> Sequence[str]:
        """Return the groups that are known to be lighter than this one, from the lightest up."""
        return self.groups[: self.groups.index(group)]

    @property
    def groups_to_show(self) -> Sequence[str]:
        """Return the groups in the order in which a reader expects them."""
        return self.groups

    def fingerprint(self) -> object:
        """Return plain values that change with whatever else a verdict rests on.

        The plan and the limits are not covered.
        """
        return self.key

    def samples(self, plan: Plan) -> Sequence[TestCase]:
        """Return a few light cases, by which a program shows that it is meant for this task."""
        return list(islice(plan, FEW))

    def shrinker(
        self, origin: Origin, case: CaseData, verdict: Verdict, batch: Batch
    ) -> Shrink | None:
        """Return a search for a smaller case with the same verdict, if the task has one for it."""
        return None

    def to_retry(self, kept: TestCase, plan: Plan, batch: Batch) -> TestCase | None:
        """Return what to run first for the case that a program failed last time, if anything."""
        return kept

    def rejection_reason(self, submission: Submission) -> str:
        """Return why the task's judge would not take this submission, or else an empty string."""
        return ""

    @abstractmethod
    def plan(self, cache: Cache, progress: Progress) -> Plan:
        """Return the plan, which has the same test cases in the same order each time."""

    @abstractmethod
    def check(self, case: CaseData, output: bytes, batch: Batch) -> CheckResult:
        """Check an output.

        The same case and output always give the same result. Raise Refusal if the task itself is at
        fault.
        """
