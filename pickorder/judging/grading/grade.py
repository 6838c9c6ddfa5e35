"""Judge programs side by side, each as `judge` would, and then on the groups that are left."""

import os
import tempfile
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path

from pickorder.errors import Refusal
from pickorder.judging import languages, parallel, runner, sandbox, scratch
from pickorder.judging.cache import Cache
from pickorder.judging.grading.roster import Entry, Roster
from pickorder.judging.grading.rows import GROUPS, NO_VERDICT, Row, reason_of
from pickorder.judging.grading.shelf import shelved
from pickorder.judging.judge import Terms, explain, get_ready, new_outcome, try_cases
from pickorder.judging.makers import ROOT, Makers
from pickorder.judging.outcome import Outcome, add_notes
from pickorder.judging.program import language_of
from pickorder.judging.sandbox import Sandbox
from pickorder.judging.stage import Stage
from pickorder.judging.supply import Planned, Supply
from pickorder.judging.verdicts import Referee
from pickorder.problems import Problem
from pickorder.wording import printable

MOST_JOBS_EACH = 8  # a program's runs under way, each of which holds its case

Save = Callable[[Entry, Outcome], list[str]]


def sandbox_for(roster: Roster, save: Path | None) -> Sandbox:
    """Raises sandbox.Unavailable. The package is hidden too, since it knows every answer."""
    places = [Path(tempfile.gettempdir()), Cache().folder, ROOT / "pickorder", save]
    return sandbox.find([*roster.folders, *filter(None, places)])


def grade(
    roster: Roster, terms: Terms, box: Sandbox | None, save: Save
) -> Generator[tuple[int, Row], None, None]:
    """Each row as it is ready, with its place in the roster. Close it to end all runs."""
    jobs = min(terms.jobs or parallel.cores(), parallel.MOST_JOBS)
    with ExitStack() as held:
        if box:
            held.enter_context(sandbox.adopting_orphans())
        shelf = held.enter_context(scratch.new_folder())
        cache, makers = held.enter_context(closing(Cache())), held.enter_context(closing(Makers()))
        cases = shelved(Supply(terms.problem, terms.contest, cache, makers), terms.seed or 0, shelf)
        grader = Grader(terms, cases, cache, Stage(jobs), box, save)
        # One more than there are places, so that a core has work while a compiler hangs.
        pool = ThreadPoolExecutor(jobs + (jobs > 1))
        order = sorted(enumerate(roster.entries), key=lambda pair: -time_limit(terms, pair[1]))
        places = {pool.submit(grader.row, entry): at for at, entry in order}
        try:
            for future in as_completed(places):
                yield places[future], future.result()
        finally:
            with runner.halting():
                pool.shutdown(cancel_futures=True)


def time_limit(terms: Terms, entry: Entry) -> float:
    """The longest go first: a TLE that comes last is waited for by idle cores."""
    return new_outcome(terms, languages.of_file(str(entry.file))).limits.seconds


@dataclass(frozen=True)
class Grader:
    terms: Terms
    cases: Sequence[Planned]
    cache: Cache
    stage: Stage
    box: Sandbox | None
    save: Save

    def row(self, entry: Entry) -> Row:
        file = str(entry.file)
        row = Row(file, None, NO_VERDICT, "")
        try:
            language = language_of(file, self.terms.problem.name)
            row = replace(row, language=language.name if language else None)
            outcome = new_outcome(self.terms, language)
            with scratch.new_folder() as folder:
                box = self.box and self.box.reading(Path(os.path.abspath(file)), *entry.headers)
                arguments = self.terms.problem, file, language, folder.resolve(), self.cache
                if program := get_ready(outcome, *arguments, box):
                    row = self.judged(row, Referee(program, outcome.limits, self.stage), outcome)
        except Refusal as refusal:
            return replace(row, reason=printable(refusal.args[0]))
        except Exception as error:  # whatever a program has brought about, the others go on
            return replace(row, reason=printable(f"judging failed: {error!r}"))
        return replace(
            row,
            language=outcome.language,
            verdict=outcome.verdict,
            reason=reason_of(outcome),
            saved=self.save(entry, outcome),
        )

    def judged(self, row: Row, referee: Referee, outcome: Outcome) -> Row:
        problem, jobs = self.terms.problem, min(self.stage.places, MOST_JOBS_EACH)
        try_cases(referee, self.cases, jobs, outcome, lambda *_: None)
        parts, verdicts = [outcome], dict.fromkeys(GROUPS)
        done = {id(planned) for planned, _ in outcome.passed}
        for group in GROUPS:
            members = [p for p in self.cases if group_of(problem, p) == group]
            if outcome.failure and outcome.last in members:
                verdicts[group] = outcome.verdict
            elif rest := [planned for planned in members if id(planned) not in done]:
                parts.append(part := new_outcome(self.terms, referee.program.language))
                # The verdict stands whatever comes of these, so they get one core and one try.
                try_cases(replace(referee, confirms=False), rest, 1, part, lambda *_: None)
                verdicts[group], part.failure = part.verdict, None
            else:
                verdicts[group] = "AC"
            if verdicts[group] == "TLE":
                break
        if outcome.failure:
            try:
                explain(row.program, referee, outcome, lambda _: None)
            except Refusal as refusal:
                outcome.notes.append(printable(f"no cause was sought: {refusal.args[0]}"))
        add_notes(outcome, problem, referee.program)
        return replace(
            row,
            groups=list(verdicts.values()),
            seconds=max(part.seconds for part in parts),
            megabytes=max(part.megabytes for part in parts),
        )


def group_of(problem: Problem, planned: Planned) -> str:
    small, middle, largest = GROUPS
    if not planned.shape or planned.size <= max(problem.generators().small_sizes):
        return small
    return largest if planned.size == problem.layout.count.allowed[-1] else middle
