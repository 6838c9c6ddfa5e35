"""Grade a class's students side by side, each on every problem."""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cache

from pickorder.grading.choosing import Choice, Chooser, choice_of
from pickorder.grading.downloads.parcels import Parcel
from pickorder.grading.downloads.scan import work_in
from pickorder.grading.marking import Bench, Marker
from pickorder.grading.marks import PART, cause_of, language_of
from pickorder.grading.open_points import Unjudged
from pickorder.grading.points import Weights
from pickorder.grading.rows import Row, open_row, result_of
from pickorder.judging.judge import Judge, Terms, sitting
from pickorder.judging.system import scratch
from pickorder.judging.system.cache import opened
from pickorder.judging.system.sandbox import Sandbox
from pickorder.judging.system.scheduler import Batch
from pickorder.judging.tasks.task import Task

MOST_JOBS_EACH = 8  # a program's runs under way, each of which holds its case

# Takes a row while its cases are at hand, and returns it as it is to be held.
Finish = Callable[[Parcel, Row, Mapping[Task, Choice]], Row]


@dataclass(frozen=True)
class Grader:
    judge: Judge  # whose cores all problems share
    benches: Mapping[Task, Bench]
    weights: Mapping[Task, Weights]
    box: Sandbox | None

    def rows(
        self, parcels: Sequence[Parcel], finish: Finish
    ) -> Generator[tuple[int, Row], None, None]:
        """Each row as it is ready, with its place in the class. Close it to end all runs."""

        def work(batch: Batch, at: int) -> tuple[int, Row]:
            try:
                with ExitStack() as held:
                    # Most of a class that is graded again needs no folder at all.
                    folder = cache(lambda: held.enter_context(scratch.new_folder()))
                    marker = Marker(self.benches, self.box, batch, folder)
                    return at, finish(parcels[at], *self.row_for(parcels[at], marker))
            except Exception as error:  # whatever a student has sent, the others go on
                return at, open_row(parcels[at].student, list(self.weights), cause_of(error))

        # The longest go first: a TLE that comes last is waited for by idle cores.
        order = sorted(range(len(parcels)), key=lambda at: -self.time_limit(parcels[at]))
        # One more than there are places, so that none is idle while a report is written.
        places = self.judge.batch.scheduler.places
        return self.judge.batch.as_ready(work, order, places + (places > 1))

    def time_limit(self, parcel: Parcel) -> float:
        task = self.judge.task
        language = language_of(parcel.lone.name, task) if parcel.lone else None
        return self.judge.terms.limits(task, language).seconds

    def row_for(self, parcel: Parcel, marker: Marker) -> tuple[Row, Mapping[Task, Choice]]:
        row = Row(parcel.student, {}, ["sent late"] * parcel.is_late, parcel.notes)
        choices: Mapping[Task, Choice]
        if lone := parcel.lone:
            choices = {t: choice_of(lone, t, marker, each) for t, each in self.weights.items()}
        else:
            work = work_in(parcel.folders())
            chooser = Chooser(parcel.student.name, work.sources, marker, self.weights)
            chosen = chooser.chosen()
            if parcel.is_presumed and chooser.has_rivals(chosen.programs):
                parcel = replace(parcel, may_be_shared=True)
            unjudged = Unjudged(parcel, work, chosen)
            choices, notes = unjudged.choices(), [*row.notes, *chosen.notes, *unjudged.notes()]
            row = replace(row, notes=notes, work=work.digest())
        results = {t.stem: result_of(choice, t, self.weights[t]) for t, choice in choices.items()}
        return replace(row, results=results), choices


@contextmanager
def grader_for(
    weights: Mapping[Task, Weights], terms: Terms, box: Sandbox | None
) -> Iterator[Grader]:
    terms = replace(terms, most_jobs_each=MOST_JOBS_EACH, is_one_of_many=True, every_group=True)
    first, *others = weights
    with sitting(first, terms) as judge, opened(PART) as kept:
        judges = [judge, *map(judge.of_task, others)]
        yield Grader(judge, {one.task: Bench(one, kept, bool(box)) for one in judges}, weights, box)
