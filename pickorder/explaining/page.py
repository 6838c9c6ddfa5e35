"""The steps of an answer are rendered here as one self-contained HTML page."""

import html
import json
import os
import re
from collections.abc import Sequence
from importlib.resources import files
from itertools import islice
from string import Template
from typing import NamedTuple

from pickorder.problems import Problem
from pickorder.problems.checking import check
from pickorder.problems.story import Facts, Scene, Story
from pickorder.wording import counted, printable

LARGEST_METHOD_SHOWN = 60  # rows
COMMON_SCRIPTS = (
    "drawing.js", "scrolling.js", "folds.js", "track.js", "words.js", "address.js",
    "panels.js", "search.js", "work.js",
)  # fmt: skip
WORD = re.compile(rb"\S+")
PLAIN_WORD = re.compile(rb"[\w.,:;#=+*()\[\]-]{1,12}")  # Any other word could swell the page.


class Against(NamedTuple):
    name: str
    output: bytes


class Report(NamedTuple):
    """A report holds what the judge says of the program that failed on this input."""

    verdict: str
    lines: Sequence[str]


def page(
    problem: Problem,
    story: Story,
    name: str,
    against: Against | None = None,
    item: int | None = None,
    report: Report | None = None,
) -> bytes:
    """Return the HTML page, which opens at `item`, or else at the first wrong pick of `against`."""
    story, mistake = check(story, against.output) if against else (story, None)
    turn = min(mistake.turn, len(story.answer) - 1) if mistake else None
    scene = story.scene(turn, mistake.item if mistake else None, item)
    frames = [{"place": story.place(frame["step"] - 1), **frame} for frame in scene.frames]
    has_method = len(story.table) <= LARGEST_METHOD_SHOWN
    data = {
        "noun": story.noun,
        "stepWord": story.step_word,
        "isWhole": scene.is_whole,
        "rules": track(scene, frames, len(story.answer)),
        "method": method_track(problem.method(story)) if has_method else None,
        "item": item,
        # A report is passed on to others, so it suggests no command.
        "advice": "" if report else " explain --item adds any one.",
        "report": report and report._asdict(),
        "against": against and {
            "name": short_name(against.name),
            "step": None if turn is None else turn + 1,
            "reason": mistake and mistake.reason,
            "item": mistake and mistake.item,
            "words": words_beside(scene, len(story.answer), against.output),
        },
    }  # fmt: skip
    about = [short_name(name), counted(len(story.table), story.noun)]
    if problem.contest_rule:
        about.append("contest rules" if story.contest else "statement rules")
    own, player = problem.__module__, __package__
    filled = Template(assets(player, "page.html")).substitute(
        title=html.escape(problem.title),
        about=html.escape(" · ".join(about)),
        noun=story.noun,
        most=LARGEST_METHOD_SHOWN,
        left_out=html.escape(scene.left_out),
        style=assets(player, "player.css") + assets(own, "view.css"),
        # With no "<" in it, no text in the data can end the script element.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script=assets(player, *COMMON_SCRIPTS)
        + assets(own, *problem.scripts)
        + assets(player, "player.js"),
    )
    return filled.encode()


def track(scene: Scene, frames: list[Facts], length: int) -> Facts:
    return {"frames": frames, "shared": scene.shared, "run": scene.run, "length": length}


def method_track(scene: Scene) -> Facts:
    frames = [{"step": step, **frame} for step, frame in enumerate(scene.frames, 1)]
    return track(scene, frames, len(frames))


def words_beside(scene: Scene, length: int, output: bytes) -> str:
    """Return the output's word for each pick on the page, and then its first extra word."""
    steps = {frame["step"] for frame in scene.frames} | {length + 1}
    words = enumerate(islice(WORD.finditer(output), length + 1), 1)
    kept = (word[0] for step, word in words if step <= len(scene.run) or step in steps)
    return b" ".join(word if PLAIN_WORD.fullmatch(word) else b"?" for word in kept).decode()


def short_name(file: str) -> str:
    """Return a file's name without its folders, which a reader of the page has no need of."""
    return printable(os.path.basename(file))


def assets(package: str, *names: str) -> str:
    return "".join((files(package) / name).read_text(encoding="utf-8") for name in names)
