"""Which of a student's programs counts for which problem. Each choice leaves a note."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import inf

from pickorder.grading.downloads.other_files import is_beside_the_work
from pickorder.grading.downloads.parcels import Parcel
from pickorder.grading.downloads.scan import Work
from pickorder.grading.marking import Marker, Program, students_view
from pickorder.grading.marks import NO_VERDICT, Mark
from pickorder.grading.matching import owners
from pickorder.grading.matching.link import Project, Solution
from pickorder.grading.matching.names import task_named
from pickorder.grading.matching.sources import Source
from pickorder.grading.points import Weights, points_for
from pickorder.judging.reports.one_line import one_line
from pickorder.judging.tasks.task import Task
from pickorder.judging.trials.verdicts import PASSING
from pickorder.wording import listed, shortened

MOST_PROGRAMS = 20  # of one student
LONGEST_REASON = 160
MAY_BE_SHARED = "these programs may be from several students; if they are one's, add --one-each"


@dataclass(frozen=True)
class Choice:
    """For one problem."""

    points: float | None  # None if the coach has to decide
    program: Program | None = None
    mark: Mark | None = None
    doubt: str = ""  # why the coach has to decide, if the mark itself does not say

    @property
    def verdict(self) -> str | None:
        return self.mark.verdict if self.mark else None

    @property
    def ignores_input(self) -> bool:
        """As a generator does, or a starter file."""
        hints = self.mark.outcome.diagnosis.hints if self.mark and self.mark.outcome else []
        return any(hint.kind == "unread_input" for hint in hints)

    @property
    def merit(self) -> tuple[bool, float, bool, bool]:
        """Points that are open might be more than any others, so none may take their place."""
        points = inf if self.points is None else self.points
        return self.verdict == "AC", points, not self.ignores_input, self.verdict != "CE"


def choice_of(program: Program, task: Task, marker: Marker, weights: Weights) -> Choice:
    mark = marker.mark(program, task)
    return Choice(points_for(mark, weights), program, mark)


class Chooser:
    def __init__(
        self, parcel: Parcel, work: Work, marker: Marker, weights: Mapping[Task, Weights]
    ) -> None:
        self.parcel, self.work, self.marker = parcel, work, marker
        self.weights, self.tasks = weights, list(weights)
        self.notes = [listed(work.unread, "; ")] if work.unread else []
        self.is_in_doubt = bool(work.unread)  # whether a better program was sent

    def choices(self) -> dict[Task, Choice]:
        programs = self.programs()
        strays = self.strays_among(programs)
        choices = {task: self.best(task, programs, strays) for task in self.tasks}
        chosen = [choice.program for choice in choices.values()]
        self.note_strays([one for one in strays if one not in chosen])
        others = self.others_than(programs)

        def is_missing(choice: Choice) -> bool:
            """With other files at hand, a starter file or a stray need not be what was meant."""
            is_a_guess = choice.ignores_input or (choice.program in strays and len(self.tasks) > 1)
            return not choice.program or bool(others and is_a_guess and choice.verdict != "AC")

        missing = [task for task, choice in choices.items() if is_missing(choice)]
        if others and not missing and any(one.verdict != "AC" for one in choices.values()):
            self.notes.append(f"also sent {listed(others)}")
        self.note_missing(programs, others, missing)
        return {
            task: self.if_sure(choice, programs, may_be_other=bool(others) and task in missing)
            for task, choice in choices.items()
        }

    def by_file(self, source: Source) -> Task | None:
        """Canvas's number for a file that comes again says less than the rest of its name."""
        stems = source.first_place.stem, source.place.stem
        return task_named(stems, self.tasks, self.parcel.student.name)

    def by_folder(self, source: Source) -> Task | None:
        folders = reversed(source.own_path.parts[:-1])
        return task_named(folders, self.tasks, self.parcel.student.name)

    def passes(self, program: Solution, task: Task) -> bool:
        return self.marker.on_samples(program, task).verdict in PASSING

    def programs(self) -> list[Solution]:
        def rank(source: Source) -> tuple[int, ...]:
            names = not self.by_file(source), not self.by_folder(source)
            return *names, len(source.own_path.parts), len(source.path.name)

        def builds(program: Solution) -> bool:
            task = self.by_file(program.main) or self.tasks[0]
            return self.marker.on_samples(program, task).verdict != "CE"

        found = Project(self.work.sources).programs(rank, builds)
        programs = list(islice(found, MOST_PROGRAMS))
        if (further := next(found, None)) and not further.is_spare:
            self.notes.append(f"there are over {MOST_PROGRAMS} programs, and no more were tried")
            self.is_in_doubt = True
        return programs

    def strays_among(self, programs: Sequence[Solution]) -> list[Solution]:
        """Return those that no name and no samples place. One may still pass other tests."""
        if len(programs) == len(self.tasks) == 1:
            return list(programs)
        mains = [one for one in programs if not one.is_spare]
        placed = [one for one in mains if self.is_placed(one)]
        parts = {source for program in placed for source in program.sources}  # some have a main
        return [one for one in mains if one.main not in parts]

    def is_placed(self, program: Solution) -> bool:
        if self.by_file(program.main) or self.by_folder(program.main):
            return True
        return any(self.passes(program, task) for task in self.tasks)

    def best(self, task: Task, programs: Sequence[Solution], strays: Sequence[Solution]) -> Choice:
        """The one that earns most, and of equals the first. The likely ones are tried first."""
        likely = [one for one in programs if not (one.is_spare and one.main.is_a_test)]
        named = [one for one in likely if self.by_file(one.main) is task]
        others = [one for one in programs if one not in named and one not in strays]
        choices: list[Choice] = []
        for program in [*named, *others, *strays]:
            if program in others and not self.may_be_for(program, task):
                continue
            choice = choice_of(program, task, self.marker, self.weights[task])
            if choice.verdict == "AC" or not self.is_for_another(program, task):
                choices.append(choice)
            if choice.verdict == "AC":
                break
        best = max(choices, key=lambda choice: choice.merit, default=Choice(0))
        tried = (
            [*named, *(choice.program for choice in choices)] if len(self.tasks) > 1 else programs
        )
        rivals = [one for one in programs if one in tried and one is not best.program]
        if best.program and (names := [one.name for one in rivals if not one.is_spare]):
            why = "none earns more" if best.points is not None else "it might earn most"
            self.notes.append(
                f"{task.stem}: took {best.program.name} and not {listed(names)}, since {why}"
            )
        if best.program in strays and len(self.tasks) > 1:
            assert best.program
            self.notes.append(f"{task.stem}: took {best.program.name}, which passed no samples")
        return best

    def may_be_for(self, program: Solution, task: Task) -> bool:
        """A folder's name counts least, since it may be that of all the work."""
        if self.passes(program, task):
            return True
        if program.is_spare or self.by_folder(program.main) is not task:
            return False
        return not any(self.passes(program, other) for other in self.tasks)

    def is_for_another(self, program: Solution, task: Task) -> bool:
        """Then it has passed this problem's samples by chance, unless it passes all the tests."""
        own = self.by_file(program.main)
        if own in (None, task) or self.by_folder(program.main) is task:
            return False
        assert own
        return self.passes(program, own)

    def others_than(self, programs: Sequence[Solution]) -> list[str]:
        used = {source for program in programs for source in program.sources}
        unused = [one for one in self.work.sources if one not in used]
        names = [f"{one.path}{'' if one.text.strip() else ' (empty)'}" for one in unused]
        others = [name for name in self.work.others if not (programs and is_beside_the_work(name))]
        return names + others

    def if_sure(self, choice: Choice, programs: Sequence[Solution], may_be_other: bool) -> Choice:
        """Return it with its points left open, if the student's real program may be another."""
        if self.parcel.may_be_shared and not self.is_surely_own(choice.program):
            return replace(choice, points=None, doubt=MAY_BE_SHARED)
        if choice.verdict == "AC":
            return choice
        if self.is_in_doubt or may_be_other:
            return replace(choice, points=None)
        if isinstance(choice.program, Solution) and (part := untried(choice.program, programs)):
            return replace(choice, points=None, doubt=f"it was not tried with {part.path}")
        return choice

    def is_surely_own(self, program: Program | None) -> bool:
        """Return whether its path names nobody but this student."""
        paths = [program.main.own_path] if isinstance(program, Solution) else []
        return bool(paths) and not owners.of_several(paths, self.tasks, self.parcel.student.name)

    def note_strays(self, strays: Sequence[Solution]) -> None:
        said = [f"{one.name} fits no problem ({self.failures(one)})" for one in strays]
        self.notes += [listed(said, "; ")] if said and len(self.tasks) > 1 else []

    def failures(self, program: Solution) -> str:
        said = {task: self.failure(program, task) for task in self.tasks}
        if len(set(said.values())) == 1:
            return said.popitem()[1]
        return "; ".join(f"as {task.stem}, {one}" for task, one in said.items())

    def failure(self, program: Solution, task: Task) -> str:
        """The student reads these notes too, and a package with no samples has only secrets."""
        if not (outcome := self.marker.on_samples(program, task).outcome):
            return f"{NO_VERDICT}: it could not be run here"
        reason = one_line(students_view(program, outcome, task, shows_tests=False))
        return f"{outcome.verdict}: {shortened(reason, LONGEST_REASON)}"

    def note_missing(
        self, programs: Sequence[Solution], others: list[str], missing: Sequence[Task]
    ) -> None:
        """The coach may find it among the rest."""
        if not missing:
            return
        if programs:
            said = f"no program for {' or '.join(task.stem for task in missing)}"
            self.notes.append(f"{said}; also sent {listed(others)}" if others else said)
        elif others:
            self.notes.append(f"no program; sent {listed(others)}")
        elif not self.is_in_doubt:
            self.notes.append("no program, and no other file apart from clutter")


def untried(program: Solution, programs: Sequence[Solution]) -> Source | None:
    """Return another version of one of its parts, as from an attempt that mends only that."""
    parts = {one.first_place.name: one for one in program.sources - {program.main}}
    taken = {one for other in programs for one in other.sources - {other.main}}
    for source in (other.main for other in programs if other.main not in taken):
        if (part := parts.get(source.first_place.name)) and part.content != source.content:
            return source
    return None
