# Print the largest product of two of the numbers.
problem_format_version: 2025-09
type: scoring
limits:
  time_limit: 1
