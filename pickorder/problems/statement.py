"""Every problem's statement.py builds its statement from these parts."""

from collections.abc import Sequence
from dataclasses import dataclass

from pickorder.problems.generating import Row
from pickorder.reading.layout import Field


@dataclass(frozen=True)
class Statement:
    r"""A text is paragraphs, with a blank line between them.

    A formula stands between dollar signs, and of TeX it may use _1, \le, \bmod and \, alone.
    """

    source: str  # where the problem was first set
    task: str
    input: str
    output: str
    samples: Sequence[Sequence[Row]]
    first_sample: str  # explains how the first sample's answer comes about


def bounds(letters: str, field: Field) -> str:
    r"""Return a formula that gives a field's range for these letters.

    >>> print(bounds("a, b", Field("score", range(10_001))))
    $0 \le a, b \le 10\,000$
    """
    highest = "n" if field.up_to_count else f"{field.allowed[-1]:,}".replace(",", r"\,")
    return rf"${field.allowed[0]} \le {letters} \le {highest}$"
