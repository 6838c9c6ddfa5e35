"""Steps as one self-contained page."""

import html
import json
from dataclasses import dataclass
from importlib.resources import files
from string import Template

from pickorder.problems import Problem
from pickorder.problems.checking import Mistake
from pickorder.problems.story import Story
from pickorder.reading.errors import counted, printable


@dataclass(frozen=True)
class Against:
    """Someone's output: what to call it, and its first mistake if it has one."""

    name: str
    mistake: Mistake | None


def page(problem: Problem, story: Story, name: str, against: Against | None = None) -> bytes:
    mistake = against.mistake if against else None
    turn = min(mistake.turn, len(story.answer) - 1) if mistake else None
    scene = story.scene(turn, mistake.item if mistake else None)
    for frame in scene.frames:
        frame.setdefault("place", story.place(frame["step"] - 1))
    data = {
        "noun": story.noun,
        "frames": scene.frames,
        "shared": scene.shared,
        "against": against and {
            "name": printable(against.name),
            "step": None if turn is None else turn + 1,
            "reason": mistake and mistake.reason,
            "item": mistake and mistake.item,
        },
    }  # fmt: skip
    about = [printable(name), counted(len(story.table), story.noun)]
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


def asset(package: str, name: str) -> str:
    return (files(package) / name).read_text(encoding="utf-8")
