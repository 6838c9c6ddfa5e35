"""The words of the method's steps, and the inputs on which all of them show."""

import re

import pytest
from support import EXAMPLES, NAMES, rows_of

from pickorder import problems

IDEAS = {
    "cards": [
        "so it is above 0, and stays",
        "has uniqueness 0, so it is sold",
        "that will leave card",
        r"tie at [1-9]\d*, and the larger ID goes first",
        "that saves a look at 3 cards",
        "still share an angle, and stay at 0",
        "first entry is old, so it is thrown away",
        "the rules count that full turn as 0",
    ],
    "prizes": [
        "scans find no hit",
        "it never reaches the",
        "but has won, and has 255 now",
    ],
    "sticks": [
        "enters an empty list",
        r"enters just above stick \d and below stick \d",
        "but needs no arrow: the chain",
        "become neighbours, but the chain",
        r"even a tip blocks, so stick \d enters before",
        "so they join the heap",
        "so it waits",
        "so it frees no stick",
    ],
}
# Each word, and how the step that first uses it explains it.
EXPLAINED = {
    "cards": {
        "heap": "a heap is a",
        "neighbour": "neighbours in a colour are",
        "arc": "the arc between",
    },
    "prizes": {"scan": "scan a row for 100, for 99", "255": 'a mark for "has won"'},
    "sticks": {"heap": "a heap is a", "neighbour": "neighbours are", "block": "blocks another if"},
}


def frames_of(name, text):
    problem = problems.find(name)
    table = problem.read(text.encode())
    return problem.method(problem.story(table, problem.solve(table), False)).frames


def words_of(frames):
    return ["; ".join([frame["reason"], *frame["details"]]) for frame in frames]


def lesson(name):
    return (EXAMPLES / f"{name}-lesson.txt").read_text()


@pytest.mark.parametrize("name", NAMES)
def test_a_lesson_is_short_shows_every_idea_and_saves_work(name):
    frames = frames_of(name, lesson(name))
    words = "\n".join(words_of(frames))
    assert len(rows_of(lesson(name))) <= 10
    assert all(frame["pick"] < 10 for frame in frames if frame["pick"])
    assert [idea for idea in IDEAS[name] if not re.search(idea, words)] == []
    assert frames[0]["place"] == "the plain way" and "the plan" in (f["place"] for f in frames[:3])
    work = frames[-1]["work"]["here"]
    assert work["fast"] < work["plain"] and "saves nothing" not in words


@pytest.mark.parametrize("name", NAMES)
def test_a_word_is_explained_where_it_first_appears(name):
    steps = words_of(frames_of(name, lesson(name)))
    for word, explanation in EXPLAINED[name].items():
        assert explanation in next(step for step in steps if re.search(rf"\b{word}", step))
    assert not any("search" in step or (name == "cards" and "score" in step) for step in steps)


def test_the_closing_step_admits_that_nothing_was_saved():
    closing = words_of(frames_of("prizes", "4\n1 0 0 0 0\n2 0 0 0 0\n3 0 0 0 0\n4 0 0 0 0\n"))[-1]
    assert "the scans took 404: 408 in all, where the plain way takes 16" in closing
    assert "saves nothing" in closing
