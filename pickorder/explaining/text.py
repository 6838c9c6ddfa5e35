"""The steps of an answer are rendered here as entries of text, or as lines of JSON."""

import json
from collections.abc import Iterable, Iterator

from pickorder.errors import Refusal
from pickorder.problems.story import Step, Story
from pickorder.wording import counted

AT_EACH_END = 10  # steps shown at each end of a long explanation
LONGEST_TOLD_WHOLE = 30


def chosen_turns(story: Story, first: int, last: int | None) -> range:
    total = len(story.answer)
    if first > total:
        raise Refusal(f"--steps starts at {first}, but this input has {counted(total, 'step')}")
    return range(first - 1, min(last or total, total))


def of_steps(story: Story, turns: range | None, as_json: bool) -> Iterator[str]:
    """Yield the entries for the chosen turns, or else for all. Long text shows only both ends."""
    every = range(len(story.answer))
    if as_json:
        yield from json_lines(story.steps(turns or every))
    elif turns or len(every) <= LONGEST_TOLD_WHOLE:
        yield from entries(story, story.steps(turns or every, detailed=True))
    else:
        middle = every[AT_EACH_END:-AT_EACH_END]
        yield from of_steps(story, every[:AT_EACH_END], as_json)
        yield left_out(len(middle), f"--steps {middle[0] + 1}:{middle[-1] + 1}")
        yield from of_steps(story, every[-AT_EACH_END:], as_json)


def of_item(story: Story, item: int, as_json: bool) -> Iterator[str]:
    steps = list(story.life(item))
    if as_json:
        yield from json_lines(steps)
    elif len(steps) <= LONGEST_TOLD_WHOLE:
        yield from entries(story, steps)
    else:
        yield from entries(story, steps[:AT_EACH_END])
        yield left_out(len(steps) - 2 * AT_EACH_END, "--json")
        yield from entries(story, steps[-AT_EACH_END:])


def left_out(count: int, option: str) -> str:
    return f"... {count} steps left out; {option} shows them ...\n"


def entries(story: Story, steps: Iterable[Step]) -> Iterator[str]:
    for step in steps:
        place = "start" if step.turn < 0 else story.place(step.turn)
        yield "\n  ".join([f"{place}: {step.reason}", *step.details]) + "\n"


def json_lines(steps: Iterable[Step]) -> Iterator[str]:
    encode = json.JSONEncoder(check_circular=False).encode
    return (encode(step.facts()) + "\n" for step in steps)
