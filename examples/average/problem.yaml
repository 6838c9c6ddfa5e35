# The input is a count, and then that many integers. Print their average.
name: Average
validator_flags: float_tolerance 1e-6
limits:
  time_limit: 2
  memory: 256
