"""Problem is the one interface through which the tools see a built-in problem."""

from __future__ import annotations

from abc import ABC, abstractmethod

from pickorder.problems.clashes import Clash
from pickorder.reading import reader
from pickorder.reading.layout import Layout, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from types import ModuleType

    from pickorder.problems.generating import Generators, Row
    from pickorder.problems.statement import Statement
    from pickorder.problems.story import Scene, Story


class Problem(ABC):
    """Each problem's folder has one subclass of this, and an instance of it named PROBLEM."""

    name: str
    title: str
    layout: Layout
    separator: str  # between the items of an answer
    seconds: float  # the judge's default limits
    megabytes: int
    highest_power = 1  # the highest power of n that a program's time can have within the limits
    contest_megabytes: int | None = None  # the contest's own memory limit, if it was lower
    contest_rule: str | None = None  # how the contest differs from the statement, if it does
    contest_has_many_answers = False  # if so, hosting the contest takes a checker
    scripts: Sequence[str] = ("view.js", "method.js")  # a page's scripts, in running order
    solver: Callable[..., list[int]]  # takes the columns, and `contest` if that matters to it

    @abstractmethod
    def pick(self, table: Table, contest: bool) -> list[int]:
        """Return the solver's answer. Raise Clash for two rows that cannot both be valid."""

    @abstractmethod
    def generators(self) -> Generators:
        """Return the generators. Import them late, like a story, so that `solve` stays fast."""

    @abstractmethod
    def story(self, table: Table, answer: list[int], contest: bool) -> Story: ...

    def statement(self, contest: bool) -> Statement:
        found: Statement = self._module("statement").statement(contest)
        return found

    def hints(self, contest: bool) -> list[str]:
        """Return three hints that each give more away, in the markup of a statement's texts."""
        found: list[str] = self._module("hints").hints(contest)
        return found

    def method(self, story: Story) -> Scene:
        """Return the scene for method.js, which shows the solver at work on the story's table."""
        found: Scene = self._module("method").scene(story)
        return found

    def _module(self, name: str) -> ModuleType:
        """Import and return a module of this problem's folder."""
        from importlib import import_module

        return import_module(f"{self.__module__}.{name}")

    def limits(self, extended: bool) -> Layout:
        return self.layout.widened() if extended else self.layout

    def read(self, data: bytes, extended: bool = False) -> Table:
        return reader.read(data, self.limits(extended))

    def solve(self, table: Table, contest: bool = False) -> list[int]:
        try:
            return self.pick(table, contest)
        except Clash as clash:
            raise clash.error_in(table) from None

    def input_text(self, rows: Sequence[Row]) -> bytes:
        return b"%d\n" % len(rows) + self.lines_of(rows)

    def lines_of(self, rows: Iterable[Row]) -> bytes:
        line = b" ".join([b"%d"] * self.layout.width) + b"\n"
        return b"".join([line % row for row in rows])

    def output_text(self, answer: Sequence[int]) -> bytes:
        # One format for all items takes half the time of str() and join().
        item = b"%d" + self.separator.encode()
        return (item * (len(answer) - 1) + b"%d\n") % tuple(answer)
