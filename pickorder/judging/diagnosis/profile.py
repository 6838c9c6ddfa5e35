"""After a TLE, one more run samples the stack to find the user's lines that take the time."""

import os
import re
import shutil
import signal
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from pickorder import host
from pickorder.errors import Refusal
from pickorder.judging.building.languages.language import Sampler
from pickorder.judging.building.program import Program, Submission
from pickorder.judging.diagnosis.source_lines import Sources
from pickorder.judging.results.findings import HotLine, Place, Remark
from pickorder.judging.running.case_runner import CaseRunner
from pickorder.judging.system import scratch
from pickorder.judging.system.machine import PACKAGE
from pickorder.judging.tasks.task import CaseData
from pickorder.wording import as_text

SECONDS = 3
OUTPUT_MEGABYTES = 64  # The sampled stacks come on top of what the program prints.
FEWEST_SAMPLES = 15
# This caps the distinct stacks, since a program may print what looks like more of them.
MOST_STACKS = 3000
MOST_LINES, LEAST_SHARE = 3, 0.05
WORTH_A_HINT = 0.35  # the share of the time from which slow reading or printing gets a hint
SAMPLERS = PACKAGE / "judging/building/languages/samplers"


class Stack(NamedTuple):
    text: str
    share: float
    place: Place | None  # the innermost line that is the user's


class Profile(NamedTuple):
    hot_lines: Sequence[HotLine] = ()
    slow_io: Sequence[Remark] = ()


def measure(runner: CaseRunner, case: CaseData, seconds: float, is_far_off: bool) -> Profile:
    """Return a profile of the program on this case, or an empty one if that cannot be made.

    If the run is far from finishing, only the later half of the samples counts. The reading is over
    by then, so that half is more like the rest of the run.
    """
    submission = runner.program.submission
    sampler = submission.language and submission.language.sampler
    if not sampler or host.IS_WINDOWS:
        return Profile()
    try:
        samples = sample(runner, sampler, case, seconds)
        counts = Counter(samples[len(samples) // 2 :] if is_far_off else samples)
        counts = Counter(dict(counts.most_common(MOST_STACKS)))
        texts = with_places(runner.program, sampler, list(counts))
    except Refusal:  # A tool is missing.
        return Profile()
    if (total := counts.total()) < FEWEST_SAMPLES:
        return Profile()
    places = own_places(submission, texts)
    stacks = [Stack(text, n / total, at) for text, n, at in zip(texts, counts.values(), places)]
    hot_lines = [line for line in hottest(stacks) if line.share >= LEAST_SHARE]
    # The cures for slow reading and printing would break an interaction.
    hints = [] if runner.task.interactor_on else list(slow_io(sampler, stacks))
    return Profile(hot_lines[:MOST_LINES], hints)


def sample(runner: CaseRunner, sampler: Sampler, case: CaseData, seconds: float) -> list[str]:
    limits = replace(runner.limits, seconds=seconds, output_megabytes=OUTPUT_MEGABYTES)
    program = with_sampler(runner.program, sampler)
    if runner.task.interactor_on:
        program = with_variables(program, sampler.to_stderr)
    runner = replace(runner, program=program, limits=limits)
    number = signal.Signals[sampler.signal] if sampler.signal else 0
    # Preempting ends the run even if the program falls asleep.
    run = runner.run(case, sample_signal=number, preempt_seconds=seconds)
    return re.findall(
        sampler.stack, as_text(run.stderr if run.interaction else run.stdout), re.MULTILINE
    )


def own_places(submission: Submission, stacks: list[str]) -> list[Place | None]:
    sources = Sources(submission, "".join(stacks))
    return [next(iter(sources.named_in(stack)), None) for stack in stacks]


def hottest(stacks: Sequence[Stack]) -> list[HotLine]:
    shares: dict[Place, float] = {}
    for _, share, place in stacks:
        if place:
            shares[place] = shares.get(place, 0) + share
    return sorted((HotLine(*item) for item in shares.items()), key=lambda line: -line.share)


def slow_io(sampler: Sampler, stacks: Sequence[Stack]) -> Iterator[Remark]:
    """Yield a hint for each slow way to read or print that takes much of the time.

    A stack counts only for the first way that fits it, since reading may print a prompt.
    """
    for way in sampler.slow_io:
        fits = re.compile(way.pattern, re.MULTILINE).search
        slow = [stack for stack in stacks if fits(stack.text)]
        stacks = [stack for stack in stacks if not fits(stack.text)]
        if (share := sum(stack.share for stack in slow)) >= WORTH_A_HINT:
            said = f"{share:.0%} of the time goes to {way.activity}: {way.advice}"
            yield Remark(way.kind, said, next((line.place for line in hottest(slow)), None))


def with_sampler(program: Program, sampler: Sampler) -> Program:
    """Return the same build with a sampler added.

    If that cannot be built, no stacks are printed.
    """
    folder = program.folder / "sampler"  # A sandbox already exposes the program's folder.
    with scratch.writing():
        folder.mkdir(exist_ok=True)
        for name, file in sampler.files.items():
            shutil.copyfile(SAMPLERS / file, folder / name)
    if sampler.build and program.built:
        program.built.toolchain.call(sampler.build, program.built.values(), folder)
    return with_variables(program, sampler.variables, folder=folder)


def with_variables(program: Program, templates: Mapping[str, str], **values: object) -> Program:
    usual = program.sandbox.environment if program.sandbox else os.environ
    variables = dict(program.variables)
    for name, template in templates.items():
        value = template.format(usual=variables.get(name, usual.get(name, "")), **values)
        variables[name] = value.strip(" " + os.pathsep)
    return replace(program, variables=variables)


def with_places(program: Program, sampler: Sampler, stacks: list[str]) -> list[str]:
    """Return the stacks with the user's file names and line numbers filled in."""
    built = program.built

    def call(template: str, words: list[str]) -> str:
        assert built
        values = {**built.values(), "words": words}
        return as_text(built.toolchain.call(template + " {words}", values, None).stdout)

    if sampler.with_places and built:
        stacks = sampler.with_places(stacks, call)
    return [as_text(program.with_original_paths(stack.encode())) for stack in stacks]
