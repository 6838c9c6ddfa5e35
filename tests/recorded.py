"""The search for the growth, played on CPU times that were recorded from real programs.

recorded_times.csv has five runs at each size, on a machine whose speed changed by half from one
run to the next. A program's power is read off its loops.
"""

import csv
from bisect import bisect
from itertools import groupby
from math import log
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from pickorder.judging.diagnosis.growth import growth
from pickorder.judging.diagnosis.size_search import SizeSearch
from pickorder.judging.results.findings import Timing
from pickorder.judging.running.judged_run import JudgedRun
from pickorder.judging.system.runs import Run
from pickorder.judging.verdict import Verdict

LIMIT = 4  # seconds


class Recording(NamedTuple):
    name: str
    power: int
    largest: int
    times: dict[int, list[float]]  # by size

    def seconds_at(self, size, random):
        """Between the two nearest sizes, with the luck of one of the nearer one's runs."""
        sizes = list(self.times)
        at = min(max(bisect(sizes, size), 1), len(sizes) - 1)
        low, high = sizes[at - 1 : at + 1]
        at_low, at_high = median(self.times[low]), median(self.times[high])
        usual = at_low * (at_high / at_low) ** (log(size / low) / log(high / low))
        nearer = self.times[low if size * size < low * high else high]
        return usual * random.choice(nearer) / median(nearer)

    def power_found(self, seed):
        random = Random(seed)

        def run_at_size(size, limit):
            seconds = self.seconds_at(size, random)
            return JudgedRun(
                None,
                Run(seconds=min(seconds, limit)),
                Verdict.TLE if seconds > limit else Verdict.AC,
            )

        at_limit, (smallest, starts) = Timing(self.largest, LIMIT), min(self.times.items())
        search = SizeSearch(run_at_size, smallest, at_limit)
        search.run(min(starts), [])
        found = growth(search.timings, [search.stall, at_limit], self.largest)
        return found and found.power


def recordings():
    with Path(__file__).with_name("recorded_times.csv").open(newline="") as file:
        _, *rows = csv.reader(file)
    for (name, power, largest), of_program in groupby(rows, lambda row: row[:3]):
        times = {int(row[3]): list(map(float, row[4:])) for row in of_program}
        yield Recording(name, int(power), int(largest), times)
