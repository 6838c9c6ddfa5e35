"""The growth that is named, on recorded times."""

import pytest
from recorded import recordings

SEEDS = range(20)


@pytest.mark.parametrize("recording", recordings(), ids=lambda recording: recording.name)
def test_the_power_of_its_loops_is_named_in_spite_of_the_noise(recording):
    found = [recording.power_found(seed) for seed in SEEDS]
    # The last has an n² part that is as large as its n³ part at the sizes that can be timed.
    right = [recording.power, 2.5] if recording.name.startswith("plain") else [recording.power]
    least = len(SEEDS) if "C++" in recording.name else 17
    assert sum(power in right for power in found) >= least
