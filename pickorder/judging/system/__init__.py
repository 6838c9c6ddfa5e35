"""This package deals with the machine: processes, limits, the sandbox, files and the cache."""
