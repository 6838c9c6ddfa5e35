"""What every problem's method.py builds its steps from.

A step gives its reason before its event, and its picture shows the state that it speaks of. The
page labels the items that the words name, which it knows by `stick 3`, `sticks 3 and 4` or `3 → 4`.
"""

from typing import NamedTuple

from pickorder.problems.story import Facts


class Work(NamedTuple):
    """For an input of so many rows."""

    rows: int
    plain: int
    fast: int


def method_frame(place: str, reason: str, *details: str, **drawn: object) -> Facts:
    """One step of the fast method. What method.js draws has a `pick`, if the step makes one."""
    return {"place": place, "reason": reason, "details": details, "pick": None, **drawn}


def closing(reason: str, at_most: str, here: Work, largest: Work, units: tuple[str, str]) -> Facts:
    """The last step. `units` say what is counted of the plain way, and of the method."""
    details = [at_most]
    if here.fast >= here.plain:
        details.insert(0, "an input this small saves nothing")
    work = {"here": here._asdict(), "largest": largest._asdict(), "units": units}
    return method_frame("the work saved", reason, *details, work=work)
