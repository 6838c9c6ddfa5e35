"""For a TLE: the user's lines that take the time, by samples of the stack in one more run."""

import re
import signal
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from pickorder import host
from pickorder.errors import Refusal
from pickorder.judging.building import sampling
from pickorder.judging.building.languages.sampler import Sampler
from pickorder.judging.building.program import Submission
from pickorder.judging.diagnosis.sources import Place, Remark, Sources
from pickorder.judging.tasks.task import Case
from pickorder.judging.trials.referee import Referee
from pickorder.wording import as_text

SECONDS = 3
OUTPUT_MEGABYTES = 64  # the stacks come on top of what the program prints
FEWEST_SAMPLES = 15
MOST_STACKS = 3000  # that differ; a program may print what looks like more
MOST_LINES, LEAST_SHARE = 3, 0.05
WORTH_A_CURE = 0.35  # the share of a way to read or print


class HotLine(NamedTuple):
    place: Place
    share: float  # of the time, with that of the library calls on it


class Stack(NamedTuple):
    text: str
    share: float
    place: Place | None  # the innermost that is the user's


class Profile(NamedTuple):
    hot_lines: Sequence[HotLine] = ()
    cures: Sequence[Remark] = ()


def measure(referee: Referee, case: Case, seconds: float, is_far_off: bool) -> Profile:
    """An empty one if it cannot be made.

    Of a run that would go on for long, the later half is more like the rest: the reading is over.
    """
    submission = referee.program.submission
    sampler = submission.language and submission.language.sampler
    if not sampler or host.IS_WINDOWS:
        return Profile()
    try:
        samples = sample(referee, sampler, case, seconds)
        counts = Counter(samples[len(samples) // 2 :] if is_far_off else samples)
        counts = Counter(dict(counts.most_common(MOST_STACKS)))
        texts = sampling.with_places(referee.program, sampler, list(counts))
    except Refusal:  # a tool is missing
        return Profile()
    if (total := counts.total()) < FEWEST_SAMPLES:
        return Profile()
    places = own_places(submission, texts)
    stacks = [Stack(text, n / total, at) for text, n, at in zip(texts, counts.values(), places)]
    hot_lines = [line for line in hottest(stacks) if line.share >= LEAST_SHARE]
    return Profile(hot_lines[:MOST_LINES], list(cures(sampler, stacks)))


def sample(referee: Referee, sampler: Sampler, case: Case, seconds: float) -> list[str]:
    limits = replace(referee.limits, seconds=seconds, output_megabytes=OUTPUT_MEGABYTES)
    referee = replace(referee, program=sampling.sampled(referee.program, sampler), limits=limits)
    number = signal.Signals[sampler.signal] if sampler.signal else 0
    run = referee.run(case, sample_signal=number, patience=seconds)  # even if it falls asleep
    return re.findall(sampler.stack, as_text(run.stdout), re.MULTILINE)


def own_places(submission: Submission, stacks: list[str]) -> list[Place | None]:
    sources = Sources(submission, "".join(stacks))
    return [next(iter(sources.named_in(stack)), None) for stack in stacks]


def hottest(stacks: Sequence[Stack]) -> list[HotLine]:
    shares: dict[Place, float] = {}
    for _, share, place in stacks:
        if place:
            shares[place] = shares.get(place, 0) + share
    return sorted((HotLine(*item) for item in shares.items()), key=lambda line: -line.share)


def cures(sampler: Sampler, stacks: Sequence[Stack]) -> Iterator[Remark]:
    """A stack counts for the first cure that fits it, since reading may print a prompt."""
    for cure in sampler.cures:
        fits = re.compile(cure.pattern, re.MULTILINE).search
        slow = [stack for stack in stacks if fits(stack.text)]
        stacks = [stack for stack in stacks if not fits(stack.text)]
        if (share := sum(stack.share for stack in slow)) >= WORTH_A_CURE:
            said = f"{share:.0%} of the time goes to {cure.activity}: {cure.advice}"
            yield Remark(cure.kind, said, next((line.place for line in hottest(slow)), None))
