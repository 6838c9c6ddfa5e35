"""The solver at work: its sweep line at each event, and then its heap at each move."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from pickorder.problems.sticks.solver import Stick, SweepLine, heaps, sweep
from pickorder.problems.story import Facts, Scene, Story, listed, method_frame
from pickorder.wording import counted

TO = "\N{NO-BREAK SPACE}→\N{NO-BREAK SPACE}"
Arrow = tuple[int, int, int]  # the blocker, the stick that it blocks, and the x of the note


class WatchedLine(SweepLine):
    """The sweep asks it once for each event, just before that happens."""

    def __init__(self) -> None:
        super().__init__()
        self.xs: list[int] = []
        self.befores: list[list[int]] = []

    def labels(self) -> list[int]:
        return [stick.index + 1 for piece in self.pieces for stick in piece]

    def around(self, x: int, y: int) -> tuple[list[Stick], int]:
        self.xs.append(x)
        self.befores.append(self.labels())
        return super().around(x, y)

    def events(self) -> Iterator[tuple[int, list[int], list[int]]]:
        """Each event's x, and the line before and after it."""
        return zip(self.xs, self.befores, [*self.befores[1:], self.labels()])


def scene(story: Story) -> Scene:
    line = WatchedLine()
    above = sweep([Stick(index, *row) for index, row in enumerate(zip(*story.table.columns))], line)
    arrows: list[Arrow] = []
    pairs = 0
    idea = "a line sweeps from left to right, and keeps the sticks that it crosses in order"
    key = "an arrow leads from a stick to one that it blocks; only neighbours on the line get one"
    frames = [method_frame("start", idea, key, line=[], arrows=0, pairs=0)]
    for x, before, after in line.events():
        (label,) = set(before) ^ set(after)
        if label in after:
            lower = [other for other in before if label - 1 in above[other - 1]]
            upper = [other for other in before if other - 1 in above[label - 1]]
            arrows += [(low, label, x) for low in lower] + [(label, up, x) for up in upper]
            pairs += len(before)
            words = entry(label, lower, upper, len(before))
        else:
            words = leaving(label, before)
        frame = method_frame(f"sweep at x = {x}", *words, x=x, line=after, stick=label)
        frames.append({**frame, "arrows": len(arrows), "pairs": pairs})
    for frame in emptying(above, len(arrows), pairs):
        frames.append({**frame, "arrows": len(arrows), "pairs": pairs})
    return Scene(frames, {"arrows": arrows})


def entry(label: int, lower: list[int], upper: list[int], crossing: int) -> list[str]:
    if not crossing:
        return [f"stick {label} enters an empty line, so it draws no arrow"]
    where = [f"above stick {low}" for low in lower] + [f"below stick {up}" for up in upper]
    drawn = [f"{low}{TO}{label}" for low in lower] + [f"{label}{TO}{up}" for up in upper]
    words = [f"stick {label} enters {' and '.join(where)}, and draws {' and '.join(drawn)}"]
    if others := crossing - len(drawn):
        words.append(f"a chain of arrows links it to {counted(others, 'more stick')} on the line")
    return words


def leaving(label: int, before: list[int]) -> list[str]:
    at, words = before.index(label), [f"stick {label} ends, and leaves the line"]
    if 0 < at < len(before) - 1:
        neighbours = listed("stick", [before[at - 1], before[at + 1]])
        words.append(f"{neighbours} become neighbours; a chain through {label} links them already")
    return words


def emptying(above: list[list[int]], arrows: int, pairs: int) -> Iterator[Facts]:
    frees = [sorted(stick + 1 for stick in free) for free in heaps(above)]
    waiting = Counter(stick + 1 for blocked in above for stick in blocked)
    counts = f"the sweep has drawn {counted(arrows, 'arrow')} for {counted(pairs, 'blocking pair')}"
    start = f"a heap takes the sticks that no arrow points at: {listed('stick', frees[0])}"
    yield method_frame("heap", counts, start, heap=frees[0], waiting=sorted(waiting.items()))
    for move, (free, after) in enumerate(pairwise([*frees, []]), 1):
        label, details = free[0], []
        if targets := sorted(stick + 1 for stick in above[label - 1]):
            its = "its arrow" if len(targets) == 1 else "its arrows"
            details.append(f"that removes {its} to {listed('stick', targets)}")
        if freed := [stick for stick in after if stick not in free]:
            details.append(f"the heap gains {listed('stick', freed)}, with no arrow left")
        reason = f"stick {label} is the smallest label in the heap, and goes"
        state: Facts = {"pick": label, "heap": free, "waiting": sorted(waiting.items())}
        yield method_frame(f"heap, move {move}", reason, *details, **state)
        waiting -= Counter(targets)
