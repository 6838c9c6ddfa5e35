"""The reasons say why one student wins a prize and not another."""

from collections.abc import Iterator
from heapq import nsmallest
from operator import countOf, indexOf

from pickorder.problems.prizes.layout import COUNTS, SUBJECTS
from pickorder.problems.story import MOST_NAMED, Scene, Step, Story, listed

LARGEST_CLASS_SHOWN = 200
MOST_FINDABLE = COUNTS[-1]  # students that a page can search
CONTENDERS = 5  # in each subject: up to three earlier winners, the winner and the runner-up


class Reasons(Story):
    step_word = "prize"

    def place(self, turn: int) -> str:
        return SUBJECTS[turn]

    def repeated(self, item: int, turn: int) -> str:
        return f"student {item} is repeated: they already have the {SUBJECTS[turn]} prize"

    def scores(self, student: int) -> list[int]:
        numbers, *subjects = self.table.columns
        row = indexOf(numbers, student)
        return [scores[row] for scores in subjects]

    def leaders(self, turn: int, count: int) -> list[tuple[int, int]]:
        """Return a subject's top students with their scores, whether they have a prize or not."""
        numbers, *subjects = self.table.columns
        best_first = ((-score, student) for student, score in zip(numbers, subjects[turn]))
        return [(student, -minus_score) for minus_score, student in nsmallest(count, best_first)]

    def level(self, turn: int, score: int) -> int:
        """Return how many students without a prize have this score."""
        taken = [self.scores(student)[turn] for student in self.answer[:turn]]
        return countOf(self.table.columns[1 + turn], score) - taken.count(score)

    def why_not(self, turn: int, item: int) -> str:
        winner = self.answer[turn]
        score, best = self.scores(item)[turn], self.scores(winner)[turn]
        if score == best:
            have = "both have" if self.level(turn, score) == 2 else "are among several with"
            return f"students {winner} and {item} {have} {score}, and the smaller number wins"
        return f"student {item} has {score}, but student {winner} has {best}"

    def steps(self, turns: range, detailed: bool = False) -> Iterator[Step]:
        return map(self.step, turns)

    def step(self, turn: int) -> Step:
        winner, earlier = self.answer[turn], self.answer[:turn]
        leaders = self.leaders(turn, len(SUBJECTS) + MOST_NAMED)
        best = dict(leaders)[winner]
        place = leaders.index((winner, best))
        barred = leaders[:place]  # Only an earlier prize keeps a better student from winning.
        rivals = [leader for leader in leaders[place + 1 :] if leader[0] not in earlier]
        tied = [student for student, score in rivals if score == best][:MOST_NAMED]
        tied_count = self.level(turn, best) - 1

        reason = f"student {winner} wins with {best}"
        if tied:
            reason += f", level with {listed('student', tied, tied_count)}: the smaller number wins"
        elif rivals:
            reason += f"; the runner-up is student {rivals[0][0]} with {rivals[0][1]}"
        else:
            reason += ", as the only one without a prize"
        figures = {
            "subject": SUBJECTS[turn],
            "score": best,
            "runner_up": rivals[0][0] if rivals else None,
            "runner_up_score": rivals[0][1] if rivals else None,
            "tied": tied,
            "tied_count": tied_count,
            "passed_over": [{"student": student, "score": score} for student, score in barred],
        }
        details = [
            f"student {student} has {score}, but already won {SUBJECTS[earlier.index(student)]}"
            for student, score in barred
        ]
        return Step(turn, winner, reason, figures, details)

    def life(self, item: int) -> Iterator[Step]:
        for turn, (winner, score) in enumerate(zip(self.answer, self.scores(item))):
            if winner == item:
                yield self.step(turn)
            elif item in self.answer[:turn]:
                won = SUBJECTS[self.answer.index(item)]
                yield Step(turn, winner, f"student {item} has {score}, but already won {won}")
            else:
                yield Step(turn, winner, self.why_not(turn, item))

    def scene(self, turn: int | None, wrong: int | None, sought: int | None = None) -> Scene:
        turns, shown, left_out = range(len(SUBJECTS)), set(self.answer), ""
        if len(self.table) <= LARGEST_CLASS_SHOWN:
            shown.update(self.table.items())
        else:
            shown.update(student for t in turns for student, _ in self.leaders(t, CONTENDERS))
            left_out = f"The table has the first {CONTENDERS} in each subject, and whom you find."
        columns = [list(column[:MOST_FINDABLE]) for column in self.table.columns]
        if len(self.table) > MOST_FINDABLE:
            left_out += f" The search covers the first {MOST_FINDABLE} rows."
            for student in sorted(shown.union(s for s in (wrong, sought) if s is not None)):
                for column, value in zip(columns, [student, *self.scores(student)]):
                    column.append(value)
        numbers, *scores = columns
        frames = [{**step.frame(), "score": step.figures["score"]} for step in self.steps(turns)]
        shared = {
            "subjects": SUBJECTS,
            "shown": sorted(shown),
            "numbers": numbers,
            "scores": scores,
        }
        return Scene(frames, shared, left_out, is_whole=len(self.table) <= MOST_FINDABLE)
