"""The checker tells whether an output is right and, if not, where it first goes wrong and why."""

from typing import NamedTuple

from pickorder.decoding import decoded
from pickorder.problems.problem import Problem
from pickorder.problems.story import Story
from pickorder.wording import as_text, counted, quoted

NOT_AN_ITEM = -1
LARGEST_TO_SOLVE_TWICE = 1000  # rows; on more, a hint is not worth the wait


class WrongPick(NamedTuple):
    turn: int
    reason: str
    item: int | None = None  # the wrong pick, if it is an item at all


def check(story: Story, output: bytes) -> tuple[Story, WrongPick | None]:
    """Return a story that follows the output while it is right, and the output's first mistake."""
    most = len(story.answer) + 1  # One extra item is enough to show that there are too many.
    words = output.split(maxsplit=most)[:most]
    picks = [as_item(word) for word in words]
    story = story.along(picks)
    return story, first_mistake(story, words, picks)


def check_saved(problem: Problem, story: Story, content: bytes) -> tuple[WrongPick | None, str]:
    """Return the first mistake in an output that someone has saved to a file, and a note on it."""
    output, mistake, note = plain_output(content), None, ""
    if output != problem.output_text(story.answer):
        _, mistake = check(story, output)
        note = rules_note(problem, story, output) if mistake else layout_note(problem, output)
    if output != content and not note:
        note = "the file has a byte order mark or is UTF-16; a program must print plain ASCII"
    return mistake, note


def plain_output(data: bytes) -> bytes:
    """Return an output without what saving it has added, as PowerShell's `>` writes UTF-16."""
    text = decoded(data, newline=None)
    if text.encoding == "utf-8":
        return data
    return text.read().strip("\ufeff\x1a").encode(errors="replace")


def first_mistake(story: Story, words: list[bytes], picks: list[int]) -> WrongPick | None:
    length, noun, turn = len(story.answer), story.noun, story.agreeing(picks)
    if turn == length == len(words):
        return None

    def at_turn(cause: str, item: int | None = None) -> WrongPick:
        return WrongPick(turn, f"{story.place(turn)}: {cause}", item)

    if turn == len(words):
        ending = f"ends after {turn} of {counted(length, noun)}" if turn else "is empty"
        return at_turn(f"{noun} {story.answer[turn]} is missing: the output {ending}")
    shown = quoted(as_text(words[turn][:200]))
    if turn == length:
        cause = f"{shown} is extra: the answer has only {counted(length, noun)}"
        return WrongPick(turn, f"after {story.place(turn - 1)}: {cause}")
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
    """Return a word's number, or NOT_AN_ITEM. Judges compare text, so 07 and +7 are not 7."""
    plain = word.isdigit() and len(word) < 19 and (word == b"0" or not word.startswith(b"0"))
    return int(word) if plain else NOT_AN_ITEM


def layout_note(problem: Problem, output: bytes) -> str:
    """Return a note if a right answer is laid out otherwise than the statement wants.

    White space at the ends of lines is too common to mention.
    """
    trimmed = b"\n".join(line.rstrip() for line in output.rstrip().split(b"\n"))
    if trimmed == problem.separator.encode().join(output.split()):
        return ""
    wanted = "one on each line" if problem.separator == "\n" else "on one line, with single spaces"
    noun = problem.layout.noun
    return f"this layout is accepted here, but the statement wants the {noun}s {wanted}"


def rules_note(problem: Problem, story: Story, output: bytes) -> str:
    """Return a note if the other set of rules would accept this wrong answer."""
    if not problem.contest_rule or len(story.table) > LARGEST_TO_SOLVE_TWICE:
        return ""
    other = not story.contest
    _, mistake = check(problem.story(story.table, problem.solve(story.table, other), other), output)
    if mistake:
        return ""
    option = f"--rules {'contest' if other else 'statement'}"
    return f"this one output would be right with {option}; in the contest, {problem.contest_rule}"
