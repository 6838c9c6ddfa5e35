"""The growth that is named, on recorded times."""

import pytest
from recorded import recordings

from pickorder.judging.diagnosis.growth import growth
from pickorder.judging.results.findings import Timing

SEEDS = range(20)


@pytest.mark.parametrize("recording", list(recordings()), ids=lambda recording: recording.name)
def test_the_power_of_its_loops_is_named_in_spite_of_the_noise(recording):
    found = [recording.power_found(seed) for seed in SEEDS]
    # The last has an n² part that is as large as its n³ part at the sizes that can be timed.
    right = [recording.power, 2.5] if recording.name.startswith("plain") else [recording.power]
    least = len(SEEDS) if "C++" in recording.name else 17
    assert sum(power in right for power in found) >= least


def test_a_quadratic_program_is_not_called_linear_while_its_reading_hides_the_rest():
    """One search's times, of the insertion sort in Java."""
    sizes = 11, 44, 180, 530, 1300, 2100, 2700, 3100, 3600, 7500, 11000, 16000, 25000
    times = 0.15, 0.16, 0.21, 0.25, 0.38, 0.45, 0.44, 0.49, 0.52, 1.12, 1.47, 2.15, 4.04
    found = growth(list(map(Timing, sizes, times)), [Timing(200_000, 2)], 200_000)
    assert not found or found.power > 1
