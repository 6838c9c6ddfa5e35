# Print many letters a, but no more than the input says.
problem_format_version: 2025-09
type: scoring
limits:
  time_limit: 2
