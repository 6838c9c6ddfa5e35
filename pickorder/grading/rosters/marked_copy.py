"""The marked copy of a roster has a row for each mark that is decided, and for nobody else.

A row that is left out cannot change what the platform has, even if that is newer than the roster.
"""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from math import inf

from pickorder.errors import Refusal
from pickorder.grading.downloads.hand_ins import Student
from pickorder.grading.downloads.platforms import MOODLE
from pickorder.grading.edits import UnusedLine
from pickorder.grading.rosters.roster import NUMBER, Member, Roster, RosterLine, copy_of, number_in
from pickorder.grading.student_rows import StudentRow, deciding_rows
from pickorder.grading.tables import FORMULA, readable
from pickorder.judging.results.points import Weights
from pickorder.judging.tasks.task import Task
from pickorder.wording import counted, listed, quoted

FEWEST_DECIMALS = 2  # A mark is not rounded further, whatever the platform shows.


@dataclass
class MarkedCopy:
    roster: Roster
    full: float  # the total that earns the assignment's maximum
    marks: dict[Member, str] = field(default_factory=dict)
    # These members have a total, but it cannot be uploaded for the reason given.
    held_back: dict[Student, str] = field(default_factory=dict)

    def fill(self, rows: Sequence[StudentRow], unused: Sequence[UnusedLine]) -> None:
        rows_of = deciding_rows(rows)
        for member in self.roster.members:
            own = rows_of[member.student]
            totals = {row.total for row in own}
            computed = [row for row in own if not row.typed.has_points and row.total is not None]
            meant = (
                one for one in unused for row in computed if one.may_be_for(member.student, row)
            )
            if line := next(meant, None):
                cause = f"the points in the row of {line.name} may be theirs; correct or delete it"
                self.held_back[member.student] = cause
            elif len(totals) > 1:
                names = " and ".join(row.student.name for row in own)
                cause = f"the rows of {names} both count for them; type the total into one"
                self.held_back[member.student] = cause
            elif totals and (total := totals.pop()) is not None:
                self.enter(member, total)

    def enter(self, member: Member, total: float | str) -> None:
        if cause := self.objection(member, total):
            self.held_back[member.student] = cause
        else:
            self.marks[member] = scaled(float(total), self.full, self.roster.maximum)

    def objection(self, member: Member, total: float | str) -> str:
        platform, present = self.roster.platform, member.cells[self.roster.grade_column].strip()
        if present and number_in(present) is None:
            return f"{platform} has {quoted(present)} for them, which stays"
        if isinstance(total, str):
            return f"the total {quoted(total)} is no number"
        most = self.full * self.roster.highest_share
        if not 0 <= total <= most:
            return f"their total is {total:g}, but one for {platform} has to be 0 to {most}"
        return ""

    def content(self) -> bytes:
        roster = self.roster
        writer = csv.writer(text := io.StringIO(), delimiter=roster.delimiter)
        writer.writerows([row[at] for at in roster.kept_columns] for row in roster.heading)
        writer.writerows(self.line_for(member, mark) for member, mark in self.marks.items())
        return text.getvalue().encode("utf-8-sig" if roster.has_byte_order_mark else "utf-8")

    def line_for(self, member: Member, mark: str) -> RosterLine:
        """Return a member's row. A student can choose their name, so it must be no formula."""
        grade = self.roster.grade_column
        cells = [*(FORMULA.sub("'", cell) for cell in member.cells[:grade]), mark]
        cells += member.cells[grade + 1 :]
        return [cells[at] for at in self.roster.kept_columns]

    def summary(self) -> Iterator[str]:
        roster, count = self.roster, len(self.marks)
        marks = f"{counted(count, 'mark')} out of {roster.maximum}"
        marks += f" for {quoted(roster.assignment, 80)}" * bool(roster.assignment)
        yield f"{copy_of(roster.path)} has {marks}."
        yield f"On {roster.platform}, give it to {roster.upload}."
        if replaced := self.replaced():
            names = listed([readable(member.student.name) for member in replaced], "; ")
            yield f"It changes {counted(len(replaced), 'mark')} that the roster has: {names}."
        zeros = sum(number_in(mark) == 0 for mark in self.marks.values())
        if zeros and roster.platform == MOODLE.name:
            yield f"Afterwards, check its {counted(zeros, 'mark')} of 0: some versions skip a 0."
        if rest := len(roster.members) - count:
            yield f"It leaves out {counted(rest, 'student')}, for whom nothing will change."

    def replaced(self) -> list[Member]:
        column = self.roster.grade_column
        return [
            member
            for member, mark in self.marks.items()
            if number_in(member.cells[column]) not in (None, number_in(mark))
        ]


def check_full_points(weights: Mapping[Task, Weights]) -> None:
    """Raise Refusal if no total stands for the assignment's maximum."""
    if unbounded := next((task.stem for task, own in weights.items() if own.full == inf), None):
        raise Refusal(f"--roster: {unbounded} states no maximum, so its points cannot be scaled")
    if not any(own.full for own in weights.values()):
        raise Refusal("--roster: the problems are worth no points, so none can be scaled")


def scaled(total: float, full: float, maximum: str) -> str:
    """Return a total's share of the maximum, written as the maximum is.

    >>> [scaled(70, 200, maximum) for maximum in ("10,00", "10", "1,000.00", "20", "1.000")]
    ['3,50', '3.5', '350.00', '7', '0.350']
    """
    form, most = NUMBER.fullmatch(maximum.strip()), number_in(maximum)
    assert form and most
    shown = len(form["part"] or "")
    step = Decimal(10) ** -max(shown, FEWEST_DECIMALS)
    share = (Decimal(str(total)) * most / Decimal(str(full))).quantize(step, ROUND_HALF_UP)
    whole, _, part = f"{share:f}".partition(".")
    part = part.rstrip("0").ljust(shown, "0")
    return f"{whole}{form['sign'] or '.'}{part}" if part else whole
