"""The chooser decides which of a student's programs counts for which problem, and notes why."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import inf
from typing import NamedTuple

from pickorder.grading.matching import match_student
from pickorder.grading.matching.link import Project, StudentProgram
from pickorder.grading.matching.match_problem import task_named
from pickorder.grading.matching.source_file import SourceFile
from pickorder.grading.student_judge import SentProgram, StudentJudge, students_view
from pickorder.judging.reports.summaries import one_line
from pickorder.judging.results.points import Weights, points_for, rounded, sure_points
from pickorder.judging.results.result import Result
from pickorder.judging.tasks.task import Task
from pickorder.judging.verdict import Verdict
from pickorder.wording import listed, shortened

MOST_PROGRAMS = 20  # per student
LONGEST_REASON = 160


@dataclass(frozen=True)
class Choice:
    """A choice names the program that counts for one problem, if there is any."""

    points: float | None  # None if the coach has to decide
    program: SentProgram | None = None
    result: Result | None = None
    why_open: str = ""  # why the coach has to decide, if the result itself does not say

    @property
    def verdict(self) -> Verdict | None:
        return self.result.verdict if self.result else None

    @property
    def ignores_input(self) -> bool:
        """Return whether the program reads no input, as a generator or a starter file does."""
        hints = self.result.diagnosis.hints if self.result else []
        return any(hint.kind == "unread_input" for hint in hints)

    @property
    def merit(self) -> tuple[bool, float, bool, bool]:
        """Return the key by which choices are ranked.

        Open points might turn out higher than any others, so they rank above every number.
        """
        points = inf if self.points is None else self.points
        return (
            self.verdict is Verdict.AC,
            points,
            not self.ignores_input,
            self.verdict is not Verdict.CE,
        )


def choice_of(program: SentProgram, task: Task, judge: StudentJudge, weights: Weights) -> Choice:
    result = judge.on_all_tests(program, task)
    # With the coach's own points, a failure that the package lets pass may cost some.
    if (free := result.free_failure) and sure_points(result, weights) < rounded(weights.full) < inf:
        cause = free.judged.environment_cause
        result = replace(result, failure=free, free_failure=None, environment_cause=cause)
    return Choice(points_for(result, weights), program, result)


class Chosen(NamedTuple):
    choices: Mapping[Task, Choice]
    programs: Sequence[StudentProgram]  # every program that was considered
    unmatched: Sequence[StudentProgram]  # those that no name or sample ties to a problem
    has_more: bool  # whether there are more programs than MOST_PROGRAMS
    notes: Sequence[str]


class Chooser:
    def __init__(
        self,
        student: str,
        sources: Sequence[SourceFile],
        judge: StudentJudge,
        weights: Mapping[Task, Weights],
    ) -> None:
        self.student, self.sources, self.judge = student, sources, judge
        self.weights, self.tasks = weights, list(weights)
        self.notes: list[str] = []

    def chosen(self) -> Chosen:
        programs, has_more = self.programs()
        if has_more:
            self.notes.append(f"there are over {MOST_PROGRAMS} programs, and no more were tried")
        unmatched = self.unmatched_among(programs)
        choices = {task: self.best(task, programs, unmatched) for task in self.tasks}
        taken = [choice.program for choice in choices.values()]
        self.note_unmatched([one for one in unmatched if one not in taken])
        return Chosen(choices, programs, unmatched, has_more, self.notes)

    def by_file(self, source: SourceFile) -> Task | None:
        """Return the problem that the file's name points to, if any.

        The name is first tried without the number that Canvas adds to a file that is sent again.
        """
        stems = source.first_place.stem, source.place.stem
        return task_named(stems, self.tasks, self.student)

    def by_folder(self, source: SourceFile) -> Task | None:
        folders = reversed(source.own_path.parts[:-1])
        return task_named(folders, self.tasks, self.student)

    def passes(self, program: StudentProgram, task: Task) -> bool:
        return self.judge.on_samples(program, task).verdict.is_passing

    def programs(self) -> tuple[list[StudentProgram], bool]:
        """Return the likeliest programs, and whether there are more."""

        def rank(source: SourceFile) -> tuple[int, ...]:
            names = not self.by_file(source), not self.by_folder(source)
            return *names, len(source.own_path.parts), len(source.path.name)

        def builds(program: StudentProgram) -> bool:
            task = self.by_file(program.main) or self.tasks[0]
            return self.judge.on_samples(program, task).verdict is not Verdict.CE

        found = Project(self.sources).programs(rank, builds)
        programs = list(islice(found, MOST_PROGRAMS))
        further = next(found, None)
        return programs, bool(further and not further.is_auxiliary)

    def unmatched_among(self, programs: Sequence[StudentProgram]) -> list[StudentProgram]:
        """Return the programs that neither a name nor the samples tie to a problem.

        Such a program may still pass other tests.
        """
        if len(programs) == len(self.tasks) == 1:
            return list(programs)
        mains = [one for one in programs if not one.is_auxiliary]
        placed = [one for one in mains if self.is_placed(one)]
        # A part of a program may have a main function too.
        parts = {source for program in placed for source in program.sources}
        return [one for one in mains if one.main not in parts]

    def is_placed(self, program: StudentProgram) -> bool:
        if self.by_file(program.main) or self.by_folder(program.main):
            return True
        return any(self.passes(program, task) for task in self.tasks)

    def best(
        self, task: Task, programs: Sequence[StudentProgram], unmatched: Sequence[StudentProgram]
    ) -> Choice:
        """Choose the program that earns most, and the first of equals.

        Try the likely ones first.
        """
        likely = [one for one in programs if not (one.is_auxiliary and one.main.is_a_test)]
        named = [one for one in likely if self.by_file(one.main) is task]
        others = [one for one in programs if one not in named and one not in unmatched]
        choices: list[Choice] = []
        for program in [*named, *others, *unmatched]:
            if program in others and not self.may_be_for(program, task):
                continue
            choice = choice_of(program, task, self.judge, self.weights[task])
            if choice.verdict is Verdict.AC or not self.is_for_another(program, task):
                choices.append(choice)
            if choice.verdict is Verdict.AC:
                break
        best = max(choices, key=lambda choice: choice.merit, default=Choice(0))
        tried = [*named, *(choice.program for choice in choices)]
        rivals = [one for one in programs if one in tried or len(self.tasks) == 1]
        if best.program:
            self.note_choice(task, best, rivals, is_unmatched=best.program in unmatched)
        return best

    def note_choice(
        self, task: Task, best: Choice, rivals: Sequence[StudentProgram], is_unmatched: bool
    ) -> None:
        assert best.program
        said = f"{task.stem}: took {best.program.name}"
        if names := [one.name for one in rivals if not (one.is_auxiliary or one is best.program)]:
            why = "none earns more" if best.points is not None else "it might earn most"
            self.notes.append(f"{said} and not {listed(names)}, since {why}")
        if is_unmatched and len(self.tasks) > 1:
            self.notes.append(f"{said}, which passed no samples")

    def may_be_for(self, program: StudentProgram, task: Task) -> bool:
        """Return whether a program may be for this problem, by the samples or by its folder's name.

        The folder's name counts least, since the folder may hold all the student's work.
        """
        if self.passes(program, task):
            return True
        if program.is_auxiliary or self.by_folder(program.main) is not task:
            return False
        return not any(self.passes(program, other) for other in self.tasks)

    def is_for_another(self, program: StudentProgram, task: Task) -> bool:
        """Return whether the program is named for another problem, and passes that one's samples.

        Then it has passed this problem's samples by chance, unless it passes all the tests.
        """
        own = self.by_file(program.main)
        if own in (None, task) or self.by_folder(program.main) is task:
            return False
        assert own
        return self.passes(program, own)

    def has_rivals(self, programs: Sequence[StudentProgram]) -> bool:
        """Return whether programs that are named for several people pass one problem's samples."""
        unnamed = [one for one in programs if not (one.is_auxiliary or self.by_file(one.main))]
        for task in self.tasks if len(unnamed) > 1 else []:
            paths = [one.main.own_path for one in unnamed if self.passes(one, task)]
            if len(match_student.rivals(paths, [task], self.student)) > 1:
                return True
        return False

    def note_unmatched(self, unmatched: Sequence[StudentProgram]) -> None:
        said = [f"{one.name} fits no problem ({self.failures(one)})" for one in unmatched]
        self.notes += [listed(said, "; ")] if said and len(self.tasks) > 1 else []

    def failures(self, program: StudentProgram) -> str:
        said = {task: self.failure(program, task) for task in self.tasks}
        if len(set(said.values())) == 1:
            return said.popitem()[1]
        return "; ".join(f"as {task.stem}, {one}" for task, one in said.items())

    def failure(self, program: StudentProgram, task: Task) -> str:
        """Return a line on how the program fails the samples, with nothing of a secret test in it.

        The student reads these notes too, and a package with no samples has only secret tests.
        """
        if (result := self.judge.on_samples(program, task)).judge_error:
            return f"{result.verdict}: it could not be run here"
        reason = one_line(students_view(program, result, task, shows_tests=False))
        return f"{result.verdict}: {shortened(reason, LONGEST_REASON)}"
