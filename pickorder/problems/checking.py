"""Whether someone's output is right and, if not, where it first goes wrong and why."""

from __future__ import annotations

from pickorder.reading.errors import as_text, counted, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickorder.problems import Problem
    from pickorder.problems.story import Story

NOT_AN_ITEM = -1
LARGEST_TO_SOLVE_TWICE = 1000  # rows; on more, a hint is not worth the wait


class Mistake:
    """`item` is the wrong pick, if it is an item at all."""

    def __init__(self, turn: int, reason: str, item: int | None = None) -> None:
        self.turn, self.reason, self.item = turn, reason, item


def first_mistake(story: Story, output: bytes) -> Mistake | None:
    length, noun = len(story.answer), story.noun
    words = output.split(maxsplit=length + 1)[: length + 1]
    picks = [as_item(word) for word in words]
    turn = story.follow(picks)
    if turn == length == len(words):
        return None

    def at_turn(cause: str, item: int | None = None) -> Mistake:
        return Mistake(turn, f"{story.place(turn)}: {cause}", item)

    if turn == len(words):
        ending = f"ends after {turn} of {counted(length, noun)}" if turn else "is empty"
        return at_turn(f"{noun} {story.answer[turn]} is missing: the output {ending}")
    shown = quoted(as_text(words[turn][:200]))
    if turn == length:
        cause = f"{shown} is extra: the answer has only {counted(length, noun)}"
        return Mistake(turn, f"after {story.place(turn - 1)}: {cause}")
    item = picks[turn]
    if item == NOT_AN_ITEM:
        return at_turn(f"{shown} is unknown: a {noun} is plain digits, with no leading zero")
    if item not in story.table.items():
        return at_turn(f"{shown} is unknown: there is no such {noun}")
    if item in picks[:turn]:
        return at_turn(story.repeated(item, picks.index(item)), item)
    cause = story.why_not(turn, item)
    if len(picks) < length and story.answer[turn] not in picks:
        cause += f"; {noun} {story.answer[turn]} is missing from the output"
    return at_turn(cause, item)


def as_item(word: bytes) -> int:
    """Judges compare text, so 07 and +7 are not 7."""
    plain = word.isdigit() and len(word) < 19 and (word == b"0" or not word.startswith(b"0"))
    return int(word) if plain else NOT_AN_ITEM


def layout_note(problem: Problem, output: bytes) -> str | None:
    """For a right answer. Judges forgive white space at the ends of lines, but nowhere else."""
    trimmed = b"\n".join(line.rstrip() for line in output.rstrip().split(b"\n"))
    if trimmed == problem.separator.encode().join(output.split()):
        return None
    wanted = "one on each line" if problem.separator == "\n" else "on one line, with single spaces"
    noun = problem.layout.noun
    return f"strict judges would refuse this layout: the statement wants the {noun}s {wanted}"


def rules_note(problem: Problem, story: Story, output: bytes) -> str | None:
    """For a wrong answer that the other rules would accept."""
    if not problem.contest_rule or len(story.table) > LARGEST_TO_SOLVE_TWICE:
        return None
    other = not story.contest
    if first_mistake(problem.story(story.table, problem.solve(story.table, other), other), output):
        return None
    option = f"--rules {'contest' if other else 'statement'}"
    return f"this one output would be right with {option}; in the contest, {problem.contest_rule}"
