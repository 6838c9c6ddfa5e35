"""The growth that is named, on recorded times."""

import pytest
from recorded import recordings

SEEDS = range(20)


@pytest.mark.parametrize("recording", recordings(), ids=lambda recording: recording.name)
def test_the_power_of_its_loops_is_named_in_spite_of_the_noise(recording):
    found = [recording.power_found(seed) for seed in SEEDS]
    assert found.count(recording.power) >= (len(SEEDS) if "C++" in recording.name else 17)
