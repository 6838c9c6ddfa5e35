name: Thirds
validator_flags: float_relative_tolerance 1e-3
