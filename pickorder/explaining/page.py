"""Steps as one self-contained page."""

import html
import json
import os
from importlib.resources import files
from string import Template
from typing import NamedTuple

from pickorder.problems import Problem
from pickorder.problems.checking import check
from pickorder.problems.story import Story
from pickorder.wording import counted, printable


class Against(NamedTuple):
    name: str
    output: bytes


def page(problem: Problem, story: Story, name: str, against: Against | None = None) -> bytes:
    """With someone's output, it opens at the first wrong pick."""
    story, mistake = check(story, against.output) if against else (story, None)
    turn = min(mistake.turn, len(story.answer) - 1) if mistake else None
    scene = story.scene(turn, mistake.item if mistake else None)
    for frame in scene.frames:
        frame.setdefault("place", story.place(frame["step"] - 1))
    data = {
        "noun": story.noun,
        "frames": scene.frames,
        "shared": scene.shared,
        "against": against and {
            "name": short_name(against.name),
            "step": None if turn is None else turn + 1,
            "reason": mistake and mistake.reason,
            "item": mistake and mistake.item,
        },
    }  # fmt: skip
    about = [short_name(name), counted(len(story.table), story.noun)]
    if problem.contest_rule:
        about.append("contest rules" if story.contest else "statement rules")
    filled = Template(asset(__package__, "page.html")).substitute(
        title=html.escape(problem.title),
        about=html.escape(" · ".join(about)),
        left_out=html.escape(scene.left_out),
        style=asset(__package__, "player.css") + asset(problem.__module__, "view.css"),
        # With no "<" in it, no text in the data can end the script element.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script=asset(problem.__module__, "view.js") + asset(__package__, "player.js"),
    )
    return filled.encode()


def short_name(file: str) -> str:
    """A page gets passed on, and its reader has no need of the author's folders."""
    return printable(os.path.basename(file))


def asset(package: str, name: str) -> str:
    return (files(package) / name).read_text(encoding="utf-8")
