"""All that the engine sees of a problem: cases in named groups, limits, and a ruling."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from pickorder.judging.building.program import Submission
from pickorder.judging.building.sites import Site
from pickorder.judging.system.cache import Cache
from pickorder.judging.system.limits import Limits
from pickorder.judging.system.runs import NamedFiles, open_bytes
from pickorder.judging.system.scheduler import Batch

FEW = 3  # cases

Progress = Callable[[str, int, int | None], None]  # what is going on, cases done, and of how many


def unseen(doing: str, done: int, total: int | None) -> None:
    """Take the progress that nobody watches."""


@dataclass(frozen=True)
class CaseData:
    """An input and its answer. It never changes, so any number of runs can share it."""

    given: bytes | Path  # a file is read each time, so that cases that wait take no memory
    answer: bytes | Path | None  # with none, any output passes
    rows: int | None = None  # its n, if the task has a scale
    flags: tuple[str, ...] = ()  # for the ruling

    @property
    def input(self) -> bytes:
        return content_of(self.given)

    @property
    def expected(self) -> bytes:
        return content_of(self.answer or b"")

    @property
    def size(self) -> int:
        """The bytes of its input and its answer."""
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
    """An input that the user has given by itself. It is run even if nothing gives its answer."""

    name: str
    content: bytes


@dataclass(frozen=True)
class Origin:
    """Where a case comes from, in plain values."""

    name: str
    rows: int | None = None  # before any shrinking
    command: str | None = None  # that prints the input
    file: str | None = None  # that holds it
    shape: tuple[str, int] | None = None  # with its seed, if the task can make it in other sizes
    is_shrunk: bool = False  # then it is what was left of that case last time
    is_secret: bool = False  # then a student is not shown it


@dataclass(frozen=True, eq=False)
class TestCase:
    """A test case loads its data only when it is run, since all would not fit in memory."""

    group: str
    origin: Origin
    load: Callable[[Batch], CaseData]
    is_probe: bool = False  # comes early and runs alone, so that a slow program gets a sure TLE
    position: int | None = None  # in its plan, which fills this in


@dataclass(frozen=True)
class Plan:
    """A plan holds the test cases in the order in which they are run.

    A lazy plan has a generator function in place of the list. The engine then asks for only a few
    cases beyond those that it has run, and calls the function anew for each submission.
    """

    tests: Sequence[TestCase] | Callable[[], Iterator[TestCase]]
    notes: Sequence[str] = ()

    def __iter__(self) -> Iterator[TestCase]:
        tests = self.tests() if callable(self.tests) else self.tests
        return (replace(test, position=position) for position, test in enumerate(tests))

    def at(self, position: int) -> TestCase:
        if callable(self.tests):
            return next(islice(self.tests(), position, None))
        return self.tests[position]

    def size(self, group: str | None = None) -> int | None:
        """Return how many cases it has, in all or in one group. A lazy plan does not know."""
        if callable(self.tests):
            return None
        return sum(group in (None, test.group) for test in self.tests)


@dataclass(frozen=True, order=True)
class AcceptingChecker:
    """An output that some checkers accept, where nobody has named one. The greater needs more."""

    tolerance: float
    checker: str  # the value of `--checker` that accepts it, if any does

    @property
    def advice(self) -> str:
        accepts = f"--checker {self.checker}" if self.checker else "only a checker program"
        return f"{accepts} accepts that, and --checker exact does not"


@dataclass(frozen=True)
class Mistake:
    reason: str
    position: int = 0  # of the first wrong word in the output
    is_stray: bool = False  # that word is missing, or could stand nowhere in an answer
    accepted_by: AcceptingChecker | None = None  # then the verdict is PE
    for_team: str = ""  # what a validator lets the author know, even of a secret test


@dataclass(frozen=True)
class CheckResult:
    mistake: Mistake | None = None
    note: str = ""


@dataclass(frozen=True)
class Scale:
    """Cases like a given one in other sizes, on which the growth of time and memory shows."""

    sizes: range
    resized: Callable[[Origin, CaseData, int], CaseData]
    highest_power: int  # of n, that a time within the limits can grow with


@dataclass(frozen=True)
class FailureSummary:
    """What a page says of the program that failed on its case."""

    verdict: str
    lines: Sequence[str]
    output: bytes | None  # if that is what was wrong


# Tries a smaller case, and says whether it is now the best. None is one that turned out invalid.
# It raises when time is up.
TrySmaller = Callable[[CaseData | None], bool]


class Task(ABC):
    name: str  # as a user gives it
    key: object  # plain values that change whenever a case's answer may
    site: Site  # whose ways a program gets
    limits: Limits  # before any allowance
    groups: Sequence[str]

    # What a task may offer.
    aliases: Sequence[str] = ()  # that a program for it may be named by
    time_source: str = ""  # where its time limit is from, if that is not plain
    has_stated_time: bool = True  # or else that limit is our own estimate
    has_secret_tests: bool = False
    notes: Sequence[str] = ()  # for every report
    note_on_wa: str = ""  # for the report of a wrong answer
    takes_files: bool = False  # by `--files`
    files: NamedFiles | None = None
    needs_input: bool = True  # as Hello World does not
    contest_megabytes: float | None = None  # a lower limit that is worth a note
    scale: Scale | None = None
    shrink: Callable[[CaseData, TrySmaller], None] | None = None
    page: Callable[[CaseData, str, FailureSummary], bytes] | None = (
        None  # the text is the input file's name
    )

    @property
    def stem(self) -> str:
        """For the names of saved files."""
        return self.name

    def secrets(self) -> Sequence[Path]:
        """Return the files and folders that would give its answers away."""
        return ()

    def groups_before(self, group: str) -> Sequence[str]:
        """Those that are known to be lighter, from the lightest up."""
        return self.groups[: self.groups.index(group)]

    def fingerprint(self) -> object:
        """Plain values that change with all that a verdict rests on, beside the plan and limits."""
        return self.key

    def samples(self, plan: Plan) -> Sequence[TestCase]:
        """A few light cases, by which a program shows that it is meant for this task."""
        return list(islice(plan, FEW))

    def objection(self, submission: Submission) -> str:
        """Why its judge would not take that program at all, if so."""
        return ""

    @abstractmethod
    def plan(self, cache: Cache, progress: Progress) -> Plan:
        """The same cases in the same order, each time."""

    @abstractmethod
    def check(self, case: CaseData, output: bytes, batch: Batch) -> CheckResult:
        """The same for the same case and output. Raises Refusal if the fault is the task's."""
