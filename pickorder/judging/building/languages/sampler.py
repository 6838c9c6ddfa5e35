"""How a language's runtime is made to tell, many times a second, where a program is."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

# Runs a command of the table of languages, with further words, and gives what it prints.
Call = Callable[[str, list[str]], str]


class Cure(NamedTuple):
    """For a slow way to read or to print."""

    kind: str
    pattern: str  # in a stack
    activity: str  # as in "the time goes to ..."
    advice: str


@dataclass(frozen=True)
class Sampler:
    """The stacks come on standard output, amid what the program prints.

    In `variables`, {folder} stands for the folder with the files, and {usual} for the old value.
    """

    stack: str  # a pattern for one, which has the innermost call first
    variables: Mapping[str, str]
    files: Mapping[str, str] = field(default_factory=dict)  # in samplers/, by the names of copies
    build: str = ""  # a command, which is run in the folder with the files
    signal: str = ""  # that is sent from outside, if the program does not time itself
    with_places: Callable[[list[str], Call], list[str]] | None = None  # for stacks of addresses
    cures: Sequence[Cure] = ()
