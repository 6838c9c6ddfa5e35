"""Which of a student's programs counts for which problem. Each choice leaves a note."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import inf

from pickorder.grading.marks import Mark
from pickorder.grading.rows import NO_VERDICT, Row
from pickorder.grading.students.marking import Marker
from pickorder.grading.students.names import task_named
from pickorder.grading.students.points import Weights, points_for
from pickorder.grading.students.programs import Project, Solution
from pickorder.grading.students.sources import Source
from pickorder.grading.students.work import Work
from pickorder.judging.tasks.task import Task
from pickorder.judging.trials.verdicts import PASSING
from pickorder.wording import listed, shortened

MOST_PROGRAMS = 20  # of one student
LONGEST_REASON = 160

Strays = dict[Solution, dict[Task, Row]]  # that pass no problem's samples, with how they fail


@dataclass(frozen=True)
class Choice:
    """For one problem."""

    points: float | None  # None if the coach has to decide
    program: Solution | None = None
    mark: Mark | None = None

    @property
    def verdict(self) -> str | None:
        return self.mark.row.verdict if self.mark else None

    @property
    def merit(self) -> tuple[bool, float, bool, bool]:
        """A JE or a PE might earn more than any other failure, so none may take its place."""
        points = inf if self.points is None else self.points
        is_a_generator = bool(self.mark and "unread_input" in self.mark.symptom)
        return self.verdict == "AC", points, not is_a_generator, self.verdict != "CE"


class Chooser:
    def __init__(
        self, student: str, work: Work, marker: Marker, weights: Mapping[Task, Weights]
    ) -> None:
        self.student, self.work, self.marker = student, work, marker
        self.weights, self.tasks = weights, list(weights)
        self.notes = [listed(work.unread, "; ")] if work.unread else []
        self.is_in_doubt = bool(work.unread)  # whether a program that is missing was sent

    def choices(self) -> dict[Task, Choice]:
        programs = self.programs()
        candidates, strays = self.placed([one for one in programs if not one.is_spare])
        spares = [one for one in programs if one.is_spare]
        for task in self.tasks:
            candidates[task] = candidates[task] or [one for one in spares if self.passes(one, task)]
        left = [task for task in self.tasks if not candidates[task]]
        self.note_strays(strays, left)
        choices = {}
        for task in self.tasks:
            guesses = [one for one in spares if self.by_file(one.main) is task]
            if task in left:
                untried = [one for one, rows in strays.items() if rows[task].verdict == NO_VERDICT]
                guesses = [*(strays if len(left) == 1 else untried), *guesses]
            choices[task] = self.best(task, list(dict.fromkeys(candidates[task] + guesses)))
            if task in left and self.is_in_doubt:  # the real one may be among what was not read
                choices[task] = replace(choices[task], points=None)
        self.note_missing(programs, [task for task, one in choices.items() if not one.program])
        return choices

    def by_file(self, source: Source) -> Task | None:
        return task_named([source.place.stem], self.tasks, self.student)

    def by_folder(self, source: Source) -> Task | None:
        return task_named(reversed(source.path.parts[:-1]), self.tasks, self.student)

    def passes(self, program: Solution, task: Task) -> bool:
        return self.marker.on_samples(program, task).row.verdict in PASSING

    def programs(self) -> list[Solution]:
        def rank(source: Source) -> tuple[int, ...]:
            names = not self.by_file(source), not self.by_folder(source)
            return *names, len(source.path.parts), len(source.path.name)

        def builds(program: Solution) -> bool:
            task = self.by_file(program.main) or self.tasks[0]
            return self.marker.on_samples(program, task).row.verdict != "CE"

        found = Project(self.work.sources).programs(rank, builds)
        programs = list(islice(found, MOST_PROGRAMS))
        if (further := next(found, None)) and not further.is_spare:
            self.notes.append(f"there are over {MOST_PROGRAMS} programs, and no more were tried")
            self.is_in_doubt = True
        return programs

    def placed(self, programs: list[Solution]) -> tuple[dict[Task, list[Solution]], Strays]:
        """A folder's name counts least, since it may be that of all the work."""
        if len(self.work.sources) == len(self.tasks) == 1 and not self.is_in_doubt:
            return {self.tasks[0]: programs}, {}
        candidates: dict[Task, list[Solution]] = {task: [] for task in self.tasks}
        strays: Strays = {}
        for program in programs:
            if task := self.by_file(program.main):
                candidates[task].append(program)
                continue
            rows = {task: self.marker.on_samples(program, task).row for task in self.tasks}
            passed = [task for task, row in rows.items() if row.verdict in PASSING]
            tasks = passed or list(filter(None, [self.by_folder(program.main)]))
            for task in tasks:
                candidates[task].append(program)
            if not tasks:
                strays[program] = rows
        placed = [program for programs in candidates.values() for program in programs]
        parts = {source for program in placed for source in program.sources}  # some have a main
        return candidates, {one: rows for one, rows in strays.items() if one.main not in parts}

    def best(self, task: Task, candidates: list[Solution]) -> Choice:
        """The one that earns most, and of equals the first."""
        if not candidates:
            return Choice(0)
        choices = []
        for program in candidates:
            mark = self.marker.mark(program, task)
            choices.append(Choice(points_for(mark.row, self.weights[task]), program, mark))
            if mark.row.verdict == "AC":
                break
        at, best = max(enumerate(choices), key=lambda numbered: numbered[1].merit)
        rivals = [one for one in candidates if not (one is candidates[at] or one.is_spare)]
        if others := [program.name for program in rivals]:
            why = "none earns more" if best.points is not None else "it might earn most"
            said = f"took {candidates[at].name} and not {listed(others)}, since {why}"
            self.notes.append(f"{task.stem}: {said}")
        return best

    def note_strays(self, strays: Strays, left: Sequence[Task]) -> None:
        if len(left) != 1:
            said = [
                f"{one.name} fits no problem ({failures(rows, left)})"
                for one, rows in strays.items()
            ]
            self.notes += [listed(said, "; ")] if said else []
        elif strays and len(self.tasks) > 1:
            names = listed([program.name for program in strays])
            self.notes.append(
                f"{left[0].stem}: the only problem left for {names}, which passed no samples"
            )

    def note_missing(self, programs: Sequence[Solution], missing: Sequence[Task]) -> None:
        """The coach may find it among the rest."""
        if not missing:
            return
        used = {source for program in programs for source in program.sources}
        unused = [one for one in self.work.sources if one not in used]
        rest = [f"{one.path}{'' if one.text.strip() else ' (empty)'}" for one in unused]
        rest += self.work.others
        if programs:
            said = f"no program for {' or '.join(task.stem for task in missing)}"
            self.notes.append(f"{said}; also sent {listed(rest)}" if rest else said)
        elif rest:
            self.notes.append(f"no program; sent {listed(rest)}")
        elif not self.is_in_doubt:
            self.notes.append("no program, and no other file apart from clutter")


def failures(rows: Mapping[Task, Row], left: Sequence[Task]) -> str:
    """On the samples of the problems that it could be meant for."""
    said = {task: failure(rows[task]) for task in left or rows}
    if len(set(said.values())) == 1:
        return said.popitem()[1]
    return "; ".join(f"as {task.stem}, {one}" for task, one in said.items())


def failure(row: Row) -> str:
    """A JE's cause is of no use to the student, who reads these notes too."""
    if row.verdict == NO_VERDICT:
        return f"{row.verdict}: it could not be run here"
    return f"{row.verdict}: {shortened(row.reason, LONGEST_REASON)}"
