"""Every problem's method.py builds its steps from these parts.

A step gives its reason before its event, and its picture shows the state that it speaks of. The
page labels the items that the words name, which it knows by `stick 3`, `sticks 3 and 4` or `3 → 4`.
It writes them as the picture does, except in a step that `isTie`, where the whole IDs decide.
"""

from typing import NamedTuple

from pickorder.problems.story import Facts


class Work(NamedTuple):
    """Work counts the steps of the plain way and of the fast method, for so many rows."""

    rows: int
    plain: int
    fast: int


def method_frame(place: str, reason: str, *details: str, **drawn: object) -> Facts:
    """Return one step of the fast method. `drawn` is for method.js, with any `pick` of the step."""
    return {"place": place, "reason": reason, "details": details, "pick": None, **drawn}


def closing(reason: str, at_most: str, here: Work, largest: Work, units: tuple[str, str]) -> Facts:
    """Return the last step. `units` name what is counted for the plain way and for the method."""
    details = [at_most]
    if here.fast >= here.plain:
        details.insert(0, "an input this small saves nothing")
    work = {"here": here._asdict(), "largest": largest._asdict(), "units": units}
    return method_frame("the work saved", reason, *details, work=work)
