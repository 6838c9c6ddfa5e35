"""The reasons say why one stick goes and not another. The solver's sweep finds the blockers."""

from bisect import bisect_left, insort
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from pickorder.problems.sticks.solver import Stick, gap, removal_order, sweep
from pickorder.problems.story import MOST_NAMED, Facts, Scene, Step, Story, listed
from pickorder.wording import counted

WOULD_HIT = "stick {stick} would hit stick {by} at x = {x}"
MOST_SEARCHED = 200  # sticks; with more, a step names the blocker that goes last, not the nearest
MOST_REPLAYED = 5000  # moves on a page


@dataclass(frozen=True)
class Reasons(Story):
    step_word = "move"
    chosen: int = 0  # how many of the first moves were someone's choice, and not the smallest

    @cached_property
    def sticks(self) -> dict[int, Stick]:
        rows = enumerate(zip(*self.table.columns))
        return {index + 1: Stick(index, *row) for index, row in rows}

    @cached_property
    def blockers(self) -> dict[int, list[int]]:
        """Return each stick's blockers as the sweep noted them. Once those are gone, all are."""
        blockers: dict[int, list[int]] = {label: [] for label in self.sticks}
        for label, above in enumerate(sweep(list(self.sticks.values())), 1):
            for index in above:
                blockers[index + 1].append(label)
        return blockers

    @cached_property
    def turn_of(self) -> dict[int, int]:
        return {label: turn for turn, label in enumerate(self.answer)}

    @cached_property
    def free_from(self) -> dict[int, int]:
        """Return the first turn at which each stick is free."""
        return {
            label: max((self.turn_of[blocker] + 1 for blocker in blockers), default=0)
            for label, blockers in self.blockers.items()
        }

    def along(self, picks: Sequence[int]) -> Story:
        if not self.contest or self.agreeing(picks) == len(self.answer):
            return self
        gone: set[int] = set()
        for label in picks:
            if label in gone or label not in self.sticks:
                break
            if not gone.issuperset(self.blockers[label]):
                break
            gone.add(label)
        rest = [label for label in self.sticks if label not in gone]
        columns = [[column[label - 1] for label in rest] for column in self.table.columns]
        ending = [rest[at - 1] for at in removal_order(*columns)]
        return Reasons(self.table, [*picks[: len(gone)], *ending], self.contest, chosen=len(gone))

    def in_the_way(self, label: int, turn: int) -> list[int]:
        """Return a stick's blockers at a turn: of two that share an x, the lower goes first."""
        stick, earlier = self.sticks[label], self.answer[turn : self.turn_of[label]]
        return [
            s for s in earlier if self.sticks[s].x1 <= stick.x2 and stick.x1 <= self.sticks[s].x2
        ]

    def hit(self, label: int, blockers: list[int]) -> Facts:
        """Return which of these blockers a stick would meet first, and at which x."""
        upper, meetings = self.sticks[label], []
        for blocker in blockers:
            lower = self.sticks[blocker]
            for x in max(lower.x1, upper.x1), min(lower.x2, upper.x2):
                meetings.append((gap(lower, upper, x) / lower.run, x, blocker))
        _, x, blocker = min(meetings)
        return {"stick": label, "by": blocker, "x": x}

    def why_not(self, turn: int, item: int) -> str:
        if blockers := self.in_the_way(item, turn):
            return WOULD_HIT.format(**self.hit(item, blockers))
        return f"legal, but stick {self.answer[turn]} is free too and has a smaller label"

    def steps(self, turns: range, detailed: bool = False) -> Iterator[Step]:
        freed: dict[int, list[int]] = {}
        for label, turn in self.free_from.items():
            freed.setdefault(turn, []).append(label)
        left = sorted(self.answer[turns.start :])
        free = [label for label in left if self.free_from[label] <= turns.start]
        for turn in turns:
            pick, frees = self.answer[turn], freed.get(turn + 1, [])
            smaller = bisect_left(left, pick)
            del left[smaller]
            del free[bisect_left(free, pick)]
            if turn < self.chosen:
                yield Step(turn, pick, f"stick {pick} is free, and the contest takes any that is")
            else:
                blocked = left[: min(smaller, MOST_NAMED)]
                yield self.step(turn, blocked, smaller, free[0] if free else None, frees)
            for label in frees:
                insort(free, label)

    def step(
        self, turn: int, blocked: list[int], count: int, rival: int | None, frees: list[int]
    ) -> Step:
        pick = self.answer[turn]
        if rival is None:
            reason = f"stick {pick} is the only free stick"
        else:
            reason = f"stick {pick} has the smallest free label; the runner-up is stick {rival}"
        if len(self.answer) <= MOST_SEARCHED:
            hits = [self.hit(label, self.in_the_way(label, turn)) for label in blocked]
        else:
            hits = [self.hit(label, [self.answer[self.free_from[label] - 1]]) for label in blocked]
        details = [WOULD_HIT.format(**hit) for hit in hits]
        if count > len(blocked):
            details.append(f"in all, {count} smaller labels are blocked")
        if frees:
            details.insert(0, f"taking stick {pick} frees {listed('stick', frees)}")
        figures = {"runner_up": rival, "blocked": hits, "blocked_count": count, "frees": frees}
        return Step(turn, pick, reason, figures, details)

    def life(self, item: int) -> Iterator[Step]:
        turn, free_from = self.turn_of[item], self.free_from[item]
        blockers = self.in_the_way(item, 0)
        state = "free"
        if blockers:
            state = "blocked by " + listed("stick", sorted(blockers))
        yield Step(-1, None, f"stick {item} is {state}")
        for gone, label in enumerate(blockers, 1):
            left = len(blockers) - gone
            state = f"has {counted(left, 'blocker')} left" if left else "is free"
            yield Step(self.turn_of[label], label, f"stick {label} goes, and stick {item} {state}")
        if free_from < turn:
            ahead = listed("stick", self.answer[free_from:turn])
            reason = f"stick {item} waits for smaller labels: {ahead}"
            yield Step(free_from, self.answer[free_from], reason)
        yield from self.steps(range(turn, turn + 1), detailed=True)

    def scene(self, turn: int | None, wrong: int | None, sought: int | None = None) -> Scene:
        total = len(self.answer)
        middle = (turn or 0) if sought is None else self.turn_of[sought]
        first = max(0, min(middle - MOST_REPLAYED // 2, total - MOST_REPLAYED))
        turns = range(first, min(first + MOST_REPLAYED, total))
        steps = list(self.steps(turns, detailed=True))
        if turn is not None and turn not in turns:
            steps += self.steps(range(turn, turn + 1), detailed=True)
        frames = [step.frame() for step in sorted(steps, key=lambda step: step.turn)]
        rows = enumerate(zip(*self.table.columns), 1)
        sticks = [(*row, self.turn_of[label], self.free_from[label]) for label, row in rows]
        left_out = ""
        if total > MOST_REPLAYED:
            left_out = f"Only moves {turns.start + 1} to {turns.stop} are replayed."
        return Scene(frames, {"sticks": sticks}, left_out)
