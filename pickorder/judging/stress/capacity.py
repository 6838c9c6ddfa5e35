"""The reference's runs show which inputs are too much for it, so that it can be spared the like."""

import threading
from collections.abc import Collection, Mapping
from math import inf, isqrt

from pickorder.judging.stress.generator import Generated

WORDS, LONGEST_WORD = 0, 1  # These measure an input whose draws are not known.
LONG = 1000  # bytes

Measures = Mapping[int, int]  # the greatest draw of each site, or else the two above


class Capacity:
    def __init__(self) -> None:
        self.managed: dict[int, int] = {}  # the greatest of each measure that was answered
        # An input is too much if it reaches all the measures in one of these.
        self.bounds: list[Measures] = []
        self.lock = threading.Lock()

    def is_too_much(self, made: Generated) -> bool:
        measures = measures_of(made)
        with self.lock:
            return any(reaches(measures, bounds) for bounds in self.bounds)

    def note_success(self, made: Generated) -> None:
        with self.lock:
            for key, value in measures_of(made).items():
                self.managed[key] = max(value, self.managed.get(key, 0))

    def note_failure(self, made: Generated) -> None:
        """Blame the measures that are beyond all that was managed, and the sizes before others.

        Each bound is set between the two, since every further failure costs the whole time limit.
        """
        measures = measures_of(made)
        with self.lock:
            bounds = {
                key: isqrt(value * self.managed[key]) + 1
                for key, value in measures.items()
                if value > self.managed.get(key, inf)
            }
            if not self.managed and len(made.text) > LONG:
                bounds = {key: value // 2 for key, value in measures.items()}
            if bounds := only(bounds, made.order["sizes"]) or bounds:
                self.bounds.append(bounds)


def measures_of(made: Generated) -> Measures:
    if made.peaks:
        return made.peaks
    words = made.text.split()
    return {WORDS: len(words), LONGEST_WORD: max(map(len, words), default=0)}


def only(measures: Measures, keys: Collection[int]) -> dict[int, int]:
    return {key: value for key, value in measures.items() if key in keys}


def reaches(measures: Measures, bounds: Measures) -> bool:
    return all(measures.get(key, 0) >= bound for key, bound in bounds.items())
