problem_format_version: 2025-09
name: Any even number up to n
limits:
  time_limit: 0.4
  memory: 200
  output: 1
