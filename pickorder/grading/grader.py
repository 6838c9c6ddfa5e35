"""The grader judges a class's students in parallel, each on every problem."""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cache

from pickorder.errors import cause_of
from pickorder.grading.choosing import Choice, Chooser, choice_of
from pickorder.grading.downloads.hand_ins import HandIn
from pickorder.grading.downloads.scan import work_in
from pickorder.grading.open_points import OpenPoints
from pickorder.grading.student_judge import CachedJudge, StudentJudge
from pickorder.grading.student_rows import StudentRow, absentees_row, mark_of, open_row
from pickorder.judging.building import languages
from pickorder.judging.judge import Judge, open_judge
from pickorder.judging.modes import FOR_GRADE, JudgeOptions
from pickorder.judging.results.points import Weights
from pickorder.judging.results.result_cache import PART
from pickorder.judging.system import scratch
from pickorder.judging.system.cache import open_cache
from pickorder.judging.system.sandbox import Sandbox
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.task import Task

# This callback takes a row while its cases are at hand, and returns the row to keep.
Finish = Callable[[HandIn, StudentRow, Mapping[Task, Choice]], StudentRow]


@dataclass(frozen=True)
class Grader:
    judge: Judge  # All problems share this judge's cores.
    judges: Mapping[Task, CachedJudge]
    sample_judges: Mapping[Task, CachedJudge]
    weights: Mapping[Task, Weights]
    sandbox: Sandbox | None

    def rows(
        self, hand_ins: Sequence[HandIn], finish: Finish
    ) -> Generator[tuple[int, StudentRow], None, None]:
        """Yield each student's index and row when it is ready.

        Closing the generator ends all runs.
        """

        def work(batch: Batch, at: int) -> tuple[int, StudentRow]:
            if hand_ins[at].is_absent:
                return at, absentees_row(hand_ins[at], list(self.weights))
            try:
                with ExitStack() as held:
                    # The folder is made on demand, since most of a regraded class needs none.
                    folder = cache(lambda: held.enter_context(scratch.new_folder()))
                    judge = StudentJudge(
                        self.judges, self.sample_judges, self.sandbox, batch, folder
                    )
                    return at, finish(hand_ins[at], *self.row_for(hand_ins[at], judge))
            # Whatever one student has sent, the others must still be graded.
            except Exception as error:
                return at, open_row(hand_ins[at], list(self.weights), cause_of(error))

        # The longest time limits go first, since a TLE at the end would leave cores idle.
        order = sorted(range(len(hand_ins)), key=lambda at: -self.time_limit(hand_ins[at]))
        # One extra student is in progress, so that no core is idle while a report is written.
        places = self.judge.batch.scheduler.places
        return self.judge.batch.as_ready(work, order, places + (places > 1))

    def time_limit(self, hand_in: HandIn) -> float:
        task = self.judge.task
        language = languages.of_file_on(task.site, hand_in.lone.name) if hand_in.lone else None
        return self.judge.options.limits(task, language).seconds

    def row_for(
        self, hand_in: HandIn, judge: StudentJudge
    ) -> tuple[StudentRow, Mapping[Task, Choice]]:
        row = StudentRow(hand_in.student, {}, ["sent late"] * hand_in.is_late, hand_in.notes)
        choices: Mapping[Task, Choice]
        if lone := hand_in.lone:
            choices = {t: choice_of(lone, t, judge, each) for t, each in self.weights.items()}
        else:
            work = work_in(hand_in.folders())
            chooser = Chooser(hand_in.student.name, work.sources, judge, self.weights)
            chosen = chooser.chosen()
            if hand_in.is_presumed and chooser.has_rivals(chosen.programs):
                hand_in = replace(hand_in, may_be_shared=True)
            open_points = OpenPoints(hand_in, work, chosen)
            choices, notes = (
                open_points.choices(),
                [*row.notes, *chosen.notes, *open_points.notes()],
            )
            row = replace(row, notes=notes, work=work.digest(), members=hand_in.members)
        marks = {t.stem: mark_of(choice, t, self.weights[t]) for t, choice in choices.items()}
        return replace(row, marks=marks), choices


@contextmanager
def open_grader(
    weights: Mapping[Task, Weights], options: JudgeOptions, sandbox: Sandbox | None
) -> Iterator[Grader]:
    first, *others = weights
    with open_judge(first, options, FOR_GRADE) as judge, open_cache(PART) as store:
        every = [judge, *map(judge.of_task, others)]
        judges = {one.task: CachedJudge(one, store, bool(sandbox)) for one in every}
        sample_judges = {task: one.for_samples(bool(sandbox)) for task, one in judges.items()}
        yield Grader(judge, judges, sample_judges, weights, sandbox)
